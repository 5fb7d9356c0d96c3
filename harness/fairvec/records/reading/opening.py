"""Open a history's files, and tell the format of each by its first bytes."""

import codecs
import hashlib
import os
import re
import shutil
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec
from io import BufferedReader
from mmap import ACCESS_READ, mmap
from pathlib import Path
from threading import Thread
from typing import IO, NamedTuple, cast

from fairvec.core.errors import INSTALL_BULK, FairvecError
from fairvec.records.reading.blocks import Contents, Recogniser
from fairvec.records.reading.delimited import read_delimited
from fairvec.records.reading.json_lines import parse_lines, read_json_lines
from fairvec.records.reading.lines import FIRST_BYTES

Source = str | os.PathLike[str] | IO[bytes]

LINES_OF_A_FILE = 2**40
"""Lines are numbered through all the files of a history: those of the file at index n count on from n times this."""
SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson", ".parquet", ".xlsx", ".xlsm", ".xls", ".ods", ".gz")

_HASHED_AT_ONCE = 2**24
_GZIP, _PARQUET, _WORKBOOKS = b"\x1f\x8b", b"PAR1", (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SQL = re.compile(rb"^(INSERT INTO|CREATE TABLE|COPY) \S+ .*(\(|VALUES)", re.MULTILINE)
_MARKUP = re.compile(rb"\s*<(\?xml|!doctype|html|table|meta|head)", re.IGNORECASE)
_JSON = re.compile(rb'(?:\s*(?://|#|```)[^\r\n]*[\r\n])*+\s*(?=\{\s*["}]|\[\s*[\[\]{"]|\[[-0-9.,\s]+(\]\s*)?$)')


class Part(NamedTuple):
    """Which part of a file is the table."""

    sheet: str | None = None
    records: str | None = None
    any_list: bool = False
    """Whether it matters not which list or sheet is the table, since `others` are read too."""


def source_name(source: Source) -> str:
    """Name a source in a message or a report."""
    return os.fspath(source) if isinstance(source, str | os.PathLike) else str(getattr(source, "name", "<stream>"))


def _natural(path: Path) -> list[tuple[int, str]]:
    return [(int(part), "") if part.isdecimal() else (0, part) for part in re.split(r"([0-9]+)", str(path))]


def list_files(sources: Iterable[Source], without: Iterable[Source] = ()) -> tuple[list[Source], list[str]]:
    """Put a folder's files in its place, by name, and take each file once. Also name those of no known format."""
    seen = {Path(one).resolve() for one in without if isinstance(one, str | os.PathLike)}
    files: dict[object, Source] = {}
    unread: list[str] = []
    for source in sources:
        if not isinstance(source, str | os.PathLike) or not Path(source).is_dir():
            files.setdefault(Path(source).resolve() if isinstance(source, str | os.PathLike) else id(source), source)
            continue
        for path in sorted(Path(source).rglob("*"), key=_natural):
            is_hidden = any(part.startswith((".", "~$")) for part in path.relative_to(source).parts)
            if path.is_file() and not is_hidden and path.resolve() not in seen:
                if path.suffix.lower() in SUFFIXES:
                    files.setdefault(path.resolve(), path)
                else:
                    unread.append(str(path))
    if not files:
        raise FairvecError("there is no file to read", hint=f"A folder's files must end in {' '.join(SUFFIXES)}")
    return list(files.values()), unread


def _copied(stream: IO[bytes], stack: ExitStack) -> IO[bytes]:
    from tempfile import TemporaryFile

    copy = stack.enter_context(TemporaryFile())  # noqa: SIM115 (the stack closes it)
    shutil.copyfileobj(stream, copy)
    return copy


def _typed_contents(start: bytes, stream: IO[bytes], recogniser: Recogniser, first: int, part: Part) -> Contents:
    name, library = ("Parquet", "pyarrow") if start.startswith(_PARQUET) else ("a workbook", "python_calamine")
    if find_spec(library) is None:
        raise FairvecError(f"reading {name} needs the bulk extra", hint=f"Run {INSTALL_BULK}, or export CSV")
    if start.startswith(_PARQUET):
        from fairvec.records.reading.parquet import read_parquet

        return read_parquet(stream, first)
    from fairvec.records.reading.workbook import read_workbook

    return read_workbook(stream, part.sheet, recogniser, first, part.any_list)


def _is_json_lines(start: bytes, recogniser: Recogniser) -> bool:
    """Tell whether the first line is a whole bet or, if that line is damaged, whether the second is."""
    lines = [line.strip() for line in start.splitlines()[:5] if line.strip()]
    if lines[0].startswith(b"[") or lines[0].endswith((b"{", b"[", b",")):
        return False
    whole = next((line for line in lines[:2] if parse_lines([line], [1]).tables), None)
    if whole is None or b"[" not in whole:
        return whole is not None
    from fairvec.records.reading.json_document import holds_bets

    return not holds_bets(whole, recogniser) and (len(lines) > 1 or b"]" not in whole or _is_a_bet(whole, recogniser))


def _is_a_bet(line: bytes, recogniser: Recogniser) -> bool:
    return recogniser.rank(parse_lines([line], [1]).tables[0].header) > 1


def _text_contents(start: bytes, stream: IO[bytes], recogniser: Recogniser, first: int, part: Part) -> Contents:
    text = start.removeprefix(codecs.BOM_UTF8)
    if not text.strip():
        raise FairvecError("the file is empty")
    if (
        text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        or b"\0" in text[:4]
        or text.count(b"\0", 0, 1024) > 8
    ):
        raise FairvecError("the file is UTF-16 or binary, not UTF-8 text", hint='Save it as "CSV UTF-8"')
    if _MARKUP.match(text):
        raise FairvecError("the file is HTML or XML, whatever its name", hint="Open it, and save it as xlsx or CSV")
    if _SQL.search(text):
        raise FairvecError("the file is an SQL dump", hint="Load it, and export the table of bets as CSV")
    if not (found := _JSON.match(text)):
        return read_delimited(text, stream, recogniser, first)
    if part.records is None and _is_json_lines(text[found.end() :], recogniser):
        return read_json_lines(text, stream, first)
    from fairvec.records.reading.json_document import read_json_document

    return read_json_document(stream, len(start) - len(text), recogniser, first, part.records, part.any_list)


class HistoryFile:
    """A file that can be read more than once. What comes from a pipe is kept in a temporary file until `stack` ends."""

    def __init__(self, source: Source, stack: ExitStack, index: int = 0) -> None:
        self.name, self._first = source_name(source), index * LINES_OF_A_FILE + 1
        self._source = source
        with self._naming(), self._raw(rewound=False) as raw:
            if not raw.seekable() or raw.tell():
                self._source = raw = _copied(raw, stack)
            self.size, self._state = raw.seek(0, os.SEEK_END), self._state_now()
        self._open: IO[bytes] | None = None
        self._hash, self._hashing = "", Thread(target=self._hash_ahead, daemon=True)
        if self.size > _HASHED_AT_ONCE and isinstance(self._source, str | os.PathLike):
            self._hashing.start()

    def _state_now(self) -> tuple[int, int, int] | None:
        found = Path(self._source).stat() if isinstance(self._source, str | os.PathLike) else None
        return found and (found.st_ino, found.st_size, found.st_mtime_ns)

    @contextmanager
    def _raw(self, rewound: bool = True) -> Iterator[IO[bytes]]:
        if isinstance(self._source, str | os.PathLike):
            with Path(self._source).open("rb") as file:
                yield file
        else:
            if rewound:
                self._source.seek(0)
            yield self._source

    @contextmanager
    def _naming(self) -> Iterator[None]:
        """Give this file's name to an error that names none."""
        try:
            yield
        except FairvecError as error:
            if type(error) is FairvecError and error.path is None:
                error.path, error.line = self.name, error.line and error.line % LINES_OF_A_FILE
            raise
        except (EOFError, zlib.error) as error:
            raise FairvecError(f"the gzip data is damaged or cut short: {error}", self.name) from None
        except OSError as error:
            raise FairvecError(f"cannot read it: {error.strerror or error}", self.name) from None

    @property
    def bytes_read(self) -> int:
        """How far the reading has come."""
        with suppress(ValueError):
            return self._open.tell() if self._open else 0
        return self.size

    def _hash_ahead(self) -> None:
        """Hash the file where it lies, as copying it would take as long again."""
        found = hashlib.sha256()
        with suppress(OSError, ValueError), self._raw() as raw:  # `sha256` then reads it
            for at in range(0, self.size, _HASHED_AT_ONCE):
                with mmap(raw.fileno(), min(self.size - at, _HASHED_AT_ONCE), access=ACCESS_READ, offset=at) as part:
                    found.update(part)
            self._hash = found.hexdigest()

    def sha256(self) -> str:
        """Hash the file that was read, or refuse if it is another by now. A large one has been hashed meanwhile."""
        if self._hashing.ident:
            self._hashing.join()
        with self._naming(), self._raw() as raw:
            found = self._hash or hashlib.file_digest(cast(BufferedReader, raw), "sha256").hexdigest()
            if self._state_now() != self._state:
                raise FairvecError("the file changed while it was read", hint="Audit a copy of it")
        return found

    @contextmanager
    def opened(self, recogniser: Recogniser, part: Part = Part()) -> Iterator[Contents]:  # noqa: B008 (it is immutable)
        """Read the file from its start."""
        with self._naming(), self._raw() as raw, ExitStack() as stack:
            stream = self._open = raw
            is_packed = raw.read(len(_GZIP)) == _GZIP
            raw.seek(0)
            if is_packed:
                import gzip

                stream = cast(IO[bytes], gzip.GzipFile(fileobj=raw, mode="rb"))
            start = stream.read(FIRST_BYTES)
            if start.startswith((_PARQUET, *_WORKBOOKS)):
                stream.seek(0)
                yield _typed_contents(
                    start, _copied(stream, stack) if is_packed else raw, recogniser, self._first, part
                )
            else:
                yield _text_contents(start, stream, recogniser, self._first, part)


class Places(NamedTuple):
    """The names of a history's files, by which a line's number is turned back into a place."""

    names: Sequence[str]

    def split(self, line: int) -> tuple[str, int]:
        """Give the file, and the line in it."""
        return self.names[line // LINES_OF_A_FILE], line % LINES_OF_A_FILE

    def text(self, line: int) -> str:
        """Write `line 7`, or `b.csv line 7` if there are several files."""
        name, own = self.split(line)
        return f"{name} line {own}" if len(self.names) > 1 else f"line {own}"
