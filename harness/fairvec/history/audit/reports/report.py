"""The result of an audit, and its JSON form (schemas/audit-report.schema.json)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from fairvec import __version__
from fairvec.core.errors import Exit
from fairvec.history.audit.across.finding import AuditFinding
from fairvec.history.audit.judging.diagnosing import Diagnosis
from fairvec.history.audit.judging.verdict import RowStatus, RowVerdict
from fairvec.history.audit.statistics.summary import Statistics
from fairvec_reference.inputs import Json

FORMAT = 1
NOTICE = (
    "This report covers only the rows that were given. It cannot show that none was left out, or that a commitment was "
    "published before its bets. It is not a certification."
)


class InputFile(NamedTuple):
    """A file that was read, as `bets` or as `seeds`."""

    file: str
    role: str
    bytes: int
    sha256: str


class SchemeUsed(NamedTuple):
    """A scheme with the hash of its file, its chain's salt, and the params that options gave it."""

    id: str
    title: str
    sha256: str
    salt: str | None
    params: dict[str, str]


class MoneyError(NamedTuple):
    """The sum of the payouts that were too high, or too low, in one currency."""

    currency: str
    direction: Literal["overpaid", "underpaid"]
    amount: str
    rows: int


class Reason(NamedTuple):
    """The rows that did not match for one reason, and the first of them."""

    status: RowStatus
    reason: str
    rows: int
    examples: tuple[RowVerdict, ...]

    @property
    def is_excusable(self) -> bool:
        """Whether `--allow-not-compared` covers it. Of a bet with a revealed seed, it hides no changed payout."""
        return self.status == "not-compared" and self.reason in ("not-revealed", "no-claim", "part-claimed", "assumed")


class Checked(NamedTuple):
    """In how many rows of a scheme one column was compared."""

    scheme: str
    column: str
    rows: int


class NotChecked(NamedTuple):
    """A check that the file gave no way to make."""

    check: str
    why: str


@dataclass(frozen=True)
class AuditReport:
    """What an audit found. It names the columns that were ignored, and holds none of their cells."""

    inputs: tuple[InputFile, ...]
    unread_files: tuple[str, ...]
    """The files of a folder whose names show no format of a history."""
    schemes_used: tuple[SchemeUsed, ...]
    match: int
    reasons: tuple[Reason, ...]
    findings: tuple[AuditFinding, ...]
    diagnoses: tuple[Diagnosis, ...]
    money: tuple[MoneyError, ...]
    checked: tuple[Checked, ...]
    checked_across: tuple[str, ...]
    """The checks across rows that were made."""
    not_checked: tuple[NotChecked, ...]
    used_columns: Mapping[str, str]
    """What each name in the header was used as."""
    ignored_columns: tuple[str, ...]
    statistics: tuple[Statistics, ...]
    command: str
    advice: str
    """What the first rows suggest for columns that were not understood. It ends in a whole command."""
    date: str
    allow_not_compared: bool = False
    kit_version: str = __version__

    @property
    def source(self) -> str:
        """The names of the files of bets."""
        return ", ".join(one.file for one in self.inputs if one.role == "bets")

    @property
    def schemes(self) -> tuple[str, ...]:
        """The ids of the schemes."""
        return tuple(one.id for one in self.schemes_used)

    def _count(self, status: RowStatus) -> int:
        return sum(reason.rows for reason in self.reasons if reason.status == status)

    @property
    def mismatch(self) -> int:
        """The rows that disagree with the reference."""
        return self._count("mismatch")

    @property
    def not_compared(self) -> int:
        """The rows whose seed is not revealed, or whose result is not claimed in full."""
        return self._count("not-compared")

    @property
    def unreadable(self) -> int:
        """The rows that could not be read."""
        return self._count("unreadable")

    @property
    def rows(self) -> int:
        """All rows, which blank lines are not."""
        return self.match + sum(reason.rows for reason in self.reasons)

    @property
    def status(self) -> Literal["passed", "failed", "incomplete"]:
        """The verdict. Only proof fails an audit, and one in which no row matched never passes."""
        severities = {finding.severity for finding in self.findings}
        if self.mismatch or "failure" in severities:
            return "failed"
        left_out = any(not (self.allow_not_compared and one.is_excusable) for one in self.reasons)
        return "incomplete" if left_out or not self.match or "incomplete" in severities else "passed"

    @property
    def exit_status(self) -> Exit:
        """What the command exits with."""
        return Exit.of(self.status)

    def to_json(self) -> Json:
        """Give the report as `--format json` writes it."""
        return {
            "format": FORMAT,
            "kind": "audit",
            **{name: getattr(self, name) for name in ("rows", "match", "mismatch", "not_compared", "unreadable")},
            "status": self.status,
            "allow_not_compared": self.allow_not_compared,
            "kit_version": self.kit_version,
            "notice": NOTICE,
            **{
                name: getattr(self, name) for name in ("date", "command", "advice", "source", "unread_files", "schemes")
            },
            **{name: [one._asdict() for one in getattr(self, name)] for name in ("inputs", "schemes_used", "money")},
            "used_columns": dict(self.used_columns),
            "ignored_columns": self.ignored_columns,
            "checked": [one._asdict() for one in self.checked],
            "checked_across": self.checked_across,
            "not_checked": [one._asdict() for one in self.not_checked],
            "findings": [finding.to_json() for finding in self.findings],
            "causes": [diagnosis.to_json() for diagnosis in self.diagnoses],
            "reasons": [one._asdict() | {"examples": [row.to_json() for row in one.examples]} for one in self.reasons],
            "statistics": [one.to_json() for one in self.statistics],
        }
