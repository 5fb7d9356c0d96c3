"""The exact odds of steps are checked against playing every round, however the game is written."""

import re
from collections import Counter
from fractions import Fraction
from math import comb, prod
from pathlib import Path
from random import Random

import pytest

from fairvec import FairvecError, odds
from fairvec.pricing.odds_text import odds_text
from fairvec_reference import Mistake
from fairvec_reference.drawing import Source

SHUFFLES = ("remove", "swap-forward", "swap-backward")


class Odometer(Source):
    """Gives the values that it is set to, and then zeros."""

    def __init__(self, shuffle, start):
        super().__init__(shuffle)
        self.start = iter(start)

    def next_value(self, size):
        return next(self.start, 0)


def by_playing(scheme):
    game, paid, start = scheme.engine.steps, Counter(), []
    while True:
        source = Odometer(game.shuffle, start)
        paid[Fraction(game.written(game.play(source, None, {"stake": 1}), "payout"))] += Fraction(1, prod(source.sizes))
        start = list(source.values)
        while start and start[-1] + 1 == source.sizes[len(start) - 1]:
            start.pop()
        if not start:
            return paid
        start[-1] += 1


def paying(steps_scheme, steps, **options):
    return steps_scheme(f"{steps}\npayout = stake * x", {"payout": "decimal"}, **options)


def assert_exact(scheme):
    found = odds(scheme, {"stake": 1})
    assert not found.sample
    assert found.multipliers == by_playing(scheme)


PICKING = [
    "x = sum([p in tiles for p in picks])",
    "x = sum([t in picks for t in tiles])",
    "x = len([p for p in picks if p in tiles])",
    "x = len([t for t in sorted(tiles) if t not in picks])",
    "x = sum([1 for p in picks for t in tiles if p == t])",
    "x = 1 if any([p in tiles for p in picks]) else 0",
    "x = 1 if all([t + 1 not in picks for t in tiles]) else 0",
    "x = 2 if not [p for p in picks if p in [t + 1 for t in tiles]] else 0",
    "x = 2 if [t for t in tiles if t in picks] == [] else 0",
    "x = 5 if sorted(tiles) == sorted(picks) else 0",
    "x = min(tiles) + 10 * max(tiles)",
    "x = sorted(tiles)[1] + sorted(tiles, reverse=True)[0]",
    "x = tiles[0] * 10 + (tiles[-1] in picks)",
    "x = sum([p in tiles[:2] for p in picks]) + 4 * sum([p in tiles[2:] for p in picks])",
    "x = first([at for at, p in enumerate(picks) if p in tiles], 9)",
    "x = index(tiles, 3) if 3 in tiles else 7",
    "x = shortest(sum([double(t) / 10 for t in tiles]))",
    "x = min(tiles, key=lambda t: t % 2)",
    "board = [i in tiles for i in range(6)]\nx = sum([board[p] for p in picks])",
    "def count(a, b):\n  n = 0\n  for t in a:\n    if t in b:\n      n = n + 1\n  return n\n"
    "x = count(picks, tiles) + 10 * count(sorted(tiles), picks)",
    "def count():\n  hit = []\n  for t in tiles:\n    if t in picks:\n      hit = hit + [t]\n  return hit\n"
    "x = len(count())",
    "def walk():\n  safe = 0\n  for p in picks:\n    if p in tiles:\n      break\n    safe = safe + 1\n  return safe\n"
    "x = walk()",
    "def ok():\n  for p in picks:\n    for t in sorted(tiles):\n      if p == t:\n        return p\nx = ok() or 0.5",
]


@pytest.mark.parametrize("steps", PICKING)
def test_picks_however_they_are_written(steps_scheme, steps):
    shuffle = SHUFFLES[PICKING.index(steps) % 3]
    assert_exact(paying(steps_scheme, f"picks = [4, 1, 3]\ntiles = take(3, range(6))\n{steps}", shuffle=shuffle))


@pytest.mark.parametrize(
    "steps", [steps for steps in PICKING if steps.startswith("x = ")][:4] + PICKING[-5:-2], ids=range(7)
)
def test_a_full_board_is_still_exact(steps_scheme, steps):
    picks = [37, 2, 19, 5, 0, 3, 4, 1, 23, 11] if "board" not in steps else [0, 1, 2, 3, 4, 5]
    found = odds(paying(steps_scheme, f"picks = {picks}\ntiles = take(10, range(40))\n{steps}"))
    misses = found.multipliers[10 if "not in" in steps else 0]
    assert (found.sample, misses) == (0, Fraction(comb(40 - len(picks), 10), comb(40, 10)))


@pytest.mark.parametrize(
    "steps",
    [
        "v = draw(3001)\nx = 1 if v % 33 == 0 else min(4, floor(3000 / (v + 1)))",
        "v = draw(3001)\nm = 0 if v % 7 == 0 else floor((100 * 3001 - double(v)) / (3001 - v)) / 100\nx = 0 + (m >= 2)",
        "v = draw(4000)\nx = 0 + (v * (4000 - v) > 3999990)",  # it rises and falls, and wins only in the middle
        "v = draw(4000)\nx = 0 + (abs(v - 1234) < 2) + (v == 77) + (v % 1000 % 10 == 3)",
        "u = double(draw(2048)) / 2047\nx = 0 + ((0.99 / (1 - u) if u < 1 else 1) > 3)",
        "x = 0 + (max(1, double(draw(2000)) / 1000) * 0.1 * 3 > 0.3)",
        "x = floor(sum([draw(16) / 16 ** i for i in [1, 2, 3]]) * 7)",
        "v = draw(4096)\nx = ((v >> 2) + 1) % 33 * (v > 1000)",
        "v = draw(5000)\nx = (v // 3 * 2 - 7 & 5) * (v > 999)",
        'path = join(["LR"[draw(2)] for row in range(6)])\nx = sum([c == "R" for c in path]) + (path[1:3] == "LR")',
        "x = sum([draw(2) for row in range(7)]) * 1.5",
        "dice = sorted([draw(6) + 1 for die in range(3)])\nx = dice[1] if dice[0] != dice[2] else 30",
        'x = 9 if ["ht"[draw(2)] for flip in range(6)][:4] == ["h", "t", "t", "h"] else 0',
        "x = sum([pick in take(2, range(3)) for pick in [0, 2, 1]])",
        "def run():\n  for step in range(5):\n    if draw(3) == 0:\n      return step\n  return 8\nx = run()",
        'card = {"rank": draw(13), "suit": draw(4)}\nx = card.rank * (card.suit > 1)',
        "x = [[0, 1], [2, 3, 4], [5]][draw(3)][-1] + sum(range(draw(4)))",
        "box = [[0, 1, 2], [0, 0, 0, 5, 1], [10, 0]][draw(3)]\nx = box[draw(len(box))]",
        "a = draw(6) + 1\nb = draw(a) + 1\nx = a * draw(b) + sum([draw(a) for turn in range(2)])",
        "x = sum(take(draw(3) + 1, range(5)))",
        "a = draw(4)\nx = a * sum(take(2, [t for t in range(4) if t != a])) + (draw(a) if a else 7)",
        "x = take(2, range(draw(3) + 2))[1] + (draw([1500, 2000][draw(2)]) < 300)",
    ],
)
def test_draws_however_they_are_used(steps_scheme, steps):
    assert_exact(paying(steps_scheme, steps))


def expression(random, depth, numbers):
    """Write a random number over some names, and over the list `tiles`."""
    if not depth:
        return random.choice([*numbers, *numbers, "0", "1", "3", "0.7", "double(0.1)", "500"])
    a, b, c = (expression(random, random.randrange(depth), numbers) for _ in range(3))
    each = expression(random, depth - 1, [*numbers, "t", "t"])
    op, test = random.choice(["+", "-", "*", "+"]), random.choice(["<", "<=", "==", "!=", ">"])
    items = random.choice(["tiles", "sorted(tiles)", "tiles[:1]", f"[{a}, {b}]", "(tiles + [2])"])
    return random.choice(
        [
            f"({a} {op} {b})",
            f"({a} {random.choice(['/', '//', '%'])} {random.choice(['7', '0.3', '-3', f'(abs({b}) + 1)'])})",
            f"{random.choice(['floor', 'ceil', 'half_even', 'double', 'abs', '-'])}({a})",
            f"{random.choice(['min', 'max'])}({a}, {b})",
            f"({a} if {b} {test} {c} else {b})",
            f"({a} {test} {b} {random.choice(['and', 'or'])} {c})",
            f"({a} in {items})",
            f"{random.choice(['sum', 'len', 'any', 'all', 'prod'])}([{each} for t in {items} if t {test} {a}])",
            f"{random.choice(['min', 'max', 'sum', 'first'])}([{each} for t in {items}])",
            f"first([t for t in {items} if t {test} {a}], {b})",
        ]
    )


def random_steps(seed):
    random = Random(seed)
    draws = random.choice(["v = draw(1003)\ntiles = [1, 3]", "v = draw(5)\ntiles = take(2, range(4))"])
    y, z = expression(random, 3, ["v"]), expression(random, 2, ["v", "y"])
    return f"{draws}\ny = {y}\nx = {random.choice([f'floor({z}, 3)', f'0 + (y > {z})'])}"


@pytest.mark.parametrize("seed", range(60))
def test_random_steps(steps_scheme, seed):
    assert_exact(paying(steps_scheme, random_steps(seed)))


@pytest.mark.parametrize(
    "word",
    [
        "bits(digest(), 0, 32)",
        "integer(hex(hmac_sha512(server_seed, client_seed + ':' + text(nonce)))[:8], 16)",
        "sum([byte * 256 ** (3 - i) for i, byte in enumerate(digest(1)[4:8])])",
        "sum([draw(256) / 256 ** (i + 1) for i in range(4)]) * 2 ** 32",
        "draw(2 ** 32, cursor=3)",
    ],
)
def test_a_wide_word_however_it_is_made(steps_scheme, word):
    found = odds(paying(steps_scheme, f"x = 2 if floor(0.99 * 2 ** 32 / ({word} + 1), 2) >= 2 else 0"))
    assert (found.sample, found.multipliers[2]) == (0, Fraction(99 * 2**32 // 200, 2**32))


def test_a_wide_draw_against_the_running_total_of_some_weights(steps_scheme):
    steps = """def prize(ticket):
  total = 0
  for weight, pays in [[1, 1000], [49999, 5], [950000, 0.5]]:
    total = total + weight
    if ticket < total:
      return pays
x = prize(draw(1000000))"""
    found = odds(paying(steps_scheme, steps))
    shares = {1000: Fraction(1, 10**6), 5: Fraction(49999, 10**6), Fraction(1, 2): Fraction(95, 100)}
    assert (found.sample, found.multipliers) == (0, shares)


def test_a_bust_that_reads_the_same_hash(steps_scheme):
    steps = "top = bits(digest(), 0, 1)\nx = 1 if top == 1 and bits(digest(), 0, 256) % 3 == 0 else 0"
    assert odds(paying(steps_scheme, steps)).mean_return == Fraction((2**256 - 1) // 3 - (2**255 - 1) // 3, 2**256)


@pytest.mark.parametrize(
    "same",
    [
        "draw(2, cursor=1) == draw(2, cursor=1)",
        "[draw(2), draw(2, cursor=0)][0] == draw(2, cursor=0)",
        "draw(2) == bits(digest(), 0, 1)",
        "bits(digest(), 0, 4) % 2 == bits(digest(), 3, 2) // 2",
        "digest()[0] == hmac_sha256(server_seed, client_seed + ':' + text(nonce) + ':0')[0]",
    ],
)
def test_draws_that_read_the_same_bits_are_not_taken_as_independent(steps_scheme, same, little_work):
    assert odds(paying(steps_scheme, f"x = 1 if {same} else 0")).multipliers == {1: 1}


def test_past_the_bound_the_return_is_sampled_and_says_so(steps_scheme, little_work):
    found = odds(paying(steps_scheme, "x = floor(draw(2 ** 30) * draw(2 ** 30) / 2 ** 58, 3)"))
    low, high = found.interval
    assert found.sample > 500
    assert 0.9 < low < 1 < high < 1.1


def test_a_mistake_in_one_round_of_billions_is_found(steps_scheme):
    scheme = paying(steps_scheme, "u = draw(2 ** 32) / 2 ** 32\npoint = 1 / u\nx = 0 + (point > 2)")
    with pytest.raises(FairvecError, match="in `point`: division by zero"):
        odds(scheme)
    with pytest.raises(Mistake):
        scheme.engine.steps.settle([0], {"stake": 1})


@pytest.mark.parametrize(
    "steps",
    [
        "x = sum([draw(3) * 2 for turn in range(4)])",
        "x = sum([5 if draw(3) == 1 else 1 for turn in range(4)])",
        "x = sum([draw(3) * turn for turn in range(4)])",
        "shared = draw(3)\nx = sum([shared * 2 for turn in range(4)])",
        "shared = draw(3)\nx = sum([shared * draw(2) for turn in range(4)])",
        "x = sum([take(1, [1, 2, 4])[0] for turn in range(3)])",
        "x = sum([max([draw(2) for one in range(row + 1)]) for row in range(3)])",
    ],
)
def test_the_turns_of_a_loop_are_independent_only_if_each_draws_anew(steps_scheme, steps):
    assert_exact(paying(steps_scheme, steps))


def test_settings_that_read_a_wide_draw_alike_are_all_exact():
    assert [one.params for one in odds("bcgame-wheel").settings if one.sample] == []


def test_a_sampled_edge_is_marked_and_more_effort_gives_a_larger_sample(steps_scheme, monkeypatch):
    monkeypatch.setattr("fairvec.games.steps.odds.WORK", 40_000)
    scheme = paying(steps_scheme, "x = draw(draw(300) + 1)")
    found = odds(scheme, {"stake": 1})
    assert re.search(r"edge +≈", odds_text(found))
    assert odds(scheme, {"stake": 1}, effort=4).sample > 3 * found.sample


@pytest.mark.parametrize(
    ("items", "words"),
    [
        ("[draw(2) for turn in range(4)]", "holds 4 items."),
        ("[turn for turn in range(4) if draw(2)]", "holds about 2 items on average."),
        ("[draw(2) for turn in range(1 + draw(draw(2) + 1))]", "holds about 1 item on average."),
    ],
)
def test_a_list_of_no_fixed_length_is_said_to_be_so(steps_scheme, items, words):
    assert words in odds_text(odds(steps_scheme(f"items = {items}", {"items": ["integer"]})))


def test_a_size_of_0_that_a_round_can_come_to_is_a_mistake(steps_scheme):
    with pytest.raises(FairvecError, match="0 is not 1 or more"):
        odds(paying(steps_scheme, "x = draw(draw(3))"))


def test_fields_are_sampled_only_for_one_setting():
    assert "count=1 … count=52  not exact" in odds_text(odds("bcgame-blackjack"))
    assert odds("bcgame-blackjack", {"count": 52}).outcomes[0].sample


def test_a_payout_on_an_amount_that_is_not_named_as_a_stake_is_no_return():
    found = odds(Path(__file__).parents[1] / "faults/rewritten/three-card.yaml", {"play": True, "ante": "2.5"})
    assert found.mean_return is None
    assert "nothing says what is staked" in odds_text(found)
