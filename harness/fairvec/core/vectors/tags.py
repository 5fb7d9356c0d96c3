"""The tags that fairvec knows. Each is a cheap test of a vector's input; any other tag is the user's own."""

import re
from collections.abc import Callable, Iterable
from copy import copy
from itertools import cycle
from typing import NamedTuple

from fairvec_reference import Engine, InvalidInput
from fairvec_reference.inputs import Json, read_hex

MAX_PLAIN_NONCE = 2**31 - 1
MAX_PLAIN_SEED_BYTES = 64
_ORDINARY_SEED = re.compile(rf"[!-~]{{1,{MAX_PLAIN_SEED_BYTES}}}").fullmatch
_ORDINARY_NONCE = re.compile(r"0|[1-9][0-9]{0,8}").fullmatch


class Tag(NamedTuple):
    """What a tag says of an input, and the test of it."""

    meaning: str
    holds: Callable[[Engine, Json], bool]


def _any_seed(test: Callable[[str], bool]) -> Callable[[Engine, Json], bool]:
    return lambda engine, given: test(given.get("server_seed", "s")) or test(given.get("client_seed", "c"))


def _has_param(name: str) -> Callable[[Engine, Json], bool]:
    return lambda engine, given: name in given.get("params", ())


def _nonce(engine: Engine, given: Json) -> int | None:
    try:
        return engine.inputs.nonce(given["nonce"]) if "nonce" in given else None
    except InvalidInput:
        return None


def _padded_nonce(engine: Engine, given: Json) -> bool:
    nonce = _nonce(engine, given)
    return nonce is not None and given["nonce"] != str(nonce)


def _digests(engine: Engine, given: Json) -> Iterable[bytes]:
    if "digests" in given:
        digests = [read_hex("digests", digest) for digest in given["digests"]]
        return [digest for digest in digests if len(digest) == engine.hashing.digest_size]
    hashing, seeds = engine.hashing, engine.inputs.seeds(given)
    return hashing.digests(hashing.key(seeds), hashing.frame(seeds), hashing.first_cursor)


def rejected_words(engine: Engine, given: Json) -> int:
    """Count the words that a round, or a list of injected digests, rejects."""
    if not engine.mapping.rejects or "cursor" in given:
        return 0
    verdicts = []

    def accepts(word: int, size: int) -> bool:
        verdicts.append(engine.mapping.accepts(word, size))
        return verdicts[-1]

    watched = copy(engine.mapping)
    watched.accepts = accepts  # type: ignore[method-assign]
    try:
        sizes = engine.game.sizes(engine.params(given))
        list(watched.draw(_digests(engine, given), cycle(sizes) if "digests" in given else sizes))
    except InvalidInput:
        pass  # the words read before the refusal still count
    return verdicts.count(False)


TAGS = {
    "empty-seed": Tag("a seed is empty", _any_seed(lambda seed: not seed)),
    "long-seed": Tag(
        f"a seed is over {MAX_PLAIN_SEED_BYTES} bytes",
        _any_seed(lambda seed: len(seed.encode(errors="replace")) > MAX_PLAIN_SEED_BYTES),
    ),
    "non-ascii-seed": Tag("a seed has a character outside ASCII", _any_seed(lambda seed: not seed.isascii())),
    "control-seed": Tag(
        "a seed has an ASCII control character",
        _any_seed(lambda seed: not seed.encode("ascii", "ignore").decode().isprintable()),
    ),
    "large-nonce": Tag(
        "the nonce is valid and above 2^31-1", lambda engine, given: (_nonce(engine, given) or 0) > MAX_PLAIN_NONCE
    ),
    "padded-nonce": Tag("the nonce is valid and has a leading zero or plus", _padded_nonce),
    "invalid-nonce": Tag(
        "the nonce is not valid", lambda engine, given: "nonce" in given and _nonce(engine, given) is None
    ),
    "rejection": Tag("a word is rejected", lambda engine, given: rejected_words(engine, given) > 0),
    "stake": Tag("there is a stake", _has_param("stake")),
    "profit-cap": Tag("there is a max_profit", _has_param("max_profit")),
    "decimals": Tag("the currency's decimals are given", _has_param("decimals")),
}

REFUSABLE = ("non-ascii-seed", "long-seed", "large-nonce", "empty-seed", "control-seed", "padded-nonce")
"""The tags of inputs that a correct engine may refuse (docs/verdicts.md)."""


def is_ordinary(given: Json) -> bool:
    """Tell whether the seeds and the nonce are such as a real game has."""
    seeds = _ORDINARY_SEED(given.get("server_seed", "s")) and _ORDINARY_SEED(given.get("client_seed", "c"))
    return bool(seeds and _ORDINARY_NONCE(given.get("nonce", "0")))


def may_be_refused(engine: Engine, given: Json) -> bool:
    """Tell whether an input has one of the REFUSABLE tags."""
    return not is_ordinary(given) and any(TAGS[name].holds(engine, given) for name in REFUSABLE)


def tags_of(engine: Engine, given: Json) -> tuple[str, ...]:
    """List the known tags that are true of an input."""
    return tuple(name for name, tag in TAGS.items() if tag.holds(engine, given))
