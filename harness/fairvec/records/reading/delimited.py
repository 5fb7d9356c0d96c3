"""Read CSV and TSV."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import IO, NamedTuple

from fairvec.core.text import plural
from fairvec.records.reading.blocks import Block, Broken, Contents, Header, Parsed, Ready, Recogniser, Table, is_blank
from fairvec.records.reading.header import HEADER_WITHIN, Top, find_top, repeats_header, rows_above
from fairvec.records.reading.lines import Lines, decoded, stretches

SEPARATORS = ",;\t|"
MAX_ROW_LINES = 100
"""The most lines that quoted line breaks may spread a row over."""
_CONSOLE = re.compile(r"[-+|:,;\t ]*--[-+|:,;\s]*|\(?[0-9]+ rows?( affected| in set \([^)]*)?\)?\s*")
"""The rules and the count that a database's console prints around a table."""


class Dialect(NamedTuple):
    """How one file writes its rows."""

    separator: str
    header: Header
    padded: bool = False
    """Whether the first row shows a space after each separator."""
    named: bool = True
    """Whether the header is a line of the file."""
    aligned: bool = False
    """Whether spaces fill each cell to its column's width."""

    def starts_row(self, line: bytes) -> bool:
        """Tell whether a line is a whole row in itself, and so not the rest of a quoted cell."""
        return line.count(b'"') % 2 == 0 and line.count(self.separator.encode()) >= len(self.header) - 1

    def cells(self, lines: Sequence[str], at: int) -> tuple[list[str], int]:
        """Give the cells of the row that starts at a line, and how many lines it takes; raises csv.Error."""
        if self.aligned:
            return [cell.strip() for cell in lines[at].split(self.separator)], 1
        if '"' not in lines[at] and not self.padded:
            return lines[at].rstrip("\r\n").split(self.separator), 1
        reach = lines[at : at + MAX_ROW_LINES]
        reader = csv.reader(reach, delimiter=self.separator, skipinitialspace=self.padded, strict=True)
        cells = next(reader)
        if reader.line_num > 1:
            # Two stray quotes make valid CSV of the rows between them, which must not vanish into one cell.
            full = sum(line.count(self.separator) >= len(self.header) - 1 for line in reach[: reader.line_num])
            if full > 1 or len(cells) != len(self.header):
                raise csv.Error("a quote runs on into the next rows")
        return cells, reader.line_num

    def parse(self, raw: Sequence[bytes], numbers: Sequence[int]) -> Parsed:
        """Read lines that have these numbers in the file. After a bad line, reading goes on with the next."""
        lines, header = [decoded(line) for line in raw], self.header
        names = {name.strip() for name in header} if self.named else ()
        table, broken, at = Table(self.header, [], []), [], 0
        while at < len(lines):
            number = numbers[at]
            try:
                cells, taken = self.cells(lines, at)
            except csv.Error as error:
                broken.append(Broken(number, f"a quote is unclosed or misplaced, or a cell is too long ({error})"))
                at += 1
                continue
            at += taken
            if is_blank(cells) or _CONSOLE.fullmatch(lines[at - taken]):
                continue
            if cells[-1].strip() in names and repeats_header(cells, header, number):
                continue
            if len(cells) == len(header):
                table.lines.append(number)
                table.rows.append(cells)
            else:
                broken.append(Broken(number, f"has {plural(len(cells), 'cell')}, and the header has {len(header)}"))
        return Parsed([table], broken)


class DelimitedBlock(NamedTuple):
    """Some lines below the header."""

    lines: Lines
    dialect: Dialect

    @property
    def size(self) -> int:
        return self.lines.size

    def parse(self) -> Parsed:
        data, first, size = self.lines
        return self.dialect.parse(bytes(data).splitlines(keepends=True), range(first, first + size))


def _loose_rows(lines: Sequence[str], separator: str) -> Iterator[list[str]]:
    for line in lines:
        try:
            yield next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error:
            yield []


def _fit(rows: Sequence[Sequence[str]], top: Top) -> tuple[int, bool, int]:
    """Rate a separator by the known names that it shows, then by giving most rows one width, then by that width."""
    widths = [len(row) for row in rows[top.skipped :] if not is_blank(row)]
    return top.known, 5 * widths.count(len(top.header)) >= 4 * len(widths), len(top.header)


def read_delimited(start: bytes, stream: IO[bytes], recogniser: Recogniser, first: int) -> Contents:
    """Find the separator and the header. The file's first line has the number `first`."""
    raw = start.splitlines(keepends=True)[:HEADER_WITHIN]
    lines = [decoded(line) for line in raw]
    readings = {separator: list(_loose_rows(lines, separator)) for separator in SEPARATORS}
    tops = {separator: find_top(rows, recogniser) for separator, rows in readings.items()}
    separator = max(SEPARATORS, key=lambda one: _fit(readings[one], tops[one]))
    top = tops[separator]
    padded = 0 < "".join(lines[top.skipped - top.named :][:1]).count(separator + " ") == len(top.header) - 1
    aligned = separator == "|" and any(map(_CONSOLE.fullmatch, lines[top.skipped :][:1]))
    dialect = Dialect(
        separator, tuple(map(str.strip, top.header)) if aligned else top.header, padded, top.named, aligned
    )
    below = stretches(start[sum(map(len, raw[: top.skipped])) :], stream, first + top.skipped, dialect.starts_row)
    above: list[Block] = [rows_above(readings[separator], top, first)]
    blocks = (DelimitedBlock(one, dialect) for one in below)
    ready = (Ready(one.size, one.parse()) for one in blocks)  # the bulk path would read the spaces too
    return Contents(chain(above, ready if aligned else blocks), dialect.header, top.skipped or None, separator)
