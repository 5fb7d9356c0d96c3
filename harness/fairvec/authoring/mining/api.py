"""`vectors mine`, as a Python function."""

import time
from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from pathlib import Path

from fairvec.authoring.folders import beside, each_scheme
from fairvec.authoring.mining.conditions import parse_condition
from fairvec.authoring.mining.faulty import fault_jobs
from fairvec.authoring.mining.planning import Job, plan
from fairvec.authoring.mining.results import Mined, Mining, Progress, State
from fairvec.authoring.mining.standard import STANDARD_REACH, standard_jobs
from fairvec.authoring.mining.store import Store
from fairvec.bulk.seeking.search import SeedSearch, expected_seconds
from fairvec.bulk.seeking.space import CLIENT_SEED, Space
from fairvec.core.errors import FairvecError
from fairvec.core.parallel import cores
from fairvec.core.schemes.catalogue import Scheme, SchemeLike
from fairvec.core.vectors.building import build
from fairvec.core.vectors.model import Vector
from fairvec_reference import InvalidInput
from fairvec_reference.compare import differences
from fairvec_reference.inputs import Json

REACH = 2**40
"""The most work, in digests, that a stated condition may be expected to take: about a day of one core."""
DEFAULT_SECONDS = 600
_SAVE_SECONDS, _TELL_SECONDS = 5, 0.02
_USE_MAP = "Test it with the `map` op, which takes digests as given: see `fairvec vectors add --help`"


def _jobs(scheme: Scheme, conditions: Sequence[str], params: Json, space: Space) -> Iterator[tuple[Job, int]]:
    """Plan each job, with the work that it may take: more if the user stated it than if it is one of a set."""
    if space.server_seed is not None and "nonce" not in scheme.engine.inputs.names:
        raise FairvecError(f"{scheme.id} has no nonce, so a fixed server seed leaves nothing to search")
    for condition in map(parse_condition, conditions):
        if condition.kind in ("fault", "survivors"):
            reach = REACH if condition.form else STANDARD_REACH
            yield from ((job, reach) for job in fault_jobs(scheme, condition, params, space))
            continue
        job = plan(scheme, condition, params, space)
        if job.obstacle:
            raise FairvecError(f"`{condition}` cannot be mined for {scheme.id}: {job.obstacle}")
        if job.sought.work > REACH:
            message = f"`{condition}` is out of reach for {scheme.id}: about {job.sought.rounds:.1e} rounds"
            raise FairvecError(message, hint=_USE_MAP)
        yield job, REACH
    if not conditions:
        yield from ((job, STANDARD_REACH) for job in standard_jobs(scheme, params, space))


def _vector(job: Job, given: Json) -> Vector | None:
    """Make a job's vector, if the reference confirms that the input meets it."""
    try:
        why = job.why(given)
    except InvalidInput:
        return None
    return build(job.scheme, job.case, "round", given, why, origin="mined") if why else None


def _agree(scheme: Scheme, one: Json | str, other: Json | str) -> bool:
    """Compare two expectations by value, so that 0.00 is 0."""
    if isinstance(one, str) or isinstance(other, str):
        return one == other
    return one.keys() == other.keys() and not differences(scheme.engine.fields, one, other)


class _Jobs:
    """The jobs of one call, each with its file and its latest state."""

    def __init__(self) -> None:
        self.jobs: dict[str, Job] = {}
        self.stores: dict[str, Store] = {}
        self.results: dict[str, Mined] = {}
        self.tried: dict[str, int] = {}

    def record(self, job: Job, state: State, vector: Vector | None = None) -> None:
        """Set a job's state."""
        facts = job.chance, job.sought.rounds, self.tried[job.id], self.stores[job.scheme.id].path
        self.results[job.id] = Mined(job.id, str(job.condition), state, *facts, vector)

    def admit(self, job: Job, held: Vector | None, reach: int) -> None:
        """Take in a job. A round that the file holds for it needs no search if it still meets it."""
        self.jobs[job.id], self.tried[job.id] = job, self.stores[job.scheme.id].tried(job)
        if held and (vector := _vector(job, held.input)):
            is_right = _agree(job.scheme, held.expect, vector.expect)
            self.record(job, "kept" if is_right else "updated", held if is_right else vector)
        else:
            self.record(job, "planned" if job.sought.work <= reach else "out-of-reach")

    def planned(self) -> list[Job]:
        """List the jobs that await a search."""
        return [job for job in self.jobs.values() if self.results[job.id].state == "planned"]

    def save(self, jobs: Sequence[Job]) -> None:
        """Note how far the jobs have come."""
        for scheme, store in self.stores.items():
            if own := [job for job in jobs if job.scheme.id == scheme]:
                store.note((job, None if self.results[job.id].vector else self.tried[job.id]) for job in own)

    def search(self, workers: int, seconds: float, on_progress: Callable[[Progress], None]) -> Mining:
        """Search for all that is planned. However it ends, the files hold every find and how far the rest came."""
        for job in self.jobs.values():
            if (result := self.results[job.id]).state == "updated" and result.vector:
                self.stores[job.scheme.id].add(result.vector)
        planned = self.planned()
        self.save(planned)  # a folder that cannot be written should not cost a search
        search = SeedSearch({job.id: job.sought for job in planned}, self.tried, workers)
        started = saved = told = time.monotonic()

        def goes_on() -> bool:
            nonlocal saved, told
            if (now := time.monotonic()) > saved + _SAVE_SECONDS:
                saved = now
                self.save(planned)
            if now > told + _TELL_SECONDS:
                told, done = now, len(planned) - len(search.pending)
                left = expected_seconds(search.pending.values(), workers)
                on_progress(Progress(done, len(planned), search.digests, now - started, left))
            return now < started + seconds

        try:
            for name, given in search.hits(goes_on):
                if (vector := _vector(job := self.jobs[name], given)) is None:
                    raise AssertionError(f"the reference does not confirm {name}")
                self.stores[job.scheme.id].add(vector)
                self.record(job, "found", vector)
        finally:
            self.save(planned)
        for name, sought in search.pending.items():
            is_exhausted = self.tried[name] >= sought.space.size(sought.engine)
            self.record(self.jobs[name], "not-found" if is_exhausted else "unfinished")
        return Mining(list(self.results.values()), search.digests, time.monotonic() - started)


def mine(
    schemes: Sequence[SchemeLike],
    conditions: Sequence[str] = (),
    *,
    params: Json | None = None,
    out: str | PathLike[str] | None = None,
    server_seed: str | None = None,
    client_seed: str | None = None,
    seconds: float = DEFAULT_SECONDS,
    workers: int | None = None,
    dry_run: bool = False,
    on_progress: Callable[[Progress], None] = lambda progress: None,
) -> Mining:
    """Mine each condition, or else the standard set, for each scheme, into `out` or `mined.json` beside the scheme.

    The vector found is the first in a fixed order of seeds, whatever the cores, the extras or the interruptions.
    """
    loaded = each_scheme(schemes)
    if out is not None and len(loaded) > 1:
        raise FairvecError("a vector file holds one scheme, so --out takes only one --scheme")
    if not seconds > 0:
        raise FairvecError("the time limit must be above 0 seconds")
    run, space = _Jobs(), Space(server_seed, CLIENT_SEED if client_seed is None else client_seed)
    for scheme in loaded:
        store = run.stores[scheme.id] = Store(scheme, beside(scheme, "mined.json") if out is None else Path(out))
        held = store.vectors()
        for job, reach in _jobs(scheme, conditions, params or {}, space):
            run.admit(job, held.get(job.id), reach)
    workers = workers or cores()
    if dry_run:
        estimate = expected_seconds((job.sought for job in run.planned()), workers)
        return Mining(list(run.results.values()), estimated_seconds=estimate)
    return run.search(workers, seconds, on_progress)
