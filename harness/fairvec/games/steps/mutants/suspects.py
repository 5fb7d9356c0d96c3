"""The expressions that may be at fault for a wrong field, and what a faulty engine may go by at each."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, takewhile
from math import log2
from typing import Any

from fairvec.core.vectors.ordinary import is_slow
from fairvec.faults.cause import Exchange
from fairvec.faults.conditions import NUMBERS, Facts
from fairvec.games.steps.mutants.changes import Reproduction
from fairvec.games.steps.mutants.forcing import Moment, Round
from fairvec.games.steps.mutants.places import Site, arguments, called, names_in, quoted
from fairvec_reference.steps.compiler import DRAWS
from fairvec_reference.steps.syntax import identifier
from fairvec_reference.steps.values import Value, shown

OWN, PAIRED, FOREIGN, LATER = 3, 4, 8, 12
"""The bits of a condition on what a step reads, on two such things, on anything else, and on what comes of the step."""
MOST_ITEMS, MOST_PLACED, MOST_PAIRED = 16, 5, 6
A_TABLE, A_CALL = -4, 4
IT = "it"


def shown_by(case: Exchange) -> set[str]:
    """Name the steps whose values an answer holds."""
    return {identifier(case.base(name)) for name in case.reply["output"]}


def cleared_by(case: Exchange) -> set[str]:
    """Add the steps of a long shuffle, which are slow to try, if the answer has a list of what they deal right."""
    engine, cleared = case.engine, shown_by(case)
    lists = (name for name in case.reply["output"] if engine.fields[case.base(name)].depth)
    if engine.steps and is_slow(engine) and any(case.has(name, case.right["output"]) for name in lists):
        cleared |= {step.name for step in engine.steps.program.steps if DRAWS in step.reads}
    return cleared


def _single(value: Value) -> Any:
    return value if type(value) in NUMBERS else str(value).lower() if type(value) is bool else shown(value)


def _stated(name: str, value: Value) -> Iterator[tuple[str, Any]]:
    if type(value) is tuple:
        yield f"the length of {name}", len(value)
        yield name, tuple(_single(item) for item in value[:MOST_ITEMS] if type(item) not in (tuple, dict))
        yield from ((f"item {at} of {name}", _single(item)) for at, item in enumerate(value[:MOST_PLACED]))
    elif type(value) is not dict:
        yield name, _single(value)


def _compared(name: str, one: Value, beside: str, other: Value) -> Iterator[tuple[str, Any]]:
    """Say how two values stand to each other."""
    names, gap = f"{name} and {beside}", f"{name} minus {beside}"
    if type(one) is type(other) is tuple:
        same = len([*takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))])
        yield f"the count of first items that {names} share", same
        one, other = (items[same] if items[same:] else None for items in (one, other))
        gap += ", where they first differ,"
    if type(one) in NUMBERS and type(other) in NUMBERS:
        yield gap, "positive" if one > other else "negative" if one < other else "zero"
    elif type(one) is type(other) is str:
        yield f"{names} {'are equal' if one == other else 'differ'}", True


@dataclass(eq=False)
class Suspect:
    """One expression; the same one in steps that are written alike; or all that read one `table`."""

    sites: Sequence[Site]
    table: str = ""
    prices: dict[str, float] = field(default_factory=dict)
    """The bits of a condition on each fact that has come up."""

    @cached_property
    def steps(self) -> tuple[str, ...]:
        """The steps that hold the expressions."""
        return tuple(dict.fromkeys(site.step.name for site in self.sites))

    @property
    def blamed(self) -> tuple[str, ...]:
        """The steps that would have to be mended. Several that go wrong in calling one function point to that."""
        functions = {called(site.node) for site in self.sites}
        is_shared = len(self.steps) > 1 == len(functions) and functions <= self.sites[0].program.named.keys()
        return (self.table,) if self.table else (*functions,) if is_shared else self.steps

    @cached_property
    def bits(self) -> float:
        """How much less likely it is than others. The mutants hold most mistakes in a mere call, and few in a table.

        Where a caller's account is as good, a function that many steps call would have to show through that one alone.
        """
        parts, steps = arguments(self.sites[0].node), self.sites[0].program.steps
        is_call = bool(parts) and all(isinstance(one, ast.Name | ast.Constant) for one in parts)
        callers = sum(self.steps[0] in map(called, ast.walk(step.tree)) for step in steps)
        return A_TABLE if self.table else A_CALL * is_call + log2(callers or 1)

    @cached_property
    def _parts(self) -> dict[ast.AST, dict[str, ast.AST]]:
        """For each expression, what varies inside it, by the code that the first has there."""
        first = [*ast.walk(self.sites[0].node)][1:]
        codes = [isinstance(one, ast.expr) and not isinstance(one, ast.Constant) and quoted(one) for one in first]
        inside = {site.node: zip(codes, [*ast.walk(site.node)][1:], strict=True) for site in self.sites}
        return {node: {code: part for code, part in parts if code} for node, parts in inside.items()}

    @cached_property
    def _names(self) -> tuple[list[str], dict[str, int]]:
        """The names that stand at the expression or that its functions assign, and all those of the round."""
        site, program = self.sites[0], self.sites[0].program
        loops = [one for one in ast.walk(site.step.tree) if isinstance(one, ast.ListComp | ast.DictComp)]
        ended = [clause.target for one in loops if site.node not in [*ast.walk(one)][1:] for clause in one.generators]
        inner = [program.named[name].tree for name in map(called, [*ast.walk(site.node)][1:]) if name in program.named]
        kept = {
            name
            for tree in inner
            for one in ast.walk(tree)
            if isinstance(one, ast.Assign)
            for name in names_in(one.targets[0])
        }
        own = kept | names_in(site.step.tree).difference(*map(names_in, ended), program.constants)
        later = [name for name, one in program.named.items() if not {name, *one.rests_on}.isdisjoint(self.steps)]
        every = (name for name in (*program.params, *program.named) if name not in (*program.constants, *self.steps))
        return sorted(own), {name: LATER if name in later else FOREIGN for name in every}

    def _priced(self, one: Round, moment: Moment) -> Iterator[tuple[float, Iterable[tuple[str, Any]]]]:
        node, latest = moment.node, moment.latest
        if self.table:
            yield OWN, _stated("the key", latest.get(getattr(node, "slice", None) or arguments(node)[-1]))
        else:
            (own, others), names = self._names, {name.partition("@")[0]: one for name, one in moment.names.items()}
            yield from ((bits, _stated(f"`{name}`", one.run[name])) for name, bits in others.items() if name in one.run)
            read = {f"`{name}`": names[name] for name in own if name in names}
            for first, second in combinations([*read.items()][:MOST_PAIRED], 2):
                yield PAIRED, _compared(*first, *second)
            read |= {code: latest[part] for code, part in self._parts[node].items() if part in latest}
            yield from ((OWN, _stated(*pair)) for pair in read.items())
            if isinstance(node, ast.Compare):
                sides = [latest.get(side) for side in (node.left, *node.comparators)]
                yield OWN - 1, [("two sides are equal", True)] * any(map(lambda a, b: a == b, sides, sides[1:]))
        yield OWN - 2, _stated(IT, moment.right)

    def passes_on(self, fit: Reproduction) -> bool:
        """Tell whether the value that was changed is just that of a hidden step which the expression names."""
        program, moment = self.sites[0].program, fit.moments[0]
        hidden = (names_in(moment.node) & program.named.keys()).difference(program.constants, shown_by(fit.round.case))
        is_telling = bool(moment.right) and moment.right is not True
        return is_telling and any(fit.round.run.get(name) == moment.right for name in hidden)

    def own(self, facts: Facts) -> frozenset[tuple[str, Any]]:
        """Keep the facts that the step has at hand."""
        return frozenset(pair for pair in facts.items() if self.prices[pair[0]] < FOREIGN)

    def facts(self, one: Round, moment: Moment) -> Facts:
        """Give the value of the expression and its parts, the step's names and the rest of the round."""
        facts = {}
        for price, some in self._priced(one, moment):
            for name, value in some:
                facts[name], self.prices[name] = value, price + name.startswith("item")
        return facts


def _is_own(site: Site) -> bool:
    """Tell whether an expression is more than a part of its parent, or another step's value once more."""
    node, program = site.node, site.program
    if isinstance(node, ast.UnaryOp) or called(node) == "len":
        inner = arguments(node)[0] if arguments(node) else getattr(node, "operand", node)
        node = inner if getattr(inner, "id", "") in program.named else node
    is_result = isinstance(site.parent, ast.stmt) or (isinstance(site.parent, ast.IfExp) and type(node) is ast.Constant)
    if isinstance(node, ast.Name | ast.Constant) and not is_result:
        return False
    return bool(site.step.name) and site.step.name not in program.constants


def _table_read(site: Site) -> str:
    """Name the constant from which an expression takes one item, or in which it looks one up."""
    node: ast.AST = site.node
    if called(node) == "index":
        return getattr(arguments(node)[0], "id", "")
    is_part = isinstance(site.parent, ast.Subscript) and site.parent.value is node
    while isinstance(node, ast.Subscript) and not is_part:
        node = node.value
    return getattr(node, "id", "") * (node is not site.node)


def suspects(every: Sequence[Site], steps: Sequence[str]) -> Iterator[Suspect]:
    """Yield the suspects in some steps."""
    sites: dict[ast.AST, Site] = {site.node: site for site in every if _is_own(site)}
    yield from (Suspect([site]) for site in sites.values() if site.step.name in steps)
    alike: dict[tuple[type, ...], list[ast.AST]] = {}
    for tree in dict.fromkeys(site.step.tree for site in sites.values()):
        alike.setdefault(tuple(map(type, ast.walk(tree))), []).append(tree)
    for trees in (trees for trees in alike.values() if trees[1:]):
        for nodes in zip(*map(ast.walk, trees), strict=True):
            if all(node in sites for node in nodes) and any(sites[node].step.name in steps for node in nodes):
                yield Suspect([sites[node] for node in nodes])
    for table in steps:
        if readers := [site for site in sites.values() if _table_read(site) == table in site.program.constants]:
            yield Suspect(readers, table)
