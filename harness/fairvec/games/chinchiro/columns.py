"""Many rounds of Chinchiro at once. The reference names the hand of each throw, and pays each pair of hands."""

from collections.abc import Collection
from functools import lru_cache
from itertools import product
from typing import cast

import numpy as np

from fairvec.bulk.batch import Batch
from fairvec.bulk.columns import Column, Lists, column_of, packed_lists
from fairvec.bulk.draws import Stream
from fairvec.bulk.native import Array
from fairvec.games.columns import Columns, PlayedColumns, with_money
from fairvec_reference.games.chinchiro import DICE, FACES, NONE, Chinchiro, Hand, Turn


@lru_cache(64)
def _tables(game: Chinchiro) -> tuple[list[Hand], Array, Column]:
    """List the hands, NONE first, and give the hand of each throw and the pay of each pair of hands."""
    thrown = [game.classify(dice) for dice in product(range(1, FACES + 1), repeat=DICE)]
    hands = list(dict.fromkeys([NONE, *thrown]))
    pays = [game.multiplier(one, other if game.player_throws(one) else None) for one, other in product(hands, repeat=2)]
    return hands, np.array([hands.index(hand) for hand in thrown]), column_of(pays)


def play(batch: Batch, params: Columns, wanted: Collection[str]) -> PlayedColumns:
    game, mapping, rounds = cast(Chinchiro, batch.engine.game), batch.engine.mapping, np.arange(len(batch))
    (hands, hand_of, pays), stream, draws = _tables(game), Stream(batch), len(game.sizes({}))
    if skips := not mapping.continuous and not mapping.rejects:  # then only the dice that are thrown need be drawn
        values = np.empty((len(batch), draws), np.int64)
    else:
        drawn = stream.draw(rounds, np.full(len(batch), FACES - 1, np.uint64), np.full(len(batch), draws))
        values = drawn.view(np.int64).reshape(-1, draws)
    fields: dict[str, Column] = {}

    def turn(side: str, rows: Array, first: int) -> Array:
        hand, throws = np.zeros((2, len(batch)), np.int64)
        for start in range(first, first + game.attempts * DICE, DICE):
            dice = stream.at(rows, start, DICE, FACES) if skips else values[rows, start : start + DICE].T
            if f"{side}_throws" in wanted:
                values[rows, start : start + DICE] = dice.T
                throws[rows] += 1
            hand[rows] = made = hand_of.take((dice[0] * FACES + dice[1]) * FACES + dice[2])
            if not len(rows := rows.compress(made == 0)):
                break
        if f"{side}_throws" in wanted:
            each = packed_lists(np.full(values.size // DICE, DICE), values.ravel() + game.lowest)
            fields[f"{side}_throws"] = Lists((rounds * draws + first) // DICE, throws, each)
        return hand

    dealer = turn("dealer", rounds, 0)
    is_open = np.array([game.player_throws(hand) for hand in hands]).take(dealer)
    player = turn("player", np.flatnonzero(is_open), game.player_start(Turn([], NONE)))
    for side, hand in (("dealer", dealer), ("player", np.where(is_open, player, len(hands)))):
        for name, each in zip((f"{side}_hand", f"{side}_point"), zip(*hands, strict=True), strict=True):
            fields |= {name: column_of([*each, None]).take(hand)} if name in wanted else {}
    return with_money(batch, params, fields | {"multiplier": pays.take(dealer * len(hands) + player)})
