"""The verdict on one row, and the ways in which a wrong one might pass."""

import pytest

from auditing.histories import as_csv, as_json_lines, bets, both, counts, flagged, messages, played, simple, without
from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import load_scheme

pytestmark = pytest.mark.usefixtures("no_diagnosis")
COMMIT = load_scheme("chinchiro").engine.hashing.commitment


@pytest.mark.parametrize(
    ("column", "text", "reason"),
    [
        ("commitment", "0" * 64, "commitment"),
        ("commitment", "", "part-claimed"),
        ("payout", "", "value-missing"),
        ("stake", "", "value-missing"),
        ("multiplier", "NULL", "part-claimed"),
        ("multiplier", "9", "multiplier"),
        ("multiplier", "NaN", "bad-cell"),
        ("multiplier", "#DIV/0!", "bad-cell"),
        ("dealer_throws", "[[1, 2, true]]", "bad-cell"),
        ("stake", "1.005", "bad-cell"),
        ("stake", "-1", "bad-cell"),
        ("nonce", "", "bad-cell"),
        ("nonce", "1.5", "bad-cell"),
        ("nonce", "1.2E+15", "bad-cell"),
        ("nonce", str(2**64), "bad-cell"),
        ("server_seed", "1.23457E+63", "retyped-seed"),
        ("client_seed", "5,60225E+23", "retyped-seed"),
        ("client_seed", "caf\udce9", "bad-cell"),
    ],
)
def test_one_odd_cell(column, text, reason):
    rows = bets()
    rows[7][column] = text
    report = both(rows)
    assert (flagged(report), report.rows) == ({9: reason}, 40)
    assert report.status == ("failed" if reason in ("commitment", "multiplier") else "incomplete")


def test_a_commitment_is_compared_whole_and_in_either_case():
    rows = simple()
    rows[0]["commitment"], rows[1]["commitment"] = rows[0]["commitment"].upper(), rows[1]["commitment"][:-2]
    assert flagged(both(rows)) == {3: "commitment"}


def test_a_row_of_totals_is_named():
    report = both([*simple(), {"server_seed": "Total", "nonce": "220", "multiplier": "41"}])
    assert (counts(report), "row of totals" in messages(report)) == ((40, 0, 0, 1), True)


def test_one_commitment_with_two_seeds():
    rows = simple()
    rows[5] = played("chinchiro", rows[5] | {"server_seed": "another"}, fields=["multiplier"])
    assert flagged(both(rows)) == {7: "commitment"}


@pytest.mark.parametrize("seed", ["007", "1e3", "NA", "null", "seed ", " seed", "1.50", "é", '"q"', "a\nb"])
def test_a_seed_stays_exact_text(seed):
    seeds = {"server_seed": seed, "client_seed": seed, "commitment": COMMIT(seed)}
    rows = [played("chinchiro", seeds | {"nonce": str(nonce)}) for nonce in range(20)]
    for text in (as_csv(rows), as_csv(rows, delimiter="\t"), as_json_lines(rows)):
        assert counts(both(text)) == (20, 0, 0, 0)


def test_a_server_seed_that_opens_its_commitment_was_not_rounded():
    seeds = {"server_seed": "1.5E+20", "client_seed": "", "commitment": COMMIT("1.5E+20"), "nonce": "1"}
    assert both([played("chinchiro", seeds)]).status == "passed"


def test_an_empty_cell_claims_null_only_where_a_round_can_have_one():
    rows = bets()
    point = next(at for at, row in enumerate(rows) if row["dealer_point"])
    no_point = next(at for at, row in enumerate(rows) if not row["dealer_point"])
    rows[point]["dealer_point"], rows[no_point]["player_throws"] = "", ""
    assert flagged(both(rows)) == {point + 2: "part-claimed"}


def test_a_row_of_empty_results_claims_nothing_though_they_are_null():
    rows = bets(fields=["player_hand", "player_throws"], params=False)
    for row in rows:
        row["player_throws"] = row["player_throws"] or ""
    silent = {at: "no-claim" for at, row in enumerate(rows, 2) if not row["player_hand"]}
    assert silent
    assert flagged(both(rows)) == silent


def test_rows_not_compared_pass_only_if_allowed_and_never_alone():
    rows = simple(41)
    rows[-1]["server_seed"] = ""
    assert both(rows).exit_status == 3
    assert both(rows, allow_not_compared=True).exit_status == 0
    for nothing in (without(rows, "multiplier"), without(rows, "server_seed"), as_csv(rows).splitlines()[0]):
        assert both(nothing, allow_not_compared=True).exit_status == 3


def test_what_was_not_checked_or_used_is_named():
    rows = [row | {"Profit": "secret"} for row in without(bets(), "commitment", "stake", "dealer_hand")]
    report = both(rows)
    assert [one.check for one in report.not_checked] == ["commitment", "dealer_hand", "payout", "next commitment"]
    assert report.ignored_columns == ("Profit", "max_profit", "payout")


@pytest.mark.parametrize(
    "style",
    ["{} {} {}", "{},{},{}", "{}-{}-{}", "{}|{}|{}", "[{}.0, {}.0, {}.0]", "{{{},{},{}}}", '["{}", "{}", "{}"]'],
)
def test_a_list_in_any_usual_style(style):
    rows = bets("betkyo-sicbo")
    rows[3]["dice"][0] = rows[3]["dice"][0] % 6 + 1
    report = both([row | {"dice": style.format(*row["dice"])} for row in rows], "betkyo-sicbo")
    assert flagged(report) == {5: "outcome"}


def test_nested_lists_labels_and_booleans_as_people_write_them():
    rows = bets()
    for row in rows:
        row["dealer_throws"] = "; ".join(" ".join(map(str, throw)) for throw in row["dealer_throws"])
        row["dealer_hand"], row["multiplier"] = row["dealer_hand"].upper(), f" {row['multiplier']}x"
    assert both(rows).status == "passed"
    rows = [row | {"win": "TRUE" if row["win"] else "0"} for row in bets("duel-dice")]
    assert both(rows, "duel-dice").status == "passed"


def test_a_sorted_column_takes_any_order_and_a_plain_one_does_not():
    rows = bets("stake-keno", params=False)
    for order in (sorted, list, lambda numbers: numbers[::-1]):
        reordered = [row | {"numbers_sorted": order(row["numbers"])} for row in rows]
        reordered[0]["numbers_sorted"] = rows[0]["numbers"][:-1]
        assert flagged(both(without(reordered, "numbers"), "stake-keno")) == {2: "outcome"}
    rows = bets("stake-hilo", fields=["cards"], params={"count": 9})
    assert both([row | {"cards": sorted(row["cards"])} for row in rows], "stake-hilo").mismatch == 40


def staked(*stakes):
    seeds = {"server_seed": "s", "client_seed": "c"}
    rows = (played("chinchiro", seeds | {"nonce": str(nonce)}, {"stake": "1", "decimals": 3}) for nonce in range(99))
    doubled = (row for row in rows if row["multiplier"] == "2.00")
    return [
        seeds | {"nonce": row["nonce"], "decimals": 3, "stake": stake, "payout": payout}
        for (stake, payout), row in zip(stakes, doubled, strict=False)
    ]


def test_decimal_commas_are_told_from_thousands():
    rows = staked(("1,50", "3"), ("1,234", "2,468"), ("1.234", "2468"), ("1 234,5", "2.469,0"), ("1,234", "2468"))
    assert flagged(both(as_csv(rows, delimiter=";"))) == {6: "payout"}
    assert flagged(both(staked(("1.50", "3"), ("1,234", "2468"), ("1.234", "2468")))) == {4: "payout"}


def test_a_number_that_the_file_leaves_ambiguous_is_not_guessed():
    text = as_csv(staked(("1,234", "2468")), delimiter=";")
    assert "--decimal-mark" in messages(both(text))
    assert counts(both(text, decimal_mark=".")) == (1, 0, 0, 0)
    assert counts(both(text, decimal_mark=",")) == (0, 1, 0, 0)


def test_params_and_seeds_can_be_given_for_the_whole_file():
    seeds = {"server_seed": "s", "client_seed": "c"}
    rows = [played("stake-plinko", seeds | {"nonce": str(nonce)}, {"rows": 9, "risk": "high"}) for nonce in range(30)]
    rows = without(rows, "rows", "risk", *seeds)
    report = both(rows, "stake-plinko", params={"rows": 9, "risk": "HIGH"}, commitment=COMMIT("s"), **seeds)
    assert (counts(report), report.checked[0].column) == ((30, 0, 0, 0), "commitment")
    for params, message in (
        ({}, "needs rows"),
        ({"rows": 3}, "--param rows must be"),
        ({"rows": 9, "rsk": 1}, "not a param"),
    ):
        with pytest.raises(FairvecError, match=message):
            both(rows, "stake-plinko", params=params, **seeds)


def test_columns_match_in_any_spelling_or_by_option():
    text = as_csv(simple()).split("\n", 1)[1]
    assert both(f"Server Seed, hashedServerSeed ,CLIENT-SEED,Nonce,multiplier\n{text}").match == 40
    columns = {"server seed": "a", "commitment": "B", "multiplier": "nonce", "nonce": "n"}
    assert both(f"a,b,client_seed,n,nonce\n{text}", columns=columns).match == 40


@pytest.mark.parametrize(
    ("extra", "options", "message"),
    [
        ("Multiplier", {}, "'multiplier' .column 5. and 'Multiplier' .column 6. could each be multiplier"),
        ("server seed hash", {}, "could each be commitment"),
        ("x", {"columns": {"payout": "won"}}, "no column is named 'won'"),
        ("x", {"columns": {"paiout": "x"}}, "Did you mean payout"),
        ("x", {"columns": {"nonce": ""}}, "needs nonce"),
    ],
)
def test_unclear_columns_are_refused(extra, options, message):
    with pytest.raises(FairvecError, match=message):
        both([row | {extra: "1"} for row in simple()], **options)


def test_a_choice_settles_two_candidates():
    rows = [row | {"Multiplier": "7"} for row in simple()]
    assert both(rows, columns={"multiplier": "multiplier"}).match == 40
    assert both(rows, columns={"multiplier": "Multiplier"}).mismatch == 40


def test_seeds_in_a_second_table(tmp_path):
    rows, table = simple(), tmp_path / "seeds.csv"
    seeds = [{"Seed": row["server_seed"], "Seed Hash": row["commitment"].upper()} for row in rows[:30:10]]
    options = {"seeds": table, "seeds_columns": {"server_seed": "Seed"}}
    table.write_text(as_csv(seeds))
    assert counts(both(without(rows, "server_seed"), **options)) == (30, 0, 10, 0)

    table.write_text(as_csv([seeds[0] | {"Seed": "forged"}, *seeds]))
    report = both(without(rows[:30], "server_seed"), **options)
    assert (counts(report), report.findings[0].kind, report.status) == ((30, 0, 0, 0), "conflicting-seeds", "failed")

    table.write_text(as_csv([seeds[0] | {"Seed": "forged"}, seeds[1] | {"Seed": "1.2E+63"}]))
    assert counts(both(without(rows, "server_seed"), **options)) == (0, 10, 20, 10)

    table.write_text(as_csv(seeds) + "short\n")
    with pytest.raises(FairvecError, match=r"seeds\.csv:5: has 1 cell"):
        both(rows, **options)
