"""Read numbers that have a decimal point or a decimal comma, and never guess between the two."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from fairvec.records.reading.blocks import Number
from fairvec_reference import InvalidInput

POINT, COMMA = ".", ","
_SPACES = " \u00a0\u202f'"
_SIGNS = " \t\r\n\u00a0\u202f$€£¥₿xX×%"
"""What may stand around an amount or a multiplier."""


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    whole = rf"[0-9]{{0,80}}|[1-9][0-9]{{0,2}}(?:[{other}{_SPACES}][0-9]{{3}}){{1,20}}"
    return re.compile(rf"(?=[+-]?[{mark}]?[0-9])([+-]?)({whole})(?:[{mark}]([0-9]{{1,80}}))?([eE][+-]?[0-9]{{1,3}})?")


_PATTERNS = {POINT: _pattern(POINT, COMMA), COMMA: _pattern(COMMA, POINT)}
_CURRENCY_CODE = re.compile(r"^[A-Z]{3,4} | [A-Z]{3,4}$")
_SIGNED = re.compile(r"^(?:([-−+])([^-−+]+)|\(([^-−+]+)\)|([^-−+]+)-)$")
_LONG_WORD = re.compile(r"[\w+/=-]{16,}")
_GROUPING = str.maketrans("", "", POINT + COMMA + _SPACES)


def _bare(cell: str) -> str:
    text = cell.strip()
    text = (_CURRENCY_CODE.sub("", text) if " " in text else text).strip(_SIGNS)
    if text[:1] in "+-−(" or text[-1] == "-":  # a profit has a sign, in any of the ways of accounts
        return _SIGNED.sub(lambda found: "-" * (found[1] != "+") + found[found.lastindex or 0].strip(_SIGNS), text)
    return text


def _readings(text: str, marks: str) -> dict[str, Decimal]:
    readings = {}
    for mark in marks:
        if found := _PATTERNS[mark].fullmatch(text):
            sign, whole, part, exponent = found.groups("")
            readings[mark] = Decimal(f"{sign}{whole.translate(_GROUPING)}.{part}{exponent}")
    return readings


def quoted(cell: str) -> str:
    """Quote a cell that cannot be read. A long word is cut short, since it may be a seed in the wrong column."""
    return f"{_LONG_WORD.sub(lambda word: word[0][:8] + '…', cell.strip())!r:.80}"


def insist_on_utf8(name: str, cell: str) -> None:
    """Refuse a cell with a byte that the reader could not decode."""
    if not cell.isascii() and any("\ud800" <= letter <= "\udfff" for letter in cell):
        raise InvalidInput(name, "is not UTF-8 text; save the file as UTF-8")


class Numbers(NamedTuple):
    """How a file writes its numbers: `marks` holds each decimal mark that it may use."""

    marks: str = POINT
    remedy: str = "say which mark is the decimal one with --decimal-mark"

    @classmethod
    def of(cls, sample: Iterable[str], separator: str) -> "Numbers":
        """Take the marks that cells such as `1,50` prove; `1,234` proves none."""
        cells = {_bare(cell) for cell in sample if not isinstance(cell, Number)}
        readings = (_readings(cell, POINT + COMMA) for cell in cells)
        proved = {mark for one in readings if len(one) == 1 for mark in one}
        if len(proved) == 1:
            return cls(proved.pop())
        return cls(POINT + COMMA if separator == ";" or any(COMMA in cell for cell in cells) else POINT)

    def decimal(self, name: str, cell: str) -> str:
        """Write a cell's number as plain digits with a point."""
        text = _bare(cell)
        if text.isdigit() and text.isascii():
            return text
        marks = POINT if isinstance(cell, Number) else self.marks
        values = set(_readings(text, marks).values())
        if len(values) == 1:
            return f"{values.pop():f}"
        if values:
            raise InvalidInput(name, f"{text!r} has a decimal mark or a thousands mark; {self.remedy}")
        if _readings(text, POINT + COMMA):
            raise InvalidInput(name, f"{text!r} does not have this file's decimal mark, {marks!r}; {self.remedy}")
        insist_on_utf8(name, cell)
        raise InvalidInput(name, f"must be a number, not {quoted(cell)}")

    def whole(self, name: str, cell: str) -> str:
        """Write a cell's whole number as plain digits: `7.0` is 7."""
        whole, _, part = self.decimal(name, cell).partition(POINT)
        if part.strip("0"):
            raise InvalidInput(name, f"must be a whole number, not {quoted(cell)}")
        return whole
