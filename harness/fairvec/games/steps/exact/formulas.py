"""A value worked out from one draw, with proven bounds on it over any run of that draw's values.

The bounds come from the reference's own operations, applied to the ends of their operands. That is sound wherever an
operation only rises or only falls in each operand, which rounding to a double preserves. Elsewhere nothing is claimed,
and the run is halved, down to single values if need be.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product

from fairvec.games.steps.exact.diagrams import Diagrams, Operation, TooHard, Variable, identity
from fairvec_reference.steps.functions import ROUNDINGS
from fairvec_reference.steps.operators import order
from fairvec_reference.steps.values import NUMBERS, Run, Value

Bounds = tuple[Value, ...]
"""The one value that holds for a whole run, or the least and the greatest number; empty if nothing is known."""
Shape = Callable[[int, int], Bounds]
"""Gives the bounds from the first and the last value of a run."""


@dataclass(frozen=True)
class Formula:
    """A shape, and the variable that it is applied to."""

    variable: Variable
    shape: Shape
    stride: int = 0
    """If not 0, it is an integer that changes by the same amount whenever its draw grows by this much."""

    def at(self, value: int) -> Value:
        """Work it out for one value of the draw."""
        return self.shape(value, value)[0]


def itself(low: int, high: int) -> Bounds:
    """The shape of the draw."""
    return (low,) if low == high else (low, high)


def digit(shape: Shape, unit: int, size: int) -> Shape:
    """Apply a shape to `value // unit % size`."""

    def bounds(low: int, high: int) -> Bounds:
        low, high = low // unit, high // unit
        return shape(low % size, high % size) if low // size == high // size else shape(0, size - 1)

    return bounds


def _is_monotone(run: Run, name: object, operands: Sequence[Bounds]) -> bool:
    left, right = operands[0], operands[-1]
    if name in ("bisect", "band"):
        return len(left) == 1
    if any(type(end) not in NUMBERS for ends in operands for end in ends):
        return False
    rest_fixed = all(len(ends) == 1 for ends in operands[1:])
    if name in ("/", "//"):
        return _has_one_sign(right)
    if name in ("==", "!="):
        return order(run, left[-1], right[0]) < 0 or order(run, left[0], right[-1]) > 0
    if name in ("abs", "**", "not"):
        return rest_fixed and _has_one_sign(left)
    if name == "%":
        exact = float not in map(type, (*left, *right))
        return bool(rest_fixed and exact and right[0] and left[0] // right[0] == left[1] // right[0])
    if name in (*ROUNDINGS, "significant", "<<", ">>"):
        return rest_fixed
    return name in ("+", "-", "*", "<", "<=", ">", ">=", "min", "max", "negate", "double", "sqrt", "shortest")


def _has_one_sign(ends: Bounds) -> bool:
    return float(ends[0]) > 0 or float(ends[-1]) < 0


class Shapes:
    """Makes each shape once, so that draws which are used alike share their bounds, even across settings."""

    diagrams: Diagrams
    """Those that are being worked on, which pay for new bounds."""

    def __init__(self) -> None:
        self._made: dict[Hashable, Shape] = {}

    def applied(self, name: object, operation: Operation, operands: Sequence[Value]) -> Shape:
        """Give the shape of an operation on formulas of one variable, and on plain values."""
        key = name, *map(_key, operands)
        if key not in self._made:
            self._made[key] = cache(partial(self._bounds, name, operation, operands, self.diagrams.place))
        return self._made[key]

    def _bounds(
        self, name: object, operation: Operation, operands: Sequence[Value], place: tuple[str, int], low: int, high: int
    ) -> Bounds:
        ranges, diagrams = [one.shape(low, high) if type(one) is Formula else (one,) for one in operands], self.diagrams
        diagrams.spend(15)
        if not all(ranges) or (sum(map(len, ranges)) > len(ranges) and not _is_monotone(diagrams.run, name, ranges)):
            return ()
        corners = [diagrams.attempt(operation, corner, place) for corner in product(*ranges)]
        if len(corners) == 1:
            return (corners[0],)
        kinds = set(map(type, corners))  # a double beside an exact number would be rounded otherwise later on
        if not kinds.issubset(NUMBERS) or (float in kinds and len(kinds) > 1):
            return ()
        least, most = min(corners), max(corners)
        return (least,) if least == most else (least, most)


def _key(operand: Value) -> Hashable:
    if type(operand) is Formula:
        return operand.shape
    return id(operand) if type(operand) in (tuple, dict) else identity(operand)


def runs_of(shape: Shape, size: int, most: int) -> list[tuple[int, Value]]:
    """Halve a draw's values until each run has one result, and give the end and the result of each.

    Raises TooHard once more than `most` runs are open at a time.
    """
    found, open_runs = [], [(0, size)]
    while open_runs:
        halves = []
        for start, end in open_runs:
            if len(bounds := shape(start, end - 1)) == 1:
                found.append((end, bounds[0]))
            else:
                halves += [(start, (start + end) // 2), ((start + end) // 2, end)]
        if len(open_runs := halves) > 2 * most:
            raise TooHard
    return sorted(found, key=lambda run: run[0])
