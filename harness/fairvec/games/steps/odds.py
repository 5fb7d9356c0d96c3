"""The odds of any steps: of the bet, of the bets that the player could choose, and of each field."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, cast

from fairvec.core.schemes.texts import text_bets
from fairvec.games.odds import Distribution, Feature, Figures, PricedBet, SharedWork, Staking
from fairvec.games.steps.counting import USUAL_MULTIPLIERS, StepChances, results
from fairvec.games.steps.exact.formulas import Formula, Shapes
from fairvec.games.steps.exact.rounds import CHANCE
from fairvec.games.steps.paying import ALL, ASSUMED, PAYS, paying, side_stakes, stakes
from fairvec.games.steps.staking import staking
from fairvec_reference import Engine, InvalidInput, Mistake
from fairvec_reference.compare import Field
from fairvec_reference.decimals import exact_text
from fairvec_reference.drawing import Source
from fairvec_reference.games.steps import Steps
from fairvec_reference.inputs import Json, Param, Params
from fairvec_reference.maths.chances import mean, tally, total
from fairvec_reference.steps.compiler import Code
from fairvec_reference.steps.program import Program, Step
from fairvec_reference.steps.syntax import identifier
from fairvec_reference.steps.values import NUMBERS, Run, Value, exact, from_json, wanted

WORK, QUICK_WORK = 8_000_000, 800_000
"""The bound on the work of a return, in the language's units, and on that of one among many."""
MAX_LISTED, MAX_CLASSES = 1000, 64
"""The most values of a field that `odds` lists one by one, and that an audit counts apart."""
_MANY = 100
_AMOUNTS = (Field("decimal"), Field("integer"))
_SHARES = tuple(Fraction(percent, 100) for percent in (1, 10, 25, 50, 75, 90, 99))


def _number(value: Value) -> Fraction:
    return Fraction(repr(value) if type(value) is float else wanted(value or 0, *NUMBERS))


class _Bet:
    """A scheme with one setting of its params."""

    def __init__(self, engine: Engine, params: Params, shared: SharedWork) -> None:
        self.engine, self.params, self.shared = engine, dict(params), shared
        self.share = int(WORK * shared.effort / shared.settings)
        self.work, self.shapes = max(self.share, QUICK_WORK), shared.kept.setdefault("shapes", Shapes())
        self.game = cast(Steps, engine.steps)
        self.pays_out, self.has_multiplier = (engine.fields.get(name) in _AMOUNTS for name in ("payout", "multiplier"))
        self.staking = staking(engine)
        self.staked = sum(params.get(name, 0) for name in stakes(engine.inputs.known))

    @cached_property
    def rounds(self) -> StepChances:
        work, sampling = min(self.work, int(WORK * self.shared.effort / 4)), self.share // 4
        return StepChances(self.engine, self.game.program, self.params, self.shapes, work, sampling)

    @cached_property
    def shown(self) -> list[str]:
        """The fields that are there, lists last, but for money and for text that spells out all the draws."""
        joined = {call.lineno for call in self.game.calls("join")}
        named = self.game.program.named
        return [
            name
            for name in sorted(self.engine.fields, key=lambda name: self.engine.fields[name].depth > 0)
            if name != "payout" and self.rounds.has(identifier(name))
            if getattr(named[identifier(name)].tree, "lineno", 0) not in joined
        ]

    @cached_property
    def result(self) -> Distribution | None:
        """The chances of `multiplier`, if it is the round's result, as in crash, and not what a bet pays."""
        if not self.has_multiplier or "multiplier" not in self.shown:
            return None
        found = self.rounds.distribution("multiplier", MAX_CLASSES) or self.rounds.sampled("multiplier", MAX_CLASSES)
        if not found or len(found.chances) == 1:
            return None
        loses = total(chance for value, chance in found.chances.items() if Fraction(value or 0) < 1)
        return found if loses <= Fraction(found.banded, 6) else None

    def paying(self, dropped: tuple[str, ...] = ALL) -> StepChances | None:
        """Give the steps with PAYS, if the scheme has a bet. With no stake, one that only scales is 1, with no cap."""
        if not self.pays_out and (not self.has_multiplier or self.result):
            return None
        scales = self.staking is not Staking.SHAPES
        dropped = dropped if scales or dropped != ALL else ASSUMED
        params, program = dict(self.params), paying(self.game.program, self.pays_out, dropped)
        if scales and not self.staked and "stake" in self.engine.inputs.known:
            params["stake"] = 1
            if self.game.program.params.get("max_profit"):
                params.pop("max_profit", None)
        return StepChances(self.engine, program, params, self.shapes, self.work, self.share)

    def multiple(self, paid: Value) -> Fraction:
        """Turn a value of PAYS into a multiple of the stake."""
        return _number(paid) / (self.staked if self.pays_out and self.staked else 1)

    def missing(self, bet: StepChances) -> list[str]:
        """Name the params that the bet still needs."""
        known = self.engine.inputs.known
        needs = bet.program.named[PAYS].needs | ({"stake"} if self.staked else set())  # a side bet's is not enough
        unstaked = stakes(known) if self.pays_out and not self.staked and "stake" not in bet.params else []
        return [name for name in known if (identifier(name) in needs and name not in bet.params) or name in unstaked]

    def chances(self, bet: StepChances | None) -> dict[Fraction, Fraction]:
        """Give the exact chance of each multiple, or nothing."""
        found = bet and not self.missing(bet) and bet.exactly(lambda rounds: results(rounds, rounds.step(PAYS)))
        return dict(sorted(tally((self.multiple(paid), chance) for paid, chance in (found or {}).items()).items()))

    def target(self, name: str, sent: Any) -> PricedBet | None:
        """Price the bet with one more param, if that is valid. Several prizes count as one, their mean."""
        with suppress(InvalidInput):
            params = self.params | {name: self.engine.inputs.param(self.engine.inputs.known[name], sent)}
            self.game.check(params)
            bet = _Bet(self.engine, params, SharedWork(8 * self.shared.settings, self.shared.effort))
            paid = bet.chances(bet.paying())
            if paid:
                wins = total(chance for multiple, chance in paid.items() if multiple)
                return PricedBet(sent, wins, mean(paid) / (wins or 1))
        return None

    def reaching(self, target: Fraction) -> PricedBet:
        """Price a bet on the round's multiplier: the scheme's own, or else one that is paid its target."""
        own = "target" in self.engine.inputs.known and self.target("target", exact_text(target))
        found = self.rounds.exactly(lambda all: results(all, all.apply(">=", all.step("multiplier"), exact(target))))
        if own or found:
            chance = own.chance if own else (found or {}).get(True, Fraction(0))
            return own if own and chance else PricedBet(exact_text(target), chance, target)
        raise InvalidInput("targets", "cannot be priced exactly for this scheme; give the bet with --param")

    def choices(self, name: str) -> Iterator[Any]:
        """Yield the values of a param that are worth pricing: all, or some that are spread over the first field."""
        param = self.engine.inputs.known[name]
        if param.kind == "choice" or (param.kind == "integer" and param.high - param.low < 256):
            yield from param.choices or range(param.low, param.high + 1)
            return
        roll = self.shown and self.rounds.exactly(lambda all: all.step(identifier(self.shown[0])))
        if type(roll) is Formula:
            for value in dict.fromkeys(roll.at(int(roll.variable.size * share)) for share in _SHARES):
                if type(value) in NUMBERS:
                    yield value if param.kind == "integer" else exact_text(round(_number(value), param.places or 2))

    def targets(self, missing: Sequence[str], asked: Sequence[Fraction]) -> tuple[list[PricedBet], str]:
        """Price the bets that a player can choose among, and say what they are chosen by."""
        result = self.result if asked or not self.pays_out or "target" in missing else None
        if result and (asked or (result.banded and not result.sample)):
            return [one for one in map(self.reaching, asked or USUAL_MULTIPLIERS) if asked or one.chance], "at least"
        if result and not result.sample:
            rungs = [self.reaching(Fraction(value)) for value in list(result.chances)[1:]]
            stepped = [one._replace(target=step) for step, one in enumerate(rungs, 1)]
            return (stepped, "exit step") if self.game.shuffles else (rungs, "at least")
        if len(missing) != 1 or self.engine.inputs.known[missing[0]].listed:
            return [], "target"
        priced = [self.target(missing[0], one) for one in self.choices(missing[0])]
        return [one for one in priced if one and one.chance], missing[0].replace("_", " ")

    def figures(self, asked: Sequence[Fraction]) -> Figures:
        """Give all the odds."""
        bet = None if self.staking is Staking.UNKNOWN else self.paying(ASSUMED if self.staked else ALL)
        missing, paid, sample, played = self.missing(bet) if bet else [], self.chances(bet), 0, 1
        staked = mean(self.chances(self.paying(()))) if paid and self.staked and self.pays_out else None
        if bet and not missing and not paid:
            runs, played = bet.sample
            sample, times = len(runs), Counter(self.multiple(run[PAYS]) for run in runs)
            paid = {multiple: Fraction(times[multiple], sample) for multiple in sorted(times)}
        targets, target_name = self.targets(missing, asked) if asked or not paid else ([], "target")
        outcomes = [
            (name == "multiplier" and self.result and self.result.banded and self.result)
            or self.rounds.distribution(name, MAX_LISTED)
            or (self.shared.settings == 1 and self.rounds.sampled(name, MAX_CLASSES * 2))
            for name in self.shown
        ]
        return Figures(
            multipliers=paid,
            sample=sample,
            refused=1 - Fraction(sample or played, played),
            staked_return=staked,
            outcomes=[one for one in outcomes if one],
            missing=missing,
            targets=targets,
            target_name=target_name,
        )


def price(engine: Engine, params: Params, targets: Sequence[Fraction], shared: SharedWork) -> Figures:
    return _Bet(engine, params, shared).figures(targets)


@lru_cache(20_000)
def _quick_bet(engine: Engine, params: tuple[tuple[str, Any], ...]) -> tuple[_Bet, StepChances | None]:
    bet = _Bet(engine, dict(params), SharedWork(_MANY))
    with suppress(Mistake, InvalidInput):
        if (steps := bet.paying()) and not bet.missing(steps):
            return bet, steps
    return bet, None


def _unstaked(engine: Engine, params: Params) -> tuple[_Bet, StepChances | None]:
    """Leave the stake out, unless the scheme or side bets make its size matter."""
    alone = staking(engine) is Staking.SCALES and not any(params[name] for name in side_stakes(params))
    return _quick_bet(engine, tuple(one for one in params.items() if not (alone and one[0] == "stake")))


def pay_chances(engine: Engine, params: Params) -> dict[Fraction, Fraction]:
    bet, steps = _unstaked(engine, params)
    with suppress(Mistake, InvalidInput):
        return bet.chances(steps)
    return {}


@lru_cache(64)
def _between(program: Program, fields: tuple[str, ...]) -> tuple[list[str], list[tuple[Step, Code]]]:
    """Give the fields that the pay rests on, and the steps between those and it. One that shows the pay is rounded."""
    names, wanted_names, read, needed = {identifier(name): name for name in fields}, {PAYS}, [], []
    for step, code in reversed(program.varying):
        if step.name in wanted_names and step.rests_on & CHANCE:
            if step.name in names and (step.name not in ("payout", "multiplier") or step.reads & CHANCE):
                read.append(names[step.name])
            else:
                wanted_names |= step.reads
                needed.append((step, code))
    return read, needed[::-1]


def pays(engine: Engine, outcome: Json, params: Params) -> Fraction | None:
    bet, steps = _unstaked(engine, params)
    if not steps:
        return None
    (read, needed), run = _between(steps.program, tuple(outcome)), Run(steps.fixed, Source())
    run.update((identifier(name), _value(outcome[name], engine.fields[name].kind)) for name in read)
    try:
        return bet.multiple(steps.program.finish(run, needed)[PAYS])
    except Mistake:  # the fields do not show all that the pay rests on
        stake = sum(params.get(name, 0) for name in stakes(params))
        if bet.pays_out and stake and "payout" in outcome:
            return _number(_value(outcome["payout"], "decimal")) / Fraction(stake)
        is_paid = "multiplier" in outcome and (not bet.pays_out or steps.program.named["multiplier"].needs)
        return _number(_value(outcome["multiplier"], "decimal")) if is_paid else None


def _value(written: Any, kind: str) -> Value:
    if isinstance(written, list):
        return tuple(_value(item, kind) for item in written)
    return exact(Fraction(written)) if kind == "decimal" and written is not None else from_json(written)


def feature(engine: Engine, params: Params) -> Feature | None:
    optional = cast(Steps, engine.steps).program.params
    return _feature(engine, tuple(one for one in params.items() if not optional[identifier(one[0])]))


def _is_free(param: Param, bets: frozenset[str]) -> bool:
    is_wide = param.kind == "integer" and param.high - param.low > MAX_LISTED
    return is_wide or bool(param.listed) or param.kind == "decimal" or param.name in bets


@lru_cache(1024)
def _feature(engine: Engine, params: tuple[tuple[str, Any], ...]) -> Feature | None:
    """Pass over a field that rests on a choice so free that each bet would need odds of its own."""
    bet, known = _Bet(engine, dict(params), SharedWork(4)), engine.inputs.known
    free = {identifier(name) for name, one in known.items() if one.required and _is_free(one, text_bets(engine))}
    with suppress(Mistake, InvalidInput):
        for name in (name for name in bet.shown if not free & bet.game.program.named[identifier(name)].rests_on):
            found = bet.rounds.distribution(name, MAX_CLASSES, first=True)
            if found and len(found.chances) > 1:
                return Feature(found, engine.fields[name].depth)
    return None
