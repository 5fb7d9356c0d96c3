"""Turn an engine's failures into results with layers, and into causes."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.vectors.model import INVALID_INPUT, Vector
from fairvec.engines.base import BREAKDOWNS
from fairvec.faults.cause import Cause, Observation
from fairvec.replay.check.asking_again import ANSWERED, changes_alone, named, unsteady
from fairvec.replay.check.following_up import followed_up
from fairvec.replay.check.layers import layers_under, map_detail, probes
from fairvec.replay.check.report import Layer, urgency
from fairvec.replay.check.subject import Subject
from fairvec.replay.check.verdicts import Judged, refuted
from fairvec_reference.compare import SORTED
from fairvec_reference.ops import LAYERS

MAX_PROBED = 25
"""How many failed rounds of a scheme are traced layer by layer; the repeat command traces any other."""
MAX_RESTARTS = 3


def _summary(op: str, judged: Sequence[Judged]) -> Layer:
    statuses = [one.verdict.status for one in judged if one.vector.op == op]
    if failed := statuses.count("failed"):
        return Layer(op, "differs", f"in {failed:,} of the scheme's other vectors")
    return Layer(op, "match", "in the scheme's other vectors") if "passed" in statuses else Layer(op, "not-compared")


def trace(
    scheme: Scheme, judged: Sequence[Judged], subject: Subject, first: Sequence[str] = ()
) -> dict[str, tuple[Layer, ...]]:
    """Give the layers of each failure of one scheme, by vector id; those in `first` are traced before the others."""
    failures = {one.vector.id: one for one in judged if one.verdict.status == "failed"}
    unusable = {one.vector.op for one in judged if one.verdict.reason in (*BREAKDOWNS, "unsupported")}
    rounds = [
        failures[name].vector
        for name in dict.fromkeys([*first, *failures])
        if failures[name].vector.op == "round" and failures[name].verdict.reason == "wrong-output"
    ]
    asked = {vector.id: probes(scheme, vector.input) for vector in rounds[:MAX_PROBED]}
    asked = {name: [one for one in requests if one.op not in unusable] for name, requests in asked.items()}
    replies = iter(list(subject.implementation.ask([one for requests in asked.values() for one in requests])))
    under = {
        name: layers_under(scheme, list(zip(requests, islice(replies, len(requests)), strict=True)), subject)
        for name, requests in asked.items()
    }
    earlier = [_summary(op, judged) for op in LAYERS[:-2]]
    layers = {}
    for name, (vector, verdict, reply) in failures.items():
        detail = verdict.message
        if vector.op == "map" and reply and verdict.reason == "wrong-output":
            detail = map_detail(scheme, vector.input, reply["output"].get("values")) or detail
        before = earlier[: LAYERS.index(vector.op)] if vector.op in LAYERS[:-1] else under.get(name, ())
        layers[name] = (*before, Layer(vector.op, "differs", detail))
    return layers


def _observation(one: Judged, subject: Subject) -> Observation:
    vector, ignored = one.vector, subject.ignored(one.vector.op)
    reply = one.reply or ({"error": INVALID_INPUT} if isinstance(vector.expect, str) else {"output": vector.expect})
    if "output" in reply:
        given = {name: value for name, value in reply["output"].items() if name.removesuffix(SORTED) not in ignored}
        reply = {"output": {name + SORTED * (name in subject.any_order): value for name, value in given.items()}}
    return Observation(vector.id, vector.op, vector.input, reply, not one.failed)


def _diagnosed(scheme: Scheme, judged: Sequence[Judged], subject: Subject, settled: Collection[str]) -> list[Cause]:
    """Diagnose the failures that are not settled, telling a wrong vector from a wrong engine."""
    from fairvec.games.faults import diagnose

    failures = [one.vector for one in judged if one.failed and one.vector.id not in settled]
    doubted = dict.fromkeys(vector.id for vector, _ in refuted(scheme, failures)) if subject.bundled else {}
    summary = "The Python reference fails these vectors too."
    fix = "Look first at the vectors' expected values and at the scheme file."
    found = [Cause(scheme.id, (), summary, fix, scheme.spec, tuple(doubted), 0)] if doubted else []
    evidence = [
        _observation(one, subject)
        for one in judged
        if (one.reply or one.verdict.status == "passed") and not (one.vector.id in doubted or one.vector.id in settled)
    ]
    if len(doubted) == len(failures):
        return found
    further = [] if settled or subject.bundled else followed_up(scheme, judged, subject)
    asked = {one.vector.id for one in further}
    for cause in diagnose(scheme, [*evidence, *(_observation(one, subject) for one in further)]):
        if own := tuple(name for name in cause.explains if name not in asked):
            found.append(cause._replace(explains=own))
    return found


class Explained(NamedTuple):
    """One scheme's causes, each with its plainest failure first, and by vector id the layers and how to repeat it."""

    causes: list[Cause]
    layers: dict[str, tuple[Layer, ...]]
    options: dict[str, list[str]]


def _repeat_options(one: Judged, fullest: Mapping[str, str]) -> list[str]:
    """Select a failure and, if it is one only since another vector was answered, that one too."""
    ids = [one.vector.id]
    if (
        one.verdict.reason in ("missing-field", "partly-supported")
        or None in (one.reply or {}).get("output", {}).values()
    ):
        ids += [fullest[one.vector.op]] if one.vector.op in fullest else []
    return [word for name in ids for word in ("--id", name)]


def _fields_with_values(vector: Vector) -> int:
    return 0 if isinstance(vector.expect, str) else sum(value is not None for value in vector.expect.values())


def explain(scheme: Scheme, judged: Sequence[Judged], subject: Subject) -> Explained:
    """Find the causes and the layers of one scheme's failures; `subject` is as it stands on that scheme."""
    failures = {one.vector.id: one for one in judged if one.failed}
    varying = [] if subject.bundled else unsteady(scheme, judged, subject)
    times = {name: one.times for one in varying for name in one.cause.explains}

    def rank(name: str) -> tuple[bool, ...]:
        vector, verdict, _ = failures[name]
        return urgency(verdict.reason, vector.op, vector.input)

    causes = [
        cause._replace(explains=tuple(sorted(cause.explains, key=rank)))
        for cause in (*(one.cause for one in varying), *_diagnosed(scheme, judged, subject, times))
    ]
    steady = [one for one in judged if one.vector.id not in times]
    layers = trace(scheme, steady, subject, [name for one in causes for name in one.explains[:3] if name not in times])
    layers |= {name: (Layer(failures[name].vector.op, "differs", failures[name].verdict.message),) for name in times}
    for at, cause in enumerate(causes[:MAX_RESTARTS]):
        first = failures[cause.explains[0]]
        if first.vector.id in times or first.verdict.reason not in ANSWERED or subject.bundled:
            continue
        if subject.implementation.refresh() and changes_alone(scheme, first, subject):  # it rests on earlier requests
            causes[at] = cause if cause.faults else named("answers-vary", scheme, cause.explains)
            times |= dict.fromkeys(cause.explains, 1)
    passes = sorted((one.vector for one in judged if one.verdict.status == "passed"), key=_fields_with_values)
    fullest = {vector.op: vector.id for vector in passes}
    options = {
        name: ["--times", str(times[name])] * (times[name] > 1) if name in times else _repeat_options(one, fullest)
        for name, one in failures.items()
    }
    return Explained([cause._replace(failures=len(failures)) for cause in causes], layers, options)
