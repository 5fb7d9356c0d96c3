"""Work out the reference's replies to a large suite on a second core, from its last scheme backwards."""

from fairvec.core.forks import Forks, can_fork
from fairvec.engines.base import Reply, Work
from fairvec_reference.ops import answer

FEWEST_VECTORS = 10_000


def is_worthwhile(work: Work) -> bool:
    """Tell whether it would save time. Only a fork spares a second loading."""
    return sum(len(vectors) for _, vectors in work.values()) >= FEWEST_VECTORS and len(work) > 1 and can_fork()


class Ahead:
    """A process that works until it is closed."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._fork = Forks(self._replies, 1)
        self._coming, self._done = list(work), dict[str, list[Reply]]()
        for name in reversed(self._coming):
            self._fork.begin(name)

    def _replies(self, name: str) -> list[Reply]:
        scheme, vectors = self._work[name]
        return [answer(scheme.engine, vector.op, vector.input) for vector in vectors]

    def take(self, name: str) -> dict[tuple[str, int], Reply]:
        """Give a scheme's replies if they are there, each by its op and the `id` of its input."""
        while self._coming and (self._fork.is_ready or self._coming[-1] == name):
            self._done[self._coming.pop()] = self._fork.take() or []
        if name not in self._done:
            return {}
        self.close()  # it has done all the later schemes too
        self._coming = []
        replies = zip(self._work[name][1], self._done[name], strict=False)
        return {(one.op, id(one.input)): reply for one, reply in replies}

    def close(self) -> None:
        """End the process."""
        self._fork.close()
