"""Write a score for a person to read."""

from collections.abc import Iterator

from fairvec.core.text import plural
from fairvec.faults.scoring import FAILING, FaultScore, FormScore, Score

MOST_IDS = 3
HEADINGS = ("Scheme", "Vectors", "Faults", "By round", "Other ops only", "Survive")
NEXT_STEP = (
    "`fairvec vectors generate --effort 1` writes a witness for each common fault, "
    "`fairvec vectors mine --condition survivors` finds seeds for the rare ones, "
    "and `fairvec vectors add` takes an input of your own."
)


def _table(score: Score) -> Iterator[str]:
    rows: list[tuple[object, ...]] = [HEADINGS]
    for scheme, vectors in score.vectors.items():
        count = score.count(scheme)
        survive = sum(count[status] for status in FAILING)
        applicable = count["caught"] + count["beyond-round"] + survive
        rows.append((scheme, f"{vectors:,}", applicable, count["caught"], count["beyond-round"], survive))
    width = max(len(str(row[0])) for row in rows)
    for first, *rest in rows:
        cells = (f"{cell!s:>{len(heading)}}" for cell, heading in zip(rest, HEADINGS[1:], strict=True))
        yield "  ".join([f"{first!s:<{width}}", *cells])


def _ids(ids: tuple[str, ...]) -> str:
    return ", ".join(ids[:MOST_IDS]) + (f" and {len(ids) - MOST_IDS:,} more" if len(ids) > MOST_IDS else "")


def _fate(form: FormScore) -> str:
    if form.status == "caught":
        others = f"; in other ops by {plural(len(form.by_other_ops), 'vector')}" if form.by_other_ops else ""
        return f"caught by {_ids(form.by_round)}{others}"
    return {
        "survives": "no vector catches it",
        "survives-round": f"no round catches it, though a seed can be found; caught by {_ids(form.by_other_ops)}",
        "beyond-round": f"caught by {_ids(form.by_other_ops)}; no round can, since {form.reason}",
        "not-applicable": f"no fault here, since {form.reason}",
    }[form.status]


def _lines(fault: FaultScore, every_form: bool) -> Iterator[str]:
    mark = "✗" if fault.status in FAILING else "-" if fault.status == "not-applicable" else "✓"
    if not fault.forms:
        yield f"{mark} {fault.scheme}  {fault.fault}: does not apply, since {fault.reason}"
    for form in fault.forms:
        if every_form or form.status in FAILING:
            mark = "✗" if form.status in FAILING else "-" if form.status == "not-applicable" else "✓"
            yield f"{mark} {fault.scheme}  {fault.fault}{f' ({form.form})' if form.form else ''}: {_fate(form)}"


def _beyond_round(score: Score) -> Iterator[str]:
    by_reason: dict[str, list[str]] = {}
    for fault in score.faults:
        if fault.status == "beyond-round":
            by_reason.setdefault(fault.reason, []).append(fault.fault)
    if by_reason:
        yield from ("", "Other ops only:")
        yield from (f"  {', '.join(names)}: {reason}" for reason, names in by_reason.items())


def score_text(score: Score) -> str:
    """Write the counts by scheme and each survivor; a complete score also says what catches each form."""
    lines = list(_table(score))
    if len(score.vectors) == 1 and not score.complete:
        lines += _beyond_round(score)
    shown = [one for one in score.faults if score.vectors[one.scheme] and (score.complete or one.status in FAILING)]
    empty = [f"✗ {scheme} has no vector" for scheme, vectors in score.vectors.items() if not vectors]
    if details := empty + [line for fault in shown for line in _lines(fault, score.complete)]:
        lines += ["", *details]
    count = score.count()
    if survive := sum(count[status] for status in FAILING):
        lines += ["", f"{plural(survive, 'fault')} survived, {count['survives-round']:,} only in round. {NEXT_STEP}"]
    elif count["caught"] or count["beyond-round"]:
        lines += ["", "No fault survives."]
        if len(score.vectors) > 1 and not score.complete:
            lines[-1] += " With one --scheme, it says why some need an op other than round."
        if unshown := sum(form.unshown for one in score.faults for form in one.forms):
            lines.append(
                f"Not counted: {plural(unshown, 'form')} that changed no answer in the search, and may be harmless "
                "or only rare. witnesses.json lists each under `unreached`."
            )
    else:
        lines += ["", "Nothing was scored: no fault that was asked for applies."]
    return "\n".join(lines)
