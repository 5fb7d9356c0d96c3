"""Find the scheme that gives some recorded rounds (docs/identify.md)."""

import re
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from math import comb
from typing import Literal, NamedTuple

from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme, SchemeLike, bundled_ids, load_scheme, load_starter, starter_names
from fairvec.core.text import plural, show
from fairvec.games.odds import chance_of
from fairvec.history.identify.drafts import Draft, Rounds
from fairvec.history.identify.extending import extended
from fairvec.history.identify.known import Known, changes, recipe_of
from fairvec.history.identify.marking import Marking
from fairvec.history.identify.result import ResultColumn, field_of
from fairvec.history.identify.rounds import BET_FIELDS, Recorded, read_history
from fairvec.history.identify.streams import COMMITMENTS, SURE, Hypothesis, recipes
from fairvec.records.judge import AGREEING, other_rounds
from fairvec.records.reading.opening import Part, Source, source_name
from fairvec_reference import InvalidInput, InvalidScheme, Mistake
from fairvec_reference.compare import base_name
from fairvec_reference.inputs import Json

PLAYED_ROUNDS = 15_000
"""The work of trying known games on other streams, in rounds of a simple game."""
_FEW, _DRAWS, _MOST_COLUMNS = 8, 8000, 5
_CAUTIONS = {
    "def ranged(": "A range is taken to be unbroken: a rare result inside it, which no round had, would not match.",
    "def of_a_double(": "A word is rounded to a double before the modulo, so the results are far from equally likely.",
}

Progress = Callable[[str], None]
Status = Literal["identified", "partial", "too-few", "none"]


class Fit(NamedTuple):
    """A definition that gives the rounds: the scheme that it is `like`, with some `changes`, and its result `field`."""

    like: str
    changes: Json
    definition: Json
    field: str = ""


class Identification(NamedTuple):
    """What fits. `luck` estimates the chance that one of the `tried` candidates would fit by accident."""

    status: Status
    rounds: int
    tried: int
    luck: Fraction
    fits: tuple[Fit, ...]
    """The first one's definition has only the fields that the rounds show, and marks what they do not fix."""
    closest: tuple[str, int] | None = None
    """If nothing fits: what gives most of the rounds, beyond luck, and how many."""
    unfixed: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    """The columns that no rule was found for."""
    notes: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    """If nothing fits: those that were tried as the result."""


class _Near(NamedTuple):
    """A draft that gives a field in most rounds, and how many candidates had been tried by then."""

    name: str
    draft: Draft
    field: str
    rounds: Rounds
    tried: int


def cautions(definition: Json) -> list[str]:
    """Say what a user must know of some steps that were found."""
    return [note for text, note in _CAUTIONS.items() if text in definition.get("steps", "")]


def _without(table: Json, keys: set[str]) -> Json:
    return {key: value for key, value in table.items() if key not in keys}


def _luck(draft: Draft, field: str, rounds: Rounds, tried: int) -> Fraction:
    """Estimate, on the high side, the chance that one of so many unrelated schemes gives a field in these rounds."""
    luck, engine, is_quick = Fraction(tried), draft.engine, len(draft.sizes(rounds[0])) < 64
    distinct = {engine.inputs.seeds(one.input): one for one in rounds}  # the same seeds under other params say little
    for given, claims, _ in sorted(distinct.values(), key=lambda one: repr(one.input.get("params"))):
        claim = {name: value for name, value in claims.items() if base_name(name, engine.fields) == field}
        if luck >= SURE and None not in claim.values():
            chance = chance_of(engine, given.get("params", {}), claim) if is_quick else Fraction(0)
            if chance <= SURE:  # the claim may be in another order, or only the start of a list
                others, compare = other_rounds(engine, given, 32), draft.judge.compare
                hits = sum(all(compare(*pair, one, given) in AGREEING for pair in claim.items()) for one in others)
                chance = Fraction(hits + 1, 33) if hits or not is_quick else chance
            luck *= chance
    return min(luck, Fraction(1))


class SchemeSearch:
    """One search. It finds the stream with the result, then the other fields, and then marks what is not fixed."""

    def __init__(
        self, recorded: Recorded, schemes: Sequence[Scheme], progress: Progress | None, only: Sequence[Json] = ()
    ) -> None:
        """`only` are the recipes to try, if not all that are known."""
        self.recipes = only or recipes(recorded.inputs)
        self.recorded, self.schemes, self.progress = recorded, schemes, progress or (lambda text: None)
        self.tried, self.notes, self.near = 0, list[str](), list[_Near]()
        self.effort = 1.0
        self.known, self.refusals, self.unreadable = list[Known](), list[FairvecError](), dict[str, FairvecError]()

    def _read(self, draft: Draft, field: str) -> Rounds:
        return list(self.recorded.read(draft.engine, field))

    def _known(self, result: str) -> Iterator[Known]:
        """Yield the known schemes that have a field for a column, and can read the rows."""
        depth = field_of(self.recorded, result).depth
        for scheme in self.schemes:
            engine = scheme.engine
            alike = {name for name, one in engine.fields.items() if one.depth == depth} - {"win", "hits", "payout"}
            fields = alike if self.recorded.unnamed else {result} & alike if depth else {result}
            is_alike = ("nonce" in engine.inputs.names) == ("nonce" in self.recorded.inputs)
            for field in (one for one in engine.fields if one in fields and is_alike):
                try:
                    draft = Draft(scheme.definition)
                    draft = draft.cut_to([field], requires=False) if engine.steps else draft
                    yield Known(scheme, field, draft, self._read(draft, field))
                except FairvecError as refusal:
                    self.refusals.append(refusal)
                except InvalidScheme:  # the field rests on no draw
                    continue

    def _holds(self, name: str, draft: Draft, field: str, rounds: Rounds) -> bool:
        """Tell whether a draft gives a field in every round, and remember one that gives most."""
        self.tried += 1
        if 2 * sum(draft.gives([one], [field]) for one in rounds[:_FEW]) < len(rounds[:_FEW]):
            return False
        matching = [one for one in rounds if draft.gives([one], [field])]
        self.near.append(_Near(name, draft, field, matching, self.tried))
        return len(matching) == len(rounds)

    def _is_rival(self, column: ResultColumn, first: Hypothesis, other: Hypothesis) -> bool:
        """Tell whether another find gives the rounds too. Other streams of the same steps are tried later."""
        draft = other.expression != first.expression and column.draft(other)
        return not draft or draft.gives(self._read(draft, column.name))

    def _found(self, column: ResultColumn, some: Sequence[Json]) -> tuple[Draft, list[Hypothesis]] | None:
        """Find what gives a column in every round. If nothing does, a few of the rounds may show what gives most."""
        rounds = column.rounds
        starts = [at for at in range(0, 3 * _FEW, _FEW) if len(some) > 1 and at + _FEW < len(rounds)]
        for searched in (rounds, *(rounds[at : at + _FEW] for at in starts)):
            is_all = searched is rounds
            found, tried = column.search(some, searched, self.effort / (1 if is_all else 8), blind=is_all)
            self.tried += tried
            for at, one in enumerate(found[:_FEW]):
                name, draft = f"`{one.summary}` on the stream {show(one.stream)}", column.draft(one)
                if draft and self._holds(name, draft, column.name, self._read(draft, column.name)):
                    return draft, [one, *(rival for rival in found[at + 1 :] if self._is_rival(column, one, rival))]
            if found:
                return None
        return None

    def _tabled(self, column: ResultColumn) -> Identification | None:
        """Try a table, which fits more than any rule does, and so comes last. Else say how near the search came."""
        if column.repeats:
            found, tried = column.table(self.recipes, self.effort)
            self.tried += tried
            if found and (draft := column.draft(found)) and draft.gives(self._read(draft, column.name)):
                return self._finished(draft, column.name, [], found, capped=False)
        if column.rough and len(column.rounds) >= _FEW:
            recipe = show(column.rough[0].recipe)
            self.notes.append(f"The digests fit: `{column.name}` follows those of {recipe}, by no known formula.")
        return None

    def _weighted(self, column: ResultColumn, draft: Draft, found: Hypothesis) -> Hypothesis | None:
        """Give a coin as a table, since it may have an edge. Only an engine can be asked for the rounds that tell."""
        is_coin = column.field == ("text", 0) and draft.sizes(column.rounds[0]) == [2]
        is_open = is_coin and found.reading.mapping == "scale" and self.recorded.declared is None
        return column.table([found.digests.recipe], 1)[0] if is_open else None

    def _played(self, known: Sequence[Known]) -> Iterator[Known]:
        """Yield the first known game that gives the rounds on some other stream."""
        games = {one.draft.steps or one.scheme.id: one for one in reversed(known)}
        if games:
            self.progress(f"Playing {plural(len(games), 'known game')} on other streams")
        for one in reversed(games.values()):
            streams = list(one.nearby(self.recipes, int(PLAYED_ROUNDS * self.effort / len(games))))
            self.tried += len(streams)
            if (moved := one.on_first_of(streams)) and self._holds(one.scheme.id, moved.draft, one.field, one.rounds):
                yield moved
                return

    def _committed(self, draft: Draft, rounds: Rounds) -> tuple[Draft, bool]:
        """Find the commitment that the rounds show, or that links them as a chain. Also tell whether one fits."""
        own, shown = draft.definition["commitment"], [one for one in rounds if one.commitment]
        for commitment in (own, *COMMITMENTS):
            with suppress(InvalidInput):
                other = draft.changed(commitment=_without(commitment, {"assumed"}))
                made = [other.judge.commitment(one.input)[0] for one in shown or rounds]
                if shown and made == [one.commitment for one in shown]:
                    return other, True
                if not shown and "nonce" not in self.recorded.inputs and self.recorded.seeds.intersection(made):
                    return other.changed(chain=draft.definition.get("chain", {})), True
        return draft.changed(commitment=own | {"assumed": True}), not shown

    def _whole(self, one: Known, fields: set[str]) -> Iterator[Fit]:
        """Yield a known scheme on the stream that was found, if no other of its fields then disagrees."""
        own = one.scheme.definition
        with suppress(FairvecError, InvalidInput, Mistake):
            whole = Draft(own | {"stream": one.stream})
            rounds = self._read(whole, one.field)
            whole = self._committed(whole, rounds)[0]
            left_out = {"payout"} - fields
            compared = (each._replace(claim=_without(each.claim, left_out)) for each in rounds)
            has_fields = fields <= whole.engine.fields.keys()
            if has_fields and all(whole.judge.judge(each).status != "mismatch" for each in compared):
                differing = changes(own, whole.definition)
                yield Fit(one.scheme.id, differing, whole.definition if differing else own, one.field)

    def _new(self, draft: Draft, field: str, found: Hypothesis | None) -> Fit:
        """Describe a draft by how it differs from the nearest known scheme."""
        matches = {one.name: len(one.rounds) for one in self.near}
        likes = [one.scheme for one in self.known if one.field == field]
        likes.sort(key=lambda one: (-matches.get(one.id, 0), len(changes(one.definition, draft.definition))))
        like = likes[0] if likes else None
        theirs, named = like.definition if like else {}, draft.program.named if draft.steps else {}
        steps = {name: draft.source(named[name]).partition(" = ")[2] for name in draft.engine.fields if name in named}
        steps |= {field: found.summary} if found else {}
        moduli = [re.findall(r"bust = \S+ % (\d+)", text) for text in (draft.steps, theirs.get("steps", ""))]
        if all(moduli) and moduli[0] != moduli[1]:
            self.notes.append(f"The bust modulus is {moduli[0][0]}, not {moduli[1][0]}.")
        own = {f"steps.{name}": text for name, text in steps.items() if text not in theirs.get("steps", "")}
        return Fit(like.id if like else "", changes(theirs, draft.definition) | own, draft.definition, field)

    def _finished(
        self, draft: Draft, field: str, own: Sequence[Known], found: Hypothesis | None, *, capped: bool
    ) -> Identification:
        """Go on from a draft that gives the result: one that was `found` from its values, or else a known one's."""
        count = len(self.recorded.rows)  # all of them have the result; a slow game's further work is on fewer
        draws = len(draft.sizes(self._read(draft, field)[0]))
        self.recorded.rows = self.recorded.rows[: max(_FEW, _DRAWS // (1 + draws))]
        luck = _luck(draft, field, self._read(draft, field), self.tried)
        self.progress("Fitting the other columns, and marking what the rounds do not fix")
        sources = [*(one.scheme for one in (*own, *self.known)), *self.schemes]
        draft, left_out, unexplained = extended(draft, field, self.recorded, sources)
        rounds = self._read(draft, field)
        draft, commits = self._committed(draft, rounds)
        fits = [fit for one in own for fit in self._whole(one, draft.engine.fields.keys() - {field})]
        fits = sorted(fits, key=lambda one: len(one.changes)) or [self._new(draft, field, found)]
        marking = Marking(draft, rounds, field)
        marking.mark(stream=not (found and found.is_whole), capped=capped)
        if self.recorded.unnamed not in ("", field):
            column = self.recorded.unnamed_in(self.recorded.rows[0][1]) or self.recorded.unnamed
            self.notes.append(f"To audit these rounds, add --column {shlex.quote(f'{field}={column}')}")
        self.notes += cautions(draft.definition)
        self.notes += ["A comma is taken as a thousands mark; audit with --decimal-mark ."] * self.recorded.is_ambiguous
        used = {*draft.engine.fields, *draft.engine.inputs.known, *left_out, self.recorded.unnamed}
        if unused := [name for name in self.recorded.possible_results() if name not in used]:
            self.notes.append(f"Not compared: {', '.join(unused)}.")
            unexplained |= bool(self.recorded.unnamed) and unused[0] in {*self.recorded.results} - {*BET_FIELDS}
        fits[0] = fits[0]._replace(definition=marking.draft.definition, field=field)
        status: Status = "too-few" if luck >= SURE else "partial" if unexplained or not commits else "identified"
        unfixed = (*(found.unfixed if found else ()), *marking.unfixed)
        missing = (*left_out, *([] if commits else ["commitment"]))
        return Identification(status, count, self.tried, luck, tuple(fits), None, unfixed, missing, tuple(self.notes))

    def _of_column(self, result: str, known: list[Known], own: list[Known]) -> Identification | None:
        """Go on with a column, the known schemes that can read it, and those of them that give it as they are."""
        own.sort(key=lambda one: -self.recorded.claimed(one.scheme.engine))
        self.known, tried = known, self.tried
        column, fitted = None, None
        try:
            column = ResultColumn(self.recorded, result, own[0].field if own else result)
        except FairvecError as refusal:
            self.unreadable |= {} if known else {result: refusal}
            self.notes += [f"`{result}` cannot be read on line {refusal.line}: {refusal.message}."] * bool(refusal.line)
        with suppress(FairvecError, InvalidInput):
            if column and not own:
                self.progress(f"Searching {plural(len(self.recipes), 'way')} to make a digest")
                fitted = self._found(column, self.recipes)
            elif column and own[0].stream and not own[0].draft.engine.inputs.templated:
                fitted = self._found(column, [recipe_of(own[0].stream)])  # other sizes and formulas may fit as well
                self.tried = tried
        if column and fitted and not own and (table := self._weighted(column, fitted[0], fitted[1][0])):
            return self._finished(column.draft(table) or fitted[0], column.name, [], table, capped=False)
        if column and fitted:
            sizes = fitted[0].sizes(self._read(fitted[0], column.name)[0])
            own = own or [moved for one in known if (moved := one.restreamed(sizes, fitted[1]))]
            first, *rivals = fitted[1]  # with no repeat to show otherwise, a known game keeps its way with repeats
            found = column.with_rivals([first, *(one for one in rivals if not own or one.redraws == first.redraws)])
            if not own or found.unfixed:
                return self._finished(column.draft(found) or fitted[0], column.name, own, found, capped=False)
        if not (own := own or list(self._played(known))):
            return self._tabled(column) if column else None
        own.sort(key=lambda one: len(changes(one.scheme.definition, one.draft.definition)))
        return self._finished(own[0].draft, own[0].field, own, None, capped=bool(column and column.is_multiplier))

    def run(self) -> Identification:
        """Take each column that may be the result in turn."""
        count, closest = len(self.recorded.rows), None
        if not (results := self.recorded.possible_results()[:_MOST_COLUMNS]):
            hint = "Name its column, as in --column roll=Outcome; `fairvec schemes show ID` lists a game's fields"
            raise FairvecError("no column is a round's result", hint=hint)
        self.progress("Trying the known schemes")
        columns, doubtful = [], []
        for result in results:
            self.recorded = self.recorded.taking(result)
            known = list(self._known(result))
            own = [one for one in known if self._holds(one.scheme.id, one.draft, one.field, one.rounds)]
            columns.append((result, known, own))
        for result, known, own in sorted(columns, key=lambda column: not column[2]):
            self.recorded = self.recorded.taking(result)
            found = self._of_column(result, known, own)
            if found and found.status != "too-few":
                return found
            doubtful += [found] if found and not {*found.left_out} - {"payout"} else []
            self.effort /= 3
        if doubtful:
            return doubtful[0]
        for name, draft, field, rounds, tried in sorted(self.near, key=lambda one: -len(one.rounds))[:1]:
            if 2 * len(rounds) >= count and _luck(draft, field, rounds, tried * comb(count, len(rounds))) < SURE:
                closest = name, len(rounds)
        named = [name for name in results if name not in self.recorded.spare] or results
        if self.unreadable.keys() >= {*named}:
            raise self.unreadable[named[0]]
        if self.refusals and not (columns[0][1] or closest or self.notes or results[0] in self.recorded.spare):
            refusal = min(self.refusals, key=lambda one: bool(one.hint))  # a bad cell, or else a missing column
            if not refusal.hint:
                raise refusal
            self.notes.append(f"No known scheme could read the rows: {refusal.message}. {refusal.hint}.")
        if any(seed != seed.strip() for seed in self.recorded.seeds):
            self.notes.append("A server seed starts or ends with white space, which counts as part of it.")
        notes = tuple(self.notes)
        return Identification("none", count, self.tried, Fraction(0), (), closest, notes=notes, columns=tuple(results))


def starting_points(like: Sequence[SchemeLike]) -> list[Scheme]:
    """Load the schemes to start from: those named, or else all that are bundled and the plain starting points."""
    names = like or [*bundled_ids(), *starter_names()]
    return [load_starter(str(name)) if name in starter_names() else load_scheme(name) for name in names]


def identify(
    source: Source,
    *,
    like: Sequence[SchemeLike] = (),
    params: Mapping[str, str] | None = None,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    records: str | None = None,
    server_seed: str | None = None,
    client_seed: str | None = None,
    progress: Progress | None = None,
) -> Identification:
    """Find what gives the rounds in a file, starting from the schemes in `like` or else from all that are bundled."""
    schemes, seeds = starting_points(like), {"server_seed": server_seed, "client_seed": client_seed}
    stated = {**(params or {}), **{name: seed for name, seed in seeds.items() if seed is not None}}
    for name in {*(params or ())}.difference(*(one.engine.inputs.known for one in schemes)):
        raise FairvecError(f"--param {name} is not a param of any scheme that is tried")
    recorded = read_history(source, schemes, Part(sheet, records), columns or {}, stated)
    try:
        return SchemeSearch(recorded, schemes, progress).run()
    except FairvecError as error:
        error.path = error.path or source_name(source)
        raise
