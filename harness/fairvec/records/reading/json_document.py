"""Read a JSON document as a table: find its list of bets, and stream that.

A row's line is the one on which its object starts or, where objects share a line, its number in the list.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import IO, Any, NamedTuple

from fairvec.core.errors import FairvecError
from fairvec.core.files.limits import MAX_DEPTH
from fairvec.records.reading.blocks import Block, Contents, Header, Parsed, Ready, Recogniser, Table, cell_text
from fairvec.records.reading.header import read_rows
from fairvec.records.reading.json_lines import JsonBlock, flatten, parse_lines, parse_value
from fairvec.records.reading.json_scanning import Items, JsonScanner
from fairvec.records.reading.lines import decoded

MAX_LOOSE_VALUES = 1_000_000
SURELY_BETS = 4


class _List(NamedTuple):
    """Where a list's items start, the keys of the first if it is an object, and the values of the objects around it."""

    path: str
    offset: int
    line: int
    header: Header
    around: Sequence[dict[str, str]]
    listed: bool = True
    """False for objects that follow each other with no brackets."""


def _header(items: Items | None) -> Header:
    first = [bytes(item).replace(b"\n", b"") for item in items.items[:20]] if items else []
    return tuple({name: None for table in parse_lines(first, range(20)).tables for name in table.header})


def _inner_headers(value: Any) -> Iterator[Header]:
    """Yield the keys of each list of objects within a value."""
    if isinstance(value, dict):
        yield from chain.from_iterable(map(_inner_headers, value.values()))
    elif isinstance(value, list) and value:
        yield from [tuple(flatten(value[0]))] if isinstance(value[0], dict) else ()
        yield from _inner_headers(value[0])


def holds_bets(record: bytes, recogniser: Recogniser) -> bool:
    """Tell whether a value is no bet but has a list of them, as a page of an API's answers does."""
    try:
        value = parse_value(decoded(record))
        own = recogniser.rank(tuple(flatten(value))) if isinstance(value, dict) else 0
        return any(recogniser.rank(header) > own or not own for header in _inner_headers(value))
    except (ValueError, RecursionError):
        return False


class _Survey:
    """One walk through a document, which notes its lists and keeps the values that are in none."""

    def __init__(self, scanner: JsonScanner, recogniser: Recogniser, wanted: str | None) -> None:
        self._scanner, self._recogniser, self._wanted = scanner, recogniser, wanted
        self.lists: list[_List] = []
        self.loose: list[str] = []
        self._start, self._depth = (scanner.offset, scanner.line), 0
        self._document()

    def _is_table(self, items: Items | None, path: str) -> bool:
        """Tell whether a list's items are rows, or must be looked into."""
        if items is None or (self._wanted and self._wanted.startswith(f"{path}." if path else "")):
            return False
        return self._wanted == path or not any(holds_bets(bytes(one), self._recogniser) for one in items.items[:1])

    def _document(self) -> None:
        scanner = self._scanner
        listed = scanner.takes(b"[")
        items = scanner.next_items(listed)
        if self._is_table(items, "") and (listed or self._recogniser.rank(_header(items)) > 1):
            self.lists.append(_List("", scanner.offset, scanner.line, _header(items), (), listed))
            return  # no need to walk through it twice
        if listed:
            self._list("", (), {}, "")
        while scanner.peek():
            self._value("", (), {}, "")
        if not self.lists and not listed:
            self.lists.append(_List("", *self._start, _header(items), (), listed))

    def _value(self, path: str, around: Sequence[dict[str, str]], own: dict[str, str], key: str) -> None:
        scanner = self._scanner
        self._depth += 1
        if self._depth > MAX_DEPTH or len(self.loose) > MAX_LOOSE_VALUES:
            raise scanner.fault(f"it nests past {MAX_DEPTH} levels, or has {MAX_LOOSE_VALUES:,} values in no list")
        if scanner.takes(b"{"):
            self._object(path, around, own, key)
        elif scanner.takes(b"["):
            self._list(path, around, own, key)
        else:
            own[key] = cell_text(self._scalar())
            self.loose.append(own[key])
        self._depth -= 1

    def _scalar(self) -> object:
        try:
            return parse_value(decoded(self._scanner.scalar()))
        except ValueError:
            raise self._scanner.fault("a value is misspelled, or a text has no double quotes") from None

    def _members(self, closing: bytes) -> Iterator[None]:
        """Yield once for each member, which the caller then moves past."""
        scanner, first = self._scanner, True
        while not scanner.takes(closing):
            if not first and not scanner.takes(b","):
                raise scanner.fault(f"a comma or {closing.decode()} is missing")
            first = False
            yield

    def _object(self, path: str, around: Sequence[dict[str, str]], outer: dict[str, str], key: str) -> None:
        own: dict[str, str] = {}
        known = len(self.lists)
        for _ in self._members(b"}"):
            name = str(self._scalar())
            if not self._scanner.takes(b":"):
                raise self._scanner.fault("a colon is missing")
            self._value(f"{path}.{name}".removeprefix("."), (own, *around), own, name)
        if len(self.lists) == known:
            outer.update({f"{key}.{name}": cell for name, cell in own.items()})

    def _list(self, path: str, around: Sequence[dict[str, str]], own: dict[str, str], key: str) -> None:
        scanner = self._scanner
        items = scanner.next_items(listed=True)
        if not self._is_table(items, path):
            for _ in self._members(b"]"):
                self._value(path, around, {}, key)
            return
        if items and items.items:
            self.lists.append(_List(path, scanner.offset, scanner.line, _header(items), around))
        scanner.pass_list()


def _choose(lists: Sequence[_List], wanted: str | None, recogniser: Recogniser) -> str:
    ranks = {one.path: (min(recogniser.rank(one.header), SURELY_BETS), bool(one.header)) for one in reversed(lists)}
    fit = [path for path in ranks if path == wanted or (wanted is None and ranks[path] == max(ranks.values()))]
    if len(fit) == 1:
        return fit[0]
    if not lists:
        raise FairvecError("the JSON document holds no list of bets")
    fault = "several lists may hold the bets" if fit else f"no list is at {wanted!r}, but there are"
    paths = [path or "." for path in reversed(fit or ranks)][:10]
    raise FairvecError(f"{fault}: {', '.join(paths)}", hint=f"Name one, as in --records {paths[-1]}")


class _Document:
    """The lists of one document, as blocks."""

    def __init__(self, stream: IO[bytes], recogniser: Recogniser, first: int) -> None:
        self._stream, self._recogniser, self._first = stream, recogniser, first

    def _items(self, one: _List) -> Iterator[tuple[int, Items]]:
        scanner = JsonScanner(self._stream, one.offset, one.line)
        yield from scanner.all_items(one.listed)
        if not one.path and one.listed and scanner.takes(b"["):  # exports that were joined
            yield from self._items(one._replace(offset=scanner.offset, line=scanner.line))
        elif not one.path and scanner.peek():
            raise scanner.fault("there is more after the list")

    def _opening(self, one: _List) -> bytes:
        """Write the start of an object that holds the seeds which stand around a list, for all its bets."""
        cells: dict[str, str] = {}
        for outer in reversed(one.around):
            cells |= {name: outer[key] for name, key in self._recogniser.inherited(one.header, tuple(outer)).items()}
        return json.dumps(cells).encode()[:-1] + b", " * bool(cells)

    def _objects(self, lists: Iterable[_List]) -> Iterator[Block]:
        reached = self._first - 1
        for one in lists:
            opening = self._opening(one)
            for line, items in self._items(one):
                if not (lines := items.lines(line)) or lines[0] <= reached:
                    lines = range(reached + 1, reached + 1 + len(items.items))
                reached = max([reached, *lines[-1:]])
                data = b"\0".join(items.items).replace(b"\n", b" ").replace(b"\r", b" ").replace(b"\0", b"\n")
                yield JsonBlock(data if opening == b"{" else (b"\n" + data).replace(b"\n{", b"\n" + opening)[1:], lines)

    def _rows(self, lists: Iterable[_List]) -> Iterator[list[str]]:
        for _, items in chain.from_iterable(map(self._items, lists)):
            for value in (parse_value(decoded(bytes(item))) for item in items.items):
                yield list(map(cell_text, value if isinstance(value, list) else [value]))

    def contents(self, lists: Sequence[_List]) -> Contents:
        """Open some lists as one table. Where items are not objects, each is a row of cells or one cell."""
        if any(one.header for one in lists):
            return Contents(self._objects(lists))
        return read_rows(self._rows(lists), self._recogniser, self._first)


def read_json_document(
    stream: IO[bytes], offset: int, recogniser: Recogniser, first: int, records: str | None, any_list: bool
) -> Contents:
    """Open the list at the path `records`, or else the one that holds bets. With `any_list`, all are `others`."""
    wanted = records and records.replace("[]", "").strip("$.")
    survey = _Survey(JsonScanner(stream, offset, first), recogniser, wanted)
    chosen = None if any_list else _choose(survey.lists, wanted, recogniser)
    document = _Document(stream, recogniser, first)

    def others() -> Iterator[Block]:
        for one in survey.lists:
            if one.path != chosen:
                contents = document.contents([one])
                survey.loose.extend(contents.header or ())
                yield from contents.blocks
        rows: list[Sequence[str]] = [[cell] for cell in survey.loose]
        yield Ready(len(rows), Parsed([Table(("",), [first] * len(rows), rows)], []))

    contents = document.contents([one for one in survey.lists if one.path == chosen])
    return contents._replace(others=others, records="" if wanted else chosen or "")
