"""`fairvec vectors mine` finds the first seeds that meet a condition, and loses nothing on the way."""

import json
import signal
import subprocess
import sys
import time

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from fairvec.authoring.mining.api import mine
from fairvec.authoring.mining.conditions import parse_condition
from fairvec.authoring.mining.kinds import kind_of
from fairvec.bulk.seeking import scanning, space
from fairvec.core.errors import FairvecError
from fairvec.core.vectors.loading import load_suite
from fairvec.games.faults import score
from fairvec_reference import Engine
from support import FAIRVEC, ROOT, fairvec, fairvec_json

CHICKEN = ("vectors", "mine", "--scheme", "chicken")


def definition(like, **stream):
    content = yaml.safe_load((ROOT / "vectors" / like / "scheme.yaml").read_text())
    return content | {"id": "own", "stream": content["stream"] | stream}


def own_scheme(folder, like, **stream):
    folder.mkdir(exist_ok=True)
    (folder / "scheme.json").write_text(json.dumps(definition(like, **stream)))
    return folder


def states(mining):
    return [one.state for one in mining.conditions]


@pytest.mark.parametrize(
    ("scheme", "condition", "nonce"),
    [
        ("chicken", "rejected", 826_385),
        ("chicken", "rejected draw=7", 12_742_037),
        ("chicken", " Word = limit - size .. limit - 1 , changes=reached", 216_837),
        ("chicken", "word=4294966999", 28_459_356),
    ],
)
def test_finds_nonces_that_another_search_found(tmp_path, scheme, condition, nonce):
    mining = mine([scheme], [condition], out=tmp_path / "m.json", server_seed="s", client_seed="c")
    assert mining.conditions[0].vector.input["nonce"] == str(nonce)


def test_single_precision_is_that_of_known_wrong_dice():
    engine = Engine(definition("chinchiro"))
    kind = kind_of(engine, parse_condition("float32"))
    given = {"server_seed": "s", "client_seed": "c", "nonce": "1017006992", "cursor": 0}
    word = int(engine.digest(given)["digest"][:16], 16)
    assert (engine.mapping.value(word, 6) + 1, kind.narrow_value(word, 6) + 1) == (3, 4)


@settings(max_examples=20, deadline=None, derandomize=True, database=None)
@given(
    st.sampled_from(["bits=4", "bits=9", "first-word", "last-word", "word=size..span-size"]),
    st.sampled_from(["scale", "scale-binary64", "scale-max"]),
    st.integers(2, 300),
)
def test_the_ranges_hold_exactly_the_words_of_the_kind(condition, mapping, size):
    kind = kind_of(Engine(definition("stake-roulette", word_bits=12, mapping=mapping)), parse_condition(condition))
    expected = [word for word in range(4096) if kind.holds(word, size)]
    assert [word for pair in kind.words(size) for word in range(*pair)] == expected
    assert kind.chance(size) * 4096 == len(expected)


def test_the_command_adds_a_valid_vector_and_keeps_it(tmp_path):
    out = tmp_path / "mined.json"
    command = (*CHICKEN, "--condition", "rejected draw=1 changes=reached", "--param", "stake=2.50", "--out", out)
    (found,) = fairvec_json(*command)["conditions"]
    assert (found["state"], found["chance"]) == ("found", 296 / 2**32)
    (vector,) = load_suite([out]).vectors
    assert vector.to_json() == found["vector"]
    assert (vector.op, vector.origin, vector.tags) == ("round", "mined", ("rejection", "stake"))
    before = out.read_bytes()
    assert "1 kept" in fairvec(*command).stdout
    assert out.read_bytes() == before
    assert list(tmp_path.iterdir()) == [out]


@pytest.mark.parametrize(
    ("like", "stream"),
    [
        ("chicken", {"word_bits": 12}),
        ("duel-beef", {"word_bits": 8, "first_cursor": 9, "hmac": "sha512"}),
        ("duel-dice", {"word_bits": 16, "key": "{client_seed:unhex}", "message": "{nonce}|{server_seed}"}),
        ("stake-mines", {"word_bits": 12}),
        ("stake-roulette", {"word_bits": 12, "message": "{client_seed}"}),
    ],
)
def test_any_workers_and_no_extra_give_the_same_file(tmp_path, monkeypatch, like, stream):
    conditions = ["rejected changes", "rejected=2", "word=0..9 changes"]
    if like.startswith("stake"):
        conditions = ["bits=8 changes", "first-word changes", "word=7"]
    folders = [own_scheme(tmp_path / name, like, **stream) for name in ("one", "three", "plain")]
    assert states(mine([folders[0]], conditions, workers=1)) == ["found"] * 3
    for condition in reversed(conditions):
        mine([folders[1]], [condition], workers=3)
    monkeypatch.setattr(scanning, "_has_bulk", lambda: False)
    mine([folders[2]], conditions)
    assert len({(folder / "mined.json").read_text() for folder in folders}) == 1


def test_the_standard_set_of_an_own_scheme_catches_a_missing_rejection(tmp_path):
    folder = own_scheme(tmp_path, "chicken", word_bits=12)
    mining = mine([folder])
    assert {one.state for one in mining.conditions} == {"found", "out-of-reach"}
    faulty = Engine(definition("chicken", word_bits=12))
    faulty.mapping.accepts = lambda word, size: True
    rejecting = [one for one in load_suite([folder]).vectors if "/rejected_draw" in one.id]
    assert len(rejecting) == 10
    assert all(faulty.round(one.input)["reached"] != one.expect["reached"] for one in rejecting)


def test_a_refused_round_is_a_vector_too(tmp_path):
    content = definition("duel-dice", word_bits=52) | {"steps": "roll = draw(2 ** 51 + 1)"}
    content |= {"params": {}, "outcome": {"roll": "decimal"}}
    (tmp_path / "scheme.json").write_text(json.dumps(content))
    (found,) = mine([tmp_path], ["rejected=4"]).conditions
    assert found.vector.expect == "invalid-input"


def test_an_edited_scheme_gets_new_answers_and_new_seeds(tmp_path):
    folder = own_scheme(tmp_path, "chicken", word_bits=12)
    bet = {"exit_step": 0, "stake": "1"}
    mine([folder], ["rejected=2"], params=bet)
    content = definition("chicken", word_bits=12)
    content["money"]["decimals"] = 3
    (folder / "scheme.json").write_text(json.dumps(content))
    assert states(mine([folder], ["rejected=2"], params=bet)) == ["kept"]  # 1.000 is 1.00
    content["rules"]["steps"] = 9
    (folder / "scheme.json").write_text(json.dumps(content))
    assert states(mine([folder], ["rejected=2"], params=bet)) == ["updated"]
    own_scheme(tmp_path, "chicken", word_bits=12, hmac="sha512")
    assert states(mine([folder], ["rejected=2"], params=bet)) == ["found"]
    assert len(load_suite([folder]).vectors) == 1


def test_a_stopped_search_resumes_and_finds_the_same(tmp_path):
    def stop(progress):
        if progress.digests > 4_000_000:
            raise KeyboardInterrupt

    options = {"out": tmp_path / "m.json", "server_seed": "s", "client_seed": "c"}
    with pytest.raises(KeyboardInterrupt):
        mine(["chicken"], ["rejected", "rejected draw=7"], on_progress=stop, **options)
    mining = mine(["chicken"], ["rejected", "rejected draw=7"], **options)
    assert states(mining) == ["kept", "found"]
    assert mining.conditions[1].vector.input["nonce"] == "12742037"
    assert mining.digests < 10_000_000


def test_a_fixed_seed_can_run_out_of_nonces(tmp_path, monkeypatch):
    monkeypatch.setattr(space, "MAX_PLAIN_NONCE", 826_384)  # the next one rejects a word
    mining = mine(["chicken"], ["rejected"], out=tmp_path / "m.json", server_seed="s", client_seed="c")
    assert (states(mining), mining.conditions[0].tried, mining.status) == (["not-found"], 826_385, 3)


def test_a_signal_and_a_time_limit_leave_only_the_progress(tmp_path):
    command = (*CHICKEN, "--condition", "word=limit draw=3", "--out", tmp_path / "m.json", "--workers", "1")
    with subprocess.Popen([*FAIRVEC, *command], stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not (tmp_path / ".m.json.progress").exists():
            time.sleep(0.02)
        process.send_signal(signal.SIGTERM)
        assert "resumes" in process.communicate()[1]
    assert process.returncode == 130
    (mined,) = fairvec_json(*command, "--time-limit", "0.01", status=3)["conditions"]
    assert mined["state"] == "unfinished"
    assert [path.name for path in tmp_path.iterdir()] == [".m.json.progress"]


def test_without_the_extra_it_works_and_says_how_to_get_it(tmp_path):
    code = "import sys; sys.modules['numba'] = sys.modules['numpy'] = None; from fairvec.cli import main; main()"
    command = [sys.executable, "-c", code, "vectors", "mine", "--scheme", "primedice", "--condition", "rejected=2"]
    done = subprocess.run([*command, "--out", tmp_path / "m.json"], capture_output=True, text=True, check=True)
    assert ".[bulk]" in done.stderr
    assert "1 found" in done.stdout


@pytest.mark.parametrize(
    ("scheme", "condition", "message"),
    [
        ("chicken", "rejected=2", "out of reach.*`map` op"),
        ("chinchiro", "word=0x2aaaaaaaaaaaaaab", "out of reach.*`map` op"),
        ("chinchiro", "rejected", "rejects no word"),
        ("chicken", "float32", "takes a remainder"),
        ("chicken", "word=span", "no word"),
        ("chicken", "word=9..3", "no word"),
        ("stake-plinko", "bits=16", "no word"),
        ("stake-roulette", "word=5 changes", "no such word changed the outcome"),
        ("chicken", "rejected draw=10", "draws 0 to 9"),
        ("chicken", "rejected changes=reach", "Did you mean reached"),
        ("chicken", "rejectd", "Did you mean rejected"),
        ("chicken", "word=1e9", "Write it like"),
        ("chicken", "draw=1", "exactly one of"),
        ("chicken", "fault=key-hex-decoded", "needs no rare seed"),
        ("chicken", "fault=die-ceil", "does not apply"),
        ("chicken", "fault=reject-missing form=x", "has the forms"),
        ("chicken", "survivors draw=1", "do not go together"),
        ("chicken", "rejected draw=1 draw=2", "twice"),
    ],
)
def test_refusals(tmp_path, scheme, condition, message):
    with pytest.raises(FairvecError, match=message):
        mine([scheme], [condition], out=tmp_path / "m.json")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("content", ["{", '{"format": 1}', "primedice/mined.json", "chicken/stream.json"])
def test_another_file_is_not_overwritten(tmp_path, content):
    out = tmp_path / "m.json"
    text = content if content.startswith("{") else (ROOT / "vectors" / content).read_text()
    out.write_text(text)
    assert "m.json:1" in fairvec(*CHICKEN, "--condition", "rejected", "--out", out, status=2).stderr
    assert out.read_text() == text


def test_mines_each_form_of_a_fault(tmp_path):
    out = tmp_path / "m.json"
    assert states(mine(["stake-dice"], ["fault=die-divisor-max"], out=out)) == ["found", "found"]
    (scored,) = score([out], faults=["die-divisor-max"]).faults
    assert scored.status == "caught"


def test_mines_a_fault_in_the_rules_and_in_rejection(tmp_path):
    out = tmp_path / "m.json"
    mine(["chicken"], ["fault=survive-410-fails", "fault=reject-limit-low", "fault=reject-skips-block"], out=out)
    faults = score([out], faults=["survive-410-fails", "reject-limit-low", "reject-skips-block"]).faults
    assert [one.status for one in faults] == ["caught"] * 3


def test_mines_what_survives_the_generated_vectors(tmp_path):
    folder = own_scheme(tmp_path, "just-dice")
    fairvec("vectors", "generate", "--scheme", folder, "--effort", "0.02")
    assert score(schemes=[folder], faults=["reject-strict"]).faults[0].status == "survives-round"
    assert set(states(mine([folder], ["survivors"]))) == {"found"}
    assert score(schemes=[folder]).exit_status == 0


def test_a_dry_run_estimates_and_writes_nothing(tmp_path):
    options = {"out": tmp_path / "m.json", "dry_run": True, "workers": 1}
    rare, rarer = (mine(["chicken"], [f"word={words} draw=0"], **options) for words in ("0..3", "0"))
    assert (states(rare), rare.conditions[0].rounds, rarer.conditions[0].rounds) == (["planned"], 2**30, 2**32)
    assert rarer.estimated_seconds == pytest.approx(4 * rare.estimated_seconds)
    assert not list(tmp_path.iterdir())
