"""List the ways in which a header's columns could give one column of a scheme."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial
from itertools import islice, permutations
from typing import Any, NamedTuple

from fairvec.history.audit.adapting import NEVER
from fairvec.history.audit.statistics.counting import counting_of
from fairvec.records.columns.cells import (
    NO_AMOUNT,
    holds_no_seed,
    holds_no_value,
    is_null,
    read_claim,
    read_nonce,
    read_param,
    read_seed,
)
from fairvec.records.columns.layout import candidates, cell_of
from fairvec.records.columns.names import folded, hint_of, mention, named
from fairvec.records.columns.numbers import Numbers
from fairvec.records.columns.restating import MOST
from fairvec.records.reading.blocks import Header, cell_text
from fairvec_reference import Engine, InvalidInput
from fairvec_reference.compare import base_name

MAX_RELABELLINGS = 24
MAX_LABEL = 15
MAX_KEYS, MAX_INSIDE = 6, 40
_KEY = re.compile(r'"([A-Za-z]\w*)": ?[0-9]')
"""A key of a number, in a cell that holds a list of JSON objects."""
_SCALES = ("{} / 100", "{} / 1000", "{} / 10000", "{} * 100")
_HIGHEST_ROLLS = ("100", "99.99", "99.9999")
_BET = re.compile("chance|target|probability|threshold")
_WRAPPED = re.compile("""(['"=]*|0x)[^'"=]+(['"]*)""")
_CAPITAL_HEX = re.compile("(?=.*[A-F])[0-9A-F]{16,}")
_NUMBERED = re.compile(r"([^0-9]{1,40})([0-9]{1,2})([^0-9]{0,40})")
_SHIFTS = ("[n - 1 for n in {}]", "[n + 1 for n in {}]")


class Guess(NamedTuple):
    """The text of a `--column`, the place that it reads, and its value in each row; None where it has none."""

    text: str
    place: int
    values: list[Any]


def _inside(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
        yield from _inside(f"{name}[0]", value[0])
    elif isinstance(value, dict):
        yield from (pair for key, one in value.items() if key.isidentifier() for pair in _inside(f"{name}.{key}", one))
    else:
        yield name, cell_text(value)


def unpacked(header: Header, rows: Sequence[Sequence[str]]) -> tuple[Header, list[Sequence[str]]]:
    """Add a column for each value in cells of JSON. Its name is the expression that gives it."""
    found: list[dict[str, str]] = [{} for _ in rows]
    for row, own in zip(rows, found, strict=True):
        for at, cell in enumerate(row):
            with suppress(ValueError, RecursionError):
                if cell.startswith(("{", "[{")) and mention(header, at) == header[at]:
                    own.update(_inside(header[at], json.loads(cell, parse_float=Decimal)))
    names = [name for name in found[0] if name not in header and all(name in own for own in found)][:MAX_INSIDE]
    return (*header, *names), [[*row, *map(own.__getitem__, names)] for row, own in zip(rows, found, strict=True)]


def _mirrors(engine: Engine, top: str) -> bool:
    """Tell whether a bet over `top` less 10 has the odds of one under 10. A few small stakes would fit any `top`."""
    counting, bets = counting_of(engine), {"under": "10", "over": str(Decimal(top) - 10)}
    with suppress(InvalidInput):
        under, over = (counting.pay_chances((("direction", side), ("target", one))) for side, one in bets.items())
        return under == over
    return False


class ColumnGuesser:
    """The guesses for some rows of one scheme under one header."""

    def __init__(self, engine: Engine, header: Header, rows: Sequence[Sequence[str]], separator: str) -> None:
        self._engine, self._header, self._rows = engine, header, rows
        self._numbers = [Numbers.of((row[at] for row in rows), separator) for at in range(len(header))]
        self.named, self.mentioned = partial(named, header), partial(mention, header)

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
        empty = [is_null(row[at]) or row[at] in NO_AMOUNT for row in self._rows]
        filled = [not one or text.endswith((" or 0", " else 0", NEVER)) for one in empty]
        values: list[Any] = [None] * len(filled)
        for number, row in enumerate(self._rows if origins else ()):
            with suppress(InvalidInput):
                if filled[number]:
                    values[number] = self._read(name, cell_of(origins[0], row, self._numbers[at]), self._numbers[at])
        readable = len(values) - values.count(None)
        place = -2 - at if text.endswith("[0]]") else at  # the rest of the cell is another column's
        return Guess(text, place, values) if readable and readable >= MOST * sum(filled) else None

    def _from_chance(self, chance: str) -> Iterator[str]:
        """Yield the targets of a dice bet that is recorded by its chance: all on over, or with a column of sides."""
        tops = sorted(_HIGHEST_ROLLS, key=lambda top: not _mirrors(self._engine, top))
        yield from (f"{top} - {chance}" for top in tops)
        for at in range(len(self._header)):
            labels, side = sorted({row[at] for row in self._rows}), self.mentioned(at)
            is_result = hint_of(self._header[at]) or folded(self._header[at]) in ("win", "won", "iswin")
            if len(labels) == 2 and max(map(len, labels)) <= MAX_LABEL and not is_result:
                is_flag = labels[0].lower() in ("false", "0")
                for test in (side, f"not {side}") if is_flag else (f"{side} == {json.dumps(one)}" for one in labels):
                    yield from (f"{top} - {chance} if {test} else {chance}" for top in tops)

    def _unwrapped(self, at: int) -> Iterator[str]:
        """Yield a text without what an export has done to all its cells."""
        mention, cells = self.mentioned(at), [row[at] for row in self._rows if not holds_no_seed(row[at])]
        ends = {(len(found[1]), len(found[2])) for cell in cells if (found := _WRAPPED.fullmatch(cell))}
        if len(ends) == 1 and any(end := ends.pop()):
            yield f"{mention}[{end[0]}:{-end[1] or ''}]"
        if any(cell != cell.strip() for cell in cells):
            yield f'join(split({mention}, " "))'
        if any(_CAPITAL_HEX.fullmatch(cell) for cell in cells):
            yield f"lower({mention})"
        if all(cell.startswith("[") for cell in cells):
            yield f"join({mention})"

    def _with_siblings(self, at: int) -> Iterator[str]:
        """Yield the list that numbered columns make, such as `reel1`, `reel2` and `reel3`, if this is their first."""
        numbered = {place: found for place, one in enumerate(self._header) if (found := _NUMBERED.fullmatch(one))}
        own = numbered.get(at)
        siblings = sorted(
            (int(one[2]), place) for place, one in numbered.items() if own and one.group(1, 3) == own.group(1, 3)
        )
        if len(siblings) > 1 and siblings[0][1] == at:
            items = f"[{', '.join(self.mentioned(place) for _, place in siblings)}]"
            has_gaps = any(is_null(row[place]) for row in self._rows for _, place in siblings)
            yield f"[n for n in {items} if n != None]" if has_gaps else items

    def _changes(self, name: str, at: int) -> Iterator[str]:
        """Yield the other ways in which an export may write a column. Money is never scaled."""
        engine, mention = self._engine, self.mentioned(at)
        param, field = engine.inputs.known.get(name), engine.fields.get(base_name(name, engine.fields))
        kind, is_list = (param.kind, bool(param.listed)) if param else (field.kind, field.depth) if field else ("", 0)
        is_condition = all(row[at].startswith(("<", ">")) for row in self._rows)
        yield from self._with_siblings(at) if is_list == 1 else ()
        if name in ("server_seed", "client_seed") or (kind == "text" and not is_list):
            yield from self._unwrapped(at)
        elif is_condition and name == "direction":
            yield f'{{">": "over", "<": "under"}}[{mention}[0]]'
        elif is_condition and name == "target":
            yield from (f'decimal(join(split({mention}[1:], " "))){scale}' for scale in ("", " / 100"))
        elif name == "payout" and hint_of(self._header[at]) == name:  # a loss is left empty
            yield f"{mention} or 0"
        elif name == "stake" and all(row[at].startswith("-") for row in self._rows):  # a ledger's debit
            yield f"-{mention}"
        elif kind == "decimal" and not is_list and name != "payout" and not name.endswith(("stake", "profit")):
            is_chance = name == "target" and "direction" in engine.inputs.known
            chance = f"100 * {mention}" if all(row[at].startswith("0") for row in self._rows) else mention
            yield from self._from_chance(chance) if is_chance and _BET.search(folded(self._header[at])) else ()
            if name == "target" and "chain" in engine.definition and any(holds_no_value(row[at]) for row in self._rows):
                yield f"{mention} or {NEVER}"  # the player who lost never cashed out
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
        texts.sort(
            key=lambda one: not (name == "target" and ("chance" in folded(self._header[one[1]]) or "[1:]" in one[0]))
        )
        return [guess for text, at in texts if (guess := self.guess(name, text, at))]
