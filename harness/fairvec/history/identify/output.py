"""Write what `identify` found."""

from collections.abc import Iterator

from fairvec.core.text import plural, show
from fairvec.history.identify.rounds import MAX_ROUNDS
from fairvec.history.identify.search import Fit, Identification
from fairvec_reference.inputs import Json

MAX_LISTED, MAX_ON_A_LINE = 8, 4
_HEADLINES = {
    "identified": "Identified. Every round is given by:",
    "partial": "Identified in part. Every round's result is given by:",
    "too-few": "Too few rounds to tell. Every round is given by:",
}


def _fit_lines(fit: Fit) -> list[str]:
    changes = [f"no {key}" if value is None else f"{key}: {show(value)}" for key, value in fit.changes.items()]
    like = f"  {fit.like or 'a new scheme'}"
    if len(changes) > MAX_ON_A_LINE:
        return [f"{like}, with", *(f"    {change}" for change in changes)]
    return [f"{like}, with {', '.join(changes)}" if changes else like]


def identification_lines(found: Identification) -> Iterator[str]:
    """Tell a person what fits, how sure that is, and what is left open."""
    rounds, tried = plural(found.rounds, "round"), plural(found.tried, "candidate")
    if found.status == "none":
        yield f"None of {tried} gives every round."
        yield from found.notes
        if found.closest:
            scheme, count = found.closest
            yield f"Closest: {scheme} gives the result of {count} of {rounds}, so the stream fits. Look at the others."
        elif not found.notes:
            yield "No layer fits, not even the digests. Check the seeds and nonces, or describe the game for --like."
        yield from ["A table of prizes can take 400 rounds to find."] * (
            found.rounds < MAX_ROUNDS and not found.closest
        )
        yield f"Tried as the result: {', '.join(found.columns)}. To try another, name it as in --column roll=HEADER."
        return
    yield _HEADLINES[found.status]
    yield from (line for fit in found.fits[:MAX_LISTED] for line in _fit_lines(fit))
    if len(found.fits) > MAX_LISTED:
        yield f"  and {len(found.fits) - MAX_LISTED:,} more"
    yield from found.notes
    if found.status == "too-few":
        yield f"With {rounds} and {tried}, a fit could be luck. Record more, with other nonces."
        return
    if len(found.fits) > 1:
        yield f"These {rounds} do not tell them apart; they may differ only on rare rounds."
    if found.unfixed:
        yield f"The {rounds} do not fix these. The file that --out writes marks each, and accuses no one on it:"
        yield from (f"  {one}" for one in found.unfixed)
    if found.left_out:
        yield f"No rule was found for {', '.join(found.left_out)}: not compared, and left out of the file."


def identification_json(found: Identification) -> Json:
    """Give the result as `--format json` writes it."""
    return {
        **found._asdict(),
        "luck": f"{float(found.luck):.3g}",
        "fits": [fit._asdict() for fit in found.fits[:MAX_LISTED]],
        "fit_count": len(found.fits),
        "closest": found.closest and dict(zip(("scheme", "rounds"), found.closest, strict=True)),
    }
