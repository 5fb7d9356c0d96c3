"""Fit a table of results by ticket: cumulative weights, ranges of tickets, or the segments of a wheel."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby, pairwise, product
from math import comb, factorial, prod
from typing import Any, NamedTuple

from fairvec.history.identify.draws import Shown
from fairvec.history.identify.streams import SURE, Digests, Hypothesis, Reading, readings
from fairvec_reference.decimals import exact_text
from fairvec_reference.inputs import Json

MOST_SEGMENTS = 128
SHARES = 10**9
"""The tickets of a word that is read as a share from 0 to 1."""
RANGED = """def ranged(ranges, ticket):  # once you know where each range starts, just return its result
    start, result, lowest, highest = ranges[bisect([row[0] for row in ranges[1:]], ticket)]
    return result if lowest <= ticket <= highest else assume(result)"""
_RECIPES, _SCREENED_ROUNDS, _MOST_WEIGHT = 2000, 48, 2000


class Ticketed(NamedTuple):
    """A ticket and its result, under the setting that may have a table of its own."""

    setting: Any
    ticket: Any
    result: Any


class PrizeTable(NamedTuple):
    """Each setting's ranges as `(result, lowest, highest)`, and a bound on the chance that pairs fit so by luck."""

    ranges: dict[Any, list[tuple[Any, Any, Any]]]
    luck: Fraction

    def steps(self, name: str, key: str, ticket: str) -> tuple[str, str]:
        """Write the table of a field, by the param `key` if there is one, and the expression that reads it."""
        table, lines = f"{name.upper()}_RANGES", list[str]()
        for setting, ranges in sorted(self.ranges.items()):
            starts = [0, *(_plainest(one[2], other[1]) for one, other in pairwise(ranges))]
            rows = [f"    [{', '.join(map(_text, (at, *one)))}]," for at, one in zip(starts, ranges, strict=True)]
            lines += [f"  {_text(setting)}: [", *rows, "  ],"] if key else rows
        opening, closing = "{}" if key else "[]"
        head = f"{table} = {opening}  # the first ticket, the result, and the lowest and highest ticket that showed it"
        return "\n".join([head, *lines, closing]), f"ranged({table}{f'[{key}]' * bool(key)}, {ticket})"


def _text(value: Any) -> str:
    if value is None:
        return "None"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else exact_text(Fraction(value), 0)


def _plainest(above: Fraction, most: Fraction) -> Fraction:
    """Give the number with the fewest digits that is above one number, and at most another."""
    units = (Fraction(10) ** power for power in range(12, -60, -1))
    return next(one for unit in units if (one := most // unit * unit) > above)


def _luck(results: Sequence[Any], runs: int) -> Fraction:
    """Bound the chance that results in a random order form so few runs."""
    counts, size = Counter(results).values(), len(results)
    by_pieces, by_cuts = comb(size - len(counts), runs - len(counts)) * factorial(runs), comb(size - 1, runs - 1)
    return Fraction(min(by_pieces, by_cuts * len(counts) ** runs) * prod(map(factorial, counts)), factorial(size))


def table_of(pairs: Sequence[Ticketed], *, segments: bool) -> PrizeTable | None:
    """Find one range for each result, or else, if tickets are `segments`, give just those that were seen.

    A number can stand in several places of a wheel, so it takes three of them to show that each has only one.
    """
    found, luck = {}, Fraction(1)
    for setting, some in groupby(sorted(pairs, key=lambda one: one[:2]), lambda one: one.setting):
        rising = list(some)
        if any(one.ticket == other.ticket and one.result != other.result for one, other in pairwise(rising)):
            return None
        results = [one.result for one in rising]
        runs = [[*run] for _, run in groupby(rising, lambda one: one.result)]
        luck *= _luck(results, len(runs))
        if len(runs) > len({*results}) or len(runs) < (2 if isinstance(results[0], str | None) else 3):
            if not segments:
                return None
            places = enumerate(dict.fromkeys(rising))
            runs = [[one for _, one in run] for _, run in groupby(places, lambda at: (at[1].ticket - at[0], at[1][2]))]
        found[setting] = [(run[0].result, run[0].ticket, run[-1].ticket) for run in runs]
    return PrizeTable(found, luck)


def keys_among(params: Sequence[Json]) -> list[str]:
    """Name the params that may choose a table, after the empty name for none."""
    values = {name: {one.get(name) for one in params} for name in params[0] if type(params[0][name]) in (str, int)}
    return ["", *(name for name, some in values.items() if 1 < len(some) <= len(params) / 4 and None not in some)][:4]


def _ways(*, single: bool) -> Iterator[tuple[Reading, int, float]]:
    """Yield each way to draw a ticket: a reading, a size, and its share of the recipes."""
    every = readings(2, single=single, doubles=True)
    scaled = [Reading("continuous", 52, "scale")] if single else [one for one in every if one.mapping == "scale"]
    yield from ((one, SHARES if single else 2 ** min(one.word_bits, 32), 1 if single else one.share) for one in scaled)
    by_modulo = [one for one in every if one.mapping != "scale"]
    for size, one in product((10**power for power in range(2, 9)), by_modulo):
        yield from [(one, size, one.share / (2 if one.share == 1 else 8))] * (size <= 2**one.word_bits)
    for size, one in product(range(2, MOST_SEGMENTS + 1), [*scaled, *by_modulo]):
        yield one, size, (1 if one.mapping == "scale" and single else one.share) / 100
    for size, one in product(range(MOST_SEGMENTS + 1, _MOST_WEIGHT + 1), by_modulo):
        yield from [(one, size, 1 / 1000)] * (one.word_bits in (32, 52) and one.mapping == "modulo")


class TableSearch:
    """Tries each way to draw a ticket on each recipe. A table can fit anything, so only a fit beyond luck counts."""

    def __init__(self, shown: Shown, name: str, key: str, tried: int) -> None:
        self.name, self.key, self.depth, self.tried = name, key, shown.depth, tried
        self.items = [groups[0] for groups in shown.rounds]
        self.count = shown.setting([len(items) for items in self.items])
        self.settings = [params.get(key, "") for params in shown.params]
        self.rough: list[Digests] = []
        """Digests that the results follow, though no table is pinned down."""
        commonest, places = Counter(self.settings).most_common(1)[0][0], defaultdict(list)
        self._screened = [at for at, one in enumerate(self.settings) if one == commonest][:_SCREENED_ROUNDS]
        for at in (at for at, one in enumerate(self.settings) if one == commonest):
            places[self.items[at][0]].append(at)
        self._sides = [some[:10] for some in sorted(places.values(), key=len)[-2:]]
        every = [item for items in self.items for item in items]
        self._may_tell = len(places) > 1 and self.count and _luck(every, len({*every})) * 10 < SURE

    def _passes(self, digests: Digests, reading: Reading, size: int) -> bool:
        """Tell from first words whether two results keep apart, or each of a few tickets has one result."""
        if size > MOST_SEGMENTS:
            low, high = sorted(sorted(digests.firsts(reading, size, side).values()) for side in self._sides)
            return not low or low[-1] < high[0]
        seen: dict[int, Any] = {}
        tickets = digests.firsts(reading, size, self._screened).items()
        return all(seen.setdefault(ticket, self.items[at][0]) == self.items[at][0] for at, ticket in tickets)

    def _pairs(self, digests: Digests, reading: Reading, size: int) -> list[Ticketed]:
        with suppress(ValueError):  # the digests ran out
            return [
                Ticketed(self.settings[at], *pair)
                for at, items in enumerate(self.items)
                for pair in zip(digests.values(at, reading, [size] * len(items)), items, strict=True)
            ]
        return []

    def _table(self, digests: Digests, reading: Reading, size: int) -> PrizeTable | None:
        """Equal segments of a share count only if no other number of them fits, but for its multiples."""
        table = table_of(pairs := self._pairs(digests, reading, size), segments=size <= MOST_SEGMENTS)
        if not pairs or not table or table.luck * self.tried >= SURE:
            return None
        others = (one for one in range(2, MOST_SEGMENTS + 1) if one % size)
        rivals = (table_of(self._pairs(digests, reading, other), segments=True) for other in others)
        if reading.mapping == "scale" and size <= MOST_SEGMENTS and any(rivals):
            self.rough.append(digests)
            return None
        return table

    def found(self, pool: Sequence[Digests], effort: float) -> Hypothesis | None:
        """Give the first table that the rounds pin down. Of a pool of a few recipes, each is tried in every way."""
        for reading, size, share in _ways(single=not self.depth) if self._may_tell else ():
            for digests in pool[: int(_RECIPES * effort * share) if len(pool) > 4 else 4]:
                self.tried += 1
                passes = digests.bits >= reading.word_bits and self._passes(digests, reading, size)
                if passes and (table := self._table(digests, reading, size)):
                    steps, read = table.steps(self.name, self.key, f"draw({size})" if self.depth else "ticket")
                    before = f"{RANGED}\n{steps}" + f"\nticket = draw({size})" * (not self.depth)
                    read = f"[{read} for turn in range({self.count})]" if self.depth else read
                    gist = f"a table of {max(map(len, table.ranges.values()))} ranges of {size:,} tickets"
                    found = Hypothesis(digests, reading, read, "", before, gist=gist)
                    return found._replace(table_key=self.key, is_whole=size == SHARES).spelled_out()
        return None
