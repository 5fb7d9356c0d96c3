"""Play ordinary rounds through a binding before the run, to tell a mistake in it from a fault of the code."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random

from fairvec.core.errors import FairvecError
from fairvec.core.schemes.typed import typed_param
from fairvec.core.text import show
from fairvec.core.vectors.bets import fresh_params
from fairvec.core.vectors.fresh import random_seeds
from fairvec.engines.base import ABANDONED, OUT_OF_SCOPE, THROWN, Request
from fairvec.engines.bindings.arguments import NotCarried
from fairvec.engines.bindings.binding import Binding
from fairvec.engines.limits import outside
from fairvec_reference import InvalidInput
from fairvec_reference.compare import SORTED, differences
from fairvec_reference.inputs import Json
from fairvec_reference.ops import answer

MAX_ROUNDS = 400
MAX_SECONDS = 4
ROUNDS_AT_DEFAULTS = 12
MAY_BE_THE_BET = (404, 500)
"""Statuses that a route may give only for some params."""


def _rounds(binding: Binding) -> Iterator[tuple[Json, Json]]:
    """Yield ordinary inputs within the limits on params, each with its right output."""
    random, engine = Random(0), binding.scheme.engine
    limits = {name: limit for name, limit in binding.limits.items() if name in engine.inputs.known}
    required = [name for name, param in engine.inputs.known.items() if param.required]
    passed = [name for name in binding.passed if not limits.get(name, {}).get("absent")]
    for _ in range(MAX_ROUNDS):
        only = {name: random.choice(limit["only"]) for name, limit in limits.items() if "only" in limit}
        kept = {name: typed_param(engine, name, str(value)) for name, value in only.items()}
        with suppress(InvalidInput):
            params = fresh_params(random, engine, [*required, *passed], kept)
            given = random_seeds(random, engine) | binding.fixed | {"params": params}
            if not outside(limits, engine, "round", given):
                given["params"] = {name: value for name, value in params.items() if name in binding.params}
                if right := answer(engine, binding.op, given).get("output"):
                    yield given, right


def _is_right(binding: Binding, given: Json, right: Json) -> bool:
    with suppress(NotCarried):
        sent = binding.prepare(given)
        (reply,) = binding.transport.ask([Request(binding.scheme.id, binding.op, sent.payload)])
        due = {name + SORTED * (name in binding.any_order): right[name] for name in right.keys() & binding.outcome}
        return not differences(binding.scheme.engine.fields, due, binding.reply(sent, reply).get("output", {}))
    return False


def try_out(binding: Binding) -> None:
    """Play until each bound field has had a value of its type. If one never does, raise FairvecError."""
    place, hide, deadline = binding.place, binding.transport.secrets.hide, time.monotonic() + MAX_SECONDS
    left, errors = list(binding.outcome), dict[str, FairvecError]()
    unanswered = None
    for given, right in _rounds(binding):
        if not left or time.monotonic() > deadline:
            break
        try:
            sent = binding.prepare(given)
        except NotCarried as why:
            unanswered = unanswered or place.error(f"no round can be sent: it has {why}")
            continue
        (reply,) = binding.transport.ask([Request(binding.scheme.id, binding.op, sent.payload)])
        if trouble := binding.transport.trouble(reply, place):
            error = place.error(f"no round was answered: {trouble['message']}", f"The input was {show(given, 400)}")
            if trouble["error"] not in (THROWN, OUT_OF_SCOPE) and reply.get("status") not in MAY_BE_THE_BET:
                raise unanswered if unanswered and trouble["error"] == ABANDONED else error
            unanswered = unanswered or error
            continue
        result = binding.result(reply)
        output, faults = binding.output(sent, result)
        for name in [name for name in left if name in right]:
            if name in output and (binding.fits(name, output[name]) or output[name] is right[name] is None):
                left.remove(name)
                binding.known_bet = given["params"]
            else:
                fault = faults.get(name) or f"{show(output[name], 80)} is not of this field's type"
                errors[name] = place.at("outcome", name).error(hide(fault), f"The result was {show(hide(result), 400)}")
    if left:
        never_due = place.at("outcome", left[0]).error("no round has this field with the params that are passed")
        raise errors.get(left[0]) or unanswered or never_due
    if binding.implied and not all(_is_right(binding, *one) for one in islice(_rounds(binding), ROUNDS_AT_DEFAULTS)):
        binding.imply_nothing()  # the code may have another value, which is no fault
