"""Revealed server seeds from any table or list, joined to commitments by hashing them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from fairvec.core.errors import FairvecError
from fairvec.core.text import to_json
from fairvec.records.columns.cells import holds_no_seed, is_null, read_commitment
from fairvec.records.columns.layout import candidates, cell_of, find_columns
from fairvec.records.columns.names import SEED_COLUMNS
from fairvec.records.columns.numbers import Numbers
from fairvec.records.reading.blocks import Block, Table
from fairvec_reference import Engine, InvalidInput
from fairvec_reference.inputs import Seeds

MAX_GUESSES = 500_000
"""So many cells are hashed from columns that are not named as seeds."""

Cells = dict[str, str]


def id_key(cell: str) -> str:
    """Give the key of `SeedTable.index` for the id of a table's row. No commitment is like it."""
    return f"id {cell.strip().removesuffix('.0')}"


def opens(engine: Engine, seed: str, cells: Mapping[str, str]) -> str | None:
    """Give the commitment of a text, if it can be a seed. The cells hold any salt."""
    with suppress(InvalidInput):
        texts = tuple((name, cells[name]) for name in engine.inputs.templated if name in cells)
        return engine.hashing.commitment(seed, Seeds(seed, cells.get("client_seed", ""), 0, texts))
    return None


class SeedTable:
    """Texts that may be server seeds, and what a table says of each commitment: its seed, client seed and the like."""

    def __init__(self) -> None:
        self.stated: dict[str, Cells] = {}
        """By the commitment that a table gives in the same row. A cell that is empty has two values."""
        self.columns: set[str] = set()
        self._by_id: dict[str, Cells] = {}
        self._conflicts: list[tuple[int, str, str, set[str]]] = []
        self._candidates: dict[str, Cells] = {}
        self._proved: dict[str, str] = {}
        self._guesses = 0
        self._indexes: dict[str, dict[str, Cells]] = {}

    def __bool__(self) -> bool:
        return bool(self._candidates or self.stated or self._proved)

    def add(self, seeds: Iterable[str]) -> None:
        """Take texts that may be seeds."""
        for seed in seeds:
            if seed and seed not in self._candidates:
                self._candidates[seed], self._indexes = {}, {}

    def state(self, seeds: Mapping[str, str]) -> None:
        """Take seeds that are known to open these commitments."""
        self._proved |= seeds
        self._indexes = {}

    def read(
        self, blocks: Iterable[Block], chosen: Mapping[str, str], salts: Sequence[str], strict: bool = True
    ) -> None:
        """Take a table, which may give the params `salts`. If `strict`, a line that cannot be read ends the audit."""
        for block in blocks:
            self._indexes = {}
            tables, broken = block.parse()
            if broken and strict:
                raise FairvecError(broken[0].message, line=broken[0].line)
            for table in tables:
                with suppress(*() if strict else (FairvecError,)):
                    self._read_table(table, chosen, salts)

    def _read_table(self, table: Table, chosen: Mapping[str, str], salts: Sequence[str]) -> None:
        origins = find_columns(table.header, [*SEED_COLUMNS, "previous_seed", *salts], chosen)
        ids = candidates(table.header, ["seed_id", "bet_id"], chosen) if origins.keys() & SEED_COLUMNS[:2] else {}
        own_id = next((ids[name][0] for name in ("seed_id", "bet_id") if name in ids), None)
        self.columns.update(["seed_id"] * (own_id is not None))
        for line, row in zip(table.lines, table.rows, strict=True):
            try:
                cells = {name: cell for name, at in origins.items() if (cell := cell_of(at, row, Numbers()))}
                commitment = read_commitment(cells.pop("commitment", ""))
                key = "" if own_id is None else id_key(cell_of(own_id, row, Numbers()))
            except InvalidInput as fault:
                raise FairvecError(str(fault), line=line) from None
            if key:
                own = cells | ({"commitment": commitment} if commitment else {})
                self._by_id[key] = own if self._by_id.get(key, own) == own else {}  # an id of two rows joins neither
            self._candidates.setdefault(cells.pop("previous_seed", ""), {})
            if seed := cells.get("server_seed"):
                own = {name: cell for name, cell in cells.items() if name in salts or not commitment}
                self._candidates[seed] = self._candidates.get(seed) or own
            for cell in row if self._guesses < MAX_GUESSES else ():
                self._guesses += cell not in self._candidates
                self._candidates.setdefault(cell, {})
            self.columns.update(cells)
            if commitment:
                self._state(line, commitment, cells)

    def _state(self, line: int, commitment: str, cells: Cells) -> None:
        entry = self.stated.setdefault(commitment, {})
        for name, cell in cells.items():
            if (holds_no_seed if name == "server_seed" else is_null)(cell) or cell.lower() == commitment:
                continue
            if entry.setdefault(name, cell) in (cell, ""):
                continue
            if name == "client_seed":  # a player may change it under one server seed, so the bets must say which
                entry[name] = ""
            else:
                self._conflicts.append((line, name, commitment, {entry[name], cell}))

    def conflicts(self, engines: Collection[Engine]) -> Iterator[tuple[int, str]]:
        """Yield each line that contradicts an earlier one. A seed that opens another commitment is the previous one."""
        for line, name, commitment, cells in self._conflicts:
            opened = {opens(engine, cell, {}) for engine in engines for cell in cells} - {commitment}
            if name != "server_seed" or opened.isdisjoint(self.stated):
                yield line, f"a second {name} for the commitment {commitment:.128}"

    def index(self, engine: Engine) -> Mapping[str, Cells]:
        """Give the cells that join the bets of each commitment, as a scheme makes those, and of each `id_key`."""
        key = to_json(engine.definition["commitment"])
        if key not in self._indexes:
            opened = {
                commitment: cells | {"server_seed": str(seed)}
                for seed, cells in self._candidates.items()
                if seed and (commitment := opens(engine, seed, cells))
            }
            opened |= {one: {"server_seed": seed} for one, seed in self._proved.items()}
            # A seed that opens another row's commitment is the previous one, and no claim about its own row's.
            elsewhere = {opened[one]["server_seed"] for one in self.stated if one in opened}
            for commitment, cells in self.stated.items():
                kept = {name: cell for name, cell in cells.items() if name != "server_seed" or cell not in elsewhere}
                opened[commitment] = kept | opened.get(commitment, {})
            self._indexes[key] = opened | self._by_id
        return self._indexes[key]
