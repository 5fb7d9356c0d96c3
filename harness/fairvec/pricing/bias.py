"""How far a stream's mapping is from uniform, if the words are uniform."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from fairvec.core.bisecting import first
from fairvec_reference.mapping import Mapping

MAX_BISECTION_STEPS = 350_000
"""Enough to find the first words of 25,000 values from 64 bits, over all sizes. Past it, bounds are given."""
MAX_LISTED = 64
_EXACT_BITS = 53


class Bias(NamedTuple):
    """The bias of a draw from `size` values."""

    size: int
    least: Fraction
    """The chance of the least likely value."""
    most: Fraction
    distance: Fraction
    """The total variation distance from uniform: the most that the chance of any event can be off by."""
    exact: bool = True
    """If false, `least` is a lower bound, and `most` and `distance` are upper bounds."""
    rejected: int = 0
    """How many words give no value."""
    first_words: tuple[int, ...] = ()
    """For a small scaled draw, the first word of each value."""
    moved: int | None = None
    """For binary64, the words whose value is not that of exact scaling."""
    clamped_from: int | None = None
    """For binary64, the first word that would give one value too many without the clamp."""


def _of_groups(size: int, groups: Iterable[tuple[int, Fraction]]) -> Bias:
    """Sum up groups of values, each given as how many there are and the chance of one of them."""
    present = [(count, chance) for count, chance in groups if count]
    chances = [chance for _, chance in present]
    distance = sum(count * abs(chance - Fraction(1, size)) for count, chance in present) / Fraction(2)
    return Bias(size, min(chances), max(chances), distance)


def _spread(span: int, size: int) -> list[tuple[int, Fraction]]:
    """Deal `span` equally likely numbers out to `size` values, as evenly as can be."""
    each, extra = divmod(span, size)
    return [(size - extra, Fraction(each, span)), (extra, Fraction(each + 1, span))]


def _exact_first(span: int, size: int, value: int) -> int:
    return -(-value * span // size)


def _scaled(span: int, size: int) -> Bias:
    listed = range(size) if size <= MAX_LISTED else ()
    words = tuple(_exact_first(span, size, value) for value in listed)
    return _of_groups(size, _spread(span, size))._replace(first_words=words)


def _rejecting(mapping: Mapping, size: int) -> Bias:
    """Accepted words are uniform; only a fallback for a digest with no such word can favour a value."""
    rejected = mapping.span - mapping.limit(size)
    if mapping.when_exhausted == "highest":
        fallback = [(size - 1, Fraction(0)), (1, Fraction(1))]
    elif mapping.when_exhausted == "leftover":
        fallback = _spread(1 << mapping.leftover_bits, size)
    else:
        fallback = [(size, Fraction(1, size))]
    exhausted = Fraction(rejected, mapping.span) ** mapping.words_per_digest
    groups = [(count, (1 - exhausted) / size + exhausted * chance) for count, chance in fallback]
    return _of_groups(size, groups)._replace(rejected=rejected)


def _slack(span: int) -> int:
    """Bound how many words a boundary can move: binary64 rounds twice, each time by at most 2^-53."""
    return (span >> (_EXACT_BITS - 2)) + 1


def _bisected(mapping: Mapping, size: int) -> Bias:
    span, slack = mapping.span, _slack(mapping.span)

    def first_word(value: int, near: int) -> int:
        return first(lambda word: mapping.value(word, size) >= value, max(near - slack, 0), min(near + slack, span))

    exact = [_exact_first(mapping.divisor, size, value) for value in range(size)]
    words = [first_word(value, near) for value, near in enumerate(exact)]
    widths = Counter(end - start for start, end in pairwise([*words, span]))
    return _of_groups(size, [(count, Fraction(width, span)) for width, count in widths.items()])._replace(
        first_words=tuple(words) if size <= MAX_LISTED else (),
        moved=sum(abs(word - near) for word, near in zip(words, exact, strict=True)),
    )


def _bounded(span: int, size: int) -> Bias:
    exact, off = _scaled(span, size), Fraction(2 * _slack(span), span)
    distance = min(exact.distance + size * off / 2, Fraction(1))
    return Bias(size, max(exact.least - off, Fraction(0)), exact.most + off, distance, exact=False)


def _binary64(mapping: Mapping, size: int, *, bisect: bool) -> Bias:
    span = mapping.span
    odd_part = size // (size & -size)
    if mapping.divisor == span and (span - 1) * odd_part < 2**_EXACT_BITS:  # then nothing is rounded
        return _scaled(span, size)._replace(moved=0)
    bias = _bisected(mapping, size) if bisect else _bounded(span, size)
    overflows = first(lambda word: float(word) / float(mapping.divisor) * float(size) >= size, 0, span)
    return bias._replace(clamped_from=overflows if overflows < span else None)


def mapping_bias(mapping: Mapping, sizes: Iterable[int]) -> Iterator[Bias]:
    """Yield the bias of each distinct size, smallest first."""
    steps = 0
    for size in sorted(set(sizes)):
        steps += size * _slack(mapping.span).bit_length()
        if mapping.rejects:
            yield _rejecting(mapping, size)
        elif mapping.method == "scale":
            yield _scaled(mapping.span, size)
        elif mapping.method == "modulo":
            yield _of_groups(size, _spread(mapping.span, size))
        else:
            yield _binary64(mapping, size, bisect=steps <= MAX_BISECTION_STEPS)
