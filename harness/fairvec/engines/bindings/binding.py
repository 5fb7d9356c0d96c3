"""One binding: from a request to what is sent, and from the result to an output."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any, NamedTuple

from fairvec.core.schemes.catalogue import Scheme, salt_of
from fairvec.core.schemes.dependence import fields_given, params_behind, refuses_by_draws
from fairvec.core.text import show, suggestion
from fairvec.core.vectors.bets import fresh_params
from fairvec.engines.base import THROWN, Reply
from fairvec.engines.bindings.arguments import Arguments, FromResult, NotCarried, Values
from fairvec.engines.bindings.results import has_type, result_in, writer
from fairvec.engines.bindings.settings import Settings
from fairvec.engines.bindings.transport import Transport
from fairvec.engines.limits import Limits, outside
from fairvec_reference import InvalidInput, Mistake
from fairvec_reference.compare import base_name
from fairvec_reference.inputs import Json, Param, read_signed
from fairvec_reference.steps.syntax import identifier
from fairvec_reference.steps.values import Value, exact

OTHER_BETS = 6
_TYPES = {"integer": int, "boolean": bool, "text": str}


def _value(param: Param, given: object, *, is_item: bool = False) -> Value:
    """Read a param by its type alone, so that one out of its range can still be sent, to be refused."""
    if param.listed and not is_item:
        if isinstance(given, list):
            return tuple(_value(param, item, is_item=True) for item in given)
    elif param.kind == "decimal":
        return exact(read_signed(param, given))
    elif type(given) is _TYPES.get(param.kind) or type(given) in map(type, param.choices):
        return given
    raise InvalidInput(param.name, "has another type")


class Prepared(NamedTuple):
    """An input, what is sent for it, its values by name, and the fields that are due."""

    given: Json
    payload: Json
    values: Values
    due: set[str]


class Binding:
    """The op `round` or `commit` of one scheme."""

    def __init__(self, scheme: Scheme, op: str, place: Settings, transport: Transport, limits: Limits) -> None:
        self.scheme, self.op, self.place, self.limits = scheme, op, place, limits
        self.transport = transport
        engine = self._engine = scheme.engine
        names = ("server_seed", *engine.hashing.commitment_names)
        self._inputs = [name for name in engine.inputs.names if op == "round" or name in names]
        self.params = {name: one for name, one in engine.inputs.known.items() if op == "round" or name in names}
        arguments = Arguments([*self._inputs, *map(identifier, self.params)])
        self._encode = transport.compile(place, arguments)
        self._types = engine.output_fields(op)
        self._written = {name: writer(field) for name, field in self._types.items()}
        self.outcome: dict[str, FromResult] = {"commitment": lambda _, result: result} if op == "commit" else {}
        self.any_order = []
        """The list fields that are bound as `NAME_sorted`."""
        for name, inner in place.at("outcome").each():
            if (field := base_name(name, self._types)) not in self._types:
                hint = suggestion(name, self._types) or f"It has {', '.join(self._types)}"
                raise inner.error(f"{scheme.id} has no such field", hint)
            self.outcome[field] = arguments.from_result(inner)
            self.any_order += [field] if field != name else []
        if not self.outcome:
            raise place.error("this needs an `outcome`", f"Write it as {{{next(iter(self._types))}: result}}")
        self.fixed = salt_of(engine) if "client_seed" in {*self._inputs} - arguments.reads else {}
        if unread := [name for name in self._inputs if name not in (*arguments.reads, *self.fixed)]:
            is_salt = unread == ["client_seed"] and "nonce" not in engine.inputs.names
            hint = "If your code has the salt in it, state that as `chain: {salt: …}` in a scheme of your own" * is_salt
            raise place.error(f"it does not pass {' or '.join(unread)}, which {scheme.id} uses", hint)
        self.passed = [name for name in self.params if identifier(name) in arguments.reads]
        self._passed = {identifier(name): self.params[name] for name in self.passed}
        pinned = [name for name, limit in limits.items() if len(limit.get("only", ())) == 1]
        needs = params_behind(engine, self.outcome) if op == "round" else set(self.params)
        self._unpassed = needs - {*self.passed, *pinned}
        if needed := [name for name, param in self.params.items() if param.required and name in self._unpassed]:
            hint = f"If your code has only one value of it, declare `limits: {{{needed[0]}: {{only: [VALUE]}}}}`"
            raise place.error(f"it does not pass {needed[0]}, which its outcome depends on", hint)
        implied = {name: self.params[name].default for name in self._unpassed}
        self.implied = {name: value for name, value in implied.items() if value is not None}
        """The defaults of params that are not passed, as long as the code is taken to have those values."""
        self.known_bet: Json = {}
        """Params that the code has answered for."""
        self._refuses_by_draws = op == "round" and refuses_by_draws(engine)
        self._defaults = {name: one.default for name, one in self.params.items() if one.default is not None}
        self._last_params = ""
        self._gaps = cache(self._gaps_with)

    def _gaps_with(self, given: frozenset[str]) -> tuple[set[str], set[str]]:
        """Name the fields that are due with these params, and the other passed params that change none of them."""
        if any(self.params[name].required and name not in given for name in self.passed):
            raise InvalidInput("params", "lack one that is required")
        if self.op != "round":
            return set(self.outcome), set()
        due = fields_given(self._engine, given)
        return due, set(self.passed) - given - params_behind(self._engine, due)

    def _bets(self, params: Json, names: set[str]) -> Iterator[Json]:
        yield {name: value for name, value in self.known_bet.items() if name in names} | params
        random = Random(0)
        for _ in range(OTHER_BETS):
            yield fresh_params(random, self._engine, names, params)

    def _completed(self, given: Json, params: Json) -> tuple[Json, set[str]]:
        """The code may need a bet where a vector has none. Add one that changes none of the fields that are due."""
        engine = self._engine
        due, names = self._gaps(frozenset(params))
        if not names:
            return params, due
        check = engine.round if self._refuses_by_draws else engine.params
        with suppress(InvalidInput):  # no bet fits an input that is itself invalid
            for bet in self._bets(params, names):
                try:
                    check(other := given | {"params": bet})
                except InvalidInput:
                    check(given)
                else:
                    if not outside(self.limits, engine, self.op, other):
                        return bet, due
        return {name: self.known_bet[name] for name in names & self.known_bet.keys()} | params, due

    def _bet(self, given: Json) -> tuple[Values, set[str]]:
        """Give the values of the params that are passed, null for one that must stay out, and the fields due."""
        params = given.get("params", {})
        if not params.keys() <= self.params.keys():
            raise InvalidInput("params", "are not all the scheme's")
        for name in sorted(self._unpassed.intersection(params)):
            if params[name] != self.implied.get(name):
                raise NotCarried(f"a param that it does not pass, {name}")
        params, due = self._completed(given, self._defaults | params)
        passed = self._passed.items()
        return {key: _value(one, params[one.name]) if one.name in params else None for key, one in passed}, due

    def imply_nothing(self) -> None:
        """Compare no vector that states a param which is not passed, not even at its default."""
        self.implied, self._last_params = {}, ""

    def prepare(self, given: Json) -> Prepared:
        """Work out what to send, or raise NotCarried."""
        if self.fixed and not self.fixed.items() <= given.items():
            raise NotCarried("a salt other than the chain's")
        try:
            params = repr(given.get("params"))  # rounds in a row mostly share theirs
            if params != self._last_params or self._refuses_by_draws:
                self._last_bet, self._last_params = self._bet(given), params
            values = self._last_bet[0].copy()
            for name in self._inputs:
                values[name] = given[name]
            if "nonce" in values:
                values["nonce"] = self._engine.inputs.nonce(text := given["nonce"])
                if text[0] in "+0" and text != "0":
                    raise NotCarried("a nonce that is spelled oddly")
            return Prepared(given, self._encode(values), values, self._last_bet[1])
        except (KeyError, InvalidInput):
            raise NotCarried("an input that its types cannot hold") from None
        except Mistake as mistake:
            raise NotCarried(f"an input that its expressions cannot take: {mistake.reason}") from None

    def result(self, reply: Reply) -> Any:
        """Give the result in a transport's reply that has no trouble."""
        return result_in(reply["output"], is_hash=self.op == "commit")

    def reply(self, sent: Prepared, reply: Reply) -> Reply:
        """Turn a transport's reply into the one that an adapter would give."""
        if "result" in reply.get("output", ()):
            result = reply["output"]["result"]
        elif trouble := self.transport.trouble(reply, self.place):
            return trouble
        else:
            result = self.result(reply)
        secrets = self.transport.secrets
        output, faults = self.output(sent, result)
        if (faults or type(result) is str) and not any(
            one is None or self.fits(name, one) for name, one in output.items()
        ):
            return {"error": THROWN, "message": f"it gave {show(secrets.hide(result))}"}  # such as an error's text
        return secrets.hide_in({"output": output}, self.scheme, self.op, sent.given)

    def output(self, sent: Prepared, result: Any) -> tuple[Json, dict[str, str]]:
        """Give the fields that could be worked out, and why each other could not."""
        output, faults, written, (_, _, values, due) = {}, {}, self._written, sent
        for name, expression in self.outcome.items():
            if name in due:
                try:
                    output[name] = written[name](expression(values, result))
                except (Mistake, InvalidInput) as error:
                    faults[name] = str(error)
        return output, faults

    def fits(self, name: str, value: Any) -> bool:
        """Tell whether a field's value has its type."""
        return has_type(self._types[name], value)
