"""Columns that say again what a row's other cells say, as a profit does (docs/exports.md#second-columns).

Exports mean different things by one name, so the first rows show which of the usual meanings a column has. It is then
held to that meaning by a few steps, which run on one row or on arrays.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from fairvec.records.columns.cells import as_value, is_null, read_claim
from fairvec.records.columns.names import hint_of
from fairvec.records.columns.numbers import Numbers
from fairvec_reference import InvalidInput
from fairvec_reference.compare import Field
from fairvec_reference.drawing import Source
from fairvec_reference.errors import Mistake
from fairvec_reference.steps.program import Program
from fairvec_reference.steps.syntax import identifier, parse
from fairvec_reference.steps.values import Value

MOST = 0.8
"""The share of rows that a guess at a column must fit, since a history may hold wrong ones."""
DECIMAL, _BOOLEAN = Field("decimal"), Field("boolean")
_PROFITS = ("payout - stake", "max(payout - stake, 0)")
_AMOUNTS = {"profit": (*_PROFITS, "stake - payout"), "stake": ("stake",), "payout": ("payout", *_PROFITS)}
_RATIO = "payout / stake"
_WINS = ("payout > stake", "payout >= stake", "payout > 0", "multiplier > 1", "multiplier >= 1", "multiplier > 0")


def _tests(meaning: "Meaning", due: str) -> Iterator[str]:
    """Yield the ways in which a cell may agree with one expression."""
    if due == _RATIO:  # both it and the payout may be rounded
        unit = "0.01 if stake + payout == floor(stake, 2) + floor(payout, 2) else 1 / 10 ** 8"
        yield f"abs(cell * stake - payout) <= stake / 10 ** {meaning.places} + ({unit})"
        return
    yield f"cell == ({due})"
    if meaning.field == DECIMAL:
        yield f"abs(cell - ({due})) <= (abs(cell) + {' + '.join(meaning.reads)}) / 10 ** 14"
        yield f"cell in [floor({due}, {meaning.places}), ceil({due}, {meaning.places})]"


@lru_cache(256)
def _program(meaning: "Meaning") -> Program:
    tests = meaning.test or " or ".join(test for due in meaning.due for test in _tests(meaning, due))
    steps = f"due = {meaning.due[0].replace('/ stake', '/ (stake or 1)')}\nagrees = {tests}"
    return Program(parse(steps), dict.fromkeys(("cell", *meaning.reads), False))


class Meaning(NamedTuple):
    """What a column holds: any one of some expressions, but for the noise of doubles or a rounding to `places`."""

    field: Field
    due: tuple[str, ...]
    reads: tuple[str, ...]
    places: int
    reason: str = "restated"
    """Why a row is not compared on account of it."""
    test: str = ""
    """The condition on which a cell agrees, if not the usual one."""

    @property
    def program(self) -> Program:
        """The steps `due` and `agrees`, of `cell` and the values that it `reads`."""
        return _program(self)

    def read(self, numbers: Numbers, cell: str) -> Any:
        """Give a cell its protocol type. One of another type, such as `push` among wins and losses, says nothing."""
        with suppress(InvalidInput):
            return read_claim("", self.field, numbers, cell)
        return None

    def held(self, said: Any, values: Mapping[str, Value]) -> Mapping[str, Value] | None:
        """Run the steps on a row, unless one of their cells is empty."""
        given = {name: values.get(name) for name in self.reads} | {"cell": as_value(self.field, said)}
        with suppress(Mistake):
            return None if None in given.values() else self.program.finish(self.program.start(given, Source()))
        return None


def _usual(name: str, fields: Mapping[str, Field], places: int) -> Iterable[Meaning]:
    hint = hint_of(name) or ""
    for one, field in () if hint in _AMOUNTS else fields.items():
        yield Meaning(field, (identifier(one),), (identifier(one),), places)
    for due in _AMOUNTS.get(hint, (*_AMOUNTS["payout"], _RATIO, *_WINS)):
        reads = tuple(one for one in ("payout", "stake", "multiplier") if one in due)
        yield Meaning(_BOOLEAN if due in _WINS else DECIMAL, (due,), reads, places)


def _share(meaning: Meaning, rows: Sequence[tuple[str, Mapping[str, Value]]], numbers: Numbers) -> float:
    """Give the share of the filled cells that have a meaning, or 0 if it fails either the wins or the losses."""
    agreeing = defaultdict(list)
    for cell, values in rows:
        if run := meaning.held(meaning.read(numbers, cell), values):
            agreeing[run["due"] > 0 if meaning.field == DECIMAL else bool(run["due"])].append(run["agrees"])
    if any(sum(some) < MOST * len(some) for some in agreeing.values()):
        return 0
    return sum(map(sum, agreeing.values())) / len(rows)


def meaning_of(
    name: str, rows: Iterable[tuple[str, Mapping[str, Value]]], fields: Mapping[str, Field], numbers: Numbers
) -> Meaning | None:
    """Tell what a column holds, from some of its cells and the values beside them. All that fit best are kept."""
    filled = [row for row in rows if not is_null(row[0])]
    places = max([2, *(len(part) for cell, _ in filled for part in re.findall(r"[.,]([0-9]+)[^.,]*$", cell))])
    shares = {one: _share(one, filled, numbers) for one in _usual(name, fields, min(places, 18)) if filled}
    if (most := max(shares.values(), default=0)) < MOST:
        return None
    alike = [one for one, share in shares.items() if share == most]
    best, alike = alike[0], [one for one in alike if one.field == alike[0].field]
    reads = dict.fromkeys(name for one in alike for name in one.reads)
    return best._replace(due=tuple(one.due[0] for one in alike), reads=tuple(reads))
