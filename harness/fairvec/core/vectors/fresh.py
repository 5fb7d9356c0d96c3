"""Seeded fresh inputs for `round`, odd ones among them."""

import string
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from random import Random
from typing import cast

from fairvec.core.schemes.catalogue import salt_of
from fairvec.core.schemes.dependence import refuses_by_draws
from fairvec.core.vectors.bets import fresh_params, varied
from fairvec_reference import Engine, InvalidInput, Mistake
from fairvec_reference.inputs import MAX_NONCE, Json
from fairvec_reference.steps.values import Run

ODD_SHARE = 0.25
ROUNDS_A_BATCH = 8
"""How many rounds in a row share seeds and params, as a player's do."""
AIMED_SHARE = 0.17
"""Of the rounds with a bet, those that are played again with one that is chosen with the draws in view."""
TRIES = 8

_PLAIN = string.ascii_letters + string.digits
_PIECES = (
    *" \t\n\0\u00a0\ufeff\u2028:-,|+&'\"\\",
    *("\r\n", "%20", "<b>", "%d", "%s", "{0}", "{nonce}", "$&", "$1", "0", "007", "1e3", "null", "NA", "0x1f", "FF"),
    *("é", "e\u0301", "ß", "İ", "１２", "ちんちろ", "🎲", "𝟘"),
)
_LENGTHS = (0, 1, 31, 32, 47, 50, 51, 52, 55, 56, 59, 60, 63, 64, 65, 119, 127, 128, 129, 300)
_NONCE_EDGES = (0, 10**3, 10**6, 2**31, 2**32, 2**53, 2**63, MAX_NONCE)


class RoundPlayer:
    """Plays rounds, and remembers the last."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._given: Json | None = None
        self._played: tuple[Json, Json] | None = None

    def play(self, given: Json) -> tuple[Json, Json] | None:
        """Give the value of each step, and the outcome; None if the input is refused."""
        if given is not self._given:
            engine = self.engine
            try:
                values = engine.trace(given) if engine.steps else engine.round(given)
                self._played = values, engine.steps.outcome(cast(Run, values)) if engine.steps else values
            except InvalidInput:
                self._played = None
            except Mistake as mistake:
                raise engine.blame(mistake, given) from None
            self._given = given
        return self._played


def _text(random: Random, length: int) -> str:
    return "".join(random.choices(_PLAIN, k=length))


def _seed(random: Random, name: str, is_hex: bool) -> str:
    if random.random() >= ODD_SHARE / 2:
        return random.randbytes(32).hex() if is_hex or name == "server_seed" else _text(random, random.randint(4, 20))
    if is_hex:
        digits = random.randbytes(random.choice(_LENGTHS)).hex()
        return random.choice((digits, digits.upper(), f"00{digits}"))
    if random.random() < 0.4:
        return _text(random, random.choice(_LENGTHS))
    pieces = (
        random.choice(_PIECES) if random.random() < 0.6 else _text(random, 3) for _ in range(random.randint(1, 4))
    )
    return "".join(pieces)


def _nonce(random: Random) -> str:
    odd = random.random() / ODD_SHARE
    if odd >= 1:
        return str(random.getrandbits(12))
    if odd < 0.1:
        return random.choice(("00", "+", "0")) + str(random.getrandbits(8))
    if odd < 0.5:
        return str(min(max(random.choice(_NONCE_EDGES) + random.randint(-2, 2), 0), MAX_NONCE))
    return str(random.getrandbits(random.randint(13, 64)))


def random_seeds(random: Random, engine: Engine) -> Json:
    """Choose the seeds and the nonce of a round as a real game has them."""
    client_bytes = 32 if "client_seed" in hex_inputs(engine) else 8
    seeds = {"server_seed": random.randbytes(32).hex(), "client_seed": random.randbytes(client_bytes).hex()}
    return {name: seeds.get(name) or str(random.randint(1, 999)) for name in engine.inputs.names}


def live_seeds(random: Random, engine: Engine) -> Json:
    """Choose seeds with the salt of the scheme's chain, if it has one: many engines can play no other."""
    return random_seeds(random, engine) | salt_of(engine)


def with_params(given: Json, params: Json) -> Json:
    """Add params to an input, leaving the key out if there are none."""
    params = given.get("params", {}) | params
    return given | {"params": params} if params else given


@lru_cache(maxsize=8)
def hex_inputs(engine: Engine) -> frozenset[str]:
    """Name the seeds that must be hex, whether a template decodes them or a step does."""
    names = set(engine.hashing.hex_inputs)
    if read := set(engine.game.reads_inputs) - {"nonce"}:
        random, required = Random(0), [name for name, param in engine.inputs.known.items() if param.required]
        seeds = {name: "1" if name == "nonce" else random.randbytes(32).hex() for name in engine.inputs.names}
        given = with_params(seeds, fresh_params(random, engine, required, {}))
        names |= {name for name in read if not RoundPlayer(engine).play(given | {name: _text(random, 64)})}
    return frozenset(names)


def fresh_bet(random: Random, engine: Engine, *, odd: bool = False) -> Json:
    """Choose a whole bet, none, or some of the params that may be left out."""
    known = engine.inputs.known.values()
    required = [param.name for param in known if param.required]
    share = random.choice((0, 0.5, 1, 1, 1))
    names = [param.name for param in known if random.random() < (share if param.default is None else max(share, 0.9))]
    with suppress(InvalidInput):
        return fresh_params(random, engine, [*required, *names], {}, odd=odd, tries=2000 if share == 1 else 20)
    return fresh_params(random, engine, required, {})


def _aimed(random: Random, player: RoundPlayer, given: Json) -> Iterator[Json]:
    """Yield a round again with its bet chosen in view of the draws, so that ties and large wins are common."""
    if not (played := player.play(given)):
        return
    bets, values = [given["params"]], list(played[0].values())
    for _ in range(3):
        bets.append(varied(random, player.engine, bets[-1], values, 3))
    others = (given | {"params": bet} for bet in reversed(bets) if bet != bets[0])
    yield from islice(filter(player.play, others), 1)


def fresh_rounds(
    engine: Engine, seed: int, *, odd_amounts: bool = True, player: RoundPlayer | None = None
) -> Iterator[Json]:
    """Yield inputs without end; the same seed gives the same inputs. Share a `player` to play each only once."""
    random, in_hex, player = Random(f"{engine.id}/{seed}"), hex_inputs(engine), player or RoundPlayer(engine)
    names, has_nonce = [name for name in engine.inputs.names if name != "nonce"], "nonce" in engine.inputs.names
    must_fit = refuses_by_draws(engine)
    while True:
        seeds: Json = {name: _seed(random, name, name in in_hex) for name in names}
        params = fresh_bet(random, engine, odd=odd_amounts and random.random() < ODD_SHARE / 2)
        for _ in range(ROUNDS_A_BATCH if has_nonce else 1):
            played = seeds | {"nonce": _nonce(random)} if has_nonce else seeds
            given = played | {"params": params} if params else played
            for _ in range(TRIES * must_fit):  # such as moves, which only some cards allow
                if player.play(given):
                    break
                given = with_params(played, fresh_bet(random, engine))
            yield given
            if "params" in given and random.random() < AIMED_SHARE:
                yield from _aimed(random, player, given)
