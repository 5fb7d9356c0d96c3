"""Compare a column of claims with what the seeds give, as `records.judge.Judge.compare` does for one."""

from collections.abc import Callable

import numpy as np

from fairvec.bulk import numbers
from fairvec.bulk.columns import Coded, Column, Lists, as_lists, groups, kind, packed_lists
from fairvec.bulk.native import Array, Mask
from fairvec.bulk.sequences import equal, ordered, truth
from fairvec.history.audit.bulk.frames import Cells
from fairvec.history.audit.bulk.values import are_null
from fairvec.history.audit.judging.rows import RowJudge
from fairvec.records.columns.cells import written
from fairvec.records.judge import BEYOND_NOISE, Agreement
from fairvec_reference.inputs import Json

AGREEMENTS = list(Agreement)
SAME, START, DIFFERENT = (AGREEMENTS.index(one) for one in (Agreement.SAME, Agreement.START, Agreement.DIFFERENT))
_UNDECIDED = -1
_BEYOND_NOISE = float(BEYOND_NOISE)


def _innermost(change: Callable[[Column], Column], column: Column, depth: int) -> Column:
    if not depth:
        return change(column)
    lists = as_lists(column)
    return packed_lists(lists.lengths, _innermost(change, lists.flat(), depth - 1)) if lists.lengths.any() else lists


def _leaves(column: Column) -> Column:
    return _leaves(as_lists(column).flat()) if kind(column) is tuple else column


class _Comparison:
    """Rules, each of which decides some of the rows that the earlier ones have left."""

    def __init__(self, judge: RowJudge, name: str, claimed: Column, computed: Column, given: Json) -> None:
        self.judge, self.name, self.field, self.given = judge, name, judge.fields[name], given
        self.claimed, self.computed, self.rows = claimed, computed, np.arange(len(claimed))
        self.found = np.full(len(claimed), _UNDECIDED, np.int8)

    def decide(self, holds: Mask, agreement: int) -> bool:
        """Give some rows their agreement, and tell whether any are left."""
        self.found[self.rows[holds]] = agreement
        if holds.any():
            left = np.flatnonzero(~holds)
            self.claimed, self.computed, self.rows = self.claimed.take(left), self.computed.take(left), self.rows[left]
        return bool(len(self.rows))

    def numbers(self) -> None:
        is_far = numbers.share_off(self.claimed, self.computed) > _BEYOND_NOISE
        if drawn := self.judge.rounds.drawn_rounding(self.field, self.given):
            claimed, computed = (numbers.round_to(drawn[0], one, drawn[1]) for one in (self.claimed, self.computed))
            to_a_step = numbers.share_off(self.claimed, numbers.round_to("half_up", self.claimed, drawn[1] + 1))
            is_far &= (to_a_step == 0) | (to_a_step > _BEYOND_NOISE)  # noise may hide which way it rounds
            is_far, is_same = is_far & equal(computed, self.computed), equal(claimed, self.computed)
            self.found[self.rows[is_far & is_same]] = SAME
            is_far &= ~is_same
        self.found[self.rows[is_far]] = DIFFERENT

    def lists(self) -> None:
        judge, depth, labels = self.judge, self.judge.engine.fields[self.field].depth, _leaves(self.computed)
        if kind(labels) not in (int, str) or kind(_leaves(self.claimed)) is not kind(labels):
            return
        if kind(labels) is str:
            known = labels.take(groups(len(labels), labels).first).tolist()

            def respelled(own: Coded) -> Coded:
                return Coded(own.codes, judge.rounds.respelled(self.field, [*own.values], known, self.given))

            self.claimed = _innermost(respelled, self.claimed, depth)
        if is_set := self.name != self.field or self.field in judge.engine.unordered:
            self.computed = _innermost(ordered, self.computed, depth - 1)
            if not self.decide(equal(self.claimed, self.computed), SAME):
                return
            self.claimed = _innermost(ordered, self.claimed, depth - 1)
        claimed, computed = as_lists(self.claimed), as_lists(self.computed)
        is_short = (claimed.lengths > 0) & (claimed.lengths < computed.lengths)
        start: Lists = computed.cut(0, np.where(is_short, claimed.lengths, computed.lengths))
        found = np.where(equal(claimed, start), np.where(is_short, START, SAME), DIFFERENT)
        may_be_joined = (claimed.lengths == 1) & (kind(labels) is str)
        self.found[self.rows] = np.where(is_short & (may_be_joined | is_set) & (depth == 1), _UNDECIDED, found)


def unrounded(claimed: Column, computed: Column, places: int, differs: Mask) -> Mask:
    """Tell which claims that differ are what `Judge` takes for the figure before its rounding."""
    found = differs & ~are_null(computed)
    if len(rows := np.flatnonzero(found)):
        claimed, computed = claimed.take(rows), computed.take(rows)
        is_near = numbers.share_off(claimed, computed) <= _BEYOND_NOISE
        found[rows] = is_near | equal(numbers.round_to("floor", claimed, places), computed)
    return found


def compare(judge: RowJudge, name: str, cells: Cells, claimed: Column, computed: Column, given: Json) -> Array:
    """Give each row's place in AGREEMENTS. `given` is the input of any one round."""
    rules, field = _Comparison(judge, name, claimed, computed, given), judge.fields[name]
    is_same = equal(claimed, computed)
    if not is_same.all() and kind(computed) is tuple:
        is_same |= are_null(claimed) & ~truth(computed)
    if rules.decide(is_same, SAME) and kind(rules.claimed) is kind(rules.computed):
        if judge.engine.fields[field].depth and kind(rules.claimed) is tuple:
            rules.lists()
        elif judge.engine.fields[field] == ("decimal", 0) and kind(rules.claimed) is int:
            rules.numbers()
    if len(rows := np.flatnonzero(rules.found == _UNDECIDED)):
        cells, computed = cells.take(rows), computed.take(rows)
        each = groups(len(rows), cells.raw, cells.stored, computed)
        pairs = zip(cells.take(each.first).tolist(), computed.take(each.first).tolist(), strict=True)
        found = (
            judge.rounds.compare(
                name, judge.reader.claimed(name, cell), {field: written(judge.engine.fields[field], value)}, given
            )
            for cell, value in pairs
        )
        rules.found[rows] = np.array([AGREEMENTS.index(one) for one in found]).take(each.of)
    return rules.found
