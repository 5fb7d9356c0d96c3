"""Find the other values of an expression that give an engine's wrong answers, and how far-fetched they are."""

import ast
import operator
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import takewhile
from math import log2
from typing import Any, NamedTuple

from fairvec.core.words import spread
from fairvec.faults.conditions import NUMBERS
from fairvec.faults.solving import digits, number_in, plainer, root_of
from fairvec.games.steps.mutants.forcing import Forcer, Moment, Round, Turn
from fairvec_reference.steps.values import Run, Value, exact, shown

MOST_TURNS, MOST_USUAL = 16, 12
MOST_RETRIED, LONGEST_LABEL = 6, 20
A_DIGIT, AN_ITEM = 3.3, 4
WAYS: dict[str, Callable[[Value, Value], Value]] = {
    "is {}": lambda value, other: other,
    "is {} times what the scheme has": operator.mul,
    "is {} more than the scheme has": operator.add,
    "is {} less than the scheme has": operator.sub,
    "is the opposite of what the scheme has": lambda value, other: not value,
}
SET, TIMES, MORE, LESS, FLIP = WAYS


@dataclass(frozen=True)
class Change:
    """One of the WAYS to get another value from the right one."""

    way: str
    other: Value = None

    def __call__(self, value: Value) -> Value:
        """Give the other value."""
        changed = WAYS[self.way](value, self.other)
        return exact(changed) if type(changed) is Fraction else changed

    def __str__(self) -> str:
        return self.way.format(shown(self.other))


class Reproduction(NamedTuple):
    """A change that gives the first wrong field of a failure, or its first wrong item."""

    round: Round
    change: Change
    moments: list[Moment]
    """When it may have been made."""
    is_single: bool
    """Whether to make it once is enough."""
    left: frozenset[str]
    """The later fields that it does not give, and this one if it gives only the first wrong item of a list."""
    rest: float
    """The bits of what it leaves wrong."""

    @property
    def shortfall(self) -> tuple[int, float]:
        """How far it is from giving the whole answer."""
        return len(self.left), self.rest


def spelled(value: Value) -> float:
    """Give the bits that it takes to write a value out."""
    if type(value) in NUMBERS:
        return 2 + A_DIGIT * min(digits(Fraction(value)), 20)
    if isinstance(value, str) and len(value) <= LONGEST_LABEL:
        return 2 + AN_ITEM
    return 2 + AN_ITEM * len(value) if isinstance(value, tuple | str | dict) else 1


def _value_of(written: Any, kind: str) -> Value:
    if isinstance(written, list):
        return tuple(_value_of(item, kind) for item in written)
    number = number_in(written) if kind in ("decimal", "integer") else None
    if number is not None:
        return exact(number)
    return written if isinstance(written, str | bool) else None


def given(one: Round, field: str) -> Value:
    """Give the engine's value of a field, as a step would have it."""
    return _value_of(one.case.reply["output"][field], one.case.engine.fields[one.case.base(field)].kind)


def _wrong_items(right: Value, other: Value) -> list[int]:
    """List the places at which two lists of one length differ."""
    is_alike = type(right) is type(other) is tuple and len(right) == len(other)
    return [at for at, item in enumerate(right) if item != other[at]] if is_alike else []


def _first_wrong(one: Round, field: str) -> Callable[[Value], Value]:
    """Give what takes, from a value of a field, the first item that the engine has wrong, or else all of it."""
    places = _wrong_items(one.run[one.step(field)], given(one, field))
    return lambda value: value[places[0]] if places and type(value) is tuple and value[places[0] :] else value


def _left_over(one: Round, run: Run, field: str) -> float:
    items = _wrong_items(run.get(one.step(field)), value := given(one, field))
    return sum(1 + spelled(value[at]) for at in items) or spelled(value)


def _nearest(fits: Sequence[Reproduction]) -> list[Reproduction]:
    """Keep those that leave the least wrong."""
    least = min((fit.shortfall for fit in fits), default=None)
    return [fit for fit in fits if fit.shortfall == least]


class Changes:
    """Explains failure after failure by some expressions. A change that has served before costs little."""

    def __init__(self, forcer: Forcer, nodes: Sequence[ast.AST], steps: tuple[str, ...], patience: int) -> None:
        """It gives up once the work of `patience` has accounted for no further failure."""
        self.forcer, self.nodes, self.forced = forcer, nodes, partial(forcer.forced, steps)
        values = (value for one in forcer.passes for node in nodes for value in one.values.get(node, ())[:MOST_TURNS])
        self._usual = Counter(value for value in values if _is_plain(value))
        self._uses: Counter[Change] = Counter()
        self.fits: list[Reproduction] = []
        self.bits = 0.0
        self._patience, self._most = patience, forcer.work + patience

    @property
    def is_spent(self) -> bool:
        """Whether much work has gone by since a failure was last accounted for."""
        return self.forcer.work > self._most

    def sets(self, one: Round, *, singly: bool = False) -> list[tuple[list[Turn], Value]]:
        """List the turns at which a fault may act, with the right value: each alone, those of one value, and all."""
        turns = {(node, at): value for node in self.nodes for at, value in enumerate(one.values.get(node, ()))}
        if singly:
            return [([turn], value) for turn, value in turns.items()]
        alike: dict[Value, list[Turn]] = {}
        for turn, value in turns.items():
            alike.setdefault(value if _is_plain(value) else id(value), []).append(turn)
        sets = [[turn] for turn in spread(list(turns), MOST_TURNS)]
        sets += [some for some in alike.values() if some[1:]][:MOST_TURNS] + [list(turns)] * (len(alike) > 1)
        return [(some, turns[some[0]]) for some in sets]

    def price(self, value: Value) -> float:
        """Give the bits that it takes to name a value, as one that comes up anyway or by writing it out."""
        count = _is_plain(value) and self._usual[value]
        return min(spelled(value), log2(self._usual.total() / count)) if count else spelled(value)

    def _ways(self, right: Value, value: Value) -> dict[Change, float]:
        """Price each way to describe a value."""
        if type(right) is type(value) is bool:
            return {Change(SET, value): 0, Change(FLIP): 0}
        ways = {Change(SET, value): 1 + self.price(value)}
        if type(right) in NUMBERS and type(value) in NUMBERS:
            gap, ratio = exact(value) - exact(right), Fraction(value) / exact(right) if right else 0
            ways[Change(MORE if gap > 0 else LESS, exact(abs(gap)))] = 1 + spelled(gap) - A_DIGIT * (abs(gap) == 1)
            ways |= {Change(TIMES, exact(ratio)): 1 + min(spelled(ratio), spelled(1 / ratio))} if ratio else {}
        elif type(right) is type(value) is tuple:
            others = sum(map(operator.ne, right, value)) + max(len(value) - len(right), 0)
            ways[Change(SET, value)] = min(1 + self.price(value), 3 + AN_ITEM * others)
        return ways

    def _solved(self, one: Round, turns: list[Turn], right: Value) -> Iterator[Value]:
        def response(name: str, number: Value) -> Fraction | None:
            run, _ = self.forced(one, turns, Change(SET, number))
            value: Value = run and _first_wrong(one, name)(run.get(one.step(name)))
            return Fraction(value) if type(value) in NUMBERS else None

        for name in sorted(one.wrong):
            target, start = map(_first_wrong(one, name), (given(one, name), one.run[one.step(name)]))
            if type(target) not in NUMBERS or type(start) not in NUMBERS:
                continue
            root = root_of(Fraction(right), partial(response, name), target)
            reached = None if root is None else response(name, root)
            if root is not None and reached is not None and abs(reached - target) <= abs(start - target) / 2:
                yield from map(exact, plainer(root))

    def _others(self, one: Round, field: str, turns: list[Turn], right: Value) -> Iterator[Value]:
        """Yield the values to try, the likelier first."""
        if type(right) is bool:
            yield not right
            return
        wholes = one.run[one.step(field)], given(one, field)
        yield from (theirs for ours, theirs in (wholes, map(_first_wrong(one, field), wholes)) if ours == right)
        written = (part.value for part in ast.walk(turns[0][0]) if isinstance(part, ast.Constant))
        yield from (label for label in written if type(label) is type(right) is str)
        yield from (usual for usual, _ in self._usual.most_common(MOST_USUAL))
        if type(right) in NUMBERS:
            numbers = [right, *(usual for usual in self._usual if type(usual) in NUMBERS)]
            yield from (0, right + 1, right - 1, min(numbers), max(numbers))
            yield from self._solved(one, turns, right)
        elif type(right) is tuple:
            yield from (right[:at] + right[at + 1 :] for at in spread(range(len(right)), MOST_TURNS))

    def _tried(self, one: Round, field: str, turns: list[Turn], change: Change) -> Reproduction | None:
        if change.way == SET and any(
            one.values[node][at] != one.values[turns[0][0]][turns[0][1]] for node, at in turns
        ):
            return None  # to make unlike things equal would explain any tie
        (run, moments), step = self.forced(one, turns, change), one.step(field)
        if not run or run.get(step) == one.run[step]:
            return None
        if field in (left := self.forcer.wrong(one, run)):
            before, after = (_wrong_items(each.get(step), given(one, field)) for each in (one.run, run))
            if not after or not set(after) <= set(before[1:]):
                return None
        order = list(self.forcer.program.named)
        is_spoilt = any(order.index(one.step(name)) < order.index(step) for name in left - one.wrong)
        rest = min(
            (_left_over(one, run, name) for name in left & (one.wrong if field not in left else {field})), default=0
        )
        return None if is_spoilt else Reproduction(one, change, moments, not turns[1:], left, rest)

    def _anywhere(self, one: Round, field: str, change: Change) -> Reproduction | None:
        fits = _nearest([fit for turns, _ in self.sets(one) if (fit := self._tried(one, field, turns, change))])
        fits = [fit for fit in fits if fit.is_single] or fits
        return fits[0]._replace(moments=[moment for fit in fits for moment in fit.moments]) if fits else None

    def _new(self, one: Round, field: str) -> Iterator[tuple[Reproduction, dict[Change, float]]]:
        for turns, right in takewhile(lambda _: not self.is_spent, self.sets(one)):
            tried = [right]
            for value in filter(_is_plain, self._others(one, field, turns, right)):
                change = Change(FLIP) if type(right) is bool else Change(SET, value)
                if value not in tried and (fit := self._tried(one, field, turns, change)):
                    yield fit, self._ways(right, value)
                    if not fit.left:
                        break
                tried.append(value)

    def explain(self, one: Round, field: str) -> bool:
        """Account for one more failure, if that can be done."""
        count, known = len(self.fits), self._uses.most_common(MOST_RETRIED)
        again = [fit for change, _ in known if (fit := self._anywhere(one, field, change))]
        whole = [fit for fit in again if not fit.left]
        found = () if whole else self._new(one, field)
        new = min(found, key=lambda pair: (pair[0].shortfall, min(pair[1].values())), default=None)
        if new and not any(fit.shortfall <= new[0].shortfall for fit in again):
            fit, ways = new
            self.bits += min(ways.values()) + log2((count + 1) / (1 + min(count, len(self._uses) / 3)))
            self._uses.update(ways.keys())
            self.fits.append(self._anywhere(one, field, fit.change) or fit)
        elif again := _nearest(again):
            self.bits += log2(count / self._uses[again[0].change])
            self._uses.update(fit.change for fit in again)
            self.fits.append(again[0])
        self._most = self.forcer.work + self._patience if self.fits[count:] else self._most
        return len(self.fits) > count

    @property
    def constant(self) -> Change | None:
        """The one change that serves every failure, if there is one."""
        return next((change for change, uses in self._uses.items() if uses == len(self.fits)), None)

    @property
    def typical(self) -> Change:
        """A change of the size that the failures need."""
        ranked = [change for change, _ in self._uses.most_common()]
        return self.constant or next((change for change in ranked if change.way == TIMES), ranked[0])


def _is_plain(value: Value) -> bool:
    """Tell whether a value holds no table, so that it can be counted."""
    try:
        hash(value)
    except TypeError:
        return False
    return True
