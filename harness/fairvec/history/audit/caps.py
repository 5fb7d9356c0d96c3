"""What an audit can add to a scheme: a cap on wins, which underpaid rows may show, and the stake as a result."""

import ast
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from fairvec.core.schemes.catalogue import Scheme
from fairvec.history.audit.judging.verdict import RowVerdict
from fairvec_reference import Engine

CAP = "max_profit"


@lru_cache(256)
def _capped(engine: Engine) -> Engine:
    definition, lines = engine.definition, engine.definition["steps"].split("\n")
    for step in ast.parse(definition["steps"]).body:
        if isinstance(step, ast.Assign) and ast.unparse(step.targets[0]) == "payout":
            lines[step.lineno - 1] = "uncapped_" + lines[step.lineno - 1]
            cap = f"payout = min(uncapped_payout, stake + {CAP}) if given({CAP}) else uncapped_payout"
            lines.insert(step.end_lineno or 0, cap)
    params = definition["params"] | {CAP: {"type": "decimal", "optional": True}}
    return Engine(definition | {"steps": "\n".join(lines), "params": params})


def with_cap(scheme: Scheme) -> Scheme:
    """Give a scheme whose steps pay on a stake the param `max_profit`, if it lacks that."""
    known = scheme.engine.inputs.known
    if CAP in known or "stake" not in known or "payout" not in scheme.engine.fields or not scheme.engine.steps:
        return scheme
    return scheme._replace(engine=(engine := _capped(scheme.engine)), definition=engine.definition)


@lru_cache(256)
def _staked(engine: Engine) -> Engine:
    return Engine(engine.definition | {"outcome": engine.definition["outcome"] | {"stake": "decimal"}})


def with_stake(scheme: Scheme) -> Scheme:
    """Make a step `stake` a result, so that a column can be held to it."""
    if not scheme.engine.steps or "stake" not in scheme.engine.steps.program.named.keys() - scheme.engine.fields.keys():
        return scheme
    return scheme._replace(engine=(engine := _staked(scheme.engine)), definition=engine.definition)


def seen_caps(rows: Sequence[RowVerdict], stake_text: str) -> Iterator[str]:
    """Write each cap on profit that mismatching rows suggest: they all have one round profit, or one round payout.

    A cut of one and the same win is as likely a shortfall, so it counts only in whole thousands.
    """
    bets = []
    for row in rows:
        stake = (row.input or {}).get("params", {}).get("stake")
        if not (stake and row.claimed and row.expected and row.expected.keys() - {"multiplier"} == {"payout"}):
            return
        bets.append((Decimal(stake), Decimal(row.claimed["payout"]), Decimal(row.expected["payout"] or 0)))
    for share in (1, 0) if all(stake < paid < due for stake, paid, due in bets) else ():
        cap, *others = {paid - share * stake for stake, paid, _ in bets}
        is_evident = len({due - share * stake for stake, _, due in bets}) > 1 or cap % 1000 == 0
        if not others and is_evident and len((cap := cap.normalize()).as_tuple().digits) <= 2:
            yield f"{cap:f}" if share else f"{cap:f} - {stake_text}"
