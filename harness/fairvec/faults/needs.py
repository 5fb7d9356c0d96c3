"""What a scheme file must say for a fault to apply to it."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from fairvec.core.schemes.sampling import plain_settings
from fairvec.faults.model import Need
from fairvec_reference import Engine, InvalidInput, Mistake
from fairvec_reference.inputs import Json

SEEDS = ("client_seed", "server_seed")
MOST_SETTINGS = 32
"""An integer param with more values than this is tried only at its ends."""


class DrawSizes(NamedTuple):
    """The sizes that a scheme's draws can have, and the most draws that a round takes."""

    sizes: tuple[int, ...]
    most: int


def _settings(engine: Engine) -> Iterator[Json]:
    """Yield plain params, and the same with each whole number or choice changed in turn."""
    for params in plain_settings(engine):
        yield params
        for name in params:
            param = engine.inputs.known[name]
            numbers = range(param.low, param.high + 1) if param.kind == "integer" else ()
            others = param.choices or (numbers if not numbers[MOST_SETTINGS:] else (param.low, param.high))
            yield from (params | {name: other} for other in others if not param.listed)


@lru_cache(maxsize=8)
def draws(engine: Engine) -> DrawSizes:
    """Sum up the draws of a spread of the scheme's params."""
    rounds: list[list[int]] = [[]]
    for params in _settings(engine) if engine.game.draws else ():
        with suppress(InvalidInput, Mistake):
            rounds.append(engine.game.sizes(engine.params({"params": params})))
    return DrawSizes(tuple(sorted(set().union(*rounds))), max(map(len, rounds)))


def most_digests(engine: Engine) -> int:
    """Count the digests of the longest round that rejects no word."""
    each = engine.mapping.words_per_digest if engine.mapping.continuous else 1
    return -(-draws(engine).most // each)


def templated_seeds(engine: Engine) -> list[str]:
    """Name the seeds that the key or the message holds as text."""
    used = engine.hashing.key_template + engine.hashing.message_template
    return [name for name in SEEDS if f"{{{name}}}" in used or f"{{{name}:sha256}}" in used]


def text_seeds(engine: Engine) -> list[str]:
    """Name the seeds that a round takes as text, in its stream or in its steps."""
    decoded = [ast.unparse(call.args[0]) for call in engine.steps.calls("unhex")] if engine.steps else []
    read = set(engine.game.reads_inputs).difference(decoded)
    return [name for name in SEEDS if name in read or name in templated_seeds(engine)]


def separators(engine: Engine) -> list[str]:
    """List the literal text of the message."""
    return [part for part in engine.hashing.message_template if part[0] != "{"]


def decodes(template: tuple[str, ...]) -> bool:
    """Tell whether a template decodes a seed from hex."""
    return any(part.endswith(":unhex}") for part in template)


def wider_than(bits: int) -> Need:
    """Need words of more than so many bits."""
    return Need(lambda engine: engine.mapping.word_bits > bits, f"a word has no more than {bits} bits")


def word_of(bits: int) -> Need:
    """Need words of exactly so many bits."""
    return Need(lambda engine: engine.mapping.word_bits == bits, f"a word does not have {bits} bits")


STREAM = Need(lambda engine: "digest" in engine.ops, "the scheme has no stream")
DRAWS = Need(lambda engine: draws(engine).sizes, "nothing is drawn from the stream's words")
KEYED = Need(lambda engine: engine.hashing.keyed, "the digest is a plain hash, with no key")
NONCE = Need(lambda engine: "nonce" in engine.inputs.names, "there is no nonce")
HASHED_NONCE = Need(lambda engine: "nonce" in engine.hashing.stream_names, "the stream holds no nonce")
CURSOR = Need(lambda engine: engine.hashing.has_cursor, "the message has no cursor")
TEXT_SEED = Need(text_seeds, "no seed is hashed as text")
ENCODED_SEED = Need(templated_seeds, "the stream holds no seed as text")
TEXT_CLIENT = Need(lambda engine: "client_seed" in text_seeds(engine), "no client seed is hashed as text")
TEXT_KEY = Need(lambda engine: not decodes(engine.hashing.key_template), "the key is meant to be decoded from hex")
SEED_IN_MESSAGE = Need(
    lambda engine: any("_seed" in part for part in engine.hashing.message_template), "the message holds no seed"
)
SEPARATOR = Need(separators, "the message has no separator")
WHOLE_BYTES = Need(lambda engine: engine.mapping.word_bits % 8 == 0, "a word is not whole bytes")
CONTINUOUS = Need(lambda engine: engine.mapping.continuous, "each draw has a digest of its own")
SEVERAL_WORDS = Need(lambda engine: engine.mapping.words_per_digest > 1, "a digest is one word")
SEVERAL_DIGESTS = Need(lambda engine: most_digests(engine) > 1, "a round needs only one digest")
SCALES = Need(lambda engine: "scale" in engine.mapping.method, "words are reduced by a modulus, not scaled")
MODULO = Need(lambda engine: not SCALES.holds(engine), "words are scaled, not reduced by a modulus")
NARROWS = Need(
    lambda engine: draws(engine).sizes[0] < engine.mapping.span, "the value is the whole word, so nothing is scaled"
)
LIMITED = Need(lambda engine: engine.mapping.rejects, "no word is tested against a limit")
REJECTS = Need(
    lambda engine: (
        engine.mapping.rejects and any(engine.mapping.limit(size) < engine.mapping.span for size in draws(engine).sizes)
    ),
    "no word is ever rejected",
)
