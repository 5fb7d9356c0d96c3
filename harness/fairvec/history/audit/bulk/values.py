"""Read a column of cells as values. Plain ones are read on arrays, and the rest by the reader of a row."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from fairvec.bulk import numbers
from fairvec.bulk.columns import Column, Lists, as_lists, column_of, constant, groups, merged, packed_lists, spread
from fairvec.bulk.native import Array, Mask
from fairvec.bulk.scanning import ABSENT, IN_WORD, TEXT, scan_words
from fairvec.bulk.sequences import equal, position, totals
from fairvec.bulk.strings import Strings
from fairvec.history.audit.bulk.frames import Cells, alike
from fairvec.records.columns.cells import NULLS, SHEET_ERRORS, as_value, leaves
from fairvec.records.columns.numbers import COMMA, POINT, Numbers
from fairvec_reference import InvalidInput
from fairvec_reference.compare import Field
from fairvec_reference.errors import Mistake
from fairvec_reference.inputs import Param
from fairvec_reference.steps.values import Value

Read = Callable[[str], Any]
"""Gives a cell its protocol type, or None if it is empty; raises InvalidInput."""
_LONGEST_NULL = max(map(len, NULLS))
_STARTS_NULL = np.array([any(word[:1] == chr(code).lower() for word in NULLS) for code in range(256)])
_SIGN = re.compile(rb"(?<!w)-")


class Values(NamedTuple):
    """A column, with None for an empty cell, and the rows whose cells could be read. The others hold None too."""

    column: Column
    readable: Mask


def are_null(column: Column) -> Mask:
    """Tell which rows hold None."""
    return equal(column, constant(None, len(column)))


def _each(cells: list[str], field: Field, read: Read) -> Values:
    found, readable = list[Value]([None] * len(cells)), np.ones(len(cells), np.bool_)
    for at, cell in enumerate(cells):
        try:
            found[at], readable[at] = as_value(field, read(cell)), cell not in SHEET_ERRORS
        except (InvalidInput, Mistake):
            readable[at] = False
    return Values(column_of(found), readable)


def _numbers(raw: Strings, field: Field, mark: str, signed: bool = False) -> Values:
    found, plain = numbers.read_decimals(raw, mark)
    if signed and raw.lengths[~plain].any():
        negative = (raw.data.take(raw.starts, mode="clip") == ord("-")) & (raw.lengths > 0)
        found, plain = numbers.read_decimals(raw.cut(negative, raw.lengths - negative), mark)
        found = numbers.multiply(found, 1 - 2 * negative)
    if field.kind == "integer" and not isinstance(found, np.ndarray):
        whole = numbers.round_to("floor", found, 0)
        found, plain = whole, plain & equal(whole, found)
    return Values(found, plain)


def _items(words: Strings, digits: Array, field: Field, read: Read) -> Values:
    if field.kind in ("integer", "decimal"):
        return Values(digits, digits >= 0) if field.kind == "integer" else _numbers(words, field, POINT)
    each = groups(len(words), words)
    lists, readable = _each([json.dumps([one.decode()]) for one in words.take(each.first).tolist()], field, read)
    return Values(column_of([next(leaves(one), None) for one in lists.tolist()]).take(each.of), readable.take(each.of))


def _lists(cells: Cells, field: Field, read: Read) -> Values:
    """Cut cells into words. The reader shows, by one cell of each shape, how its words nest."""
    counts, words, digits, shapes = scan_words(cells.raw)
    if not len(words):
        return Values(constant(None, len(cells)), np.zeros(len(cells), np.bool_))
    (items, plain), each = _items(words, digits, field, read), groups(len(cells), shapes, cells.stored)
    lists = packed_lists(counts, items)
    readable = np.ones(len(cells), np.bool_) if plain.all() else totals(counts, plain) == counts
    if field.kind != "integer":
        readable &= counts > 1  # a lone word may mean null
    models = _each(cells.take(each.first).tolist(), field, read).column.tolist()
    found = zip(models, lists.take(each.first).tolist(), shapes.take(each.first).tolist(), strict=True)
    fits = [bool(own) and tuple(leaves(model)) == own and not _SIGN.search(shape) for model, own, shape in found]
    levels, nested = (
        [],
        column_of([model if fit else () for model, fit in zip(models, fits, strict=True)]).take(each.of),
    )
    for _ in range(field.depth - 1):
        levels.append(outer := as_lists(nested))
        nested = outer.flat()
    if levels and (readable := readable & np.array(fits).take(each.of)).any():
        lists = packed_lists(as_lists(nested).lengths, lists.cut(0, counts * np.array(fits).take(each.of)).flat())
        for outer in reversed(levels):
            lists = packed_lists(outer.lengths, lists)
    return Values(lists, readable & np.array(fits).take(each.of))


def _texts(cells: Cells) -> Values:
    """Take as it is each text that cannot be a word for null, and has no space or sign at an end."""
    raw = cells.raw
    if (plain := (raw.lengths > 0) & (cells.stored == TEXT)).any():
        first, last = (raw.data.take(at, mode="clip") for at in (raw.starts, raw.starts + raw.lengths - 1))
        plain &= IN_WORD[first] & IN_WORD[last] & ((raw.lengths > _LONGEST_NULL) | ~_STARTS_NULL[first])
    return Values(replace(raw, kind=str), plain)


def read_values(cells: Cells, field: Field, marks: Numbers, read: Read, is_claim: bool) -> Values:
    """Read a column whose values have the type of a field."""
    if field.depth:
        found, plain = _lists(cells, field, read)
    elif field.kind in ("integer", "decimal"):
        mark = marks.marks if marks.marks in (POINT, COMMA) else "0"
        found, plain = _numbers(cells.raw, field, mark, signed=is_claim)
        plain &= (cells.stored == TEXT) | (marks.marks != COMMA)
    elif is_claim and field.kind == "text":
        found, plain = _texts(cells)
    else:
        found, plain = constant(None, len(cells)), np.zeros(len(cells), np.bool_)
    readable = cells.stored != ABSENT
    if (plain := plain & readable).all():
        return Values(found, readable)
    rows, odd, unread = np.flatnonzero(plain), np.flatnonzero(readable & ~plain), np.flatnonzero(~readable)
    pieces = [(rows, found.take(rows)), (unread, constant(None, len(unread)))]
    if len(odd):
        each = alike(len(odd), some := cells.take(odd))
        others, are_read = _each(some.take(each.first).tolist(), field, read)
        pieces.append((odd, others.take(each.of)))
        readable[odd] = are_read.take(each.of)
    return Values(merged(len(cells), pieces), readable)


def param_field(param: Param) -> Field:
    """Give the type that a param's cells are read as. A choice is read by its own reader."""
    return Field("text" if param.kind == "choice" else param.kind, int(param.listed is not None))


def are_valid(param: Param, column: Column) -> Mask:
    """Tell which values surely are in a param's range; none may be null. Its reader has checked any but numbers."""
    if param.listed:
        lists: Lists = as_lists(column)
        valid = (lists.lengths >= param.listed.fewest) & (lists.lengths <= param.listed.most)
        if not len(items := lists.flat()):
            return np.asarray(valid)
        fine = are_valid(param._replace(listed=None), items)
        if param.listed.distinct and isinstance(items, np.ndarray) and not (items >> 6).any():
            valid &= (
                np.bitwise_count(totals(lists.lengths, 1 << items).view(np.uint64)) == lists.lengths
            )  # a repeat carries
        elif param.listed.distinct:
            owner, places = spread(packed := packed_lists(lists.lengths, items))
            starts = packed.starts.take(owner)
            fine &= ~position(Lists(starts, places - starts, items), items)[1]
        return np.asarray(valid if fine.all() else valid & (totals(lists.lengths, fine) == lists.lengths))
    valid = np.ones(len(column), np.bool_)
    if param.kind in ("integer", "decimal"):
        low, high = (param.low, param.high) if param.kind == "integer" else (param.least, param.most)
        if isinstance(column, np.ndarray) and low <= int(column.min()) and (high is None or int(column.max()) <= high):
            return valid
        valid &= numbers.signs(column, constant(low, len(column))) >= 0
        valid &= high is None or numbers.signs(column, constant(high, len(column))) <= 0
        valid &= param.places is None or equal(numbers.round_to("floor", column, param.places), column)
    return valid
