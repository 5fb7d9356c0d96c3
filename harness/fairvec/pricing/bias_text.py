"""Describe the bias of a mapping."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from fairvec.core.figures import fraction, scientific, size_text, table
from fairvec.core.text import plural
from fairvec.pricing.bias import Bias
from fairvec_reference import Engine

MAX_SHOWN_WORDS = 8


def _chances(bias: Bias) -> str:
    if not bias.distance:
        return "Every value is equally likely: there is no bias."
    fair = Fraction(1, bias.size)
    rows = [
        ("least likely value", f"{fair} − {scientific(fair - bias.least)}", bias.least),
        ("most likely value", f"{fair} + {scientific(bias.most - fair)}", bias.most),
        ("distance from uniform", scientific(bias.distance), bias.distance),
    ]
    if bias.exact:
        return table((), [(name, shown, fraction(value)) for name, shown, value in rows], "<<<")
    bounds = table((), [(name, shown) for name, shown, _ in rows], "<<")
    return f"There are too many values to bisect each one, so these are bounds: the bias is no greater.\n{bounds}"


def _lines(engine: Engine, biases: Sequence[Bias]) -> Iterator[str]:
    mapping = engine.mapping
    bias = max(biases, key=lambda one: (one.distance, one.rejected, one.size))
    several = f", the most biased of {len(biases)} sizes" if bias.distance else ", among other sizes of draw"
    among = several if len(biases) > 1 else ""
    yield f"Mapping: {mapping.method}, from a word of {mapping.word_bits} bits to {size_text(bias.size)} values{among}."
    yield _chances(bias)
    if bias.rejected:
        yield f"Rejected: {plural(bias.rejected, 'word')}, from {mapping.limit(bias.size)} up."
    digits = mapping.word_bits // 4
    if 1 < len(bias.first_words) <= MAX_SHOWN_WORDS:
        firsts = enumerate(bias.first_words[1:], engine.game.lowest + 1)
        yield table((), [(f"first word of value {value}", f"{word:0{digits}x}") for value, word in firsts], "<<")
    if bias.moved is not None:
        yield f"It differs from exact scaling on {bias.moved:,} of the 2^{mapping.word_bits} words."
    if bias.clamped_from is not None:
        beyond = bias.size + engine.game.lowest
        yield f"Without the clamp, words from {bias.clamped_from:0{digits}x} would give {beyond}."


def bias_text(engine: Engine, biases: Sequence[Bias]) -> str:
    """Describe the most biased size of draw."""
    return "\n".join(_lines(engine, biases)) if biases else ""
