"""Each way in which an honest history might fail, in each format."""

import io
import math
from decimal import ROUND_FLOOR, ROUND_HALF_UP, Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet
import pytest

from auditing.histories import (
    FORMS,
    as_csv,
    as_json_lines,
    bets,
    both,
    counts,
    flagged,
    found,
    messages,
    played,
    simple,
    without,
)
from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import load_scheme

pytestmark = pytest.mark.usefixtures("no_diagnosis")


@pytest.mark.parametrize(
    "text",
    [
        as_json_lines(simple()).replace('", "', '" "'),
        as_csv(simple()).replace(",", ";").replace(";", ",", 4),
        '{"a": [{"b" 1}]}',
    ],
    ids=["jsonl", "csv", "json"],
)
def test_a_file_that_cannot_be_parsed_is_one_error(text):
    with pytest.raises(FairvecError) as caught:
        both(text)
    assert ("\n" in str(caught.value), caught.value.line in (1, 2)) == (False, True)


def test_a_result_with_the_noise_of_a_double_matches(form):
    rows = [row | {"roll": repr(round(float(row["roll"]) * 100) * 0.01)} for row in bets("primedice", params=False)]
    assert any(len(row["roll"]) > 15 for row in rows)
    assert counts(both(form(rows), "primedice")) == (40, 0, 0, 0)
    rows[0]["roll"] = repr(math.nextafter(float(Decimal(rows[0]["roll"][:5]) + Decimal("0.01")), 0))
    assert both(form(rows), "primedice").mismatch == 1


def test_a_result_that_is_not_yet_rounded_matches_only_if_it_rounds_so(form):
    rows = bets("stake-limbo", 10, params=False)
    for change, matches in (("0.0099", 10), ("-0.0001", 0), ("0.01", 0)):
        written = [row | {"multiplier": str(Decimal(row["multiplier"]) + Decimal(change))} for row in rows]
        assert both(form(written), "stake-limbo").match == matches


@pytest.mark.parametrize(
    ("scheme", "field"), [("chinchiro", "multiplier"), ("chinchiro", "payout"), ("stake-plinko", "multiplier")]
)
def test_money_and_pay_tables_get_no_tolerance(form, scheme, field):
    rows = bets(scheme, 10, fields=["multiplier", "payout"])
    rows[0][field] = str(Decimal(rows[0][field]) + Decimal("0.004"))
    assert counts(both(form(rows), scheme)) == (9, 1, 0, 0)


def test_a_payout_with_noise_does_not_match_and_one_that_a_double_cut_short_is_left_open():
    (row,) = [one for one in bets(count=99, params={"stake": "0.10"}) if one["multiplier"] == "3.00"][:1]
    assert both([row | {"payout": repr(0.1 * 3)}]).mismatch == 1
    rows = [one for one in bets("duel-dice", params={"target": "3.13", "stake": "1"}) if one["win"]][:1]
    assert flagged(both([rows[0] | {"payout": repr(float(rows[0]["payout"]))}], "duel-dice")) == {2: "part-claimed"}


def test_the_start_of_a_list_matches_in_part(form):
    rows = [row | {"flips": row["flips"][:4]} for row in bets("stake-flip", 10, params=False)]
    report = both(form(rows), "stake-flip")
    assert (report.status, report.findings[0].kind, report.findings[0].times) == ("passed", "list-start", 10)
    rows[0]["flips"][3] = {"heads": "tails", "tails": "heads"}[rows[0]["flips"][3]]
    assert both(form(rows), "stake-flip").mismatch == 1


def test_a_set_matches_in_any_order_and_only_whole(form):
    rows = [row | {"tiles": sorted(row["tiles"])} for row in bets("stake-mines", 10, params={"mines": 5})]
    assert counts(both(form(rows), "stake-mines")) == (10, 0, 0, 0)
    rows[0]["tiles"].pop()
    rows[1]["tiles"][0] = rows[1]["tiles"][1]
    assert counts(both(form(rows), "stake-mines")) == (8, 1, 1, 0)


@pytest.mark.parametrize("null", ["NULL", "\\N", "None", "n/a", "(hidden)", "********", " "])
def test_a_word_for_nothing_is_no_seed_unless_it_opens_the_commitment(null):
    rows = [row | {"server_seed": null} if at >= 10 else row for at, row in enumerate(simple(20))]
    assert set(flagged(both(rows)).values()) == {"not-revealed"}
    seeds = {"server_seed": null, "client_seed": "c", "nonce": "1"}
    assert both([played("chinchiro", seeds | load_scheme("chinchiro").engine.commit(seeds))]).status == "passed"


def test_a_blank_client_seed_among_others_is_no_proof(form):
    rows = bets("stake-dice", 10, params=False)
    assert counts(both(form([rows[0] | {"client_seed": ""}, *rows[1:]]), "stake-dice")) == (9, 0, 1, 0)


def test_parquet_with_raw_hashes_and_wide_decimals():
    rows, file = bets(fields=["multiplier", "payout"], params={"stake": "1.50"}), io.BytesIO()
    columns = {name: pa.array([bytes.fromhex(row[name]) for row in rows], pa.binary(32)) for name in list(rows[0])[:2]}
    columns["client_seed"] = pa.array([row["client_seed"].encode() for row in rows])
    for name in ("nonce", "stake", "multiplier", "payout"):
        columns[name] = pa.array([Decimal(row[name]) for row in rows], pa.decimal128(38, 9))
    pyarrow.parquet.write_table(pa.table(columns), file)
    assert counts(both(file.getvalue())) == (40, 0, 0, 0)
    first = played("chinchiro", {"server_seed": "s", "client_seed": "c", "nonce": "0"}, {"stake": "0"})
    assert both([first | dict.fromkeys(("nonce", "stake", "payout"), "0E-9")]).status == "passed"


def test_stakes_with_more_places_are_named_with_their_option(form):
    rows = [played("chinchiro", row, {"stake": "0.00012345", "decimals": 8}) for row in simple(10)]
    data = form([{name: value for name, value in row.items() if name != "decimals"} for row in rows])
    with pytest.raises(FairvecError, match=r"--param decimals=8$"):
        both(data)
    assert both(data, params={"decimals": 8}).status == "passed"


def test_a_payout_that_differs_by_an_assumed_rounding_is_left_open():
    rows = bets("stake-dice", params={"target": "33.33", "stake": "1"}, fields=["payout"])
    paid = [row | {"payout": "1.4849"} if float(row["payout"]) else row for row in rows]
    report = both(paid, "stake-dice")
    assert (report.status, set(flagged(report).values()), report.money) == ("incomplete", {"assumed"}, ())
    assert "only assumes" in messages(report)


def test_exports_that_were_joined_with_their_marks():
    text = "\ufeff" + as_csv(simple(20)[:10], quoting=1) + "\ufeff" + as_csv(simple(20)[10:], quoting=1)
    assert (counts(both(text)), found(both(text))) == ((20, 0, 0, 0), {})
    with pytest.raises(FairvecError, match=":12: a second header has the columns in another order"):
        both(as_csv(simple(10)) + as_csv([dict(reversed(row.items())) for row in simple(20)[10:]]))


def test_a_padded_seed_is_neither_trimmed_nor_held_against_the_operator(form):
    rows = bets()
    rows[3]["server_seed"] += "  "
    report = both(form(rows))
    assert (report.status, list(flagged(report).values())) == ("incomplete", ["retyped-seed"])


def test_a_stake_that_a_workbook_has_cut_to_a_double_proves_no_wrong_payout():
    rows = bets("duel-mines", 12, params={"mines": 5, "picks": [0, 1], "stake": "22.320443792196755332"})
    report = both(FORMS["xlsx"](rows), "duel-mines")
    assert (report.status, report.mismatch) == ("incomplete", 0)


def test_a_label_that_is_a_number_may_be_written_with_a_point():
    rows = bets("stake-hilo", 6, params={"count": 3, "start": "7", "actions": ["higher"], "stake": "1"})
    assert both([row | {"start": "7.0"} for row in rows], "stake-hilo").status == "passed"


def test_money_may_carry_its_currencys_code():
    rows = [row | {"stake": f"USDT {row['stake']}", "payout": f"{row['payout']} TRX"} for row in bets()]
    assert both(rows).status == "passed"


@pytest.mark.parametrize(
    ("scheme", "bet", "large", "top_edge"),
    [
        ("duel-dice", {"target": "50"}, "250000", "0.01"),
        ("duel-mines", {"mines": 3, "picks": [1, 2]}, "900000", "0.01"),
        ("duel-plinko", {"rows": 16, "risk": "high"}, "1516", "0.02"),
        ("duel-video-poker", {"hold": [0, 1]}, "2000", "0.0061"),
    ],
)
def test_duel_may_take_its_higher_edge_from_a_large_stake_alone(scheme, bet, large, top_edge):
    def verdicts(stake, edge):
        rows = bets(scheme, 30, fields=["payout"], params=bet | {"stake": stake})
        share = (1 - Decimal(edge)) / Decimal("0.999")
        won = [row | {"payout": f"{Decimal(row['payout']) * share:f}"} for row in rows if Decimal(row["payout"])]
        report = both(won, scheme)
        return report.match, set(flagged(report).values())

    assert verdicts(large, top_edge) == (0, {"assumed"})
    assert verdicts(large, "0.03") == verdicts("100", "0.0011") == (0, {"payout"})


UNDER = {"target": "49.00", "direction": "under", "stake": "3.07"}
DICE = bets("stake-dice", 120, fields=["roll", "payout"], params=UNDER)
WINS = [at for at, row in enumerate(DICE) if Decimal(row["payout"])]


def reasons(report):
    return report.status, {one.reason: one.rows for one in report.reasons}


@pytest.mark.parametrize(
    ("header", "usual", "mark"),
    [("status", "settled", "Refunded"), ("bet.type", "cash", "free_bet"), ("is_void", "0", "1")],
)
def test_a_bet_that_is_marked_as_not_settled_is_left_open(header, usual, mark):
    marked = {header: mark, "payout": "3.07"}
    rows = [row | (marked if at in WINS[::2] else {header: usual}) for at, row in enumerate(DICE)]
    open_rows = {"bet-state": len(WINS[::2])}
    assert reasons(both(rows, "stake-dice", allow_not_compared=True)) == ("incomplete", open_rows)
    for at in WINS[1::2]:
        rows[at]["payout"] = "3.07"
    assert reasons(both(rows, "stake-dice")) == ("failed", open_rows | {"payout": len(WINS[1::2])})
    rows[WINS[0]]["roll"] = "99.99"
    assert flagged(both(rows, "stake-dice"))[WINS[0] + 2] == "outcome"


@pytest.mark.parametrize(("stake", "paid", "short"), [("3.07", "6.20", "6.19"), ("307", "620", "619")])
def test_payouts_in_the_files_own_unit_are_no_proof_and_one_unit_less_is(stake, paid, short):
    rows = [row | {"stake": stake, "payout": paid if at in WINS else "0"} for at, row in enumerate(DICE)]
    assert reasons(both(rows, "stake-dice")) == ("incomplete", {"rounded": len(WINS)})
    assert both(rows, "stake-dice", allow_not_compared=True).status == "incomplete"
    for at in WINS[20:]:
        rows[at]["payout"] = short
    assert reasons(both(rows, "stake-dice")) == ("failed", {"rounded": 20, "payout": len(WINS) - 20})


def test_one_rounded_payout_among_exact_ones_is_proof():
    rows = [row | {"payout": "6.20"} if at == WINS[-1] else row for at, row in enumerate(DICE)]
    rows = [row | {"user.status": "active"} for row in rows]  # which is no state of a bet
    assert reasons(both(rows, "stake-dice")) == ("failed", {"payout": 1})


def test_a_limbo_multiplier_that_is_the_bets_own():
    rows = bets("stake-limbo", 120, fields=["payout"], params={"target": "2.00", "stake": "1.5"})
    rows = [row | {"multiplier": "2" if Decimal(row["payout"]) else "0"} for row in rows]
    assert both(rows, "stake-limbo").status == "passed"
    one = bets("stake-limbo", 120, fields=["payout", "multiplier"], params={"target": "2.00", "stake": "1.5"})
    assert reasons(both([*one[:-1], rows[-1]], "stake-limbo", allow_not_compared=True)) == (
        "incomplete",
        {"ambiguous": 1},
    )
    assert both(without(rows, "target"), "stake-limbo").status == "incomplete"
    assert both(rows, "stake-limbo", columns={"multiplier": ""}).status == "passed"
    denied = [row | {"multiplier": "0", "payout": "0"} for row in rows]
    assert both(denied, "stake-limbo").mismatch == sum(row["multiplier"] == "2" for row in rows)


def shown(number, places=2, rounding=ROUND_HALF_UP):
    return str(Decimal(number).quantize(Decimal(10) ** -places, rounding))


@pytest.mark.parametrize("rounding", [ROUND_HALF_UP, ROUND_FLOOR])
def test_a_roll_that_is_rounded_for_display_is_no_proof_and_another_roll_is(form, rounding):
    exact = bets("just-dice", 60, params=False)
    rows = [row | {"roll": shown(row["roll"], 2, rounding)} for row in exact]
    report = both(form(rows), "just-dice", allow_not_compared=True)
    assert (report.status, set(flagged(report).values())) == ("incomplete", {"rounded"})
    rows[7]["roll"] = str(Decimal(rows[7]["roll"]) + Decimal("0.02"))
    assert both(form(rows), "just-dice").mismatch == 1
    assert both(form([*exact[:-1], rows[-1]]), "just-dice").mismatch == 1


@pytest.mark.parametrize("rounding", [ROUND_HALF_UP, ROUND_FLOOR])
def test_amounts_that_are_rounded_for_display_are_no_proof_and_a_shortfall_is(rounding):
    bet = {"target": "20.00", "direction": "under"}
    exact = [played("stake-dice", row, bet | {"stake": f"{1 + at * 0.0137:.4f}"}) for at, row in enumerate(DICE)]
    rows = [row | {name: shown(row[name], 2, rounding) for name in ("stake", "payout")} for row in exact]
    report = both(rows, "stake-dice", allow_not_compared=True)
    assert (report.status, set(flagged(report).values()) - {"assumed"}) == ("incomplete", {"rounded"})
    last = max(at for at, row in enumerate(rows) if row["win"])
    rows[last]["payout"] = str(Decimal(rows[last]["payout"]) - Decimal("0.15"))
    assert both(rows, "stake-dice").mismatch == 1


def test_an_instant_crash_may_be_written_as_0_and_no_other():
    rows = bets("roobet-crash", 120, params=False)
    instant = sum(Decimal(row["multiplier"]) == 1 for row in rows)
    written = [row | {"multiplier": "0"} if Decimal(row["multiplier"]) == 1 else row for row in rows]
    assert reasons(both(written, "roobet-crash")) == ("incomplete", {"ambiguous": instant})
    lowest = min((row for row in written if Decimal(row["multiplier"]) > 1), key=lambda row: Decimal(row["multiplier"]))
    lowest["multiplier"] = "0"
    assert both(written, "roobet-crash").mismatch == 1


def test_money_need_not_be_called_stake():
    scheme = str(Path(__file__).parents[1] / "faults" / "rewritten" / "three-card.yaml")
    rows = bets(scheme, 20, params={"play": True, "ante": "2.5", "pair_plus": "1"})
    assert both(rows, scheme).status == "passed"
