"""Write the difference between two reports for a terminal."""

from collections.abc import Iterator

from fairvec.core.reports.logs import inert_text
from fairvec.core.text import shorten
from fairvec.replay.reports import summary
from fairvec.replay.reports.diffing import Diff, VerdictChange

_VERDICTS = {
    "regressed": "Regressed.",
    "coverage-lost": "Nothing newly fails, but less was compared.",
    "no-regression": "No regression.",
}


def _moved(label: str, old: str, new: str) -> Iterator[str]:
    if old != new:
        yield f"{label}: {old} → {new}"


def _section(kind: str, changes: list[VerdictChange], most: int | None, named: bool) -> Iterator[str]:
    yield ""
    yield f"{kind.replace('_', ' ').capitalize()}: {len(changes):,}"
    for change in changes[:most]:
        place = f"{change.id} on {change.implementation}" if named else change.id
        message = f": {shorten(change.message)}" if change.message else ""
        yield f"  - {place} ({change.old} → {change.new}){message}"
    if most is not None and len(changes) > most:
        yield f"  and {len(changes) - most:,} more; --all lists them"


def _lines(diff: Diff, most: int | None) -> Iterator[str]:
    yield f"Old: {diff.old.status} ({summary.counts(diff.old.tally)})"
    yield f"New: {diff.new.status} ({summary.counts(diff.new.tally)})"
    for pair in diff.pairs:
        old, new = (f"{one.name} {summary.version_of(one)}" if one else "absent" for one in pair)
        yield from _moved("Implementation", old, new)
    yield from _moved("Kit", diff.old.kit_version, diff.new.kit_version)
    yield from _moved("Vectors", diff.old.vectors_sha256[:12], diff.new.vectors_sha256[:12])
    for problem in diff.new_problems:
        yield f"New problem. {summary.problem_label(problem)}: {problem.message}"
    for kind, changes in diff.changes.items():
        if changes:
            yield from _section(kind, changes, most, named=len(diff.pairs) > 1)
    yield ""
    yield _VERDICTS[diff.status]


def diff_text(diff: Diff, most: int | None = 10) -> str:
    """Write the difference, with at most so many vectors of each kind."""
    return "".join(f"{inert_text(line)}\n" for line in _lines(diff, most))
