"""What every reader gives: blocks of rows, whose cells are text."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from heapq import merge
from itertools import repeat
from operator import itemgetter
from typing import NamedTuple, Protocol

Header = tuple[str, ...]

FIRST_BLOCK_ROWS = 2000
BLOCK_ROWS = 60_000
EXACT_IN_A_DOUBLE = 10**15


class Recogniser(Protocol):
    """What a reader must know of the names of columns."""

    def count(self, row: Sequence[str]) -> int:
        """Count the cells of a row that are names of known columns."""

    def rank(self, header: Header) -> int:
        """Tell how much a header looks like that of bets: 0 not at all, and from 4 on surely."""

    def inherited(self, header: Header, outer: Header) -> dict[str, str]:
        """Give each column that rows lack and that an object around them holds, with its name there."""


class Typed(str):
    """A cell that its file stored as something other than text."""

    stored_as = "a date or another value that is not text"


class Number(Typed):
    """A cell that its file stored as a number, so its decimal mark is a point."""

    stored_as = "a number"


class Table(NamedTuple):
    """Rows that each have one cell for each name of a header, with their lines."""

    header: Header
    lines: list[int]
    rows: list[Sequence[str]]


class Broken(NamedTuple):
    """A line that is not a row."""

    line: int
    message: str


Entry = tuple[int, Header, Sequence[str] | Broken]
"""A line, its header and its cells."""


class Parsed(NamedTuple):
    """All that a block holds, less its blank lines."""

    tables: list[Table]
    broken: list[Broken]

    def entries(self) -> Iterator[Entry]:
        """Yield every row and broken line, in the file's order."""
        rows = (zip(table.lines, repeat(table.header), table.rows) for table in self.tables)
        return iter(merge(*rows, ((one.line, (), one) for one in self.broken), key=itemgetter(0)))


class Block(Protocol):
    """A stretch of a file that can be parsed without the rest."""

    @property
    def size(self) -> int:
        """The number of its lines."""

    def parse(self) -> Parsed:
        """Cut it into cells."""


class Ready(NamedTuple):
    """A block that is already in cells."""

    size: int
    parsed: Parsed

    def parse(self) -> Parsed:
        return self.parsed


class Contents(NamedTuple):
    """An open file. Its first block is small, to serve as a sample."""

    blocks: Iterator[Block]
    header: Header | None = None
    """None where each line names its own columns."""
    header_line: int | None = None
    separator: str = ""
    others: Callable[[], Iterable[Block]] = tuple
    """All else that a JSON document or a workbook holds, where its seeds may be."""
    records: str = ""
    """The path of the list that the kit chose in a JSON document."""


def is_blank(cells: Sequence[str]) -> bool:
    """Tell whether a row holds nothing but spaces."""
    return not "".join(cells).strip()


def numbered(width: int) -> Header:
    """Name the columns of a file with no header."""
    return tuple(str(at) for at in range(1, width + 1))


def cell_text(value: object) -> str:
    """Write a value of a typed format as a cell; a null is an empty cell."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, bool | list | tuple | dict):
        return Typed(json.dumps(value, default=str))
    if isinstance(value, float) and value.is_integer():
        # The exponent marks a number that may have lost digits, which a nonce must not have.
        return Number(int(value) if abs(value) < EXACT_IN_A_DOUBLE else f"{Decimal(repr(value)):e}")
    return Number(value) if isinstance(value, int | float | Decimal) else Typed(value)
