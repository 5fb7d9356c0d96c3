"""`vectors generate`, as a Python function."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Literal, NamedTuple

from fairvec.authoring.agreement import require_agreement
from fairvec.authoring.folders import beside, each_scheme, refuse_installed, schema_reference
from fairvec.authoring.generating import witnesses
from fairvec.authoring.generating.families import FAMILIES
from fairvec.core.errors import FairvecError
from fairvec.core.files.documents import Document
from fairvec.core.files.limits import MAX_FILE_BYTES
from fairvec.core.files.writing import write_text
from fairvec.core.parallel import in_processes
from fairvec.core.schemes.catalogue import Scheme, SchemeLike, bundled_ids, load_scheme
from fairvec.core.vectors.building import is_usable
from fairvec.core.vectors.loading import read_vector
from fairvec.core.vectors.model import Vector
from fairvec.core.vectors.searches import Unreached, seal
from fairvec.core.vectors.writing import vector_file_text
from fairvec.games.missed import still_unreached
from fairvec_reference.inputs import Json

SEARCHED = "witnesses"
SEARCHED_DESCRIPTION = "Found by search: what the rules can show, and each fault that the other vectors miss."


class GeneratedFile(NamedTuple):
    """A generated file, and how what was on disk compared with it. A stale file is one that is no longer made."""

    scheme: str
    path: Path
    vectors: int
    state: Literal["unchanged", "new", "changed", "stale"]
    unreached: tuple[Unreached, ...] = ()
    mistakes: tuple[str, ...] = ()
    """Mistakes in the steps that only odd params or draws bring out."""


class _Draft(NamedTuple):
    file: GeneratedFile
    text: str = ""


def _path(scheme: Scheme, out: Path | None, name: str) -> Path:
    return out / scheme.id / name if out else beside(scheme, name)


def _stem(vector: Vector) -> str:
    """Give the id of a vector's case, which its other ops and rounds share."""
    return re.sub(r"\.[^./]*$", "", vector.id)


class _Folder:
    """The JSON files of one scheme's vectors that are there already, and the files to come."""

    def __init__(self, scheme: Scheme, out: Path | None) -> None:
        self.scheme, self.out, every = scheme, out, _path(scheme, out, "*.json")
        self.files = dict(self._read(sorted(every.parent.glob(every.name))))
        self.stored = [one for path in self.files if not self._is_generated(path) for one in self._vectors(path)]
        self.made: list[Vector] = []

    def _read(self, paths: Sequence[Path]) -> Iterator[tuple[Path, Json]]:
        for path in paths:
            try:
                content = Document(path).value
            except FairvecError:
                continue
            if isinstance(content, dict) and content.get("scheme") == self.scheme.id:
                yield path, content

    def _is_generated(self, path: Path) -> bool:
        return self.files.get(path, {}).get("generated") is True

    def _vectors(self, path: Path) -> list[Vector]:
        try:
            return [read_vector(one, self.scheme.id, path) for one in self.files[path]["vectors"]]
        except (KeyError, TypeError, AttributeError):
            return []  # `validate` says what is wrong with it

    def _file(self, name: str) -> GeneratedFile:
        path = _path(self.scheme, self.out, f"{name}.json")
        if path.exists() and not self._is_generated(path):
            message = f"was not generated for {self.scheme.id}, so it is not replaced"
            raise FairvecError(message, path, hint="Rename it, or name another folder with --out")
        return GeneratedFile(self.scheme.id, path, 0, "changed" if path.exists() else "new")

    def _draft(self, file: GeneratedFile, description: str, vectors: Sequence[Vector], **more: object) -> _Draft:
        schema = schema_reference(self.scheme.path)
        text = vector_file_text(self.scheme.id, vectors, description, schema=schema, generated=True, **more)
        if len(text) > MAX_FILE_BYTES:
            raise FairvecError(f"would pass the limit of {MAX_FILE_BYTES // 2**20} MiB", file.path)
        if file.state == "changed" and file.path.read_bytes().replace(b"\r\n", b"\n") == text.encode():
            file = file._replace(state="unchanged")
        self.made += vectors
        return _Draft(file._replace(vectors=len(vectors)), text)

    def constructed(self) -> Iterator[_Draft]:
        """Make each family, less the cases that a file which is not generated holds."""
        stored = set(map(_stem, self.stored))
        for family in FAMILIES:
            made = (one for one in family.vectors(self.scheme) if _stem(one) not in stored)
            if vectors := [one for one in made if is_usable(self.scheme.engine, one)]:
                yield self._draft(self._file(family.name), family.description, vectors)

    def searched(self, effort: float | None, check: bool) -> _Draft:
        """Keep what an earlier search of the same rules found. Search if there is none, or if an effort is given."""
        scheme, file = self.scheme, self._file(SEARCHED)
        old = self.files.get(file.path, {})
        is_sealed = old.get("searched") == seal(scheme, old.get("vectors", []), old.get("unreached", []))
        vectors = self._vectors(file.path) if is_sealed else []
        if check and not is_sealed:
            return _Draft(file)
        # A user may delete a file, so only the catalogue leans on those that are not generated.
        others = self.stored * scheme.bundled
        listed = [Unreached(**one) for one in old["unreached"]] if is_sealed else []
        if is_sealed and (check or effort is None):
            file = file._replace(unreached=tuple(still_unreached(scheme, listed, others)))
        else:
            hunt = witnesses.search(scheme, [*self.made, *others, *vectors], effort or 1)
            file = file._replace(
                unreached=tuple(witnesses.unreached(hunt, listed)), mistakes=(*hunt.mistakes.values(),)
            )
            stored = {one.id for one in self.stored}
            vectors += [one for one in hunt.found if one.id not in stored]
        unreached = [one.to_json() for one in file.unreached]
        sealed = seal(scheme, [one.to_json() for one in vectors], unreached)
        return self._draft(file, SEARCHED_DESCRIPTION, vectors, searched=sealed, unreached=unreached)

    def stale(self, drafts: Sequence[_Draft]) -> Iterator[_Draft]:
        """Yield the generated files that are no longer made."""
        for path in self.files:
            if self._is_generated(path) and all(path != draft.file.path for draft in drafts):
                yield _Draft(GeneratedFile(self.scheme.id, path, 0, "stale"))


def _drafts(named: SchemeLike, out: Path | None, effort: float | None, check: bool) -> list[_Draft]:
    folder = _Folder(load_scheme(named), out)
    drafts = [*folder.constructed(), folder.searched(effort, check)]
    require_agreement(folder.scheme, folder.made)
    return [*drafts, *folder.stale(drafts)]


def generate(
    schemes: Sequence[SchemeLike] = (),
    *,
    out: str | PathLike[str] | None = None,
    check: bool = False,
    effort: float | None = None,
    workers: int = 1,
) -> list[GeneratedFile]:
    """Write the vectors of the schemes, or of all bundled ones, beside their files or under `out/<id>/`.

    With `check`, only compare. Nothing is written unless Python and Node both give all that the vectors expect.
    What a search found stays until the rules change; an `effort`, as a multiple of the default, searches for more.
    """
    folder, chosen = None if out is None else Path(out), each_scheme(schemes or bundled_ids())
    for scheme in () if check else chosen:
        refuse_installed(_path(scheme, folder, "vectors.json").parent, "Name a folder with --out")
    make = partial(_drafts, out=folder, effort=effort, check=check)
    each = in_processes(make, [one.argument if workers > 1 else one for one in chosen], workers)
    drafts = [draft for some in each for draft in some]
    for file, text in () if check else drafts:
        if file.state == "stale":
            file.path.unlink()
        elif file.state != "unchanged":
            write_text(file.path, text)
    return [draft.file for draft in drafts]
