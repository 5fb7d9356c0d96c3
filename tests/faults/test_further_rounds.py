"""Rounds like those that failed, and the rules that choose among steps, as `check` shows them."""

import re
from functools import partial

import pytest
import yaml

import fairvec as api
from fairvec.authoring.generating.api import generate
from fairvec_reference import Engine

STEPS = """
LIMIT = 300
dice = [draw(6) + 1 for die in range(2)]
double_ = dice[0] == dice[1]
total = 0 if double_ else sum(dice)
win = low <= total <= high
rate = 7 / (3 + high - low)
gross = floor(stake * (1 + rate), 2) if win else 0
levy = half_up(max(gross - stake, 0) * 0.02, 2)
payout = min(gross - levy, stake + LIMIT)
"""
BAND = yaml.safe_load("""
format: 1
id: band
strict: false
commitment: {hash: sha256, input: "{server_seed}"}
stream: {hmac: sha256, key: "{server_seed}", message: "{client_seed}:{nonce}:{cursor}", words: continuous,
  word_bits: 32, mapping: scale}
game: steps
params:
  low: {type: integer, min: 3, max: 11}
  high: {type: integer, min: 3, max: 11}
  stake: {type: decimal, min: 1, max: 1000, places: 2}
outcome: {dice: [integer], win: boolean, levy: decimal, payout: decimal}
""") | {"steps": 'require(low <= high, "the band is upside down")' + STEPS}


def checked(scheme, old, new, asked=None, **options):
    definition = api.load_scheme(scheme).definition
    assert old in definition["steps"]
    engine = Engine(definition | {"steps": definition["steps"].replace(old, new)})

    def answer(scheme, op, given):
        if op != "round":
            raise NotImplementedError
        (asked if asked is not None else []).append(given)
        return engine.round(given)

    return api.check(implementations=[answer], schemes=[scheme], **options)


def staked(name, steps, **outcome):
    return BAND | {"id": name, "steps": steps, "params": {"stake": BAND["params"]["stake"]}, "outcome": outcome}


def checker(folder, scheme, effort=0.2):
    (folder / "scheme.yaml").write_text(yaml.safe_dump(scheme))
    generate([folder / "scheme.yaml"], effort=effort)
    return partial(checked, str(folder))


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    return checker(tmp_path_factory.mktemp("band"), BAND)


def test_further_rounds_name_a_step_from_one_failure_and_change_no_verdict(check):
    fault, asked = ("* 0.02", "* 0.035"), []
    whole = check(*fault)
    ids = [whole.failures[0].id, *(one.id for one in whole.results if one.status == "passed")]
    report = check(*fault, asked, ids=ids)
    (cause,) = report.causes
    assert (cause.step, cause.explains, cause.failures) == ("levy", (ids[0],), 1)
    assert "0.035 where the scheme has 0.02" in cause.summary
    assert len(report.results) == len(ids) < len(asked)


def test_an_engine_that_passes_is_asked_no_further_round(check):
    asked = []
    report = check("LIMIT = 300", "LIMIT = 300", asked)
    assert (report.status, len(asked)) == ("passed", sum(one.op == "round" for one in report.results))


def test_a_suite_has_a_round_in_which_two_boundaries_meet(check):
    report = check("low <= total <= high", "low <= total <= high and not (low == high == total)")
    assert {cause.step for cause in report.causes} == {"win"}


def test_of_two_steps_that_fit_alike_the_one_that_is_seen_only_through_the_other_is_named(check):
    (cause,) = check("7 / (3 + high - low)", "half_up(7 / (3 + high - low), 4)").causes
    assert cause.step == "rate"
    assert "cannot tell that from this: In `gross`" in cause.summary


def test_one_mistake_that_shows_in_two_fields_names_one_step(check):
    report = check("floor(stake * (1 + rate), 2) if", "min(floor(stake * (1 + rate), 2), stake + LIMIT) if")
    assert {cause.step for cause in report.causes} - {""} in ({"gross"}, {"levy"})


def test_a_step_of_the_deal_is_not_named_for_what_goes_by_the_bet():
    ranged = 'bet == ("small" if sum(dice) <= 10 else "big") and 3 < sum(dice) < 18'
    new = f"win = bet == result or {ranged}\nmultiplier = (181 if bet[0] == 't'"
    (cause,) = checked("betkyo-sicbo", "win = bet == result\nmultiplier = (181 if triple", new).causes
    assert cause.step == "win"


PRIZES = """
BOUNDS = [20000, 60000]
ticket = draw(100000)
multiplier = 20 if ticket < 1500 else 2 if ticket < BOUNDS[0] else 0.5 if ticket < BOUNDS[1] else 0
payout = stake * multiplier
"""


@pytest.fixture(scope="module")
def check_prizes(tmp_path_factory):
    return checker(tmp_path_factory.mktemp("prizes"), staked("prizes", PRIZES, ticket="integer", payout="decimal"))


@pytest.mark.parametrize(("right", "wrong"), [(1500, 1537), (1500, 1463), (1500, 1507), (20000, 20777), (60000, 59333)])
def test_a_bound_that_no_round_fixes_is_given_as_a_range_that_holds_it(check_prizes, right, wrong):
    (cause,) = check_prizes(str(right), str(wrong)).causes
    low, high = re.search(f"In the place of {right}, any number from (.+) to (.+) gives", cause.summary).groups()
    assert int(low) <= wrong <= int(high)
    assert not int(low) <= right <= int(high)


def test_a_number_that_the_answers_fix_has_no_range(check_prizes):
    (cause,) = check_prizes("0.5", "0.4").causes
    assert "has 0.4 where the scheme has 0.5" in cause.summary
    assert "any number" not in cause.summary


TICKETS = """
entries = ceil(stake * 4)
multiplier = [0, 1.15, 2.3, 4.35][draw(4)]
payout = floor(stake * multiplier)
"""


@pytest.fixture(scope="module")
def check_tickets(tmp_path_factory):
    return checker(tmp_path_factory.mktemp("tickets"), staked("tickets", TICKETS, entries="integer", payout="decimal"))


def test_a_suite_has_a_stake_whose_payout_a_double_cuts_short(check_tickets):
    (cause,) = check_tickets("floor(stake * multiplier)", "floor(double(stake) * double(multiplier))").causes
    assert cause.step == "payout"


def test_rounding_down_and_adding_1_is_not_rounding_up(check_tickets):
    (cause,) = check_tickets("ceil(stake * 4)", "floor(stake * 4) + 1").causes
    assert (cause.step, "down and adds 1" in cause.summary) == ("entries", True)


@pytest.mark.parametrize("stop", ["draw(100000)", "bits(digest(), 20 * reel, 17)"])
def test_a_prize_that_no_round_wins_is_named_in_a_pass(tmp_path, stop):
    steps = f"""PAYS = {{"none": 0, "half": 2, "jackpot": 5000}}
reels = [{stop} for reel in range(3)]
payout = stake * PAYS["jackpot" if sum(reels) == 0 else "half" if reels[0] % 2 else "none"]"""
    report = checker(tmp_path, staked("rare", steps, payout="decimal"), effort=0.05)("5000", "500")
    assert report.status == "passed"
    assert re.search("No round of rare pins down `PAYS.{1,2}jackpot", " ".join(report.notes)), report.notes
