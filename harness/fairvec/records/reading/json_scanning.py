"""Move through a JSON document of any size, and cut its lists into items. msgspec checks every cut."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, islice, repeat
from operator import eq
from typing import IO, Any, NamedTuple

import msgspec

from fairvec.core.errors import FairvecError
from fairvec.records.reading.blocks import BLOCK_ROWS
from fairvec.records.reading.lines import BLOCK_BYTES, MAX_LINE_BYTES, extended, line_feeds, numpy_for

FIRST_BYTES = 2**14
MAX_TRIES = 200

_SPACE = re.compile(rb"\s*")
_GAP = re.compile(rb"[\s,]*")
_SCALAR = re.compile(rb'"(?:[^"\\]++|\\.)*+"|[^\s,:\[\]{}"]+')
_OPENING = re.compile(rb'\s*(\{\s*"[^"]*"|[\[{"]|)')
_FAULT = re.compile(r"JSON is malformed: (.*) \(byte ([0-9]+)\)")
_SLIPS = {b"`": "Remove the Markdown fence", b"'": "JSON has only double quotes"}
_SLIPS |= dict.fromkeys((b"/", b"#"), "JSON has no comments") | dict.fromkeys(
    (b"N", b"I"), "Write NaN or Infinity as null"
)
_split_list = msgspec.json.Decoder(list[msgspec.Raw]).decode
_check_list = msgspec.json.Decoder(msgspec.Raw).decode
_split_sequence = msgspec.json.Decoder(msgspec.Raw).decode_lines


Split = Callable[[bytes], Any]


class Items(NamedTuple):
    """Some whole items, bytes whose first `size` hold them, and whether their list ends there."""

    items: list[msgspec.Raw]
    data: bytes
    size: int
    last: bool

    def _evenly_spaced(self, first: int) -> Any:
        """Work out `lines` on arrays, if numpy is loaded and all gaps between objects are equal, as in most files."""
        if not (numpy := numpy_for(self.size)):
            return None
        sizes, codes = numpy.fromiter(map(len, self.items), int), numpy.frombuffer(self.data, numpy.uint8, self.size)
        sizes += len(_GAP.match(self.data, sizes[0])[0])  # type: ignore[index]
        if (starts := sizes.cumsum() - sizes)[-1] >= self.size or (codes.take(starts) != ord("{")).any():
            return None
        feeds = numpy.flatnonzero(codes == ord("\n"))
        steps = numpy.diff(lines := first + feeds.searchsorted(starts))
        return (
            range(first, lines[-1] + 1, steps[0])
            if 0 < steps.min(initial=2**62) == steps.max(initial=0)
            else lines.tolist()
        )

    def lines(self, first: int) -> Sequence[int] | None:
        """Give the line on which each item starts, if the bytes start on this one, unless two share a line."""
        if not self.items or (len(self.items) > 1 and self.data.find(b"\n", 0, self.size) < 0):
            return None
        if not (lines := self._evenly_spaced(first)):
            data, gap = self.data, _GAP.match
            starts = list(accumulate(self.items[:-1], lambda at, one: gap(data, at + len(one)).end(), initial=0))  # type: ignore[union-attr]
            lines = list(accumulate(map(data.count, repeat(b"\n"), starts, starts[1:]), initial=first))
        return lines if isinstance(lines, range) or not any(map(eq, lines, lines[1:])) else None


def _cuts(data: bytes, listed: bool) -> Iterator[int]:
    """Yield late places where an item may end: first where the next one opens just as the first does."""
    opening = _OPENING.match(data)[1]  # type: ignore[index]
    for start in dict.fromkeys((opening, opening[:1])):
        between = re.compile((rb",(?=\s*%s)" if listed else rb"(?<=\})\s*(?=%s)") % re.escape(start))
        for reach in (FIRST_BYTES, MAX_LINE_BYTES):
            if found := [one.start() for one in between.finditer(data, max(0, len(data) - reach))]:
                yield from islice(reversed(found), MAX_TRIES)
                break


class JsonScanner:
    """A place in a document."""

    def __init__(self, stream: IO[bytes], offset: int, line: int) -> None:
        self._stream, self._data, self._at = stream, b"", 0
        self.offset, self.line = offset, line

    def ahead(self, size: int) -> bytes:
        """Give the next bytes, and stay."""
        if (lacking := self._at + size - len(self._data)) > 0:
            self._stream.seek(self.offset + size - lacking)
            self._data, self._at = extended(self._data[self._at :], self._stream, max(lacking, FIRST_BYTES)), 0
        return self._data if (self._at, len(self._data)) == (0, size) else self._data[self._at : self._at + size]

    def skip(self, size: int) -> None:
        """Move on, over bytes that `ahead` has given."""
        self.line += line_feeds(self._data, self._at, self._at + size)
        self._at += size
        self.offset += size

    def peek(self) -> bytes:
        """Move to the next byte that is no space, and give it; at the end there is none."""
        while (data := self.ahead(64)) and data[:1].isspace():
            self.skip(_SPACE.match(data).end())  # type: ignore[union-attr]
        return bytes(data[:1])

    def takes(self, mark: bytes) -> bool:
        """Move past a mark, if it is next."""
        if found := self.peek() == mark:
            self.skip(1)
        return found

    def fault(self, what: str, after: int = 0) -> FairvecError:
        """Make the error for what is wrong so many bytes ahead."""
        what = what if self.peek() else "it is cut short"
        near = self.ahead(after + 1)[max(0, after - 1) :]
        hint = next((hint for start, hint in _SLIPS.items() if start in near), "")
        return FairvecError(f"this is not valid JSON: {what}", None, self.line + self.ahead(after).count(b"\n"), hint)

    def scalar(self) -> bytes:
        """Move past a text, number, boolean or null, and give it as it is written."""
        self.peek()
        found = _SCALAR.match(self.ahead(512)) or _SCALAR.match(self.ahead(MAX_LINE_BYTES))
        if not found:
            raise self.fault("a key or a value is missing or too long")
        self.skip(found.end())
        return found[0]

    def _split(self, data: bytes, size: int, listed: bool, whole: bool, split: Split) -> Items | None:
        """Cut the first so many bytes into items, or give None if they end within one."""
        try:
            if listed:
                return Items(split(b"".join((b"[", memoryview(data)[:size], b"]"))), data, size, last=False)
            return Items(_split_sequence(data[:size]), data, size, last=whole)
        except RecursionError:
            raise self.fault("it nests too deeply") from None
        except msgspec.DecodeError as error:
            found = _FAULT.fullmatch(str(error))
            if found and listed and found[1] == "trailing characters":  # the list ends within these bytes
                size = data.rindex(b"]", 0, int(found[2]) - 2)
                return Items(_split_list(b"[%s]" % data[:size]), data, size, last=True)
            if found and int(found[2]) <= size - (0 if whole else len("false,")):
                raise self.fault(found[1], int(found[2]) - listed) from None
            return None

    def next_items(self, listed: bool, size: int = FIRST_BYTES, split: Split = _split_list) -> Items | None:
        """Give the next items of a list, or of values that follow each other, and stay. None if one is too large."""
        self.peek()
        while True:
            data = self.ahead(size)
            whole = len(data) < size
            for cut in () if whole else _cuts(data, listed):
                if items := self._split(data, cut, listed, whole, split):
                    return items
            if (items := self._split(data, len(data), listed, whole, split)) and items.last:
                return items
            if whole:
                raise self.fault("it is cut short", size)
            if size > MAX_LINE_BYTES:
                return None
            size *= 8

    def all_items(self, listed: bool, split: Split = _split_list) -> Iterator[tuple[int, Items]]:
        """Move through the rest of a list, and yield each few items with the line at which their bytes start."""
        size = FIRST_BYTES * 16
        while items := self.next_items(listed, size, split):
            line = self.line
            self.skip(items.size)
            self.takes(b"]" if items.last else b",")
            yield line, items
            if items.last:
                return
            size = min(BLOCK_BYTES, items.size * BLOCK_ROWS // max(len(items.items), 1) + FIRST_BYTES)
        raise FairvecError(f"an item of a list passes the limit of {MAX_LINE_BYTES:,} bytes", line=self.line)

    def pass_list(self) -> None:
        """Move past the rest of a list, which is checked but not cut."""
        deque(self.all_items(True, lambda data: [_check_list(data)]), 0)
