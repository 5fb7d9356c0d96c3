"""Read YAML with no guessing of types, and with the line of every value.

PyYAML's own constructors read `000123` as 83 and `no` as false, keep the last of duplicate keys, and overflow the C
stack on deep nesting. So only its parser is used. A plain scalar is null, a boolean or an integer only where JSON
would spell one that way; all else, `0.97` too, is its exact text.
"""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import yaml

from fairvec.core.errors import FairvecError
from fairvec.core.files.limits import MAX_ALIASED_NODES, MAX_DEPTH, MAX_INTEGER_DIGITS, Where, too_deep
from fairvec.core.files.slips import YAML_SLIPS, slip_hint

SEED_KEYS = ("server_seed", "client_seed")
_NAMING_KEYS = ("implementations", "audit", "columns", "seeds_columns")
"""Under these, a seed's key says where the seed is, and holds none."""
TEXT_KEYS = frozenset(
    {"nonce", "stake", "max_profit", "target", "commitment", "digest", "digests", "seed", "bankroll", "chances"}
    | {"return_factor", "terminating_hash", "labels", "id", "scheme", "name", "command", "why", "reason", "tags"}
)
"""Keys whose values are text even when they look like integers."""
_OF_A_GAME = frozenset({"params", "expect", "claim"})

_INTEGER = re.compile(rf"0|-?[1-9][0-9]{{0,{MAX_INTEGER_DIGITS - 1}}}")
_TOO_DEEP = f"nesting passes the limit of {MAX_DEPTH} levels"
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_DISPUTED_BREAK = re.compile("[\x85\u2028\u2029]")
"""Line breaks to YAML 1.1 and to this parser, which folds them even in quotes; plain characters to YAML 1.2."""
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Builder:
    def __init__(self, text: str, path: Path, integers: Collection[str]) -> None:
        self.path, self.integers = path, integers
        self.events = yaml.parse(text, Loader=_LOADER)
        self.lines: dict[Where, int] = {}
        self.anchors: dict[str, tuple[Any, int, bool]] = {}
        self.nodes = 0
        self.aliased = 0

    def refuse(self, event: Any, message: str, hint: str = "") -> FairvecError:
        return FairvecError(message, self.path, event.start_mark.line + 1, hint)

    def document(self) -> Any:
        next(self.events)
        if isinstance(next(self.events), yaml.StreamEndEvent):
            raise FairvecError("the file is empty", self.path, 1)
        value = self.node(next(self.events), (), None, 0)
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and getattr(event, "value", None) != "":
                raise self.refuse(event, "a second YAML document starts here", "Keep one document a file")
        return value

    def node(self, event: Any, where: Where, key: str | None, holder_line: int, line: int = 0) -> Any:
        line = line or event.start_mark.line + 1
        if line != holder_line:  # most values of a large file share a line with what holds them
            self.lines[where] = line
        if isinstance(event, yaml.AliasEvent):
            value, quoted = self.alias(event)
            if too_deep(value, MAX_DEPTH - len(where)):
                raise self.refuse(event, _TOO_DEEP)
        else:
            before, quoted = self.nodes, getattr(event, "style", None) in ("'", '"')
            value = self.written(event, where, key, line)
            if event.anchor:
                self.anchors[event.anchor] = (value, self.nodes - before, quoted)
        if key in SEED_KEYS and not quoted and not isinstance(value, dict) and where[0] not in _NAMING_KEYS:
            raise self.refuse(event, f"{key} is not in quotes", "Quote it: YAML tools retype and trim unquoted text")
        return value

    def alias(self, event: Any) -> tuple[Any, bool]:
        if event.anchor not in self.anchors:
            raise self.refuse(event, f"the alias *{event.anchor} has no finished anchor before it")
        value, size, quoted = self.anchors[event.anchor]
        self.nodes += size
        self.aliased += size
        if self.aliased > MAX_ALIASED_NODES:
            raise self.refuse(event, f"aliases expand past the limit of {MAX_ALIASED_NODES:,} values")
        return value, quoted

    def written(self, event: Any, where: Where, key: str | None, line: int) -> Any:
        self.nodes += 1
        if event.tag:
            raise self.refuse(event, f"the YAML tag {event.tag} is not allowed", "Put text in quotes")
        if isinstance(event, yaml.ScalarEvent):
            self.nodes += len(event.value) // 100  # so that aliases of long text count for their weight
            is_integer = key in self.integers and not _OF_A_GAME.isdisjoint(where)
            return event.value if event.style else _plain(event.value, None if is_integer else key)
        if len(where) >= MAX_DEPTH:
            raise self.refuse(event, _TOO_DEEP)
        is_mapping = isinstance(event, yaml.MappingStartEvent)
        return self.mapping(where, line) if is_mapping else self.sequence(where, key, line)

    def sequence(self, where: Where, key: str | None, line: int) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.append(self.node(event, (*where, len(items)), key, line))
        return items

    def mapping(self, where: Where, line: int) -> dict[str, Any]:
        found: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        key_lines: dict[str, int] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self.refuse(event, "a key must be plain text", "Put a value that starts with { in quotes")
            key = event.value
            if key in key_lines:
                raise self.refuse(event, f"the key {key} is repeated; it is first on line {key_lines[key]}")
            key_lines[key] = event.start_mark.line + 1  # type: ignore[union-attr]
            value = self.node(next(self.events), (*where, key), key, line, key_lines[key])
            if key == "<<" and not event.style:
                merged = self.merged(event, value if isinstance(value, list) else [value])
            else:
                found[key] = value
        return merged | found

    def merged(self, event: Any, sources: list[Any]) -> dict[str, Any]:
        if not all(isinstance(source, dict) for source in sources):
            raise self.refuse(event, "<< takes a mapping, or a list of mappings")
        return {key: value for source in reversed(sources) for key, value in source.items()}  # the earliest wins


def _plain(text: str, key: str | None) -> Any:
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    return int(text) if key not in TEXT_KEYS and _INTEGER.fullmatch(text) else text


def read_yaml(text: str, path: Path, integers: Collection[str] = ()) -> tuple[Any, dict[Where, int]]:
    """Give a document's value, and the line of each part of it that is not on its holder's line.

    `integers` are params and fields that a scheme makes whole numbers, whatever they are called.
    """
    if found := _DISPUTED_BREAK.search(text):
        code, line = f"{ord(found[0]):04X}", text.count("\n", 0, found.start()) + 1
        hint = f'Remove it, or write it as "\\u{code}" in double quotes'
        raise FairvecError(f"U+{code} is a line break to some YAML tools, and text to others", path, line, hint)
    builder = _Builder(text, path, integers)
    try:
        return builder.document(), builder.lines
    except yaml.MarkedYAMLError as error:
        place = error.problem_mark.line + 1 if error.problem_mark else None
        context = f" ({error.context} from line {error.context_mark.line + 1})" if error.context_mark else ""
        hint = slip_hint(text, place or 1, YAML_SLIPS)
        raise FairvecError(f"not valid YAML: {error.problem}{context}", path, place, hint) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise FairvecError(f"not valid YAML: {error.reason}", path, line, 'Write it as "\\uXXXX"') from None
