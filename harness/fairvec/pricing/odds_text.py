"""Write odds for a person to read."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from fairvec.core.figures import amount, fraction, heading, number, paragraphs, params_text, percent, table
from fairvec.core.text import plural, printable, to_json
from fairvec.games.odds import Distribution, Staking, staking
from fairvec.pricing.bias_text import bias_text
from fairvec.pricing.odds import Odds
from fairvec_reference.maths.chances import mean, variance

_HEADLINE_BITS = 400
_MAX_ROWS = 120


def _chance(chance: Fraction, sample: int) -> tuple[str, str]:
    """Write a chance with its fraction, or an estimate with its margin at 95%."""
    margin = max(2 * float(chance * (1 - chance) / sample) ** 0.5, 3 / sample) if sample else 0
    return percent(chance), f"± {percent(Fraction(margin))}" if sample else fraction(chance)


def _return(odds: Odds) -> tuple[str, str]:
    paid = mean(odds.multipliers)
    if odds.interval:
        return f"≈{percent(paid)}", " to ".join(map(percent, odds.interval))
    return percent(paid), fraction(paid, _HEADLINE_BITS)


def _price(odds: Odds) -> Iterator[str]:
    paid, spread = mean(odds.multipliers), variance(odds.multipliers)
    figures = [("edge", percent(1 - paid, 3), 1 - paid), ("variance", number(spread, 4), spread)]
    if odds.staked_return is not None:
        figures.append(("return of this stake, as paid", percent(odds.staked_return), odds.staked_return))
    if odds.biased_return is not None:
        figures.append(("return with the mapping's bias", percent(odds.biased_return), odds.biased_return))
    rows = [
        (name, f"≈{shown}", "") if odds.sample else (name, shown, fraction(exact, _HEADLINE_BITS))
        for name, shown, exact in figures
    ]
    yield table((), [("return", *_return(odds)), *rows], "<><")
    if odds.sample:
        yield (
            f"Not exact: estimated from a sample of {odds.sample:,} rounds, with a 95% interval. "
            "A prize too rare to come up in those is left out, and can put the return above the interval. "
            "A higher --effort plays more."
        )
    if odds.refused:
        yield f"About {percent(odds.refused)} of all rounds refuse these params, and are left out."
    chances = [(amount(pays), *_chance(chance, odds.sample)) for pays, chance in odds.multipliers.items()]
    many = f"The bet has {len(chances):,} multipliers; --format json lists them."
    yield many if len(chances) > _MAX_ROWS else table(("multiplier", "chance", ""), chances, ">><")


def _no_return(odds: Odds) -> str:
    options = " ".join(f"--param {name}=…" for name in odds.missing)
    if odds.targets:
        naming = f" Name one with {options}" if options else ""
        return f"The player chooses the bet, so a return is given for each choice.{naming}"
    if options:
        return f"For the return, name the bet: {options}"
    if staking(odds.scheme.engine) is Staking.UNKNOWN:
        return "No return is given, as nothing says what is staked. Name a param or a step `stake`."
    return "The scheme describes no bet, so it has no return: that takes a field `payout` or `multiplier`."


def _targets(odds: Odds) -> str:
    rows = [
        (one.target, amount(one.pays), percent(one.mean_return, 4), *_chance(one.chance, 0)) for one in odds.targets
    ]
    return table((odds.target_name, "pays", "return", "chance", ""), rows, ">>>><")


def _uniform(one: Distribution) -> str:
    """Sum up equally likely values in a line, or give nothing."""
    chance, *others = one.chances.values()
    if one.banded or one.sample or any(other != chance for other in others):
        return ""
    if not others:
        return f"always {_key(*one.chances)}"
    return f"each of {plural(len(one.chances), 'value')} has the chance {percent(chance)} ({fraction(chance)})"


def _key(value: object) -> str:
    return value if isinstance(value, str) else to_json(value)


def _distribution(one: Distribution) -> Iterator[str]:
    if one.items:
        groups = f" in groups of {one.distinct}" if one.distinct < one.items else ""
        how = f", drawn without replacement{groups}" if one.distinct else ""
        length = f"about {plural(one.items, 'item')} on average" if one.varies else plural(one.items, "item")
        yield f"{one.field} holds {length}{how}. The chances are for any one of them."
    if one.sample:
        yield f"Not exact: {one.field} is estimated from a sample of {one.sample:,} rounds."
    if uniform := _uniform(one):
        yield printable(f"{one.field}: {uniform}.")
    else:
        rows = [(_key(key), *_chance(chance, one.sample)) for key, chance in one.chances.items()]
        yield table((f"{one.field} from" if one.banded else one.field, "chance", ""), rows, ">><")


def _one_setting(odds: Odds) -> Iterator[str]:
    yield from _price(odds) if odds.multipliers else [_no_return(odds)]
    if odds.targets:
        yield _targets(odds)
    if odds.breakdown:
        yield from odds.breakdown.tables
        return
    for one in odds.outcomes:
        if not (odds.multipliers and one.field == "multiplier" and not one.banded):
            yield "\n".join(_distribution(one))


def _range(returns: Sequence[Fraction]) -> str:
    low, high = percent(min(returns), 4), percent(max(returns), 4)
    return low if low == high else f"{low} to {high}"


def _summary(odds: Odds) -> tuple[tuple[str, ...], tuple[str, ...], str]:
    """Give the header, the cells and the alignment of a setting's row."""
    if odds.targets:
        cells = (str(len(odds.targets)), _range([one.mean_return for one in odds.targets]))
        return (f"{odds.target_name}s", f"return, by {odds.target_name}"), cells, "><"
    if odds.multipliers:
        edge, spread = percent(1 - mean(odds.multipliers), 3), number(variance(odds.multipliers), 4)
        priced = (*_return(odds), *(f"≈{one}" if odds.sample else one for one in (edge, spread)))
        return ("return", "", "edge", "variance"), priced, "><>>"
    if not odds.outcomes:
        return ("chances",), ("not exact",), "<"
    one = odds.outcomes[0]
    listed = _uniform(one) or ", ".join(f"{_key(key)} {percent(chance)}" for key, chance in one.chances.items())
    return (f"any one of {one.field}" if one.items else one.field,), (listed,), "<"


def _each_setting(odds: Odds) -> Iterator[str]:
    if not odds.settings[0].targets and not odds.settings[0].multipliers:
        yield _no_return(odds.settings[0])
    named = [
        (params_text({k: v for k, v in one.params.items() if k not in odds.params}), *_summary(one))
        for one in odds.settings
    ]
    for (header, align), same_form in groupby(named, lambda row: (row[1], row[3])):
        rows = []
        for cells, alike in groupby(same_form, lambda row: row[2]):
            names = [row[0] for row in alike]
            rows += [(name, *cells) for name in ([f"{names[0]} … {names[-1]}"] if len(names) > 3 else names)]
        yield table(("setting", *header), rows, f"<{align}")
    yield printable(f"Name a setting for its full odds, as with --param {named[0][0].replace(' ', ' --param ')}")


def odds_text(odds: Odds) -> str:
    """Give all that `fairvec odds` prints."""
    figures = _each_setting(odds) if odds.settings else _one_setting(odds)
    weak = "\n".join(printable(f"Weak: {one}") for one in odds.weaknesses)
    title = heading(odds.scheme, params_text(odds.params))
    steps = odds.scheme.engine.steps
    is_open = steps and any(len(call.args) == 1 for call in steps.calls("assume"))
    assumed = "The file assumes some answers with assume(x). These figures take them as they stand." * bool(is_open)
    exact = f"The {'other ' * (odds.biased_return is not None)}exact figures take each draw as uniform."
    biased = f"{exact} The mapping is not, so the real game's differ, as any sampled ones do." * odds.is_biased
    return paragraphs([title, *figures, assumed, biased, bias_text(odds.scheme.engine, odds.bias), weak])
