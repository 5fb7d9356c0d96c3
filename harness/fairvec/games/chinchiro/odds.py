"""The odds of Chinchiro, with the tables that break its return down."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import cast

from fairvec.core.figures import amount, fraction, percent, table
from fairvec.games import listed
from fairvec.games.listed import pay_chances, pays
from fairvec.games.odds import Figures, OwnFigures, SharedWork
from fairvec_reference import Engine
from fairvec_reference.games.chinchiro import FACES, Chinchiro, Hand
from fairvec_reference.inputs import Params
from fairvec_reference.maths.chances import total
from fairvec_reference.maths.odds import THROWS, ChinchiroOdds, cases, chinchiro_odds, throw_chances, turn_chances

__all__ = ["feature", "pay_chances", "pays", "price"]

feature = partial(listed.field_feature, "multiplier")


def _hands(game: Chinchiro, odds: ChinchiroOdds) -> str:
    rows = [(hand, odds.throw[hand], odds.turn[hand]) for hand in odds.throw]
    point = Hand("point", 1)
    each = "  each point", throw_chances(game)[point], turn_chances(game)[point]
    rows.insert(list(odds.throw).index("point") + 1, each)
    return table(
        ("hand", f"of {len(THROWS)} throws", "in one throw", f"after {game.attempts} attempts", ""),
        [(hand, throw * len(THROWS), percent(throw), percent(turn), fraction(turn)) for hand, throw, turn in rows],
        "<>>><",
    )


def _branches(game: Chinchiro, odds: ChinchiroOdds) -> str:
    branches: dict[str, list[str]] = {}
    for hand in odds.turn:
        pays = amount(game.dealer_pays[hand]) if hand in game.dealer_pays else "the player throws"
        branches.setdefault(pays, []).append(hand)
    rows = []
    for pays, hands in branches.items():
        chance, share = total(odds.turn[hand] for hand in hands), total(odds.dealer_share[hand] for hand in hands)
        rows.append((", ".join(hands), pays, percent(chance), fraction(chance), percent(share), fraction(share)))
    player = ", ".join(f"{hand} {amount(pays, 0)}" for hand, pays in game.player_pays.items())
    header = ("dealer ends with", "multiplier", "chance", "", "share of return", "")
    return f"{table(header, rows, '<>><><')}\nThe player's throw pays: {player}."


def _points(odds: ChinchiroOdds) -> str:
    rows = list(zip(map(str, range(1, FACES + 1)), odds.point_wins, odds.point_returns, strict=True))
    rows.append(("mean", total(odds.point_wins) / FACES, total(odds.point_returns) / FACES))
    return table(
        ("dealer's point", "player wins", "", "return", ""),
        [(point, percent(wins), fraction(wins), percent(paid), fraction(paid)) for point, wins, paid in rows],
        "<><><",
    )


def price(engine: Engine, params: Params, targets: Sequence[Fraction], shared: SharedWork) -> Figures:
    game = cast(Chinchiro, engine.game)
    odds = chinchiro_odds(game, cases(game, params))
    tables = [_hands(game, odds), _branches(game, odds), _points(odds)]
    returns = {str(point): paid for point, paid in enumerate(odds.point_returns, 1)}
    breakdown = OwnFigures(odds._asdict(), tables, "dealer's point", returns)
    return replace(listed.price(engine, params, targets, shared), breakdown=breakdown)
