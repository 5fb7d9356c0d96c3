"""Identify the scheme of an engine that can be asked, by choosing the rounds that tell most."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import cache
from itertools import islice, pairwise
from random import Random
from typing import Any, NamedTuple

from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme, SchemeLike
from fairvec.core.vectors.bets import fresh_params
from fairvec.engines.base import ABANDONED, BREAKDOWNS, UNAVAILABLE, Implementation, Request
from fairvec.history.audit.preparing import Row
from fairvec.history.identify.drafts import Draft
from fairvec.history.identify.extending import following
from fairvec.history.identify.known import recipe_of
from fairvec.history.identify.rounds import Recorded
from fairvec.history.identify.search import Identification, Progress, SchemeSearch, starting_points
from fairvec.history.identify.tables import MOST_SEGMENTS
from fairvec.records.judge import RecordedRound
from fairvec.records.reading.blocks import cell_text
from fairvec_reference import Engine, InvalidInput
from fairvec_reference.allowing import readings, stream_assumes
from fairvec_reference.compare import as_number
from fairvec_reference.inputs import Json
from fairvec_reference.steps.syntax import identifier

FIRST_ROUNDS, MORE_ROUNDS, TURNS = 40, 100, 2
_PLAYED, _HASHED, _EXTREMES, _READINGS = 600, 60_000, 6, 6
_MOST_HALVINGS, _MOST_TABLES, _FEW_VALUES = 2000, 8, 16

Ask = Callable[[Json], Json | None]
"""Plays the input of a round, and gives its outcome, or None if the engine refused."""


def _inputs(random: Random, params: Sequence[Json]) -> Iterator[Json]:
    while True:
        seeds = {"server_seed": random.randbytes(32).hex(), "client_seed": random.randbytes(8).hex()}
        yield seeds | {"nonce": str(random.randint(1, 999)), "params": random.choice(params)}


def _known(engine: Engine, given: Json) -> Json:
    return given | {"params": {name: one for name, one in given["params"].items() if name in engine.inputs.known}}


def _ordered(given: Json, ticket: Callable[[str], Any], count: int) -> list[str]:
    """Give server seeds in the order of their tickets, one for each."""
    seeds = {ticket(seed): seed for seed in (f"{given['server_seed'][:48]}{at:016x}" for at in range(count))}
    return [seeds[one] for one in sorted(seeds)]


def _is_open(engine: Engine, given: Json) -> bool:
    """Tell whether a scheme's marks leave a round more than one answer."""
    with suppress(InvalidInput):
        given = _known(engine, given)
        some = (list(islice(readings(engine, "round", given, [field]), _READINGS)) for field in engine.fields)
        return stream_assumes(engine, "round", given) or any(len({*map(repr, one)}) > 1 for one in some)
    return False


class Asker(NamedTuple):
    """An engine that can be asked. An outcome whose field has no known name is `{"result": value}`."""

    ask: Ask
    settings: Sequence[Json] = ({},)
    """The params to choose from."""
    inputs: Sequence[str] = ("client_seed", "nonce")
    """What it takes besides the server seed."""
    declared: Json | None = None
    """The params whose values are all among the settings, as a scheme has them."""

    def _answer(self, given: Json) -> Json | None:
        return self.ask({name: given[name] for name in ("server_seed", *self.inputs, "params") if given[name]})

    def _edges(self, given: Json, rising: Sequence[str]) -> list[Json]:
        """Choose rounds evenly from some rising seeds, and by halving, those on either side of each change."""

        @cache
        def result(at: int) -> str:
            outcome = self._answer(given | {"server_seed": rising[at]}) or {}
            return repr([one[:1] if isinstance(one, list) else one for one in outcome.values()])

        kept = {at * (len(rising) - 1) // MOST_SEGMENTS for at in range(MOST_SEGMENTS + 1)}
        waiting = list(pairwise(sorted(kept)))
        while waiting and result.cache_info().currsize < _MOST_HALVINGS:
            low, high = waiting.pop()
            if result(low) != result(high):
                kept |= {low, high} if high - low == 1 else set()
                waiting += [(low, (low + high) // 2), ((low + high) // 2, high)] * (high - low > 1)
        return [given | {"server_seed": rising[at]} for at in sorted(kept)]

    def _table_edges(self, engine: Engine, step: str, settings: Sequence[Json]) -> list[Json]:
        """Choose the rounds at the edges of a table whose ticket is a step, or if there is none, the first draw."""
        given = next(_inputs(Random(1), self.settings))

        def ticket(seed: str) -> Any:
            run = engine.trace(_known(engine, given) | {"server_seed": seed})
            return run[step] if step in run else run.source.values[0]

        rising = _ordered(given, ticket, _HASHED // 3)
        return [one for params in settings[:_MOST_TABLES] for one in self._edges(given | {"params": params}, rising)]

    def _telling(self, engine: Engine, fresh: Iterator[Json]) -> list[Json]:
        """Choose the rounds with the highest and lowest words, which meet caps and limits, and others that are open.

        Where the results are few, add those at their edges: a table's lie anywhere, and a coin may be weighted.
        """
        chosen, given = list[Json](), next(_inputs(Random(1), self.settings))
        if "digest" in engine.ops:
            hashing, seeds = engine.hashing, engine.inputs.seeds(_known(engine, given))

            def first_digest(server_seed: str) -> bytes:
                return next(hashing.stream(seeds._replace(server_seed=server_seed), hashing.first_cursor))

            rising = _ordered(given, first_digest, _HASHED)
            ends = (end for at in range(_EXTREMES) for end in (3**at - 1, -(3**at)))
            chosen = [given | {"server_seed": rising[end]} for end in ends]
            if engine.steps and "ranged" in engine.steps.program.named:
                chosen += self._table_edges(engine, "ticket", self.settings[: None if engine.inputs.known else 1])
            elif engine.steps and engine.mapping.method == "scale":
                sizes = engine.trace(_known(engine, given)).source.sizes
                chosen += self._edges(given, rising) if len(sizes) == 1 and sizes[0] <= _FEW_VALUES else []
        return chosen + list(islice((one for one in islice(fresh, _PLAYED) if _is_open(engine, one)), MORE_ROUNDS))

    def identify(
        self, like: Sequence[SchemeLike] = (), progress: Progress | None = None, watched: Sequence[Json] = ()
    ) -> Identification:
        """Ask for some rounds, and then for those that the scheme found so far leaves open.

        `watched` are recipes that the code was seen to use. They are tried first, and in every way.
        """
        schemes, fresh, rows = starting_points(like), _inputs(Random(0), self.settings), dict[str, Row]()

        def record(asked: Iterable[Json]) -> None:
            for one in asked:
                if (outcome := self._answer(one)) is not None:
                    cells = {name: one[name] for name in ("server_seed", *self.inputs)} | one["params"] | outcome
                    rows[repr(one)] = len(rows) + 1, tuple(cells), [cell_text(value) for value in cells.values()]

        record(islice(fresh, FIRST_ROUNDS))
        if not rows:
            raise FairvecError("the engine refused every round", hint="Give the params that it needs with --param")
        if len({cells[-1] for _, _, cells in rows.values()}) <= len(rows) * 3 / 4:  # a table shows only in more
            record(islice(fresh, 2 * MORE_ROUNDS))
        for turn in range(TURNS + 1):
            recorded = Recorded(rows.values(), schemes, {}, {}, len(rows))
            recorded.declared = self.declared or {}
            found = SchemeSearch(recorded, schemes, progress, watched).run()
            found = SchemeSearch(recorded, schemes, progress).run() if watched and not found.fits else found
            if not found.fits or turn == TURNS:
                break
            definition = found.fits[0].definition
            watched = watched or [recipe_of(definition["stream"])] * ("stream" in definition)
            asked = [one for one in self._telling(Engine(definition), fresh) if repr(one) not in rows]
            if not asked or (turn and len(asked) <= 2 * _EXTREMES):
                break
            if progress:
                progress(f"Asking for {len(asked)} rounds that tell more")
            record(asked)
        return found

    def followed(self, draft: Draft, fields: Sequence[str]) -> Draft:
        """Add to some steps each of some other fields that follows from theirs."""
        asked = list(islice(_inputs(Random(0), self.settings), FIRST_ROUNDS + 4 * MORE_ROUNDS))
        (result, field), *_ = draft.engine.fields.items()
        answers = [self._answer(one) or {} for one in asked]
        fields = [name for name in fields if identifier(name) not in draft.program.named]
        few = [name for name in fields if len({repr(one.get(name)) for one in answers}) <= MOST_SEGMENTS]
        if few and ("ranged" in draft.program.named or field in (("integer", 0), ("decimal", 0))):
            step = "ticket" if "ranged" in draft.program.named else identifier(result)
            narrow = self._replace(ask=lambda given: {name: (self.ask(given) or {}).get(name) for name in few})
            asked += narrow._table_edges(draft.engine, step, self.settings)
        answers = [self._answer(one) or {} for one in asked]
        for name in few:
            claims = [one.get(name) for one in answers]
            is_text = any(one is not None and as_number(one, from_text=True) is None for one in claims)
            kind = "text" if is_text else "integer" if {*map(type, claims)} == {int} else "decimal"
            typed = [{name: one if kind == "integer" or one is None else cell_text(one)} for one in claims]

            def read(blank: Draft, typed: list[Json] = typed) -> list[RecordedRound]:
                return [
                    RecordedRound(_known(blank.engine, one), claim) for one, claim in zip(asked, typed, strict=True)
                ]

            draft = following(draft, name, kind, self.declared or {}, read) or draft
        return draft


def identify_implementation(
    implementation: Implementation,
    scheme: Scheme,
    params: Json,
    like: Sequence[SchemeLike] = (),
    progress: Progress | None = None,
) -> Identification:
    """Identify what an implementation plays when it is asked for rounds of a scheme, with any params that it needs."""
    engine, random = scheme.engine, Random(0)
    required = [name for name, param in engine.inputs.known.items() if param.required]
    settings = [fresh_params(random, engine, required, params) for _ in range(FIRST_ROUNDS)]

    def ask(given: Json) -> Json | None:
        [reply] = implementation.ask([Request(scheme.id, "round", given)])
        if reply.get("error") in (*BREAKDOWNS, ABANDONED, UNAVAILABLE):
            raise FairvecError(f"the engine gave no answer: {reply.get('message') or reply['error']}")
        return reply.get("output")

    with closing(implementation):
        implementation.start({scheme.id: scheme})
        return Asker(ask, settings, engine.inputs.names[1:]).identify(like, progress)
