"""Exports as databases and spreadsheets leave them: tables that ids join, words for nothing, and figures cut short."""

import io
from decimal import ROUND_FLOOR, Decimal

import pytest

from auditing.histories import (
    as_csv,
    bets,
    both,
    counts,
    flagged,
    found,
    messages,
    played,
    printed_command,
    run,
    save,
    without,
)
from fairvec.core.errors import FairvecError

pytestmark = pytest.mark.usefixtures("no_diagnosis")
DICE = {"target": "33.33", "direction": "under", "stake": "7"}


def dice(count=60, **options):
    return bets("stake-dice", count, fields=["roll", "payout"], params=DICE, **options)


def first_win(rows):
    return next(at for at, row in enumerate(rows) if Decimal(row["payout"]))


def by_ids(rows):
    """Split a history into its bets and its seeds."""
    names = ("server_seed", "commitment", "client_seed")
    seeds = list(dict.fromkeys(tuple(row[name] for name in names) for row in rows))
    table = [{"id": at, **dict(zip(names, one, strict=True))} for at, one in enumerate(seeds, 1)]
    ids = [{"seed_id": 1 + seeds.index(tuple(row[name] for name in names))} for row in rows]
    return [own | row for own, row in zip(ids, without(rows, *names), strict=True)], table


def test_bets_are_joined_to_their_seeds_by_an_id(tmp_path):
    rows, table = by_ids(dice())
    rows[3]["roll"], table[-1]["server_seed"], table[1]["commitment"] = "1.00", "", "ab" * 32
    report = both(rows, "stake-dice", seeds=save(tmp_path / "seeds.csv", table))
    assert (counts(report), flagged(report)[5], flagged(report)[12]) == ((39, 11, 10, 0), "outcome", "commitment")


def test_an_id_that_two_seeds_have_joins_neither(tmp_path):
    rows, table = by_ids(dice())
    table[1]["id"] = 1
    assert counts(both(rows, "stake-dice", seeds=save(tmp_path / "seeds.csv", table))) == (40, 0, 20, 0)


@pytest.mark.parametrize(
    "words", ["Rotate seed to reveal", "Change your seed pair to reveal the server seed", "Not available"]
)
def test_words_in_place_of_a_seed_are_no_seed(words):
    rows = [row | {"server_seed": words} if at >= 50 else row for at, row in enumerate(dice())]
    assert {*flagged(both(rows, "stake-dice")).values()} == {"not-revealed"}


@pytest.mark.parametrize(
    "changes", [{"payout": ""}, {"payout": "NA"}, {"payout": "0", "target": ""}, {"payout": "0", "stake": "N/A"}]
)
def test_an_empty_cell_cannot_hide_a_win(changes):
    rows = dice()
    rows[first_win(rows)] |= changes
    report = both(rows, "stake-dice", allow_not_compared=True)
    assert (report.status, [*flagged(report).values()]) == ("incomplete", ["value-missing"])


def test_a_loss_with_an_empty_payout_is_excused_and_the_wins_among_them_are_not():
    rows = [row | {"payout": ""} if at else row for at, row in enumerate(dice(120))]
    wins = sum(bool(Decimal(row["payout"])) for row in dice(120)[1:])
    reasons = {one.reason: one.rows for one in both(rows, "stake-dice").reasons}
    assert reasons == {"value-missing": wins, "part-claimed": 119 - wins}


@pytest.mark.parametrize("digits", [6, 7])
def test_payouts_cut_to_some_digits_are_no_proof_and_a_wrong_one_is(digits):
    rows = bets("stake-dice", 200, fields=["roll", "payout"])
    rows = [row | {"payout": f"{Decimal(format(Decimal(row['payout']), f'.{digits}g')):f}"} for row in rows]
    assert both(rows, "stake-dice").mismatch == 0
    rows[first_win(rows)]["payout"] = str(Decimal(rows[first_win(rows)]["payout"]) * 2)
    assert both(rows, "stake-dice").mismatch == 1


def test_a_currency_in_cents_may_come_after_the_first_rows():
    def in_cents(row):
        return row | {"payout": str(Decimal(row["payout"]).quantize(Decimal("0.01"), ROUND_FLOOR)), "currency": "USD"}

    rows = [row | {"currency": "LTC"} if at < 250 else in_cents(row) for at, row in enumerate(dice(300))]
    assert {*flagged(both(rows, "stake-dice")).values()} == {"rounded"}
    assert both([row | {"currency": "LTC"} for row in rows], "stake-dice").status == "failed"


def test_amounts_with_a_sign_that_is_not_utf8_are_not_passed_over():
    rows = [row | {"Einsatz": "7,00 €", "Gewinn": "0,00 €"} for row in without(dice(), "stake", "payout")]
    data = as_csv(rows).encode("cp1252")
    with pytest.raises(FairvecError, match="'Einsatz' is not UTF-8"):
        both(io.BytesIO(data), "stake-dice")
    assert both(data, "stake-dice", columns={"payout": ""}).status == "passed"


def test_a_row_of_totals_is_called_that():
    rows = [{"id": at} | row for at, row in enumerate(dice())]
    assert "remove the row of totals" in messages(both([*rows, {"id": "Total", "stake": "420"}], "stake-dice"))


def test_a_list_in_numbered_columns_is_read_whole(tmp_path):
    rows = bets("betkyo-sicbo", 40, fields=["dice"], params=False)
    rows = [row | {f"die{at}": one for at, one in enumerate(row["dice"], 1)} for row in rows]
    rows[30]["die3"] = rows[30]["die3"] % 6 + 1
    _, advice = run("audit", save(tmp_path / "bets.csv", without(rows, "dice")), "--scheme", "betkyo-sicbo")
    status, text = run(*printed_command(advice))
    assert (status, "39 match, 1 mismatch" in text) == (1, True)


def crash_bets(salt):
    rows = []
    for at, game in enumerate(bets("roobet-crash", 60, params=False, seed=3)):
        game = played("roobet-crash", {"server_seed": game["server_seed"], "client_seed": salt})
        wins = at % 3 == 0 and Decimal(game["multiplier"]) > Decimal("1.05")
        bet = {"Bet": "100", "CashedOut": "1.05" if wins else "NA", "Profit": "5" if wins else "NA"}
        rows.append({"Hash": game["server_seed"], "BustedAt": game["multiplier"]} | bet)
    return rows


def test_crash_losses_that_are_written_na_get_a_command_that_passes(tmp_path):
    path = save(tmp_path / "bets.csv", crash_bets("pepper"))
    _, advice = run("audit", path, "--scheme", "roobet-crash", "--client-seed", "pepper")
    status, text = run(*printed_command(advice))
    assert (status, "multiplier, payout in 60 rows" in text) == (0, True)


def test_the_published_salt_is_not_advised_because_a_few_small_wins_fit_it(tmp_path):
    status, text = run("audit", save(tmp_path / "bets.csv", crash_bets("pepper")), "--scheme", "roobet-crash")
    assert (status, "then run" in text) == (2, False)


def test_hashes_that_end_in_dots_are_left_out_by_the_advice(tmp_path):
    rows = [row | {"commitment": row["commitment"][:16] + "..."} for row in dice()]
    _, advice = run("audit", save(tmp_path / "bets.csv", rows), "--scheme", "stake-dice")
    assert run(*printed_command(advice))[0] == 0


@pytest.mark.parametrize("blocks", ["one", "many"])
def test_wins_that_are_not_compared_do_not_choose_which_bets_are_priced(request, blocks):
    if blocks == "many":
        request.getfixturevalue("small_blocks")
    rows = bets("stake-dice", 400, fields=["roll", "payout"])
    rows = [row | {"payout": f"{Decimal(format(Decimal(row['payout']), '.7g')):f}"} for row in rows]
    assert "rounds-odd" not in found(both(rows, "stake-dice"))
