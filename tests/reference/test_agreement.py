"""Python and Node agree on fresh rounds of every scheme, and of every stream with every game."""

import json
from itertools import islice

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import fairvec as api
from fairvec.core.schemes.catalogue import bundled_ids
from fairvec.core.vectors.fresh import fresh_rounds
from fairvec_reference import Engine, InvalidScheme, Mistake
from fairvec_reference.ops import answer


@pytest.mark.parametrize("scheme", bundled_ids())
def test_fresh_rounds_of_a_bundled_scheme(scheme):
    found = api.fuzz(scheme, rounds=200, seed=1)
    assert (found.passed, found.failure) == (200, None)


SEEDS = ["{server_seed}", "{server_seed:unhex}"]
STREAMS = st.fixed_dictionaries(
    {
        "hmac": st.sampled_from(["sha256", "sha512"]),
        "key": st.sampled_from([*SEEDS, "{server_seed}|{client_seed}"]),
        "message": st.sampled_from(["{client_seed}:{nonce}:{cursor}", "{cursor}é{nonce}.{client_seed:unhex}"]),
        "first_cursor": st.integers(0, 11),
        "words": st.sampled_from(["continuous", "digest-per-draw"]),
        "word_bits": st.sampled_from([8, 12, 20, 32, 52, 64, 132, 256]),
        "mapping": st.sampled_from(["scale", "scale-binary64", "scale-max", "modulo-reject"]),
        "shuffle": st.sampled_from(["remove", "swap-forward", "swap-backward"]),
    }
)


@settings(max_examples=60, suppress_health_check=[HealthCheck.filter_too_much, HealthCheck.too_slow])
@given(
    like=st.sampled_from(bundled_ids()), stream=STREAMS, exhausted=st.sampled_from(["next-digest", "highest", "refuse"])
)
def test_any_stream_with_any_game(tmp_path_factory, like, stream, exhausted):
    if (stream["words"], stream["mapping"]) == ("digest-per-draw", "modulo-reject"):
        stream = {**stream, "exhausted": exhausted}
    definition = {**api.load_scheme(like).definition, "id": "own", "stream": stream}
    try:
        engine = Engine(definition)
        for one in islice(fresh_rounds(engine, 2), 80):
            answer(engine, "round", one)
    except (InvalidScheme, Mistake):  # such as a draw among more values than a word has
        assume(False)
    path = tmp_path_factory.mktemp("own") / "own.json"
    path.write_text(json.dumps(definition))
    found = api.fuzz(path, rounds=80, seed=2)
    assert (found.passed, found.failure) == (80, None)
