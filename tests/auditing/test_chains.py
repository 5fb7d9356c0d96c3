"""Crash histories."""

import random

import pytest

from auditing.histories import as_csv, bets, both, counts, found, played, printed_command, run, save, statuses, without
from fairvec.core.schemes.catalogue import load_scheme

pytestmark = pytest.mark.usefixtures("no_diagnosis")
PLAYED = bets("bustabit", 40, params=False)
END = {"terminating_hash": PLAYED[0]["commitment"]}
GAMES = without(PLAYED, "commitment")
SALT = GAMES[0]["client_seed"]
STRAY = without([played("bustabit", {"server_seed": "ab" * 32, "client_seed": SALT})])[0]


def test_a_chain_in_any_order_is_walked_to_its_end(form):
    names = {"server_seed": "Game Hash", "client_seed": "salt", "multiplier": "Crash Point"}
    rows = [{name: row[column] for column, name in names.items()} for row in GAMES]
    assert both(form(rows), "bustabit", **END).findings == both(form(rows[::-1]), "bustabit", **END).findings == ()
    report = both(form(random.Random(1).sample(rows, 40)), "bustabit", **END)
    assert (list(found(report)), report.status) == (["chain-order"], "passed")


def test_a_chain_that_does_not_reach_its_end_is_left_open():
    assert statuses(both(GAMES, "bustabit")) == ("incomplete", "chain-open")
    assert statuses(both(GAMES[30:], "bustabit", max_gap=5, max_links=30, **END)) == ("incomplete", "chain-open")
    assert statuses(both(GAMES[30:], "bustabit", max_gap=5, max_links=31, **END)) == ("passed",)


def test_skipped_games_are_bridged_and_a_search_that_gives_up_proves_nothing():
    rows = without(bets("roobet-crash", 40, params=False), "commitment")
    del rows[20:30]
    report = both(rows, "roobet-crash", max_gap=10)
    assert (found(report), report.findings[0].times, report.status) == ({"chain-gap": [22]}, 10, "passed")
    assert "terminating hash" in [one.check for one in report.not_checked]
    assert statuses(both(rows, "roobet-crash", max_gap=9)) == ("incomplete", "chain-open")


def test_a_game_from_outside_the_chain_fails_where_its_place_is_known():
    forged = [*GAMES[:30], STRAY, *GAMES[31:]]
    for history, line in ((forged, 32), (forged[::-1], 11)):
        report = both(history, "bustabit", **END)
        assert (report.match, found(report)["chain-broken"], report.status) == (40, [line], "failed")
    assert statuses(both([*GAMES, STRAY], "bustabit", **END)) == ("incomplete", "chain-open")
    numbered = [row | {"Game ID": at} for at, row in enumerate([*GAMES, STRAY])]
    assert statuses(both(numbered, "bustabit", **END)) == ("failed", "chain-broken")


def test_many_bets_share_a_game_and_no_two_games_a_hash(form):
    rows = [row | {"game_id": at} for at, row in enumerate(GAMES[:10]) for _ in range(3)]
    report = both(form(rows), "bustabit", **END)
    assert (report.match, report.findings, report.statistics[0].rounds) == (30, (), 10)
    rows[4]["game_id"] = 99
    assert statuses(both(form(rows), "bustabit", **END)) == ("failed", "hash-reused")


def test_a_bare_id_numbers_games_unless_the_rows_are_bets():
    rows = [GAMES[0] | {"id": at} for at in range(3)]
    assert statuses(both(rows, "bustabit", **END)) == ("failed", "hash-reused")
    assert statuses(both([row | {"user": row["id"]} for row in rows], "bustabit", **END)) == ("passed",)


def test_another_salt():
    rows = [*GAMES[:30], played("bustabit", GAMES[30] | {"client_seed": "lucky"}), *GAMES[31:]]
    assert found(both(rows, "bustabit", **END)) == {"salt-changed": [32]}
    report = both(without(GAMES, "client_seed"), "bustabit", client_seed="wrong")
    assert (report.status, report.findings[0].kind) == ("failed", "salt-suspect")


NEWEST = {"server_seed": GAMES[-1]["server_seed"], "client_seed": SALT, **END}
RESULTS = without(GAMES, "server_seed", "client_seed")


@pytest.mark.parametrize("step", [1, -1])
def test_one_hash_gives_a_history_that_runs_either_way(form, step):
    rows = RESULTS[::step]
    assert statuses(both(form(rows), "bustabit", **NEWEST)) == ("passed",)
    wrong = [*rows[:7], {"multiplier": "77.70"}, *rows[8:]]
    assert counts(both(form(wrong), "bustabit", **NEWEST)) == (39, 1, 0, 0)


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    "rows",
    [
        [*RESULTS[:20], *RESULTS[21:]],
        [*RESULTS[:10], *RESULTS[17:30], *RESULTS[31:]],
        [*RESULTS[:38], *RESULTS[39:]],
        [*RESULTS[:23], *RESULTS[20:]],
        [*RESULTS[:10], *RESULTS[20:30], *RESULTS[20:]][1:],
    ],
    ids=["a game missing", "two gaps", "near the newest", "pages that overlap", "results that are played again"],
)
def test_rows_that_slip_against_one_hash_are_left_open_and_a_wrong_one_is_still_found(rows, step):
    report = both(rows[::step], "bustabit", **NEWEST)
    assert (counts(report), statuses(report)) == ((len(rows), 0, 0, 0), ("incomplete", "chain-slipped"))
    wrong = [{"multiplier": "77.70"}, *rows[1:]]
    assert counts(both(wrong[::step], "bustabit", **NEWEST)) == (len(rows) - 1, 1, 0, 0)


@pytest.mark.parametrize("ids", [False, True])
def test_one_hash_that_is_newer_or_older_than_the_newest_row(form, ids):
    rows = [row | {"Game": 5000 + at} if ids else row for at, row in enumerate(RESULTS)]
    assert statuses(both(form(rows[:30]), "bustabit", **NEWEST)) == ("passed",)
    report = both(form(rows), "bustabit", **NEWEST | {"server_seed": GAMES[-4]["server_seed"]})
    assert (counts(report), report.status) == ((37, 0, 3, 0), "incomplete")


def test_a_game_that_is_invented_or_that_its_id_misplaces_is_no_slip():
    invented = [*RESULTS[:20], {"multiplier": "77.70"}, *RESULTS[20:]]
    assert counts(both(invented, "bustabit", **NEWEST)) == (40, 1, 0, 0)
    renumbered = [row | {"Game": at} for at, row in enumerate([*RESULTS[:20], *RESULTS[21:]])]
    assert both(renumbered, "bustabit", **NEWEST).status == "failed"


def test_one_hash_gives_numbered_games_with_gaps_or_files_in_another_order(tmp_path):
    numbered = [row | {"Game": 5000 + at} for at, row in enumerate(RESULTS) if at % 3 == 0 for _ in range(2)]
    assert counts(both(numbered, "bustabit", **NEWEST)) == (28, 0, 0, 0)
    files = [save(tmp_path / f"{at}.csv", RESULTS[at : at + 20][::-1]) for at in (0, 20)]
    assert counts(both(files, "bustabit", **NEWEST)) == (40, 0, 0, 0)


def test_bets_that_all_share_the_one_game_and_a_column_of_decimal_commas():
    shared = [played("bustabit", GAMES[-1], {"target": f"{at}.50", "stake": "1"}) for at in range(1, 9)]
    assert counts(both(without(shared, "server_seed", "client_seed"), "bustabit", **NEWEST)) == (8, 0, 0, 0)
    assert counts(both(as_csv(RESULTS).replace(".", ","), "bustabit", **NEWEST)) == (40, 0, 0, 0)


def test_a_history_of_results_gets_a_return():
    (figures,) = both(GAMES, "bustabit", **END).statistics
    doubled = sum(float(row["multiplier"]) >= 2 for row in GAMES)
    assert (figures.cash_out, figures.returned.actual * 40, round(float(figures.returned.exact), 6)) == (
        "2.00",
        2 * doubled,
        0.99,
    )


@pytest.mark.parametrize(
    ("scheme", "links", "status", "said"),
    [("bustabit", 40, 0, "in 40 links"), ("bustabit", 39, 3, "raise --max-links"), ("stake-crash", 99, 1, "other way")],
)
def test_the_command_chain(scheme, links, status, said):
    assert "chain" in load_scheme(scheme).definition
    done = run(
        "chain", "--scheme", scheme, GAMES[-1]["server_seed"], "--to", PLAYED[0]["commitment"], "--max-links", links
    )
    assert (done[0], said in done[1]) == (status, True)


def test_two_games_that_are_played_out_of_turn_are_left_open(form):
    rows = [row | {"game_id": 700 + at} for at, row in enumerate(bets("roobet-crash", 200, params=False))]
    assert statuses(both(form(rows), "roobet-crash")) == ("passed",)
    rows[50]["game_id"], rows[51]["game_id"] = rows[51]["game_id"], rows[50]["game_id"]
    for history in (rows, sorted(rows, key=lambda row: row["game_id"])):
        assert statuses(both(form(history), "roobet-crash")) == ("incomplete", "chain-shuffled")


def test_ids_that_do_not_count_the_games_say_nothing_of_their_order():
    ids = random.Random(0).sample(range(10**9), len(GAMES))
    for numbers in (ids, sorted(ids, reverse=True)):
        rows = [row | {"game_id": number} for row, number in zip(GAMES, numbers, strict=True)]
        assert statuses(both(rows, "bustabit", **END)) == ("passed",)


@pytest.mark.parametrize("cut", [0, 1])
def test_a_seed_that_stands_behind_the_hash_of_its_game(tmp_path, cut):
    games = bets("roobet-crash", 30, params=False)
    rows = [{"hash": row["commitment"], "seed": row["server_seed"], "crash": row["multiplier"]} for row in games]
    rows[-1]["crash"] = "777.00" if cut else rows[-1]["crash"]
    said = run("audit", save(tmp_path / "games.csv", rows), "--scheme", "roobet-crash", "--client-seed", SALT)[1]
    assert run(*printed_command(said))[0] == cut
