"""Apply an operation to values that depend on the draws."""

from bisect import bisect_right
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from math import lcm
from typing import cast

from fairvec.games.steps.exact.diagrams import Diagrams, Failed, Node, Operation, Variable, below
from fairvec.games.steps.exact.formulas import Formula, Shape, Shapes, digit, itself, runs_of
from fairvec_reference.steps import operators
from fairvec_reference.steps.functions import FUNCTIONS
from fairvec_reference.steps.values import NUMBERS, Run, Value, wanted

NARROW = 1000
"""A draw of at most so many values is cheap to go through."""
MAX_RUNS = 20_000

OPERATIONS: dict[object, Operation] = {
    **dict(FUNCTIONS.items()),
    **dict(operators.BINARY.values()),
    **dict(operators.COMPARISONS.values()),
    "not": lambda run, value: not value,
    "negate": lambda run, value: run.number(-wanted(value, *NUMBERS)),
    "item": lambda run, items, at: operators.item_at(items, at),
    "slice": operators.sliced,
    "band": lambda run, edges, x: bisect_right(edges, x) if type(x) in NUMBERS else 0,
}
_TESTS = {"not", *dict(operators.COMPARISONS.values())}


@dataclass(frozen=True)
class Either:
    """A choice of which one side is a wide formula. Each side is worked on alone, until a test makes it small."""

    holds: Node
    then: Value
    otherwise: Value


RANDOM = frozenset({Node, Formula, Either})


def _is_wide(value: Value) -> bool:
    return type(value) is Either or (type(value) is Formula and value.variable.size > NARROW)


def plain(node: Node) -> Value:
    """Give a node's result if it has only one."""
    return node if node.children else node.value


class Arithmetic(Diagrams):
    """Keeps a value of one draw as a formula for as long as it can."""

    def __init__(self, run: Run, shapes: Shapes, widest: dict[Hashable, int]) -> None:
        """`widest` holds a period of all the remainders of each size of draw, for a second try to use."""
        super().__init__(run)
        self._shapes, self._widest = shapes, widest
        self._runs: dict[tuple[Shape, int], list[tuple[int, Node]]] = {}

    def uniform(self, size: int, words: frozenset[Hashable] = frozenset()) -> Formula:
        """Give a new draw."""
        return Formula(Variable(self.origin(size, words), 0, size), itself, 1)

    def is_own_draw(self, value: Value, origin: int) -> bool:
        """Tell whether a value rests on one draw alone, and that shares its words with no other."""
        _, words, shuffled = self.origins[origin]
        is_simple = type(value) is Formula or (type(value) is Node and not any(one.children for one in value.children))
        return is_simple and value.variable.origin == origin and not shuffled and {*map(type, words)} == {int}

    def drawn_again(self, value: Formula | Node) -> Value:
        """Give such a value for a new draw."""
        self.spend(20)
        origin, index, size = value.variable
        variable = Variable(self.origin(self.origins[origin].size), index, size)
        if isinstance(value, Formula):
            return Formula(variable, value.shape, value.stride)
        return self.test(variable, list(zip(value.ends, value.children, strict=True)))

    def node(self, value: Value, most: int = MAX_RUNS) -> Node:
        """Turn a value into a diagram, if no formula in it has more than so many runs."""
        if type(value) is Either:
            return self.combine(None, [value.holds, self.node(value.then, most), self.node(value.otherwise, most)])
        if type(value) is not Formula:
            return value if type(value) is Node else self.leaf(value)
        if (key := (value.shape, value.variable.size)) not in self._runs:
            self._runs[key] = [(end, self.leaf(result)) for end, result in runs_of(*key, most)]
        self.spend(len(self._runs[key]))
        return self.test(value.variable, self._runs[key])

    def choose(self, holds: Value, then: Value, otherwise: Value) -> Value:
        """Give `then if holds else otherwise`, for a condition that is a boolean."""
        if type(holds) is not Node:
            return holds if type(holds) is Failed else then if holds else otherwise
        if then is otherwise:
            return then
        if _is_wide(then) or _is_wide(otherwise):
            return Either(holds, then, otherwise)
        return plain(self.combine(None, [holds, self.node(then), self.node(otherwise)]))

    def calculate(self, name: str | Operation, *operands: Value) -> Value:
        """Apply one of OPERATIONS, or any other, in every round."""
        operation = OPERATIONS.get(name) or cast(Operation, name)
        random = [one for one in operands if type(one) in RANDOM]
        if not random:
            return self.attempt(operation, operands)
        if either := next((one for one in random if type(one) is Either), None):
            sides = ([side if one is either else one for one in operands] for side in (either.then, either.otherwise))
            return self.choose(either.holds, *[self.calculate(name, *side) for side in sides])
        if all(type(one) is Formula for one in random):
            if all(one.variable == random[0].variable for one in random):
                formula = self._formula(name, operation, operands, random[0])
                return plain(self.node(formula)) if name in _TESTS else formula
            if name == "+" and (digits := self._as_digits(*random) or self._as_digits(*random[::-1])):
                return self.calculate(name, *digits)
        if name in _TESTS and any(map(_is_wide, random)) and Node in map(type, random):
            return self._for_each_result(name, operands, next(one for one in random if type(one) is Node))

        def with_the_rest(run: Run, *results: Value) -> Value:
            given = iter(results)
            return self.attempt(operation, [next(given) if type(one) in RANDOM else one for one in operands])

        return plain(self.combine(with_the_rest, [self.node(one) for one in random]))

    def _for_each_result(self, name: str | Operation, operands: Sequence[Value], node: Node) -> Value:
        """Compare a wide draw with each value that a bound can have, such as the running total of some weights."""
        found = None
        for at, leaf in enumerate(one for one in below(node) if not one.children):
            case = self.calculate(name, *(leaf.value if one is node else one for one in operands))
            is_case = plain(self.combine(lambda run, value, own=leaf.value: value is own, [node]))
            found = self.choose(is_case, case, found) if at else case
        return found

    def _is_draw(self, value: Value) -> bool:
        return type(value) is Formula and not value.variable.index_ and not self.origins[value.variable.origin].shuffled

    def _formula(self, name: object, operation: Operation, operands: tuple[Value, ...], one: Formula) -> Formula:
        """Apply an operation to formulas of one variable.

        No run of a wide draw settles its remainder, so the remainder by that formula's period is a variable of its own.
        """
        variable, stride, by = one.variable, 0, operands[-1]
        if one.stride and len(operands) == 2 and type(by) is int and 0 <= by < 2**512:
            if name in ("%", "&") and by:
                period = one.stride * (by if name == "%" else 2 ** by.bit_length())
                size = self.origins[variable.origin].size
                if (common := lcm(period, self._widest.get(size, 1))) <= NARROW:
                    period = self._widest[size] = common
                variable = Variable(variable.origin, 1, period) if variable.size > max(period, NARROW) else variable
            stride = one.stride * {"+": 1, "-": 1, "*": 1, "//": by, ">>": 2**by if by <= 512 else 0}.get(str(name), 0)
        return Formula(variable, self._shapes.applied(name, operation, operands), stride)

    def _as_digits(self, high: Formula, low: Formula) -> tuple[Formula, Formula] | None:
        """Make one draw of two, if a step of the first outweighs all of the second, as with the bytes of a number."""
        sizes = high.variable.size, low.variable.size
        if not (self._is_draw(high) and self._is_draw(low)) or sizes[0] * sizes[1] <= NARROW:
            return None
        ends = high.at(0), high.at(1), low.at(0), low.at(sizes[1] - 1)
        if any(type(end) not in NUMBERS for end in ends) or not abs(ends[1] - ends[0]) > abs(ends[3] - ends[2]):
            return None
        words = [self.origins[one.variable.origin].words for one in (high, low)]
        if words[0] & words[1]:
            return None
        both = self.uniform(sizes[0] * sizes[1], words[0] | words[1]).variable
        return Formula(both, digit(high.shape, sizes[1], sizes[0])), Formula(both, digit(low.shape, 1, sizes[1]))
