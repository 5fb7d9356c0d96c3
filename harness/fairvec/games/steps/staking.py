"""Find what the stake does in a scheme's steps (docs/odds.md#what-a-bet-pays)."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from math import isclose
from typing import cast

from fairvec.core.schemes.sampling import plain_settings
from fairvec.games.odds import Staking, random_seeds
from fairvec.games.steps.paying import ALL, PAYS, paying, stakes
from fairvec_reference import Engine, InvalidInput, Mistake
from fairvec_reference.games.steps import Steps
from fairvec_reference.inputs import Json, Seeds
from fairvec_reference.steps.syntax import identifier

MOST_ROUNDS, ENOUGH_WINS = 200, 4


def _paid_per_stake(engine: Engine, setting: Json) -> Iterator[list[float]]:
    """Play rounds on stakes of 1 and of 2, with no optional param that the payout can do without."""
    game, known = cast(Steps, engine.steps), engine.inputs.known
    program = paying(game.program, True, ALL)
    kept = {*program.named[PAYS].needs, *(name for name, is_optional in program.params.items() if not is_optional)}
    params = {name: one for name, one in engine.inputs.params(setting).items() if identifier(name) in kept}
    texts = tuple((name, str(params[name])) for name in engine.inputs.templated if name in params)
    for given in islice(random_seeds(), MOST_ROUNDS):
        seeds, paid = Seeds(given["server_seed"], given["client_seed"], int(given["nonce"]), texts), []
        with suppress(Mistake, InvalidInput, KeyError, TypeError):
            for stake in (1, 2):
                run = game.start(engine.source(seeds), seeds, params | dict.fromkeys(stakes(known), stake), program)
                paid.append(float(program.finish(run)[PAYS] or 0) / stake)
            yield paid


@lru_cache(256)
def staking(engine: Engine) -> Staking:
    """Tell from the names, and then by whether twice the stake wins twice as much."""
    if "payout" not in engine.fields or "stake" in cast(Steps, engine.steps).program.named:
        return Staking.SCALES
    if not stakes(engine.inputs.known):
        return Staking.UNKNOWN
    wins = (
        paid for setting in [*plain_settings(engine)][-1:] for paid in _paid_per_stake(engine, setting) if any(paid)
    )
    return Staking.SCALES if all(isclose(*paid) for paid in islice(wins, ENOUGH_WINS)) else Staking.SHAPES
