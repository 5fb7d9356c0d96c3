import hashlib
import hmac
import json
import subprocess
import sys

import pytest

from fairvec.core.schemes.catalogue import bundled_ids, load_scheme
from fairvec.history.verify.verdict import verify
from support import REAL_ROUNDS, fairvec, fairvec_json, needs_real_rounds

SERVER, CLIENT = "crashmath_chicken_demo_server", "crashmath_chicken_demo_client"
COMMITMENT = "216c239b0afaf4372316c213f0e809efccdd6787557dfc62f0b3a42a54ea4d09"
VALUES = [434, 227, 263, 27, 88, 143, 314, 372, 239, 188]
CHICKEN = ("verify", "--scheme", "chicken")
ROUND = (*CHICKEN, "--server-seed", SERVER, "--client-seed", CLIENT, "--nonce", 7)


@pytest.mark.parametrize(
    ("options", "status", "commitment_status", "exit_status"),
    [
        (["--expect", f"values={VALUES}", "--commitment", COMMITMENT.upper()], "match", "match", 0),
        (["--expect", "multiplier=0", "--expect", "Reached=0"], "match", "not-compared", 0),
        (["--expect", f"values={[435, *VALUES[1:]]}", "--commitment", COMMITMENT], "mismatch", "match", 1),
        (["--expect", f"values={VALUES[:9]}"], "match", "not-compared", 0),
        (["--expect", "reached=0", "--commitment", COMMITMENT[:-1]], "mismatch", "mismatch", 1),
        (["--commitment", ""], "mismatch", "mismatch", 1),
        (["--commitment", COMMITMENT], "not-compared", "match", 3),
        ([], "not-compared", "not-compared", 3),
    ],
)
def test_the_published_round(options, status, commitment_status, exit_status):
    document = fairvec_json(*ROUND, *options, status=exit_status)
    assert (document["status"], document["commitment_status"]) == (status, commitment_status)
    assert document["outcome"] == {"values": VALUES, "reached": 0, "multiplier": "0.00"}
    assert (document["commitment"], document["passed"]) == (COMMITMENT, exit_status == 0)


def test_each_field_and_the_commitment_have_their_own_line():
    printed = fairvec(*ROUND, "--commitment", COMMITMENT, "--expect", "multiplier=2,5x", status=1).stdout
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert f"commitment match {COMMITMENT}" in lines
    assert "reached not-compared 0" in lines
    assert 'multiplier mismatch "0.00"; claimed "2.5"' in lines
    assert lines[-1] == "mismatch: multiplier"


def test_a_commitment_that_gives_the_key_away_fails_a_matching_round():
    seed = "k" * 65
    judged = verify("chicken", seed, "c", 1)
    from_commitment = hmac.digest(bytes.fromhex(judged.commitment), b"c:1:0", "sha256")
    assert int.from_bytes(from_commitment[:4]) % 500 == judged.outcome["values"][0]
    claimed = (*CHICKEN, "--server-seed", seed, "--client-seed", "c", "--nonce", 1, "--expect")
    claimed += (f"reached={judged.outcome['reached']}",)
    document = fairvec_json(*claimed, status=1)
    assert (document["status"], document["commitment_is_key"], document["passed"]) == ("mismatch", True, False)
    assert "gives the key away" in fairvec(*claimed, status=1).stdout.splitlines()[-1]


@pytest.mark.parametrize(
    ("scheme", "seed", "exposed"),
    [
        ("chicken", "k" * 64, False),
        ("chicken", "é" * 33, True),
        ("duel-dice", "ab" * 64, False),
        ("duel-dice", "ab" * 65, True),
        ("bustabit", "ab" * 65, False),
        ("just-dice", "k" * 129, False),
    ],
)
def test_only_a_key_hashed_like_its_commitment_is_given_away(scheme, seed, exposed):
    assert verify(scheme, seed, "c", 1).commitment_is_key is exposed


def test_a_wrong_commitment_gets_its_cause():
    seed = "ab" * 32
    judged = verify("chicken", seed, "c", 1, commitment=hashlib.sha256(bytes.fromhex(seed)).hexdigest())
    [cause] = judged.causes
    assert cause.explains == ("commitment",)
    assert "hex" in cause.faults[0]


def test_a_wrong_claim_gets_its_cause_with_a_caution():
    values = verify("chicken", SERVER, CLIENT, 8).outcome["values"]
    printed = fairvec(*ROUND, "--expect", f"values={values}", status=1).stdout
    assert "Possible cause of the wrong claim: nonce" in printed
    assert "One round is weak evidence" in printed


def test_a_claim_that_luck_could_give_gets_no_cause():
    document = fairvec_json(*ROUND, "--expect", "reached=4", status=1)
    assert document["differences"] == [{"field": "reached", "claimed": 4, "computed": 0}]
    assert document["causes"] == []


@pytest.mark.parametrize("saved", ["{}", "{}\n", "\ufeff{}\r\n \r\n"])
def test_a_seed_comes_from_a_file_with_its_spaces(tmp_path, saved):
    (tmp_path / "seed").write_bytes(saved.format(" sé\u2028ed ").encode())
    document = fairvec_json(
        *CHICKEN, "--server-seed-file", tmp_path / "seed", "--client-seed", "", "--nonce", 0, status=3
    )
    assert document["commitment"] == hashlib.sha256(" sé\u2028ed ".encode()).hexdigest()


def test_both_seeds_come_from_stdin():
    piped = (*CHICKEN, "--server-seed-file", "-", "--client-seed-file", "-", "--nonce", 7)
    fairvec(*piped, "--expect", f"values={VALUES}", input=f"{SERVER}\n{CLIENT}\n")
    assert "stdin: found 1 line" in fairvec(*piped, input=SERVER, status=2).stderr


def test_an_input_that_the_scheme_lacks_is_reported():
    assert verify("bustabit", "ab", "salt", 5).unused == ["nonce"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("chicken --server-seed s --client-seed c --nonce 1.5", "--nonce must be decimal digits"),
        ("chicken --server-seed s --client-seed c", "--nonce is required"),
        ("chicken --server-seed s --nonce 1", "--client-seed is required"),
        ("chicken --client-seed c --nonce 1", "--server-seed or --server-seed-file is required"),
        ("chicken --server-seed s --server-seed-file f", "not both"),
        ("chicken --server-seed-file absent", "absent: cannot read it"),
        ("chicken --server-seed s --client-seed c --nonce 1 --param nonce=1", "--param nonce is not a param"),
        ("chicken --server-seed s --client-seed c --nonce 1 --expect payout=1", "without the bet's stake"),
        ("stake-mines --server-seed s --client-seed c --nonce 1", "--param mines is required"),
        ("duel-dice --server-seed s --client-seed c --nonce 1", "--server-seed must be an even number of hex"),
    ],
)
def test_bad_input_names_the_option(arguments, message):
    done = fairvec("verify", "--scheme", *arguments.split(), status=2)
    assert message in done.stderr
    assert not done.stdout


def test_one_round_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "fairvec", *map(str, ROUND), "--explain"]
    log = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "fairvec.games.explanation" in imported
    assert not imported & {"rich", "jsonschema_rs", "PIL", "numpy", "jinja2", "fairvec.faults.diagnosis"}


@needs_real_rounds
def test_every_recorded_round_matches():
    files = [path for path in REAL_ROUNDS.glob("*.jsonl") if path.stem in bundled_ids()]
    assert files
    for path in files:
        scheme = load_scheme(path.stem)
        for recorded in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            judged = verify(
                scheme, **recorded["input"], commitment=recorded.get("commitment"), claim=recorded["expect"]
            )
            assert judged.status == "match" or (judged.commitment_is_key and not judged.differences), recorded


@needs_real_rounds
def test_explain_shows_all_the_dice_of_betkyos_verifier():
    lines = (REAL_ROUNDS / "chinchiro-dice.jsonl").read_text(encoding="utf-8").splitlines()
    assert lines
    for recorded in map(json.loads, lines):
        steps = verify("chinchiro-binary64", **recorded["input"], explain=True).steps
        dice = [die for step in steps if step.name in ("throw", "never thrown") for die in step.value]
        assert dice == recorded["expect"]["dice"]


def test_a_missing_param_says_where_its_values_are_listed():
    seeds = ("--server-seed", "s", "--client-seed", "c", "--nonce", "1")
    done = fairvec("verify", "--scheme", "stake-pump", *seeds, status=2)
    assert "--param difficulty is required. `fairvec schemes show ID` lists" in done.stderr


def test_a_mismatch_points_to_white_space_around_a_seed():
    seeds = ["--server-seed", "s ", "--client-seed", "c", "--nonce", "826385"]
    shown = fairvec("verify", "--scheme", "chicken", *seeds, "--expect", "reached=11", status=1).stdout
    assert "the server seed starts or ends with white space" in shown
    assert "the client seed starts" not in shown


def test_a_crash_game_without_its_salt_is_told_the_published_one():
    done = fairvec("verify", "--scheme", "bustabit", "--server-seed", "ab", status=2)
    assert load_scheme("bustabit").definition["chain"]["salt"] in done.stderr
