"""Say which faults a suite would miss although a seed could be found for them, from what its files record."""

import shlex
from collections.abc import Sequence

from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.text import plural
from fairvec.core.vectors.model import Suite, Vector
from fairvec.core.vectors.searches import Unreached

MOST_NAMED = 4


def mining_command(scheme: str) -> str:
    """Give the command that mines for such faults."""
    return f"fairvec vectors mine --scheme {shlex.quote(scheme)} --condition survivors"


def still_unreached(scheme: Scheme, listed: Sequence[Unreached], vectors: Sequence[Vector]) -> Sequence[Unreached]:
    """Leave out each findable fault that a mined or added round has caught since."""
    faults = {one.fault for one in listed if one.findable or one.cell}
    mined = [one for one in vectors if one.op == "round" and ("/mined/" in one.id or "/added/" in one.id)]
    if not faults or not mined:
        return listed
    from fairvec.games.faults import faulty_engine  # slow to import

    faulty = faulty_engine(scheme, faults)
    caught = {(one.fault.id, one.form.name) for one in faulty.models if faulty.catches(one, mined, 1)}
    return [one for one in listed if (one.fault, one.form) not in caught]


def search_cut_short(suite: Suite, schemes: Sequence[Scheme]) -> str:
    """Give one line for all the schemes whose rules are too long for the search to have covered them, or nothing."""
    if not (long := [one for one in schemes if any(gap.cut_short for gap in suite.unreached.get(one.id, ()))]):
        return ""
    command = shlex.join(["fairvec", "fuzz", *(word for one in long for word in ("--scheme", one.argument))])
    return (
        f"The vectors of {', '.join(one.id for one in long)} may miss rare cases, as no round was found for some small"
        f" changes to the steps; `{command}` plays more rounds"
    )


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + f" and {len(names) - MOST_NAMED} more" * (len(names) > MOST_NAMED)


def missed_faults(suite: Suite, scheme: Scheme) -> str:
    """Give one line, with the command that settles it, or nothing. The catalogue misses none."""
    if scheme.bundled:
        return ""
    rounds = [one for one in suite.vectors if one.scheme == scheme.id and one.op == "round"]
    if scheme.id not in suite.unreached:
        unrejected = scheme.engine.mapping.rejects and not any("rejection" in one.tags for one in rounds)
        such = " such as reject-missing (no rejection step)" * unrejected
        command = f"fairvec vectors generate --scheme {shlex.quote(scheme.argument)}"
        return f"These vectors of {scheme.id} may miss rare faults{such}; `{command}` searches for them"
    missed = still_unreached(scheme, suite.unreached[scheme.id], rounds)
    lines = []
    if cells := [*dict.fromkeys(one.cell for one in missed if one.cell)]:
        lines.append(f"No round of {scheme.id} pins down {_some(cells)}")
    if faults := sorted({one.fault for one in missed if one.findable}):
        count, command = plural(len(faults), "kind") + " of rare mistake", mining_command(scheme.argument)
        lines.append(f"The rounds of {scheme.id} would miss {count}: {_some(faults)}; `{command}` finds seeds for them")
    return ". ".join(lines)
