"""The options of an audit: as a command that repeats it, and as a mapping that is saved in a file."""

import os
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from fairvec.core.files.documents import Document
from fairvec.core.files.writing import write_text
from fairvec.core.schemes.catalogue import Scheme, bundled_ids, load_scheme
from fairvec.core.text import to_json
from fairvec.records.columns.names import text_params
from fairvec.records.reading.opening import Source, source_name

DEFAULT_MAX_GAP = 250_000
DEFAULT_MAX_LINKS = 10_000_000
WITHHELD = "WITHHELD"
SAVED = ("schemes", "params", "columns", "sheet", "records", "decimal_mark", "seeds_columns", "seeds_sheet")
"""The options that tell how to read an export, whichever bets it holds."""
_SINGULAR = {"schemes": "scheme", "params": "param", "columns": "column", "seeds_columns": "seeds_column"}


@dataclass(frozen=True)
class AuditOptions:
    """All that can change the result of an audit."""

    paths: Sequence[Source]
    schemes: Sequence[Scheme] = ()
    params: Mapping[str, str] = field(default_factory=dict)
    columns: Mapping[str, str] = field(default_factory=dict)
    sheet: str | None = None
    records: str | None = None
    decimal_mark: str | None = None
    server_seed: str | None = None
    client_seed: str | None = None
    commitment: str | None = None
    seeds: Source | None = None
    seeds_columns: Mapping[str, str] = field(default_factory=dict)
    seeds_sheet: str | None = None
    terminating_hash: str | None = None
    max_gap: int = DEFAULT_MAX_GAP
    max_links: int = DEFAULT_MAX_LINKS
    allow_not_compared: bool = False

    def _words(self) -> Iterator[str]:
        yield from ("-" if name == "<stdin>" else name for name in map(source_name, self.paths))
        for one in fields(self)[1:]:
            option, value = "--" + _SINGULAR.get(one.name, one.name).replace("_", "-"), getattr(self, one.name)
            if value == one.default:
                continue
            if isinstance(value, Mapping):
                yield from (word for name, text in value.items() for word in (option, f"{name}={text}"))
            elif one.name == "schemes":
                yield from (word for scheme in value for word in (option, scheme.argument))
            else:
                yield from (
                    [option] if value is True else [option, source_name(value) if one.name == "seeds" else str(value)]
                )

    def command(self) -> str:
        """Write the command that makes this audit."""
        return shlex.join(["fairvec", "audit", *self._words()])


def as_text(value: object) -> str:
    """Write a param or a column's number as an option has it."""
    return value if isinstance(value, str) else to_json(value) if isinstance(value, bool | list | tuple) else str(value)


def read_mapping(path: Path) -> dict[str, Any]:
    """Read the options that a mapping file holds, or that the key `audit` of a config holds or names."""
    from fairvec.core.files.schemas import check_schema

    document = Document(path)
    is_config = isinstance(document.value, dict) and "audit" in document.value
    check_schema(document, "config" if is_config else "mapping")
    saved = document.value["audit"] if is_config else document.value
    if isinstance(saved, str):
        document = Document(path := path.parent / saved)
        check_schema(document, "mapping")
        saved = document.value
    schemes = [load_scheme(one if one in bundled_ids() else path.parent / one) for one in saved.get("schemes", ())]
    return {name: saved[name] for name in SAVED if name in saved} | {"schemes": schemes}


def write_mapping(options: AuditOptions, path: Path) -> None:
    """Write the mapping of an audit. It holds no seed: a param that is text may be one, and is left out."""
    texts = text_params(*(one.engine for one in options.schemes))
    saved = {name: getattr(options, name) for name in SAVED} | {
        "schemes": [one.id if one.bundled else os.path.relpath(one.path, path.parent) for one in options.schemes],
        "params": {name: value for name, value in options.params.items() if name not in texts},
    }
    document = {"format": 1} | {name: value for name, value in saved.items() if value}
    if path.suffix.lower() == ".json":
        write_text(path, to_json(document, indent=2) + "\n")
    else:
        import yaml

        write_text(path, yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=10**6))
