"""Lay out the report of an audit. A page or a Markdown file is whole in itself, so that it can be handed over."""

from collections.abc import Iterator

from fairvec.core.data import page_path
from fairvec.core.figures import fraction, params_text, percent
from fairvec.core.reports.document import (
    Code,
    Count,
    Grid,
    JunitCase,
    JunitSuite,
    Picture,
    Point,
    ReportDocument,
    Section,
    Tone,
)
from fairvec.core.reports.writers import check_format, write, write_json
from fairvec.core.text import plural, shorten
from fairvec.history.audit.across.finding import Example
from fairvec.history.audit.judging.verdict import RowVerdict
from fairvec.history.audit.reports import wording
from fairvec.history.audit.reports.report import NOTICE, AuditReport
from fairvec.history.audit.statistics.summary import Statistics
from fairvec.history.record import METHOD

SHOWN = {"text": 5, "markdown": 20}
"""The examples that a format shows of each kind, if not all."""
BETS_SHOWN = 12
WIDTH = 600
_TONES: dict[str, Tone] = {"failure": "failed", "mismatch": "failed", "note": ""}

_SIGNATURE = Point("Reviewed by", "", [(label, "_" * 40) for label in ("Name:", "Date:", "Signature:")])

Block = str | Point | Grid | Picture


def _place(report: AuditReport, one: RowVerdict | Example) -> str:
    is_alone = one.file == report.source
    bet = f" (bet {shorten(one.bet_id, 60)})" if isinstance(one, RowVerdict) and one.bet_id else ""
    return f"line {one.line}{bet}:" if is_alone else f"{one.file} line {one.line}{bet}:"


def _faults(report: AuditReport, shown: int | None) -> Iterator[Point]:
    for reason in report.reasons:
        facts = [(_place(report, row), shorten(row.message, WIDTH)) for row in reason.examples[:shown]]
        more = [("and", f"{reason.rows - len(facts):,} more; --rows FILE lists them all")] * (reason.rows > len(facts))
        yield Point(wording.reason_title(reason), _TONES.get(reason.status, "incomplete"), facts + more)
    for finding in report.findings:
        facts = [(_place(report, one), one.message) for one in finding.examples[:shown]]
        if facts or finding.severity != "incomplete":
            advice = [("Meaning:", finding.advice)] * (finding.severity != "incomplete")
            yield Point(wording.finding_title(finding), _TONES.get(finding.severity, "incomplete"), facts + advice)
    for one in report.diagnoses:
        rule = Code(page_path(one.cause.rule)) if one.cause.rule else ""
        yield Point(
            one.cause.headline(), "", [("Rows:", wording.confirmed(one)), ("Fix:", one.cause.fix), ("Rule:", rule)]
        )


def _problems(report: AuditReport) -> Iterator[Point]:
    """Yield what is left open, with what settles it. Failures are in the conclusion."""
    for title, remedy in wording.open_rows(report) if report.status == "incomplete" else ():
        yield Point(title, "incomplete", [("Next:", remedy)])
    for one in report.findings:
        if one.severity == "incomplete":
            yield Point(f"{one.title}: {one.times:,}", "incomplete", [("Next:", one.advice)])
    if report.advice:
        words, _, command = report.advice.partition(" Check that they fit, then run: ")
        tone: Tone = "incomplete" if report.status == "incomplete" else ""
        yield Point(f"{words} Check that they fit, then run:", tone, [("", Code(command))])


def _coverage(report: AuditReport) -> list[tuple[str, str]]:
    return [
        *(("Compared:", text) for text in wording.checked(report)),
        *(("Not checked:", f"{one.check} ({one.why})") for one in report.not_checked),
        *[("Columns ignored:", wording.names(report.ignored_columns))] * bool(report.ignored_columns),
        *[("Files not read:", wording.names(report.unread_files))] * bool(report.unread_files),
    ]


def _plot(one: Statistics) -> Picture:
    from fairvec.pricing.plots.drawing import Panel, Series, draw

    names = [row.outcome for row in one.frequencies]
    observed = Series("observed", names, [row.observed for row in one.frequencies], "bars")
    expected = Series("expected", names, [float(row.expected) for row in one.frequencies], "dots")
    panel = Panel(f"Frequencies in {one.scheme}", one.counted, "rounds", [observed, expected])
    return Picture(f"Observed and expected frequencies of {one.counted}", draw([panel], "svg"))


def _odds(one: Statistics, with_plot: bool) -> Iterator[Block]:
    yield Point(f"{one.scheme}, {plural(one.rounds, 'round')}", "", [("", text) for text in wording.statistics(one)])
    if one.odds:
        rows = [
            (
                params_text(bet.params) or "any",
                f"{bet.rounds:,}",
                f"{percent(bet.mean_return, 4)} ({fraction(bet.mean_return, 100)})",
                percent(bet.profit_chance, 4),
            )
            for bet in one.odds[:BETS_SHOWN]
        ]
        yield Grid(("Bet", "Rounds", "Exact return", "Chance of a profit"), rows)
    if one.frequencies and with_plot:
        yield _plot(one)
    if one.frequencies:
        counts = [
            (row.outcome, percent(row.expected / one.rounds, 4), f"{float(row.expected):,.1f}", f"{row.observed:,}")
            for row in one.frequencies
        ]
        yield Grid((one.counted.capitalize(), "Exact chance", "Expected", "Observed"), counts)


def _basis(report: AuditReport) -> Iterator[Block]:
    yield Point(
        "This audit",
        "",
        [
            ("Date:", f"{report.date} (UTC)"),
            ("Made with:", f"fairvec {report.kit_version}"),
            ("Command:", Code(report.command)),
        ],
    )
    for one in report.schemes_used:
        facts = [
            ("File's SHA-256:", Code(one.sha256)),
            ("Salt:", Code(one.salt or "")),
            ("Params:", params_text(one.params)),
        ]
        yield Point(f"Scheme {one.id}" + f": {one.title}" * (one.title != one.id), "", facts)
    for file in report.inputs:
        yield Point(
            f"File of {file.role}: {file.file}", "", [("Bytes:", f"{file.bytes:,}"), ("SHA-256:", Code(file.sha256))]
        )


def _sections(report: AuditReport, format: str) -> list[Section]:
    faults = Section("Findings", list(_faults(report, SHOWN.get(format))))
    if format == "text":
        figures = [f"{one.scheme}: {text}" for one in report.statistics for text in wording.statistics(one)]
        figures += ["These figures leave out the rows that mismatch."] * bool(figures and report.mismatch)
        coverage = [f"{label} {text}" for label, text in _coverage(report)]
        return [faults, Section("", coverage), Section("", figures + [wording.money(report)] * bool(report.money))]
    note = "These figures leave out the rows that mismatch. They are for reading, and are no part of the verdict."
    odds = [block for one in report.statistics for block in _odds(one, format == "html")]
    return [
        Section("What was and was not checked", [METHOD, Point("Checks", "", _coverage(report)), NOTICE]),
        Section("Money", [Point(wording.money(report))]),
        faults,
        Section("Odds and returns", [note, *odds] if odds else []),
        Section("Record", [*_basis(report), *[_SIGNATURE] * (format == "html")]),
    ]


def _cases(report: AuditReport) -> Iterator[JunitCase]:
    """Give a case for each reason, finding and check, since rows are too many."""
    if report.match:
        compared = [f"Compared: {text}" for text in wording.checked(report)]
        yield JunitCase("audit.rows", "match", lines=[f"Matched: {plural(report.match, 'row')}", *compared])
    causes = [f"Diagnosis: {one.cause.headline()} {wording.confirmed(one)}" for one in report.diagnoses]
    for reason in report.reasons:
        lines = [f"At {_place(report, row)} {row.message}" for row in reason.examples]
        case = JunitCase("audit.rows", reason.reason, "skipped", wording.reason_title(reason), reason.status, lines)
        if reason.status == "mismatch":
            case = case._replace(outcome="failure", lines=causes + lines)
        yield case._replace(outcome="error") if reason.status == "unreadable" else case
    for one in report.findings:
        lines = [wording.finding_title(one), *(f"At {_place(report, place)} {place.message}" for place in one.examples)]
        if one.severity != "incomplete":
            yield JunitCase(
                "audit.across", one.kind, "passed" if one.severity == "note" else "failure", lines[0], one.kind, lines
            )
    yield from (JunitCase("audit.not-checked", one.check, "skipped", one.why) for one in report.not_checked)


def audit_document(report: AuditReport, format: str) -> ReportDocument:
    """Give the report as a format shows it."""
    counts = [
        Count(report.rows, "bets"),
        Count(report.match, "match", "passed"),
        Count(report.mismatch, "mismatch", "failed"),
        Count(report.not_compared, "not compared", "incomplete"),
        Count(report.unreadable, "unreadable", "incomplete"),
    ]
    kinds = "".join(f"; {one.kind}" for one in report.findings if one.severity != "note")
    files = [one.file for one in report.inputs if one.role == "bets"]
    subject = files[0] if len(files) == 1 else f"{files[0]} and {plural(len(files) - 1, 'more file')}"
    record = {"kit_version": report.kit_version, "date": report.date}
    suites = []
    if format == "junit":
        record |= {"command": report.command, "counts": wording.counts(report), "notice": NOTICE}
        record |= {"ignored_columns": wording.names(report.ignored_columns)}
        record |= {f"sha256 of {one.file}": one.sha256 for one in report.inputs}
        suites = [JunitSuite(subject, list(_cases(report)))]
    return ReportDocument(
        "fairvec audit",
        report.status,
        wording.counts(report) + kinds,
        counts,
        [(subject, ", ".join(report.schemes))],
        [*[Point(wording.conclusion(report))] * (format in ("html", "markdown")), *_problems(report)],
        _sections(report, format),
        record,
        suites,
    )


def render_audit(report: AuditReport, format: str) -> str:
    """Write a report as text, json, junit, markdown or html."""
    check_format(format)
    return (
        write_json(report.to_json(), indent=2) + "\n"
        if format == "json"
        else write(audit_document(report, format), format)
    )
