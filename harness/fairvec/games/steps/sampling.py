"""Play many bets, and note which rounds show each fact.

A fact is a value that some place of the steps has, in a step that the outcome goes on to use: which way a condition
went, the sides of a comparison and which is greater, a key, a result, a param. A round in which two facts first meet
is varied to find the next. A set of facts is the bits of an integer.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, pairwise
from random import Random
from typing import cast

from fairvec.core.schemes.texts import text_bets
from fairvec.core.vectors.bets import Units, domain_of, varied
from fairvec.core.vectors.fresh import with_params
from fairvec.core.vectors.ordinary import whole_bet
from fairvec.faults.conditions import NUMBERS
from fairvec.games.hunting import Hunt
from fairvec.games.steps.coverage import conditions
from fairvec.games.steps.mutants.places import arguments, called
from fairvec.games.steps.paying import stakes
from fairvec_reference import InvalidInput, Mistake
from fairvec_reference.inputs import Json, Param, Seeds
from fairvec_reference.steps.compiler import DIGESTS, DRAWS, Code
from fairvec_reference.steps.program import Program
from fairvec_reference.steps.syntax import identifier
from fairvec_reference.steps.values import MAX_WORK, Run, Value

WORK, MOST_SAMPLED, PATIENCE = 4_000_000, 20_000, 4000
"""The effort for the sample. It also ends at so many rounds, or after so many with nothing rare."""
MOST_VALUES, MOST_CROSSED, FEW_VALUES = 200, 16, 6
"""A place with more values than these has no facts; is not crossed; and has no meetings that are followed up."""
LONGEST_CUT, A_BET, RIVALS = 8, 500, 12
RARE, BETS_AGAIN = 4, 8
"""Seeds that show a fact for one of the first few times are played with so many other bets."""
AROUND_A_MEETING = 4
MOST_PAIRED, PAIR = 5, "pair"
_SINGLE = (bool, int, str, Fraction, type(None))
Fact = tuple[object, Value]


def _gist(value: Value) -> Value:
    """Give a value or, of a list, its first item, which is what most often tells two apart."""
    while type(value) is tuple and value:
        value = value[0]
    return value if type(value) in _SINGLE else None


def _options(param: Param, numbers: list[Value]) -> Sequence[Value]:
    """List the values of a param if they are few, or else those that equal one of some numbers."""
    if param.listed or param.kind == "text" or stakes([param.name]):
        return ()
    if param.kind not in ("integer", "decimal") or 0 < len(domain_of(param)) <= FEW_VALUES:
        return domain_of(param)[:MOST_CROSSED]
    units = Units.of(param, 3)
    return [units.sent(count) for count in map(units.count, numbers) if units.low <= count <= units.high]


class Sample:
    """Rounds with a whole bet, and the rounds that show each fact."""

    def __init__(self, hunt: Hunt) -> None:
        self.engine, self.random = hunt.scheme.engine, Random(2)
        assert self.engine.steps
        self.steps, program = self.engine.steps, self.engine.steps.program
        self.inputs: list[Json] = []
        self.paid: dict[str, int] = {}
        """For each bet that was paid, the first such round."""
        self.outcomes: dict[str, int] = {}
        """For each outcome, its first round."""
        self.places: dict[object, dict[Value, list[int]]] = defaultdict(dict)
        self.left, self.idle = WORK * hunt.effort, 0
        self._facts: list[tuple[dict[Value, list[int]], Value]] = []
        self._bits: dict[Fact, int] = {}
        self._met: dict[Fact, int] = defaultdict(int)
        self.meetings: list[Json] = []
        """The rounds in which two facts first met, and that have not been varied yet."""
        self._fields = {identifier(name) for name in self.engine.fields}
        few = (one for one in self.engine.inputs.known.values() if 1 < len(domain_of(one)) <= MOST_CROSSED)
        self._options = [one.name for one in few if not one.listed][:MOST_PAIRED]
        """The params of which two may make one bet, as `odd_even` and `even` do."""
        self._words = text_bets(self.engine)
        self._noted: dict[str, dict[Fact, None]] = defaultdict(dict)
        self._uses: dict[str, set[str]] = defaultdict(set)
        self._sides: dict[ast.AST, Value] = {}
        self._step, self._seeds, self._last = "", cast(Seeds | None, None), dict[str, Value]()
        drawing = [step for step, _ in program.varying if step.reads & {DRAWS, DIGESTS}]
        drawn = (one for one, _ in program.varying if one.rests_on & {DRAWS, DIGESTS})
        self.numbers: dict[str, dict[int, Value]] = {
            one.name: {} for one in drawn if one in drawing or one.rests_on.isdisjoint(program.params)
        }
        """The number that each such step has in each round."""
        self._is_redrawn = any(not step.rests_on.isdisjoint(program.params) for step in drawing)
        kept = {at: step for at, step in enumerate(program.steps) if step.name in program.constants}
        nodes = [node for step in program.steps for node in ast.walk(step.tree)]
        self._tests = {test for node in nodes for test in conditions(node)}
        # The left side meets the right one or, if that is a list, whether the list holds it.
        compared = (node for node in nodes if isinstance(node, ast.Compare))
        self._lefts = {
            one if isinstance(one.ops[0], ast.In | ast.NotIn) else one.comparators[0]: one.left for one in compared
        }
        rows = [[one.left, *one.comparators] for one in nodes if isinstance(one, ast.Compare)]
        rows += [arguments(one) for one in nodes if called(one) in ("min", "max")]
        self._before = {right: left for row in rows for left, right in pairwise(row)}
        self._values = {getattr(node, "slice", None) for node in nodes} | {*self._lefts, *self._lefts.values()}
        self._values |= {*self._before, *self._before.values()}
        self._values |= {node.value for node in nodes if isinstance(node, ast.Assign)}
        self._values |= {node for node in nodes if called(node) in program.named or called(node) == "len"}
        self.program = Program([step.tree for step in program.steps], program.params, watch=self._watch, kept=kept)
        self._varying = [pair for pair in self.program.varying if pair[0].name not in program.constants]

    def _watch(self, node: ast.expr, code: Code) -> Code:
        name = getattr(node, "id", "")
        is_step = name in self.steps.program.named and name not in self.steps.program.constants
        is_test, left, before = node in self._tests, self._lefts.get(node), self._before.get(node)
        left = None if isinstance(node, ast.Constant) else left
        if not (is_step or is_test or node in self._values):
            return code

        def watched(run: Run) -> Value:
            value, noted = code(run), self._noted[self._step]
            self._sides[node] = gist = bool(value) if is_test else _gist(value)
            noted[node, gist] = None
            if left:
                noted[(left, node), (self._sides.get(left), gist)] = None
            if before in self._sides and type(gist) in NUMBERS and type(other := self._sides[before]) in NUMBERS:
                noted[(before, node, "order"), (other > gist) - (other < gist)] = None
            if self._words and before in self._sides and type(gist) is type(other := self._sides[before]) is str:
                noted[(before, node, "all but the last letter"), gist != other and gist[:-1] == other[:-1]] = None
            if is_step:
                self._uses[self._step].add(name)
            self.left -= 1
            return value

        return watched

    def _run(self, given: Json) -> Run:
        """Play a round. If it has the seeds of the last one, what rests on no param is not played again."""
        seeds, params = self.engine.inputs.seeds(given), self.engine.inputs.params(given.get("params", {}))
        like = self._last if seeds == self._seeds and not self._is_redrawn else {}
        self._seeds, self._last = seeds, self.steps.start(self.engine.source(seeds), seeds, params, self.program)
        run, self._noted[""] = self._last, {}
        try:
            for step, code in self._varying:
                if step.name in like and step.rests_on.isdisjoint(self.program.params):
                    run[step.name] = like[step.name]
                else:
                    self._step = step.name
                    if step.name:  # the requires share theirs
                        self._noted[step.name], self._uses[step.name] = {}, set()
                    self.program.finish(run, [(step, code)])
        finally:
            self.left -= 60 + (MAX_WORK - run.work) // 4 + 3 * len(run.source.values)
        return run

    def play(self, given: Json) -> bool:
        """Add a round if it is valid, and tell whether it is."""
        with suppress(InvalidInput, Mistake):
            self._note(given, self._run(given))
            return True
        return False

    def _note(self, given: Json, run: Run) -> None:
        used, facts = self._fields & run.keys(), [*self._noted[""]]
        for step, _ in reversed(self._varying):
            facts.append((step.name, _gist(run.get(step.name))))  # where it is not used, it must do no harm
            if step.name in used and step.name in run:
                used |= self._uses[step.name]
                facts += [*self._noted[step.name], (step.tree, bool(run[step.name]))]
        facts += [((name, "paid"), (_gist(run.get(name)), bool(run.get("payout")))) for name in sorted(self._fields)]
        for name, one in given.get("params", {}).items():
            facts += [(name, len(one)), *(((name,), item) for item in one)] if type(one) is list else [(name, one)]
            if name in self._words and type(one) is str:
                facts += [((name, "length"), len(one)), ((name, "case"), (one.islower(), one.isupper()))]
        options = [(name, given["params"][name]) for name in self._options if name in given.get("params", {})]
        facts += [((PAIR, one[0], other[0]), (one[1], other[1])) for one, other in combinations(options, 2)]
        is_rare, crossed = False, []
        for place, value in dict.fromkeys(facts):
            if len(values := self.places[place]) <= MOST_VALUES:
                self._facts += [(values, value)] * (value not in values and len(values) < MOST_CROSSED)
                values.setdefault(value, []).append(len(self.inputs))
                if len(values) <= MOST_CROSSED:
                    is_rare |= len(values[value]) <= RARE
                    crossed += [(place, value)] * (len(values) <= FEW_VALUES)
        together = sum(self._bits.setdefault(fact, 1 << len(self._bits)) for fact in crossed)
        if new := [fact for fact in crossed if together & ~self._met[fact]]:
            self._met |= {fact: self._met[fact] | together for fact in new}
            self.meetings.append(given)
        if run.get("payout", run.get("win", True)):
            self.paid.setdefault(repr(given.get("params")), len(self.inputs))
        self.outcomes.setdefault(repr([run.get(name) for name in sorted(self._fields)]), len(self.inputs))
        for name, numbers in self.numbers.items():
            if type(run.get(name)) in NUMBERS:
                numbers[len(self.inputs)] = run[name]
        self.inputs.append(given)
        self.left -= len(facts)
        self.idle = 0 if is_rare or new else self.idle + 1

    def _cuts(self, bet: Json) -> Iterator[Json]:
        """Yield a bet and then, for moves that must fit the round, the bet with each list cut short."""
        yield bet
        for name in (name for name, value in bet.items() if type(value) is list):
            yield from (bet | {name: bet[name][:count]} for count in range(min(len(bet[name]), LONGEST_CUT)))

    def add(self, given: Json, bets: int = 1) -> None:
        """Play the seeds of an input with some bets; with more if the draws are dear or show something rare."""
        seeds = {name: given[name] for name in self.engine.inputs.names}
        bet, count, start = dict[str, Value](), 0, self.left
        while count < bets and self.left > 0:
            bet = varied(self.random, self.engine, bet, self._last.values(), 3) if count % 2 else self._bet()
            bet = next((cut for cut in self._cuts(bet) if self.play(with_params(seeds, cut))), bet)
            if not count and self.engine.inputs.known:
                bets = max(bets, BETS_AGAIN * (not self.idle), int(start - self.left) // A_BET * (not self._is_redrawn))
            count += 1

    def around(self, given: Json) -> None:
        """Play a round with its bet made whole; then with each other option, and with one param varied."""
        engine, random = self.engine, self.random
        given = with_params(given, bet := whole_bet(random, engine, given.get("params", {})))
        self.play(given)
        values = list(self._last.values())
        numbers = [value for name in sorted(self._fields) if type(value := self._last.get(name)) in NUMBERS]
        bets = [{one.name: other} for one in engine.inputs.known.values() for other in _options(one, numbers)]
        bets = [one for one in bets if bet | one != bet]
        tries = AROUND_A_MEETING * bool(bet) * (1 + 4 * bool(self._words))  # few changes to a word are near misses
        for other in bets + [varied(random, engine, bet, values, 3) for _ in range(tries)]:
            self.play(with_params(given, other))

    def rare(self) -> Json:
        """Choose a round that shows one of the rarer facts, to cross its seeds with other bets or the reverse."""
        some = self.random.choices(self._facts, k=RIVALS)
        values, value = min(some, key=lambda one: (len(one[0]) > MOST_CROSSED, len(one[0][one[1]])))
        return self.inputs[self.random.choice(values[value])]

    def _bet(self) -> Json:
        if self._facts and self.random.random() < 1 / 3:
            return cast(Json, self.rare().get("params", {}))
        self.left -= 30 * len(self.engine.inputs.known)
        return whole_bet(self.random, self.engine, {})
