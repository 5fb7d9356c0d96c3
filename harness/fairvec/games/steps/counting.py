"""The chances of a step's values: exact within a bound on work, and else from a sample of rounds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import TypeVar, cast

from fairvec.games.odds import Distribution, random_seeds
from fairvec.games.steps.exact.arithmetic import Either
from fairvec.games.steps.exact.diagrams import Failed, TooHard, TryAgain, below
from fairvec.games.steps.exact.formulas import Formula, Shapes
from fairvec.games.steps.exact.lists import Entry, RandomList
from fairvec.games.steps.exact.rounds import CHANCE, AllRounds
from fairvec_reference import Engine, InvalidInput, Mistake
from fairvec_reference.compare import Field
from fairvec_reference.drawing import Source
from fairvec_reference.games.steps import Steps
from fairvec_reference.inputs import Params, Seeds
from fairvec_reference.maths.chances import tally, total
from fairvec_reference.steps.fields import field_json
from fairvec_reference.steps.program import Program
from fairvec_reference.steps.syntax import identifier
from fairvec_reference.steps.values import MAX_WORK, NUMBERS, Run, Value

USUAL_MULTIPLIERS = tuple(map(Fraction, ("1.01", "1.5", "2", "3", "5", "10", "100", "1000", "10000", "1000000")))
BANDS = 10
LEAST_SAMPLE = 50

Chances = dict[Value, Fraction]
_Answer = TypeVar("_Answer")
_NOTHING = b"no item"


def _edges(name: str, rising: Callable[[int], Value], count: int) -> list[Value]:
    """Cut so many equally likely values into bands."""
    if name == "multiplier":
        return [0, 1, *USUAL_MULTIPLIERS]
    return sorted({min(rising(0), rising(count - 1)), *(rising(count * band // BANDS) for band in range(BANDS))})


class StepChances:
    """One program with one setting of its params. `work` bounds each question, and `sampling` the sample."""

    def __init__(
        self, engine: Engine, program: Program, params: Params, shapes: Shapes, work: int, sampling: int
    ) -> None:
        self.engine, self.program, self.params = engine, program, params
        self._shapes, self.work, self.sampling = shapes, work, sampling
        self._game = cast(Steps, engine.steps)
        self._texts = tuple((name, str(params[name])) for name in engine.inputs.templated if name in params)
        self._rounds: dict[bool, AllRounds] = {}
        self._widest: dict[Hashable, int] = {}
        start = self._game.start(Source(), None, params, program)
        self.fixed = program.finish(start, [one for one in program.varying if not one[0].rests_on & CHANCE])
        """The params, and the steps that are the same in every round."""

    def _start(self, given: dict[str, str] | None = None) -> Run:
        given = given or next(random_seeds())
        seeds = Seeds(given["server_seed"], given["client_seed"], int(given["nonce"]), self._texts)
        return self._game.start(self.engine.source(seeds), seeds, self.params, self.program)

    def has(self, name: str) -> bool:
        """Tell whether a step is there with these params."""
        return name in self.program.named and self.program.named[name].needs <= self.fixed.keys()

    def exactly(self, question: Callable[[AllRounds], _Answer]) -> _Answer | None:
        """Ask something of all rounds at once; None if that is too hard, or if some rounds may refuse the params."""
        if any(not one.name and one.rests_on & CHANCE and one.needs <= self.fixed.keys() for one in self.program.steps):
            return None
        with suppress(TooHard, RecursionError):
            for by_place in (False, True):
                if by_place not in self._rounds:
                    run = self._start()
                    run.update(self.fixed)
                    run.source.next_value = lambda size: 0  # type: ignore[method-assign]
                    made = AllRounds(self.engine, self.program, run, self._shapes, self._widest, by_place)
                    self._rounds[by_place] = made
                rounds = self._shapes.diagrams = self._rounds[by_place]
                rounds.run.work = self.work
                with suppress(TryAgain):
                    return question(rounds)
        return None

    @cached_property
    def sample(self) -> tuple[list[dict[str, Value]], int]:
        """Play rounds until the work is spent. Give those that took the params, and how many were played."""
        kept, refusal, spent, played = [], None, 0, 0
        names = [step.name for step, _ in self.program.varying[-1:]] + [*map(identifier, self.engine.fields)]
        for played, seeds in enumerate(random_seeds(), 1):
            run = self._start(seeds)
            try:
                self.program.finish(run)
                kept.append({name: run[name] for name in names if name in run})
            except InvalidInput as error:
                refusal = error
            spent += 100 + MAX_WORK - run.work + 15 * len(run.source.values)
            if spent > self.sampling and played >= LEAST_SAMPLE:
                break
        if refusal and not kept:
            raise refusal
        return kept, played

    def distribution(self, name: str, most: int, *, first: bool = False) -> Distribution | None:
        """Give the exact chances of a field, or of its first item. Over `most` values are cut into bands."""

        def question(rounds: AllRounds) -> Distribution | None:
            value, depth, times = rounds.step(identifier(name)), self.engine.fields[name].depth, Counter[Hashable]()
            while first and depth:
                value, depth = rounds.apply("item", value, 0), depth - 1
            alike: dict[Hashable, Entry] = {}
            for there, item in _entries(rounds, value, depth):
                drawn = type(item) is Formula and there is True and not item.variable.index_
                key: Hashable = (item.shape, item.variable.size) if drawn else len(alike)
                times[key] += 1
                alike[key] = there, item
            found: Chances = defaultdict(Fraction)
            wide = next((item for _, item in alike.values() if _has_more(rounds, item, most)), None)
            edges = () if wide is None else tuple(_edges_of(name, wide))
            for key, (there, item) in alike.items():
                if edges:
                    item = rounds.apply("item", (Failed(TooHard()), *edges), rounds.apply("band", edges, item))
                for result, chance in results(rounds, rounds.choose(there, item, _NOTHING)).items():
                    found[result] += chance * times[key]
            found.pop(_NOTHING, None)
            written = self._written(name, found, most, banded=bool(edges))
            distinct = _taken(value, depth)
            varies = not distinct and any(there is not True for there, _ in alike.values())
            return written and written._replace(items=written.items * bool(depth), distinct=distinct, varies=varies)

        return self.exactly(question)

    def sampled(self, name: str, most: int) -> Distribution | None:
        """Estimate the chances of a field."""
        runs, depth = self.sample[0], self.engine.fields[name].depth
        values = [run[identifier(name)] for run in runs]
        varies = False
        for _ in range(depth):
            varies |= len({len(value or ()) for value in values}) > 1
            values = [item for value in values for item in value or ()]
        found = self._written(name, {one: Fraction(times, len(runs)) for one, times in Counter(values).items()}, most)
        return found and found._replace(items=found.items * bool(depth), sample=len(runs), varies=varies)

    def _written(self, name: str, counts: Chances, most: int, *, banded: bool = False) -> Distribution | None:
        """Write the mean count of each value in a round as a distribution."""
        numbers = sorted(value for value in counts if type(value) in NUMBERS)
        keys = {value: value for value in (*numbers, *counts)}
        if not counts or (len(counts) > most and len(numbers) < len(counts)):
            return None
        if len(counts) > most:
            edges, banded = _edges(name, numbers.__getitem__, len(numbers)), True
            keys = {value: max((edge for edge in edges if edge <= value), default=numbers[0]) for value in numbers}
        items, field = total(counts.values()), Field(self.engine.fields[name].kind)
        try:
            written = {one: field_json(Run({}, Source()), field, key) for one, key in keys.items()}
        except Mistake as mistake:
            raise mistake.within(name, self.program.named[identifier(name)].tree.lineno) from None
        chances = tally((written[one], counts[one] / items) for one in keys)
        return Distribution(name, chances, banded, round(items))


def results(rounds: AllRounds, value: Value) -> Chances:
    """Give the chance of each result of a value. A mistake that some round comes to is raised."""
    found: Chances = defaultdict(Fraction)
    for result, chance in rounds.chances(rounds.node(rounds.spelled_out(value))):
        if type(result) is Failed:
            raise result.error
        if type(result) in (tuple, dict):
            raise TooHard
        found[result] += chance
    return found


def _entries(rounds: AllRounds, value: Value, depth: int, there: Value = True) -> Iterator[Entry]:
    if not depth:
        yield there, value
        return
    if type(value) is not RandomList:
        value = rounds.choose(rounds.apply("==", value, None), (), value)
    for inner, item in rounds.items(value).entries:
        yield from _entries(rounds, item, depth - 1, rounds.both(there, inner))


def _taken(value: Value, depth: int) -> int:
    if type(value) is not RandomList or not value.entries:
        return 0
    return _taken(value.entries[0][1], depth - 1) if depth > 1 else len(value.taken[1]) if value.taken else 0


def _has_more(rounds: AllRounds, value: Value, most: int) -> bool:
    if type(value) not in (Formula, Either):
        return False
    with suppress(TooHard):
        return sum(not node.children for node in below(rounds.node(value, most))) > most
    return True


def _edges_of(name: str, value: Formula | Either) -> list[Value]:
    while not isinstance(value, Formula):
        value = value.then if isinstance(value.then, Formula | Either) else value.otherwise
    at = value.at

    def number(place: int) -> Value:
        if type(found := at(place)) not in NUMBERS:
            raise TooHard
        return found

    return _edges(name, number, value.variable.size)
