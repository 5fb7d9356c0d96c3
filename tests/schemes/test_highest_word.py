"""A scheme that divides a word by the highest word, as in `parseInt(hex, 16) / 0xffff`."""

from pathlib import Path

import pytest

from in_process import fairvec

SCHEME = """\
format: 1
id: wheel
strict: false
commitment: {hash: sha256, input: "{server_seed}"}
stream: {hmac: sha256, key: "{server_seed}", message: "{client_seed}:{nonce}", words: continuous, word_bits: 16, mapping: scale-max}
game: steps
steps: pocket = draw(37)
outcome: {pocket: integer}
"""  # noqa: E501
ENGINE = """\
import hmac

def spin(server, client, nonce, divisor):
    return int(int.from_bytes(hmac.digest(server.encode(), f"{client}:{nonce}".encode(), "sha256")[:2]) / divisor * 37)
"""
CONFIG = """\
implementations:
  - module: wheel.py
    rounds:
      wheel: {{call: "spin(server_seed, client_seed, nonce, {})", outcome: {{pocket: result}}}}
"""


@pytest.fixture(autouse=True)
def _project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("wheel").mkdir()
    Path("wheel/scheme.yaml").write_text(SCHEME)
    Path("wheel.py").write_text(ENGINE)


def test_an_engine_with_no_clamp_passes_and_one_that_divides_by_the_number_of_words_is_named():
    fairvec("vectors", "generate", "--scheme", "wheel")
    Path("fairvec.yaml").write_text(CONFIG.format(0xFFFF))
    fairvec("check")
    fairvec("fuzz", "--rounds", 2000, "--seed", 1)
    Path("fairvec.yaml").write_text(CONFIG.format(0x10000))
    assert "Likely cause: die-divisor-span" in fairvec("check", status=1).stdout


def test_the_word_that_scales_to_one_is_a_weakness():
    assert "One word in 65,536 scales to exactly 1" in fairvec("validate", "wheel/scheme.yaml").stdout


def test_words_too_wide_for_a_double_to_tell_are_refused():
    Path("wheel/scheme.yaml").write_text(SCHEME.replace("word_bits: 16", "word_bits: 64"))
    done = fairvec("odds", "--scheme", "wheel", status=2)
    assert "write scale-binary64" in done.stderr
