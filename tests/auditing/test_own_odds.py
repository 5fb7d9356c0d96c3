"""An audit's odds are those of the game as it is played: with a bet that is text, a side bet or a biased mapping."""

import random
from fractions import Fraction

import pytest

from auditing.histories import as_csv, bets, both, played, statuses
from fairvec import odds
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


LISTED = "params: {stake: {type: decimal}, calls: {type: integer, min: 0, max: 3, list: {min: 1, max: 4}}}\n"


def listing(folder, payout):
    scheme = own(
        folder, f"{LISTED}steps: |\n  n = draw(4)\n  payout = {payout}\noutcome: {{n: integer, payout: decimal}}\n"
    )
    return scheme, history(scheme, lambda pick: {"stake": "6", "calls": pick.sample(range(4), pick.randint(1, 3))}, 400)


@pytest.mark.parametrize("share", ["", " / len(calls)"])
def test_wins_that_are_left_out_of_bets_of_several_chips(tmp_path, share):
    scheme, rows = listing(tmp_path, f"4 * stake * sum([call == n for call in calls]){share}")
    assert audited(rows, scheme).status == "passed"
    assert audited([row for row in rows if row["n"] not in row["calls"]], scheme).status == "incomplete"


def test_a_list_that_ends_at_a_loss_is_not_tested_by_its_pay_and_the_report_says_so(tmp_path):
    scheme, rows = listing(tmp_path, "0 if n in calls else stake * 2 ** len(calls)")
    cut = [row["calls"][: [*row["calls"], row["n"]].index(row["n"]) + 1] for row in rows]
    report = audited(
        [played(scheme, row, {"stake": "6", "calls": calls}) for row, calls in zip(rows, cut, strict=True)], scheme
    )
    assert (report.status, "wins of own against chance" in dict(report.not_checked)) == ("passed", True)


def test_whole_cents_are_a_rounding_of_money_that_the_return_leaves_out(tmp_path):
    steps = "steps: |\n  n = draw(2)\n  payout = stake * 194 // 100 * n\noutcome: {n: integer, payout: integer}\n"
    scheme = own(tmp_path, "params: {stake: {type: integer, min: 1, max: 100000}}\n" + steps)
    rows = history(scheme, lambda pick: {"stake": pick.randint(10, 300)}, 100)
    assert audited(rows, scheme).statistics[0].returned.exact == odds(scheme).mean_return == Fraction(97, 100)


def test_a_cause_that_rests_on_one_row_says_that_the_row_may_have_been_changed(tmp_path):
    steps = "steps: |\n  n = draw(2)\n  payout = floor(stake * 15 * n, 2)\noutcome: {n: integer, payout: decimal}\n"
    scheme = own(tmp_path, "params: {stake: {type: decimal, places: 2}}\n" + steps)
    rows = history(scheme, lambda pick: {"stake": f"{pick.randint(1, 300)}"}, 100)
    won = next(row for row in rows if row["n"])
    won["payout"] = f"{int(won['stake']) * 15 - 1}.99"
    (named,) = audited(rows, scheme).diagnoses
    assert (named.cause.faults, "a record that was changed" in named.cause.summary) == (("payout-float-money",), True)
