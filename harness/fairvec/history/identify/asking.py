"""Identify the scheme of an engine that can be asked, by choosing the rounds that tell most."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice
from random import Random

from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme, SchemeLike
from fairvec.core.vectors.bets import fresh_params
from fairvec.engines.base import ABANDONED, BREAKDOWNS, UNAVAILABLE, Implementation, Request
from fairvec.history.audit.preparing import Row
from fairvec.history.identify.rounds import Recorded
from fairvec.history.identify.search import Identification, Progress, SchemeSearch, starting_points
from fairvec.records.reading.blocks import cell_text
from fairvec_reference import Engine, InvalidInput
from fairvec_reference.allowing import readings, stream_assumes
from fairvec_reference.inputs import Json

FIRST_ROUNDS, MORE_ROUNDS, TURNS = 40, 100, 2
_PLAYED, _HASHED, _EXTREMES, _READINGS = 600, 60_000, 6, 6

Ask = Callable[[Json], Json | None]
"""Plays the input of a round, and gives its outcome, or None if the engine refused."""


def _inputs(random: Random, params: Sequence[Json]) -> Iterator[Json]:
    while True:
        seeds = {"server_seed": random.randbytes(32).hex(), "client_seed": random.randbytes(8).hex()}
        yield seeds | {"nonce": str(random.randint(1, 999)), "params": random.choice(params)}


def _is_open(engine: Engine, given: Json) -> bool:
    """Tell whether a scheme's marks leave a round more than one answer."""
    with suppress(InvalidInput):
        given = given | {"params": {name: one for name, one in given["params"].items() if name in engine.inputs.known}}
        some = (list(islice(readings(engine, "round", given, [field]), _READINGS)) for field in engine.fields)
        return stream_assumes(engine, "round", given) or any(len({*map(repr, one)}) > 1 for one in some)
    return False


def _telling(engine: Engine, inputs: Iterator[Json]) -> list[Json]:
    """Choose the rounds with the highest and lowest words, which meet caps and limits, and others that are open."""
    chosen: list[Json] = []
    if "digest" in engine.ops:
        given, hashing = next(inputs), engine.hashing
        seeds = engine.inputs.seeds(given)

        def first_digest(server_seed: str) -> bytes:
            return next(hashing.stream(seeds._replace(server_seed=server_seed), hashing.first_cursor))

        rising = sorted((f"{seeds.server_seed[:48]}{at:016x}" for at in range(_HASHED)), key=first_digest)
        chosen = [given | {"server_seed": rising[end]} for at in range(_EXTREMES) for end in (3**at - 1, -(3**at))]
    return chosen + list(islice((one for one in islice(inputs, _PLAYED) if _is_open(engine, one)), MORE_ROUNDS))


def identify_engine(
    ask: Ask,
    params: Json | Sequence[Json] = (),
    like: Sequence[SchemeLike] = (),
    progress: Progress | None = None,
    inputs: Sequence[str] = ("client_seed", "nonce"),
) -> Identification:
    """Ask for some rounds, and then for those that the scheme found so far leaves open.

    `params` are those of every round, or a list to choose from. `inputs` are what the engine takes besides the server
    seed. An outcome whose field has no known name is `{"result": value}`.
    """
    schemes, rows = starting_points(like), list[Row]()
    fresh = _inputs(Random(0), [params] if isinstance(params, dict) else params or [{}])
    asked = list(islice(fresh, FIRST_ROUNDS))
    for turn in range(TURNS + 1):
        for one in asked:
            given = {name: one[name] for name in ("server_seed", *inputs)}
            if (outcome := ask(given | ({"params": one["params"]} if one["params"] else {}))) is not None:
                cells = given | one["params"] | outcome
                rows.append((len(rows) + 1, tuple(cells), [cell_text(value) for value in cells.values()]))
        if not rows:
            raise FairvecError("the engine refused every round", hint="Give the params that it needs with --param")
        found = SchemeSearch(Recorded(rows, schemes, {}, {}), schemes, progress).run()
        if not found.fits or turn == TURNS or (turn and len(asked) <= 2 * _EXTREMES):
            break
        asked = _telling(Engine(found.fits[0].definition), fresh)
        if progress:
            progress(f"Asking for {len(asked)} rounds that tell more")
    return found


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
        return identify_engine(ask, settings, like, progress, engine.inputs.names[1:])
