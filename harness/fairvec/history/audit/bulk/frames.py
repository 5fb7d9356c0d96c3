"""Give a block's rows as columns, with the same cells that its own parser gives."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fairvec.bulk import scanning
from fairvec.bulk.columns import Groups, groups
from fairvec.bulk.native import Array, frozen
from fairvec.bulk.scanning import ABSENT, NUMBER, OTHER, TEXT, Scanned
from fairvec.bulk.strings import Strings
from fairvec.records.columns.layout import Origin
from fairvec.records.columns.numbers import Numbers
from fairvec.records.reading.blocks import Block, Header, Number, Parsed, Table, Typed
from fairvec.records.reading.delimited import DelimitedBlock
from fairvec.records.reading.json_lines import JsonBlock, parse_lines
from fairvec.records.reading.lines import decoded
from fairvec_reference import InvalidInput

FEWEST_ROWS = 16
"""Fewer rows under one header are quicker to judge one by one."""
_STORED: dict[type, int] = {str: TEXT, Number: NUMBER, Typed: OTHER}
_AS_CELL: dict[int, Callable[[str], str]] = {
    **{how: kind for kind, how in _STORED.items()},
    ABSENT: lambda text: "?",
    scanning.DOUBLED_QUOTES: lambda text: text.replace('""', '"'),
    scanning.ESCAPED: lambda text: json.loads(f'"{text}"'),
}


def as_cell(raw: bytes, stored: int) -> str:
    """Give a cell as its reader does."""
    return _AS_CELL[stored](decoded(raw))


@dataclass(eq=False)
class Cells:
    """The bytes of a column's cells, and how each is stored: ABSENT for one that only the judge can read."""

    raw: Strings
    stored: Array

    @classmethod
    def of(cls, cells: Sequence[str | None]) -> "Cells":
        """Pack Python's own. None is a cell that cannot be read."""
        raw = [(cell or "").encode(errors="replace") for cell in cells]
        is_text = (
            cell is not None and (cell.isascii() or one.decode() == cell) for cell, one in zip(cells, raw, strict=True)
        )
        stored = [_STORED.get(type(cell), OTHER) if fits else ABSENT for cell, fits in zip(cells, is_text, strict=True)]
        return cls(Strings.of_bytes(raw), np.array(stored, np.int8))

    def __len__(self) -> int:
        return len(self.stored)

    def take(self, rows: Array) -> "Cells":
        """Give the rows at some positions."""
        return Cells(self.raw.take(rows), self.stored.take(rows))

    def tolist(self) -> list[str]:
        """Give the cells as their reader does."""
        return list(map(as_cell, self.raw.tolist(), self.stored.tolist()))


def alike(size: int, *columns: Cells) -> Groups:
    """Group rows by their cells."""
    spans = list[Strings]()
    for raw in sorted((cells.raw for cells in columns), key=lambda one: one.starts[0]):
        last = spans[-1] if spans and spans[-1].data is raw.data else None
        if last and np.array_equal(last.starts + last.lengths + 1, raw.starts):  # bare cells of CSV, side by side
            raw = spans.pop().cut(0, last.lengths + 1 + raw.lengths)
        spans.append(raw)
    return groups(size, *spans, *(cells.stored for cells in columns))


class Frame(NamedTuple):
    """Rows under one header: their lines, the cells at a place, and some rows as the judge takes them."""

    header: Header
    lines: Array
    cells: Callable[[int], Cells]
    parse: Callable[[Array], Parsed]

    def column(self, origin: Origin, marks: Numbers) -> Cells:
        """Give the cells of a column, which an expression may make of others."""
        if isinstance(origin, int):
            return self.cells(origin)

        def derived(*cells: str) -> str | None:
            with suppress(InvalidInput):
                return origin.cell(marks, *cells)
            return None

        read = [self.cells(at) for at in origin.reads]
        each = alike(len(self.lines), *read)
        columns = [one.take(each.first).tolist() for one in read]
        found = Cells.of([derived(*cells) for _, *cells in zip(each.first, *columns, strict=True)]).take(each.of)
        return Cells(found.raw, found.stored * np.all([one.stored > 0 for one in read], axis=0))


def _from_table(table: Table) -> Frame:
    def parse(rows: Array) -> Parsed:
        kept = rows.tolist()
        return Parsed([Table(table.header, [table.lines[at] for at in kept], [table.rows[at] for at in kept])], [])

    return Frame(table.header, np.array(table.lines), lambda at: Cells.of([row[at] for row in table.rows]), parse)


def _from_parquet(block: Block) -> Frame:
    from fairvec.records.reading.parquet import ParquetBlock, as_text

    assert isinstance(block, ParquetBlock)
    lines = np.arange(block.lines.start, block.lines.stop)

    def cells(at: int) -> Cells:
        text, kind = as_text(block.batch.column(at))
        return Cells(Strings.from_arrow(text, bytes), np.full(len(text), _STORED[kind], np.int8))

    def parse(rows: Array) -> Parsed:
        return ParquetBlock(block.batch.take(rows), lines[rows].tolist()).parse()

    return Frame(tuple(block.batch.schema.names), lines, cells, parse)


class _Text:
    """The lines of a block of CSV or JSON."""

    def __init__(
        self, data: bytes | memoryview, lines: Sequence[int], width: int, parse: Callable[..., Parsed]
    ) -> None:
        self._data, self._parse = data if data[-1:] in (b"\n", b"\r") else bytes(data) + b"\n", parse
        self.array, self.found = frozen(np.frombuffer(self._data, np.uint8), np.uint8), Scanned.empty(len(lines), width)
        self.lines = np.arange(lines.start, lines.stop, lines.step) if isinstance(lines, range) else np.array(lines)

    def parse(self, rows: Array) -> Parsed:
        spans = zip(self.found.bounds[rows].tolist(), self.found.bounds[rows + 1].tolist(), strict=True)
        return self._parse([bytes(self._data[start:end]) for start, end in spans], self.lines[rows].tolist())

    def frame(self, header: Header, columns: Sequence[int], rows: Array) -> Frame:
        def cells(at: int) -> Cells:
            (_, *spans, stored), some = self.found, slice(None) if len(rows) == len(self.lines) else rows
            starts, lengths = (one[columns[at]][some].astype(np.int64) for one in spans)
            return Cells(Strings(starts, lengths, self.array, bytes), stored[:, columns[at]][some].copy())

        return Frame(header, self.lines[rows], cells, lambda some: self.parse(rows[some]))


def _scan_delimited(block: DelimitedBlock) -> Iterator[Frame | Parsed]:
    (data, first, size), dialect = block
    text = _Text(data, range(first, first + size), len(dialect.header), dialect.parse)
    marks = scanning.marks_of(text.array, ord(dialect.separator))
    if not scanning.scan_delimited(text.array, marks, ord(dialect.separator), dialect.padded, text.found):
        yield block.parse()
        return
    is_whole = text.found.stored[:, 0] != ABSENT
    yield text.frame(dialect.header, range(len(dialect.header)), np.flatnonzero(is_whole))
    yield text.parse(np.flatnonzero(~is_whole))


def _scan_json(block: JsonBlock) -> Iterator[Frame | Parsed]:
    text, keys = (
        _Text(block.data, block.lines, scanning.MAX_KEYS, parse_lines),
        np.empty((scanning.MAX_KEYS, 3), np.int64),
    )
    if (count := scanning.scan_json(text.array, scanning.marks_of(text.array, ord("\\")), text.found, keys)) <= 0:
        yield block.parse()
        return
    paths: list[str] = []
    for parent, start, length in keys[:count].tolist():
        paths.append((f"{paths[parent]}." if parent >= 0 else "") + decoded(bytes(block.data[start : start + length])))
    stored, left = text.found.stored[:, :count], np.ones(block.size, np.bool_)
    has = (stored != ABSENT) & (stored != scanning.OBJECT)
    for rows in groups(block.size, Strings.of_rows(has)).members():
        columns = np.flatnonzero(has[rows[0]]).tolist()
        if (
            len(rows) >= FEWEST_ROWS
            and (header := tuple(paths[at] for at in columns))
            and len(set(header)) == len(header)
        ):
            left[rows] = False
            yield text.frame(header, columns, rows)
    yield text.parse(np.flatnonzero(left))


def frames(block: Block) -> Iterator[Frame | Parsed]:
    """Yield a block's frames, and the rows and lines that make none."""
    found: Iterator[Frame | Parsed]
    if isinstance(block, DelimitedBlock | JsonBlock):
        found = _scan_json(block) if isinstance(block, JsonBlock) else _scan_delimited(block)
    else:
        found = iter([_from_parquet(block) if hasattr(block, "batch") else block.parse()])
    for one in found:
        if isinstance(one, Parsed):
            yield from (_from_table(table) for table in one.tables if len(table.rows) >= FEWEST_ROWS)
            yield Parsed([table for table in one.tables if 0 < len(table.rows) < FEWEST_ROWS], one.broken)
        elif len(one.lines):
            yield one
