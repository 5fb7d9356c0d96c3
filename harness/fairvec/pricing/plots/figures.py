"""What each command plots."""

from collections.abc import Iterable
from fractions import Fraction

from fairvec.core.figures import amount, params_text
from fairvec.games.odds import Distribution
from fairvec.pricing.ladder import PricedLadder
from fairvec.pricing.odds import Odds
from fairvec.pricing.plots.drawing import Panel, Series
from fairvec.pricing.simulation import Simulation
from fairvec_reference import InvalidInput
from fairvec_reference.maths.reading import CENT_PLACES

_LARGEST = 10**200
_WIDE_RATIO = 200
"""Values that span more than this get a logarithmic axis."""


def _floats(values: Iterable[Fraction], scale: int = 1) -> list[float]:
    scaled = [value * scale for value in values]
    if any(abs(value) > _LARGEST for value in scaled):
        raise InvalidInput("plot", "cannot show figures above 10^200")
    return [float(value) for value in scaled]


def _wide(values: list[float]) -> bool:
    return 0 < min(values) * _WIDE_RATIO < max(values)


def ladder_panels(priced: PricedLadder) -> list[Panel]:
    """Plot what each exit pays, the risk that it takes and what it returns."""
    rungs, factor = priced.steps[1:], priced.ladder.return_factor
    steps = [rung.step for rung in rungs]
    paid = _floats(rung.paid for rung in rungs)
    deviation = [variance**0.5 for variance in _floats(rung.variance for rung in rungs)]
    pay = [Series("multiplier paid", steps, paid), Series("standard deviation", steps, deviation)]
    chance = [Series("chance", steps, _floats((rung.chance for rung in rungs), 100), "bars")]
    returns = [
        Series("as paid", steps, _floats((rung.expected for rung in rungs), 100)),
        Series("before rounding", steps, _floats([factor] * len(steps), 100), "dashed"),
    ]
    return [
        Panel("Chance of getting there", "exit step", "%", chance),
        Panel("Prize and risk", "exit step", "stakes", pay, log_y=_wide(paid + deviation)),
        Panel("Expected return", "exit step", "% of the stake", returns),
    ]


def bankroll_panels(run: Simulation) -> list[Panel]:
    """Plot each policy's cash."""
    plan, unit = run.ledger.plan, 10**CENT_PLACES
    series = [
        Series(f"exit {step}", [at for at, _ in points], _floats(Fraction(cents, unit) for _, cents in points))
        for step, points in run.history.items()
    ]
    series.append(Series("start", [0, plan.rounds], [plan.bankroll / unit] * 2, "dashed"))
    return [Panel(f"{run.scheme.id}: the bankroll of each policy, seed {plan.seed}", "round", "cash", series)]


def odds_panels(odds: Odds) -> list[Panel]:
    """Plot the game's own breakdown of its return, or else its targets, or else an outcome."""
    title = f"{odds.scheme.id} {params_text(odds.params)}".strip()
    if odds.settings:
        left_out = ", ".join(name for name in odds.settings[0].params if name not in odds.params)
        raise InvalidInput("plot", f"shows one setting: name {left_out} with --param")
    if odds.breakdown:
        case, points = odds.breakdown.case, list(odds.breakdown.returns)
        returns = _floats(odds.breakdown.returns.values(), 100)
        even = Series("break-even", points, [100] * len(points), "dashed")
        series = [Series("return", points, returns, "bars"), even]
        return [Panel(f"{title}: return by the {case}", case, "% of the stake", series)]
    if odds.targets:
        names = [str(one.target) for one in odds.targets]
        chances = _floats((one.chance for one in odds.targets), 100)
        returns = _floats((one.mean_return for one in odds.targets), 100)
        around = min(returns) - 0.5, max(returns) + 0.5  # or differences in the last digits would fill the plot
        return [
            Panel(f"{title}: chance", "target", "%", [Series("chance", names, chances)], log_y=_wide(chances)),
            Panel("Return", "target", "% of the stake", [Series("return", names, returns)], y_range=around),
        ]
    paid = Distribution("multiplier", {amount(pays): chance for pays, chance in odds.multipliers.items()})
    one = odds.outcomes[0] if odds.outcomes and not (odds.multipliers and odds.outcomes[0].items) else paid
    if not one.chances:
        raise InvalidInput("plot", "has nothing to show for this scheme")
    chances = _floats(one.chances.values(), 100)
    series = [Series("chance", [str(value) for value in one.chances], chances, "bars")]
    return [Panel(f"{title}: chance", f"{one.field} from" if one.banded else one.field, "%", series)]
