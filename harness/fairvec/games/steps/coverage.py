"""What a round of steps can show, and how near a given round comes to each such goal.

A goal is each way that a condition can go, the equal sides of a comparison, a tie in a rounding, a cell of a table,
an item that decides a `min` or `max`, a value of a field, or a winning bet with some params.
Its distance is 0 in a round that reaches it.
"""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import frexp, prod

from fairvec.core.vectors.bets import domain_of, leaves
from fairvec.core.vectors.ordinary import slug
from fairvec_reference.games.steps import Steps
from fairvec_reference.inputs import Json
from fairvec_reference.steps.compiler import Code
from fairvec_reference.steps.functions import ROUNDINGS
from fairvec_reference.steps.program import Expression, Program
from fairvec_reference.steps.syntax import identifier
from fairvec_reference.steps.values import Run, Value, shown

MOST_VALUES = 64
"""A field or a param with more values than this is not covered value by value."""
MOST_BETS = 600
"""Up to so many, each combination of the params is a goal; else each value of each."""
MOST_ITEMS = 16
"""Up to so many, each item of a `min` or `max` should decide it in some round."""
LONGEST = "draws/most"
_NUMBERS = (int, Fraction, float)
_ORDERS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_UNKNOWN = 1.0


def _gap(size: float) -> float:
    """Squeeze a size into (0, 1), in order, so that a sum of gaps first counts them and then weighs them."""
    fraction, exponent = frexp(size)
    return (exponent + 2 * fraction + 1100) / 2200 if size else 0.001


def _apart(one: Value, other: Value) -> float:
    if type(one) in _NUMBERS and type(other) in _NUMBERS:
        return float(min(abs(one - other), 1e300))
    if type(one) is type(other) is tuple:
        return sum(map(_apart, one, other)) + abs(len(one) - len(other))
    return float(one != other)


def conditions(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.If(test) | ast.IfExp(test) | ast.UnaryOp(ast.Not(), test):
            return [test]
        case ast.Call(ast.Name("require"), [test, _]):
            return [test]
        case ast.BoolOp(_, tests) | ast.comprehension(ifs=tests):
            return tests
    return [node] if isinstance(node, ast.Compare) else []


def _is_table(node: ast.expr) -> bool:
    parts = (ast.List, ast.Dict, ast.Constant, ast.expr_context)
    return isinstance(node, ast.List | ast.Dict) and all(isinstance(one, parts) for one in ast.walk(node))


class Coverage:
    """Play `program`, then call `finish`: `near` holds the distance to each goal that the round came by."""

    def __init__(self, steps: Steps) -> None:
        self.near: dict[str, float] = {}
        self.why = {LONGEST: "The round makes the most draws found."}
        self.extremes = {LONGEST}
        """The goals that are never reached: the nearest round found is the one to keep."""
        self.cells: dict[tuple[Value, ...], str] = {}
        """The goal of each cell, by its table's name and the keys to it."""
        self.bets: set[str] = set()
        """The goals that are params."""
        self.signs: dict[str, tuple[ast.expr, Value]] = {}
        """What shows a goal: a condition and its way, or what a table has been read by and a cell's key."""
        self.rounded: list[tuple[int, int]] = []
        """Each number that the round rounded, as a ratio in units of its last place."""
        self._steps, self._constants = steps, steps.program.constants
        self._values: dict[ast.AST, Value] = {}
        self._flips: dict[ast.AST | str, float] = {}
        """How far each condition, or a name that holds one, was from going the other way."""
        self._last_flip = _UNKNOWN
        self._observers: dict[ast.AST, list[Callable[[Value], object]]] = {}
        self._fixed: dict[ast.AST, Value] = {}
        self._tables: dict[int, dict[Value, str]] = {}
        self._seen: dict[str, dict[Value, str]] = {name: {} for name in steps.fields}
        for at, step in enumerate(steps.program.steps, 1):
            if isinstance(step.tree, ast.Assign) and step.name in self._constants:
                self._fixed[step.tree.value] = self._constants[step.name]
                self._add_table(step.name, step.name, (), self._constants[step.name])
            else:
                self._plan(step.name or f"require-{at}", step.tree)
        for name in (name for name, field in steps.fields.items() if field in (("decimal", 0), ("integer", 0))):
            ends = [
                self._goal(name, end, f"the value is the {end} found", extreme=True) for end in ("lowest", "highest")
            ]
            if isinstance(tree := steps.program.named[identifier(name)].tree, ast.Assign):
                self._after(tree.value, partial(self._ranked, *ends))
        self.program = steps.program.watched(self._watch)
        self._discrete = [one for one in steps.params if one.listed or 0 < len(domain_of(one)) <= MOST_VALUES]
        spans = (one.listed.most if one.listed else len(domain_of(one)) for one in self._discrete)
        self._groups = [self._discrete] if prod(spans) <= MOST_BETS else [[one] for one in self._discrete]

    def _goal(self, place: str, case: str, why: str, *, extreme: bool = False) -> str:
        goal = f"{slug(place)}/{case}"
        self.why[goal] = f"In `{place}`, {why}."
        if extreme:
            self.extremes.add(goal)
        return goal

    def _come(self, goal: str, distance: float = 0) -> None:
        if distance < self.near.get(goal, 1e9):
            self.near[goal] = distance

    def _after(self, node: ast.AST, observer: Callable[[Value], object] | None = None) -> None:
        """Keep the value of a node, and pass it to an observer."""
        self._observers.setdefault(node, []).extend([observer] if observer else [])

    def _watch(self, node: ast.expr, code: Code) -> Code:
        if node in self._fixed:
            self._values[node] = self._fixed[node]
            return lambda run: self._fixed[node]
        if node not in self._observers:
            return code
        values, observers = self._values, self._observers[node]

        def watched(run: Run) -> Value:
            values[node] = value = code(run)
            for observe in observers:
                observe(value)
            return value

        return watched

    def alarmed(self, wanted: Mapping[ast.AST, Sequence[Value]], rung: list[bool]) -> Program:
        """Give a much quicker program, which only appends to a list when it shows one of some `signs`."""

        def watch(node: ast.expr, code: Code) -> Code:
            def watched(run: Run) -> Value:
                value = code(run)
                if (bool(value) if type(wanted[node][0]) is bool else value) in wanted[node]:
                    rung.append(True)
                return value

            return watched if node in wanted else self._watch(node, code) if node in self._fixed else code

        return self._steps.program.watched(watch)

    def _plan(self, step: str, tree: ast.stmt) -> None:
        nodes = list(ast.walk(tree))
        tests = dict.fromkeys(test for node in nodes for test in conditions(node))
        for number, node in enumerate(nodes):
            if not isinstance(node, ast.expr):
                continue
            goal = partial(self._site_goal, step, number, node)
            self._plan_expression(node, goal)
            if isinstance(node, ast.Subscript) and _is_table(node.value):  # one that is written where it is read
                self._fixed[node.value] = table = Expression(node.value, ())({})
                self._add_table(step, "table", (f"table-{number}",), table)
            if node in tests:
                false, true = goal("false", "is false"), goal("true", "is true")
                self.signs |= {false: (node, False), true: (node, True)}
                self._after(node, partial(self._tested, node, false, true))
        for node in nodes:
            match node:
                case ast.Assign([ast.Name(name)], value):
                    self._after(value, partial(self._named, name, value))

    def _site_goal(self, step: str, number: int, node: ast.expr, case: str, why: str, *, extreme: bool = False) -> str:
        return self._goal(step, f"{number}-{case}", f"`{ast.unparse(node):.70}` {why}", extreme=extreme)

    def _plan_expression(self, node: ast.expr, goal: Callable[..., str]) -> None:
        match node:
            case ast.Call(ast.Name("min" | "max"), [ast.ListComp(item)]):
                self._plan_winners(node, [item], goal)
            case ast.Call(ast.Name("min" | "max"), [ast.List(parts)] | ([_, _, *_] as parts)):
                self._plan_winners(node, parts, goal)
        match node:
            case ast.Compare(left, ops, rights):
                self._plan_sides(node, [left, *rights], [isinstance(op, _ORDERS) for op in ops], goal)
            case ast.Call(ast.Name("min" | "max"), [one, other]):
                self._plan_sides(node, [one, other], [True], goal)
            case ast.BoolOp(_, operands):
                self._after(node, partial(self._joined, node, operands))
            case ast.UnaryOp(ast.Not(), operand):
                self._after(node, partial(self._named, node, operand))
            case ast.Call(ast.Name("all" | "any" as name), [ast.ListComp(item)]):
                items: list[tuple[bool, float]] = []
                self._after(item, lambda value: items.append((bool(value), self._flip(item))))
                self._after(node, partial(self._gathered, node, name == "any", items))
            case ast.Call(ast.Name(name), [number, *places]) if name in ROUNDINGS:
                goals = [goal(f"tie-{unit}", f"meets a tie above an {unit} unit") for unit in ("even", "odd")]
                goals.append(goal("exact", "has nothing to round"))
                goals += [goal(side, f"is just {side} a whole unit", extreme=True) for side in ("above", "below")]
                for part in (number, *places):
                    self._after(part)
                self._after(node, partial(self._rounding, number, places, goals))
            case ast.Subscript(table, key) if not isinstance(key, ast.Slice):
                self._after(table)
                self._after(key)
                self._after(node, partial(self._read, table, key))

    def _plan_sides(self, node: ast.expr, sides: list[ast.expr], ordered: list[bool], goal: Callable[..., str]) -> None:
        for side in sides:
            self._after(side)
        for at, (pair, in_order) in enumerate(zip(pairwise(sides), ordered, strict=True)):
            goals, mark = [], f"-{at + 1}" * bool(at)
            if in_order:
                goals = [
                    goal(way + mark, f"has one side just {way} the other", extreme=True) for way in ("below", "above")
                ]
                goals.append(goal("equal" + mark, "has equal sides"))
            self._after(pair[1], partial(self._compared, node, pair[0], goals))

    def _plan_winners(self, node: ast.expr, parts: list[ast.expr], goal: Callable[..., str]) -> None:
        """An item that loses is nearer for a smaller gap, and first for a last condition that nearly flipped."""
        items: list[tuple[Value, float]] = []
        goals = [goal(f"wins-{at}", f"is item {at} and no other") for at in range(1, 1 + MOST_ITEMS)]

        def chosen(value: Value) -> None:
            is_alone = sum(item == value for item, _ in items) == 1
            for (item, flip), wins in zip(items, goals if 1 < len(items) <= MOST_ITEMS else (), strict=False):
                gap = _gap(_apart(item, value))
                self._come(wins, 0 if is_alone and item == value else flip + gap / 1000 if flip else gap)
            items.clear()

        def note(is_tested: bool, value: Value) -> None:
            items.append((value, self._last_flip * is_tested))

        for part in parts:
            calls = (one.func for one in ast.walk(part) if isinstance(one, ast.Call))
            is_tested = any(getattr(one, "id", "") in self._steps.program.named for one in calls)
            self._after(part, partial(note, is_tested or isinstance(part, ast.IfExp)))
        self._after(node, chosen)

    def _flip(self, node: ast.expr) -> float:
        return self._flips.get(node.id if isinstance(node, ast.Name) else node, _UNKNOWN)

    def _named(self, name: ast.AST | str, node: ast.expr, value: Value) -> None:
        self._flips[name] = self._flip(node)

    def _ranked(self, lowest: str, highest: str, value: Value) -> None:
        if type(value) in _NUMBERS and value > 0:
            self.near[lowest] = gap = _gap(_apart(value, 0))
            self.near[highest] = 1 - gap

    def _tested(self, node: ast.expr, false: str, true: str, value: Value) -> None:
        self.near[true if value else false] = 0
        self._last_flip = self._flip(node)
        self._come(false if value else true, self._last_flip)

    def _compared(self, node: ast.expr, left: ast.expr, goals: list[str], other: Value) -> None:
        one = self._values[left]
        apart = _apart(one, other)
        self._flips[node] = gap = _gap(apart)
        if goals and type(one) in _NUMBERS and type(other) in _NUMBERS:
            self._come(goals[2], gap if apart else 0)
            if apart:
                self._come(goals[one > other], gap)

    def _joined(self, node: ast.BoolOp, operands: list[ast.expr], value: Value) -> None:
        """An operand that ends it early must flip, and so may each after it; else any one flip will do."""
        if bool(value) == isinstance(node.op, ast.Or):
            last = next(at for at, one in enumerate(operands) if bool(self._values[one]) == bool(value))
            self._flips[node] = self._flip(operands[last]) + 8 * (len(operands) - 1 - last)
        else:
            self._flips[node] = min(map(self._flip, operands))

    def _gathered(self, node: ast.expr, decides: bool, items: list[tuple[bool, float]], value: Value) -> None:
        flips = [flip for holds, flip in items if holds == value]
        self._flips[node] = sum(flips) if value == decides else min(flips, default=_UNKNOWN)
        items.clear()

    def _rounding(self, number: ast.expr, places: list[ast.expr], goals: list[str], value: Value) -> None:
        above, below = self._values[number].as_integer_ratio()
        above *= 10 ** (self._values[places[0]] if places else 0)
        if above:
            self.rounded.append((above, below))
            units, rest = divmod(above, below)
            for parity in (0, 1):
                self._come(goals[parity], 2 * rest != below or units % 2 != parity)
            self._come(goals[2], rest > 0)
            if rest:
                self._come(goals[3], _gap(rest / below))
                self._come(goals[4], _gap((below - rest) / below))

    def _add_table(self, step: str, name: str, path: tuple[Value, ...], table: Value) -> None:
        if type(table) in (tuple, dict) and len(table) <= MOST_BETS and id(table) not in self._tables:
            cells = self._tables[id(table)] = {}
            for key, item in table.items() if type(table) is dict else enumerate(table):
                cell = f"{name}[{shown(key)}]"
                cells[key] = self._goal(step, slug(*path[-3:], key), f"the round reads `{cell}`")
                self.cells[step, *path, key] = cells[key]
                self._add_table(step, cell, (*path, key), item)

    def _read(self, table: ast.expr, key: ast.expr, value: Value) -> None:
        if cells := self._tables.get(id(self._values[table])):
            at = self._values[key]
            if next(iter(cells.values())) not in self.signs:
                self.signs |= {goal: (key, other) for other, goal in cells.items()}
            self.near[cells[at if at in cells else at + len(cells)]] = 0
            for other in (at - 1, at + 1) if type(at) is int else ():
                if other in cells:
                    self._come(cells[other], _UNKNOWN)

    def start(self) -> None:
        """Forget the last round."""
        self.near, self.rounded = {}, []

    def finish(self, params: Json, draws: int, outcome: Json) -> None:
        """Note the goals that lie in a round's params, length and fields."""
        self.near[LONGEST] = 1 / (2 + draws)
        paid = [outcome.get(name) for name in ("win", "multiplier", "payout") if name in self._steps.fields]
        lost = any(one in (None, False) or not str(one).strip("0.") for one in paid)
        for name, seen in self._seen.items():
            for value in dict.fromkeys(leaves(outcome.get(name, []))) if len(seen) <= MOST_VALUES else ():
                if value not in seen:
                    seen[value] = self._goal(name, slug("is", value), f"a value is {shown(value)}")
                self.near[seen[value]] = 0
        for group in self._groups:
            if group and all(one.name in params for one in group):
                parts = [(one.name, len(params[one.name]) if one.listed else params[one.name]) for one in group]
                goal = "params/" + slug(*(part for pair in parts[:4] for part in pair), *(n for _, n in parts[4:]))
                self.why[goal] = f"A {'paid ' * bool(paid)}round with these params, or lists of this length."
                self.near[goal] = float(lost)
                self.bets.add(goal)

    def wide_fields(self) -> list[str]:
        """Name the fields that have turned out to have too many values to cover each."""
        return [name for name, seen in self._seen.items() if len(seen) > MOST_VALUES]

    def dropped(self) -> Iterator[str]:
        """Yield the goals of those fields."""
        return (goal for name in self.wide_fields() for goal in self._seen[name].values())
