"""Scan attempts on arrays."""

from collections.abc import Callable, Mapping

import numpy as np

from fairvec.bulk.batch import Batch
from fairvec.bulk.native import Array, compiled
from fairvec.bulk.pairs import SeedPairs
from fairvec.bulk.seeking.scanning import TABLE_BITS
from fairvec.bulk.seeking.space import Ranges, Sought, Space
from fairvec.bulk.sha import hashes
from fairvec.bulk.strings import Strings
from fairvec_reference import Engine

ROWS_AT_ONCE = 1 << 14


@compiled
def _marked(words: Array, table: Array, shift: np.uint64, found: Array) -> int:
    """List the positions of the words whose first bits are marked in the table, and count them."""
    count = 0
    for at, word in enumerate(words):
        if table[word >> shift]:
            found[count] = at
            count += 1
    return count


def batch_of(engine: Engine, space: Space, attempts: range) -> Batch:
    """Give the rounds that `Space.seeds` gives one by one."""
    count = len(attempts)
    if space.server_seed is None and space.nonces(engine) == 1:
        numbers = Strings.of_rows(np.arange(attempts.start, attempts.stop).astype(">u8"))
        servers, pair, nonce = Strings.of_rows(hashes("sha256", numbers)).hex(), np.arange(count), None
    else:
        first = space.seeds(engine, attempts.start)
        servers, pair = Strings.of([first.server_seed]), np.zeros(count, np.int64)
        nonce = np.arange(first.nonce, first.nonce + count, dtype=np.uint64)
    same = np.zeros(len(servers), np.int64)
    texts = {name: Strings.of([text]).take(same) for name, text in space.texts}
    return Batch(SeedPairs(engine, servers, Strings.of([space.client_seed]).take(same), texts), pair, nonce)


def sieve(sought: Sought, words: Mapping[int, Ranges]) -> Callable[[range], list[int]]:
    """Make a scan for words, by their positions in the digest that is watched."""
    shift, each = max(0, (sought.span - 1).bit_length() - TABLE_BITS), 1 + max(words)
    table, ends = np.zeros(1 << TABLE_BITS, np.bool_), {}
    for at, ranges in words.items():
        ends[at] = np.array([(start, stop - 1) for start, stop in ranges], np.uint64).T
        for start, stop in ranges:
            table[start >> shift : (stop - 1 >> shift) + 1] = True

    def scan(attempts: range) -> list[int]:
        batch = batch_of(sought.engine, sought.space, attempts)
        found, parts = np.empty(ROWS_AT_ONCE * each, np.int64), []
        for start in range(0, len(batch), ROWS_AT_ONCE):
            some = batch.take(slice(start, start + ROWS_AT_ONCE))
            cut = some.words(sought.cursor, each).ravel()
            cut = cut % np.uint64(sought.modulus) if sought.modulus else cut
            marked = found[: _marked(cut, table, np.uint64(shift), found)]
            parts.append((marked // len(some), marked % len(some) + attempts.start + start, cut[marked]))
        positions, owners, cut = map(np.concatenate, zip(*parts, strict=True))
        passed: set[int] = set()
        for at, (lows, highs) in ends.items():
            here = cut[positions == at]
            inside = np.searchsorted(lows, here, "right") > np.searchsorted(highs, here, "left")
            passed.update(owners[positions == at][inside].tolist())
        return sorted(passed)

    return scan
