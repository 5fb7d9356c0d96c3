"""Search for the columns by which one scheme gives the most of what some rows hold."""

import json
import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import islice, product
from typing import Any, NamedTuple

from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme
from fairvec.history.audit.advice.guesses import ColumnGuesser, Guess, unpacked
from fairvec.history.audit.judging.judges import judge_for_engine
from fairvec.history.audit.judging.setup import AuditSetup
from fairvec.records.columns.cells import holds_no_value, is_null
from fairvec.records.columns.doubts import OF_THE_BET, draws_multiplier
from fairvec.records.columns.layout import candidates, find_layout, places_of, required_columns
from fairvec.records.columns.names import (
    SEED_COLUMNS,
    ColumnNames,
    folded,
    hint_of,
    other_choices,
    result_columns,
    usual_places,
)
from fairvec.records.columns.numbers import Numbers
from fairvec.records.columns.restating import MOST
from fairvec.records.judge import AGREEING, Agreement
from fairvec.records.reading.blocks import Header
from fairvec.records.rows import RowReader
from fairvec.records.seeds import opens
from fairvec_reference import InvalidInput
from fairvec_reference.inputs import Json

MAX_TRIALS, MAX_FITS = 600, 100_000
"""The most readings of the inputs that are tried, and the most guesses at a result over all of them."""
FEWEST_TELLING = 8
"""A column may fit fewer rounds than these by chance."""
MOST_LUCK = 0.001
"""A column that some rows contradict is a result only if its name says so, or its fit is as unlikely as this."""
NEAR = 0.01
"""A payout or a multiplier that is so near, as a share of it, may only be rounded in another way."""
NEAR_SCORE = 0.875
_OF_WINNINGS = "{0} + {1} if {1} else 0"
_PAYOUTS = ("{0} * {1}", _OF_WINNINGS, "0 if {1} == -{0} else {1}")
"""A payout, from the stake and a column of odds, of winnings alone, or of payouts and lost stakes."""

_Plays = list[tuple[Json, Json] | None]
"""The input and the outcome of each row that can be played."""


class FoundColumns(NamedTuple):
    """Choices of columns, and how many cells of results they explain."""

    explained: float
    chosen: dict[str, str]


def _is_near(name: str, value: Any, outcome: Json) -> bool:
    computed = outcome.get(name) if name in ("payout", "multiplier") else None
    return isinstance(computed, str) and math.isclose(float(value), float(computed), rel_tol=NEAR)


def _luck(agreeing: Collection[int], misses: int) -> float:
    """Estimate the chance that a column which has nothing to do with a result agrees so often in each of its values."""
    rows = sum(agreeing) + misses
    return math.comb(rows, misses) * math.prod((count / (rows - misses)) ** count for count in agreeing)


class ColumnSearch:
    """One search. An input or a payout that is already found stays where it is, and may only be read in another way."""

    def __init__(
        self, setup: AuditSetup, scheme: Scheme, header: Header, rows: Sequence[Sequence[str]], separator: str
    ) -> None:
        self._width, (header, rows) = len(header), unpacked(header, rows)
        self._setup, self._header, self._rows = setup, header, rows
        self._engine = engine = scheme.engine
        self._guesser, self._own = ColumnGuesser(engine, header, rows, separator), setup.names.of(engine.id)
        self._joined = setup.seeds.index(engine) if setup.seeds else {}
        self._supplied = {*setup.stated, *setup.seeds.columns - {"server_seed"}}
        names = [*engine.inputs.names, "commitment", *engine.inputs.known, *result_columns(engine)]
        self._known = candidates(header, names, self._own, engine)
        self._displaced = {name for name in engine.inputs.known if self._holds_something_else(name)}
        """Params whose usual name is given to another thing, as `mines` is to the tiles."""
        self._known = {name: origins for name, origins in self._known.items() if name not in self._displaced}
        taken = {origin for origins in self._known.values() for origin in origins}
        self._free = [at for at in range(len(header)) if at not in taken]
        usual = (one for name in sorted(OF_THE_BET - self._own.keys()) for one in self._known.get(name, ()))
        self._misnamed = [at for at in usual if isinstance(at, int)]
        """In many exports `multiplier` or `payout` is the target, and `win` the payout."""
        self._paid = [at for at in self._known.get("payout", ()) if isinstance(at, int)]
        self._never_zero = all(row[at].strip("0.,") for row in rows for at in self._paid)
        self._numbers = Numbers.of((row[at] for row in rows for at in range(len(header))), separator)
        self._fields = {
            name: self._guesses(name) for name in result_columns(engine) if name in {*engine.fields, *self._known}
        }

    def _holds_something_else(self, name: str) -> bool:
        places = [at for at in self._known.get(name, ()) if isinstance(at, int) and name not in self._own]
        is_filled = any(row[at] for at in places for row in self._rows)
        return is_filled and not self._guesser.guesses(name, places)

    def _guesses(self, name: str) -> list[Guess]:
        origins = self._known.get(name, [])
        if name in self._setup.names.left_out(self._engine.id) or (name in self._setup.stated and not origins):
            return []
        if origins and not isinstance(origins[0], int):
            return [*filter(None, [self._guesser.guess(name, self._own[name], max(origins[0].reads, default=0))])]
        places = [at for at in origins if isinstance(at, int)]
        if places and name in self._engine.fields and name != "payout" and name not in self._own:
            others = self._free if name == "multiplier" and draws_multiplier(self._engine) else self._hinted("result")
            return self._guesser.guesses(name, places) + self._guesser.guesses(name, others)
        results = self._hinted("result") if name in self._engine.inputs.known else ()
        free = [at for at in self._free if at not in results] + self._misnamed * (name in ("target", "payout"))
        guesses = self._guesser.guesses(name, places or free)
        is_salt = name == "client_seed" and not places and "chain" in self._engine.definition
        return [one for one in guesses if not is_salt or len({*one.values}) == 1]

    def _seed_columns(self) -> dict[str, str]:
        """Find the column that opens another, or the next row's; or else the one that a table of seeds opens."""
        hashes = {at: [row[at].strip().lower() for row in self._rows] for at in range(len(self._header))}
        seed, places = (
            [at for at in self._known.get(name, self._free) if isinstance(at, int)] for name in SEED_COLUMNS[:2]
        )
        stated = [Guess("", -1, [self._setup.stated.get("server_seed")] * len(self._rows))]
        for seeds in (*stated, *self._guesses("server_seed"), *self._guesser.guesses("server_seed", places)):
            made = [seed and opens(self._engine, seed, {}) for seed in seeds.values]
            found = {"server_seed": seeds.text} if seeds.text else {}
            if "chain" in self._engine.definition and {*made} & {*hashes.get(seeds.place, ())} - {""}:
                return found
            for at in (*places, *seed):  # the two may be exchanged
                if any(one and one == cell for one, cell in zip(made, hashes[at], strict=True)):
                    return found | {"commitment": self._guesser.named(at)}
                heads = (re.split("[.…*]", cell)[0] for cell in hashes[at])
                starts = [len(head) > 5 and one.startswith(head) for one, head in zip(made, heads, strict=True) if one]
                if "commitment" in self._known and starts and all(starts):  # the export cuts them short
                    return found | {"commitment": ""}
        opened = [at for at in (*places, *seed) if not self._joined.keys().isdisjoint(hashes[at])]
        return {"commitment": self._guesser.named(opened[0])} if opened else {}

    def _play(self, chosen: Mapping[str, str], count: int) -> _Plays:
        names = ColumnNames({**self._own, **dict.fromkeys(self._engine.inputs.known, ""), **chosen})
        try:
            layout = find_layout(self._header, self._engine, names, {*self._supplied, *chosen}, results=False)
        except FairvecError:
            return []
        return self._played(RowReader(self._engine, layout, self._numbers, self._setup.stated, self._joined), count)

    def _played(self, reader: RowReader, count: int) -> _Plays:
        played = _Plays()
        for row in self._rows[:count]:
            played.append(None)
            with suppress(InvalidInput):
                if (given := reader.read(row).recorded.input)["server_seed"]:
                    played[-1] = given, self._engine.round(given)
        return played

    def _is_named_for(self, name: str, guess: Guess) -> bool:
        header = self._header[guess.place] if guess.place >= 0 else name
        is_usual = guess.place in self._known.get(name, ()) or name in self._own
        return is_usual or bool(hint_of(header)) or folded(name) in folded(header).replace("won", "win")

    def _fits(self, name: str, guess: Guess, played: _Plays) -> float:
        """Count the rows in which a guess gives a result, if that is most of them and they are not all alike."""
        compare, agreeing, score, misses = judge_for_engine(self._engine).compare, Counter[str](), 0.0, 0
        rounds = [(one, value) for one, value in zip(played, guess.values, strict=False) if one and value is not None]
        for (given, outcome), value in rounds:
            agreement = compare(name, value, outcome, given)
            if agreement in AGREEING or (
                _is_near(name, value, outcome) and (name in {*self._known, "payout"} or "payout" not in outcome)
            ):
                agreeing[repr(outcome.get(name, value))] += 1
                score += 1 if agreement == Agreement.SAME else NEAR_SCORE
            elif (misses := misses + 1) > (1 - MOST) * len(rounds) + 0.01:
                return 0
        if misses and not self._is_named_for(name, guess) and _luck(agreeing.values(), misses) > MOST_LUCK:
            return 0
        # Some reading of the bet makes every round a loss, and so would explain wins that were never paid.
        return score if len(agreeing) > 1 or len(rounds) == 1 or name in self._known.keys() - OF_THE_BET else 0

    def holding(self, results: Iterable[str], reader: RowReader) -> Iterator[int]:
        """Yield the places that fit some results, with the inputs as a reader takes them."""
        played, header = self._played(reader, len(self._rows)), self._header[: self._width]
        for name in results if len(played) - played.count(None) >= FEWEST_TELLING else ():
            for guess in (one for one in self._fields[name] if self._fits(name, one, played)):
                for origin in candidates(header, [name], {name: guess.text}, self._engine).get(name, ()):
                    yield from places_of(origin)

    def _results(self, inputs: Mapping[str, Guess], played: _Plays) -> FoundColumns:
        """Give each result the first of the guesses that fit it best."""
        fields = dict(self._fields)
        if "payout" in fields and "payout" not in self._own:
            stake = inputs.get("stake") or self._stake_of_a_step()
            is_named = stake and ("stake" in self._known or stake.place in self._hinted("stake"))
            others = (one for form in _PAYOUTS if is_named for one in self._payouts(stake, form, self._paid))
            fields["payout"] = [*fields["payout"], *self._from_profit(stake), *others]
            empty_on_a_loss = {one.place for one in fields["payout"] if self._is_empty_for_zero(one.place)}
            texts = ((f"{self._guesser.mentioned(at)} or 0", at) for at in sorted(empty_on_a_loss))
            fields["payout"] += filter(None, (self._guesser.guess("payout", *one) for one in texts))
        explained, chosen, used = 0.0, {}, {guess.place for guess in inputs.values()}
        guesses = [(name, one) for name, some in fields.items() for one in some if one.place not in used]
        for count, name, one in sorted(((self._fits(*one, played), *one) for one in guesses), key=lambda fit: -fit[0]):
            if count and name not in chosen and one.place not in used:
                explained, chosen[name] = explained + count, one.text
                used.add(one.place)
        return FoundColumns(explained, {name: chosen[name] for name in fields if name in chosen})

    def _stake_of_a_step(self) -> Guess | None:
        """Find the stake's column by its name, in a scheme that works the stake out."""
        is_step = self._engine.steps and "stake" in self._engine.steps.program.named
        places = [*usual_places(self._header, ["stake"]).get("stake", ()), *self._hinted("stake")] if is_step else []
        return Guess(self._guesser.named(places[0]), places[0], []) if places else None

    def _is_empty_for_zero(self, at: int) -> bool:
        """Tell whether a column has empty cells, and no 0."""
        cells = [row[at] for row in self._rows] if 0 <= at < len(self._header) else []
        return any(map(is_null, cells)) and all(is_null(cell) or cell.strip("0.,") for cell in cells)

    def _payouts(self, stake: Guess | None, form: str, places: Iterable[int]) -> list[Guess]:
        """Work out a payout from the stake and another column."""
        mention = self._guesser.mentioned
        texts = ((form.format(mention(stake.place), mention(at)), at) for at in places) if stake else ()
        return [guess for text, at in texts if (guess := self._guesser.guess("payout", text, at))]

    def _from_profit(self, stake: Guess | None) -> list[Guess]:
        """Add the stake to a profit. A `payout` gives way only if it goes below 0, or is never 0, as odds are not."""
        nets = [at for at in self._paid if any(re.match("-.*[1-9]", row[at]) for row in self._rows)]
        places = (*nets, *self._hinted("profit") * self._never_zero)
        of_wins = [at for at in places if any(holds_no_value(row[at]) for row in self._rows)]  # a loss is left empty
        return self._payouts(stake, _OF_WINNINGS, of_wins) + self._payouts(stake, "{} + {}", places)

    def _hinted(self, hint: str) -> list[int]:
        return [at for at in self._free if hint_of(self._header[at]) == hint]

    def _best(
        self, fixed: Mapping[str, Guess], seeds: Mapping[str, str], choices: Mapping[str, Sequence[Guess | None]]
    ) -> tuple[FoundColumns, dict[str, Guess]]:
        """Try the choices together, those early in their lists first, and give the first that explains the most."""
        best = FoundColumns(-1, {}), dict(fixed)
        trials = min(MAX_TRIALS, MAX_FITS // (sum(map(len, self._fields.values())) + 1) + 1)
        ranked = islice(product(*(list(enumerate(one)) for one in choices.values())), 100 * MAX_TRIALS)
        for picked in sorted(ranked, key=lambda one: sum(at for at, _ in one))[:trials]:
            inputs = {**fixed, **{name: one for name, (_, one) in zip(choices, picked, strict=True) if one}}
            chosen = {**seeds, **{name: guess.text for name, guess in inputs.items()}}
            guessed = [guess.place for name, guess in inputs.items() if name not in self._own]
            own = {guess.place for name, guess in inputs.items() if name in self._own}  # which may read one column
            if len({*guessed} - own) == len(guessed):
                found = self._results(inputs, self._play(chosen, len(self._rows)))
                if found.explained > best[0].explained:
                    best = FoundColumns(found.explained, chosen | found.chosen), inputs
        return best

    def _by_name(self, found: FoundColumns, inputs: Mapping[str, Guess]) -> FoundColumns:
        """Add a stake and a payout that only their names suggest, so that payouts which are all wrong are seen."""
        stakes = [inputs["stake"].place] if "stake" in inputs else self._hinted("stake")
        if "payout" in found.chosen or not stakes or self._own.get("payout") == "" or "payout" not in self._fields:
            return found
        stake = Guess(self._guesser.named(stakes[0]), stakes[0], [])
        wins = [
            one if one and Decimal(one[1].get("payout") or 0) else None
            for one in self._play(found.chosen, len(self._rows))
        ]
        if self._never_zero and any(
            self._fits("payout", one, wins) for one in self._payouts(stake, "{} * {}", self._paid)
        ):
            return found._replace(chosen=found.chosen | {"payout": ""})  # it holds the odds, won or lost
        hinted = (one for one in self._fields["payout"] if self._paid or one.place in self._hinted("payout"))
        for payout in islice((*hinted, *self._from_profit(stake)), 1):
            chosen = {"stake": stake.text} | found.chosen | {"payout": payout.text}
            if any(one and "payout" in one[1] for one in self._play(chosen, len(self._rows))):
                return found._replace(chosen=chosen)
        return found

    def _behind_the_hash(self) -> Iterator[dict[str, str]]:
        """In a chain, `hash` may be the hash of another column. Both link up, so only the results tell the seed."""
        if "chain" not in self._engine.definition or "server_seed" in self._own:
            return
        for at in (one for one in self._known.get("server_seed", ()) if isinstance(one, int)):
            hashes = {row[at].strip().lower() for row in self._rows}
            for seeds in self._guesser.guesses("server_seed", self._free):
                if hashes == {one and opens(self._engine, one, {}) for one in seeds.values}:
                    yield {"server_seed": seeds.text, "commitment": self._guesser.named(at)}

    def run(self) -> FoundColumns | None:
        """Give the choices that explain the most, less those that change nothing."""
        found = filter(None, map(self._with_seeds, (self._seed_columns(), *islice(self._behind_the_hash(), 1))))
        return max(found, key=lambda one: one.explained, default=None)

    def _with_seeds(self, seeds: dict[str, str]) -> FoundColumns | None:
        """Find what no round can be played without, and then the bet."""
        engine = self._engine
        has_seed = bool(seeds) or "server_seed" in self._supplied or "commitment" in self._known
        has_seed |= "seed_id" in self._supplied and bool(candidates(self._header, ["seed_id"], self._own))
        needed = [one for one in required_columns(engine) if one in self._known or one not in self._supplied]
        required = {name: self._guesses(name) for name in needed if not (name == "server_seed" and has_seed)}
        found, inputs = self._best({}, seeds, required)
        is_sure = found.explained > 0 or all(name in self._known or len(one) == 1 for name, one in required.items())
        has_stray = self._setup.stated.keys() - {*engine.inputs.names, *engine.inputs.known, "commitment"}
        labelled = [] if has_stray else other_choices(engine)  # a misspelt --param has its own error
        optional: dict[str, Sequence[Guess | None]] = {}
        for name in (one for one in engine.inputs.known if one not in required):
            guesses = self._guesses(name)
            # A column that holds a param's own labels is that param, though these rows all have its default.
            labels = [
                one
                for one in guesses
                if one.text == self._guesser.named(max(one.place, 0)) and type(one.values[0]) is str
            ]
            first = guesses if name in self._known else labels if engine.inputs.known[name].kind == "choice" else []
            others = [json.dumps(one) for own, one in labelled if own == name and name not in self._supplied]
            optional[name] = first if first else (None, *guesses, *(Guess(one, -1, []) for one in others))
        found, inputs = self._best(inputs, seeds, optional)
        # Under any text for a seed, some wins and losses come out right by luck.
        is_luck = "server_seed" in required.keys() - self._known and not found.chosen.keys() & self._fields.keys() - {
            "win",
            "payout",
        }
        if found.explained < 0 or not (is_sure or found.explained) or (is_luck and found.explained):
            return None
        chosen = self._by_name(found, inputs).chosen
        return FoundColumns(found.explained, {name: text for name, text in chosen.items() if self._is_new(name, text)})

    def _is_new(self, name: str, text: str) -> bool:
        origins = self._known.get(name, [])
        is_usual = len(origins) == 1 and isinstance(origins[0], int) and self._guesser.named(origins[0]) == text
        return not (is_usual and max(places_of(origins[0])) < self._width) and text != self._own.get(name)

    def repairs(self, chosen: Mapping[str, str]) -> bool:
        """Tell whether some choices change what was compared: a column that was found, or a param's default."""
        places = (at for some in self._known.values() for at in some if isinstance(at, int))
        if any(self._guesser.named(at) in chosen.values() for at in places):
            return True
        defaults = (name for name, param in self._engine.inputs.known.items() if param.default is not None)
        return not {*self._known, *self._displaced, *defaults}.isdisjoint(chosen)
