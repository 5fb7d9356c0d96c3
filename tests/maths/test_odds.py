"""The odds of each kind of game, and of files in the first format, are checked against settling every round."""

from collections import Counter
from fractions import Fraction
from itertools import islice, product

import pytest

from fairvec import InvalidInput, bundled_ids, load_scheme, odds
from fairvec.core.schemes.sampling import plain_settings
from fairvec.core.text import to_json
from fairvec.games.odds import chance_of, feature, pay_chances, pays, random_seeds
from fairvec.pricing.odds_json import odds_json
from fairvec.pricing.odds_text import odds_text
from support import fairvec, fairvec_json

SHUFFLES = ("remove", "swap-forward", "swap-backward")
MONEY = {"decimals": 8, "rounding": "floor"}
DECIMAL = {"type": "decimal", "optional": True}


def flat(value):
    return [item for part in value for item in flat(part)] if isinstance(value, list) else [value]


def shares(counted):
    return {value: Fraction(count, counted.total()) for value, count in counted.items()}


def assert_equals_enumeration(scheme, **params):
    found = odds(scheme, params)
    engine = found.scheme.engine
    game, checked = engine.game, engine.params({"params": params})
    draws = [range(game.lowest, game.lowest + size) for size in game.sizes(checked)]
    outcomes = [game.settle(values, checked).outcome for values in product(*draws)]
    rounds = [(outcome, pays(engine, outcome, checked)) for outcome in outcomes]
    assert found.multipliers == shares(Counter(paid for _, paid in rounds if paid is not None))
    assert found.outcomes
    for one in found.outcomes:
        seen = Counter(one.class_of(item) for outcome in outcomes for item in flat(outcome[one.field]))
        assert one.chances == shares(seen), one.field
        assert seen.total() == len(rounds) * (one.items or 1)
    return found, rounds


def test_chinchiro_with_edited_rules(own_scheme):
    prizes = load_scheme("chinchiro").definition["rules"]["player_pays"] | {"equal_point": "1", "pinzoro": "7.5"}
    found, rounds = assert_equals_enumeration(own_scheme("chinchiro", rules={"attempts": 1, "player_pays": prizes}))
    against_three, figures = [paid for outcome, paid in rounds if outcome["dealer_point"] == 3], found.breakdown.figures
    assert figures["point_wins"][2] == Fraction(sum(paid > 1 for paid in against_three), len(against_three))
    assert figures["point_returns"][2] == sum(against_three) / len(against_three)
    assert sum(figures["dealer_share"].values()) == found.mean_return


@pytest.mark.parametrize(("survive_below", "exit_step"), [(3, 0), (3, 2), (3, 4), (5, 4)])
def test_survival(own_scheme, survive_below, exit_step):
    rules = {"steps": 4, "size": 5, "survive_below": survive_below}
    assert_equals_enumeration(own_scheme("chicken", rules=rules), exit_step=exit_step)


def test_pay_tables():
    assert_equals_enumeration("stake-plinko", rows=9, risk="expert")
    assert_equals_enumeration("stake-wheel", segments=30, risk="medium")


@pytest.mark.parametrize("money", [{}, {"money": MONEY}])
@pytest.mark.parametrize("bet", [{}, {"target": "0.3"}, {"target": "12.5", "direction": "under"}])
@pytest.mark.parametrize("rules", [{"size": 1203, "places": 1}, {"size": 600, "modulo": 200, "places": 1}])
def test_roll(scheme_of, rules, bet, money):
    rules = rules | {"bet": {"return_factor": "0.999", "rounding": "floor", "places": 2}}
    found, _ = assert_equals_enumeration(scheme_of(game="roll", rules=rules, **money), **bet)
    returns = {found.mean_return} if bet else {target.mean_return for target in found.targets}
    assert returns == {Fraction("0.999")}


@pytest.mark.parametrize("shuffle", SHUFFLES)
@pytest.mark.parametrize(("exit_rule", "bet"), [("chosen", {}), ("chosen", {"exit_step": 2}), ("last-safe-step", {})])
def test_traps(scheme_of, shuffle, exit_rule, bet):
    fields = {"mines": "traps", "safe": "steps", "lane": "trap_lane", "win": "win", "multiplier": "multiplier"}
    rules = {"tiles": 6, "traps": 2, "exit": exit_rule, "fields": fields, "ladder": "exact", "return_factor": "0.99"}
    found, rounds = assert_equals_enumeration(scheme_of(shuffle, game="traps", rules=rules), **bet)
    assert [one.target for one in found.targets] == ([] if bet else [1, 2, 3, 4])
    assert found.mean_return == (Fraction("0.99") if bet else None)
    for step, chance, _ in found.targets:
        assert chance == Fraction(sum(outcome["safe"] >= step for outcome, _ in rounds), len(rounds))


@pytest.mark.parametrize(
    "rules",
    [
        {"items": 5, "count": 3, "sorted": True, "first": 1},
        {"items": 4, "count": 2, "groups": 2},
        {"items": 5, "count": 2, "cuts": [1, 4], "labels": ["a", "b", "a"]},
        {"items": 1234, "replace": True},
    ],
)
def test_draws(scheme_of, rules):
    rules = {"field": "numbers", "replace": False} | rules
    assert_equals_enumeration(scheme_of(not rules["replace"] and "swap-forward", game="draws", rules=rules))


@pytest.mark.parametrize(
    "rules",
    [
        {"formula": "reciprocal", "return_factor": "0.99", "bust_modulus": 7},
        {"formula": "reciprocal-rescaled", "return_factor": "0.99", "max": "50"},
        {"formula": "complement", "return_factor": "0.99", "significant_digits": 2, "max": "999"},
        {"formula": "complement-hundredths", "return_factor": "1.5"},
        {"formula": "ratio", "bust_modulus": 25},
    ],
)
def test_multiplier(scheme_of, rules):
    scheme = scheme_of(game="multiplier", rules={"size_bits": 11} | rules)
    _, rounds = assert_equals_enumeration(scheme)
    reached = [Fraction(outcome["multiplier"]) for outcome, _ in rounds]
    for target, chance, paid in odds(scheme, targets=["1", "1.005", 1.37, 50, "50.01", "99999"]).targets:
        assert paid == Fraction(target)
        assert chance == Fraction(sum(one >= paid for one in reached), len(reached))


@pytest.mark.parametrize("scheme", bundled_ids())
def test_every_scheme_has_odds_that_its_rounds_keep_to(scheme, little_work):
    engine = load_scheme(scheme).engine
    params = list(plain_settings(engine))[-1]
    if "actions" in params:  # most rounds would refuse them
        del params["actions"]
    found, checked = odds(scheme, params), engine.params({"params": params})
    assert {sum(outcome.chances.values()) for outcome in found.outcomes} == {1}
    assert scheme in odds_text(found)
    assert scheme in to_json(odds_json(found))
    counted, paid = feature(engine, checked), pay_chances(engine, checked)
    for seeds in islice(random_seeds(), 5):
        outcome = engine.round(seeds | {"params": params})
        assert not counted or counted.of(outcome) in counted.chances
        assert not paid or pays(engine, outcome, checked) in paid


def test_a_stake_is_rounded_and_capped_only_if_it_is_given(steps_scheme):
    steps = """
def cents(amount):
    return floor(amount * 100) / 100
pays = 2.9 if draw(3) == 0 else 0
payout = cents(min(stake * pays / 3, stake + max_profit) if given(max_profit) else stake * pays / 3) * 3
"""
    scheme = steps_scheme(steps, {"payout": "decimal"}, max_profit=DECIMAL)
    assert odds(scheme, {"max_profit": 0}).mean_return == Fraction(29, 30)
    staked = odds(scheme, {"stake": 1})
    assert staked.mean_return == staked.staked_return == Fraction("0.96")


def test_a_rounding_that_is_only_assumed_is_left_out_of_the_return(steps_scheme):
    scheme = steps_scheme("payout = rounded(stake * 2.9 / 3, 2) * 3 if draw(3) == 0 else 0", {"payout": "decimal"})
    staked = odds(scheme, {"stake": 1})
    assert (staked.mean_return, staked.staked_return) == (Fraction(29, 30), Fraction("0.96"))


@pytest.mark.parametrize("fields", [["multiplier"], ["multiplier", "win"], ["multiplier", "win", "payout"]])
def test_a_limbo_is_never_paid_its_result(steps_scheme, fields):
    steps = "multiplier = max(1, floor(0.99 * 10 ** 8 / (draw(10 ** 8) + 1), 2))\nwin = multiplier >= target\n"
    outcome = {name: "boolean" if name == "win" else "decimal" for name in fields}
    scheme = steps_scheme(f"{steps}payout = stake * target if win else 0", outcome, target=DECIMAL)
    assert odds(scheme, {"target": 2}).mean_return == (Fraction("0.99") if "payout" in fields else None)
    assert odds(scheme, targets=[2]).targets == [("2.00", Fraction("0.495"), 2)]


@pytest.mark.parametrize(
    ("steps", "kind"),
    [("None if draw(3) else draw(2 ** 40) / 4", "decimal"), ("[draw(2)]", ["decimal"]), ("text(draw(2))", "text")],
)
def test_an_odd_field_is_no_mistake(steps_scheme, steps, kind, little_work):
    name = "roll" if "None" in steps else "multiplier"
    assert odds(steps_scheme(f"{name} = {steps}", {name: kind})).mean_return is None


def test_side_bets_count_as_staked(steps_scheme):
    steps = "die = draw(6)\npayout = stake * 2 * (die < 3) + six_stake * 3 * (die == 5)"
    scheme = steps_scheme(steps, {"payout": "decimal"}, six_stake={"type": "decimal", "default": "0"})
    assert odds(scheme).mean_return == 1
    assert odds(scheme, {"stake": 3, "six_stake": 1}).mean_return == Fraction(7, 8)


def test_a_sample_says_so_and_what_it_leaves_out(steps_scheme, little_work):
    steps = 'die = draw(6)\nrequire(die > 2, "it is too low")\npayout = stake * die'
    found = odds(steps_scheme(steps, {"payout": "decimal"}))
    document = odds_json(found)
    low, high = map(Fraction, document["interval"])
    assert (document["exact"], low < 4 < high) == (False, True)
    assert abs(found.refused - Fraction(1, 2)) < 0.05
    assert f"Not exact: estimated from a sample of {found.sample:,} rounds" in odds_text(found)
    assert "refuse these params" in odds_text(found)


def test_a_weak_scheme_is_named(own_scheme):
    path = own_scheme(
        "chicken", stream={"message": "{client_seed}{nonce}:{cursor}", "mapping": "modulo", "word_bits": 16}
    )
    printed = odds_text(odds(path))
    assert "Weak: Nothing separates {client_seed} from {nonce}" in printed
    assert odds(path).bias[0].most == Fraction(132, 2**16)


def test_the_chance_of_an_outcome_errs_on_the_high_side():
    engine = load_scheme("chicken").engine
    assert 0.15 < chance_of(engine, {}, {"reached": 0}) < 0.22
    assert 500**-10 < chance_of(engine, {}, {"values": [1] * 10}) < 1e-6


def test_a_param_left_out_shows_each_setting():
    document = fairvec_json("odds", "--scheme", "stake-wheel")
    assert len(document["settings"]) == 15
    assert {one["return"] for one in document["settings"]} == {"99/100"}
    assert "return" not in document
    assert [one.params["deaths"] for one in odds("duel-beef", {"exit_step": 18}).settings] == [1, 2]


def test_a_multiplier_known_only_in_hindsight_is_no_return():
    found = odds("stake-pump", {"difficulty": "easy"})
    assert found.mean_return is None
    assert found.targets[0].mean_return == Fraction("1.02") * 24 / 25


def test_too_many_settings_are_refused(steps_scheme):
    path = steps_scheme("x = draw(count)", {"x": "integer"}, count={"type": "integer", "min": 1, "max": 1000})
    with pytest.raises(InvalidInput, match="count is required here: 1000 settings"):
        odds(path)


def test_a_stake_is_priced_after_its_cap_and_rounding():
    found = odds("chicken", {"exit_step": 1, "stake": 0.05})
    assert (found.mean_return, found.staked_return) == (Fraction("0.96996"), Fraction("0.822"))
    assert odds("chicken", {"exit_step": 1, "stake": 10, "max_profit": 1}).staked_return == Fraction("0.9042")


def test_a_multiplier_that_never_ends_stays_exact():
    document = fairvec_json("odds", "--scheme", "duel-dice", "--param", "target=1")
    assert Fraction(document["multipliers"][1]["multiplier"]) == Fraction("0.999") * 10001 / 9900


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("chicken --param colour=red", "--param colour is not a param"),
        ("chicken --param exit_step=11", "--param exit_step must be"),
        ("duel-beef --param exit_step=20", "--param exit_step must be"),
        ("chicken --target 2", "--target is only for a game that draws `multiplier`"),
        ("bustabit --target 0.5", "--target must be at least 1"),
    ],
)
def test_bad_input_names_the_option(arguments, message):
    assert message in fairvec("odds", "--scheme", *arguments.split(), status=2).stderr
