"""The diagnosis of a scheme written as steps, from engines that play other steps or another stream."""

import random
from functools import partial
from itertools import islice

import pytest
import yaml

from fairvec.core.schemes.catalogue import load_scheme
from fairvec.core.vectors.fresh import fresh_rounds
from fairvec.faults.cause import Observation
from fairvec.games.faults import diagnose, faulty_engine
from fairvec_reference import Engine
from fairvec_reference.compare import differences
from fairvec_reference.ops import answer

DICE = yaml.safe_load("""
format: 1
id: own-dice
commitment: {hash: sha256, input: "{server_seed}"}
stream: {hmac: sha256, key: "{server_seed}", message: "{client_seed}:{nonce}:{cursor}", words: continuous,
  word_bits: 32, mapping: scale}
game: steps
params:
  target: {type: integer, min: 2, max: 97}
  stake: {type: decimal, min: 1, max: 1000, places: 2}
steps: |
  BONUS = [1, 1, 1.5, 1, 2]
  roll = draw(100)
  win = roll > target
  pays = 0.99 * 100 / (99 - target) * BONUS[roll % 5]
  multiplier = floor(pays, 2)
  payout = floor(stake * pays, 2) if win else 0
outcome: {roll: integer, win: boolean, multiplier: decimal, payout: decimal}
""")
WEIGHED = "def beats(n):\n    return sum([roll > at for at in range(100)]) > n\nwin = beats(target)"


def own(folder, definition):
    (folder / "scheme.yaml").write_text(yaml.safe_dump(definition))
    return load_scheme(folder)


def seen(scheme, reply, fields=None, count=200):
    for at, given in enumerate(islice(fresh_rounds(scheme.engine, 1), count)):
        right, got = answer(scheme.engine, "round", given), reply("round", given)
        if "output" in right and "output" in got:
            output = {name: value for name, value in got["output"].items() if name in (fields or [name])}
            agrees = not differences(scheme.engine.fields, output, right["output"])
            yield Observation(str(at), "round", given, {"output": output}, agrees)


@pytest.fixture
def causes(tmp_path):
    def of(*changes, fields=None, count=200):
        steps, scheme = DICE["steps"], own(tmp_path, DICE)
        for old, new in changes:
            assert old in steps
            steps = steps.replace(old, new)
        return diagnose(scheme, seen(scheme, partial(answer, Engine(DICE | {"steps": steps})), fields, count))

    return of


@pytest.mark.parametrize(
    ("old", "new", "step", "says"),
    [
        ("stake * pays", "stake * multiplier", "payout", "by the rounded `multiplier`, where the scheme uses `pays`"),
        ("0.99", "0.965", "pays", "In `pays`, your engine has 0.965 where the scheme has 0.99"),
        ("1.5", "1.25", "BONUS", "1.25 for `BONUS[2]`, where the scheme has 1.5"),
        ("roll > target", "roll >= target", "win", "`roll >= target` where the scheme has `roll > target`"),
        ("floor(pays, 2)", "shortest(pays)", "multiplier", "does not round `pays`"),
        ("floor(stake * pays, 2)", "min(500, floor(stake * pays, 2))", "payout", "at most 500"),
    ],
)
def test_the_step_is_named_with_what_the_engine_does(causes, old, new, step, says):
    (cause,) = causes((old, new))
    assert cause.step == cause.to_json()["step"] == step
    assert says in cause.summary


def test_a_constant_is_solved_for_from_the_payout_alone(causes):
    (cause,) = causes(("0.99", "0.975"), fields=["payout"])
    assert (cause.step, cause.faults) == ("pays", ("constant-wrong",))
    assert "0.975" in cause.summary


def test_two_faults_in_two_steps_are_two_causes(causes):
    found = causes(("0.99", "0.97"), ("floor(stake * pays, 2)", "half_up(stake * pays, 2)"))
    assert {(cause.step, *cause.faults) for cause in found} == {
        ("pays", "constant-wrong"),
        ("payout", "payout-rounding-mode"),
    }


def test_a_value_that_is_wrong_only_as_it_is_shown_blames_no_later_step(causes):
    (cause,) = causes(("roll = draw(100)", "n = draw(100)\nroll = n + 1"), ("roll >", "n >"), ("roll %", "n %"))
    assert cause.step == "roll"
    assert "only in what it shows" in cause.summary


def test_an_earlier_value_that_explains_every_field_wins_over_one_that_is_only_shown():
    scheme = load_scheme("duel-video-poker")
    steps = scheme.definition["steps"].replace("pairs[0] >= 11", "pairs[0] >= 11 and pairs[0] != 14")
    observations = list(seen(scheme, partial(answer, Engine(scheme.definition | {"steps": steps})), count=300))
    failures = [one for one in observations if not one.agrees and "payout" in one.reply["output"]][:2]
    (cause,) = diagnose(scheme, failures + [one for one in observations if one.agrees])
    assert cause.step == "classify"


def test_a_function_that_mutants_call_again_gives_the_same_for_less_work(tmp_path):
    steps = DICE["steps"].replace("win = roll > target", WEIGHED)
    scheme = own(tmp_path, DICE | {"steps": steps})
    faulty, inputs, work = faulty_engine(scheme), list(islice(fresh_rounds(scheme.engine, 1), 100)), []
    for _ in range(2):
        assert [faulty.reply("round", one) for one in inputs] == [answer(scheme.engine, "round", one) for one in inputs]
        work.append(faulty.work)
    assert 0 < work[1] - work[0] < work[0] / 2


def test_a_diagnosis_makes_nothing_up_once_its_work_is_spent(causes, monkeypatch):
    monkeypatch.setattr("fairvec.faults.search.MOST_WORK", 0)
    assert [cause.faults for cause in causes(("0.99", "0.965"))] == [()]
    assert [cause.step for cause in causes(("roll > target", "roll >= target")) if cause.faults] == ["win"]


def test_a_fault_with_no_mutant_is_located_where_the_fields_prove_it(causes):
    change = "(99 - target)", "(99 - target + target % 7)"
    (cause,) = causes(("roll > target", "roll > target + nonce % 30"), fields=["roll", "win"])
    assert (cause.faults, cause.step) == ((), "win")
    (hidden,) = causes(change, fields=["roll", "payout"])
    assert (hidden.faults, hidden.step) == ((), "pays")


def test_a_fault_with_no_mutant_is_told_with_its_value_and_its_condition(causes):
    (cause,) = causes(("* BONUS[roll % 5]", "* (3 if roll % 5 == 4 and target < 50 else BONUS[roll % 5])"), count=400)
    assert (cause.faults, cause.step) == ((), "pays")
    assert "`BONUS[roll % 5]` is 3 where the scheme has 2, when `target` is at most 4" in cause.summary


def test_steps_that_the_answers_cannot_tell_apart_are_listed(tmp_path):
    steps = "rolls = [draw(6), draw(6)]\nstars = min(sum(rolls), 4)\nprize = (1 + stars) * (rolls[0] + 1)"
    definition = DICE | {"params": {}, "steps": steps, "outcome": {"rolls": ["integer"], "prize": "integer"}}
    faulty = Engine(definition | {"steps": steps.replace("(1 + stars)", "(1 + stars + 4 * (stars == 2))")})
    scheme = own(tmp_path, definition)
    (cause,) = diagnose(scheme, seen(scheme, partial(answer, faulty)))
    assert cause.step == ""
    assert {"`stars`", "`prize`"} == set(cause.summary.partition("The fault is in ")[2].partition(".")[0].split(" or "))


def test_no_step_is_named_for_rounds_from_other_digests(causes):
    (cause,) = causes(("draw(100)", "draw(100, cursor=77)"))
    assert (cause.faults, cause.step) == ((), "")
    assert "step" not in cause.to_json()


def test_a_cell_that_one_vector_reads(lab):
    faulty = lab.engine("stake-keno")
    cell = next(one for one in faulty.models if one.form.cell == ("PAYS", "high", 2, 2))
    vectors = lab.vectors("stake-keno", rounds=True)
    first, *rest = faulty.catches(cell, vectors)
    (cause,) = lab.causes("stake-keno", lab.faulty("stake-keno", [cell], [one for one in vectors if one not in rest]))
    assert (cause.step, cause.explains) == ("PAYS", (first.id,))


def test_one_claim_solves_for_nothing(causes):
    (cause,) = causes(("0.99", "0.965"), count=1)
    assert cause.faults == ()


def test_skipping_what_a_round_does_not_reach_loses_no_catch(lab):
    faulty, vectors = lab.engine("stake-video-poker"), lab.vectors("stake-video-poker", few=True)[:25]
    plain = faulty_engine(load_scheme("stake-video-poker"))
    plain.reaches, plain._shortcut = (lambda *given: True), (lambda *given: None)
    for one, other in zip(faulty.models, plain.models, strict=True):
        assert not one.form.node or faulty.catches(one, vectors) == plain.catches(other, vectors), one.label


STREAMS = {
    "a plain hash": {
        "stream": {"hash": "sha512", "message": "{server_seed}:{client_seed}:{nonce}", "words": "continuous"}
        | {"word_bits": 32, "mapping": "modulo"}
    },
    "modulo-reject-max, with the cursor in the key": {
        "stream": DICE["stream"] | {"key": "{server_seed}|{cursor}", "mapping": "modulo-reject-max"}
    },
    "no stream": {
        "stream": None,
        "steps": DICE["steps"].replace(
            "draw(100)", 'bits(hmac_sha256(server_seed, client_seed + ":" + text(nonce)), 0, 32) % 100'
        ),
    },
    "a salted commitment": {"commitment": {"hmac": "sha256", "key": "{client_seed}", "input": "{server_seed}"}},
}


@pytest.mark.parametrize("stream", STREAMS)
def test_the_faults_of_the_stream_are_named_on_any_stream(tmp_path, stream):
    scheme = own(tmp_path, {key: value for key, value in (DICE | STREAMS[stream]).items() if value})
    faulty = faulty_engine(scheme)
    first = {model.fault.id: model for model in reversed(faulty.models) if model.fault.trigger == "rounds"}
    models = random.Random(stream).sample(list(first.values()), min(5, len(first)))
    named = 0
    for model in models:
        with faulty.fitted(model):
            observations = list(seen(scheme, faulty.reply, count=60))
        found = diagnose(scheme, observations)
        assert all(model.fault.id in (*cause.faults, *cause.alternatives) for cause in found), (model.label, found)
        named += bool(found)
    assert named >= 2


REELS = """
FIRST = {"a": [3, 5, 7, 11, 2], "b": [1, 2, 3, 4, 9]}
LATER = {"a": [4, 6, 8, 13, 3], "b": [2, 3, 5, 7, 17]}
stops = [draw(5) for reel in range(3)]
below = [(stop + 2) % 5 for stop in stops]
prizes = [FIRST["a"][below[0]], LATER["a"][below[1]], LATER["b"][below[2]]]
fee = ceil(sum(prizes) * 0.013, 2)
"""


@pytest.mark.parametrize(
    ("old", "new", "step"),
    [
        ("(stop + 2) % 5", "min(stop + 2, 4)", "below"),
        ("LATER[", "FIRST[", "prizes"),
        ("ceil(sum(prizes) * 0.013, 2)", "sum([ceil(one * 0.013, 2) for one in prizes])", "fee"),
    ],
)
def test_no_wrapping_another_table_and_rounding_each_item_are_named(tmp_path, old, new, step):
    outcome = {"stops": ["integer"], "prizes": ["integer"], "fee": "decimal"}
    definition = DICE | {"params": {}, "steps": REELS, "outcome": outcome}
    scheme, faulty = own(tmp_path, definition), Engine(definition | {"steps": REELS.replace(old, new)})
    (cause,) = diagnose(scheme, seen(scheme, partial(answer, faulty), None, 100))
    assert (cause.step, cause.faults) == (step, ("formula-wrong",))


@pytest.mark.parametrize("odd", [None, [], [[1], {}], {"a": 1}, "x", "1e999", 1e300, -(10**40), True])
@pytest.mark.parametrize("field", ["roll", "payout"])
def test_a_value_of_any_sort_gets_a_diagnosis(tmp_path, field, odd):
    def reply(op, given):
        right = answer(scheme.engine, op, given)
        return {"output": right["output"] | {field: odd}} if right.get("output", {}).get("win") else right

    scheme = own(tmp_path, DICE | {"steps": "roll = draw(9)\nwin = roll > 4\nmultiplier = 2\npayout = stake * 2 * win"})
    observations = list(seen(scheme, reply, count=12))
    explained = {name for cause in diagnose(scheme, observations) for name in cause.explains}
    assert explained == {one.id for one in observations if not one.agrees} != set()


def diagnosed(folder, steps, outcome, old, new, params=None):
    definition = DICE | {"params": params or {}, "steps": steps, "outcome": outcome}
    scheme, faulty = own(folder, definition), Engine(definition | {"steps": steps.replace(old, new)})
    return diagnose(scheme, seen(scheme, partial(answer, faulty), count=400))


def test_a_loop_that_keeps_its_first_items_value_is_named(tmp_path):
    steps = "rolls = [[draw(50), draw(9)] for _ in range(3)]\nprizes = [roll * (wear + 1) for roll, wear in rolls]"
    outcome = {"rolls": [["integer"]], "prizes": ["integer"]}
    (cause,) = diagnosed(tmp_path, steps, outcome, "(wear + 1)", "(rolls[0][1] + 1)")
    assert cause.step == "prizes"
    assert "of the first item of `rolls` for every item" in cause.summary


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("sum([min(roll * 3, 70) for roll in rolls])", "min(sum(rolls) * 3, 70)", "once, on the total"),
        ("max(rolls) if rolls[0] > 30 else rolls[1]", "max(rolls) * (rolls[0] > 30) + rolls[1]", "takes it instead"),
    ],
)
def test_parts_that_are_wrongly_added_up_are_named(tmp_path, right, wrong, words):
    steps = f"rolls = [draw(50) for _ in range(3)]\nprize = {right}"
    (cause,) = diagnosed(tmp_path, steps, {"rolls": ["integer"], "prize": "integer"}, right, wrong)
    assert (cause.step, words in cause.summary) == ("prize", True)


def test_a_mistake_is_named_though_it_leads_to_a_division_that_the_engine_guards(tmp_path):
    steps = "a = draw(4)\nb = draw(4)\nprize = floor(12 / (3 - a)) if b > a else 0"
    outcome = {"a": "integer", "b": "integer", "prize": "integer"}
    (cause,) = diagnosed(tmp_path, steps, outcome, "12 / (3 - a)) if b > a", "12 / (3 - a or 0.5)) if b >= a")
    assert (cause.faults, cause.step) == (("comparison-boundary",), "prize")


def test_no_formula_is_made_up_for_one_win_that_was_not_paid(tmp_path):
    steps = "roll = draw(100000)\nwidth = 300000 // times\npayout = prize if roll >= 100000 - width else 0"
    params = {name: {"type": "integer", "min": 4, "max": 90000} for name in ("times", "prize")}
    outcome = {"roll": "integer", "payout": "integer"}
    scheme, rounds = own(tmp_path, DICE | {"params": params, "steps": steps, "outcome": outcome}), []
    for nonce in range(60):
        bet = {"times": 5 + nonce % 4, "prize": 70000 if nonce == 1 else 9}
        given = {"server_seed": "ab", "client_seed": "c", "nonce": str(nonce), "params": bet}
        rounds.append(Observation(str(nonce), "round", given, answer(scheme.engine, "round", given), agrees=True))
    assert rounds[1].reply["output"]["payout"] == 70000
    rounds[1] = rounds[1]._replace(reply={"output": rounds[1].reply["output"] | {"payout": 0}}, agrees=False)
    assert [cause.faults for cause in diagnose(scheme, rounds)] == [()]


def test_a_hidden_value_is_cleared_by_a_right_field_that_reads_it(tmp_path):
    steps = "roll = draw(50)\nbase = roll % 7 + 1\nfee = base * 3\nprize = base * roll"
    outcome = {"roll": "integer", "fee": "integer", "prize": "integer"}
    (cause,) = diagnosed(tmp_path, steps, outcome, "base * 3", "(base + roll * roll % 5) * 3")
    assert (cause.faults, cause.step) == ((), "fee")


def test_no_step_is_named_that_would_be_right_and_wrong_on_the_same_inputs(tmp_path):
    steps = "roll = draw(8)\nhigh = roll > 3\nprize = roll * roll + 9 if high else roll"
    outcome = {"roll": "integer", "prize": "integer"}
    (cause,) = diagnosed(tmp_path, steps, outcome, "roll > 3", "roll > 3 and draw(3) > 0")
    assert cause.step == ""


def test_a_mutant_that_fits_all_of_one_op_and_little_of_another_is_dropped(tmp_path):
    steps = "roll = draw(1000)\nprize = roll // 100 * 3"
    definition = DICE | {"params": {}, "steps": steps, "outcome": {"roll": "integer", "prize": "integer"}}
    scheme, faulty = (
        own(tmp_path, definition),
        Engine(definition | {"steps": steps + " + (roll * roll % 7 + 1) * (roll > 499)"}),
    )
    settled = [{"values": [roll]} for roll in range(504, 1000, 7)]  # which all come out 1 too high
    observations = [
        Observation(str(one), "settle", one, answer(faulty, "settle", one), agrees=False) for one in settled
    ]
    assert [cause.faults != () for cause in diagnose(scheme, observations)] == [True]
    (cause,) = diagnose(scheme, [*observations, *seen(scheme, partial(answer, faulty))])
    assert (cause.faults, cause.step) == ((), "prize")


def test_a_table_that_holds_null_can_be_the_suspect(tmp_path):
    steps = 'NAMES = ["gem", "coin", "star", None]\nrow = draw(4)\nname = NAMES[row]\n'
    (cause,) = diagnosed(tmp_path, steps, {"name": "text"}, "NAMES[row]", "NAMES[row] if row else None")
    assert 'the right name is "gem"' in cause.summary
