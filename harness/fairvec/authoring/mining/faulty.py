"""The conditions `fault=ID` and `survivors`: a round that one form of a fault model gets wrong."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from fairvec.authoring.mining.conditions import Condition
from fairvec.authoring.mining.kinds import Modelled
from fairvec.authoring.mining.planning import Job, case_of, plan
from fairvec.bulk.seeking.space import Sought, Space
from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.vectors.bets import varied
from fairvec.core.vectors.ordinary import as_input, noise, usual_params
from fairvec.faults.model import Model
from fairvec.faults.scoring import FAILING, catching
from fairvec.games.faults import fault_named, faulty_engine, score
from fairvec.games.hunting import OF_WORDS, Hunt, is_mutant
from fairvec.games.vectors import game_vectors
from fairvec_reference.inputs import Json, Seeds
from fairvec_reference.ops import answer

_OTHER_BETS = 12
_GUESSED_ROUNDS = 1000


def _form_name(model: Model) -> str:
    """Name a form in a condition. A mutant's own name is a sentence, whose signs count."""
    words = "-".join(re.findall("[a-z0-9]+", model.form.name.lower())) or "plain"
    return f"{words[:40]}-{noise(model.form.name, 3).hex()}" if is_mutant(model) else words


def _chosen(scheme: Scheme, condition: Condition, models: Sequence[Model]) -> list[Model]:
    if condition.kind == "survivors":
        scored = score(schemes=[scheme]).faults
        failing = {(one.fault, form.form) for one in scored for form in one.forms if form.status in FAILING}
        mined = (*OF_WORDS, "rules", "stakes")
        return [one for one in models if (one.fault.id, one.form.name) in failing and one.fault.trigger in mined]
    fault = fault_named(condition.argument)
    forms = {_form_name(one): one for one in models if one.fault.id == fault.id}
    if fault.trigger not in (*OF_WORDS, "rules") and not any(map(is_mutant, forms.values())):
        raise FairvecError(f"{fault.id} needs no rare seed", hint="`fairvec vectors generate` writes a vector for it")
    if not forms:
        raise FairvecError(f"{fault.id} does not apply to {scheme.id}", hint=fault.lacking(scheme.engine))
    if condition.form and condition.form not in forms:
        raise FairvecError(f"{fault.id} has the forms {', '.join(forms)}, and no {condition.form}")
    return [forms[condition.form]] if condition.form else list(forms.values())


def _with_some_bet(hunt: Hunt, model: Model, shown: Json, fixed: Json, seeds: Seeds) -> Json | None:
    """Try the params of a request that shows a fault on other seeds, and a few that suit their draws."""
    engine, random, params = hunt.scheme.engine, Random(seeds.nonce), shown | fixed
    for _ in range(1 + _OTHER_BETS * bool(engine.inputs.known)):
        if hunt.caught("round", given := as_input(engine, seeds, params), [model]):
            return given
        outcome = answer(engine, "round", given).get("output")
        params = varied(random, engine, params if outcome else shown, (outcome or {}).values()) | fixed
    return None


def _of_rules(hunt: Hunt, model: Model, params: Json, space: Space) -> Sought:
    """Go on from what the search of `vectors generate` learns of a fault of the rules."""
    engine = hunt.scheme.engine
    shown = sorted(hunt.faulty.catches(model, hunt.found), key=lambda one: one.op != "round")
    if not params and space == Space() and shown and shown[0].op == "round":
        return Sought(engine, space, lambda seeds: shown[0].input, 1)
    if not params and (rare := hunt.rarity.get(model)):
        return rare._replace(space=space._replace(texts=rare.space.texts))
    bet = shown[0].input.get("params", {}) if shown else usual_params(engine)
    meets = partial(_with_some_bet, hunt, model, bet, params)
    return Sought(engine, space, meets, _GUESSED_ROUNDS if shown else float("inf"))


def _why(hunt: Hunt, model: Model, given: Json) -> str:
    return catching(model) * bool(hunt.caught("round", given, [model]))


def fault_jobs(scheme: Scheme, condition: Condition, params: Json, space: Space) -> Iterator[Job]:
    """Plan a job for each form that a condition names."""
    faulty = faulty_engine(scheme)
    models = _chosen(scheme, condition, faulty.models)
    hunt = Hunt(faulty, [one for one in models if one.fault.trigger not in OF_WORDS])
    if hunt.live:
        game_vectors(scheme).search(hunt)
    for model in models:
        named = condition._replace(kind="fault", argument=model.fault.id, form=_form_name(model))
        if model.fault.trigger in OF_WORDS:
            yield plan(scheme, named, params, space, Modelled(faulty, model))
        else:
            sought, case = _of_rules(hunt, model, params, space), case_of(named, params, space)
            yield Job(scheme, named, case, sought, 1 / sought.rounds, partial(_why, hunt, model))
