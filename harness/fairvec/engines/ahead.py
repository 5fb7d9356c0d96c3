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
        self._fork, self._done = Forks(_replies, 1), dict[str, Replies]()
        for name in reversed(bundled_ids()):
            self._fork.begin(name)

    def take(self, name: str) -> Replies:
        """Give a bundled scheme's replies, if they are there."""
        for (coming,) in self._fork.queued:
            if coming != name and not self._fork.is_ready:
                break
            self._done[coming] = self._fork.take() or {}
        if name in self._done and self._fork.queued:
            self.close()  # it has done all the later schemes too
        return self._done.pop(name, {})

    def close(self) -> None:
        """End the process."""
        self._fork.close()
