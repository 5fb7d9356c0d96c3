"""The vectors of any steps: ordinary bets, and a search for rounds that reach each goal and catch each mutant."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import chain, islice, product
from random import Random
from typing import cast

from fairvec.bulk.seeking.space import Sought
from fairvec.core.bisecting import changes
from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.text import to_json
from fairvec.core.vectors.bets import Units, domain_of
from fairvec.core.vectors.building import build
from fairvec.core.vectors.fresh import fresh_bet, fresh_rounds, live_seeds, random_seeds, with_params
from fairvec.core.vectors.model import Vector
from fairvec.core.vectors.ordinary import MANY_DRAWS, is_slow, settings, settle_input, whole_bet
from fairvec.core.words import spread
from fairvec.faults.conditions import NUMBERS
from fairvec.faults.model import Model
from fairvec.games.hunting import OF_WORDS, Hunt
from fairvec.games.steps.coverage import LONGEST
from fairvec.games.steps.crossing import keep_crossings
from fairvec.games.steps.exploring import Explorer, Played, Test, Trial
from fairvec.games.steps.faults import FaultySteps
from fairvec.games.steps.patterns import FEW, Pattern
from fairvec.games.steps.paying import stakes
from fairvec.games.steps.scanning import scan, scan_for_highest, scan_for_mutants
from fairvec.games.steps.steering import Steered
from fairvec_reference import InvalidInput
from fairvec_reference.inputs import Json
from fairvec_reference.steps.values import MAX_WORK

BETS, BARE_ROUNDS, SETTLED = 24, 12, 8
WORK = 60_000
"""Ordinary rounds stop early in a game that takes this much work to play them."""
PATIENCE = {"round": 160, "settle": 2400}
"""How many tries may bring a goal no nearer. A new seed is blind luck, but a chosen draw can close in."""
TRIES_A_KILL, FAIR_TRIAL = 2500, 200
LUCKY_TRIES = 2000
MOST_WITNESSES = 48
STEERABLE_DRAWS = 24
"""More may be a shuffle that is written out, in which choosing draws misses what seeds can reach."""
MOST_EDGES, DOUBLED, ROUNDLY_STAKED, ON_THE_LINE = 64, 8, 24, 400
IN_DOUBLES = ("payout-float-money", "double-for-exact")


def _ordinary_rounds(scheme: Scheme) -> Iterator[tuple[str, Json, list[int]]]:
    """Yield rounds with no bet, and bets of which about half are won."""
    engine, random, work = scheme.engine, Random(1), 0
    bare = settings(engine, BARE_ROUNDS)
    has_bet = len(bare[0]) < len(engine.inputs.known) or "payout" in engine.fields
    for number in range(1, 1 + (BETS if has_bet else 0) + BARE_ROUNDS):
        kind, found = "bet" if has_bet and number % 6 else "no-bet", None
        for _ in range(12 if work < WORK else 0):
            params = whole_bet(random, engine, {}) if kind == "bet" else bare[number // (1 + 5 * has_bet) % len(bare)]
            with suppress(InvalidInput):
                run = engine.trace(given := with_params(random_seeds(random, engine), params))
                found = given, run
                if number % 2 or run.get("payout", run.get("win", True)):
                    break
        if found:
            work += MAX_WORK - found[1].work
            yield f"{kind}/ordinary-{number}", found[0], found[1].source.values


def vectors(scheme: Scheme) -> Iterator[Vector]:
    """Yield the vectors that take no search."""
    for number, (case, given, values) in enumerate(_ordinary_rounds(scheme)):
        yield build(scheme, case, "round", given, "An ordinary round.")
        if number < SETTLED and "settle" in scheme.engine.ops:
            settled = settle_input(scheme.engine, values, given.get("params", {}))
            yield build(scheme, f"{case}.settle", "settle", settled, "The values of an ordinary round.")


def money(scheme: Scheme) -> list[Vector]:
    """Steps pay by their own rules, which the search covers."""
    return []


class _Search:
    """First real seeds with params that suit them; then chosen draws; then seeds that give draws like those."""

    def __init__(self, hunt: Hunt) -> None:
        self.hunt, self.explorer, self.engine = hunt, Explorer(hunt), hunt.scheme.engine
        # In a long shuffle that is written out, no one draw steers the cards.
        is_steered = "settle" in self.engine.ops and (self.engine.game.shuffles or not is_slow(self.engine))
        self.ops = ["round", "settle"] if is_steered else ["round"]
        self.witnesses: dict[Model, list[Played]] = {}
        self._pools: dict[Model, dict[str, Played]] = {}
        """For each mutant and each goal, a round that reaches both."""
        self._nearest: dict[Model, tuple[int, Played]] = {}
        """For a mutant that has changed some steps though no answer, the round in which it changed most."""
        self._tests: Counter[Model] = Counter()
        self._described: Counter[Model] = Counter()
        """How many witnesses each mutant had when its pattern was last worked out."""
        self._held = {op: dict[str, float]() for op in self.ops}
        """How near the suite's vectors come to each goal."""

    def _catches(self, model: Model, played: Played) -> bool:
        return bool(played.near and self.hunt.caught(played.op, played.given, [model], played.outcome))

    def _mutants(self) -> list[Model]:
        return [model for model in self.hunt.live if model.fault.trigger not in OF_WORDS]

    def _note(self, played: Played) -> None:
        held = self._held[played.op]
        held.update({goal: min(distance, held.get(goal, distance)) for goal, distance in played.near.items()})

    def explore(self) -> None:
        explorer, engine, random = self.explorer, self.engine, self.explorer.random
        floor = self.hunt.left * 0.9
        for vector in reversed(self.hunt.usual_rounds()):
            if self.hunt.left > floor:
                seeds = {name: vector.input[name] for name in engine.inputs.names}
                self._note(explorer.play(Trial(vector.input.get("params", {}), seeds)))
        for _ in range(200):
            if self.hunt.left > floor:
                explorer.play(Trial(fresh_bet(random, engine), live_seeds(random, engine)))
        for given in islice(fresh_rounds(engine, 0), 400 * bool(engine.game.reads_inputs)):
            if self.hunt.left > floor * 0.9:
                explorer.watch(Trial(given.pop("params", {}), given))  # for the mistakes that odd seeds bring out
        explorer.climb(0.3)
        effort = max(self.hunt.effort, 1)
        if "settle" not in self.ops:
            explorer.explore("round", int(50 * PATIENCE["round"] * effort), 0.25)
            scan(explorer, explorer.coverage.why, 0.65)
            explorer.explore("round", int(50 * PATIENCE["round"] * effort), 0.3)
            return
        explorer.explore("round", int(PATIENCE["round"] * effort), 0.1)
        for played in {id(one): one for one in explorer.best["round"].values()}.values():
            explorer.steer_like(played)
        explorer.explore("settle", int(PATIENCE["settle"] * effort), 0.4)

    def _pattern(self, witnesses: list[Played], test: Test) -> Sought | None:
        witnesses = [one for one in witnesses if 0 < len(one.trial.choices) <= MANY_DRAWS]
        if not witnesses or self.hunt.left <= 0:
            return None
        pattern = Pattern(self.explorer, witnesses, test)
        return pattern.sought() if pattern.is_learned else None

    def _shows_alone(self, goals: list[str], played: Played) -> bool:
        """Tell whether a round reaches some goals. One on a boundary must not show a fault of scaling too, or a
        diagnosis could not tell that from a wrong comparison."""
        is_edge = played.op == "round" and any("-equal" in goal for goal in goals)
        rivals = [one for one in self.hunt.live if is_edge and one.fault.trigger == "edges"]
        is_reached = _comes_as_near(dict.fromkeys(goals, 0.0), played)
        return is_reached and not self.hunt.caught(played.op, played.given, rivals, played.outcome)

    def seek_goals(self) -> None:
        """Find seeds for the goals that only chosen draws have reached."""
        explorer, dropped = self.explorer, self.explorer.coverage.bets.union(self.explorer.coverage.dropped())
        wanted: dict[int, list[str]] = {}  # one round often reaches several
        for goal, played in explorer.best["settle"].items():
            if explorer.reached("settle", goal) and not explorer.reached("round", goal) and goal not in dropped:
                wanted.setdefault(id(played), []).append(goal)
        sought, floor = {}, self.hunt.left * 0.75
        for goals in wanted.values():
            test, played = partial(self._shows_alone, goals), explorer.best["settle"][goals[0]]
            if self.hunt.left > floor and (one := self._pattern([played], test)):
                sought[tuple(goals)] = one
        for _ in self.hunt.mine(sought, 0.8):
            explorer.explore("round", 0, 0.1)
            for done in [some for some in sought if all(explorer.reached("round", goal) for goal in some)]:
                del sought[done]
        longest = explorer.best["round"].get(LONGEST)
        is_rugged = longest and longest.draws > STEERABLE_DRAWS and not self.engine.game.shuffles
        scan(explorer, explorer.coverage.why if is_rugged else {*chain(*wanted.values())}, 0.5 if is_rugged else 0.3)
        explorer.explore("round", PATIENCE["round"], 0.15)

    def keep_goals(self) -> None:
        """Keep few rounds that between them reach what was reached; `settle` has to do only where none does."""
        explorer, coverage, dropped = self.explorer, self.explorer.coverage, set(self.explorer.coverage.dropped())
        for op in self.ops:
            best, held = explorer.best[op], self._held[op]
            wanted = {
                goal: played.near[goal]
                for goal, played in best.items()
                if (goal in coverage.extremes or not played.near[goal]) and goal not in dropped
                if op == "round" or (played.near[goal] < self._held["round"].get(goal, 1) and goal not in coverage.bets)
            }
            for goal in reversed(wanted):  # the last to be reached are the rarest, and bring others with them
                if held.get(goal, 1) > wanted[goal]:
                    played = best[goal]
                    own = {one: far for one, far in played.near.items() if held.get(one, 1) > wanted.get(one, 1) >= far}
                    played = self.explorer.plainest(
                        played, partial(_comes_as_near, own), bare=own.keys().isdisjoint(coverage.cells.values())
                    )
                    self.hunt.keep(f"steps/{goal}", op, played.given, coverage.why[goal])
                    self._note(played)

    def keep_doubled(self) -> None:
        """Keep some paid bets in which every item of the lists stands twice, as two chips on one spot do."""
        lists = [one.name for one in self.engine.game.params if one.listed and not one.listed.distinct]
        paid = [one.input for one in self.hunt.usual_rounds() if _is_paid(one.expect)] if lists else []
        for given in spread(sorted(paid, key=lambda one: len(to_json(one.get("params")))), DOUBLED):
            params = {name: one * 2 if name in lists else one for name, one in given.get("params", {}).items()}
            if self.explorer.watch(Trial(params, {name: given[name] for name in self.engine.inputs.names})).outcome:
                self.hunt.keep("bet/doubled", "round", given | {"params": params}, "Each item of a list stands twice.")

    def try_round_stakes(self) -> None:
        """Stake 1700 and the like on rounds that pay. A product that is whole shows the error of a double."""
        models = [one for one in self._mutants() if one.fault.id in IN_DOUBLES]
        stake, paid = self.engine.inputs.known.get("stake"), dict[Fraction, Json]()
        if not models or not stake or stake.kind not in ("integer", "decimal") or stake.listed:
            return
        for one in self.hunt.usual_rounds():
            if _is_paid(one.expect) and (amount := Fraction(one.input.get("params", {}).get("stake", 0))):
                paid.setdefault(round(Fraction(cast(Json, one.expect)["payout"]) / amount, 2), one.input)
        units = Units.of(stake, self.explorer.digits)
        counts = (digits * 10**zeros for digits in range(1, 100) for zeros in (2, 4))
        amounts = (units.sent(count) for count in counts if units.low <= count <= units.high)
        some = spread([*paid.values()], ROUNDLY_STAKED)
        self.hunt.try_rounds((with_params(given, {"stake": one}) for one in amounts for given in some), models, 0.1)

    def _on_the_line(self) -> Iterator[Json]:
        """Yield rounds in which a decimal param equals a number of the round, or is one unit off."""
        engine, random = self.engine, self.explorer.random
        known = (one for one in engine.inputs.known.values() if one.kind == "decimal" and not one.listed)
        lines = [one for one in known if not stakes([one.name])]
        for _ in range(ON_THE_LINE if lines else 0):
            played = self.explorer.watch(Trial(whole_bet(random, engine, {}), live_seeds(random, engine)))
            for param, value in product(lines, [one for one in played.values if type(one) in NUMBERS][:2]):
                units = Units.of(param, self.explorer.digits)
                counts = (units.count(value) + off for off in (0, 1, -1))
                sent = (units.sent(count) for count in counts if units.low <= count <= units.high)
                yield from (with_params(played.given, {param.name: one}) for one in sent)

    def try_lines(self) -> None:
        """Put many targets right on their rolls: a double loses the last digit of only some, such as 0.29 * 100."""
        models = [one for one in self._mutants() if one.fault.id in ("refloored", *IN_DOUBLES)]
        self.hunt.try_rounds(self._on_the_line(), [one for one in models if one.form.step != "payout"], 0.15)

    def _may_read(self, model: Model, played: Played) -> bool:
        """Tell whether a round may have read a mutant's cell. Only a table that is read by its keys says for sure."""
        goal = self.explorer.coverage.cells.get(model.form.cell, "")
        return played.near.get(goal) == 0 or not any(self.explorer.reached(op, goal) for op in self.ops)

    def _offer(self, played: Played, aim: Model | None = None) -> bool:
        """Try the live mutants on a round, less often those that have passed many, and tell if one is newly caught."""
        hunt, witnesses, everyone = self.hunt, self.witnesses, not aim or self.explorer.random.random() < 0.1
        hunt.reached = []
        mutants = [one for one in self._mutants() if everyone or one is aim or self._tests[one] < FAIR_TRIAL]
        mutants = [one for one in mutants if played.op == "round" or len(witnesses.get(one, ())) < MOST_WITNESSES]
        mutants = [one for one in mutants if self._may_read(one, played)]
        if not played.near or not mutants:
            return False
        caught = hunt.caught(played.op, played.given, mutants, played.outcome)
        goals = [f"{played.op} {goal}" for goal, distance in played.near.items() if not distance]
        for model in hunt.reached:
            self._tests[model] += 1
            pool = self._pools.setdefault(model, {})
            pool |= {goal: played for goal in goals if goal not in pool or 2 * played.draws < pool[goal].draws}
        is_new = any(model not in witnesses for model in caught)
        for model in caught:
            if played.op == "settle":
                witnesses.setdefault(model, []).append(played)
            elif model in hunt.live:
                hunt.witness(model, "round", self.explorer.plainest(played, partial(self._catches, model)).given)
        return is_new

    def _at_edges(self) -> Iterator[Trial]:
        """Yield draws on both sides of each change of the outcome, for the first wide draw under each setting."""
        discrete, bases = [one.name for one in self.engine.game.params if domain_of(one) and not one.listed], {}
        for played in self.explorer.best["settle"].values():
            spans = played.source.spans if isinstance(played.source, Steered) and played.outcome else []
            for at in [at for at, size in enumerate(spans) if size > FEW][:1]:
                bases[to_json([played.trial.params.get(name) for name in discrete])] = played.trial, at, spans[at]
        for trial, at, size in spread(list(bases.values()), 12):
            for edge in islice(changes(partial(self._outcome, trial, at), size), MOST_EDGES):
                yield from (trial.choosing({at: value}) for value in (edge - 1, edge))

    def _outcome(self, trial: Trial, at: int, value: int) -> Json | None:
        """Give the outcome but for fields, such as a roll, that change with nearly every value."""
        outcome, wide = self.explorer.watch(trial.choosing({at: value})).outcome, self.explorer.coverage.wide_fields()
        return outcome and {name: one for name, one in outcome.items() if name not in wide or len(wide) == len(outcome)}

    def try_known_rounds(self) -> None:
        """Try the live mutants on the rounds that reach a goal, and on the draws at which the outcome changes."""
        explorer, hunt = self.explorer, self.hunt
        known = {id(one): one for op in self.ops for one in explorer.best[op].values()}.values()
        for rounds, share in ((map(explorer.play, self._at_edges()), 0.3), (iter(known), 0.15)):
            floor = hunt.left * (1 - share)
            while hunt.left > floor and self._mutants() and (played := next(rounds, None)):
                self._offer(played)

    def _waiting(self, model: Model) -> float:
        return self._tests[model] / (4 if model in self._nearest and model not in self.witnesses else 1)

    def _nearer(self, model: Model, played: Played) -> Played | None:
        """Give back a round in which a mutant changes as many steps as it ever has."""
        changed = cast(FaultySteps, self.hunt.faulty).steps_changed(model, played.op, played.given)
        self.hunt.spend(self.hunt.a_round / 2)
        if changed < self._nearest.get(model, (0,))[0]:
            return None
        self._nearest |= {model: (changed, played)} if changed else {}
        return played

    def hunt_mutants(self, share: float) -> None:
        """Vary the rounds that reach a live mutant, until that has long brought nothing."""
        explorer, hunt, random = self.explorer, self.hunt, self.explorer.random
        floor, idle = hunt.left * (1 - share), 0
        while (mutants := self._mutants()) and idle < TRIES_A_KILL * hunt.effort and hunt.left > floor:
            model = min(random.sample(mutants, min(2, len(mutants))), key=self._waiting)
            pool = list({id(one): one for one in self._pools.get(model, {}).values()}.values())
            pools = [pool, pool, pool, self.witnesses.get(model, []), []]
            pools += [[self._nearest[model][1]]] * 5 if model in self._nearest else []
            parents = random.choice(pools) or [*explorer.best[random.choice(self.ops)].values()]
            (played,) = random.choices(parents, [1 / (20 + one.draws) for one in parents])
            for _ in range(4):
                other = explorer.play(explorer.vary(played))
                idle = 0 if self._offer(other, model) else idle + 1
                if model in hunt.reached and other.draws <= 2 * played.draws:
                    played = self._nearer(model, other) or played
        hunt.undertried = {one for one in mutants if hunt.left <= floor and self._tests[one] < FAIR_TRIAL}

    def seek_mutants(self, share: float) -> None:
        """Find seeds for the mutants that only chosen draws have caught."""
        hunt, floor = self.hunt, self.hunt.left * (1 - share / 2)
        for model in self._mutants():
            shown, known = self.witnesses.get(model, []), hunt.rarity.get(model)
            if len(shown) > 2 * self._described[model] and hunt.left > floor:
                self._described[model], sought = len(shown), self._pattern(shown, partial(self._catches, model))
                if sought and (not known or sought.work < known.work / 2):
                    hunt.rarity[model] = sought
        hunt.mine_live(share)

    def try_luck(self, share: float) -> None:
        """A pattern of several draws errs on the narrow side, so try the bet of a witness on ordinary seeds as well."""
        hunt, random = self.hunt, self.explorer.random
        models = [one for one in self._mutants() if one in self.witnesses]
        models = [one for one in models if one not in hunt.rarity or hunt.rarity[one].words is None]
        for number, model in enumerate(models):
            bets = (one.trial.params for one in random.choices(self.witnesses[model], k=int(LUCKY_TRIES * hunt.effort)))
            inputs = (with_params(live_seeds(random, self.engine), bet) for bet in bets)
            hunt.try_rounds(inputs, [model], share / (len(models) - number))

    def settle_for_less(self) -> None:
        """Catch by `settle` what no round was found for."""
        for model in (one for one in self._mutants() if one in self.witnesses):
            shortest = min(self.witnesses[model], key=lambda one: len(one.trial.choices))
            if len(shortest.trial.choices) > MANY_DRAWS:
                self.hunt.hopeless.add(model)
            if not self.hunt.is_shown(model):
                self.hunt.witness(model, "settle", shortest.given)


def _is_paid(expected: Json | str) -> bool:
    return isinstance(expected, dict) and bool(str(expected.get("payout") or "").strip("0."))


def _comes_as_near(goals: dict[str, float], played: Played) -> bool:
    return all(played.near.get(goal, 1) <= distance for goal, distance in goals.items())


def search(hunt: Hunt) -> None:
    """Add the vectors that take a search."""
    found = _Search(hunt)
    found.explore()
    found.seek_goals()
    scan_for_highest(found.explorer)
    found.keep_goals()
    keep_crossings(hunt)
    found.keep_doubled()
    found.try_known_rounds()
    found.try_round_stakes()
    found.try_lines()
    for hunting, seeking in ((0.2, 0.6), (0.5, 0.9)):
        found.hunt_mutants(hunting)
        found.seek_mutants(seeking)
    found.try_luck(0.6)
    found.settle_for_less()
    scan_for_mutants(found.explorer)
