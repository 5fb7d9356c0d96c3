"""Find a short condition that holds where an engine is wrong and seldom where it is right.

Explanations are compared by their length in bits: one that is 3 bits longer is 8 times less likely.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import comb, log2
from typing import Any, NamedTuple

from fairvec_reference.steps.values import shown

Facts = Mapping[str, Any]
"""Numbers, texts and tuples of them, by name. A name whose value is True is a statement in itself."""
NUMBERS = (int, Fraction, float)
MOST_CONDITIONS, MOST_DENIED = 3, 8
RELATIONS: dict[str, tuple[float, Callable[[Any, Any], bool]]] = {
    "is": (0, lambda one, value: bool(one == value)),
    "holds": (0, lambda one, value: type(one) is tuple and value in one),
    "is not": (1, lambda one, value: one is not None and one != value),
    "is at least": (1, lambda one, value: type(one) in NUMBERS and one >= value),
    "is at most": (1, lambda one, value: type(one) in NUMBERS and one <= value),
}
"""With the bits that each adds: a bound is cut to fit the failures, so it must do better than a plain fact."""


class Clause(NamedTuple):
    """One thing that is said of one fact."""

    name: str
    relation: str
    value: Any

    def holds(self, facts: Facts) -> bool:
        """Tell whether it is so."""
        return RELATIONS[self.relation][1](facts.get(self.name), self.value)

    def __str__(self) -> str:
        value = self.value if isinstance(self.value, str) else shown(self.value)
        return self.name if self.value is True else f"{self.name} {self.relation} {value}"


class Rule(NamedTuple):
    """Conditions that all failures meet, and how many passes meet them too."""

    bits: float
    conditions: tuple[Clause, ...]
    passes: int


def bits_to_pick(failures: int, passes: float) -> float:
    """Give the cost of saying which are the failures. It is as likely as not that a fault acts whenever it can."""
    return log2(comb(failures + round(passes), failures)) + log2(failures + passes + 1) if passes else 0


def _candidates(failures: Sequence[Sequence[Facts]], passes: Sequence[Facts]) -> Iterator[Clause]:
    for name, value in dict.fromkeys(pair for facts in failures[0] for pair in facts.items()):
        if type(value) is tuple:
            yield from (Clause(name, "holds", item) for item in value)
            continue
        yield Clause(name, "is", value)
        if type(value) in NUMBERS:
            each = [[one[name] for one in some if type(one.get(name)) in NUMBERS] or [value] for some in failures]
            yield from (
                Clause(name, "is at least", min(map(max, each))),
                Clause(name, "is at most", max(map(min, each))),
            )
        elif value is not True:
            usual = Counter(one[name] for one in passes if isinstance(one.get(name), str)).most_common(MOST_DENIED)
            yield from (Clause(name, "is not", other) for other, _ in usual)


def rule_for(
    failures: Sequence[Sequence[Facts]], passes: Sequence[Facts], price: Callable[[str], float], weight: float = 1
) -> Rule:
    """Give the shortest rule found. It must hold for one set of facts of each failure; a pass counts `weight` times."""
    best = rule = Rule(bits_to_pick(len(failures), len(passes) * weight), (), len(passes))
    spent = 0.0
    while rule.passes and len(rule.conditions) < MOST_CONDITIONS:
        costs, values = {}, Counter(name for name, _ in {pair for facts in passes for pair in facts.items()})
        for one in dict.fromkeys(_candidates(failures, passes)):
            if all(any(map(one.holds, some)) for some in failures) and (left := sum(map(one.holds, passes))) < len(
                passes
            ):
                own = price(one.name) + RELATIONS[one.relation][0] + log2(values[one.name] or 1) / 2
                costs[one] = own + bits_to_pick(len(failures), left * weight + (weight - 1) / 2), own
        if not costs:
            break
        chosen = min(costs, key=costs.__getitem__)
        failures, passes = [[*filter(chosen.holds, some)] for some in failures], [*filter(chosen.holds, passes)]
        rule = Rule(spent + costs[chosen][0], (*rule.conditions, chosen), len(passes))
        best, spent = min(best, rule, key=lambda one: one.bits), spent + costs[chosen][1]
    return best
