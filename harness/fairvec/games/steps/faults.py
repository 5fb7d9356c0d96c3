"""The faults of a game written as steps: mutants of its program, and the step to blame where none fits."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice
from typing import Any, cast

from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.vectors.model import Vector
from fairvec.core.vectors.ordinary import MANY_DRAWS, sizes_of, usual_params
from fairvec.faults.catalogue import STREAM_FAULTS
from fairvec.faults.cause import Exchange
from fairvec.faults.faulty import SETTLING, Located, Symptom
from fairvec.faults.model import Fault, Model, constant, form, wrap
from fairvec.games.faults import FaultyGame
from fairvec.games.steps.mutants.guessing import Guesser
from fairvec.games.steps.mutants.kinds import KINDS
from fairvec.games.steps.mutants.listing import Mutants
from fairvec.games.steps.mutants.locating import Locator
from fairvec.games.steps.mutants.places import behind, called
from fairvec.games.steps.mutants.replaying import is_read_as, played, played_again, written
from fairvec.games.steps.mutants.suspects import cleared_by
from fairvec.games.steps.mutants.tracing import Reached, Tracer
from fairvec_reference import Engine, InvalidInput
from fairvec_reference.games.steps import Steps
from fairvec_reference.inputs import Json
from fairvec_reference.ops import answer
from fairvec_reference.steps.compiler import ASSUMES, DRAWS
from fairvec_reference.steps.program import Program, Step
from fairvec_reference.steps.syntax import identifier
from fairvec_reference.steps.values import Run

GROUPS = {"Mutants of steps": tuple(KINDS.values())}
FEW_DRAWS = 12
MADE_FOR = dict.fromkeys(("bet", "no-bet", "steps", "server-seed", "client-seed", "nonce"), "")
MADE_FOR |= {"invalid": "refusals", "repeat": "repeats"}
"""The trigger that a category of vectors serves, if it serves only one."""
KEPT_REQUESTS = 20_000
GUESSED_NODES, SMALL_PROGRAM = 80_000, 32


@dataclass
class _Request:
    """A request, and what the scheme's own program does with it."""

    faulty: "FaultySteps"
    op: str
    input: Json

    @cached_property
    def run(self) -> Run | None:
        with suppress(InvalidInput):
            if self.op == "round":
                return self.faulty.plain.trace(self.input)
            self.faulty.plain.settle(self.input)
            return played(self.faulty.plain, self.faulty.program, self.op, self.input)
        return None

    @cached_property
    def reached(self) -> Reached:
        tracer, engine = self.faulty.tracing
        return tracer.reached(lambda: answer(engine, self.op, self.input))


def _with_program(scheme: Scheme, program: Program) -> Engine:
    engine = Engine(scheme.definition)
    cast(Steps, engine.steps).program = program
    return engine


class FaultySteps(FaultyGame):
    """Its program has the scheme's own syntax tree, so a mutant's `node` is one of that."""

    def __init__(self, scheme: Scheme, faults: Iterable[Fault]) -> None:
        super().__init__(scheme, faults)
        self.steps = cast(Steps, self.engine.steps)
        self.mutants = Mutants(self.engine, cast(Steps, scheme.engine.steps).program)
        self.steps.program = self.program = self.mutants.program
        self.steps.written = partial(written, self.steps)  # type: ignore[method-assign]
        self.plain = _with_program(scheme, self.program)
        self.fields.sort(key=lambda name: list(self.program.named).index(identifier(name)))
        self._requests: dict[tuple[str, int], _Request] = {}

    @property
    def work(self) -> int:
        return self.mutants.editor.work // 4

    def _request(self, op: str, given: Json) -> _Request:
        if (op, id(given)) not in self._requests:
            if len(self._requests) == KEPT_REQUESTS:
                self._requests.clear()
            self._requests[op, id(given)] = _Request(self, op, given)  # which keeps the input, and so its id
        return self._requests[op, id(given)]

    def _drawing(self, function: str) -> str:
        """Name the one step or function that calls `draw` or `take`."""
        drawing = (step for step in self.program.steps if DRAWS in step.reads)
        names = [step.name for step in drawing if function in map(called, ast.walk(step.tree))]
        return names[0] if len(names) == 1 else ""

    @cached_property
    def models(self) -> list[Model]:
        """The mutants, and the faults of the stream, of which those in scaling and shuffling lie in a step too."""
        taking = self._drawing("take")
        steps = {"stream.md#mapping": self._drawing("draw") or taking, "stream.md#without-replacement": taking}
        found = [one for one in self.mutants.models if not one.form.rarity and one.fault in self.faults]
        for model in super().models:
            step = steps.get(model.fault.rule, "")
            says = model.sentence.replace("Your", f"In `{step}`, your", 1) if step else model.form.says
            found.append(Model(model.fault, model.form._replace(step=step, says=says), model.rank))
        return found

    @cached_property
    def tracing(self) -> tuple[Tracer, Engine]:
        """A tracer of the scheme's program, and an engine that runs it."""
        tracer = Tracer(self.program)
        return tracer, _with_program(self.scheme, tracer.program)

    def reaches(self, model: Model, vector: Vector) -> bool:
        if (node := model.form.node) is None:
            return True
        reached = self._request(vector.op, vector.input).reached
        if model.form.cell:
            return reached.holds(model.form.cell)
        is_everywhere = isinstance(node, ast.stmt) or model.form.step in self.program.constants
        return node in reached.values or (is_everywhere and bool(reached.values))

    def catches(self, model: Model, vectors: Iterable[Vector], most: int | None = None) -> list[Vector]:
        step = self.program.named.get(model.form.step) if model.form.node else None
        if model.form.node and most:  # to a mutant, a claim is one more round, and a slow one
            vectors = (one for one in vectors if one.op in ("map", *SETTLING))
        if step and not any(step.name in {one.name, *one.rests_on} for one in self._before_the_outcome):
            vectors = (one for one in vectors if one.op != "map")
        elif model.fault.trigger in ("seeds", "nonces") and self._draws > FEW_DRAWS and not self.steps.reads_inputs:
            vectors = (one for one in vectors if one.op != "round" or self._changes_a_digest(one.input))
        elif (model.fault in STREAM_FAULTS or (step and DRAWS in step.reads)) and self._draws > MANY_DRAWS:
            # Where a round is long, pass over those that were made for faults of another sort.
            trigger = model.fault.trigger
            vectors = (
                one for one in vectors if MADE_FOR.get(one.id.partition("/")[2].partition("/")[0], trigger) == trigger
            )
        return super().catches(model, vectors, most)

    @cached_property
    def _before_the_outcome(self) -> list[Step]:
        return [step for step in self.program.steps if DRAWS in step.reads or not step.name]

    @cached_property
    def _draws(self) -> int:
        return len(sizes_of(self.scheme.engine, usual_params(self.scheme.engine)))

    def _changes_a_digest(self, given: Json) -> bool:
        inputs = (given | {"cursor": cursor} for cursor in (0, 10, 100)[: 1 + 2 * self.engine.hashing.has_cursor])
        return any(self.reply("digest", one) != answer(self.scheme.engine, "digest", one) for one in inputs)

    def _shortcut(self, op: str, given: Json) -> Run | None:
        """Play only the steps that the mutants change, if nothing but the program is faulty."""
        if op not in SETTLING or not all(
            one.form.node and one.form.patches[0].name == "program" for one in self.in_place
        ):
            return None
        first, program = self._request(op, given).run, self.steps.program
        again = [(step, code) for step, code in program.varying if self.program.named.get(step.name) is not step]
        if any(one.form.rarity and one.form.step for one in self.in_place):
            # A made-up value that a `require` would refuse says nothing against it: many engines check nothing.
            again = [(step, code) for step, code in again if step.name]
        return first and played_again(first, program, again)

    def steps_changed(self, model: Model, op: str, given: Json) -> int:
        """Count the steps to which a mutant gives another value. The more, the nearer it is to changing the answer."""
        with self.fitted(model), suppress(Exception):  # a faulty engine may throw anything
            if (first := self._request(op, given).run) and (run := self._shortcut(op, given)):
                return sum(first.get(step.name) != run.get(step.name) for step, _ in self.program.varying)
        return 0

    def answer(self, op: str, given: Json) -> Json:
        with suppress(InvalidInput):
            if run := self._shortcut(op, given):
                return {"output": self.steps.outcome(run)}
        return super().answer(op, given)

    def allows(self, op: str, given: Json, field: str, value: Any, *, right: bool = False) -> bool:
        engine, program = (self.plain, self.program) if right else (self.engine, self.steps.program)
        step = program.named.get(identifier(field))
        if op not in SETTLING or not step or ASSUMES not in step.rests_on:
            return False
        with suppress(Exception):  # a faulty engine may throw anything
            first = self._request(op, given).run if right else self._shortcut(op, given)
            gives = is_read_as(engine, program, op, given, first or played(engine, program, op, given), field, value)
            # A fault that only steers a round to where no source gives the answer would explain any answer at all.
            return (right or self.allows(op, given, field, value, right=True)) if gives is None else gives
        return False

    def _only_shown(self, model: Model, field: str) -> Model:
        """Give the model of an engine that has a mutant's value in a field, but goes on with the right one."""

        def play(right: Callable[[Json], Json], given: Json) -> Json:
            with self.fitted(model):
                shown = right(given)[field]
            return right(given) | {field: shown}

        def allows(inner: Callable[..., bool], op: str, given: Json, name: str, value: Any, **how: bool) -> bool:
            with self.fitted(*[model] * (name == field)):  # else the scheme's own leeway would excuse what it spoils
                return inner(op, given, name, value, **how)

        patches = wrap(self.engine.round, play), wrap(self.engine.settle, play), wrap(self.allows, allows)
        says = f"{model.sentence} It does so only in what it shows."
        return Model(model.fault, model.form._replace(patches=patches, says=says, rarity=model.form.rarity + 0.5))

    def _reach(self, symptom: Symptom) -> Callable[[Exchange], Reached]:
        """Give what a request reaches in the program as the faults found so far make it."""
        with self.fitted(*symptom.fitted):
            tracer = Tracer(self.steps.program)
        traced = Model(KINDS["formula-wrong"], form("", constant(self.steps, "program", tracer.program)))

        def reach(case: Exchange) -> Reached:
            with self.fitted(*symptom.fitted, traced):
                return tracer.reached(lambda: self.reply(case.op, case.input))

        return reach

    def guesses(self, symptom: Symptom) -> Iterator[Model]:
        probe = symptom.cases[0]
        if probe.op not in SETTLING or not symptom.field:
            return
        field, reach, named = probe.base(symptom.field), self._reach(symptom), self.program.named
        step = identifier(field)
        steps = set(behind(self.program, step, cleared_by(probe), reach(probe).values))
        # A larger program takes longer to build, so each way of guessing gets fewer tries.
        size = sum(site.step.name in steps for site in self.mutants.sites)
        most = GUESSED_NODES // max(size, SMALL_PROGRAM)
        listed = [one for one in self.mutants.models if one.form.step in steps and not one.form.cell]
        listed = sorted(
            (one for one in listed if one.form.rarity or one.form.step == step), key=lambda one: one.form.rarity
        )
        code, tables = (Guesser(self.mutants, symptom.limited(most), steps, reach) for _ in range(2))
        is_read = any(step in named[identifier(name)].rests_on for name in self.fields)
        for model in chain(listed[:most], code.of_code(), tables.of_tables(), islice(code.rewritten(), most)):
            yield model
            if is_read and model.form.step == step and symptom.attempt(model, probe)[0]:
                yield self._only_shown(model, field)

    def locate(self, fields: dict[Exchange, str], passes: Sequence[Exchange]) -> Located:
        return Locator(self.mutants, fields, passes).located()

    def feeds(self, step: str, other: str) -> bool:
        is_hidden = step not in map(identifier, self.fields)
        return is_hidden and other in self.program.named and step in self.program.named[other].rests_on

    def source(self, step: str) -> str:
        tree = self.program.named[step].tree
        return ast.unparse(tree) if isinstance(tree, ast.Assign) and step not in self.program.constants else ""


faulty_engine = FaultySteps
