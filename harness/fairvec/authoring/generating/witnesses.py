"""The vectors that take a search: for each fault that the others miss, a request that shows it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from math import inf

from fairvec.authoring.generating.injecting import Injection
from fairvec.authoring.mining.conditions import Condition
from fairvec.authoring.mining.kinds import Modelled
from fairvec.authoring.mining.planning import target_of
from fairvec.bulk.seeking.space import Sought, Space
from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.vectors.fresh import fresh_rounds
from fairvec.core.vectors.model import Vector
from fairvec.core.vectors.ordinary import as_input, settings, sizes_of, usual_params
from fairvec.core.vectors.searches import Unreached
from fairvec.faults.edges import wrong_runs
from fairvec.faults.faulty import FINDABLE_DIGESTS, ONLY_OP
from fairvec.faults.model import Model
from fairvec.games.faults import faulty_engine
from fairvec.games.hunting import EFFORT, OF_WORDS, Hunt, is_mutant
from fairvec.games.vectors import game_vectors
from fairvec_reference.inputs import Json, Seeds

QUICK = 40
"""So many vectors are tried before asking whether a model is a fault in this scheme at all."""
FRESH_ROUNDS = 600
MOST_LOW_WORDS = 18


def _inject_word(hunt: Hunt, model: Model) -> None:
    """Put a word that a model maps wrongly straight in."""
    engine = hunt.scheme.engine
    with hunt.faulty.fitted(model):
        edges = [edge for edge, _ in islice(wrong_runs(engine, hunt.faulty.engine), 4)]
    for params in settings(engine, 32) if edges else ():
        sizes = sizes_of(engine, params)
        for word, size in ((edge.word - back, edge.size) for edge in edges for back in (0, 1)):
            if size in sizes and 0 <= word < engine.mapping.span:
                given = Injection(hunt.scheme, params).put_any(sizes.index(size)).put(word).vector("", "").input
                if hunt.caught("map", given, [model]):
                    hunt.witness(model, "map", given)
                    return


def _plan_words(hunt: Hunt) -> None:
    """Work out the words that show each fault of the mapping. The commonest such fault does not wait its turn."""
    for model in hunt.live:
        if model.fault.trigger in OF_WORDS and not hunt.faulty.beyond_round(model):
            hunt.rarity[model] = target_of(Condition("fault"), Modelled(hunt.faulty, model), {}, Space()).sought()
            hunt.spend(hunt.a_round * 30)
    if any(model.fault.id == "reject-missing" for model in hunt.live):
        for model, given in hunt.mine(hunt.rarity, 0.5):
            hunt.witness(model, "round", given, "mined")


def _all_low(hunt: Hunt, draws: int, seeds: Seeds) -> Json | None:
    engine, mapping = hunt.scheme.engine, hunt.scheme.engine.mapping
    hunt.spend(10)
    cut = map(mapping.words, engine.hashing.stream(seeds, engine.hashing.first_cursor))
    words = (word for some in cut for word in (some if mapping.continuous else some[:1]))
    low = all(2 * word < mapping.span for word in islice(words, draws))
    return as_input(engine, seeds, usual_params(engine)) if low else None


def _mine_low_words(hunt: Hunt) -> None:
    """An engine that throws on a word with its top bit set can be diagnosed only from a round with none."""
    engine, params = hunt.scheme.engine, usual_params(hunt.scheme.engine)
    draws = len(sizes_of(engine, params)) if "map" in engine.ops else 0
    for client_seed in ("10", "11") if 4 < draws <= MOST_LOW_WORDS and not hunt.holds("round/low-words") else ():
        space = Space(None, client_seed * 6, engine.inputs.texts({"params": params}))
        for _, given in hunt.mine({0: Sought(engine, space, partial(_all_low, hunt, draws), 2**draws, price=10)}, 0.7):
            hunt.keep("round/low-words", "round", given, "No word that is drawn has its top bit set.", "mined")


def search(scheme: Scheme, held: Sequence[Vector], effort: float) -> Hunt:
    """Search for what a suite lacks. The same suite and effort give the same vectors with the same extras."""
    faulty = faulty_engine(scheme)
    hunt = Hunt(faulty, [one for one in faulty.models if one.fault.trigger not in ONLY_OP], effort)
    hunt.hold(held[:QUICK])
    hunt.live = [one for one in hunt.live if not faulty.harmless(one)]
    hunt.hold(held[QUICK:])
    hunt.left = max(hunt.left, EFFORT * effort / 3)
    of_inputs = [one for one in hunt.live if one.fault.trigger in ("seeds", "nonces", "rounds")]
    hunt.try_rounds(islice(fresh_rounds(scheme.engine, 0), FRESH_ROUNDS), of_inputs, 0.1)
    _plan_words(hunt)
    game_vectors(scheme).search(hunt)
    _mine_low_words(hunt)
    hunt.mine_live(1)
    for model in hunt.live:
        if model.fault.trigger == "edges" and "map" in scheme.engine.ops and not hunt.is_shown(model):
            _inject_word(hunt, model)
    return hunt


def unreached(hunt: Hunt, earlier: Sequence[Unreached] = ()) -> Iterator[Unreached]:
    """Say of each fault that no round catches why not. One that an earlier search found too rare stays so."""
    too_rare = {(one.fault, one.form): one for one in earlier if not (one.findable or one.unshown)}
    for model in hunt.live:
        if not hunt.rarity.get(model) and (known := too_rare.get((model.fault.id, model.form.name))):
            yield known
            continue
        sought, shown, unshown, cut_short = hunt.rarity.get(model), hunt.is_shown(model), False, False
        if sought and sought.rounds < 2 and shown:
            why, sought = "only `settle` shows it, by the values that it takes", sought._replace(rounds=inf)
        elif sought and sought.rounds < 1e200:
            why = f"a round that shows it is about 1 in {sought.rounds:.0e}".replace("e+0", "e").replace("e+", "e")
        elif not (why := hunt.faulty.beyond_round(model)):
            is_blind = is_mutant(model) and "settle" not in hunt.scheme.engine.ops
            unshown = is_blind or not shown
            cut_short = hunt.left <= EFFORT * hunt.effort / 50 or model in hunt.undertried
            why = "no input was found on which it changes an answer" if unshown else "no seed was found that shows it"
            why += ", and the scheme has no `settle` to try rarer draws" * is_blind
        findable = (
            sought.work <= FINDABLE_DIGESTS if sought else shown and is_mutant(model) and model not in hunt.hopeless
        )
        yield Unreached(model.fault.id, model.form.name, why, findable, unshown, cut_short)
