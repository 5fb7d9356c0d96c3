"""`vectors add`, as a Python function: one vector from its input, into a file that a person keeps."""

import hashlib
import json
import re
import tempfile
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Literal, NamedTuple

from fairvec.authoring.adding.appending import appended_text, new_file_text
from fairvec.authoring.agreement import require_agreement
from fairvec.authoring.folders import beside, file_to_extend, is_installed, refuse_installed, schema_reference
from fairvec.core.errors import FairvecError
from fairvec.core.files.documents import SUFFIXES
from fairvec.core.files.writing import write_text
from fairvec.core.schemes.catalogue import Scheme, SchemeLike, load_scheme
from fairvec.core.vectors.building import build
from fairvec.core.vectors.loading import load_suite
from fairvec.core.vectors.model import INVALID_INPUT, Origin, Vector
from fairvec.games.faults import faults_caught
from fairvec_reference.compare import base_name
from fairvec_reference.inputs import Json
from fairvec_reference.ops import answer

DEFAULT_FILE = "added.yaml"
_ANOTHER = "Name another file with --file"
_OPTIONS = {"id": "its id, from --name,", "tags": "--tag", "why": "--why", "source": "--source"}


class Added(NamedTuple):
    """A new vector and its file."""

    vector: Vector
    path: Path
    catches: list[str]
    """The ids of the fault models that it catches."""


def _target(scheme: Scheme, file: str | PathLike[str] | None) -> Path:
    if file is None:
        return Path(f"{scheme.id}.{DEFAULT_FILE}") if is_installed(scheme.path) else beside(scheme, DEFAULT_FILE)
    if Path(file).suffix.lower() not in SUFFIXES:
        raise FairvecError(f"a vector file's name ends in {', '.join(SUFFIXES)}", file)
    return Path(file)


def _refuse_duplicate(scheme: Scheme, vector: Vector, path: Path) -> None:
    pattern = beside(scheme, "*.*")
    nearby = [file for file in pattern.parent.glob(pattern.name) if file.suffix.lower() in SUFFIXES]
    others = load_suite([*nearby, *[path] * path.exists()], [scheme]).vectors
    for other in others:
        if other.op == vector.op and {"params": {}} | other.input == {"params": {}} | vector.input:
            raise FairvecError(f"{other.id} already has this input", other.path)
        if other.id == vector.id:
            raise FairvecError(f"{vector.id} is already the id of a vector", other.path, hint="Give another --name")


def _read_back(scheme: Scheme, path: Path, text: str) -> list[Json]:
    """Validate the text as a file of this name, and give its vectors."""
    with tempfile.TemporaryDirectory() as folder:
        write_text(Path(folder, path.name), text)
        try:
            return [vector.to_json() for vector in load_suite([Path(folder, path.name)], [scheme]).vectors]
        except FairvecError as error:
            fault = re.sub(r"^vectors\[\d+\](\.|: )", "", error.each()[0].message)
            fault = re.sub(r"^(id|tags|why|source)\b[^:]*:", lambda key: _OPTIONS[key[1]], fault)
            raise FairvecError(f"the vector is not valid: {fault}") from None


def _stated(scheme: Scheme, op: str, given: Json, expect: Json | Literal["invalid-input"] | None) -> Json | None:
    """Check what the person expects against whether the input is refused, so that a slip is not saved as a test."""
    reply = answer(scheme.engine, op, given)
    if reply.get("error") == INVALID_INPUT and expect != INVALID_INPUT:
        give = "Give it with --param. " if reply["message"].endswith("is required") else ""
        raise FairvecError(reply["message"], hint=f"{give}If the vector is meant to be refused, add --invalid")
    if isinstance(expect, str):
        if "output" in reply:
            raise FairvecError("the reference accepts this input, so the vector cannot expect a refusal")
        return None
    for name in expect or ():
        if "output" in reply and base_name(name, scheme.engine.output_fields(op)) not in reply["output"]:
            raise FairvecError(f"{name} is not in this input's answer, which has {', '.join(reply['output'])}")
    return expect


def add_vector(
    scheme: SchemeLike,
    op: str,
    given: Json,
    why: str,
    *,
    name: str = "",
    expect: Json | Literal["invalid-input"] | None = None,
    may_refuse: bool = False,
    tags: Sequence[str] = (),
    origin: Origin = "constructed",
    source: str = "",
    file: str | PathLike[str] | None = None,
) -> Added:
    """Add the vector `<scheme>/added/<name>`, expecting `expect` and whatever else Python and Node agree on."""
    scheme = load_scheme(scheme)
    path = _target(scheme, file)
    refuse_installed(path, _ANOTHER)
    if origin in ("published", "recorded") and not source:
        raise FairvecError(f"a {origin} vector needs --source, to say whom to credit")
    name = name or f"{op}-{hashlib.sha256(json.dumps(given, sort_keys=True).encode()).hexdigest()[:8]}"
    case = name.removeprefix(f"{scheme.id}/") if "/" in name else f"added/{name}"
    stated = _stated(scheme, op, given, expect)
    vector = build(
        scheme, case, op, given, why, stated=stated, may_refuse=may_refuse, origin=origin, tags=tags, source=source
    )

    document = file_to_extend(path, scheme, _ANOTHER)
    _refuse_duplicate(scheme, vector, path)
    before = _read_back(scheme, path, document.text) if document else []
    text = appended_text(document, vector) if document else new_file_text(path, vector, schema_reference(scheme.path))
    if _read_back(scheme, path, text) != [*before, vector.to_json()]:
        raise FairvecError("a vector cannot be added to this layout", path, hint=_ANOTHER)
    require_agreement(scheme, [vector])
    catches = faults_caught(scheme, vector)
    write_text(path, text)
    return Added(vector, path, catches)
