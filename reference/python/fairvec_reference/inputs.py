"""Read and check the input of a request (docs/spec/stream.md#inputs)."""

import re
from collections.abc import Container, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from fairvec_reference.decimals import exact_text
from fairvec_reference.errors import InvalidInput

Json = dict[str, Any]
Params = Mapping[str, Any]
"""Checked params, with defaults filled in: a decimal is a `Fraction`, a list a tuple, and the rest as it was sent."""

MAX_NONCE = 2**64 - 1
MAX_JSON_INTEGER = 2**53 - 1
MAX_DIGITS = 60
MAX_LIST = 1000

_NONCE = re.compile(r"\+?0*([0-9]{1,20})")
_DECIMAL = re.compile(rf"[0-9]{{1,{MAX_DIGITS}}}(?:\.[0-9]{{1,{MAX_DIGITS}}})?")
_HEX = re.compile(r"[0-9a-fA-F]*")


class Seeds(NamedTuple):
    """What a round is derived from. A scheme with no client seed or no nonce ignores that field."""

    server_seed: str
    client_seed: str = ""
    nonce: int = 0
    texts: tuple[tuple[str, str], ...] = ()
    """The params that the scheme's templates name, each with its text."""
    cursor: int = 0
    """For a key or a commitment that holds the cursor."""

    def text(self, name: str) -> str:
        """Give a seed, or a param that a template names."""
        if name in ("server_seed", "client_seed"):
            return self.server_seed if name == "server_seed" else self.client_seed
        for known, text in self.texts:
            if known == name:
                return text
        raise InvalidInput(name, "is required")


class Listed(NamedTuple):
    """How many items a list param has, and whether they must differ."""

    fewest: int
    most: int
    distinct: bool


class Param(NamedTuple):
    """One param of a scheme. An integer, or the length of a text, runs from `low` to `high`."""

    name: str
    kind: Literal["integer", "decimal", "choice", "text", "boolean"]
    low: int = 0
    high: int = 0
    choices: tuple[int | str, ...] = ()
    default: Any = None
    """As it would be sent."""
    required: bool = False
    least: Fraction = Fraction(0)
    most: Fraction | None = None
    places: int | None = None
    """A decimal runs from `least` to `most`, and is no finer than so many places."""
    listed: Listed | None = None


def read_integer(name: str, given: object, low: int, high: int) -> int:
    """Accept a JSON integer from low to high."""
    if type(given) is not int or not low <= given <= high:
        raise InvalidInput(name, f"must be a whole number from {low} to {high}, not {given!r:.80}")
    return given


def read_decimal(name: str, given: object) -> Fraction:
    """Accept digits with an optional fraction part: no sign, exponent or space."""
    if not isinstance(given, str) or (value := _exactly(given)) is None:
        raise InvalidInput(name, f"must be a decimal of 0 or more such as '1.50', not {given!r:.80}")
    return value


@lru_cache(maxsize=256)  # rounds in a row mostly share their amounts
def _exactly(digits: str) -> Fraction | None:
    whole, _, part = digits.partition(".")
    return Fraction(int(whole + part), 10 ** len(part)) if _DECIMAL.fullmatch(digits) else None


def read_signed(param: Param, given: object) -> Fraction:
    """Read a decimal of any size, which may start with `-` only if the param's range goes below 0."""
    negative = isinstance(given, str) and given.startswith("-") and param.least < 0
    return -read_decimal(param.name, str(given)[1:]) if negative else read_decimal(param.name, given)


def _bounded_decimal(param: Param, given: object) -> Fraction:
    value = read_signed(param, given)
    if param.places is not None and 10**param.places % value.denominator:
        raise InvalidInput(param.name, f"is finer than {param.places} decimal places")
    if (param.least and value < param.least) or (param.most is not None and value > param.most):
        upper = "or more" if param.most is None else f"to {exact_text(param.most, 0)}"
        raise InvalidInput(param.name, f"must be {exact_text(param.least, 0)} {upper}, not {given}")
    return value


def read_hex(name: str, given: object) -> bytes:
    """Accept pairs of hex digits in either case, and nothing else."""
    if not isinstance(given, str) or len(given) % 2 or not _HEX.fullmatch(given):
        raise InvalidInput(name, "must be an even number of hex digits")
    return bytes.fromhex(given)


class Inputs:
    """The reader of one scheme's inputs."""

    def __init__(self, names: Iterable[str], params: Iterable[Param], templated: Iterable[str] = ()) -> None:
        self.names = tuple(names)
        self.templated = tuple(templated)
        """The params that a template names."""
        self.known = {param.name: param for param in params}
        self._defaults = {
            one.name: self.param(one, one.default) for one in self.known.values() if one.default is not None
        }
        self._required = [param.name for param in self.known.values() if param.required]

    def seed(self, name: str, given: object) -> str:
        """Take a seed exactly as it is given."""
        if not isinstance(given, str):
            raise InvalidInput(name, "is required" if given is None else "must be text")
        return given

    def nonce(self, given: object) -> int:
        """Read a nonce from 0 to 2^64-1; `007` and `+7` mean 7."""
        if given is None:
            raise InvalidInput("nonce", "is required")
        found = _NONCE.fullmatch(given) if isinstance(given, str) else None
        if not found or (nonce := int(found[1])) > MAX_NONCE:
            raise InvalidInput("nonce", f"must be decimal digits for 0 to {MAX_NONCE}, not {given!r:.80}")
        return nonce

    def texts(self, given: Json) -> tuple[tuple[str, str], ...]:
        """Read those of the params that templates name which are given, or have a default."""
        sent = given.get("params", {})
        if not isinstance(sent, dict):
            raise InvalidInput("params", "must be an object")
        found = self._defaults | {
            name: self.param(self.known[name], sent[name]) for name in self.templated if name in sent
        }
        return tuple((name, str(found[name])) for name in self.templated if name in found)

    def seeds(self, given: Json) -> Seeds:
        """Read those of the server seed, client seed and nonce that the scheme uses."""
        return self.committed(given, self.names)

    def committed(self, given: Json, names: Container[str]) -> Seeds:
        """Read the server seed, and the client seed and the nonce if they are among the names."""
        return Seeds(
            self.seed("server_seed", given.get("server_seed")),
            self.seed("client_seed", given.get("client_seed")) if "client_seed" in names else "",
            self.nonce(given.get("nonce")) if "nonce" in names else 0,
            self.texts(given) if self.templated else (),
        )

    def param(self, param: Param, given: object) -> object:
        """Read one param."""
        if not param.listed:
            return self.item(param, given)
        fewest, most, distinct = param.listed
        if not isinstance(given, list) or not fewest <= len(given) <= most:
            count = fewest if fewest == most else f"{fewest} to {most}"
            raise InvalidInput(param.name, f"must be a list of {count} items, not {given!r:.80}")
        items = [self.item(param, one) for one in given]
        if distinct and len(set(items)) < len(items):
            raise InvalidInput(param.name, f"must hold no item twice, unlike {given!r:.80}")
        return tuple([int(one) if type(one) is Fraction and one.denominator == 1 else one for one in items])

    def item(self, param: Param, given: object) -> object:
        """Read a param that is no list, or one item of a list."""
        if param.kind == "integer":
            return read_integer(param.name, given, param.low, param.high)
        if param.kind == "decimal":
            return _bounded_decimal(param, given)
        if param.kind == "boolean":
            if type(given) is not bool:
                raise InvalidInput(param.name, f"must be true or false, not {given!r:.80}")
            return given
        if param.kind == "text":
            if not param.low <= len(text := self.seed(param.name, given)) <= param.high:
                raise InvalidInput(param.name, f"must have {param.low} to {param.high} characters")
            return text
        if type(given) not in (int, str) or given not in param.choices:
            raise InvalidInput(param.name, f"must be one of {', '.join(map(str, param.choices))}, not {given!r:.80}")
        return given

    def params(self, given: object) -> Params:
        """Read the params, refusing an unknown one, and fill in the defaults."""
        if not isinstance(given, dict):
            raise InvalidInput("params", "must be an object")
        params: dict[str, object] = dict(self._defaults)
        for name, value in given.items():
            if name not in self.known:
                raise InvalidInput(name, f"is not a param of this scheme, which has {', '.join(self.known) or 'none'}")
            params[name] = self.param(self.known[name], value)
        for name in self._required:
            if name not in params:
                raise InvalidInput(name, "is required")
        return params
