"""Read a row as a recorded round of one scheme."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from fairvec.core.text import show
from fairvec.records.columns.cells import (
    SHEET_ERRORS,
    RetypedSeed,
    as_value,
    holds_no_number,
    holds_no_seed,
    is_null,
    read_claim,
    read_commitment,
    read_nonce,
    read_param,
    read_seed,
)
from fairvec.records.columns.layout import Layout, Origin, cell_of
from fairvec.records.columns.names import LABELS, text_params
from fairvec.records.columns.numbers import Numbers
from fairvec.records.columns.restating import DECIMAL, Meaning
from fairvec.records.judge import RecordedRound
from fairvec.records.seeds import id_key, opens
from fairvec_reference import Engine, InvalidInput
from fairvec_reference.compare import base_name
from fairvec_reference.inputs import Json
from fairvec_reference.steps.syntax import identifier
from fairvec_reference.steps.values import Value

_REMEMBERED = 4096
_BETS_REMEMBERED = 20_000
"""Enough for every target of a roll to two places, over and under."""
_NOTHING: Mapping[str, Any] = {}


class Bet(NamedTuple):
    """The params of a row, as the protocol writes them."""

    params: Json
    given: frozenset[str]
    """Those that the row or an option gives."""
    contradictions: tuple[str, ...]


class ReadRow(NamedTuple):
    """A row's round, whose server seed is empty if it is not revealed, and what else an audit needs of the row."""

    recorded: RecordedRound
    cells: dict[str, str]
    bet: Bet
    contradictions: tuple[str, ...]
    """Each says how a cell differs from an option. The round has the option's value."""


class RowReader:
    """The reader of one scheme's rows under one header.

    `stated` holds the options: seeds, a commitment and params, as text. They are trusted over the file. `joined` is
    `SeedTable.index`, which fills the cells that are empty. `meanings` has what second columns hold, by their origins.
    """

    def __init__(
        self,
        engine: Engine,
        layout: Layout,
        numbers: Numbers,
        stated: Mapping[str, str] = _NOTHING,
        joined: Mapping[str, Mapping[str, str]] = _NOTHING,
        meanings: Mapping[Origin, Meaning] = {},
    ) -> None:
        self.engine, self.layout, self.numbers, self.stated, self.joined = engine, layout, numbers, stated, joined
        self.meanings, known = meanings, engine.inputs.known
        self.stated_params = {
            name: read_param(engine, Numbers(), name, stated[name]) for name in known if name in stated
        }
        self.bet_columns = tuple(dict.fromkeys([*layout.params, *text_params(engine) * bool(joined)]))
        self._fields = {name: engine.fields[base_name(name, engine.fields)] for name in layout.results}
        # A cell's type tells how its file stored it.
        self._seed = lru_cache(_REMEMBERED, typed=True)(read_seed)
        self._commitment = lru_cache(_REMEMBERED)(read_commitment)
        self.bet = lru_cache(_BETS_REMEMBERED, typed=True)(self._bet)
        self.claimed = lru_cache(_REMEMBERED, typed=True)(self._claimed)

    def param(self, name: str, cell: str) -> Any:
        """Read a param's cell. An empty one is None, or the empty list for a param that may be that."""
        param = self.engine.inputs.known[name]
        is_empty = is_null(cell) or (not param.listed and holds_no_number(param.kind, cell))
        if is_empty and (name in self.stated_params or not param.listed or param.listed.fewest):
            return None
        return read_param(self.engine, self.numbers, name, cell)

    def _bet(self, *cells: str) -> Bet:
        """Read the cells of `bet_columns`."""
        engine, params, contradictions = self.engine, dict(self.stated_params), []
        for name, cell in zip(self.bet_columns, cells, strict=True):
            param = engine.inputs.known[name]
            if (value := self.param(name, cell)) is None:
                continue
            trusted = params.setdefault(name, value)
            is_number = param.kind == "decimal" and not param.listed
            if Decimal(value) != Decimal(trusted) if is_number else value != trusted:
                contradictions.append(f"{name} is {show(value)}, but --param gives {show(trusted)}")
        return Bet(params, frozenset(params), tuple(contradictions))

    def _claimed(self, name: str, cell: str) -> Any:
        """Read the cell of a result column."""
        return read_claim(name, self._fields[name], self.numbers, cell)

    def cells(self, row: Sequence[str]) -> dict[str, str]:
        """Give the cell of each column that is used."""
        numbers = self.numbers
        cells = {
            name: row[origin] if type(origin) is int else cell_of(origin, row, numbers)
            for name, origin in self.layout.origins.items()
        }
        if not SHEET_ERRORS.isdisjoint(cells.values()):
            for name, cell in cells.items():
                if cell in SHEET_ERRORS and name not in LABELS:
                    raise InvalidInput(name, f"holds the spreadsheet's error {cell}")
        return cells

    def _server_seed(self, cell: str, commitment: str | None, cells: Mapping[str, str]) -> str:
        """Read a server seed, or give the empty text. Whatever opens the commitment is one."""
        is_odd = len(cell) < 32 or " " in cell or type(cell) is not str
        if cell and is_odd and commitment and opens(self.engine, cell, cells) == commitment:
            return str(cell)
        if commitment and (bare := cell.strip()) != cell and opens(self.engine, bare, cells) == commitment:
            raise RetypedSeed("server_seed", "has white space around it, and opens its commitment only without that")
        return "" if cell == commitment or (is_odd and holds_no_seed(cell)) else self._seed("server_seed", cell)

    def _trusted(self, name: str, own: str, contradictions: list[str]) -> str:
        if name not in self.stated:
            return own
        value = self._commitment(self.stated[name]) if name == "commitment" else self.stated[name]
        is_same = own == value or (name in self.engine.hashing.hex_inputs and own.lower() == value.lower())
        if not is_same and not is_null(own):
            shown = "" if name == "server_seed" else f" {show(own)},"
            contradictions.append(f"{name} is{shown} not the one that --{name.replace('_', '-')} gives")
        return value

    def seeds(self, cells: dict[str, str]) -> tuple[Json, str | None, list[str]]:
        """Give a row's seeds, its commitment, and how they contradict the options. The seed table fills its cells."""
        names, contradictions = self.engine.inputs.names, list[str]()
        by_id = self.joined.get(id_key(cells["seed_id"]), _NOTHING) if "seed_id" in cells else _NOTHING
        cells.update({name: cell for name, cell in by_id.items() if not cells.get(name)})
        commitment = self._commitment(cells["commitment"]) if "commitment" in cells else None
        seed = self._server_seed(cells.get("server_seed", ""), commitment, cells)
        if self.stated:
            seed = self._trusted("server_seed", seed, contradictions)
            commitment = self._trusted("commitment", commitment or "", contradictions) or commitment
        joined = self.joined.get(commitment or "", _NOTHING)
        for name, cell in joined.items():
            cells[name] = cells.get(name) or cell
        given: Json = {"server_seed": seed or self._server_seed(joined.get("server_seed", ""), commitment, cells)}
        if "client_seed" in names:
            own = self._seed("client_seed", cells.get("client_seed", ""))
            given["client_seed"] = self._trusted("client_seed", own, contradictions)
        return given, commitment, contradictions

    def values(self, read: ReadRow) -> dict[str, Value]:
        """Give a row's stake, target and claims, as the steps hold them."""
        claims = {identifier(name): as_value(self._fields[name], one) for name, one in read.recorded.claim.items()}
        return claims | {name: as_value(DECIMAL, read.bet.params.get(name)) for name in ("stake", "target")}

    def read(self, row: Sequence[str], fills: Mapping[str, str] = _NOTHING) -> ReadRow:
        """Read a row, with any cells that its bet has elsewhere; raises InvalidInput. Params are not yet checked."""
        (cells := self.cells(row)).update(fills)
        given, commitment, contradictions = self.seeds(cells)
        if "nonce" in self.engine.inputs.names:
            given["nonce"] = str(read_nonce(self.engine, self.numbers, cells["nonce"]))
        bet = self.bet(*[cells.get(name, "") for name in self.bet_columns])
        if bet.params:
            given["params"] = bet.params
        claim = {name: self.claimed(name, cells[name]) for name in self._fields}
        return ReadRow(RecordedRound(given, claim, commitment), cells, bet, (*contradictions, *bet.contradictions))
