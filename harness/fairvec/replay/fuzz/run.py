"""Play fresh rounds on an implementation and the reference, and keep the simplest that they disagree on."""

import hashlib
import math
import secrets
import shlex
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from itertools import count, islice
from os import PathLike
from pathlib import Path

from fairvec.core.errors import FairvecError
from fairvec.core.files.writing import write_text
from fairvec.core.schemes.catalogue import Scheme, SchemeLike, load_scheme
from fairvec.core.text import to_json
from fairvec.core.vectors.tags import tags_of
from fairvec.core.vectors.writing import vector_file_text
from fairvec.engines.base import ABANDONED, UNAVAILABLE
from fairvec.engines.bundled import node
from fairvec.engines.limits import limits_on
from fairvec.replay.check import coverage
from fairvec.replay.check.explaining import explain, trace
from fairvec.replay.check.fresh import fresh_vectors
from fairvec.replay.check.replaying import replay
from fairvec.replay.check.report import Lack, Result, urgency
from fairvec.replay.check.subject import Subject, SubjectLike, as_subject
from fairvec.replay.check.verdicts import Judged
from fairvec.replay.fuzz.result import Fuzzed
from fairvec.replay.fuzz.shrinking import shrink
from fairvec.replay.fuzz.supply import Supply
from fairvec_reference.inputs import Json

DEFAULT_ROUNDS = 10_000
FIRST_BATCH, LARGEST_BATCH = 1000, 8000
"""Rounds are judged in batches that grow, and the run stops after the first batch with a failure."""
EXAMINED_FAILURES, EXAMINED_PASSES = 40, 300


class _Run:
    def __init__(self, scheme: Scheme, subject: Subject) -> None:
        self.scheme = scheme
        self.subject = subject
        self.counts: Counter[str] = Counter()
        self.left_out: set[str] = set()
        self.lack = Lack(scheme.id)
        self.batch: list[Judged] = []
        self._returned: set[str] = set()

    @property
    def absent(self) -> list[str]:
        """The params that the engine is declared, or has been found, not to have."""
        return [name for name, limit in limits_on(self.scheme.id, self.subject.limits).items() if limit.get("absent")]

    def play(self, supply: Supply, seconds: float) -> None:
        self.subject = self.subject.on(self.scheme)
        deadline, absent = time.monotonic() + seconds, None
        for number in count():
            if absent != (absent := self.absent):
                vectors = supply.vectors(self.counts.total(), absent, deadline)
            some = islice(vectors, min(FIRST_BATCH << number, LARGEST_BATCH))
            self.batch, lack, self.subject = replay(self.scheme, some, self.subject, self._returned)
            self.lack = self.lack.joined(lack)
            self.subject = self.subject.declaring((), self.lack.limits)
            for verdict, times in Counter(one.verdict for one in self.batch).items():
                self.counts[verdict.reason if verdict.status == "not-compared" else verdict.status] += times
                self.left_out.update(verdict.left_out)
            if not self.batch or self.counts.keys() & {"failed", "unsupported", UNAVAILABLE, ABANDONED}:
                return

    def _again(self, inputs: list[Json], like: Judged) -> Judged | None:
        """Find an input that fails in the same way, and is not odd in any new way."""
        engine = self.scheme.engine
        allowed = set(tags_of(engine, like.vector.input))
        fair = fresh_vectors(self.scheme, (one for one in inputs if allowed.issuperset(tags_of(engine, one))))
        judged = replay(self.scheme, fair, self.subject, self._returned).judged
        return next((one for one in judged if one.verdict.reason == like.verdict.reason), None)

    def simplest(self, first: Judged) -> Judged:
        """Shrink a failure, and name it after its input."""
        best = first

        def failing(inputs: list[Json]) -> Json | None:
            nonlocal best
            found = self._again(inputs, first)
            best = found or best
            return found.vector.input if found else None

        if first.verdict.reason not in ("timeout", "partly-supported") and failing([first.vector.input]):
            shrink(first.vector.input, failing)
        given = {name: value for name, value in best.vector.input.items() if value != {}}
        name = f"{self.scheme.id}/fuzz/{hashlib.sha256(to_json(given).encode()).hexdigest()[:10]}"
        return best._replace(vector=best.vector._replace(id=name, input=given, tags=tags_of(self.scheme.engine, given)))

    def examined(
        self, found: Fuzzed, save: str | PathLike[str] | None, arguments: list[str], again: list[str]
    ) -> Fuzzed:
        """Add the causes and the simplest failure, and save that if it fails by itself."""
        scheme, name = self.scheme, found.implementation.name
        failures = [one for one in self.batch if one.failed]
        failures.sort(key=lambda one: urgency(one.verdict.reason, "round", one.vector.input))
        passes = [one for one in self.batch if one.verdict.status == "passed"][:EXAMINED_PASSES]
        ids = {one.vector.id for one in (*passes, *failures[:EXAMINED_FAILURES])}
        causes, layers, options = explain(scheme, [one for one in self.batch if one.vector.id in ids], self.subject)
        failure, path, words = failures[0], None, ["fuzz", *arguments, *again]
        if "--id" in options[failure.vector.id]:
            failure, words = self.simplest(failure), []
            layers = trace(scheme, [failure], self.subject)
            if save is not None:
                path = Path(save, f"{scheme.id}-{failure.vector.id.rpartition('/')[2]}.json")
                about = f"Found by fairvec fuzz with --seed {found.seed}."
                write_text(path, vector_file_text(scheme.id, [failure.vector], about))
                words = ["check", str(path), *arguments]
        (vector, verdict, reply), repeat = failure, shlex.join(["fairvec", *words]) if words else ""
        result = Result(
            vector.id, scheme.id, "round", name, *verdict, vector.input, vector.expect, reply, layers[vector.id], repeat
        )
        named = tuple(cause._replace(implementation=name) for cause in causes)
        return found._replace(failure=result, causes=named, saved=path)


def fuzz(
    scheme: SchemeLike,
    implementation: SubjectLike | None = None,
    *,
    rounds: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    save: str | PathLike[str] | None = None,
    strict: bool = False,
    arguments: Sequence[str] = (),
) -> Fuzzed:
    """Compare an implementation, by default Node's, with the reference, for a count of rounds or a time.

    A failure is shrunk and, if `save` names a folder, written there as a vector file.
    """
    if (rounds is not None and rounds < 1) or (seconds is not None and not seconds > 0):
        raise FairvecError("rounds and seconds must be above 0")
    loaded = load_scheme(scheme)
    subject = Subject(node(), bundled=True) if implementation is None else as_subject(implementation)
    seed = secrets.randbits(32) if seed is None else seed
    run, started = _Run(loaded, subject._replace(strict=strict or subject.strict)), time.monotonic()
    rounds, engine = DEFAULT_ROUNDS if rounds is None and seconds is None else rounds, subject.implementation
    with closing(engine), closing(Supply(loaded, seed, rounds, engine.fixed(loaded))) as supply:
        if seconds is None:
            supply.begin(0, run.absent, math.inf)
        identity = engine.start({loaded.id: loaded})
        run.play(supply, seconds or math.inf)
        supply.close()
        again = ["--seed", str(seed), "--rounds", str(run.counts.total() + LARGEST_BATCH)]
        passed, failed, taken = run.counts.pop("passed", 0), run.counts.pop("failed", 0), time.monotonic() - started
        problems = [run.lack.problem(identity.name)] if run.lack else []
        problems += coverage.unanswered(identity.name, [one.verdict for one in run.batch])
        found = Fuzzed(loaded.id, identity, seed, passed, failed, dict(run.counts), taken, tuple(sorted(run.left_out)))
        notes = tuple(filter(None, [coverage.resent(identity.name, engine)]))
        found = found._replace(lack=run.lack, problems=tuple(problems), notes=notes)
        words = [*arguments, *engine.arguments, "--scheme", loaded.argument]
        return run.examined(found, save, words, again) if failed else found
