"""Say what an audit checked, and what the history gave it no way to check."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from fairvec.core.schemes.catalogue import Scheme
from fairvec.history.audit.across.finding import AuditFinding
from fairvec.history.audit.judging.setup import AuditSetup
from fairvec.history.audit.ledger import AuditLedger
from fairvec.history.audit.reports.report import Checked, NotChecked
from fairvec.history.audit.statistics.counting import counting_of
from fairvec.history.audit.statistics.shaping import chosen_in_play
from fairvec.records.columns.layout import find_columns, listed, places_of
from fairvec.records.columns.names import LABELS, usual_places
from fairvec_reference.compare import base_name
from fairvec_reference.steps.compiler import DIGESTS, DRAWS
from fairvec_reference.steps.program import INPUTS
from fairvec_reference.steps.syntax import identifier


def checked(ledger: AuditLedger) -> list[Checked]:
    """Count the rows in which each column of each scheme was compared."""
    rows: Counter[tuple[str, str]] = Counter()
    for (scheme, columns), times in ledger.compared.items():
        for column in columns:
            rows[scheme, column] += times

    def place(one: Checked) -> tuple[str, int, str]:
        fields = ledger.schemes[one.scheme].engine.fields
        return one.scheme, ["commitment", *fields, one.column].index(base_name(one.column, fields)), one.column

    return sorted((Checked(*key, times) for key, times in rows.items()), key=place)


def used_columns(ledger: AuditLedger, setup: AuditSetup) -> dict[str, str]:
    """Give what each name in a header was used as."""
    used = {name: dict.fromkeys(one.due[:1]) for name, one in setup.meanings.items()}
    origins = [(header, layout.origins) for (header, _), layout in ledger.layouts.items()]
    origins += [(header, find_columns(header, ["scheme"], setup.names.chosen)) for header, _ in ledger.layouts]
    for header, found in origins:
        for name, origin in found.items():
            for at in places_of(origin):
                used.setdefault(header[at], {})[name] = None
    return {name: ", ".join(sorted(uses)) for name, uses in sorted(used.items())}


def unchecked_columns(
    ledger: AuditLedger, empty: Collection[tuple[str, str]], used: Collection[str]
) -> list[AuditFinding]:
    """Report the columns that look like payouts or results and were not compared. Another game's may be empty."""
    layouts = sorted(ledger.layouts.items(), key=lambda item: item[0])
    read = {
        (scheme, header[at])
        for (header, scheme), one in layouts
        for name, at in one.origins.items()
        if isinstance(at, int) and name not in LABELS
    }
    found = {
        header[at]: scheme
        for (header, scheme), layout in layouts
        for at in layout.unchecked
        if (scheme, header[at]) not in read and (header[at] not in used or (scheme, header[at]) not in empty)
    }
    if not found:
        return []
    name, scheme = next(iter(found.items()))
    engine = ledger.schemes[scheme].engine
    pays = "A payout needs --column stake=HEADER too" if "payout" in engine.fields else f"{scheme} has no payout"
    if any("payout" in layout.results for _, layout in layouts):
        pays = "A second column is compared if it mostly fits the payout, the profit or a result, so look at its cells"
    prefix = f"{scheme}:" if len(ledger.schemes) > 1 else ""
    advice = (
        f"Say what each holds with --column NAME=HEADER, where NAME is one of {', '.join(engine.fields)}. {pays}. "
        f"To audit without one, write --column '{prefix}{name}='"
    )
    title = f"Columns that look like payouts or results and were not compared ({listed(found)})"
    return [AuditFinding("column-unchecked", "incomplete", title, len(found), advice=advice)]


def undrawn(ledger: AuditLedger) -> Iterator[AuditFinding]:
    """Report each scheme whose rows match only in results, such as a fee, that no seed has a part in."""
    for name, scheme in sorted(ledger.schemes.items()):
        engine, seeded = scheme.engine, {DRAWS, DIGESTS, *INPUTS}
        steps = engine.steps.program.named if engine.steps else {}
        drawn = [one for one in engine.fields if not steps or steps[identifier(one)].rests_on & seeded]
        compared = {base_name(one.column, engine.fields) for one in checked(ledger) if one.scheme == name}
        if drawn and (rows := ledger.statuses["match", "", name]) and compared.isdisjoint(drawn):
            title = f"Rows of {name} in which no result that the seeds decide was compared"
            advice = f"Name one with --column NAME=HEADER, where NAME is one of {', '.join(drawn)}."
            yield AuditFinding("column-unchecked", "incomplete", title, rows, advice=advice)


def checked_across(ledger: AuditLedger, by_chance: bool) -> list[str]:
    """Name the checks across rows that were made; call this after their findings."""
    across = ledger.across
    made = {"nonces": bool(across.nonces), "next commitments": across.rotation.tested}
    for name, games in across.shared.items():
        end = ", down to the terminating hash" * games.anchored
        made[f"the chain of {name} ({len(games):,} games{end})"] = games.is_chain and (len(games) > 1 or games.anchored)
    return sorted(check for check, was_made in made.items() if was_made) + ["the results against chance"] * by_chance


def _of_chain(scheme: Scheme, ledger: AuditLedger, has_end: bool) -> Iterator[NotChecked]:
    games = ledger.across.shared.get(scheme.id)
    if games is None or (len(games) < 2 and not games.anchored):
        yield NotChecked("chain", "there are not two games to link")
    if any("cashed_at" in usual_places(header, ["cashed_at"], chain=True) for header in ledger.headers):
        yield NotChecked("cash-outs", "no row can show when a player left by hand, or tried to")
    if not has_end:
        why = "none is published, so nothing shows that the chain was fixed first; give one with --terminating-hash"
        yield NotChecked("terminating hash", why)
    elif games is None or not games.anchored:
        yield NotChecked("terminating hash", "the chain was not followed down to it")


def _of_scheme(scheme: Scheme, columns: set[str]) -> Iterator[NotChecked]:
    fields = scheme.engine.fields
    if "chain" not in scheme.definition and "commitment" not in columns:
        why = "no row gives one with its seed, so nothing shows that the seeds were fixed first"
        yield NotChecked("commitment", why)
    claimed = {base_name(column, fields) for column in columns}
    if left := [name for name in fields if name not in claimed and name != "payout"]:
        yield NotChecked(", ".join(left), "no row with a revealed seed claims a value")
    if "payout" in fields and "payout" not in claimed:
        yield NotChecked("payout", "no row with a revealed seed gives its bet, stake and payout")


def not_checked(
    ledger: AuditLedger, made: list[Checked], ends: Mapping[str, str | None], by_chance: Collection[str]
) -> list[NotChecked]:
    """Name each check that no row allowed; call this after the findings across rows."""
    found, across = [], ledger.across
    for name, scheme in sorted(ledger.schemes.items()):
        of_chain = _of_chain(scheme, ledger, bool(ends[name])) if "chain" in scheme.definition else ()
        for check, why in (*of_chain, *_of_scheme(scheme, {one.column for one in made if one.scheme == name})):
            found.append(NotChecked(f"{check} of {name}" if len(ledger.schemes) > 1 else check, why))
    if any("nonce" in scheme.engine.inputs.names for scheme in ledger.schemes.values()):
        if not across.nonces:
            found.append(NotChecked("nonces", "no row gives a nonce with its seed pair"))
        if not across.rotation.tested:
            found.append(NotChecked("next commitment", "no row announces one before a change of server seed"))
        if across.rotation.unordered:
            found.append(NotChecked("returns to a replaced seed", "the rows are not in the order of play"))
    if untested := sorted(ledger.schemes.keys() - by_chance):
        why = "that takes a game whose odds are known, matching rows, and none that is wrong or unreadable"
        found.append(NotChecked(f"results of {', '.join(untested)} against chance", why))
    for name in sorted(by_chance):
        shaped = chosen_in_play(counting_of(ledger.schemes[name].engine), ledger.counts.schemes[name].bets)
        if shaped - {"picks"}:
            why = f"{', '.join(sorted(shaped))} may have been chosen during the round, so missing wins may not show"
            found.append(NotChecked(f"wins of {name} against chance", why))
    return found
