"""The digests and words of many rounds at once."""

import numpy as np
from numpy.typing import ArrayLike

from fairvec.bulk.native import Array, compiled, frozen, width_of
from fairvec.bulk.pairs import SeedPairs

MAX_WORD_BITS = 64


@compiled
def word_at(states: Array, row: int, start: int, bits: int) -> np.uint64:
    """Cut up to 64 bits from a row's digest."""
    width = 8 * width_of(states)
    if bits == width and not start % width:  # the usual words
        return np.uint64(states[row, start // width])
    shift, end = 5 if width == 32 else 6, start + bits
    last = (end - 1) >> shift
    spare = (last + 1) * width - end
    word = np.uint64(states[row, last]) >> np.uint64(spare)
    for part in range(start >> shift, last):
        word |= np.uint64(states[row, part]) << np.uint64((last - part) * width - spare)
    return word & ~np.uint64(0) >> np.uint64(MAX_WORD_BITS - bits)


@compiled
def _cut(states: Array, bits: int, words: Array) -> None:
    for word in range(len(words)):
        for row in range(len(states)):
            words[word, row] = word_at(states, row, word * bits, bits)


class Batch:
    """Rounds: row i has the seeds `pairs[pair[i]]` and the nonce `nonce[i]`, from 0 to 2^64-1.

    With no `pair`, row i has pair i. A scheme without a nonce needs none.
    """

    def __init__(self, pairs: SeedPairs, pair: ArrayLike | None = None, nonce: ArrayLike | None = None) -> None:
        self.pairs, self.engine = pairs, pairs.engine
        self.pair = frozen(np.arange(len(pairs)) if pair is None else pair)
        if len(self) and not 0 <= self.pair.min() <= self.pair.max() < len(pairs):  # compiled loops check no bounds
            raise IndexError(f"a pair is outside 0 to {len(pairs) - 1}")
        if nonce is None and "nonce" in self.engine.inputs.names:
            raise ValueError(f"{self.engine.id} needs nonces")
        self.nonce = frozen(np.zeros(len(self)) if nonce is None else nonce, np.uint64)
        if len(self.nonce) != len(self):
            raise ValueError("there must be one nonce for each row")

    def __len__(self) -> int:
        return len(self.pair)

    def take(self, rows: Array | slice) -> "Batch":
        """Give some of the rows, by a mask, positions or a slice. The pairs stay keyed."""
        return Batch(self.pairs, self.pair[rows], self.nonce[rows])

    def states(self, cursor: Array | int, count: int = 1) -> Array:
        """Give `[digest, row, word]`: the eight words of `count` digests, from exactly this cursor on."""
        return self.pairs.states(self.pair, self.nonce, np.broadcast_to(cursor, len(self)), count)

    def words(self, cursor: int, each: int) -> Array:
        """Give `[word, row]`: the first words of a digest. They may have 64 bits, and are junk for an invalid pair."""
        mapping = self.engine.mapping
        if mapping.word_bits > MAX_WORD_BITS or each > mapping.words_per_digest:
            raise ValueError(f"cannot cut {each} words of {mapping.word_bits} bits from a digest")
        _cut(self.states(cursor)[0], mapping.word_bits, words := np.empty((each, len(self)), np.uint64))
        return words
