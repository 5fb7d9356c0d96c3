"""Honest reasons for a claim to differ, which only the operator can rule out (docs/exports.md#what-is-no-proof)."""

import re
from collections.abc import Iterator, Mapping

from fairvec.records.columns.names import folded
from fairvec.records.columns.restating import DECIMAL, Meaning
from fairvec_reference import Engine

OF_THE_BET = frozenset(("win", "multiplier", "payout"))
"""What the state of a bet can change."""
PAYOUT_DIGITS = "digits of the payout"
_STATES = (
    "pending|active|open|created|placed|inprogress|running|unsettled|cancell?ed|void(ed)?|refund(ed)?|roll(ed)?back"
    "|reverted|rejected|failed|error|expired|(free|bonus|promo)(bet|spin|round|play)?|capped|maxwin"
)
_STATE, _FLAG = re.compile(_STATES), re.compile(f"(is|was)?({_STATES})")
_LABEL = re.compile("(bet|round|game|transaction|tx|settlement)?(status|state|type|kind)")
_WHERE = "(casino|game|round|player|user|wallet)?"
DEBIT = re.compile(f"{_WHERE}((bet|debit|wager|stake)(placed)?|place(d|bet)?)")
CREDIT = re.compile(f"{_WHERE}(bet)?(win|won|credit|payout|cashout|settle(d|ment)?|result|lose|loss|lost)")
_SET = ("true", "1", "yes", "t", "y")


def tells_state(name: str) -> bool:
    """Tell whether a column may say that a bet was not settled in the usual way."""
    own = folded(name.rpartition(".")[2])
    return bool(_LABEL.fullmatch(own) or _FLAG.fullmatch(own)) and not re.search(
        "user|player|account|seed", folded(name)
    )


def is_unusual(name: str, cell: str, debits: bool = False) -> bool:
    """Tell whether a cell of such a column says so. With `debits`, so does the first half of a bet in a ledger."""
    is_flag = _FLAG.fullmatch(folded(name.rpartition(".")[2]))
    return (
        cell.strip().lower() in _SET
        if is_flag
        else bool(_STATE.fullmatch(folded(cell)) or (debits and DEBIT.fullmatch(folded(cell))))
    )


def draws_multiplier(engine: Engine) -> bool:
    """Tell whether a scheme's `multiplier` is a number drawn, which a bet's target must reach."""
    step = engine.steps and engine.steps.program.named.get("multiplier")
    return bool(
        step and "target" in engine.inputs.known.keys() - step.rests_on and engine.fields.get("multiplier") == DECIMAL
    )


def other_meanings(engine: Engine, places: int, shown: Mapping[str, int]) -> Iterator[tuple[str, Meaning]]:
    """Yield a result, and what else its column may hold. `places` are those of the file's money.

    `shown` has the places of the columns that are rounded for display, and any PAYOUT_DIGITS.
    """
    for name, own in shown.items():
        if name == "stake":
            of_another_stake = f"abs(cell - payout) * stake * 10 ** {own} < stake + payout"
            yield "payout", Meaning(DECIMAL, ("payout",), ("payout", "stake"), own, "rounded", of_another_stake)
        elif name == PAYOUT_DIGITS:
            in_digits = f"abs(cell - payout) * 10 ** {own - 1} < payout"
            yield "payout", Meaning(DECIMAL, ("payout",), ("payout",), own, "rounded", in_digits)
        else:
            yield name, Meaning(DECIMAL, (name,), (name,), own, "rounded")
    if "chain" in engine.definition and engine.fields.get("multiplier") == DECIMAL:
        instant = "1 - multiplier if multiplier in [0, 1] else multiplier"
        yield "multiplier", Meaning(DECIMAL, (instant,), ("multiplier",), 18, "ambiguous")
    is_assumed = engine.steps and "payout" in engine.steps.program.named and engine.steps.assuming("payout")
    for unit in (min(max(places, 2), 6), 0) if is_assumed else (0,):  # in dollars or the like; in cents or satoshi
        if places <= unit and "decimals" not in engine.inputs.known:
            yield "payout", Meaning(DECIMAL, ("payout",), ("payout",), unit, "rounded")
    if is_drawn := draws_multiplier(engine):
        paid = ("target", "target if multiplier >= target else 0")
        yield "multiplier", Meaning(DECIMAL, paid, ("target", "multiplier"), 2, "ambiguous")
    if (is_assumed or is_drawn) and engine.fields.get("multiplier") == DECIMAL:
        ratio = Meaning(DECIMAL, ("payout / (stake or 1)",), ("payout", "stake"), 2 if is_drawn else 8, "ambiguous")
        yield "multiplier", ratio
