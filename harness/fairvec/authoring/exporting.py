"""Export vectors as plain JSON files with an index (docs/own-tests.md)."""

import json
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from os import PathLike
from pathlib import Path

from fairvec import __version__
from fairvec.core.data import data_path
from fairvec.core.errors import FairvecError
from fairvec.core.files.documents import read_text
from fairvec.core.files.writing import write_text
from fairvec.core.schemes.catalogue import Scheme, SchemeLike
from fairvec.core.text import to_json
from fairvec.core.vectors.loading import load_suite
from fairvec.core.vectors.model import Vector
from fairvec.core.vectors.tags import TAGS
from fairvec.core.vectors.writing import FORMAT, vector_file_text
from fairvec_reference.inputs import Json

INDEX = "index.json"
SCHEMAS = [f"schemas/{name}.schema.json" for name in ("vectors", "scheme", "protocol", "common")]

_RULES = {
    "expect": "The output fields to compare, or invalid-input if the engine must refuse. Other fields are not compared",
    "may_refuse": "If true, a refusal is allowed and counts as not compared, not as a pass. A wrong output still fails",
    "fields": "A field's kind, inside `depth` levels of lists. A field that is not listed is a decimal",
    "_sorted": "An expected field named like tiles_sorted is compared with the field tiles, both lists sorted",
}
_KINDS = {
    "decimal": 'Compared by exact value, as a string or a number: "2", "2.00" and 2 agree. Never read it as a float',
    "integer": "A JSON number. A string or a boolean is no integer",
    "hex": "Text, compared in either letter case",
    "text": "Identical text",
    "boolean": "true or false, never a number",
}


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()


class _Files(dict[str, str]):
    """The text of each file, by its path within the export."""

    def add(self, path: str, text: str) -> Json:
        self[path] = text
        return {"path": path, "sha256": _hash(text)}


def _scheme_entry(scheme: Scheme, vectors: Sequence[Vector], files: _Files) -> Json:
    folder, ops = f"vectors/{scheme.id}", {}
    definition = scheme.definition | {"$schema": "../../schemas/scheme.schema.json"}
    written = files.add(f"{folder}/scheme.json", to_json(definition, indent=2) + "\n")
    for op in sorted({vector.op for vector in vectors}):
        group, title = [vector for vector in vectors if vector.op == op], f"The {op} vectors of {scheme.id}"
        text = vector_file_text(scheme.id, group, title, schema="../../schemas/vectors.schema.json")
        fields = {name: field._asdict() for name, field in scheme.engine.output_fields(op).items()}
        ops[op] = files.add(f"{folder}/{op}.json", text) | {"count": len(group), "fields": fields}
    return {"count": len(vectors), "definition": written, "ops": ops}


def _earlier_files(folder: Path) -> dict[str, str]:
    """Give the hash of each file of an earlier export in the folder."""
    if not (folder / INDEX).exists():
        return {}
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        index = json.loads(read_text(folder / INDEX))
        entries = [one for each in index["schemes"].values() for one in (each["definition"], *each["ops"].values())]
        listed = {entry["path"]: entry["sha256"] for entry in (*index["schemas"], *entries)}
        is_within = all((folder / path).resolve().is_relative_to(folder.resolve()) for path in listed)
        if index["kind"] == "export" and is_within:
            return listed
    raise FairvecError("not the index of an export", folder / INDEX, hint="Export to another folder")


def _replace(folder: Path, files: _Files, index: Json) -> None:
    """Write the files and drop an earlier export's others, unless that would lose something of the user's."""
    earlier = _earlier_files(folder)
    for name in files | earlier:
        if (folder / name).exists():
            # Git may have changed the line endings, which is no edit.
            text = read_text(folder / name).replace("\r\n", "\n")
            if text != files.get(name) and _hash(text) != earlier.get(name):
                fault = "an export did not write this file, or it was edited since"
                raise FairvecError(fault, folder / name, hint="Move it away, or export to another folder")
    for name, text in files.items():
        write_text(folder / name, text)
    for name in earlier.keys() - files.keys():
        (folder / name).unlink(missing_ok=True)
    for emptied in {(folder / name).parent for name in earlier}:
        if emptied.is_dir() and not any(emptied.iterdir()):
            emptied.rmdir()
    # The index goes last, so that an export which was interrupted can be run again.
    write_text(folder / INDEX, to_json(index, indent=2) + "\n")


def export_vectors(
    folder: str | PathLike[str],
    *,
    schemes: Sequence[SchemeLike] = (),
    ops: Sequence[str] = (),
    paths: Sequence[str | PathLike[str]] = (),
) -> Json:
    """Write the bundled vectors, or those under the paths, to a folder, and give its index."""
    suite = load_suite(paths, schemes)
    by_scheme: dict[str, list[Vector]] = {name: [] for name in suite.schemes} if schemes else {}
    for vector in suite.vectors:
        if not ops or vector.op in ops:
            by_scheme.setdefault(vector.scheme, []).append(vector)
    empty = [name for name, vectors in by_scheme.items() if not vectors]
    if empty or not by_scheme:
        raise FairvecError(f"there is no vector to export{' for ' if empty else ''}{', '.join(empty)}")

    files = _Files()
    entries = {name: _scheme_entry(suite.schemes[name], by_scheme[name], files) for name in sorted(by_scheme)}
    index = {
        "format": FORMAT,
        "kind": "export",
        "kit_version": __version__,
        "count": sum(entry["count"] for entry in entries.values()),
        "rules": _RULES,
        "kinds": _KINDS,
        "tags": {name: tag.meaning for name, tag in TAGS.items()},
        "schemas": [files.add(path, read_text(data_path(path))) for path in SCHEMAS],
        "schemes": entries,
    }
    _replace(Path(folder), files, index)
    return index
