"""Replay a suite against implementations, side by side, and gather the report."""

import hashlib
import shlex
import time
from collections.abc import Collection, Iterable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from fairvec.core.errors import FairvecError
from fairvec.core.parallel import side_by_side
from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.text import plural
from fairvec.core.vectors.model import Suite, Vector
from fairvec.engines.base import Identity
from fairvec.engines.in_process import Function
from fairvec.faults.cause import Cause
from fairvec.games.missed import missed_faults, search_cut_short
from fairvec.replay.check import coverage
from fairvec.replay.check.advisory import opinion_in
from fairvec.replay.check.explaining import explain
from fairvec.replay.check.replaying import Replayed, replay
from fairvec.replay.check.report import Lack, Problem, Report, Result
from fairvec.replay.check.selection import Selection
from fairvec.replay.check.subject import Subject
from fairvec.replay.check.verdicts import UNANSWERED, Judged, refuted

NOT_ASKED = ("unsupported", "outside-limits", *UNANSWERED)
MORE_FOR_A_SERVICE, SERVICE_SECONDS = 2, 2.0


class Plan(NamedTuple):
    """What to replay."""

    suite: Suite
    selection: Selection = Selection()
    named: Collection[str] = ()
    """The ids of the schemes that the user asked for."""
    arguments: Sequence[str] = ()
    """The arguments that a repeat command needs, besides the implementation, the scheme and the id."""
    required: Collection[str] = ()
    """The ids of further schemes that the run must reach."""
    times: int = 1
    """How many times a scheme is replayed while none of its vectors fails."""


class _Part(NamedTuple):
    results: list[Result]
    causes: list[Cause]
    problems: list[Problem]
    lacks: list[Lack]


def _refuse_stale(scheme: Scheme, judged: Iterable[Judged], sound: set[str]) -> None:
    """Stop if an engine was judged by vectors that the scheme file does not give. `sound` gathers the others."""
    used = [one.vector for one in judged if one.verdict.reason not in NOT_ASKED and one.vector.id not in sound]
    if stale := list(refuted(scheme, used)):
        (first, why), generate = stale[0], shlex.join(["fairvec", "vectors", "generate", "--scheme", scheme.argument])
        message = f"the reference fails {plural(len(stale), 'vector')} of {scheme.id}, such as {first.id} ({why})"
        raise FairvecError(message, first.path, hint=f"If {scheme.path} has changed, run `{generate}`")
    sound.update(vector.id for vector in used)


def _replayed(scheme: Scheme, vectors: list[Vector], subject: Subject, times: int) -> Replayed:
    # An engine may hang on what it need not handle, and be given up on; so that goes last.
    ordered = vectors if subject.on(scheme).strict else sorted(vectors, key=lambda one: bool(opinion_in(one)))
    started, engine = time.monotonic(), subject.implementation
    for _ in range(times):
        replayed = replay(scheme, ordered, subject)
        if any(one.failed for one in replayed.judged):
            return replayed
    # A race may show in one request of hundreds, so a quick service that passes is replayed again.
    for _ in range(MORE_FOR_A_SERVICE if engine.is_service and engine.overlaps else 0):
        if engine.resent or time.monotonic() - started > SERVICE_SECONDS:
            break
        again = replay(scheme, ordered, subject)
        if any(one.verdict.reason == "wrong-output" for one in again.judged):
            return again
    return replayed


def _check(plan: Plan, vectors: dict[str, list[Vector]], sound: set[str], subject: Subject, name: str) -> _Part:
    part, by_scheme = _Part([], [], [], []), {}
    for scheme in (plan.suite.schemes[one] for one in vectors if subject.covers(one)):
        judged, lack, declared = _replayed(scheme, vectors[scheme.id], subject, plan.times)
        if not subject.bundled:
            _refuse_stale(scheme, judged, sound)
        by_scheme[scheme.id] = judged
        results = {one.vector.id: Result(one.vector.id, scheme.id, one.vector.op, name, *one.verdict) for one in judged}
        if lack:
            part.problems.append(lack.problem(name))
        part.lacks.append(lack if coverage.compares_a_round(judged) else Lack(scheme.id))
        if failures := [one for one in judged if one.failed]:
            causes, layers, options = explain(scheme, judged, declared)
            part.causes.extend(cause._replace(implementation=name) for cause in causes)
            words = [
                "fairvec",
                "check",
                *plan.arguments,
                *subject.implementation.arguments,
                "--scheme",
                scheme.argument,
            ]
            for vector, _, reply in failures:
                results[vector.id] = results[vector.id]._replace(
                    input=vector.input,
                    expected=vector.expect,
                    actual=reply,
                    layers=layers[vector.id],
                    repeat=shlex.join([*words, *options[vector.id]]),
                )
        part.results.extend(results[vector.id] for vector in vectors[scheme.id])
    named, by_op = [*plan.named, *(one.id for one in subject.schemes)], bool(plan.selection.ops)
    if by_scheme or not subject.schemes:  # a filter may have left out all of its own schemes
        part.problems.extend(coverage.problems(name, by_scheme, named, subject.require, filtered_by_op=by_op))
    return part


def _distinct(identities: Iterable[Identity]) -> list[Identity]:
    named: dict[str, Identity] = {}
    for number, identity in enumerate(identities, 1):
        name = f"{identity.name} #{number}" if identity.name in named else identity.name
        named[name] = identity._replace(name=name)
    return list(named.values())


def suite_hash(suite: Suite) -> str:
    """Hash the content of the vector and scheme files, wherever they lie."""
    paths = {*suite.files, *(scheme.path for scheme in suite.schemes.values())}
    hashes = {hashlib.sha256(path.read_bytes()).digest() for path in paths if path.is_file()}
    return hashlib.sha256(b"".join(sorted(hashes))).hexdigest()


def _gaps(plan: Plan, chosen: list[Vector], subjects: Sequence[Subject]) -> list[Problem]:
    schemes = {vector.scheme for vector in chosen}
    gaps = [f"{option} chose no vector" for option in plan.selection.unmatched(chosen)]
    for scheme in plan.named:
        if not any(subject.covers(scheme) for subject in subjects):
            gaps.append(f"{scheme} was named, but is no scheme of any implementation that ran")
        elif scheme not in schemes and not plan.selection.ids:
            generate = shlex.join(["fairvec", "vectors", "generate", "--scheme", plan.suite.schemes[scheme].argument])
            gaps.append(f"{scheme} has no vector to replay; `{generate}` writes its vectors")
    gaps += [f"{scheme} is required, but the run leaves it out" for scheme in plan.required if scheme not in schemes]
    return [Problem(False, gap) for gap in gaps]


def run_check(plan: Plan, subjects: Sequence[Subject]) -> tuple[Report, list[list[Lack]]]:
    """Check each subject, and give what each lacks too. All are stopped before this returns or raises."""
    chosen, vectors, sound = plan.selection.apply(plan.suite.vectors), dict[str, list[Vector]](), set[str]()
    for vector in chosen:
        vectors.setdefault(vector.scheme, []).append(vector)
    with ExitStack() as started:
        for subject in subjects:
            started.callback(subject.implementation.close)
        starts = [
            partial(one.implementation.start, {key: it for key, it in plan.suite.schemes.items() if one.covers(key)})
            for one in subjects
        ]
        identities = _distinct(side_by_side(starts))
        jobs = [partial(_check, plan, vectors, sound, one, identities[at].name) for at, one in enumerate(subjects)]
        # The user's own code stays on the caller's thread.
        in_turn = any(isinstance(subject.implementation, Function) for subject in subjects)
        parts = [job() for job in jobs] if in_turn else side_by_side(jobs)
    notes = [
        coverage.resent(identity.name, one.implementation) for identity, one in zip(identities, subjects, strict=True)
    ]
    if all(subject.bundled for subject in subjects):
        notes.append("No engine of yours was checked, only the kit's own. Name one with --impl, or in fairvec.yaml.")
    elif not plan.selection.ids:
        schemes = [plan.suite.schemes[name] for name in vectors]
        notes += [*(missed_faults(plan.suite, one) for one in schemes), search_cut_short(plan.suite, schemes)]
    report = Report(
        tuple(identities),
        tuple(result for part in parts for result in part.results),
        suite_hash(plan.suite),
        tuple(cause for part in parts for cause in part.causes),
        (*_gaps(plan, chosen, subjects), *(problem for part in parts for problem in part.problems)),
        notes=tuple(filter(None, notes)),
    )
    return report, [part.lacks for part in parts]
