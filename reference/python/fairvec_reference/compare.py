"""Decide whether two values agree (docs/spec/stream.md#comparing)."""

import marshal
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, Literal, NamedTuple

Kind = Literal["integer", "decimal", "text", "boolean", "hex"]

SORTED = "_sorted"
_DEEPEST = 32
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]{1,4})?")


class Field(NamedTuple):
    """The type of an output field: a kind, inside `depth` levels of lists."""

    kind: Kind
    depth: int = 0


class Difference(NamedTuple):
    """A field that disagrees. A missing field has no actual value."""

    field: str
    expected: Any
    actual: Any
    missing: bool = False


def as_number(value: object, *, from_text: bool) -> Decimal | None:
    """Read a JSON number, or with `from_text` a decimal string; None if it is neither."""
    if type(value) is int or isinstance(value, Decimal):
        return Decimal(value)
    if type(value) is float:
        return Decimal(repr(value))
    if from_text and isinstance(value, str) and _NUMBER.fullmatch(value):
        return Decimal(value)
    return None


def _identical(expected: Any, actual: Any) -> bool:
    try:
        return expected == actual and marshal.dumps(expected, 2) == marshal.dumps(actual, 2)  # == takes True for 1
    except ValueError:  # one holds a Decimal
        return repr(expected) == repr(actual)


def same(kind: Kind, expected: object, actual: object) -> bool:
    """Compare decimals by value and hex in either case; a boolean equals no number."""
    if _identical(expected, actual):
        return True
    if isinstance(expected, list):
        return (
            isinstance(actual, list)
            and len(expected) == len(actual)
            and all(same(kind, *pair) for pair in zip(expected, actual, strict=True))
        )
    if isinstance(expected, dict):
        return isinstance(actual, dict) and all(
            name in actual and same(kind, value, actual[name]) for name, value in expected.items()
        )
    if kind == "hex":
        return isinstance(expected, str) and isinstance(actual, str) and expected.lower() == actual.lower()
    number = as_number(expected, from_text=kind == "decimal")
    return number is not None and number == as_number(actual, from_text=kind == "decimal")


def base_name(name: str, fields: Mapping[str, Field]) -> str:
    """Name the field that a claim speaks of: `tiles_sorted` is `tiles` in any order."""
    base = name.removesuffix(SORTED)
    return name if name in fields or (base in fields and not fields[base].depth) else base


def _rank(kind: Kind, value: object, depth: int = 0) -> tuple[int, Any]:
    """Order any values, so that those which agree stand together. No field holds an object, or nests so deep."""
    if isinstance(value, dict) or depth > _DEEPEST:
        return 3, 0
    if isinstance(value, list):
        return 0, [_rank(kind, item, depth + 1) for item in value]
    number = as_number(value, from_text=kind == "decimal")
    return (1, number) if number is not None and number.is_finite() else (2, repr(value))


def _in_order(kind: Kind, value: object) -> object:
    return sorted(value, key=lambda item: _rank(kind, item)) if isinstance(value, list) else value


def differences(
    fields: Mapping[str, Field], expected: Mapping[str, Any], actual: Mapping[str, Any]
) -> list[Difference]:
    """List each expected field that the actual output lacks or gives otherwise."""
    found: list[Difference] = []
    if _identical(expected, actual):
        return found
    for name, wanted in expected.items():
        base = base_name(name, fields)
        if base not in actual:
            found.append(Difference(name, wanted, None, missing=True))
            continue
        got, kind = actual[base], fields[base].kind if base in fields else "decimal"
        if base != name:
            wanted, got = _in_order(kind, wanted), _in_order(kind, got)
        if not same(kind, wanted, got):
            found.append(Difference(name, wanted, got))
    return found
