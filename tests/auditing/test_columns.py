"""Exports with names and units of their own: expressions, saved mappings, and the command that the audit prints."""

from decimal import Decimal

import pytest

from auditing.histories import FORMS, bets, both, counts, flagged, played, printed_command, run, save, simple, without
from fairvec import load_scheme
from fairvec.core.errors import FairvecError

pytestmark = pytest.mark.usefixtures("no_diagnosis")
BETS = {
    "dice": lambda at: {"target": f"{20 + at}.50", "direction": ("over", "under")[at % 2], "stake": f"{at + 1}.00"},
    "mines": lambda at: {"mines": 3, "picks": [at % 20, 24], "stake": f"{at + 1}.00"},
    "plinko": lambda at: {"rows": 8, "risk": ("low", "high")[at % 2], "stake": f"{at + 1}.00"},
}
SCHEMES = [word for game in BETS for word in ("--scheme", f"stake-{game}")]


def export():
    """Write three games with one `result`, rolls in hundredths, tiles from 1, and labels of the export's own."""
    rows = []
    for at, seeds in enumerate(without(simple(45), "multiplier")):
        row = played(f"stake-{(game := list(BETS)[at % 3])}", seeds, BETS[game](at))
        own = {
            "Key": seeds["server_seed"],
            "Lock": seeds["commitment"],
            "Yours": seeds["client_seed"],
            "No": seeds["nonce"],
        }
        own |= {"game": game.title(), "Amount": row["stake"], "Win Amount": row["payout"]}
        if game == "dice":
            own |= {
                "result": int(Decimal(row["roll"]) * 100),
                "line": row["target"],
                "side": row["direction"][0].upper(),
            }
        elif game == "mines":
            tiles, picks = (",".join(str(tile + 1) for tile in row[name]) for name in ("tiles", "picks"))
            own |= {"result": tiles, "opened": picks, "mines": 3}
        else:
            own |= {"result": row["bucket"], "rows": 8, "risk": row["risk"]}
        rows.append({name: str(value) for name, value in own.items()})
    return rows


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "xlsx"])
def test_the_printed_command_audits_an_export_of_several_games(tmp_path, suffix):
    rows = export()
    rows[30]["Win Amount"] = "777"
    status, text = run("audit", save(tmp_path / f"bets.{suffix}", rows), *SCHEMES)
    assert (status, "'Key', 'Lock', 'Yours'" in text) == (2, True)
    status, text = run(*printed_command(text))
    assert (status, "44 match, 1 mismatch" in text, "Columns ignored" in text) == (1, True, False)


def test_a_mapping_is_saved_and_used_again_by_name_or_from_the_config(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = save(tmp_path / "bets.csv", export())
    assert run(*printed_command(run("audit", path, *SCHEMES)[1]), "--save-mapping", "maps/site.yaml")[0] == 0
    assert run("audit", path, "--mapping", "maps/site.yaml")[0] == 0
    assert run("audit", path, "--mapping", "maps/site.yaml", "--column", "stake=No")[0] == 1
    (tmp_path / "fairvec.yaml").write_text("audit: maps/site.yaml\n")
    assert run("audit", path)[0] == 0
    inline = (tmp_path / "maps/site.yaml").read_text().replace("\n", "\n  ")
    (tmp_path / "fairvec.yaml").write_text(f"audit:\n  {inline}")
    assert run("audit", path)[0] == 0
    (tmp_path / "fairvec.yaml").write_text("audit:\n  colums: {}\n")
    assert "fairvec.yaml:2: audit.colums: unknown key. Did you mean columns?" in run("audit", path)[1]
    for kept in (path, "fairvec.yaml"):
        assert "no mapping" in run("audit", path, *SCHEMES, "--save-mapping", kept)[1]


@pytest.mark.parametrize("suffix", FORMS)
def test_a_result_is_never_chosen_because_it_matches(tmp_path, suffix):
    rows = [without([row], "roll")[0] | {"Wurf": row["roll"]} for row in bets("stake-dice", 10, params=False)]
    status, text = run("audit", save(tmp_path / f"bets.{suffix}", rows), "--scheme", "stake-dice")
    assert (status, "0 match" in text.splitlines()[-1]) == (3, True)
    assert run(*printed_command(text))[0] == 0


def test_payouts_that_are_all_wrong_are_named_by_their_header(tmp_path):
    rows = [
        without([row], "stake", "payout")[0] | {"Amount": "2", "Winnings": "0"} for row in bets(params={"stake": "2"})
    ]
    status, text = run("audit", save(tmp_path / "bets.csv", rows), "--scheme", "chinchiro")
    assert (status, run(*printed_command(text))[0]) == (3, 1)


@pytest.mark.parametrize(
    "change",
    [
        lambda row: row | {"roll": str(Decimal(row["roll"]) * 100)},
        lambda row: (
            without([row], "direction")[0] | {"condition": {"over": "above", "under": "below"}[row["direction"]]}
        ),
    ],
    ids=["scaled", "direction"],
)
def test_another_way_of_writing_is_no_mismatch(tmp_path, change):
    status, text = run(
        "audit", save(tmp_path / "bets.csv", list(map(change, bets("stake-dice")))), "--scheme", "stake-dice"
    )
    assert (status, run(*printed_command(text))[0]) == (2, 0)


def test_money_in_another_scale_is_a_mismatch():
    rows = [row | {"payout": str(Decimal(row["payout"]) * 100)} for row in bets(params={"stake": "1"})]
    assert both(rows).status == "failed"


def test_a_game_that_was_not_asked_for_is_not_judged_as_another():
    rows = [row | {"game": "dice"} for row in bets("stake-dice", 10, params=False)]
    assert flagged(both([*rows, rows[0] | {"game": "tower", "roll": "3"}], "stake-dice")) == {12: "unknown-scheme"}


@pytest.mark.parametrize(
    ("cells", "columns"),
    [
        (lambda row: {"Roll (x100)": row["roll"].replace(".", "")}, {"roll": 'row["Roll (x100)"] / 100'}),
        (lambda row: {"Big Roll": row["roll"].replace(".", "")}, {"roll": "big_roll / 100"}),
        (lambda row: {"a": row["client_seed"][:6], "b": "00"}, {"client_seed": "a + b"}),
        (lambda row: {"count": str(int(row["nonce"]) + 1)}, {"nonce": "count - 1"}),
        (lambda row: {"state": "W" if row["win"] else "L"}, {"win": 'state == "W"'}),
        (lambda row: {"net": str(Decimal(row["payout"]) - Decimal(row["stake"]))}, {"payout": "stake + net"}),
        (lambda row: {"up": int(row["direction"] == "over")}, {"direction": '["under", "over"][up]'}),
        (lambda row: {"sqlite": f"{float(Decimal(row['target']) / 100):.20g}"}, {"target": "sqlite * 100"}),
        (lambda row: {"pandas": repr(["dice", row["direction"]])}, {"direction": "pandas[1]"}),
    ],
    ids=lambda one: next(iter(one)) if isinstance(one, dict) else "",
)
def test_a_column_by_an_expression(cells, columns):
    rows = [without([row], *columns)[0] | cells(row) for row in bets("stake-dice", 10)]
    assert counts(both(rows, "stake-dice", columns=columns)) == (10, 0, 0, 0)


def test_an_expression_over_an_empty_or_a_bad_cell():
    rows = [without([row], "roll")[0] | {"r": row["roll"]} for row in bets("stake-dice", 10, params=False)]
    rows[0]["r"], rows[1]["r"] = "", "many"
    assert flagged(both(rows, "stake-dice", columns={"roll": "r / 1"})) == {2: "no-claim", 3: "bad-cell"}
    for text in ("rr / 100", "r /", "__import__('os')"):
        with pytest.raises(FairvecError, match="as an expression"):
            both(rows, "stake-dice", columns={"roll": text})


def test_an_export_whose_multiplier_is_the_target_and_whose_win_is_the_payout(tmp_path):
    names = {"multiplier": "result", "target": "multiplier", "payout": "win"}
    rows = [played("stake-limbo", row, {"target": f"1.{at + 10}", "stake": "2"}) for at, row in enumerate(simple(20))]
    rows = [{names.get(name, name): value for name, value in row.items()} for row in without(rows, "win")]
    status, text = run("audit", save(tmp_path / "bets.csv", rows), "--scheme", "stake-limbo")
    assert (status, run(*printed_command(text))[0]) == (2, 0)


def test_an_archive_of_several_games_gets_one_operators_schemes_and_its_nested_picks(tmp_path):
    limbo = [
        {"game": "limbo", "result": row.pop("multiplier")} | without([row], "win")[0]
        for row in bets("stake-limbo", 20, params={"target": "2", "stake": "1"})
    ]
    mines = [
        {"game": "mines", "minesCount": 3, "mines": row["tiles"], "rounds": [{"field": 4}, {"field": 9}]}
        | without([row], "mines", "picks", "tiles", "hits", "win", "multiplier")[0]
        for row in bets("stake-mines", 20, seed=1, params={"mines": 3, "picks": [4, 9], "stake": "1"})
    ]
    path = save(tmp_path / "archive.jsonl", limbo + mines)
    command = printed_command(run("audit", path)[1])
    assert {"stake-limbo", "stake-mines"} <= {*command}
    assert "PASSED: 40 rows: 40 match" in run(*command)[1]


def test_the_published_salt_is_offered_and_never_taken_unasked(tmp_path):
    salt = load_scheme("roobet-crash").definition["chain"]["salt"]
    games = [row | {"client_seed": salt} for row in without(bets("roobet-crash", 20, params=False), "commitment")]
    path = save(tmp_path / "games.csv", without([played("roobet-crash", row) for row in games], "client_seed"))
    status, said = run("audit", path, "--scheme", "roobet-crash")
    assert (status, salt in said, run(*printed_command(said))[0]) == (2, True, 0)
