"""A search for vectors: the faults that no round has caught yet, what was found, and the effort that is left."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from math import inf
from typing import TypeVar

from fairvec.bulk.seeking.scanning import is_fast
from fairvec.bulk.seeking.search import SeedSearch
from fairvec.bulk.seeking.space import Sought
from fairvec.core.parallel import cores
from fairvec.core.schemes.catalogue import salt_of
from fairvec.core.vectors.building import build, is_usable
from fairvec.core.vectors.fresh import fresh_rounds
from fairvec.core.vectors.model import INVALID_INPUT, Origin, Vector
from fairvec.core.vectors.ordinary import ordinary_input, usual_params
from fairvec.faults.catalogue import STREAM_FAULTS
from fairvec.faults.faulty import FaultyEngine
from fairvec.faults.model import Model
from fairvec.faults.scoring import catching
from fairvec_reference import InvalidInput
from fairvec_reference.inputs import Json
from fairvec_reference.ops import answer
from fairvec_reference.steps.values import MAX_WORK, Run

Key = TypeVar("Key")

OF_WORDS = ("edges", "rejections")
"""The triggers of the faults that only certain words show."""
ODD_INPUT = re.compile("/(server-seed|client-seed|nonce|repeat)/")
EFFORT = 20_000_000
"""The default. It is counted, not timed, so that every machine finds the same; a unit is about a microsecond."""
A_DIGEST, A_DIGEST_OF_A_NEW_SEED = 2, 10
"""What a scan costs without the extra."""
WITH_THE_EXTRA = 1 / 12


def is_mutant(model: Model) -> bool:
    """Tell a mutant of steps from a fault that is modelled by hand."""
    return bool(model.form.says) and model.fault not in STREAM_FAULTS


class Hunt:
    """`live` are the models that no round has caught."""

    def __init__(self, faulty: FaultyEngine, models: Sequence[Model], effort: float = 1) -> None:
        self.faulty, self.scheme, self.effort = faulty, faulty.scheme, effort
        self.live = list(models)
        self.rarity: dict[Model, Sought] = {}
        """For a model that takes a rare round, the search that would find one."""
        self.reached: list[Model] = []
        """The models that the last request might have caught."""
        self.hopeless: set[Model] = set()
        """The mutants that only a very long run of chosen draws has caught."""
        self.undertried: set[Model] = set()
        """The mutants that few rounds had reached when the effort for them ran out."""
        self.held: list[Vector] = []
        self.found: list[Vector] = []
        self.mistakes: dict[int, str] = {}
        """Mistakes in the steps that odd params or draws brought out, by line."""
        self.left = EFFORT * effort
        engine, params = self.scheme.engine, usual_params(self.scheme.engine)
        self.a_round = 100
        with suppress(InvalidInput):
            if engine.steps:
                self.played(engine.trace(ordinary_input(engine, "effort", params)))
        self._mined: dict[Model, Sought] = {}

    def spend(self, effort: float) -> None:
        """Count effort."""
        self.left -= effort

    def played(self, run: Run) -> None:
        """Count the effort of a round of steps, which is also about what it costs to try a model on it."""
        self.a_round = 40 + (MAX_WORK - run.work) // 4 + 3 * len(run.source.values)
        self.spend(30 + self.a_round)

    def _cost(self, before: int, rounds: float) -> float:
        """Give the effort of trying models on so many rounds, which is less where they played only a part."""
        return min(self.a_round * rounds, self.faulty.work - before + 100 * rounds if self.faulty.work else inf)

    def caught(self, op: str, given: Json, models: Sequence[Model], output: Json | None = None) -> list[Model]:
        """List those of the models that a request catches. Its `output` may be known already."""
        if not models:
            return []
        expect = output or answer(self.scheme.engine, op, given).get("output", INVALID_INPUT)
        vector = Vector("", self.scheme.id, op, given, expect, "")
        reached = self.reached = [model for model in models if self.faulty.reaches(model, vector)]
        before, caught = self.faulty.work, self.faulty.caught(vector, reached)
        self.spend(self.a_round * 3 + self._cost(before, 1 + len(reached) + 3 * len(caught)))
        return caught

    def hold(self, vectors: Sequence[Vector]) -> None:
        """Take account of vectors that the suite has."""
        self.held += vectors
        rounds = [one for one in vectors if one.op == "round"]
        # To a mutant an odd seed is one more ordinary round.
        plain = [one for one in rounds if self.scheme.engine.game.reads_inputs or not ODD_INPUT.search(one.id)][::-1]
        likely = rounds[::-1]
        self.live = [
            one
            for one in self.live
            if not self._is_caught(one, plain if is_mutant(one) else likely if one.form.memory is None else [*rounds])
        ]

    def usual_rounds(self) -> list[Vector]:
        """List the suite's rounds that any engine plays: none that it may refuse, or with a salt not its chain's."""
        salt = salt_of(self.scheme.engine).items()
        return [one for one in self.held if one.op == "round" and not one.may_refuse and salt <= one.input.items()]

    def is_shown(self, model: Model) -> bool:
        """Tell whether a vector of another op than `round` catches a model."""
        return bool(self.faulty.catches(model, (one for one in reversed(self.held) if one.op != "round"), 1))

    def _is_caught(self, model: Model, vectors: list[Vector]) -> bool:
        """Try the vectors, and move one that catches the model to the front, since it may well catch the next."""
        before, found = self.faulty.work, self.faulty.catches(model, vectors, 1)
        tried = takewhile(lambda one: not found or one is not found[0], vectors)
        self.spend(20 + self._cost(before, sum(self.faulty.reaches(model, one) for one in tried) / 2))
        vectors[:] = found + [one for one in vectors if one is not found[0]] if found else vectors
        return bool(found)

    def keep(self, case: str, op: str, given: Json, why: str, origin: Origin = "constructed") -> None:
        """Add a vector, unless the suite has its input or its answer is the kit's invention."""
        taken, name = {one.id for one in self.held}, f"{self.scheme.id}/{case}"
        number = next(at for at in range(1, len(taken) + 2) if f"{name}.{at}" not in taken)
        vector = build(self.scheme, f"{case}.{number}", op, given, why, origin=origin)
        if is_usable(self.scheme.engine, vector) and all(one.input != given or one.op != op for one in self.held):
            self.spend(self.a_round * 4)
            self.found.append(vector)
            self.hold([vector])

    def witness(self, model: Model, op: str, given: Json, origin: Origin = "constructed") -> None:
        """Add a vector that catches a model."""
        if model in self.live:
            self.keep(f"witness/{model.fault.id}", op, given, catching(model), origin)

    def holds(self, case: str) -> bool:
        """Tell whether the suite has a vector of a case."""
        return any(one.id.startswith(f"{self.scheme.id}/{case}.") for one in self.held)

    def mine_live(self, share: float) -> None:
        """Mine a round for each live model whose `rarity` is known, unless that was tried before."""
        sought = {one: self.rarity[one] for one in self.live if self.rarity.get(one) is not self._mined.get(one)}
        # A scan pays for itself only once, so it waits until the effort has no other use.
        sought = {one: rare for one, rare in sought.items() if share > 0.8 or rare.rounds * 10 < self.left * share}
        self._mined |= sought
        for model, given in self.mine(sought, share):
            self.witness(model, "round", given, "mined")
            for dead in sought.keys() - set(self.live):
                del sought[dead]

    def try_rounds(self, inputs: Iterable[Json], models: Sequence[Model], share: float) -> None:
        """Keep those of the rounds that catch one of the models, within a share of the effort that is left."""
        floor = self.left * (1 - share)
        for given in inputs:
            if self.left < floor or not (models := [one for one in models if one in self.live]):
                return
            for model in self.caught("round", given, models):
                self.witness(model, "round", given)

    def try_situations(self) -> None:
        """Catch the faults of a game's rules in fresh rounds, or else in one of its situations."""
        models = [one for one in self.live if one.fault.trigger in ("rules", "stakes")]
        self.try_rounds(fresh_rounds(self.scheme.engine, 1), models, 0.3)
        for model in models:
            if not self.is_shown(model) and (given := self.faulty.wrong_situation(model)):
                self.witness(model, "settle", given)

    def mine(self, sought: dict[Key, Sought], share: float) -> Iterator[tuple[Key, Json]]:
        """Search seeds for all that is likely to turn up within a share of the effort that is left."""
        floor, waiting = self.left * (1 - share), sorted(sought.items(), key=lambda pair: pair[1].work)
        while waiting:
            key, first = waiting[0]
            sharing = (
                {key: first} if first.words is None else {at: one for at, one in waiting if one.scan == first.scan}
            )
            waiting = [pair for pair in waiting if pair[0] not in sharing]
            price: float = A_DIGEST if first.space.nonces(first.engine) > 1 else A_DIGEST_OF_A_NEW_SEED
            price *= WITH_THE_EXTRA if is_fast(first) else 1
            most = int((self.left - floor) / (first.price if first.words is None else price))
            if sharing := {key: one for key, one in sharing.items() if one.rounds <= most and key in sought}:
                most = min(most, int(10 * max(one.rounds for one in sharing.values())))
                search = SeedSearch(sharing, dict.fromkeys(sharing, 0), cores(), most)
                yield from search.hits(lambda: self.left > floor)
                self.spend(0 if first.words is None else price * search.digests)
