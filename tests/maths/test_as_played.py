"""Odds that follow the game as it is played: its own comparison, and its mapping's bias."""

from fractions import Fraction
from itertools import product

import pytest

from fairvec import odds
from in_process import fairvec

HEAD = """\
format: 1
id: own
commitment: {{hash: sha256, input: "{{server_seed}}"}}
stream: {{hmac: sha256, key: "{{server_seed}}", message: "{{client_seed}}:{{nonce}}:{{cursor}}", words: continuous,
  word_bits: {}, mapping: {}, shuffle: remove}}
game: steps
"""
LIMBO = """\
params: {target: {type: decimal, min: "1.01", optional: true}, stake: {type: decimal, optional: true}}
steps: |
  multiplier = min(1000, max(1, floor(0.97 * 2 ** 24 / (draw(2 ** 24) + 1), 2)))
  payout = stake * target if multiplier > target else 0
outcome: {multiplier: decimal, payout: decimal}
"""


def saved(folder, bits, mapping, rest):
    (folder / "scheme.yaml").write_text(HEAD.format(bits, mapping) + rest)
    return folder


def paying(steps):
    return f"params: {{stake: {{type: decimal}}}}\nsteps: |\n  payout = {steps}\noutcome: {{payout: decimal}}\n"


def test_a_target_that_cannot_win_returns_nothing_though_the_multiplier_reaches_it(tmp_path):
    (bet,) = odds(saved(tmp_path, 24, "scale", LIMBO), targets=[1000]).targets
    assert (bet.chance, bet.mean_return) == (0, 0)


@pytest.mark.parametrize(
    ("mapping", "value"),
    [
        ("modulo", lambda word: word % 6),
        ("scale", lambda word: word * 6 // 16),
        ("scale-max", lambda word: min(int(word / 15 * 6), 5)),
    ],
)
def test_the_return_with_a_bias_equals_a_count_of_all_words(tmp_path, mapping, value):
    found = odds(saved(tmp_path, 4, mapping, paying("2 * stake * (draw(6) + draw(6) < 4)")))
    wins = sum(value(one) + value(other) < 4 for one, other in product(range(16), repeat=2))
    assert (found.mean_return, found.biased_return) == (Fraction(2 * 10, 36), Fraction(2 * wins, 256))


def test_a_bias_that_cannot_be_priced_is_said_and_one_that_does_not_show_is_not(tmp_path):
    steps, said = paying("3 * stake * (0 in take(2, range(6)))"), "take each draw as uniform"
    assert said in fairvec("odds", "--scheme", saved(tmp_path, 4, "modulo", steps)).stdout
    assert said not in fairvec("odds", "--scheme", saved(tmp_path, 32, "modulo", steps)).stdout


@pytest.mark.parametrize("size", [2000, 10**6 + 37])
def test_two_remainders_of_one_wide_draw_are_exact(tmp_path, size):
    rules = paying("9 * stake * (r % 100 // 10 == r % 10)").replace("  payout", f"  r = draw({size})\n  payout", 1)
    found = odds(saved(tmp_path, 64, "scale", rules))
    wins = size // 100 * 10 + sum(one % 11 == 0 for one in range(size % 100))
    assert (found.sample, found.mean_return) == (0, Fraction(9 * wins, size))


def test_a_misspelt_param_is_named_before_the_one_that_it_leaves_out(tmp_path):
    rules = LIMBO.replace('"1.01", optional: true', '"1.01"')
    done = fairvec("odds", "--scheme", saved(tmp_path, 24, "scale", rules), "--param", "targt=2", status=2)
    assert "targt is not a param" in done.stderr
