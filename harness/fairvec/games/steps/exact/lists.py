"""Lists whose items, or whose length, depend on the draws."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from fairvec.games.steps.exact.arithmetic import OPERATIONS, RANDOM, Arithmetic, plain
from fairvec.games.steps.exact.diagrams import Failed, Node, Operation, TryAgain, Variable, below
from fairvec_reference import Mistake
from fairvec_reference.steps.values import NUMBERS, Value, items_of

Entry = tuple[Value, Value]
"""Whether an item is there, and the item."""
_REARRANGING = ("len", "reversed", "zip", "enumerate", "combinations", "swap", "slice", "item", "*")
"""These never look at the items of their lists."""
_PLAIN = frozenset({*NUMBERS, str, bytes, tuple, dict, type(None), Failed})
_NO_ITEM = Failed(Mistake("the list is empty"))


@dataclass(frozen=True)
class RandomList:
    """A list, as all that may be in it."""

    entries: Sequence[Entry]
    ordered: bool = True
    """False if the entries are not in the list's order, which only what ignores order can then use."""
    taken: tuple[int, range] | None = None
    """If it has an entry for each item of a `take`: that shuffle's origin, and the places in it that the list holds."""

    @property
    def is_fixed(self) -> bool:
        """Whether each entry is an item in every round."""
        return self.ordered and all(there is True for there, _ in self.entries)


@dataclass(frozen=True)
class Letters:
    """Text that is joined from single letters, such as a ball's path."""

    items: RandomList


def is_plain(value: Value) -> bool:
    """Tell whether a value is the same in every round."""
    return type(value) in _PLAIN


def listed(entries: Iterable[Entry], *, ordered: bool = True) -> Value:
    """Make a list, which is a plain one if it can be."""
    items = RandomList([entry for entry in entries if entry[0] is not False], ordered)
    values = tuple(value for _, value in items.entries)
    if not items.is_fixed or not all(map(is_plain, values)):
        return items
    return next((value for value in values if type(value) is Failed), values)


def _as_items(value: Value) -> Value:
    return listed((True, _as_items(item)) for item in value) if type(value) is tuple else value


class ListArithmetic(Arithmetic):
    """Works on lists item by item, so that their many combinations are never spelled out."""

    def truth(self, value: Value) -> Value:
        """Give a boolean: whether a value holds as a condition."""
        if type(value) is RandomList:
            return reduce(self.either, [there for there, _ in reversed(value.entries)], False)
        return self.apply("not", self.apply("not", value)) if type(value) is not bool else value

    def both(self, one: Value, other: Value) -> Value:
        """Join two booleans by `and`."""
        return self.choose(one, other, False)

    def either(self, one: Value, other: Value) -> Value:
        """Join two booleans by `or`."""
        return self.choose(other, True, one)

    def choose(self, holds: Value, then: Value, otherwise: Value) -> Value:
        kinds = {type(then), type(otherwise)}
        if type(holds) is not Node or then is otherwise or not kinds & {tuple, RandomList, Letters}:
            return super().choose(holds, then, otherwise)
        if not kinds <= {tuple, RandomList}:
            return super().choose(holds, self.spelled_out(then), self.spelled_out(otherwise))
        one, other = self.items(then), self.items(otherwise)
        padding = [(False, _NO_ITEM)] * abs(len(one.entries) - len(other.entries))
        entries = [
            (self.choose(holds, a, b), y if a is False else x if b is False else self.choose(holds, x, y))
            for (a, x), (b, y) in zip([*one.entries, *padding], [*other.entries, *padding], strict=False)
        ]
        return listed(entries, ordered=one.ordered and other.ordered)

    def items(self, value: Value) -> RandomList:
        """See anything that can be gone through as a list."""
        if isinstance(value, RandomList | Letters):
            return value.items if isinstance(value, Letters) else value
        if is_plain(value):
            found = self.attempt(items_of, [value])
            return RandomList([(True, item) for item in found] if type(found) is tuple else [(found, found)])
        found = self.node(self.apply(items_of, value))
        longest = max(len(node.value) if type(node.value) is tuple else 1 for node in below(found))
        length = self.apply("len", found)
        return RandomList([(self.apply(">", length, at), self.apply("item", found, at)) for at in range(longest)])

    def window(self, origin: int, places: range, values: Sequence[Value]) -> RandomList:
        """Give those of a shuffle's items that land in some places. Each item's place is a variable."""
        size, (no, yes) = len(values), map(self.leaf, (False, True))
        ends = {size: no} | {places.stop: yes} | {places.start: no}
        runs = [(end, ends[end]) for end in sorted(ends) if end] if places else [(size, no)]
        entries = [(plain(self.test(Variable(origin, at, size), runs)), value) for at, value in enumerate(values)]
        return RandomList(entries, ordered=False, taken=(origin, places))

    def spelled_out(self, value: Value) -> Value:
        """Turn a list into a diagram with each list that it can be."""
        if type(value) is Letters:
            return self.calculate("join", self.spelled_out(value.items))
        if type(value) is not RandomList:
            return value
        if not value.ordered:
            raise TryAgain
        found: Value = ()
        for there, item in value.entries:
            longer = self.calculate(lambda run, items, last: run.made((*items, last)), found, self.spelled_out(item))
            found = super().choose(there, longer, found)
        return found

    def apply(self, name: str | Operation, *operands: Value) -> Value:
        """Apply an operation in every round, to lists too."""
        if {RandomList, Letters}.isdisjoint(map(type, operands)):
            return self.calculate(name, *operands)
        self.spend(20)
        if (found := self._by_item(name, *operands)) is not NotImplemented:
            return found
        if name in _REARRANGING and all(one.is_fixed if type(one) is RandomList else is_plain(one) for one in operands):
            return _as_items(self.attempt(OPERATIONS[name], [self._opened(one) for one in operands]))
        return self.calculate(name, *map(self.spelled_out, operands))

    def _opened(self, value: Value) -> Value:
        return tuple(item for _, item in value.entries) if type(value) is RandomList else value

    def _by_item(self, name: Value, *operands: Value) -> Value:
        match name, *operands:
            case "join", RandomList() as items if items.is_fixed and all(map(self._is_letter, self._opened(items))):
                return Letters(items)
            case (("len" | "item" | "slice"), Letters(items), *rest) if all(map(is_plain, rest)):
                found = self.apply(name, items, *rest)
                return self.apply("join", found) if name == "slice" else found
            case "==", Letters(items), str(text):
                return self.apply("==", items, tuple(text))
            case "len", RandomList(entries, _, taken):
                return len(taken[1]) if taken else self._total("+", 0, RandomList([(there, 1) for there, _ in entries]))
            case "sum", RandomList() as items, *start:
                return self._total("+", start[0] if start else 0, items)
            case "prod", RandomList() as items:
                return self._total("*", 1, items)
            case "any", RandomList(entries):
                return self.truth(RandomList([(self.both(there, self.truth(item)), item) for there, item in entries]))
            case "all", RandomList(entries):
                return self.apply("not", self.apply("any", RandomList([(a, self.apply("not", x)) for a, x in entries])))
            case "not", items:
                return self.apply("not", self.truth(items))
            case "in", item, RandomList(entries):
                return self.truth(RandomList([(self.both(self.apply("==", item, x), a), x) for a, x in entries]))
            case (("not in" | "!="), left, right):
                return self.apply("not", self.apply("in" if name == "not in" else "==", left, right))
            case "==", RandomList() | tuple() as left, RandomList() | tuple() as right:
                return self._equal(*sorted(map(self.items, (left, right)), key=lambda items: items.is_fixed))
            case "+", RandomList() | tuple() as left, RandomList() | tuple() as right:
                one, other = self.items(left), self.items(right)
                return RandomList([*one.entries, *other.entries], one.ordered and other.ordered)
            case (("min" | "max"), RandomList(entries) as items) if items.is_fixed and entries:
                return reduce(lambda best, item: self.apply(str(name), best, item), self._opened(items))
            case (("min" | "max" | "sorted"), RandomList() as items) if all(map(is_plain, self._opened(items))):
                return self._in_order(name, items)
            case "reversed", RandomList(entries) as items if items.ordered:
                return replace(items, entries=entries[::-1])
            case "slice", RandomList(_, False, (int(origin), range() as places)) as items, start, stop, None if all(
                end is None or type(end) is int for end in (start, stop)
            ):
                return self.window(origin, places[start:stop], self._opened(items))
            case "item", RandomList(_, True) as items, int(0 | -1) as at if not items.is_fixed:
                return self.apply("first", self.apply("reversed", items) if at else items, _NO_ITEM)
            case "item", RandomList(entries) as items, at if items.is_fixed and type(at) in RANDOM:
                at = self.apply("item", tuple(range(len(entries))), at)
                hits = [(self.apply("==", at, place), item) for place, item in enumerate(self._opened(items))]
                return self.apply("first", RandomList(hits), _NO_ITEM)
            case "first", RandomList(entries, True), *default:
                last = default[0] if default else None
                return reduce(lambda rest, entry: self.choose(entry[0], entry[1], rest), reversed(entries), last)
        return NotImplemented

    def _total(self, operator: str, total: Value, items: RandomList) -> Value:
        for there, item in items.entries:
            if not items.ordered and not self._is_exact(item):
                raise TryAgain
            if operator == "*" or type(item) not in (int, bool) or item:
                total = self.choose(there, self.apply(operator, total, item), total)
        return total

    def _results(self, item: Value) -> list[Value]:
        return [node.value for node in below(self.node(self.spelled_out(item))) if not node.children]

    def _is_letter(self, item: Value) -> bool:
        return all(type(one) is str and len(one) == 1 for one in self._results(item))

    def _is_exact(self, item: Value) -> bool:
        """Tell whether an item is such a number that the order of a sum does not matter."""
        return not any(isinstance(one, float | str | bytes | tuple) for one in self._results(item))

    def _in_order(self, name: object, items: RandomList) -> Value:
        values = self._opened(items)
        if not items.ordered and float in map(type, values) and len(set(map(type, values))) > 1:
            raise TryAgain  # which of 1 and double(1) comes first would show
        rising = self.apply("sorted", tuple(zip(values, range(len(values)), strict=True)))
        if type(rising) is Failed:
            return NotImplemented
        found = replace(items, entries=[items.entries[at] for _, at in rising], ordered=True)
        return found if name == "sorted" else self.apply("item", found, 0 if name == "min" else -1)

    def _equal(self, items: RandomList, fixed: RandomList) -> Value:
        if not fixed.is_fixed or (not items.ordered and fixed.entries):
            return NotImplemented
        wanted, place, same = listed(fixed.entries), 0, True
        for there, item in items.entries:
            fits = self.apply("<", place, len(fixed.entries))
            if fits is not False:
                fits = self.both(fits, self.apply("==", item, self.apply("item", wanted, place)))
            same = self.both(same, self.choose(there, fits, True))
            place = self.choose(same, self.apply("+", place, there), 0)
        return self.both(same, self.apply("==", place, len(fixed.entries)))
