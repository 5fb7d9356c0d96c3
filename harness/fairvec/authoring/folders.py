"""Where a scheme's vector files go."""

from collections.abc import Iterable
from pathlib import Path

from fairvec.core.data import data_path
from fairvec.core.errors import FairvecError
from fairvec.core.files.documents import Document
from fairvec.core.schemes.catalogue import SCHEME_FILES, Scheme, SchemeLike, load_scheme


def each_scheme(named: Iterable[SchemeLike]) -> list[Scheme]:
    """Load each scheme once, and refuse two files with one id, whose vectors would be mixed."""
    chosen: dict[str, Scheme] = {}
    for scheme in map(load_scheme, named):
        if not chosen.setdefault(scheme.id, scheme).path.samefile(scheme.path):
            raise FairvecError(f"{chosen[scheme.id].path} has the id {scheme.id} too", scheme.path)
    return list(chosen.values())


def is_installed(path: Path) -> bool:
    """Tell whether a path is inside the package itself, which the next upgrade replaces."""
    return path.resolve().is_relative_to(Path(__file__).resolve().parents[2])


def refuse_installed(path: Path, hint: str) -> None:
    """Raise FairvecError if a path is inside the package."""
    if is_installed(path):
        raise FairvecError("is part of the installed package, so it is not written", path, hint=hint)


def file_to_extend(path: Path, scheme: Scheme, hint: str) -> Document | None:
    """Read a file, if there is one, and make sure that more vectors of a scheme belong in it."""
    if not path.exists():
        return None
    document = Document(path)
    if not isinstance(document.value, dict) or document.value.get("scheme") != scheme.id:
        raise FairvecError(f"is not a file of vectors for {scheme.id}", path, document.line(("scheme",)), hint)
    if document.value.get("generated"):
        raise FairvecError("is generated, so an addition would be lost", path, document.line(("generated",)), hint)
    return document


def beside(scheme: Scheme, name: str) -> Path:
    """Give the path of a file beside a scheme's. Only a `scheme.yaml` has its folder to itself."""
    return scheme.path.with_name(name if scheme.path.name in SCHEME_FILES else f"{scheme.id}.{name}")


def schema_reference(path: Path) -> str:
    """Give the `$schema` of the vector files beside a path: editors can follow it in the catalogue."""
    in_catalogue = path.resolve().is_relative_to(data_path("vectors").resolve())
    return ("../../schemas/" if in_catalogue else "") + "vectors.schema.json"
