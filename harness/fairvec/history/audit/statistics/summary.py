"""Set what the rounds drew and paid against the exact figures."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from fairvec.games.odds import Staking
from fairvec.history.audit.statistics.chance import log_mean
from fairvec.history.audit.statistics.counting import PAY_UNIT, Counting, SchemeCounts, thawed
from fairvec.history.audit.statistics.fit import ChiSquare, goodness_of_fit
from fairvec.history.audit.statistics.shaping import chosen_in_play
from fairvec_reference.decimals import exact_text, rounded, units, units_text
from fairvec_reference.inputs import Json
from fairvec_reference.maths.chances import mean

PLACES = 6
OUTSIDE = 0.025
"""The most often that a fair return is beyond each end of its range."""
USUAL_CASH_OUT = 2
_SLOPES = [1.5**power for power in range(-45, 12)]

Chances = Mapping[Fraction, Fraction]


def _text(value: Fraction) -> str:
    return units_text(units(value, PLACES, "half-even"), PLACES)


class Return(NamedTuple):
    """The mean multiple of the stake that some rounds paid. 95% or more of fair ones are from `low` to `high`."""

    rounds: int
    actual: Fraction
    exact: Fraction
    low: Fraction
    high: Fraction

    def to_json(self) -> Json:
        """Write each figure as a decimal."""
        return {name: value if name == "rounds" else _text(value) for name, value in self._asdict().items()}


class BetOdds(NamedTuple):
    """The exact odds of one bet of the history: its mean return, and its chance of paying more than the stake."""

    params: Json
    rounds: int
    mean_return: Fraction
    profit_chance: Fraction


class Frequency(NamedTuple):
    """How often a class of outcome came up, and how often it should on average."""

    outcome: str
    observed: int
    expected: Fraction


class Statistics(NamedTuple):
    """The figures of one scheme."""

    scheme: str
    rounds: int
    returned: Return | None
    """Of the bets in `odds`."""
    odds: tuple[BetOdds, ...]
    overall: tuple[int, Fraction] | None
    """If some bets are not among those: how many rounds have a bet, and their return."""
    cash_out: str | None
    """If the history has results and no bets: the target that the return supposes."""
    counted: str
    frequencies: tuple[Frequency, ...]
    fit: ChiSquare | None

    def to_json(self) -> Json:
        """Give the figures as the report writes them."""
        fractions = ("mean_return", "profit_chance")
        return {
            "scheme": self.scheme,
            "rounds": self.rounds,
            "return": self.returned and self.returned.to_json(),
            "odds": [one._asdict() | {name: str(getattr(one, name)) for name in fractions} for one in self.odds],
            "overall": self.overall and {"rounds": self.overall[0], "actual": _text(self.overall[1])},
            "cash_out": self.cash_out,
            "counted": self.counted,
            "frequencies": [one._asdict() | {"expected": _text(one.expected)} for one in self.frequencies],
            "fit": self.fit and self.fit._asdict(),
        }


def _end(bets: Sequence[tuple[Chances, int]], sign: int) -> Fraction:
    """Give an end of the range of the total paid, by Chernoff's bound, which holds for long shots too."""
    tables = [([sign * float(paid) for paid in chances], [*map(float, chances.values())], n) for chances, n in bets]

    def bound(at: int) -> float:
        logs = (n * log_mean([_SLOPES[at] * one for one in paid], weights) for paid, weights, n in tables)
        return (sum(logs) - math.log(OUTSIDE)) / _SLOPES[at]

    best = bisect_left(range(len(_SLOPES) - 1), True, key=lambda at: bound(at) <= bound(at + 1))
    return sign * Fraction(min(bound(best), sum(n * max(paid) for paid, _, n in tables)))


def _return(bets: Sequence[tuple[Chances, int]], paid: Fraction) -> Return | None:
    if not (rounds := sum(times for _, times in bets)):
        return None
    exact = sum((mean(chances) * times for chances, times in bets), Fraction(0))
    return Return(rounds, paid / rounds, exact / rounds, _end(bets, -1) / rounds, _end(bets, 1) / rounds)


def _odds(params: Json, chances: Chances, rounds: int) -> BetOdds:
    return BetOdds(params, rounds, mean(chances), sum((one for paid, one in chances.items() if paid > 1), Fraction(0)))


def _frequencies(counting: Counting, counts: SchemeCounts) -> tuple[str, list[Frequency], list[Fraction]]:
    """Give the name of what is counted, its frequencies, and the lowest value of each class if they are bands."""
    observed: Counter[Any] = Counter()
    expected: dict[Any, Fraction] = defaultdict(Fraction)
    alike: dict[Any, Counter[int]] = defaultdict(Counter)
    name, edges = "", list[Fraction]()
    for drawn, times in counts.drawn.items():
        alike[counting.draw_params(drawn.params)][drawn.result] += times
    for params, results in sorted(alike.items(), key=lambda one: repr(one[0])):
        found, places = counting.classes(params)
        for outcome, chance in found.chances.items() if found else ():
            observed[outcome] += results[places[outcome]]
            expected[outcome] += chance * results.total()
        if found:
            name, edges = found.name, list(found.edges) if len(alike) == 1 else []
    order = sorted(expected) if all(isinstance(one, int | Fraction) for one in expected) else list(expected)
    labels = (exact_text(one) if isinstance(one, Fraction) else str(one) for one in order)
    return (
        name,
        [Frequency(label, observed[one], expected[one]) for label, one in zip(labels, order, strict=True)],
        edges,
    )


def summarise(counting: Counting, counts: SchemeCounts, is_shared: bool) -> Statistics:
    """Give the figures of a scheme. Of a round that `is_shared` only one bet was counted, which gives no return."""
    engine, rounds, cash_out = counting.engine, counts.drawn.total(), None
    name, frequencies, edges = _frequencies(counting, counts)
    has_return = counting.staking is not Staking.UNKNOWN and not is_shared
    is_priced = bool(has_return and counts.bets and counting.pay_chances(next(iter(counts.bets))))
    is_priced &= chosen_in_play(counting, counts.bets) <= {"picks", "exit_step"}  # stopping early changes no return
    priced = {bet: chances for bet in counts.bets if is_priced and (chances := counting.pay_chances(bet))}
    bets: list[tuple[Json, Chances, int]] = [(thawed(bet), priced[bet], counts.bets[bet]) for bet in priced]
    parts = (one.pays * times for one, times in counts.drawn.items() if one.pays and one.params in priced)
    paid = sum((rounded(part, 30, "half-even") for part in parts), Fraction(0))
    if not counts.bets and edges and name.startswith("multiplier") and "target" in engine.inputs.known:
        at = min(range(len(edges)), key=lambda one: abs(edges[one] - USUAL_CASH_OUT))
        chance, cash_out = sum(one.expected for one in frequencies[at:]) / Fraction(rounds), exact_text(edges[at])
        bets = [({"target": cash_out}, {Fraction(0): 1 - chance, edges[at]: chance}, rounds)]
        paid = edges[at] * sum(one.observed for one in frequencies[at:])
    returned = _return([bet[1:] for bet in bets], paid)
    is_partial = has_return and counts.bet_rounds > (returned.rounds if returned else 0)
    return Statistics(
        engine.id,
        rounds,
        returned,
        tuple(sorted((_odds(*bet) for bet in bets), key=lambda one: (-one.rounds, repr(one.params)))),
        (counts.bet_rounds, Fraction(counts.paid, PAY_UNIT * counts.bet_rounds)) if is_partial else None,
        cash_out,
        name,
        tuple(frequencies),
        goodness_of_fit((one.observed, one.expected) for one in frequencies),
    )
