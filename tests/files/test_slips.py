"""Slips that newcomers make in a scheme file."""

import pytest

from in_process import fairvec, fairvec_json

GOOD = """\
format: 1
id: game
commitment: {hash: sha256, input: "{server_seed}"}
stream: {hmac: sha256, key: "{server_seed}", message: "{client_seed}:{nonce}", words: continuous, word_bits: 64,
  mapping: scale}
game: steps
params:
  side: {type: choice, choices: [over, under], default: over}
steps: |
  roll = draw(10000)
  win = roll < 5000 if side == "under" else roll >= 5000
outcome: {roll: integer, win: boolean}
"""


def saved(folder, old, new):
    assert old in GOOD
    (folder / "scheme.yaml").write_text(GOOD.replace(old, new), encoding="utf-8")
    return folder / "scheme.yaml"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("draw(10000)", "draw(10,000)", "its second number is a cursor"),
        ("draw(10000)", "draw(1, 0)", "its second number is a cursor"),
        ("draw(10000)", "draw(10^4)", "10 ^ 4 is 14"),
        ('== "under"', '== "Under"', "`side` is never 'Under'"),
        ("{client_seed}:{nonce}", "{client_seed}:${nonce}", "The $ in stream.message"),
        ('key: "{server_seed}"', 'key: "“{server_seed}”"', "curly quotes in stream.key"),
        ("{client_seed}:{nonce}", "{client_seed}${nonce}", None),
        ("draw(10000)", "draw(10000, 0) ^ 2", None),
    ],
)
def test_a_likely_slip_is_pointed_out_and_the_file_stays_valid(tmp_path, old, new, words):
    found = fairvec_json("validate", saved(tmp_path, old, new))["slips"]
    assert [words in one for one in found] == [True] * bool(words)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("steps: |", "steps:", "Write `steps: |`"),
        ("steps: |", "steps: >", "Write `steps: |`"),
        ("params:\n", "params:\n  max-win: {type: integer, optional: true}\n", ":8: params.max-win: must be a name of"),
    ],
)
def test_a_refusal_leads_to_the_fix(tmp_path, old, new, words):
    assert words in fairvec("validate", saved(tmp_path, old, new), status=2).stderr


def test_a_comma_in_an_expression_without_quotes_is_named(tmp_path):
    (tmp_path / "fairvec.yaml").write_text(
        "implementations:\n  - module: a.py\n    rounds:\n"
        "      stake-dice: {call: f(), outcome: {roll: floor(result, 2)}}\n"
    )
    assert "Put the expression in quotes" in fairvec("check", cwd=tmp_path, status=2).stderr
