"""Count the rounds of a history by bet, result and pay, in memory that does not grow with the rows."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from heapq import merge
from itertools import islice
from operator import itemgetter
from typing import Any

from fairvec.core.schemes.sampling import plain_values
from fairvec.core.schemes.texts import text_seeds
from fairvec.games.odds import Feature, Staking, feature, pay_chances, pays, staking
from fairvec.history.audit.judging.verdict import Drawn, FrozenParams, RowVerdict
from fairvec.history.audit.tally import BlockTally
from fairvec.pricing.as_mapped import as_mapped, draw_sizes, is_biased
from fairvec.records.columns.layout import deciding_params
from fairvec_reference import Engine
from fairvec_reference.inputs import Json, Params

WINDOWS = (1, 3, 10, 30, 100)
"""The rounds up to each of these nonces are tested as the first of their seeds."""
EARLY = 10
MAX_BETS = 64
"""So many different bets of a scheme are given their exact odds: the first, as the commonest may be those that won."""
SAMPLED_ROWS = 2000
PAY_UNIT = 10**12
FELT_BIAS = Fraction(1, 1000)
"""A mapping's bias of less than this is below the gentlest slope of the tests against chance."""

Spelling = tuple[tuple[str, bytes], ...]
"""A bet as a row writes it, less its stake."""


def window_of(nonce: int) -> int:
    """Give the place of the first of WINDOWS that holds a nonce, or else their number."""
    return bisect_left(WINDOWS, nonce)


def thawed(params: FrozenParams) -> Json:
    """Write params as the protocol does."""
    return {name: list(value) if isinstance(value, tuple) else value for name, value in params}


class Counting:
    """What one scheme's rounds are counted by, and the exact chances of that."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        known = engine.inputs.known
        self.seeds = {name: plain_values(known[name])[0] for name in text_seeds(engine)}
        """A stand-in for each param that is a seed."""
        self._fixed = {name for name, param in known.items() if param.required or param.default is not None}
        self.staking = staking(engine)
        self.scale = {"stake"} if self.staking is Staking.SCALES else set()
        """The stake, unless it is part of the bet."""
        self.money = {*self.scale, *(param.name for param in (engine.money.params if engine.money else ()))}
        self._amounts = {
            name: plain_values(known[name])[0] for name in self.money if name in known and known[name].required
        }
        self._bet = lru_cache(20_000)(self._checked)
        self.classes = lru_cache(1024)(self._classes)
        self.pay_chances = lru_cache(4 * MAX_BETS)(self._pay_chances)
        self.drawing: set[str] | None = None
        """Once a bet has been seen, the params that change the chances of the result."""
        self._models: dict[FrozenParams, FrozenParams] = {}

    def frozen(self, params: Json) -> FrozenParams:
        """Give the params that a round is counted under."""
        pairs = ((name, self.seeds.get(name, value)) for name, value in params.items() if name not in self.money)
        return tuple(sorted((name, tuple(value) if isinstance(value, list) else value) for name, value in pairs))

    def playable(self, params: Json) -> Json:
        """Give a bet some amount for the money that no round can be played without."""
        return self._amounts | params

    def unstaked(self, params: Json) -> Params:
        """Read a bet that is written without its money. It was checked with its own."""
        checked = self.engine.inputs.params(self.playable(params))
        return {name: value for name, value in checked.items() if name not in self._amounts}

    def _checked(self, params: FrozenParams) -> tuple[Params, FrozenParams]:
        if self.drawing is None:
            found, _ = self.classes(tuple(one for one in params if one[0] in self._fixed))
            self.drawing = self._fixed & deciding_params(self.engine, [found.field] if found else [], required=False)
        checked, known = self.unstaked(thawed(params)), self.engine.inputs.known
        drawing = tuple(one for one in params if one[0] in self.drawing)
        model = tuple(one for one in params if one[0] in self.drawing or known[one[0]].required)
        return checked, self._models.setdefault(drawing, model) if model != drawing else model

    def _as_played(self, params: Params) -> Engine | None:
        """Give the scheme whose odds are those of the real game, with any bias of its mapping, if there is one."""
        is_felt = any(is_biased(self.engine, size, FELT_BIAS) for size in draw_sizes(self.engine, params))
        return as_mapped(self.engine) if is_felt else self.engine

    def _classes(self, params: FrozenParams) -> tuple[Feature | None, dict[Any, int]]:
        """Give the feature of the rounds under `draw_params`, and the place of each of its classes."""
        engine = self._as_played(checked := self.unstaked(thawed(params)))
        found = feature(engine, checked) if engine else None
        return found, {name: at for at, name in enumerate(found.chances if found else ())}

    def _pay_chances(self, params: FrozenParams) -> dict[Fraction, Fraction]:
        """Give the chance of each multiple that a bet pays, rising, or nothing if that cannot be had exactly."""
        engine = self._as_played(checked := self._bet(params)[0])
        return dict(sorted(pay_chances(engine, checked).items())) if engine else {}

    def draw_params(self, params: FrozenParams) -> FrozenParams:
        """Keep the params that change the chances of the result. Others that are required are the first such bet's."""
        return self._bet(params)[1]

    def drawn(self, given: Json, outcome: Json) -> Drawn:
        """Give what is counted of a round."""
        params = self.frozen(given.get("params", {}))
        checked, drawing = self._bet(params)
        found, places = self.classes(drawing)
        result = places.get(found.of(outcome), -1) if found else -1
        window = window_of(int(given["nonce"])) if "nonce" in given else len(WINDOWS)
        return Drawn(self.engine.id, params, window, result, pays(self.engine, outcome, checked))

    def unpriced(self, drawn: Drawn) -> Drawn:
        """Count a round without its bet."""
        return drawn._replace(params=self.draw_params(drawn.params), pays=None)


@lru_cache(256)
def counting_of(engine: Engine) -> Counting:
    """Give a scheme's one Counting, which remembers its odds."""
    return Counting(engine)


class SchemeCounts:
    """The rounds of one scheme so far."""

    def __init__(self) -> None:
        self.drawn: Counter[Drawn] = Counter()
        self.bets: Counter[FrozenParams] = Counter()
        """The rounds of each of the first bets."""
        self.bet_rounds, self.paid = 0, 0
        """How many rounds have a bet, and the sum of the multiples that they pay, in units of 1 / PAY_UNIT."""
        self.early: list[Json] = []
        self.later: list[Json] = []
        """The inputs of some matching rows."""

    def admit(self, params: FrozenParams) -> bool:
        """Price a bet if there is room. Bets must come in the order of their lines, or wins might come first."""
        if len(self.bets) < MAX_BETS:
            self.bets[params] += 0
        return params in self.bets

    def add(self, drawn: Drawn, times: int, counting: Counting) -> None:
        """Count some rounds that are alike."""
        if drawn.pays is not None:
            self.bet_rounds += times
            self.paid += times * (drawn.pays.numerator * PAY_UNIT // drawn.pays.denominator)
        if drawn.pays is not None and self.admit(drawn.params):
            self.bets[drawn.params] += times
        else:
            drawn = counting.unpriced(drawn)
        self.drawn[drawn] += times


class RoundCounts:
    """The counts of every scheme, and a sample of rows that is spread over the first blocks."""

    def __init__(self) -> None:
        self.schemes: dict[str, SchemeCounts] = defaultdict(SchemeCounts)
        self._room = {True: SAMPLED_ROWS, False: 2 * SAMPLED_ROWS}

    def sample(self, matches: Sequence[RowVerdict], tally: BlockTally) -> None:
        """Take some matching rows of a block."""
        for early, room in self._room.items():
            own = (one for one in matches if (int((one.input or {}).get("nonce", EARLY + 1)) <= EARLY) == early)
            for row in islice(merge(own, tally.matches(early), key=itemgetter(0)), room if early else room // 2):
                counts = self.schemes[row.scheme]
                (counts.early if early else counts.later).append(row.input or {})
                self._room[early] -= 1
