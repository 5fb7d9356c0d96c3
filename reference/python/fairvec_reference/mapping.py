"""From digests to words to drawn values (docs/spec/stream.md#words, #mapping, #draws)."""

import struct
from collections.abc import Iterable, Iterator, Sequence

from fairvec_reference.errors import InvalidInput
from fairvec_reference.inputs import Json

MAX_DIVIDED_BITS = 52
"""The widest word of `scale-max`: the highest of any wider one is 2^bits as a double."""
_STRUCT_CODES = {8: "B", 16: "H", 32: "I", 64: "Q"}


class Mapping:
    """The part of a stream that draws values from digests. A scheme that draws nothing never uses it."""

    def __init__(self, stream: Json, digest_size: int) -> None:
        self.method: str = stream.get("mapping", "scale")
        self.continuous: bool = stream.get("words", "continuous") == "continuous"
        self.word_bits: int = stream.get("word_bits", 32)
        self.when_exhausted: str = stream.get("exhausted", "next-digest")
        self.rejects = self.method in ("modulo-reject", "modulo-reject-max")
        self.span: int = 1 << self.word_bits
        self.largest: int = self.span - (self.method == "modulo-reject-max")
        """The greatest size of a draw."""
        self.in_doubles = self.method in ("scale-binary64", "scale-max")
        self.divisor: int = self.span - (self.method == "scale-max")
        """What a scaled word is divided by."""
        self.assumes = "assumed" in stream or self.divisor < self.span
        self.assumed_from = min(int(stream.get("assumed", {}).get("words_from", self.span)), self.divisor)
        """The first word whose value the scheme only assumes."""
        self.words_per_digest: int = 8 * digest_size // self.word_bits
        self.leftover_bits: int = 8 * digest_size % self.word_bits
        code = _STRUCT_CODES.get(self.word_bits)
        self._layout = struct.Struct(f">{self.words_per_digest}{code}") if code else None

    def words(self, digest: bytes) -> Sequence[int]:
        """Cut a digest into unsigned big-endian words; bits left over at the end are no word."""
        if self._layout:
            return self._layout.unpack(digest)
        digits, width = digest.hex(), self.word_bits // 4
        return [int(digits[at : at + width], 16) for at in range(0, self.words_per_digest * width, width)]

    def limit(self, size: int) -> int:
        """Give the first word that a draw from `size` values rejects."""
        return self.largest // size * size

    def accepts(self, word: int, size: int) -> bool:
        """Tell whether a word gives a value; only a stream that rejects asks."""
        return word < self.limit(size)

    def value(self, word: int, size: int) -> int:
        """Map an accepted word to a value from 0 to size - 1."""
        if self.method == "scale":
            return word * size >> self.word_bits
        if not self.in_doubles:
            return word % size
        return min(int(float(word) / float(self.divisor) * float(size)), size - 1)

    def exhausted(self, digest: bytes, size: int) -> int | None:
        """Give the value of a draw whose whole digest was rejected, or None to go on with the next digest."""
        if self.when_exhausted == "refuse":
            raise InvalidInput("digests", "hold one whose every word is rejected, and this scheme has no fallback")
        if self.when_exhausted == "highest":
            return size - 1
        if self.when_exhausted == "leftover":
            return int.from_bytes(digest) % (1 << self.leftover_bits) % size
        return None

    def draw(self, digests: Iterable[bytes], sizes: Iterable[int]) -> Iterator[int]:
        """Yield a value for each size, until the sizes or the digests run out."""
        pending = iter(sizes)
        size = next(pending, 0)
        for digest in digests if size else ():
            for word in self.words(digest):
                if self.rejects and not self.accepts(word, size):
                    continue
                yield self.value(word, size)
                if not (size := next(pending, 0)):
                    return
                if not self.continuous:
                    break
            else:
                if not self.continuous and (value := self.exhausted(digest, size)) is not None:
                    yield value
                    if not (size := next(pending, 0)):
                        return
