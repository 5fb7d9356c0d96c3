"""The odds of any kind of game. Every draw is taken as uniform, and `params` are checked ones, from `Engine.params`."""

import json
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from itertools import count, islice
from math import comb
from typing import Any, NamedTuple, Protocol, cast

from fairvec.core.text import to_json
from fairvec.games import part
from fairvec_reference import Engine, InvalidInput
from fairvec_reference.compare import SORTED, differences
from fairvec_reference.inputs import Json, Params
from fairvec_reference.maths import chances

_SAMPLE = 1500
"""Enough that an outcome which never repeats among so many has a chance below one in a million."""


class Staking(Enum):
    """What the stake does in a scheme."""

    SCALES = auto()
    """It scales the payout, but for roundings and caps, so bets that differ only in it have the same odds."""
    SHAPES = auto()
    """It is part of the bet, as when a prize is fixed and the stake buys the chance of it."""
    UNKNOWN = auto()
    """There is a payout and nothing is named as the stake, so what a bet pays is an amount, and it has no return."""


class Distribution(NamedTuple):
    """The chances of one outcome field, by its value as the outcome writes it. They add up to 1."""

    field: str
    chances: dict[Any, Fraction]
    banded: bool = False
    """Whether each key stands for the values from itself to just below the next key."""
    items: int = 0
    """For a list, the items in a round, on average. The chances are then those of an item picked at random."""
    distinct: int = 0
    """For a list drawn without replacement, the items in each draw: those are not independent of each other."""
    sample: int = 0
    """The rounds from which the chances are estimated; 0 if they are exact."""
    varies: bool = False
    """For a list, whether its length may change from round to round."""

    def class_of(self, value: Any) -> Any:
        """Give the key that a value, or one item of a list, counts under."""
        if not self.banded:
            return value
        keys = list(self.chances)
        return keys[bisect_right(keys, Decimal(value), lo=1, key=Decimal) - 1]


class PricedBet(NamedTuple):
    """A bet that pays `pays` with this chance, and else nothing."""

    target: str | int
    chance: Fraction
    pays: Fraction

    @property
    def mean_return(self) -> Fraction:
        """What a stake of 1 returns on average."""
        return self.chance * self.pays


class OwnFigures(NamedTuple):
    """What a game adds of its own: figures for the JSON, tables for a person, and the return by some `case`."""

    figures: Json
    tables: list[str]
    case: str
    returns: dict[str, Fraction]


@dataclass(frozen=True, kw_only=True)
class Figures:
    """The odds for one setting of the params."""

    multipliers: Mapping[Fraction, Fraction] = field(default_factory=dict)
    """The chance of each multiple of the stake that is paid; empty if there is no bet."""
    sample: int = 0
    """The rounds from which those are estimated; 0 if they are exact."""
    refused: Fraction = Fraction(0)
    """The share of all rounds that refuse these params, and are left out."""
    staked_return: Fraction | None = None
    """With a stake, the return after the profit cap and the rounding of money."""
    outcomes: Sequence[Distribution] = ()
    missing: Sequence[str] = ()
    """The params that a bet still needs."""
    targets: Sequence[PricedBet] = ()
    """The bets that the player can choose among, where none was named."""
    target_name: str = "target"
    breakdown: OwnFigures | None = None

    @property
    def mean_return(self) -> Fraction | None:
        """The mean multiplier, if there is a bet."""
        return chances.mean(self.multipliers) if self.multipliers else None

    @property
    def edge(self) -> Fraction | None:
        """1 less the return."""
        return 1 - chances.mean(self.multipliers) if self.multipliers else None

    @property
    def variance(self) -> Fraction | None:
        """The variance of the multiplier."""
        return chances.variance(self.multipliers) if self.multipliers else None


class Feature(NamedTuple):
    """One value of a round that sorts rounds into a few classes: a field, or with `depth` its first item."""

    distribution: Distribution
    depth: int = 0

    @property
    def field(self) -> str:
        """The field that it reads."""
        return self.distribution.field

    @property
    def name(self) -> str:
        """What a report calls it."""
        return self.field + ", the first" * bool(self.depth) + " by band" * self.distribution.banded

    @property
    def chances(self) -> dict[Any, Fraction]:
        """The exact chance of each class, numbers in rising order."""
        return self.distribution.chances

    @property
    def edges(self) -> tuple[Fraction, ...]:
        """Where each class starts; nothing if each value is its own class."""
        return tuple(map(Fraction, self.chances)) if self.distribution.banded else ()

    def of(self, outcome: Json) -> Any:
        """Give the class of a round."""
        value = outcome[self.field]
        for _ in range(self.depth):
            value = value[0]
        return self.distribution.class_of(value)


@dataclass(frozen=True)
class SharedWork:
    """What settings that are priced together share: the bound on work, and what a game keeps of that work."""

    settings: int = 1
    effort: float = 1
    """The bound, as a multiple of the usual one."""
    kept: dict[str, Any] = field(default_factory=dict)


class _GameOdds(Protocol):
    def price(self, engine: Engine, params: Params, targets: Sequence[Fraction], shared: SharedWork) -> Figures: ...
    def pay_chances(self, engine: Engine, params: Params) -> dict[Fraction, Fraction]: ...
    def pays(self, engine: Engine, outcome: Json, params: Params) -> Fraction | None: ...
    def feature(self, engine: Engine, params: Params) -> Feature | None: ...
    def staking(self, engine: Engine) -> Staking: ...


def _part(engine: Engine) -> _GameOdds:
    return cast(_GameOdds, part(engine, "odds"))


def price(
    engine: Engine, params: Params, targets: Sequence[Fraction] = (), shared: SharedWork | None = None
) -> Figures:
    """Give all the figures. `targets` are multipliers to reach."""
    return _part(engine).price(engine, params, targets, shared or SharedWork())


def pay_chances(engine: Engine, params: Params) -> dict[Fraction, Fraction]:
    """Give the exact chance of each result of `pays`; nothing if there is no bet, or if that would take long."""
    return _part(engine).pay_chances(engine, params)


def pays(engine: Engine, outcome: Json, params: Params) -> Fraction | None:
    """Give the multiple of the stake that a round pays, before money is rounded or capped, if there is a bet."""
    return _part(engine).pays(engine, outcome, params)


def feature(engine: Engine, params: Params) -> Feature | None:
    """Choose what an audit counts the frequencies of, if anything has exact chances."""
    return _part(engine).feature(engine, params)


def staking(engine: Engine) -> Staking:
    """Tell what the stake does."""
    return _part(engine).staking(engine) if engine.steps else Staking.SCALES


def random_seeds() -> Iterator[Json]:
    """Yield unrelated seeds and nonces, the same in every run."""
    for nonce in count():
        seed = sha256(b"%d" % nonce).hexdigest()
        yield {"server_seed": seed, "client_seed": seed[:16], "nonce": str(nonce)}


@lru_cache(32)
def _outcomes(engine: Engine, params: str) -> list[Json]:
    found, sent = [], json.loads(params)
    for seeds in islice(random_seeds(), _SAMPLE):
        try:
            found.append(engine.round(seeds | {"params": sent}))
        except InvalidInput:
            found.append({})
    return found


@lru_cache(64)
def _tally(engine: Engine, params: str, names: tuple[str, ...]) -> tuple[dict[str, tuple[Json, int]], Fraction]:
    """Give each distinct outcome of a sample with its count, and the chance that two rounds agree."""
    kept = {*names, *(name.removesuffix(SORTED) for name in names)}
    parts = [{name: one[name] for name in one if name in kept} for one in _outcomes(engine, params)]
    times, by_text = Counter(map(repr, parts)), {repr(one): one for one in parts}
    repeats = Fraction(1 + sum(comb(seen, 2) for seen in times.values()), comb(_SAMPLE, 2))
    return {text: (by_text[text], seen) for text, seen in times.items()}, repeats


def chance_of(engine: Engine, sent: Json, outcome: Json, *, is_own: bool = False) -> Fraction:
    """Estimate how often a round with the params `sent` gives these fields, on the high side.

    An outcome that `is_own` is written as the reference writes it, which is quicker to look up.
    """
    seen, repeats = _tally(engine, to_json(sent), tuple(outcome))
    alike = [seen.get(repr(outcome), (outcome, 0))] if is_own else seen.values()
    hits = sum(times for one, times in alike if not differences(engine.fields, outcome, one))
    return min(Fraction(hits + 1, _SAMPLE), Fraction(1) if hits else repeats)
