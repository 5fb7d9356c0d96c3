"""Columns: one value of the steps language for each of many rows (docs/spec/steps.md#values).

A numpy array of bool, int64 or float64 holds booleans, integers or doubles, and `Strings` hold text or bytes. Every
column has a length, `take` and `tolist`, which gives the values as the reference holds them.
"""

import math
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from fairvec.bulk import integers
from fairvec.bulk.integers import Integers, NoShortcut, Wide
from fairvec.bulk.native import Array, compiled, frozen
from fairvec.bulk.strings import Spans, Strings, TooLarge, hashed, starts_of
from fairvec_reference.steps.values import Value, exact

MAX_ITEMS = 1 << 21
_SMALL_RANGE = 1 << 16
_UNIT = Fraction(1)

Column = Any


@dataclass(eq=False)
class Ratio:
    """Exact numbers: `above / below * unit`, where `below` is 1, or an array of integers above 0."""

    above: Integers
    below: Integers = 1
    unit: Fraction = _UNIT

    def __len__(self) -> int:
        return len(self.above)

    def take(self, rows: Array) -> "Ratio":
        return Ratio(self.above.take(rows), 1 if isinstance(self.below, int) else self.below.take(rows), self.unit)

    def terms(self) -> tuple[Integers, Integers]:
        """Give the numerators and the denominators, which need not be the lowest."""
        return integers.times(self.above, self.unit.numerator), integers.times(self.below, self.unit.denominator)

    def tolist(self) -> list[Value]:
        above, below = np.broadcast_arrays(*map(integers.objects, (self.above, self.below)))
        return [exact(Fraction(*terms) * self.unit) for terms in zip(above.tolist(), below.tolist(), strict=True)]


@dataclass(eq=False)
class Coded:
    """Row i is `values[codes[i]]`. The values are of one kind, and only a lone one is a number."""

    codes: Array
    values: Sequence[Value]

    def __len__(self) -> int:
        return len(self.codes)

    def take(self, rows: Array) -> "Coded":
        return constant(self.values[0], len(rows)) if is_constant(self) else Coded(self.codes.take(rows), self.values)

    def tolist(self) -> list[Value]:
        return [self.values[code] for code in self.codes.tolist()]


@compiled
def _spread(starts: Array, lengths: Array, owner: Array, places: Array) -> None:
    at = np.uint64(0)
    for row in range(len(lengths)):
        for place in range(starts[row], starts[row] + lengths[row]):
            owner[at], places[at], at = row, place, at + np.uint64(1)


def spread(spans: Spans) -> tuple[Array, Array]:
    """Give the row of each thing of each span in turn, and its place in the pool."""
    if (total := spans.lengths.sum()) > MAX_ITEMS:
        raise TooLarge
    owner, places = np.empty((2, total), np.int64)
    _spread(frozen(spans.starts), frozen(spans.lengths), owner, places)
    return owner, places


@dataclass(eq=False)
class Lists(Spans):
    """Spans of a column of items."""

    items: Column

    def flat(self) -> Column:
        """Give the items of each row in turn."""
        if self.lengths.sum() == len(self.items) and np.array_equal(self.starts, starts_of(self.lengths)):
            return self.items
        return self.items.take(spread(self)[1])

    def tolist(self) -> list[Value]:
        items, starts = self.flat().tolist(), starts_of(self.lengths).tolist()
        return [tuple(items[at : at + size]) for at, size in zip(starts, self.lengths.tolist(), strict=True)]


@dataclass(eq=False)
class Mixed:
    """Values of several kinds: row i is `parts[which[i]][at[i]]`."""

    which: Array
    at: Array
    parts: Sequence[Column]

    def __len__(self) -> int:
        return len(self.at)

    def take(self, rows: Array) -> Column:
        which, at = self.which.take(rows), self.at.take(rows)
        return Mixed(which, at, self.parts) if np.any(which != which[:1]) else self.parts[which.max(initial=0)].take(at)

    def tolist(self) -> list[Value]:
        found = {row: one for rows, part in split(self) for row, one in zip(rows.tolist(), part.tolist(), strict=True)}
        return [found[row] for row in range(len(self))]


def constant(value: Value, size: int) -> Coded:
    """Give the same value for so many rows."""
    return Coded(np.zeros(size, np.int64), [value])


def is_constant(column: Column) -> bool:
    """Tell whether a column is known to be the same in every row."""
    return isinstance(column, Coded) and len(column.values) == 1


def packed_lists(lengths: Array, items: Column) -> Lists:
    """Make lists of items that follow each other."""
    return Lists(starts_of(lengths), lengths, items)


def _kind_of(value: Value) -> type:
    return int if isinstance(value, Fraction) else type(value)


def kind(column: Column) -> type:
    """Give the Python type of a column's values, with `int` for any exact number; or else `Mixed`."""
    if isinstance(column, np.ndarray):
        return {"b": bool, "i": int, "f": float}[column.dtype.kind]
    if isinstance(column, Coded | Strings):
        return column.kind if isinstance(column, Strings) else _kind_of(column.values[0])
    return {Ratio: int, Lists: tuple, Mixed: Mixed}[type(column)]


def split(column: Column) -> Iterator[tuple[Array, Column]]:
    """Yield the rows of each kind, with their values."""
    if not isinstance(column, Mixed):
        yield np.arange(len(column)), column
        return
    for which, part in enumerate(column.parts):
        if len(rows := np.flatnonzero(column.which == which)):
            yield rows, part.take(column.at[rows])


def _numbers(values: Sequence[Value]) -> Column:
    if all(type(value) is int for value in values):
        return ratio(integers.from_objects(values))
    below = [value.denominator for value in values]
    if len(set(below)) <= 100 and (common := math.lcm(*set(below))) < 10**30:
        return ratio(integers.from_objects([int(value * common) for value in values]), 1, Fraction(1, common))
    return Ratio(integers.from_objects([value.numerator for value in values]), integers.from_objects(below))


def column_of(values: Sequence[Value]) -> Column:
    """Make a column of the reference's values."""
    rows = defaultdict(list)
    for row, value in enumerate(values):
        rows[_kind_of(value)].append(row)
    if len(rows) > 1:
        return merged(len(values), [(np.array(some), column_of([values[at] for at in some])) for some in rows.values()])
    if not values or (int in rows and len(values) > 1):
        return _numbers(values)
    if str in rows:
        place = {text: at for at, text in enumerate(dict.fromkeys(values))}
        return Coded(np.array([place[text] for text in values]), [*place])
    return np.array(values) if rows.keys() & {bool, float} else Coded(np.arange(len(values)), values)


def ratio(above: Integers, below: Integers = 1, unit: Fraction = _UNIT) -> Column:
    """Make a column of exact numbers, which is a plain array if that is plainly possible."""
    if isinstance(below, int) and unit.denominator == 1:
        above, unit = integers.times(above, unit.numerator), _UNIT
        if isinstance(above, np.ndarray) and above.dtype == np.int64:
            return above
    return Ratio(above, below, unit)


def as_ratio(column: Column) -> Ratio:
    """View exact numbers or booleans as ratios; that of a constant has no array."""
    if kind(column) not in (int, bool):
        raise NoShortcut
    if isinstance(column, Coded):
        return Ratio(1, 1, Fraction(column.values[0]))
    return column if isinstance(column, Ratio) else Ratio(column.astype(np.int64, copy=False))


def as_lists(column: Column) -> Lists:
    """View a column as the lists that a loop would go through."""
    if isinstance(column, Lists):
        return column
    if isinstance(column, Strings) and (column.kind is bytes or column.packed().data.max(initial=0) < 128):
        codes = column.packed().data.astype(np.int64)
        return packed_lists(column.lengths, codes if column.kind is bytes else Coded(codes, [*map(chr, range(128))]))
    if not isinstance(column, Coded) or kind(column) not in (tuple, str, bytes, dict):
        raise NoShortcut
    lengths = np.array([len(value) for value in column.values])
    return packed_lists(lengths, column_of(list(chain.from_iterable(column.values)))).take(column.codes)


def as_strings(column: Column) -> Strings:
    """View text or bytes as strings."""
    if kind(column) not in (str, bytes):
        raise NoShortcut
    try:
        return column if isinstance(column, Strings) else Strings.of(column.values, kind(column)).take(column.codes)
    except UnicodeEncodeError:
        raise NoShortcut from None


def common_unit(ratios: Iterable[Ratio]) -> Fraction:
    """Give the greatest number of which each ratio's unit is a multiple."""
    above, below = zip(*(one.unit.as_integer_ratio() for one in ratios), strict=True)
    return Fraction(math.gcd(*above) or 1, math.lcm(*below))


def _chained(parts: Sequence[Column]) -> Column:
    """Put columns of one kind end to end."""
    first, of_kind = parts[0], kind(parts[0])
    if len(parts) == 1:
        return first
    if of_kind in (bool, float) or all(isinstance(part, np.ndarray) for part in parts):
        return np.concatenate([np.full(len(one), one.values[0]) if is_constant(one) else one for one in parts])
    if of_kind is int:
        ratios, sizes = [as_ratio(part) for part in parts], [len(part) for part in parts]
        unit = common_unit(ratios)
        above = [integers.times(one.above, int(one.unit / unit)) for one in ratios]
        below = [one.below for one in ratios]
        terms = [integers.chained([*map(integers.each, side, sizes)]) for side in (above, below)]
        return ratio(terms[0], 1 if all(isinstance(one, int) for one in below) else terms[1], unit)
    if all(isinstance(part, Coded) for part in parts):
        key: Any = (lambda value: value) if of_kind in (str, bytes) else id
        values = {key(value): value for part in parts for value in part.values}
        place = {one: at for at, one in enumerate(values)}
        codes = [np.array([place[key(value)] for value in part.values]).take(part.codes) for part in parts]
        return Coded(np.concatenate(codes), list(values.values()))
    spans = [as_lists(part) if of_kind is tuple else as_strings(part).packed() for part in parts]
    lengths = np.concatenate([one.lengths for one in spans])
    if of_kind is tuple:
        return packed_lists(lengths, chained([one.flat() for one in spans if isinstance(one, Lists)]))
    data = np.concatenate([one.data for one in spans if isinstance(one, Strings)])
    return Strings(starts_of(lengths), lengths, data, of_kind)


def merged(size: int, pieces: Sequence[tuple[Array, Column]]) -> Column:
    """Make one column of pieces, each with its rows; every row must be in one."""
    if len(pieces) == 1 and np.array_equal(pieces[0][0], np.arange(size)):
        return pieces[0][1]
    by_kind = defaultdict(list)
    for rows, column in pieces:
        each = [(rows[some], part) for some, part in split(column)] if kind(column) is Mixed else [(rows, column)]
        for own, part in each:
            if len(own):
                by_kind[kind(part)].append((own, part))
    which, at, parts = np.zeros(size, np.int8), np.empty(size, np.int64), list[Column]()
    for some in by_kind.values():
        rows = np.concatenate([rows for rows, _ in some])
        at[rows] = np.arange(len(rows))
        if parts:
            which[rows] = len(parts)
        parts.append(_chained([part for _, part in some]))
    return Mixed(which, at, parts) if len(parts) > 1 else parts[0].take(at) if parts else at


def chained(parts: Sequence[Column]) -> Column:
    """Put any columns end to end."""
    parts = [part for part in parts if len(part)] or parts[:1]
    if len(kinds := set(map(kind, parts))) == 1 and Mixed not in kinds:
        return _chained(parts)
    ends = np.cumsum([len(part) for part in parts])
    return merged(ends[-1], [(np.arange(end - len(part), end), part) for end, part in zip(ends, parts, strict=True)])


class Groups(NamedTuple):
    """Each row's group, and the first row of each group."""

    of: Array
    first: Array

    def members(self) -> list[Array]:
        """Give the rows of each group."""
        if len(self.first) == 1:
            return [np.arange(len(self.of))]
        of = self.of.astype(np.min_scalar_type(len(self.first)))  # numpy sorts narrow integers without comparing
        return np.split(np.argsort(of, kind="stable"), np.cumsum(np.bincount(self.of))[:-1])


@compiled
def _number(keys: Array, factor: np.uint64, shift: np.uint64, table: Array, of: Array, first: Array) -> int:
    """The table holds one more than the number of each key that has come."""
    count = 0
    for row, key in enumerate(keys):
        slot = key * factor >> shift
        while table[slot] and keys[first[table[slot] - 1]] != key:
            slot += np.uint64(1)
        if not table[slot]:
            first[count], table[slot], count = row, count + 1, count + 1
        of[row] = table[slot] - 1
    return count


def random_factor() -> np.uint64:
    """Choose what to hash with, so that no file can be written to crowd a table."""
    return np.uint64(int.from_bytes(os.urandom(8)) | 1)


def _numbered(keys: Array, bound: int = 2**64) -> Groups:
    """Group rows by words that are below a bound. Small ones are their own places in the table."""
    bits, (of, first) = len(keys).bit_length() + 1, np.empty((2, len(keys)), np.int64)
    factor, shift, size = (1, 0, bound) if bound <= 1 << bits else (random_factor(), 64 - bits, 3 << bits - 1)
    words = frozen(keys.view(np.uint64) if keys.itemsize == 8 else keys, np.uint64)
    return Groups(of, first[: _number(words, np.uint64(factor), np.uint64(shift), np.zeros(size, np.int32), of, first)])


def _by_strings(columns: Sequence[Strings]) -> Groups:
    """Group rows by a hash, and again by another until each row is just like the first of its group."""
    while True:
        found = _numbered(hashed(columns, random_factor()))
        if len(columns) == 1 and columns[0].lengths.max() < 8:
            return found
        model = found.first.take(found.of)
        if all(column.same(column.take(model)).all() for column in columns):
            return found


def small_codes(column: Column) -> tuple[Array, int] | None:
    """Number a column's values and give a bound on the numbers, if that takes no hashing."""
    if isinstance(column, Coded):
        return column.codes, len(column.values)
    if isinstance(column, np.ndarray) and column.dtype.kind in "bi":
        low, high = int(column.min()), int(column.max())
        return (
            (column if low in (0, high) else column - np.int64(low), high - low + 1)
            if high - low < _SMALL_RANGE
            else None
        )
    return None


def _codes(column: Column) -> Iterator[tuple[Array, int]]:
    """Yield numberings in all of which two rows agree only if their values are the same."""
    if found := small_codes(column):
        yield found
    elif isinstance(column, Ratio | Wide):
        for part in (column.above, column.below) if isinstance(column, Ratio) else (column.low, column.near):
            yield from () if isinstance(part, int) else _codes(part)
    elif isinstance(column, np.ndarray) and column.dtype != np.object_:
        yield (each := _numbered(column)).of, len(each.first)
    else:
        yield np.arange(len(column)), len(column)


def groups(size: int, *keys: Column) -> Groups:
    """Group one or more rows, in order of appearance, so that those of a group have the same value in every key."""
    texts = [key for key in keys if isinstance(key, Strings)]
    found = _by_strings(texts) if texts else Groups(zeros := np.zeros(size, np.int64), zeros[:1])
    codes, count = found.of, len(found.first)
    for own, own_count in chain.from_iterable(_codes(key) for key in keys if not isinstance(key, Strings)):
        if count * own_count >= integers.NARROW:
            codes, count = (each := _numbered(codes)).of, len(each.first)
        if own_count > 1:
            codes, count = (
                (codes * own_count + own if count > 1 else own.astype(np.int64, copy=False)),
                count * own_count,
            )
    return found if codes is found.of else _numbered(codes, count)
