"""Exports in the shapes that sites, bots and databases give them, through the command: honest, and with one win cut."""

import json
from decimal import Decimal

import pytest

from auditing.histories import (
    as_csv,
    as_json_lines,
    bets,
    both,
    counts,
    flagged,
    messages,
    played,
    printed_command,
    run,
    save,
    statuses,
    without,
)
from fairvec import FairvecError, audit

pytestmark = pytest.mark.usefixtures("no_diagnosis")


def dice(direction, target, stake, seed, count=24):
    bet = {"target": target, "direction": direction, "stake": stake}
    return bets("stake-dice", count, seed=seed, fields=["roll", "payout"], params=bet)


DICE = [*dice("under", "49.00", "3.07", 0), *dice("over", "70", "2.5", 1)]
DICE = [{"id": f"b{at}"} | row for at, row in enumerate(DICE)]
LIMBO = [
    row
    for seed, target in enumerate(("2.00", "1.30"))
    for row in bets(
        "stake-limbo", 20, seed=seed, fields=["multiplier", "payout"], params={"target": target, "stake": "3"}
    )
]
CRASH = bets("roobet-crash", params={"target": "1.50", "stake": "10"}, fields=["multiplier", "payout"])


def paid(row):
    return Decimal(row["payout"])


def profit(row):
    return str(paid(row) - Decimal(row["stake"]))


def chance(row):
    return 100 - Decimal(row["target"]) if row["direction"] == "over" else Decimal(row["target"])


def cut(rows):
    """Underpay the last win."""
    last = max(at for at, row in enumerate(rows) if paid(row))
    return [row | {"payout": f"{paid(row) - Decimal('0.3')}"} if at == last else row for at, row in enumerate(rows)]


def less(row, *names):
    return without([row], *names)[0]


@pytest.fixture
def exits(tmp_path):
    """Audit rows or a text, and then run any command that is advised. Give each exit status."""

    def audit(data, scheme="stake-dice", *options):
        path = tmp_path / "bets.csv"
        path.write_text(data if isinstance(data, str) else as_csv(data))
        status, audit.said = run("audit", path, "--scheme", scheme, *options)
        return (status, run(*printed_command(audit.said))[0]) if "fairvec audit " in audit.said else (status,)

    return audit


SHAPES = {
    "a bot's": lambda row: (
        less(row, "target", "direction", "payout")
        | {"high": str(row["direction"] == "over"), "chance": str(chance(row)), "profit": profit(row)}
    ),
    "chance as target": lambda row: row | {"target": str(chance(row))},
    "a sign on the target": lambda row: (
        less(row, "target", "direction") | {"choice": "<>"[row["direction"] == "over"] + row["target"]}
    ),
    "profit as payout": lambda row: row | {"payout": profit(row)},
    "winnings as payout": lambda row: row | {"payout": profit(row) if paid(row) else "0"},
    "a loss below 0": lambda row: row | {"payout": row["payout"] if paid(row) else profit(row)},
    "a loss as a dash": lambda row: row | {"payout": row["payout"] if paid(row) else "-"},
    "odds beside a profit": lambda row: row | {"payout": f"{99 / chance(row):.4f}", "profit": profit(row)},
    "a stake below 0": lambda row: row | {"stake": f"-{row['stake']}"},
    "win as payout": lambda row: less(row, "payout") | {"win": row["payout"]},
    "a cell of JSON": lambda row: (
        less(row, "target", "roll") | {"data": json.dumps({"dice": {"target": row["target"], "roll": row["roll"]}})}
    ),
    "a seed as a formula": lambda row: row | {"client_seed": f'="{row["client_seed"]}"'},
    "a seed in capitals": lambda row: row | {"server_seed": row["server_seed"].upper()},
    "seed and hash exchanged": lambda row: row | {"server_seed": row["commitment"], "commitment": row["server_seed"]},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_another_way_of_writing_gets_the_command_that_audits_it(exits, shape):
    assert exits([*map(SHAPES[shape], DICE)]) in ((2, 0), (3, 0))
    assert exits([*map(SHAPES[shape], cut(DICE))])[1] == 1


HIDING_PLACES = {
    "an unknown name": lambda roll: {"lucky": roll},
    "the name of a label": lambda roll: {"bet.number": roll},
    "another scale": lambda roll: {"n": str(int(Decimal(roll) * 100))},
    "a cell of JSON": lambda roll: {"data": json.dumps({"shown": roll})},
}


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_right_payouts_do_not_pass_a_result_that_stands_under_another_name(exits, place):
    def hidden(rows):
        return [less(row, "id", "roll") | HIDING_PLACES[place](row["roll"]) for row in rows]

    assert exits(hidden(DICE)) == (3, 0)
    assert exits(hidden([*DICE[:-1], DICE[-1] | {"roll": "12.34"}])) == (3, 1)


def test_a_result_under_another_name_may_be_left_out_and_other_columns_are_not_taken_for_one(exits):
    rows = [less(row, "roll") | {"lucky": row["roll"]} for row in DICE]
    assert [exits(rows, "stake-dice", "--column", one) for one in ("roll=", "lucky=")] == [(0,), (0,)]
    assert exits([row | {"lucky": DICE[at - 1]["roll"]} for at, row in enumerate(rows)]) == (0,)


def test_a_flag_that_agrees_with_most_wins_by_luck_is_not_advised_as_the_win(exits):
    flags = [bool(paid(row)) != (at in (2, 5)) for at, row in enumerate(DICE[:10])]
    rows = [
        less(row, "roll") | {"result": row["roll"], "mobile": str(one)} for row, one in zip(DICE, flags, strict=False)
    ]
    assert exits(rows) == (3, 0)
    assert exits([less(row, "mobile") | {"has_won": row["mobile"]} for row in rows]) == (3, 1)


def test_no_reading_explains_wins_that_were_never_paid(exits):
    assert exits([row | {"payout": "0"} for row in DICE[:24]]) == (1,)
    assert exits([row | {"payout": "0", "Odds": "90"} for row in without(LIMBO, "target")], "stake-limbo")[-1] != 0


def test_a_direction_that_no_column_gives(exits):
    assert exits(without(DICE[:24], "direction")) == (2, 0)
    mixed = without([*DICE[24:], *DICE[:24]], "direction")
    assert (exits(mixed, "stake-dice", "--allow-not-compared"), "no column gives a choice" in exits.said) == (
        (3,),
        True,
    )
    assert exits(cut(mixed)) == exits([row | {"payout": "0"} for row in mixed[:24]]) == (1,)


@pytest.mark.parametrize("bulk", [False, True])
@pytest.mark.parametrize("changed", [3, -1])
def test_without_a_direction_only_the_cut_win_is_accused(tmp_path, changed, bulk):
    rows = without([*dice("over", "70", "2.5", 1), *dice("under", "49.00", "3.07", 0, 400)], "direction")
    at = [at for at, row in enumerate(rows) if paid(row) and at > 24][changed]
    rows[at] |= {"payout": "5.01"}
    report = audit(save(tmp_path / "bets.csv", rows), "stake-dice", bulk=bulk)
    assert [row.line for one in report.reasons if one.status == "mismatch" for row in one.examples] == [at + 2]
    assert {one.reason for one in report.reasons} == {"payout", "choice-missing"}


def test_a_payout_that_holds_the_odds(exits):
    assert exits([row | {"payout": f"{99 / chance(row):.4f}"} for row in DICE]) == (2, 0)
    for rows, status in ((LIMBO, 0), (cut(LIMBO), 1)):
        assert exits([row | {"payout": str(paid(row) / 3)} for row in rows], "stake-limbo") == (2, status)


def test_a_reading_that_only_late_rows_call_for(exits):
    rows = [*dice("under", "49.00", "1", 2, 300), *DICE[-10:], *dice("under", "49.00", "1", 3)]
    assert exits([*map(SHAPES["chance as target"], without(rows, "id"))]) == (3, 0)
    assert "no row differs if they are read in another way" in exits.said


def test_a_win_of_amounts_is_held_to_the_payout(exits):
    rows = [row | {"win": row["payout"]} for row in DICE]
    assert exits(rows) == (0,)
    assert exits([own | {"win": other["payout"]} for own, other in zip(rows, cut(DICE), strict=True)]) == (3,)


def test_a_wrong_result_stands_though_another_column_has_the_right_one(exits):
    rows = [row | {"result": row["multiplier"]} for row in LIMBO]
    rows[-1]["multiplier"] = "77.77"
    assert exits(rows, "stake-limbo")[0] == 1


@pytest.mark.parametrize("share", [0, 1], ids=["payout", "profit"])
def test_a_cap_that_nothing_marks_is_left_open_with_its_option(exits, share):
    def capped(rows, cap):
        return [row | {"payout": str(min(paid(row), cap + share * Decimal(row["stake"])))} for row in rows]

    rows = [*dice("under", "49.00", "1", 0), *dice("under", "25", "90", 1), *dice("under", "25", "70", 2)]
    assert exits(capped(rows, 150), "stake-dice", "--allow-not-compared") == (3, 0)
    assert ("--param max_profit=150" if share else "'max_profit=150 - stake'") in exits.said
    assert {*flagged(both(capped(rows, 150), "stake-dice")).values()} == {"capped"}
    assert exits(cut(capped(rows, 150))) == exits(capped(rows, 153)) == exits(capped(rows, 0)) == (1,)
    assert exits([*capped(rows, 150), *dice("under", "25", "70", 3)]) == (1,)  # some pay more
    coins = [row | {"currency": "doge"} for row in dice("under", "25", "70", 3)]
    assert exits([*(row | {"currency": "usdt"} for row in capped(rows, 150)), *coins]) == (3, 0)
    assert exits(capped(rows[:48], 150)) == (1,)  # all were due the same
    assert exits(rows, "stake-dice", "--param", "max_profit=150") == (1,)


def test_exports_that_overlap(exits, tmp_path):
    def both_files(earlier, later):
        return exits(earlier, "stake-dice", save(tmp_path / "later.csv", later))

    assert (both_files(DICE[:30], DICE[15:]), "48 rows: 48 match" in exits.said) == ((0,), True)
    assert both_files(DICE[:30], cut(DICE[15:])) == (1,)
    assert both_files([row | {"server_seed": ""} for row in DICE[20:30]], DICE) == (0,)
    assert both_files(without(DICE[:30], "id"), without(DICE[15:], "id")) == (3,)


def test_a_row_that_stands_twice_in_one_file(exits):
    rows = [*DICE[:30], *DICE[15:]]
    assert (exits(rows), exits(rows, "stake-dice", "--column", "bet_id=id")) == ((3,), (0,))
    assert exits(without(rows, "id")) == (1,)
    assert exits(without(rows, "id"), "stake-dice", "--column", "bet_id=nonce") == (0,)


def test_too_many_repeats_to_join_are_refused_unless_they_are_other_bets(exits, monkeypatch):
    monkeypatch.setattr("fairvec.history.audit.across.repeats.MAX_REPEATS", 5)
    assert (exits(DICE * 2), exits([*DICE, *(row | {"id": "again"} for row in DICE)])) == ((2,), (1,))


@pytest.mark.parametrize("change", [{"id": "other"}, {"stake": "1"}, {"target": "48"}], ids=str)
@pytest.mark.parametrize("won", [False, True])
def test_a_second_bet_on_a_nonce_is_found_among_repeats(change, won):
    row = next(row for row in DICE if bool(paid(row)) == won) | change
    again = played("stake-dice", row, {name: row[name] for name in ("target", "direction", "stake")}, ["payout"])
    report = both([*DICE, *DICE, again], "stake-dice", columns={"bet_id": "id"})
    assert (statuses(report), report.findings[0].times) == (("failed", "nonce-reused"), 1)


LEDGERS = {
    "empty": lambda row: [row | {"payout": "", "roll": ""}, row],
    "zero": lambda row: [
        row | {"type": "debit", "payout": "0"},
        *[row | {"type": "credit", "stake": "0"}] * bool(paid(row)),
    ],
    "signed": lambda row: [
        row | {"type": "CASINO_BET", "stake": f"-{row['stake']}", "payout": f"-{row['stake']}"},
        row | {"type": "CASINO_WIN"},
    ],
    "bare credit": lambda row: [less(row, "stake", "target", "direction") | {"type": "win"}, less(row, "payout")],
}


@pytest.mark.parametrize("shape", LEDGERS)
def test_a_ledger_has_two_rows_for_a_bet(exits, shape):
    def ledger(rows):
        return [one for row in rows for one in LEDGERS[shape](row)]

    assert (exits(ledger(DICE)), exits(ledger(cut(DICE)))) == ((0,), (1,))
    numbered = [row | {"id": str(at)} for at, row in enumerate(ledger(DICE))]
    assert statuses(both(numbered, "stake-dice")) == ("incomplete", "bet-repeated-unclear")
    again = [row | {"id": "other"} for row in ledger(DICE[:1])]
    assert statuses(both([*ledger(DICE), *again], "stake-dice"))[:2] == ("failed", "nonce-reused")


def test_what_a_ledger_credits_is_not_made_good_by_its_debit(exits):
    rows = [one for row in DICE for one in (row | {"type": "bet"}, row | {"type": "win"})]
    last = max(at for at, row in enumerate(rows) if paid(row))
    assert (exits(rows), exits([row | {"payout": "0"} if at == last else row for at, row in enumerate(rows)])) == (
        (0,),
        (1,),
    )
    assert exits([row | {"amount": "0"} for row in rows])[0] == exits([*rows, rows[0]])[0] == 3


def test_a_ledger_with_one_column_of_amounts(exits):
    def ledger(rows):
        halves = (
            ((row, "bet", f"-{row['stake']}") for row in rows),
            ((row, "win", row["payout"]) for row in rows if paid(row)),
        )
        return [
            less(row, "stake", "payout") | {"type": kind, "amount": amount}
            for half in halves
            for row, kind, amount in half
        ]

    options = "--column", 'stake=-amount if type == "bet" else 0', "--column", 'payout=amount if type == "win" else 0'
    assert exits(ledger(cut(DICE)))[0] == exits(without(ledger(DICE), "id", "type"))[0] == 3
    assert [exits(ledger(rows), "stake-dice", *options) for rows in (DICE, cut(DICE))] == [(0,), (1,)]


def test_a_debit_in_crash_is_no_unpaid_win(exits):
    rows = [one for row in CRASH for one in (row | {"type": "bet", "payout": "0"}, row | {"type": "win"})]
    assert (exits(rows, "roobet-crash"), exits(cut(rows), "roobet-crash")) == ((3,), (1,))


def test_an_early_cash_out_is_left_open_if_the_game_reached_the_target(exits):
    rows = [row | {"target": "3.00", "Cashed At": "1.50" if paid(row) else ""} for row in CRASH]
    reached = {at: "cashed-early" for at, row in enumerate(rows, 2) if Decimal(row["multiplier"]) >= 3}
    assert flagged(both(rows, "roobet-crash")) == reached != {}
    assert (exits(rows, "roobet-crash", "--allow-not-compared"), "Not checked: cash-outs" in exits.said) == (
        (3, 0),
        True,
    )
    assert exits(cut(rows), "roobet-crash")[0] == exits(rows, "roobet-crash", "--column", "cashed_at=")[0] == 1
    assert [exits(without(one, "target"), "roobet-crash") for one in (rows, cut(rows))] == [(0,), (1,)]
    late = [row | {"target": "1.50", "Cashed At": "9000", "payout": "0"} for row in rows]
    assert both(late, "roobet-crash").mismatch == sum(bool(row["Cashed At"]) for row in rows)


def test_an_archive_of_unrounded_doubles_matches(tmp_path):
    rows = bets("stake-mines", 80, params={"mines": 3, "picks": [1, 2, 3], "stake": "0.37"})

    def archive(share):
        odds = [0.99 * 2300 / 1540 * share * row["win"] for row in rows]
        return [
            row | {"multiplier": repr(one), "payout": repr(0.37 * one)} for row, one in zip(rows, odds, strict=True)
        ]

    assert run("audit", save(tmp_path / "bets.json", archive(1)), "--scheme", "stake-mines")[0] == 0
    assert (both(archive(1), "stake-mines").match, both(archive(1 - 1e-9), "stake-mines").status) == (80, "failed")


@pytest.mark.parametrize(("edge", "status"), [("0.001", 0), ("0.01", 3), ("0.03", 1)])
def test_duel_without_stakes_may_have_taken_its_higher_edge(exits, edge, status):
    odds = (1 - Decimal(edge)) * 10001 / 5000
    rows = [row | {"multiplier": str(odds)} for row in bets("duel-dice", params={"target": "50"})]
    assert (exits(rows, "duel-dice"), both(rows, "duel-dice").exit_status) == ((status,), status)
    assert ("there is no stake" in exits.said) == (status == 3)


def test_a_hash_or_a_seed_that_is_cut_short_is_not_compared(exits):
    assert exits([row | {"commitment": row["commitment"][:16]} for row in DICE]) == (2, 0)
    assert exits([row | {"server_seed": row["server_seed"][:8] + "..."} for row in DICE]) == (3,)


def test_bets_of_a_game_with_no_seeds_get_no_advice(tmp_path):
    sports = [{"game": "sport", "id": f"s{at}", "user": "ann", "at": at, "odds": "1.1"} for at in range(8)]
    sports = [row | {"stake": str(at + 1), "payout": str((at + 1) * Decimal("1.1"))} for at, row in enumerate(sports)]
    path = save(tmp_path / "bets.jsonl", [*(row | {"game": "limbo"} for row in LIMBO), *sports])
    status, said = run("audit", path, "--scheme", "stake-limbo")
    assert (status, "40 match" in said, "fairvec audit " in said) == (3, True, False)


def test_a_hash_in_the_column_of_seeds(exits, tmp_path):
    rows = [less(row, "commitment") | {"server_seed": row["commitment"]} for row in DICE]
    assert (exits(rows)[0], "first suspect is a hash" in exits.said) == (1, True)
    assert exits(rows, "stake-dice", "--seeds", save(tmp_path / "seeds.csv", DICE)) == (2, 0)


def test_a_databases_console_is_read_and_its_dump_is_refused(exits):
    def console(rows):
        top, *lines = (" | ".join(cell.center(9) for cell in line.split(",")) for line in as_csv(rows).splitlines())
        return "\n".join([top, "-----+-----", *lines, f"({len(lines)} rows)", ""])

    assert (exits(console(DICE)), exits(console(cut(DICE)))) == ((0,), (1,))
    assert exits("INSERT INTO bets (nonce, server_seed, roll) VALUES (1, 'secret', 2);\n" * 3) == (2,)
    assert "SQL dump" in exits.said


def test_an_early_cash_out_is_seen_where_the_target_is_an_expression():
    rows = [less(row, "target") | {"auto": "300", "Cashed At": "1.50" if paid(row) else ""} for row in CRASH]
    reached = {at: "cashed-early" for at, row in enumerate(rows, 2) if Decimal(row["multiplier"]) >= 3}
    assert flagged(both(rows, "roobet-crash", columns={"target": "auto / 100"})) == reached


def test_the_types_of_mongodbs_extended_json_are_no_part_of_a_name():
    def wrapped(at, row):
        money = {name: {"$numberDecimal": row[name]} for name in ("stake", "payout", "target", "roll")}
        return row | money | {"nonce": {("$numberInt", "$numberLong")[at % 2]: row["nonce"]}}

    for rows, wrong in ((DICE, 0), (cut(DICE), 1)):
        report = both(as_json_lines(map(wrapped, range(len(rows)), rows)), "stake-dice")
        assert counts(report) == (len(rows) - wrong, wrong, 0, 0)


@pytest.mark.parametrize(
    "document",
    [
        {name: {str(at): row[name] for at, row in enumerate(DICE)} for name in DICE[0]},
        {row["id"]: row for row in DICE},
    ],
    ids=["by column", "by bet"],
)
def test_a_table_that_is_saved_as_one_object_is_refused_with_the_way_to_save_it(document):
    with pytest.raises(FairvecError, match="one JSON object") as refusal:
        both(json.dumps(document), "stake-dice")
    assert 'orient="records"' in refusal.value.hint


def test_a_chance_is_taken_from_the_highest_roll_of_its_scheme(exits):
    bet = {"target": "50.49", "direction": "over", "stake": "0.00000003"}  # so small that 50.50 pays the same
    rows = bets("primedice", 24, fields=["roll", "payout"], params=bet)
    rows = [less(row, "target", "direction") | {"chance": "49.50"} for row in rows]
    assert (exits(rows, "primedice")[1], "99.99 - chance" in exits.said) == (0, True)


def test_an_amount_that_is_not_utf8_names_the_encoding():
    data = as_csv([row | {"stake": f"£{row['stake']}"} for row in DICE]).encode("cp1252")
    assert "save the file as UTF-8" in messages(both(data, "stake-dice"))
