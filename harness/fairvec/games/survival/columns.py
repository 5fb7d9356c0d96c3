"""Many rounds of a step game at once."""

from collections.abc import Collection
from typing import Any, cast

import numpy as np

from fairvec.bulk.batch import Batch
from fairvec.bulk.columns import packed_lists
from fairvec.bulk.draws import Stream
from fairvec.bulk.operations import by_reference
from fairvec.games.columns import Columns, PlayedColumns, with_money
from fairvec_reference.games.survival import Survival


def play(batch: Batch, params: Columns, wanted: Collection[str]) -> PlayedColumns:
    game, rounds = cast(Survival, batch.engine.game), np.arange(len(batch))
    counts = np.full(len(batch), game.steps)
    values: Any = Stream(batch).draw(rounds, np.full(len(batch), game.size - 1, np.uint64), counts).view(np.int64)
    reached = np.logical_and.accumulate(np.reshape(game.survives(values), (-1, game.steps)), axis=1).sum(axis=1)
    multiplier = by_reference(game.multiplier, [reached, params["exit_step"]], rounds)
    return with_money(
        batch, params, {"values": packed_lists(counts, values), "reached": reached, "multiplier": multiplier}
    )
