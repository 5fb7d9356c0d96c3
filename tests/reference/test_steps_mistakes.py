"""Mistakes, limits and assumptions in a scheme's steps, as a user of a scheme file meets them."""

import json
import textwrap

import pytest

import fairvec as api
from support import fairvec

HEAD = """\
format: 1
id: own
commitment: {hash: sha256, input: "{server_seed}"}
stream:
  hmac: sha256
  key: "{server_seed}"
  message: "{client_seed}:{nonce}:{cursor}"
  words: continuous
  word_bits: 32
  mapping: scale
  shuffle: remove
game: steps
params:
  stake: {type: decimal, places: 8, optional: true}
  cap: {type: decimal, optional: true}
steps: |
  roll = draw(100)
"""
FIRST = HEAD.count("\n") + 1
ROUND = {"server_seed": "s", "client_seed": "c", "nonce": "1"}


def write(tmp_path, steps, outcome="{roll: integer}", head=HEAD):
    path = tmp_path / "own.yaml"
    path.write_text(f"{head}{textwrap.indent(steps, '  ')}\noutcome: {outcome}\n", encoding="utf-8")
    return path


def refusal(path):
    with pytest.raises(api.FairvecError) as caught:
        api.load_scheme(path)
    return caught.value


@pytest.mark.parametrize(
    ("steps", "line", "words"),
    [
        ("x = rol + 1", 0, "in `x`: `rol` is no input, param or earlier step. Did you mean roll?"),
        ("x = round(roll, 2)", 0, "Did you mean half_up?"),
        ("\n# a comment\nx = (1 +", 2, "was never closed"),
        ("roll = 1", 0, "each is given once"),
        ("stake = 1", 0, "each is given once"),
        ("x = floor()", 0, "floor(x, [places])"),
        ("x = [1, 2][roll + 2]", 0, "among 2 items"),
        ('x = {"low": 1}["high"]', 0, "its keys are ['low']"),
        ('x = "a" + roll', 0, "cannot add text and an integer"),
        ("x = 1 / (roll - roll)", 0, "in `x`: division by zero"),
        ("x = double(10) ** (400 + roll)", 0, "too large for a double"),
        ("x = draw(2 ** 32 + 1)", 0, "at most 4294967296 values"),
        ("def f(a):\n    b = a\n    return b[0]\nx = f(roll)", 2, "in `x`"),
        ("def f(a):\n    if a < 0:\n        b = 1\n    return b\nx = f(roll)", 3, "`b` has no value"),
        ("def f(a):\n    return f(a)", 1, "nor a function defined above"),
        ("def f(a):\n    while a:\n        a = 0", 1, "no `while`"),
        ("def f(a):\n    a[0] = 1", 1, "nothing changes in place"),
        ("def f(a):\n    a.append(1)", 1, "no methods"),
        ("if roll:\n    x = 1", 0, "only in a `def`"),
        ("import os", 0, "no `import`"),
        ('x = __import__("os")', 0, "neither built in"),
        ('x = open("own.yaml")', 0, "neither built in"),
        ("x = server_seed.__class__", 0, "an integer is needed"),
        ("x = [].__class__.__base__", 0, "an integer is needed"),
        ("x = (lambda: 1)()", 0, "call a function by its name alone"),
        ('x = f"{roll}"', 0, "no f-strings"),
        ("x = (y := 1)", 0, "not in the language"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, steps, line, words):
    error = refusal(write(tmp_path, steps))
    assert words in str(error)
    assert error.line == FIRST + line


DOUBLING = "\n".join(f"x{n + 1} = [x{n}, x{n}]" for n in range(60))
CALLING = "\n".join(f"def f{n + 1}(a):\n    return f{n}(a) + f{n}(a)" for n in range(25))
ENDLESS = [
    "x = 9 ** 9 ** 9 ** 9",
    "x = 1 << 10 ** 12",
    "x = 1e999999999",
    "x = {a * (2 ** 61 - 1): 0 for a in range(20000)}",
    "x = range(10 ** 12)",
    "x = [0] * 10 ** 12",
    'x = "a" * 10 ** 12',
    "x = comb(10 ** 12, 10 ** 6)",
    "x = combinations(range(100), 50)",
    "x = floor(1 / 3, 10 ** 9)",
    "x = to_bytes(1, 10 ** 12)",
    "x = [a + b for a in range(99999) for b in range(99999) if a < 0]",
    "x = sum([1 / (a + 1) for a in range(99999)])",
    "x = [[a / 7 + b / 3 < 0 for a in range(300)] == [] for b in range(9999)]",
    "x = [draw(2) for a in range(99999)]",
    "x = [digest(a) == 0 for a in range(99999)]",
    'T = "a" * 999999\nx = [sha512(T + text(a)) for a in range(9999)]',
    'T = "a" * 999999\nx = join([T for a in range(9999)])',
    'T = "a" * 99999\nx = ["a" * 5000 + text(a) in T for a in range(9999)]',
    "L = range(99999)\nx = [len(sorted(L, key=lambda b: -b / (a + 2))) for a in L]",
    "L = [a / 3 for a in range(9999)]\nx = [a + 0.1 in L for a in L]",
    "B = 3 ** 2500 / 7 ** 1400\nx = [B * (a + 1) / B == 0 for a in range(50000)]",
    "B = 3 ** 2500\nx = [len(text(B + a)) for a in range(50000)]",
    f"x0 = [roll]\n{DOUBLING}",
    f"def f0(a):\n    return a\n{CALLING}\nx = f25(roll)",
    "def f(a):\n    for i in range(99):\n        a = a * a + 2\n    return a\nx = f(roll)",
    "def f(a):\n    for i in range(99):\n        a = a + a\n    return a\nx = f([roll])",
    "def f(a):\n    for i in range(9999):\n        a = [a]\n    return a\nx = f(roll)",
    "def f(a):\n    for i in range(99999):\n        for j in range(99999):\n            a = a + 1\nx = f(roll)",
    "x = " + "[" * 150 + "]" * 150,
    "x = " + "-" * 20000 + "1",
    "x = " + "+".join(["roll"] * 20000),
    "x = [" + "1," * 200000 + "]",
]


@pytest.mark.parametrize("steps", ENDLESS, ids=range(len(ENDLESS)))
def test_what_would_not_end_or_would_fill_memory_is_refused(tmp_path, steps):
    assert any(words in str(refusal(write(tmp_path, steps))) for words in ("limit", "too long", "too deep", "not from"))


def test_a_mistake_that_one_input_brings_out_is_exit_2_with_that_input(tmp_path):
    path = write(tmp_path, "x = 1 / (nonce - 77)")
    seeds = ["--server-seed", "s", "--client-seed", "c", "--nonce", "77"]
    said = fairvec("verify", "--scheme", path, *seeds, status=2).stderr
    assert f"own.yaml:{FIRST}: in `x`: division by zero" in said
    assert '"nonce": "77"' in said


def test_a_field_must_end_as_a_decimal(tmp_path):
    error = refusal(write(tmp_path, "x = (3 * roll + 1) / 3", "{x: decimal}"))
    assert (error.line, "round it" in error.message) == (FIRST, True)


def test_a_step_that_names_an_absent_param_is_absent_unless_it_asks(tmp_path):
    steps = "def doubled():\n    return 2 * stake\ngross = doubled()\npayout = min(gross, cap) if given(cap) else gross"
    engine = api.load_scheme(write(tmp_path, steps, "{payout: decimal}")).engine
    assert engine.round(ROUND) == {}
    assert engine.round({**ROUND, "params": {"stake": "3"}}) == {"payout": "6.00"}
    assert engine.round({**ROUND, "params": {"stake": "3", "cap": "4.5"}}) == {"payout": "4.50"}


@pytest.mark.parametrize(
    ("steps", "allowed", "ruled_out"),
    [
        ("x = stake", [], ["2"]),
        ("x = assume(stake, 2 * stake)", ["2"], ["3"]),
        ("x = 1 + assume(stake)", ["99"], []),
        ("T = [1, assume(5)]\nx = T[0] * stake", [], ["5"]),
        ("T = [1, assume(5)]\nx = T[1] * stake", ["7"], []),
        ("x = rounded(stake * 2 / 3, 4, 2)", ["0.6667", "0.66", "0.67", "0.6666666666666667"], ["0.667", "0.65", "0"]),
        ("x = approximately(stake, 0.001)", ["1.001", "0.9995"], ["1.0011", "1e9999", "many"]),
    ],
)
def test_only_what_is_assumed_may_differ(tmp_path, steps, allowed, ruled_out):
    engine = api.load_scheme(write(tmp_path, steps, "{roll: integer, x: decimal}")).engine
    given = {**ROUND, "params": {"stake": "1"}}
    right = engine.round(given)
    assert [x for x in allowed + ruled_out if engine.allows("round", given, {**right, "x": x})] == allowed
    assert not engine.allows("round", given, {**right, "roll": right["roll"] + 1})


def test_a_stream_may_leave_high_words_open(tmp_path):
    head = HEAD.replace("  shuffle: remove", '  assumed: {words_from: "4000000000"}')
    engine = api.load_scheme(write(tmp_path, "", head=head)).engine
    for word, is_open in ((3_999_999_999, False), (4_000_000_000, True)):
        assert engine.allows("map", {"digests": [f"{word:08x}" * 8]}, {"values": [0] * 8}) == is_open


def test_a_weak_scheme_is_valid_and_its_weakness_is_named(tmp_path):
    head = HEAD.replace("{client_seed}:", "{client_seed}").replace("bits: 32", "bits: 8").replace("scale", "modulo")
    found = json.loads(fairvec("validate", write(tmp_path, "", head=head), "--format", "json").stdout)
    assert [line.partition(",")[0] for line in found["weaknesses"]] == [
        "own: Nothing separates {client_seed} from {nonce}",
        "own: No word is rejected",
    ]
