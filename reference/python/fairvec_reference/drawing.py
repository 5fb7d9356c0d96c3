"""Where the draws of a round come from: its seeds, digests that were given, or values (docs/spec/stream.md#draws)."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from fairvec_reference.errors import InvalidInput, Mistake
from fairvec_reference.hashing import CURSOR, Hashing
from fairvec_reference.inputs import Seeds, read_integer
from fairvec_reference.mapping import Mapping
from fairvec_reference.shuffle import Shuffle

MAX_DRAWS = 4096
MAX_DIGESTS = 4 * MAX_DRAWS


class RanOut(Exception):
    """The digests that were given are used up."""


class Source:
    """Keeps the size and the value of each draw of a round. This one has nothing to draw from."""

    def __init__(self, shuffle: Shuffle | None = None, largest: int = 0) -> None:
        self.shuffle = shuffle
        self.largest = largest
        self.sizes: list[int] = []
        self.values: list[int] = []

    def next_value(self, size: int) -> int:
        """Give the next value below `size`."""
        raise Mistake("there is no stream here")

    def jump(self, cursor: int) -> None:
        """Go on from the start of the digest at a cursor."""

    def digest(self, cursor: int) -> bytes:
        """Give the digest at a cursor."""
        raise Mistake("there is no stream here")

    def message_size(self) -> int:
        """Count the characters of the inputs, which each digest hashes."""
        return 0

    def draw(self, sizes: Sequence[int], cursor: int | None = None) -> list[int]:
        """Draw a value for each size."""
        before = len(self.values)
        if before + len(sizes) > MAX_DRAWS:
            raise Mistake(f"the round passes the limit of {MAX_DRAWS:,} draws")
        if sizes and max(sizes) > self.largest > 0:
            raise Mistake(f"this draw can choose among at most {self.largest} values, not {max(sizes)}")
        if cursor is not None:
            self.jump(cursor)
        for size in sizes:
            self.values.append(self.next_value(size))
            self.sizes.append(size)
        return self.values[before:]

    def take(self, items: int, count: int, cursor: int | None = None) -> list[int]:
        """Take `count` of the positions 0 to items - 1."""
        if not self.shuffle:
            raise Mistake("there is no stream here")
        return self.shuffle.take(self.draw(self.shuffle.sizes(items, count), cursor), items, count)


class FromDigests(Source):
    """Draws from digests that were given."""

    def __init__(self, shuffle: Shuffle, largest: int, mapping: Mapping, digests: Iterable[bytes]) -> None:
        super().__init__(shuffle, largest)
        self._mapping = mapping
        self._size = size = [0]
        self._sizes = iter(lambda: size[0], None)  # the mapping asks for each size only when it is asked for that value
        self._begin(iter(digests))

    def _begin(self, digests: Iterator[bytes]) -> None:
        self._digests, self._drawn = digests, iter(self._mapping.draw(digests, self._sizes))

    def jump(self, cursor: int) -> None:
        self._begin(self._digests)

    def next_value(self, size: int) -> int:
        self._size[0] = size
        for value in self._drawn:
            return value
        raise self.ended()

    def ended(self) -> Exception:
        """Say that no digest is left."""
        return RanOut()


class FromSeeds(FromDigests):
    """Draws from the stream of a round's seeds."""

    def __init__(self, shuffle: Shuffle, largest: int, mapping: Mapping, hashing: Hashing, seeds: Seeds) -> None:
        self._hashing, self._seeds, self._stream = hashing, seeds, hashing.opened(seeds)
        super().__init__(shuffle, largest, mapping, islice(self._stream(hashing.first_cursor), MAX_DIGESTS))

    def jump(self, cursor: int) -> None:
        self._begin(self._from(cursor))

    def digest(self, cursor: int) -> bytes:
        return next(self._from(cursor))

    def _from(self, cursor: int) -> Iterator[bytes]:
        if cursor and not self._hashing.has_cursor:
            raise self.ended()
        return islice(self._stream(cursor), MAX_DIGESTS)

    def message_size(self) -> int:
        seeds = self._seeds
        return len(seeds.server_seed) + len(seeds.client_seed) + sum(len(text) for _, text in seeds.texts)

    def ended(self) -> Exception:
        if self._hashing.has_cursor:
            return Mistake(f"so many words are rejected that the round passes the limit of {MAX_DIGESTS:,} digests")
        return Mistake(f"the round needs a second digest: put {CURSOR} in the stream's message, or set `exhausted`")


class FromValues(Source):
    """Takes the values that were given, each of which must be in its draw's range."""

    def __init__(self, shuffle: Shuffle, largest: int, given: Iterable[object]) -> None:
        super().__init__(shuffle, largest)
        self.left = iter(given)

    def next_value(self, size: int) -> int:
        for value in self.left:
            return read_integer("values", value, 0, size - 1)
        raise InvalidInput("values", f"must hold one for each draw, and {len(self.values)} are too few")
