"""Each way in which a cheated history might pass, in each format."""

import random
from decimal import Decimal

import pytest

from auditing.histories import (
    as_json_lines,
    as_workbook,
    bets,
    both,
    counts,
    flagged,
    messages,
    played,
    save,
    simple,
    statuses,
    without,
)

pytestmark = pytest.mark.usefixtures("no_diagnosis")
STAKED = bets(count=20, fields=["multiplier", "payout"], params={"stake": "10.00"})
WIN = next(at for at, row in enumerate(STAKED) if float(row["multiplier"]) > 1)


def changed(rows, at, **cells):
    return [row | cells if place == at else row for place, row in enumerate(rows)]


@pytest.mark.parametrize("names", [["stake"], ["payout"], ["stake", "payout"], ["commitment"]], ids=" ".join)
def test_a_field_that_other_rows_give_is_missed(form, names):
    rows = [*without(STAKED[:1], *names), *STAKED[1:]]
    report = both(form(rows))
    assert (counts(report), statuses(report)) == ((19, 0, 1, 0), ("incomplete",))


def test_a_field_that_only_a_late_row_or_another_file_gives_is_missed(small_blocks, tmp_path):
    rows = bets(count=300, fields=["multiplier", "payout"], params={"stake": "1"})
    assert counts(both(as_json_lines([*without(rows[:-1], "payout"), rows[-1]]))) == (1, 0, 299, 0)
    files = [save(tmp_path / "a.csv", without(rows[:10], "stake", "payout")), save(tmp_path / "b.csv", rows[10:20])]
    assert counts(both(files)) == (10, 0, 10, 0)


def test_a_blank_param_does_not_become_its_default(form):
    rows = bets("stake-dice", 10, params={"target": "50.00", "direction": "under", "stake": "1"})
    over = played("stake-dice", rows[0], {"target": "50.00", "direction": "over", "stake": "1"})
    for first in (over, rows[0]):
        assert counts(both(form([first | {"direction": ""}, *rows[1:]]), "stake-dice")) == (9, 0, 1, 0)
    wrong_roll = [rows[0] | {"direction": "", "roll": "100.00"}, *rows[1:]]
    assert counts(both(form(wrong_roll), "stake-dice")) == (9, 1, 0, 0)


@pytest.mark.parametrize("column", ["payout", "player_hand", "server_seed"])
def test_an_error_cell_is_unreadable_and_not_empty(column):
    report = both(as_workbook(changed(bets(count=10), 0, **{column: "#REF!"})), allow_not_compared=True)
    assert (flagged(report), report.status, "#REF!" in messages(report)) == ({2: "bad-cell"}, "incomplete", True)


def test_a_seed_that_a_later_row_reveals_serves_every_row(form):
    rows = [row | {"server_seed": ""} if at % 10 < 9 else row for at, row in enumerate(STAKED)]
    assert counts(both(form(rows))) == (20, 0, 0, 0)
    assert counts(both(form(changed(rows, WIN, payout="0")), allow_not_compared=True)) == (19, 1, 0, 0)


def test_a_seed_in_an_unreadable_row_or_under_a_salt_serves_too(salted):
    rows = changed(
        [row | {"server_seed": ""} for row in STAKED[:10]], 9, nonce="x", server_seed=STAKED[0]["server_seed"]
    )
    assert counts(both(rows)) == (9, 0, 0, 1)
    assert counts(both(changed(bets(salted, 10), 0, server_seed=""), salted)) == (10, 0, 0, 0)


@pytest.mark.parametrize(
    "renamed",
    [{"stake": "Einsatz"}, {"payout": "Win Amount"}, {"multiplier": "Result", "payout": "Outcome"}],
    ids=str,
)
def test_a_payout_or_a_result_that_is_not_compared_is_left_open(form, renamed):
    data = form([{renamed.get(name, name): value for name, value in row.items()} for row in STAKED])
    assert statuses(both(data, allow_not_compared=True)) == ("incomplete", "column-unchecked")


def test_a_column_can_be_left_out_by_name():
    rows = [row | {"Result": "x", "Winnings": "1"} for row in simple()]
    assert both(rows, columns={"result": ""}).status == "incomplete"
    assert both(rows, columns={"result": "", "winnings": ""}).status == "passed"


def test_a_profit_is_a_payout_once_there_is_a_bet():
    rows = [row | {"profit": "0"} for row in without(STAKED, "payout")]
    assert statuses(both(rows)) == ("incomplete", "column-unchecked")


def test_an_option_is_trusted_over_the_file(form):
    rows = [played("chinchiro", row, {"stake": "10.00", "max_profit": "0"}, ["payout"]) for row in STAKED[:10]]
    assert both(form(rows), params={"max_profit": "0.00"}).status == "passed"
    assert set(flagged(both(form(rows), params={"max_profit": 100})).values()) == {"option"}
    for name in ("server_seed", "commitment"):
        assert counts(both(form(STAKED), **{name: STAKED[0][name]})) == (10, 10, 0, 0)
    assert counts(both(form(STAKED), client_seed="mine")) == (0, 20, 0, 0)


def announcing(player="ann"):
    rows = simple(30)
    return [
        row | {"player": player, "next_commitment": rows[at // 10 * 10 + 10]["commitment"]}
        for at, row in enumerate(rows[:20])
    ]


def test_a_return_to_a_replaced_seed_fails(form):
    rows = announcing()
    back = [*rows[:7], *rows[10:15], *rows[7:10]]
    assert statuses(both(form(back))) == statuses(both(form(back[::-1]))) == ("failed", "seed-retired")
    assert statuses(both(form(without(back, "next_commitment")))) == ("incomplete", "seed-returned")


@pytest.mark.parametrize("key", ["nonce", "multiplier", "server_seed", "commitment", "random"])
def test_rows_in_another_order_are_no_return(key):
    rows, chance = announcing(), random.Random(0)
    order = (lambda row: chance.random()) if key == "random" else lambda row: row[key].zfill(2)
    assert both(sorted(rows, key=order)).status == "passed"


def test_rows_sorted_by_game_are_no_return():
    games = ["stake-dice", "stake-limbo"]
    rows = [
        played(games[at % 10 // 5], row) | {"scheme": games[at % 10 // 5]}
        for at, row in enumerate(without(announcing(), "multiplier"))
    ]
    assert both(as_json_lines(sorted(rows, key=lambda row: row["scheme"])), ()).findings == ()


def test_a_change_of_seed_that_is_not_announced_is_left_open(form):
    rows = [
        *announcing()[:10],
        *(row | {"next_commitment": ""} for row in announcing()[10:]),
        simple(30)[20] | {"player": "ann"},
    ]
    assert statuses(both(form(rows))) == ("incomplete", "next-commitment-unclear")


@pytest.mark.parametrize("header", ["Paid Out", "payout_usd", "Payout (BTC)", "totalWin", "Return", "credited amount"])
def test_a_payout_under_any_usual_name_is_not_passed_over(header):
    rows = [row | {header: "0"} for row in without(bets(), "payout")]
    assert statuses(both(rows)) == ("incomplete", "column-unchecked")


DICE = bets("stake-dice", 40, params={"target": "50.00", "direction": "under", "stake": "1.23456789"})
LAST_WIN = max(at for at, row in enumerate(DICE) if row["win"])


def net(row):
    return Decimal(row["payout"]) - Decimal(row["stake"])


@pytest.mark.parametrize(
    ("header", "honest", "wrong"),
    [
        ("profit", lambda row: str(net(row)), "1.20987652"),
        ("Net Profit", lambda row: str(max(net(row), 0)), "0"),
        ("net", lambda row: repr(float(row["payout"]) - float(row["stake"])), "1.2"),
        ("PnL", lambda row: f"{net(row):.2f}", "1.19"),
        ("profit", lambda row: str(net(row)) if row["win"] else "", "1"),
        ("profit", lambda row: f"+${net(row)}" if row["win"] else f"−${-net(row)}", "-$1.20987653"),
        ("profit", lambda row: f"{net(row)}" if row["win"] else f"({-net(row)})", "1.20987653-"),
        ("GGR", lambda row: str(-net(row)), "1.23456789"),
        ("Win Amount", lambda row: row["payout"], "0"),
        ("won", lambda row: row["payout"], "0"),
        ("payoutMultiplier", lambda row: "1.98" if row["win"] else "0", "1.9"),
        ("amount", lambda row: row["stake"], "2"),
        ("Result", lambda row: row["roll"], "99.99"),
        ("outcome", lambda row: "Win" if row["win"] else "Loss", "Loss"),
        ("status", lambda row: "won" if row["win"] else "lost", "lost"),
        ("bet.roll", lambda row: row["roll"], "99.99"),
    ],
)
def test_a_second_column_is_held_to_the_row(header, honest, wrong):
    rows = [row | {header: honest(row)} for row in DICE]
    report = both(rows, "stake-dice")
    assert (report.status, report.ignored_columns, header in [one.column for one in report.checked]) == (
        "passed",
        (),
        True,
    )
    report = both(changed(rows, LAST_WIN, **{header: wrong}), "stake-dice", allow_not_compared=True)
    assert (report.status, flagged(report)) == ("incomplete", {LAST_WIN + 2: "restated"})


@pytest.mark.parametrize("header", ["profit", "winnings", "win", "result"])
def test_a_second_column_that_is_short_on_every_win_is_left_open(form, header):
    rows = [row | {header: str(min(net(row), net(row) * Decimal("0.9")))} for row in STAKED]
    assert statuses(both(form(rows), allow_not_compared=True)) == ("incomplete", "column-unchecked")
    assert both(form(rows), columns={header: ""}).status == "passed"


def test_money_in_another_currency_is_held_to_nothing_and_in_the_same_one_is(monkeypatch):
    monkeypatch.setattr("fairvec.history.audit.priming.PRIMING_ROWS", 10)
    rates = [1] * 20 + [60_000] * 20  # the first bets are in a dollar coin
    rows = [row | {"profit_usd": str(net(row) * rate)} for row, rate in zip(DICE, rates, strict=True)]
    report = both(rows, "stake-dice")
    assert (report.status, report.ignored_columns) == ("passed", ("profit_usd",))
    rows = without([row | {"payout_usd": row["payout"]} for row in rows], "payout")
    assert set(flagged(both(rows, "stake-dice", columns={"payout": "payout_usd"})).values()) == {"restated"}


def test_a_meaning_that_the_first_rows_leave_open_accuses_no_later_row(monkeypatch):
    monkeypatch.setattr("fairvec.history.audit.priming.PRIMING_ROWS", 10)
    rows = sorted(DICE, key=lambda row: row["win"])
    for held in (lambda row: row["payout"], lambda row: str(max(net(row), 0))):
        assert (
            both([row | {"winnings": held(row), "status": "settled"} for row in rows], "stake-dice").status == "passed"
        )
    rows = bets(fields=["payout"], params={"stake": "1"}, count=10, seed=1)  # here a multiplier is also the payout
    rows += bets(fields=["payout", "multiplier"], params={"stake": "0.07"}, count=30)
    rows = without([row | {"Result": row.get("multiplier", row["payout"])} for row in rows], "multiplier")
    assert both(rows).status == "passed"


def test_a_bet_that_stands_again_without_its_payout_may_be_a_second_stake():
    rows = [row | {"id": str(at)} for at, row in enumerate(DICE)]
    rows.insert(5, rows[4] | {"payout": ""})
    assert statuses(both(rows, "stake-dice")) == ("incomplete", "bet-repeated-unclear")
    assert both(rows, "stake-dice", columns={"bet_id": "id"}).status == "passed"


@pytest.mark.parametrize(("stake", "paid"), [("amount", "profit"), ("Bet Size", "Net"), ("stake", "cash_out")])
def test_money_under_other_names_is_not_passed_over(stake, paid):
    rows = [{stake: row["stake"], paid: "0"} | without([row], "stake", "payout")[0] for row in STAKED]
    assert statuses(both(rows)) == ("incomplete", "column-unchecked")
