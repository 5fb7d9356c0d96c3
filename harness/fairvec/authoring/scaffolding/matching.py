"""Find the scheme that gives the rounds of the user's code, and where each of its fields is in their result."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from random import Random
from typing import NamedTuple

from fairvec.authoring.scaffolding.playing import Player
from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme, bundled_ids, load_scheme, salt_of
from fairvec.core.text import show
from fairvec.engines.bindings.results import as_field
from fairvec.history.identify.asking import identify_engine
from fairvec.history.identify.multipliers import spreads_as_a_multiplier
from fairvec.history.identify.search import starting_points
from fairvec_reference import Engine, InvalidInput, Mistake
from fairvec_reference.compare import SORTED, as_number, base_name, differences
from fairvec_reference.inputs import Json

FIRST_ROUNDS = 40
MOST_PARTS = 3
HASH_LENGTH = 32
BEYOND_LUCK = 10
"""A scheme that gives so many different results of the first rounds is the one meant, though it fails the others."""

Played = Sequence[tuple[Json, Json]]
"""Each round's input, and the parts of its result."""


class Match(NamedTuple):
    """A definition, the scheme that it is if it is known as it is, and each field's expression."""

    definition: Json
    known: Scheme | None
    outcome: dict[str, str]
    fits: bool = True
    unfixed: Sequence[str] = ()
    salt: str = ""
    nearly: str = ""
    """How a known scheme that gives most of the rounds differs."""


class _Likeness(NamedTuple):
    """How many rounds, and how many different values, a part of the result shares with a field."""

    rounds: int
    values: int
    field: str
    path: str


_UNLIKE = _Likeness(0, 0, "", "")


def _likenesses(engine: Engine, played: Played, salt: Json) -> Iterator[_Likeness]:
    rounds = []
    for given, parts in played:
        params = {name: value for name, value in given.get("params", {}).items() if name in engine.inputs.known}
        with suppress(InvalidInput):
            rounds.append((engine.round(given | {"params": params} | salt), parts))
    for (name, field), path in product(engine.fields.items(), played[0][1]):
        with suppress(Mistake):
            pairs = [(one[name], as_field(field, got.get(path))) for one, got in rounds if name in one]
            for claim in (name, name + SORTED)[: 1 + (field.depth == 1)]:
                alike = [right for right, got in pairs if not differences(engine.fields, {claim: right}, {name: got})]
                yield _Likeness(len(alike), len(set(map(repr, alike))), claim, path)


def _outcome(engine: Engine, played: Played, salt: Json) -> dict[str, str]:
    """Bind each field to the first part of the result that has its value in every round, if that varies."""
    outcome: dict[str, _Likeness] = {}
    for one in _likenesses(engine, played, salt):
        if one.rounds == len(played) and one.values > 1:
            outcome.setdefault(base_name(one.field, engine.fields), one)
    return {one.field: one.path for one in outcome.values()}


def _difference(scheme: Scheme, like: _Likeness, player: Player, salt: Json) -> str:
    """Say in how many of all the rounds played a scheme gives another result, if it gives most."""
    played = [(given, {like.path: parts.get(like.path)}) for given, parts in player.played.values()]
    alike = max(one.rounds for one in _likenesses(scheme.engine, played, salt) if one.field == like.field)
    if not len(played) / 2 < alike < len(played):
        return ""
    return f"Your engine differs from {scheme.id} in only {len(played) - alike:,} of {len(played):,} rounds"


def _first_rounds(player: Player, settings: Sequence[Json]) -> Played:
    random = Random(1)
    for nonce in range(1001, 1001 + FIRST_ROUNDS):
        seeds = {"server_seed": random.randbytes(32).hex(), "client_seed": random.randbytes(8).hex()}
        player.play(seeds | {"nonce": str(nonce), "params": random.choice(settings)})
    return list(player.played.values())


def _varying(played: Played) -> list[str]:
    """Name the parts of a result that change from round to round, and are no hash or input; yes or no comes last."""
    first = played[0][1]
    paths = [
        path
        for path, value in first.items()
        if len({repr(parts.get(path)) for _, parts in played}) > 1
        and not (isinstance(value, str) and len(value) >= HASH_LENGTH)
        and not all(str(parts.get(path)) in map(str, (given | given["params"]).values()) for given, parts in played)
    ]
    if not paths:
        raise FairvecError(f"no part of the result changes: {show(first, 400)}", hint="Name the outcome with --result")
    return sorted(paths, key=lambda path: isinstance(first[path], bool))


def match(
    player: Player,
    settings: Sequence[Json],
    used: Sequence[Scheme],
    like: Sequence[str],
    salt: Json,
    tell: Callable[[str], None],
) -> Match:
    """Try the schemes that the project uses, then search for one, and else take the nearest.

    Code that is given no client seed has `salt` in it, if that is not empty, or else perhaps a known scheme's.
    """
    played = _first_rounds(player, settings)
    paths = [player.result] if player.result else _varying(played)
    played = [(given, {path: parts.get(path) for path in dict.fromkeys([*paths, *parts])}) for given, parts in played]

    def salt_in(scheme: Scheme) -> Json:
        return {} if "client_seed" in player.inputs else salt or salt_of(scheme.engine)

    schemes = [*used, *(one for one in starting_points(like) if one.bundled)]
    pairs = ((one, scheme) for scheme in schemes for one in _likenesses(scheme.engine, played, salt_in(scheme)))
    varying = [(one, scheme) for one, scheme in pairs if one.path in paths and one.values > 1]
    best, nearest = max(varying, key=lambda pair: pair[0].rounds * pair[0].values, default=(_UNLIKE, None))
    meant = nearest if best.values >= BEYOND_LUCK else None
    salt = salt_in(meant) if meant else salt
    if nearest and best.rounds == len(played):
        if nearest in used and salt.items() <= salt_of(nearest.engine).items():
            return Match(nearest.definition, nearest, _outcome(nearest.engine, played, salt))
        paths.sort(key=lambda path: path != best.path)
        like = [nearest.argument] if salt else like  # several operators have one formula, and a salt each
    for path in [one for one in paths if " - 1" not in one or one == best.path][:MOST_PARTS]:
        tell(f"Looking for a scheme that gives {path}")

        def ask(given: Json, path: str = path) -> Json | None:
            name = best.field.removesuffix(SORTED) if meant and best.path == path else "result"
            return salt | {name: parts[path]} if path in (parts := player.play(given)) else None

        if (found := identify_engine(ask, settings, like, None, player.inputs)).fits:
            fit = found.fits[0]
            known = load_scheme(fit.like) if fit.like in bundled_ids() and not fit.changes else None
            outcome = _outcome(known.engine if known else Engine(fit.definition), played, salt)
            outcome |= {} if fit.field + SORTED in outcome else {fit.field: path}
            nearly = _difference(meant, best, player, salt) if meant and not known else ""
            return _salted(Match(fit.definition, known, outcome, unfixed=found.unfixed, nearly=nearly), salt)
    if meant:
        return _salted(Match(meant.definition, meant, {best.field: best.path}, fits=False), salt)
    if not (salt or player.inputs):
        tell("If your code has a salt in it, give that with --salt")
    game, field = _resembled([parts[paths[0]] for _, parts in played], player.inputs)
    start = starting_points(like or [game])[0]
    field = field if field in start.engine.fields else next(iter(start.engine.fields))
    return _salted(Match(start.definition, None, {field: paths[0]}, fits=False), salt)


def _resembled(results: Sequence[object], inputs: Sequence[str]) -> tuple[str, str]:
    """Name the starting point, and its field, whose results look most like these."""
    numbers = sorted(one for result in results if (one := as_number(result, from_text=True)) is not None)
    if isinstance(results[0], list):
        return "mines", "tiles"
    if len(set(map(repr, results))) <= len(results) / 4:
        return "prizes", "multiplier" if numbers else "prize"
    if "nonce" not in inputs:
        return "crash", "multiplier"
    return ("limbo", "multiplier") if numbers and spreads_as_a_multiplier(numbers) else ("dice", "roll")


def _salted(found: Match, salt: Json) -> Match:
    """Make it a scheme of the user's own, with their salt, unless it is a known one that has that salt."""
    if found.known and salt.items() <= salt_of(found.known.engine).items():
        return found._replace(unfixed=())
    return found._replace(known=None, salt=salt.get("client_seed", ""))
