"""Arithmetic, comparison and indexing (docs/spec/steps.md#operators)."""

import ast
import operator
from collections.abc import Callable
from fractions import Fraction

from fairvec_reference.errors import Mistake
from fairvec_reference.steps.values import (
    MAX_BITS,
    NUMBERS,
    Number,
    Run,
    Value,
    check_bits,
    check_length,
    exact,
    kind_of,
    limited,
    shown,
    wanted,
    whole,
)

Operator = Callable[[Run, Value, Value], Value]
SEQUENCES = (tuple, str, bytes)
SMALL = 2**128
"""Integers below this are quick, so that only the loops which make them count as work."""


def _alike(left: Value, right: Value) -> tuple[Number, Number]:
    """Give two numbers, both doubles if either is."""
    if type(left) not in NUMBERS or type(right) not in NUMBERS:
        wanted(left, *NUMBERS), wanted(right, *NUMBERS)
    return (float(left), float(right)) if type(left) is float or type(right) is float else (left, right)


def _arithmetic(operate: Callable[[Value, Value], Value], joins: Operator | None = None) -> Operator:
    def apply(run: Run, left: Value, right: Value) -> Value:
        if type(left) is int and type(right) is int:
            result = operate(left, right)
            return result if -SMALL < result < SMALL and -SMALL < left < SMALL else _counted(run, result, left)
        if joins and (type(left) in SEQUENCES or type(right) in SEQUENCES):
            return joins(run, left, right)
        left, right = _alike(left, right)
        return _counted(run, operate(left, right), left)

    return apply


def _counted(run: Run, result: Number, operand: Number) -> Number:
    """Count the size of an operand too, since a small result can take long to reach."""
    run.number(operand)
    return run.number(result)


def _joined(run: Run, left: Value, right: Value) -> Value:
    if type(left) is not type(right):
        raise Mistake(f"cannot add {kind_of(left)} and {kind_of(right)}; text(x) writes a number as text")
    return run.made(left + right)


def _repeated(run: Run, left: Value, right: Value) -> Value:
    items, times = (left, right) if type(left) in SEQUENCES else (right, left)
    times = max(whole(times), 0) * bool(items)
    check_length(items, len(items) * times)
    return run.made(items * times)


def _floored(left: Number, right: Number) -> Number:
    return float(exact(left) // exact(right)) if type(left) is float else left // right


def divide(run: Run, left: Value, right: Value) -> Value:
    """Divide exactly, unless there is a double."""
    left, right = _alike(left, right)
    if isinstance(left, float) or isinstance(right, float):
        return run.number(left / right)
    return _counted(run, Fraction(left, right), left)


def power(run: Run, base: Value, exponent: Value) -> Value:
    """Raise to a whole power exactly; with a double, give the double nearest to that."""
    near_base, near_exponent = _alike(base, exponent)
    times, start = limited(exact(near_exponent), MAX_BITS), Fraction(near_base)
    bits = (max(start.numerator.bit_length(), start.denominator.bit_length()) - 1) * abs(times)
    if type(near_base) is float:
        run.spend(20 + bits // 8)
        return float(start**times)
    check_bits(bits)
    return run.number(start**times)


def _on_integers(operate: Callable[[int, int], int]) -> Operator:
    return lambda run, left, right: run.number(operate(whole(left), whole(right)))


def _shift(operate: Callable[[int, int], int]) -> Operator:
    return _on_integers(lambda number, count: operate(number, whole(limited(count, MAX_BITS), 0)))


add = _arithmetic(operator.add, _joined)
multiply = _arithmetic(operator.mul, _repeated)
subtract = _arithmetic(operator.sub)

BINARY: dict[type, tuple[str, Operator]] = {
    ast.Add: ("+", add),
    ast.Sub: ("-", subtract),
    ast.Mult: ("*", multiply),
    ast.Div: ("/", divide),
    ast.FloorDiv: ("//", _arithmetic(_floored)),
    ast.Mod: ("%", _arithmetic(operator.mod)),
    ast.Pow: ("**", power),
    ast.LShift: ("<<", _shift(operator.lshift)),
    ast.RShift: (">>", _shift(operator.rshift)),
    ast.BitAnd: ("&", _on_integers(operator.and_)),
    ast.BitOr: ("|", _on_integers(operator.or_)),
    ast.BitXor: ("^", _on_integers(operator.xor)),
}


def equal(run: Run, left: Value, right: Value) -> bool:
    """Tell whether two values are the same; values of different types never are, numbers aside."""
    kind = type(left)
    if kind is type(right) and (kind is int or (kind is str and len(left) < 256)):
        return bool(left == right)
    if kind in NUMBERS and type(right) in NUMBERS:
        return order(run, left, right) == 0
    if kind is type(right) and kind in (tuple, dict):
        if len(left) != len(right):
            return False
        run.spend(4 + 3 * len(left))
        if kind is dict:
            return all(key in right and equal(run, item, right[key]) for key, item in left.items())
        return all(equal(run, one, other) for one, other in zip(left, right, strict=True))
    if kind in (str, bytes):
        run.spend(len(left) // 256)
    return bool(left == right)


def order(run: Run, left: Value, right: Value) -> int:
    """Give -1, 0 or 1 as the left value is below, equal to or above the right one."""
    kind = type(left)
    if kind is int and type(right) is int:
        pass
    elif kind in NUMBERS and type(right) in NUMBERS:
        left, right = _alike(left, right)
        if type(left) is Fraction or type(right) is Fraction:
            left, right = left.numerator * right.denominator, right.numerator * left.denominator
            run.spend(8 + left.bit_length() // 32)
    elif kind is not type(right) or kind not in SEQUENCES:
        raise Mistake(f"cannot order {kind_of(left)} ({shown(left)}) and {kind_of(right)} ({shown(right)})")
    elif kind is tuple:
        for one, other in zip(left, right, strict=False):
            run.spend(6)
            if not equal(run, one, other):
                return order(run, one, other)
        left, right = len(left), len(right)
    else:
        run.spend(len(left) // 256)
    return 1 if left > right else -1 if left < right else 0


def _ordered(holds: Callable[[int, int], bool]) -> Operator:
    def apply(run: Run, left: Value, right: Value) -> bool:
        return holds(left, right) if type(left) is int and type(right) is int else holds(order(run, left, right), 0)

    return apply


def table_key(key: Value) -> Value:
    """Accept text or an exact number as the key of a table."""
    return int(key) if type(key) is bool else wanted(key, str, int, Fraction)


def position(run: Run, items: Value, item: Value) -> int:
    """Find an item in a list, or a piece in text or bytes; -1 if it is not there."""
    if type(items) is not tuple:
        run.spend(len(wanted(items, *SEQUENCES)) * (1 + len(wanted(item, type(items))) // 8) // 16)
        return int(items.find(item))
    if type(item) is int and set(map(type, items)) <= {int}:
        run.spend(4 + len(items) // 3)
        return items.index(item) if item in items else -1
    run.spend(3 * len(items))
    return next((at for at, one in enumerate(items) if equal(run, one, item)), -1)


def contains(run: Run, item: Value, items: Value) -> bool:
    """Tell whether a list has an item, a table a key, or text a piece."""
    return table_key(item) in items if type(items) is dict else position(run, items, item) >= 0


COMPARISONS: dict[type, tuple[str, Operator]] = {
    ast.Eq: ("==", equal),
    ast.NotEq: ("!=", lambda run, left, right: not equal(run, left, right)),
    ast.Lt: ("<", _ordered(operator.lt)),
    ast.LtE: ("<=", _ordered(operator.le)),
    ast.Gt: (">", _ordered(operator.gt)),
    ast.GtE: (">=", _ordered(operator.ge)),
    ast.In: ("in", contains),
    ast.NotIn: ("not in", lambda run, item, items: not contains(run, item, items)),
}


def item_at(items: Value, at: Value) -> Value:
    """Look up a position, counted from the end if it is negative, or a table's key."""
    try:
        if type(items) is tuple and type(at) is int:
            return items[at]
        if type(items) is dict:
            return items[table_key(at)]
        return wanted(items, *SEQUENCES, dict)[whole(at)]
    except KeyError:
        raise Mistake(f"the table has no key {shown(at)}; its keys are {shown(tuple(items))}") from None
    except IndexError:
        raise Mistake(f"there is no position {shown(at)} among {len(items)} items") from None


def sliced(run: Run, items: Value, *ends: Value) -> Value:
    """Cut a list, text or bytes as Python does; an end may be null."""
    start, stop, step = (end if end is None else whole(end) for end in ends)
    if step == 0:
        raise Mistake("a slice cannot step by 0")
    return run.made(wanted(items, *SEQUENCES)[start:stop:step])
