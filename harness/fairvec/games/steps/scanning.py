"""Play seed after seed for the branches, table cells, high results and mutants that chosen draws gave no seeds for."""

import ast
from collections.abc import Collection, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from typing import cast

from fairvec import bulk
from fairvec.bulk.seeking.space import Space
from fairvec.core.schemes.dependence import fields_given
from fairvec.core.schemes.texts import text_seeds
from fairvec.core.vectors.fresh import with_params
from fairvec.core.vectors.model import Vector
from fairvec.core.vectors.ordinary import as_input, usual_params, whole_bet
from fairvec.faults.model import Model
from fairvec.games.hunting import is_mutant
from fairvec.games.steps.exploring import Explorer, Trial
from fairvec.games.steps.faults import FaultySteps
from fairvec_reference import Engine, InvalidInput, Mistake
from fairvec_reference.drawing import Source
from fairvec_reference.inputs import Json
from fairvec_reference.steps.compiler import DIGESTS, DRAWS
from fairvec_reference.steps.program import Program, Step
from fairvec_reference.steps.syntax import identifier
from fairvec_reference.steps.values import MAX_WORK, Value

MOST_BETS = 32
"""One deal is played with so many bets, if the bet does not change what is drawn."""
ONE_BY_ONE, ON_ARRAYS = 64, 8192
"""How many attempts are played at a time."""
WORTH_ARRAYS = 0.05
"""The share of a scan that comes before arrays are loaded. Most end sooner."""
FOR_MUTANTS, FOR_HIGHEST = 2_500_000, 2_000_000
"""The effort that arrays get for mutants and for a highest result, besides that of the search."""
LONG_TAIL, A_SEED = 30, 0.5
Signs = dict[ast.AST, list[Value]]
_Mutant = tuple[Program, list[Step], str]
"""A mutant's program, the steps to run again up to the first field that it changes, and that field."""


def _values(explorer: Explorer, bet: Json) -> dict[str, Value]:
    """Give a bet as the steps read it."""
    run = explorer.steps.start(Source(), None, explorer.engine.inputs.params(bet))
    return {name: one for name, one in run.items() if name in explorer.steps.program.params}


def has_arrays(engine: Engine) -> bool:
    """Tell whether a scheme's rounds can be played on arrays."""
    return bulk.available() and bulk.knows(engine.definition)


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
        alike = {*text_seeds(self._engine), *(name for name in known if known[name].kind == "decimal")}
        for bet in near + self._fresh:
            parts = {name: one for name, one in sorted(bet.items()) if name not in alike}
            for name in (name for name in parts if (listed := known[name].listed) and listed.distinct):
                parts[name] = sorted(parts[name])
            kinds.setdefault(repr(parts), bet)
        return [*kinds.values()][:MOST_BETS]

    def one_by_one(self, signs: Signs, space: Space, attempts: range, bets: list[Json]) -> Iterator[tuple[int, Json]]:
        """Yield the attempts and bets that show a sign."""
        rung: list[bool] = []
        program, engine = self._explorer.coverage.alarmed(signs, rung), self._engine
        own = {step.tree: (step, code) for step, code in program.varying}
        dealing, betting = ([own[step.tree] for step in some] for some in (self._dealing, self._betting))
        given = [(bet, _values(self._explorer, bet)) for bet in bets]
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
        yield from ((attempts[row], bets[0]) for row in scan.play(self._dealing, {}, keep=True))
        for bet in bets if len(scan) else ():
            yield from ((attempts[row], bet) for row in scan.play(self._betting, _values(self._explorer, bet)))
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
    for number in count():
        known = explorer.coverage.signs
        wanted = [goal for goal in known if goal in goals and not explorer.reached("round", goal)]
        if not wanted or hunt.left <= floor:
            return
        signs: Signs = {}
        for node, value in map(known.__getitem__, wanted):
            signs.setdefault(node, []).append(value)
        play, size = (
            (plan.on_arrays, ON_ARRAYS) if has_arrays(engine) and hunt.left < slow else (plan.one_by_one, ONE_BY_ONE)
        )
        bets = plan.turn(plan.bets(wanted), number)
        space, first = explorer.space(bets[0]), -(-start // size) * size
        for attempt, bet in play(signs, space, range(first, start := first + size), bets):
            if hunt.left > floor:
                explorer.play(Trial(bet, as_input(engine, space.seeds(engine, attempt))))


def _long_tailed(explorer: Explorer) -> Iterator[tuple[str, Json]]:
    """Yield each result that is now and then far above its median, as a crash point is, with plain params."""
    bet, outcomes = usual_params(explorer.engine), [one.outcome for one in explorer.best["round"].values()]
    outcomes += [one.expect for one in explorer.hunt.held if one.op == "round" and isinstance(one.expect, dict)]
    for name in set(explorer.coverage.wide_fields()) & fields_given(explorer.engine, bet) - {"payout"}:
        if explorer.engine.fields[name] in (("decimal", 0), ("integer", 0)):
            values = sorted(Fraction(one[name]) for one in outcomes if one and one.get(name))
            if values and values[-1] > LONG_TAIL * values[len(values) // 2] > 0:
                yield identifier(name), bet


def scan_for_highest(explorer: Explorer) -> None:
    """Play many seeds for the highest of such a result, which shows a cap or an overflow."""
    engine, program = explorer.engine, explorer.steps.program
    for name, bet in sorted(_long_tailed(explorer))[:1] if has_arrays(engine) else ():
        from fairvec.bulk.seeking.alarms import ArrayScan
        from fairvec.bulk.seeking.sieve import batch_of

        space, effort, start = explorer.space(bet), FOR_HIGHEST * explorer.hunt.effort, 0
        while effort > 0:
            attempts = range(start, start := start + ON_ARRAYS)
            scan = ArrayScan(program, batch_of(engine, space, attempts))
            scan.play([step for step, _ in program.varying], _values(explorer, bet), keep=True)
            for row in scan.highest(name):
                explorer.play(Trial(bet, as_input(engine, space.seeds(engine, attempts[row]))))
            effort -= scan.effort + ON_ARRAYS * A_SEED


def _shown(explorer: Explorer, model: Model, witness: Vector) -> _Mutant | None:
    faulty = cast(FaultySteps, explorer.hunt.faulty)
    with faulty.fitted(model):
        program, output = faulty.steps.program, faulty.reply(witness.op, witness.input).get("output", {})
    changed = {identifier(name) for name, one in cast(Json, witness.expect).items() if output.get(name, one) != one}
    steps = [step for step, _ in program.varying]
    last = next((at for at, step in enumerate(steps) if step.name in changed), None)
    if last is None or program is faulty.program:
        return None
    again = [step for step in steps[: last + 1] if faulty.program.named.get(step.name) is not step and step.name]
    return program, steps[: last + 1] if any(DRAWS in one.reads for one in again) else again, steps[last].name


def _by_bet(explorer: Explorer) -> list[tuple[Json, dict[Model, _Mutant]]]:
    """Give the mutants that only `settle` catches, under the bets with which it does."""
    hunt, bets = explorer.hunt, dict[str, tuple[Json, dict[Model, _Mutant]]]()
    settled = [one for one in reversed(hunt.held) if one.op == "settle" and isinstance(one.expect, dict)]
    for model in (one for one in hunt.live if is_mutant(one) and one not in hunt.hopeless):
        for witness in hunt.faulty.catches(model, settled, 1):
            if mutant := _shown(explorer, model, witness):
                bet = witness.input.get("params", {})
                bets.setdefault(repr(bet), (bet, {}))[1][model] = mutant
    return [*bets.values()]


def scan_for_mutants(explorer: Explorer) -> None:
    """Play those bets on arrays, with each mutant and without, and keep a round that differs."""
    hunt, engine, right = explorer.hunt, explorer.engine, explorer.steps.program
    if not has_arrays(engine) or not (bets := _by_bet(explorer)):
        return
    from fairvec.bulk.seeking.alarms import ArrayScan
    from fairvec.bulk.seeking.sieve import batch_of

    names, effort = [step.name for step, _ in right.varying], FOR_MUTANTS * hunt.effort
    # Whichever bet has had the least effort goes next, so that a cheap one gets the most seeds.
    waiting = [(0.0, number, 0) for number in range(len(bets))]
    while waiting and effort > 0:
        spent, number, start = heappop(waiting)
        bet, mutants = bets[number]
        if not (mutants := {model: one for model, one in mutants.items() if model in hunt.live}):
            continue
        space, attempts = explorer.space(bet), range(start, start + min(max(start, ON_ARRAYS // 8), 4 * ON_ARRAYS))
        last = max(names.index(field) for *_, field in mutants.values())
        scan = ArrayScan(right, batch_of(engine, space, attempts))
        scan.play([step for step, _ in right.varying[: last + 1]], _values(explorer, bet), keep=True)
        for model, mutant in mutants.items():
            rounds = (as_input(engine, space.seeds(engine, attempts[row])) for row in scan.differing(*mutant))
            for given in (with_params(one, bet) for one in rounds if model in hunt.live):
                scan.effort += 4 * hunt.a_round
                if hunt.caught("round", given, [model]):
                    hunt.witness(model, "round", given, "mined")
        effort -= scan.effort
        if len(scan):
            heappush(waiting, (spent + scan.effort, number, attempts.stop))
