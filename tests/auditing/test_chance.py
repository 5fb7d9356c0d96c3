"""Rounds that are far from chance. Set FAIRVEC_HONEST=1000 to try that many honest histories."""

import io
import math
import os
import random
from fractions import Fraction

import pytest

from auditing.histories import as_csv, bets, both, played, random_params, statuses
from fairvec.core.schemes.catalogue import load_scheme
from fairvec.history.audit.api import audit
from fairvec.history.audit.statistics import chance

HONEST = int(os.environ.get("FAIRVEC_HONEST", 4))


def audited(rows, scheme):
    return audit(io.BytesIO(as_csv(rows).encode()), scheme, max_links=0)


def paid(row):
    return (
        float(row["payout"]) / float(row["stake"]) if "payout" in row else float(row.get("roll") or row["multiplier"])
    )


def test_winning_nonces_that_are_skipped(form):
    rows = bets(count=60, per_seed=60, params={"stake": "1"}, fields=["payout"])
    report = both(form([row for row in rows if not paid(row)]))
    assert statuses(report) == ("incomplete", "rounds-skipped")
    assert "pay back 0.0% of their stakes, where chance gives 97.4%" in report.findings[0].advice


def test_a_few_long_shots_that_are_skipped():
    rows = bets("stake-limbo", 1200, per_seed=1200, params={"target": "100", "stake": "1"}, fields=["payout"])
    assert statuses(audited([row for row in rows if not paid(row)], "stake-limbo")) == ("incomplete", "rounds-skipped")


@pytest.mark.parametrize(
    ("scheme", "bet"),
    [
        (
            "stake-dice",
            lambda pick: {"target": f"{pick.uniform(5, 95):.2f}", "direction": pick.choice(["over", "under"])},
        ),
        ("stake-mines", lambda pick: {"mines": 8, "picks": pick.sample(range(25), pick.randint(1, 2))}),
    ],
    ids=["dice", "mines"],
)
def test_wins_that_are_left_out_of_bets_that_all_differ(scheme, bet):
    pick = random.Random(0)
    rows = [played(scheme, row, bet(pick)) for row in bets(count=500, per_seed=100, fields=["none"], params=False)]
    assert statuses(audited([row for row in rows if not row["win"]], scheme))[0] == "incomplete"


def test_wins_that_cannot_be_compared_are_not_taken_for_left_out():
    pick, seeds = random.Random(0), bets(count=400, per_seed=100, fields=["none"], params=False)
    rows = [played("stake-dice", row, {"target": f"{pick.uniform(5, 95):.2f}", "stake": "1"}) for row in seeds]
    report = audited([row | {"payout": ""} if row["win"] else row for row in rows], "stake-dice")
    assert report.not_compared > 100 and statuses(report) == ("incomplete",)


def test_games_of_a_chain_that_are_left_out():
    rows = bets("roobet-crash", 150, params=False)
    assert statuses(audited([row for row in rows if paid(row) < 2], "roobet-crash")) == ("incomplete", "rounds-skipped")


def test_the_few_high_games_of_a_chain_that_are_left_out():
    rows = bets("roobet-crash", 600, params=False)
    report = audited([row for row in rows if paid(row) < 50], "roobet-crash")
    assert statuses(report) == ("incomplete", "rounds-skipped")


@pytest.mark.parametrize("seed", range(HONEST))
def test_a_player_who_sits_out_games_of_a_chain_and_comes_back_after_a_high_one(seed):
    random_, rows, is_away = random.Random(seed), [], False
    for row in bets("roobet-crash", 600, seed=seed, params=False):
        rows += [row] * (not is_away)
        is_away = paid(row) < 5 if is_away else random_.random() < 0.3
    assert statuses(audited(rows, "roobet-crash")) == ("passed",)


def picked(scheme, bet, pairs, length, first=0, tries=8, seed=0):
    """Play pairs whose server seeds are each the worst of some for their first ten rounds."""
    random_, engine, rows = random.Random(seed), load_scheme(scheme).engine, []
    for _ in range(pairs):
        plays = [(str(first + at), random_params(engine, random_) if bet is True else bet) for at in range(length)]

        def play(server_seed, some):
            return [
                played(scheme, {"server_seed": server_seed, "client_seed": "c", "nonce": n}, one) for n, one in some
            ]

        seeds = [random_.randbytes(16).hex() for _ in range(tries)]
        rows += play(min(seeds, key=lambda one: sum(map(paid, play(one, plays[:10])))), plays)
    return rows


@pytest.mark.parametrize(
    ("scheme", "bet", "first"),
    [("stake-dice", {"target": "50", "stake": "1"}, 0), ("stake-limbo", {}, 7000)],
)
def test_seeds_that_are_picked_for_their_first_rounds(scheme, bet, first):
    report = audited(picked(scheme, bet, 60, 20, first), scheme)
    assert statuses(report) == ("incomplete", "seeds-picked")


def stopping_at_the_mine(random_, seeds):
    """Record a game of mines as sites do: the picks end with the one that hits."""
    tiles, picks = played("stake-mines", seeds, {"mines": 5})["tiles"], random_.sample(range(25), 6)
    picks = picks[: next((at for at, pick in enumerate(picks, 1) if pick in tiles), 6)]
    return played("stake-mines", seeds, {"mines": 5, "picks": picks, "stake": "1"})


def holding_pairs(random_, seeds):
    dealt = played("stake-video-poker", seeds, {"count": 10})["cards"][:5]
    hold = [at for at, card in enumerate(dealt) if sum(card[0] == other[0] for other in dealt) > 1]
    return played("stake-video-poker", seeds, {"count": 10, "hold": hold, "stake": "1"})


@pytest.mark.parametrize(
    ("scheme", "play"), [("stake-mines", stopping_at_the_mine), ("stake-video-poker", holding_pairs)]
)
def test_a_bet_that_the_round_shapes_raises_no_alarm(scheme, play):
    random_ = random.Random(0)
    rows = [play(random_, {"server_seed": "ab", "client_seed": "c", "nonce": str(nonce)}) for nonce in range(200)]
    assert statuses(audited(rows, scheme)) == ("passed",)


@pytest.mark.parametrize("seed", range(HONEST))
def test_an_honest_history_with_gaps_and_a_player_who_stops_on_a_win(seed):
    random_ = random.Random(seed)
    scheme = random_.choice(["chinchiro", "stake-dice", "stake-limbo", "stake-mines", "stake-plinko", "stake-keno"])
    bet = random_.choice([True, random_params(load_scheme(scheme).engine, random_)])
    rows, stopped, share = [], None, random_.choice([1, 0.9, 0.3])
    for row in bets(scheme, 200, per_seed=random_.choice([5, 20, 200]), seed=seed, params=bet):
        if row["server_seed"] != stopped and random_.random() < share:
            rows.append(row)
            stopped = row["server_seed"] if seed % 2 and float(row["payout"]) > 2 * float(row["stake"]) else None
    assert statuses(audited(rows, scheme)) == ("passed",)


@pytest.mark.parametrize("win", [Fraction(1, 2), Fraction(1, 1000)])
def test_the_weight_of_evidence_has_mean_one_even_for_a_long_shot(win):
    """This is all that the rate of false alarms rests on."""
    scores, rounds, mean = chance._Scores({0: 1 - win, 1: win}), 30, 0
    for wins in range(rounds + 1):
        weight = chance._Weight()
        weight.add(scores, 1, wins)
        weight.add(scores, 0, rounds - wins)
        mean += math.comb(rounds, wins) * win**wins * (1 - win) ** (rounds - wins) * math.exp(weight.total)
    assert mean == pytest.approx(1)
