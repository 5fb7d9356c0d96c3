"""Play attempts on arrays, and tell in which of them an expression has a value that is looked for."""

import ast
from collections.abc import Mapping, Sequence

import numpy as np

from fairvec.bulk.batch import Batch
from fairvec.bulk.columns import Column, constant
from fairvec.bulk.draws import Declined
from fairvec.bulk.evaluating import ArrayRounds, Scope
from fairvec.bulk.operations import REFERRED
from fairvec.bulk.sequences import equal, truth
from fairvec.bulk.strings import TooLarge
from fairvec_reference.steps.program import Program, Step
from fairvec_reference.steps.values import Value

AN_OPERATION, A_ROW, A_DRAW, A_REFERRAL = 30, 0.012, 0.1, 6
"""About how many microseconds each takes."""
RETRIES, MOST_RUNG = 4, 3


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
    """Some attempts, with the steps that have been played for all bets. A round that arrays decline is dropped."""

    def __init__(self, program: Program, batch: Batch, signs: Mapping[ast.AST, Sequence[Value]]) -> None:
        self._program, self._batch, self._signs = program, batch, signs
        self._rows, self._values, self.effort = np.arange(len(batch)), dict[str, Column](), 0.0

    def play(self, steps: Sequence[Step], params: Mapping[str, Value] | None = None) -> list[int]:
        """List the rows that show a sign. With no params, the values are kept for the bets that follow."""
        rows, referred, rung = np.arange(len(self._rows)), REFERRED.get(), set[int]()
        for _ in range(RETRIES):
            is_whole = len(rows) == len(self._rows)
            given = {name: one if is_whole else one.take(rows) for name, one in self._values.items()}
            given |= {name: constant(one, len(rows)) for name, one in (params or {}).items()}
            rounds, played = _Alarmed(self._program, self._batch.take(self._rows[rows]), given, self._signs), rows
            try:
                values = rounds.finish(steps)
            except Declined as declined:
                rows, values = np.delete(rows, declined.rounds), None
            except TooLarge:
                rows, values = rows[: len(rows) // 4], None
            self.effort += rounds.effort
            rung.update(self._rows[played[sorted(rounds.rung)]].tolist())
            if values is not None or not len(rows):
                break
        self.effort += A_REFERRAL * (REFERRED.get() - referred)
        if params is None:
            self._rows, self._values = (self._rows[rows], values) if values is not None else (rows[:0], {})
        return sorted(rung)

    def __len__(self) -> int:
        return len(self._rows)
