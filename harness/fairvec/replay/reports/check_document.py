"""The report of a check as a document: the causes, the table, and what was not compared."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from fairvec.core.data import page_path
from fairvec.core.reports.document import Code, Count, Grid, Point, ReportDocument, Section, Tone
from fairvec.core.text import plural, shorten, show
from fairvec.faults.cause import Cause
from fairvec.replay.check.report import NOTICE, Problem, Report, Result, Tally
from fairvec.replay.reports import summary
from fairvec.replay.reports.comparing import between_implementations

IN_FULL, IN_BRIEF = 5, 12
"""How many causes a terminal shows in full, and how many in all."""
MOST_ON_A_PAGE, LISTED_ON_A_PAGE = 100, 10
LINE_WIDTH = 300


def failure_facts(result: Result, *, detailed: bool) -> Iterator[tuple[str, str]]:
    """Tell of one failure: its input, the layers that were compared, and how to repeat it."""
    yield "Input:", Code(show(result.input, summary.VALUE_WIDTH if detailed else LINE_WIDTH))
    if detailed:
        yield "Expected:", Code(show(result.expected, summary.VALUE_WIDTH))
        yield "Actual:", Code(show(summary.actual_of(result), summary.VALUE_WIDTH))
    for layer in result.layers:
        if layer.status != "not-compared" and layer.detail != result.message:
            yield layer.name, layer.detail if layer.status == "differs" else f"match {layer.detail}".rstrip()
    yield "Repeat:", Code(result.repeat)


def cause_facts(cause: Cause) -> list[tuple[str, str]]:
    """Say what to do about a cause."""
    return [("Fix:", cause.fix), ("Rule:", Code(cause.rule and page_path(cause.rule)))]


def _example(result: Result) -> str:
    return shorten(f"{result.id}: {result.message or result.reason}", LINE_WIDTH)


def _causes(report: Report, room: str, labels: Mapping[str, str]) -> Iterator[Point | str]:
    """Give each cause with its plainest failure. Where outcomes are wrong, the other causes get a line each."""
    findings = summary.findings(report)
    engines = {one.name: f"{labels[one.name]} {one.version}".strip() for one in report.implementations}
    shown = findings if room == "all" else findings[: IN_BRIEF if room == "terminal" else MOST_ON_A_PAGE]
    for number, finding in enumerate(shown):
        cause, example = finding.cause, finding.results[0]
        where = f"{finding.extent()} of {engines[cause.implementation]}, in {summary.some(finding.schemes())}"
        is_lesser = example.reason == "not-refused" and findings[0].results[0].reason != "not-refused"
        if room == "terminal" and (number >= IN_FULL or is_lesser):
            yield Point(f"✗ {shorten(cause.headline(), LINE_WIDTH)} {where}, such as {example.id}", "failed")
            continue
        detailed = room == "page" or report.tally.failed == 1
        facts = [("Where:", where), ("Example:", _example(example)), *failure_facts(example, detailed=detailed)]
        facts += cause_facts(cause)
        if room == "page":
            facts.append(("Likewise:", summary.some([one.id for one in finding.results[1:]], LISTED_ON_A_PAGE)))
        yield Point(cause.headline(), "failed", facts, {"cause": str(number)})
        if room == "all":
            for one in finding.results[1:]:
                yield Point(_example(one), "failed", [*failure_facts(one, detailed=True)])
    if room != "all" and (left_off := report.tally.failed - len(shown)):
        more = f", with {plural(len(findings) - len(shown), 'more cause')}" if len(findings) > len(shown) else ""
        yield f"Left off: {plural(left_off, 'failure')}{more}. --all prints them, and the JSON report has them."


def _cell(tally: Tally, scheme: str, name: str) -> Point:
    tone: Tone = "failed" if tally.failed else "passed" if tally.passed else "incomplete"
    return Point(summary.counts(tally), tone, selects={"scheme": scheme, "implementation": name})


def _table(report: Report, labels: Mapping[str, str]) -> Iterator[Grid]:
    compared = summary.compared(report)
    rows: list[Sequence[str | Point]] = [
        [scheme, *(_cell(row[name], scheme, name) if name in row else "" for name in labels)]
        for scheme, row in sorted(compared.items(), key=lambda item: not any(one.failed for one in item[1].values()))
    ]
    if rows:
        yield Grid(["scheme", *labels.values()], rows)


def _gaps(report: Report, labels: Mapping[str, str]) -> Iterator[Grid]:
    """Give a row to each reason, with a count for each implementation."""
    rows: list[Sequence[str | Point]] = []
    for gap in summary.gaps(report):
        counts = Counter(one.implementation for one in gap.results)
        cells = [Point(f"{counts[name]:,}", selects={"reason": gap.reason, "implementation": name}) for name in labels]
        rows.append([gap.reason, *cells, gap.detail()])
    if rows:
        yield Grid(["not compared", *(labels.values() if len(labels) > 1 else ["vectors"]), "what"], rows)


def _relabelled(point: Point, labels: Mapping[str, str]) -> Point:
    """Put the short names into a sentence."""
    pattern = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    return point._replace(title=re.sub(pattern, lambda found: labels.get(found[0], ""), point.title))


def problem_point(problem: Problem) -> Point:
    """Say what is wrong with a run as a whole."""
    return Point(f"{summary.problem_label(problem)}: {problem.message}", "failed" if problem.fails else "incomplete")


def check_document(report: Report, room: str = "page") -> ReportDocument:
    """Build the document for a `terminal`, for a `page`, or with `all` failures."""
    tally, labels = report.tally, summary.labels([one.name for one in report.implementations])
    last = [*map(Point, (*summary.scant(report), *report.notes)), *map(problem_point, summary.problems(report))]
    ran = f"{summary.some([one.name for one in report.implementations], 6)} on {summary.schemes_compared(report)}"
    counts = f"{tally.passed:,} passed, {tally.failed:,} failed, {tally.not_compared:,} not compared"
    between = [_relabelled(one, labels) for one in between_implementations(report)]
    return ReportDocument(
        "fairvec",
        report.status,
        f"{counts} ({shorten(ran, LINE_WIDTH)})",
        [
            Count(tally.failed, "failed", "failed"),
            Count(tally.passed, "passed", "passed"),
            Count(tally.not_compared, "not compared", "incomplete"),
        ],
        [(one.name, summary.version_of(one)) for one in report.implementations],
        [_relabelled(one, labels) for one in last],
        [
            Section("Causes", [*_causes(report, room, labels)]),
            Section("Schemes", [*_table(report, labels), *between]),
            Section("Not compared", [*_gaps(report, labels)]),
        ],
        {"kit_version": report.kit_version, "vectors_sha256": report.vectors_sha256, "notice": NOTICE},
    )
