"""A file of mined vectors, and beside it, how far each unfinished search has come."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from fairvec.authoring.folders import file_to_extend, refuse_installed, schema_reference
from fairvec.authoring.mining.planning import Job
from fairvec.core.errors import FairvecError
from fairvec.core.files.schemas import check_schema
from fairvec.core.files.writing import write_text
from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.text import to_json
from fairvec.core.vectors.loading import read_vector
from fairvec.core.vectors.model import Vector
from fairvec.core.vectors.writing import vector_file_text

DESCRIPTION = "Real seeds that land on rare words, found by `fairvec vectors mine`."


class Store:
    """Each write starts from what the file holds then, so that another run's finds are kept."""

    def __init__(self, scheme: Scheme, path: Path) -> None:
        if path.suffix.lower() != ".json" or path.is_dir():
            raise FairvecError("mined vectors go in a file whose name ends in .json", path)
        self.scheme, self.path = scheme, path
        self._progress_path = path.with_name(f".{path.name}.progress")

    def _read(self) -> tuple[str, dict[str, Vector]]:
        if not (document := file_to_extend(self.path, self.scheme, "Name another file with --out")):
            return DESCRIPTION, {}
        check_schema(document, "vectors")
        content = document.value
        vectors = {one["id"]: read_vector(one, self.scheme.id, self.path) for one in content["vectors"]}
        if len(vectors) < len(content["vectors"]):
            raise document.error(("vectors",), "two vectors have the same id")
        return content.get("description", DESCRIPTION), vectors

    def vectors(self) -> dict[str, Vector]:
        """Give the file's vectors by id."""
        return self._read()[1]

    def add(self, vector: Vector) -> None:
        """Add or replace a vector. Mined ones go last and by id, so that the order of finding leaves no trace."""
        refuse_installed(self.path, "Name a file with --out")
        description, vectors = self._read()
        ordered = sorted((vectors | {vector.id: vector}).values(), key=lambda one: one.id * (one.origin == "mined"))
        text = vector_file_text(self.scheme.id, ordered, description, schema=schema_reference(self.path))
        write_text(self.path, text)

    def _key(self, job: Job) -> str:
        """Name a search by all that decides its course, so that an edited scheme starts afresh."""
        return hashlib.sha256(to_json([job.id, self.scheme.definition]).encode()).hexdigest()[:16]

    def _progress(self) -> dict[str, int]:
        try:
            lines = self._progress_path.read_text(encoding="utf-8").splitlines()
            return {key: max(0, int(tried)) for key, tried in map(str.split, lines)}
        except (OSError, ValueError):
            return {}  # no more than time is lost

    def tried(self, job: Job) -> int:
        """Count the attempts of a job that earlier runs ruled out."""
        return self._progress().get(self._key(job), 0)

    def note(self, progress: Iterable[tuple[Job, int | None]]) -> None:
        """Record how many attempts each job has tried, or with None, that it is done."""
        refuse_installed(self.path, "Name a file with --out")
        noted = self._progress() | {self._key(job): tried for job, tried in progress}
        if lines := [f"{key} {tried}\n" for key, tried in noted.items() if tried is not None]:
            write_text(self._progress_path, "".join(lines))
        else:
            self._progress_path.unlink(missing_ok=True)
