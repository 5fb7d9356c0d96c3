"""Rounds that differ from those that failed in one thing: the seeds, or one param."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice
from math import log
from random import Random

from fairvec.core.vectors.bets import fresh_value, varied
from fairvec.core.vectors.fresh import live_seeds, with_params
from fairvec.core.vectors.ordinary import whole_bet
from fairvec.core.vectors.text_bets import params_of
from fairvec.core.words import spread
from fairvec.games.steps.coverage import Coverage
from fairvec_reference import Engine, InvalidInput, Mistake
from fairvec_reference.inputs import Json
from fairvec_reference.steps.values import MAX_WORK

MOST_FOLLOWED, MOST_TRIED, KEPT = 8, 2000, 96
VALUES_A_PARAM, OTHER_BETS = 2, 4
WORK = 400_000


def other_bets(engine: Engine, failures: Sequence[Json]) -> Iterator[Json]:
    """Yield the seeds of some failures with each param changed by itself, and with other bets. Not all are valid."""
    random = Random(0)
    for given in spread(failures, MOST_FOLLOWED) if engine.inputs.known else ():
        values = list(engine.trace(given).values())
        for name, param in [*params_of(engine).items()] * VALUES_A_PARAM:
            yield with_params(given, {name: fresh_value(random, param)})
        for _ in range(OTHER_BETS):
            yield with_params(given, varied(random, engine, given.get("params", {}), values, 3))
            yield with_params(given, whole_bet(random, engine, {}))


def other_seeds(engine: Engine, failures: Sequence[Json]) -> list[Json]:
    """Play the bets of some failures on new seeds, and keep the rounds that go the most of the same rare ways."""
    assert engine.steps
    steps, coverage, random, work = engine.steps, Coverage(engine.steps), Random(0), 0

    def ways(given: Json) -> set[str]:
        nonlocal work
        seeds, params = engine.inputs.seeds(given), engine.inputs.params(given.get("params", {}))
        coverage.start()
        run, reached = steps.start(engine.source(seeds), seeds, params, coverage.program), set()
        with suppress(InvalidInput, Mistake):
            coverage.finish({}, 0, steps.outcome(coverage.program.finish(run)))
            reached = {goal for goal, distance in coverage.near.items() if not distance}
        work += 100 + (MAX_WORK - run.work) // 2 + 3 * len(run.source.values)
        return reached

    followed, tried = spread(failures, MOST_FOLLOWED), []
    shared = Counter(goal for given in followed for goal in sorted(ways(given)))
    for given in islice(cycle(followed), MOST_TRIED):
        if work < WORK and (reached := ways(other := given | live_seeds(random, engine))):
            tried.append((other, reached))
    usual = Counter(goal for _, reached in tried for goal in reached)
    weights = {goal: count**2 * log(len(tried) / usual[goal]) for goal, count in shared.items() if usual[goal]}
    tried.sort(key=lambda one: -sum(weight for goal, weight in weights.items() if goal in one[1]))
    return [given for given, _ in tried[:KEPT]]
