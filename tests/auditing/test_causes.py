"""The causes that an audit names."""

import io
from decimal import Decimal

from auditing.histories import as_csv, bets, both
from fairvec import audit, load_scheme


def test_a_wrong_modulus_is_named_although_half_the_mismatches_say_little_of_it(tmp_path):
    other = tmp_path / "other.yaml"
    text = load_scheme("roobet-crash").path.read_text()
    other.write_text(text.replace("word % 25", "word % 33").replace("id: roobet-crash", "id: other"))
    for seed in range(3):
        rows = bets(str(other), 300, seed=seed, params=False)
        (named,) = audit(io.BytesIO(as_csv(rows).encode()), "roobet-crash").diagnoses
        assert "has 33 where the scheme has 25" in named.cause.summary


def test_a_wrong_salt_is_not_blamed_on_a_step():
    rows = [row | {"client_seed": "another salt"} for row in bets("bcgame-crash", 6, params=False)]
    report = audit(io.BytesIO(as_csv(rows).encode()), "bcgame-crash")
    assert (report.mismatch, [one.cause.faults for one in report.diagnoses if one.cause.faults]) == (6, [])


def test_a_halved_payout_is_not_put_down_to_a_number_that_is_two_in_every_row():
    rows = bets("stake-mines", 40, params={"mines": 3, "picks": [1, 2], "stake": "7"})
    halved = [row | {"payout": f"{Decimal(row['payout']) / 2:f}"} for row in rows]
    (named,) = audit(io.BytesIO(as_csv(halved).encode()), "stake-mines").diagnoses
    assert (named.cause.step, "by 0.5" in named.cause.summary) == ("payout", True)


def test_a_multiplier_that_is_only_rounded_otherwise_is_not_called_wrong_beside_a_wrong_payout():
    rows = [row for row in bets("stake-mines", 8, params={"mines": 3, "picks": [1, 2], "stake": "7"}) if row["win"]]
    report = audit(io.BytesIO(as_csv([rows[0] | {"multiplier": "1.28", "payout": "4"}]).encode()), "stake-mines")
    assert [(one.reason, list(one.examples[0].expected)) for one in report.reasons] == [("payout", ["payout"])]


def test_one_unpaid_win_is_not_blamed_on_a_step():
    rows = bets("roobet-crash", 80, params={"target": "1.2", "stake": "10"}, fields=["multiplier", "payout"])
    next(row for row in rows if row["payout"].strip("0."))["payout"] = "0"
    (diagnosis,) = both(rows, "roobet-crash").diagnoses
    assert (diagnosis.cause.faults, diagnosis.cause.step) == ((), "")
