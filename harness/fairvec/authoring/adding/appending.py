"""Put one more vector into the text of a file, leaving what a person wrote there as it is."""

import codecs
import json
import re
from pathlib import Path
from typing import Any

import yaml

from fairvec.core.errors import FairvecError
from fairvec.core.files.documents import Document
from fairvec.core.files.yaml_text import one_line
from fairvec.core.text import to_json
from fairvec.core.vectors.model import Vector
from fairvec.core.vectors.writing import FORMAT, vector_file_text

PLAIN_KEYS = ("id", "op", "origin", "tags")
"""Keys whose values need quotes only if YAML would misread them. All other text gets them."""


def _entries(vector: Vector) -> list[str]:
    return [f"{key}: {one_line(one, always_quoted=key not in PLAIN_KEYS)}" for key, one in vector.to_json().items()]


def vector_yaml(vector: Vector, indent: int = 2) -> str:
    """Write a vector as an item of a YAML list, a line for each key, with every seed in quotes."""
    margin = " " * indent
    return f"{margin}- " + f"\n{margin}  ".join(_entries(vector)) + "\n"


def new_file_text(path: Path, vector: Vector, schema: str) -> str:
    """Give the text of a file that holds this vector alone."""
    if path.suffix.lower() == ".json":
        return vector_file_text(vector.scheme, [vector], "Vectors added one by one.", schema=schema)
    return f"format: {FORMAT}\nscheme: {one_line(vector.scheme)}\nvectors:\n{vector_yaml(vector)}"


def _json_insertion(text: str, vector: Vector) -> tuple[int, str]:
    decoder, at = json.JSONDecoder(), 0
    while True:  # a valid vector file has the key
        key, at = decoder.raw_decode(text, text.index('"', at))
        start = len(text) - len(text[text.index(":", at) + 1 :].lstrip())
        _, at = decoder.raw_decode(text, start)
        if key == "vectors":
            return len(text[: at - 1].rstrip()), f",\n{to_json(vector.to_json())}"


def _yaml_insertion(document: Document, vector: Vector) -> tuple[int, str]:
    text = document.text
    root: Any = yaml.compose(text, Loader=yaml.SafeLoader)
    entries = root.value
    listed = next((value for key, value in entries if key.value == "vectors"), None)
    if listed is None:
        raise FairvecError("its list of vectors comes from a merge", document.path, hint="Name another with --file")
    if listed.flow_style:
        return listed.value[-1].end_mark.index, f", {{{', '.join(_entries(vector))}}}"
    lines = text[: listed.end_mark.index].splitlines(keepends=True)
    # Comments at the margin belong to the key that follows them.
    while listed is not entries[-1][1] and (lines[-1].isspace() or lines[-1].startswith("#")):
        lines.pop()
    before = "".join(lines)
    dash = re.compile(r"(?m)^( *)-\s").search(text, text.rfind("\n", 0, listed.start_mark.index) + 1)
    return len(before), "\n" * (not before.endswith("\n")) + vector_yaml(vector, len(dash[1]) if dash else 2)


def appended_text(document: Document, vector: Vector) -> str:
    """Give a valid vector file's text with the vector after its last, in the file's own line endings."""
    text, path = document.text, document.path
    is_json = path.suffix.lower() == ".json"
    at, addition = _json_insertion(text, vector) if is_json else _yaml_insertion(document, vector)
    mark = "\ufeff" if path.read_bytes().startswith(codecs.BOM_UTF8) else ""
    return mark + text[:at] + addition.replace("\n", "\r\n" if "\r\n" in text else "\n") + text[at:]
