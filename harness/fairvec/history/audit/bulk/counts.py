"""Sort many rounds as the statistics count them, which `Counting.drawn` does for one."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from fairvec.bulk import integers, numbers
from fairvec.bulk.columns import Column, as_ratio, constant, groups, random_factor
from fairvec.bulk.native import Array, Mask
from fairvec.bulk.sequences import chosen, item_at
from fairvec.bulk.strings import Strings, hashed
from fairvec.history.audit.bulk.frames import Cells, alike
from fairvec.history.audit.bulk.rows import ReadRows
from fairvec.history.audit.bulk.values import are_null
from fairvec.history.audit.judging.verdict import Drawn, FrozenParams
from fairvec.history.audit.statistics.counting import MAX_BETS, PAY_UNIT, WINDOWS, Counting, Spelling
from fairvec.records.columns.cells import written
from fairvec_reference.steps.values import Value

Counted = tuple[str, FrozenParams, int, int, int, int]
"""A `Drawn` that is quick to make and to hash: its pay is in two terms, the second 0 if it has none."""


class CountedRounds(NamedTuple):
    """The row `rows[i]` is counted as `counted[of[i]]`. `bets` and `unpriced` are as in a tally."""

    rows: Array
    of: Array
    counted: list[Counted]
    bets: list[tuple[int, str, FrozenParams]]
    unpriced: tuple[str, int, int]


def as_drawn(counted: Counted) -> Drawn:
    """Give what the statistics take."""
    scheme, params, window, result, above, below = counted
    return Drawn(scheme, params, window, result, Fraction(above, below) if below else None)


def exact_sum(column: Column) -> Fraction:
    """Add up decimals."""
    above = integers.each((number := as_ratio(column)).above, len(column))
    numbers.insist(isinstance(number.below, int))
    above = above if isinstance(above, np.ndarray) else integers.objects(above)
    return number.unit * ((int((above >> 32).sum()) << 32) + int((above & 2**32 - 1).sum()))


def _bet_cells(read: ReadRows, rows: Array) -> dict[str, Cells]:
    counting = read.judge.counting
    names = [name for name in read.params if name not in counting.money and name not in counting.seeds]
    return {name: read.cells[name].take(rows) if len(rows) < len(read.lines) else read.cells[name] for name in names}


def _spelled(cells: Mapping[str, Cells], rows: Array) -> list[Spelling]:
    each = zip(rows, *(one.raw.take(rows).tolist() for one in cells.values()), strict=True)
    return [tuple(zip(cells, raw, strict=True)) for _, *raw in each]


def first_spellings(read: ReadRows, rows: Array, most: int) -> dict[Spelling, FrozenParams]:
    """Give the first bets of some rows, by how their cells spell them."""
    counting, first = read.judge.counting, alike(len(rows), *(cells := _bet_cells(read, rows)).values()).first[:most]
    bets = map(counting.frozen, read.bets(rows.take(first), counting.money))
    return dict(zip(_spelled(cells, first), bets, strict=True))


def _priced(size: int, cells: Mapping[str, Cells], known: Collection[Spelling] | None) -> tuple[Array, Array]:
    """Number the known bets, or with None all bets, and give the first row of each. Others have -1."""
    rows, bet = np.arange(size), np.full(size, -1)
    if known and cells:  # the first bits of a hash rule out nearly all the others
        factor, marked, shift = random_factor(), np.zeros(1 << 18, np.bool_), np.uint64(64 - 18)
        listed = [Strings.of_bytes([dict(one).get(name, b"") for one in known]) for name in cells]
        marked[hashed(listed, factor) * factor >> shift] = True
        rows = np.flatnonzero(marked[hashed([one.raw for one in cells.values()], factor) * factor >> shift])
        cells = {name: one.take(rows) for name, one in cells.items()}
    if not len(rows):
        return bet, rows
    of, first = alike(len(rows), *cells.values())
    is_known = np.array([True] * len(first) if known is None else [one in known for one in _spelled(cells, first)])
    bet[rows] = np.where(is_known, is_known.cumsum() - 1, -1).take(of)
    return bet, rows.take(first[is_known])


@lru_cache(1 << 14, typed=True)
def _class_of(counting: Counting, params: FrozenParams, value: Value) -> int:
    feature, places = counting.classes(params)
    assert feature
    for _ in range(feature.depth):
        value = (value,)
    return places.get(feature.of({feature.field: written(counting.engine.fields[feature.field], value)}), -1)


def _classes(counting: Counting, params: FrozenParams, fields: Mapping[str, Column], rows: Array) -> Array | int:
    """Give the place of each round's class, under params that draw alike."""
    if not (feature := counting.classes(params)[0]):
        return -1
    value = fields[feature.field].take(rows)
    for _ in range(feature.depth):
        value = item_at(value, constant(0, len(rows)))
    keys = [value]
    if feature.edges:  # a value that is too near to an edge for doubles to tell stays apart
        near, edges = numbers.roughly(value), np.array(feature.edges, np.float64)
        margin = 1e-12 * abs(edges) + 1e-99
        band = np.searchsorted(np.sort(np.append(edges - margin, edges + margin)), near)
        keys = [band, near * (band & 1)] if np.any(band & 1) else [band]
    each = groups(len(rows), *keys)
    found = [_class_of(counting, params, one) for one in value.take(each.first).tolist()]
    return np.array(found).take(each.of)


def count_rounds(
    read: ReadRows,
    rows: Array,
    kept: Mask,
    fields: Mapping[str, Column],
    pays: Column,
    known: Collection[Spelling] | None,
) -> CountedRounds:
    """Sort those of some rounds that are kept. `known` lists the only bets to be priced, if there are enough."""
    counting, places = read.judge.counting, np.flatnonzero(kept)
    rows, pays, size = rows.take(places), pays if kept.all() else pays.take(places), len(places)
    cells = _bet_cells(read, rows)

    def frozen(some: Array) -> list[FrozenParams]:
        return [counting.frozen(bet) for bet in read.bets(rows.take(some), counting.money)]

    counting.draw_params(frozen(np.zeros(1, np.int64))[0])
    drawing = alike(size, *(one for name, one in cells.items() if name in (counting.drawing or ())))
    settings, result = [*map(counting.draw_params, frozen(drawing.first))], np.empty(size, np.int64)
    for setting, some in zip(settings, drawing.members(), strict=True):
        result[some] = _classes(counting, setting, fields, places.take(some))
    window = np.full(size, len(WINDOWS))
    if read.nonce is not None:
        nonce = np.minimum(read.nonce.take(rows), WINDOWS[-1] + 1).view(np.int64)
        window = np.searchsorted(WINDOWS, np.arange(WINDOWS[-1] + 2)).take(nonce)

    has_bet = ~are_null(pays)
    bet, first = _priced(size, cells, known) if has_bet.any() else (np.full(size, -1), rows[:0])
    is_priced, unpriced = has_bet & (bet >= 0), np.flatnonzero(has_bet & (bet < 0))
    shown = pays if is_priced.all() else chosen(is_priced, pays, constant(0, size))
    bet = np.where(bet >= 0, bet, len(first) + drawing.of)
    each, bets = groups(size, bet, window, result, is_priced, shown), frozen(first) + settings
    terms = as_ratio(shown.take(each.first)).terms()
    above, below = (integers.objects(integers.each(one, len(each.first))) for one in terms)
    columns = [*(one.take(each.first) for one in (bet, window, result)), above, below * is_priced.take(each.first)]
    own, *rest = (one.tolist() for one in columns)
    counted: list[Any] = list(zip(repeat(read.engine.id), map(bets.__getitem__, own), *rest))

    units = len(unpriced) and numbers.multiply(pays.take(unpriced), constant(PAY_UNIT, len(unpriced)))
    paid = int(exact_sum(numbers.round_to("floor", units, 0))) if len(unpriced) else 0
    early = np.flatnonzero(has_bet.take(first))[:MAX_BETS]
    firsts = [(int(read.lines[rows[first[at]]]), read.engine.id, bets[at]) for at in early] if known is None else []
    return CountedRounds(rows, each.of, counted, firsts, (read.engine.id, len(unpriced), paid))
