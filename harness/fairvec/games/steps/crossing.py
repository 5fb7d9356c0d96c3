"""Against faults that no mutant models, keep a few of many bets, so that what can meet in a round meets in one.

Each fact of the sample is crossed with each other, those of the places with the fewest values first. A fact that holds
for only a range of a drawn number is wanted at both ends of that range. A set of rounds is the bits of an integer.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import combinations, islice, product
from typing import NamedTuple

from fairvec.core.vectors.fresh import live_seeds
from fairvec.games.hunting import Hunt
from fairvec.games.steps.sampling import (
    FEW_VALUES,
    MOST_CROSSED,
    MOST_SAMPLED,
    MOST_VALUES,
    PAIR,
    PATIENCE,
    WORK,
    Sample,
)

FEWEST_KEPT, AGAIN = 80, 8
"""A search that is made again may pass the quota by one part in so many."""
MOST_PACKED, MOST_FACTS = 2000, 500
SELDOM = 12
"""Each pair of params meets each fact that is shown by one round in so many, or by fewer."""
MOST_RANGED, BEYOND = 2, 6
"""So many drawn numbers have ranges. One ends where chance would have put so many more of a fact's rounds beyond."""
_CASE = "bet/sampled"


class _Quota(NamedTuple):
    """How much of the sample to keep."""

    rounds: int
    work: int
    times: int
    """How often to keep each crossing if there is room, as a third fact may matter."""
    fewest_paid: int
    fewest: int
    """How many different rounds to keep in any case, for a fault that only luck shows."""


OWN, BUNDLED = _Quota(800, 400_000, 4, 200, 600), _Quota(140, 100_000, 2, 64, 0)
"""The catalogue is replayed whole, so its schemes keep fewer, and none if they pay nothing."""


def _set_of(sample: Sample, rounds: Iterable[int]) -> int:
    bits = bytearray(len(sample.inputs) // 8 + 1)
    for at in rounds:
        bits[at >> 3] |= 1 << (at & 7)
    return int.from_bytes(bits, "little")


def _ends(sample: Sample) -> Iterator[tuple[int, int]]:
    """Yield the rounds at each end of a fact's range, after how many values its place has."""
    wide = [one for one in sample.numbers.values() if len({*one.values()}) > MOST_CROSSED]
    places = [one for one in sample.places.values() if 1 < len(one) <= MOST_VALUES]
    for numbers, sign in product(wide[:MOST_RANGED], (1, -1)):
        rising = sorted(sign * one for one in numbers.values())
        below = {at: bisect_left(rising, sign * one) for at, one in numbers.items()}
        for size, rounds in ((len(values), one) for values in places for one in values.values()):
            end = min(below.get(at, 0) for at in rounds)
            if end * len(rounds) >= BEYOND * len(rising):
                yield size, _set_of(sample, (at for at in rounds if below[at] == end))


def _crossings(sample: Sample) -> list[int]:
    """List the sets of rounds from each of which one is wanted, the most wanted first."""
    sizes, pairs = dict[int, int](), list[tuple[int, int]]()
    for place, values in sorted(sample.places.items(), key=lambda one: len(one[1])):
        for rounds in values.values() if 1 < len(values) <= MOST_VALUES else ():
            sizes.setdefault(bits := _set_of(sample, rounds), len(values))
            if type(place) is tuple and place[0] == PAIR:
                pairs.append((bits, len(values)))
    ranked = sorted(sizes.items(), key=lambda pair: (pair[1], pair[0].bit_count(), pair[0]))
    crossed = [pair for pair in ranked if pair[1] <= MOST_CROSSED][:MOST_FACTS]
    wanted = [*((size // MOST_CROSSED, one) for one, size in ranked), *_ends(sample)]
    wanted += [(size * more, both) for (one, size), (other, more) in combinations(crossed, 2) if (both := one & other)]
    seldom = [pair for pair in crossed if pair[1] <= FEW_VALUES and pair[0].bit_count() * SELDOM < len(sample.inputs)]
    wanted += [(size * more, both) for (one, size), (other, more) in product(seldom, pairs) if (both := one & other)]
    return list(
        dict.fromkeys(one for _, one in sorted(wanted, key=lambda pair: (pair[0].bit_length(), pair[1].bit_count())))
    )


def _chosen(crossings: list[int], held: int, most_times: int) -> Iterator[int]:
    """Yield round after round that is in the most wanted set not yet met, and in as many of the next as can be."""
    for times in range(1, most_times + 1):
        wanted = crossings
        while wanted := [one for one in wanted if (one & held).bit_count() < times and one & ~held]:
            rounds = wanted[0] & ~held
            for other in wanted[1:MOST_PACKED]:
                rounds = rounds & other or rounds
            held |= rounds & -rounds
            yield (rounds & -rounds).bit_length() - 1


def keep_crossings(hunt: Hunt) -> None:
    """Add the rounds, with an effort of their own."""
    if hunt.scheme.bundled and not hunt.scheme.engine.game.can_pay:
        return
    sample, engine, left = Sample(hunt), hunt.scheme.engine, hunt.left
    rounds = [one for one in hunt.usual_rounds() if isinstance(one.expect, dict)]
    bets = [one for one in rounds if len(one.expect) == len(engine.fields)]
    for one in reversed(bets):
        if sample.left > WORK * hunt.effort * 0.8:
            sample.play(one.input)
    held = (1 << len(sample.inputs)) - 1
    sample.meetings.clear()
    for one in rounds:
        if ("/steps/" in one.id or one.origin == "mined") and sample.left > WORK * hunt.effort * 0.6:
            sample.around(one.input)
            sample.add(one.input, 2)
    while sample.left > 0 and len(sample.inputs) < MOST_SAMPLED and sample.idle < PATIENCE:
        sample.add(live_seeds(sample.random, engine))
        if sample.places and engine.inputs.known and sample.random.random() < 1 / 2:
            sample.add(sample.rare())
        if sample.meetings and engine.inputs.known and sample.random.random() < 1 / 4:
            sample.around(sample.meetings.pop())
    quota = BUNDLED if hunt.scheme.bundled else OWN
    most = min(max(quota.work // hunt.a_round, FEWEST_KEPT), quota.rounds)
    kept = sum(f"/{_CASE}." in one.id for one in rounds)
    chosen = list(islice(_chosen(_crossings(sample), held, quota.times), max(most - kept, most // AGAIN)))
    # An error in the arithmetic of money shows only in some of the bets that are paid.
    lacking = min(quota.fewest_paid, most) - sum(at in chosen or held >> at & 1 for at in sample.paid.values())
    chosen += [at for at in sample.paid.values() if at not in chosen and not held >> at & 1][: max(lacking, 0)]
    others = [at for at in sample.outcomes.values() if not held >> at & 1 and at not in chosen]
    chosen += others[: max(min(quota.fewest, most) - kept - len(chosen), 0)]
    for at in chosen:
        hunt.keep(_CASE, "round", sample.inputs[at], "An ordinary round, in which things meet that seldom do.")
    hunt.left = left * 0.88
