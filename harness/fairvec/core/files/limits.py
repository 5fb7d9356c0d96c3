"""The limits on a scheme, vector, config or known-failure file (docs/formats.md#limits)."""

from gc import get_referents
from itertools import compress
from typing import Any

MAX_FILE_BYTES = 32 * 2**20
BYTES_A_VALUE = 8
"""A file may hold one value for so many bytes of its size limit: parsed, a value takes 10 to 50 times its text."""
MAX_DEPTH = 32
MAX_ALIASED_NODES = 100_000
MAX_INTEGER_DIGITS = 200
_HOLDERS = frozenset({dict, list})

Where = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""


def too_deep(value: object, limit: int = MAX_DEPTH) -> bool:
    """Tell whether lists and objects nest past the limit."""
    level: list[Any] = [value] if isinstance(value, dict | list) else []
    for _ in range(limit):
        children = get_referents(*level)  # all their items, in one call
        level = list(compress(children, map(_HOLDERS.__contains__, map(type, children))))
        if not level:
            return False
    return bool(level)
