"""The places of a program at which a mutant can differ, and what is known of each without running it."""

import ast
from collections.abc import Container, Iterator, Mapping, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from fairvec.core.text import printable
from fairvec.games.steps.mutants.editing import Cell, made, replaced
from fairvec_reference import Engine
from fairvec_reference.compare import Field
from fairvec_reference.steps.assumptions import ASSUMPTIONS
from fairvec_reference.steps.compiler import DRAWS
from fairvec_reference.steps.program import Program, Step
from fairvec_reference.steps.syntax import identifier
from fairvec_reference.steps.values import Value

WIDTH = 70
ROUNDINGS = ("floor", "half_up", "half_even", "ceil", "rounded")
_INEXACT = (ast.Mult, ast.Div, ast.Pow, Fraction, "double", "sqrt", "prod", "comb", "bits", "integer", "decimal")
"""The operators, constants and functions that can give a fraction, or more bits than a double has."""


class Mutation(NamedTuple):
    """What to put in the place of a node."""

    kind: str
    new: ast.AST
    does: str = ""
    """What the engine then does, to follow "your engine". Without it, the new code is quoted."""
    rarity: float = 0
    about: str = ""
    """The param that it is about, if that and not the step may give it an id of its own."""
    also: Mapping[Any, ast.AST] = {}
    """Other nodes of the step that change with it."""
    number: int | Fraction | None = None
    """The new node's value, if it is one number for another."""
    digits: int = 0


Mutations = Iterator[Mutation]


def quoted(node: ast.AST) -> str:
    """Write some code for a sentence."""
    text = printable(ast.unparse(node).partition("\n")[0])
    return f"`{text if len(text) <= WIDTH else text[: WIDTH - 1] + '…'}`"


def called(node: ast.AST | None) -> str:
    """Name the function that a node calls, if it is a call."""
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def arguments(node: ast.AST) -> list[ast.expr]:
    """Give the arguments of a call; none for any other node."""
    return node.args if isinstance(node, ast.Call) else []


def names_in(node: ast.AST) -> set[str]:
    """Name the values and functions in some code."""
    return {one.id for one in ast.walk(node) if isinstance(one, ast.Name)}


def behind(program: Program, step: str, cleared: Container[str], reached: Container[ast.AST] | None) -> list[str]:
    """List a step and those that it uses, in one round or any, but for those that only a cleared step uses."""
    found = {step}
    for one in reversed(program.steps):
        if one.name in found:
            is_whole = reached is None or one.name in program.constants
            nodes = (node for node in ast.walk(one.tree) if is_whole or node in (reached or ()))
            names = {called(node) or getattr(node, "id", "") for node in nodes} & one.reads & program.named.keys()
            found |= {name for name in names if name not in cleared}
    return [name for name in program.named if name in found]


def is_table(step: Step, program: Program) -> bool:
    """Tell whether a step is a list or a table that is written out. Its mutants change cells, not nodes."""
    return step.name in program.constants and isinstance(getattr(step.tree, "value", None), ast.List | ast.Dict)


def cells(value: Value, cell: Cell) -> Iterator[tuple[Cell, Value]]:
    """Yield each value inside a table, or inside a part of one, that is no table itself."""
    if not isinstance(value, tuple | dict):
        yield cell, value
        return
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield from cells(item, (*cell, key))


def _is_double(node: ast.AST, doubles: Set[str]) -> bool:
    if isinstance(node, ast.BinOp | ast.IfExp) or called(node) in ("min", "max", "abs", "assume"):
        return any(_is_double(part, doubles) for part in ast.iter_child_nodes(node))
    return called(node) in ("double", "sqrt") or (called(node) or getattr(node, "id", "")) in doubles


@dataclass(eq=False)
class Site:
    """One expression of a program."""

    engine: Engine
    program: Program
    step: Step
    node: ast.expr
    parent: ast.AST
    doubles: Set[str]
    """The steps and functions that give doubles."""

    @property
    def is_whole(self) -> bool:
        """Whether it is all of a step's value."""
        return self.parent is self.step.tree and isinstance(self.parent, ast.Assign)

    @cached_property
    def field(self) -> Field | None:
        """The type of the outcome's field that it is the value of."""
        fields = {identifier(name): field for name, field in self.engine.fields.items()}
        return fields.get(self.step.name) if self.is_whole else None

    def mutation(self, kind: str, template: str, *parts: Any, **facts: Any) -> Mutation:
        """Make a mutation from a template in which A is this expression, and B and C are the parts."""
        return Mutation(kind, made(template, self.node, *parts), **facts)

    def definition(self, node: ast.AST) -> ast.expr | None:
        """Give the expression of the step that a node names, if working it out again would draw nothing."""
        step = self.program.named.get(node.id) if isinstance(node, ast.Name) else None
        return step.tree.value if step and isinstance(step.tree, ast.Assign) and DRAWS not in step.reads else None

    def is_double(self, node: ast.AST) -> bool:
        """Tell whether an expression gives a double."""
        return _is_double(node, self.doubles)

    def is_counted(self, *parts: ast.AST) -> bool:
        """Tell whether some expressions come of counting and adding alone, which doubles do exactly."""
        named, nodes = self.program.named, [node for part in parts for node in ast.walk(part)]
        names, own = {name for part in parts for name in names_in(part)}, self.step.name
        if names.difference(named, self.program.params, map(called, nodes)):  # it may hold what a caller has
            names |= {own, *(name for name in named if own in map(called, ast.walk(named[name].tree)))}
        names = names.union(*(named[name].rests_on for name in names & named.keys()))
        nodes += [node for name in names & named.keys() for node in ast.walk(named[name].tree)]
        marks = {called(node) or type(getattr(node, "value", node)) for node in nodes}
        decimals = (identifier(name) for name, one in self.engine.inputs.known.items() if one.kind == "decimal")
        return marks.isdisjoint(_INEXACT) and names.isdisjoint(decimals)

    def holders(self, node: ast.AST) -> list[Value]:
        """List the lists and tables that an expression can be, if it is a constant or a part of one."""
        if isinstance(node, ast.Subscript):
            outer = (one.values() if isinstance(one, dict) else one for one in self.holders(node.value))
            return [item for items in outer for item in items if isinstance(item, tuple | dict)]
        found = self.program.constants.get(node.id) if isinstance(node, ast.Name) else None
        return [found] if isinstance(found, tuple | dict) else []

    def worded(self, mutation: Mutation) -> str:
        """Say what an engine with a mutation does."""
        if mutation.does:
            return mutation.does
        is_leaf = isinstance(self.node, ast.Name | ast.Constant) and isinstance(self.parent, ast.expr)
        old = self.parent if is_leaf and len(ast.unparse(self.parent)) < WIDTH else self.node
        return f"has {quoted(replaced(old, {self.node: mutation.new}))} where the scheme has {quoted(old)}"


def _parts(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the children of a node that an engine has to get right."""
    if isinstance(node, ast.Call):
        if (name := called(node)) in ASSUMPTIONS or name in ROUNDINGS or name == "require":
            yield from node.args[: name != "assume" or len(node.args) > 1]
        elif name != "given":
            yield from (*node.args, *node.keywords)
    elif isinstance(node, ast.Dict):
        yield from node.values
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        targets = [*getattr(node, "targets", ()), getattr(node, "target", None)]
        yield from (child for child in ast.iter_child_nodes(node) if child not in targets)


def sites(engine: Engine, program: Program) -> Iterator[Site]:
    """Yield every expression that a mutant may change, in the order of the text."""

    doubles: set[str] = set()

    def below(step: Step, parent: ast.AST) -> Iterator[Site]:
        for node in _parts(parent):
            if (
                isinstance(node, ast.expr)
                and not isinstance(node, ast.Slice | ast.Lambda)
                and called(node) != "require"
            ):
                yield Site(engine, program, step, node, parent, doubles)
            yield from below(step, node)

    for step in program.steps:
        ends = [one for one in ast.walk(step.tree) if isinstance(one, ast.Return) or one is step.tree]
        if any(_is_double(getattr(end, "value", None) or end, doubles) for end in ends):
            doubles.add(step.name)
        if not is_table(step, program):
            yield from below(step, step.tree)
