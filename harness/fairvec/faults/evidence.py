"""How far some models, together, give the answers that an engine gave."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from fairvec.faults.cause import Exchange
from fairvec.faults.faulty import DIVIDES, FaultyEngine, Located
from fairvec.faults.model import Models
from fairvec_reference.inputs import Json

THROWN = ("internal", "crash", "invalid-input")
"""The ways in which an adapter may pass on an exception."""
WHOLE = ""
"""Stands for the one field of an answer that is an error, or should be."""


class Attempt(NamedTuple):
    """The reply of some models to a request."""

    reply: Json
    depth: int
    """How many of the engine's fields it gives before the first that it does not."""


def _is_astray(models: Models, case: Exchange, reply: Json) -> bool:
    return reply is DIVIDES and case.is_answered and not any(model.form.rarity for model in models)


class Evidence:
    """The exchanges with one engine, and the trials of models against them."""

    def __init__(self, faulty: FaultyEngine, cases: Sequence[Exchange]) -> None:
        self.faulty = faulty
        self._sent = cases
        self.ops: dict[str, list[Exchange]] = {}
        """The exchanges that are evidence. A refusal that was allowed says nothing of what the answer would be."""
        for case in cases:
            if not case.agrees or "output" in case.reply or case.reply["error"] == case.right.get("error"):
                self.ops.setdefault(case.op, []).append(case)
        self.located: dict[Exchange, Located] = {}
        """For each failure that one step is known to account for, where that is."""
        self._fields: dict[Exchange, list[str]] = {}
        self._trials: dict[tuple[Models, Exchange], Attempt] = {}
        self._sharing: dict[tuple[str, ...], dict[str, list[Exchange]]] = {}

    def fields(self, case: Exchange) -> list[str]:
        """List the fields of an answer that are evidence, each after those that it is worked out from."""
        if case not in self._fields:
            right, order = case.right.get("output", {}), self.faulty.fields
            names = [name for name in case.reply.get("output", ()) if case.base(name) in right]
            if case.agrees:  # a field that passed although no reading gives it was not compared
                names = [name for name in names if case.has(name, right) or self._allows(case, name, right=True)]
            names.sort(key=lambda name: order.index(case.base(name)) if case.base(name) in order else 0)
            self._fields[case] = names if names or (case.agrees and case.is_answered) else [WHOLE]
        return self._fields[case]

    def _allows(self, case: Exchange, name: str, *, right: bool = False) -> bool:
        return self.faulty.allows(case.op, case.input, name, case.reply["output"][name], right=right)

    def _depth(self, case: Exchange, reply: Json) -> int:
        fields = self.fields(case)
        if case.agrees and reply.get("vague"):
            return len(fields)
        if "output" not in case.reply:
            seen, modelled = case.reply["error"], reply.get("error")
            return seen == modelled or ("output" in case.right and seen in THROWN and modelled in THROWN)
        if "output" not in reply:
            return 0
        if reply.get("vague"):
            return len(fields)
        output = reply["output"]
        if fields == [WHOLE]:
            shared = any(case.base(name) in output for name in case.reply["output"])
            return shared and not case.differences(output)
        wrong = (at for at, name in enumerate(fields) if not case.has(name, output) and not self._allows(case, name))
        return next(wrong, len(fields))

    def _earlier(self, models: Models, case: Exchange) -> list[Exchange]:
        """List, in the order sent, the requests that can change the answer to this one, and this one."""
        shares = next((model.form.shares for model in models if model.form.memory is not None), None)
        if shares is None:
            return [case]

        def key(one: Exchange) -> str:
            return repr([str(one.input.get(name)).lstrip("+0") for name in shares])

        if shares not in self._sharing:
            self._sharing[shares] = {}
            for one in self._sent:
                if one.op in ("digest", "round", "verify") and one.reply.get("error") != "invalid-input":
                    self._sharing[shares].setdefault(key(one), []).append(one)
        group = self._sharing[shares].get(key(case), [])
        return group[: group.index(case) + 1] if case in group else [case]

    def trial(self, models: Models, case: Exchange) -> Attempt:
        """Answer a request with some models."""
        if (models, case) not in self._trials:
            self.fields(case)  # the right reply must not be worked out while models are fitted
            with self.faulty.fitted(*models):
                for one in self._earlier(models, case):
                    reply = self.faulty.reply(one.op, one.input) if models else one.right
                    if (models, one) not in self._trials:
                        judged = reply
                        if _is_astray(models, one, reply):  # it neither gives the answer nor spoils it
                            judged = one.reply if one.agrees else one.right
                        self._trials[models, one] = Attempt(reply, self._depth(one, judged))
        return self._trials[models, case]

    def depth(self, models: Models, case: Exchange) -> int:
        """Count the fields that some models give, up to the first that they do not."""
        return len(self.fields(case)) if case.agrees and not models else self.trial(models, case).depth

    def spared(self, base: Models, added: Models, op: str) -> int:
        """Count the answers that agree although a form that garbles acts on them, which only luck allows."""
        if all(model.form.garbles is None for model in added):
            return 0
        return sum("vague" in self.trial(base + added, case).reply for case in self.ops[op] if case.agrees)

    def is_led_astray(self, models: Models, case: Exchange) -> bool:
        """Tell whether plain mutants lead the steps to divide by 0, where the engine gave an answer.

        It may guard against that, or go on with infinity, so its answer says nothing against them.
        """
        return _is_astray(models, case, self.trial(models, case).reply)

    def wrong_field(self, models: Models, case: Exchange) -> str | None:
        """Name the first field that some models do not give; None if they give all."""
        return next(iter(self.fields(case)[self.depth(models, case) :]), None)

    def kind(self, models: Models, case: Exchange) -> tuple[str, bool, str | None]:
        """Say in what way some models fall short: the engine's error, whether the input is valid, and the field."""
        return case.reply.get("error", ""), "output" in case.right, self.wrong_field(models, case)

    def value(self, models: Models, case: Exchange, field: str) -> Any:
        """Give what some models answer in a field, or their error."""
        reply = self.trial(models, case).reply
        return reply["output"].get(case.base(field)) if "output" in reply else reply["error"]
