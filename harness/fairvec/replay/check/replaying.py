"""Ask an implementation for one scheme's vectors, and keep as failures only what is its own fault."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.vectors.model import INVALID_INPUT, Vector
from fairvec.engines.base import ERRORS, THROWN, Request
from fairvec.engines.limits import outside
from fairvec.replay.check.advisory import without_opinions
from fairvec.replay.check.lacking import fields_never_returned, values_never_accepted
from fairvec.replay.check.report import Lack
from fairvec.replay.check.subject import OUTCOME_OPS, Subject
from fairvec.replay.check.verdicts import Judged, Verdict, judge, kept
from fairvec_reference.ops import OPS

PARTLY_SUPPORTED = Verdict("failed", "partly-supported", "unsupported, though other vectors of this op were answered")


class Replayed(NamedTuple):
    """The verdicts in the order of the vectors, what the engine lacks, and the subject with that left out."""

    judged: list[Judged]
    lack: Lack
    subject: Subject


def _ask(scheme: Scheme, vectors: Iterable[Vector], subject: Subject, returned: set[str]) -> list[Judged]:
    """Judge each reply by itself, and add to `returned` each field that has a value."""
    engine, judged, waiting, answered = scheme.engine, list[Any](), deque[tuple[int, Vector]](), set[str]()
    fields = {op: engine.output_fields(op) for op in OPS}

    def requests() -> Iterator[Request]:
        for vector in vectors:
            if limit := subject.limits and outside(subject.limits, engine, vector.op, vector.input):
                judged.append(Judged(vector, Verdict("not-compared", "outside-limits", f"the limit on {limit}")))
            else:
                waiting.append((len(judged), vector))
                judged.append(None)
                yield Request(scheme.id, vector.op, vector.input)

    for reply in subject.implementation.ask(requests()):
        at, vector = waiting.popleft()
        verdict = judge(vector, reply, fields[vector.op], subject)
        judged[at] = Judged(vector, verdict, kept(reply, fields[vector.op]) if verdict.status == "failed" else None)
        if "output" in reply:
            answered.add(vector.op)
            if vector.op in OUTCOME_OPS and not returned.issuperset(reply["output"]) and vector.expect != INVALID_INPUT:
                returned.update(name for name, value in reply["output"].items() if value is not None)
        elif reply["error"] in (*ERRORS, THROWN) and reply["error"] != "unsupported":
            answered.add(vector.op)
    return [
        Judged(one.vector, PARTLY_SUPPORTED, {"error": "unsupported"})
        if one.verdict.reason == "unsupported" and one.vector.op in answered
        else one
        for one in judged
    ]


def replay(scheme: Scheme, vectors: Iterable[Vector], subject: Subject, returned: set[str] | None = None) -> Replayed:
    """Replay on a started implementation. `returned` carries the fields that it has given from one call to the next."""
    subject, returned = subject.on(scheme), set() if returned is None else returned
    judged = _ask(scheme, vectors, subject, returned)
    if subject.bundled or all(one.verdict.status != "failed" for one in judged):
        return Replayed(judged, Lack(scheme.id), subject)
    if absent := fields_never_returned(scheme, judged, returned, subject):
        subject = subject.declaring(absent, {})
        judged = [_judged_again(scheme, one, subject) for one in judged]
    if not subject.strict:
        judged = without_opinions(scheme, judged, subject)
    judged, limits = values_never_accepted(scheme, judged, subject)
    return Replayed(judged, Lack(scheme.id, absent, limits), subject)


def _judged_again(scheme: Scheme, one: Judged, subject: Subject) -> Judged:
    if not one.reply or "output" not in one.reply:
        return one
    verdict = judge(one.vector, one.reply, scheme.engine.output_fields(one.vector.op), subject)
    return Judged(one.vector, verdict, one.reply if verdict.status == "failed" else None)
