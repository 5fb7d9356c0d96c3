"""A value that depends on the draws, as a decision diagram, and the chance of each of its results."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import count, pairwise
from typing import Any, NamedTuple

from fairvec_reference import InvalidInput, Mistake
from fairvec_reference.steps.values import Run, Value

Operation = Callable[..., Value]
"""Takes the round and then the operands, as the language's functions do."""


class TooHard(Exception):
    """The chances cannot be had exactly, or not within the bound on work."""


class TryAgain(TooHard):
    """They may be, if the draws are held in the other way."""


@dataclass(frozen=True)
class Failed:
    """The result of an operation that failed. It matters only if a round can come to it."""

    error: Exception


class Variable(NamedTuple):
    """A number below `size`. Of a draw, it is the value (`index` 0) or its remainder by `size` (`index` 1)."""

    origin: int
    index_: int
    size: int


class Origin(NamedTuple):
    """A uniform draw, or with `shuffled` an ordering of so many things, whose variables all differ."""

    size: int
    words: frozenset[Hashable]
    """What it is made from. Two origins are independent if they share none."""
    shuffled: bool = False


_LEAF = Variable(2**62, 0, 0)
_COMPOUND = frozenset({tuple, dict, Failed})


@dataclass(eq=False, slots=True)
class Node:
    """A result, or a test of a variable: each child holds for the values up to just below its end."""

    variable: Variable = _LEAF
    ends: tuple[int, ...] = ()
    children: tuple["Node", ...] = ()
    value: Value = None

    def at(self, value: int) -> "Node":
        """Follow one value of the variable."""
        return self.children[bisect_right(self.ends, value)]

    def runs(self) -> Iterator[tuple[int, int, "Node"]]:
        """Yield the start, the end and the child of each run of values."""
        return zip((0, *self.ends), self.ends, self.children, strict=False)


def identity(value: Value) -> Hashable:
    """Tell apart what Python's `==` does not, such as 1, 1.0 and True."""
    if type(value) is tuple:
        kinds = tuple(map(type, value))
        return (kinds, value) if _COMPOUND.isdisjoint(kinds) else tuple(map(identity, value))
    if type(value) is dict:
        return dict, identity(tuple(value.items()))
    return type(value).__name__, str(value.error) if type(value) is Failed else value


def below(root: Node) -> list[Node]:
    """List a diagram's nodes, each before its children."""
    found, waiting = {root: None}, [root]
    while waiting:
        new = [child for child in dict.fromkeys(waiting.pop().children) if child not in found]
        found |= dict.fromkeys(new)
        waiting += new
    return sorted(found, key=lambda node: node.variable)


class Diagrams:
    """Makes each distinct node once, so that rounds which agree in all that is still to come share their work."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.place = ("", 0)
        """The step that is being worked out, and its line."""
        self.origins: list[Origin] = []
        self._nodes: dict[Hashable, Node] = {}
        self._words = count()

    def spend(self, work: int) -> None:
        """Count work against the bound."""
        self.run.work -= work
        if self.run.work < 0:
            raise TooHard

    def attempt(self, operation: Operation, operands: Sequence[Value], place: tuple[str, int] | None = None) -> Value:
        """Apply an operation to plain values."""
        self.spend(12)
        for one in operands:
            if type(one) is Failed:
                return one
        try:
            return operation(self.run, *operands)
        except InvalidInput as refusal:
            return Failed(refusal)
        except (Mistake, ArithmeticError) as error:
            self.spend(20)
            reason = "division by zero" if type(error) is ZeroDivisionError else "a number is too large for a double"
            return Failed((error if isinstance(error, Mistake) else Mistake(reason)).within(*(place or self.place)))

    def origin(self, size: int, words: frozenset[Hashable] = frozenset(), *, shuffled: bool = False) -> int:
        """Add an origin, by default one that is independent of all others."""
        self.origins.append(Origin(size, words or frozenset([next(self._words)]), shuffled))
        return len(self.origins) - 1

    def leaf(self, value: Value) -> Node:
        """Give the node of a result."""
        if type(value) is tuple:
            self.spend(max(len(value) - 52, 0))  # a list longer than a deck costs its length to hold
        if (key := identity(value)) not in self._nodes:
            self._nodes[key] = Node(value=value)
        return self._nodes[key]

    def test(self, variable: Variable, runs: Sequence[tuple[int, Node]]) -> Node:
        """Give the node for some runs, each an end and a child."""
        kept = [run for run, after in zip(runs, [*runs[1:], (0, None)], strict=True) if run[1] is not after[1]]
        if len(kept) == 1:
            return kept[0][1]
        ends, children = zip(*kept, strict=True)
        return self._nodes.setdefault((variable, ends, children), Node(variable, ends, children))

    def combine(self, operation: Operation | None, operands: Sequence[Node]) -> Node:
        """Apply an operation in every round. With none, choose between the last two operands by the first."""

        @cache
        def walk(*nodes: Node) -> Node:
            if not operation and not nodes[0].children:
                return nodes[0] if type(nodes[0].value) is Failed else nodes[1 if nodes[0].value else 2]
            top = min([node.variable for node in nodes])
            if operation and top is _LEAF:
                return self.leaf(self.attempt(operation, [node.value for node in nodes]))
            ends = sorted({end for node in nodes if node.variable == top for end in node.ends})
            self.spend(20 + 4 * len(ends) * len(nodes))
            runs = [(end, walk(*[one.at(end - 1) if one.variable == top else one for one in nodes])) for end in ends]
            return self.test(top, runs)

        return walk(*operands)

    def chances(self, root: Node) -> list[tuple[Value, Fraction]]:
        """Give each result that can occur, with its chance."""
        nodes, by_origin = below(root), defaultdict(list)
        for node in nodes:
            if node.children:
                by_origin[node.variable.origin].append(node)
        words = [word for origin in by_origin for word in self.origins[origin].words]
        if len(set(words)) < len(words):
            raise TryAgain
        splits = {at: (_dealing if self.origins[at].shuffled else _drawing)(self.origins[at].size, tests)
                  for at, tests in by_origin.items()}  # fmt: skip
        reaching: dict[Node, dict[Any, Fraction]] = defaultdict(dict, {root: {(): Fraction(1)}})
        for node in nodes:
            origin = node.variable.origin
            for known, chance in reaching.pop(node, {}).items() if node.children else ():
                for child, learnt, share in splits[origin](node, known):
                    self.spend(30)
                    ways, learnt = reaching[child], learnt if child.variable.origin == origin else ()
                    ways[learnt] = ways[learnt] + chance * share if learnt in ways else chance * share
        return [(leaf.value, ways[()]) for leaf, ways in reaching.items()]


Known = tuple[int, ...]
Split = Callable[[Node, Known], Iterator[tuple[Node, Known, Fraction]]]
"""Given what is known of an origin so far, yields each child that can follow, what is then known, and its chance."""


def _drawing(size: int, tests: list[Node]) -> Split:
    """What is known of a draw is the run that its value lies in."""
    if len({node.variable for node in tests if node.variable.index_}) > 1:
        raise TryAgain

    def split(node: Node, known: Known) -> Iterator[tuple[Node, Known, Fraction]]:
        low, high = known or (0, size)
        modulus = node.variable.size

        def fewer(remainder: int) -> int:
            return (
                (high // modulus - low // modulus) * remainder
                + min(high % modulus, remainder)
                - min(low % modulus, remainder)
            )

        for start, end, child in node.runs():
            if values := fewer(end) - fewer(start):
                yield child, (start, end), Fraction(values, high - low)

    return split


def _dealing(size: int, tests: list[Node]) -> Split:
    """What is known of an ordering is how many are used up of each kind: the values that no test tells apart."""
    cuts = sorted({0, *(end for node in tests for end in node.ends)})
    firsts: dict[tuple[Node, ...], int] = {}
    kinds: Counter[int] = Counter()
    for start, end in pairwise(cuts):
        kinds[firsts.setdefault(tuple(node.at(start) for node in tests), start)] += end - start

    def split(node: Node, known: Known) -> Iterator[tuple[Node, Known, Fraction]]:
        for kind, values in kinds.items():
            if left := values - known.count(kind):
                yield node.at(kind), tuple(sorted((*known, kind))), Fraction(left, size - len(known))

    return split
