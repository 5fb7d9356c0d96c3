"""Gather the verdicts of one pass through a history, block by block and in its order."""

import pickle
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from operator import itemgetter
from typing import IO

from fairvec.core.schemes.catalogue import Scheme
from fairvec.history.audit.across.checks import Across
from fairvec.history.audit.across.finding import Sightings
from fairvec.history.audit.judging.diagnosing import MISMATCHES_OF_A_BLOCK, RowsToDiagnose
from fairvec.history.audit.judging.judges import Judges
from fairvec.history.audit.judging.setup import AuditSetup
from fairvec.history.audit.judging.verdict import JudgedRow, RowStatus, RowVerdict
from fairvec.history.audit.statistics.counting import RoundCounts, counting_of
from fairvec.history.audit.tally import BlockTally
from fairvec.records.columns.layout import Layout
from fairvec.records.reading.blocks import Block, Header
from fairvec.records.reading.opening import Places

MAX_EXAMPLES = 50
"""The rows of each reason that a report holds."""


class AuditLedger:
    """Counts, the first rows of each reason, and the state of the checks across rows.

    Every row that does not match goes to `spool`, if there is one: a later row may change what can be said of it.
    """

    def __init__(self, setup: AuditSetup, places: Places, spool: IO[bytes] | None) -> None:
        self.places, self._spool, self._taken_back = places, spool, ""
        self.schemes: dict[str, Scheme] = {}
        self.headers: set[Header] = set()
        self.layouts: dict[tuple[Header, str], Layout] = {}
        self.across, self.evidence, self.counts = (
            Across(self.schemes, setup.seeds, places),
            RowsToDiagnose(),
            RoundCounts(),
        )
        self.statuses: Counter[tuple[RowStatus, str, str]] = Counter()
        """The rows of each status, reason and scheme."""
        self.compared: Counter[tuple[str, tuple[str, ...]]] = Counter()
        self.gives: set[tuple[str, frozenset[str]]] = set()
        """For each scheme, each set of columns that some row gives."""
        self.examples: dict[str, list[RowVerdict]] = defaultdict(list)
        self.unsettled: set[str] = set()
        self.exposed, self.partial = Sightings(), Sightings()
        self.started: Counter[str] = Counter()
        """For each scheme, the rows that match in the start of a list."""
        self.errors: dict[tuple[str, bool], tuple[Fraction, int]] = {}
        """For each currency, over and under: the amount that was wrongly paid, and in how many rows."""

    @property
    def rows(self) -> int:
        """The rows so far."""
        return self.statuses.total()

    def wanted_examples(self, verdict: RowVerdict) -> int:
        """Tell how many of a block's first rows with a verdict like this one must still be judged singly."""
        if verdict.status == "match":
            return max(MAX_EXAMPLES - self.partial.times, 0) if verdict.message else 0
        diagnosed = MISMATCHES_OF_A_BLOCK if verdict.expected and self.evidence.has_room(verdict.scheme) else 0
        return max(MAX_EXAMPLES - len(self.examples.get(verdict.reason, ())), diagnosed)

    def _count(self, judged: JudgedRow, times: int) -> None:
        verdict = judged.verdict
        self.statuses[verdict.status, verdict.reason, verdict.scheme] += times
        self.compared[verdict.scheme, judged.compared] += times
        if verdict.status == "match" and verdict.message:
            self.started[verdict.scheme] += times
        if verdict.status != "unreadable":
            self.gives.add((verdict.scheme, judged.gives))

    def _add_error(self, currency: str, error: Decimal, rows: int = 1) -> None:
        amount, known = self.errors.get((currency, error > 0), (Fraction(0), 0))
        self.errors[currency, error > 0] = amount + abs(Fraction(error)), known + rows

    def _add_other(self, judged: JudgedRow) -> None:
        if len(examples := self.examples[judged.verdict.reason]) < MAX_EXAMPLES:
            examples.append(judged.verdict)
        if judged.unsettled_seed:
            self.unsettled.add(judged.unsettled_seed)
        if judged.overpaid:
            self._add_error(*judged.overpaid)

    def add(self, judges: Judges, block: Block, tally: BlockTally, singly: Iterable[JudgedRow]) -> None:
        """Take a block: its tally, and the judge's word on its other rows."""
        traces, matches, others = [], [], []
        mismatches: dict[str, list[int]] = defaultdict(list)
        for judged in singly:
            verdict = judged.verdict
            self._count(judged, 1)
            if judged.trace:
                traces.append(judged.trace)
            if judged.gives_key_away:
                self.exposed.add(
                    verdict.line, "the key is longer than a block of the hash, so HMAC replaces it by that"
                )
            if verdict.status == "match":
                matches.append(verdict)
                if verdict.message:
                    self.partial.add(verdict.line, verdict.message)
                continue
            others.append(verdict)
            self._add_other(judged)
            if (
                verdict.expected
                and verdict.reason != "option"
                and len(mismatches[verdict.scheme]) < MISMATCHES_OF_A_BLOCK
            ):
                mismatches[verdict.scheme].append(verdict.line)
        if self._spool and others:
            pickle.dump(others, self._spool)
        self.note(judges)
        self._add_tally(tally)
        with_commitments = any("commitment" in layout.origins for layout in self.layouts.values())
        rounds = ((one.line, one.drawn) for one in traces if one.drawn and one.nonce is not None)
        bets = [(line, one.scheme, one.params) for line, one in rounds if one.pays is not None]
        for _, scheme, params in sorted([*bets, *tally.bets], key=itemgetter(0)):
            self.counts.schemes[scheme].admit(params)
        for drawn, times in (*self.across.add(traces, tally, with_commitments).items(), *tally.drawn.items()):
            self.counts.schemes[drawn.scheme].add(drawn, times, counting_of(self.schemes[drawn.scheme].engine))
        self.counts.sample(matches, tally)
        self.evidence.add(judges, block, mismatches)

    def _add_tally(self, tally: BlockTally) -> None:
        for judged, times in tally.counted:
            self._count(judged, times)
            if judged.verdict.status == "match" and judged.verdict.message:
                self.partial.times += times
        self.unsettled.update(tally.unsettled)
        for error in tally.overpaid:
            self._add_error(*error)
        for scheme, rounds, paid in tally.unpriced:
            self.counts.schemes[scheme].bet_rounds += rounds
            self.counts.schemes[scheme].paid += paid

    def note(self, judges: Judges) -> None:
        """Record the schemes and the headers that a file's judges have met."""
        self.schemes.update(judges.schemes)
        self.headers.update(judges.headers)
        self.layouts.update(judges.layouts)

    def take_back(self, reason: str, other: "AuditLedger") -> None:
        """Leave every mismatch open for a reason. The statistics are those of another pass, in which they matched."""
        for key in [key for key in self.statuses if key[0] == "mismatch"]:
            self.statuses["not-compared", reason, key[2]] += self.statuses.pop(key)
        rows, self._taken_back = self.mismatches(), reason
        self.examples = {name: some for name, some in self.examples.items() if some and some[0].status != "mismatch"}
        self.examples[reason] = [*map(self._latest, rows[:MAX_EXAMPLES])]
        self.counts, self.errors, self.evidence = other.counts, {}, RowsToDiagnose()
        self.schemes.update(other.schemes)

    def _latest(self, row: RowVerdict) -> RowVerdict:
        is_open = self._taken_back and row.status == "mismatch"
        return row._replace(status="not-compared", reason=self._taken_back, expected=None) if is_open else row

    def mismatches(self) -> list[RowVerdict]:
        """List the first rows of each reason that mismatch."""
        return sorted(row for some in self.examples.values() for row in some if row.status == "mismatch")

    def count(self, *kinds: str) -> int:
        """Count the rows of some statuses or reasons."""
        return sum(times for key, times in self.statuses.items() if key[0] in kinds or key[1] in kinds)

    def spooled(self) -> Iterator[RowVerdict]:
        """Yield every row that did not match."""
        if self._spool and (end := self._spool.tell()):
            self._spool.seek(0)
            while self._spool.tell() < end:
                yield from map(self._latest, pickle.load(self._spool))
