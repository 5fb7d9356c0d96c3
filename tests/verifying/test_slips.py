"""Claims as people write them, a player's slips, and the report on one bet."""

import hashlib
import html
import json

import pytest

from auditing.histories import both, run
from fairvec.core.errors import InvalidInput
from fairvec.core.schemes.catalogue import load_scheme
from fairvec.history.verify.verdict import verify

SEED = "5e" * 32
HASH = hashlib.sha256(SEED.encode()).hexdigest()
HONEST = {"server_seed": SEED, "client_seed": "77", "nonce": "9"}


def outcome(scheme, **params):
    return load_scheme(scheme).engine.round(HONEST | {"params": params})


@pytest.mark.parametrize(
    ("scheme", "params", "field", "written"),
    [
        ("stake-hilo", {"count": 2}, "cards", lambda cards: " ".join(cards).upper()),
        ("stake-limbo", {}, "multiplier", lambda number: f"{number}x"),
        ("stake-limbo", {}, "multiplier", lambda number: f"{number}4321"),
        ("stake-dice", {}, "roll", lambda number: number.replace(".", ",")),
        ("stake-mines", {"mines": 5}, "tiles", lambda tiles: "-".join(map(str, sorted(tiles)))),
        ("stake-flip", {}, "flips", lambda flips: ",".join(flips[:4])),
    ],
)
def test_verify_and_audit_take_the_same_spellings(scheme, params, field, written):
    claim = {field: written(outcome(scheme, **params)[field])}
    assert verify(scheme, **HONEST, params=params, claim=claim).passed
    assert both([HONEST | params | claim], scheme).status == "passed"


def mines(**changes):
    claim = {"tiles": outcome("stake-mines", mines=5)["tiles"]}
    return verify("stake-mines", **HONEST | {"claim": claim} | changes, params={"mines": 5})


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"server_seed": f"{SEED} ", "commitment": HASH}, "white space"),
        ({"server_seed": f'"{SEED}"'}, "a quote"),
        ({"server_seed": f" {SEED}", "client_seed": "77\t"}, "server seed and the client seed starts"),
        ({"server_seed": HASH, "commitment": HASH}, "the hash stands in place of the seed"),
        ({"server_seed": HASH, "commitment": SEED}, "server seed and the commitment are exchanged"),
        ({"server_seed": "77", "client_seed": SEED}, "server seed and the client seed are exchanged"),
        ({"client_seed": "9", "nonce": "77"}, "client seed and the nonce are exchanged"),
        ({"server_seed": SEED.upper(), "commitment": HASH}, "capitals"),
    ],
)
def test_a_slip_is_named_and_accuses_nobody(changes, said):
    judged = mines(**changes)
    assert (judged.status, judged.exit, judged.commitment_is_key) == ("not-compared", 3, False)
    assert said in judged.notes[0]


def test_a_slip_excuses_no_wrong_claim():
    judged = mines(server_seed=f"{SEED} ", commitment=HASH, claim={"tiles": [0, 1, 2, 3, 4]})
    assert (judged.status, judged.commitment_is_key, "still does not" in judged.notes[0]) == ("mismatch", False, True)
    bet = {"target": "50"}
    lies = (verify("stake-dice", SEED, "c", nonce, params=bet, claim={"win": True}) for nonce in range(8))
    assert {one.status for one in lies} == {"match", "mismatch"}  # though exchanged seeds would fit half of them


def test_a_seed_that_is_no_hex_is_refused_with_its_slip():
    claim = {"roll": outcome("duel-dice")["roll"]}
    with pytest.raises(InvalidInput, match=r"even number of hex digits.*white space"):
        verify("duel-dice", **HONEST | {"server_seed": f"{SEED} "}, claim=claim)


def test_a_wrong_salt_and_the_other_way_of_linking():
    scheme = load_scheme("stake-crash")
    salt = scheme.definition["chain"]["salt"]
    claim = scheme.engine.round({"server_seed": SEED, "client_seed": salt})
    assert f"With the salt {salt}, the round matches" in verify(scheme, SEED, "other", claim=claim).notes[0]
    assert "salt is the first suspect" in verify(scheme, SEED, salt, claim={"multiplier": "9999"}).notes[0]
    judged = verify(scheme, SEED, salt, commitment=hashlib.sha256(bytes.fromhex(SEED)).hexdigest(), claim=claim)
    assert (judged.status, "other way of linking" in judged.notes[0]) == ("mismatch", True)


def test_the_report_on_one_bet(tmp_path, monkeypatch):
    monkeypatch.setattr("fairvec.games.faults.diagnose", lambda scheme, observations: [])
    bet = ["--scheme", "stake-dice", "--server-seed", SEED, "--client-seed", "<b>", "--nonce", 1, "--commitment", HASH]
    bet += [
        "--param",
        "target=1",
        "--param",
        "stake=99",
        "--report",
        tmp_path / "r.html",
        "--report",
        tmp_path / "r.json",
    ]
    assert run("verify", *bet, "--expect", "payout=40")[0] == 1
    page = (tmp_path / "r.html").read_text()
    said = ["This bet fails", "underpaid 59.00", "9900/10001", f"--server-seed {SEED}"]
    assert ([text for text in said if text not in html.unescape(page)], "<b>" in page) == ([], False)
    assert json.loads((tmp_path / "r.json").read_text())["status"] == "mismatch"
    assert run("verify", *bet)[0] == 3
    assert not any(SEED in path.read_text() for path in tmp_path.iterdir())


def test_a_direction_that_is_left_out_is_no_proof_and_one_that_is_given_is():
    bet, claim = {"target": "50", "stake": "10"}, {"roll": "11.05", "payout": "19.80"}
    found = verify("stake-dice", "server", "client", 12, params=bet, claim=claim)
    assert (found.status, "--param direction=under" in found.notes[0]) == ("not-compared", True)
    found = verify("stake-dice", "server", "client", 12, params=bet | {"direction": "over"}, claim=claim)
    assert (found.status, found.notes) == ("mismatch", [])
