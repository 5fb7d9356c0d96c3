"""Turn a cell, or what a person typed, into a seed, a nonce, a param or a claim, or raise InvalidInput."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from fairvec.core.files.json_reader import parse_json
from fairvec.core.schemes.typed import typed_param
from fairvec.records.columns.numbers import Numbers, insist_on_utf8, quoted
from fairvec.records.reading.blocks import Typed
from fairvec_reference import Engine, InvalidInput
from fairvec_reference.compare import Field
from fairvec_reference.drawing import Source
from fairvec_reference.steps.fields import field_json
from fairvec_reference.steps.values import Run, Value, from_json

ROUNDED_NUMBER = r"[0-9]([.,][0-9]+)?[eE]\+[0-9]{2,3}"
"""What a spreadsheet leaves of a long run of digits, such as 1.23457E+63."""
MAX_INTEGER_DIGITS, MAX_PLACEHOLDER = 30, 120
SHEET_ERRORS = frozenset(
    {"#N/A", "#NAME?", "#GETTING_DATA", "#ERROR!"}
    | {f"#{name}!" for name in ("REF", "VALUE", "DIV/0", "NUM", "NULL", "SPILL", "CALC", "FIELD", "BLOCKED")}
)

_HEX = re.compile(r"(?:0x|\\x|sha256:)?([0-9a-f]+)")
_ROUNDED = re.compile(ROUNDED_NUMBER)
NULLS = frozenset(("", "null", "\\n", "(null)", "<null>", "[null]", "nil", "undefined"))
_NO_VALUE = frozenset(("none", "nan", "na", "n/a", "<na>", "-"))
NO_AMOUNT = frozenset(("-", "NA", "N/A", "n/a", "<NA>"))
"""NaN and None are not among these: they may be an engine's own mistake."""
_NO_SEED = re.compile(
    r"\W*(hidden|secret|redacted|pending|active|unrevealed|not (yet )?revealed( yet)?|x+|\w+(\.\.\.|…|\*\*\*+)\w*)?\W*"
)
_SAYS_NO_SEED = re.compile(r"(?=.* )[^0-9]*\b(un)?(reveal|rotat|hidden|redacted|withheld|disclos|available)[^0-9]*")
_TRUE, _FALSE = ("true", "1", "1.0", "yes", "t", "y", "win", "won"), ("false", "0", "0.0", "no", "f", "n")
_WON, _LOST = ("cashout", "autocashout", "cashedout", "cashed_out"), ("lose", "lost", "loss", "busted", "crashed")
_BOOLEANS = dict.fromkeys(_TRUE + _WON, True) | dict.fromkeys(_FALSE + _LOST, False)
_DIRECTIONS = dict.fromkeys(("above", "high", "hi", ">"), "over") | dict.fromkeys(("below", "low", "lo", "<"), "under")
_ITEM = re.compile(r"""[^\s,;|/\[\]{}()'"]+""")
_BETWEEN_GROUPS = re.compile(r"[;|/\]})]")
_DASH_BETWEEN_NUMBERS = re.compile(r"(?<=[0-9])-(?=[0-9])")


class RetypedSeed(InvalidInput):
    """A seed that a spreadsheet or an export has made into something other than its text."""


def is_null(cell: str) -> bool:
    """Tell whether a cell is empty, or a database's word for that."""
    return cell.strip().lower() in NULLS


def holds_no_value(cell: str) -> bool:
    """Tell whether a cell is null, or another word for nothing that could also be a label, such as `none`."""
    return is_null(cell) or cell.strip().lower() in _NO_VALUE


def holds_no_number(kind: str, cell: str) -> bool:
    """Tell whether a number's cell has a word for nothing."""
    return holds_no_value(cell) if kind == "integer" else kind == "decimal" and cell.strip() in NO_AMOUNT


def holds_no_seed(cell: str) -> bool:
    """Tell whether a cell is what an export writes in place of a seed that is still secret."""
    words = cell.lower()
    is_said = _NO_SEED.fullmatch(words) or (len(words) < MAX_PLACEHOLDER and _SAYS_NO_SEED.fullmatch(words))
    return holds_no_value(cell) or bool(is_said and words != "x")


def read_seed(name: str, cell: str) -> str:
    """Take a seed exactly as it is, or refuse one that was retyped."""
    advice = "so its exact text is lost; export the column as text"
    if isinstance(cell, Typed) and cell:
        raise RetypedSeed(name, f"is stored as {cell.stored_as}, as a spreadsheet leaves it, {advice}")
    if _ROUNDED.fullmatch(cell):
        raise RetypedSeed(name, f"{cell:.40} looks like a number that a spreadsheet has rounded, {advice}")
    insist_on_utf8(name, cell)
    return str(cell)


def read_commitment(cell: str, name: str = "commitment") -> str:
    """Give a hash in lower-case hex, or the empty text for a null."""
    if holds_no_value(cell):
        return ""
    if not (found := _HEX.fullmatch(cell.strip().lower())):
        raise InvalidInput(name, f"must be a hash in hex, not {quoted(cell)}")
    return found[1]


def read_nonce(engine: Engine, numbers: Numbers, cell: str) -> int:
    """Read a nonce. One with a positive exponent may have lost digits."""
    digits = numbers.whole("nonce", cell)
    if "e" in cell.lower() and "e-" not in cell.lower():
        raise InvalidInput("nonce", f"{quoted(cell)} may have been rounded; export it as plain digits")
    return engine.inputs.nonce(digits)


def split_list(text: str, depth: int, of_numbers: bool) -> list[Any]:
    """Cut a list into the texts of its items, written as JSON or between any usual marks."""
    try:
        value = parse_json(text) if text.startswith("[") else None
    except (ValueError, ArithmeticError, RecursionError):
        value = None
    if isinstance(value, list):
        return value if depth < 2 or all(type(one) is list for one in value) else [value]
    text = _DASH_BETWEEN_NUMBERS.sub(" ", text) if of_numbers else text
    if depth < 2:
        return _ITEM.findall(text)
    return [items for piece in _BETWEEN_GROUPS.split(text) if (items := _ITEM.findall(piece))]


def _item(name: str, field: Field, item: object) -> Any:
    if item is None or (type(item) is int and field == ("integer", 0) and item.bit_length() < 64):
        return item
    if isinstance(item, list) != bool(field.depth) or isinstance(item, dict):
        raise InvalidInput(name, f"must be a list of {field.kind} items, and holds {quoted(str(item))}")
    if isinstance(item, list):
        return [_item(name, Field(field.kind, field.depth - 1), one) for one in item]
    return _scalar(name, field, Numbers(), str(item))


def _scalar(name: str, field: Field, numbers: Numbers, cell: str) -> Any:
    if field.kind == "decimal":
        return numbers.decimal(name, cell)
    if field.kind == "integer":
        if len(digits := numbers.whole(name, cell)) > MAX_INTEGER_DIGITS:
            raise InvalidInput(name, f"has over {MAX_INTEGER_DIGITS} digits")
        return int(digits)
    if field.kind == "boolean":
        if (truth := _BOOLEANS.get(cell.strip().lower())) is None:
            raise InvalidInput(name, f"must be true or false, not {quoted(cell)}")
        return truth
    return str(cell.strip())


def read_claim(name: str, field: Field, numbers: Numbers, cell: str) -> Any:
    """Give a claimed value its protocol type, or None if the cell is empty."""
    if is_null(cell) or holds_no_number(field.kind, cell):
        return None
    if field.depth:
        return _item(name, field, split_list(cell.strip(), field.depth, field.kind == "integer"))
    return _scalar(name, field, numbers, cell)


def read_param(engine: Engine, numbers: Numbers, name: str, cell: str) -> Any:
    """Give a param its protocol type. The engine checks its range."""
    param = engine.inputs.known[name]
    if param.kind == "text" and not param.listed:
        return read_seed(name, cell)
    of_labels = param.kind == "choice" and not all(isinstance(choice, int) for choice in param.choices)
    if of_labels:
        is_direction = {*param.choices} == {*_DIRECTIONS.values()}
        return typed_param(engine, name, _DIRECTIONS.get(cell.strip().lower(), cell) if is_direction else cell)
    field = Field("integer" if param.kind == "choice" else param.kind, 1 if param.listed else 0)
    return (read_claim(name, field, numbers, cell) or []) if param.listed else _scalar(name, field, numbers, cell)


def as_value(field: Field, sent: Any) -> Value:
    """Turn a value of the protocol into one of the steps."""
    if isinstance(sent, list):
        return tuple(as_value(field, one) for one in sent)
    return from_json(Decimal(sent)) if field.kind == "decimal" and sent is not None else sent


def written(field: Field, value: Value) -> Any:
    """Turn a value of the steps into one of the protocol."""
    return field_json(Run({}, Source()), field, value)


def leaves(value: Any) -> Iterator[Any]:
    """Yield what a value holds, however its lists nest."""
    yield from (leaf for one in value for leaf in leaves(one)) if isinstance(value, list | tuple) else [value]
