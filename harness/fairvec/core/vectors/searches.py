"""What a file of vectors records of the search that made it, so that no one has to search again."""

import re
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.text import to_json
from fairvec_reference.inputs import Json
from fairvec_reference.steps.handover import program_json

_RULES = ("commitment", "stream", "game", "rules", "money", "params", "outcome")


class Unreached(NamedTuple):
    """A form of a fault that no round catches. It is `findable` if mining would take no more than minutes."""

    fault: str
    form: str
    why: str
    findable: bool
    unshown: bool = False
    """Whether it changed no answer that was tried, so that it may be no fault at all."""
    cut_short: bool = False
    """Whether the search for it ended for lack of effort."""

    @property
    def cell(self) -> str:
        """The cell of a table that it changes, in backticks, unless a whole search showed it to change nothing."""
        found = re.search("for (`[^`]+`), where the scheme", self.form)
        return found[1] if found and self.fault == "table-cell-wrong" and (self.cut_short or not self.unshown) else ""

    def to_json(self) -> Json:
        """Give it as a file holds it."""
        return {name: value for name, value in self._asdict().items() if value or name not in self._field_defaults}


def _hash(value: object) -> str:
    return sha256(to_json(value).encode()).hexdigest()[:16]


def rules_hash(scheme: Scheme) -> str:
    """Hash all that decides a scheme's answers. Titles, comments and the layout of the steps do not."""
    steps = program_json(scheme.engine.steps)["steps"] if scheme.engine.steps else None
    return _hash([steps, *map(scheme.definition.get, _RULES)])


def seal(scheme: Scheme, vectors: Sequence[Json], unreached: Sequence[Json]) -> str:
    """Give a file's `searched`: it holds for as long as neither the rules nor the file are edited."""
    return f"{rules_hash(scheme)}-{_hash([vectors, unreached])}"
