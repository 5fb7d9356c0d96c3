"""The fixed order in which seeds are tried, which makes a result the same on any machine, and what is sought there."""

import hashlib
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from fairvec.core.vectors.tags import MAX_PLAIN_NONCE
from fairvec_reference import Engine
from fairvec_reference.inputs import Json, Seeds

CLIENT_SEED = "fa17bec0ffee"
"""Letters and digits, and hex as well, for a scheme that decodes it."""
NONCES_A_SEED = 1 << 20
DIGESTS_A_MICROSECOND = 10
"""With the extra, on one core."""
DIGESTS_A_NEW_SEED = 10
"""With no nonce each attempt has a server seed of its own, and a scan is about so many times slower."""

Ranges = Sequence[tuple[int, int]]
"""Rising and separate; each is its first number and the one after its last."""


def merged(ranges: Iterable[tuple[int, int]], end: int) -> list[tuple[int, int]]:
    """Put ranges in order, without overlaps, and cut them to the numbers from 0 to below the end."""
    found: list[tuple[int, int]] = []
    for start, stop in sorted(ranges):
        start, stop = max(start, found[-1][1] if found else 0), min(stop, end)
        if start < stop:
            found.append((start, stop))
    return found


def within(ranges: Ranges, number: int) -> bool:
    """Tell whether one of the ranges holds a number."""
    at = bisect_right(ranges, number, key=lambda pair: pair[0])
    return at > 0 and number < ranges[at - 1][1]


def width(ranges: Ranges) -> int:
    """Count the numbers in the ranges."""
    return sum(stop - start for start, stop in ranges)


class Space(NamedTuple):
    """Attempts count from 0. Server seed k is the SHA-256 of k as 8 bytes, unless the user fixed one."""

    server_seed: str | None = None
    client_seed: str = CLIENT_SEED
    texts: tuple[tuple[str, str], ...] = ()
    """The params that the scheme's templates name."""

    def nonces(self, engine: Engine) -> int:
        """Count the attempts that share a server seed."""
        if "nonce" not in engine.inputs.names:
            return 1
        return NONCES_A_SEED if self.server_seed is None else MAX_PLAIN_NONCE + 1

    def size(self, engine: Engine) -> int:
        """Count all attempts."""
        return 1 << 62 if self.server_seed is None else self.nonces(engine)

    def seeds(self, engine: Engine, attempt: int) -> Seeds:
        """Give the seeds of an attempt."""
        number, nonce = divmod(attempt, self.nonces(engine))
        server = hashlib.sha256(number.to_bytes(8)).hexdigest() if self.server_seed is None else self.server_seed
        return Seeds(server, self.client_seed, nonce, self.texts)


class Sought(NamedTuple):
    """A rare round. `meets` gives its input, for seeds that lead to one, and about one in `rounds` do.

    With `words`, it is asked only if the digest at `cursor` has, at one of those positions, a word in its ranges.
    """

    engine: Engine
    space: Space
    meets: Callable[[Seeds], Json | None]
    rounds: float
    words: Mapping[int, Ranges] | None = None
    cursor: int = 0
    price: float = 100
    """About how many microseconds `meets` takes."""
    modulus: int = 0
    """If it is set, the ranges are of a word's remainder by it."""

    @property
    def span(self) -> int:
        """How many values a watched word can have."""
        return self.modulus or self.engine.mapping.span

    def watched(self, digest: bytes) -> Sequence[int]:
        """Give a digest's words, as the ranges take them."""
        words = self.engine.mapping.words(digest)
        return [word % self.modulus for word in words] if self.modulus else words

    @property
    def passing(self) -> float:
        """The share of the attempts that have to be played."""
        return 1.0 if self.words is None else min(1.0, sum(map(width, self.words.values())) / self.span)

    @property
    def work(self) -> float:
        """The expected work, in digests."""
        scanned = 1 if self.space.nonces(self.engine) > 1 else DIGESTS_A_NEW_SEED
        return self.rounds * (scanned + DIGESTS_A_MICROSECOND * self.price * self.passing)

    @property
    def scan(self) -> Hashable:
        """What is equal for all that one scan can serve, whatever their schemes."""
        hashing = self.engine.hashing
        stream = (hashing.hmac_hash, hashing.keyed, hashing.key_template, hashing.message_template)
        return (*stream, self.engine.mapping.word_bits, self.modulus, self.cursor, self.space, self.words is None)
