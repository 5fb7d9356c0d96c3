"""`init` from the user's own code."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
import yaml

from fairvec import load_scheme
from fairvec.authoring.generating.api import generate
from fairvec_reference.steps.values import MAX_WORK
from in_process import fairvec, fairvec_json

FAIR = """\
import hashlib, hmac, random

def word(server, client, nonce, joint=":"):
    return int.from_bytes(hmac.digest(server.encode(), joint.join([client, str(nonce), "0"]).encode(), "sha256")[:4])

def roll(server, client, nonce):
    shown = hashlib.sha256(server.encode()).hexdigest()
    return {"ok": True, "nonce": nonce, "hash": shown, "data": {"rolled": word(server, client, nonce) * 10001 // 2**32 / 100}}

def tiles(server, client, nonce, count, cents):
    board = list(range(1, 26))
    digests = b"".join(hmac.digest(server.encode(), f"{client}:{nonce}:{at}".encode(), "sha256") for at in range(3))
    return [board.pop(int.from_bytes(digests[4 * at : 4 * at + 4]) * len(board) >> 32) for at in range(count)]

def rounded(server, client, nonce):
    return round(word(server, client, nonce) * 10001 / 2**32) / 100

def highest(server, client, nonce):
    return int(word(server, client, nonce) / 0xffffffff * 10000) / 100

def wheel(server, client, nonce):
    return word(server, client, nonce, "|") % 54

def show(server, client, nonce, count):
    print("Seed", client)
    print("Mines (1-25):", ", ".join(map(str, sorted(tiles(server, client, nonce, count, 0)))))

def prize(server, client, nonce):
    return random.Random(server + client + str(nonce)).choice([0, 0, 1.5, 3])

CASE = {"Knife": 0.004, "Rifle": 0.3, "Sticker": 0.696}

def case(server, client, nonce, items):
    digest = hashlib.sha256(f"v2/case/{nonce}/{client}/{server}".encode()).digest()
    point = int.from_bytes(digest[:4]) / 2**32
    for at, (name, chance) in enumerate(items.items()):
        if (point := point - chance) < 0:
            return {"item": {"name": name, "multiplier": [80, 2, 0.1][at]}, "spin": digest[9] / 256}

def spin(server, client, nonce):
    at = word(server, client, nonce) % 15
    return at, "green" if not at else "red" if at % 2 else "black"

def hand(server, client, nonce):
    digest = hmac.digest(server.encode(), f"{client}:{nonce}:0".encode(), "sha256")
    cards = [int.from_bytes(digest[at : at + 4]) * 52 >> 32 for at in (0, 4, 8)]
    return cards[: 2 + (cards[1] > cards[0])]

def shoe(server, client, nonce):
    return random.Random(word(server, client, nonce, "+")).sample(range(52), 3)

def guess(server, client, nonce, rank, side, stake):
    card = (word(server, client, nonce) * 6 >> 32) + 1
    won = {"over": card > rank, "under": card < rank}[side]
    return {"card": card, "payout": stake * (rank + 10) // 7 * won}

def tower(server, client, nonce, level):
    return random.Random(f"{server}{client}{nonce}").sample(range(25), {"EASY": 2, "HARD": 5}[level])

def echo(server, client, nonce, value):
    with open("seen.txt", "a") as file:
        print(repr(value), file=file)
    return 1

def restless(server, client, nonce):
    return random.randrange(10000)

def wild(server, client, nonce):
    return random.Random(server + client + str(nonce)).randrange(10000) / 100
"""  # noqa: E501
CRASH = """\
import hmac

def crash(game):
    word = int.from_bytes(hmac.digest(game.encode(), b"pepper", "sha256"))
    return 1 if word % 33 == 0 else (100 * 2**52 - (word >> 204)) // (2**52 - (word >> 204)) / 100
"""


@pytest.fixture(autouse=True)
def _project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("fair.py").write_text(FAIR)


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    monkeypatch.setattr("fairvec.authoring.scaffolding.binding_project.generate", partial(generate, effort=0.02))
    monkeypatch.setattr("fairvec.history.identify.asking._HASHED", 2000)


def init(function, *more, status=0):
    return fairvec(
        "init", "--module", "fair.py", "--call", f"{function}(server_seed, client_seed, nonce)", *more, status=status
    )


def rounds():
    (entry,) = yaml.safe_load(Path("fairvec.yaml").read_text())["implementations"]
    return entry["rounds"]


def test_a_bundled_scheme_is_found():
    assert "that engine's bugs" in init("roll").stdout
    assert rounds()["stake-dice"]["outcome"] == {"roll": "result.data.rolled"}
    checker = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.github-workflows"]
    subprocess.run([*checker, ".github/workflows/fairvec.yml"], check=True)
    assert "already binds stake-dice" in init("roll", status=2).stderr


@pytest.mark.toolchain
def test_a_second_game_gets_a_scheme_of_its_own():
    init("roll")
    assert "against your published rules" in init("wheel").stdout
    report = fairvec_json("check")
    assert len({one["scheme"] for one in report["results"] if one["status"] == "passed"}) == len(rounds()) == 2


@pytest.mark.toolchain
def test_with_no_fit_it_starts_from_the_nearest_and_the_check_does_not_pass():
    assert "only the nearest starting point" in init("wild", "--like", "dice", status=3).stdout
    assert "vectors generate" in fairvec("check", status=None).stdout


@pytest.mark.toolchain
def test_with_no_fit_a_few_results_start_from_a_table_of_prizes():
    init("prize", status=3)
    assert rounds()["schemes/my-prize"]["outcome"] == {"multiplier": "result"}
    assert "WEIGHTS" in Path("schemes/my-prize/scheme.yaml").read_text()


def test_tiles_from_one_and_a_param_of_the_users_own_are_bound():
    call = "tiles(server_seed, client_seed, nonce, mines, cents)"
    fairvec(
        "init",
        "--module",
        "fair.py",
        "--call",
        call,
        "--param",
        "mines=1..24",
        "--param",
        "cents=100",
        "--like",
        "stake-mines",
    )
    assert rounds()["stake-mines"]["call"].endswith("mines, 100)")
    fairvec("check")


def test_an_engine_with_a_fault_gets_the_scheme_that_it_nearly_plays():
    init("rounded", "--like", "stake-dice", status=3)
    assert "die-rounded" in fairvec("check", status=1).stdout


def test_a_sorted_list_is_found_in_what_a_function_prints():
    call = "show(server_seed, client_seed, nonce, mines)"
    fairvec("init", "--module", "fair.py", "--call", call, "--param", "mines=1..24", "--like", "stake-mines")
    assert list(rounds()["stake-mines"]["outcome"]) == ["tiles_sorted"]
    fairvec("check")


@pytest.mark.toolchain
@pytest.mark.parametrize("salt", [("--salt", "pepper"), ()])
def test_a_salt_of_the_users_own_goes_into_a_scheme_and_a_near_miss_is_told(salt):
    Path("fair.py").write_text(CRASH)
    done = fairvec("init", "--module", "fair.py", "--call", "crash(server_seed)", *salt, "--like", "roobet-crash")
    assert "differs from roobet-crash in " in done.stdout
    assert yaml.safe_load(Path("schemes/my-crash/scheme.yaml").read_text())["chain"] == {"salt": "pepper"}
    assert fairvec_json("check")["passed"] > 500


@pytest.mark.toolchain
def test_a_scheme_taken_from_an_engine_does_not_choose_a_divisor_that_its_rounds_leave_open():
    assert "the stream's mapping" in init("highest", "--like", "dice").stdout
    assert "die-divisor-max" not in fairvec("check").stdout


def test_a_list_that_ends_early_is_not_said_to_fit():
    assert "write the rule that ends the list" in init("hand", "--like", "stake-hilo", status=3).stdout


def test_a_starting_point_hashes_what_the_code_does_and_needs_no_param_that_is_not_passed():
    init("shoe", "--like", "mines", status=3)
    assert "{client_seed}+{nonce}+" in Path("schemes/my-shoe/scheme.yaml").read_text()
    assert "vectors generate" in fairvec("check", status=3).stdout


def test_a_mistake_writes_nothing():
    assert "the module has no rol" in init("rol", status=2).stderr
    assert [path.name for path in Path().glob("[!_]*")] == ["fair.py"]


def test_a_param_under_the_users_own_name_is_bound_to_the_one_that_the_nearest_scheme_needs():
    Path("fair.py").write_text(
        "import random\ndef deal2(s, c, n, bombs):\n    return random.Random(f'{s}{c}{n}').sample(range(25), bombs)\n"
    )
    call = "deal2(server_seed, client_seed, nonce, bombs)"
    fairvec("init", "--module", "fair.py", "--call", call, "--param", "bombs=2..3", "--like", "mines", status=3)
    assert rounds()["schemes/my-deal2"]["call"] == "deal2(server_seed, client_seed, nonce, mines)"


def test_a_param_whose_values_the_nearest_scheme_cannot_take_keeps_them():
    call = "tower(server_seed, client_seed, nonce, level)"
    fairvec("init", "--module", "fair.py", "--call", call, "--param", "level=EASY,HARD", "--like", "mines", status=3)
    assert rounds()["schemes/my-tower"]["call"] == call
    params = yaml.safe_load(Path("schemes/my-tower/scheme.yaml").read_text())["params"]
    assert (params["level"]["choices"], "default" in params["mines"]) == (["EASY", "HARD"], True)


def given_values(text):
    call = "echo(server_seed, client_seed, nonce, value)"
    done = fairvec("init", "--module", "fair.py", "--call", call, "--param", f"value={text}", status=2)
    assert "no part of the result changes" in done.stderr
    return set(Path("seen.txt").read_text().splitlines())


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("red, black", {"'red'", "'black'"}),
        ("-1..1,5000", {"-1", "0", "1", "5000"}),
        ("0.9..1.1", {"0.9", "1", "1.1"}),
        ("0.00000001..0.00000002", {"1e-08", "2e-08"}),
        ("[1,2]", {"[1, 2]"}),
        ('"a,b..c"', {"'a,b..c'"}),
    ],
)
def test_a_param_takes_values_and_ranges(text, values):
    assert given_values(text) == values


def test_a_wide_range_is_played_at_every_size():
    assert {len(str(int(one))) for one in given_values("1..99999")} == {1, 2, 3, 4, 5}


@pytest.mark.toolchain
def test_payouts_are_compared_for_each_bet_at_the_top_stake_from_a_table_that_is_looked_up():
    call = "guess(server_seed, client_seed, nonce, rank, side, stake)"
    params = ("--param", "rank=2..5", "--param", "side=over,under", "--param", "stake=1..1000")
    fairvec("init", "--module", "fair.py", "--call", call, *params, "--like", "dice")
    assert rounds()["schemes/my-guess"]["call"].endswith("rank, side, 1000)")
    fairvec("check")
    engine = load_scheme("schemes/my-guess").engine
    given = {"server_seed": "s", "client_seed": "c", "nonce": "1", "params": {"rank": 5, "side": "under"}}
    assert min(MAX_WORK - engine.trace(given).work for _ in range(2)) < 48  # less than one for each cell
    Path("fair.py").write_text(FAIR.replace("card < rank", "card <= rank"))
    assert "payout" in fairvec("check", status=1).stdout


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ((), "--module needs --call"),
        (("--call", "roll({seed: server_seed, nonce})"), "error: --call: "),
        (("--call", "tower(server_seed, client_seed, nonce, x)", "--param", "x=easy"), 'gave it {"x": "easy"}'),
        *(
            (("--call", "roll(server_seed, client_seed, nonce)", "--param", f"x={text}"), f"error: --param x={text}: ")
            for text in ("9..1", "1..", "1..1e5", "1..100,000", "a,,b", "[1,2")
        ),
    ],
)
def test_a_mistake_names_its_option(options, words):
    assert words in fairvec("init", "--module", "fair.py", *options, status=2).stderr


@pytest.mark.toolchain
def test_a_case_of_the_modules_own_gets_its_table_and_its_odds():
    done = fairvec(
        "init", "--module", "fair.py", "--call", "case(server_seed, client_seed, nonce, CASE)", "--like", "dice"
    )
    assert "No rule was found for result.spin: not compared." in done.stdout
    assert rounds()["schemes/my-case"]["outcome"] == {
        "result": "result.item.name",
        "multiplier": "result.item.multiplier",
    }
    fairvec("check")
    odds = fairvec("odds", "--scheme", "schemes/my-case").stdout
    assert ("98.96%" in odds, "assumes some answers" in odds) == (True, True)
    Path("fair.py").write_text(FAIR.replace('"Rifle": 0.3, "Sticker": 0.696', '"Rifle": 0.2, "Sticker": 0.796'))
    fairvec("check", status=1)


@pytest.mark.toolchain
def test_each_part_of_a_tuple_is_bound():
    init("spin", "--like", "dice")
    assert [*rounds()["schemes/my-spin"]["outcome"].values()] == ["result[0]", "result[1]"]
    fairvec("check")


@pytest.mark.toolchain
@pytest.mark.parametrize(
    "digest",
    [
        'createHmac("sha512", client).update("plinko/" + rows).update(`/${server}/${nonce}`).digest()',
        "Buffer.from(await subtle.sign('HMAC', await key(client), Buffer.from(`plinko/${rows}/${server}/${nonce}`)))",
    ],
    ids=["node", "web"],
)
def test_the_stream_is_taken_from_what_javascript_hashes(digest):
    Path("fair.mjs").write_text(f"""
        import {{ createHmac, subtle }} from "node:crypto";
        const key = (text) => subtle.importKey("raw", Buffer.from(text), {{ name: "HMAC", hash: "SHA-512" }}, false, ["sign"]);
        export async function drop(server, client, nonce, rows) {{
          if (rows % 4) throw new Error("no such board");
          const path = Array.from(({digest}).slice(0, rows), (byte) => (byte < 128 ? "L" : "R"));
          return {{ path, slot: path.filter((side) => side === "R").length }};
        }}""")  # noqa: E501
    call = "drop(server_seed, client_seed, nonce, rows)"
    fairvec("init", "--module", "fair.mjs", "--call", call, "--param", "rows=8", "--param", "rows=12", "--like", "dice")
    scheme = yaml.safe_load(Path("schemes/my-drop/scheme.yaml").read_text())
    assert (scheme["stream"]["message"], len(scheme["outcome"])) == ("plinko/{rows}/{server_seed}/{nonce}", 2)
    fairvec("check")


def test_code_that_gives_one_round_two_results_is_refused():
    assert "the same seeds gave result = " in init("restless", status=2).stderr
