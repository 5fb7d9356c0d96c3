"""Search params and seeds, or params and draws, for rounds that reach every goal.

Each goal keeps the round that came nearest, and the goal that has waited least is varied next (Arcuri's MIO).
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from fairvec.bulk.seeking.space import Space
from fairvec.core.schemes.catalogue import salt_of
from fairvec.core.vectors.bets import Units, domain_of, fresh_value, nudged, varied
from fairvec.core.vectors.fresh import live_seeds, with_params
from fairvec.core.vectors.ordinary import plain_params, settle_input, whole_bet
from fairvec.core.vectors.text_bets import params_of
from fairvec.games.hunting import Hunt
from fairvec.games.steps.coverage import MOST_VALUES, Coverage
from fairvec.games.steps.steering import Steered
from fairvec_reference import InvalidInput, Mistake
from fairvec_reference.drawing import MAX_DRAWS, Source
from fairvec_reference.inputs import Json, Param
from fairvec_reference.steps.values import Value

BURST, CLIMBS = 8, 24
AROUND_A_FIND = 16
"""A round that reaches a goal is varied so often, since other goals tend to lie near."""


class Trial(NamedTuple):
    """The params of a round, and either its seeds or the choices that stand in for them."""

    params: Json
    seeds: Json | None = None
    choices: tuple[int, ...] = ()

    def choosing(self, changed: dict[int, int]) -> "Trial":
        """Change some of the choices, by their positions."""
        return self._replace(choices=tuple(changed.get(at, choice) for at, choice in enumerate(self.choices)))


class Played(NamedTuple):
    """A trial, the request that gives it, and what it showed."""

    trial: Trial
    op: str
    given: Json
    near: dict[str, float]
    source: Source
    values: list[Value]
    rounded: list[tuple[int, int]]
    outcome: Json | None = None

    @property
    def draws(self) -> int:
        """How many draws it made. A short round is cheaper to vary, and easier to find seeds for."""
        return len(self.source.values)


Test = Callable[[Played], bool]


class Explorer:
    """Holds the nearest `round` and the nearest `settle` to each goal."""

    def __init__(self, hunt: Hunt) -> None:
        self.hunt, self.engine, self.random = hunt, hunt.scheme.engine, Random(0)
        assert self.engine.steps
        self.steps, self.coverage = self.engine.steps, Coverage(self.engine.steps)
        self.best: dict[str, dict[str, Played]] = {"round": {}, "settle": {}}
        self._waited: dict[str, Counter[str]] = {"round": Counter(), "settle": Counter()}
        self.digits = 12 if hunt.scheme.strict else 6
        """How large an amount may grow. An operator's engine is not asked what no player could bet."""

    def watch(self, trial: Trial) -> Played:
        """Play a trial. One that is not valid, or brings out a mistake in the steps, shows nothing."""
        engine, coverage, op = self.engine, self.coverage, "settle" if trial.seeds is None else "round"
        given, values, source = with_params(trial.seeds or {}, trial.params), [], Source()
        coverage.start()
        try:
            params = engine.inputs.params(trial.params)
            seeds = engine.inputs.seeds(given) if trial.seeds else None
            source = engine.source(seeds) if seeds else Steered(engine, trial.choices, self.random)
        except InvalidInput:
            self.hunt.spend(30)
            return Played(trial, op, given, {}, source, [], [])
        run, outcome, mistake = self.steps.start(source, seeds, params, coverage.program), None, None
        try:
            outcome = self.steps.outcome(coverage.program.finish(run))
            coverage.finish(trial.params, len(source.values), outcome)
        except InvalidInput:
            pass
        except Mistake as error:
            mistake, coverage.near = error, {}
        if isinstance(source, Steered):
            trial, given = (
                trial._replace(choices=tuple(source.choices)),
                settle_input(engine, source.values, trial.params),
            )
        if mistake:
            self.hunt.mistakes.setdefault(mistake.line, str(engine.blame(mistake, given)))
        self.hunt.played(run)
        values = [run[step.name] for step, _ in self.steps.program.varying if step.name in run]
        return Played(trial, op, given, coverage.near, source, values, coverage.rounded, outcome)

    def play(self, trial: Trial) -> Played:
        """Play a trial, and keep it for each goal to which it is the nearest so far."""
        played = self.watch(trial)
        best = self.best[played.op]
        for goal, distance in played.near.items():
            if goal not in best or distance < best[goal].near[goal]:
                best[goal], self._waited[played.op][goal] = played, 0
            elif distance == best[goal].near[goal] and 2 * played.draws < best[goal].draws:
                best[goal] = played
        return played

    def space(self, params: Json) -> Space:
        """Give the seeds to try a bet on."""
        return Space(texts=self.engine.inputs.texts({"params": params}), **salt_of(self.engine))

    def steer_like(self, played: Played) -> None:
        """Play the draws of a real round as choices, which can then be changed one by one."""
        engine, params = self.engine, self.engine.inputs.params(played.trial.params)
        source = Steered(engine, (), self.random, engine.source(engine.inputs.seeds(played.given)))
        with suppress(InvalidInput):
            self.steps.play(source, None, params)
        self.play(Trial(played.trial.params, None, tuple(source.choices)))

    def reached(self, op: str, goal: str) -> bool:
        """Tell whether some request of an op has reached a goal."""
        return goal in self.best[op] and not self.best[op][goal].near[goal]

    def _evened(self, played: Played) -> Json:
        """Scale an amount so that a number which is rounded comes out whole, or half-way."""
        params, random = played.trial.params, self.random
        amounts = [one for one in self.steps.params if one.kind == "decimal" and not one.listed and one.name in params]
        if not amounts:
            return params
        param = random.choice(amounts)
        units, (above, below) = Units.of(param, self.digits), random.choice(played.rounded)
        period = Fraction(above, below * (units.count(params[param.name]) or 1)).denominator
        return params | {param.name: units.sent(period * random.randint(1, 8) // 2)}

    def _other_choices(self, played: Played) -> tuple[int, ...]:
        assert isinstance(played.source, Steered)
        choices, spans, random = list(played.trial.choices), played.source.spans, self.random
        if (way := random.random()) < 0.1:  # a hand of cards stays much the same hand
            shift = random.randrange(spans[0])
            return tuple(choice + shift for choice in choices)
        if way < 0.15:  # a spin that wins more spins, again and again
            return tuple(islice(cycle(choices[: random.randint(1, 8)]), MAX_DRAWS))
        for _ in range(random.choice((1, 1, 2))):
            at, other = (random.randrange(min(len(choices), random.choice((16, MAX_DRAWS)))) for _ in range(2))
            if way < 0.22:
                choices[at], choices[other] = choices[other], choices[at]
            elif way < 0.35:
                choices[at] = choices[other] + random.randint(-4, 4)
            elif way < 0.5 or spans[at] > 64:
                choices[at] = nudged(random, choices[at] % spans[at], 0, spans[at] - 1)
            else:
                choices[at] = random.randrange(spans[at])
        return tuple(choices)

    def other_params(self, played: Played) -> Json:
        """Change the params of a round in one place."""
        if played.rounded and self.random.random() < 0.15:
            return self._evened(played)
        return varied(self.random, self.engine, played.trial.params, played.values, self.digits)

    def vary(self, played: Played) -> Trial:
        """Change the params, or what is drawn."""
        trial = played.trial
        if self.steps.params and self.random.random() < (0.6 if trial.seeds else 0.3):
            return trial._replace(params=self.other_params(played))
        if trial.seeds:
            return trial._replace(seeds=live_seeds(self.random, self.engine))
        return trial._replace(choices=self._other_choices(played)) if trial.choices else trial

    def plainest(self, played: Played, test: Test, *, bare: bool = True) -> Played:
        """Leave out the bet, or else make each of its params an ordinary one, as far as the test allows."""
        params = played.trial.params
        needed = {one.name: params[one.name] for one in plain_params(self.engine) if one.name in params}
        if bare and needed != params and test(other := self.watch(played.trial._replace(params=needed))):
            return other
        for name, param in params_of(self.engine).items():
            for _ in range(0 if name in params and domain_of(param) else 2):
                changed = played.trial.params | {name: fresh_value(self.random, param)}
                if test(other := self.watch(played.trial._replace(params=changed))):
                    played = other
                    break
        return played

    def _lengthened(self, trial: Trial, param: Param) -> Trial | None:
        """Add an item to a list so that the bet is still paid."""
        items = [*domain_of(param)]
        for item in self.random.sample(items, len(items)):
            longer = trial._replace(params=trial.params | {param.name: [*trial.params[param.name], item]})
            near = self.play(longer).near
            if any(not near[goal] for goal in self.coverage.bets & near.keys()):
                return longer
        return None

    def climb(self, share: float) -> None:
        """Play as one who knows the seeds, move by move, for the longest runs and the largest prizes."""
        floor, random = self.hunt.left * (1 - share), self.random
        moves = [
            (one, one.listed) for one in self.steps.params if one.listed and 1 < len(domain_of(one)) <= MOST_VALUES
        ]
        for param, (fewest, most, _) in moves * CLIMBS:
            bet = whole_bet(random, self.engine, {})
            start = bet | {param.name: bet.get(param.name, [])[: max(fewest - 1, 0)]}
            trial: Trial | None = Trial(start, live_seeds(random, self.engine))
            while trial and self.hunt.left > floor and len(trial.params[param.name]) < most:
                trial = self._lengthened(trial, param)

    def _open(self, op: str, patience: int, done: Collection[str]) -> Iterator[tuple[int, str]]:
        for goal, waited in self._waited[op].items():
            limit = patience if self.best[op][goal].near[goal] else AROUND_A_FIND
            if waited < (limit // 4 if goal in self.coverage.extremes else limit) and goal not in done:
                is_fine = goal in self.coverage.extremes or "-equal" in goal  # a branch that never ran matters more
                yield waited * (8 if is_fine else 1), goal

    def explore(self, op: str, patience: int, share: float) -> None:
        """Go on until no goal has come nearer in so many tries, or a share of the effort that is left is spent."""
        floor, best = self.hunt.left * (1 - share), self.best[op]
        done = {goal for goal in self.best["round"] if op == "settle" and self.reached("round", goal)}
        done |= self.coverage.bets if op == "settle" else set()
        while goals := sorted(self._open(op, patience, done.union(self.coverage.dropped()))):
            for waited, goal in goals:
                if self.hunt.left <= floor:
                    return
                if waited > goals[0][0] + 4 * BURST:
                    break
                played = best[goal]
                for _ in range(BURST):
                    self._waited[op][goal] += 1 + best[goal].draws // 100
                    played = self.play(self.vary(played if played.near and self.random.random() < 0.3 else best[goal]))
                    if played.near.get(goal) == best[goal].near[goal] != 0 and played.draws <= 2 * best[goal].draws:
                        best[goal] = played  # to drift over a plateau
