"""What every format says about a check, grouped and worded once."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from fairvec.core.data import page_path
from fairvec.core.text import plural, shorten, show
from fairvec.engines.base import Identity
from fairvec.faults.cause import Cause
from fairvec.replay.check.report import Problem, Report, Result, Tally, urgency

VALUE_WIDTH = 2000
NAME_WIDTH, DETAIL_WIDTH, MOST_KINDS = 32, 200, 2
ADVICE = {"advisory": ". --strict makes these fail"}
LEFT_OUT = "some-fields-left-out"


class Finding(NamedTuple):
    """One cause in one implementation, over all the schemes that it shows in, with the plainest failure first."""

    cause: Cause
    results: Sequence[Result]
    failures: int
    """How many failures the implementation has in all."""

    def schemes(self) -> list[str]:
        """Name the scheme of each failure."""
        return [result.scheme for result in self.results]

    def extent(self) -> str:
        """Say how much it accounts for."""
        return f"{len(self.results):,} of {plural(self.failures, 'failure')}"


class Gap(NamedTuple):
    """The vectors that were not compared, or not in full, for one reason."""

    reason: str
    results: Sequence[Result]
    answered: Collection[tuple[str, str]]
    """Each implementation with each scheme of which it had anything compared."""

    def detail(self) -> str:
        """Name what is unsupported or left out, or else the commonest kinds of message."""
        results = self.results
        if self.reason == "unsupported":
            ops = some([one.op for one in results if (one.implementation, one.scheme) in self.answered], 9)
            schemes = some([one.scheme for one in results if (one.implementation, one.scheme) not in self.answered], 4)
            return "; ".join(filter(None, (ops and f"ops: {ops}", schemes and f"schemes: {schemes}")))
        if self.reason in (LEFT_OUT, "fields-left-out"):
            fields = some([field for result in results for field in result.left_out])
            return f"{fields} (the other fields agree)" if self.reason == LEFT_OUT else fields
        has_kinds = self.reason in ("advisory", "never-accepted", "outside-binding", "allowed-refusal")
        kinds = Counter(one.message.partition(": ")[0] if has_kinds else one.message for one in results if one.message)
        named = [kind for kind, _ in kinds.most_common(MOST_KINDS)] + ["others"] * (len(kinds) > MOST_KINDS)
        return shorten("; ".join(named), DETAIL_WIDTH) + ADVICE.get(self.reason, "")


def labels(names: Sequence[str]) -> dict[str, str]:
    """Give each implementation a short name: a long command loses its folders, and if need be its end."""
    short = [name if len(name) <= NAME_WIDTH else re.sub(r"(?<![^\s'\"])[^\s:'\"]*/(?=\S)", "", name) for name in names]
    short = [one if len(one) <= NAME_WIDTH else f"{one[:NAME_WIDTH]}…" for one in short]
    return {
        name: one if short.count(one) == 1 else f"{one} #{number}"
        for number, (name, one) in enumerate(zip(names, short, strict=True), 1)
    }


def some(names: Sequence[str], most: int = 6) -> str:
    """List the first few distinct names, and count the rest."""
    distinct = list(dict.fromkeys(names))
    return ", ".join(distinct[:most]) + (f" and {len(distinct) - most:,} more" if len(distinct) > most else "")


def version_of(identity: Identity) -> str:
    """Write what an implementation said of itself."""
    engine = identity.engine if identity.engine != identity.name else ""
    return f"{engine} {identity.version or '(no version given)'}".strip()


def counts(tally: Tally) -> str:
    """Write the counts that are not zero, the worst first."""
    parts = ((tally.failed, "failed"), (tally.passed, "passed"), (tally.not_compared, "not compared"))
    return ", ".join(f"{count:,} {word}" for count, word in parts if count) or "nothing compared"


def problems(report: Report) -> tuple[Problem, ...]:
    """List what is wrong with the run as a whole; an incomplete run always has something."""
    if report.status == "incomplete" and not report.problems:
        return (Problem(fails=False, message="Nothing was compared"),)
    return report.problems


def problem_label(problem: Problem) -> str:
    """Say what a problem does to the run."""
    return "Fails the run" if problem.fails else "Incomplete"


def _urgency(result: Result) -> tuple[bool, ...]:
    return urgency(result.reason, result.op, result.input or {})


def findings(report: Report) -> list[Finding]:
    """Merge the causes that differ only by scheme. Wrong outcomes on ordinary inputs go first."""
    left = {(one.implementation, one.id): one for one in report.failures}
    failed = Counter(name for name, _ in left)
    groups: dict[Cause, list[Result]] = {}
    for cause in report.causes:
        results = [left.pop(key) for name in cause.explains if (key := (cause.implementation, name)) in left]
        groups.setdefault(cause._replace(scheme="", explains=(), failures=0), []).extend(results)
    for result in left.values():
        groups.setdefault(Cause("", (), "", "", "", (), 0, implementation=result.implementation), []).append(result)
    merged = [
        Finding(cause, sorted(results, key=_urgency), failed[cause.implementation])
        for cause, results in groups.items()
        if results
    ]
    return sorted(merged, key=lambda one: (_urgency(one.results[0]), not one.cause.faults, -len(one.results)))


def causes_by_result(report: Report) -> dict[tuple[str, str], Cause]:
    """Give the cause of each failure, by its implementation and id."""
    return {(cause.implementation, name): cause for cause in report.causes for name in cause.explains}


def compared(report: Report) -> dict[str, dict[str, Tally]]:
    """Give the rows of the table in which anything was compared."""
    return {name: row for name, row in report.table.items() if any(one.passed or one.failed for one in row.values())}


def schemes_compared(report: Report) -> str:
    """Name the schemes of which anything was compared, or count them."""
    schemes = compared(report)
    return ", ".join(schemes) if 0 < len(schemes) <= 4 else plural(len(schemes), "scheme")


def scant(report: Report) -> Iterator[str]:
    """Say where limits left most of a scheme out."""
    beyond = Counter((one.implementation, one.scheme) for one in report.results if one.reason == "outside-limits")
    for (name, scheme), count in beyond.items():
        tally = report.table[scheme][name]
        if count > (done := tally.passed + tally.failed):
            share = f"Only {done:,} of {sum(tally):,} vectors of {scheme} were compared on {name}"
            yield f"{share}: its limits leave out {count:,}."


def gaps(report: Report) -> list[Gap]:
    """Group all that was not compared, the largest group first and what passed in part last."""
    groups: dict[str, list[Result]] = {}
    for result in report.results:
        if result.status == "not-compared" or (result.status == "passed" and result.left_out):
            groups.setdefault(result.reason or LEFT_OUT, []).append(result)
    answered = {
        (name, scheme) for scheme, row in report.table.items() for name, one in row.items() if one.passed or one.failed
    }
    found = [Gap(reason, results, answered) for reason, results in groups.items()]
    return sorted(found, key=lambda gap: (gap.reason == LEFT_OUT, -len(gap.results)))


def actual_of(result: Result) -> object:
    """Give the output that a failure got or, if there was none, the whole reply."""
    return (result.actual or {}).get("output", result.actual)


def failure_lines(result: Result, cause: Cause | None = None) -> Iterator[str]:
    """Tell all about one failure. Each line starts with a label, so no adapter's text starts one."""
    rows = [("why", ": ".join(filter(None, (result.reason, result.message))))]
    if cause:
        rows += [("cause", cause.headline()), ("fix", cause.fix), ("rule", cause.rule and page_path(cause.rule))]
    rows += [(layer.name, ": ".join(filter(None, (layer.status, layer.detail)))) for layer in result.layers]
    values = {"input": result.input, "expected": result.expected, "actual": actual_of(result)}
    rows += [(label, show(value, VALUE_WIDTH)) for label, value in values.items() if value is not None]
    rows += [("left out", ", ".join(result.left_out)), ("repeat", result.repeat)]
    return (f"{label:9} {text}" for label, text in rows if text)


def not_compared_text(result: Result) -> str:
    """Say why one vector was not compared."""
    return f"not compared ({result.reason})" + (f": {result.message}" if result.message else "")
