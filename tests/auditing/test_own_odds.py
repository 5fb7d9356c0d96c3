"""An audit's odds are those of the game as it is played: with a bet that is text, a side bet or a biased mapping."""

import random
from fractions import Fraction

import pytest

from auditing.histories import as_csv, bets, both, played, statuses
from in_process import fairvec

COLOURS = """\
params: {stake: {type: decimal}, bet: {type: text}, salt: {type: text}}
steps: |
  n = bits(sha256(salt + hex(digest())), 0, 4)
  payout = 2 * stake if lower(bet) == ("red" if n % 2 else "black") else 0
outcome: {n: integer, payout: decimal}
"""


def own(folder, rest, bits=32):
    (folder / "scheme.yaml").write_text(
        "format: 1\nid: own\ncommitment: {hash: sha256, input: '{server_seed}'}\ngame: steps\n"
        "stream: {hmac: sha256, key: '{server_seed}', message: '{client_seed}:{nonce}:{cursor}', words: continuous,\n"
        f"  word_bits: {bits}, mapping: modulo, shuffle: remove}}\n{rest}"
    )
    return folder / "scheme.yaml"


def history(scheme, bet, count):
    pick = random.Random(0)
    return [played(scheme, row, bet(pick)) for row in bets(count=count, per_seed=200, fields=["none"], params=False)]


def audited(rows, scheme):
    return both(as_csv(rows), scheme)


def test_a_bet_that_is_text_is_priced_as_it_was_made_and_a_salt_is_no_bet(tmp_path):
    scheme = own(tmp_path, COLOURS)
    rows = history(
        scheme, lambda pick: {"stake": "1", "bet": pick.choice(["red", "Black"]), "salt": f"s{pick.random()}"}, 400
    )
    returned = audited(rows, scheme).statistics[0].returned
    assert (returned.actual, returned.exact) == (sum(Fraction(row["payout"]) for row in rows) / 400, 1)
    assert statuses(audited([row for row in rows if not Fraction(row["payout"])], scheme))[0] == "incomplete"
    assert "--param bet is required" in fairvec("odds", "--scheme", scheme, status=2).stderr


@pytest.mark.parametrize(("roll", "exact"), [("draw(10)", Fraction(2 * 6, 16)), ("take(1, range(10))[0]", None)])
def test_a_biased_mapping_is_no_sign_of_missing_bets_but_missing_wins_still_are(tmp_path, roll, exact):
    steps = f"steps: |\n  roll = {roll}\n  payout = 2 * stake * (roll > 4)\n"
    scheme = own(
        tmp_path, f"params: {{stake: {{type: decimal}}}}\n{steps}outcome: {{roll: integer, payout: decimal}}", 4
    )
    rows = history(scheme, lambda pick: {"stake": "1"}, 1000)
    report = audited(rows, scheme)
    assert (report.status, getattr(report.statistics[0].returned, "exact", None)) == ("passed", exact)
    assert audited([row for row in rows if row["roll"] <= 4], scheme).status == "incomplete"


def test_the_return_is_that_of_all_rounds_with_no_side_bet(tmp_path):
    scheme = own(
        tmp_path,
        "params: {stake: {type: decimal}, side_stake: {type: decimal}}\n"
        "steps: |\n  n = draw(4)\n  payout = 2 * stake * (n > 1) + 4 * side_stake * (n == 0)\n"
        "outcome: {n: integer, payout: decimal}\n",
    )
    rows = history(scheme, lambda pick: {"stake": "1", "side_stake": pick.choice("0123456")}, 400)
    assert audited(rows, scheme).statistics[0].returned.rounds == sum(row["side_stake"] == "0" for row in rows)
