"""Tell which step is at fault for wrong answers that no mutant gives.

Each expression behind a wrong field is a suspect: the engine has another value there, under some condition. Its
explanation is as long as it takes to say what value, and when. The step with by far the shortest ones is named.
"""

import ast
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import inf, log2, sqrt
from typing import NamedTuple, TypeVar

from fairvec.core.words import spread
from fairvec.faults.cause import Exchange
from fairvec.faults.conditions import NUMBERS, Rule, bits_to_pick, rule_for
from fairvec.faults.faulty import Located
from fairvec.games.steps.mutants.changes import SET, Changes, given, spelled
from fairvec.games.steps.mutants.forcing import Forcer, Round
from fairvec.games.steps.mutants.listing import Mutants
from fairvec.games.steps.mutants.places import Site, behind, quoted
from fairvec.games.steps.mutants.suspects import FOREIGN, IT, LATER, Suspect, cleared_by, shown_by, suspects
from fairvec_reference.steps.compiler import DIGESTS, DRAWS
from fairvec_reference.steps.program import INPUTS
from fairvec_reference.steps.syntax import identifier
from fairvec_reference.steps.values import MAX_WORK, Value, shown

FEW_FAILURES, MOST_FAILURES, MOST_PASSES, FEW_TURNS, MOST_TURNS = 16, 80, 600, 200, 2000
MOST_MISSES, MOST_WORK, PATIENCE = 2, 7_000_000, 150_000
LONG_ROUND = 4000
SURE, SURE_AT_TIMES, LISTED = 0.8, 0.999, 0.98
"""The share of the likelihood that a step must have to be named; the same if its condition also holds for some
passes; and the share that the steps which are listed have together."""
REFUTED, UNEXPLAINED, FAR_BEHIND, PLAIN, BEYOND_LUCK = 10, 4, 10, 2, 12
"""Bits: for a failure that a suspect cannot give; for each doubling of those that it was not seen to give; by which a
suspect is not worth weighing; of a value that is not random; and of right fields that no other digests would give."""
UNLIKELY = 3
"""Bits for a step that is fickle, and for one that only passes on a value which an earlier step has worked out."""
STREAM = ""
Item = TypeVar("Item")
NEAR = Fraction(1, 50)
LONG_TEXT = 8
FEWEST_NEAR = FEW_VALUES = 4


def _is_near(right: Value, wrong: Value) -> bool:
    """Tell whether a wrong value is too like the right one to come from other digests."""
    if type(right) is type(wrong) is str:
        return len(right) >= LONG_TEXT and sum(map(str.__ne__, right, wrong)) == 1
    if type(right) is type(wrong) is tuple:
        same = sum(one == other or _is_near(one, other) for one, other in zip(right, wrong, strict=False))
        return len(set(map(repr, right))) > 2 and (
            2 * same > len(right) or sorted(map(repr, right)) == sorted(map(repr, wrong))
        )
    is_number = type(right) in NUMBERS and type(wrong) in NUMBERS
    return is_number and abs(wrong - right) <= max(right * NEAR, right > FEW_VALUES)


def _has_arguments(site: Site) -> bool:
    return isinstance(site.step.tree, ast.FunctionDef) and bool(site.step.tree.args.args)


def _in_pairs(items: Sequence[Item], most: int) -> list[Item]:
    """Sample failures with their neighbours, which often have the same seeds and so show what a value depends on."""
    return [item for at in spread(range(0, len(items), 2), most // 2) for item in items[at : at + 2]]


class Explanation(NamedTuple):
    """What a suspect would have to do, and when."""

    bits: float
    suspect: Suspect
    changes: Changes
    rule: Rule = Rule(0, (), 0)
    is_fickle: bool = False
    """Whether the step would be right and wrong on the same inputs, with no condition to tell them apart."""
    taker: str = ""
    """The later step that must be at fault, if only what the suspect cannot see tells them apart."""

    @property
    def blamed(self) -> tuple[str, ...]:
        """The steps that would have to be mended."""
        return (self.taker,) if self.taker else self.suspect.blamed

    @property
    def is_plain(self) -> bool:
        """Whether the values that it needs are far from random."""
        return self.changes.bits < PLAIN * (len(self.changes.fits) + 4)

    @property
    def noise(self) -> float:
        """By how many bits an explanation must be shorter to count double. Random values may be short by luck."""
        return 1 + bool(self.rule.passes) / 2 if self.is_plain else 1 + sqrt(len(self.changes.fits))

    def behind(self, best: "Explanation") -> float:
        """Give the bits by which it is less likely than the best. Noise in the values is none in the conditions."""
        rule, prior = self.rule.bits - best.rule.bits, self.suspect.bits - best.suspect.bits
        is_exact = not (self.rule.passes or best.rule.passes)
        rest = (self.bits - best.bits - rule - prior) / best.noise + rule / (1 if is_exact else best.noise)
        return rest + prior + UNLIKELY * (self.is_fickle + all(map(self.suspect.passes_on, self.changes.fits)))

    def __str__(self) -> str:
        change, site, conditions = self.changes.constant, self.suspect.sites[0], self.rule.conditions
        first, *others = [moment.right for fit in self.changes.fits for moment in fit.moments] or [None]
        does = str(change or "differs from the scheme's")
        if change and all(other == first for other in others):
            does = f"is {shown(change(first))} where the scheme has {shown(first)}"
            conditions = tuple(one for one in conditions if one.name != IT)
        conditions = conditions[:1] if self.rule.passes else conditions  # the others may be there by luck
        when = f" when {' and '.join(map(str, conditions))}" * bool(conditions)
        where = " and ".join(f"`{name}`" for name in self.suspect.steps)
        what = "the value" if site.is_whole or isinstance(site.node, ast.Constant) else quoted(site.node)
        return f"It is as if, in {where}, {what} {does}{',' * bool(when)}{' at times' * bool(self.rule.passes)}{when}."


class Locator:
    """Every field before the wrong one is right. So the fault is in that field's step, or in one that it hides."""

    def __init__(self, mutants: Mutants, fields: Mapping[Exchange, str], passes: Sequence[Exchange]) -> None:
        """`fields` gives the first wrong field of each failure. The faults found so far must be fitted."""
        self.mutants, self.program, self.fields = mutants, mutants.program, fields
        cases = _in_pairs(list(fields), MOST_FAILURES)
        ends = {identifier(case.base(fields[case])): cleared_by(case) for case in cases}
        steps = {name for end, cleared in ends.items() for name in behind(self.program, end, cleared, None)}
        self._suspects = list(suspects(mutants.sites, [name for name in self.program.named if name in steps]))
        watched = (name for one in self._suspects for name in one.steps)
        self.forcer = Forcer(mutants.engine, {*watched, *steps}, spread(passes, MOST_PASSES))
        self.failures = [one for one in self.forcer.rounds(cases) if fields[one.case] in one.wrong]
        self._weighed: set[str] = set()
        """The steps of which it is known what other values would give most failures, or that none would."""
        self._usual: dict[str, Counter[str]] = {}
        each = [behind(self.program, self._step(one), cleared_by(one.case), one.values) for one in self.failures]
        self.steps = [name for name in self.program.named if 2 * sum(name in used for used in each) > len(each)]
        # One fault feeds every wrong field that follows from no other.
        roots = {(step, frozenset(shown_by(one.case))) for one in self.failures for step in self._roots(one)}
        fed = [behind(self.program, step, cleared, None) for step, cleared in roots]
        self.steps = [name for name in self.steps if all(name in used for used in fed)] or self.steps

    def _roots(self, one: Round) -> list[str]:
        wrong = {*map(one.step, one.wrong)}
        return [step for step in wrong if wrong.isdisjoint(self.program.named[step].rests_on)]

    def _step(self, one: Round) -> str:
        return one.step(self.fields[one.case])

    def _price(self, field: str, value: Value) -> float:
        """Give the bits of a field's value, by how often the passes have it."""
        if field not in self._usual:
            self._usual[field] = Counter(repr(one.run.get(field)) for one in self.forcer.passes)
        count = self._usual[field][repr(value)]
        return min(spelled(value), log2(len(self.forcer.passes) / count)) if count else spelled(value)

    def _blind_bits(self, one: Round) -> float:
        """Give the bits of a failure of which nothing is known: that it fails, and its values."""
        field, count = self.fields[one.case], len(self.failures)
        later = min((spelled(given(one, name)) for name in one.wrong - {field}), default=0)
        return (
            bits_to_pick(count, len(self.forcer.passes)) / count
            + self._price(one.step(field), given(one, field))
            + later
        )

    def _what(self, suspect: Suspect, most: float) -> Explanation | None:
        """Find what values a suspect must have. Where it has only one turn, to find none refutes it."""
        patience = PATIENCE if most > 3 * FAR_BEHIND else PATIENCE // 5  # only a plain value can rival a short account
        changes = Changes(self.forcer, [site.node for site in suspect.sites], suspect.steps, patience)
        bits, missed, unexplained, is_known = suspect.bits, 0, 0, True
        for one in self.failures:
            if bits + changes.bits > most:
                break
            is_tried = missed < MOST_MISSES + len(changes.fits) and self.forcer.work < MOST_WORK
            if not (is_tried and changes.explain(one, self.fields[one.case])):
                values = [value for _, value in changes.sets(one, singly=True)]
                is_single = not values or type(values[0]) not in (tuple, dict)
                is_known &= is_single and not changes.is_spent and self.forcer.work < MOST_WORK
                is_refuted = not values or (is_tried and is_known and not values[1:])
                bits += self._blind_bits(one) + REFUTED * is_refuted
                missed, unexplained = missed + 1, unexplained + (not is_refuted)
        is_test = any(type(value) is bool for value in self.failures[0].values.get(suspect.sites[0].node, ()))
        if 2 * missed < len(changes.fits) or (is_known and (suspect.sites[0].is_whole or not is_test)):
            self._weighed.update(suspect.steps)
        unexplained += sum(bool(fit.left) for fit in changes.fits)
        # A field may be wrong only as it is shown, but a hidden value is wrong for all that read it.
        spoilt = (fit for fit in changes.fits if fit.left - fit.round.wrong)
        bits += REFUTED * sum(self._step(fit.round) not in suspect.steps for fit in spoilt)
        bits += changes.bits + sum(fit.rest for fit in changes.fits) + UNEXPLAINED * log2(1 + unexplained)
        return Explanation(bits, suspect, changes) if bits < most else None

    def _when(self, found: Explanation, most: int) -> Explanation | None:
        """Add what it takes to tell the failures from the passes that the same change would have spoilt."""
        suspect, changes, forcer = found.suspect, found.changes, self.forcer
        if not changes.fits:
            return found
        if not suspect.table and len({one.node for fit in changes.fits for one in fit.moments}) < len(suspect.sites):
            return None
        singly, change, passes = all(fit.is_single for fit in changes.fits), changes.typical, []
        every = ((one, *each) for one in forcer.passes for each in changes.sets(one, singly=singly))
        sets = [(one, turns) for one, turns, right in every if change.way != SET or change.other != right]
        if most > FEW_TURNS and len(sets) <= FEW_TURNS:
            return found
        for one, turns in spread(sets, most):
            run, moments = changes.forced(one, turns, change)
            if moments and (not run or forcer.wrong(one, run)):
                passes.append(suspect.facts(one, moments[0]))
        failures = [[suspect.facts(fit.round, moment) for moment in fit.moments[:FEW_FAILURES]] for fit in changes.fits]
        rule = rule_for(failures, passes, suspect.prices.__getitem__, max(len(sets) / most, 1))
        is_own = all(suspect.prices[one.name] < FOREIGN for one in rule.conditions)
        seen = set(map(suspect.own, passes))
        is_twofold = any(all(suspect.own(one) in seen for one in some) for some in failures)
        is_fickle, taker = is_own and is_twofold, self._taker(suspect, rule) if is_twofold else ""
        rule = rule._replace(bits=rule.bits + FOREIGN * is_fickle)
        weighed = Explanation(found.bits - found.rule.bits + rule.bits, suspect, changes, rule, is_fickle, taker)
        return None if suspect.table and rule.passes else weighed

    def _taker(self, suspect: Suspect, rule: Rule) -> str:
        """No step goes by what comes of it, nor does the deal go by the bet. Name the first step that can see both."""
        named, params, step = self.program.named, self.program.params, suspect.steps[0]
        for one in (one for one in rule.conditions if suspect.prices[one.name] >= FOREIGN):
            name = one.name.split("`")[1]
            is_bet = not params.keys().isdisjoint({name, *(named[name].rests_on if name in named else ())})
            is_dealt = isinstance(named[step].tree, ast.Assign) and params.keys().isdisjoint(named[step].rests_on)
            if suspect.prices[one.name] >= LATER or (is_bet and is_dealt):
                return next((other for other in named if {step, name} <= {other, *named[other].rests_on}), "")
        return ""

    def _right_fields(self) -> set[str]:
        """Name the steps that every failure shows, and has right."""
        each = (shown_by(one.case) - {*map(one.step, one.wrong)} for one in self.failures)
        return set.intersection(*each) & self.program.named.keys()

    def _is_stream_right(self, best: Explanation) -> bool:
        named, rounds = self.program.named, self.failures
        drawing = {name for name in self.steps if named[name].reads & {DRAWS, DIGESTS, *INPUTS}}
        if not drawing or any(case.op == "settle" for case in self.fields):
            return True
        pairs = [(one.run[self._step(one)], given(one, self.fields[one.case])) for one in rounds]
        drawn = [name for name in self._right_fields() if named[name].rests_on & {DRAWS, DIGESTS}]
        luck = max((sum(self._price(name, one.run.get(name)) for one in rounds) for name in drawn), default=0)
        if luck > BEYOND_LUCK and (best.is_plain or all(type(value) in NUMBERS for value, _ in pairs)):
            return True
        # A change gives values that rest on the draws in another way too, which other digests would not leave alone.
        beside = behind(self.program, self._step(rounds[0]), best.suspect.steps, None)
        luck = sum(self._price(self._step(one), value) for one, (_, value) in zip(rounds, pairs, strict=True))
        if (
            best.is_plain
            and drawing <= {*beside} - {*best.suspect.steps}
            and luck > BEYOND_LUCK + best.changes.bits + 2 * len(rounds)
        ):
            return True
        # Other digests would not turn one and the same decimal into one other, time after time.
        is_decimal = self.mutants.engine.fields[rounds[0].case.base(self.fields[rounds[0].case])].kind == "decimal"
        is_one_value = is_decimal and len(pairs) > 1 and pairs.count(pairs[0]) == len(pairs)
        near = sum(_is_near(*pair) for pair in pairs)
        return is_one_value or (near >= FEWEST_NEAR and 3 * near > 2 * len(rounds))

    def _cost(self, suspect: Suspect) -> tuple[bool, bool, bool, int]:
        """Put first what is quick to try, then what is near the field."""
        step, node = suspect.sites[0].step, suspect.sites[0].node
        is_test = any(type(value) is bool for one in self.failures for value in one.values.get(node, ()))
        is_many = any(len(one.values.get(node, ())) > 2 * FEW_FAILURES for one in self.failures)
        return DRAWS in step.reads, is_many, not is_test, -step.tree.lineno

    def _explanations(self, chosen: Iterable[Suspect]) -> list[Explanation]:
        """Weigh the suspects, each only as long as it can come near the best, and give the best first."""
        found: list[Explanation] = []
        longest = max((MAX_WORK - one.run.work for one in self.failures), default=1)
        turns = max(FEW_TURNS + 1, min(MOST_TURNS, MOST_WORK // (longest + 1)))
        for suspect in sorted(chosen, key=self._cost):
            one = self._what(suspect, found[0].bits + FAR_BEHIND * found[0].noise if found else inf)
            one = one and self._when(one, FEW_TURNS)
            if one and not one.rule.passes and (not found or one.bits < found[0].bits + UNLIKELY):
                one = self._when(one, turns)  # a sample of the passes may lack the few that refute a rule
            found = sorted([*found, one], key=lambda each: each.bits) if one else found
        return found

    def _is_vague(self, best: Explanation, hidden: set[str]) -> bool:
        """Small values that are chosen anew for each failure, under no exact condition, would fit any wrong input."""
        named, run = self.program.named, self.failures[0].run
        numbers = (name for name in self._right_fields() if type(run.get(name)) in NUMBERS)
        inputs = hidden.difference(self.program.constants, *(named[name].reads for name in numbers))
        is_fed = bool(inputs) or any(map(_has_arguments, best.suspect.sites))
        return bool(best.taker) or (is_fed and best.is_plain and best.rule.passes > 0)

    def _is_telling(self, best: Explanation, found: Sequence[Explanation]) -> bool:
        """Tell whether the best explanation speaks against the other steps at all."""
        conditions, suspect = best.rule.conditions, best.suspect
        # That the wrong field has other values was known before.
        is_empty = not (best.changes.constant or conditions) and suspect.blamed[0] in map(self._step, self.failures)
        # Random values may stand in for a suspect that was not tried, or for a later step that the rule has to name.
        is_stand_in = self.forcer.work > MOST_WORK or any(suspect.prices[one.name] >= LATER for one in conditions)
        # Other values at times are also what a fault in a step that it reads would come to.
        named = self.program.named
        earlier = {name for step in suspect.steps for name in named[step].reads} & {*self.steps}
        hidden = {
            name for name in earlier if isinstance(named[name].tree, ast.Assign) and DRAWS not in named[name].reads
        }
        if best.rule.passes and not best.changes.constant and hidden.difference(self.program.constants, self._weighed):
            return False
        # Few other values of a list are tried, so nothing speaks against either of two that are compared.
        node = suspect.sites[0].node
        sides = (
            [getattr(one, "id", "") for one in (node.left, *node.comparators)] if type(node) is ast.Compare else [""]
        )
        if best.rule.passes and all(one in hidden and type(self.failures[0].run.get(one)) is tuple for one in sides):
            return False
        whole = (one for one in found if 2 * sum(not fit.left for fit in one.changes.fits) > len(self.failures))
        if (
            best.rule.passes
            and not best.is_plain
            and any(not one.is_fickle and hidden & {*one.blamed} for one in whole)
        ):
            return False
        if best.taker not in ("", *self.steps) or (not best.changes.constant and self._is_vague(best, hidden)):
            return False
        is_most = 3 * len(best.changes.fits) >= 2 * len(self.failures)
        return is_most and not (is_empty or best.is_fickle) and (best.is_plain or not is_stand_in)

    def located(self) -> Located:
        """Name the step, or the steps that remain."""
        if not self.failures:
            return Located()
        every, passes = self.failures, self.forcer.passes
        # Short rounds are quick to play, and a fault acts in them fewer times.
        shortest = sorted(MAX_WORK - one.run.work for one in every)[:FEW_FAILURES]
        least = MAX_WORK - 1.5 * max(shortest, default=0)
        few = FEW_FAILURES // (1 + (shortest[-1] > LONG_ROUND))
        self.forcer.passes = [one for one in passes if one.run.work >= least]
        sample = _in_pairs([one for one in every if one.run.work >= least], few)
        self.failures = sorted(sample, key=lambda one: -spelled(given(one, self.fields[one.case])))  # the finest first
        found = self._explanations(one for one in self._suspects if {*one.blamed} & {*self.steps})
        if found and found[0].is_plain and len(every) > few:  # it may fit only the commoner failures
            self.failures, self.forcer.passes, self.forcer.work = every, passes, 0
            found = self._explanations(one.suspect for one in found if one.behind(found[0]) < FAR_BEHIND)
        if not found:
            return Located()
        shares: Counter[tuple[str, ...]] = Counter()
        for one in found:  # an expression and those around it give much the same account, so a step has only its best
            shares[one.blamed] = max(shares[one.blamed], 2 ** -one.behind(found[0]))  # type: ignore[assignment]
        (first, share), left = shares.most_common()[0], shares.total()
        best, names = next(one for one in found if one.blamed == first), list[str]()
        for blamed, some in shares.most_common():
            names += blamed if left > (1 - LISTED) * shares.total() else ()
            left -= some
        fits, is_stream_right = best.changes.fits, self._is_stream_right(best)
        if not (is_stream_right and self._is_telling(best, found)):
            names = [STREAM] * (not is_stream_right) + self.steps
            return Located("" if names[1:] else names[0], tuple(names))
        is_whole = best.is_plain and sum(not fit.left for fit in fits) == len(self.failures)
        is_sure = share >= (SURE_AT_TIMES if best.rule.passes else SURE) * shares.total()
        if best.rule.passes and type(self.failures[0].run.get(first[0])) is tuple:
            # Some item of a hidden list can be moved to fit any slip in the step that looks through it.
            is_sure &= not any(first[0] in one.suspect.sites[0].step.reads for one in found if one.changes.constant)
        names += [] if is_sure else [name for blamed, _ in shares.most_common(2) for name in blamed]
        is_exact = is_whole and not best.rule.passes
        return Located(first[0] * is_sure, tuple(dict.fromkeys(names)), str(best), is_whole, is_exact)
