"""List the ways in which a header's columns could give one column of a scheme."""

import json
import keyword
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, permutations
from typing import Any, NamedTuple

from fairvec.records.columns.cells import holds_no_seed, is_null, read_claim, read_nonce, read_param, read_seed
from fairvec.records.columns.layout import candidates, cell_of
from fairvec.records.columns.names import folded, hint_of, named_places
from fairvec.records.columns.numbers import Numbers
from fairvec.records.columns.restating import MOST
from fairvec.records.reading.blocks import Header
from fairvec_reference import Engine, InvalidInput
from fairvec_reference.compare import base_name

MAX_RELABELLINGS = 24
MAX_LABEL = 15
MAX_KEYS = 6
_KEY = re.compile(r'"([A-Za-z]\w*)": ?[0-9]')
"""A key of a number, in a cell that holds a list of JSON objects."""
_SCALES = ("{} / 100", "{} / 1000", "{} / 10000", "{} * 100")
_HIGHEST_ROLLS = ("100", "99.99", "99.9999")
_SHIFTS = ("[n - 1 for n in {}]", "[n + 1 for n in {}]")


class Guess(NamedTuple):
    """The text of a `--column`, the place that it reads, and its value in each row; None where it has none."""

    text: str
    place: int
    values: list[Any]


class ColumnGuesser:
    """The guesses for some rows of one scheme under one header."""

    def __init__(self, engine: Engine, header: Header, rows: Sequence[Sequence[str]], separator: str) -> None:
        self._engine, self._header, self._rows = engine, header, rows
        self._numbers = [Numbers.of((row[at] for row in rows), separator) for at in range(len(header))]

    def named(self, at: int) -> str:
        """Name a column as `--column` takes it."""
        name = self._header[at].strip()
        return name if name.isprintable() and named_places(self._header, name) == [at] and name else str(at + 1)

    def mentioned(self, at: int) -> str:
        """Name a column as an expression does."""
        name = self.named(at)
        if all(part.isidentifier() and not keyword.iskeyword(part) and part != "n" for part in name.split(".")):
            return name
        return f"row[{name if name.isdecimal() else json.dumps(name, ensure_ascii=False)}]"

    def _read(self, name: str, cell: str, numbers: Numbers) -> Any:
        engine = self._engine
        if name == "nonce":
            return read_nonce(engine, numbers, cell)
        if name in engine.inputs.known:
            value = read_param(engine, numbers, name, cell)
            engine.inputs.param(engine.inputs.known[name], value)
            return value
        if field := engine.fields.get(base_name(name, engine.fields)):
            return read_claim(name, field, numbers, cell)
        return None if name == "server_seed" and holds_no_seed(cell) else read_seed(name, cell)

    def guess(self, name: str, text: str, at: int) -> Guess | None:
        """Read a column in one way, unless most of its cells that are filled cannot be read so."""
        origins = candidates(self._header, [name], {name: text}, self._engine).get(name, [])
        filled = [not is_null(row[at]) for row in self._rows]
        values: list[Any] = [None] * len(filled)
        for number, row in enumerate(self._rows if origins else ()):
            with suppress(InvalidInput):
                if filled[number]:
                    values[number] = self._read(name, cell_of(origins[0], row, self._numbers[at]), self._numbers[at])
        readable = len(values) - values.count(None)
        return Guess(text, at, values) if readable and readable >= MOST * sum(filled) else None

    def _from_chance(self, chance: str) -> Iterator[str]:
        """Yield the targets of a dice bet that is recorded as bots do, by its chance and a column of two sides."""
        for at in range(len(self._header)):
            labels, side = sorted({row[at] for row in self._rows}), self.mentioned(at)
            if len(labels) == 2 and max(map(len, labels)) <= MAX_LABEL:
                is_flag = labels[0].lower() in ("false", "0")
                for test in (side, f"not {side}") if is_flag else (f"{side} == {json.dumps(one)}" for one in labels):
                    yield from (f"{top} - {chance} if {test} else {chance}" for top in _HIGHEST_ROLLS)

    def _changes(self, name: str, at: int) -> Iterator[str]:
        """Yield the other ways in which an export may write a column. Money is never scaled."""
        engine, mention = self._engine, self.mentioned(at)
        param, field = engine.inputs.known.get(name), engine.fields.get(base_name(name, engine.fields))
        kind, is_list = (param.kind, bool(param.listed)) if param else (field.kind, field.depth) if field else ("", 0)
        if name == "stake" and all(row[at].startswith("-") for row in self._rows):  # a ledger's debit
            yield f"-{mention}"
        elif kind == "decimal" and not is_list and name != "payout" and not name.endswith(("stake", "profit")):
            is_chance = name == "target" and "direction" in engine.inputs.known
            yield from self._from_chance(mention) if is_chance and "chance" in folded(self._header[at]) else ()
            yield from (scale.format(mention) for scale in _SCALES)
        elif kind == "integer" and is_list == 1:
            keys = dict.fromkeys(key for row in self._rows for key in _KEY.findall(row[at])[:MAX_KEYS])
            lists = [f"[item.{key} for item in {mention}]" for key in keys][:MAX_KEYS]
            yield from lists + [shift.format(one) for one in lists or [mention] for shift in _SHIFTS]
        elif param and kind == "choice" and not is_list and not self.guess(name, self.named(at), at):
            labels = sorted({row[at] for row in self._rows if not is_null(row[at])})
            own = {label: one for label in labels for one in param.choices if label.lower() == str(one).lower()}
            foreign, free = (
                [one for one in labels if one not in own],
                [one for one in param.choices if one not in own.values()],
            )
            are_labels = len(labels) > 1 and max(map(len, labels)) <= MAX_LABEL
            for choices in islice(permutations(free, len(foreign)), MAX_RELABELLINGS * are_labels):
                yield f"{json.dumps(own | dict(zip(foreign, choices, strict=True)), ensure_ascii=False)}[{mention}]"

    def guesses(self, name: str, places: Sequence[int]) -> list[Guess]:
        """List the readable guesses among some places: plain ones first, and of those, the ones named alike."""
        places = sorted(
            places, key=lambda at: hint_of(self._header[at]) != name and folded(name) not in folded(self._header[at])
        )
        texts = [(self.named(at), at) for at in places] + [
            (one, at) for at in places for one in self._changes(name, at)
        ]
        texts.sort(key=lambda one: not (name == "target" and "chance" in folded(self._header[one[1]])))
        return [guess for text, at in texts if (guess := self.guess(name, text, at))]
