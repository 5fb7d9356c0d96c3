"""From chosen draws that show something to real seeds that do: learn which choices matter, and look for those."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from math import factorial, prod

from fairvec.bulk.seeking.space import Ranges, Sought, merged, width, within
from fairvec.core.bisecting import run_length
from fairvec.core.vectors.ordinary import as_input
from fairvec.core.words import first_word, spread
from fairvec.games.steps.exploring import Explorer, Played, Test, Trial
from fairvec.games.steps.steering import Steered, choices_of
from fairvec_reference import InvalidInput
from fairvec_reference.drawing import Source
from fairvec_reference.inputs import Json, Seeds

FEW = 64
"""A choice of at most so many values is tried with each."""
MOST_BOUND = 24
"""No seed gives more choices than this their right values."""
OTHER_BETS = 48
"""So many params are tried on a round that has the right cards in another order."""
RARE, VERY_RARE, SIFTS = 1e-3, 1e-4, 1 / 8
"""A scan pays for a draw that is RARE, or for one that only SIFTS the rounds where all together are VERY_RARE."""
SHARE = 0.25
"""Of the effort that is left, the most that one pattern may take to learn."""


def _numbered(choices: Iterable[int]) -> frozenset[tuple[int, int]]:
    """Number the copies of each value, so that a set can hold them all."""
    return frozenset((value, copy) for value, copies in Counter(choices).items() for copy in range(copies))


def _steered(played: Played) -> Steered:
    assert isinstance(played.source, Steered)
    return played.source


class Pattern:
    """What the choices of a round must be like to pass a test as some witnesses do. It errs on the narrow side.

    `ranges` holds the values that each choice may have. Where their order does not count and that is likelier,
    `hands` holds sets of values instead, of which one must be among the choices in `pool`.
    """

    def __init__(self, explorer: Explorer, witnesses: Sequence[Played], test: Test) -> None:
        self._explorer, self._test, self._floor = explorer, test, explorer.hunt.left * (1 - SHARE)
        self._witness, bound = self._loosest(witnesses)
        self._calls, self._spans = _steered(self._witness).calls, _steered(self._witness).spans
        self.ranges = {at: self._allowed(self._witness, at) for at in bound if len(bound) <= MOST_BOUND}
        self.hands: list[frozenset[tuple[int, int]]] = []
        self.pool = range(max(self.ranges, default=-1) + 1)
        self._bets: list[tuple[Ranges, Json]] = [([], self._witness.trial.params)]
        self.is_learned = explorer.hunt.left > self._floor
        if len(bound) == 1:
            self._add_others(witnesses, *bound)
        self.chance = prod(width(self.ranges.get(at, ())) / self._spans[at] for at in bound)
        if len(self.ranges) > 1 and len({self._spans[at] for at in bound}) == 1:
            self._try_any_order(bound)

    def _passes(self, witness: Played, changed: dict[int, int]) -> bool:
        return self._explorer.hunt.left > self._floor and self._test(
            self._explorer.watch(witness.trial.choosing(changed))
        )

    def _other(self, witness: Played, at: int) -> int:
        """Give another value for a choice; if possible one that no choice has, since `take` would give way to it."""
        choices, size = witness.trial.choices, _steered(witness).spans[at]
        values = [(choices[at] + self._explorer.random.randint(1, max(size - 1, 1))) % size for _ in range(4)]
        return min(values, key=choices[:FEW].__contains__) if size > 8 else values[0]

    def _bound(self, witness: Played, places: range) -> Iterator[int]:
        """Yield those of the choices that may not change freely, found by halving."""
        others = ({at: self._other(witness, at) for at in places} for _ in range(5))
        if all(self._passes(witness, one) for one in others):
            return
        if len(places) == 1:
            yield places[0]
        for half in (places[: len(places) // 2], places[len(places) // 2 :]) if len(places) > 1 else ():
            yield from self._bound(witness, half)

    def _loosest(self, witnesses: Sequence[Played]) -> tuple[Played, list[int]]:
        """Choose the witness, or one with other params, that binds fewest choices, and give those."""
        explorer, first = self._explorer, min(witnesses, key=lambda one: len(one.trial.choices))
        others = (explorer.watch(first.trial._replace(params=explorer.other_params(first))) for _ in witnesses[3::4])
        found: list[tuple[Played, list[int]]] = []
        for one in chain([first], spread(witnesses[1:], 4), filter(self._test, others)):
            found.append((one, list(islice(self._bound(one, range(len(one.trial.choices))), MOST_BOUND + 1))))
            if not 1 < len(found[-1][1]) <= MOST_BOUND:
                break
        return min(found, key=lambda pair: len(pair[1]))

    def _allowed(self, witness: Played, at: int) -> Ranges:
        size, here = self._spans[at], witness.trial.choices[at]

        def passes(value: int) -> bool:
            return 0 <= value < size and self._passes(witness, {at: value})

        # A shoe of several decks repeats itself.
        periods = (one for one in range(FEW, 1, -1) if size % one == 0 and size <= FEW * FEW)
        repeating = (one for one in periods if all(passes((here + times * one) % size) for times in (1, 3, 7)))
        if period := size if size <= FEW else next(repeating, 0):
            firsts = [one for one in range(period) if one == here % period or passes(one)]
            return merged(((one + start, one + start + 1) for one in firsts for start in range(0, size, period)), size)
        return [(here - run_length(passes, here - 1, -1), here + 1 + run_length(passes, here + 1, 1))]

    def _add_others(self, witnesses: Sequence[Played], at: int) -> None:
        """Where one choice decides, each other witness adds the values around its own."""
        for witness in witnesses:
            alike = _steered(witness).calls[: at + 1] == self._calls[: at + 1]
            is_new = alike and not within(self.ranges[at], witness.trial.choices[at])
            if is_new and list(islice(self._bound(witness, range(len(witness.trial.choices))), 2)) == [at]:
                self._bets.append((self._allowed(witness, at), witness.trial.params))
                self.ranges[at] = merged([*self.ranges[at], *self._bets[-1][0]], self._spans[at])

    def _try_any_order(self, places: list[int]) -> None:
        witness, random, taken = self._witness, self._explorer.random, self._calls[0].count or 0
        size, values = self._spans[places[0]], [witness.trial.choices[at] for at in places]

        def passes(others: Sequence[int]) -> bool:
            return self._passes(witness, dict(zip(places, others, strict=True)))

        # Params such as the cards to hold may bring in items that were taken later.
        reach = max(places[-1] + 1, min(taken, (1 + bool(self._explorer.steps.params)) * len(places)))
        pool = range(reach) if taken else range(places[0], places[0] + len(places))
        if (
            size > FEW
            or places[-1] >= (taken or pool.stop)
            or not all(passes(random.sample(values, len(values))) for _ in range(3))
        ):
            return
        # A hand of cards, moved along the deck, is often the same hand in another suit.
        hands = set(map(_numbered, filter(passes, ([(one + shift) % size for one in values] for shift in range(size)))))
        orders = factorial(len(places)) / prod(map(factorial, Counter(values).values()))
        chance = len(hands) * orders / size ** len(places) * 2 ** min(len(pool) - len(places), len(places))
        if chance > 2 * self.chance:
            self.hands, self.pool, self.chance = list(hands), pool, chance

    @property
    def _is_backward(self) -> bool:
        dealt = self.hands and self._calls[0].count and self._calls[0].cursor is None
        return bool(dealt) and self._explorer.engine.shuffle.method == "swap-backward"

    def _keeps_a_hand(self, source: Source) -> bool:
        """A backward shuffle settles the front last, so stop as soon as each hand has lost a card to the back."""
        pool, hands = list(range(self._spans[0])), self.hands
        for place in range(len(pool) - 1, self.pool.stop - 1, -1):
            (value,) = source.draw([place + 1])
            lost, pool[value] = (pool[value], 0), pool[place]
            if not (hands := [hand for hand in hands if lost not in hand]):
                return False
        return True

    def _bets_for(self, source: Source) -> list[Json]:
        """List the params to try on a round; none if its choices do not fit."""
        choices, choice = choices_of(source, self._calls), 0
        if self.hands:
            held = _numbered(islice(choices, self.pool.start, self.pool.stop))
            return [self._witness.trial.params] * any(hand <= held for hand in self.hands)
        for at, choice in zip(self.pool, choices, strict=False):
            if at in self.ranges and not within(self.ranges[at], choice):
                return []
        return [params for ranges, params in self._bets if not ranges or within(ranges, choice)]

    def _with_other_bets(self, start: Played) -> Iterator[Played]:
        """Play a round with params that differ in more than their amounts or the order of a set."""
        explorer, tried = self._explorer, set[str]()
        kinds = [one for one in explorer.steps.params if one.kind != "decimal" and one.name in start.trial.params]
        for _ in range(8 * OTHER_BETS if self.hands and self._calls[0].count else 0):
            params = start.trial.params | explorer.other_params(start)
            key = repr(
                [sorted(params[one.name]) if one.listed and one.listed.distinct else params[one.name] for one in kinds]
            )
            if key not in tried and len(tried) < OTHER_BETS:
                tried.add(key)
                yield (played := explorer.watch(start.trial._replace(params=params)))
                start = played if played.outcome else start

    def _price(self, draws: int) -> float:
        return 12 + draws * (1.5 if self._explorer.engine.mapping.continuous else 3.5)

    def _meets(self, seeds: Seeds) -> Json | None:
        explorer, engine, bets = self._explorer, self._explorer.engine, []
        source = engine.source(seeds)
        with suppress(InvalidInput):
            if not self._is_backward:
                bets = self._bets_for(source)
            elif self._keeps_a_hand(source):
                bets = self._bets_for(engine.source(seeds))
        explorer.hunt.spend(self._price(len(source.values)))
        for params in bets:
            start = explorer.watch(Trial(params, as_input(engine, seeds)))
            if played := next(filter(self._test, chain([start], self._with_other_bets(start))), None):
                return explorer.play(explorer.plainest(played, self._test).trial).given
        return None

    def sought(self) -> Sought:
        """Describe the search. Where one draw is rare enough, a scan of its word comes first."""
        engine, mapping = self._explorer.engine, self._explorer.engine.mapping
        space = self._explorer.space(self._witness.trial.params)
        drawn = len(self._witness.source.values) if self.hands or self._calls[0].count else min(self.ranges, default=0)
        price = self._price(drawn // 3 if self._is_backward else drawn + 2)
        sought = Sought(engine, space, self._meets, 1 / max(self.chance, 1e-300), price=price)
        at = min(self.ranges, key=lambda at: width(self.ranges[at]) / self._spans[at], default=0)
        size, calls = self._spans[at], self._calls[: at + 1]
        share = width(self.ranges.get(at, ())) / size
        if any(one.count is not None for one in calls) or not 0 < share <= (SIFTS if self.chance < VERY_RARE else RARE):
            return sought
        jumps = [(place, one.cursor) for place, one in enumerate(calls) if one.cursor is not None]
        start, cursor = max(jumps, default=(0, engine.hashing.first_cursor))
        digest, word = divmod(at - start, mapping.words_per_digest if mapping.continuous else 1)
        sought = sought._replace(cursor=cursor + digest)
        if "scale" not in mapping.method:
            return sought._replace(words={word: self.ranges[at]}, modulus=size) if size < mapping.span else sought
        words = [(first_word(mapping, start, size), first_word(mapping, stop, size)) for start, stop in self.ranges[at]]
        return sought._replace(words={word: merged(words, mapping.span)})
