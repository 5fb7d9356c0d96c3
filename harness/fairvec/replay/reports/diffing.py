"""Compare two reports of `fairvec check`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from fairvec.core.errors import Exit
from fairvec.engines.base import Identity
from fairvec.replay.check.report import FORMAT, NOW_PASSES, Problem, Report, Result
from fairvec.replay.reports import summary
from fairvec_reference.inputs import Json

KINDS = ("newly_failing", "no_longer_compared", "removed", "fixed", "newly_compared", "added", "still_failing")
ABSENT = "absent"


class VerdictChange(NamedTuple):
    """How one vector's verdict moved for one implementation. `old` and `new` are statuses, or `absent`."""

    implementation: str
    id: str
    old: str
    new: str
    message: str


class Pair(NamedTuple):
    """One implementation, as each report knows it."""

    old: Identity | None
    new: Identity | None


@dataclass(frozen=True)
class Diff:
    """All that differs between two reports."""

    old: Report
    new: Report
    pairs: tuple[Pair, ...]
    changes: dict[str, list[VerdictChange]]
    """The changes of each of KINDS."""
    new_problems: tuple[Problem, ...]

    @property
    def status(self) -> Literal["regressed", "coverage-lost", "no-regression"]:
        """The verdict on the change. A known failure that now passes fails its run, but is no regression."""
        problems = [problem for problem in self.new_problems if not problem.message.endswith(NOW_PASSES)]
        if self.changes["newly_failing"] or any(problem.fails for problem in problems):
            return "regressed"
        dropped = any(change.old != "not-compared" for change in self.changes["removed"])
        return "coverage-lost" if dropped or self.changes["no_longer_compared"] or problems else "no-regression"

    @property
    def exit_status(self) -> Exit:
        """What the command exits with."""
        return {"regressed": Exit.DISAGREES, "coverage-lost": Exit.INCOMPLETE}.get(self.status, Exit.AGREES)

    def to_json(self) -> Json:
        """Give the difference as `--format json` writes it."""
        return {
            "format": FORMAT,
            "kind": "diff",
            "status": self.status,
            "old": _record(self.old),
            "new": _record(self.new),
            "implementations": [
                {side: identity and identity._asdict() for side, identity in pair._asdict().items()}
                for pair in self.pairs
            ],
            "new_problems": [problem._asdict() for problem in self.new_problems],
            **{kind: [change._asdict() for change in changes] for kind, changes in self.changes.items()},
        }


def _record(report: Report) -> Json:
    versions = {"kit_version": report.kit_version, "vectors_sha256": report.vectors_sha256}
    return {"status": report.status, **report.tally._asdict(), **versions}


def _pairs(old: Report, new: Report) -> tuple[Pair, ...]:
    if len(old.implementations) == len(new.implementations) == 1:
        return (Pair(old.implementations[0], new.implementations[0]),)
    before = {identity.name: identity for identity in old.implementations}
    after = {identity.name: identity for identity in new.implementations}
    return tuple(Pair(before.get(name), after.get(name)) for name in after | before)


def _kind(old: Result | None, new: Result) -> str | None:
    was = old.status if old else ABSENT
    if new.status == "failed":
        return "still_failing" if was == "failed" else "newly_failing"
    if old is None:
        return "added"
    if was == "not-compared":
        return "newly_compared" if new.status == "passed" else None
    # A failure that passes because its field is now left out has not been fixed.
    if new.status == "not-compared" or set(new.left_out) - set(old.left_out):
        return "no_longer_compared"
    if was == "failed":
        return "fixed"
    return "newly_compared" if set(old.left_out) - set(new.left_out) else None


def _message(result: Result) -> str:
    if result.status == "passed" and result.left_out:
        return f"left out: {', '.join(result.left_out)}"
    return result.message or result.reason


def _changes(old: Report, new: Report, renamed: dict[str, str]) -> Iterator[tuple[str, VerdictChange]]:
    before = {(renamed.get(one.implementation, one.implementation), one.id): one for one in old.results}
    for result in new.results:
        earlier = before.pop((result.implementation, result.id), None)
        if kind := _kind(earlier, result):
            was = earlier.status if earlier else ABSENT
            yield kind, VerdictChange(result.implementation, result.id, was, result.status, _message(result))
    for (name, vector_id), result in before.items():
        yield "removed", VerdictChange(name, vector_id, result.status, ABSENT, "")


def diff_reports(old: Report, new: Report) -> Diff:
    """Pair the implementations by name, or a lone one with a lone one, and their results by vector id."""
    pairs = _pairs(old, new)
    renamed = {pair.old.name: pair.new.name for pair in pairs if pair.old and pair.new}
    changes: dict[str, list[VerdictChange]] = {kind: [] for kind in KINDS}
    for kind, change in _changes(old, new, renamed):
        changes[kind].append(change)
    known = set(summary.problems(old))
    known |= {one._replace(message=one.message.replace(*names, 1)) for one in known for names in renamed.items()}
    return Diff(old, new, pairs, changes, tuple(one for one in summary.problems(new) if one not in known))
