"""Play many rounds of any kind of game at once, with the `[bulk]` extra.

Each part raises `Declined` for rounds that it leaves to the reference, and `TooLarge` for a batch to be halved.
"""

import ast
from collections.abc import Collection, Mapping
from typing import cast

import numpy as np

from fairvec.bulk.batch import Batch
from fairvec.bulk.columns import Column, Mixed, as_lists, constant, kind, merged, packed_lists, split
from fairvec.bulk.draws import Declined
from fairvec.bulk.native import Mask
from fairvec.bulk.numbers import shortest
from fairvec.bulk.operations import apply
from fairvec.bulk.sequences import equal
from fairvec.games import part
from fairvec_reference.steps.functions import ROUNDINGS

Columns = Mapping[str, Column]
Claims = Mapping[str, tuple[Column, Mask]]
"""By field: what is claimed, and the rows in which that differs from the scheme's answer."""


class PlayedColumns:
    """The fields of some rounds, less those that are absent. This one serves a game whose `multiplier` is its pay."""

    def __init__(self, fields: Columns) -> None:
        self.fields = fields

    def pays(self) -> Column:
        """Give what `odds.pays` does, for a scheme that has a bet."""
        return self.fields["multiplier"]

    def excused(self, claims: Claims) -> tuple[Mask, Mask]:
        """Tell in which rows `Engine.allows` surely allows all the claims that differ, and in which it surely won't."""
        differs = np.any([rows for _, rows in claims.values()], axis=0)
        return ~differs, differs


def as_written(column: Column) -> Column:
    """Turn each double into the decimal that an outcome has for it."""
    if isinstance(column, Mixed):
        return merged(len(column), [(rows, as_written(part)) for rows, part in split(column)])
    if (
        kind(column) is tuple
        and kind((lists := as_lists(column)).items) in (float, tuple, Mixed)
        and lists.lengths.any()
    ):
        return packed_lists(lists.lengths, as_written(lists.flat()))
    return shortest(column) if kind(column) is float else column


def with_money(batch: Batch, params: Columns, fields: Columns) -> PlayedColumns:
    """Add the payout of a scheme that has `money` (docs/spec/stream.md#money)."""
    money, rounds = batch.engine.money, np.arange(len(batch))
    if not money or "stake" not in params:
        return PlayedColumns(fields)
    stake, places = params["stake"], params.get("decimals", constant(money.default_places, len(batch)))
    if not (fits := equal(apply("floor", [stake, places], rounds), stake)).all():
        raise Declined(rounds[~fits])
    amount = apply(ast.Mult, [stake, fields["multiplier"]], rounds)
    if "max_profit" in params:
        amount = apply("min", [amount, apply(ast.Add, [stake, params["max_profit"]], rounds)], rounds)
    rounding = next(name for name, way in ROUNDINGS.items() if way == money.rounding)
    return PlayedColumns({**fields, "payout": apply(rounding, [amount, places], rounds)})


def play(batch: Batch, params: Columns, wanted: Collection[str]) -> PlayedColumns:
    """Play rounds under params that are valid one by one, defaults included. Fields not `wanted` may be left out."""
    return cast(PlayedColumns, part(batch.engine, "columns").play(batch, params, wanted))
