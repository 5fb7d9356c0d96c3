"""Tell how the user's code makes its digests, from what it was seen to hash."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import islice, product

from fairvec_reference.hashing import CURSOR, NONCE
from fairvec_reference.inputs import Json

MOST_RECIPES, _MOST_READINGS = 4, 64
_FROM_ONE = "{cursor from 1}"
Hash = Sequence[str | None]
"""The name of a hash, and in hex, its key if it is an HMAC, and its message."""


def _forms(given: Json) -> Iterator[tuple[bytes, str]]:
    for name in ("server_seed", "client_seed"):
        if seed := given.get(name, "").encode():
            yield from ((seed, f"{{{name}}}"), (bytes.fromhex(seed.decode()), f"{{{name}:unhex}}"))
            yield sha256(seed).hexdigest().encode(), f"{{{name}:sha256}}"
    yield given["nonce"].encode(), NONCE


def _templates(data: str, given: Json) -> list[str]:
    """List the templates that give some bytes. A word may be a param, and a number also the cursor."""
    forms, params = dict(_forms(given)), given["params"].items()
    pieces = re.split(b"(%s)" % b"|".join(map(re.escape, forms)), bytes.fromhex(data))
    options = []
    for piece in pieces:
        if piece not in forms and not re.fullmatch(rb"[ -z|~]*", piece):  # a template has no brace of its own
            return []
        for word in [forms[piece]] if piece in forms else re.findall(r"[0-9]+|[A-Za-z]+|.", piece.decode()):
            named = [f"{{{name}}}" for name, value in params if str(value) == word and type(value) in (int, str)]
            options.append([*[_FROM_ONE if word == "1" else CURSOR] * (word.isdigit() and len(word) < 4), word, *named])
    return ["".join(one) for one in islice(product(*options), _MOST_READINGS)]


def _recipes(seen: Hash, given: Json) -> Iterator[Json]:
    name, key, message = re.sub(r"\W", "", str(seen[0]).lower()), *(_templates(one or "", given) for one in seen[1:])
    for both in islice(product(key, message), _MOST_READINGS):
        texts, first = [one.replace(_FROM_ONE, CURSOR) for one in both], _FROM_ONE in "".join(both)
        recipe: Json = {"hash": name} if seen[1] is None else {"hmac": name, "key": texts[0]}
        if "".join(texts).count(CURSOR) < 2:
            yield recipe | {"message": texts[1]} | ({"first_cursor": 1} if first else {})


def watched_recipes(rounds: Sequence[tuple[Json, Sequence[Hash]]], inputs: Sequence[str]) -> list[Json]:
    """List the recipes that hold all the inputs, and give a hash of each round. Each is an input and its hashes."""
    first, *others = ({repr(one): one for seen in hashes for one in _recipes(seen, given)} for given, hashes in rounds)
    common = (one for text, one in first.items() if all(text in other for other in others))
    return [one for one in common if all(f"{{{name}" in str([*one.values()]) for name in ("server_seed", *inputs))][
        :MOST_RECIPES
    ]


def salt_among(recipes: Sequence[Json]) -> str:
    """Give the key or the message of an HMAC that is the same in every round."""
    texts = (one[part] for one in recipes if "hmac" in one for part in ("key", "message"))
    return next((text for text in texts if text and "{" not in text), "")
