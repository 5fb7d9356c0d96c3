"""Every scheme is audited in full, and the bulk path agrees with the reference."""

import io
import json
import random
from decimal import Decimal

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from auditing.histories import as_csv, as_json_lines, bets, both, counts, flagged, played, simple
from fairvec.core.schemes.catalogue import bundled_ids, load_scheme
from fairvec.history.audit.api import audit
from fairvec_reference.decimals import ROUNDINGS
from support import REAL_ROUNDS, ROOT, needs_real_rounds

pytestmark = pytest.mark.usefixtures("no_diagnosis")


def test_a_column_names_each_rows_scheme():
    names = ["bustabit", "chinchiro", "stake-dice", "stake-keno", "stake-limbo", "stake-mines"]
    rows = [{"Scheme": name, **row} for at, name in enumerate(names) for row in bets(name, 20, seed=at)]
    random.Random(1).shuffle(rows)
    rows[0]["Scheme"] = rows[0]["Scheme"].upper()
    for text in (as_csv(rows), as_json_lines(rows)):
        report = both(text, (), max_links=0, max_gap=0)
        assert (counts(report), list(report.schemes)) == ((len(rows), 0, 0, 0), names)


def test_an_unknown_scheme_is_told_apart_and_never_read_as_a_path():
    rows = [{"scheme": "chinchiro", **row} for row in simple()]
    rows[1]["scheme"], rows[2]["scheme"], rows[3]["scheme"] = "chinchirp", str(ROOT / "vectors/chinchiro"), ""
    report = both(rows, (), allow_not_compared=True)
    assert flagged(report) == dict.fromkeys((3, 4, 5), "unknown-scheme")
    assert "Did you mean chinchiro?" in report.reasons[0].examples[0].message
    assert report.status == "incomplete"


def own_scheme(folder, like, **changes):
    definition = load_scheme(like).definition
    changed = definition | {name: definition[name] | change for name, change in changes.items()} | {"id": "own"}
    (folder / "own.yaml").write_text(yaml.safe_dump(changed))
    return load_scheme(folder / "own.yaml")


@pytest.mark.parametrize(
    ("like", "changes"),
    [
        ("chinchiro", {"stream": {"mapping": "modulo-reject", "word_bits": 4, "words": "continuous"}}),
        ("chinchiro", {"stream": {"hmac": "sha512"}, "rules": {"attempts": 5}, "money": {"rounding": "half-even"}}),
        ("chinchiro", {"commitment": {"hash": "sha512"}, "money": {"rounding": "ceiling"}}),
        ("chicken", {"stream": {"message": "{client_seed:unhex}/{cursor}/{nonce}"}, "money": {"rounding": "half-up"}}),
        ("stake-mines", {"stream": {"shuffle": "swap-backward"}}),
        ("stake-keno", {"stream": {"shuffle": "swap-forward", "message": "{nonce}:{cursor}"}}),
    ],
)
def test_a_scheme_of_your_own(tmp_path, like, changes):
    scheme = own_scheme(tmp_path, like, **changes)
    rows = [{"scheme": "own", **row} for row in bets(scheme, 50)]
    assert counts(both(rows, scheme)) == (50, 0, 0, 0)


def test_every_mined_round_matches():
    rounds = 0
    for path in sorted(ROOT.glob("vectors/*/mined.json")):
        vectors = [one for one in json.loads(path.read_text())["vectors"] if one["op"] == "round"]
        for one in vectors:
            given = dict(one["input"])
            row = given.pop("params", {}) | given | one["expect"]
            report = audit(io.BytesIO(as_csv([row]).encode()), path.parent.name, bulk=True, max_links=0, max_gap=0)
            assert counts(report) == (1, 0, 0, 0), one["id"]
        rounds += len(vectors)
    assert rounds


@needs_real_rounds
def test_recorded_rounds_match_as_they_are_saved():
    for scheme in bundled_ids():
        if (path := REAL_ROUNDS / f"{scheme}.jsonl").exists():
            report = both(path.read_bytes(), scheme, max_gap=0)
            assert report.mismatch == report.unreadable == 0 < report.rows == len(path.read_text().splitlines()), scheme


AMOUNTS = st.builds(
    lambda units, places: f"{Decimal(units).scaleb(-places):f}", st.integers(0, 10**20), st.integers(0, 9)
)
BET = st.fixed_dictionaries({"stake": AMOUNTS, "max_profit": AMOUNTS, "decimals": st.sampled_from([9, 12, 17, 18])})
WITH_FIXTURES = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=10)


@WITH_FIXTURES
@given(st.lists(st.tuples(BET, st.integers(-1, 1)), min_size=1, max_size=20), st.sampled_from(["chinchiro", "chicken"]))
@pytest.mark.parametrize("rounding", ROUNDINGS)
def test_a_payout_matches_only_if_it_is_exact(tmp_path, rounding, plays, like):
    rows, scheme = [], own_scheme(tmp_path, like, money={"rounding": rounding})
    for nonce, (params, error) in enumerate(plays):
        params |= {"exit_step": 1} if like == "chicken" else {}
        row = played(scheme, {"server_seed": "s", "client_seed": "c", "nonce": str(nonce)}, params, ["payout"])
        rows.append(row | {"payout": f"{int(row['payout'].replace('.', '')) + error}e-{params['decimals']}"})
        rows[-1]["payout"] = f"{Decimal(rows[-1]['payout']):f}"
    assert flagged(both(rows, scheme)).keys() == {at for at, (_, error) in enumerate(plays, 2) if error}


@WITH_FIXTURES
@given(st.lists(st.tuples(st.integers(-1, 1), st.sampled_from(["over", "under"]), AMOUNTS), min_size=16, max_size=30))
def test_a_roll_next_to_its_target_is_settled_by_its_own_bet(plays):
    rows = []
    for nonce, (step, direction, stake) in enumerate(plays):
        seeds = {"server_seed": "ab", "client_seed": "c", "nonce": str(nonce)}
        target = Decimal(played("duel-dice", seeds)["roll"]) + Decimal(step) / 100
        rows.append(played("duel-dice", seeds, {"target": str(target), "direction": direction, "stake": stake}))
    assert counts(both(rows, "duel-dice")) == (len(rows), 0, 0, 0)
    for row in rows:  # what the other side of the target would have got
        row |= {"win": not row["win"], "payout": "0"}
    left_open = sum(play[:2] == (0, "under") for play in plays)
    assert counts(both(rows, "duel-dice")) == (0, len(plays) - left_open, left_open, 0)


def test_a_tie_that_no_record_shows_is_no_accusation():
    seeds = {"server_seed": "ab", "client_seed": "c", "nonce": "1"}
    bet = {"target": played("duel-dice", seeds)["roll"], "stake": "0"}
    for direction, expected in (("under", (0, 0, 1, 0)), ("over", (0, 1, 0, 0))):
        row = played("duel-dice", seeds, bet | {"direction": direction}) | {"win": True}
        del row["multiplier"]
        assert counts(both([row], "duel-dice")) == expected


@WITH_FIXTURES
@given(st.lists(st.tuples(st.text(min_size=1, max_size=15), st.text(), st.integers(0, 2**64 - 1)), min_size=1))
def test_any_text_is_a_seed(seeds):
    rows = [played("chicken", {"server_seed": s, "client_seed": c, "nonce": str(n)}) for s, c, n in seeds]
    rows = [row | load_scheme("chicken").engine.commit(row) for row in rows]
    many = [row | {"id": at} for at, row in enumerate(rows * 16)]
    assert counts(both(as_json_lines(many), "chicken")) == (16 * len(rows), 0, 0, 0)
    both(as_csv(rows, quoting=1), "chicken")
