"""Sort rows into groups that must have one verdict, and have the judge give it.

Nothing here decides a verdict. The judge takes a sample of each group, and the group is counted only if the reference
gives those rows one verdict, and the same outcomes and agreements as the arrays do. All else is left to the judge.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from random import Random
from typing import Any, NamedTuple

import numpy as np

from fairvec.bulk import numbers
from fairvec.bulk.batch import Batch
from fairvec.bulk.columns import Column, constant, groups
from fairvec.bulk.draws import Declined
from fairvec.bulk.evaluating import ArrayRounds
from fairvec.bulk.integers import NoShortcut
from fairvec.bulk.native import Array, Mask
from fairvec.bulk.pairs import SeedPairs
from fairvec.bulk.sequences import equal, truth
from fairvec.bulk.strings import Strings, TooLarge
from fairvec.games.columns import Claims, Columns, as_written, play
from fairvec.games.steps.paying import side_stakes
from fairvec.history.audit.bulk import agreements, counts
from fairvec.history.audit.bulk.frames import Cells
from fairvec.history.audit.bulk.rows import ReadRows
from fairvec.history.audit.bulk.seeds import REVEALED
from fairvec.history.audit.bulk.values import are_null
from fairvec.history.audit.judging.rows import currency_of
from fairvec.history.audit.judging.verdict import JudgedRow, RowVerdict
from fairvec.history.audit.statistics.counting import Spelling
from fairvec.records.columns.cells import written
from fairvec.records.columns.names import other_choices
from fairvec.records.columns.restating import Meaning
from fairvec_reference import InvalidInput
from fairvec_reference.compare import same
from fairvec_reference.decimals import exact_text
from fairvec_reference.errors import Mistake
from fairvec_reference.steps.syntax import identifier

SAMPLED_MATCHES, SAMPLED_OTHERS = 4, 1
"""The rows of each group that the reference derives again. A smaller group is left to it whole."""
MAX_ATTEMPTS = 12
LEFT_TO_THE_JUDGE = (NoShortcut, InvalidInput, Mistake)


class Contradicted(Exception):
    """The reference disagrees with the arrays about a row, so they are not to be trusted with its scheme."""


class Sorted(NamedTuple):
    """Groups of rows, each with the verdict of one of them, and all that they add to the sums of an audit."""

    groups: list[tuple[JudgedRow, Array]]
    overpaid: Sequence[tuple[str, Decimal, int]] = ()
    rounds: counts.CountedRounds | None = None


def reason_of(verdict: RowVerdict) -> tuple[str, str]:
    """Name what a report gives examples of. A plain match has no reason."""
    return verdict.scheme, verdict.reason or verdict.message


def _kind(judged: JudgedRow) -> tuple[Any, ...]:
    is_drawn = judged.trace and bool(judged.trace.drawn)
    return reason_of(judged.verdict), judged.compared, judged.gives, is_drawn, bool(judged.unsettled_seed)


def _held(meaning: Meaning, values: Mapping[str, Column], batch: Batch) -> Array:
    """Give 1 where a second column agrees, 0 where it says nothing, and a number of its own to any other row."""
    given = {name: values.get(name, constant(None, len(batch))) for name in meaning.program.params}
    found: Array = (~np.any([*map(are_null, given.values())], axis=0)).astype(np.int64)
    if len(rows := np.flatnonzero(found)):
        rounds = ArrayRounds(meaning.program, batch.take(rows), {name: one.take(rows) for name, one in given.items()})
        try:
            found[rows] += np.where(truth(rounds.finish()["agrees"]), 0, rows + 1)
        except Declined:
            raise NoShortcut from None
    return found


class Sorter:
    """`examples` says how many of the first rows with some verdict the judge must see, and `known` is for `counts`."""

    def __init__(
        self, read: ReadRows, examples: Callable[[RowVerdict], int], known: Collection[Spelling] | None
    ) -> None:
        self._read, self._judge, self._examples, self._known = read, read.judge, examples, known

    def __iter__(self) -> Iterator[Sorted]:
        read, nulls = self._read, [are_null(one) for one in self._read.params.values()]
        for rows in groups(len(read.lines), read.usable, read.states, *nulls).members():
            pending, attempts = [rows] if read.usable[rows[0]] else [], 0
            while pending and attempts < MAX_ATTEMPTS:
                if len(rows := pending.pop()) < SAMPLED_MATCHES:
                    continue
                try:
                    yield self._played(rows) if read.states[rows[0]] & REVEALED else self._hidden(rows)
                    attempts = 0
                except Declined as declined:
                    pending.append(np.delete(rows, declined.rounds))
                    attempts += 1
                except TooLarge:
                    pending = [
                        half for some in (*pending, rows) if len(some) > 1 for half in np.array_split(some, 2)[::-1]
                    ]
                except LEFT_TO_THE_JUDGE:
                    break

    def _hidden(self, rows: Array) -> Sorted:
        return Sorted([(judged, rows.take(places)) for judged, places in self._groups(rows, [], {})])

    def _batch(self, rows: Array, params: Mapping[str, Column]) -> tuple[Batch, Mask]:
        """Key the rounds, and tell which of them have the commitment that they claim."""
        engine, entries, nonce = self._read.engine, self._read.entries, self._read.nonce
        templated = [name for name in engine.inputs.templated if name in params]
        each = groups(len(rows), entries.of.take(rows), *(params[name] for name in templated))
        entry = entries.of.take(rows.take(each.first))
        texts = {name: Strings.of(map(str, params[name].take(each.first).tolist())) for name in templated}
        absent = {*engine.inputs.templated} - params.keys()
        numbers.insist(not absent & {*engine.hashing.stream_names, *engine.hashing.hex_inputs})
        server, client = (entries.texts[name].take(entry) for name in ("server_seed", "client_seed"))
        pairs = SeedPairs(engine, server, client, texts)
        odd, is_committed = ~pairs.valid, np.zeros(len(pairs), np.bool_)
        if not absent:
            odd |= pairs.may_give_key_away(commitments := pairs.commitments())
            is_committed = (written := Strings.of_rows(commitments).hex()).same(entries.texts["commitment"].take(entry))
            if len(others := np.flatnonzero(~is_committed & ~odd)):
                entries.commit(entry.take(others), written.take(others))
        if odd.any():
            raise Declined(np.flatnonzero(odd.take(each.of)))
        return Batch(pairs, each.of, None if nonce is None else nonce.take(rows)), is_committed.take(each.of)

    def _played(self, rows: Array) -> Sorted:
        """Play rounds that give the same params, and sort them by how each claim stands."""
        read, judge, size, params = self._read, self._judge, len(rows), dict[str, Column]()

        def own(column: Any) -> Any:
            return column if size == len(column) else column.take(rows)

        for name in read.engine.inputs.known:
            if name in read.params and not are_null(column := own(read.params[name]))[0]:
                params[name] = column
            elif (option := read.option(name)) is not None:
                params[name] = constant(option, size)
        batch, is_committed = self._batch(rows, params)
        claims, compared, differing = {name: own(one) for name, one in read.claims.items()}, {}, {}
        values = {identifier(name): one for name, one in (params | claims).items()}
        keys = [is_committed, *map(are_null, claims.values())]
        keys += [
            _held(judge.reader.meanings[at], values | {"cell": own(one)}, batch) for at, one in read.seconds.items()
        ]
        played, given = play(batch, params, {*judge.fields.values()}), next(read.inputs(rows[:1]))
        for name in (name for name, field in judge.fields.items() if field in played.fields):
            computed = as_written(played.fields[judge.fields[name]])
            found = agreements.compare(judge, name, own(read.cells[name]), claims[name], computed, given)
            compared[name], keys = (computed, found), [*keys, found, are_null(computed)]
            if name == "payout" and (is_empty := are_null(claims[name])).any():
                keys.append(is_empty & truth(computed))
            if (differs := found == agreements.DIFFERENT).any():
                field = judge.fields[name]
                is_fixed = not read.engine.steps or not read.engine.steps.assuming(field)
                numbers.insist(field not in differing and (name == field or is_fixed))
                differing[field] = (claims[name], differs)
                if (rounding := judge.rounds.assumed_places(field)) is not None:
                    keys.append(agreements.unrounded(claims[name], computed, rounding, differs))
        keys += [*map(own, read.unusual), *(truth(params[name]) for name in side_stakes(params))]
        known = values | {name: computed for name, (computed, _) in compared.items()}
        keys += [
            _held(meaning, known | {"cell": claims[name]}, batch) == 1
            for name, meaning in judge.doubts
            if name in differing
        ]
        if differing and judge.lacks_choice:
            keys.append(self._under_other_choices(batch, params, differing))
        if differing:
            allowed, ruled_out = played.excused(differing)
            has_others = "others" in read.engine.definition.get("stream", {}).get("assumed", ())
            if has_others or ("stake" not in params and any(map(judge.rounds.rests_on_stake, differing))):
                # Only the judge tries other streams and stakes.
                ruled_out = np.zeros_like(ruled_out)
            several = ruled_out & (np.sum([differs for _, differs in differing.values()], axis=0) > 1)
            for field, (claimed, differs) in differing.items() if several.any() else ():  # one may be allowed alone
                alone, not_alone = played.excused({field: (claimed, asked := differs & several)})
                keys, ruled_out = [*keys, alone & asked], ruled_out & (alone | not_alone | ~asked)
            keys += [allowed, np.where(allowed | ruled_out, -1, np.arange(size))]

        found_groups, is_sound, has_bet = self._groups(rows, keys, compared), np.zeros(size, np.bool_), False
        overpaid: list[tuple[str, Decimal, int]] = []
        for judged, places in found_groups:
            if judged.overpaid:
                errors = numbers.subtract(claims["payout"].take(places), compared["payout"][0].take(places))
                overpaid += self._sums(errors, rows.take(places))
            if judged.trace and judged.trace.drawn:
                is_sound[places], has_bet = True, has_bet or judged.trace.drawn.pays is not None
        if read.nonce is None and len(sound := np.flatnonzero(is_sound)):  # a game counts once, by its first bet
            is_sound[np.delete(sound, groups(len(sound), read.entries.of[rows[sound]]).first)] = False
        rounds = None
        if is_sound.any():
            pays = played.pays() if has_bet else constant(None, size)
            rounds = counts.count_rounds(read, rows, is_sound, played.fields, pays, self._known)
        return Sorted([(judged, rows.take(places)) for judged, places in found_groups], overpaid, rounds)

    def _under_other_choices(self, batch: Batch, params: Columns, differing: Claims) -> Array:
        """Set apart each row that differs, unless another choice surely gives all that it claims."""
        size, fits = len(batch), ~np.any([differs for _, differs in differing.values()], axis=0)
        for name, choice in (one for one in other_choices(self._read.engine) if one[0] not in self._read.params):
            other = play(batch, {**params, name: constant(choice, size)}, differing).fields
            if name not in self._judge.reader.stated_params and other.keys() >= differing.keys():
                same = (~rows | equal(claim, as_written(other[one])) for one, (claim, rows) in differing.items())
                fits |= np.all([*same], axis=0)
        return np.where(fits, -1, np.arange(size))

    def _sums(self, errors: Column, rows: Array) -> Iterator[tuple[str, Decimal, int]]:
        """Add up what some rows were wrongly paid, by currency and sign."""
        cells = self._read.cells
        currency = cells["currency"].take(rows) if "currency" in cells else Cells.of([""]).take(np.zeros_like(rows))
        for some in groups(len(rows), currency.raw, numbers.signs(errors, constant(0, len(rows))) > 0).members():
            total = Decimal(exact_text(counts.exact_sum(errors.take(some)), 0))
            yield currency_of(currency.take(some[:1]).tolist()[0]), total, len(some)

    def _groups(self, rows: Array, keys: Sequence[Array], compared: Any) -> list[tuple[JudgedRow, Array]]:
        """Give each group's verdict and its places among the rows, but for those that are to be examples."""
        by_reason, found = defaultdict(list), []
        for places in groups(len(rows), *keys).members():
            if len(places) >= SAMPLED_MATCHES and (judged := self._verdict(rows, places, compared)):
                by_reason[reason_of(judged.verdict)].append((judged, places))
        for some in by_reason.values():
            wanted = self._examples(some[0][0].verdict)
            last = np.sort(np.concatenate([places[:wanted] for _, places in some]))[:wanted].max(initial=-1)
            found += [(judged, places[places > last]) for judged, places in some if places[-1] > last]
        return found

    def _verdict(self, rows: Array, places: Array, compared: Mapping[str, tuple[Column, Array]]) -> JudgedRow | None:
        """Have the judge take a sample of a group, unless its rows have more to say than a verdict."""
        read, judge, sample = self._read, self._judge, list[JudgedRow]()
        for place in places[Random(int(read.lines[rows[places[0]]])).sample(range(len(places)), SAMPLED_MATCHES)]:
            judged = (cells := read.parsed(rows[place])) and judge.judge(int(read.lines[rows[place]]), cells)
            if not judged or not judged.verdict.input or judged.gives_key_away:
                return None
            given, claimed = judged.verdict.input, judged.verdict.claimed or {}
            outcome = read.engine.round(given) if compared else {}
            for name, (computed, found) in compared.items():
                field, agreement = judge.fields[name], judge.rounds.compare(name, claimed[name], outcome, given)
                ours = written(read.engine.fields[field], computed.take(np.array([place])).tolist()[0])
                is_same = same(read.engine.fields[field].kind, outcome.get(field), ours)
                if not is_same or agreements.AGREEMENTS[found[place]] != agreement:
                    raise Contradicted
            sample.append(judged)
            if _kind(judged) != _kind(sample[0]):
                raise Contradicted
            if judged.verdict.status != "match" and len(sample) == SAMPLED_OTHERS:
                break
        return sample[0]
