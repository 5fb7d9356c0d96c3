"""`fairvec fuzz` finds, shrinks and saves a disagreement."""

import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from itertools import islice

import pytest

import fairvec as api
import miniatures
from fairvec.core.vectors.fresh import fresh_rounds
from in_process import fairvec, fairvec_json
from small_suite import miniature


def engine_with(change):
    def answer(scheme, op, given):
        return miniatures.function(scheme, op, change(given) if op == "round" else given)

    return answer


def test_a_right_adapter_passes_and_writes_nothing(tmp_path):
    found = fairvec_json("fuzz", "--impl", miniature("none"), "--scheme", "chinchiro", "--rounds", 700, cwd=tmp_path)
    assert (found["passed"], found["failed"], found["not_compared"]) == (700, 0, 0)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("scheme", ["chicken", "liqd-blackjack"])
def test_a_time_limit_ends_the_run_with_rounds_played_however_slow_they_are(scheme):
    assert fairvec_json("fuzz", "--scheme", scheme, "--seconds", 0.5)["passed"] > 0


def test_with_no_scheme_named_each_of_the_config_is_played_and_a_failure_outranks_a_gap(tmp_path):
    assert "--scheme" in fairvec("fuzz", cwd=tmp_path, status=2).stderr
    entries = [
        {"name": "right", "command": miniature("none"), "schemes": ["chinchiro", "stake-dice"]},
        {
            "name": "wrong",
            "module": "wrong.py",
            "rounds": {"stake-dice": {"call": "f(server_seed, client_seed, nonce)", "outcome": {"roll": "result"}}},
        },
    ]
    (tmp_path / "wrong.py").write_text("def f(*seeds):\n    return 50\n")
    (tmp_path / "fairvec.yaml").write_text(json.dumps({"implementations": entries}))
    runs = fairvec_json("fuzz", "--rounds", 50, cwd=tmp_path, status=1)["runs"]
    assert [(one["scheme"], one["status"]) for one in runs] == [
        ("chinchiro", "passed"),
        ("stake-dice", "incomplete"),
        ("stake-dice", "failed"),
    ]


def test_each_scheme_that_is_named_is_played():
    runs = fairvec_json("fuzz", "--scheme", "chicken", "--scheme", "stake-dice", "--rounds", 20)["runs"]
    assert [(one["scheme"], one["passed"]) for one in runs] == [("chicken", 20), ("stake-dice", 20)]


def test_an_unsupported_scheme_is_incomplete():
    assert fairvec_json("fuzz", "--impl", miniature("none"), "--scheme", "stake-dice", status=3)["passed"] == 0


def test_a_seed_fixes_the_rounds_and_odd_ones_are_among_them():
    engine = api.load_scheme("chicken").engine
    first, again, other = (list(islice(fresh_rounds(engine, seed), 4000)) for seed in (1, 1, 2))
    assert first == again != other
    assert {"0", str(2**64 - 1)} <= {one["nonce"] for one in first}
    assert any(not one["client_seed"].isascii() for one in first)


def test_a_seed_gives_the_same_rounds_with_other_processes_as_without(tmp_path):
    # The command forks; this process cannot, while it has a second thread.
    log = tmp_path / "requests.jsonl"
    options = ["fuzz", "--scheme", "chicken", "--seed", "5", "--rounds", "4200", "--impl"]
    subprocess.run([sys.executable, "-m", "fairvec", *options, f"tee {log} | {miniature('none')}"], check=True)
    sent = [one["input"] for one in map(json.loads, log.read_text().splitlines()) if one["op"] == "round"]
    seen = []
    with ThreadPoolExecutor(1) as pool:
        pool.submit(
            api.fuzz, "chicken", engine_with(lambda one: seen.append(deepcopy(one)) or one), seed=5, rounds=4200
        ).result()
    assert sent == seen
    assert len({json.dumps(one) for one in sent}) > 4100


def test_a_trimmed_seed_is_shrunk_and_named():
    found = api.fuzz(
        "chicken", engine_with(lambda given: {**given, "client_seed": given["client_seed"].strip()}), seed=1
    )
    assert found.failure.input["client_seed"].isspace()
    assert len(found.failure.input["client_seed"]) == 1
    assert "params" not in found.failure.input
    assert "seed-trimmed" in found.causes[0].faults


def test_a_wrapped_nonce_shrinks_to_the_first_that_wraps():
    found = api.fuzz(
        "chicken", engine_with(lambda given: {**given, "nonce": str(int(given["nonce"]) % 2**32)}), seed=1, rounds=40
    )
    assert found.failure.input["nonce"] == str(2**32)


def test_the_saved_vector_repeats_the_failure(tmp_path):
    options = ["--impl", miniature("hashes-nonce-as-typed"), "--scheme", "chicken", "--rounds", 300, "--seed", 1]
    found = fairvec_json("fuzz", *options, status=1, cwd=tmp_path)
    (vector,) = json.loads((tmp_path / found["saved"]).read_text())["vectors"]
    assert vector["input"]["nonce"].startswith("00")
    fairvec(*shlex.split(found["failure"]["repeat"])[1:], status=1, cwd=tmp_path)
    fairvec("check", found["saved"], cwd=tmp_path)
