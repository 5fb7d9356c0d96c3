"""One scheme, with a method for each op: seeds, digests, values, outcome, payout."""

from collections.abc import Callable, Sequence
from itertools import cycle
from typing import Any

from fairvec_reference.compare import Field, base_name, differences, same
from fairvec_reference.drawing import FromDigests, FromSeeds, Source
from fairvec_reference.errors import InvalidInput, Mistake, Unsupported
from fairvec_reference.games import GAMES
from fairvec_reference.games.steps import Steps
from fairvec_reference.hashing import NO_SEEDS, Hashing
from fairvec_reference.inputs import MAX_JSON_INTEGER, Inputs, Json, Params, Seeds, read_hex, read_integer
from fairvec_reference.mapping import Mapping
from fairvec_reference.money import Money
from fairvec_reference.shuffle import Shuffle
from fairvec_reference.soundness import check_scheme
from fairvec_reference.steps.program import INPUTS
from fairvec_reference.steps.values import Run

_WRITABLE = ("text", "choice", "integer")
"""The types of param that a template may name."""


class OnDemand(Sequence[int]):
    """A round's values, each slice drawn only when the game reads it."""

    def __init__(self, draw: Callable[[int, list[int]], list[int]], sizes: list[int]) -> None:
        self._draw = draw
        self._sizes = sizes

    def __len__(self) -> int:
        return len(self._sizes)

    def __getitem__(self, at: Any) -> Any:
        if type(at) is slice:
            return self._draw(at.start or 0, self._sizes[at])
        return self._draw(at, [self._sizes[at]])[0]


class Engine:
    """The parts of a scheme, built from its definition, which must already fit the scheme schema."""

    def __init__(self, definition: Json) -> None:
        stream, described = definition.get("stream", {}), definition.get("params", {})
        self.id: str = definition["id"]
        self.definition = definition
        texts = [name for name, one in described.items() if one["type"] in _WRITABLE and "list" not in one]
        self.hashing = hashing = Hashing(definition["commitment"], stream, texts)
        self.mapping = Mapping(stream, hashing.digest_size)
        self.shuffle = Shuffle(stream.get("shuffle", "remove"))
        self.steps = Steps(definition, self.shuffle, self.mapping.largest) if definition["game"] == "steps" else None
        """The game, if its rules are steps. Those draw as they go; any other game is handed all its values."""
        self.game = self.steps or GAMES[definition["game"]](definition["rules"], self.shuffle)
        self.money = Money(definition["money"]) if "money" in definition else None
        check_scheme(definition, hashing, self.mapping, self.game)
        named = {*hashing.stream_names, *hashing.commitment_names, *self.game.reads_inputs}
        params = self.game.params + (self.money.params if self.money else ())
        self.inputs = Inputs([one for one in INPUTS if one in named], params, [one for one in texts if one in named])
        self.fields = self.game.fields | ({"payout": Field("decimal")} if self.money else {})
        self.unordered: tuple[str, ...] = tuple(definition.get("unordered", ()))
        """The list fields whose order means nothing to the game."""
        self.wide = self.game.wide
        """Whether values can pass 2^53 - 1, and so travel as decimal strings."""
        drawn = self.game.draws and not self.game.reads_inputs and not self.game.reads_digests
        self.ops = ("commit", *["digest"] * bool(stream), *["map", "settle"] * drawn, "round", "verify")
        """Those of the six ops that the scheme's layers allow."""

    def blame(self, mistake: Mistake, given: Json) -> Exception:
        """Give what to raise for a mistake in the steps that an input has brought out."""
        return mistake

    def params(self, given: Json) -> Params:
        """Read the params of an input, and check them as far as that takes no draw."""
        params = self.inputs.params(given.get("params", {}))
        try:
            self.game.check(params)
        except Mistake as mistake:
            raise self.blame(mistake, given) from None
        if self.money:
            self.money.check(params)
        return params

    def source(self, seeds: Seeds) -> Source:
        """Open the stream of a round, for steps to draw from."""
        return FromSeeds(self.shuffle, self.game.largest, self.mapping, self.hashing, seeds)

    def trace(self, given: Json) -> Run:
        """Play a round of steps, and give each step's value by its name; `source` holds the draws."""
        assert self.steps
        params, seeds = self.inputs.params(given.get("params", {})), self.inputs.seeds(given)
        try:
            return self.steps.play(self.source(seeds), seeds, params)
        except Mistake as mistake:
            raise self.blame(mistake, given) from None

    def values(self, seeds: Seeds, params: Params) -> Sequence[int]:
        """Draw the values of a round."""
        if self.steps:
            return self.steps.play(self.source(seeds), seeds, params).source.values
        stream, mapping, lowest = self.hashing.opened(seeds), self.mapping, self.game.lowest

        def draw(skipped: int, sizes: list[int]) -> list[int]:
            return [value + lowest for value in mapping.draw(stream(self.hashing.first_cursor + skipped), sizes)]

        sizes = self.game.sizes(params)
        if self.game.skips_draws and not mapping.continuous and not mapping.rejects:
            return OnDemand(draw, sizes)
        return draw(0, sizes)

    def outcome(self, values: Sequence[int], params: Params) -> Json:
        """Settle the values, and pay the stake if there is one."""
        outcome, pays = self.game.settle(values, params)
        if self.money and pays is not None and "stake" in params:
            outcome["payout"] = self.money.payout(pays, params)
        return outcome

    def read_values(self, given: object, sizes: list[int]) -> list[int]:
        """Accept one value in range for each draw."""
        if not isinstance(given, list) or len(given) != len(sizes):
            raise InvalidInput("values", f"must be a list of {len(sizes)}")
        low, values = self.game.lowest, self.unwritten(given)
        return [read_integer("values", one, low, low + size - 1) for one, size in zip(values, sizes, strict=True)]

    def unwritten(self, values: object) -> list[Any]:
        """Undo the strings in which wide values travel."""
        if not isinstance(values, list):
            raise InvalidInput("values", "must be a list")
        return [int(one) if _is_digits(one) else None for one in values] if self.wide else values

    def _offer(self, op: str) -> None:
        if op not in self.ops:
            raise Unsupported(op)

    def judge_commitment(self, server_seed: str, claimed: object, rest: Seeds = NO_SEEDS) -> str:
        """Compare a claimed commitment, whole and in either case."""
        if claimed is None:
            return "not-compared"
        return "match" if same("hex", self.hashing.commitment(server_seed, rest), claimed) else "mismatch"

    def judge_claim(self, outcome: Json, claim: Json) -> str:
        """Compare each claimed field; with none claimed, nothing is compared."""
        for name in claim:
            if base_name(name, self.fields) not in outcome:
                raise InvalidInput(name, f"is not in this round's outcome, which has {', '.join(outcome)}")
        if not claim:
            return "not-compared"
        return "mismatch" if differences(self.fields, claim, outcome) else "match"

    def status(self, commitment: str, claim: str) -> str:
        """Join the two judgements: a right commitment does not vouch for a result."""
        return "mismatch" if commitment == "mismatch" else claim

    def commit(self, given: Json) -> Json:
        """Answer the op `commit`."""
        seeds = self.inputs.committed(given, self.hashing.commitment_names)
        return {"commitment": self.hashing.commitment(seeds.server_seed, seeds)}

    def digest(self, given: Json) -> Json:
        """Answer the op `digest`."""
        self._offer("digest")
        hashing, seeds = self.hashing, self.inputs.seeds(given)
        cursor = read_integer("cursor", given.get("cursor"), 0, MAX_JSON_INTEGER) if hashing.has_cursor else 0
        return {"digest": next(hashing.stream(seeds, cursor)).hex()}

    def map(self, given: Json) -> Json:
        """Answer the op `map`: the round's draws repeat for as long as the digests last."""
        self._offer("map")
        params = self.params(given)
        if not isinstance(given.get("digests"), list):
            raise InvalidInput("digests", "must be a list")
        digests = [read_hex("digests", digest) for digest in given["digests"]]
        if any(len(digest) != self.hashing.digest_size for digest in digests):
            raise InvalidInput("digests", f"must each be {2 * self.hashing.digest_size} hex digits")
        if self.steps:
            try:
                values = self.steps.drawn(FromDigests(self.shuffle, self.game.largest, self.mapping, digests), params)
            except Mistake as mistake:
                raise self.blame(mistake, given) from None
        else:
            values = [one + self.game.lowest for one in self.mapping.draw(digests, cycle(self.game.sizes(params)))]
        return {"values": [str(value) for value in values] if self.wide else values}

    def settle(self, given: Json) -> Json:
        """Answer the op `settle`."""
        self._offer("settle")
        if self.steps:
            params = self.inputs.params(given.get("params", {}))
            try:
                return self.steps.settle(self.unwritten(given.get("values")), params).outcome
            except Mistake as mistake:
                raise self.blame(mistake, given) from None
        params = self.params(given)
        return self.outcome(self.read_values(given.get("values"), self.game.sizes(params)), params)

    def round(self, given: Json) -> Json:
        """Answer the op `round`."""
        if self.steps:
            try:
                return self.steps.outcome(self.trace(given))
            except Mistake as mistake:
                raise self.blame(mistake, given) from None
        params = self.params(given)
        return self.outcome(self.values(self.inputs.seeds(given), params), params)

    def verify(self, given: Json) -> Json:
        """Answer the op `verify`."""
        outcome, claim = self.round(given), given.get("claim", {})
        if not isinstance(claim, dict):
            raise InvalidInput("claim", "must be an object")
        rest = self.inputs.committed(given, self.hashing.commitment_names)
        commitment = self.judge_commitment(given["server_seed"], given.get("commitment"), rest)
        return {"commitment_status": commitment, "status": self.status(commitment, self.judge_claim(outcome, claim))}

    def allows(self, op: str, given: Json, output: Json | None) -> bool:
        """Tell whether an output that differs from the scheme's does so only by what the scheme file assumes.

        Only the fields of `output` are compared. None stands for an engine that refuses the input, or throws.
        """
        from fairvec_reference.allowing import allows

        return allows(self, op, given, output)

    def output_fields(self, op: str) -> dict[str, Field]:
        """Give the types of an op's output; a field not listed is compared as a decimal."""
        if op in ("settle", "round"):
            return self.fields
        if op == "map":
            return {"values": Field("decimal" if self.wide else "integer", 1)}
        return _FIXED_FIELDS.get(op, {})


_FIXED_FIELDS = {
    "commit": {"commitment": Field("hex")},
    "digest": {"digest": Field("hex")},
    "verify": {"commitment_status": Field("text"), "status": Field("text")},
    "ledger": {"paths_sha256": Field("hex"), "settlements_sha256": Field("hex")},
}


def _is_digits(given: object) -> bool:
    return isinstance(given, str) and given.isascii() and given.isdigit() and len(given) <= 160
