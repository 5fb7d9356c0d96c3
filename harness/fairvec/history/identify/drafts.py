"""A scheme under construction, whose steps keep their text until they are changed."""

import ast
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property

from fairvec.records.judge import AGREEING, Agreement, Judge, RecordedRound
from fairvec_reference import Engine, InvalidInput, Mistake
from fairvec_reference.allowing import with_stream
from fairvec_reference.compare import base_name
from fairvec_reference.inputs import Json
from fairvec_reference.steps.program import Program, Step
from fairvec_reference.steps.syntax import identifier

Rounds = Sequence[RecordedRound]
_FITTING = AGREEING | {Agreement.INEXACT, Agreement.EMPTY}


class Draft:
    """A definition and its engine. Building one raises InvalidScheme or Mistake if its parts do not fit."""

    def __init__(self, definition: Json) -> None:
        self.definition = {key: value for key, value in definition.items() if value or key == "chain"}
        self.steps: str = definition.get("steps", "")
        self.engine = Engine(self.definition)
        self.judge = Judge(self.engine)

    @property
    def program(self) -> Program:
        """The program of a game that is written as steps."""
        assert self.engine.steps
        return self.engine.steps.program

    def drawing_calls(self) -> int:
        """Count the places where the steps draw."""
        return len(steps.calls("draw") + steps.calls("take")) if (steps := self.engine.steps) else 0

    @cached_property
    def _lines(self) -> list[str]:
        return self.steps.split("\n")

    def source(self, step: Step) -> str:
        """Give a statement as it is written."""
        return "\n".join(self._lines[step.tree.lineno - 1 : step.tree.end_lineno])

    def sizes(self, one: RecordedRound) -> list[int]:
        """Give the sizes of the draws of a round."""
        known = self.engine.inputs.known
        params = {name: value for name, value in one.input.get("params", {}).items() if name in known}
        with suppress(InvalidInput, Mistake):
            if self.engine.steps:  # how many it makes may rest on what they give
                return self.engine.trace(one.input | {"params": params}).source.sizes
            return self.engine.game.sizes(self.engine.params({"params": params}))
        return []

    def gives(self, rounds: Iterable[RecordedRound], fields: Collection[str] = (), stream: Json | None = None) -> bool:
        """Tell whether it gives every round with no assumption, or would on another stream.

        Only the `fields` count if some are named, and then no round may lack a param for them.
        """
        engine, known = with_stream(self.engine, stream) if stream else self.engine, self.engine.fields
        if fields and not self.steps:  # a game that is written by hand cannot be cut to some fields
            fields = known.keys() - {"payout"}
        fitting = _FITTING if fields else _FITTING | {Agreement.UNKNOWN}
        if not engine.mapping.words_per_digest:
            return False
        with suppress(ValueError, Mistake):  # on another stream, a game can also get too few values
            for given, claim, _ in rounds:
                outcome = engine.round(given)
                names = (one for one in claim if base_name(one, known) in (fields or known))
                if not all(self.judge.compare(name, claim[name], outcome, given) in fitting for name in names):
                    return False
            return True
        return False

    @contextmanager
    def running(self, program: Program) -> Iterator[None]:
        """Run another program for a while, which is quicker than to build a draft of it."""
        steps = self.engine.steps
        assert steps
        own, steps.program = steps.program, program
        try:
            yield
        finally:
            steps.program = own

    def changed(self, **keys: object) -> "Draft":
        """Give it with other values for some keys."""
        return Draft(self.definition | keys)

    def rewritten(self, trees: Mapping[str, ast.stmt], before: Sequence[str] = ()) -> "Draft":
        """Give it with some steps replaced, and some lines put first."""
        texts = {name: ast.unparse(ast.fix_missing_locations(tree)) for name, tree in trees.items()}
        lines = [texts.get(step.name) or self.source(step) for step in self.program.steps]
        return self.changed(steps="\n".join([*before, *lines, ""]))

    def cut_to(self, fields: Collection[str], *, requires: bool = True, onto: "Draft | None" = None) -> "Draft":
        """Keep only what some fields need, or add that `onto` a draft whose steps replace those of the same name."""
        steps, wanted = self.program.steps, {identifier(name) for name in fields}
        there, own = (set(onto.program.named), onto.definition) if onto else (set(), {})
        for step in reversed(steps):
            wanted |= step.reads if step.name in wanted - there else set()
        new = wanted - there
        kept = [one for one in steps if one.name in new or (requires and not one.name and one.reads <= wanted)]
        wanted |= {*self.engine.inputs.templated}
        params = {name: one for name, one in self.definition.get("params", {}).items() if identifier(name) in wanted}
        outcome = {name: kind for name, kind in self.definition["outcome"].items() if name in fields}
        lines = [text for one in kept if (text := self.source(one)) not in own.get("steps", "")]
        return Draft(
            (own or self.definition | {"unordered": [name for name in self.engine.unordered if name in fields]})
            | {"params": params | own.get("params", {}), "outcome": own.get("outcome", {}) | outcome}
            | {"steps": own.get("steps", "") + "\n".join([*lines, ""])}
        )
