"""On any steps and any stream, the arrays give each round the reference's values, or decline it."""

import operator
import os
from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

import random_steps
from fairvec import bulk
from fairvec.bulk import compression, integers
from fairvec.bulk.batch import Batch
from fairvec.bulk.columns import column_of
from fairvec.bulk.draws import Declined, Stream
from fairvec.bulk.evaluating import ArrayRounds
from fairvec.bulk.pairs import SeedPairs
from fairvec.bulk.sha import as_bytes
from fairvec.bulk.strings import Strings, TooLarge
from fairvec.core.schemes.catalogue import load_scheme
from fairvec_reference import Engine, InvalidInput, InvalidScheme
from fairvec_reference.errors import Mistake
from fairvec_reference.inputs import Seeds
from fairvec_reference.steps.syntax import identifier

TIMES = int(os.environ.get("FAIRVEC_TEST_TIMES", 1))
"""Raise it for a longer search."""
STREAM = {"hmac": "sha256", "key": "{server_seed}", "message": "{client_seed}:{nonce}:{cursor}"} | {
    "words": "continuous",
    "word_bits": 64,
    "mapping": "scale",
    "shuffle": "remove",
}
# Values that are held as arrays, where a choice among literals would be a table of the reference's own.
DRAWN = {
    "small": ["draw(5)", "draw(7) - 2"],
    "int": ["draw(2 ** 64)", "draw(2 ** 62) - 2 ** 61", "draw(2 ** 53) * draw(2 ** 50)", "draw(2 ** 64) ** 3"],
    "exact": ["draw(2001) / 200 - 5", "draw(10 ** 15) * 1e-18 * 10 ** 6", "(draw(9) - 4) / (1 + draw(7))"],
    "num": ["double(draw(2 ** 53)) / 2 ** 40", "double(draw(41) - 20) / 8", "max(1, double(draw(9)) / 4)"],
    "bool": ["draw(2) == 0"],
    "text": ["hex(digest())[: draw(5)]", "text(draw(30))", 'join(["aé"[draw(2)] for x in range(draw(3))])'],
    "bytes": ["digest()[: draw(4)]", "digest(draw(3))"],
    "nums": ["take(draw(5), range(6))", "[draw(4) / 2 for x in range(draw(4))]", "[double(draw(3)), draw(3)]"],
    "texts": ['take(draw(4), ["a", "b", "ab", "a"])', "[hex(digest())[x:] for x in range(draw(4))]"],
    "rows": ["[[draw(3), draw(3)] for x in range(draw(4))]", "[take(draw(3), range(4)) for x in range(3)]"],
}


@pytest.fixture(params=["OpenSSL", "hidden symbols"])
def either_way(request, monkeypatch):
    if request.param != "OpenSSL":
        monkeypatch.setattr(compression, "_exported", lambda symbol: None)
    compression.compression.cache_clear()
    yield
    compression.compression.cache_clear()


def batch_of(engine, seeds):
    texts = {name: Strings.of(one.text(name) for one in seeds) for name in engine.inputs.templated}
    servers, clients = (Strings.of(column) for column in list(zip(*seeds, strict=True))[:2])
    return Batch(SeedPairs(engine, servers, clients, texts), nonce=np.array([one.nonce for one in seeds], np.uint64))


def compare(rules, inputs, seen):
    """Play rounds that give the same params both ways, and count those that are played, declined and refused."""
    try:
        engine = Engine({"id": "any", "game": "steps", **rules})
        checked = [(engine.inputs.seeds(one), engine.inputs.params(one.get("params", {}))) for one in inputs]
        batch = batch_of(engine, [seeds for seeds, _ in checked])
    except (InvalidScheme, InvalidInput, Mistake):
        return
    starts = [engine.steps.start(None, None, params) for _, params in checked]
    params = {identifier(name): [start[identifier(name)] for start in starts] for name in checked[0][1]}
    rows, values = np.flatnonzero(batch.pairs.valid), {}
    while len(rows) and not values:
        try:
            given = {name: column_of(each).take(rows) for name, each in params.items()}
            found = ArrayRounds(engine.steps.program, batch.take(rows), given).finish()
            values = {name: dict(zip(rows.tolist(), column.tolist(), strict=True)) for name, column in found.items()}
        except Declined as declined:
            rows = np.delete(rows, declined.rounds)
        except (TooLarge, integers.NoShortcut):
            rows = rows[:0]
    for row, given in enumerate(inputs):
        try:
            run = engine.trace(given)
        except (InvalidInput, Mistake) as fault:
            assert row not in rows or "limit" in str(fault), (rules, given)
            seen["refused"] += 1
            continue
        seen["played" if row in rows else "declined"] += 1
        for name in engine.steps.program.named.keys() & {*run, *values} if row in rows else ():
            assert repr(values[name][row]) == repr(run[name]), (name, rules["steps"], given)


@pytest.mark.parametrize("seed", range(TIMES))
def test_any_expression(seed):
    random, seen = Random(seed), Counter()
    for _ in range(250):
        writer, lines = random_steps.Writer(random, random.choice([0, 0, 0.1])), ["at = draw(2)"]
        for kind, leaves in random_steps.LEAVES.items():
            listed = f"[{', '.join(random.choices(leaves, k=3))}][draw(3)]"
            forms = [listed, *random.choices(DRAWN.get(kind, [listed]), k=3)]
            writer.names[kind] = [f"{kind}_{at}" for at in range(len(forms))]
            lines += [f"{name} = {form}" for name, form in zip(writer.names[kind], forms, strict=True)]
        block = writer.fill(random.choice(random_steps.BLOCKS), 1).replace("\n", "\n  ")
        writer.calls["num"].append("f(<small>, <num>)")
        body = f"v = {writer.fill(writer.branch(random.choice(list(random_steps.BRANCHES))), random.randrange(3))}"
        body = f"def f(a, b):\n  {block}\n{body}" if "f(" in body else body
        steps = "\n".join([line for line in lines if line.split()[0] in f"at {body}"] + [body])
        rules = {"commitment": {"hash": "sha256", "input": "{server_seed}"}, "stream": STREAM, "steps": steps}
        inputs = [{"server_seed": "s", "client_seed": "c", "nonce": str(nonce)} for nonce in range(24)]
        compare(rules | {"outcome": {"at": "integer"}}, inputs, seen)
    assert seen["played"] > 10 * seen["declined"] and seen["played"] > 2500 and seen["refused"] > 100


@pytest.mark.parametrize("seed", range(TIMES))
def test_any_game_on_any_stream(either_way, seed):
    random, seen = Random(seed), Counter()
    for _ in range(150):
        rules, requests = random_steps.game(random)
        bets = [given["params"] for op, given in requests if op == "commit"]
        bets = [bet for bet in bets if bet.keys() == bets[0].keys()]
        seeds = [random.choice(random_steps.SEEDS[1:4]) for _ in range(6)]
        inputs = [
            {"server_seed": random.choice(seeds), "client_seed": random.choice(seeds), "params": random.choice(bets)}
            | {"nonce": str(random.choice([0, 9, 10, 2**63, 2**64 - 1, random.getrandbits(random.randrange(1, 64))]))}
            for _ in range(20)
        ]
        compare(rules, inputs, seen)
    assert seen["played"] > 4 * seen["declined"] and seen["played"] > 600


def test_commitments_of_any_kind(either_way):
    random, checked = Random(1), 0
    for _ in range(60):
        commitment, stream = random_steps.hashing(random, ["salt"])
        rules = {"params": {"salt": {"type": "text"}}, "steps": "v = hex(digest())", "outcome": {"v": "text"}}
        definition = {"id": "any", "game": "steps", "commitment": commitment, "stream": stream, **rules}
        if not bulk.knows(definition):
            assert "{nonce}" in str(commitment) or "{cursor}" in str(commitment)
            continue
        texts = [[random.randbytes(random.randrange(1, 90)).hex() for _ in range(3)] for _ in range(8)]
        engine, seeds = (
            Engine(definition),
            [Seeds(server, client, 0, (("salt", salt),)) for server, client, salt in texts],
        )
        pairs = batch_of(engine, seeds).pairs
        assert [one.tobytes().hex() for one in pairs.commitments()] == [
            engine.hashing.commitment(one[0], one) for one in seeds
        ]
        assert pairs.may_give_key_away(pairs.commitments()).tolist() == [*map(engine.hashing.commitment_is_key, seeds)]
        checked += 1
    assert checked > 20


def test_a_long_seed_gives_the_key_away():
    pairs = batch_of(load_scheme("chicken").engine, [Seeds("a" * 64, "c"), Seeds("a" * 65, "c")]).pairs
    assert pairs.may_give_key_away(pairs.commitments()).tolist() == [False, True]


@pytest.mark.parametrize("scheme", ["chicken", "primedice"])
def test_every_length_of_key_and_message(either_way, scheme):
    engine = load_scheme(scheme).engine
    seeds = [Seeds("k" * length, "m" * (300 - length), 7) for length in range(301)] + [Seeds("k", "m" * 2_000_000, 7)]
    for some in (seeds[:-1], seeds[-2:]):
        digests = as_bytes(batch_of(engine, some).states(0))[0]
        assert [row.tobytes() for row in digests] == [next(engine.hashing.stream(one, 0)) for one in some]


def test_cursors_that_gain_a_digit():
    engine = load_scheme("chicken").engine
    stream = engine.hashing.stream(Seeds("s", "c", 1), 5)
    digests = as_bytes(batch_of(engine, [Seeds("s", "c", 1)]).states(5, 120))
    assert [one.tobytes() for one in digests] == [next(stream) for _ in range(120)]


@pytest.mark.parametrize(
    ("method", "bits"),
    [
        *product(["scale", "scale-binary64", "modulo", "modulo-reject", "modulo-reject-max"], [8, 32, 52, 64]),
        *product(["scale-max"], [8, 32, 52]),
    ],
)
def test_words_beside_every_boundary(monkeypatch, method, bits):
    stream = STREAM | {"mapping": method, "word_bits": bits}
    rules = {"commitment": {"hash": "sha256", "input": "{server_seed}"}, "steps": "v = draw(2)"}
    engine = Engine({"id": "any", "game": "steps", "stream": stream, "outcome": {"v": "integer"}, **rules})
    mapping = engine.mapping
    for size in (1, 2, 6, 37, 128, 255):
        centres = [mapping.limit(size), *(mapping.span * value // size for value in (0, 1, size // 2, size))]
        near = [at + step for at in centres for step in (-2049, -1025, -1024, -513, -512, -65, -2, -1, 0, 1, 2)]
        digests = [(word << 256 - bits).to_bytes(32) for word in near if 0 <= word < mapping.assumed_from]
        batch = batch_of(engine, [Seeds("s", "c")] * len(digests))
        states = np.frombuffer(b"".join(digests), ">u4").astype(np.uint32).reshape(1, -1, 8)
        monkeypatch.setattr(batch.pairs, "states", lambda *_, states=states: states)
        rounds = np.arange(len(digests))
        drawn = Stream(batch).draw(rounds, np.full(len(rounds), size - 1, np.uint64), np.ones_like(rounds))
        assert drawn.tolist() == [next(mapping.draw([digest], [size])) for digest in digests]


@pytest.mark.parametrize("seed", range(TIMES))
def test_integers_of_every_width_stay_exact(seed):
    random = Random(seed)

    def numbers():
        most = random.choice([8, 31, 50, 61, 62, 63, 64, 65, 100, 110, 111, 112, 113, 200])
        each = (
            random.choice([1 << bits, random.getrandbits(bits)]) for bits in random.choices([most, most // 2, 1], k=12)
        )
        return [random.choice([1, -1]) * (one + random.randint(-1, 1)) for one in each]

    for _ in range(400):
        left, right = numbers(), numbers()
        held = [integers.from_objects(one) for one in (left, right)]
        for ours, operate in (
            (integers.plus, operator.add),
            (integers.minus, operator.sub),
            (integers.times, operator.mul),
        ):
            assert integers.objects(ours(*held)).tolist() == [*map(operate, left, right)]
        below = [abs(one) or 1 for one in right]
        left = random.choice([left, [one * random.getrandbits(40) + random.randint(-1, 1) for one in below]])
        found = integers.divided(integers.from_objects(left), integers.from_objects(below))
        assert [*zip(*(integers.objects(one).tolist() for one in found), strict=True)] == [*map(divmod, left, below)]


def test_a_round_that_would_not_end_is_declined(monkeypatch):
    monkeypatch.setattr("fairvec.bulk.evaluating.MAX_OPERATIONS", 5000)
    steps = "def f():\n  for a in range(9999):\n    for b in range(9999):\n      c = a + nonce\nv = f() or draw(2)"
    rules = {"commitment": {"hash": "sha256", "input": "{server_seed}"}, "stream": STREAM, "steps": steps}
    engine = Engine({"id": "any", "game": "steps", "outcome": {"v": "integer"}, **rules})
    with pytest.raises(Declined):
        ArrayRounds(engine.steps.program, batch_of(engine, [Seeds("s", "c")]), {}).finish()
