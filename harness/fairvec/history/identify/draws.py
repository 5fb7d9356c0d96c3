"""Guess from its values how a result is drawn, and find the streams that bear a guess out."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import permutations, product
from math import prod
from operator import ge
from typing import Any, NamedTuple

from fairvec.history.identify.streams import FOLDED, SHUFFLES, Digests, Hypothesis, Reading, readings, screened
from fairvec_reference.decimals import exact_text
from fairvec_reference.inputs import Json
from fairvec_reference.shuffle import Shuffle

SEARCHED_ROUNDS = 24
SCREENED, PLAYED = 400_000, 90_000
"""How many recipes get the usual reading, by their first words alone, and how many words are drawn in full for that."""
_TELLING = 1 / 200
_KEPT = 4
_USUAL_SIZES = (6, 15, 20, 25, 30, 36, 37, 38, 40, 49, 50, 52, 54, 64, 80, 90, 100, 101)
_CARD = re.compile(r"(10|[2-9TJQKA])(\D+)", re.IGNORECASE)
_UNTIL_DIFFERENT = """def different(wanted, items):  # a repeat is drawn again
    found = []
    for turn in range(1000):
        if len(found) == wanted:
            break
        item = items[draw(len(items))]
        if item not in found:
            found = found + [item]
    return found"""
_BY_PLACE, _BY_KEYS = "by_place", "by_keys"
_OWN_SHUFFLES = {
    _BY_PLACE: """def by_place(wanted, items):  # a shuffle from the end, in which a place is the cursor of its draw
    for place in reversed(range(1, len(items))):
        items = swap(items, place, draw(place + 1, place))
    return items[:wanted]""",
    _BY_KEYS: """def by_keys(wanted, items):  # each item draws a key, and the lowest keys are taken
    return [items[place] for key, place in sorted([[draw(2 ** 32), at] for at in range(len(items))])][:wanted]""",
}
"""The shuffles that `take` cannot do, as functions that are called like it."""

Groups = list[list[Any]]
"""A round's result, as lists of items: one item in one list, if it is no list."""


class Shown(NamedTuple):
    """What the rounds show of a result."""

    rounds: list[Groups]
    depth: int
    params: list[Json]

    def setting(self, numbers: Sequence[int]) -> str | None:
        """Write a number that each round has: as a constant, as a param, or as chosen by a param."""
        for name in self.params[0]:
            if [params[name] for params in self.params] == list(numbers):
                return name
        for name in self.choices if len(set(numbers)) > 1 else ():
            chosen = {params[name]: number for params, number in zip(self.params, numbers, strict=True)}
            if [chosen[params[name]] for params in self.params] == list(numbers):
                return f"{json.dumps(dict(sorted(chosen.items())))}[{name}]"
        return str(numbers[0]) if len(set(numbers)) == 1 else None

    def at_least(self, numbers: Sequence[int]) -> list[list[int]]:
        """Give the values of each whole param that is never below a round's number."""
        given = ([params[name] for params in self.params] for name in self.params[0] if name not in self.choices)
        return [some for some in given if all(map(ge, some, numbers))]

    @property
    def choices(self) -> list[str]:
        """The params that are a word in every round."""
        return [name for name in self.params[0] if all(type(one.get(name)) is str for one in self.params)]


class Numbering(NamedTuple):
    """Items as the values of a draw: each round's size, the values that give an item, and how steps say so."""

    sizes: list[int]
    values: Callable[[Any], Collection[int]]
    drawn: str
    items: str = ""
    """What to `take` from, if that can be done."""


class DrawGuess(NamedTuple):
    """Each round's draws, what its first value can be, and the expression that some rounds' values bear out."""

    sizes: list[list[int]]
    firsts: list[Collection[int]]
    expression: Callable[[Iterator[list[int]]], str | None]
    shuffle: str = ""
    redraws: bool = False


class _ByKeys(Shuffle):
    def sizes(self, items: int, count: int) -> list[int]:
        return [2**32] * items

    def take(self, values: Sequence[int], items: int, count: int) -> list[int]:
        return sorted(range(items), key=values.__getitem__)[:count]


def places_of(numbers: Collection[Fraction]) -> int:
    """Count the decimal places that some numbers need."""
    return max(len(exact_text(one, 0).partition(".")[2]) for one in numbers)


def _sizes(shown: Shown, needed: list[int]) -> Iterator[list[int]]:
    """Yield the sizes that a draw may have in each round, given the least that it must."""
    least, seen = max(needed), sum(len(group) for groups in shown.rounds for group in groups)
    round_ones = {times * 10**power + more for power in range(2, 10) for times in (1, 2, 5) for more in (-1, 0, 1)}
    usual = {*_USUAL_SIZES, *round_ones, *(2**power for power in range(1, 33))}
    likely = [size for size in sorted(usual) if least <= size <= least * (1.1 + 12 / seen) + 1]
    near = range(least, least + 1 + 6 * least // seen) if least < 200 else [least] * (least % 10 == 0)
    yield from shown.at_least(needed)
    yield from ([size] * len(needed) for size in dict.fromkeys([*likely, *near][:40]))
    for name in shown.choices:
        chosen = [params[name] for params in shown.params]
        yield [max(need for other, need in zip(chosen, needed, strict=True) if other == one) for one in chosen]


def _of_size(shown: Shown, sizes: list[int], first: int, unit: int) -> Iterator[Numbering]:
    """Yield the ways to draw numbers that count from `first`, in steps of 1 / unit."""
    text, size, then = shown.setting(sizes), sizes[0], " + 1" * first + f" / {unit}" * (unit > 1)

    def value(item: Fraction) -> int:
        return int(item * unit) - first

    end = size + first if text == str(size) else f"{text}{then}"
    items = f"range({'1, ' * first}{end})" if unit == 1 else ""
    yield Numbering(sizes, lambda item: (value(item),), f"draw({text}){then}", items)
    if text != str(size) or size < 100 or shown.depth:
        return
    if size < FOLDED and FOLDED % size == 0:
        folded = f"draw({FOLDED}) % {size}{then}"
        yield Numbering([FOLDED] * len(sizes), lambda item: range(value(item), FOLDED, size), folded)
    if size % 10 == 1 and not first:  # a share of size - 1, to the nearest
        halves, rounded = [2 * size - 2] * len(sizes), f"half_up(draw({2 * size - 2}) / 2){then}"
        yield Numbering(halves, lambda item: (2 * value(item) - 1, 2 * value(item)), rounded)


def _of_shares(shown: Shown, items: set[Fraction]) -> Iterator[Numbering]:
    """Yield the ways in which doubles that are not rounded are a word over the number of words, or over the highest."""
    for bits, less, times in product((32, 52, 48, 40, 24, 16), (0, 1), (1, 100)):
        words = {item: (round(item / times * (2**bits - less)),) for item in items}
        if all(word / (2**bits - less) * times == float(item) for item, (word,) in words.items()):
            drawn = f"double(draw(2 ** {bits})) / (2 ** {bits}{' - 1' * less}){f' * {times}' * (times > 1)}"
            yield Numbering([2**bits] * len(shown.rounds), words.__getitem__, f"shortest({drawn})")


def _of_numbers(shown: Shown, items: set[Fraction]) -> Iterator[Numbering]:
    yield from _of_shares(shown, items) if places_of(items) > 12 else ()
    unit = 10 ** places_of(items)
    for first in (0, 1) if unit == 1 and min(items) >= 1 else (0,) * (min(items) >= 0):
        needed = [int(max(map(max, groups)) * unit) - first + 1 for groups in shown.rounds]
        for sizes in _sizes(shown, needed):
            yield from _of_size(shown, sizes, first, unit)


def _orders(labels: set[str]) -> Iterator[tuple[list[str], str]]:
    """Yield each usual order of two labels or of a deck, and how steps write it."""
    if len(labels) == 2:
        yield from ((list(order), json.dumps(order)) for order in permutations(sorted(labels)))
    cards = [found for label in labels if (found := _CARD.fullmatch(label))]
    if len(cards) < len(labels) or len(suits := sorted({card[2] for card in cards})) != 4:
        return
    spelled = {card[1].upper().replace("10", "T"): card[1] for card in cards}
    for rising, order in product(("23456789TJQKA", "A23456789TJQK"), permutations(suits)):
        ranks = [spelled.get(rank, rank) for rank in rising]
        by_rank, by_suit = f"for rank in {json.dumps(ranks)}", f"for suit in {json.dumps(order)}"
        yield [rank + suit for rank in ranks for suit in order], f"[rank + suit {by_rank} {by_suit}]"
        yield [rank + suit for suit in order for rank in ranks], f"[rank + suit {by_suit} {by_rank}]"


def _numberings(shown: Shown, items: set[Any]) -> Iterator[Numbering]:
    if not any(isinstance(item, str) for item in items):
        yield from _of_numbers(shown, items)
        return
    for order, text in _orders(items):
        places = {label: (at,) for at, label in enumerate(order)}
        yield Numbering([len(order)] * len(shown.rounds), places.__getitem__, f"{text}[draw({len(order)})]", text)


class _Shape:
    """How a result's items are counted, grouped and ordered."""

    def __init__(self, shown: Shown) -> None:
        groups = [group for one in shown.rounds for group in one]
        self.shown, self.longest = shown, max(map(len, groups))
        self.count = shown.setting([len(one[0]) for one in shown.rounds])
        self.is_distinct = bool(shown.depth) and all(len(set(group)) == len(group) for group in groups)
        self.is_sorted = self.longest > 1 and all(group == sorted(group) for group in groups)

    def written(self, group: str) -> str:
        group = f"sorted({group})" if self.is_sorted else group
        return f"[{group} for group in range({max(map(len, self.shown.rounds))})]" if self.shown.depth > 1 else group

    def repeated(self, drawn: str) -> str:
        """With no count, the rounds show only the start of the list, which is then made long enough."""
        turns = self.count or 2 * self.longest
        return self.written(f"[{drawn} for turn in range({turns})]") if self.shown.depth else drawn

    def guess(self, numbering: Numbering, method: str, from_end: int = 0) -> DrawGuess:
        """Guess that the items are drawn one by one or, with a `method` of shuffling, taken.

        With `from_end` they are the last of the whole shuffled list, in its order (1) or in reverse (-1).
        """
        shuffle = _ByKeys(method) if method == _BY_KEYS else Shuffle(SHUFFLES[2] if method == _BY_PLACE else method)
        rounds, take = self.shown.rounds[:SEARCHED_ROUNDS], method if method in _OWN_SHUFFLES else "take"
        wanted = [[[numbering.values(item) for item in group] for group in groups] for groups in rounds]
        sizes = [
            [shuffle.sizes(size, len(group)) if method else [size] * len(group) for group in groups]
            for size, groups in zip(numbering.sizes, rounds, strict=False)
        ]
        count = self.count or min(2 * self.longest, *numbering.sizes)
        whole = f"{take}({self.shown.setting(numbering.sizes)}, {numbering.items})"
        taken = [f"{take}({count}, {numbering.items})", f"{whole}[-{count}:]", f"reversed({whole})[:{count}]"]
        text = self.written(taken[from_end]) if method else self.repeated(numbering.drawn)

        def expression(drawn: Iterator[list[int]]) -> str | None:
            for values, size, groups, draws in zip(drawn, numbering.sizes, wanted, sizes, strict=False):
                for group, own in zip(groups, draws, strict=True):
                    items, values = values[: len(own)], values[len(own) :]
                    items = shuffle.take(items, size, size if from_end else len(group)) if method else items
                    items = items[-len(group) :][:: from_end or 1]
                    if self.is_sorted:
                        items, group = sorted(items), sorted(group, key=min)
                    if not all(item in allowed for item, allowed in zip(items, group, strict=True)):
                        return None
            return text

        def first(size: int, group: list[Collection[int]]) -> Collection[int]:
            if method == "swap-backward" and not from_end:  # the first value picks the item that ends up last
                return set(range(size)).difference(*group) or range(size)
            return set().union(*group) if self.is_sorted else group[-1 if from_end == 1 else 0]

        firsts = [first(size, groups[0]) for size, groups in zip(numbering.sizes, wanted, strict=False)]
        firsts = firsts if take == "take" else []
        return DrawGuess([[size for own in one for size in own] for one in sizes], firsts, expression, method)

    def redrawn(self, numbering: Numbering) -> DrawGuess:
        """Guess that a repeated item is drawn again. As many draws as there are items then give the first few."""
        plain = self.guess(numbering, "")
        wanted = [[min(numbering.values(item)) for item in group] for (group,) in self.shown.rounds[:SEARCHED_ROUNDS]]

        def expression(drawn: Iterator[list[int]]) -> str | None:
            for values, items in zip(drawn, wanted, strict=False):
                found = list(dict.fromkeys(values))
                if not (set(found) <= set(items) if self.is_sorted else found == items[: len(found)]):
                    return None
            return self.written(f"different({self.count}, {numbering.items})")

        return plain._replace(expression=expression, redraws=True)


def _counting(shown: Shown, rows: list[int]) -> DrawGuess:
    """Guess that a number counts coin flips, as a plinko bucket does."""

    def expression(drawn: Iterator[list[int]]) -> str | None:
        bounces = ["draw(2)", "1 - draw(2)"]
        for values, [[total]] in zip(drawn, shown.rounds, strict=False):
            counts = {"draw(2)": sum(values), "1 - draw(2)": len(values) - sum(values)}
            if not (bounces := [bounce for bounce in bounces if counts[bounce] == total]):
                return None
        return f"sum([{bounces[0]} for row in range({shown.setting(rows)})])"

    return DrawGuess([[2] * count for count in rows], [], expression)


def guesses(shown: Shown) -> Iterator[DrawGuess]:
    """Yield the ways in which a result may be drawn; those that a round's first word can rule out come first."""
    items, shape = {item for groups in shown.rounds for group in groups for item in group}, _Shape(shown)
    numberings = list(_numberings(shown, items))
    takable = [numbering for numbering in numberings if numbering.items and shape.is_distinct]
    yield from (shape.guess(numbering, method) for numbering, method in product(takable, SHUFFLES[:2]))
    ends = (1,) if shape.is_sorted or shape.longest == 1 else (1, -1)
    yield from (shape.guess(numbering, SHUFFLES[2], end) for numbering, end in product(takable[:8], ends))
    repeatable = numberings[:8] if shape.is_distinct and shape.longest > 4 else numberings
    yield from (shape.guess(numbering, "") for numbering in repeatable)
    yield from map(shape.redrawn, takable[:8] if shown.depth == 1 and shape.count and shape.longest > 1 else ())
    for at, numbering in enumerate(takable):
        is_plain = shown.depth == 1 and (at < 8 or numbering.sizes[0] == 52)
        yield from (shape.guess(numbering, method) for method in (SHUFFLES[2], *_OWN_SHUFFLES)[: 1 + 2 * is_plain])
    if not shown.depth and all(type(item) is Fraction and item.denominator == 1 for item in items):
        totals = [groups[0][0] for groups in shown.rounds]
        usual = [[count] * len(totals) for count in (16, 8, 12, 10, 14) if count >= max(totals)]
        yield from (_counting(shown, rows) for rows in shown.at_least(totals) or usual if max(rows) <= 64)


class _DrawSearch:
    """Tries each guess on each stream. Once some stream fits, only its recipe is tried with the other guesses."""

    def __init__(self, pool: Sequence[Digests], effort: float, blind_effort: float) -> None:
        """The efforts are shares of SCREENED for each guess, and of PLAYED for all whose first word says little."""
        self.pool, self.tried = pool, 0
        self._effort, self._blind_effort = effort * SCREENED, blind_effort * PLAYED

    def _drawn(self, digests: Digests, reading: Reading, guess: DrawGuess) -> Iterator[list[int]]:
        for at, sizes in enumerate(guess.sizes):
            if len(values := digests.values(at, reading, sizes, by_place=guess.shuffle == _BY_PLACE)) < len(sizes):
                raise LookupError
            yield values

    def fits(self, guess: DrawGuess) -> list[Hypothesis]:
        """List the streams that bear a guess out."""
        firsts = [(at, guess.sizes[at][0], first) for at, first in enumerate(guess.firsts) if guess.sizes[at]]
        firsts.sort(key=lambda one: len(one[2]) / one[1])
        effort, draws, found = self._effort, max(map(len, guess.sizes)), list[Hypothesis]()
        shares = [len(first) / size for _, size, first in firsts]
        if prod(shares) > _TELLING or shares[0] > 0.6:
            self._blind_effort /= 2
            effort = min(effort, self._blind_effort / (4 + len(guess.sizes[0])))
        passed: dict[tuple[int, str], list[Digests]] = {}
        most, by_place = max(max(sizes, default=1) for sizes in guess.sizes), guess.shuffle == _BY_PLACE
        usable = [one for one in self.pool[:40] if one.has_cursor] if by_place else self.pool
        for reading in readings(most, single=draws == 1, doubles=not guess.shuffle):
            if by_place and (reading.words == "continuous" or "reject" in reading.mapping):
                continue
            pool = usable[: max(int(effort * reading.share), _KEPT if len(self.pool) <= _KEPT else reading.share == 1)]
            self.tried += len(pool)
            if (key := reading[1:]) not in passed:
                passed[key] = screened(pool, reading, firsts)
            for digests in passed[key]:
                with suppress(LookupError):
                    if text := guess.expression(self._drawn(digests, reading, guess)):
                        before = _OWN_SHUFFLES.get(guess.shuffle, _UNTIL_DIFFERENT * guess.redraws)
                        one = Hypothesis(digests, reading, text, guess.shuffle * (guess.shuffle in SHUFFLES), before)
                        found.append(one._replace(redraws=guess.redraws).spelled_out())
        if found:
            self.pool = sorted({one.digests for one in found}, key=self.pool.index)[:_KEPT]
        return sorted((one for one in found if one.digests in self.pool), key=lambda one: self.pool.index(one.digests))


def drawn_by(shown: Shown, pool: Sequence[Digests], effort: float, *, blind: bool) -> tuple[list[Hypothesis], int]:
    """List what gives a result, the likeliest first, and count the candidates up to the first."""
    some = list(guesses(shown)) if all(group for one in shown.rounds for group in one) else []
    search, found, tried = _DrawSearch(pool, effort / max(len(some), 1), effort * blind), list[Hypothesis](), 0
    for guess in some:
        fits = search.fits(guess)
        found, tried = found + fits, tried if found else search.tried
    # With words of 20 bits, a draw of a million is the usual one.
    return sorted(found, key=lambda one: one.reading.word_bits != 20 or f"({FOLDED})" not in one.expression), tried
