from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairvec.pricing import bias as biases
from fairvec.pricing.bias import mapping_bias
from fairvec_reference.mapping import Mapping


def mapping(method, bits, digest_size=32, **stream):
    return Mapping({"mapping": method, "word_bits": bits, "words": "digest-per-draw", **stream}, digest_size)


def assert_counted(found, values):
    counts = Counter(values)
    chances = [Fraction(counts[value], counts.total()) for value in range(found.size)]
    assert (found.least, found.most) == (min(chances), max(chances))
    assert found.distance == sum(abs(chance - Fraction(1, found.size)) for chance in chances) / 2


@given(st.sampled_from(["scale", "scale-binary64", "scale-max", "modulo-reject"]), st.integers(2, 256))
def test_bias_equals_a_count_of_every_word(method, size):
    stream = mapping(method, 8)
    [found] = mapping_bias(stream, [size])
    accepted = [word for word in range(256) if not stream.rejects or stream.accepts(word, size)]
    assert_counted(found, [stream.value(word, size) for word in accepted])
    assert found.rejected == 256 - len(accepted)


@pytest.mark.parametrize("exhausted", ["highest", "leftover", "next-digest"])
@pytest.mark.parametrize("size", [7, 1500])
def test_a_fallback_equals_a_count_of_every_digest(exhausted, size):
    stream = mapping("modulo-reject", 12, digest_size=2, exhausted=exhausted)
    [found] = mapping_bias(stream, [size])
    assert_counted(found, [value for at in range(2**16) for value in stream.draw([at.to_bytes(2)], [size])])
    assert bool(found.distance) == (exhausted != "next-digest")


@given(st.sampled_from([52, 56, 64, 128]), st.integers(2, 40))
def test_binary64_boundaries_are_the_mappings_own(bits, size):
    stream = mapping("scale-binary64", bits)
    [found] = mapping_bias(stream, [size])
    assert len(found.first_words) == size
    for value, word in list(enumerate(found.first_words))[1:]:
        assert (stream.value(word - 1, size), stream.value(word, size)) == (value - 1, value)


def test_a_large_binary64_draw_gets_bounds_that_hold(monkeypatch):
    stream = mapping("scale-binary64", 64)
    [exact] = mapping_bias(stream, [1001])
    monkeypatch.setattr(biases, "MAX_BISECTION_STEPS", 1000)
    [bounded] = mapping_bias(stream, [1001])
    assert (exact.exact, bounded.exact) == (True, False)
    assert bounded.least <= exact.least < exact.most <= bounded.most
    assert exact.distance <= bounded.distance < Fraction(1, 10**11)
