"""Make up the mutants that may fit a failure: solve for constants and cells, and rewrite what its round reaches."""

import ast
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from fairvec.core.words import spread
from fairvec.faults.cause import Exchange
from fairvec.faults.conditions import NUMBERS
from fairvec.faults.faulty import Symptom
from fairvec.faults.model import Model
from fairvec.faults.solving import PLAIN_DIGITS, Number, digits, neighbours, number_in, solutions, solved
from fairvec.games.steps.mutants.editing import Cell, made
from fairvec.games.steps.mutants.listing import Mutants
from fairvec.games.steps.mutants.logic import another_constant, constant_of, orders
from fairvec.games.steps.mutants.places import Mutation, Site, arguments, called, cells, is_table, quoted
from fairvec.games.steps.mutants.rewriting import RARITY, rewrites, twins, unshown
from fairvec.games.steps.mutants.tracing import Reached
from fairvec_reference.steps.values import Value, shown

MOST_CELLS = 64
MOST_CASES = 400
FEWEST_OTHERS, MOST_OTHERS = 2, 12
FAR_FETCHED = 5
"""The rarity of a long number, which fits wherever it is put. It comes after the errors of doubles."""
MODULI = range(2, 102)
INVENTED = {
    "A * B": (1, "multiplies the value by {}"),
    "A + B": (0, "adds {} to the value"),
    "min(A, B)": (None, "holds the value to at most {}"),
    "max(A, B)": (None, "holds the value to at least {}"),
}
"""Numbers that the scheme does not have at all: where the solving starts, if not at the step's value, and the words."""


def _rarity(number: Number) -> float:
    return 1 + digits(number) / 100 if digits(number) <= PLAIN_DIGITS else FAR_FETCHED


def _first_difference(right: Any, given: Any) -> tuple[Any, Any]:
    """Give the first item in which two values of a field differ, from each."""
    if isinstance(right, list) and isinstance(given, list):
        pairs = ((one, other) for one, other in zip(right, given, strict=False) if one != other)
        return next((_first_difference(*pair) for pair in pairs), (None, None))
    return right, given


class Guesser:
    """Guesses at one symptom, in the steps that may be at fault."""

    def __init__(
        self, mutants: Mutants, symptom: Symptom, steps: set[str], reach: Callable[[Exchange], Reached]
    ) -> None:
        self.mutants, self.symptom, self.steps, self.reach = mutants, symptom, steps, reach
        self.probe = symptom.cases[0]
        self.reached = reach(self.probe)
        self.given = self.probe.reply["output"][symptom.field]
        self.labels = _first_difference(self.probe.right["output"].get(symptom.field), self.given)
        self.sites = [site for site in mutants.sites if site.step.name in steps and self._is_reached(site)]
        self.sites.sort(key=lambda site: -site.step.tree.lineno)  # the nearer to the field, the likelier

    def _is_reached(self, site: Site) -> bool:
        return site.node in self.reached.values or site.step.name in site.program.constants

    @cached_property
    def _others(self) -> list[Reached]:
        return [self.reach(case) for case in spread(self.symptom.cases[1:], MOST_OTHERS)]

    def _scope(self, site: Site) -> dict[str, Value]:
        """Give what a rewrite may name. A number that is the same in every failure is solved for as a constant."""
        others = [self._names(site, one) for one in self._others]

        def is_fixed(code: str, value: Value) -> bool:
            may_vary = type(value) in NUMBERS and code not in site.program.constants
            return may_vary and len(others) >= FEWEST_OTHERS and all(one.get(code) == value for one in others)

        return {code: value for code, value in self._names(site, self.reached).items() if not is_fixed(code, value)}

    def _names(self, site: Site, reached: Reached) -> dict[str, Value]:
        """Give the params, the earlier steps and the step's own names, with the length of each list."""
        program, values = site.program, reached.values
        earlier = program.steps[: program.steps.index(site.step)]
        outer = {*program.params, *(step.name for step in earlier)}
        own = set(ast.walk(site.step.tree))
        names = {
            node.id: values[node] for node in values if isinstance(node, ast.Name) and (node.id in outer or node in own)
        }
        names |= {step.name: values[node] for step in earlier if (node := getattr(step.tree, "value", 0)) in values}
        names |= {name: table for name, table in program.constants.items() if name in outer and type(table) is dict}
        return names | {f"len({name})": len(value) for name, value in names.items() if isinstance(value, tuple)}

    def _constant(self, site: Site, number: Number) -> Iterator[Model]:
        def model(same: list[ast.AST], other: Number) -> Model:
            mutation = another_constant(site, other, _rarity(other))
            if same:
                does = f"has {shown(other)} wherever the scheme has {ast.unparse(site.node)}"
                mutation = mutation._replace(also=dict.fromkeys(same, mutation.new), does=does)
            return self.mutants.of_node(site, mutation, solved=1)

        others = [number * 10, Fraction(number, 10), number - 1, number + 1, number - 2, number + 2, number * 2]
        others += [one for one in [number_in(self.given)] if one is not None]
        if isinstance(getattr(site.parent, "op", None), ast.Mod):
            others += MODULI
        elif isinstance(site.parent, ast.Compare) or site.is_whole:
            others += neighbours(number)
        for same in [[], twins(site)][: 1 + bool(twins(site))]:
            yield from solved(self.symptom, number, partial(model, same), others)

    def _invented(self, site: Site, value: Number) -> Iterator[Model]:
        def model(template: str, number: Number) -> Model:
            does = f"{INVENTED[template][1].format(shown(number))}, which the scheme does not"
            rarity = min(RARITY - 0.5 + _rarity(number), FAR_FETCHED) + (INVENTED[template][0] is None) * unshown(site)
            rarity += template.startswith("max") / 16  # a floor under a divisor is likelier a cap on the quotient
            mutation = site.mutation("formula-wrong", template, number, does=does, rarity=rarity)
            return self.mutants.of_node(site, mutation, solved=1)

        for template, (start, _) in INVENTED.items():
            begin = start if start is not None else value * (1 + Fraction(template.startswith("max"), 8))
            found = solved(self.symptom, begin, partial(model, template), filter(None, [number_in(self.given)]))
            yield from (one for one in found if one.form.rarity < FAR_FETCHED or template == "A * B")

    def of_code(self) -> Iterator[Model]:
        """Yield the solved constants and labels."""
        right, given = self.labels
        for site in self.sites:
            value: Value = self.reached.values.get(site.node)
            if (number := constant_of(site)) is not None:
                yield from self._constant(site, number)
            elif site.is_whole and type(value) in NUMBERS:
                yield from self._invented(site, Fraction(value))
            elif isinstance(site.node, ast.Constant) and site.node.value == right and isinstance(given, str):
                does = f"has {shown(given)} where the scheme has {quoted(site.node)}"
                yield self.mutants.of_node(site, Mutation("constant-wrong", made("A", given), does, 1.5), solved=1)

    def rewritten(self) -> Iterator[Model]:
        """Yield the far-fetched rewrites of each expression."""
        scopes: dict[str, dict[str, Value]] = {}
        # Whatever stands for one of several assumed values, the others still give every pass.
        assumed = {
            node
            for site in self.sites
            if called(site.node) == "assume"
            for one in arguments(site.node)
            for node in ast.walk(one)
        }
        for site in self.sites:
            if site.node in self.reached.values and site.node not in assumed:
                if site.step.name not in scopes:
                    scopes[site.step.name] = self._scope(site)
                mutations = rewrites(site, self.reached.values[site.node], scopes[site.step.name])
                yield from (self.mutants.of_node(site, mutation) for mutation in mutations)

    def _cell(self, cell: Cell, number: Number) -> Model:
        # A value that the table has under another name is as likely looked up by the wrong one.
        row = self.mutants.value(cell[:-1])
        is_misread = isinstance(row, dict) and number in row.values()
        return self.mutants.of_cells({cell: number}, rarity=1 if is_misread else 0.5, solved=1)

    def _one_cell(self, table: str) -> Iterator[Model]:
        mutants, (right, given) = self.mutants, self.labels
        every = dict(cells(mutants.value((table,)), (table,)))
        for cell in [cell for cell in every if self.reached.holds(cell)][:MOST_CELLS]:
            value = every[cell]
            if isinstance(value, int | Fraction):
                others = [*filter(None, [number_in(given)]), 0, *neighbours(value)]
                yield from solved(self.symptom, value, partial(self._cell, cell), others)
            if value == right and given is not None and isinstance(given, str):
                yield mutants.of_cells({cell: given}, rarity=1.5, solved=1)
        for cell in dict.fromkeys(cell[:-1] for cell in every if isinstance(every[cell], str)):
            for order, _ in orders(row) if isinstance(row := mutants.value(cell), tuple) else ():
                moved = {(*cell, at): item for at, item in enumerate(order) if item != row[at]}
                yield from [mutants.of_cells(moved, "labels-misordered", rarity=1)] if moved else []

    def _many_cells(self, table: str) -> Iterator[Model]:
        """Solve for each cell that a failure reads alone."""
        found: dict[Cell, Number] = {}
        field = self.symptom.field
        finest = sorted(
            self.symptom.cases[:MOST_CASES], key=lambda one: -digits(number_in(one.reply["output"][field]) or 0)
        )
        for case in finest:
            read = [cell for cell in self.reach(case).cells if cell[0] == table]
            if (
                len(read) == 1
                and read[0] not in found
                and isinstance(value := self.mutants.value(read[0]), int | Fraction)
            ):
                for number in solutions(self.symptom, case, value, partial(self._cell, read[0]), [0]):
                    found[read[0]] = number
                    break
        rows = {cell[:-1] for cell in found}
        # Values that the table has elsewhere are as likely read from the wrong place, unless one row is in disorder.
        is_misread = set(found.values()) <= {value for _, value in cells(self.mutants.value((table,)), ())}
        is_disorder = len(rows) == 1 and sorted(found.values()) == sorted(map(self.mutants.value, found))
        if len(found) > 1 and (is_disorder or not is_misread):
            ordered = dict(sorted(found.items(), key=lambda one: repr(one[0])))
            yield self.mutants.of_cells(ordered, rarity=1 + 2 * (len(rows) > 1), solved=len(found))

    def of_tables(self) -> Iterator[Model]:
        """Yield the solved cells."""
        for step in reversed(self.mutants.program.steps):
            if step.name in self.steps and is_table(step, self.mutants.program):
                yield from self._one_cell(step.name)
                yield from self._many_cells(step.name)
