"""A scheme's reference engine with fault models fitted to it, and the vectors that it then fails."""

import hmac
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.vectors.model import INVALID_INPUT, Vector
from fairvec.faults.cause import Exchange
from fairvec.faults.edges import wrong_chance, wrong_runs
from fairvec.faults.model import Accepts, Fault, Hangs, MayAcceptOrThrow, MayThrow, Model
from fairvec_reference import Engine
from fairvec_reference.allowing import stream_assumes
from fairvec_reference.compare import differences
from fairvec_reference.errors import DIVISION_BY_ZERO, Mistake
from fairvec_reference.hashing import Hashing
from fairvec_reference.inputs import Json
from fairvec_reference.mapping import Mapping
from fairvec_reference.ops import LAYERS, answer

MODELLED_OPS = (*LAYERS, "verify")
DIVIDES = {"error": "internal", "message": DIVISION_BY_ZERO}
SETTLING = ("settle", "round")
ONLY_OP = {"commit": "only `commit` gives a commitment", "claims": "only `verify` judges a claim"}
FINDABLE_DIGESTS = 3 * 10**9
"""A seed counts as findable if a search is expected to take no more digests than this: minutes, on one core."""
IDLE_DIGESTS, KEPT_DIGESTS = 64, 16_384
_ABSENT = object()


class _BoundedMapping(Mapping):
    """Models, above all two at once, can reject every word. A draw that would then never end hangs at once."""

    def draw(self, digests: Iterable[bytes], sizes: Iterable[int]) -> Iterator[int]:
        idle = 0

        def counted() -> Iterator[bytes]:
            nonlocal idle
            for digest in digests:
                if (idle := idle + 1) > IDLE_DIGESTS:
                    raise Hangs
                yield digest

        for value in super().draw(counted(), sizes):
            idle = 0
            yield value


_hmac = lru_cache(KEPT_DIGESTS)(hmac.digest)


class _RememberedHashing(Hashing):
    """Most models leave a round's digests as they are."""

    def mac(self, key: bytes, message: bytes) -> bytes:
        return _hmac(key, message, self.hmac_hash) if self.keyed and key else super().mac(key, message)


class Symptom(NamedTuple):
    """Failures that first go wrong in the same field, even with the faults found so far. The first is being tried."""

    field: str
    cases: Sequence[Exchange]
    attempt: Callable[[Model, Exchange], tuple[bool, Any]]
    """Tells whether one more model gives the engine's value of the field, and what it does give."""
    fitted: Sequence[Model]
    """The faults found so far."""

    def limited(self, most: int) -> "Symptom":
        """Give the symptom for which every attempt after so many fails at once."""
        left = iter(range(most))
        return self._replace(attempt=lambda *given: (False, None) if next(left, None) is None else self.attempt(*given))


class Located(NamedTuple):
    """Where the fault lies that is behind some failures."""

    step: str = ""
    """The step, if the answers leave little doubt."""
    suspects: tuple[str, ...] = ()
    """The steps that remain, the likeliest first; an empty name stands for the stream."""
    says: str = ""
    """What the likeliest would have to do."""
    is_whole: bool = False
    """Whether that is plain, and gives all of each answer that was tried."""
    is_exact: bool = False
    """Whether, besides, it would spoil no answer that passed."""


class FaultyEngine:
    """One scheme's engine, which is right except while models are fitted to it. Each kind of game has a subclass."""

    def __init__(self, scheme: Scheme, faults: Iterable[Fault]) -> None:
        self.scheme = scheme
        self.faults = tuple(faults)
        self.engine = Engine(scheme.definition)
        stream = scheme.definition.get("stream", {})
        self.engine.mapping = _BoundedMapping(stream, self.engine.hashing.digest_size)
        templated = self.engine.inputs.templated
        self.engine.hashing = _RememberedHashing(scheme.definition["commitment"], stream, templated)
        self.fields = list(self.engine.fields)
        """The fields of an outcome, each after those that it is worked out from."""
        self.in_place: Sequence[Model] = ()
        """The models that are fitted now."""

    @cached_property
    def models(self) -> list[Model]:
        """Every form of every fault for which the scheme has what it needs."""
        applying = (fault for fault in self.faults if not fault.lacking(self.engine))
        forms = ((fault, form) for fault in applying for form in fault.forms(self.engine))
        return [Model(fault, form, rank) for rank, (fault, form) in enumerate(forms)]

    @property
    def work(self) -> int:
        """The work of its answers so far, in about microseconds; 0 if it does not count that."""
        return 0

    @contextmanager
    def fitted(self, *models: Model) -> Iterator[None]:
        """Give the engine these faults, with nothing remembered, until the block ends."""
        replaced, outer = [], self.in_place
        self.in_place = (*outer, *models)
        try:
            for model in sorted(models, key=lambda one: one.rank):
                if model.form.memory:
                    model.form.memory.clear()
                for owner, name, replace in model.form.patches:
                    replaced.append((owner, name, vars(owner).get(name, _ABSENT)))
                    setattr(owner, name, replace(getattr(owner, name)))
            yield
        finally:
            self.in_place = outer
            for owner, name, kept in reversed(replaced):
                if kept is _ABSENT:
                    delattr(owner, name)
                else:
                    setattr(owner, name, kept)

    def reply(self, op: str, given: Json) -> Json:
        """Answer a request; `vague` marks a reply that stands for any wrong one."""
        garbles = [model.form.garbles for model in self.in_place if model.form.garbles is not None]
        for marks in garbles:
            marks.clear()
        try:
            reply = self.answer(op, given)
        except Hangs:
            return {"error": "timeout"}
        except Accepts:
            return {"output": {}, "vague": True}
        except MayAcceptOrThrow:
            return {"output": {}, "error": "internal", "vague": True}
        except MayThrow:
            return {"error": "internal", "vague": True}
        except Exception as error:  # a faulty part may break any later one, as it would in a real engine
            return DIVIDES if isinstance(error, Mistake) and error.reason == DIVISION_BY_ZERO else {"error": "internal"}
        return reply | {"vague": True} if any(garbles) else reply

    def fails(self, vector: Vector) -> bool:
        """Tell whether the engine, as it is now, fails a vector. What the vector or the scheme allows is no failure."""
        right, op, given = self.scheme.engine, vector.op, vector.input
        reply = self.reply(op, given)
        if isinstance(vector.expect, str) or (vector.may_refuse and reply.get("error") == INVALID_INPUT):
            return reply.get("error") != INVALID_INPUT
        if "output" not in reply or op == "commit":
            return reply.get("output") != vector.expect and not right.allows(op, given, None)
        wrong = differences(right.output_fields(op), vector.expect, reply["output"])
        if all(not one.missing and self.allows(op, given, one.field, one.actual, right=True) for one in wrong):
            return False
        return not stream_assumes(right, op, given)

    def catches(self, model: Model, vectors: Iterable[Vector], most: int | None = None) -> list[Vector]:
        """Send the vectors, in their order, to one engine with the fault, and keep the first so many that it fails."""
        with self.fitted(model):
            return list(islice((one for one in vectors if self.reaches(model, one) and self.fails(one)), most))

    def caught(self, vector: Vector, models: Iterable[Model]) -> list[Model]:
        """Keep the models that one vector catches."""
        return [model for model in models if self.reaches(model, vector) and self.catches(model, [vector])]

    def wrong_situation(self, model: Model) -> Json | None:
        """Find an input of `settle`, among the game's situations, whose outcome a model changes."""
        inputs = ({"values": values, "params": params} for values, params in self.situations())
        with self.fitted(model):
            return next((one for one in inputs if self.reply("settle", one) != self._right("settle", one)), None)

    def _right(self, op: str, given: Json) -> Json:
        return answer(self.scheme.engine, op, given)

    def harmless(self, model: Model) -> str:
        """Say why a model changes no answer in this scheme, if a look at every case that it could change shows that."""
        if model.fault.trigger == "commit" and self.scheme.engine.allows("commit", {}, None):
            return "the scheme only assumes its commitment, so any is allowed"
        if model.fault.trigger == "rules" and self.situations() and self.wrong_situation(model) is None:
            return "it settles every situation of the game as the rules do"
        with self.fitted(model):
            if model.fault.trigger == "edges" and not any(wrong_runs(self.scheme.engine, self.engine)):
                return "it agrees with the scheme on both sides of each boundary"
        return ""

    def beyond_round(self, model: Model) -> str:
        """Say why no findable seed shows a model in a round, as far as the scheme file alone tells."""
        if reason := model.form.beyond_round or ONLY_OP.get(model.fault.trigger):
            return reason
        with self.fitted(model):
            is_edge = model.fault.trigger == "edges"
            chance = wrong_chance(self.scheme.engine, self.engine) if is_edge else model.form.chance
        if chance is None or chance * FINDABLE_DIGESTS >= 1:
            return ""
        if not chance:
            return "no seed that can be found changes an outcome; `map` or `settle` shows it"
        return f"a seed would take about {1 / chance:.0e} digests to find; `map` or `settle` shows it"

    # What a kind of game may add.

    def answer(self, op: str, given: Json) -> Json:
        """Answer a request, or throw as the models make the engine."""
        return answer(self.engine, op, given)

    def situations(self) -> Sequence[tuple[list[int], Json]]:
        """List values and params for every situation that the rules tell apart, if there is such a list."""
        return ()

    def chance(self, given: Json, outcome: Json) -> Fraction:
        """Give the chance that a random round with the params of an input has these fields."""
        raise NotImplementedError

    def reaches(self, model: Model, vector: Vector) -> bool:
        """Tell, more cheaply than by playing it, whether a model might change the answer to a vector."""
        return True

    def allows(self, op: str, given: Json, field: str, value: Any, *, right: bool = False) -> bool:
        """Tell whether the engine as it is now, or the right one, gives a value under another reading of the scheme."""
        return False

    def guesses(self, symptom: Symptom) -> Iterable[Model]:
        """Make up more models that may fit a symptom, such as a constant that is solved for."""
        return ()

    def locate(self, fields: dict[Exchange, str], passes: Sequence[Exchange]) -> Located:
        """Tell what else is at fault in the engine as it is now, given the first wrong field of each failure."""
        return Located()

    def feeds(self, step: str, other: str) -> bool:
        """Tell whether a step is seen only through later ones, of which the other is one."""
        return False

    def source(self, step: str) -> str:
        """Give the text of a step."""
        return ""
