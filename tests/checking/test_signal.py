"""What is the kit's opinion, or a thing that the engine does not do, fails no vector; a real fault still does."""

import json
import shlex
import sys
from pathlib import Path

import pytest
import yaml

import fairvec as api
from in_process import fairvec, fairvec_json
from own_game import PAYS, play, reasons, write_game
from small_suite import miniature
from support import ROOT

OPINIONS = dict.fromkeys([f"nonce/{2**53 + 1}", "nonce/-1", "count/7"], "advisory")
ADAPTER = """\
import json, sys
sys.path.insert(0, {tests!r})
from own_game import *
{body}
for line in sys.stdin:
    request = json.loads(line)
    try:
        reply = {{"output": engine(request["scheme"], request["input"])}} if request["op"] == "round" else {{"error": "unsupported"}}
    except Exception as error:
        reply = {{"error": "internal", "message": repr(error)}}
    print(json.dumps({{"id": request["id"], **reply}}, default=str), flush=True)
"""  # noqa: E501
PARTIAL = """\
def engine(scheme, given):
    outcome = play(given, {"low": PAYS["low"], "high": 2})
    return {"cards": outcome["cards"][:4], "multiplier": outcome["multiplier"]}
"""


def adapter(body):
    Path("adapter.py").write_text(ADAPTER.format(tests=str(ROOT / "tests"), body=body))
    return shlex.join([sys.executable, "-S", "adapter.py"])


def check(game, engine, **options):
    def answer(scheme, op, given):
        if op != "round":
            raise NotImplementedError
        return engine(given)

    return api.check(implementations=[answer], schemes=[game], **options)


def with_params(given, **params):
    return given | {"params": params | given["params"]}


def test_an_ordinary_engine_passes_and_strict_fails_it_on_the_kits_choices(game, tmp_path):
    report = check(game, play)
    assert (report.status, reasons(report.to_json())) == ("passed", OPINIONS)
    assert "--strict makes these fail" in api.render(report, "text")
    for strict in (check(game, play, strict=True), check(write_game(tmp_path, "firm", strict=True), play)):
        assert {one.id.partition("/")[2] for one in strict.failures} == OPINIONS.keys()


@pytest.mark.parametrize(
    "engine",
    [lambda given: play(with_params(given, risk="high")), lambda given: given["params"]["risk"] and play(given)],
    ids=["another default", "no default"],
)
def test_the_default_of_a_param_is_advisory(game, engine):
    report = check(game, engine)
    assert report.status == "passed"
    assert "advisory" in {reason for name, reason in reasons(report.to_json()).items() if name.startswith("default")}


def test_a_fault_is_not_excused_because_a_default_was_left_out(game):
    report = check(
        game, lambda given: given["params"]["risk"] and play(given | {"client_seed": given["client_seed"].strip()})
    )
    assert [one.id for one in report.failures] == ["own/seed/spaces"]


def test_an_answer_that_the_scheme_leaves_open_is_advisory_and_another_is_not(game):
    assert check(game, lambda given: play(given, places=6)).status == "passed"
    assert check(game, lambda given: play(given, places=2)).status == "failed"


@pytest.mark.parametrize(
    ("refuses", "words"),
    [
        (lambda params: params.get("risk") == "expert", "accepts risk only as low, high"),
        (lambda params: "stake" in params, "never accepts stake"),
        (lambda params: params["count"] > 4, "accepts no count above 4"),
        (lambda params: params["count"] == 3, "accepts count only as 1, 2, 4, 5, 6"),
        (lambda params: params.get("stake") == "0.0007", "accepts no stake below 3"),
    ],
)
def test_a_value_never_accepted_leaves_the_run_incomplete(game, refuses, words):
    report = check(game, lambda given: 1 / 0 if refuses(given["params"]) else play(given))
    assert (report.status, report.tally.failed) == ("incomplete", 0)
    assert [words in one.message for one in report.problems] == [True]


@pytest.mark.parametrize(
    "engine",
    [
        lambda given: (
            1 / 0 if given["params"].get("risk") == "expert" and given["params"]["count"] == 3 else play(given)
        ),
        lambda given: (
            1 / 0
            if given["params"]["count"] == 6 and play(given)["cards"][0] != 7 and int(given["nonce"]) < 48
            else play(given)
        ),
        lambda given: {name: value for name, value in play(given).items() if value},
        lambda given: play(given) | {"cards": play(given)["cards"][:-1]},
        lambda given: play(given, PAYS | {"expert": 2}),
    ],
    ids=["one combination", "only with some seeds", "a field at times", "always a card short", "a value mistaken"],
)
def test_what_only_looks_like_a_lack_fails(game, engine):
    report = check(game, engine)
    assert (report.status, report.problems) == ("failed", ())


def counted(folder, bets):
    """Write the game with a whole stake of any size, and with one vector for each count, risk and stake."""
    home = write_game(folder, "counted")
    text = (home / "scheme.yaml").read_text()
    (home / "scheme.yaml").write_text(text.replace("type: decimal, places: 4, optional: true", "type: integer, min: 1"))
    engine, vectors = api.load_scheme(home).engine, []
    for at, (count, risk, stake) in enumerate(bets):
        params = {"count": count, "risk": risk, "stake": stake}
        given = {"server_seed": "s", "client_seed": "c", "nonce": str(at), "params": params}
        vector = {"id": f"counted/{at}", "op": "round", "input": given, "expect": engine.round(given)}
        vectors.append(vector | {"why": "A test.", "origin": "constructed"})
    (home / "rules.json").write_text(json.dumps({"format": 1, "scheme": "counted", "vectors": vectors}))
    return home


@pytest.mark.parametrize(
    ("refuses", "bets", "limits"),
    [
        ("False", [(3, "expert", 15)], None),
        ("False", [(3, "expert", 5000)], None),
        ("False", [(3, "expert", 1)], None),
        ("stake > 900", [(3, "expert", 900), *((2, "low", 1000 + at) for at in range(40))], {"stake": {"max": 900}}),
        ("stake == 15", [(2, "low", 15)], None),
    ],
    ids=["between", "highest", "lowest", "beside a true limit", "a hole in a wide range"],
)
def test_no_limit_is_taken_from_a_value_that_only_happens_to_be_in_a_refused_round(game, refuses, bets, limits):
    ordinary = [(at % 3 + 1, "high" if at % 3 == 2 else "expert", 10 + 10 * at) for at in range(18)]
    command = adapter(
        "def engine(scheme, given):\n"
        "    count, risk, stake = (given['params'][name] for name in ('count', 'risk', 'stake'))\n"
        f"    return 1 / 0 if (count, risk) == (3, 'expert') or {refuses} else play(given)"
    )
    Path("fairvec.yaml").write_text("schemes: [counted]\n")
    counted(game.parent, [*ordinary, *bets])
    report = fairvec_json("check", "--impl", command, "--update-config", status=1)
    assert yaml.safe_load(Path("fairvec.yaml").read_text()).get("limits") == limits
    assert [one["id"] for one in report["results"] if one["status"] == "failed"] == ["counted/18"]


def test_an_engine_that_returns_no_field_is_never_made_green(game):
    command = adapter("engine = lambda scheme, given: {'other': 1}")
    assert (
        "never returns cards"
        in fairvec("check", "--impl", command, "--scheme", game, "--update-config", status=3).stdout
    )
    assert not Path("fairvec.yaml").exists()


def test_one_update_makes_a_partial_engine_green_and_keeps_the_file_as_written(game):
    written = (
        f"# Mine.\nschemes: [own]\nimplementations:\n  - name: mine  # the engine\n    command: {adapter(PARTIAL)}\n"
    )
    Path("fairvec.yaml").write_text(written)
    shown = fairvec("check", status=3).stdout
    assert len(shown.splitlines()) <= 30
    assert "--update-config" in shown
    fairvec("check", "--update-config")
    assert Path("fairvec.yaml").read_text().startswith(written)
    config = yaml.safe_load(Path("fairvec.yaml").read_text())
    assert config["ignore_fields"] == ["payout"]
    assert config["limits"] == {"risk": {"only": ["low", "high"]}, "count": {"max": 4}}
    fairvec("check")
    assert fairvec_json("fuzz", "--scheme", "own", "--rounds", 200)["passed"] > 0
    adapter(PARTIAL.replace('"high": 2', '"high": 3'))
    fairvec("check", "--update-config", status=1)


def test_an_update_for_one_scheme_excuses_no_wrong_value_in_another(game, tmp_path):
    write_game(tmp_path, "other")
    command = adapter(
        "engine = lambda scheme, given: {'cards': play(given)['cards']} if scheme == 'own' else play(given, places=2)"
    )
    fairvec("check", "--impl", command, "--scheme", "own", "--update-config")
    fairvec("check", "--impl", command, "--scheme", "own")
    fairvec("check", "--impl", command, "--scheme", "other", "--update-config", status=1)
    assert "goes with no filter" in fairvec("check", "--impl", command, "--id", "x", "--update-config", status=2).stderr


def test_an_update_for_one_implementation_excuses_no_other(game):
    entries = [{"name": "partial", "command": adapter(PARTIAL)}, {"name": "python", "bundled": "python"}]
    Path("fairvec.yaml").write_text(yaml.safe_dump({"schemes": "own", "implementations": entries}))
    report = fairvec_json("check", "--update-config")
    assert {one["status"] for one in report["results"] if one["implementation"] == "python"} == {"passed"}
    assert not any("left_out" in one for one in report["results"] if one["implementation"] == "python")
    fairvec("check", "--impl", entries[0]["command"])


def test_fuzz_has_the_same_verdicts_and_can_update(game):
    options = ["fuzz", "--impl", adapter(PARTIAL), "--scheme", "own", "--rounds", 600, "--seed", 1]
    found = fairvec_json(*options, status=3)
    assert (found["failed"], found["skipped"]["advisory"] > 0) == (0, True)
    fairvec(*options, "--update-config")
    fairvec(*options, "--strict", status=1)


def test_a_wrong_outcome_on_an_ordinary_input_comes_first(game):
    def engine(given):
        return play(given | {"client_seed": given["client_seed"].strip()}, PAYS | {"expert": 8})

    lines = api.render(check(game, engine, strict=True), "text").splitlines()
    assert lines[0].startswith("✗")
    assert "own/bet/" in lines[2]
    assert len(lines) < 45


def repeats(failure):
    return {
        one["id"] for one in fairvec_json(*shlex.split(failure["repeat"])[1:], status=1)["results"] if "repeat" in one
    }


STATEFUL = {
    "answers-vary": "import random\nengine = lambda scheme, given: play(given | {'nonce': random.randrange(3)})",
    "cache-key-joined": """\
kept = {}
def engine(scheme, given):
    key = given["server_seed"] + given["client_seed"] + given["nonce"] + str(given["params"])
    return kept.setdefault(key, play(given))
""",
}


@pytest.mark.parametrize("fault", STATEFUL)
def test_an_answer_that_depends_on_more_than_its_request_is_named_and_repeated(game, fault):
    report = fairvec_json("check", "--impl", adapter(STATEFUL[fault]), "--scheme", game, status=1)
    assert [one["faults"] for one in report["causes"]] == [[fault]]
    assert repeats(next(one for one in report["results"] if "repeat" in one))


def test_a_failure_that_needs_an_earlier_request_has_a_command_that_repeats_it(game):
    body = "seen = set()\ndef engine(scheme, given):\n    seen.add(given['nonce'])\n"
    body += "    return play(given) | ({'cards': [1]} if given['nonce'] == '9' and '8' in seen else {})"
    report = fairvec_json("check", "--impl", adapter(body), "--scheme", game, status=1)
    (failure,) = [one for one in report["results"] if "repeat" in one]
    assert (report["causes"][0]["faults"], repeats(failure)) == (["answers-vary"], {"own/bet/9"})


def test_a_field_that_is_missing_at_times_has_a_command_that_repeats_it(game):
    command = adapter("engine = lambda scheme, given: {name: value for name, value in play(given).items() if value}")
    failure = next(
        one
        for one in fairvec_json("check", "--impl", command, "--scheme", game, status=1)["results"]
        if "repeat" in one
    )
    assert failure["id"] in repeats(failure)


def test_vectors_that_an_edit_of_the_scheme_has_outdated_stop_the_run(game):
    (game / "scheme.yaml").write_text((game / "scheme.yaml").read_text().replace("1.15", "1.25"))
    with pytest.raises(api.FairvecError, match=r"the reference fails \d+ vectors of own.*vectors generate"):
        check(game, play)


def test_a_run_says_how_little_its_limits_left(game):
    assert "Only 3 of 65 vectors of own" in api.render(
        check(game, play, limits={"nonce": {"min": 45, "max": 47}}), "text"
    )


def test_the_config_is_found_from_a_subfolder_and_the_last_line_says_what_ran(game, tmp_path):
    command = adapter("engine = lambda _, given: play(given)")
    Path("fairvec.yaml").write_text(f"schemes: own\nimplementations: [{{name: mine, command: {command}}}]\n")
    assert fairvec("check", cwd=game).stdout.endswith("(mine on own)\n")
    (game / ".git").mkdir()
    assert "No engine of yours" in fairvec("check", "--scheme", "chicken", "--op", "commit", cwd=game).stdout
    assert "no engine of yours" in fairvec("check", "--require-engine", cwd=game, status=2).stderr


def test_a_long_command_is_spelled_out_only_to_repeat_it_and_in_the_last_line(suite):
    commands = [miniature("wrong-output"), miniature("none")]
    lines = fairvec("check", suite, "--impl", commands[0], "--impl", commands[1], status=1).stdout.splitlines()
    assert {line.split()[0] for line in lines if "tests/miniatures.py" in line} == {"Repeat:", "FAILED:"}
    assert any(line.startswith("scheme") and line.endswith("miniatures.py none") for line in lines)


def test_an_unknown_tag_is_an_error(game):
    assert "Did you mean long-seed?" in fairvec("check", "--scheme", game, "--skip-tag", "long-seeds", status=2).stderr


@pytest.mark.parametrize("option", ["--export-requests={}", "--report=json={}"])
@pytest.mark.parametrize(
    "name", ["fairvec.yaml", "known.json", "run", "engine.py", "own/scheme.yaml", "own/rules.json"]
)
def test_no_output_replaces_what_the_run_needs(game, option, name):
    Path("fairvec.yaml").write_text(
        "schemes: own\nknown_failures: known.json\nimplementations: [{command: sh ./run -x}]\n"
    )
    for other in ("known.json", "run", "engine.py"):
        Path(other).write_text('{"format": 1, "known_failures": []}')
    before = Path(name).read_bytes()
    assert "would replace" in fairvec("check", option.format(name), status=2).stderr
    assert Path(name).read_bytes() == before


def test_a_field_that_a_round_lacks_is_still_compared_where_another_op_has_one_of_that_name():
    engine = api.load_scheme("chicken").engine

    def answer(scheme, op, given):
        return {"values": []} if op == "map" else {"reached": engine.round(given)["reached"]}

    report = api.check(implementations=[answer], schemes=["chicken"], ops=["map", "round"], ids=["chicken/[mn]*"])
    assert "never returns values" in report.problems[0].message
    assert {one.op for one in report.failures} == {"map"}


def test_fuzz_does_not_accuse_an_engine_that_refuses_every_bet(game):
    def answer(scheme, op, given):
        return 1 / 0 if given["params"].keys() - {"count"} else play(given)

    found = api.fuzz(game, answer, rounds=200, seed=1)
    assert (found.status, found.lack.limits.keys() <= {"risk", "stake"}) == ("incomplete", True)


def test_an_engine_that_throws_on_every_round_is_not_said_to_lack_a_param():
    def answer(scheme, op, given):
        if op == "round":
            raise OverflowError
        return api.load_scheme(scheme).engine.map(given)

    report = api.check(implementations=[answer], schemes=["chinchiro"], ops=["round", "map"])
    assert "never-accepted" not in reasons(report.to_json()).values()


def test_a_run_says_whose_vectors_were_not_searched_to_the_end():
    def answer(scheme, op, given):
        return api.load_scheme(scheme).engine.commit(given)

    report = api.check(implementations=[answer], schemes=["liqd-blackjack", "stake-dice"], ops=["commit"])
    said = api.render(report, "text")
    assert ("liqd-blackjack may miss rare cases" in said, "stake-dice may miss" in said) == (True, False)
