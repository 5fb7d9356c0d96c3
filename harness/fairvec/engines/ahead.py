"""Work out the reference's replies to a large suite on a second core, from its last scheme backwards."""

from fairvec.core.parallel import Forks, can_fork
from fairvec.engines.base import Reply, Work
from fairvec_reference.ops import answer

FEWEST_VECTORS = 10_000
MOST_SECONDS = 5


def is_worthwhile(work: Work) -> bool:
    """Tell whether it would save time. Only a fork spares a second loading."""
    return sum(len(vectors) for _, vectors in work.values()) >= FEWEST_VECTORS and len(work) > 1 and can_fork()


class Ahead:
    """A process that works until it is closed."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._fork = Forks(self._replies, 1)
        self._coming = {name: self._fork.begin(name) for name in reversed(list(work))}

    def _replies(self, name: str) -> list[Reply]:
        scheme, vectors = self._work[name]
        return [answer(scheme.engine, vector.op, vector.input) for vector in vectors]

    def take(self, name: str) -> dict[tuple[str, int], Reply]:
        """Give a scheme's replies if they are there, each by its op and the `id` of its input."""
        coming = self._coming.pop(name, None)
        if coming and all(later.ready() for later in self._coming.values()):
            coming.wait(MOST_SECONDS)  # it is at work on this one
        if not coming or not coming.ready() or not coming.successful():
            return {}
        self.close()  # it has done all the later schemes too
        return {(one.op, id(one.input)): reply for one, reply in zip(self._work[name][1], coming.get(), strict=True)}

    def close(self) -> None:
        """End the process."""
        self._fork.close()
