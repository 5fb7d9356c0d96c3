"""Give each row of a crash history its hash, when only the newest game's is known."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from fairvec.history.audit.judging.judges import Judges
from fairvec.history.audit.judging.setup import AuditSetup
from fairvec.history.audit.preparing import Row, whole_rows
from fairvec.history.audit.priming import find_numbers
from fairvec.history.chain import earlier
from fairvec.records.columns.layout import Origin, candidates
from fairvec.records.columns.names import ColumnNames
from fairvec.records.reading.blocks import Block, Header, Parsed, Ready, Table
from fairvec.records.reading.opening import HistoryFile, Part
from fairvec_reference import Engine

TRIED_ROWS = 20

Order = Callable[[int, int, int | None], int | None]
"""From a row's file, its place there and its game id, gives how many games before the newest it is."""


@lru_cache(64)
def _id_place(header: Header, names: ColumnNames, engine: Engine) -> Origin | None:
    return next(iter(candidates(header, ["game_id"], names.of(engine.id), engine).get("game_id", ())), None)


def _game_id(row: Row, setup: AuditSetup) -> int | None:
    _, header, cells = row
    at = _id_place(header, setup.names, setup.schemes[0].engine)
    text = cells[at].strip().lstrip("#") if isinstance(at, int) else ""
    return int(text) if text.isdecimal() and len(text) < 20 else None


def _orders(sizes: Sequence[int], ids: set[int | None], max_links: int) -> Iterator[Order]:
    """Yield each way in which the rows may run: by their ids, or with the files and their rows either way round."""
    if (
        None not in ids
        and (newest := max(filter(None, ids), default=0)) - min(filter(None, ids), default=0) < max_links
    ):
        yield lambda file, at, game_id: newest - (game_id or 0)
    yield lambda file, at, game_id: sum(sizes[:file]) + at
    yield lambda file, at, game_id: sum(sizes[file:]) - 1 - at
    yield lambda file, at, game_id: sum(sizes[file + 1 :]) + at
    yield lambda file, at, game_id: sum(sizes[: file + 1]) - 1 - at


class DerivedHashes:
    """The hashes of a history's games, in the order that fits its first and last rows best."""

    def __init__(self, setup: AuditSetup) -> None:
        self._newest = setup.stated["server_seed"]
        self.setup = setup._replace(stated={name: one for name, one in setup.stated.items() if name != "server_seed"})
        self._earlier, self._digests = earlier(setup.schemes[0].engine.hashing, self._newest), list[bytes]()
        self._order: Order | None = None

    def _hash(self, back: int | None) -> str:
        if not back:
            return self._newest
        self._digests += islice(self._earlier, max(0, back - len(self._digests)))
        return self._digests[back - 1].hex()

    def fit(self, files: Sequence[HistoryFile], part: Part, max_links: int) -> bool:
        """Read the files, and tell whether their rows are games of a chain, and not bets that all share one."""
        setup, sizes, ids, tried = self.setup, [], set(), []
        for number, file in enumerate(files):
            with file.opened(setup.names, part) as contents:
                size, first, last = 0, list[tuple[int, int, Row]](), list[tuple[int, int, Row]]()
                for block in contents.blocks:
                    entries = list(block.parse().entries())
                    rows = [(number, at, row) for at, one in enumerate(entries, size) for row in whole_rows([one])]
                    if any(
                        candidates(row[1], ["server_seed"], setup.names.chosen, setup.schemes[0].engine)
                        for *_, row in rows[:1]
                    ):
                        return False
                    ids |= {_game_id(row, setup) for *_, row in rows}
                    size, first, last = size + len(entries), first or rows[:TRIED_ROWS], rows[-TRIED_ROWS:] or last
            sizes.append(size)
            tried += first + last
        hashed = [(line, (*header, "server_seed"), (*cells, "")) for *_, (line, header, cells) in tried]
        judges = Judges(setup, find_numbers(setup, hashed, "", None))

        def matches(order: Order | None) -> int:
            hashes = (self._hash(order and order(file, at, _game_id(row, setup))) for file, at, row in tried)
            rows = (
                (line, header, (*cells[:-1], one)) for (line, header, cells), one in zip(hashed, hashes, strict=True)
            )
            return sum(judges.judge(*row).verdict.status == "match" for row in rows)

        self._order = max([*_orders(sizes, ids, max_links), None], key=matches)
        return self._order is not None

    def added(self, blocks: Iterable[Block], file: int) -> Iterator[Block]:
        """Give a file's blocks, each with one more column."""
        reached = 0
        for block in blocks:
            parsed = block.parse()
            places = {line: at for at, (line, _, _) in enumerate(parsed.entries(), reached)}
            reached, tables = reached + len(places), []
            for header, lines, rows in parsed.tables:
                ids = (_game_id((line, header, row), self.setup) for line, row in zip(lines, rows, strict=True))
                backs = (
                    self._order and self._order(file, places[line], one) for line, one in zip(lines, ids, strict=True)
                )
                cells: list[Sequence[str]] = [(*row, self._hash(back)) for row, back in zip(rows, backs, strict=True)]
                tables.append(Table((*header, "server_seed"), lines, cells))
            yield Ready(block.size, Parsed(tables, parsed.broken))
