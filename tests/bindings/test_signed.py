"""A param that may be below 0 reaches a bound engine as it is."""

import pytest

from in_process import fairvec

SCHEME = """\
format: 1
id: spread
commitment: {hash: sha256, input: "{server_seed}"}
stream: {hmac: sha256, key: "{server_seed}", message: "{client_seed}:{nonce}"}
game: steps
params: {line: {type: decimal, min: "-5.5", max: "0", places: 1}}
steps: win = digest()[0] % 8 + line > 0
outcome: {win: boolean}
"""
ENGINE = """\
import hmac

def wins(server, client, nonce, line):
    return hmac.digest(server.encode(), f"{client}:{nonce}".encode(), "sha256")[0] % 8 + SIGN * float(line) > 0
"""
CONFIG = """\
implementations:
  - module: spread.py
    rounds:
      ./scheme.yaml: {call: "wins(server_seed, client_seed, nonce, line)", outcome: {win: result}}
"""


@pytest.mark.parametrize(("sign", "status"), [("1", 0), ("-1", 1)])
def test_an_engine_that_flips_the_sign_of_a_decimal_fails(tmp_path, sign, status):
    for name, text in {
        "scheme.yaml": SCHEME,
        "spread.py": ENGINE.replace("SIGN", sign),
        "fairvec.yaml": CONFIG,
    }.items():
        (tmp_path / name).write_text(text)
    fairvec("fuzz", "--rounds", 200, "--seed", 1, cwd=tmp_path, status=status)
