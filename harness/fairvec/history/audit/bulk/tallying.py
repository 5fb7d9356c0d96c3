"""Make each block's tally, on several threads, and hand them over in order."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from heapq import merge
from itertools import chain, islice
from operator import itemgetter
from typing import Any

import numpy as np

from fairvec import bulk
from fairvec.bulk.columns import groups
from fairvec.bulk.native import Array, Mask
from fairvec.bulk.strings import TooLarge
from fairvec.core.parallel import in_order
from fairvec.history.audit.bulk import counts, seeds
from fairvec.history.audit.bulk.frames import Frame, alike, frames
from fairvec.history.audit.bulk.rows import ReadRows
from fairvec.history.audit.bulk.sorting import LEFT_TO_THE_JUDGE, Contradicted, Sorted, Sorter
from fairvec.history.audit.judging.judges import Judges
from fairvec.history.audit.judging.rows import RowJudge
from fairvec.history.audit.judging.verdict import Drawn, FrozenParams, RowVerdict, Trace
from fairvec.history.audit.ledger import AuditLedger
from fairvec.history.audit.running import Tallied
from fairvec.history.audit.statistics.counting import EARLY, MAX_BETS, Spelling
from fairvec.history.audit.tally import BlockTally
from fairvec.records.reading.blocks import BLOCK_ROWS, Block, Parsed, Ready

MAX_THREADS = 4
"""Each holds a block in memory, and all share the interpreter with the one that reads."""
_HELD_ROWS, _HELD_ENTRIES = 10 * BLOCK_ROWS, BLOCK_ROWS // 2
_AT_ONCE = 500


@dataclass
class _Found:
    """What a thread has made of a block."""

    parts: list[tuple[ReadRows, list[Sorted]]] = field(default_factory=list)
    rest: Parsed = field(default_factory=lambda: Parsed([], []))
    unread: list[int] = field(default_factory=list)
    """The lines of which not even the player is known."""

    def leave(self, parsed: Parsed) -> None:
        self.rest.tables.extend(parsed.tables)
        self.rest.broken.extend(parsed.broken)


def _among(read: ReadRows, found: list[Sorted], holds: Any = bool) -> Mask:
    """Tell which rows are in a group whose `JudgedRow` something holds for."""
    rows = np.zeros(len(read.lines), np.bool_)
    for judged, some in chain.from_iterable(one.groups for one in found):
        if holds(judged):
            rows[some] = True
    return rows


def _matches(found: _Found, early: bool) -> Iterator[RowVerdict]:
    def listed(read: ReadRows, parts: list[Sorted]) -> Iterator[RowVerdict]:
        is_early = read.nonce is not None and read.nonce <= EARLY
        rows = np.flatnonzero(_among(read, parts, lambda one: one.verdict.status == "match") & (is_early == early))
        for some in np.split(rows, range(_AT_ONCE, len(rows), _AT_ONCE)):
            for line, given in zip(
                read.lines[some].tolist(), read.inputs(some, read.judge.counting.scale), strict=True
            ):
                yield RowVerdict(line, "match", scheme=read.engine.id, input=given)

    yield from merge(*(listed(*part) for part in found.parts), key=itemgetter(0))


def _unsettled(read: ReadRows, found: list[Sorted]) -> Iterator[str]:
    entries = np.flatnonzero(np.bincount(read.entries.of[_among(read, found, lambda one: one.unsettled_seed)]))
    return map(bytes.decode, read.entries.texts["server_seed"].take(entries).tolist())


def _games(read: ReadRows, found: list[Sorted]) -> Iterator[Trace]:
    """Trace the first row of each game of a scheme with no nonce."""
    drawn = np.full(len(read.lines), None, object)
    for rounds in filter(None, (one.rounds for one in found)):
        drawn[rounds.rows] = np.fromiter(map(counts.as_drawn, rounds.counted), object).take(rounds.of)
    if len(rows := np.flatnonzero(_among(read, found, lambda one: one.trace))):
        rows = rows[groups(len(rows), read.entries.of.take(rows)).first]
        yield from read.entries.traces(read.entries.of.take(rows), read.lines.take(rows), None, drawn.take(rows))


class _Tallier:
    """The threads only read the ledger. They may see it as it was a few blocks ago, which leaves more to the judge."""

    def __init__(self, judges: Judges, ledger: AuditLedger, every_row: bool) -> None:
        self._judges, self._ledger, self._every_row = judges, ledger, every_row
        self._memory: dict[Any, seeds.Memory] = {}
        self._distrusted: set[str] = set()
        self._counted: dict[counts.Counted, int] = {}
        self._spellings: dict[str, dict[Spelling, FrozenParams]] = defaultdict(dict)
        self._seen: list[seeds.Seen] = []
        self._follows_players = False

    def sort(self, block: Block) -> _Found:
        found = _Found()
        for frame in frames(block):
            if isinstance(frame, Parsed):
                found.leave(frame)
                found.unread += [line for table in frame.tables for line in table.lines]
                continue
            left, unread = np.ones((2, len(frame.lines)), np.bool_)
            for judge, rows in self._judged_alike(frame):
                try:
                    read = ReadRows(judge, frame, rows, self._memory)
                    known = None if read.nonce is None else self._priced(judge.engine.id)
                    found.parts.append(part := (read, list(Sorter(read, self._examples, known))))
                    left[rows], unread[rows] = ~_among(*part), read.states == seeds.UNSURE
                except Contradicted:
                    self._distrusted.add(judge.engine.id)
                except (TooLarge, *LEFT_TO_THE_JUDGE):
                    continue
            found.leave(frame.parse(np.flatnonzero(left)))
            found.unread += frame.lines[unread].tolist()
        return found

    def _judged_alike(self, frame: Frame) -> Iterator[tuple[RowJudge, Array]]:
        labels, of = [""], np.zeros(len(frame.lines), np.int64)
        if (origin := self._judges.scheme_origin(frame.header)) is not None:
            of, first = alike(len(of), cells := frame.column(origin, self._judges.numbers))
            labels = cells.take(first).tolist()
        judges = [self._judges.judge_for(frame.header, label) for label in labels]
        for judge in dict.fromkeys(one for one in judges if isinstance(one, RowJudge)):
            if bulk.knows(judge.engine.definition) and judge.engine.id not in self._distrusted:
                yield judge, np.flatnonzero(np.array([one is judge for one in judges]).take(of))

    def _examples(self, verdict: RowVerdict) -> int:
        return 2**62 if self._every_row and verdict.status != "match" else self._ledger.wanted_examples(verdict)

    def tally(self, found: _Found, is_last: bool = False) -> BlockTally:
        """Make a block's tally. What the next blocks will mostly repeat is held back, unless its order matters."""
        each, traces = [one for _, parts in found.parts for one in parts], list[Trace]()
        rounds = [one.rounds for read, parts in found.parts for one in parts if one.rounds and read.nonce is not None]
        for read, parts in found.parts:
            if read.nonce is None:
                traces += _games(read, parts)
                continue
            self._spell(read, parts)
            self._seen.append(
                seeds.Seen(read.entries, read.lines, read.nonce, _among(read, parts, lambda one: one.trace))
            )
            columns = {*read.cells, *self._judges.setup.seeds.columns}
            is_salted = read.engine.hashing.commitment_names != {"server_seed"}
            self._follows_players |= is_salted or bool(columns & {"player", "next_commitment"})
        seen, uses = self._seen, None
        is_full = (
            sum(len(one.lines) for one in seen) > _HELD_ROWS or sum(len(one.entries) for one in seen) > _HELD_ENTRIES
        )
        if seen and (is_last or is_full or any(table.rows for table in found.rest.tables)):
            uses, ends = seeds.across(seen, found.unread if self._follows_players else None)
            traces, self._seen = traces + ends, []
        return BlockTally(
            [(judged, len(rows)) for one in each for judged, rows in one.groups],
            [error for one in each for error in one.overpaid],
            uses,
            sorted(traces, key=itemgetter(0)),
            [bet for one in rounds for bet in one.bets],
            self._drawn(rounds, is_last),
            [one.unpriced for one in rounds],
            [seed for part in found.parts for seed in _unsettled(*part)],
            partial(_matches, found),
        )

    def _bets(self, scheme: str) -> Collection[FrozenParams]:
        return known.bets if (known := self._ledger.counts.schemes.get(scheme)) else ()

    def _priced(self, scheme: str) -> set[Spelling] | None:
        """Give the spellings of the bets that the ledger prices, once it has chosen all."""
        bets = self._bets(scheme)
        return {one for one, bet in self._spellings[scheme].items() if bet in bets} if len(bets) >= MAX_BETS else None

    def _spell(self, read: ReadRows, parts: list[Sorted]) -> None:
        """Note how rows spell their bets, if the ledger may take a new one from them or from the judge."""
        bets, rows = self._bets(read.engine.id), np.flatnonzero(read.usable & (read.states & seeds.REVEALED > 0))
        if len(bets) < MAX_BETS and len(rows):
            counted = [one.rounds for one in parts if one.rounds]
            is_new = any(bet not in bets for one in counted for *_, bet in one.bets)
            if is_new or sum(len(one.rows) for one in counted) < len(rows):
                self._spellings[read.engine.id] |= counts.first_spellings(read, rows, 4 * MAX_BETS)

    def _drawn(self, rounds: list[counts.CountedRounds], is_due: bool) -> Counter[Drawn]:
        held, drawn = self._counted, Counter[Drawn]()
        for one in rounds:
            for counted, times in zip(one.counted, np.bincount(one.of).tolist(), strict=True):
                held[counted] = held.get(counted, 0) + times
        for counted in [*held] if is_due or len(held) > _HELD_ENTRIES else ():
            drawn[counts.as_drawn(counted)] += held.pop(counted)
        return drawn


def tallied(blocks: Iterable[Block], judges: Judges, ledger: AuditLedger, jobs: int, every_row: bool) -> Tallied:
    """Tally what the bulk path can. With `every_row`, each row that does not match is left to the judge."""
    tallier, blocks = _Tallier(judges, ledger, every_row), iter(blocks)

    def sort(block: Block) -> tuple[Block, _Found]:
        return block, tallier.sort(block)

    # The first blocks are small. They show the later ones which bets are priced, and which examples are wanted.
    with closing(in_order(sort, blocks, min(jobs, MAX_THREADS), ahead=1)) as later:
        for block, found in chain(map(sort, islice(blocks, 2 if jobs > 1 else None)), later):
            yield block, tallier.tally(found), found.rest
    yield Ready(0, Parsed([], [])), tallier.tally(_Found(), is_last=True), Parsed([], [])
