"""The built-in functions (docs/spec/steps.md#functions). Each is given the round, and then its arguments."""

import hashlib
import hmac
import itertools
import math
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cmp_to_key, partial, reduce
from typing import TypeVar

from fairvec_reference import decimals
from fairvec_reference.errors import InvalidInput, Mistake
from fairvec_reference.inputs import MAX_JSON_INTEGER, read_hex
from fairvec_reference.steps import operators
from fairvec_reference.steps.values import (
    MAX_BITS,
    MAX_ITEMS,
    NUMBERS,
    Run,
    Value,
    check_bits,
    check_length,
    decimal_text,
    exact,
    from_json,
    items_of,
    limited,
    listed,
    shown,
    wanted,
    whole,
)

MAX_PLACES = 60
Key = Callable[[Value], Value] | None
FUNCTIONS: dict[str, Callable[..., Value]] = {}
_LEFT_OUT = object()
_Function = TypeVar("_Function", bound=Callable[..., Value])
_DECIMAL = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")
_INTEGERS = {2: re.compile(r"[+-]?[01]+"), 10: re.compile(r"[+-]?[0-9]+"), 16: re.compile(r"[+-]?[0-9a-fA-F]+")}


def builtin(function: _Function) -> _Function:
    """List a function under its name, less a trailing underscore."""
    FUNCTIONS[function.__name__.rstrip("_")] = function
    return function


def _cursor(cursor: Value) -> int | None:
    return None if cursor is _LEFT_OUT else whole(cursor, 0, MAX_JSON_INTEGER)


@builtin
def draw(run: Run, k: Value, cursor: Value = _LEFT_OUT) -> Value:
    return run.source.draw([whole(k, 1)], _cursor(cursor))[0]


@builtin
def take(run: Run, m: Value, items: Value, cursor: Value = _LEFT_OUT) -> Value:
    items = items_of(run, items)
    taken = run.source.take(len(items), whole(m, 0, len(items)), _cursor(cursor))
    run.spend(len(items) // 4)
    return tuple([items[at] for at in taken])


@builtin
def digest(run: Run, cursor: Value = 0) -> Value:
    run.spend(40 + run.source.message_size() // 16)
    return run.source.digest(whole(cursor, 0, MAX_JSON_INTEGER))


def round_to(run: Run, x: Value, places: Value, rounding: str) -> Value:
    """Round the exact value of a number."""
    places = whole(places, 0, MAX_PLACES)
    above, below = wanted(x, *NUMBERS).as_integer_ratio()
    run.spend(below.bit_length() // 8)
    units = decimals.quotient(above * 10**places, below, rounding)
    return run.number(Fraction(units, 10**places) if places else units)


ROUNDINGS = {"floor": "floor", "ceil": "ceiling", "half_up": "half-up", "half_even": "half-even"}


def _rounding(rounding: str) -> Callable[..., Value]:
    return lambda run, x, places=0: round_to(run, x, places, rounding)


FUNCTIONS |= {name: _rounding(rounding) for name, rounding in ROUNDINGS.items()}


@builtin
def significant(run: Run, x: Value, digits: Value) -> Value:
    above, below = wanted(x, *NUMBERS).as_integer_ratio()
    run.spend(40 + (above.bit_length() + below.bit_length()) // 4)
    return run.number(Fraction(Context(whole(digits, 1, MAX_PLACES), ROUND_HALF_UP).divide(above, below)))


@builtin
def double(run: Run, x: Value) -> Value:
    run.spend(4)
    return float(wanted(x, *NUMBERS))


@builtin
def sqrt(run: Run, x: Value) -> Value:
    if double(run, x) < 0:
        raise Mistake(f"{shown(x)} has no square root")
    return math.sqrt(x)


@builtin
def shortest(run: Run, x: Value) -> Value:
    run.spend(30)
    return run.number(Fraction(Decimal(repr(double(run, x)))))


@builtin
def abs_(run: Run, x: Value) -> Value:
    return run.number(abs(wanted(x, *NUMBERS)))


def _extreme(side: int) -> Callable[..., Value]:
    def find(run: Run, items: Value, *more: Value, key: Key = None) -> Value:
        items = (items, *more) if more else items_of(run, items)
        if not items:
            raise Mistake("an empty list has no least or greatest item")
        keys, best = [*map(key, items)] if key else items, 0
        run.spend(6 * len(items))
        for at in range(1, len(items)):
            if operators.order(run, keys[at], keys[best]) == side:
                best = at
        return items[best]

    return find


FUNCTIONS |= {"min": _extreme(-1), "max": _extreme(1)}


@builtin
def sum_(run: Run, items: Value, start: Value = 0) -> Value:
    items = items_of(run, items)
    if type(start) is int and set(map(type, items)) <= {int, bool}:
        return run.number(sum(items, start))
    run.spend(3 * len(items))
    return reduce(partial(operators.add, run), items, start)


@builtin
def prod(run: Run, items: Value) -> Value:
    items = items_of(run, items)
    run.spend(3 * len(items))
    return reduce(lambda total, item: operators.multiply(run, total, wanted(item, *NUMBERS)), items, 1)


@builtin
def len_(run: Run, items: Value) -> Value:
    return len(wanted(items, tuple, str, bytes, dict))


def _truths(run: Run, items: Value) -> tuple[Value, ...]:
    found = items_of(run, items)
    run.spend(len(found))
    return found


@builtin
def any_(run: Run, items: Value) -> Value:
    return any(_truths(run, items))


@builtin
def all_(run: Run, items: Value) -> Value:
    return all(_truths(run, items))


@builtin
def comb(run: Run, n: Value, k: Value) -> Value:
    n, k = whole(n, 0), whole(k, 0)
    fewer = max(min(k, n - k), 0)
    check_bits(min(n, fewer * n.bit_length() // 2))
    run.spend(4 * fewer)
    return run.number(math.comb(n, k))


@builtin
def range_(run: Run, start: Value, stop: Value = _LEFT_OUT, step: Value = 1) -> Value:
    start, stop, step = map(whole, (0, start, step) if stop is _LEFT_OUT else (start, stop, step))
    if not step:
        raise Mistake("a range cannot step by 0")
    count = max(-((start - stop) // step), 0)
    check_length((), count)
    run.spend(4 + count * (1 + max(start.bit_length(), stop.bit_length()) // 64) // 2)
    return tuple(range(start, stop, step))


@builtin
def sorted_(run: Run, items: Value, *, key: Key = None, reverse: Value = False) -> Value:
    items = items_of(run, items)
    keys = [*map(key, items)] if key else items
    comparisons = len(items) * len(items).bit_length()
    if set(map(type, keys)) <= {int}:
        run.spend(8 + comparisons // 2)
    else:
        run.spend(8 + 6 * comparisons)
        keys = [*map(cmp_to_key(partial(operators.order, run)), keys)]
    return tuple([items[at] for at in sorted(range(len(items)), key=keys.__getitem__, reverse=bool(reverse))])


@builtin
def reversed_(run: Run, items: Value) -> Value:
    return items_of(run, items)[::-1]


@builtin
def zip_(run: Run, items: Value, *more: Value) -> Value:
    return listed(run, zip(*(items_of(run, one) for one in (items, *more)), strict=False))


@builtin
def enumerate_(run: Run, items: Value, start: Value = 0) -> Value:
    return listed(run, enumerate(items_of(run, items), limited(start, MAX_JSON_INTEGER)))


@builtin
def combinations(run: Run, items: Value, r: Value) -> Value:
    items, r = items_of(run, items), whole(limited(r, MAX_ITEMS), 0)
    check_length((), comb(run, len(items), r) * (r + 1))
    return listed(run, itertools.combinations(items, r) if r <= len(items) else ())


@builtin
def first(run: Run, items: Value, default: Value = None) -> Value:
    return next(iter(items_of(run, items)), default)


@builtin
def swap(run: Run, items: Value, i: Value, j: Value) -> Value:
    changed = list(items := items_of(run, items))
    changed[i], changed[j] = operators.item_at(items, j), operators.item_at(items, i)
    return tuple(changed)


@builtin
def index(run: Run, items: Value, item: Value) -> Value:
    at = operators.position(run, items, item)
    if at < 0:
        raise Mistake(f"{shown(item)} is not in {shown(items)}")
    return at


@builtin
def bisect(run: Run, items: Value, x: Value) -> Value:
    low, high = 0, len(wanted(items, tuple))
    run.spend(8 * high.bit_length())
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if operators.order(run, x, items[middle]) < 0 else (middle + 1, high)
    return low


@builtin
def utf8(run: Run, x: Value) -> Value:
    try:
        return run.made(x if type(x) is bytes else wanted(x, str, bytes).encode())
    except UnicodeEncodeError:
        raise InvalidInput("text", "holds a lone surrogate, which UTF-8 cannot encode") from None


def _hashes(name: str) -> dict[str, Callable[..., Value]]:
    def plain(run: Run, x: Value) -> Value:
        run.spend(10)
        return hashlib.new(name, utf8(run, x)).digest()

    def keyed(run: Run, key: Value, x: Value) -> Value:
        run.spend(30)
        return hmac.digest(utf8(run, key), utf8(run, x), name)

    return {name: plain, f"hmac_{name}": keyed}


FUNCTIONS |= _hashes("sha256") | _hashes("sha512")


@builtin
def bits(run: Run, x: Value, start: Value, count: Value) -> Value:
    start = whole(start, 0, 8 * len(wanted(x, bytes)))
    count = whole(count, 0, min(8 * len(x) - start, MAX_BITS))
    end = start + count
    return run.number(int.from_bytes(x[start // 8 : (end + 7) // 8]) >> (-end % 8) & ((1 << count) - 1))


@builtin
def hex_(run: Run, x: Value) -> Value:
    return run.made(wanted(x, bytes).hex())


@builtin
def unhex(run: Run, x: Value) -> Value:
    run.spend(8 + len(wanted(x, str)) // 8)
    return read_hex(next((name for name, value in run.items() if value is x and "@" not in name), "text"), x)


@builtin
def lossy_text(run: Run, x: Value) -> Value:
    return run.made(wanted(x, bytes).decode(errors="replace"))


@builtin
def to_bytes(run: Run, n: Value, size: Value) -> Value:
    size = whole(limited(size, MAX_BITS // 8), 1)
    span = 1 << 8 * size
    return run.made((whole(n, -span // 2, span - 1) % span).to_bytes(size))


@builtin
def text(run: Run, number: Value) -> Value:
    if type(number) is str:
        return number
    written = decimal_text(number)
    run.spend(20 + 2 * len(written))
    return written


@builtin
def integer(run: Run, text: Value, base: Value = 10) -> Value:
    if whole(base) not in _INTEGERS:
        raise Mistake(f"the base is 2, 10 or 16, not {shown(base)}")
    if type(text) in (int, bool):
        return int(text)
    limited(len(wanted(text, str)), MAX_BITS)
    if not _INTEGERS[base].fullmatch(text):
        raise InvalidInput("text", f"must be a whole number, not {shown(text)}")
    run.spend(len(text) // 4)
    return run.number(int(text, base))


@builtin
def decimal(run: Run, text: Value) -> Value:
    if type(text) in (int, bool, Fraction):
        return exact(text)
    limited(len(wanted(text, str)), MAX_BITS)
    if not _DECIMAL.fullmatch(text):
        raise InvalidInput("text", f"must be a decimal, not {shown(text)}")
    run.spend(30 + len(text))
    limited(int(text.lower().partition("e")[2] or 0), MAX_BITS)
    return run.number(exact(from_json(Decimal(text))))


@builtin
def split(run: Run, text: Value, separator: Value) -> Value:
    if not wanted(separator, str):
        raise Mistake("the separator is empty")
    run.spend(len(wanted(text, str)) * (1 + len(separator) // 8) // 8)
    return listed(run, text.split(separator, MAX_ITEMS))


@builtin
def join(run: Run, items: Value, separator: Value = "") -> Value:
    pieces = [wanted(piece, str) for piece in _truths(run, items)]
    check_length("", sum(map(len, pieces)) + len(wanted(separator, str)) * (len(pieces) - 1))
    return run.made(separator.join(pieces))


@builtin
def lower(run: Run, text: Value) -> Value:
    return utf8(run, wanted(text, str)).lower().decode()


@builtin
def upper(run: Run, text: Value) -> Value:
    return utf8(run, wanted(text, str)).upper().decode()
