"""A list of steps, checked and ready to run, and a lone expression (docs/spec/steps.md#steps)."""

import ast
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from fairvec_reference.drawing import Source
from fairvec_reference.errors import InvalidInput, Mistake
from fairvec_reference.steps.assumptions import UNKNOWN, met_unknown
from fairvec_reference.steps.compiler import (
    ASSUMES,
    DIGESTS,
    DRAWS,
    Code,
    Compiler,
    Function,
    Watch,
    located,
    not_in_language,
)
from fairvec_reference.steps.syntax import parse
from fairvec_reference.steps.values import Run, Value

INPUTS = ("server_seed", "client_seed", "nonce")


class Step(NamedTuple):
    """One statement of the top level: a step, a `def`, or a `require`, whose name is empty."""

    name: str
    tree: ast.stmt
    code: Code | Function
    reads: frozenset[str]
    """The names that it reads, itself or through the functions that it calls, and DRAWS, DIGESTS and ASSUMES."""
    rests_on: frozenset[str]
    """Those, and all that they read in turn."""
    needs: frozenset[str]
    """The optional params without which it is absent."""


class Program:
    """Compiled steps. Those that are the same in every round are worked out here, into `constants`."""

    def __init__(
        self,
        statements: Sequence[ast.stmt],
        params: Mapping[str, bool],
        *,
        watch: Watch | None = None,
        readings: bool = False,
        kept: Mapping[int, Step] | None = None,
    ) -> None:
        """`params` says of each whether it is optional. With `readings`, no assumption counts as a constant."""
        self.params = params
        self.steps: list[Step] = []
        self.named: dict[str, Step] = {}
        self._compiler = Compiler([*INPUTS, *params], watch)
        if readings:
            self._compiler.constants.discard(ASSUMES)
        self.constants = Run({}, Source())
        self.varying: list[tuple[Step, Code]] = []
        """The steps and requires that are run in each round."""
        for at, statement in enumerate(statements):
            try:
                self._add((kept or {}).get(at) or self._compiled(statement), watched=watch is not None)
            except Mistake as mistake:
                raise mistake.within(_name(statement), getattr(statement, "lineno", 0)) from None
        self.reads = frozenset().union(*(step.reads for step, _ in self.varying))
        self._start = {name: value for name, value in self.constants.items() if name in self.named}

    def _compiled(self, statement: ast.stmt) -> Step:
        compiler, name = self._compiler, _name(statement)
        if name in self.named or name in (*INPUTS, *self.params):
            raise Mistake("this name is already that of an input, a param or a step; each is given once")
        compiler.reads = set()
        code: Code | Function
        match statement:
            case ast.Assign([ast.Name()], value):
                code = compiler.expression(value)
            case ast.FunctionDef():
                code = compiler.function(statement)
            case ast.Expr(ast.Call(ast.Name("require"), [condition, ast.Constant(str(why))], [])):
                code = self._requirement(compiler.expression(condition), why)
            case ast.Expr(ast.Call(ast.Name("require"))):
                raise Mistake('write require(condition, "why")')
            case ast.If() | ast.For() | ast.Return() | ast.Assign([ast.List()]):
                raise Mistake("this stands only in a `def`; a step is `name = expression`, as in `x = a if c else b`")
            case ast.Assign([target]):
                raise not_in_language(target)
            case _:
                raise not_in_language(statement)
        tested = {one[:-1] for one in compiler.reads if one.endswith("?")}
        reads = frozenset(one for one in compiler.reads if not one.endswith("?"))
        earlier = [self.named[one] for one in reads if one in self.named]
        needs = {one for one in reads - tested if self.params.get(one)}.union(
            *(step.needs for step in earlier if step.name not in tested and not isinstance(step.code, Function))
        )
        rests_on = reads.union(*(step.rests_on for step in earlier))
        if not isinstance(code, Function):
            code = located(code, getattr(statement, "lineno", 0))
        return Step(name, statement, code, reads, rests_on, frozenset(needs))

    def _requirement(self, holds: Code, why: str) -> Code:
        reads = self._compiler.reads
        reads = reads.union(*(self.named[one].rests_on for one in reads if one in self.named))
        first, _, rest = why.partition(" ")
        about = next((name for name in (*self.params, *INPUTS) if name in reads), "input")
        name, reason = (first, rest) if first in (*self.params, *INPUTS) else (about, f"is refused: {why}")

        def require(run: Run) -> None:
            if not holds(run):
                raise InvalidInput(name, reason)

        return require

    def _add(self, step: Step, *, watched: bool) -> None:
        compiler = self._compiler
        constant = step.reads <= compiler.constants and bool(step.name)
        self.steps.append(step)
        if step.name:
            self.named[step.name] = step
        if constant:
            compiler.constants.add(step.name)
        if isinstance(step.code, Function):
            compiler.functions[step.name] = step.code
            return
        compiler.names |= {step.name} - {""}
        if constant:
            try:
                self.constants[step.name] = step.code(self.constants)
            except InvalidInput as refusal:
                raise Mistake(str(refusal)) from None
        if watched or not constant:
            self.varying.append((step, step.code))

    @cached_property
    def checks(self) -> list[tuple[Step, Code]]:
        """Each `require` that rests on the params alone, with the steps that it reads."""
        checks = [step for step, _ in self.varying if not step.name and not step.rests_on & {DRAWS, DIGESTS, *INPUTS}]
        read = frozenset().union(*(step.rests_on for step in checks))
        return [(step, code) for step, code in self.varying if step.name in read or any(step is one for one in checks)]

    def replaced(self, at: int, statement: ast.stmt) -> "Program":
        """Give the program with another statement at one place. Only what rests on it is compiled again."""
        name = self.steps[at].name
        kept = {place: step for place, step in enumerate(self.steps) if place != at and name not in step.rests_on}
        statements = [statement if place == at else step.tree for place, step in enumerate(self.steps)]
        return Program(statements, self.params, kept=kept)

    def watched(self, watch: Watch) -> "Program":
        """Give the program with each expression passed through `watch`, and nothing worked out ahead."""
        return Program([step.tree for step in self.steps], self.params, watch=watch)

    def start(self, inputs: Mapping[str, Value], source: Source) -> Run:
        """Begin a round with the constants, and the inputs and params that are there."""
        return Run({**self._start, **inputs}, source)

    def finish(self, run: Run, steps: Iterable[tuple[Step, Code]] | None = None) -> Run:
        """Run the steps that are not absent, or some of them, and give the round with their values."""
        present = run.keys()
        for step, code in self.varying if steps is None else steps:
            if step.needs <= present:
                try:
                    run[step.name] = code(run)
                except Mistake as mistake:
                    if not met_unknown(run):
                        raise mistake.within(step.name) from None
                    run[step.name] = UNKNOWN
                    if DRAWS in step.reads:
                        run.source = Source()  # where the later draws begin is not known either
        return run


def _name(statement: ast.stmt) -> str:
    match statement:
        case ast.Assign([ast.Name(name)]) | ast.FunctionDef(name):
            return name
    return ""


class Expression:
    """One expression over some names, with no stream. `tree` and `reads` say what it is made of."""

    def __init__(self, source: str | ast.expr, names: Iterable[str]) -> None:
        self.tree = parse_expression(source) if isinstance(source, str) else source
        compiler = Compiler(list(names))
        self._code = located(compiler.expression(self.tree), 0)
        self.reads = frozenset(compiler.reads & compiler.names)

    def __call__(self, values: dict[str, Value]) -> Value:
        """Work it out; `values.from_json` makes the values. It raises Mistake, or InvalidInput for unreadable text."""
        return self._code(Run(values, Source()))


def parse_expression(source: str) -> ast.expr:
    """Parse one expression."""
    match parse(source.strip()):
        case [ast.Expr(tree)]:
            return tree
    raise Mistake("this is not one expression")
