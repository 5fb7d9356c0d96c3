"""Build a program that differs from a scheme's in some nodes or table cells."""

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, TypeVar, cast

from fairvec_reference import Mistake
from fairvec_reference.steps.compiler import ASSUMES, DIGESTS, DRAWS, Code, Function
from fairvec_reference.steps.program import Program, Step, parse_expression
from fairvec_reference.steps.syntax import literal, parse
from fairvec_reference.steps.values import Run, Value, exact

Cell = tuple[Any, ...]
"""The name of a constant, and the keys that lead to a value inside it."""
Node = TypeVar("Node", bound=ast.AST)
Recall = Callable[[object, Run, Callable[[], Value]], Value]
"""Gives the value of a call, from a key that stands for all that it reads, the round, and a way to make it."""
KEPT_PROGRAMS, KEPT_CALLS = 4096, 100_000
A_RUN, A_DRAW = 200, 12
THROWS = "failing = digest(-1)"
RUNNING = ("floor", "half_up")
_EACH = """
def {0}_each_(start_, items_, places_):
    so_far_ = start_
    for item_ in items_:
        so_far_ = {0}(so_far_ * item_, places_)
    return so_far_
"""
_HELPERS = {f"{mode}_each_": parse(_EACH.format(mode))[0] for mode in RUNNING}
"""Functions that a mutant may call, for what no expression can say."""


@dataclass(frozen=True, eq=False)
class Edit:
    """Other nodes and cells, in one step. A new node may hold the nodes of the scheme's own tree."""

    step: Step
    nodes: Mapping[ast.AST, ast.AST] = field(default_factory=dict)
    cells: Mapping[Cell, Value] = field(default_factory=dict)
    only_for: str = ""
    """The one later step that sees the other nodes, as in an engine that has the rule twice."""


def origin(node: Node) -> Node:
    """Give the node of the scheme's own tree of which this one is a copy."""
    return cast(Node, getattr(node, "origin", node))


def rebuilt(node: Node, change: Callable[[ast.AST], ast.AST | None]) -> Node:
    """Copy a tree as far as it holds nodes for which `change` gives another."""
    if (changed := change(node)) is not None:
        return cast(Node, changed)
    parts: dict[str, Any] = {}
    for name, part in ast.iter_fields(node):
        if isinstance(part, ast.AST | list):
            new = [rebuilt(one, change) for one in part] if isinstance(part, list) else rebuilt(part, change)
            parts |= {name: new} if new != part else {}
    if not parts:
        return node
    copied = copy(node)
    vars(copied).update(parts, origin=origin(node))
    return copied


def replaced(tree: Node, nodes: Mapping[Any, ast.AST]) -> Node:
    """Replace some nodes, and those that their replacements hold, but none inside its own replacement."""

    def change(node: ast.AST) -> ast.AST | None:
        return replaced(nodes[node], {old: nodes[old] for old in nodes if old is not node}) if node in nodes else None

    return rebuilt(tree, change)


_parsed = cache(parse_expression)


def made(template: str, *parts: Any) -> ast.expr:
    """Make an expression in which A, B and C stand for the parts: nodes, or values."""
    nodes = {name: _node(part) for name, part in zip("ABC", parts, strict=False)}
    return rebuilt(_parsed(template), lambda node: nodes.get(node.id) if isinstance(node, ast.Name) else None)


def _node(part: Any) -> ast.AST:
    return part if isinstance(part, ast.AST) else literal(part)


def _with_cell(table: Value, keys: Cell, value: Value) -> Value:
    if not keys:
        return value if isinstance(value, str | tuple | dict | None) else exact(value)
    inner = _with_cell(table[keys[0]], keys[1:], value)
    return table | {keys[0]: inner} if isinstance(table, dict) else (*table[: keys[0]], inner, *table[keys[0] + 1 :])


def _with_own_copies(program: Program, reader: Step, edits: Sequence[Edit]) -> list[ast.stmt]:
    """Give a step after edited copies of the steps that lead to it, which only it reads."""
    nodes, edited = {old: new for edit in edits for old, new in edit.nodes.items()}, {edit.step.name for edit in edits}
    chain = [one for one in program.steps if one.name in reader.rests_on and edited & {one.name, *one.rests_on}]
    names = {one.name: f"{one.name}_for_{reader.name}_" for one in chain}

    def renamed(node: ast.AST) -> ast.AST | None:
        return ast.Name(names[node.id]) if isinstance(node, ast.Name) and node.id in names else None

    trees = [copy(rebuilt(replaced(step.tree, nodes), renamed)) for step in (*chain, reader)]
    for tree in (one for one in trees if isinstance(one, ast.FunctionDef)):
        tree.name = names[tree.name]
    return trees


class Remembering(Program):
    """Rounds are played over and over, so each call of a `def` that rests on values alone goes through `recall`."""

    def __init__(self, recall: Recall, *given: Any, **options: Any) -> None:
        self._recall = recall
        # No assumption may be worked out ahead, or a mutant could not be read in each of its ways.
        super().__init__(*given, readings=True, **options)

    def _compiled(self, statement: ast.stmt) -> Step:
        step, recall = super()._compiled(statement), self._recall
        if not isinstance(function := step.code, Function) or step.reads & {ASSUMES, DIGESTS, DRAWS}:
            return step
        names = [name.rstrip("?") for name in function.reads - self._compiler.constants]

        def call(run: Run, values: Sequence[Value]) -> Value:
            key = call, repr((values, [run.get(name, ...) for name in names]))
            return recall(key, run, lambda: function.call(run, values))

        return step._replace(code=function._replace(call=call))


class _Edited(Remembering):
    def __init__(self, editor: "Editor", *given: Any, **options: Any) -> None:
        self._editor = editor
        super().__init__(editor.recall, *given, **options)

    def _is_read_alike(self, name: str) -> bool:
        """Tell whether code that reads a step can stay. It holds constants and functions, but no other value."""
        right, step = self._editor.program, self.named.get(name)
        if not step:
            return True
        if name not in right.named:
            return False
        is_held = isinstance(step.code, Function) or name in self.constants or name in right.constants
        return step.needs == right.named[name].needs and (step.code is right.named[name].code or not is_held)

    def _compiled(self, statement: ast.stmt) -> Step:
        if (step := self._editor.steps.get(statement)) and all(map(self._is_read_alike, step.reads)):
            earlier = (self.named[name].rests_on for name in step.reads if name in self.named)
            return step._replace(rests_on=step.reads.union(*earlier))
        return super()._compiled(statement)

    def finish(self, run: Run, steps: Iterable[tuple[Step, Code]] | None = None) -> Run:
        before = run.work
        try:
            return super().finish(run, steps)
        finally:
            self._editor.work += A_RUN + before - run.work + A_DRAW * len(run.source.values) * (steps is None)


class Editor:
    """Compiles the edits of one program, alone or together, and only what rests on them."""

    def __init__(self, program: Program) -> None:
        self.calls: dict[object, tuple[Value, int]] = {}
        self.work = 0
        """The units of work that its programs have really done."""
        self.steps: dict[ast.stmt, Step] = {}
        self.program: Program = _Edited(self, [step.tree for step in program.steps], program.params)
        self.steps = {step.tree: step for step in self.program.steps}
        self._compiled = lru_cache(KEPT_PROGRAMS)(self._compile)

    def recall(self, key: object, run: Run, call: Callable[[], Value]) -> Value:
        """Run a `def` only once on the same values."""
        if known := self.calls.get(key):
            run.spend(known[1])
            self.work -= known[1]
            return known[0]
        if len(self.calls) > KEPT_CALLS:
            self.calls.clear()
        before, value = run.work, call()
        self.calls[key] = value, before - run.work
        return value

    def with_edit(self, edit: Edit, program: Program) -> Program:
        """Make one more edit to the scheme's program, or to one that this editor made."""
        return self._compiled((*getattr(program, "edits", ()), edit))

    def _compile(self, edits: tuple[Edit, ...]) -> Program:
        right, names = self.program, {edit.only_for or edit.step.name for edit in edits}
        used = {getattr(node, "id", "") for edit in edits for new in edit.nodes.values() for node in ast.walk(new)}
        trees, kept = [tree for name, tree in _HELPERS.items() if name in used], {}
        for step in right.steps:
            at, own = len(trees), [edit for edit in edits if edit.step.tree is step.tree and not edit.only_for]
            if copied := [edit for edit in edits if step.name and edit.only_for == step.name]:
                trees += _with_own_copies(right, step, copied + own)
                continue
            nodes = {old: new for edit in own for old, new in edit.nodes.items()}
            trees.append(replaced(step.tree, nodes) if nodes else step.tree)
            if own and not nodes:
                table = right.constants[step.name]
                for cell, value in (one for edit in own for one in edit.cells.items()):
                    table = _with_cell(table, cell[1:], value)
                kept[at] = step._replace(code=_giving(table))
            elif not own and names.isdisjoint(step.rests_on):
                kept[at] = step
        try:
            program: Program = _Edited(self, trees, right.params, kept=kept)
        except Mistake:
            program = Program(parse(THROWS), right.params)
        vars(program)["edits"] = edits
        return program


def _giving(value: Value) -> Callable[[object], Value]:
    return lambda run: value
