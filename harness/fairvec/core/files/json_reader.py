"""Read JSON strictly, and find the line of a value when there is a fault to report."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import count
from pathlib import Path
from typing import Any

from fairvec.core.errors import FairvecError
from fairvec.core.files.limits import MAX_DEPTH, MAX_INTEGER_DIGITS, Where, too_deep
from fairvec.core.files.slips import JSON_SLIPS, slip_hint

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\[\],:]|[^\s{}\[\],:"]++')
_GAP = re.compile(r"[\s,:]*")
_HUGE_EXPONENT = re.compile(r"[-0-9.]+[eE][+-]?0*[1-9][0-9]{17,}")
_LONE_SURROGATE = re.compile(r"\\(?:\\|u[dD][89abAB]..\\u[dD][c-fC-F]|(u[dD][89a-fA-F]))")
"""Its group is empty for an escaped backslash and for a pair."""


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) != len(pairs):
        raise ValueError("a key is repeated")
    return found


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is not a JSON value")


parse_json = json.JSONDecoder(parse_float=Decimal, parse_constant=_no_constant, object_pairs_hook=_unique).decode
"""Parse JSON, keeping fractions exact; raises ValueError, ArithmeticError or RecursionError."""


def _whole_or_exact(text: str) -> int | Decimal:
    """Read `10.0` as 10, since JSON Schema passes it as an integer."""
    number = Decimal(text)
    return int(number) if number.adjusted() < MAX_INTEGER_DIGITS and number == number.to_integral_value() else number


_parse_document = json.JSONDecoder(
    parse_float=_whole_or_exact, parse_constant=_no_constant, object_pairs_hook=_unique
).decode


def _walk(text: str) -> Iterator[tuple[Where, str, int]]:
    """Yield the place, first token and line of each value."""
    where: list[str | int] = []
    line, counted, wants_key = 1, 0, False
    for found in _TOKEN.finditer(text):
        token = found[0]
        if token in ("}", "]"):
            where.pop()
            wants_key = False
        elif token == ",":
            wants_key = isinstance(where[-1], str)
            if isinstance(where[-1], int):
                where[-1] += 1
        elif wants_key:
            where[-1], wants_key = json.loads(token), False
        elif token != ":":
            line += text.count("\n", counted, found.start())
            counted = found.start()
            yield tuple(where), token, line
            if token in ("{", "["):
                where.append("" if token == "{" else 0)
                wants_key = token == "{"


def json_line(text: str, where: Where) -> int:
    """Give the line of a value in a valid document, or of the nearest one that holds it."""
    skip = json.JSONDecoder(parse_float=len, parse_int=len, object_pairs_hook=len).raw_decode

    def after_gap(at: int) -> int:
        return next(_GAP.finditer(text, at)).end()

    start = after_gap(0)
    for wanted in where:
        holder, at = text[start], after_gap(start + 1)
        for position in count():
            if holder not in "[{" or text[at] in "]}":
                return text.count("\n", 0, start) + 1
            key, end = skip(text, at) if holder == "{" else (position, at)
            at = after_gap(end)
            if key == wanted:
                break
            at = after_gap(skip(text, at)[1])
        start = at
    return text.count("\n", 0, start) + 1


def _explain(text: str, path: Path) -> FairvecError:
    """Find a fault that the parser or a later check refused without giving its place."""
    seen: dict[Where, int] = {}
    for where, token, line in _walk(text):
        if len(where) >= MAX_DEPTH and token in ("{", "["):
            return FairvecError(f"nesting passes the limit of {MAX_DEPTH} levels", path, line)
        if where in seen:
            return FairvecError(f"the key {where[-1]} is repeated; it is first on line {seen[where]}", path, line)
        if where and isinstance(where[-1], str):
            seen[where] = line
        if token[0] == '"' and re.search("[\ud800-\udfff]", f"{where[-1:] and where[-1]}{json.loads(token)}"):
            return FairvecError("text holds a lone surrogate, which UTF-8 cannot encode", path, line)
        if token.lstrip("-") in ("NaN", "Infinity"):
            return FairvecError(f"{token} is not a JSON value", path, line)
        if token[0] != '"' and len(token) > MAX_INTEGER_DIGITS:
            return FairvecError(f"a number passes the limit of {MAX_INTEGER_DIGITS} digits", path, line)
        if _HUGE_EXPONENT.fullmatch(token):
            return FairvecError("a number's exponent is out of range", path, line)
    return FairvecError("not valid JSON: a number or a key cannot be read", path)


def read_json(text: str, path: Path) -> Any:
    """Give a document's value."""
    try:
        value = _parse_document(text)
    except json.JSONDecodeError as error:
        closes_after_comma = text.startswith(("]", "}"), error.pos) and text[: error.pos].rstrip().endswith(",")
        hint = "Remove the comma before it" if closes_after_comma else slip_hint(text, error.lineno, JSON_SLIPS)
        raise FairvecError(f"not valid JSON: {error.msg} at column {error.colno}", path, error.lineno, hint) from None
    except (ValueError, ArithmeticError, RecursionError):
        raise _explain(text, path) from None
    if too_deep(value) or any(_LONE_SURROGATE.findall(text)):
        raise _explain(text, path)
    return value
