"""Plain inputs for any scheme."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import cycle, islice, product
from typing import Any

from fairvec_reference import Engine, InvalidInput
from fairvec_reference.decimals import exact_text
from fairvec_reference.inputs import Json, Param

MAX_TRIES = 200
SEEDS = {"server_seed": "5e" * 32, "client_seed": "c1" * 8, "nonce": "1"}


def _items(param: Param) -> list[Any]:
    if param.kind == "integer":
        low = max(param.low, min(0, param.high))
        return list(range(low, min(param.high, low + max(3, param.listed.fewest if param.listed else 0)) + 1))
    if param.kind == "decimal":
        most = param.least + 100 if param.most is None else param.most
        near = [Fraction(one) for one in (2, 50, 1, 75, 25) if param.least <= one <= most]
        return [exact_text(one, 0) for one in dict.fromkeys([*near, param.least, most])]
    texts: list[Any] = [("a5" * max(16, param.low))[: max(param.low, min(32, param.high))]]
    return list(param.choices) or (texts if param.kind == "text" else [False, True])


def plain_values(param: Param) -> list[Any]:
    """List a few valid values of a param, as they are sent, the plainest first."""
    items = _items(param)
    if not param.listed:
        return items if param.default is None else [param.default, *(one for one in items if one != param.default)]
    fewest, most, distinct = param.listed
    lengths = dict.fromkeys([min(max(fewest, 1), most), fewest, min(fewest + 2, most)])
    return [list(islice(items if distinct else cycle(items), length)) for length in lengths]


def plain_settings(engine: Engine) -> Iterator[Json]:
    """Yield valid params: only those that are required, and then all. Either is left out if a short search fails."""
    known = engine.inputs.known
    required = [name for name, param in known.items() if param.required]
    for names in (required, list(known))[: 1 + (len(required) < len(known))]:
        tries = product(*(list(enumerate(plain_values(known[name]))) for name in names))
        for chosen in sorted(islice(tries, 50 * MAX_TRIES), key=lambda one: sum(at for at, _ in one))[:MAX_TRIES]:
            params = {name: value for name, (_, value) in zip(names, chosen, strict=True)}
            with suppress(InvalidInput):
                engine.params({"params": params})
                yield params
                break


def plain_inputs(engine: Engine) -> Iterator[Json]:
    """Yield an input of `round` for each of the plain params."""
    seeds = {name: SEEDS[name] for name in engine.inputs.names}
    return ({**seeds, "params": params} if params else seeds for params in plain_settings(engine))
