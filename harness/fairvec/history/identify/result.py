"""Find the stream and the steps that give one column of the rounds, from its values alone."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from fairvec.core.errors import FairvecError
from fairvec.history.identify.drafts import Draft, Rounds
from fairvec.history.identify.draws import Groups, Shown, drawn_by
from fairvec.history.identify.multipliers import multiplier_fits, spreads_as_a_multiplier
from fairvec.history.identify.rounds import Recorded, is_number
from fairvec.history.identify.streams import COMMITMENTS, FOLDED, Digests, Hypothesis, possible
from fairvec.history.identify.tables import TableSearch, keys_among
from fairvec.records.columns.cells import split_list
from fairvec.records.judge import RecordedRound
from fairvec_reference import InvalidScheme, Mistake
from fairvec_reference.compare import Field
from fairvec_reference.inputs import Json
from fairvec_reference.steps.syntax import identifier

_OF_THE_BET = ("target", "direction", "exit_step", "stake", "bet", "edge", "max_profit")
_MOST_RIVALS, _MOST_CHOICES = 8, 8
_FORMULAS = 1000
"""About how many formulas and factors are open to each stream."""


def field_of(recorded: Recorded, name: str) -> Field:
    """Tell the type of a column from its cells."""
    cells = recorded.cells(name)
    is_nested = any(re.match(r"\[\s*\[|[^;|]+[ ,][^;|]+[;|]", cell) for cell in cells)
    depth = recorded.holds_lists(name) * (1 + is_nested)
    items = [str(item) for cell in cells for group in split_list(cell, 2, True) for item in group] if depth else cells
    numbers = [item for item in items if is_number(item)]
    if 5 * len(numbers) < 4 * len(items):  # among numbers, the odd other cell is then refused with its line
        return Field("text", depth)
    is_whole = not any(recorded.numbers.marks in item or item[-1] in "xX×" for item in numbers)
    return Field("integer" if is_whole else "decimal", depth)


def settings(recorded: Recorded, result: str) -> Json:
    """Declare as a param each column that may shape the game, such as the number of mines."""
    known = [name for engine in recorded.engines for name, one in engine.inputs.known.items() if not one.listed]
    lists = {name for engine in recorded.engines for name, one in engine.fields.items() if one.depth}
    columns = {*known, *lists.intersection(recorded.results), *recorded.spare}
    params: Json = {}
    for name in sorted(columns - {*_OF_THE_BET, result, recorded.unnamed}):
        cells = [cell.lower() for cell in recorded.cells(name)]
        if len(cells) < len(recorded.rows):
            continue
        if all(re.fullmatch(r"[0-9]{1,3}(\.0+)?", cell) for cell in cells):
            params[name] = {"type": "integer", "min": 0, "max": 1000}
        elif len(set(cells)) <= _MOST_CHOICES and all(re.fullmatch(r"[a-z][\w -]{0,30}", cell) for cell in cells):
            params[name] = {"type": "choice", "choices": sorted(set(cells))}
    return params


class ResultColumn:
    """One column, read with no scheme in mind. Raises FairvecError if the rows cannot be read so."""

    def __init__(self, recorded: Recorded, column: str, name: str) -> None:
        """`name` is what its field is to be called."""
        self.name = name
        self.field = field = field_of(recorded, column)
        written: Any = field.kind
        for _ in range(field.depth):
            written = [written]
        message = ":".join(f"{{{one}}}" for one in ("server_seed", *recorded.inputs))
        self.definition: Json = {"format": 1, "id": "rounds", "commitment": COMMITMENTS[0], "stream": {}}
        self.definition |= {"game": "steps", "params": settings(recorded, name), "steps": ""}
        self.definition["outcome"] = {name: written}
        stream = {"hash": "sha256", "message": message}
        blank = self.definition | {"stream": stream, "steps": f"{identifier(name)} = digest()"}
        try:
            rounds = list(recorded.read((draft := Draft(blank)).engine, name))
        except FairvecError:  # the columns may have a crash game's names
            self.definition["chain"] = blank["chain"] = {}
            rounds = list(recorded.read((draft := Draft(blank)).engine, name))
        self.rounds = [one for one in rounds if any(one.claim.values()) or 0 in one.claim.values()]
        if not self.rounds:
            raise FairvecError(f"no round has a value for {column}")
        self._inputs, known = draft.engine.inputs, recorded.known_params
        self._declared = recorded.declared or {}
        self._known = {name: one for name, one in self.definition["params"].items() if name in known}
        self.rough: list[Digests] = []
        """Digests that the column follows, though no formula gives it."""

    @property
    def is_path(self) -> bool:
        """Whether it is text that spells out coin flips, as a plinko ball's path does."""
        texts = [str(one.claim.get(self.name)) for one in self.rounds]
        return self.field == ("text", 0) and len(set("".join(texts))) == 2 and min(map(len, texts)) > 3

    @property
    def is_multiplier(self) -> bool:
        """Whether it is the result of a limbo or crash game."""
        if self.field not in (("decimal", 0), ("integer", 0)):
            return False
        values = sorted(Fraction(one.claim[self.name]) for one in self.rounds)
        return self.name == "multiplier" or (spreads_as_a_multiplier(values) and self.field.kind == "decimal")

    @property
    def repeats(self) -> bool:
        """Whether it has so few different items, and those not always distinct, that a table may give them."""
        lists = [groups[0] for groups in map(self._groups, self.rounds) if groups]
        items = [item for some in lists for item in some]
        is_taken = self.field.depth and all(len({*some}) == len(some) for some in lists)
        return self.field.depth < 2 and not is_taken and 0 < len({*items}) <= len(items) * 3 / 4

    def _groups(self, one: RecordedRound) -> Groups:
        value = next(claim for claim in one.claim.values() if claim is not None)
        groups = value if self.field.depth == 2 else [value] if self.field.depth or self.is_path else [[value]]
        return [[item if self.field.kind == "text" else Fraction(item) for item in group] for group in groups]

    def _shown(self, recipes: Sequence[Json], rounds: Rounds) -> tuple[Shown, list[Digests]]:
        params = [dict(self._inputs.params(one.input.get("params", {}))) for one in rounds]
        texts = [tuple((name, str(value)) for name, value in one.items()) for one in params]
        seeds = [self._inputs.seeds(one.input)._replace(texts=own) for one, own in zip(rounds, texts, strict=True)]
        return Shown([*map(self._groups, rounds)], self.field.depth or self.is_path, params), possible(recipes, seeds)

    def search(
        self, recipes: Sequence[Json], rounds: Rounds, effort: float, *, blind: bool
    ) -> tuple[list[Hypothesis], int]:
        """List what gives the first of some rounds, the likeliest first, and count the candidates up to that."""
        shown, pool = self._shown(recipes, rounds)
        groups = shown.rounds
        if self.is_multiplier:
            formulas = list(multiplier_fits([one[0][0] for one in groups], pool))
            self.rough += [one for one in formulas if isinstance(one, Digests)]
            return [one for one in formulas if isinstance(one, Hypothesis)], _FORMULAS * len(pool)
        found, tried = drawn_by(shown, pool, effort, blind=blind)
        if not found and self.field.depth == 1 and (rising := [[sorted(items)] for [items] in groups]) != groups:
            found, more = drawn_by(shown._replace(rounds=rising), pool, effort / 2, blind=False)  # as a set
            return [one._replace(unordered=True) for one in found], tried + more
        return found, tried

    def table(self, recipes: Sequence[Json], effort: float) -> tuple[Hypothesis | None, int]:
        """Look for a table, and count the candidates. Rounds with the same seeds count once."""
        rounds = {self._inputs.seeds(one.input): one for one in self.rounds if self._groups(one)[0]}
        (shown, pool), found, tried = self._shown(recipes, [*rounds.values()]), None, 0
        for key in keys_among(shown.params):
            search = TableSearch(shown, identifier(self.name), key, tried)
            found = found or search.found(pool, effort / (4 if key else 1))
            self.rough, tried = self.rough + search.rough, search.tried
        return found, tried

    def draft(self, found: Hypothesis) -> Draft | None:
        """Write a find as a scheme."""
        expression = f"join({found.expression})" if self.is_path else found.expression
        read = f"{expression} {' '.join(re.findall('{(.*?)}', str([*found.digests.recipe.values()])))}"
        params = {name: one for name, one in self.definition["params"].items() if re.search(rf"\b{name}\b", read)}
        params |= {name: one for name, one in self._known.items() if found.table_key is not None}
        if key := found.table_key:
            params[key] = {"type": "choice", "choices": sorted({one.input["params"][key] for one in self.rounds})}
        stream = found.stream | ({"exhausted": "refuse"} if found.may_run_out else {})
        steps = f"{found.before}\n{identifier(self.name)} = {expression}\n".lstrip()
        with suppress(InvalidScheme, Mistake):
            rules = {"params": params, "steps": steps, "unordered": [self.name] if found.unordered else []}
            draft = Draft(self.definition | {"stream": stream} | rules)
            most = max(draft.sizes(self.rounds[0]), default=1) if found.shuffle or found.redraws else 255
            for name in (name for name, param in params.items() if "max" in param):
                seen = [one.input.get("params", {}).get(name, 1) for one in self.rounds]
                params[name] = params[name] | {"min": min(1, *seen), "max": max(most, *seen)}
            return draft.changed(
                params=params | {name: self._declared[name] for name in params.keys() & self._declared}
            )
        return None

    def with_rivals(self, found: Sequence[Hypothesis]) -> Hypothesis:
        """Let the first find give what any other does, unless they differ only in the words that they reject."""
        rivals = [one for one in found if f"({FOLDED}) %" not in one.expression and one.reading.word_bits != 20]
        rivals = [one for one in rivals if one.before in (found[0].before, "") or one.redraws]
        if len(expressions := [*dict.fromkeys(one.expression for one in rivals)]) < 2 or found[0].is_multiplier:
            return found[0]
        joined = f"assume({', '.join([*dict.fromkeys([found[0].expression, *expressions])][:_MOST_RIVALS])})"
        most = max((found[0], *rivals), key=lambda one: one.redraws)
        what = "the size of the draw" + ", or what a repeat does" * (most is not found[0])
        before = "\n".join(filter(None, dict.fromkeys([found[0].before, most.before])))
        return found[0]._replace(expression=joined, before=before, redraws=most.redraws, unfixed=(what,))
