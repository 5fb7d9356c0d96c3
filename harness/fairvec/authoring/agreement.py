"""Let a vector be written only if both bundled implementations give what it expects."""

from collections.abc import Sequence
from contextlib import closing

from fairvec.core.errors import Exit, FairvecError
from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.text import plural
from fairvec.core.vectors.model import Vector
from fairvec.engines.base import DEFAULT_TIMEOUT
from fairvec.replay.check.replaying import replay
from fairvec.replay.check.subject import bundled_subjects


class Disagreement(FairvecError):
    """A bundled implementation does not give what a new vector expects."""

    exit_status = Exit.DISAGREES


def require_agreement(scheme: Scheme, vectors: Sequence[Vector]) -> None:
    """Replay the vectors in Python and in Node, and raise Disagreement unless every one passes in both."""
    for subject in bundled_subjects(DEFAULT_TIMEOUT):
        with closing(subject.implementation) as implementation:
            name = implementation.start({scheme.id: scheme}).name
            wrong = [one for one in replay(scheme, vectors, subject).judged if one.verdict.status != "passed"]
        if wrong:
            first = f"{wrong[0].vector.id}: {wrong[0].verdict.message}"
            raise Disagreement(f"{name} disagrees with {plural(len(wrong), 'vector')}, so nothing was written. {first}")
