"""Ask for rounds like those that failed, as evidence for their diagnosis (docs/faults.md#further-rounds)."""

import time
from collections.abc import Iterable, Sequence
from itertools import islice

from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.vectors.fresh import RoundPlayer
from fairvec.replay.check.asking_again import MAX_SECONDS
from fairvec.replay.check.fresh import answered, as_vectors
from fairvec.replay.check.replaying import replay
from fairvec.replay.check.subject import Subject
from fairvec.replay.check.verdicts import Judged
from fairvec_reference.compare import differences
from fairvec_reference.inputs import Json

BATCH = 32
ENOUGH_FAILURES = 24
MOST_FAILING = 0.9
"""Where a greater share of the rounds fails, any round is like those that failed."""


def _wrong(scheme: Scheme, judged: Iterable[Judged]) -> list[Json]:
    """List the rounds with a wrong field, but for those whose odd seeds may be to blame: their first field is wrong."""
    engine, found = scheme.engine, []
    for vector, verdict, reply in judged:
        if reply and verdict.reason == "wrong-output" and vector.op == "round" and isinstance(vector.expect, dict):
            is_ordinary = not vector.may_refuse and all(vector.input[name].isalnum() for name in engine.inputs.names)
            if is_ordinary or not differences(engine.fields, dict([*vector.expect.items()][:1]), reply["output"]):
                found.append(vector.input)
    return found


def followed_up(scheme: Scheme, judged: Sequence[Judged], subject: Subject) -> list[Judged]:
    """Play the bets that failed on other seeds if they are few, and then the seeds that failed with other bets."""
    from fairvec.games.steps.neighbours import other_bets, other_seeds

    failures, found, left = _wrong(scheme, judged), list[Judged](), MAX_SECONDS
    passes = sum(one.verdict.status == "passed" and one.vector.op == "round" for one in judged)
    if not (scheme.engine.steps and failures) or len(failures) > MOST_FAILING * (len(failures) + passes):
        return []
    sent = {repr(one.vector.input) for one in judged}
    for alike in (other_seeds, other_bets)[len(failures) >= ENOUGH_FAILURES :]:
        inputs = {repr(one): one for one in alike(scheme.engine, failures + _wrong(scheme, found))}
        new = [one for text, one in inputs.items() if text not in sent]
        vectors = as_vectors(scheme, answered(RoundPlayer(scheme.engine), new), "further round ", len(sent))
        sent |= inputs.keys()
        while left > 0 and (batch := list(islice(vectors, BATCH))):
            started, again = time.monotonic(), replay(scheme, batch, subject, set(scheme.engine.fields)).judged
            found += [one for one in again if one.verdict.status == "passed" or one.verdict.reason == "wrong-output"]
            left -= time.monotonic() - started
    return found
