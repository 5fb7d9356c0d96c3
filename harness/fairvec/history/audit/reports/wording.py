"""The sentences of an audit's report."""

from collections.abc import Iterator
from itertools import groupby

from fairvec.core.figures import percent
from fairvec.core.text import plural, shorten
from fairvec.history.audit.across.finding import AuditFinding
from fairvec.history.audit.judging.diagnosing import Diagnosis
from fairvec.history.audit.judging.verdict import REASONS
from fairvec.history.audit.reports.report import AuditReport, Reason
from fairvec.history.audit.statistics.summary import Statistics

LABELS = {"failure": "Failure", "incomplete": "Incomplete", "note": "Note"}
REMEDIES = {
    "restated": "A fee, a bonus or another currency may explain it; if so, leave it out with --column HEADER=. If it "
    "is what was credited, audit that, as with --column 'payout=stake + profit'.",
    "bet-state": "Ask the operator for its rule on such bets, and see that it does not single out wins. Then "
    "audit without those rows.",
    "rounded": "If the export rounds for display, ask for the whole figures. If the operator pays in such units, write "
    "that into a copy of the scheme. If amounts count satoshi, divide both, as with --column 'stake=stake / 10**8'.",
    "ambiguous": "Name the number drawn with --column SCHEME:multiplier=HEADER, or write --column SCHEME:multiplier=.",
    "cashed-early": "If the player did leave there, run the command below. To hold each bet to its target, write "
    "--column cashed_at=.",
    "capped": "Look for the cap in the operator's terms. If it is there, give it as in the command below.",
    "reread": "If the command below reads the columns as the export means them, run that.",
    "choice-missing": "Export that column too, or name it, as with --column direction=HEADER.",
    "value-missing": "Get the missing values from the operator. If an empty cell means a default, say so, as with "
    "--column 'payout=payout or 0'.",
    "not-revealed": "Give their server seeds with --seeds FILE, once the player has changed seeds.",
    "no-claim": "If an ignored column holds a result, name it with --column NAME=HEADER.",
    "part-claimed": "Get the missing values from the operator, or write --column NAME= to leave a column out.",
    "assumed": "Ask the operator for its rule, write it into a copy of the scheme (fairvec schemes new --like ID), "
    "and audit with that.",
    "unknown-scheme": "Give a --scheme for each game, and map the export's names with --column scheme=EXPRESSION.",
}


def counts(report: AuditReport) -> str:
    """Write the count of each status."""
    return (
        f"{plural(report.rows, 'row')}: {report.match:,} match, {report.mismatch:,} mismatch, "
        f"{report.not_compared:,} not compared, {report.unreadable:,} unreadable"
    )


def money(report: AuditReport) -> str:
    """Write what was paid too much and too little."""
    parts = (
        f"{one.direction} {f'{one.amount} {one.currency}'.strip()} in {plural(one.rows, 'bet')}" for one in report.money
    )
    if report.money:
        return f"Players were {', and '.join(parts)}."
    payouts = sum(one.rows for one in report.checked if one.column == "payout")
    if not payouts:
        return "No payout was checked."
    if any(one.reason == "restated" for one in report.reasons):
        return "No payout differs, but the record contradicts itself, so ask what was credited."
    if any(one.reason == "commitment" for one in report.reasons):
        return "Under the seeds that were committed to, nothing was overpaid or underpaid."
    return f"Nothing was overpaid or underpaid in the {plural(payouts, 'payout')} compared."


def _opening(report: AuditReport) -> str:
    bets = plural(report.rows, "bet")
    if report.status == "passed":
        which = f"{report.match:,} of {bets}" if report.match < report.rows else f"every bet ({report.rows:,})"
        return f"The history passes: {which} came out as recorded when replayed from the seeds."
    if report.status == "incomplete":
        neither = "The history neither passes nor fails: there is no proof of a fault, but something is left open."
        return f"{neither} {report.match:,} of {bets} came out as recorded."
    if report.mismatch:
        return f"The history fails: in {report.mismatch:,} of {bets}, the record is not what the seeds and rules give."
    return "The history fails: taken together, its bets break a rule of fair play."


def conclusion(report: AuditReport) -> str:
    """Say in plain words what the audit found."""
    left = report.not_compared + report.unreadable
    sentences = [_opening(report), *[f"{left:,} could not be checked."] * bool(left)]
    sentences += [f"{one.title}: {one.times:,}." for one in report.findings if one.severity != "note"]
    if any(one.check.startswith(("commitment", "terminating")) for one in report.not_checked) and report.match:
        sentences.append("Nothing here shows that the seeds were fixed before the bets.")
    return " ".join((*sentences, money(report)))


def open_rows(report: AuditReport) -> Iterator[tuple[str, str]]:
    """Yield why rows that show no fault do not make a pass, each with what settles it."""
    for one in report.reasons:
        if one.status == "unreadable":
            yield reason_title(one), REMEDIES.get(one.reason, "Mend or remove those lines, or export the file again.")
        elif one.status == "not-compared" and not (report.allow_not_compared and report.match and one.is_excusable):
            accept = " To pass without these rows, add --allow-not-compared." * bool(report.match and one.is_excusable)
            yield reason_title(one), REMEDIES[one.reason] + accept
    if not report.rows:
        yield "The history has no rows", "Check the file, and any --sheet or --records."


def reason_title(reason: Reason) -> str:
    """Head the rows of one reason."""
    return f"{reason.status.replace('-', ' ').capitalize()}, {plural(reason.rows, 'row')}: {REASONS[reason.reason]}"


def finding_title(finding: AuditFinding) -> str:
    """Head a finding."""
    return f"{LABELS[finding.severity]}: {finding.title}: {finding.times:,}"


def confirmed(diagnosis: Diagnosis) -> str:
    """Say on how many rows a cause was confirmed."""
    lines = ", ".join(map(str, diagnosis.lines[:5])) + (" and more" if len(diagnosis.lines) > 5 else "")
    verb = "Confirmed on" if diagnosis.cause.faults else "Seen in"
    sampled = f"{diagnosis.sampled:,} sampled mismatching"
    return f"{verb} {len(diagnosis.lines):,} of {sampled} rows of {diagnosis.cause.scheme}: line {lines}."


def checked(report: AuditReport) -> Iterator[str]:
    """List the compared columns of each scheme, with their numbers of rows, and then the checks across rows."""
    for (scheme, rows), some in groupby(report.checked, lambda one: (one.scheme, one.rows)):
        yield f"{', '.join(one.column for one in some)} in {plural(rows, 'row')} of {scheme}"
    if report.checked_across:
        yield f"across rows, {'; '.join(report.checked_across)}"


def names(given: tuple[str, ...]) -> str:
    """List the columns or files that the audit did not use."""
    return shorten(", ".join(shorten(name.strip(), 60) for name in given), 2000)


def statistics(one: Statistics) -> Iterator[str]:
    """Write the return and the test of fit."""
    if one.overall:
        yield f"Return {percent(one.overall[1])} over {plural(one.overall[0], 'round')}"
    if paid := one.returned:
        which = (
            f" if each were cashed out at {one.cash_out}" if one.cash_out else " of the first bets" * bool(one.overall)
        )
        yield (
            f"Return {percent(paid.actual)} over {plural(paid.rounds, 'round')}{which}, against an exact "
            f"{percent(paid.exact)} (95% or more of fair histories: {percent(paid.low)} to {percent(paid.high)})"
        )
    if fit := one.fit:
        test = f"chi-square {fit.chi_square:.1f}, {fit.freedom} d.f., p = {fit.p_value:.3g}"
        yield f"Frequencies of {one.counted}: {test}"
