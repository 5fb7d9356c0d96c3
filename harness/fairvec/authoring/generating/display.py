"""Say what a search could not reach."""

import re
from collections.abc import Iterator, Sequence

from fairvec.authoring.generating.api import GeneratedFile
from fairvec.core.text import plural
from fairvec.core.vectors.searches import Unreached
from fairvec.games.faults import all_faults
from fairvec.games.missed import mining_command

MOST_LISTED = 6


def _listed(some: Sequence[Unreached]) -> Iterator[str]:
    """Word a mutant by its form, less the number that tells it from its like, and another fault by its cause."""
    faults, lines = all_faults(), dict[str, str]()
    for one in some:
        is_mutant = one.form.startswith(("in `", "in a `")) or one.fault not in faults
        does = re.sub(r" \(\d+\)$", "", one.form) if is_mutant else faults[one.fault].cause.removesuffix(".")
        lines.setdefault(f"    {one.fault}: {does}", f"; {one.why}" * one.findable)
    yield from map("".join, listed := [*lines.items()][:MOST_LISTED])
    yield from [f"    and {len(some) - len(listed)} more"] * (len(some) > len(listed))


def unreached_lines(file: GeneratedFile, scheme: str) -> Iterator[str]:
    """Sort the mistakes that no round shows by what can be done about them, and list the steps' own mistakes."""
    findable = [one for one in file.unreached if one.findable]
    unshown = [one for one in file.unreached if one.unshown and not one.findable]
    if file.unreached:
        count = plural(len(file.unreached), "mistake")
        yield f"Of what an engine could get wrong, the rounds of {file.scheme} miss {count} (see {file.path}):"
    if findable:
        yield f"  {len(findable)} would show in a rarer round. To search for those: {mining_command(scheme)}"
        yield from _listed(sorted(findable, key=lambda one: not one.form.startswith("in ")))
    if unshown:
        longer = "; the search ran out, and --effort 5 makes it five times as long"
        yield f"  {len(unshown)} changed no answer, and may be harmless{longer * any(one.cut_short for one in unshown)}"
        yield from _listed(unshown)
    others = [one for one in file.unreached if not one.findable and not one.unshown]
    if others:
        yield f"  {len(others)} show in no round that the search knows how to find"
        yield from _listed(sorted((one for one in others if one.form.startswith("in `")), key=lambda one: not one.cell))
    for mistake in file.mistakes:
        yield f"warning: the steps fail on a valid input, which a `require` should refuse: {mistake}"
