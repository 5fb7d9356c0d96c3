"""Find the scheme that gives the rounds of the user's code, and where each of its fields is in their result."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from random import Random
from typing import NamedTuple

from fairvec.authoring.scaffolding.playing import Player
from fairvec.authoring.scaffolding.watching import salt_among, watched_recipes
from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme, bundled_ids, load_scheme, salt_of
from fairvec.core.schemes.sampling import plain_values
from fairvec.core.text import show
from fairvec.engines.bindings.results import as_field
from fairvec.history.identify.asking import Asker
from fairvec.history.identify.drafts import Draft
from fairvec.history.identify.known import recipe_of
from fairvec.history.identify.marking import open_tables
from fairvec.history.identify.multipliers import spreads_as_a_multiplier
from fairvec.history.identify.search import cautions, starting_points
from fairvec_reference import Engine, InvalidInput, InvalidScheme, Mistake
from fairvec_reference.compare import SORTED, as_number, base_name, differences
from fairvec_reference.inputs import Json
from fairvec_reference.steps.program import INPUTS

FIRST_ROUNDS = 40
MOST_PARTS = 3
REPLAYED_ROUNDS = 5
FEW_VALUES = 64
_HASH = re.compile(r"\S{32}")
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
    notes: Sequence[str] = ()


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
    return f"Your engine differs from {scheme.id} in {len(played) - alike:,} of {len(played):,} rounds"


def _ends_early(engine: Engine, field: str, path: str, player: Player, salt: Json) -> bool:
    """Tell whether the code gives only the start of a scheme's list. A history may, but an engine would fail."""
    for given, parts in player.played.values() if engine.fields[field].depth else ():
        params = {name: value for name, value in given.get("params", {}).items() if name in engine.inputs.known}
        with suppress(InvalidInput, Mistake):
            own, whole = (
                as_field(engine.fields[field], parts.get(path)),
                engine.round(given | {"params": params} | salt),
            )
            if isinstance(own, list) and len(own) < len(whole.get(field) or ()):
                return True
    return False


def renamed(settings: Sequence[Json], engine: Engine) -> dict[str, str]:
    """Pair the one varied param that a scheme lacks with the one that it needs, if that takes all of its values."""
    known = engine.inputs.known
    varied = [name for name, first in settings[0].items() if any(one[name] != first for one in settings)]
    needed = [param for name, param in known.items() if param.required and name not in settings[0]]
    with suppress(InvalidInput):
        if len(own := [name for name in varied if name not in known]) == len(needed) == 1:
            for one in settings:
                engine.inputs.param(needed[0], one[own[0]])
            return {own[0]: needed[0].name}
    return {}


def _starting_point(scheme: Scheme, recipes: Sequence[Json], settings: Sequence[Json], declared: Json) -> Json:
    """Give a scheme to edit, with what the code was seen to hash, its params, and a default for each that it lacks."""
    definition, names = dict(scheme.definition), renamed(settings, scheme.engine)
    if scheme.engine.steps:
        params = {name: one for name, one in declared.items() if name not in names} | definition.get("params", {})
        for name, param in scheme.engine.inputs.known.items():
            if param.required and name not in (*settings[0], *names.values()):
                params[name] = params[name] | {"default": plain_values(param)[0]}
        definition["params"] = params
    definition = {key: one for key, one in definition.items() if one or key != "params"}
    own = definition.get("stream", {})
    for recipe in recipes[:1]:
        with suppress(InvalidScheme):
            rest = {key: one for key, one in own.items() if key not in recipe_of(own)}
            return Engine(definition | {"stream": recipe | rest}).definition
    return definition


def _first_rounds(player: Player, settings: Sequence[Json]) -> Played:
    random = Random(1)
    for nonce in range(1001, 1001 + FIRST_ROUNDS):
        seeds = {"server_seed": random.randbytes(32).hex(), "client_seed": random.randbytes(8).hex()}
        player.play(seeds | {"nonce": str(nonce), "params": random.choice(settings)})
    return list(player.played.values())


def _steady(paths: Sequence[str], played: Played, player: Player) -> list[str]:
    """Put first the parts that are the same when a round is played again. Some part must be."""
    pairs = [(parts, player.play(given, again=True)) for given, parts in played[:REPLAYED_ROUNDS]]
    if steady := [path for path in paths if all(one.get(path) == other.get(path) for one, other in pairs)]:
        return [*dict.fromkeys([*steady, *paths])]
    values = next(both for one, other in pairs if (both := (one.get(paths[0]), other.get(paths[0])))[0] != both[1])
    hint = "No one can verify such a round. Look for a random number, a clock, or state that is kept between calls"
    raise FairvecError(f"the same seeds gave {paths[0]} = {show(values[0])}, and then {show(values[1])}", hint=hint)


def _varying(played: Played) -> list[str]:
    """Name the parts of a result that change from round to round, and are no hash or input.

    A ticket comes before what it wins, and yes or no comes last.
    """
    first = played[0][1]
    paths = [
        path
        for path, value in first.items()
        if len({repr(parts.get(path)) for _, parts in played}) > 1
        and not (isinstance(value, str) and _HASH.search(value))
        and not all(str(parts.get(path)) in map(str, (given | given["params"]).values()) for given, parts in played)
    ]
    if not paths:
        raise FairvecError(f"no part of the result changes: {show(first, 400)}", hint="Name the outcome with --result")
    tickets = {path for path in paths if 2 * len({repr(parts.get(path)) for _, parts in played}) > len(played)}
    whole = {path for path in tickets if type(first[path]) is int}
    return sorted(paths, key=lambda path: (isinstance(first[path], bool), path not in whole))


def _declared(settings: Sequence[Json], decimals: Collection[str]) -> Json:
    """Declare each param with the whole numbers or the words that the user gave it: their code may refuse others."""
    params: Json = {}
    for name in (name for name in settings[0] if {type(one[name]) for one in settings} in ({int}, {str})):
        some = sorted({one[name] for one in settings})
        if type(some[0]) is int and (0 < some[-1] - some[0] < len(some) or len(some) > FEW_VALUES):
            params[name] = {"type": "integer", "min": some[0], "max": some[-1]}
        elif len(some) > 1 and some[0] not in decimals:
            params[name] = {"type": "choice", "choices": some}
    return params


def _followed(found: Match, paths: Sequence[str], player: Player, asker: Asker) -> Match:
    """Add each number or text among some parts that follows from the result, as a prize does from its ticket."""
    played, named = list(player.played.values())[:FIRST_ROUNDS], dict[str, str]()
    for path in (one for one in paths if not isinstance(played[0][1].get(one), list | bool)):
        last = re.sub(r"(?<=[a-z])(?=[A-Z])|\W+", "_", path.rpartition(".")[2]).lower().strip("_")
        if re.fullmatch(r"[a-z]\w{0,30}", last) and last not in (*INPUTS, *played[0][0]["params"]):
            named.setdefault(last, path)

    def ask(given: Json) -> Json:
        return {name: player.play(given).get(path) for name, path in named.items()}

    # A param that has too many values to key a table stays at the one that the binding will pass.
    own, declared = found.definition.get("params", {}), asker.declared or {}
    keys = {name: one for name, one in declared.items() if one.get("max", 0) - one.get("min", 0) < FEW_VALUES}
    held = {name: value for name, value in asker.settings[0].items() if name not in own and name not in keys}
    settings = list({repr(one | held): one | held for one in asker.settings}.values())
    draft = Asker(ask, settings, asker.inputs, keys).followed(Draft(found.definition), list(named))
    outcome = found.outcome | {
        name: path
        for name, path in named.items()
        if name in draft.engine.fields.keys() - found.definition["outcome"].keys()
    }
    return found._replace(
        definition=draft.definition, outcome=outcome, unfixed=[*dict.fromkeys([*found.unfixed, *open_tables(draft)])]
    )


def _unbound(paths: Sequence[str], outcome: Mapping[str, str], played: Played) -> list[str]:
    """Name the parts that no field has, in any spelling."""
    values = {path: repr([parts.get(path) for _, parts in played]) for path in (*paths, *outcome.values())}
    bound = {values[path] for path in outcome.values()}
    left = {values[path]: path for path in reversed(paths) if values[path] not in bound and " - 1" not in path}
    return [path for path in reversed(left.values()) if not any(f"in {path}]" in one for one in outcome.values())]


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
    played, declared = _first_rounds(player, settings), _declared(settings, player.decimals)
    paths = _steady([player.result] if player.result else _varying(played), played, player)
    seen = watched_recipes(player.hashes, player.inputs) if player.hashes else []
    if not (salt or player.inputs) and (own := salt_among(seen)):
        salt = {"client_seed": own}
    watched = [one for one in seen if {"sha256", "sha512"} & {one.get("hash"), one.get("hmac")} and not salt]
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

        asker = Asker(ask, settings, player.inputs, declared)
        if (found := asker.identify(like, watched=watched)).fits:
            fit = found.fits[0]
            known = load_scheme(fit.like) if fit.like in bundled_ids() and not fit.changes else None
            outcome = _outcome(known.engine if known else Engine(fit.definition), played, salt)
            outcome |= {} if fit.field + SORTED in outcome else {fit.field: path}
            if _ends_early(known.engine if known else Engine(fit.definition), fit.field, path, player, salt):
                note = f"It gives the items of {path}, but more of them: write the rule that ends the list."
                return _salted(Match(fit.definition, None, outcome, fits=False, notes=[note]), salt)
            nearly = _difference(meant, best, player, salt) if meant and not known else ""
            matched = Match(fit.definition, known, outcome, unfixed=found.unfixed, nearly=nearly)
            if (left := _unbound(paths, outcome, played)) and "steps" in fit.definition and not (known or salt):
                matched = _followed(matched, left, player, asker)
            left = _unbound(paths, matched.outcome, played)
            notes = [f"No rule was found for {', '.join(left)}: not compared."] * bool(left)
            return _salted(matched._replace(notes=[*cautions(matched.definition), *notes]), salt)
    if meant:
        return _salted(Match(meant.definition, meant, {best.field: best.path}, fits=False), salt)
    if not (salt or player.inputs):
        tell("If your code has a salt in it, give that with --salt")
    game, field = _resembled([parts[paths[0]] for _, parts in played], player.inputs)
    start = starting_points(like or [game])[0]
    field = field if field in start.engine.fields else next(iter(start.engine.fields))
    definition = _starting_point(start, watched, settings, declared)
    missing = [one for one in seen[:1] if recipe_of(definition.get("stream", {})) != one]
    notes = [f"Your code was seen to hash {show(one)}: that belongs in its stream." for one in missing]
    return _salted(Match(definition, None, {field: paths[0]}, fits=False, notes=notes), salt)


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
