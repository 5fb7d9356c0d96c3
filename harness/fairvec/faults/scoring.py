"""Score a set of vectors: which of them catch which fault, with all ops and with `round` alone."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from fairvec.core.errors import Exit, FairvecError
from fairvec.core.parallel import in_processes
from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.vectors.model import Suite, Vector
from fairvec.core.vectors.searches import Unreached
from fairvec.faults.faulty import MODELLED_OPS, ONLY_OP, FaultyEngine
from fairvec.faults.model import Fault, Model
from fairvec_reference import Engine
from fairvec_reference.inputs import Json

FORMAT = 1
Status = Literal["survives", "survives-round", "beyond-round", "caught", "not-applicable"]
STATUSES: tuple[Status, ...] = ("survives", "survives-round", "beyond-round", "caught", "not-applicable")
"""From the worst; a fault has the worst status of its forms."""
FAILING = STATUSES[:2]
LIKELY = 100
"""How many likely vectors are tried before asking whether a model is a fault in this scheme at all."""


def catching(model: Model) -> str:
    """Give the `why` of a vector that was made for a model."""
    return f"Catches {model.label:.300}."


class FormScore(NamedTuple):
    """What became of one form of a fault, and the ids of the vectors that catch it."""

    form: str
    status: Status
    by_round: tuple[str, ...] = ()
    by_other_ops: tuple[str, ...] = ()
    reason: str = ""
    unshown: bool = False
    """Whether it changed no answer in the generator's search."""


class FaultScore(NamedTuple):
    """What became of one fault in one scheme."""

    scheme: str
    fault: str
    status: Status
    reason: str
    forms: tuple[FormScore, ...]


class Score(NamedTuple):
    """Every fault in every scheme. Unless `complete`, a form lists only the first vector found to catch it."""

    faults: tuple[FaultScore, ...]
    vectors: dict[str, int]
    complete: bool

    def count(self, scheme: str | None = None) -> dict[Status, int]:  # type: ignore[override]
        """Count the faults of each status, in one scheme or in all."""
        statuses = [one.status for one in self.faults if scheme in (None, one.scheme)]
        return {status: statuses.count(status) for status in STATUSES}

    @property
    def exit_status(self) -> Exit:
        """What the command exits with; a score to which no fault applies is incomplete."""
        if any(one.status in FAILING for one in self.faults):
            return Exit.DISAGREES
        return Exit.AGREES if any(one.status != "not-applicable" for one in self.faults) else Exit.INCOMPLETE

    def to_json(self) -> Json:
        """Give the score as `--format json` writes it."""

        def counts(scheme: str | None) -> Json:
            return {status.replace("-", "_"): number for status, number in self.count(scheme).items()}

        return {
            "format": FORMAT,
            "kind": "score",
            "status": {Exit.AGREES: "passed", Exit.DISAGREES: "failed"}.get(self.exit_status, "incomplete"),
            **counts(None),
            "complete": self.complete,
            "schemes": [{"scheme": name, "vectors": count, **counts(name)} for name, count in self.vectors.items()],
            "faults": [one._asdict() | {"forms": [form._asdict() for form in one.forms]} for one in self.faults],
        }


class _Scorer:
    """One scheme's vectors, with those that have caught something moved to the front."""

    def __init__(
        self, faulty: FaultyEngine, vectors: Sequence[Vector], unreached: Sequence[Unreached], complete: bool
    ) -> None:
        self.faulty = faulty
        self.unreached = {(one.fault, one.form): one for one in unreached}
        self.most = None if complete else 1
        self.in_order = [vector for vector in vectors if vector.op in MODELLED_OPS]
        for vector in self.in_order:
            if faulty.fails(vector):
                hint = "It would seem to catch every fault; `fairvec check` shows what is wrong with it"
                raise FairvecError(f"the reference fails {vector.id}", vector.path, hint=hint)
        likely = sorted(self.in_order, key=lambda one: "/witness/" not in one.id and one.origin != "mined")
        self.likely = {rounds: [one for one in likely if (one.op == "round") == rounds] for rounds in (True, False)}
        self.made_for = {one.why: [one] for one in self.likely[True]}

    def _catches(self, model: Model, rounds: bool, among: slice = slice(None)) -> tuple[str, ...]:
        if self.most is None or model.form.memory is not None:
            in_order = [one for one in self.in_order if (one.op == "round") == rounds]
            return tuple(vector.id for vector in self.faulty.catches(model, in_order[among], self.most))
        likely, own = self.likely[rounds], self.made_for.get(catching(model), []) * rounds
        found = self.faulty.catches(model, own + likely[among], 1)
        if found and found != own and found[0] is not likely[0]:
            likely[:] = [found[0], *(one for one in likely if one is not found[0])]
        return tuple(vector.id for vector in found)

    def form(self, model: Model) -> FormScore:
        """Score one model."""
        name, only_other_ops = model.form.name, model.fault.trigger in ONLY_OP
        # What the generator's search could not reach, it lists in the vector file. It has tried the rounds already.
        listed = self.unreached.get((model.fault.id, name), Unreached(model.fault.id, name, "", True))
        only_other_ops |= not listed.findable
        if self.most and not only_other_ops and (found := self._catches(model, True, slice(LIKELY))):
            return FormScore(name, "caught", found)
        if reason := self.faulty.harmless(model):
            return FormScore(name, "not-applicable", reason=reason)
        by_round = () if self.most and only_other_ops else self._catches(model, True)
        by_other_ops = () if self.most and by_round else self._catches(model, False)
        if by_round:
            return FormScore(name, "caught", by_round, by_other_ops)
        reason = self.faulty.beyond_round(model) if listed.findable else listed.why
        if by_other_ops:
            return FormScore(name, "beyond-round" if reason else "survives-round", (), by_other_ops, reason)
        return FormScore(name, "survives" if listed.findable else "not-applicable", (), (), reason, listed.unshown)

    def fault(self, fault: Fault) -> FaultScore:
        """Score each form of a fault."""
        faulty = self.faulty
        forms = tuple(self.form(model) for model in faulty.models if model.fault is fault)
        if not forms:
            reason = fault.lacking(faulty.engine) or "the scheme has no place for it"
            return FaultScore(faulty.scheme.id, fault.id, "not-applicable", reason, ())
        worst = min(forms, key=lambda form: STATUSES.index(form.status))
        return FaultScore(faulty.scheme.id, fault.id, worst.status, worst.reason, forms)


class _Job(NamedTuple):
    """One scheme to score, as it can be sent to another process."""

    build: Callable[[Scheme, Sequence[str]], FaultyEngine]
    definition: Json
    path: Path
    vectors: Sequence[Vector]
    unreached: Sequence[Unreached]
    ids: Sequence[str]
    complete: bool

    def run(self) -> list[FaultScore]:
        scheme = Scheme(self.definition["id"], self.path, self.definition, Engine(self.definition), False)
        faulty = self.build(scheme, self.ids)
        scorer, known = _Scorer(faulty, self.vectors, self.unreached, self.complete), {one.id for one in faulty.faults}
        reason = "it is a fault of another game"
        foreign = [FaultScore(scheme.id, name, "not-applicable", reason, ()) for name in self.ids if name not in known]
        return [*map(scorer.fault, faulty.faults), *foreign]


def score_suite(
    suite: Suite,
    build: Callable[[Scheme, Sequence[str]], FaultyEngine],
    ids: Sequence[str],
    *,
    complete: bool,
    workers: int,
) -> Score:
    """Score each scheme's vectors against the faults with these ids, or all; `build` gives a scheme's models."""
    if not suite.schemes:
        raise FairvecError("there is no scheme or vector file to score", hint="Name a folder that holds some")
    held = {name: [one for one in suite.vectors if one.scheme == name] for name in sorted(suite.schemes)}
    jobs = [
        _Job(build, scheme.definition, scheme.path, held[name], suite.unreached.get(name, ()), ids, complete)
        for name, scheme in sorted(suite.schemes.items())
    ]
    scored = in_processes(_Job.run, jobs, workers)
    counts = {name: len(vectors) for name, vectors in held.items()}
    return Score(tuple(fault for faults in scored for fault in faults), counts, complete)
