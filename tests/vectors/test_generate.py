import json
import os
import shutil
from pathlib import Path

import pytest
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from fairvec import check
from fairvec.authoring.generating import invalid, mapping
from fairvec.authoring.generating.families import FAMILIES
from fairvec.core.schemes.catalogue import Scheme, load_scheme
from fairvec.games.money_vectors import written
from fairvec.games.steps.steering import values_that_take
from fairvec_reference import Engine, InvalidScheme, decimals
from fairvec_reference.ops import answer
from fairvec_reference.shuffle import Shuffle
from support import ROOT, fairvec, fairvec_json

SCHEMES = ROOT / "tests/vectors/schemes"
GENERATE = ("vectors", "generate", "--scheme")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    fairvec(*GENERATE, shutil.copy(SCHEMES / "forward-mines.yaml", folder / "scheme.yaml"))
    return folder


@pytest.fixture
def own(generated, tmp_path):
    return shutil.copytree(generated, tmp_path / "own")


def test_an_own_scheme_gets_a_suite_of_every_op(generated):
    report = fairvec_json("check", "--scheme", generated / "scheme.yaml")
    assert {result["op"] for result in report["results"]} == {"commit", "digest", "map", "settle", "round", "verify"}
    assert report["passed"] > 400
    assert report["failed"] == report["not_compared"] == 0


def test_no_seed_is_sought_for_a_common_rejection_that_is_only_assumed(tmp_path):
    stream = {"hmac": "sha256", "key": "{server_seed}", "message": "{client_seed}:{nonce}", "word_bits": 20}
    stream |= {"words": "continuous", "mapping": "modulo-reject", "assumed": {"words_from": "1000000"}}
    scheme = {"format": 1, "id": "own", "commitment": {"hash": "sha256", "input": "{server_seed}"}, "stream": stream}
    scheme |= {"game": "steps", "steps": "roll = draw(1000000)", "outcome": {"roll": "integer"}}
    (tmp_path / "scheme.json").write_text(json.dumps(scheme))
    fairvec(*GENERATE, tmp_path, "--effort", 0.1)
    unreached = json.loads((tmp_path / "witnesses.json").read_text())["unreached"]
    assert [one["findable"] for one in unreached if one["fault"] == "reject-missing"] == [False]


def test_the_files_do_not_depend_on_hash_order_locale_or_line_endings(own):
    (own / "rules.json").write_bytes((own / "rules.json").read_bytes().replace(b"\n", b"\r\n"))
    fairvec(*GENERATE, own, "--check", env=os.environ | {"PYTHONHASHSEED": "12345", "LC_ALL": "C"})


def test_check_names_each_difference_and_generate_mends_it(own, generated):
    (own / "stream.json").write_text((own / "stream.json").read_text().replace("An ordinary", "A plain"))
    (own / "claims.json").rename(own / "old.json")
    mine = json.loads((own / "rules.json").read_text())
    del mine["generated"]
    mine["vectors"] = [mine["vectors"][0] | {"id": "forward-mines/mine"}]
    (own / "mine.json").write_text(json.dumps(mine))
    before = contents(own)

    files = fairvec_json(*GENERATE, own, "--check", status=1)["files"]
    differing = {Path(file["path"]).name: file["state"] for file in files if file["state"] != "unchanged"}
    assert differing == {"stream.json": "changed", "claims.json": "new", "old.json": "stale"}
    assert contents(own) == before
    fairvec(*GENERATE, own)
    assert contents(own) == contents(generated) | {"mine.json": before["mine.json"]}


def test_a_file_that_was_not_generated_is_never_replaced(own):
    (own / "stream.json").unlink()
    (own / "inputs.json").write_text('{"my": "inputs"}')
    before = contents(own)
    assert "inputs.json: was not generated" in fairvec(*GENERATE, own, status=2).stderr
    assert contents(own) == before


def test_two_scheme_files_can_share_a_folder(tmp_path):
    files = [shutil.copy(SCHEMES / name, tmp_path) for name in ("paid-wheel.yaml", "forward-mines.yaml")]
    for file in files:
        fairvec(*GENERATE, file, "--effort", "0.01")
    report = fairvec_json("check", tmp_path, "--scheme", files[0], "--scheme", files[1], "--op", "commit")
    assert {result["scheme"] for result in report["results"]} == {"paid-wheel", "forward-mines"}


def test_a_rare_branch_is_reached_where_no_draw_can_be_chosen(tmp_path):
    (tmp_path / "scheme.yaml").write_text(
        "format: 1\nid: own\ncommitment: {hash: sha256, input: '{server_seed}'}\ngame: steps\nsteps: |\n"
        "  hashed = sha256(server_seed + ':' + client_seed + ':' + text(nonce))\n"
        "  prize = 5000 if bits(hashed, 8, 14) == 0 else hashed[0]\noutcome: {prize: integer}\n"
    )
    fairvec(*GENERATE, tmp_path, "--effort", "0.25")
    assert {"prize": 5000} in [
        one["expect"] for one in json.loads((tmp_path / "witnesses.json").read_text())["vectors"]
    ]
    assert "Not counted: " in fairvec("vectors", "score", "--scheme", tmp_path).stdout


ZERO = {"pocket": 0, "win": False}


def witnessed(folder, mapping, rest, effort):
    (folder / "scheme.yaml").write_text(
        "format: 1\nid: own\ncommitment: {hash: sha256, input: '{server_seed}'}\ngame: steps\n"
        "stream: {hmac: sha256, key: '{server_seed}', message: '{client_seed}:{nonce}:{cursor}', words: continuous,\n"
        f"  word_bits: 64, mapping: {mapping}}}\n{rest}"
    )
    fairvec(*GENERATE, folder, "--effort", effort)
    return [
        one["expect"] for one in json.loads((folder / "witnesses.json").read_text())["vectors"] if one["op"] == "round"
    ]


@pytest.mark.parametrize("mapping", ["scale", "modulo"])
def test_a_seed_is_found_for_a_top_prize_of_three_rare_symbols(tmp_path, mapping):
    steps = "steps: |\n  stops = [draw(100) for _ in range(3)]\n  prize = 900 if min(stops) == 99 else 0\n"
    assert {"prize": 900} in witnessed(tmp_path, mapping, steps + "outcome: {prize: integer}\n", 0.5)


def test_the_rarest_prize_of_a_shuffle_that_is_written_out_is_reached(tmp_path):
    rules = """\
params: {skip: {type: integer, min: 0, max: 20}}
steps: |
  PAYS = {"none": 0, "three": 9, "five": 700}
  def shuffled(deck):
      for i in range(29, 0, -1):
          deck = swap(deck, i, draw(1000000) % (i + 1))
      return deck
  deck = shuffled(range(30))
  low = sum([card // 5 == 0 for card in deck[skip : skip + 5]])
  prize = PAYS[["none", "none", "none", "three", "three", "five"][low]]
outcome: {prize: integer}
"""
    assert {"prize": 700} in witnessed(tmp_path, "scale", rules, 0.25)


def test_a_rare_result_meets_each_bet_that_takes_two_params(tmp_path):
    rules = """\
params:
  bet: {type: choice, choices: [colour, parity, half, dozen, column]}
  side: {type: choice, choices: [a, b, c, d, e, f]}
steps: |
  pocket = draw(37)
  sides = {"colour": "ab"[pocket % 4 // 2], "parity": "cd"[pocket % 2], "half": "ef"[pocket > 18]}
  win = pocket != 0 and bet in sides and sides[bet] == side
outcome: {pocket: integer, win: boolean}
"""
    witnessed(tmp_path, "scale", rules, 0.25)
    vectors = [one for path in tmp_path.glob("*.json") for one in json.loads(path.read_text())["vectors"]]
    zeros = (one["input"]["params"] for one in vectors if one["op"] == "round" and one["expect"] == ZERO)
    assert len({(one["bet"], one["side"]) for one in zeros}) == 5 * 6


def test_each_edge_of_a_table_of_a_million_slots_gets_a_round(tmp_path):
    rules = """\
steps: |
  SLOTS = [500, 4000, 15000, 44000]
  slot = draw(1000000)
  row = bisect([sum(SLOTS[: i + 1]) for i in range(4)], slot)
  fillers = [draw(7) for cell in range(40)]
outcome: {slot: integer, row: integer, fillers: [integer]}
"""
    witnessed(tmp_path, "scale", rules, 0.5)
    assert "SLOTS[" not in json.dumps(json.loads((tmp_path / "witnesses.json").read_text())["unreached"])


def test_a_target_that_a_double_spoils_is_put_on_its_roll_and_a_list_gets_a_large_amount(tmp_path):
    rules = """\
params:
  chance: {type: decimal, min: "0.01", max: "98", places: 2}
  entries: {type: decimal, min: "0.01", max: "10000", places: 2, list: {min: 2, max: 4}}
steps: |
  roll = draw(10000) / 100
  win = roll < chance
  payout = sum(entries) if win else 0
outcome: {roll: decimal, win: boolean, payout: decimal}
"""
    outcomes = witnessed(tmp_path, "scale", rules, 0.25)
    missed = json.loads((tmp_path / "witnesses.json").read_text())["unreached"]
    assert max(float(one.get("payout", 0)) for one in outcomes) > 5000
    assert [one for one in missed if "multiplies `chance`" in one["form"]] == []


def test_a_long_run_of_right_calls_is_played_to_its_end(tmp_path):
    rest = (
        "params: {calls: {type: integer, min: 0, max: 5, list: {min: 1, max: 30}}}\nsteps: |\n"
        "  dice = [draw(6) for _ in range(30)]\n"
        "  multiplier = len(calls) if all([(call + die) % 6 == 1 for call, die in zip(calls, dice)]) else 0\n"
        "outcome: {multiplier: integer}\n"
    )
    assert {"multiplier": 30} in witnessed(tmp_path, "scale", rest, 0.1)


def test_both_sides_of_each_bound_are_reached_though_the_ticket_is_a_field(tmp_path):
    rest = (
        "steps: |\n  ticket = draw(30000)\n"
        "  item = first([at for at, end in enumerate([50, 900, 7000, 30000]) if ticket <= end])\n"
        "outcome: {ticket: integer, item: integer}\n"
    )
    assert {one["ticket"] for one in witnessed(tmp_path, "modulo", rest, 0.25)} >= {50, 51, 900, 901, 7000, 7001}


def test_a_chains_own_salt_is_in_the_bets_and_a_chip_stands_twice(tmp_path):
    (tmp_path / "scheme.yaml").write_text(
        "format: 1\nid: own\ncommitment: {hash: sha256, input: '{server_seed}'}\ngame: steps\nchain: {salt: 'ab12'}\n"
        "stream: {hmac: sha256, key: '{server_seed}', message: '{client_seed}', words: continuous, word_bits: 32,\n"
        "  mapping: scale}\nparams: {chips: {type: integer, min: 0, max: 999, list: {min: 1, max: 4}}}\nsteps: |\n"
        "  pocket = draw(1000)\n  payout = sum([chip // 100 == pocket // 100 for chip in chips])\n"
        "outcome: {pocket: integer, payout: integer}\n"
    )
    fairvec(*GENERATE, tmp_path, "--effort", "0.1")
    bets = [one for one in json.loads((tmp_path / "witnesses.json").read_text())["vectors"] if "/bet/" in one["id"]]
    assert {one["input"]["client_seed"] for one in bets} == {"ab12"}
    assert any("/doubled" in one["id"] and one["expect"]["payout"] > 1 for one in bets)


def test_each_item_of_a_max_decides_it_in_some_vector(tmp_path):
    (tmp_path / "scheme.yaml").write_text(
        "format: 1\nid: own\ncommitment: {hash: sha256, input: '{server_seed}'}\ngame: steps\n"
        "stream: {hmac: sha256, key: '{server_seed}', message: '{client_seed}:{nonce}:{cursor}', words: continuous,\n"
        "  word_bits: 32, mapping: scale}\nsteps: |\n  stops = [draw(1000) for _ in range(3)]\n"
        "  best = max([stop - 985 * at for at, stop in enumerate(stops)]) % 2\n"
        "outcome: {stops: [integer], best: integer}\n"
    )
    fairvec(*GENERATE, tmp_path, "--effort", "0.25")
    text = (tmp_path / "witnesses.json").read_text()
    stops = [one["expect"]["stops"] for one in json.loads(text)["vectors"] if "-wins-2" in one["id"]]
    assert {second - 985 > first for first, second, _ in stops} == {True}


@pytest.mark.parametrize(
    ("old", "new", "step", "says"),
    [
        ("min(base + bonus, 97)", "min(base, 97) + min(bonus, 97)", "multiplier", "holds each part of `base + bonus`"),
        ("stake * multiplier / 7", "floor(stake / 7, 2) * multiplier", "payout", "rounds `stake / 7` to 2 places"),
    ],
)
def test_a_cap_or_a_rounding_that_comes_too_early_fails_and_is_named(tmp_path, old, new, step, says):
    (path := tmp_path / "scheme.yaml").write_text(
        "format: 1\nid: own\ncommitment: {hash: sha256, input: '{server_seed}'}\ngame: steps\n"
        "stream: {hmac: sha256, key: '{server_seed}', message: '{client_seed}:{nonce}:{cursor}', words: continuous,\n"
        "  word_bits: 32, mapping: scale}\nparams: {stake: {type: decimal, places: 2, optional: true}}\nsteps: |\n"
        "  base = 1 if draw(300) == 0 else 0\n  bonus = draw(100)\n  multiplier = min(base + bonus, 97)\n"
        "  payout = floor(stake * multiplier / 7, 2)\noutcome: {multiplier: integer, payout: decimal}\n"
    )
    fairvec(*GENERATE, tmp_path, "--effort", "0.25")
    engine = Engine(yaml.safe_load(path.read_text().replace(old, new)))
    report = check(implementations=[lambda _, op, given: getattr(engine, op)(given)], schemes=[path], ops=["round"])
    assert [(cause.step, says in cause.summary) for cause in report.causes] == [(step, True)]


def test_an_installed_package_is_never_written(tmp_path):
    package = shutil.copytree(ROOT / "harness/fairvec", tmp_path / "site/fairvec")
    for folder in ("schemas", "reference/node/src", "vectors/stake-keno"):
        shutil.copytree(ROOT / folder, package / "data" / folder)
    catalogue, options = package / "data/vectors/stake-keno", {"env": os.environ | {"PYTHONPATH": str(package.parent)}}
    before = contents(catalogue)

    assert "--out" in fairvec(*GENERATE, "stake-keno", status=2, **options).stderr
    fairvec(*GENERATE, "stake-keno", "--out", tmp_path / "out", "--effort", "0.01", **options)
    assert contents(tmp_path / "out/stake-keno")["rules.json"] == before["rules.json"]
    add = ("vectors", "add", "--scheme", "stake-keno", "--op", "commit", "--server-seed", "mine", "--why", "A test.")
    fairvec(*add, cwd=tmp_path, **options)
    assert (tmp_path / "stake-keno.added.yaml").is_file()
    assert contents(catalogue) == before


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    st.sampled_from(["chinchiro", "chicken", "duel-dice", "stake-crash", "stake-wheel", "stake-keno", "duel-beef"]),
    st.fixed_dictionaries(
        {
            "hmac": st.sampled_from(["sha256", "sha512"]),
            "key": st.sampled_from(["{server_seed}", "{server_seed:unhex}"]),
            "message": st.just("{client_seed}:{nonce}:{cursor}"),
            "words": st.sampled_from(["continuous", "digest-per-draw"]),
            "word_bits": st.sampled_from([8, 20, 32, 52, 64, 256]),
            "mapping": st.sampled_from(["scale", "scale-binary64", "modulo-reject"]),
            "shuffle": st.sampled_from(["remove", "swap-forward", "swap-backward"]),
        }
    ),
    st.sampled_from(["next-digest", "refuse", "highest", "leftover"]),
)
def test_stated_boundaries_hold_for_any_stream_and_game(like, stream, exhausted):
    if stream["words"] == "digest-per-draw" and stream["mapping"] == "modulo-reject":
        stream["exhausted"] = exhausted
    definition = load_scheme(like).definition | {"stream": stream}
    try:
        scheme = Scheme(like, Path("scheme.yaml"), definition, Engine(definition), False)
    except InvalidScheme:
        assume(False)
    vectors = [*mapping.vectors(scheme), *invalid.vectors(scheme)]
    assert len({vector.id for vector in vectors}) == len(vectors)
    for vector in vectors:
        reply = answer(scheme.engine, vector.op, vector.input)
        assert reply.get("output", reply.get("error")) == vector.expect, vector.id


@pytest.mark.parametrize("family", ["mapping", "rules", "money"])
def test_stated_values_do_not_follow_a_wrong_reference(family):
    right = load_scheme("chicken")
    wrong = right._replace(engine=Engine(right.definition))
    wrong.engine.mapping.accepts = lambda word, size: word <= 4294967000
    wrong.engine.game.survives = lambda value: value <= 411
    wrong.engine.money.rounding = "half-up"
    make = next(one.vectors for one in FAMILIES if one.name == family)
    assert any(answer(wrong.engine, one.op, one.input).get("output") != one.expect for one in make(wrong))


@settings(derandomize=True)
@given(st.fractions(0, 10**40), st.integers(0, 18), st.sampled_from(decimals.ROUNDINGS))
def test_stated_rounding_agrees_with_the_reference(value, places, rounding):
    assert written(value, places, rounding) == decimals.units_text(decimals.units(value, places, rounding), places)


@settings(derandomize=True)
@given(st.permutations(range(7)), st.integers(1, 7), st.sampled_from(["remove", "swap-forward", "swap-backward"]))
def test_a_shuffle_can_be_made_to_take_any_items(order, count, method):
    assert Shuffle(method).take(values_that_take(order[:count], 7, method), 7, count) == order[:count]


def rounds_in(folder):
    vectors = (one for path in folder.glob("*.json") for one in json.loads(path.read_text())["vectors"])
    played = (one for one in vectors if one["op"] == "round" and one["expect"] != "invalid-input")
    return [(one["input"].get("params", {}), one["expect"]) for one in played]


@pytest.mark.parametrize(
    ("length", "drawn"),
    [
        (1, '"ABCDEFGHIJKLMNOPQRSTUVWXYZ"[draw(26)]'),
        (9, '["RED", "BLACK"][draw(2)]'),
        (4, 'join(["HT"[draw(2)] for _ in range(4)])'),
    ],
)
def test_a_bet_that_is_text_wins_in_either_case(tmp_path, length, drawn):
    steps = f"steps: |\n  drawn = {drawn}\n  win = upper(guess) == drawn\noutcome: {{drawn: text, win: boolean}}\n"
    witnessed(tmp_path, "scale", f"params: {{guess: {{type: text, max: {length}}}}}\n{steps}", 0.1)
    won = [bet["guess"] for bet, outcome in rounds_in(tmp_path) if outcome.get("win")]
    assert {guess.isupper() for guess in won} == {True, False}


def test_each_dozen_is_bet_on_at_its_ends_and_beside_them(tmp_path):
    steps = "steps: |\n  n = draw(37)\n  win = (n - 1) // 12 + 1 == dozen\noutcome: {n: integer, win: boolean}\n"
    others = "  fillers: {type: integer, min: 0, max: 9, list: {min: 3, max: 3}}\n"
    witnessed(tmp_path, "scale", f"params:\n  dozen: {{type: integer, min: 1, max: 3}}\n{others}{steps}", 0.1)
    met = {(bet["dozen"], outcome["n"]) for bet, outcome in rounds_in(tmp_path) if "n" in outcome}
    assert met >= {(1, 12), (1, 13), (2, 12), (2, 13), (2, 24), (2, 25), (3, 24), (3, 25)}


def test_a_game_with_no_bet_gets_many_rounds_and_some_near_each_edge_that_is_no_comparison(tmp_path):
    steps = (
        "steps: |\n  ticket = draw(10 ** 9)\n  band = ticket // 143000000\noutcome: {ticket: integer, band: integer}\n"
    )
    tickets = [one["ticket"] for one in witnessed(tmp_path, "scale", steps, 0.25)]
    assert len(tickets) >= 600
    for edge in range(143_000_000, 10**9, 143_000_000):
        assert min(one for one in tickets if one >= edge) - max(one for one in tickets if one < edge) < 2_000_000


def test_a_list_that_reads_the_same_backwards_is_still_claimed_in_another_order(tmp_path):
    witnessed(tmp_path, "scale", "steps: |\n  row = [0, 1 + draw(5), 0]\noutcome: {row: [integer]}\n", 0.05)
    fairvec("vectors", "score", "--scheme", tmp_path, "--fault", "claim-order-ignored")


def test_a_crash_point_that_is_read_from_a_digest_gets_a_very_high_round(tmp_path):
    steps = "steps: |\n  point = floor(2 ** 40 / (1 + bits(digest(), 8, 40)), 2)\noutcome: {point: decimal}\n"
    assert max(float(one["point"]) for one in witnessed(tmp_path, "scale", steps, 0.25)) > 100_000


def test_a_second_search_keeps_what_the_first_found_too_rare_and_adds_few_rounds(tmp_path):
    steps = "steps: |\n  u = draw(2 ** 50)\n  n = u // 2 ** 30\n  win = u >= 2 ** 49 + 12345\n"
    first = witnessed(tmp_path, "scale", steps + "outcome: {n: integer, win: boolean}\n", 0.25)
    fairvec(*GENERATE, tmp_path, "--effort", 0.001)
    again = json.loads((tmp_path / "witnesses.json").read_text())
    boundary = [one for one in again["unreached"] if one["fault"] == "comparison-boundary"]
    assert {one["findable"] for one in boundary} == {False}
    assert sum(one["op"] == "round" for one in again["vectors"]) <= len(first) + 100


def test_a_long_path_is_lost_at_its_last_step_and_a_ticket_wins_with_a_leading_zero(tmp_path):
    rules = """\
params: {path: {type: text, min: 1, max: 10}, ticket: {type: text, min: 2, max: 2, default: "42"}}
steps: |
  require(all([one in "0123456789" for one in ticket]), "digits")
  safe = join(["LR"[draw(2)] for step in range(10)])
  drawn = draw(100)
  win = safe[: len(path)] == path
  lucky = drawn == integer(ticket)
outcome: {safe: text, drawn: integer, win: boolean, lucky: boolean}
"""
    witnessed(tmp_path, "scale", rules, 0.25)
    rounds = rounds_in(tmp_path)
    assert any(len(bet["path"]) > 5 and one["safe"].startswith(bet["path"][:-1]) > one["win"] for bet, one in rounds)
    assert any(one["lucky"] and one["drawn"] < 10 for _, one in rounds)
