"""Play seed after seed for the branches and table cells that chosen draws do not lead to."""

import ast
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import count

from fairvec import bulk
from fairvec.bulk.seeking.space import Space
from fairvec.core.vectors.ordinary import as_input, whole_bet
from fairvec.games.steps.exploring import Explorer, Trial
from fairvec_reference import InvalidInput, Mistake
from fairvec_reference.drawing import Source
from fairvec_reference.inputs import Json
from fairvec_reference.steps.compiler import DIGESTS, DRAWS
from fairvec_reference.steps.program import Step
from fairvec_reference.steps.values import MAX_WORK, Value

MOST_BETS = 32
"""One deal is played with so many bets, if the bet does not change what is drawn."""
ONE_BY_ONE, ON_ARRAYS = 64, 8192
"""How many attempts are played at a time."""
WORTH_ARRAYS = 0.05
"""The share of a scan that comes before arrays are loaded. Most end sooner."""
Signs = dict[ast.AST, list[Value]]


class _Scan:
    def __init__(self, explorer: Explorer) -> None:
        self._explorer, self._engine, self._hunt = explorer, explorer.engine, explorer.hunt
        program = explorer.steps.program
        steps = [step for step, _ in program.varying]
        betting = [step for step in steps if not step.rests_on.isdisjoint(program.params)]
        is_dealt_once = not any(step.reads & {DRAWS, DIGESTS} for step in betting)
        self._dealing: list[Step] = [step for step in steps if is_dealt_once and step not in betting]
        self._betting = betting if is_dealt_once else steps

    @cached_property
    def _fresh(self) -> list[Json]:
        return [whole_bet(self._explorer.random, self._engine, {}) for _ in range(8 * MOST_BETS)]

    def bets(self, goals: Collection[str]) -> list[Json]:
        """Give the bets that came nearest to some goals, and then others that differ in more than an amount."""
        best, known, kinds = self._explorer.best, self._engine.inputs.known, dict[str, Json]()
        near = [some[goal].trial.params for some in best.values() for goal in goals if goal in some]
        for bet in near + self._fresh:
            parts = {name: one for name, one in sorted(bet.items()) if known[name].kind not in ("decimal", "text")}
            for name in (name for name in parts if (listed := known[name].listed) and listed.distinct):
                parts[name] = sorted(parts[name])
            kinds.setdefault(repr(parts), bet)
        return [*kinds.values()][:MOST_BETS]

    def _values(self, bet: Json) -> dict[str, Value]:
        """Give a bet as the steps read it."""
        steps = self._explorer.steps
        run = steps.start(Source(), None, self._engine.inputs.params(bet))
        return {name: one for name, one in run.items() if name in steps.program.params}

    def one_by_one(self, signs: Signs, space: Space, attempts: range, bets: list[Json]) -> Iterator[tuple[int, Json]]:
        """Yield the attempts and bets that show a sign."""
        rung: list[bool] = []
        program, engine, values = self._explorer.coverage.alarmed(signs, rung), self._engine, map(self._values, bets)
        own = {step.tree: (step, code) for step, code in program.varying}
        dealing, betting = ([own[step.tree] for step in some] for some in (self._dealing, self._betting))
        given = list(zip(bets, values, strict=True))
        for attempt in attempts:
            seeds = space.seeds(engine, attempt)
            with suppress(InvalidInput, Mistake):
                dealt = program.finish(self._explorer.steps.start(engine.source(seeds), seeds, {}), dealing)
                self._hunt.spend(20 + (MAX_WORK - dealt.work) // 4 + 3 * len(dealt.source.values))
                for bet, params in given:
                    run = program.start({**dealt, **params}, dealt.source if dealing else engine.source(seeds))
                    with suppress(InvalidInput, Mistake):
                        program.finish(run, betting)
                    self._hunt.spend(5 + (MAX_WORK - run.work) // 4 + 3 * len(run.source.values) * (not dealing))
                    if rung:
                        rung.clear()
                        yield attempt, bet

    def on_arrays(self, signs: Signs, space: Space, attempts: range, bets: list[Json]) -> Iterator[tuple[int, Json]]:
        """Yield the same, though only the first few for each sign."""
        from fairvec.bulk.seeking.alarms import ArrayScan
        from fairvec.bulk.seeking.sieve import batch_of

        scan = ArrayScan(self._explorer.steps.program, batch_of(self._engine, space, attempts), signs)
        yield from ((attempts[row], bets[0]) for row in scan.play(self._dealing))
        for bet in bets if len(scan) else ():
            yield from ((attempts[row], bet) for row in scan.play(self._betting, self._values(bet)))
        self._hunt.spend(scan.effort)

    def turn(self, bets: list[Json], number: int) -> list[Json]:
        """Choose the bets of some attempts: all that can share their deals, or else one."""
        first = bets[number % len(bets)]
        shares = (one for one in bets if self._explorer.space(one) == self._explorer.space(first))
        return [*shares] if self._dealing else [first]


def scan(explorer: Explorer, goals: Collection[str], share: float) -> None:
    """Look for those of some goals that have a sign, with a share of the effort that is left."""
    hunt, engine, plan, start = explorer.hunt, explorer.engine, _Scan(explorer), 0
    floor, slow = (hunt.left * (1 - share * part) for part in (1, WORTH_ARRAYS))
    has_arrays = bulk.available() and bulk.knows(engine.definition)
    for number in count():
        known = explorer.coverage.signs
        wanted = [goal for goal in known if goal in goals and not explorer.reached("round", goal)]
        if not wanted or hunt.left <= floor:
            return
        signs: Signs = {}
        for node, value in map(known.__getitem__, wanted):
            signs.setdefault(node, []).append(value)
        play, size = (plan.on_arrays, ON_ARRAYS) if has_arrays and hunt.left < slow else (plan.one_by_one, ONE_BY_ONE)
        bets = plan.turn(plan.bets(wanted), number)
        space, first = explorer.space(bets[0]), -(-start // size) * size
        for attempt, bet in play(signs, space, range(first, start := first + size), bets):
            if hunt.left > floor:
                explorer.play(Trial(bet, as_input(engine, space.seeds(engine, attempt))))
