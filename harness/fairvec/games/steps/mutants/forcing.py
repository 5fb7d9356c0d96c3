"""Play an engine's rounds again with another value forced on an expression, and see which of its fields that gives."""

import ast
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, cast

from fairvec.faults.cause import Exchange
from fairvec.games.steps.mutants.editing import Remembering, origin
from fairvec.games.steps.mutants.replaying import MOST_READINGS, gives, played, played_again
from fairvec_reference import Engine
from fairvec_reference.games.steps import Steps
from fairvec_reference.steps.assumptions import Choices, each_choice
from fairvec_reference.steps.compiler import Code
from fairvec_reference.steps.program import Program
from fairvec_reference.steps.syntax import identifier
from fairvec_reference.steps.values import MAX_WORK, Run, Value

ODD_PASSES, A_RECALL, A_BREAK = 12, 40, 300
Turn = tuple[ast.AST, int]
"""An expression, and how often the round has worked it out before."""


class Moment(NamedTuple):
    """The state of a round when a value was forced."""

    node: ast.AST
    right: Value
    names: dict[str, Value]
    latest: dict[ast.AST, Value]


class Round(NamedTuple):
    """An exchange as the steps play it."""

    case: Exchange
    run: Run
    values: dict[ast.AST, list[Value]]
    """Each value that each expression had."""
    wrong: frozenset[str]
    """The fields that the engine gives otherwise."""

    def step(self, field: str) -> str:
        """Name the step of a field."""
        return identifier(self.case.base(field))


class Forcer:
    """Plays the program that an engine has now, read in the way that suits most of the answers that passed."""

    def __init__(self, engine: Engine, steps: Iterable[str], passes: Sequence[Exchange]) -> None:
        """Only the values of `steps` are noted."""
        self.engine, self.steps = engine, cast(Steps, engine.steps)
        self.work = 0
        self._values: dict[ast.AST, list[Value]] = {}
        self._turns: Collection[Turn] = ()
        self._change: Callable[[Value], Value] = lambda value: value
        self._moments: list[Moment] = []
        self._forced: tuple[ast.AST, ...] = ()
        self._is_inside = False
        self._calls: dict[object, tuple[Value, list[list[Value]]]] = {}
        self._nodes: dict[object, ast.AST] = {}
        self._reading: Choices = {}
        self._taken: dict[ast.AST, list[int]] = {}
        self._programs: dict[tuple[str, ...], Program] = {}
        self.program = self._watching(tuple(steps))
        rounds = self.rounds(passes)
        if odd := [one.case for one in rounds if one.wrong][:ODD_PASSES]:
            self._read_as(odd)
            rounds = self.rounds(passes)
        self.passes = [one for one in rounds if not one.wrong]

    def _watching(self, steps: tuple[str, ...]) -> Program:
        def watch(node: ast.expr, code: Code) -> Code:
            own = self._nodes[code] = origin(node)
            if own in self._taken:
                self._reading[code] = self._taken[own]
            return self._watched(own, code) if node in nodes else code

        if steps not in self._programs:
            program = self.steps.program
            nodes = {node for step in program.steps if step.name in steps for node in ast.walk(step.tree)}
            kept = {at: step for at, step in enumerate(program.steps) if step.name in program.constants}
            trees = [step.tree for step in program.steps]
            self._programs[steps] = Remembering(self._recall, trees, program.params, watch=watch, kept=kept)
        return self._programs[steps]

    def _watched(self, node: ast.AST, code: Code) -> Code:
        def watched(run: Run) -> Value:
            if (node, len(before := self._values[node])) not in self._turns:
                before.append(value := code(run))
                return value
            self._is_inside = True
            before.append(value := code(run))
            self._is_inside = False
            latest = {part: values[-1] for part, values in self._values.items() if values}
            self._moments.append(Moment(node, value, dict(run), latest))
            return self._change(value)

        return watched

    def _recall(self, key: object, run: Run, call: Callable[[], Value]) -> Value:
        """Skip a call that was made before, unless a forced turn falls in it or holds it."""
        if self._is_inside or not self._forced:
            return call()
        values, moments = [self._values[node] for node in self._forced], len(self._moments)
        counts, known = [*map(len, values)], self._calls.get(key := (key, self._forced))
        if known and not any(
            (node, at) in self._turns
            for node, count, added in zip(self._forced, counts, known[1], strict=True)
            for at in range(count, count + len(added))
        ):
            for some, added in zip(values, known[1], strict=True):
                some += added
            run.spend(A_RECALL)
            return known[0]
        value = call()
        if len(self._moments) == moments:
            self._calls[key] = value, [some[count:] for some, count in zip(values, counts, strict=True)]
        return value

    def _read_as(self, odd: Sequence[Exchange]) -> None:
        """Take the reading of what the scheme assumes that gives the most of some answers."""
        fits: list[tuple[int, Choices]] = [(0, {})]
        for choices in islice(each_choice(), MOST_READINGS):
            self._reading = choices
            if any(not one.wrong for one in self.rounds(odd[:1])):
                self._reading = {code: [*taken] for code, taken in choices.items()}
                fits.append((sum(not one.wrong for one in self.rounds(odd)), self._reading))
        self._reading = max(fits, key=lambda one: one[0])[1]
        self._taken = {self._nodes[code]: taken for code, taken in self._reading.items() if code in self._nodes}

    def _wrong(self, case: Exchange, run: Run, names: Iterable[str]) -> frozenset[str]:
        return frozenset(name for name in names if gives(self.steps, run, name, case.reply["output"][name]) is False)

    def rounds(self, cases: Iterable[Exchange]) -> list[Round]:
        """Play those of some exchanges that can be played."""
        found = []
        for case in cases:
            self._values, self._turns, self._forced = defaultdict(list), (), ()
            with suppress(Exception):  # a faulty engine may throw anything
                run = played(self.engine, self.program, case.op, case.input, self._reading)
                names = [name for name in case.reply["output"] if identifier(case.base(name)) in run]
                found.append(Round(case, run, self._values, self._wrong(case, run, names)))
        return found

    def forced(
        self, steps: tuple[str, ...], one: Round, turns: Collection[Turn], change: Callable[[Value], Value]
    ) -> tuple[Run | None, list[Moment]]:
        """Play a round with the values of some turns of some steps changed; the run is None if that breaks it."""
        program, run = self._watching(steps), None
        self._values, self._turns, self._change, self._moments = defaultdict(list), turns, change, []
        self._forced, self._is_inside = tuple(dict.fromkeys(node for node, _ in turns)), False
        again = [
            (step, code)
            for step, code in program.varying
            if step.name and (step.name in steps or not step.rests_on.isdisjoint(steps))  # many engines require nothing
        ]
        with suppress(Exception):  # a value of the wrong sort may break any later step
            run = played_again(one.run, program, again, self._reading)
            run = run or played(self.engine, program, one.case.op, one.case.input, self._reading)
        self.work += 100 + ((MAX_WORK - run.work) // 4 if run else A_BREAK)
        return run, self._moments

    def wrong(self, one: Round, run: Run) -> frozenset[str]:
        """Name the fields that the engine gives otherwise than a forced round."""
        changed = [name for name in one.case.reply["output"] if run.get(step := one.step(name)) != one.run.get(step)]
        return one.wrong.difference(changed) | self._wrong(one.case, run, changed)
