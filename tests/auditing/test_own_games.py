"""Histories of games unlike the bundled ones: a prize that the stake buys a chance of, pots, and reels of symbols."""

import json
import random

import pytest
import yaml

from auditing.histories import bets, both, flagged, played, printed_command, run, save, without
from fairvec import odds
from fairvec.core.schemes.catalogue import load_scheme
from scheme_head import HEAD

pytestmark = pytest.mark.usefixtures("no_diagnosis")

UPGRADER = """
params: {stake: {type: integer, min: 1, max: 100000}, prize: {type: integer, min: 2, max: 100000}}
steps: |
  require(stake < prize <= 20 * stake, "no such upgrade")
  roll = draw(10000)
  payout = prize if roll < 9000 * stake / prize else 0
outcome: {roll: integer, payout: integer}
"""
POT = """
params:
  entries: {type: integer, min: 1, max: 500, list: {min: 3, max: 3}}
  seat: {type: integer, min: 0, max: 2}
  rake: {type: integer, min: 0, max: 20, default: 5}
steps: |
  ticket = draw(sum(entries))
  fee = sum(entries) * rake // 100
  payout = sum(entries) - fee if bisect([entries[0], sum(entries[:2])], ticket) == seat else 0
outcome: {ticket: integer, fee: integer, payout: integer}
"""
REELS = """
steps: |
  reels = [["🍒", "7️⃣", "⭐"][draw(3)] for reel in range(3)]
outcome: {reels: [text]}
"""


@pytest.fixture
def own(tmp_path):
    def write(text):
        (tmp_path / "own.yaml").write_text(yaml.safe_dump(HEAD | yaml.safe_load(text)))
        return load_scheme(tmp_path / "own.yaml")

    return write


def history(scheme, count, bet):
    return [played(scheme, row, bet(at)) for at, row in enumerate(bets("stake-dice", count, 100, 0, [""], False))]


def upgrades(scheme):
    pick = random.Random(0)
    return history(scheme, 600, lambda _: {"stake": (stake := pick.randint(50, 900)), "prize": stake * 2 + 7})


def pots(scheme):
    rounds = history(scheme, 40, lambda at: {"entries": [at + 100, 200, 300], "seat": 0})
    return [
        played(scheme, row, {"entries": row["entries"], "seat": seat})
        | {"id": f"b{at}-{seat}", "round": at, "user": f"u{(at + seat) % 7}"}
        for at, row in enumerate(rounds)
        for seat in range(3)
    ]


def kinds(report):
    return report.status, {one.kind for one in report.findings} - {"nonce-gap"}


def test_a_stake_that_buys_the_chance_is_part_of_the_bet(own):
    rows = upgrades(scheme := own(UPGRADER))
    report = both(rows, scheme)
    assert (report.status, report.match) == ("passed", 600)
    mean = sum(row["payout"] / row["stake"] for row in rows) / 600
    assert float(report.statistics[0].overall[1]) == pytest.approx(mean)
    assert both([row for row in rows if not row["payout"]], scheme).status == "incomplete"
    assert float(odds(scheme, {"stake": 100, "prize": 400}).mean_return) == 0.9
    assert "--param stake is required" in run("odds", "--scheme", scheme.path, "--param", "prize=400")[1]


def test_only_a_param_or_a_step_named_stake_gives_a_return(own):
    bet = {"entries": [100, 200, 200], "seat": 0}
    rows = history(scheme := own(POT), 40, lambda _: bet)
    figures = both(rows, scheme).statistics[0]
    assert (figures.returned, figures.overall, odds(scheme, bet).mean_return) == (None, None, None)
    scheme = own(POT.replace("  fee =", "  stake = entries[seat]\n  fee ="))
    assert float(odds(scheme, bet).mean_return) == float(both(rows, scheme).statistics[0].returned.exact) == 0.95


@pytest.mark.parametrize(
    ("left_out", "verdict"),
    [
        ((), ("passed", {"round-shared"})),
        (("round",), ("incomplete", {"round-shared-unclear"})),
        (("user",), ("incomplete", {"round-shared-unclear"})),
        (("round", "user"), ("failed", {"nonce-reused"})),
    ],
)
def test_players_may_share_a_round(own, left_out, verdict):
    assert kinds(both(without(pots(scheme := own(POT)), *left_out), scheme)) == verdict


def test_each_bet_on_a_shared_round_is_judged_and_no_two_rounds_may_share_a_nonce(own):
    rows = pots(scheme := own(POT))
    assert flagged(both([*rows[:-1], rows[-1] | {"payout": 1}], scheme)) == {121: "payout"}
    assert "nonce-reused" in kinds(both([*rows, rows[0] | {"id": "x", "round": 99, "user": "x"}], scheme))[1]


def test_a_player_may_bet_twice_on_a_round_that_others_share(own):
    rows = pots(scheme := own(POT))
    assert kinds(both([*rows, rows[0] | {"id": "again"}], scheme)) == ("passed", {"round-shared"})


def test_a_bet_with_other_seeds_than_its_round_is_no_pass(own):
    rows = pots(scheme := own(POT))
    rows[4] = played(scheme, rows[4] | {"client_seed": "other"}, {"entries": rows[4]["entries"], "seat": 1})
    assert kinds(both(rows, scheme)) == ("incomplete", {"round-shared", "round-split"})


def test_seeds_that_a_few_bets_use_again_are_no_pass_where_there_is_no_nonce(own):
    scheme = own(yaml.safe_dump({"stream": HEAD["stream"] | {"message": "{client_seed}:{cursor}"}}) + UPGRADER)
    rows = bets(scheme, 40, params={"stake": 10, "prize": 20})
    assert kinds(both(rows, scheme)) == ("passed", set())
    assert kinds(both([*rows, *rows[:1] * 5], scheme)) == ("incomplete", {"round-shared-unclear"})
    shared = both(rows * 3, scheme)
    assert (shared.status, shared.statistics[0].returned) == ("passed", None)


def test_a_fee_that_is_right_is_no_pass_by_itself(own):
    rows = history(scheme := own(POT), 20, lambda _: {"entries": [100, 200, 200], "seat": 0})
    assert kinds(both(without(rows, "ticket", "payout"), scheme)) == ("incomplete", {"column-unchecked"})


def test_a_column_is_held_to_a_stake_that_is_a_step(own):
    scheme = own(POT.replace("  fee =", "  stake = entries[seat]\n  fee ="))
    rows = [row | {"paid_in": 100} for row in history(scheme, 20, lambda _: {"entries": [100, 200, 200], "seat": 0})]
    rows[3]["paid_in"] = 101
    assert flagged(both(rows, scheme, columns={"stake": "paid_in"})) == {5: "outcome"}


def test_a_net_payout_is_seen_where_the_stake_is_a_step(own, tmp_path):
    scheme = own(POT.replace("  fee =", "  stake = entries[seat]\n  fee ="))
    rows = history(scheme, 40, lambda _: {"entries": [100, 200, 200], "seat": 1})
    path = save(tmp_path / "h.csv", [row | {"bet_amount": 200, "payout": row["payout"] - 200} for row in rows])
    status, said = run(
        "audit", path, "--scheme", scheme.path, "--column", "seat=len(entries) - 2", "--column", "entries=entries"
    )
    assert (status, run(*printed_command(said))[0]) == (2, 0)


def test_decimals_in_a_list_of_objects_are_numbers():
    rows = bets("stake-dice", 20, params={"target": "50", "stake": "3.75"}, fields=["roll", "payout"])
    text = "".join(json.dumps(row | {"chips": [{"on": 1.25}, {"on": 2.5}]}) + "\n" for row in without(rows, "stake"))
    assert both(text, "stake-dice", columns={"stake": "sum([one.on for one in chips])"}).match == 20


def test_a_payout_that_is_empty_on_a_loss_is_advised_to_be_0():
    rows = bets("stake-dice", 40, params={"target": "50", "stake": "3"}, fields=["roll", "payout"])
    report = both([row | {"payout": row["payout"] if float(row["payout"]) else ""} for row in rows], "stake-dice")
    assert "'payout=payout or 0'" in report.advice


def test_a_default_that_a_column_of_another_name_overrides_accuses_no_one(own):
    rows = history(scheme := own(POT), 300, lambda at: {"entries": [100, 200, 300], "seat": 0, "rake": 5 - at // 290})
    report = both([{name.replace("rake", "house_cut"): one for name, one in row.items()} for row in rows], scheme)
    assert (set(flagged(report).values()), "--column rake=house_cut" in report.advice) == ({"reread"}, True)


def test_symbols_may_be_run_together(own):
    scheme = own(REELS)
    rows = [row | {"reels": "".join(row["reels"])} for row in history(scheme, 60, lambda _: {})]
    rows[7]["reels"] = "⭐⭐⭐⭐"
    assert flagged(both(rows, scheme)) == {9: "outcome"}


def test_one_short_list_among_whole_ones_is_no_pass(own):
    rows = history(scheme := own(REELS), 60, lambda _: {})
    rows[7]["reels"].pop()
    assert kinds(both(rows, scheme)) == ("incomplete", {"list-cut"})


@pytest.mark.parametrize("name", ["winner", "winner_payout", "winnings_ton", "payout_sats"])
def test_more_names_of_results_and_payouts_are_not_passed_over(own, name):
    scheme = own(REELS)
    rows = [row | {name: 12} for row in history(scheme, 20, lambda _: {})]
    assert kinds(both(rows, scheme)) == ("incomplete", {"column-unchecked"})


def test_a_refusal_says_which_list_of_a_document_was_read(own, tmp_path):
    (tmp_path / "h.json").write_text(json.dumps({"data": [{"key": "ab", "bets": [{"amount": 1, "payout": 0}]}]}))
    assert (
        "The list at data.bets was read; --records" in run("audit", tmp_path / "h.json", "--scheme", own(POT).path)[1]
    )
