"""Play attempts on arrays, and tell in which an expression has a value that is looked for, or a mutant shows."""

import ast
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from fairvec.bulk.batch import Batch
from fairvec.bulk.columns import Column, constant
from fairvec.bulk.draws import Declined
from fairvec.bulk.evaluating import ArrayRounds, Scope
from fairvec.bulk.native import Array
from fairvec.bulk.numbers import roughly
from fairvec.bulk.operations import REFERRED
from fairvec.bulk.sequences import equal, truth
from fairvec.bulk.strings import TooLarge
from fairvec_reference.steps.program import Program, Step
from fairvec_reference.steps.values import Value

AN_OPERATION, A_ROW, A_DRAW, A_REFERRAL = 30, 0.012, 0.1, 6
"""About how many microseconds each takes."""
RETRIES, MOST_RUNG = 4, 3


class _Played(NamedTuple):
    rows: Array
    values: dict[str, Column]
    rung: list[int]


class _Alarmed(ArrayRounds):
    def __init__(
        self, program: Program, batch: Batch, given: Mapping[str, Column], signs: Mapping[ast.AST, Sequence[Value]]
    ) -> None:
        super().__init__(program, batch, given)
        self._signs, self.rung = signs, set[int]()

    @property
    def effort(self) -> float:
        return AN_OPERATION * self._operations + A_ROW * self._work + A_DRAW * int(self.stream.drawn.sum())

    def _value(self, node: ast.expr | None, scope: Scope) -> Column:
        found = super()._value(node, scope)
        for sign in self._signs.get(node, ()) if node else ():
            shows = truth(found) == sign if type(sign) is bool else equal(found, constant(sign, len(found)))
            self.rung.update(scope.rounds[shows][:MOST_RUNG].tolist())
        return found


class ArrayScan:
    """Some attempts, with the values of the steps that were kept. A round that arrays decline is dropped."""

    def __init__(self, program: Program, batch: Batch, signs: Mapping[ast.AST, Sequence[Value]] = {}) -> None:
        self._program, self._batch, self._signs = program, batch, signs
        self._rows, self._values, self.effort = np.arange(len(batch)), dict[str, Column](), 0.0

    def __len__(self) -> int:
        return len(self._rows)

    def _run(self, program: Program, steps: Sequence[Step], params: Mapping[str, Value]) -> _Played:
        rows, referred, rung = np.arange(len(self)), REFERRED.get(), set[int]()
        kept = self._values.keys() - program.constants.keys() - {step.name for step in steps}
        values: dict[str, Column] = {}
        for _ in range(RETRIES):
            if not len(rows) or values:
                break
            given = {
                name: self._values[name].take(rows) if len(rows) < len(self) else self._values[name] for name in kept
            }
            given |= {name: constant(one, len(rows)) for name, one in params.items()}
            rounds, played = _Alarmed(program, self._batch.take(self._rows[rows]), given, self._signs), rows
            try:
                values = rounds.finish(steps)
            except Declined as declined:
                rows = np.delete(rows, declined.rounds)
            except TooLarge:
                rows = rows[: len(rows) // 4]
            self.effort += rounds.effort
            rung.update(self._rows[played[sorted(rounds.rung)]].tolist())
        self.effort += A_REFERRAL * (REFERRED.get() - referred)
        return _Played(rows if values else rows[:0], values, sorted(rung))

    def play(self, steps: Sequence[Step], params: Mapping[str, Value], *, keep: bool = False) -> list[int]:
        """List the rows that show a sign, and perhaps keep the values for what is played next."""
        played = self._run(self._program, steps, params)
        if keep:
            self._rows, self._values = self._rows[played.rows], played.values
        return played.rung

    def highest(self, name: str) -> list[int]:
        """List the row in which a kept step has its highest number, if any row is left."""
        return [int(self._rows[np.nan_to_num(roughly(self._values[name])).argmax()])] if name in self._values else []

    def differing(self, program: Program, steps: Sequence[Step], name: str) -> list[int]:
        """List the first rows in which some steps of another program give a kept step another value."""
        rows, values, _ = self._run(program, steps, {})
        if name not in values.keys() & self._values.keys():
            return []
        return list(self._rows[rows[~equal(values[name], self._values[name].take(rows))]][:MOST_RUNG].tolist())
