"""Find the parts of a bet that a round may have shaped, as a mine ends the picks and a deal decides the hold."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from random import Random

from fairvec.core.schemes.dependence import refuses_by_draws
from fairvec.games.odds import pays, random_seeds
from fairvec.history.audit.judging.verdict import FrozenParams
from fairvec.history.audit.statistics.counting import Counting, thawed
from fairvec_reference import InvalidInput
from fairvec_reference.inputs import Json

TRIED, FEWEST_TELLING = 400, 8


def _paid(counting: Counting, seeds: Json, bet: Json) -> Fraction:
    outcome = counting.engine.round(seeds | {"params": counting.playable(bet)})
    return pays(counting.engine, outcome, counting.unstaked(bet)) or Fraction(0)


@lru_cache(8)
def _are_chips(counting: Counting, bets: Sequence[FrozenParams], lists: frozenset[str]) -> bool:
    """Tell whether each item is a bet of its own: two together pay the sum of what each does, or a mean of that."""
    if refuses_by_draws(counting.engine):  # then they are moves
        return False
    random, telling = Random(0), 0
    for seeds in islice(random_seeds(), TRIED):
        bet, other = map(thawed, random.sample(bets, 2))
        first, second = ({name: one.get(name, [])[:1] for name in lists} for one in (bet, other))
        with suppress(InvalidInput):
            low, high = sorted(_paid(counting, seeds, bet | one) for one in (first, second))
            both = _paid(counting, seeds, bet | {name: first[name] + second[name] for name in lists})
            if not (low < both < high or both == low + high or both == low == high):
                return False
            telling += low < high
        if telling == 4 * FEWEST_TELLING:
            break
    return telling >= FEWEST_TELLING


def chosen_in_play(counting: Counting, bets: Iterable[FrozenParams]) -> set[str]:
    """Name the params that vary and may be such parts: every optional count, and every list but one of chips.

    Such a bet has other odds than the same bet made beforehand.
    """
    known, bets = counting.engine.inputs.known, tuple(bets)
    lists = frozenset(name for name, one in known.items() if one.listed)
    counts = {name for name, one in known.items() if one.kind == "integer" and not one.required}
    suspects = lists | counts - {"target", "decimals"}
    varied = {name for name in suspects if len({dict(one).get(name) for one in bets}) > 1}
    return varied - lists if varied & lists - {"picks"} and _are_chips(counting, bets, lists) else varied
