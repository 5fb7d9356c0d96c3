"""Tell a nonce that was reused from rows of one bet, or of one round (docs/exports.md#several-rows-for-one-bet)."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from fairvec.core.errors import FairvecError
from fairvec.history.audit.across.finding import AuditFinding, Sightings
from fairvec.history.audit.across.nonces import MAX_REPEATS, Nonces, pair_key
from fairvec.history.audit.across.sharing import Bet, SharedNonces
from fairvec.history.audit.judging.judges import Judges
from fairvec.history.audit.judging.rows import RowJudge
from fairvec.records.columns.cells import is_null
from fairvec.records.columns.doubts import CREDIT, DEBIT, OF_THE_BET
from fairvec.records.columns.layout import candidates, cell_of
from fairvec.records.columns.names import folded, hint_of
from fairvec.records.reading.blocks import Block, Header, Parsed, Ready, Table
from fairvec.records.reading.opening import LINES_OF_A_FILE, Places
from fairvec_reference import InvalidInput

SAMPLED = 300
"""Of too many repeats, so many nonces are looked at, and so many rows of each."""
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_INDEX = re.compile("|unnamed0|index|row|no")
"""A column that only numbers the lines of its file."""
_Held = tuple[RowJudge, int, Header, Sequence[str]]


@lru_cache(256)
def _round_column(header: Header, chosen: str | None) -> list[int]:
    found = candidates(header, ["game_id"], {} if chosen is None else {"game_id": chosen}).get("game_id", ())
    return [at for at in found if isinstance(at, int) and (chosen or hint_of(header[at]) != "scheme")]


class _Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """The filled cells of the columns that are used."""
    values: dict[str, Any]
    """What they say of the bet. A debit may have 0 for what is not yet known, so money of 0 says nothing."""
    others: dict[str, str]
    """The cells that are not a column by themselves, by their header."""
    round_id: str
    is_marked: bool
    is_whole_sum: bool
    """Whether it has a payout, and no other column of money."""

    @classmethod
    def of(cls, judge: RowJudge, line: int, header: Header, row: Sequence[str]) -> "_Row":
        read, used = judge.reader.read(row), judge.reader.layout.origins.values()
        said = {name: read.cells.get(name) for name in ("player", "currency", "next_commitment")}
        said |= read.bet.params | read.recorded.claim | {"scheme": judge.engine.id, "hash": read.recorded.commitment}
        typed = (
            (name, Decimal(text) if _NUMBER.fullmatch(text := str(one)) else text)
            for name, one in said.items()
            if one not in (None, "")
        )
        values = {name: one for name, one in typed if name not in {"stake", *OF_THE_BET} or one not in (0, "False")}
        others = {
            name: row[at] for at, name in enumerate(header) if at not in used and not _INDEX.fullmatch(folded(name))
        }
        cells = {name: one for name, one in read.cells.items() if not is_null(one)}
        has_more = any(hint_of(header[at]) in ("stake", "payout", "profit") for at in judge.reader.layout.seconds)
        round_id = "".join(row[at] for at in _round_column(header, judge.chosen.get("game_id")))
        return cls(line, cells, values, others, round_id, bool(judge.state(row)), "payout" in cells and not has_more)

    @property
    def bet(self) -> Bet:
        labels = (self.cells.get(name, "") for name in ("player", "bet_id"))
        return Bet(self.line, self.values["scheme"], "" if is_null(self.round_id) else self.round_id, *labels)

    def is_debit_of(self, credit: "_Row") -> bool:
        """Tell by a column's words, by an amount's sign, or by a column of debits that the other row leaves out."""
        for name, own in self.others.items():
            other, is_amount = credit.others.get(name, own), hint_of(name) == "stake" or DEBIT.fullmatch(folded(name))
            if DEBIT.fullmatch(folded(own)) and CREDIT.fullmatch(folded(other)):
                return True
            if is_amount and own.strip("0.,") and (own[0] == "-" != other[:1] or not other.strip("0.,")):
                return True
        return False

    def leaves_pay_to(self, credit: "_Row") -> bool:
        """Tell whether it has only the stake, or the other only the payout."""
        lacks = "payout" not in self.cells or ("stake" in self.values and "stake" not in credit.values)
        return lacks and "payout" in credit.cells


def _rows_of(keys: set[tuple[bytes, int]], blocks: Iterable[tuple[Judges, Block]]) -> Iterator[tuple[object, _Held]]:
    nonces = {nonce for _, nonce in keys}
    for judges, block in blocks:
        for line, header, row in block.parse().entries():
            if isinstance(judge := judges.judge_of(header, row), RowJudge) and isinstance(row, Sequence):
                with suppress(InvalidInput, KeyError):
                    cell = cell_of(judge.reader.layout.origins["nonce"], row, judges.numbers)  # type: ignore[arg-type]
                    if (nonce := int(judges.numbers.whole("nonce", cell))) in nonces:
                        given, commitment, _ = judge.reader.seeds(judge.reader.cells(row))  # type: ignore[arg-type]
                        seen = judge.trace(line, given, {}, commitment or "")
                        if (key := (pair_key(seen.server_seed, seen.commitment, seen.client_seed), nonce)) in keys:
                            yield key, (judge, line, header, row)  # type: ignore[misc]


class Repeats:
    """The rows to drop, and what the row that is kept of each bet takes from them."""

    def __init__(self, places: Places, is_id_named: bool) -> None:
        self._is_id_named = is_id_named
        self._is_usual = False
        """Whether most bets have a second row."""
        self._places, self._sure, self._unsure = places, Sightings(), Sightings()
        self.dropped: set[int] = set()
        self.shared = SharedNonces(places)
        self.fills: dict[int, dict[str, str]] = {}

    def find(self, nonces: Nonces, blocks: Iterable[tuple[Judges, Block]], rows: int, is_ledger: bool) -> None:
        """Leave one row of each bet. Rows that are two bets stay, and are found to repeat their nonce."""
        self._is_usual = nonces.reused.times > rows - 2 * nonces.reused.times
        are_many, bets = nonces.reused.times > MAX_REPEATS, defaultdict[object, list[_Held]](list)
        for key, held in _rows_of({*islice(nonces.repeated, SAMPLED if are_many else None)}, blocks):
            if not are_many or len(bets[key]) < SAMPLED:
                bets[key].append(held)
        for some in bets.values():
            if len(left := self._join(self._distinct(some, is_ledger))) > 1:
                self.shared.add([one.bet for one in left], self._is_usual)
        if are_many and (self.dropped or self.shared.lines):
            message = f"over {MAX_REPEATS:,} rows repeat a nonce, and some record one bet or one round twice"
            raise FairvecError(message, hint="Give each bet one row, or audit the history in parts")

    def _drop(self, line: int, kept: int, is_sure: bool, how: str) -> None:
        self.dropped.add(line)
        (self._sure if is_sure else self._unsure).add(line, f"{how} {self._places.text(kept)}")

    def _is_copy(self, line: int, first: int, bet_id: str, is_ledger: bool) -> bool:
        """Drop a row that is the same as another, but not one of the same file with no id: so looks a nonce reused.

        In a ledger, such a row may be a stake that was taken twice.
        """
        overlaps = line // LINES_OF_A_FILE != first // LINES_OF_A_FILE
        if line != first and (bet_id or overlaps):
            self._drop(line, first, bool(bet_id) and (overlaps or self._is_id_named) and not is_ledger, "the same as")
        return line in self.dropped

    def _distinct(self, rows: Iterable[_Held], is_ledger: bool) -> list[_Row]:
        """Drop the copies: first those to the letter, which need not be read, and then those in what they say."""
        firsts: dict[object, int] = {}
        left, kept = [], []
        for judge, line, header, row in rows:
            first, bet_id = firsts.setdefault((header, *row), line), judge.cell("bet_id", row)
            if not self._is_copy(line, first, "" if is_null(bet_id) else bet_id, is_ledger):
                left.append((judge, line, header, row))
        for held in left if left[1:] else ():
            with suppress(InvalidInput):
                one = _Row.of(*held)
                bet_id, filled = one.cells.get("bet_id", ""), one.cells.keys() - {"server_seed"}
                key = (*map(frozenset, (one.values.items(), one.others.items(), filled)), bet_id)
                if not self._is_copy(one.line, firsts.setdefault(key, one.line), bet_id, is_ledger):
                    kept.append(one)
        return sorted(kept, key=lambda row: row.is_marked)

    def _join(self, rows: list[_Row]) -> list[_Row]:
        """Give one row for each bet."""
        is_whole = False
        for one in rows[1:]:
            if joined := self._joined(rows[0], one, is_whole):
                rows[0], is_whole = joined, True
            elif one.is_marked:
                self._drop(one.line, rows[0].line, False, "marked as not settled, with the nonce of")
        return [one for one in rows if one.line not in self.dropped]

    def _joined(self, bet: _Row, one: _Row, is_whole: bool) -> _Row | None:
        """Give the row that stands for both, if they can be one bet. One that `is_whole` has had its other half."""
        same_id = "bet_id" in one.cells and one.cells["bet_id"] == bet.cells.get("bet_id")
        tests = () if is_whole else (_Row.is_debit_of, _Row.leaves_pay_to)
        halves = [pair for test in tests for pair in ((bet, one), (one, bet)) if test(*pair)]
        if not (halves or same_id) or any(one.values.get(name, value) != value for name, value in bet.values.items()):
            return None
        less, kept = halves[0] if halves else sorted((one, bet), key=lambda row: len(row.values))
        # A row that only lacks the payout of another, which has the stake too, may be a stake that was taken twice.
        is_marked = less.is_debit_of(kept) or "stake" not in less.values.keys() & kept.values.keys()
        is_sure = bool(halves) and same_id and kept.is_whole_sum and (is_marked or self._is_usual or self._is_id_named)
        how = "the debit of the bet on" if halves else "another record of the bet on"
        self._drop(less.line, kept.line, is_sure, how)
        lacking = (less.values.keys() - kept.values.keys() - OF_THE_BET) | (less.cells.keys() - kept.cells.keys())
        if fills := {name: cell for name, cell in less.cells.items() if name in lacking}:
            self.fills[kept.line] = self.fills.get(kept.line, {}) | fills
        return kept._replace(cells=kept.cells | fills, values=less.values | kept.values)

    def without(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """Give blocks less the rows that are dropped."""
        for block in blocks:
            tables, broken = block.parse()
            left = ((one, [at for at, line in enumerate(one.lines) if line not in self.dropped]) for one in tables)
            kept = [
                Table(one.header, [one.lines[at] for at in some], [one.rows[at] for at in some]) for one, some in left
            ]
            yield Ready(block.size, Parsed([table for table in kept if table.rows], broken))

    def findings(self) -> list[AuditFinding]:
        """Report the rows that were dropped, and those that share a round."""
        advice = (
            "A nonce that was played twice could look the same. If the rows of one bet share an id, name it with "
            "--column bet_id=HEADER; if you know that they are one bet, write --column bet_id=nonce. A ledger needs a "
            """stake and a payout, as with --column 'payout=amount if lower(type) == "win" else 0'. """
            "Remove any other row."
        )
        unsure = "Rows that were counted with another of their nonce, though nothing proves them one bet"
        return [
            *self.shared.findings(),
            *self._unsure.finding("bet-repeated-unclear", "incomplete", unsure, advice),
            *self._sure.finding("bet-repeated", "note", "Rows that record a bet again, which was counted once"),
        ]
