"""Arrays of text or bytes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from fairvec.bulk.native import Array, Mask, address, compiled, copy, frozen, load, prefetch, shifted_product

MAX_BYTES = 1 << 25
AHEAD = 32
"""A loop over scattered strings fetches the one so many rows on."""
_WORD, _HALF = np.uint64(0), np.uint32(0)
_NOT_HEX = 16
_HEX_VALUES = np.array(
    [int(chr(code), 16) if chr(code) in "0123456789abcdefABCDEF" else _NOT_HEX for code in range(256)], np.uint8
)


class TooLarge(Exception):
    """So many rows at once would take too much memory."""


@dataclass(eq=False)
class Spans:
    """Row i is `lengths[i]` things from `starts[i]` on, in a pool that the rows share."""

    starts: Array
    lengths: Array

    def __len__(self) -> int:
        return len(self.lengths)

    def take(self, rows: Array) -> Self:
        """Give the rows at some positions."""
        return replace(self, starts=self.starts.take(rows), lengths=self.lengths.take(rows))

    def cut(self, skipped: Array | int, lengths: Array) -> Self:
        """Give a part of each row, which must lie inside it."""
        return replace(self, starts=self.starts + skipped, lengths=lengths)


def starts_of(lengths: Array) -> Array:
    """Give where each span starts, if each follows the one before."""
    starts: Array = np.cumsum(lengths) - lengths
    return starts


@compiled
def _copy(spans: tuple[Array, Array, Array], target: Array, places: Array) -> None:
    starts, lengths, data = spans
    for row in range(len(places)):
        if lengths[row] == 1:
            target[places[row]] = data[starts[row]]
        else:
            copy(address(target) + places[row], address(data) + starts[row], lengths[row])


@compiled
def _unhex(spans: tuple[Array, Array, Array], target: Array, valid: Mask) -> None:
    starts, lengths, data = spans
    for row in range(len(valid)):
        digits, seen = data[starts[row] : starts[row] + lengths[row]], 0
        for place in range(len(digits) // 2):
            high, low = _HEX_VALUES[digits[2 * place]], _HEX_VALUES[digits[2 * place + 1]]
            target[place] = high << 4 | low
            seen |= high | low
        target, valid[row] = target[len(digits) // 2 :], seen < _NOT_HEX and len(digits) % 2 == 0


@compiled
def _made_of(spans: tuple[Array, Array, Array], allowed: Mask, found: Mask) -> None:
    starts, lengths, data = spans
    for row in range(len(found)):
        count = 0
        for code in data[starts[row] : starts[row] + lengths[row]]:
            count += allowed[code]
        found[row] = count == lengths[row]


@compiled
def first_bytes(start: int, length: int) -> np.uint64:
    """Read up to 8 bytes at an address as a little-endian word, and touch none beyond."""
    if length >= 8:
        return np.uint64(load(start, _WORD))
    if length >= 4:
        return np.uint64(load(start, _HALF) | np.uint64(load(start + length - 4, _HALF)) << np.uint64(8 * length - 32))
    word = _WORD
    for place in (0, length >> 1, length - 1):
        word |= np.uint64(load(start + place, np.uint8(0))) << np.uint64(8 * place) if length else _WORD
    return word


@compiled
def alike(one: int, other: int, length: int) -> bool:
    """Compare the bytes at two addresses."""
    last = max(length - 8, 0)
    seen = first_bytes(one + last, length) ^ first_bytes(other + last, length)
    for place in range(0, last, 8):
        seen |= load(one + place, _WORD) ^ load(other + place, _WORD)
    return bool(seen == 0)


@compiled
def _same(left: tuple[Array, Array, Array], right: tuple[Array, Array, Array], same: Mask) -> None:
    one, other = address(left[2]), address(right[2])
    for row in range(len(same)):
        prefetch(one + left[0][min(row + AHEAD, len(same) - 1)])
        same[row] = same[row] and alike(one + left[0][row], other + right[0][row], left[1][row])


@compiled
def _mixed(word: np.uint64, factor: np.uint64) -> np.uint64:
    return np.uint64(word * factor ^ shifted_product(word, factor, np.uint64(64)))


@compiled
def _mix(spans: tuple[Array, Array, Array], factor: np.uint64, hashes: Array) -> None:
    starts, lengths, data = spans
    for row in range(len(hashes)):
        prefetch(address(data) + starts[min(row + AHEAD, len(starts) - 1)])
        start, length, salt = address(data) + starts[row], lengths[row], factor
        word = first_bytes(start + max(length - 8, 0), length)
        word ^= np.uint64(length) << np.uint64(56) if length < 8 else _mixed(np.uint64(length), factor)
        for place in range(0, length - 8, 8):
            salt += factor
            word += _mixed(load(start + place, _WORD) ^ salt, factor)
        hashes[row] = _mixed(hashes[row], factor) ^ word


def hashed(columns: Sequence["Strings"], factor: np.uint64) -> Array:
    """Give a word for each row, the same where all its strings are. Lone strings under 8 bytes never share one."""
    hashes = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        _mix(column.spans, factor, hashes)
    return hashes


@dataclass(eq=False)
class Strings(Spans):
    """Spans of bytes. Those whose `kind` is `str` are UTF-8."""

    data: Array
    kind: type = str

    @classmethod
    def of(cls, texts: Iterable[str | bytes], kind: type = str) -> "Strings":
        """Pack Python's own."""
        return cls.of_bytes([text if isinstance(text, bytes) else text.encode() for text in texts], kind)

    @classmethod
    def of_bytes(cls, encoded: Sequence[bytes], kind: type = bytes) -> "Strings":
        """Pack Python's own bytes."""
        lengths = np.fromiter(map(len, encoded), np.int64, len(encoded))
        return cls(starts_of(lengths), lengths, np.frombuffer(b"".join(encoded), np.uint8), kind)

    @classmethod
    def of_rows(cls, matrix: Array, kind: type = bytes) -> "Strings":
        """View the bytes of each row of an array as a string."""
        matrix = np.ascontiguousarray(matrix).reshape(len(matrix), -1).view(np.uint8)
        count, width = matrix.shape
        return cls(np.arange(count) * width, np.full(count, width), frozen(matrix, np.uint8), kind)

    @classmethod
    def of_numbers(cls, numbers: Array) -> "Strings":
        """Write integers in decimal, and each double as the shortest decimal that reads back as it."""
        import pyarrow as pa

        return cls.from_arrow(pa.array(numbers).cast(pa.string()))

    @classmethod
    def from_arrow(cls, array: Any, kind: type = str) -> "Strings":
        """View a pyarrow array of the type `string` that has no null."""
        if not len(array):
            return cls.of([], kind)
        _, offsets, data = array.buffers()
        bounds = np.frombuffer(offsets, np.int32, len(array) + 1, array.offset * 4).astype(np.int64)
        return cls(bounds[:-1], np.diff(bounds), np.frombuffer(data or b"", np.uint8), kind)

    @property
    def spans(self) -> tuple[Array, Array, Array]:
        """The starts, the lengths and the data, as compiled loops take them."""
        return frozen(self.starts), frozen(self.lengths), frozen(self.data, np.uint8)

    def packed(self) -> "Strings":
        """Give the strings with data that holds each in turn, and nothing else."""
        return joined([self], len(self))

    def tolist(self) -> list[Any]:
        """Turn the strings into Python's own."""
        packed = self.packed()
        data, ends = packed.data.tobytes(), (packed.starts + packed.lengths).tolist()
        found = [data[start:end] for start, end in zip(packed.starts.tolist(), ends, strict=True)]
        return found if self.kind is bytes else list(map(bytes.decode, found))

    def padded(self, width: int) -> Array:
        """Give a row of so many bytes for each string, which is cut, or filled up with zeros."""
        if len(self) * width > MAX_BYTES:
            raise TooLarge
        matrix = np.zeros(len(self) * width, np.uint8)
        _copy(self.cut(0, np.minimum(self.lengths, width)).spans, matrix, np.arange(len(self)) * width)
        return matrix.reshape(len(self), width)

    def same(self, other: "Strings") -> Mask:
        """Tell which rows have the same bytes as the other's."""
        same: Mask = self.lengths == other.lengths
        _same(self.spans, other.spans, same)
        return same

    def made_of(self, allowed: Mask) -> Mask:
        """Tell which rows have only bytes that are allowed."""
        _made_of(self.spans, allowed, found := np.empty(len(self), np.bool_))
        return found

    def hex(self) -> "Strings":
        """Write each string's bytes in lower-case hex."""
        packed = self.packed()
        return Strings(2 * packed.starts, 2 * self.lengths, np.frombuffer(packed.data.data.hex().encode(), np.uint8))

    def unhex(self) -> tuple["Strings", Mask]:
        """Decode each string, and tell which are an even number of hex digits; the others decode to junk."""
        lengths = self.lengths >> 1
        data, valid = np.empty(lengths.sum(), np.uint8), np.empty(len(self), np.bool_)
        _unhex(self.spans, data, valid)
        return Strings(starts_of(lengths), lengths, data, bytes), valid


def joined(parts: Sequence[Strings | bytes], count: int) -> Strings:
    """Join `count` strings, each from its own string of every part; a part in bytes is the same for all."""
    each = [one if isinstance(one, Strings) else Strings.of([one]).take(np.zeros(count, np.int64)) for one in parts]
    lengths = sum((part.lengths for part in each), np.zeros(count, np.int64))
    if lengths.sum() > MAX_BYTES:
        raise TooLarge
    starts, data = starts_of(lengths), np.empty(lengths.sum(), np.uint8)
    places = starts
    for part in each:
        _copy(part.spans, data, places)
        places = places + part.lengths
    return Strings(starts, lengths, data, each[0].kind if each else str)
