"""Write odds as JSON: the fields of the op `odds`, and more. Each fraction is a string `n/d`."""

from fairvec.games.odds import Distribution
from fairvec.pricing.bias import Bias
from fairvec.pricing.odds import Odds
from fairvec_reference.inputs import Json
from fairvec_reference.maths.answers import price_output
from fairvec_reference.maths.writing import written


def _distribution(one: Distribution) -> Json:
    key = "from" if one.banded else "value"
    listed = {"items": one.items, "distinct": bool(one.distinct)} if one.items else {}
    chances = [{key: value, "chance": chance} for value, chance in one.chances.items()]
    return {"field": one.field, **listed, **({"sample": one.sample} if one.sample else {}), "chances": chances}


def _bias(bias: Bias) -> Json:
    """Write sizes and words as strings, since they can pass 2^53."""
    wide = {name: str(value) for name, value in bias._asdict().items() if type(value) is int}
    return bias._asdict() | wide | {"first_words": [str(word) for word in bias.first_words]}


def _setting(odds: Odds) -> Json:
    figures: Json = {"params": odds.params}
    if odds.multipliers:
        figures |= price_output(odds.multipliers) | {"exact": not odds.sample}
    if odds.interval:
        figures |= {"sample": odds.sample, "interval": list(odds.interval), "refused": odds.refused}
    if odds.staked_return is not None:
        figures["staked_return"] = odds.staked_return
    if odds.is_biased:
        figures["biased_return"] = odds.biased_return
    if odds.breakdown:
        figures |= odds.breakdown.figures
    lists = {
        "missing": list(odds.missing),
        "targets": [target._asdict() | {"return": target.mean_return} for target in odds.targets],
        "outcomes": [_distribution(one) for one in odds.outcomes],
        "settings": [_setting(one) for one in odds.settings],
        "weaknesses": list(odds.weaknesses),
    }
    return figures | {name: items for name, items in lists.items() if items}


def odds_json(odds: Odds) -> Json:
    """Give the document that `odds --format json` writes."""
    document: Json = written({"scheme": odds.scheme.id, **_setting(odds), "bias": [_bias(one) for one in odds.bias]})
    return document
