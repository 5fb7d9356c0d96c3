"""Refuse a scheme that fits the schema but contradicts itself or cannot end (docs/spec/stream.md#sound-schemes)."""

from fairvec_reference.compare import SORTED
from fairvec_reference.drawing import MAX_DRAWS
from fairvec_reference.errors import InvalidScheme
from fairvec_reference.games.base import Game
from fairvec_reference.hashing import CURSOR, Hashing
from fairvec_reference.inputs import Json
from fairvec_reference.mapping import MAX_DIVIDED_BITS, Mapping

INPUT_KEYS = ("server_seed", "client_seed", "nonce", "commitment", "scheme")


def check_scheme(definition: Json, hashing: Hashing, mapping: Mapping, game: Game) -> None:
    """Raise InvalidScheme at the first fault."""
    _check_templates(definition.get("stream", {}), hashing, game)
    _check_choices(definition, mapping, game)
    for name in definition.get("unordered", ()):
        if name not in game.fields or not game.fields[name].depth:
            raise InvalidScheme(("unordered",), f"{name} is no list field of the outcome")
    if definition["game"] == "steps":
        _check_layers(definition.get("stream"), game)
        return
    if hashing.skips_empty_key:
        raise InvalidScheme(("stream", "empty_key"), "is only for a game of steps")
    _check_draws(game.sizes({}), hashing, mapping)


def _check_templates(stream: Json, hashing: Hashing, game: Game) -> None:
    if "server_seed" not in hashing.commitment_names:
        raise InvalidScheme(("commitment", "input"), "must hold the server seed, or it commits to nothing")
    if stream and "server_seed" not in (*hashing.input_names, *game.reads_inputs):
        raise InvalidScheme(("stream", "key"), "neither the key nor the message holds the server seed")
    if "first_cursor" in stream and not hashing.has_cursor:
        raise InvalidScheme(("stream", "first_cursor"), f"has no use, since the message holds no {CURSOR}")


def _check_layers(stream: Json | None, game: Game) -> None:
    if stream is None and (game.draws or game.reads_digests):
        raise InvalidScheme(("steps",), "they call draw, take or digest, so the scheme needs a stream")
    if game.draws and stream and "words" not in stream:
        raise InvalidScheme(("stream",), "needs words, word_bits and mapping, since the steps call draw or take")
    if not (game.draws or game.reads_digests or "server_seed" in game.reads_inputs):
        raise InvalidScheme(("steps",), "they use neither the stream nor the server seed, so every round is the same")
    for section, names in (("params", [param.name for param in game.params]), ("outcome", game.fields)):
        for name in names:
            if name in INPUT_KEYS or name.endswith(SORTED):
                raise InvalidScheme((section, name), "this name already has a meaning; choose another")


def _check_choices(definition: Json, mapping: Mapping, game: Game) -> None:
    stream = definition.get("stream", {})
    if not mapping.words_per_digest:
        raise InvalidScheme(("stream", "word_bits"), "is wider than a digest")
    if mapping.method == "scale-max" and mapping.word_bits > MAX_DIVIDED_BITS:
        reason = f"as a double, the highest word of over {MAX_DIVIDED_BITS} bits is 2^bits, so write scale-binary64"
        raise InvalidScheme(("stream", "mapping"), reason)
    if "exhausted" in stream and (mapping.continuous or not mapping.rejects):
        raise InvalidScheme(("stream", "exhausted"), "has a use only with digest-per-draw and modulo-reject")
    if mapping.when_exhausted == "leftover" and not mapping.leftover_bits:
        raise InvalidScheme(("stream", "exhausted"), f"words of {mapping.word_bits} bits leave nothing over")
    if game.shuffles and "words" in stream and "shuffle" not in stream:
        raise InvalidScheme(("stream",), "needs a shuffle, since the game draws without replacement")
    if "money" in definition and not game.can_pay:
        raise InvalidScheme(("money",), "has no use, since this game has no bet to pay")


def _check_draws(sizes: list[int], hashing: Hashing, mapping: Mapping) -> None:
    if len(sizes) > MAX_DRAWS:
        raise InvalidScheme(("rules",), f"a round takes {len(sizes)} draws; the limit is {MAX_DRAWS}")
    if max(sizes) > mapping.largest:
        reason = f"a word of {mapping.word_bits} bits cannot choose among {max(sizes)} values"
        raise InvalidScheme(("stream", "word_bits"), reason)
    if hashing.has_cursor:
        return
    supply = mapping.words_per_digest if mapping.continuous else 1
    if len(sizes) > supply:
        reason = f"needs {CURSOR}: a round takes {len(sizes)} draws and one digest gives {supply}"
        raise InvalidScheme(("stream", "message"), reason)
    if mapping.rejects and mapping.when_exhausted == "next-digest":
        reason = f"cannot end if every word is rejected: add {CURSOR}, or use digest-per-draw and set exhausted"
        raise InvalidScheme(("stream", "message"), reason)
