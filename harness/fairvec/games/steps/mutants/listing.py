"""Turn the mutations of a scheme's steps into fault models."""

import ast
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, cast

from fairvec.core.text import printable
from fairvec.faults.conditions import NUMBERS
from fairvec.faults.model import Chosen, Form, Model, Patch, after, before
from fairvec.faults.stream.validation import unrefused
from fairvec.games.steps.mutants import arithmetic, logic
from fairvec.games.steps.mutants.editing import Cell, Edit, Editor
from fairvec.games.steps.mutants.kinds import fault_for
from fairvec.games.steps.mutants.places import (
    Mutation,
    Site,
    arguments,
    behind,
    called,
    cells,
    is_table,
    names_in,
    quoted,
    sites,
)
from fairvec_reference import Engine, InvalidInput
from fairvec_reference.inputs import Json, Param
from fairvec_reference.steps.compiler import DRAWS
from fairvec_reference.steps.program import Program, Step
from fairvec_reference.steps.syntax import identifier
from fairvec_reference.steps.values import Value, shown

OPERATORS = (
    logic.comparisons,
    arithmetic.roundings,
    arithmetic.other_values,
    logic.draws,
    logic.clauses,
    logic.off_by_one,
    logic.searches,
    logic.memberships,
    logic.by_position,
    logic.labels,
    logic.turns,
    arithmetic.too_early,
    arithmetic.too_late,
    arithmetic.each_turn,
    arithmetic.money,
    arithmetic.doubles,
)
"""Of mutants that give the same answers, the one that comes first here is named."""
MOST_CELLS_NAMED = 3
AT_AN_EDGE = ("comparison-boundary", "limit-dropped")


def cell_text(cell: Cell) -> str:
    """Write a cell as the steps would read it."""
    return f"`{cell[0]}{''.join(f'[{shown(key)}]' for key in cell[1:])}`"


class Mutants:
    """The mutants of one engine's steps."""

    def __init__(self, engine: Engine, right: Program) -> None:
        self.engine = engine
        self.editor = Editor(right)
        self.program = self.editor.program
        self.sites = list(sites(engine, self.program))
        self._one_reading: dict[ast.AST, dict[ast.AST, ast.AST]] = defaultdict(dict)
        """For a node inside an `assume`, what drops the other readings, which would excuse all that it spoils."""
        for site in (one for one in self.sites if called(one.node) == "assume"):
            for node in ast.walk(first := arguments(site.node)[0]):
                self._one_reading[node][site.node] = first

    def _model(self, kind: str, about: str, step: str, does: str, *patches: Patch, **facts: Any) -> Model:
        where = f"in `{step}`" if step else "in a `require`" if facts.get("node") else ""
        says = f"I{where[1:]}, your engine {does}." if where else f"Your engine {does}."
        form = Form(f"{where}, {does}".lstrip(", "), patches, says=printable(says), step=step, **facts)
        return Model(fault_for(kind, about or step), form)

    def _patch(self, edit: Edit) -> Patch:
        return Patch(self.engine.steps, "program", partial(self.editor.with_edit, edit))

    def of_node(self, site: Site, mutation: Mutation, solved: int = 0) -> Model:
        """Make the model of a mutation."""
        nodes = {**self._one_reading[site.node], site.node: mutation.new, **mutation.also}
        patch = self._patch(Edit(site.step, nodes))
        is_spread = len(mutation.also) > (mutation.new is site.node)
        node = site.step.tree if is_spread else site.node
        facts: dict[str, Any] = {"node": node, "rarity": float(mutation.rarity), "solved": solved}
        facts["digits"] = mutation.digits
        right = logic.constant_of(site)
        if right is not None and mutation.number is not None and not mutation.also:
            other = partial(logic.another_constant, site)
            facts["chosen"] = Chosen(mutation.number, right, lambda number: self.of_node(site, other(number)))
        return self._model(mutation.kind, mutation.about, site.step.name, site.worded(mutation), patch, **facts)

    def _deciding(self, step: Step) -> Iterator[str]:
        """Name each decision that rests on a function which also feeds other fields, such as `win` beside the odds."""
        fields, program = {identifier(name): one for name, one in self.engine.fields.items()}, self.program
        readers = [name for name in fields if step.name in behind(program, name, fields, None)]
        for name in readers if readers[1:] and isinstance(step.tree, ast.FunctionDef) else ():
            chain = (one for one in behind(program, name, (), None) if step.name in {one, *program.named[one].rests_on})
            if fields[name] == ("boolean", 0) and not any(DRAWS in program.named[one].reads for one in chain):
                yield name

    def _only_in_decisions(self, site: Site, mutation: Mutation) -> Iterator[Model]:
        for name in self._deciding(site.step) if mutation.kind in AT_AN_EDGE and not mutation.rarity else ():
            patch = self._patch(Edit(site.step, {site.node: mutation.new, **mutation.also}, only_for=name))
            does = f"{site.worded(mutation)}, but only where it works out `{name}`"
            yield self._model(mutation.kind, mutation.about, site.step.name, does, patch, node=site.node)

    def of_cells(self, changed: Mapping[Cell, Value], kind: str = "table-cell-wrong", **facts: Any) -> Model:
        """Make the model of other values in some cells of one table."""
        first = next(iter(changed))
        parts = [
            f"{shown(value)} for {cell_text(cell)}, where the scheme has {shown(self.value(cell))}"
            for cell, value in list(changed.items())[:MOST_CELLS_NAMED]
        ]
        more = len(changed) - MOST_CELLS_NAMED
        does = f"has {'; '.join(parts)}{f'; and other values in {more} more cells' if more > 0 else ''}"
        patch = self._patch(Edit(self.program.named[first[0]], cells=changed))
        if len(changed) == 1 and all(type(one) in NUMBERS for one in (changed[first], self.value(first))):
            facts["chosen"] = Chosen(changed[first], self.value(first), lambda number: self.of_cells({first: number}))
        return self._model(kind, "", first[0], does, patch, cell=first, **facts)

    def value(self, cell: Cell) -> Value:
        """Give the scheme's value of a cell."""
        found: Value = self.program.constants
        for key in cell:
            found = found[key]
        return found

    def _of_table(self, step: Step) -> Iterator[Model]:
        """Any wrong prize shows in one round, but a bound that is too low shows in other rounds than one too high."""
        table = self.program.constants[step.name]
        sides = (site.definition(site.node) or site.node for site in self.sites if logic.is_order(site.parent))
        is_bound = any(step.name in names_in(side) for side in sides)
        for cell, value in cells(table, (step.name,)):
            if isinstance(value, int | Fraction):
                for side in (1, -1)[: 1 + is_bound]:
                    yield self.of_cells({cell: value + side * logic.unit_of(value)}, node=step.tree)
            elif isinstance(value, str):
                yield self.of_cells({cell: f"{value}?"}, node=step.tree)

    def _of_require(self, step: Step) -> Model:
        condition, why = arguments(cast(ast.Expr, step.tree).value)
        text: str = ast.literal_eval(why)

        def is_its(refusal: InvalidInput) -> bool:
            return text.endswith(refusal.reason) or refusal.reason.endswith(text)

        patches = [unrefused(op, is_its) for op in (self.engine.map, self.engine.settle, self.engine.round)]
        does = f"does not require {quoted(condition)}"
        return self._model("require-dropped", "", "", does, *patches, node=condition)

    def _of_param(self, param: Param) -> Iterator[Model]:
        name, read = param.name, self.engine.inputs.params
        readers = [step.name for step in self.program.steps if identifier(name) in step.reads and step.name]
        step = next((one for one in readers if one in self.engine.fields), "".join(readers[:1]))
        choices: tuple[Any, ...] = (False, True) if param.kind == "boolean" else param.choices
        model = partial(self._model, "param-ignored", name, step)

        def changed(change: Callable[[Any], Any]) -> Patch:
            return after(read, lambda params: {**params, name: change(params[name])} if name in params else params)

        def with_default(default: object, given: Json) -> Json:
            return {name: default} | given

        for choice in choices[:16] if readers and not param.listed else ():
            does, patch = f"takes every `{name}` for {shown(choice)}", changed(partial(lambda one, _: one, choice))
            yield model(does, patch, rarity=choice != (choices[0] if param.default is None else param.default))
            if param.default not in (None, choice):
                does = f"has {shown(choice)} as the default of `{name}`"
                yield model(does, before(read, partial(with_default, choice)))
            for other in (one for one in choices[:8] if one != choice):
                does = f"takes a `{name}` of {shown(choice)} for {shown(other)}"
                yield model(does, changed(partial(lambda to, one: to.get(one, one), {choice: other})), rarity=1)

    @cached_property
    def models(self) -> list[Model]:
        """Every mutant that can be made without an answer to go by; those of rarity 0 are for vectors to catch."""
        mutations = [(site, one) for operator in OPERATORS for site in self.sites for one in operator(site)]
        found = [self.of_node(*one) for one in mutations]
        found += [model for one in mutations for model in self._only_in_decisions(*one)]
        for step in self.program.steps:
            found += self._of_table(step) if is_table(step, self.program) else ()
            found += [] if step.name else [self._of_require(step)]
        found += [model for param in self.engine.inputs.known.values() for model in self._of_param(param)]
        seen: Counter[str] = Counter()
        for at, model in enumerate(found):
            seen[model.label] += 1
            if (count := seen[model.label]) > 1:
                found[at] = Model(model.fault, model.form._replace(name=f"{model.form.name} ({count})"))
        return found
