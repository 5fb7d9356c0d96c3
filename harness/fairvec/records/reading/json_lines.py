"""Read JSON objects, one a line. Each names its own columns, and a nested key is named by its path: `bet.nonce`."""

import json
from collections.abc import Iterable, Sequence
from typing import IO, Any, NamedTuple

from fairvec.records.reading.blocks import Broken, Contents, Number, Parsed, Table, Typed, cell_text
from fairvec.records.reading.lines import decoded, stretches


class _Object(dict[str, Any]):
    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        if len(self) < len(pairs) and (other := next((key for key, one in pairs if self[key] != one), None)):
            raise ValueError(f"the key {other!r:.40} has two values")


# Numbers keep the digits that were written.
parse_value = json.JSONDecoder(object_pairs_hook=_Object, parse_float=Number, parse_constant=Number).decode


def _written(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{json.dumps(key)}: {_written(one)}' for key, one in value.items())}}}"
    return value if type(value) is Number else json.dumps(value)


def flatten(record: dict[str, Any], prefix: str = "") -> dict[str, str]:
    """Give an object's cells by their paths."""
    cells = {}
    for key, value in record.items():
        if isinstance(value, str):
            cells[prefix + key] = value
        elif isinstance(value, dict):
            cells.update(flatten(value, f"{prefix}{key}."))
        else:
            cells[prefix + key] = Typed(_written(value)) if type(value) is list else cell_text(value)
    return cells


def _cells(line: bytes) -> dict[str, str]:
    record = parse_value(decoded(line))
    if not isinstance(record, dict) or not (cells := flatten(record)):
        raise ValueError("it must be an object with the bet's columns")
    return cells


def _fault(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg} at column {error.colno}"
    return "it nests too deeply" if isinstance(error, RecursionError) else str(error)


def parse_lines(lines: Iterable[bytes], numbers: Iterable[int]) -> Parsed:
    """Read lines, each with its number, into one table for each set of keys, in whatever order a line has them."""
    tables: dict[frozenset[str], Table] = {}
    broken = []
    for number, line in zip(numbers, lines, strict=False):
        if not (line := line.removeprefix(b"\xef\xbb\xbf").strip()):
            continue
        try:
            cells = _cells(line)
        except (ValueError, RecursionError) as error:
            broken.append(Broken(number, f"is not one JSON object: {_fault(error)}"))
            continue
        keys = frozenset(cells)
        table = tables.get(keys) or tables.setdefault(keys, Table(tuple(cells), [], []))
        table.lines.append(number)
        table.rows.append(list(map(cells.__getitem__, table.header)))
    return Parsed(list(tables.values()), broken)


class JsonBlock(NamedTuple):
    """Some lines, of JSON Lines or made from a list in a document, and the number of each."""

    data: bytes | memoryview
    lines: Sequence[int]

    @property
    def size(self) -> int:
        return len(self.lines)

    def parse(self) -> Parsed:
        return parse_lines(bytes(self.data).splitlines(), self.lines)


def read_json_lines(start: bytes, stream: IO[bytes], first: int) -> Contents:
    """Open a file of one object a line."""
    cut = stretches(start, stream, first, lambda line: True)
    return Contents(JsonBlock(data, range(line, line + size)) for data, line, size in cut)
