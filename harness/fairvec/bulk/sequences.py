"""Comparing, and what the steps do with lists and text, on columns (docs/spec/steps.md#functions)."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from fairvec.bulk import integers, numbers
from fairvec.bulk.columns import (
    Coded,
    Column,
    Lists,
    Mixed,
    Ratio,
    as_lists,
    as_strings,
    chained,
    column_of,
    is_constant,
    kind,
    merged,
    packed_lists,
    ratio,
    split,
    spread,
)
from fairvec.bulk.native import Array, Mask, compiled, frozen
from fairvec.bulk.numbers import NUMBERS, insist, lone, wholes
from fairvec.bulk.strings import Strings, joined, starts_of

_LONGEST_SORTED = 512


def truth(column: Column) -> Mask:
    """Tell in which rows a value holds as a condition."""
    if isinstance(column, np.ndarray):
        return column.astype(np.bool_, copy=False)
    if isinstance(column, Coded):
        return np.array([bool(value) for value in column.values]).take(column.codes)
    if isinstance(column, Mixed):
        return np.asarray(merged(len(column), [(rows, truth(part)) for rows, part in split(column)]))
    return np.asarray(
        (integers.near(column.above) != 0) & bool(column.unit) if isinstance(column, Ratio) else column.lengths > 0
    )


def chosen(holds: Mask, then: Column, otherwise: Column) -> Column:
    """Give the first column where something holds, and else the second."""
    yes, no = np.flatnonzero(holds), np.flatnonzero(~holds)
    return merged(len(holds), [(yes, then.take(yes)), (no, otherwise.take(no))])


@compiled
def _totals(lengths: Array, items: Array, running: Array, found: Array) -> None:
    end = total = 0
    for place, item in enumerate(items):
        total += item
        running[place + 1] = total
    for row, length in enumerate(lengths):
        found[row], end = running[end + length] - running[end], end + length


def totals(lengths: Array, items: Array) -> Array:
    """Add up the integers or booleans of lists that follow each other."""
    found = np.empty(len(lengths), np.int64)
    _totals(frozen(lengths), frozen(items, items.dtype), np.zeros(len(items) + 1, np.int64), found)
    return found


def _identities(*columns: Column) -> list[Array]:
    """Number the values of some columns alike."""
    if all(isinstance(one, Coded) and kind(one) is str for one in columns):
        return np.split(chained(columns).codes, np.cumsum([len(one) for one in columns[:-1]]))
    return [wholes(one) for one in columns]


def equal(left: Column, right: Column) -> Mask:
    """Tell in which rows two columns have the same value."""
    for one, other in ((left, right), (right, left)):
        if isinstance(one, Mixed):
            return np.asarray(merged(len(one), [(rows, equal(part, other.take(rows))) for rows, part in split(one)]))
    kinds = {kind(left), kind(right)}
    if kinds <= {*NUMBERS}:
        is_plain = isinstance(left, np.ndarray) and isinstance(right, np.ndarray) and float not in kinds
        return np.asarray(left == right if is_plain else numbers.signs(left, right) == 0)
    if len(kinds) > 1 or type(None) in kinds:
        return np.full(len(left), len(kinds) == 1)
    if kinds == {str} and isinstance(left, Coded) and isinstance(right, Coded):
        return np.asarray(np.equal(*_identities(left, right)))
    if tuple not in kinds:
        return as_strings(left).same(as_strings(right))
    left, right = as_lists(left), as_lists(right)
    same = left.lengths == right.lengths
    lengths = left.lengths * same
    if lengths.any() and not (alike := equal(left.cut(0, lengths).flat(), right.cut(0, lengths).flat())).all():
        same &= totals(lengths, alike) == lengths
    return np.asarray(same)


def _spans(column: Column) -> Lists | Strings:
    """View lists, bytes or ASCII text, which can be cut at any place."""
    if kind(column) is tuple:
        return as_lists(column)
    insist(isinstance(column, Strings) and (column.kind is bytes or column.packed().data.max(initial=0) < 128))
    return as_strings(column)


def length(column: Column) -> Array:
    """Give `len(column)`."""
    return _spans(column).lengths


def item_at(items: Column, at: Column) -> Column:
    """Give `items[at]`."""
    places = wholes(at)
    if is_constant(items) and kind(items) in (tuple, str, bytes):
        insist(-len(items.values[0]) <= places.min() and places.max() < len(items.values[0]))
        return column_of([*items.values[0]]).take(places)
    spans = _spans(items)
    places = places + spans.lengths * (places < 0) if places.min() < 0 else places
    insist((places >= 0) & (places < spans.lengths))
    one = spans.cut(places, np.ones(len(spans), np.int64))
    return one.items.take(one.starts) if isinstance(one, Lists) else as_lists(one).items


def sliced(items: Column, start: Column, stop: Column, step: Column) -> Column:
    """Give `items[start:stop]`."""
    insist(lone(step) is None)
    spans = _spans(items)

    def end(given: Column, default: Any) -> Any:
        if kind(given) is type(None):
            return default
        return np.clip(wholes(given) + spans.lengths * (wholes(given) < 0), 0, spans.lengths)

    first = end(start, 0)
    return spans.cut(first, np.maximum(end(stop, spans.lengths) - first, 0))


def listing(*items: Column) -> Lists:
    """Give `[a, b, …]`."""
    rows = len(items[0])
    in_turn = (np.arange(rows)[:, None] + rows * np.arange(len(items))).ravel()
    return packed_lists(np.full(rows, len(items)), chained(items).take(in_turn))


def flattened(lists: Lists) -> Lists:
    """Join the lists of each row's list."""
    inner = as_lists(lists.flat()) if lists.lengths.any() else packed_lists(lists.lengths[:0], lists.lengths[:0])
    return packed_lists(totals(lists.lengths, inner.lengths), inner.flat())


def add(left: Column, right: Column) -> Column:
    """Give `left + right`."""
    if kind(left) in NUMBERS:
        return numbers.add(left, right)
    insist(kind(left) is kind(right) and not (isinstance(left, Coded) and isinstance(right, Coded)))
    if kind(left) is tuple:
        return flattened(listing(left, right))
    return joined([as_strings(left), as_strings(right)], len(left))


def join(items: Column, separator: str) -> Strings:
    """Join the texts of each row's list."""
    lists = as_lists(items)
    insist(kind(pieces := lists.flat()) is str and separator == "")
    if isinstance(pieces, Coded) and np.all((letters := as_strings(column_of(pieces.values))).lengths == 1):
        return Strings(starts_of(lists.lengths), lists.lengths, letters.data.take(pieces.codes))
    packed = as_strings(pieces).packed()
    lengths = totals(lists.lengths, packed.lengths)
    return Strings(starts_of(lengths), lengths, packed.data)


def zipped(*columns: Column) -> Lists:
    """Give `zip(…)`."""
    lists = [as_lists(one) for one in columns]
    lengths = np.min([one.lengths for one in lists], axis=0)
    return packed_lists(lengths, listing(*(one.cut(0, lengths).flat() for one in lists)))


def enumerated(items: Column, start: Column = None) -> Lists:
    """Give `enumerate(items, start)`."""
    lists = as_lists(items)
    first = np.zeros(len(lists), np.int64) if start is None else wholes(start)
    insist(np.abs(first) < 2**53)
    return zipped(packed_lists(lists.lengths, spread(replace(lists, starts=first))[1]), lists)


def backwards(items: Column) -> Lists:
    """Give `reversed(items)`."""
    lists = as_lists(items)
    owner, places = spread(lists)
    return packed_lists(lists.lengths, lists.items.take((2 * lists.starts + lists.lengths - 1).take(owner) - places))


def swapped(items: Column, one: Column, other: Column) -> Lists:
    """Give `swap(items, one, other)`."""
    lists, here, there = as_lists(items), wholes(one), wholes(other)
    insist((np.minimum(here, there) >= 0) & (np.maximum(here, there) < lists.lengths))
    flat, starts = lists.flat(), starts_of(lists.lengths)
    changed = flat.copy() if isinstance(flat, np.ndarray) else np.arange(len(flat))
    changed[starts + here], changed[starts + there] = changed[starts + there], changed[starts + here]
    return Lists(starts, lists.lengths, changed if isinstance(flat, np.ndarray) else flat.take(changed))


@compiled
def _positions(starts: Array, lengths: Array, items: Array, wanted: Array, found: Array) -> None:
    for row in range(len(found)):
        start, first, one = np.uint64(starts[row]), lengths[row], wanted[row]
        for place in range(first - 1, -1, -1):
            first = place if items[start + np.uint64(place)] == one else first
        found[row] = first


def position(items: Column, item: Column) -> tuple[Array, Mask]:
    """Find an item in each row's list, and tell where it is there at all."""
    insist(kind(items) is tuple)
    lists, found = as_lists(items), np.empty(len(item), np.int64)
    pool, wanted = _identities(lists.items, item)
    _positions(frozen(lists.starts), frozen(lists.lengths), frozen(pool), frozen(wanted), found)
    return found, found < lists.lengths


def folded(operate: Callable[[Column, Column], Column], items: Column, start: Column) -> Column:
    """Combine the items of each row's list, from the left."""
    lists, rows, done = as_lists(items), np.arange(len(items)), []
    for place in range(lists.lengths.max()):
        if not (goes_on := lists.lengths.take(rows) > place).all():
            done.append((rows[~goes_on], start.take(np.flatnonzero(~goes_on))))
            rows, start = rows[goes_on], start.take(np.flatnonzero(goes_on))
        start = operate(start, lists.items.take(lists.starts.take(rows) + place))
    return merged(len(lists), [*done, (rows, start)])


def total(items: Column, start: Column = None) -> Column:
    """Give `sum(items, start)`."""
    lists = as_lists(items)
    flat, start = lists.flat(), np.zeros(len(lists), np.int64) if start is None else start
    if isinstance(flat, np.ndarray) and flat.dtype.kind in "bi" and kind(start) is int and integers.size(flat) < 2**32:
        return numbers.add(start, totals(lists.lengths, flat))
    return folded(add, lists, start)


def holding(items: Column) -> Array:
    """Count the items of each row's list that hold."""
    lists = as_lists(items)
    return totals(lists.lengths, truth(lists.flat()))


def bisected(items: Column, wanted: Column) -> Array:
    """Give `bisect(items, wanted)`."""
    insist(kind(items) is tuple)
    lists = as_lists(items)
    low, high = np.zeros(len(lists), np.int64), lists.lengths.copy()
    while len(rows := np.flatnonzero(low < high)):
        middle = (low[rows] + high[rows]) // 2
        below = numbers.signs(wanted.take(rows), lists.items.take(lists.starts[rows] + middle)) < 0
        high[rows[below]], low[rows[~below]] = middle[below], middle[~below] + 1
    return low


def _sort_keys(column: Column) -> Array:
    """Give a row of integers for each value, which are in the same order as the values."""
    if kind(column) in (str, bytes):
        strings = as_strings(column)
        words = strings.padded(strings.lengths.max() // 8 * 8 + 8).view(">u8") ^ np.uint64(2**63)
        return np.column_stack([words.view(np.int64), strings.lengths])
    if kind(column) is float:
        bits = (numbers.doubles(column) + 0.0).view(np.int64)
        return np.asarray(bits ^ (bits >> 63 & 2**63 - 1))[:, None]
    if isinstance(column, Ratio) and isinstance(column.below, int) and column.unit > 0:
        column = ratio(column.above)
    return (np.zeros(len(column), np.int64) if is_constant(column) and kind(column) is int else wholes(column))[:, None]


@compiled
def _order(lengths: Array, keys: Array, leading: Array, order: Array) -> None:
    """Sort each row's items stably, by counting those that come before each. Chance has no branch to guess then."""
    start = 0
    for count in lengths:
        own = leading[start : start + count]
        for item in range(count):
            below = ties = 0
            for other in range(count):
                below, ties = below + (own[other] < own[item]), ties + (own[other] == own[item])
            for other in range(count if ties > 1 else 0):
                ours, theirs, word = keys[start + item], keys[start + other], 0
                while word < len(ours) and theirs[word] == ours[word]:
                    word += 1
                if word:
                    below += other < item if word == len(ours) else theirs[word] < ours[word]
            order[start + below] = start + item
        start += count


def ordered(items: Column, keys: Column = None, reverse: bool = False) -> Lists:
    """Sort each row's list, by the items of a list of keys or by its own."""
    lists = as_lists(items)
    flat = lists.flat()
    if not len(flat):
        return lists
    insist(lists.lengths.max() <= _LONGEST_SORTED)
    words, order = _sort_keys(flat if keys is None else as_lists(keys).flat()), np.empty(len(flat), np.int64)
    words = np.array(~words if reverse else words, order="C")
    _order(frozen(lists.lengths), words, frozen(words[:, 0]), order)
    return packed_lists(lists.lengths, flat.take(order))


def extreme(greatest: bool, items: Sequence[Column]) -> Column:
    """Give `max` or `min` of some columns, or of one column of lists."""
    if len(items) == 2:
        signs = numbers.signs(items[1], items[0])
        return chosen(signs > 0 if greatest else signs < 0, items[1], items[0])
    lists = ordered(listing(*items) if len(items) > 1 else items[0], None, greatest)
    return item_at(lists, np.zeros(len(lists), np.int64))
