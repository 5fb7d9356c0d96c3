"""Mark in a draft all that its rounds do not fix, so that it accuses no one (docs/spec/steps.md#assumptions)."""

import ast
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import cast

from fairvec.faults.solving import number_in
from fairvec.games.steps.mutants import logic
from fairvec.games.steps.mutants.editing import made, replaced
from fairvec.games.steps.mutants.places import Site, called, quoted, sites
from fairvec.games.watching import Log, Working
from fairvec.history.identify.drafts import Draft, Rounds
from fairvec.history.identify.rules import keys_of, table_key, with_change
from fairvec.history.identify.streams import FOLDED, SHUFFLES, readings
from fairvec_reference.allowing import with_stream
from fairvec_reference.inputs import Json
from fairvec_reference.mapping import MAX_DIVIDED_BITS
from fairvec_reference.steps.compiler import Code
from fairvec_reference.steps.functions import ROUNDINGS
from fairvec_reference.steps.program import parse_expression
from fairvec_reference.steps.syntax import MAX_SOURCE, identifier
from fairvec_reference.steps.values import Run, Value, shown

_COMPARED_ROUNDS = 60
_PLACES = (8, 4, 2, 6, 18)
_HELPERS = {
    "if_seen(": "def if_seen(seen, x):\n    return x if seen else assume(x)",
    "nudged(": "def nudged(x):  # as doubles may be\n    return assume(x, x * (1 - 1e-14), x * (1 + 1e-14))",
    "up_to(": "def up_to(most, x):\n    return x if x <= most else assume(x)",
}
_TABLES = {
    "SEEN": "`{}`, in the cells of its table that no round reached",
    "RANGES": "`{}`, for a ticket outside the ranges that rounds showed",
}


def open_tables(draft: Draft) -> list[str]:
    """Say what is marked by the tables that were written from the rounds."""
    tables = product(draft.engine.fields, _TABLES.items())
    return [what.format(field) for field, (kind, what) in tables if f"{field.upper()}_{kind} = " in draft.steps]


class Marking:
    """Each method marks one kind of thing in `draft`, and says so in `unfixed`."""

    def __init__(self, draft: Draft, rounds: Rounds, result: str) -> None:
        self.draft, self.rounds, self.result = draft, rounds, result
        self.unfixed: list[str] = []

    def mark(self, *, stream: bool, capped: bool) -> None:
        """Mark all of it: the `stream` too, and if the result may be `capped`, that."""
        if stream and self.draft.engine.game.draws:
            self._stream()
        if self.draft.steps:
            tables = {field: key for field in self.draft.engine.fields if (key := table_key(self.draft, field))}
            self._branches()
            self._ties_and_roundings()
            self._cells(tables)
            for field in self.draft.engine.fields.keys() & {"payout", self.result * capped} - tables.keys():
                self._cap(field)
            for field in self.draft.engine.fields:
                if field == self.result or "ranged" in self.draft.program.named[identifier(field)].reads:
                    self._params(field)
        self.unfixed += ["the commitment"] * bool(self.draft.definition["commitment"].get("assumed"))

    def _change(self, nodes: dict[ast.AST, ast.AST]) -> None:
        steps, written = self.draft.program.named.values(), "".join(map(ast.unparse, nodes.values()))
        trees = {step.name: tree for step in steps if (tree := replaced(step.tree, nodes)) is not step.tree}
        helpers = [text for name, text in _HELPERS.items() if name in written and name not in self.draft.steps]
        self.draft = self.draft.rewritten(trees, helpers)

    def _wrap(self, field: str, helper: str, argument: str, what: str) -> None:
        value = cast(ast.Assign, self.draft.program.named[identifier(field)].tree).value
        self._change({value: made(f"{helper}(A, B)", parse_expression(argument), value)})
        self.unfixed.append(what)

    def _branches(self) -> None:
        """Mark each case that no round came to."""
        program, reached = self.draft.program, set[ast.AST]()

        def watch(node: ast.expr, code: Code) -> Code:
            def noted(run: Run) -> Value:
                reached.add(node)
                return code(run)

            return noted

        with self.draft.running(program.watched(watch)):
            self.draft.gives(self.rounds)
        nodes = (node for step in program.named.values() for node in ast.walk(step.tree) if node in reached)
        cases = (one for node in nodes if isinstance(node, ast.IfExp) for one in (node.body, node.orelse))
        missed = [one for one in cases if one not in reached and "assume(" not in ast.unparse(one)]
        self.unfixed += [f"the case {quoted(node)}" for node in missed]
        self._change({node: made("assume(A)", node) for node in missed})

    def _with_rivals(self, site: Site) -> ast.expr | None:
        """Give a comparison or a rounding together with the others that give every round too."""
        fits = partial(with_change, self.draft, site, question=partial(self.draft.gives, self.rounds))
        node, own = site.node, called(site.node)
        others = [one.new for one in logic.comparisons(site) if one.kind == "comparison-boundary" and fits(one)]
        if isinstance(node, ast.Call) and own in ROUNDINGS:
            number = node.args[0]
            ways = product(_PLACES, ("floor", "half_up", "half_even"))
            tried = ((n, made(f"{mode}(A, B)", number, n)) for n, mode in ways)
            places = {str(n): n for n, other in tried if ast.unparse(other) != ast.unparse(node) and fits(other)}
            others += [made(f"rounded(A, {', '.join(places)})", number)] if places else []
            node = replaced(node, {number: made("nudged(A)", number)})
        rivals = ast.Call(ast.Name("assume"), [node, *cast(list[ast.expr], others)], []) if others else node
        return None if rivals is site.node else rivals

    def _ties_and_roundings(self) -> None:
        program, nodes = self.draft.program, dict[ast.AST, ast.AST]()
        drawn = {"", "ranged", identifier(self.result), *program.named[identifier(self.result)].rests_on}
        for site in sites(self.draft.engine, program):
            if site.step.name not in drawn and (rivals := self._with_rivals(site)):
                nodes[site.node] = rivals
                what = "a tie in" if isinstance(site.node, ast.Compare) else "the last digit of"
                self.unfixed.append(f"{what} {quoted(site.node)}")
        self._change(nodes)

    def _cells(self, tables: dict[str, str]) -> None:
        for field, key in tables.items():
            seen = ", ".join(sorted(set(keys_of(self.draft, key, self.rounds)) - {""}))
            self._wrap(field, "if_seen", f"{key} in [{seen}]", _TABLES["SEEN"].format(field))
        self.unfixed += open_tables(self.draft)

    def _cap(self, field: str) -> None:
        most = shown(max(number_in(one.claim.get(field)) or 0 for one in self.rounds), MAX_SOURCE)
        self._wrap(field, "up_to", most, f"a cap on `{field}`, from {most} up")

    def _params(self, field: str) -> None:
        """Mark a field under the settings that no round had. Any setting may have another table."""
        engine, tests = self.draft.engine, []
        settings = [engine.params(one.input) for one in self.rounds]
        read = self.draft.program.named[identifier(field)].rests_on
        for name, param in engine.inputs.known.items():
            values = {one[name] for one in settings if name in one}
            if values and not param.listed and not read.isdisjoint({identifier(name), "ranged"}):
                seen = tuple(sorted(values, key=lambda one: (type(one) is str, one)))
                if param.kind == "integer" and (seen[0], seen[-1]) != (param.low, param.high):
                    tests.append(f"{seen[0]} <= {identifier(name)} <= {seen[-1]}")
                elif set(param.choices).difference(seen):
                    tests.append(f"{identifier(name)} in {shown(seen, MAX_SOURCE)}")
        if tested := " and ".join(tests):
            self._wrap(field, "if_seen", tested, f"`{field}` under settings other than `{tested}`")

    def _others(self, stream: Json) -> Iterator[Json]:
        """Yield the other ways to read the digests that give the rounds too. The widest and narrowest stand for all."""
        rounds, fitting = self.rounds[:_COMPARED_ROUNDS], dict[object, list[Json]]()
        sizes = max(map(self.draft.sizes, rounds), key=len) or [1]
        shuffles = [{"shuffle": name} for name in SHUFFLES] if "shuffle" in stream else [{}]
        single = len(sizes) == 1 or "by_place" in self.draft.steps  # each draw has a digest to itself
        for reading, shuffle in product(sorted(readings(max(sizes), single=single)), shuffles):
            other = reading._asdict() | shuffle | ({"words": stream["words"]} if single else {})
            changes = {key: value for key, value in other.items() if stream[key] != value}
            only_rejects_otherwise = [*changes] == ["mapping"] and "scale" not in stream["mapping"] + reading.mapping
            if changes and not only_rejects_otherwise and self.draft.gives(rounds, stream=stream | other):
                fitting.setdefault((reading.words, reading.mapping, *shuffle.values()), []).append(changes)
        if stream["mapping"] == "scale" and stream["word_bits"] <= MAX_DIVIDED_BITS:
            highest = {"mapping": "scale-max"}
            fitting["scale-max"] = [highest] * self.draft.gives(rounds, stream=stream | highest)
        return (one for some in fitting.values() for one in some[:1] + some[1:][-1:])

    def _lowest_limit(self, stream: Json) -> int | None:
        """Give the lowest word that a limit of rejection may be at, above all that the rounds read."""
        engine, log = with_stream(self.draft.engine, stream), Log()
        for method in ("accepts", "value"):
            log.after(engine.mapping, method)(lambda result, word, size: [Working("word", (word, size))])
        for one in self.rounds:
            engine.round(one.input)
        (words, sizes), span = zip(*(step.value for step in log.steps), strict=True), engine.mapping.span
        folded = {FOLDED for size in sizes if size >= 100 and FOLDED % size == 0 and span > FOLDED}
        limits = {(span - less) // size * size for size, less in product({*sizes, *folded}, (0, 1)) if size < span}
        return min((limit for limit in limits if max(words) < limit < span), default=None)

    def _stream(self) -> None:
        """Mark the rejection that no round came to, and the other widths of word that would do."""
        stream, mapping = dict(self.draft.definition["stream"]), self.draft.engine.mapping
        assumed = dict(stream.pop("assumed", {}))
        if "modulo" in stream["mapping"] and (word := self._lowest_limit(stream)):
            assumed["words_from"] = str(word)
            self.unfixed.append(f"what becomes of a word from {word} up")
        elif mapping.rejects and not mapping.continuous:
            assumed["exhausted"] = True
            self.unfixed.append("what a digest gives whose every word is rejected")
        if others := list(self._others(stream)):
            assumed["others"] = others
            self.unfixed.append(f"the stream's {' and '.join(sorted({key for one in others for key in one}))}")
        self.draft = self.draft.changed(stream=stream | ({"assumed": assumed} if assumed else {}))
