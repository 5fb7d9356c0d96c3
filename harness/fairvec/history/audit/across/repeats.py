"""Tell the rows that record one bet twice from two bets on one nonce (docs/exports.md#several-rows-for-one-bet)."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from fairvec.history.audit.across.finding import AuditFinding, Sightings
from fairvec.history.audit.across.nonces import pair_key
from fairvec.history.audit.judging.judges import Judges
from fairvec.history.audit.judging.rows import RowJudge
from fairvec.records.columns.cells import is_null, read_nonce
from fairvec.records.columns.doubts import CREDIT, DEBIT
from fairvec.records.columns.layout import cell_of
from fairvec.records.columns.names import folded
from fairvec.records.reading.blocks import Block, Header, Parsed, Ready, Table
from fairvec.records.reading.opening import Places
from fairvec_reference import InvalidInput

_MONEY = ("stake", "payout", "multiplier")


class _Row(NamedTuple):
    line: int
    header: Header
    row: Sequence[str]
    cells: dict[str, str]
    values: dict[str, object]
    """What it says of the bet. A debit's row may write 0 for what is not yet known, so money of 0 says nothing."""
    is_marked: bool


def _read(judge: RowJudge, line: int, header: Header, row: Sequence[str]) -> tuple[tuple[bytes, int], _Row]:
    read = judge.reader.read(row)
    trace = judge.trace(line, read.recorded.input, read.cells, read.recorded.commitment or "")
    values = {name: read.cells.get(name) for name in ("player", "currency", "next_commitment")}
    values |= read.bet.params | read.recorded.claim | {"scheme": trace.scheme, "commitment": trace.commitment}
    numbers = {name: Decimal(one) for name, one in values.items() if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", str(one))}  # type: ignore[arg-type]
    said: dict[str, object] = {
        name: one
        for name, one in (values | numbers).items()
        if one not in (None, "") and (one or name not in (*_MONEY, "win"))
    }
    cells = {name: cell for name, cell in read.cells.items() if not is_null(cell)}
    key = pair_key(trace.server_seed, trace.commitment, trace.client_seed), trace.nonce or 0
    return key, _Row(line, header, row, cells, said, bool(judge.state(row)))


def _differing(one: _Row, other: _Row) -> list[tuple[str, str]]:
    theirs = dict(zip(other.header, other.row, strict=True))
    pairs = ((cell, theirs.get(name, cell)) for name, cell in zip(one.header, one.row, strict=True))
    return [(own, their) for own, their in pairs if own != their]


def _is_debit_of(debit: _Row, credit: _Row) -> bool:
    """Tell by a column's words, or by the money that each row leaves out."""
    words = (DEBIT.fullmatch(folded(a)) and CREDIT.fullmatch(folded(b)) for a, b in _differing(debit, credit))
    lacks = "payout" not in debit.cells or ("stake" in debit.values and "stake" not in credit.values)
    return any(words) or ("payout" in credit.cells and lacks)


class Repeats:
    """The rows to drop, and what the row that is kept of each bet takes from them."""

    def __init__(self, places: Places) -> None:
        self._places, self._bets = places, defaultdict[tuple[bytes, int], list[_Row]](list)
        self._sure, self._unsure = Sightings(), Sightings()
        self.dropped: set[int] = set()
        self.fills: dict[int, dict[str, str]] = {}

    def read(self, judges: Judges, blocks: Iterable[Block], repeated: Collection[tuple[bytes, int]]) -> None:
        """Gather the rows of some pairs and nonces."""
        nonces = {nonce for _, nonce in repeated}
        for line, header, row in (entry for block in blocks for entry in block.parse().entries()):
            if isinstance(judge := judges.judge_of(header, row), RowJudge):
                with suppress(InvalidInput, KeyError):
                    cell = cell_of(judge.reader.layout.origins["nonce"], row, judges.numbers)  # type: ignore[arg-type]
                    if (int(cell) if cell.isdecimal() else read_nonce(judge.engine, judges.numbers, cell)) in nonces:
                        key, one = _read(judge, line, header, row)  # type: ignore[arg-type]
                        if key in repeated:
                            self._bets[key].append(one)

    def _drop(self, one: _Row, kept: _Row, is_sure: bool, how: str) -> None:
        self.dropped.add(one.line)
        (self._sure if is_sure else self._unsure).add(one.line, f"{how} {self._places.text(kept.line)}")

    def _joins(self, one: _Row, kept: _Row, is_whole: bool) -> _Row | None:
        """Give the row that stands for both, if they can be one bet. One that `is_whole` has had its other half."""
        same_id = "bet_id" in one.cells and one.cells["bet_id"] == kept.cells.get("bet_id")
        if any(one.values.get(name, value) != value for name, value in kept.values.items()):
            return None
        for debit, credit in () if is_whole else ((kept, one), (one, kept)):
            if _is_debit_of(debit, credit):
                self._drop(debit, credit, same_id and "payout" in credit.cells, "the debit of the bet on")
                break
        else:
            if not same_id:
                return None
            debit, credit = sorted((one, kept), key=lambda row: len(row.values))
            self._drop(debit, credit, False, "another record of the bet on")
        lacking = debit.values.keys() - credit.values.keys() | debit.cells.keys() - credit.cells.keys()
        fills = {name: debit.cells[name] for name in lacking if name in debit.cells}
        self.fills.pop(debit.line, None)
        if fills := fills | self.fills.get(credit.line, {}):
            self.fills[credit.line] = fills
        return credit._replace(cells=credit.cells | fills, values=debit.values | credit.values)

    def join(self) -> None:
        """Leave one row of each bet. Rows that are two bets stay, and are found to repeat their nonce."""
        while self._bets:
            rows, kept = self._bets.popitem()[1], list[_Row]()
            for one in sorted(rows, key=lambda row: row.is_marked):
                if twin := next((row for row in kept if row.values == one.values and not _differing(row, one)), None):
                    self._drop(one, twin, "bet_id" in one.cells, "the same as")
                else:
                    kept.append(one)
            bet, is_whole = kept[0], False
            for one in kept[1:]:
                if joined := self._joins(one, bet, is_whole):
                    bet, is_whole = joined, True
                elif one.is_marked:
                    self._drop(one, bet, False, "marked as not settled, with the nonce of")

    def without(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """Give blocks less the rows that are dropped."""
        for block in blocks:
            tables, broken = block.parse()
            left = [[at for at, line in enumerate(one.lines) if line not in self.dropped] for one in tables]
            tables = [
                Table(header, [lines[at] for at in some], [rows[at] for at in some])
                for (header, lines, rows), some in zip(tables, left, strict=True)
                if some
            ]
            yield Ready(block.size, Parsed(tables, broken))

    def findings(self) -> list[AuditFinding]:
        """Report the rows that were dropped."""
        advice = (
            "A nonce that was played twice could look the same. If the rows of one bet share an id, name it with "
            "--column bet_id=HEADER; if you know that they are one bet, write --column bet_id=nonce. A ledger needs a "
            """stake and a payout, as with --column 'payout=amount if type == "win" else 0'. Remove any other row."""
        )
        unsure = "Rows that were counted with another of their nonce, though nothing proves them one bet"
        return [
            *self._unsure.finding("bet-repeated-unclear", "incomplete", unsure, advice),
            *self._sure.finding("bet-repeated", "note", "Rows that record a bet again, which was counted once"),
        ]
