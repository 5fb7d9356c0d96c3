"""The steps' arithmetic on columns (docs/spec/steps.md#operators), and decimals read from text."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from fairvec.bulk import integers
from fairvec.bulk.columns import (
    Column,
    Mixed,
    Ratio,
    as_ratio,
    column_of,
    common_unit,
    is_constant,
    kind,
    merged,
    ratio,
    split,
)
from fairvec.bulk.integers import NoShortcut, divided, each, minus, near, plus, size, times
from fairvec.bulk.native import Array, Mask, address, compiled, load, prefetch, trailing_zeros
from fairvec.bulk.strings import AHEAD, Strings, first_bytes
from fairvec_reference.steps.functions import MAX_PLACES

NUMBERS = (int, float, bool)
_EXACT_DOUBLES = 2**53
_MAX_DIGITS = 32
"""So many fit a `Wide`."""
_POWERS = 10 ** np.arange(9)
_EACH_BYTE = np.uint64(0x0101010101010101)
_MASKS = np.array([0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0xFFFFFFFF], np.uint64)


def insist(holds: Any) -> None:
    """Leave the operation to the reference unless something holds in every row."""
    if not np.all(holds):
        raise NoShortcut


def lone(column: Column) -> Any:
    """Give the value that every row has."""
    insist(is_constant(column) or (isinstance(column, np.ndarray) and column.min() == column.max()))
    return column.take(np.zeros(1, np.int64)).tolist()[0]


def wholes(column: Column) -> Array:
    """Give a column of integers as int64."""
    if isinstance(column, np.ndarray) and column.dtype == np.int64:
        return column
    if is_constant(column) and type(value := column.values[0]) is int and abs(value) < integers.NARROW:
        return np.full(len(column), value)
    above, below = as_ratio(column).terms()
    quotient, rest = divided(each(above, len(column)), below)
    insist(size(rest) == 0 and size(quotient) < integers.NARROW)
    return np.asarray(integers.low_bits(quotient), np.int64)


def doubles(column: Column) -> Array:
    """Give the nearest double to each number."""
    if is_constant(column) and kind(column) in NUMBERS:
        return np.full(len(column), float(column.values[0]))
    if isinstance(column, np.ndarray):
        return column.astype(np.float64, copy=False)
    above, below = as_ratio(column).terms()
    if max(size(above), size(below)) <= _EXACT_DOUBLES:
        return np.asarray(near(above) / near(below))
    if isinstance(below, int) and below.bit_count() == 1 and below < 2**100 and size(above) < 2**100:
        return integers.nearest(above) / float(below)
    return np.asarray(integers.objects(above) / integers.objects(below), np.float64)


def roughly(column: Column) -> Array:
    """Give doubles that are off by less than 1 part in 10^15, and NaN for what is no number."""
    if isinstance(column, Mixed):
        return np.asarray(merged(len(column), [(rows, roughly(part)) for rows, part in split(column)]))
    if isinstance(column, Ratio):
        return np.asarray(near(column.above) / near(column.below) * float(column.unit))
    return doubles(column) if kind(column) in NUMBERS else np.full(len(column), np.nan)


def share_off(claimed: Column, value: Column) -> Array:
    """Give about how far each claim is from a value, as a share of that."""
    with np.errstate(all="ignore"):
        return np.asarray(np.abs(roughly(claimed) / roughly(value) - 1))


def exactly(column: Column) -> Ratio:
    """Give the exact value of any numbers, doubles too."""
    if kind(column) is not float:
        return as_ratio(column)
    mantissa, exponent = np.frexp(doubles(column))
    shift = np.maximum(53 - exponent, 0)
    insist(shift < integers.MAX_BITS)
    return Ratio(integers.from_doubles(np.ldexp(mantissa, exponent + shift)), integers.from_doubles(2.0**shift))


def _difference(combine: Callable[[Any, Any], Any], left: Ratio, right: Ratio) -> Ratio:
    unit, shared = common_unit((left, right)), left.below is right.below
    terms = [
        times(one.above, times(1 if shared else other.below, int(one.unit / unit)))
        for one, other in ((left, right), (right, left))
    ]
    return Ratio(combine(*terms), left.below if shared else times(left.below, right.below), unit)


def _product(left: Ratio, right: Ratio) -> Ratio:
    return Ratio(times(left.above, right.above), times(left.below, right.below), left.unit * right.unit)


def _quotient(left: Ratio, right: Ratio) -> Ratio:
    insist(right.unit and np.all(near(right.above)))
    sign = 1 if np.all(near(right.above) > 0) else np.sign(near(right.above)).astype(np.int64)
    return _product(left, Ratio(times(right.below, sign), times(right.above, sign), 1 / right.unit))


def _column(number: Ratio, rows: int) -> Column:
    return ratio(each(number.above, rows), number.below, number.unit)


def _arithmetic(on_doubles: Callable[[Any, Any], Any], on_ratios: Callable[[Ratio, Ratio], Ratio]) -> Any:
    def apply(left: Column, right: Column) -> Column:
        if float not in (kind(left), kind(right)):
            return _column(on_ratios(as_ratio(left), as_ratio(right)), len(left))
        with np.errstate(all="ignore"):
            insist(np.isfinite(found := on_doubles(doubles(left), doubles(right))))
        return found

    return apply


add = _arithmetic(operator.add, lambda left, right: _difference(plus, left, right))
subtract = _arithmetic(operator.sub, lambda left, right: _difference(minus, left, right))
multiply = _arithmetic(operator.mul, _product)
divide = _arithmetic(operator.truediv, _quotient)


def signs(left: Column, right: Column) -> Array:
    """Give for each row a number that is below, at or above 0 as the left one is to the right one."""
    if float in (kind(left), kind(right)):
        left, right = doubles(left), doubles(right)
        return np.asarray((left > right).view(np.int8) - (left < right).view(np.int8))
    above = _difference(minus, as_ratio(left), as_ratio(right)).above
    return np.broadcast_to(above if isinstance(above, np.ndarray) else near(above), len(left))


def round_to(rounding: str, column: Column, places: int) -> Column:
    """Round by `floor`, `ceil`, `half_up` or `half_even`."""
    insist(type(places) is int and 0 <= places <= MAX_PLACES)
    if kind(column) is float and not places and rounding in ("floor", "ceil"):
        return ratio(integers.from_doubles(getattr(np, rounding)(doubles(column))))
    number = exactly(column)
    above, below = Ratio(number.above, number.below, number.unit * 10**places).terms()
    units, rest = divided(each(above, len(column)), below)
    if rounding != "floor" and size(rest):
        past = near(rest if rounding == "ceil" else minus(plus(rest, rest), below))
        at_tie = rounding == "half_up" or (rounding == "half_even" and near(divided(units, 2)[1]) > 0)
        units = plus(units, ((past > 0) | ((past == 0) & at_tie)).astype(np.int64))
    return ratio(units, 1, Fraction(1, 10**places))


def floor_divide(left: Column, right: Column) -> Column:
    """Give `left // right`."""
    if float not in (kind(left), kind(right)):
        return round_to("floor", divide(left, right), 0)
    return doubles(round_to("floor", _column(_quotient(exactly(doubles(left)), exactly(doubles(right))), len(left)), 0))


def modulo(left: Column, right: Column) -> Column:
    """Give `left % right`."""
    if float not in (kind(left), kind(right)):
        return subtract(left, multiply(right, floor_divide(left, right)))
    insist(doubles(right))
    return np.mod(doubles(left), doubles(right))


def ends(column: Column) -> Mask:
    """Tell which numbers have an end as a decimal."""
    number = exactly(column)
    above, below = Ratio(number.above, number.below, number.unit * math.gcd(number.unit.denominator, 10**300)).terms()
    below = wholes(ratio(each(below, len(column))))
    while (tens := np.gcd(below, 10**9)).max() > 1:
        below = below // tens
    return np.asarray(near(divided(each(above, len(column)), below)[1]) == 0)


@compiled
def _digits(place: int, end: int, value: int) -> tuple[int, int]:
    """Append the digits at an address to a value, eight at a time, and give the address after them and its low bits."""
    while True:
        word = first_bytes(place, end - place) ^ _EACH_BYTE * np.uint64(ord("0"))
        count = trailing_zeros((word + _EACH_BYTE * np.uint64(128 - 10) | word) & _EACH_BYTE * np.uint64(128)) >> 3
        word = word << np.uint64(64 - 8 * count) if count else np.uint64(0)
        for step in range(3):  # join neighbours into 2 digits, then 4, then 8
            word = word * np.uint64(_POWERS[1 << step]) + (word >> np.uint64(8 << step)) & _MASKS[step]
        place, value = place + count, value * _POWERS[count] + np.int64(word)
        if count < 8 or place == end:
            return place, value


@compiled
def _read(spans: tuple[Array, Array, Array], mark: int, parts: Array) -> None:
    """Fill `parts[:, row]` with the digits' low 64 bits, those before the last 18, and the places or else -1."""
    starts, lengths, data = spans
    for row in range(len(starts)):
        prefetch(address(data) + starts[min(row + AHEAD, len(starts) - 1)])
        start = address(data) + starts[row]
        end = start + lengths[row]
        point, low = _digits(start, end, 0)
        at, places, high = point, 0, 0
        if point + 1 < end and load(point, np.uint8(0)) == mark:
            at, low = _digits(point + 1, end, low)
            places = at - point - 1
        count = point - start + places
        is_plain = point > start and count <= _MAX_DIGITS and at != point + 1
        if 3 <= end - at <= 4 and first_bytes(at, 2) | np.uint64(32) == ord("e") + 256 * ord("-"):
            at, exponent = _digits(at + 2, end, 0)
            places += exponent
        for place in range(start, start + count - 18 if is_plain else 0):
            high = 10 * high + load(place + (place >= point), np.uint8(0)) - ord("0")
        parts[0, row], parts[1, row] = low, high
        parts[2, row] = places if is_plain and at == end and places <= _MAX_DIGITS else -1


def read_decimals(cells: Strings, mark: str = ".") -> tuple[Column, Mask]:
    """Read decimals such as `12`, `0.50` and `1e-07`, and tell which cells are so; the others are 0."""
    low, high, places = parts = np.empty((3, len(cells)), np.int64)
    _read(cells.spans, ord(mark), parts)
    if not (plain := places >= 0).all():
        parts *= plain
    digits = integers.wide(low, high * 1e18 + 5e17) if high.any() else low
    most = int(places.max(initial=0))
    if places.min(initial=most) < most:
        powers = integers.from_objects([10**exponent for exponent in range(most + 1)])
        digits = times(digits, powers.take(most - places))
    return ratio(digits, 1, Fraction(1, 10**most)), plain


def shortest(column: Column) -> Column:
    """Give the decimal that each number's double prints as."""
    numbers = doubles(column)
    found, plain = read_decimals(Strings.of_numbers(np.abs(numbers)))
    odd = np.flatnonzero(~plain)
    if len(odd):
        rest = column_of([Fraction(repr(abs(one))) for one in numbers[odd].tolist()])
        found = merged(len(numbers), [(np.flatnonzero(plain), found.take(np.flatnonzero(plain))), (odd, rest)])
    return multiply(found, np.sign(numbers).astype(np.int64)) if numbers.min() < 0 else found
