"""The values of the language, and the limits on a round (docs/spec/steps.md#values, #limits).

An exact number is an `int` if it is whole and else a `Fraction`; a double is a `float`; a list is a `tuple`; a table is
a `dict`. Text, bytes, booleans and null are Python's own.
"""

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any, NoReturn, TypeVar

from fairvec_reference.decimals import exact_text, terminates
from fairvec_reference.drawing import Source
from fairvec_reference.errors import Mistake

MAX_WORK = 1_000_000
MAX_BITS = 4096
MAX_ITEMS = 100_000
MAX_TEXT = 1_000_000
MAX_NESTING = 16

Value = Any
Exact = int | Fraction
Number = int | Fraction | float
NUMBERS = (int, Fraction, float, bool)
_Sized = TypeVar("_Sized", tuple[Value, ...], dict[Value, Value], str, bytes)
_HOLDERS = frozenset({tuple, dict, str, bytes})
_KINDS = {
    int: "an integer",
    Fraction: "a fraction",
    float: "a double",
    bool: "a boolean",
    str: "text",
    bytes: "bytes",
    tuple: "a list",
    dict: "a table",
    type(None): "null",
}


class Unknown:
    """Stands for a value that no source gives. Whatever is computed from it is unknown too."""

    def __eq__(self, other: object = None) -> NoReturn:
        raise Mistake("the value is not known")

    __bool__ = __hash__ = __eq__


class Run(dict[str, Value]):
    """One round under way: each value by its name, where its draws come from, and the work that it has left."""

    __slots__ = ("choices", "slack", "source", "work")

    def __init__(self, values: dict[str, Value], source: Source) -> None:
        super().__init__(values)
        self.source = source
        self.work = MAX_WORK
        self.choices: dict[object, list[int]] = {}
        """For each assumption that was met: the reading that is taken, and how many it has."""
        self.slack: Exact = 0
        """The share by which those readings let a decimal be off."""

    def __missing__(self, name: str) -> NoReturn:
        raise Mistake(f"`{name.partition('@')[0]}` has no value here")

    def spend(self, work: int) -> None:
        """Count work against the limit."""
        self.work -= work
        if self.work < 0:
            raise Mistake(f"the round passes the limit of {MAX_WORK:,} units of work")

    def number(self, number: Number) -> Number:
        """Hold a new number to the limit, and make an exact whole one an integer."""
        if type(number) is float:
            if not math.isfinite(number):
                raise OverflowError
            return number
        above, below = number.as_integer_ratio()
        bits = (abs(above) | below).bit_length()
        check_bits(bits)
        self.spend(8 + bits // 8)
        return above if below == 1 else number

    def made(self, value: _Sized) -> _Sized:
        """Hold a new list, table, text or bytes to the limits."""
        if isinstance(value, str | bytes):
            check_length(value, len(value))
            self.spend(2 + len(value) // 16)
        else:
            check_length(value, self._weight(value, MAX_NESTING))
        return value

    def _weight(self, value: Value, levels: int) -> int:
        if type(value) in (str, bytes):
            return len(value) // 16
        if not levels:
            raise Mistake(f"lists and tables nest past the limit of {MAX_NESTING} levels")
        items = (*value, *value.values()) if type(value) is dict else value
        if _HOLDERS.isdisjoint(map(type, items)):
            self.spend(4 + len(items) // 4)
            return len(items)
        self.spend(8 + len(items))
        return len(items) + sum(self._weight(item, levels - 1) for item in items if type(item) in _HOLDERS)


def check_bits(bits: int) -> None:
    """Refuse a number of so many bits, if they are too many."""
    if bits > MAX_BITS:
        raise Mistake(f"a number passes the limit of {MAX_BITS:,} bits")


def check_length(like: Value, length: int) -> None:
    """Refuse a value of the same type as `like` and of that length, if it is too long."""
    limit = MAX_TEXT if type(like) in (str, bytes) else MAX_ITEMS
    if length > limit:
        raise Mistake(f"{kind_of(like)} passes the limit of {limit:,} items")


def kind_of(value: Value) -> str:
    """Name the type of a value."""
    return _KINDS.get(type(value), "unknown")


def wanted(value: Value, *types: type) -> Value:
    """Give the value back if it has one of the types."""
    if type(value) not in types:
        names = "a number" if types == NUMBERS else " or ".join(_KINDS[one] for one in types)
        raise Mistake(f"{names} is needed, and {shown(value)} is {kind_of(value)}")
    return value


def whole(value: Value, low: int | None = None, high: int | None = None) -> int:
    """Accept an integer from low to high; a boolean counts as 0 or 1."""
    number = value if type(value) is int else int(value if type(value) is bool else wanted(value, int))
    if low is not None and (number < low or (high is not None and number > high)):
        raise Mistake(f"{shown(number)} is not {f'{low} or more' if high is None else f'from {low} to {high}'}")
    return number


def limited(value: Value, most: int) -> int:
    """Accept an integer no further from 0 than a limit."""
    if abs(whole(value)) > most:
        raise Mistake(f"{shown(value)} passes the limit of {most:,}")
    return whole(value)


def exact(number: Value) -> Exact:
    """Give the exact value of any number."""
    if type(number) is int:
        return number
    fraction = number if type(number) is Fraction else Fraction(wanted(number, *NUMBERS))
    return fraction.numerator if fraction.denominator == 1 else fraction


def items_of(run: Run, value: Value) -> tuple[Value, ...]:
    """List the items of a list, the characters of text, the bytes of bytes or the keys of a table."""
    if type(value) is tuple:
        run.spend(len(value) // 4)
        return value
    return listed(run, wanted(value, tuple, str, bytes, dict))


def listed(run: Run, items: Iterable[Value]) -> tuple[Value, ...]:
    """Make a list."""
    return run.made(tuple(items))


def decimal_text(number: Value, places: int = 0) -> str:
    """Write a number in full, with at least so many places; a double is written as it prints."""
    value = Fraction(repr(number)) if type(number) is float else exact(number)
    if not terminates(value):
        raise Mistake(f"{shown(value)} has no end as a decimal; round it, as in floor(x, 2) or shortest(x)")
    return exact_text(value, places)


def shown(value: Value, room: int = 60) -> str:
    """Write a value as the language would, cut to fit a message."""
    if type(value) in (tuple, dict):
        parts: list[str] = []
        for item in value:
            parts.append(
                f"{shown(item, room)}: {shown(value[item], room)}" if type(value) is dict else shown(item, room)
            )
            if sum(map(len, parts)) > room:
                break
        text = ("{%s}" if type(value) is dict else "[%s]") % ", ".join(parts)
    elif type(value) is Fraction:
        text = exact_text(value, 0) if terminates(value) else str(value)
    else:
        text = value.hex() if type(value) is bytes else repr(value)
    return text if len(text) <= room else f"{text[: room - 1]}…"


def from_json(value: object) -> Value:
    """Read parsed JSON as a value of the language. A number is exactly what it prints as."""
    if isinstance(value, list | tuple):
        return tuple(map(from_json, value))
    if isinstance(value, dict):
        return {key: from_json(item) for key, item in value.items()}
    if not isinstance(value, float | Decimal | Fraction):
        return value
    if not isinstance(value, Fraction):
        value = Decimal(repr(value)) if isinstance(value, float) else value
        if not value.is_finite():
            raise Mistake(f"{value} is no number")
        check_bits(3 * (abs(value.adjusted()) + len(value.as_tuple().digits)))
    return exact(Fraction(value))
