"""The checks that span rows."""

import random
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from auditing.histories import as_csv, bets, both, counts, found, played, simple

pytestmark = pytest.mark.usefixtures("no_diagnosis", "small_blocks")


def shuffled(rows):
    return random.Random(1).sample(rows, len(rows))


@pytest.mark.parametrize(
    "change",
    [{}, {"nonce": "007"}, {"nonce": "+7"}, {"server_seed": ""}, {"multiplier": "9"}],
    ids=str,
)
@pytest.mark.parametrize("at", [7, 150])
def test_a_nonce_used_twice(change, at):
    rows = simple(150)
    rows.insert(at, rows[6] | change)
    report = both(rows, allow_not_compared=True)
    assert (found(report), report.status) == ({"nonce-reused": [at + 2]}, "failed")


def test_a_nonce_is_shared_by_games_and_not_by_client_seeds():
    seeds = {"server_seed": "s", "client_seed": "c", "nonce": "1"}
    plays = [("stake-dice", seeds), ("stake-dice", seeds | {"client_seed": "d"}), ("stake-limbo", seeds)]
    assert found(both([played(name, row) | {"scheme": name} for name, row in plays], ())) == {"nonce-reused": [4]}


def test_a_hex_seed_is_one_seed_in_either_case():
    rows = bets("duel-dice", 20)
    rows.append(rows[0] | {"server_seed": rows[0]["server_seed"].upper()})
    assert found(both(rows, "duel-dice")) == {"nonce-reused": [22]}


NONCES = st.one_of(st.integers(0, 30), st.integers(1010, 1040), st.integers(2**64 - 5, 2**64 - 1))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(st.lists(st.tuples(st.sampled_from("ab"), NONCES), min_size=1, max_size=150))
def test_repeats_and_gaps_are_counted_in_any_order(uses):
    rows = [played("stake-dice", {"server_seed": seed * 64, "client_seed": "c", "nonce": str(n)}) for seed, n in uses]
    times = Counter({finding.kind: finding.times for finding in both(rows, "stake-dice").findings})
    used = [own for seed in "ab" if (own := {nonce for one, nonce in uses if one == seed})]
    assert times["nonce-reused"] == len(uses) - len(set(uses))
    assert times["nonce-gap"] == sum(max(own) - min(own) + 1 - len(own) for own in used)


def test_gaps_are_shown_and_do_not_fail():
    report = both([row for row in simple(20) if row["nonce"] not in ("2", "5", "6")])
    assert (found(report), report.status) == ({"nonce-gap": [2, 9]}, "passed")
    assert report.findings[0].examples[0].message.endswith("skips 2, 5 to 6")


def test_a_commitment_that_is_the_key():
    rows = [played("chinchiro", {"server_seed": "a" * size, "client_seed": "c", "nonce": "1"}) for size in (64, 65)]
    report = both(rows)
    assert (counts(report), found(report), report.status) == ((2, 0, 0, 0), {"seed-exposed": [3]}, "failed")
    rows = [played("duel-dice", {"server_seed": "ab" * 64, "client_seed": "c", "nonce": "1"})]
    assert both(rows, "duel-dice").status == "passed"


def announcing(seed=0):
    rows = simple(50, seed=seed)
    return [row | {"next_commitment": rows[at // 10 * 10 + 10]["commitment"]} for at, row in enumerate(rows[:40])]


@pytest.mark.parametrize("order", [list, lambda rows: rows[::-1], shuffled])
def test_announcements_that_are_kept(order):
    report = both(order(announcing()))
    assert (report.status, report.findings) == ("passed", ())
    assert "next commitment" not in [one.check for one in report.not_checked]


def test_another_commitment_is_used_than_was_announced():
    rows = announcing()
    rows[10:20] = [row | {"next_commitment": "f" * 64} for row in rows[10:20]]
    assert found(both(rows)) == {"next-commitment": [12]}
    assert found(both(rows[::-1])) == {"next-commitment": [22]}
    assert found(both([*rows[10:20], *(row | {"next_commitment": ""} for row in rows[20:30])])) == {
        "next-commitment": [2]
    }
    assert both(shuffled(rows)).status == "incomplete"
    assert both([row | {"user": "ann"} for row in shuffled(rows)]).status == "failed"


def test_announced_seeds_used_in_another_order_or_changed():
    rows = announcing()
    assert both(rows[:10] + rows[20:30] + rows[10:20] + rows[30:]).status == "failed"
    rows[35]["next_commitment"] = "f" * 64
    assert found(both(rows)) == {"next-commitment": [37]}


def test_each_player_has_announcements_of_their_own():
    rows = [row | {"player": f"p{at}"} for at in range(3) for row in announcing(at)]
    assert both(shuffled(rows)).status == "passed"


def test_a_seed_replaced_before_any_bet_is_followed_through_the_seed_table(tmp_path):
    rows, names = announcing(), ("server_seed", "commitment", "next_commitment")
    (tmp_path / "seeds.csv").write_text(as_csv([{name: row[name] for name in names} for row in rows[::10]]))
    history = [{name: row[name] for name in row if name not in names[::2]} for row in rows[:10] + rows[20:]]
    assert both(history, seeds=tmp_path / "seeds.csv").status == "passed"
