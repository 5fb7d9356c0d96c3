"""Apply an operator or a built-in function of the steps to columns.

Most have a shortcut on arrays, which raises NoShortcut unless it suits every row. Otherwise the reference's own code
does it, once for each distinct set of arguments.
"""

import ast
import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from itertools import combinations
from math import comb
from typing import Any

import numpy as np

from fairvec.bulk import integers, numbers, sequences, sha
from fairvec.bulk.batch import word_at
from fairvec.bulk.columns import (
    Coded,
    Column,
    Lists,
    Mixed,
    as_lists,
    as_strings,
    column_of,
    constant,
    groups,
    is_constant,
    kind,
    merged,
    packed_lists,
    ratio,
    split,
    spread,
)
from fairvec.bulk.draws import Declined
from fairvec.bulk.integers import NoShortcut
from fairvec.bulk.native import Array, Mask, compiled
from fairvec.bulk.numbers import insist, lone, wholes
from fairvec.bulk.strings import Strings, joined
from fairvec_reference.decimals import terminates
from fairvec_reference.drawing import Source
from fairvec_reference.errors import InvalidInput, Mistake
from fairvec_reference.steps import operators
from fairvec_reference.steps.compiler import ASSUMES
from fairvec_reference.steps.functions import FUNCTIONS
from fairvec_reference.steps.program import Expression
from fairvec_reference.steps.values import Run, Value, exact, items_of

_MAX_COMBINATIONS = 1000


def _of_kind(column: Column, *kinds: type) -> Strings:
    insist(kind(column) in kinds)
    return as_strings(column)


def _compared(holds: Callable[[Any, int], Mask]) -> Callable[..., Mask]:
    return lambda left, right: holds(numbers.signs(left, right), 0)


def _rounding(name: str) -> Callable[..., Column]:
    def rounded(x: Column, places: Column = None) -> Column:
        if places is None or is_constant(places):
            return numbers.round_to(name, x, 0 if places is None else lone(places))
        each = groups(len(x), wholes(places)).members()
        return merged(len(x), [(rows, numbers.round_to(name, x.take(rows), lone(places.take(rows)))) for rows in each])

    return rounded


def _unrounded(x: Column) -> Column:
    ending, others = np.flatnonzero(ends := numbers.ends(x)), np.flatnonzero(~ends)
    return merged(len(x), [(ending, x.take(ending)), (others, numbers.shortest(x.take(others)))]) if len(others) else x


def _keyed(items: Column, keys: Column, reverse: Mask) -> Column:
    insist(reverse.all() or not reverse.any())
    return sequences.ordered(items, keys, reverse[0])


def _shift(operate: Callable[[Column, Column], Column]) -> Callable[..., Column]:
    def apply(left: Column, right: Column) -> Column:
        insist(kind(left) is int and type(by := lone(right)) is int and 0 <= by < integers.MAX_BITS)
        insist(sequences.equal(left, numbers.round_to("floor", left, 0)))
        return operate(left, constant(2**by, len(left)))

    return apply


def _negated(x: Column) -> Column:
    return numbers.multiply(x, constant(-1, len(x)))


def _abs(x: Column) -> Column:
    return np.abs(x) if kind(x) is float else numbers.multiply(x, 1 - 2 * (numbers.signs(x, constant(0, len(x))) < 0))


def _sqrt(x: Column) -> Array:
    insist(numbers.doubles(x) >= 0)
    return np.asarray(np.sqrt(numbers.doubles(x)))


def _index(items: Column, item: Column) -> Array:
    found, is_there = sequences.position(items, item)
    insist(is_there)
    return found


def _first(items: Column, default: Column = None) -> Column:
    lists = as_lists(items)
    rest = sequences.listing(constant(None, len(lists)) if default is None else default)
    heads = sequences.add(lists.cut(0, np.minimum(lists.lengths, 1)), rest)
    return sequences.item_at(heads, np.zeros(len(lists), np.int64))


def _combinations(items: Column, r: Column) -> Lists:
    lists, size = as_lists(items), lone(r)
    most = lists.lengths.max()
    insist(type(size) is int and size > 0 and most < 100 and comb(most, size) < _MAX_COMBINATIONS)
    sets = as_lists(Coded(lists.lengths, [tuple(combinations(range(count), size)) for count in range(most + 1)]))
    places = sequences.flattened(sets)
    chosen = lists.items.take(lists.starts.take(spread(places)[0]) + wholes(places.items))
    return packed_lists(sets.lengths, packed_lists(np.full(sets.lengths.sum(), size), chosen))


def _hash(name: str, *given: Column) -> Strings:
    *key, message = (_of_kind(one, str, bytes) for one in given)
    return Strings.of_rows(sha.hashes(name, message, *key))


@compiled
def _cut_bits(words: Array, starts: Array, count: int, found: Array) -> None:
    for row in range(len(found)):
        found[row] = word_at(words, row, starts[row], count)


def _bits(x: Column, start: Column, count: Column) -> Column:
    strings, starts, bits = _of_kind(x, bytes), wholes(start), lone(count)
    insist(type(bits) is int and 0 < bits <= 64 and np.all((starts >= 0) & (starts + bits <= 8 * strings.lengths)))
    found, window = np.empty(len(x), np.uint64), strings.cut(starts >> 3, strings.lengths - (starts >> 3)).padded(16)
    _cut_bits(window.view(">u8").astype(np.uint64), starts & 7, bits, found)
    return ratio(integers.from_unsigned(found))


def _unhex(x: Column) -> Strings:
    decoded, is_hex = _of_kind(x, str).unhex()
    insist(is_hex)
    return decoded


def _integer(text: Column, base: Column) -> Column:
    digits = _of_kind(text, str)
    insist(type(lone(base)) is int and lone(base) == 16 and np.all((digits.lengths > 0) & (digits.lengths <= 16)))
    zeros = Strings.of(["0" * 16]).take(np.zeros(len(digits), np.int64)).cut(0, 16 - digits.lengths)
    words = _unhex(joined([zeros, digits], len(digits))).data.view(">u8")
    return ratio(integers.from_unsigned(words.astype(np.uint64)))


_SHORTCUTS: dict[object, Callable[..., Column]] = {
    ast.Add: sequences.add,
    ast.Sub: numbers.subtract,
    ast.Mult: numbers.multiply,
    ast.Div: numbers.divide,
    ast.FloorDiv: numbers.floor_divide,
    ast.Mod: numbers.modulo,
    ast.LShift: _shift(numbers.multiply),
    ast.RShift: _shift(numbers.floor_divide),
    ast.BitAnd: lambda left, right: wholes(left) & wholes(right),
    ast.BitOr: lambda left, right: wholes(left) | wholes(right),
    ast.BitXor: lambda left, right: wholes(left) ^ wholes(right),
    ast.USub: _negated,
    ast.Eq: sequences.equal,
    ast.NotEq: lambda left, right: ~sequences.equal(left, right),
    ast.Lt: _compared(operator.lt),
    ast.LtE: _compared(operator.le),
    ast.Gt: _compared(operator.gt),
    ast.GtE: _compared(operator.ge),
    ast.In: lambda item, items: sequences.position(items, item)[1],
    ast.NotIn: lambda item, items: ~sequences.position(items, item)[1],
    ast.Subscript: sequences.item_at,
    ast.Slice: sequences.sliced,
    ast.List: sequences.listing,
    ast.Lambda: _keyed,
    ASSUMES: _unrounded,
    **{name: _rounding(name) for name in ("floor", "ceil", "half_up", "half_even")},
    "double": numbers.doubles,
    "sqrt": _sqrt,
    "shortest": numbers.shortest,
    "abs": _abs,
    "len": sequences.length,
    "any": lambda items: sequences.holding(items) > 0,
    "all": lambda items: sequences.holding(items) == as_lists(items).lengths,
    "min": lambda *items: sequences.extreme(False, items),
    "max": lambda *items: sequences.extreme(True, items),
    "sum": sequences.total,
    "prod": lambda items: sequences.folded(numbers.multiply, items, np.ones(len(items), np.int64)),
    "sorted": sequences.ordered,
    "reversed": sequences.backwards,
    "zip": sequences.zipped,
    "enumerate": sequences.enumerated,
    "combinations": _combinations,
    "first": _first,
    "swap": sequences.swapped,
    "index": _index,
    "bisect": sequences.bisected,
    **{f"{way}{name}": partial(_hash, name) for way in ("", "hmac_") for name in ("sha256", "sha512")},
    "bits": _bits,
    "hex": lambda x: _of_kind(x, bytes).hex(),
    "unhex": _unhex,
    "text": lambda number: Strings.of_numbers(wholes(number)) if kind(number) is not str else number,
    "integer": lambda text, base=None: _integer(text, base),
    "join": lambda items, separator=None: sequences.join(items, "" if separator is None else lone(separator)),
}


def _written(source: str, *names: str) -> Callable[..., Value]:
    expression = Expression(source, names)
    return lambda run, *given: expression(dict(zip(names, given, strict=True)))


_REFERENCE: dict[object, Callable[..., Value]] = {
    **{node: function for node, (_, function) in (operators.BINARY | operators.COMPARISONS).items()},
    **dict[object, Any](FUNCTIONS.items()),
    ast.USub: _written("-x", "x"),
    ast.Subscript: lambda run, items, at: operators.item_at(items, at),
    ast.Slice: operators.sliced,
    ast.List: lambda run, *items: run.made(items),
    ast.Dict: _written("{key: value for key, value in pairs}", "pairs"),
    ast.For: items_of,
    ast.Lambda: _written("[x[1] for x in sorted(zip(k, i), key=lambda x: x[0], reverse=r)]", "i", "k", "r"),
    ASSUMES: lambda run, x: x if terminates(exact(x)) else FUNCTIONS["shortest"](run, x),
}
"""Besides the language's own: a table of pairs, the items of a loop, a sort by keys, and `rounded` when it is not."""


REFERRED = ContextVar("referred", default=0)
"""How many calls of the reference this thread has made, for a search that counts its effort."""


def by_reference(function: Callable[..., Value], arguments: Sequence[Column], rounds: Array) -> Column:
    """Call one of the reference's functions once for each distinct set of arguments."""
    alike, found, failed = groups(len(rounds), *arguments), [], []
    REFERRED.set(REFERRED.get() + len(alike.first))
    distinct = [one.take(alike.first).tolist() for one in arguments]
    for group, given in enumerate(zip(*distinct, strict=True) if distinct else [()]):
        try:
            found.append(function(*given))
        except (Mistake, InvalidInput, ArithmeticError):
            failed.append(group)
    if not failed:
        with suppress(NoShortcut):
            return column_of(found).take(alike.of)
    raise Declined(rounds[np.isin(alike.of, failed)] if failed else rounds)


def apply(operation: object, arguments: Sequence[Column], rounds: Array) -> Column:
    """Apply an operator, by its class of node, or a function, by its name. `rounds` has the round of each row."""
    for one in arguments if operation is not ast.List else ():
        if isinstance(one, Mixed):
            each = [(rows, [other.take(rows) for other in arguments]) for rows, _ in split(one)]
            return merged(len(one), [(rows, apply(operation, own, rounds.take(rows))) for rows, own in each])
    if operation in _SHORTCUTS and not all(map(is_constant, arguments)):
        with suppress(NoShortcut, OverflowError):
            return _SHORTCUTS[operation](*arguments)
    return by_reference(lambda *given: _REFERENCE[operation](Run({}, Source()), *given), arguments, rounds)
