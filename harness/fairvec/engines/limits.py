"""An engine's declared limits: vectors outside them are not compared (docs/ci.md#limits)."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction

from fairvec.core.errors import FairvecError
from fairvec_reference import Engine
from fairvec_reference.inputs import Json

Limits = Mapping[str, Json]
"""By the name of a param or an input: any of `min`, `max`, `places`, `only` (a list) and `absent`."""

SEEDS = ("server_seed", "client_seed")
OPS_WITH_A_BET = ("settle", "round", "verify")
_NUMBER = re.compile(r"[0-9]{1,60}(\.[0-9]{1,60})?")


def measure(value: object) -> Fraction | None:
    """Give the number that `min` and `max` apply to: a value itself, or a list's length."""
    if isinstance(value, list):
        return Fraction(len(value))
    return Fraction(str(value)) if type(value) is int or _NUMBER.fullmatch(str(value)) else None


def _breaks(limit: Json, value: object) -> bool:
    number = measure(value)
    if "only" in limit and not any(
        one == value or (number is not None and measure(one) == number) for one in limit["only"]
    ):
        return True
    if number is None:  # not a number at all, which every engine must refuse
        return False
    if "places" in limit and (number * 10 ** limit["places"]).denominator > 1:
        return True
    return number < Fraction(str(limit.get("min", number))) or number > Fraction(str(limit.get("max", number)))


def defaults(engine: Engine, op: str, given: Json) -> Json:
    """Give the value of each param that an input leaves to its default."""
    if op not in OPS_WITH_A_BET:
        return {}
    sent = given.get("params", {})
    implied = {name: param.default for name, param in engine.inputs.known.items() if param.default is not None}
    if engine.money and "stake" in sent:
        implied["decimals"] = engine.money.default_places
    return {name: value for name, value in implied.items() if name not in sent}


def outside(limits: Limits, engine: Engine, op: str, given: Json) -> str:
    """Name the first limit that an input breaks, or nothing. A seed is limited by its length in bytes."""
    sent = {name: len(given[name].encode()) for name in SEEDS if name in given} | given.get("params", {})
    if "nonce" in given:
        sent["nonce"] = given["nonce"].removeprefix("+")
    for name, limit in limits.items():
        if name in sent and limit.get("absent"):
            return name
        if len(limit) > ("absent" in limit):
            values = sent if name in sent else defaults(engine, op, given)
            if name in values and _breaks(limit, values[name]):
                return name
    return ""


def limits_from_options(given: Iterable[str]) -> dict[str, Json]:
    """Read each `--limit`: NAME.min=N, NAME.max=N, NAME.places=N, NAME.only=A,B or NAME.absent."""
    limits: dict[str, Json] = {}
    for text in given:
        key, _, value = text.partition("=")
        name, _, bound = key.strip().rpartition(".")
        limit = limits.setdefault(name, {})
        if name and bound == "absent" and not value:
            limit[bound] = True
        elif name and bound == "only" and value:
            limit[bound] = [{"true": True, "false": False}.get(one.strip(), one.strip()) for one in value.split(",")]
        elif name and bound in ("min", "max") and _NUMBER.fullmatch(value.removeprefix("-")):
            limit[bound] = value
        elif name and bound == "places" and re.fullmatch("[0-9]{1,2}", value):
            limit[bound] = int(value)
        else:
            forms = "NAME.min=N, NAME.max=N, NAME.places=N, NAME.only=A,B or NAME.absent"
            raise FairvecError(f"--limit takes {forms}, not {text!r}")
    return limits


def names_on(scheme: str, names: Iterable[str]) -> list[str]:
    """Keep the plain names, and those written `scheme/name` for this scheme."""
    return [name.removeprefix(f"{scheme}/") for name in names if name.rpartition("/")[0] in ("", scheme)]


def limits_on(scheme: str, limits: Limits) -> Limits:
    """Keep the limits that hold for a scheme. Its own bounds are laid over those for all schemes."""
    return {name: limits.get(name, {}) | limits.get(f"{scheme}/{name}", {}) for name in names_on(scheme, limits)}
