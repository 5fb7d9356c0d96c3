"""Choose among the values of a draw, and find the words that give them."""

from collections.abc import Sequence
from typing import TypeVar

from fairvec.core.bisecting import first
from fairvec_reference.mapping import Mapping

Item = TypeVar("Item")


def first_word(mapping: Mapping, value: int, size: int, *, binary64: bool | None = None) -> int:
    """Give the lowest word that scales to a value or more: the span, if none does. `binary64` overrides the stream."""
    exact = -(-value * (mapping.divisor if value < size else mapping.span) // size)
    if not (mapping.in_doubles if binary64 is None else binary64) or value >= size:
        return exact
    # Three roundings move a boundary by a few parts in 2^53.
    near = (exact >> 50) + 2
    low, high = max(exact - near, 0), min(exact + near, mapping.span)
    return first(lambda word: float(word) / mapping.divisor * size >= value, low, high)


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """Take all the items, or so many of them evenly spaced, the first and the last included."""
    if len(items) <= most:
        return list(items)
    return [items[at * (len(items) - 1) // max(1, most - 1)] for at in range(most)]
