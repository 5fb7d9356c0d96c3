"""Read the rows of one scheme and header as columns, as `records.rows.RowReader` reads one."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from fairvec.bulk import integers
from fairvec.bulk.columns import Column, as_ratio, constant
from fairvec.bulk.native import Array, Mask
from fairvec.bulk.scanning import NUMBER, OTHER, TEXT
from fairvec.bulk.sequences import equal
from fairvec.core.vectors.fresh import with_params
from fairvec.history.audit.bulk.frames import Cells, Frame, alike
from fairvec.history.audit.bulk.seeds import UNSURE, Entries, Memory
from fairvec.history.audit.bulk.values import Read, are_null, are_valid, param_field, read_values
from fairvec.history.audit.judging.rows import RowJudge
from fairvec.records.columns.cells import as_value, read_nonce
from fairvec.records.columns.layout import Origin
from fairvec.records.columns.restating import Meaning
from fairvec_reference.compare import Field
from fairvec_reference.inputs import MAX_NONCE, Json
from fairvec_reference.steps.values import Value


class ReadRows:
    """Some rows of a frame. Those that are `usable` have no cell that the judge could find fault with."""

    def __init__(self, judge: RowJudge, frame: Frame, rows: Array, memory: dict[Any, Memory]) -> None:
        self.judge, self.engine, self.lines = judge, judge.engine, frame.lines.take(rows)
        self._frame, self._rows = frame, rows
        reader, known = judge.reader, judge.engine.inputs.known
        self.cells = {name: frame.column(origin, reader.numbers) for name, origin in reader.layout.origins.items()}
        if len(rows) < len(frame.lines):
            self.cells = {name: one.take(rows) for name, one in self.cells.items()}
        self.usable: Mask = np.all([rows >= 0, *(one.stored > 0 for one in self.cells.values())], axis=0)

        texts = [name for name in reader.bet_columns if known[name].kind == "text"]  # a seed table may give those
        varying = {"nonce", "bet_id", "currency", *judge.fields, *known.keys() - texts}
        named = {name: one for name, one in self.cells.items() if name not in varying}
        self.usable &= np.all(
            [~np.isin(named[name].stored, (NUMBER, OTHER)) for name in texts if name in named], axis=0
        )
        self.entries = entries = Entries(judge, len(rows), named, memory.setdefault((self.engine.id, *named), {}))
        self.states = entries.states.take(entries.of)
        self.usable &= self.states != UNSURE
        self.cells |= {name: Cells(entries.texts[name].take(entries.of), np.full(len(rows), TEXT)) for name in texts}

        self.nonce = self._nonces() if "nonce" in self.engine.inputs.names else None
        self.params = {name: self._param(name) for name in reader.bet_columns}
        fields = {name: self.engine.fields[field] for name, field in judge.fields.items()}
        self.claims = {name: self._read(name, field, partial(reader.claimed, name)) for name, field in fields.items()}
        self.seconds = {at: self._second(at, meaning) for at, meaning in reader.meanings.items()}
        self.unusual = [self._unusual(at, name) for at, name in judge.states.items()]

    def _unusual(self, at: int, name: str) -> Mask:
        """Tell which rows a column marks as not settled in the usual way."""
        each = alike(len(self._rows), cells := self._frame.cells(at).take(self._rows))
        self.usable &= cells.stored > 0
        return np.array([self.judge.is_unusual(name, cell) for cell in cells.take(each.first).tolist()]).take(each.of)

    def _second(self, at: Origin, meaning: Meaning) -> Column:
        marks = self.judge.reader.numbers
        cells = self._frame.column(at, marks).take(self._rows)
        found = read_values(cells, meaning.field, marks, partial(meaning.read, marks), is_claim=True)
        self.usable &= found.readable
        return found.column

    def _read(self, name: str, field: Field, read: Read) -> Column:
        found = read_values(self.cells[name], field, self.judge.reader.numbers, read, name in self.judge.fields)
        self.usable &= found.readable
        return found.column

    def _nonces(self) -> Array:
        found = self._read("nonce", Field("integer"), partial(read_nonce, self.engine, self.judge.reader.numbers))
        if isinstance(found, np.ndarray):
            return found.view(np.uint64)
        rows, nonce = np.flatnonzero(self.usable), np.zeros(len(found), np.uint64)
        if len(rows):
            whole = integers.each(as_ratio(found.take(rows)).terms()[0], len(rows))
            self.usable[rows] = integers.near(integers.minus(whole, MAX_NONCE)) <= 0
            nonce[rows] = (integers.objects(whole) % (MAX_NONCE + 1)).astype(np.uint64)
        return nonce

    def _param(self, name: str) -> Column:
        param, reader = self.engine.inputs.known[name], self.judge.reader
        of_any_length = param._replace(listed=param.listed and param.listed._replace(fewest=0))

        def read(cell: str) -> Any:
            if (sent := reader.param(name, cell)) is not None:
                self.engine.inputs.param(of_any_length, sent)
            return sent

        found = self._read(name, param_field(param), read)
        if len(rows := np.flatnonzero(~are_null(found))):
            own = found if len(rows) == len(found) else found.take(rows)
            self.usable[rows] &= are_valid(param, own)
            if name in reader.stated_params:  # a list of decimals must also be spelled as the option is
                is_plain = param_field(param) != ("decimal", 1)
                self.usable[rows] &= is_plain and equal(own, constant(self.option(name), len(rows)))
        return found

    def option(self, name: str) -> Value:
        """Give a param where no cell does: an option's, or its default, or None. Raises InvalidInput."""
        param = self.engine.inputs.known[name]
        sent = self.judge.reader.stated_params.get(name, param.default)
        if sent is not None or param.required:
            self.engine.inputs.param(param, sent)
        return as_value(param_field(param), sent)

    def bets(self, rows: Array, without: Collection[str] = ()) -> Iterator[Json]:
        """Give the params of some rows as the protocol writes them, as if some cells were empty."""
        names = self.judge.reader.bet_columns
        columns = [[""] * len(rows) if name in without else self.cells[name].take(rows).tolist() for name in names]
        return (self.judge.reader.bet(*cells).params for _, *cells in zip(rows, *columns, strict=True))

    def inputs(self, rows: Array, without: Collection[str] = ()) -> Iterator[Json]:
        """Give some rows as the op `round` takes them."""
        names, entry = self.engine.inputs.names, self.entries.of.take(rows)
        columns = [
            map(bytes.decode, self.entries.texts[name].take(entry).tolist()) for name in names if name != "nonce"
        ]
        columns += [] if self.nonce is None else [map(str, self.nonce.take(rows).tolist())]
        each = zip(self.bets(rows, without), *columns, strict=True)
        return (with_params(dict(zip(names, inputs, strict=True)), bet) for bet, *inputs in each)

    def parsed(self, row: int) -> Sequence[str] | None:
        """Give a row's cells as its own parser does, unless that finds no such row."""
        wanted = self._frame.header
        for _, header, cells in self._frame.parse(self._rows[row : row + 1]).entries():
            if sorted(header) == sorted(wanted):
                return cells if header == wanted else [cells[header.index(name)] for name in wanted]  # type: ignore[return-value, misc]
        return None
