"""Choose the columns that a history's first rows prove by themselves."""

import re
from collections.abc import Sequence

from fairvec.history.audit.judging.judges import named_by
from fairvec.history.audit.judging.setup import AuditSetup
from fairvec.history.audit.preparing import Row
from fairvec.history.audit.priming import PRIMING_ROWS
from fairvec.records.columns.cells import holds_no_value
from fairvec.records.columns.doubts import CREDIT, DEBIT, draws_multiplier, tells_state
from fairvec.records.columns.layout import as_operand, candidates, places_of
from fairvec.records.columns.names import folded, hint_of, mention, named, usual_places
from fairvec.records.columns.restating import DECIMAL, Meaning
from fairvec.records.seeds import opens

_MULTIPLIER = re.compile(r"[0-9]{1,7}([.,][0-9]{1,2}(0*|(0{7}|9{7})[0-9]*))?x?")
NEVER = "10 ** 6"
"""The target of a crash bet that was not cashed out."""
_ZERO = re.compile(r"0([.,]0*)?[x×]?")
_AMOUNT = re.compile(r"(?![01](\.0)?$)\W*[0-9][0-9.,]*")


def _game_column(setup: AuditSetup, rows: Sequence[Row]) -> dict[str, str]:
    """Take a column such as `game` for the scheme, if it names one of the user's."""
    for _, header, row in rows[:PRIMING_ROWS]:
        if "scheme" in setup.names.chosen or candidates(header, ["scheme"], {}):
            break
        for name, cell in zip(header, row, strict=True):
            if hint_of(name) == "scheme" and named_by(cell, setup.schemes):
                return {"scheme": name}
    return {}


def _revealing_column(setup: AuditSetup, rows: Sequence[Row]) -> dict[str, str]:
    """Find a column whose cells open the commitments of other rows, and never their own row's."""
    engines = [one.engine for one in setup.schemes if "chain" not in one.definition]
    header = rows[0][1]
    found = candidates(header, ["commitment", "previous_seed", "server_seed"], setup.names.chosen)
    if not engines or "previous_seed" in found or not isinstance(at := found.get("commitment", [None])[0], int):
        return {}
    table = [row for _, own, row in rows if own == header]
    commitments = {row[at].strip().lower() for row in table}
    seeds = [place for origin in found.get("server_seed", ()) for place in places_of(origin)]
    for place in seeds or range(len(header)):
        pairs = {(row[place], row[at].strip().lower()) for row in table if len(row[place]) > 8}
        opened = [(opens(engines[0], seed, {}), own) for seed, own in pairs]
        if all(one != own for one, own in opened) and any(one in commitments for one, _ in opened):
            return {"previous_seed": header[place]} | ({"server_seed": ""} if seeds else {})
    return {}


def _with_cash_outs(setup: AuditSetup, rows: Sequence[Row]) -> AuditSetup:
    """Let the multiplier at which a player left a crash game stand for the target, and hold it to the one asked for."""
    if not setup.schemes or any("chain" not in one.definition for one in setup.schemes) or "target" in setup.stated:
        return setup
    header, engine = rows[0][1], setup.schemes[0].engine
    found = candidates(header, ["target", "multiplier", "cashed_at"], chosen := setup.names.of(engine.id), engine)
    origins = {name: found[name][0] for name in ("cashed_at", "target") if name in found}
    if [*origins] == ["target"] and isinstance(at := origins["target"], int) and folded(header[at]).startswith("cash"):
        origins = {"cashed_at": at}
    elif "cashed_at" not in origins or chosen.get("target") == "":
        return setup
    if isinstance(at := origins["cashed_at"], int) and "cashed_at" not in chosen:
        cells = (row[at] for _, own, row in rows if own == header)
        is_odds = "target" not in origins and "payout" in folded(header[at])
        if is_odds or not all(holds_no_value(cell) or _MULTIPLIER.fullmatch(cell) for cell in cells):
            return setup
    target = ", ".join(f"{as_operand(header, name, at, chosen)} or {NEVER}" for name, at in origins.items())
    if "target" not in origins:
        return setup.choosing({"target": target})
    reads = ("target", "multiplier") if "multiplier" in found else ("target",)
    due = ("target", "cell if multiplier < cell or not cell else target")[: len(reads)]
    asked = named(header, at) if isinstance(at := origins["target"], int) else chosen["target"]
    setup = setup._replace(asked=(asked, Meaning(DECIMAL, due, reads, 2, "cashed-early")))
    return setup.choosing({"target": f"min({target})"})


def _as_ledger(setup: AuditSetup, rows: Sequence[Row]) -> AuditSetup:
    """See whether rows are marked as debits and credits. If so, a minus sign only says which."""
    header = rows[0][1]
    table = [row for _, own, row in rows if own == header]
    words = {folded(row[at]) for at, name in enumerate(header) if tells_state(name) for row in table}
    if not (any(map(DEBIT.fullmatch, words)) and any(map(CREDIT.fullmatch, words))):
        return setup
    found = usual_places(header, {"stake", "payout"} - setup.names.chosen.keys())
    cell = {name: mention(header, places[0]) for name, places in found.items()}
    forms = {"stake": "abs({stake})", "payout": "0 if {payout} == -abs({stake}) else {payout}"}
    signed = [name for name, (at, *_) in found.items() if len(found) > 1 and any(row[at][:1] == "-" for row in table)]
    return setup.choosing({name: forms[name].format(**cell) for name in signed})._replace(has_credits=True)


def _misnamed(setup: AuditSetup, rows: Sequence[Row]) -> set[str]:
    """Take for second columns a `win` that holds amounts, and a `multiplier` that is often 0, as none drawn is."""
    header, chosen = rows[0][1], {name.rpartition(":")[2] for name in setup.names.chosen}
    signs = {"win": (_AMOUNT, 1)}
    if len(setup.schemes) == 1 and draws_multiplier(setup.schemes[0].engine):
        signs["multiplier"] = _ZERO, 1 + len(rows) // 5
    table = [row for _, own, row in rows if own == header]
    return {
        name
        for name, (at, *_) in usual_places(header, signs.keys() - chosen).items()
        if sum(bool(signs[name][0].fullmatch(row[at])) for row in table) > signs[name][1]
    }


def adapted(setup: AuditSetup, rows: Sequence[Row]) -> AuditSetup:
    """Add those columns to the setup. None of them is a result."""
    if not rows:
        return setup
    setup = setup.choosing(_game_column(setup, rows) | _revealing_column(setup, rows), _misnamed(setup, rows))
    return _with_cash_outs(_as_ledger(setup, rows[:PRIMING_ROWS]), rows)
