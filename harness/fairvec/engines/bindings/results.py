"""Read what the user's code gave, and write a value as a field of an outcome."""

import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any

from fairvec.core.files.json_reader import parse_json
from fairvec.core.files.limits import too_deep
from fairvec.core.schemes.typed import typed_field
from fairvec_reference import Mistake
from fairvec_reference.compare import Field, as_number
from fairvec_reference.decimals import exact_text, terminates
from fairvec_reference.inputs import Json
from fairvec_reference.steps.values import Value

_DRESSED = re.compile(r"[x×]? ?((?:[0-9]{1,3}(?:,[0-9]{3})+(?=\.)|[0-9]+)(?:\.[0-9]+)?) ?[x×%]?", re.IGNORECASE)
_USUAL = {"integer": int, "decimal": str, "text": str, "hex": str, "boolean": bool}


def _parsed(text: str) -> Any:
    """Parse a body, stdout or an element's text if it is JSON."""
    with suppress(ValueError, ArithmeticError, RecursionError):
        if not too_deep(value := parse_json(text)):
            return value
    return text.strip()


def result_in(output: Json, *, is_hash: bool = False) -> Any:
    """Give the result in a transport's output. A hash stays text, though it may look like a number."""
    if "texts" in output:
        return {name: _parsed(text) for name, text in output["texts"].items()}
    if "text" not in output:
        return output["result"]
    result = _parsed(output["text"])
    return output["text"].strip() if is_hash and not isinstance(result, dict | list | str) else result


def _number(value: Fraction | float | Decimal) -> Decimal:
    if isinstance(value, Fraction):
        return Decimal(exact_text(value, 0) if terminates(value) else repr(float(value)))
    return Decimal(str(value))


def as_field(field: Field, value: Value) -> Any:
    """Give a value the field's type where it only spells it another way, such as "18, 13, 7", "1.98x" or 5.0."""
    if type(value) is str and field.kind == "decimal" and not field.depth and (number := _DRESSED.fullmatch(value)):
        return number[1].replace(",", "")
    if isinstance(value, str) and (field.depth or field.kind in ("integer", "boolean")):
        value = typed_field(field, value)
    if isinstance(value, list | tuple):
        inner = Field(field.kind, max(field.depth - 1, 0))
        return [as_field(inner, item) for item in value]
    if isinstance(value, dict):
        raise Mistake("it is a table; name a part of it, as in `result.roll`")
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, Fraction | float | Decimal):
        value = _number(value)
    if type(value) in (int, Decimal):
        if field.depth == 1:
            return [as_field(Field(field.kind), value)]
        if field.kind == "boolean" and value in (0, 1):
            return bool(value)
        if field.kind == "text":
            return str(value)
    return value


def writer(field: Field) -> Callable[[Value], Any]:
    """Give `as_field` for one field, made quick for a value that is already as an adapter would give it."""
    usual, depth, is_decimal = _USUAL[field.kind], field.depth, field.kind == "decimal"

    def write(value: Value) -> Any:
        if depth:
            is_plain = depth == 1 and type(value) is list and set(map(type, value)) <= {usual} and not is_decimal
        else:
            is_plain = type(value) is usual and (not is_decimal or str(value).replace(".", "").isdigit())
        return value if is_plain else as_field(field, value)

    return write


def has_type(field: Field, value: Any) -> bool:
    """Tell whether a written value is of the field's type at all, right or wrong."""
    if field.depth:
        inner = Field(field.kind, field.depth - 1)
        return isinstance(value, list) and all(item is None or has_type(inner, item) for item in value)
    if field.kind in ("integer", "decimal"):
        return as_number(value, from_text=True) is not None
    return isinstance(value, bool if field.kind == "boolean" else str)
