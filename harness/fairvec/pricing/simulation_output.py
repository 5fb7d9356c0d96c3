"""Write a finished ledger as JSON, or for a person to read."""

from collections.abc import Iterator

from fairvec.core.figures import heading, paragraphs, table
from fairvec.core.text import plural, printable, shorten
from fairvec.pricing.simulation import Simulation
from fairvec.pricing.stored_paths import PathDifference, PathsCheck
from fairvec_reference.decimals import units_text
from fairvec_reference.inputs import Json
from fairvec_reference.maths.answers import ledger_output
from fairvec_reference.maths.ledger import Ledger, Path
from fairvec_reference.maths.reading import CENT_PLACES


def _money(cents: int) -> str:
    return units_text(cents, CENT_PLACES)


def _rows(played: Ledger) -> int:
    return sum(policy.rounds_played for policy in played.policies)


def ledger_json(scheme_id: str, played: Ledger) -> Json:
    """Give a ledger's inputs, and the output of the op `ledger`."""
    plan = played.plan
    return {
        "scheme": scheme_id,
        "seed": str(plan.seed),
        "rounds": plan.rounds,
        "bankroll": _money(plan.bankroll),
        "stake": _money(plan.stake),
        "settlement_rows": _rows(played),
        **ledger_output(played),
    }


def simulation_json(run: Simulation) -> Json:
    """Give the document that `simulate --format json` writes."""
    document = ledger_json(run.scheme.id, run.ledger)
    if check := run.check:
        first = [
            {"line": line, "fresh": fresh and fresh._asdict(), "stored": stored and stored._asdict()}
            for line, fresh, stored in check.first
        ]
        status = "mismatch" if check.differing else "match"
        document["check"] = {"status": status, "rows": check.rows, "differing": check.differing, "first": first}
    return document


def _difference(file: str, one: PathDifference) -> str:
    def cells(path: Path | None) -> str:
        return shorten(",".join(map(str, path)), 140) if path else "no row"

    place = f"{file}:{one.line}" if one.line else file
    return f"  {place}: expected {cells(one.fresh)}, got {cells(one.stored)}"


def _check_lines(check: PathsCheck, rounds: int) -> Iterator[str]:
    file = printable(str(check.path))
    if not check.differing:
        yield f"match: {file} holds this run's {plural(rounds, 'round')}"
        return
    yield f"mismatch: {file} differs from this run in {plural(check.differing, 'row')}"
    yield from (_difference(file, one) for one in check.first)
    if check.rows != rounds:
        yield f"The file has {plural(check.rows, 'row')}, and --rounds is {rounds:,}."
    elif check.differing > rounds // 2:
        yield "Most rows differ: was it written with this --seed and --scheme, and kept in order?"


def simulation_text(run: Simulation) -> str:
    """Give all that `fairvec simulate` prints."""
    played, plan = run.ledger, run.ledger.plan
    inputs = (
        f"{plural(plan.rounds, 'round')} from seed {plan.seed}, {plural(_rows(played), 'settlement row')}. "
        f"Each policy starts with {_money(plan.bankroll)} and stakes {_money(plan.stake)}.\n"
        "The generator is MT19937, as in Python's `random`: inferred, since the article names none."
    )
    rows = [
        (one.exit_step, one.rounds_played, one.wins, _money(one.cash), one.longest_losing_run)
        for one in played.policies
    ]
    stops = [
        f"Exit {one.exit_step} stopped at round {one.stopped_at:,}: {_money(one.cash)} cannot fund the stake."
        for one in played.policies
        if one.stopped_at
    ]
    files = {"paths": played.paths_hash, "settlements": played.settlements_hash}
    hashes = [(f"{name} sha256", digest.hexdigest()) for name, digest in files.items()]
    policies = table(("exit", "rounds", "wins", "final cash", "longest losing run"), rows, ">>>>>")
    check = "\n".join(_check_lines(run.check, plan.rounds)) if run.check else ""
    return paragraphs([heading(run.scheme), inputs, policies, "\n".join(stops), table((), hashes, "<<"), check])
