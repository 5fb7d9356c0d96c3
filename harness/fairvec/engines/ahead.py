"""Work out the reference's replies to the whole catalogue on a second core, from its last scheme backwards."""

import json

from fairvec.core.data import data_path
from fairvec.core.forks import Forks
from fairvec.core.schemes.catalogue import bundled_ids, load_scheme
from fairvec.engines.base import Reply
from fairvec_reference.ops import answer

Replies = dict[tuple[str, str], Reply]
"""By the op and the `repr` of the input."""


def _replies(name: str) -> Replies:
    """Answer the generated vectors. Their files are not checked here, since no reply is used unless it is asked for."""
    engine, paths = load_scheme(name).engine, data_path("vectors", name).glob("*.json")
    asked = [(one["op"], one["input"]) for path in paths for one in json.loads(path.read_bytes())["vectors"]]
    return {(op, repr(given)): answer(engine, op, given) for op, given in asked}


class Ahead:
    """A process that works until it is closed."""

    def __init__(self) -> None:
        self._fork = Forks(_replies, 1)
        self._coming, self._done = bundled_ids(), dict[str, Replies]()
        for name in reversed(self._coming):
            self._fork.begin(name)

    def take(self, name: str) -> Replies:
        """Give a bundled scheme's replies, if they are there."""
        while self._coming and (self._fork.is_ready or self._coming[-1] == name):
            self._done[self._coming.pop()] = self._fork.take() or {}
        if name in self._done and self._coming:
            self.close()  # it has done all the later schemes too
        return self._done.pop(name, {})

    def close(self) -> None:
        """End the process."""
        self._coming = []
        self._fork.close()
