import hashlib
import hmac
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairvec.core.schemes.catalogue import bundled_ids, load_scheme
from fairvec.core.schemes.sampling import plain_settings
from fairvec.history.verify.output import verification_json, verification_text
from fairvec.history.verify.verdict import verify
from support import fairvec, fairvec_json


def values_of(steps, name):
    return [step.value for step in steps if step.name == name]


def test_betkyos_known_answer():
    known = (
        "verify",
        "--scheme",
        "chinchiro",
        "--server-seed",
        "0" * 63 + "1",
        "--client-seed",
        "betkyo",
        "--nonce",
        1,
    )
    known += ("--commitment", "c386d8e8d07342f2e39e189c8e6c57bb205bb373fe4e3a6f69404a8bb767b417", "--explain")
    known += ("--expect", "dealer_throws=[[3,2,1]]", "--param", "stake=1.50", "--param", "max_profit=1")
    steps = [(step["name"], step["value"], step["note"]) for step in fairvec_json(*known)["steps"]]
    assert [value for name, value, _ in steps if name == "message"] == ["betkyo-1-0", "betkyo-1-1", "betkyo-1-2"]
    assert ("digest", hmac.digest(b"0" * 63 + b"1", b"betkyo-1-0", "sha256").hex(), "hmac-sha256") in steps
    assert steps[-4:] == [
        ("pays", "3.00", "by the rule dealer_pays.hifumi"),
        ("gross", "4.50", "stake 1.50 × 3.00"),
        ("capped", "2.50", "the profit is held to 1.00"),
        ("payout", "2.50", "floor to 2 places"),
    ]
    assert fairvec(*known).stdout.count("never thrown") == 5


@given(st.integers(0, 2**64 - 1))
def test_dice_thrown_and_never_thrown_are_all_eighteen(nonce):
    judged = verify("chinchiro", "s", "c", nonce, explain=True)
    shown = [die for step in judged.steps if step.name in ("throw", "never thrown") for die in step.value]
    digests = [hmac.digest(b"s", b"c-%d-%d" % (nonce, cursor), "sha256") for cursor in range(18)]
    assert shown == [(int.from_bytes(digest[:8]) * 6 >> 64) + 1 for digest in digests]
    assert values_of(judged.steps, "throw") == judged.outcome["dealer_throws"] + judged.outcome["player_throws"]
    assert values_of(judged.steps, "pays") == [judged.outcome["multiplier"]]


def test_a_rejected_word_is_shown():
    explained = (verify("just-dice", "s", "c", nonce, explain=True).steps for nonce in range(200))
    steps = next(steps for steps in explained if values_of(steps, "rejected"))
    [digest], [rejected], [word] = (values_of(steps, name) for name in ("digest", "rejected", "word"))
    assert digest.startswith(rejected + word)
    assert int(word, 16) < 1_000_000 <= int(rejected, 16)


@pytest.mark.parametrize("scheme", bundled_ids())
def test_every_scheme_is_explained_without_changing_its_round(scheme):
    engine = load_scheme(scheme).engine
    params = next(plain_settings(engine))
    judged = verify(scheme, "ab12", "cd", 3, params=params, explain=True)
    given = {"server_seed": "ab12", "client_seed": "cd", "nonce": "3", "params": params}
    drawn = engine.values(engine.inputs.seeds(given), engine.params(given))
    assert [int(step.value) for step in judged.steps if step.name == "value"][:1] == list(drawn[:1])
    if engine.steps:
        assert {name: values_of(judged.steps, name)[-1] for name in judged.outcome} == judged.outcome
    assert json.loads(json.dumps(verification_json(judged)))["steps"][-1]["name"] == judged.steps[-1].name
    assert values_of(judged.steps, "commitment") == [judged.commitment] * bool(judged.commitment)
    assert judged.steps[-1].note in verification_text(judged)


def test_each_step_follows_its_draws(tmp_path):
    (path := tmp_path / "scheme.yaml").write_text(
        """
format: 1
id: mine
commitment: {hash: sha256, input: "{server_seed}"}
stream: {hash: sha256, message: "{server_seed}:{nonce}", words: continuous, word_bits: 32, mapping: modulo,
  shuffle: remove}
game: steps
params: {stake: {type: decimal, optional: true}}
steps: |
  third = draw(10) + 1 / 3
  near = double(third)
  order = take(1, ["a", "b"])
  payout = stake * 2
outcome: {order: [text], payout: decimal}
"""
    )
    digest = hashlib.sha256(b"s:7").digest()
    first, second = int.from_bytes(digest[:4]) % 10, int.from_bytes(digest[4:8]) % 2
    steps = verify(path, "s", nonce=7, explain=True).steps
    assert values_of(steps, "key") == []
    assert [step[:2] for step in steps[4:] if step.name != "word"] == [
        ("value", first),
        ("third", f"{3 * first + 1}/3"),
        ("near", repr((3 * first + 1) / 3)),
        ("value", second),
        ("taken", [second]),
        ("order", ["ab"[second]]),
    ]
    assert (steps[3].note, steps[6].note) == ("sha256", "= draw(10) + 1 / 3")


def test_a_seed_cannot_act_on_the_terminal():
    printed = verification_text(verify("chicken", "\x1b[2J", "\u202e\nmatch: all", 1, explain=True))
    assert printed.replace("\n", "").isprintable()
    assert not any(line.startswith("match") for line in printed.splitlines())
