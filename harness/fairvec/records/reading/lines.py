"""Cut a stream of text into stretches of whole lines."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from io import BufferedIOBase, FileIO
from mmap import ACCESS_READ, ALLOCATIONGRANULARITY, mmap
from typing import IO, Any, NamedTuple, cast

from fairvec.core.errors import FairvecError
from fairvec.records.reading.blocks import BLOCK_ROWS

FIRST_BYTES = 2**18
BLOCK_BYTES = 2**24
MAX_LINE_BYTES = 2**20
_TAIL_BYTES, _CACHED = 2**14, 2**20
_LONE_RETURN = re.compile(rb"\r(?!\n)")


class Lines(NamedTuple):
    """Whole lines, each ended by LF, CRLF or CR, and the number of the first."""

    data: bytes | memoryview
    first: int
    size: int


def decoded(line: bytes) -> str:
    """Read UTF-8. Any other byte is kept apart, so that it harms only a row that needs its cell."""
    return line.decode(errors="surrogateescape")


def numpy_for(size: int) -> Any:
    """Give numpy for work on so many bytes, if it is loaded, or if they are so many that the bulk path will load it."""
    if size > 8 * _CACHED and find_spec("numpy"):
        return import_module("numpy")
    return sys.modules.get("numpy")


def line_feeds(data: bytes | memoryview, start: int, end: int) -> int:
    """Count them. With numpy that is quicker, and lets threads run."""
    if end - start < FIRST_BYTES or not (numpy := numpy_for(end - start)):
        return bytes(data[start:end]).count(b"\n")
    codes = numpy.frombuffer(data, numpy.uint8)[start:end]
    return sum(int(numpy.count_nonzero(codes[at : at + _CACHED] == ord("\n"))) for at in range(0, len(codes), _CACHED))


def _count(data: memoryview) -> int:
    returns = len(_LONE_RETURN.findall(data)) if cast(bytes, data.obj).find(b"\r", 0) >= 0 else 0
    return line_feeds(data, 0, len(data)) + returns + (data[-1] not in b"\n\r")


def _last_lines(data: memoryview, reach: int) -> Iterator[tuple[int, bytes]]:
    """Yield the start and the bytes of each line within reach of the end, last first; the last may be unfinished."""
    at = len(data)
    for line in reversed(bytes(data[-reach:]).splitlines(keepends=True)[1:]):
        at -= len(line)
        yield at, line


def _last_row_start(data: memoryview, starts_row: Callable[[bytes], bool]) -> int:
    """Find a late line that starts a row. Its look is the best guide, since one stray quote spoils a count of them."""
    for at, line in _last_lines(data, _TAIL_BYTES):
        if at + len(line) < len(data) and starts_row(line):
            return at
    return 0


def _last_outside_quotes(data: memoryview) -> int:
    """Find the last line with an even number of quotes before it, or else the last line."""
    quotes, last = bytes(data).count(b'"'), 0
    for at, line in _last_lines(data, MAX_LINE_BYTES):
        quotes, last = quotes - line.count(b'"'), last or at
        if quotes % 2 == 0:
            return at
    return last


def extended(data: bytes, stream: IO[bytes], size: int) -> Any:
    """Give some bytes and up to so many that follow them, which are copied only once, as a bytearray."""
    whole = bytearray(len(data) + size)
    whole[: len(data)] = data
    del whole[len(data) + cast(BufferedIOBase, stream).readinto(memoryview(whole)[len(data) :]) :]
    return whole


def _viewed(data: bytes, stream: IO[bytes], size: int) -> memoryview:
    """View the bytes that were read last, and up to so many more. Mapping a plain file costs a tenth of reading it."""
    if type(getattr(stream, "raw", None)) is FileIO:
        with suppress(OSError):
            start, end = stream.tell() - len(data), min(stream.tell() + size, os.fstat(stream.fileno()).st_size)
            if end > max(stream.tell(), BLOCK_BYTES // 4):
                skipped = start % ALLOCATIONGRANULARITY
                mapped = mmap(stream.fileno(), end - start + skipped, access=ACCESS_READ, offset=start - skipped)
                stream.seek(end)
                return memoryview(mapped)[skipped:]
    return memoryview(extended(data, stream, size))


def stretches(data: bytes, stream: IO[bytes], first: int, starts_row: Callable[[bytes], bool]) -> Iterator[Lines]:
    """Yield the bytes that were read last and all that follow them, cut between rows."""
    wanted, done = 1, 0
    while len(whole := _viewed(data, stream, wanted)) > len(data):
        cut = _last_row_start(whole, starts_row) or _last_outside_quotes(whole)
        data = bytes(whole[cut:])
        if cut:
            lines = Lines(whole[:cut], first, _count(whole[:cut]))
            yield lines
            first, done = first + lines.size, done + cut
            wanted = min(BLOCK_BYTES, cut * BLOCK_ROWS // lines.size)  # memory follows rows as much as bytes
            wanted = min(wanted, max(BLOCK_BYTES // 4, done // 2))  # so that a short file keeps several cores busy
        elif len(data) > MAX_LINE_BYTES:
            raise FairvecError(f"a line passes the limit of {MAX_LINE_BYTES:,} bytes", line=first + _count(whole) - 1)
        else:
            wanted = min(BLOCK_BYTES, MAX_LINE_BYTES)
    if data:
        yield Lines(data, first, _count(whole))
