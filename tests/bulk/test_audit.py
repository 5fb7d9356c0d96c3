"""An audit gives one report with the bulk path and without it, whatever is wrong with the history."""

import copy
import io
import json
import os
from contextlib import ExitStack, suppress
from decimal import Decimal
from fractions import Fraction
from random import Random

import pyarrow
import pyarrow.parquet
import pytest

import random_steps
from auditing.histories import as_csv, as_json_lines, cell, counts
from fairvec import bulk
from fairvec.bulk import numbers
from fairvec.core.errors import FairvecError
from fairvec.core.files.schemas import validator
from fairvec.core.schemes.catalogue import bundled_ids, load_scheme
from fairvec.core.text import to_json
from fairvec.core.vectors.fresh import fresh_bet
from fairvec.history.audit import ledger
from fairvec.history.audit.across import finding
from fairvec.history.audit.api import audit
from fairvec.history.audit.bulk import sorting
from fairvec.history.audit.judging import diagnosing
from fairvec.history.audit.judging.rows import RowJudge
from fairvec.history.audit.options import AuditOptions
from fairvec.history.audit.passes import Means, Passes
from fairvec.history.audit.statistics.counting import counting_of
from fairvec.records.reading import lines, opening
from fairvec.records.reading.parquet import as_text
from fairvec_reference import InvalidInput
from fairvec_reference.allowing import readings
from fairvec_reference.steps.assumptions import Near

TIMES = int(os.environ.get("FAIRVEC_TEST_TIMES", 1))
"""Raise it for a longer search."""
CONTRADICTED = []
SLOW = {"liqd-blackjack"}


@pytest.fixture(autouse=True)
def judged(monkeypatch):
    """Let the arrays count as much as they ever would, and record each line that reaches the judge all the same."""
    monkeypatch.setattr("fairvec.games.faults.diagnose", lambda scheme, observations: [])
    monkeypatch.setattr("fairvec.history.audit.concluding.far_from_chance", lambda *_: [])
    monkeypatch.setattr("fairvec.history.audit.statistics.counting.pay_chances", lambda *_: {Fraction(0): Fraction(1)})
    monkeypatch.setattr(sorting, "SAMPLED_MATCHES", 1)
    for module in (ledger, finding):
        monkeypatch.setattr(module, "MAX_EXAMPLES", 1)
    for module in (ledger, diagnosing):
        monkeypatch.setattr(module, "MISMATCHES_OF_A_BLOCK", 1)
    CONTRADICTED.clear()
    monkeypatch.setattr(sorting.Contradicted, "__init__", lambda self: CONTRADICTED.append(self))
    seen, judge = [], RowJudge.judge
    monkeypatch.setattr(RowJudge, "judge", lambda self, line, row: seen.append(line) or judge(self, line, row))
    yield seen
    counting_of.cache_clear()  # it has remembered the made-up odds


def history(scheme, random, count, players=3):
    """Play whole bets, of players whose rows interleave and who change seeds now and then."""
    engine, rows = load_scheme(scheme).engine, []
    bets = [fresh_bet(random, engine) for _ in range(30)]
    bets = [bet for bet in bets if bet.keys() == max(bets, key=len).keys()]
    pairs, is_chain, seed = {}, "chain" in engine.definition, random.randbytes(32).hex()
    for _ in range(20 * count):
        player = f"p{random.randrange(players)}"
        if player not in pairs or "nonce" not in engine.inputs.names or random.random() < 0.03:
            seeds = {"server_seed": seed if is_chain else random.randbytes(32).hex(), "client_seed": "c0ffee"}
            pairs[player] = seeds | {"nonce": 0}
        given = pairs[player] | {"nonce": str(pairs[player]["nonce"]), "params": random.choice(bets)}
        with suppress(InvalidInput):
            outcome, seed = engine.round(given), engine.commit(given)["commitment"]
            inputs = {name: given[name] for name in engine.inputs.names}
            rows.append({"player": player, **inputs, "commitment": seed, **given["params"], **outcome})
            pairs[player]["nonce"] += 1
        if len(rows) == count:
            break
    return rows


def both(data, scheme, faulty=False, **options):
    """Insist on one report, and give it."""
    data = data.encode(errors="surrogateescape") if isinstance(data, str) else data
    found = []
    for way in (False, True):
        options |= {"seeds": io.BytesIO(options["seeds"].getvalue())} if "seeds" in options else {}
        try:
            report = audit(io.BytesIO(data), scheme, bulk=way, max_links=9, max_gap=9, jobs=2, **options)
            found.append(json.loads(to_json(report.to_json())))
        except FairvecError as error:
            report = None
            found.append(str(error))
    assert not CONTRADICTED or faulty
    assert json.dumps(found[0], indent=1) == json.dumps(found[1], indent=1)
    return report


def nudged(value, random):
    """Change a value a little."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, list) and value:
        changed = [*value[:-1], nudged(value[-1], random)]
        return random.choice([changed, changed, value[:-1], value[::-1], [*value, value[0]]])
    if isinstance(value, str) and value.replace(".", "").isdigit() and len(value) < 50:
        step = Decimal(random.choice(["1", "0.01", "-0.01", "0.004", "1e-8", "1e-18"]))
        return random.choice([f"{abs(Decimal(value) + step):f}", repr(float(value) * (1 + 2**-52))])
    if isinstance(value, str):
        return random.choice([value + "x", value.swapcase(), value[1:] + value[:1]])
    return value + 1 if isinstance(value, int) else 1


def respelled(value, random):
    """Write a value as some other export might."""
    if isinstance(value, list):
        return random.choice([" ", ",", ";", "-", ", "]).join(map(cell, value))
    text = cell(value)
    return random.choice(
        [f" {text}", f"{text}.0", f"0{text}", f"{text}0", f"{text}x", text.upper(), text.replace(".", ",")]
    )


def emptied(value, random):
    return random.choice(["", "", None, "null", "none", "#REF!", "-", "[]", "\udcff", '"', 7, 1e-7])


def other_reading(engine, row, random):
    """Give a row the outcome of an operator who reads the scheme's assumptions otherwise."""
    given = {name: row[name] for name in engine.inputs.names}
    given["params"] = {name: row[name] for name in engine.inputs.known if name in row}
    each = [
        one for one, _ in zip(readings(engine, "round", given, [*engine.fields][-2:]), range(30), strict=False)
    ] or [{}]
    chosen = each[Random(random).randrange(30) % len(each)]
    return row | {
        name: repr(float(one.value)) if isinstance(one, Near) else one
        for name, one in chosen.items()
        if isinstance(one, Near | str | int | list)
    }


def spoiled(scheme, rows, random):
    """Change some cells, each kind of change in many rows."""
    engine, rows = load_scheme(scheme).engine, copy.deepcopy(rows)
    if random.random() < 0.3:
        way = random.random()
        rows = [other_reading(engine, row, way) if at % 4 == 0 else row for at, row in enumerate(rows)]
    for _ in range(random.randrange(1, 4)):
        name = random.choice([*rows[0], *(name for name in engine.fields if name in rows[0])])
        change, way = random.choice([nudged, nudged, respelled, emptied]), random.choice([None, random.random()])
        for row in random.sample(rows, random.choice([1, len(rows) // 4, len(rows) // 4, len(rows)])):
            with suppress(ArithmeticError, TypeError):
                row[name] = change(row[name], random if way is None else Random(way))
    return rows + random.choices(rows, k=random.choice([0, 0, 2]))


def saved(rows, random):
    form = random.randrange(5)
    if form < 2:
        return as_csv(
            rows,
            delimiter=random.choice(",,;\t"),
            quoting=random.randrange(2),
            lineterminator=random.choice(["\n", "\r\n"]),
        )
    if form < 4:
        return as_json_lines(dict(random.sample(list(row.items()), len(row))) if form == 3 else row for row in rows)
    cells = {name: [cell(row[name]).replace("\udcff", "?") for row in rows] for name in rows[0]}
    pyarrow.parquet.write_table(pyarrow.table(cells), file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("seed", range(TIMES))
@pytest.mark.parametrize("scheme", bundled_ids())
def test_every_scheme_with_wrong_cells(scheme, seed, judged):
    random = Random(f"{scheme}{seed}")
    rows = history(scheme, random, 16 if scheme in SLOW else 40)
    assert bulk.knows(load_scheme(scheme).definition)
    both(saved(spoiled(scheme, rows, random), random), scheme)


@pytest.mark.parametrize("seed", range(TIMES))
def test_random_games_with_wrong_cells(tmp_path, seed):
    random, matches = Random(seed), 0
    for at in range(25):
        path = tmp_path / f"{at}.json"
        path.write_text(json.dumps({"format": 1, "id": "any", "game": "steps", **random_steps.game(random)[0]}))
        with suppress(FairvecError, InvalidInput):
            if len(rows := history(scheme := load_scheme(path), random, 24)) == 24:
                matches += getattr(both(saved(spoiled(scheme, rows, random), random), scheme), "match", 0)
    assert matches > 20


@pytest.mark.parametrize("seed", range(TIMES))
@pytest.mark.parametrize("scheme", ["chinchiro", "housebets-road", "stake-crash"])
def test_many_blocks_with_seeds_from_elsewhere(monkeypatch, scheme, seed):
    monkeypatch.setattr(opening, "FIRST_BYTES", 1500)
    monkeypatch.setattr(lines, "BLOCK_BYTES", 9001)
    random = Random(f"{scheme}{seed}")
    rows = history(scheme, random, 200)
    table = as_csv([{name: row[name] for name in ("server_seed", "commitment", "client_seed")} for row in rows[::40]])
    for at in random.sample(range(200), 2):  # a return to an earlier seed, and a change of order
        rows.insert(at, rows.pop(random.randrange(200)))
    hidden = [row | {"server_seed": ""} if random.random() < 0.9 else row for row in rows]
    both(as_csv(rows[:: random.choice([1, -1])]), scheme)
    both(as_csv(spoiled(scheme, hidden, random)), scheme, seeds=io.BytesIO(table.encode()))
    both(as_csv(rows), scheme, server_seed=rows[0]["server_seed"], params={"stake": rows[0]["stake"]})


@pytest.mark.parametrize(("like", "bet"), [("stake-limbo", "target"), ("stake-keno", "picks")])
def test_an_own_scheme_may_require_its_stake_and_bet(tmp_path, like, bet):
    definition = copy.deepcopy(load_scheme(like).definition) | {"id": "own"}
    for name in ("stake", bet):
        definition["params"][name].pop("optional")
    (path := tmp_path / "own.json").write_text(json.dumps(definition))
    rows = [row for row in history(path, Random(1), 60) if row["nonce"] != "3"]
    assert both(as_csv(rows), scheme := load_scheme(path)).match == len(rows)
    assert len({str(row[bet]) for row in rows}) > 5
    assert counting_of(scheme.engine).classes.cache_info().currsize <= 2  # not odds for each bet


def test_the_judge_sees_only_a_sample(judged):
    rows = [{"scheme": name} | row for name in ("duel-dice", "stake-keno") for row in history(name, Random(1), 400)]
    for row in rows[:300]:
        row |= {"payout": f"{Decimal(row['payout']) + 1}", "currency": "eth", "nonce": f"{row['nonce']}.0"}
    for row in rows[-300:]:
        row["server_seed"] = "" if row["commitment"] == rows[-1]["commitment"] else row["server_seed"]
    text = as_json_lines(dict(Random(at).sample(list(row.items()), len(row))) for at, row in enumerate(rows))
    report = both(text, ())
    assert report.mismatch == 300
    validator("audit-report").validate(json.loads(to_json(report.to_json())))
    judged.clear()
    audit(io.BytesIO(text.encode()), (), bulk=True)
    assert len(judged) < 250


def test_the_arrays_keep_the_seeds_of_open_bets_secret(judged):
    rows = history("stake-dice", Random(1), 300)
    rows = [row | {"payout": ""} if at % 2 else row for at, row in enumerate(rows)]
    assert both(as_csv(rows), "stake-dice").not_compared == 150
    judged.clear()
    with ExitStack() as stack:
        file = opening.HistoryFile(io.BytesIO(as_csv(rows).encode()), stack)
        options = AuditOptions(paths=[], schemes=[load_scheme("stake-dice")])
        found = Passes(options, [file], Means(True, 1, False, False, None, None), stack).run()
    assert found.unsettled == {row["server_seed"] for row in rows[1::2]} and len(judged) < 100


def test_parquet_lists_of_integers_are_written_as_json():
    lists = [[1, -20], [], None, [7]]
    assert as_text(pyarrow.array([[5], *lists])[1:])[0].to_pylist() == ["[1, -20]", "[]", "", "[7]"]


def test_a_fault_in_the_arrays_passes_no_row(monkeypatch):
    """Here they round as a cheat does."""
    rows = history("housebets-road", Random(1), 60)
    round_to = numbers.round_to
    monkeypatch.setattr(numbers, "round_to", lambda way, x, places: round_to(way, x, 2 if places == 8 else places))
    cheated = [row | {"payout": f"{Decimal(row['payout']).quantize(Decimal('0.01'), 'ROUND_DOWN')}"} for row in rows]
    cheated = [one for one, row in zip(cheated, rows, strict=True) if Decimal(one["payout"]) != Decimal(row["payout"])]
    assert counts(both(as_csv(cheated), "housebets-road", faulty=True)) == (0, len(cheated), 0, 0) and len(cheated) > 5


@pytest.mark.parametrize(
    "change",
    [
        {"stream": {"pepper": "x"}},
        {"stream": {"hmac": "sha3-256"}},
        {"stream": {"mapping": "floor"}},
        {"commitment": {"rounds": 2}},
        {"commitment": {"input": "{server_seed}{nonce}"}},
        {"params": {"mines": {"type": "integer", "step": 2}}},
        {"jackpot": {}},
    ],
)
def test_a_scheme_that_is_not_fully_known_is_left_to_the_judge(change, judged):
    scheme = load_scheme("stake-mines")
    rows = history(scheme, Random(1), 30)
    changed = scheme.definition | {key: scheme.definition.get(key, {}) | value for key, value in change.items()}
    engine = copy.copy(scheme.engine)
    engine.definition = changed
    audit(io.BytesIO(as_csv(rows).encode()), scheme._replace(engine=engine), bulk=True)
    assert set(judged) == set(range(2, 32))
