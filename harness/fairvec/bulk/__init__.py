"""Rounds by the array: the `[bulk]` extra (docs/architecture.md#the-bulk-path).

Importing this package is free; its modules import numpy and numba, so ask `available()` first, and `knows(scheme)`.
The compiled loops release the GIL and share no state, so threads can work on batches side by side.
"""

import os
import sys
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from fairvec_reference.inputs import Json

_ANY = object()
_HASHES = ("sha256", "sha512")
_PARAM = {
    "type": ("integer", "decimal", "choice", "text", "boolean"),
    "list": dict.fromkeys(("min", "max", "distinct"), _ANY),
    **dict.fromkeys(("min", "max", "places", "choices", "default", "optional"), _ANY),
}
_KNOWN = {
    **dict.fromkeys(("$schema", "format", "id", "title", "note", "about", "evidence", "strict", "chain"), _ANY),
    **dict.fromkeys(("steps", "outcome", "unordered"), _ANY),
    "game": ("steps", "chinchiro", "survival"),
    "params": _ANY,
    "commitment": {"hash": _HASHES, "hmac": _HASHES, "key": _ANY, "input": _ANY, "assumed": _ANY},
    "stream": {
        "hash": _HASHES,
        "hmac": _HASHES,
        "empty_key": ("skip",),
        **dict.fromkeys(("key", "message", "first_cursor", "word_bits"), _ANY),
        "words": ("continuous", "digest-per-draw"),
        "mapping": ("scale", "scale-binary64", "scale-max", "modulo", "modulo-reject", "modulo-reject-max"),
        "exhausted": ("next-digest", "refuse", "highest", "leftover"),
        "shuffle": ("remove", "swap-forward", "swap-backward"),
        "assumed": dict.fromkeys(("exhausted", "words_from", "others"), _ANY),
    },
    "rules": dict.fromkeys(("attempts", "dealer_pays", "player_pays"), _ANY)
    | dict.fromkeys(("steps", "size", "survive_below", "return_factor", "rounding", "places"), _ANY),
    "money": {"decimals": _ANY, "rounding": ("floor", "ceiling", "half-up", "half-even"), "params": _ANY},
}
"""The keys of a scheme file that the bulk path was written for, and their values. Any other may change an answer."""


def available() -> bool:
    """Tell whether the extra is installed, without importing it."""
    return all(find_spec(name) is not None for name in ("numpy", "numba", "pyarrow"))


@cache
def stamp() -> str:
    """Name this installation's compiled code. numba watches only a loop's own file, and not those that it calls."""
    here = Path(__file__).parent
    sources = b"".join(path.read_bytes() for path in sorted(here.rglob("*.py")))
    return sha256(os.fsencode(f"{here}{sys.version}") + sources).hexdigest()[:12]


def is_compiled() -> bool:
    """Tell whether an earlier run has left compiled code where numba looks for it, without importing numba."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    shared = Path(chosen or os.path.expanduser(os.environ.get("XDG_CACHE_HOME", "~/.cache") + "/numba"))  # noqa: PTH111
    try:
        return any(any(one.glob(f"*/*{stamp()}*")) for one in (shared, Path(__file__).parent)[: 1 if chosen else 2])
    except OSError:
        return False


def _is_listed(value: Any, known: Any) -> bool:
    if isinstance(known, dict):
        return all(key in known and _is_listed(one, known[key]) for key, one in value.items())
    return known is _ANY or value in known


def knows(definition: Json) -> bool:
    """Tell whether the bulk path knows all that a scheme file says."""
    params, stream = definition.get("params", {}).values(), definition.get("stream", {})
    commitment = definition["commitment"]["input"] + definition["commitment"].get("key", "")
    return (
        _is_listed(definition, _KNOWN)
        and all(_is_listed(param, _PARAM) for param in params)
        and not ("{nonce}" in commitment or "{cursor}" in commitment)
        and not (stream.get("word_bits", 0) > 64 and ("assumed" in stream or definition["game"] != "steps"))
    )
