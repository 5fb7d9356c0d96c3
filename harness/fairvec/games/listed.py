"""The odds of a game whose rounds the reference sorts into a few classes: Chinchiro and survival."""

from collections.abc import Sequence
from fractions import Fraction

from fairvec.games.odds import Distribution, Feature, Figures, SharedWork
from fairvec_reference import Engine
from fairvec_reference.inputs import Json, Params
from fairvec_reference.maths.chances import tally, total
from fairvec_reference.maths.odds import Case, cases, multiplier_chances


def _distribution(classes: list[Case], name: str) -> Distribution:
    return Distribution(name, tally((case.outcome[name], case.chance) for case in classes))


def price(engine: Engine, params: Params, targets: Sequence[Fraction], shared: SharedWork) -> Figures:
    classes, money, stake = cases(engine.game, params), engine.money, params.get("stake")
    paid, staked = multiplier_chances(classes), None
    if money and stake:
        staked = total(Fraction(money.payout(pays, params)) * chance for pays, chance in paid.items()) / stake
    outcomes = [_distribution(classes, name) for name, field in engine.game.fields.items() if not field.depth]
    return Figures(multipliers=paid, staked_return=staked, outcomes=outcomes)


def pay_chances(engine: Engine, params: Params) -> dict[Fraction, Fraction]:
    return multiplier_chances(cases(engine.game, params))


def pays(engine: Engine, outcome: Json, params: Params) -> Fraction:
    return Fraction(outcome["multiplier"])


def field_feature(name: str, engine: Engine, params: Params) -> Feature:
    """Count the values of one field, a number."""
    found = _distribution(cases(engine.game, params), name)
    return Feature(found._replace(chances=dict(sorted(found.chances.items(), key=lambda one: Fraction(one[0])))))
