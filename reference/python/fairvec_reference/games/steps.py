"""A game whose rules are the steps of its scheme file (docs/spec/steps.md)."""

import ast
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from typing import Any

from fairvec_reference.drawing import FromValues, RanOut, Source
from fairvec_reference.errors import InvalidInput, InvalidScheme, Mistake
from fairvec_reference.games.base import Game, Settled
from fairvec_reference.inputs import MAX_JSON_INTEGER, Json, Params, Seeds
from fairvec_reference.params import declared
from fairvec_reference.shuffle import Shuffle
from fairvec_reference.steps.arguments import near
from fairvec_reference.steps.assumptions import UNKNOWN, Near, each_choice, met_unknown
from fairvec_reference.steps.compiler import ASSUMES, DIGESTS, DRAWS, Function
from fairvec_reference.steps.fields import declared_field, field_json
from fairvec_reference.steps.program import INPUTS, Expression, Program
from fairvec_reference.steps.syntax import identifier, parse
from fairvec_reference.steps.values import MAX_WORK, Run, exact, whole


class Steps(Game):
    """To change a rule, or to watch it, give the game another `program`."""

    def __init__(self, definition: Json, shuffle: Shuffle, largest: int) -> None:
        """`largest` is the greatest size of a draw that the stream allows."""
        super().__init__(definition, shuffle)
        self.params = tuple(declared(name, param) for name, param in definition.get("params", {}).items())
        self.fields = {name: declared_field(written) for name, written in definition["outcome"].items()}
        self._spelled = {name: identifier(name) for name in (*(param.name for param in self.params), *self.fields)}
        optional = {identifier(one.name): one.default is None and not one.required for one in self.params}
        self.program = Program(parse(definition["steps"]), optional)
        steps = [name for name, step in self.program.named.items() if not isinstance(step.code, Function)]
        for name in self.fields:
            if self._spelled[name] not in steps:
                raise InvalidScheme(("outcome", name), f"is not the name of a step{near(name, steps)}")
        self.can_pay = "payout" in self.fields
        self.shuffles = bool(self.calls("take"))
        self.draws = DRAWS in self.program.reads
        self.reads_inputs = tuple(name for name in INPUTS if name in self.program.reads)
        self.reads_digests = DIGESTS in self.program.reads
        self.wide = any(self._constant_size(call) > MAX_JSON_INTEGER + 1 for call in self.calls("draw"))
        self.largest = largest if self.wide else min(largest, MAX_JSON_INTEGER + 1)

    def calls(self, function: str) -> list[ast.Call]:
        """Find each call of a built-in function."""
        return [call for name, call in self._calls if name == function]

    @cached_property
    def _calls(self) -> list[tuple[str, ast.Call]]:
        program = self.program
        defined = {step.name for step in program.steps if isinstance(step.code, Function)}
        return [
            (node.func.id, node)
            for step in program.steps
            if step.name not in program.constants
            for node in ast.walk(step.tree)
            if isinstance(node, ast.Call)
            and isinstance(node.func, ast.Name)
            and node.func.id not in step.reads & defined
        ]

    def _constant_size(self, draw: ast.Call) -> int:
        constants = self.program.constants
        with suppress(Mistake, InvalidInput):
            return whole(Expression(draw.args[0], constants)(constants))
        return 0

    def start(self, source: Source, seeds: Seeds | None, params: Params, program: Program | None = None) -> Run:
        """Begin a round. Without seeds, the steps must read none."""
        inputs = {self._spelled[name]: exact(one) if type(one) is Fraction else one for name, one in params.items()}
        if seeds and self.reads_inputs:
            inputs |= {name: getattr(seeds, name) for name in self.reads_inputs}
        return (program or self.program).start(inputs, source)

    def play(self, source: Source, seeds: Seeds | None, params: Params) -> Run:
        """Run the steps, and give the value of each by its name."""
        return self.program.finish(self.start(source, seeds, params))

    def written(self, run: Run, name: str) -> Any:
        """Write one field of a round."""
        step = self._spelled[name]
        try:
            return field_json(run, self.fields[name], run[step])
        except Mistake as mistake:
            mistake.reason = f"as a field of the outcome, {mistake.reason}"
            raise mistake.within(step, getattr(self.program.named[step].tree, "lineno", 0)) from None

    def outcome(self, run: Run) -> Json:
        """Write the fields that are not absent."""
        return {name: self.written(run, name) for name in self.fields if self._spelled[name] in run}

    def given(self, values: Sequence[object] | Iterator[object]) -> FromValues:
        """Make a source of these values."""
        return FromValues(self.shuffle, self.largest, values)

    def check(self, params: Params) -> None:
        """Run each `require` that rests on the params alone, with the steps that it reads."""
        if checks := self.program.checks:
            self.program.finish(self.start(Source(), None, params), checks)

    def sizes(self, params: Params) -> list[int]:
        """Give the size of each draw of the round whose values are all 0. Other rounds may draw otherwise."""
        source = self.given(repeat(0))
        with suppress(Mistake, InvalidInput):
            self.play(source, Seeds("00", "00"), params)
        return source.sizes

    def drawn(self, source: Source, params: Params) -> list[int]:
        """Play round after round until the source runs out, and give all that they drew."""
        varying, work = self.program.varying, MAX_WORK
        drawing = varying[: max(at for at, (step, _) in enumerate(varying) if DRAWS in step.reads) + 1]
        values: list[int] = []
        with suppress(RanOut):
            while True:
                run = self.start(source, None, params)
                run.work = work
                work = self.program.finish(run, drawing).work
                if not source.values:
                    break
                values += source.values
                source.sizes, source.values = [], []
        return values + source.values

    def settle(self, values: Sequence[object], params: Params) -> Settled:
        source = self.given(values)
        run = self.play(source, None, params)
        if len(source.values) < len(values):
            raise InvalidInput("values", f"must be a list of {len(source.values)}")
        outcome = self.outcome(run)
        paid, stake = outcome.get("payout"), params.get("stake")
        return Settled(outcome, Fraction(paid) / stake if isinstance(paid, str) and stake else None)

    @cached_property
    def _open_program(self) -> Program:
        return Program([step.tree for step in self.program.steps], self.program.params, readings=True)

    def assuming(self, field: str) -> frozenset[str]:
        """Name the steps that a field rests on which assume something themselves."""
        named, step = self.program.named, self._spelled[field]
        return frozenset(one for one in {step, *named[step].rests_on} if one in named and ASSUMES in named[one].reads)

    def readings(
        self, source: Callable[[], Source], seeds: Seeds | None, params: Params, fields: Collection[str]
    ) -> Iterator[Json | None]:
        """Yield some fields under each reading of what the steps assume, or None if that reading has no outcome.

        A field may be UNKNOWN, or Near.
        """
        program, wanted = self._open_program, {self._spelled[name] for name in fields}
        ends = [step for step, _ in program.varying if step.name in wanted or not step.name or DRAWS in step.reads]
        read = {step.name for step in ends}.union(*(step.rests_on for step in ends))
        needed = [(step, code) for step, code in program.varying if step.name in read]
        redrawn = any(DRAWS in step.reads and ASSUMES in step.rests_on for step in ends)
        open_steps = [one for one in needed if redrawn or ASSUMES in one[0].rests_on]
        sure = program.finish(
            self.start(source(), seeds, params, program), [one for one in needed if one not in open_steps]
        )
        for choices in each_choice():
            run = Run(sure, source() if redrawn else sure.source)
            run.choices = choices
            try:
                program.finish(run, open_steps)
                yield {name: self._reading(run, name) for name in fields if self._spelled[name] in run}
            except (Mistake, InvalidInput):
                yield None

    def _reading(self, run: Run, name: str) -> Any:
        try:
            written = self.written(run, name)
        except Mistake:
            if met_unknown(run):
                return UNKNOWN
            raise
        assumed = ASSUMES in self.program.named[self._spelled[name]].rests_on
        loose = run.slack and assumed and self.fields[name] == ("decimal", 0) and written is not None
        return Near(Fraction(written), run.slack) if loose else written
