"""Give each row of a crash history its hash, when only the newest game's is known."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache, lru_cache
from itertools import count, islice, pairwise
from operator import itemgetter

from fairvec.core.text import plural
from fairvec.history.audit.across.finding import AuditFinding, Sightings
from fairvec.history.audit.judging.judges import Judges
from fairvec.history.audit.judging.rows import RowJudge
from fairvec.history.audit.judging.setup import AuditSetup
from fairvec.history.audit.preparing import Row, whole_rows
from fairvec.history.audit.priming import find_numbers
from fairvec.history.audit.slipping import REACH, RUN, Slip, aligned
from fairvec.history.chain import earlier
from fairvec.records.columns.doubts import draws_multiplier
from fairvec.records.columns.layout import Origin, candidates
from fairvec.records.columns.names import ColumnNames
from fairvec.records.judge import RecordedRound
from fairvec.records.reading.blocks import Block, Header, Parsed, Ready, Table
from fairvec.records.reading.opening import HistoryFile, Part
from fairvec_reference import Engine, InvalidInput

TRIED_ROWS = 20

Order = Callable[[int, int, int | None], int]
"""From a row's file, its place there and its game id, gives how many games before the newest it is."""
Placed = tuple[int, int, Row]
"""A row, after its file and its place there."""


@lru_cache(64)
def _id_place(header: Header, names: ColumnNames, engine: Engine) -> Origin | None:
    return next(iter(candidates(header, ["game_id"], names.of(engine.id), engine).get("game_id", ())), None)


def _game_id(row: Row, setup: AuditSetup) -> int | None:
    _, header, cells = row
    at = _id_place(header, setup.names, setup.schemes[0].engine)
    text = cells[at].strip().lstrip("#") if isinstance(at, int) else ""
    return int(text) if text.isdecimal() and len(text) < 20 else None


def _by_id(ids: set[int | None], max_links: int) -> list[Order]:
    """Give the order of the ids, if every row has one and they may count games."""
    newest, oldest = max(filter(None, ids), default=0), min(filter(None, ids), default=0)
    return (
        [lambda file, at, game_id: newest - (game_id or 0)] if None not in ids and newest - oldest < max_links else []
    )


def _by_line(sizes: Sequence[int]) -> Iterator[Order]:
    """Yield each way in which the files and their rows may run."""
    yield lambda file, at, game_id: sum(sizes[:file]) + at
    yield lambda file, at, game_id: sum(sizes[file:]) - 1 - at
    yield lambda file, at, game_id: sum(sizes[file + 1 :]) + at
    yield lambda file, at, game_id: sum(sizes[: file + 1]) - 1 - at


def _with_hash(row: Row, game: str) -> Row:
    line, header, cells = row
    return line, (*header, "server_seed"), (*cells, game)


class DerivedHashes:
    """The hashes of a history's games, in the order that fits its first and last rows best."""

    def __init__(self, setup: AuditSetup, files: Sequence[HistoryFile], part: Part) -> None:
        self._newest, self._files, self._part = setup.stated["server_seed"], files, part
        self.setup = setup._replace(stated={name: one for name, one in setup.stated.items() if name != "server_seed"})
        self._earlier, self._digests = earlier(setup.schemes[0].engine.hashing, self._newest), list[bytes]()
        self._order: Order | None = None
        self._slips = [Slip(0, 0)]
        self._slipped = Sightings()

    def _hash(self, back: int) -> str:
        """Give the hash of the game so far before the newest. No one can compute a later one."""
        if back <= 0:
            return "" if back else self._newest
        self._digests += islice(self._earlier, max(0, back - len(self._digests)))
        return self._digests[back - 1].hex()

    def _place(self, order: Order | None, file: int, at: int, row: Row) -> int:
        return order(file, at, _game_id(row, self.setup)) if order else 0

    def _blocks(self, number: int) -> Iterator[tuple[int, list[Placed]]]:
        """Yield the rows of each block of a file, with how many entries have been read."""
        size = 0
        with self._files[number].opened(self.setup.names, self._part) as contents:
            for block in contents.blocks:
                entries = list(block.parse().entries())
                rows = [(number, at, row) for at, one in enumerate(entries, size) for row in whole_rows([one])]
                yield (size := size + len(entries)), rows

    def fit(self, max_links: int) -> bool:
        """Read the files, and tell whether their rows are games of a chain, and not bets that all share one."""
        setup, sizes, ids, tried = self.setup, [0] * len(self._files), set(), list[Placed]()
        for number in range(len(self._files)):
            first, last = list[Placed](), list[Placed]()
            for size, rows in self._blocks(number):
                sizes[number] = size
                if rows and candidates(rows[0][2][1], ["server_seed"], setup.names.chosen, setup.schemes[0].engine):
                    return False
                ids |= {_game_id(row, setup) for *_, row in rows}
                first, last = first or rows[:TRIED_ROWS], [*last, *rows[-TRIED_ROWS:]][-TRIED_ROWS:]
            tried += first + last
        judges = Judges(setup, find_numbers(setup, [_with_hash(row, "") for *_, row in tried], "", None))

        def matches(order: Order | None) -> int:
            rows = (_with_hash(one[2], self._hash(self._place(order, *one))) for one in tried)
            return sum(judges.judge(*row).verdict.status == "match" for row in rows)

        by_id = _by_id(ids, max_links)
        matching = {order: matches(order) for order in (*by_id, *_by_line(sizes), None)}
        self._order = max(matching, key=matching.__getitem__)
        if len(tried) - matching[self._order] >= RUN and draws_multiplier(setup.schemes[0].engine):
            with suppress(InvalidInput):
                self._realign(judges, tried, by_id or [*_by_line(sizes)], is_numbered=bool(by_id))
        return self._order is not None

    def _rounds(self, judges: Judges, rows: Iterable[Placed]) -> Iterator[tuple[Placed, RecordedRound]]:
        """Read the rows that show a crash point, as if each were the newest game."""
        for placed in rows:
            _, header, cells = _with_hash(placed[2], self._newest)
            with suppress(InvalidInput):
                judge = judges.judge_of(header, cells)
                if isinstance(judge, RowJudge) and (one := judge.reader.read(cells).recorded).claim.get("multiplier"):
                    yield placed, one

    def _realign(self, judges: Judges, tried: Sequence[Placed], orders: Sequence[Order], *, is_numbered: bool) -> None:
        """Find the games by their results. Ids leave open only how far the newest row is from the known hash."""
        engine, ends = self.setup.schemes[0].engine, [*self._rounds(judges, tried)]

        @cache
        def drawn(back: int) -> Decimal:
            return Decimal(engine.round(ends[0][1].input | {"server_seed": self._hash(back)})["multiplier"] or 0)

        def at_the_start(order: Order) -> tuple[int, list[Slip]]:
            shown = {self._place(order, *placed): Decimal(one.claim["multiplier"]) for placed, one in ends}
            return aligned({at: one for at, one in shown.items() if at < REACH}, drawn)

        fitting, slips, order = max(((*at_the_start(one), one) for one in orders), key=itemgetter(0))
        if fitting >= RUN and not is_numbered:
            every = (one for file in range(len(self._files)) for _, rows in self._blocks(file) for one in rows)
            shown, lines = dict[int, Decimal](), dict[int, int]()
            for placed, one in self._rounds(judges, every):
                at = self._place(order, *placed)
                shown[at], lines[at] = Decimal(one.claim["multiplier"]), placed[2][0]
            slips = aligned(shown, drawn)[1]
            for before, slip in pairwise([Slip(0, 0), *slips]):
                if slip.place:
                    games = slip.shift - before.shift
                    says = f"{plural(games, 'game')} missing" if games > 0 else f"{plural(-games, 'row')} too many"
                    self._slipped.add(next(filter(None, map(lines.get, count(slip.place)))), says)
        if slips := [one for one in slips if not (is_numbered and one.place)]:
            self._order, self._slips = order, [Slip(0, 0), *slips]

    def findings(self) -> list[AuditFinding]:
        """Give the places at which rows with no ids slip against the chain."""
        advice = "The older rows fit the chain from there on. Export the games with their ids, or mend the list."
        return self._slipped.finding("chain-slipped", "incomplete", "Places where the rows and the chain part", advice)

    def added(self, blocks: Iterable[Block], file: int) -> Iterator[Block]:
        """Give a file's blocks, each with one more column."""
        reached = 0
        for block in blocks:
            parsed = block.parse()
            places = {line: at for at, (line, _, _) in enumerate(parsed.entries(), reached)}
            reached, tables = reached + len(places), []
            for header, lines, rows in parsed.tables:
                each = zip(lines, rows, strict=True)
                own = (self._place(self._order, file, places[line], (line, header, row)) for line, row in each)
                backs = (at + self._slips[bisect(self._slips, at, key=itemgetter(0)) - 1].shift for at in own)
                cells: list[Sequence[str]] = [(*row, self._hash(back)) for row, back in zip(rows, backs, strict=True)]
                tables.append(Table((*header, "server_seed"), lines, cells))
            yield Ready(block.size, Parsed(tables, parsed.broken))
