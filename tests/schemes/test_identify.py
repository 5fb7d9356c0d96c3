"""`fairvec schemes identify`. The operators here are plain Python, which shares no code with the kit."""

import csv
import hashlib
import hmac
import io
import json
import math
import re
import sys
from bisect import bisect
from collections import Counter
from random import Random

import openpyxl
import pytest

import fairvec as api
import in_process
from fairvec.history.identify.asking import Asker
from fairvec.history.identify.output import identification_lines
from fairvec.history.identify.streams import recipes
from fairvec.records.judge import Judge, RecordedRound
from fairvec_reference import Engine
from support import REAL_ROUNDS, fairvec, fairvec_json, needs_real_rounds


@pytest.fixture(autouse=True)
def _little_playing(monkeypatch):
    monkeypatch.setattr("fairvec.history.identify.search.PLAYED_ROUNDS", 300)


def mac(key, message, name="sha256"):
    return hmac.new(key.encode(), message.encode(), name).hexdigest()


def share(digits):
    return int(digits, 16) / 16 ** len(digits)


def dice_of_52_bits(s, c, n):
    return {"roll": f"{math.floor(share(mac(s, f'{c}:{n}')[:13]) * 10001) / 100:.2f}"}


def dice_with_the_nonce_in_the_key(s, c, n):
    digits = mac(f"{n}:{s}:{n}", f"{n}:{c}:{n}", "sha512")
    words = [word for at in range(0, 125, 5) if (word := int(digits[at : at + 5], 16)) < 10**6]
    return {"roll": f"{words[0] / 10**4:.4f}"}


def rounded_dice_of_a_plain_hash(s, c, n):
    return {"roll": f"{round(share(hashlib.sha256(f'{s}-{c}-{n}'.encode()).hexdigest()[:8]) * 10**4) / 100:.2f}"}


def dice_with_a_bet(s, c, n):
    roll, target, stake = int(mac(s, f"dice:{c}:{n}")[:8], 16) % 10_000, 500 + n * 37 % 9000, 100 + n % 7 * 35
    pays = 9700 * 10**4 // target * (roll <= target)
    bet = {"params": {"target": f"{target / 100:.2f}", "direction": "under", "stake": f"{stake / 100:.2f}"}}
    paid = {"multiplier": f"{pays / 10**4:.4f}", "payout": f"{stake * pays // 10**4 / 100:.2f}"}
    return bet | {"roll": f"{roll / 100:.2f}", "win": roll <= target} | paid


def capped_limbo(s, c, n):
    return {
        "multiplier": f"{min(max(math.floor(96 / (1 - share(mac(s, f'{c},{n}', 'sha512')[:12]))), 100), 50000) / 100}"
    }


def crash_that_busts_below_its_edge(s, c, n):
    u = share(mac(s, f"{c}:{n}")[:13])
    return {"multiplier": f"{1 if u < 0.08 else math.floor(100 / (1 - u)) / 100}"}


def crash_with_the_edge_on_the_share(s, c, n):
    return {"multiplier": f"{1 / (1 - share(mac(s, f'{c}:{n}')[:8]) * 0.97):.2f}"}


def unrounded_crash(s, c, n):
    return {"multiplier": repr(max(1, 2**32 / (int(mac(s, f"{c}:{n}")[:8], 16) + 1) * (1 - 0.04)))}


def crash_with_a_bust(s, c, n):
    digits, e = mac(s, c), 2**52
    top = int(digits[:13], 16)
    return {"multiplier": "0" if int(digits, 16) % 17 == 0 else str(math.floor((100 * e - top) / (e - top)) / 100)}


def mines_from_one(s, c, n):
    tiles, mines = list(range(1, 37)), 1 + n % 6
    for turn in range(mines):
        other = turn + int(mac(s, f"{c}_{n}_{turn + 1}")[:16], 16) % (36 - turn)
        tiles[turn], tiles[other] = tiles[other], tiles[turn]
    return {"bombs": mines, "tiles": sorted(tiles[:mines])}


def mines_from_the_end_of_a_shuffle(s, c, n):
    tiles = list(range(25))
    for at in range(24, 0, -1):
        other = math.floor(share(mac(s, f"{c}:{n}:{24 - at}")[:8]) * (at + 1))
        tiles[at], tiles[other] = tiles[other], tiles[at]
    return {"tiles": tiles[-3:]}


def mines_drawn_until_they_differ(s, c, n):
    draws = (int(mac(s, f"{c}:{n}:{at}")[:8], 16) % 25 for at in range(200))
    return {"bombs": 1 + n % 12, "tiles": sorted([*dict.fromkeys(draws)][: 1 + n % 12])}


def keno_drawn_until_they_differ(s, c, n):
    draws = (math.floor(share(mac(s, f"{c}-{n}-{at}")[:8]) * 40) + 1 for at in range(200))
    return {"drawn": [*dict.fromkeys(draws)][:10]}


def plinko_with_its_own_table(s, c, n):
    bucket = sum(byte % 2 for byte in bytes.fromhex(mac(s, f"{c}:{n}"))[:8])
    return {"params": {"rows": 8}, "bucket": bucket, "multiplier": str([7, 3, 1.4, 0.8, 0.35][min(bucket, 8 - bucket)])}


def mines_by_the_cursor_of_each_place(s, c, n):
    tiles = list(range(25))
    for at in range(24, 0, -1):
        other = int(mac(s, f"{c}:{n}:{at}")[:8], 16) % (at + 1)
        tiles[at], tiles[other] = tiles[other], tiles[at]
    return {"tiles": tiles[:3]}


def keno_by_sorting_keys(s, c, n):
    digits = "".join(mac(s, f"{c}:{n}:{at}") for at in range(5))
    return {"drawn": sorted(sorted(range(40), key=lambda at: digits[8 * at : 8 * at + 8])[:10])}


def ticket_of_a_double(s, c, n):
    return {"ticket": int(float(int(mac(s, f"{c}:{n}")[:15], 16))) % 100_000 + 1}


def share_of_the_highest_word(s, c, n):
    return {"share": repr(int(mac(s, f"{s}-{c}-{n}")[:8], 16) / 0xFFFFFFFF)}


def coins(s, c, n):
    return {"flips": ["heads" if mac(s, f"{c}:{n}:{at}")[0] >= "8" else "tails" for at in range(1, 5)]}


def played(operator, count, seed=0):
    random, has_nonce = Random(seed), operator is not crash_with_a_bust
    for nonce in range(count):
        given = {"server_seed": random.randbytes(32).hex(), "client_seed": "me"}
        yield given | ({"nonce": str(nonce)} if has_nonce else {}) | operator(*given.values(), nonce)


def identified(rows, **options):
    return api.identify(io.BytesIO("\n".join(map(json.dumps, rows)).encode()), **options)


def statuses(definition, rows):
    judge, found = Judge(Engine(definition)), Counter()
    for row in rows:
        sent = row | row.get("params", {})
        params = {name: sent[name] for name in judge.engine.inputs.known if name in sent}
        claim = {name: row[name] for name in judge.engine.fields}
        found[judge.judge(RecordedRound(row | {"params": params}, claim)).status] += 1
    return found


@pytest.mark.parametrize(
    "operator",
    [
        dice_of_52_bits,
        dice_with_the_nonce_in_the_key,
        rounded_dice_of_a_plain_hash,
        dice_with_a_bet,
        capped_limbo,
        crash_that_busts_below_its_edge,
        crash_with_the_edge_on_the_share,
        unrounded_crash,
        crash_with_a_bust,
        mines_from_one,
        mines_from_the_end_of_a_shuffle,
        mines_drawn_until_they_differ,
        keno_drawn_until_they_differ,
        plinko_with_its_own_table,
        coins,
        mines_by_the_cursor_of_each_place,
        keno_by_sorting_keys,
        ticket_of_a_double,
        share_of_the_highest_word,
    ],
)
def test_an_unknown_scheme_is_found_and_accuses_only_a_wrong_round(operator):
    found = identified(played(operator, 40))
    assert (found.status, found.left_out) == ("identified", ())
    later = list(played(operator, 500, seed=1))
    honest = statuses(found.fits[0].definition, later)
    assert (honest["mismatch"], honest["match"] > 460) == (0, True)
    swapped = [row | {"client_seed": "you"} for row in later[:200]]
    assert statuses(found.fits[0].definition, swapped)["mismatch"] > 100


def test_the_width_of_a_word_that_the_rounds_do_not_fix_accuses_no_one(tmp_path):
    definition = identified(played(dice_of_52_bits, 40)).fits[0].definition
    seed = "5" * 64
    nonce = 118_147  # the first 32 bits and the first 52 give different rolls
    row = {"server_seed": seed, "client_seed": "me", "nonce": str(nonce)} | dice_of_52_bits(seed, "me", nonce)
    assert statuses(definition, [row]) == {"not-compared": 1}
    del definition["stream"]["assumed"]
    assert statuses(definition, [row]) == {"mismatch": 1}


def test_a_limit_of_rejection_that_no_round_reached_is_marked():
    def dice(s, c, n):
        return {"roll": f"{int(mac(s, f'{c}:{n}')[:8], 16) % 10_000 / 100:.2f}"}

    found = identified(played(dice, 12))
    assert "draw(10000) / 100" in found.fits[0].definition["steps"]
    assert found.fits[0].definition["stream"]["assumed"]["words_from"] == "4294000000"
    assert "what becomes of a word from 4294000000 up" in found.unfixed


def test_the_order_of_the_rows_does_not_matter():
    rows = list(played(mines_from_one, 8))
    assert identified(rows) == identified(rows[::-1])


def test_another_bust_modulus_is_named():
    assert "The bust modulus is 17, not 25." in identified(played(crash_with_a_bust, 60)).notes


def test_with_no_answer_the_layer_that_fits_is_named():
    def squared(s, c, n):
        x = 1 - share(mac(s, f"{c}:{n}")[:13])
        return {"multiplier": f"{max(1, (0.99 - x * x / 10) / x):.2f}"}

    lines = list(identification_lines(found := identified(played(squared, 40), like=["limbo"])))
    assert (found.status, found.closest) == ("none", None)
    assert lines[1].startswith("The digests fit")
    rows = [row | {"client_seed": "you"} for row in played(dice_of_52_bits, 12)]
    assert list(identification_lines(identified(rows, like=["dice"])))[1].startswith("No layer fits")


def test_a_column_that_no_rule_gives_is_no_pass():
    rows = [row | {"win": at % 2 == 0} for at, row in enumerate(played(dice_with_a_bet, 20))]
    found = identified(rows, like=["dice"], columns={"multiplier": "", "payout": ""})
    assert (found.status, found.left_out, [*found.fits[0].definition["outcome"]]) == ("partial", ("win",), ["roll"])


def test_an_engine_is_asked_for_the_rounds_that_tell_more():
    def ask(given):
        return {"result": capped_limbo(given["server_seed"], given["client_seed"], given["nonce"])["multiplier"]}

    assert "min(point, 500)" not in identified(played(capped_limbo, 40)).fits[0].definition["steps"]
    assert "min(point, 500)" in Asker(ask).identify(["limbo"]).fits[0].definition["steps"]


def test_an_adapter_is_asked_for_its_scheme(tmp_path):
    adapter = f"{sys.executable} -m fairvec serve python"
    arguments = ("schemes", "identify", "--scheme", "stake-roulette", "--impl", adapter, "--like", "betkyo-roulette")
    done = fairvec(*arguments, "--out", tmp_path / "found")
    assert "Asking for" in done.stderr
    assert api.load_scheme(tmp_path / "found").definition["stream"]["message"] == "{client_seed}:{nonce}:{cursor}"


def record(path, definition, count, params=None):
    engine, lines = Engine(definition), []
    for nonce in range(count):
        given = {"server_seed": "a1" * 32, "client_seed": "me", "nonce": str(nonce), "params": params or {}}
        lines.append(json.dumps({**given, **engine.commit(given), **engine.round(given)}))
    path.write_text("\n".join(lines))
    return path


@needs_real_rounds
@pytest.mark.parametrize("scheme", ["bcgame-crash", "duel-dice", "housebets-road", "stake-keno", "stake-pump"])
def test_recorded_rounds_lead_to_their_scheme(scheme):
    found = api.identify(REAL_ROUNDS / f"{scheme}.jsonl")
    assert (scheme, {}) in [(fit.like, fit.changes) for fit in found.fits]


@pytest.mark.parametrize(("scheme", "params"), [("stake-mines", {"mines": 5}), ("chicken", {})])
def test_a_known_game_on_another_stream_is_found_and_written(tmp_path, scheme, params):
    model = api.load_scheme(scheme).definition
    changes = {"key": "{server_seed:unhex}", "message": "{client_seed}-{nonce}-{cursor}"}
    rounds = record(tmp_path / "rounds.jsonl", model | {"stream": model["stream"] | changes}, 4, params)
    found = fairvec_json("schemes", "identify", rounds, "--out", tmp_path / "found")
    assert found["fits"][0]["like"] == scheme
    assert found["fits"][0]["changes"] == {f"stream.{key}": value for key, value in changes.items()}
    assert "4 match" in fairvec("audit", rounds, "--scheme", tmp_path / "found").stdout


def test_the_rules_of_a_hand_written_game_must_fit_too(tmp_path):
    found = api.identify(record(tmp_path / "rounds.jsonl", api.load_scheme("chinchiro-street").definition, 60))
    assert (found.status, [fit.like for fit in found.fits]) == ("identified", ["chinchiro-street"])


def test_too_few_rounds_are_said_to_be_so(tmp_path):
    definition = api.load_scheme("stake-roulette").definition
    assert "Too few" in fairvec("schemes", "identify", record(tmp_path / "one.jsonl", definition, 1), status=3).stdout
    assert api.identify(record(tmp_path / "five.jsonl", definition, 5)).status == "identified"


def test_a_spreadsheet_with_one_wrong_round_fits_nothing(tmp_path):
    engine = api.load_scheme("stake-dice").engine
    rolls = [engine.round({"server_seed": "007", "client_seed": "c", "nonce": str(n)})["roll"] for n in range(4)]
    rows = "Bets\nServer Seed;Client Seed;Nonce;Roll\n" + "".join(
        f"007;c;{n};{roll.replace('.', ',')}\n" for n, roll in enumerate(rolls)
    )
    assert fairvec_json("schemes", "identify", "-", input=rows)["fits"][0]["like"] == "stake-dice"
    found = fairvec_json("schemes", "identify", "-", "--like", "stake-dice", input=rows + "007;c;4;1,00\n", status=3)
    assert found["closest"] == {"scheme": "stake-dice", "rounds": 4}


def test_a_missing_param_is_named():
    rows = [{key: one for key, one in row.items() if key != "bombs"} for row in played(mines_from_one, 8)]
    found = identified([row | {"client_seed": "you"} for row in rows], like=["mines"])
    assert (found.status, "needs mines" in found.notes[-1]) == ("none", True)


@pytest.mark.parametrize(
    ("rows", "message"),
    [("roll\ns,c,x,5", ":2: nonce"), ("tiles\ns,c,1,[]", "no round has a value"), ("\ns,c,1,", "no column is")],
)
def test_rows_that_cannot_be_read_are_refused(rows, message):
    with pytest.raises(api.FairvecError, match=message):
        api.identify(io.BytesIO(f"server_seed,client_seed,nonce,{rows}\n".encode()), like=["dice", "mines"])


def test_an_export_is_read_with_the_options_of_audit(tmp_path):
    engine = api.load_scheme("stake-dice").engine
    rolls = [engine.round({"server_seed": "s", "client_seed": "007", "nonce": str(n)})["roll"] for n in range(4)]
    secret = [f";{nonce};1.00" for nonce in range(300)]
    export = tmp_path / "bets.csv"
    export.write_text("\n".join(["Server Seed;Nonce;Result", *secret, *(f"s;{n};{r}" for n, r in enumerate(rolls))]))
    command = ("schemes", "identify", export, "--client-seed", "007", "--like", "stake-dice")
    assert "--column roll=Result" in fairvec(*command).stdout
    found = fairvec_json(*command, "--column", "roll=Result")
    assert (found["rounds"], found["fits"][0]["like"]) == (4, "stake-dice")
    assert "Did you mean roll?" in fairvec(*command, "--column", "rol=Result", status=2).stderr
    assert "no column is named 'Outcome'" in fairvec(*command, "--column", "roll=Outcome", status=2).stderr


def test_a_sheet_and_a_server_seed_can_be_named(tmp_path):
    engine, book = api.load_scheme("stake-dice").engine, openpyxl.Workbook()
    book.active.append(["client seed", "nonce", "roll"])
    book.active.append(["me", 0, "1.00"])
    sheet = book.create_sheet("Bets")
    sheet.append(["client seed", "nonce", "roll"])
    for nonce in range(8):
        sheet.append(
            ["me", nonce, engine.round({"server_seed": "s", "client_seed": "me", "nonce": str(nonce)})["roll"]]
        )
    book.save(path := tmp_path / "rounds.xlsx")
    found = fairvec_json("schemes", "identify", path, "--sheet", "Bets", "--server-seed", "s", "--like", "stake-dice")
    assert found["fits"][0]["like"] == "stake-dice"


@pytest.mark.parametrize(
    ("header", "cells", "step"),
    [
        ("Pick,Landed", lambda word: [("Heads", "Tails")[word // 7 % 2], ("Heads", "Tails")[word % 2]], "draw(2)"),
        ("Multiplier,Rolled", lambda word: ["1.98", f"{word % 10_001 / 100:.2f}"], "draw(10001) / 100"),
        ("Crashed At,Status", lambda word: [f"{max(1, 97 * 2**32 // (2**32 - word) / 100)}x", "Paid out"], "0.97 / x"),
    ],
)
def test_a_result_of_an_unknown_name_is_found_among_dates_and_other_columns(header, cells, step):
    lines = [f"Server Seed,Client Seed,Nonce,{header},Date,Ref"]
    for nonce in range(40):
        result = cells(int(mac("ab" * 32, f"me:{nonce}")[:8], 16))
        lines.append(",".join(["ab" * 32, "me", str(nonce), *result, f"2026-03-01 10:{nonce:02}", f"{nonce:020x}"]))
    found = api.identify(io.BytesIO("\n".join(lines).encode()), like=["dice", "limbo"])
    assert step in found.fits[0].definition["steps"]


def test_a_list_in_no_order_is_found_as_a_set():
    def as_a_set(s, c, n):
        row = mines_from_one(s, c, n)
        return {"bombs": row["bombs"], "spots": Random(n).sample(row["tiles"], row["bombs"])}

    definition = identified(played(as_a_set, 40), like=["dice"]).fits[0].definition
    assert definition["unordered"] == ["spots"]
    assert statuses(definition, played(as_a_set, 100, seed=1)) == {"match": 100}


def test_with_no_answer_the_columns_that_were_tried_are_named():
    rows = [row | {"client_seed": "you"} for row in played(dice_of_52_bits, 12)]
    assert "Tried as the result: roll." in list(identification_lines(identified(rows, like=["dice"])))[-1]


def test_a_known_column_that_fits_nothing_is_no_pass_though_another_is_found():
    rows = [row | {"ticket": row["roll"], "roll": f"{at}.25"} for at, row in enumerate(played(dice_of_52_bits, 20))]
    found = identified(rows, like=["dice"])
    assert (found.status, "Not compared: roll." in found.notes) == ("partial", True)


def test_a_number_that_cannot_be_read_is_named():
    rows = "".join(f"s,c,{nonce},{nonce or 'x'}\n" for nonce in range(9))
    found = api.identify(io.BytesIO(f"server_seed,client_seed,nonce,ticket\n{rows}".encode()))
    assert "`ticket` cannot be read on line" in found.notes[0]


SKINS = ["P250 | Sand Dune", "AK-47 | Redline (Field-Tested)", "Glock-18 | Fade", "Karambit"]


def skin(word, ends=(60_000, 90_000, 99_000)):
    return SKINS[bisect(ends, word % 100_000)]


def exported(path, cells, count, seed):
    random = Random(seed)
    with path.open("w", newline="") as file:
        for nonce in range(count):
            server = random.randbytes(32).hex()
            row = {"Server Seed": server, "Client Seed": "me", "Nonce": nonce}
            row |= cells(int(mac(server, f"me:{nonce}")[:8], 16), nonce)
            csv.writer(file).writerows([*[row] * (not nonce), row.values()])
    return path


TABLES = {
    "a coin with an edge": lambda word, n: {"Side": "heads" if word / 2**32 < 0.498 else "tails"},
    "tickets": lambda word, n: {"Item": skin(word)},
    "a ticket and its item": lambda word, n: {"Ticket": f"{word % 100_000 + 1:,}", "Item Name": skin(word)},
    "an item or none": lambda word, n: {"Ticket": word % 100_000, "Item": skin(word).removeprefix(SKINS[0])},
    "weights": lambda word, n: {"Multiplier": ["0", "1.5", "0.5", "20"][bisect([41, 70, 96], word / 2**32 * 99.5)]},
    "segments": lambda word, n: {"Colour": "green" if (at := word * 15 >> 32) == 4 else ("red", "black")[at % 2]},
    "cases": lambda word, n: {"Case": f"case {n % 2}", "Item": skin(word, (30_000 + n % 2 * 20_000, 70_000, 90_000))},
    "reels": lambda word, n: {
        "Reels": [["lemon", "bell", "seven"][bisect([150, 220], byte)] for byte in word.to_bytes(4)]
    },
}


@pytest.fixture
def _usual_recipes(monkeypatch):
    monkeypatch.setattr("fairvec.history.identify.search.recipes", lambda inputs: recipes(inputs)[:40])


@pytest.mark.usefixtures("_usual_recipes")
@pytest.mark.parametrize("kind", TABLES)
def test_a_table_is_found_and_accuses_only_a_wrong_round(tmp_path, kind):
    rounds = exported(tmp_path / "first.csv", TABLES[kind], 400, 0)
    shown = in_process.fairvec("schemes", "identify", rounds, "--like", "dice", "--out", tmp_path / "found").stdout
    assert "outside the ranges that rounds showed" in shown
    assert "Not compared" not in shown

    def audited(cells, count):
        later = exported(tmp_path / "later.csv", cells, count, 1)
        text = in_process.fairvec(
            "audit", later, "--scheme", tmp_path / "found", "--decimal-mark", ".", status=None
        ).stdout
        return [int(one.replace(",", "")) for one in re.findall(r"([\d,]+) match, ([\d,]+) mismatch", text)[-1]]

    matches, mismatches = audited(TABLES[kind], 1000)
    assert (matches > 900, mismatches) == (True, 0)
    if kind == "a ticket and its item":
        assert audited(lambda word, n: TABLES[kind](word, n) | {"Item Name": SKINS[0]}, 30)[1] > 5


@pytest.mark.parametrize(
    "cells",
    [
        lambda word, n: {"Item": skin(Random(n).getrandbits(32))},
        lambda word, n: {"Multiplier": [0, 2, 0, 5, 0][bisect([0.313, 0.457, 0.771, 0.849], word / 2**32)]},
    ],
    ids=["unrelated", "a blank between the prizes"],
)
@pytest.mark.usefixtures("_usual_recipes")
def test_a_table_that_the_rounds_do_not_pin_down_is_not_claimed(tmp_path, cells):
    rounds = exported(tmp_path / "rounds.csv", cells, 100, 0)
    assert "can take 400 rounds" in in_process.fairvec("schemes", "identify", rounds, "--like", "dice", status=3).stdout


@pytest.mark.usefixtures("_usual_recipes")
def test_rows_that_repeat_are_no_evidence_for_a_table(tmp_path):
    rounds = exported(tmp_path / "rounds.csv", TABLES["weights"], 8, 0)
    header, *rows = rounds.read_text().splitlines()
    rounds.write_text("\n".join([header, *rows * 10]))
    assert in_process.fairvec_json("schemes", "identify", rounds, "--like", "dice", status=3)["fits"] == []


def test_a_weighted_coin_is_not_taken_for_a_fair_one():
    def ask(given):
        return {
            "result": "heads"
            if share(mac(given["server_seed"], "{client_seed}:{nonce}".format(**given))[:8]) < 0.499
            else "tails"
        }

    assert '[499000000, "tails"' in Asker(ask).identify(["dice"]).fits[0].definition["steps"]
