"""Many rounds of any steps at once, with what they pay and what their assumptions allow."""

from collections.abc import Collection, Sequence
from functools import lru_cache, reduce
from itertools import chain
from typing import cast

import numpy as np

from fairvec.bulk import numbers
from fairvec.bulk.batch import Batch
from fairvec.bulk.columns import Column, Mixed, constant, kind, merged
from fairvec.bulk.draws import Declined
from fairvec.bulk.evaluating import ArrayRounds
from fairvec.bulk.native import Array, Mask
from fairvec.bulk.sequences import chosen, equal, truth
from fairvec.games.columns import Claims, Columns, PlayedColumns, as_written
from fairvec.games.odds import Staking
from fairvec.games.steps.paying import ALL, ASSUMED, PAYS, paying, stakes
from fairvec.games.steps.staking import staking
from fairvec_reference.allowing import MAX_READINGS, linked
from fairvec_reference.games.steps import Steps
from fairvec_reference.steps.assumptions import DOUBLES_SLACK, Choices, each_choice
from fairvec_reference.steps.compiler import ASSUMES, DRAWS
from fairvec_reference.steps.program import Program, Step
from fairvec_reference.steps.syntax import identifier

_BLUR = 0.2 * float(DOUBLES_SLACK)
"""How far off a share may be that is worked out in doubles."""


@lru_cache(64)
def _prepared(game: Steps) -> tuple[Program, dict[frozenset[str], Choices]]:
    """Give the steps with no assumption worked out ahead, and room for the reading that last fitted some fields."""
    return Program([step.tree for step in game.program.steps], game.program.params, readings=True), {}


def _copied(choices: Choices) -> Choices:
    return {site: [*taken] for site, taken in choices.items()}


class _PlayedSteps(PlayedColumns):
    def __init__(self, batch: Batch, params: Columns) -> None:
        self._batch, self._params = batch, {identifier(name): column for name, column in params.items()}
        self._game = cast(Steps, batch.engine.steps)
        self._program, self._fitted = _prepared(self._game)
        self._values = values = ArrayRounds(self._program, batch, self._params).finish()
        super().__init__({name: values[identifier(name)] for name in batch.engine.fields if identifier(name) in values})

    def _again(
        self, program: Program, steps: Sequence[Step], rows: Array, changed: Columns, choices: Choices | None = None
    ) -> ArrayRounds:
        """Run some steps again on some rows. A changed value that is None is taken away."""
        read = frozenset().union(*(step.reads | step.needs for step in steps))
        given = {name: one.take(rows) for name, one in self._values.items() if name in read} | dict(changed)
        rounds = ArrayRounds(
            program, self._batch.take(rows), {name: one for name, one in given.items() if one is not None}
        )
        rounds.choices = choices
        try:
            rounds.finish(steps)
        except Declined as declined:
            raise Declined(rows[declined.rounds]) from None
        return rounds

    def pays(self) -> Column:
        """Run again what rests on money, without its roundings and for a stake of 1, or else for those given."""
        size, pays_out = len(self._batch), "payout" in self._batch.engine.fields
        scales = staking(self._batch.engine) is not Staking.SHAPES
        program, money = paying(self._program, pays_out, ALL if scales else ASSUMED), stakes(self._program.params)
        unit = ["stake"] * (scales and "stake" in money)
        sides = [self._params[name] for name in money if name not in unit and name in self._params]
        staked, is_unit = reduce(numbers.add, sides, np.zeros(size, np.int64)), bool(unit) or not (pays_out and money)
        rows, others = (np.flatnonzero(truth(staked) == has) for has in (not is_unit, is_unit))
        if not len(rows):
            return constant(None, size)
        changed: Columns = {name: constant(1, len(rows)) for name in unit}
        changed = {**changed, "max_profit": None} if changed and self._program.params.get("max_profit") else changed
        unrounded = ["multiplier"] * ("multiplier" in self.fields and bool(self._game.assuming("multiplier")))
        shown = {identifier(name) for name in self.fields} - {"payout", "multiplier"}
        needed, moved = program.named[PAYS].rests_on - shown | {PAYS}, {PAYS, *money, *changed, *unrounded}
        steps = [step for step, _ in program.varying if step.name in needed and moved & {step.name, *step.rests_on}]
        if any(DRAWS in step.reads for step in steps):
            steps = [step for step, _ in program.varying]
        if (paid := self._again(program, steps, rows, changed).values.find(PAYS)) is None:
            return constant(None, size)
        if isinstance(paid, Mixed) or kind(paid) is type(None):  # None pays nothing
            paid = chosen(truth(paid), paid, constant(0, len(rows)))
        paid = as_written(paid) if is_unit else numbers.divide(as_written(paid), staked.take(rows))
        return merged(size, [(rows, paid), (others, constant(None, len(others)))] if len(others) else [(rows, paid)])

    def _fits(self, claims: Claims, rows: Array, reading: ArrayRounds) -> tuple[Mask, Mask]:
        """Tell which rows surely have the fields of a reading, and which perhaps do."""
        surely, perhaps = np.ones((2, len(rows)), np.bool_)
        for field, (claimed, differs) in claims.items():
            claimed, value = claimed.take(rows), as_written(reading.values.own[identifier(field)])
            same = equal(claimed, value) | ~differs.take(rows)
            off = numbers.share_off(claimed, value) if self._game.fields[field] == ("decimal", 0) else np.inf
            surely &= same | (off < reading.slack - _BLUR)
            perhaps &= same | (off < np.maximum(reading.slack, float(DOUBLES_SLACK)) + _BLUR)
        return surely, perhaps

    def excused(self, claims: Claims) -> tuple[Mask, Mask]:
        allowed, ruled_out = np.ones(len(self._batch), np.bool_), np.zeros(len(self._batch), np.bool_)
        assuming = [step for step, _ in self._program.varying if ASSUMES in step.rests_on]
        if any(DRAWS in step.reads for step in assuming):
            return ruled_out, ruled_out
        for fields in map(frozenset, linked(self._game, claims)):
            own, names = {field: claims[field] for field in fields}, {*map(identifier, fields)}
            names = names.union(*(self._program.named[name].rests_on for name in names))
            if ASSUMES in names:  # a reading must also pass the requires
                names = names.union([""], *(step.rests_on for step in assuming if not step.name))
            steps, perhaps = [step for step in assuming if step.name in names], np.zeros_like(ruled_out)
            rows = np.flatnonzero(np.any([differs for _, differs in own.values()], axis=0) & ~ruled_out)
            for made, choices in enumerate(chain([_copied(self._fitted.get(fields, {}))], each_choice())):
                if not (steps and len(rows)) or made == MAX_READINGS:
                    perhaps |= made == MAX_READINGS
                    break
                fits, near = self._fits(own, rows, self._again(self._program, steps, rows, {}, choices))
                if 2 * fits.sum() > len(rows):
                    self._fitted[fields] = _copied(choices)
                perhaps[rows[near]], rows = True, rows[~fits]
            allowed[rows], ruled_out[rows] = False, ~perhaps[rows]
        return allowed, ruled_out


def play(batch: Batch, params: Columns, wanted: Collection[str]) -> PlayedColumns:
    return _PlayedSteps(batch, params)
