"""The one judge of a recorded round, for `verify`, `audit` and `schemes identify` (docs/verify.md#what-matches)."""

import ast
import hashlib
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from fairvec.records.columns.cells import leaves
from fairvec_reference import Engine, InvalidInput
from fairvec_reference.compare import base_name, same
from fairvec_reference.decimals import rounded
from fairvec_reference.inputs import Json, Seeds
from fairvec_reference.steps.functions import ROUNDINGS

NOISE = Fraction(1, 2**50)
"""A few units in the last place of a double, as a share of it."""
DOUBLE_DIGITS = 15
"""The significant digits that every double, and so every spreadsheet, keeps."""
BEYOND_NOISE = Fraction(2, 10 ** (DOUBLE_DIGITS - 1))
SAMPLED_ROUNDS = 64
_REMEMBERED = 4096
_LARGE_STAKE = str(10**9)


class Agreement(StrEnum):
    """How one claim stands to what the seeds give."""

    SAME = "match"
    START = "match in part"
    """It is the start of the list, as a player sees it."""
    DIFFERENT = "mismatch"
    OPEN = "open"
    """It differs, but only by what the scheme file assumes."""
    INEXACT = "inexact"
    """It holds only some of the value: the digits that a double keeps, or some items of a set."""
    EMPTY = "empty"
    UNKNOWN = "unknown"
    """The round lacks a param that it needs."""


AGREEING = frozenset((Agreement.SAME, Agreement.START))


class RecordedRound(NamedTuple):
    """A round as someone recorded it."""

    input: Json
    """As the op `round` takes it."""
    claim: Json
    """Its results, typed by `columns.cells.read_claim`. None is an empty cell."""
    commitment: str | None = None
    """In lower-case hex. The empty text is an empty cell."""


class Judgement(NamedTuple):
    """What the seeds give, and how the commitment and each claim stand to that."""

    status: Literal["match", "mismatch", "not-compared"]
    outcome: Json
    commitment: str | None
    """None if it takes a salt that is not given."""
    agreements: dict[str, Agreement]
    gives_key_away: bool
    """Whether the commitment is the HMAC's key, and either it or a result shows that the seed is the right one."""

    def named(self, *agreements: Agreement) -> list[str]:
        """Name the claims that stand so."""
        return [name for name, agreement in self.agreements.items() if agreement in agreements]


def _mapped(value: Any, change: Any) -> Any:
    return [_mapped(one, change) for one in value] if isinstance(value, list) else change(value)


def _in_order(value: Any) -> Any:
    """Sort the innermost lists."""
    if not isinstance(value, list):
        return value
    return [_in_order(one) for one in value] if value and isinstance(value[0], list) else sorted(value, key=str)


def _digits(number: str) -> int:
    return len(number.replace(".", "").strip("-0"))


def _as_doubles_keep(number: str) -> list[Decimal]:
    """List what a double, or a spreadsheet, leaves of a long number."""
    double = float(number)
    return [Decimal(repr(double)), *(Decimal(f"{double:.{DOUBLE_DIGITS + more}g}") for more in range(3))]


def _places(number: str) -> int:
    return len(number.partition(".")[2].rstrip("0"))


def other_rounds(engine: Engine, given: Json, count: int) -> Iterator[Json]:
    """Play a bet under other server seeds, the same each time, and yield each outcome that is not refused."""
    for number in range(count):
        seed = hashlib.sha256(f"{number} {given.get('nonce')} {given['server_seed']}".encode()).hexdigest()
        with suppress(InvalidInput):
            yield engine.round(given | {"server_seed": seed})


class Judge:
    """The judge of one scheme's rounds. It knows no game: what it must know of a field, it learns by playing."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._samples: dict[str, list[Any]] = {}
        self._committed = lru_cache(_REMEMBERED)(self._commit)
        self.assumed_places = lru_cache(None)(self._assumed_places)

    def _commit(self, seeds: Seeds) -> tuple[str | None, bool]:
        hashing = self.engine.hashing
        try:
            return hashing.commitment(seeds.server_seed, seeds), hashing.commitment_is_key(seeds)
        except InvalidInput as fault:
            if fault.name not in self.engine.inputs.known:
                raise
            return None, False

    def commitment(self, given: Json) -> tuple[str | None, bool]:
        """Give the commitment of an input's seed, and whether it is the HMAC's key."""
        engine = self.engine
        names = engine.inputs.names if "nonce" in engine.hashing.commitment_names else ("client_seed",)
        return self._committed(engine.inputs.committed(given, {*names} & {*engine.inputs.names}))

    def _calls(self, field: str) -> Iterator[tuple[str, list[ast.expr]]]:
        """Yield the functions that a field's own step calls, the outermost first."""
        step = self.engine.steps and self.engine.steps.program.named.get(field)
        calls = (node for node in ast.walk(step.tree) if isinstance(node, ast.Call)) if step else ()
        return ((ast.unparse(call.func), call.args) for call in calls)

    def _assumed_places(self, field: str) -> int | None:
        """Give the places to which a number is floored, if no source says that it is."""
        places = next((ast.unparse(given[1]) for name, given in self._calls(field) if name == "rounded"), "")
        return int(places) if places.isdecimal() and self.engine.fields[field] == ("decimal", 0) else None

    def rests_on_stake(self, field: str) -> bool:
        """Tell whether a result that needs no stake may yet be another for a large one."""
        step = self.engine.steps and self.engine.steps.program.named.get(field)
        return bool(step and "stake" in step.rests_on - step.needs)

    def _sample(self, field: str, given: Json) -> list[Any]:
        """List the values that a field takes in other rounds with no stake, of which money has none."""
        if field not in self._samples:
            params = {name: value for name, value in given.get("params", {}).items() if name != "stake"}
            outcomes = other_rounds(self.engine, given | {"params": params}, SAMPLED_ROUNDS)
            self._samples[field] = [one for outcome in outcomes for one in leaves(outcome.get(field, []))]
        return self._samples[field]

    def drawn_rounding(self, field: str, given: Json) -> tuple[str, int] | None:
        """Give what rounds a drawn result last, and to how many places. None for money, or a pay table's entry."""
        sample = {one for one in self._sample(field, given) if one is not None} if field != "payout" else set()
        if 2 * len(sample) <= SAMPLED_ROUNDS:
            return None
        # A draw that is only scaled has been floored.
        return next((name for name, _ in self._calls(field) if name in ROUNDINGS), "floor"), max(map(_places, sample))

    def _number(self, field: str, claimed: str, computed: str, given: Json) -> Agreement:
        claim, value = Fraction(Decimal(claimed)), Fraction(Decimal(computed))
        if abs(claim - value) >= 1:
            return Agreement.DIFFERENT
        sample = [] if field == "payout" else [one for one in self._sample(field, given) if one is not None]
        if sample and abs(claim - value) <= NOISE * abs(value) and _digits(claimed) <= DOUBLE_DIGITS + 2:
            return Agreement.SAME
        if _digits(claimed) < _digits(computed) and Decimal(claimed) in _as_doubles_keep(computed):
            return Agreement.INEXACT
        # The stake has been through the same double as the payout, so what is computed from it is off too.
        is_cut = DOUBLE_DIGITS - 2 <= _digits(claimed) <= DOUBLE_DIGITS + 2 < _digits(computed)
        if field == "payout" and is_cut and abs(claim - value) * 10 ** (DOUBLE_DIGITS - 1) <= abs(value):
            return Agreement.INEXACT
        drawn, without_noise = self.drawn_rounding(field, given), Fraction(f"{Decimal(claimed):.{DOUBLE_DIGITS}g}")
        if drawn and rounded(without_noise, max(drawn[1], _places(computed)), ROUNDINGS[drawn[0]]) == value:
            return Agreement.SAME
        return Agreement.DIFFERENT

    def respelled(self, field: str, claimed: Any, computed: Any, given: Json) -> Any:
        """Spell claimed labels as the outcome does, unless the scheme has another label that is spelled so."""
        spelled = {one.lower(): one for one in leaves(computed) if isinstance(one, str)}

        def spelling(label: Any) -> Any:
            other = spelled.get(label.lower(), label) if isinstance(label, str) else label
            return label if other == label or label in self._sample(field, given) else other

        return _mapped(claimed, spelling)

    def compare(self, name: str, claimed: Any, outcome: Json, given: Json) -> Agreement:
        """Compare one claim with an outcome of the input `given`, leaving aside what the scheme assumes."""
        engine = self.engine
        field = base_name(name, engine.fields)
        if field not in outcome:
            return Agreement.UNKNOWN
        computed, (kind, depth) = outcome[field], engine.fields[field]
        if claimed is None:
            return Agreement.SAME if computed in (None, [], "") else Agreement.EMPTY
        if same(kind, computed, claimed):
            return Agreement.SAME
        if computed is None:
            is_nothing = claimed == [] or str(claimed).lower() in ("none", "-", "n/a")
            return Agreement.SAME if is_nothing else Agreement.DIFFERENT
        if kind == "decimal" and not depth:
            return self._number(field, claimed, computed, given)
        claimed = self.respelled(field, claimed, computed, given) if kind == "text" else claimed
        if kind == "text" and depth == 1 and claimed == ["".join(map(str, computed))]:  # as a slot shows its reels
            return Agreement.SAME
        if is_set := name != field or field in engine.unordered:
            claimed, computed = _in_order(claimed), _in_order(computed)
        if same(kind, computed, claimed):
            return Agreement.SAME
        if not depth or not claimed or len(claimed) >= len(computed):
            return Agreement.DIFFERENT
        if is_set and depth == 1:
            is_part = name == field and len(set(claimed)) == len(claimed) and set(claimed) <= set(computed)
            return Agreement.INEXACT if is_part else Agreement.DIFFERENT
        return Agreement.START if same(kind, computed[: len(claimed)], claimed) else Agreement.DIFFERENT

    def _commitment_agreement(self, recorded: RecordedRound, commitment: str | None) -> Agreement:
        if recorded.commitment == commitment:
            return Agreement.SAME
        if not recorded.commitment or commitment is None:
            return Agreement.UNKNOWN if recorded.commitment else Agreement.EMPTY
        is_open = self.engine.allows("commit", recorded.input, {"commitment": recorded.commitment})
        return Agreement.OPEN if is_open else Agreement.DIFFERENT

    def _allowed(self, given: Json, differing: Json) -> list[str]:
        """Name the claims that differ only by what is assumed. If each needs another reading, all are wrong."""
        if self.engine.allows("round", given, differing):
            return list(differing)
        each = differing.items() if len(differing) > 1 else ()
        alone = [name for name, claimed in each if self.engine.allows("round", given, {name: claimed})]
        return alone if len(alone) < len(differing) else []

    def _is_unrounded(self, name: str, claimed: Any, outcome: Json) -> bool:
        """Tell whether a claim that the scheme allows is its own figure, as a double holds that before any rounding."""
        if name not in outcome or (places := self.assumed_places(name)) is None or outcome[name] is None:
            return False
        claim, value = Fraction(Decimal(claimed)), Fraction(Decimal(outcome[name]))
        return rounded(claim, places, "floor") == value or abs(claim - value) <= BEYOND_NOISE * value

    def _excused(self, given: Json, differing: Json, outcome: Json) -> dict[str, Agreement]:
        """Give the claims that differ and are no proof."""
        excused, params = dict[str, Agreement](), given.get("params", {})
        if "stake" not in params and any(map(self.rests_on_stake, differing)):
            large = given | {"params": params | {"stake": _LARGE_STAKE}}
            excused = dict.fromkeys(self._allowed(large, differing), Agreement.UNKNOWN)
        for name in self._allowed(given, differing):
            excused[name] = Agreement.SAME if self._is_unrounded(name, differing[name], outcome) else Agreement.OPEN
        return excused

    def judge(self, recorded: RecordedRound) -> Judgement:
        """Play a round and judge all that is recorded of it. Raises InvalidInput if it cannot be played."""
        given, claim, _ = recorded
        outcome, (commitment, is_key) = self.engine.round(given), self.commitment(given)
        agreements = {}
        if recorded.commitment is not None:
            agreements["commitment"] = self._commitment_agreement(recorded, commitment)
        # An empty cell can claim a null, but a row of nothing but empty cells claims nothing.
        claims = any(value is not None for value in claim.values())
        differing = {}
        for name, claimed in claim.items() if claims else ():
            agreement = self.compare(name, claimed, outcome, given)
            if claimed is not None or agreement != Agreement.UNKNOWN:
                agreements[name] = agreement
            if agreement == Agreement.DIFFERENT:
                differing[name] = claimed
        agreements |= self._excused(given, differing, outcome) if differing else {}
        found = set(agreements.values())
        status: Any = "match" if claims and found <= AGREEING else "not-compared"
        is_right_seed = recorded.commitment == commitment if recorded.commitment else status == "match"
        status = "mismatch" if Agreement.DIFFERENT in found else status
        return Judgement(status, outcome, commitment, agreements, is_key and is_right_seed)

    def lacking(self, name: str, given: Json) -> list[str]:
        """Name the params that a claim needs, and that an input does not give."""
        engine = self.engine
        step = engine.steps and engine.steps.program.named.get(base_name(name, engine.fields))
        absent = engine.inputs.known.keys() - engine.params(given).keys()
        needed = absent & (step.needs if step else {"stake", *engine.inputs.templated})
        return sorted(needed or absent & {"stake"} or absent)

    def doubt(self, name: str, recorded: RecordedRound, judgement: Judgement) -> str:
        """Say why a claim is neither a match nor a mismatch, and what would settle it."""
        engine, agreement = self.engine, judgement.agreements[name]
        if agreement == Agreement.EMPTY:
            return f"{name} is empty"
        if agreement == Agreement.UNKNOWN:
            return f"{name} cannot be checked: there is no {' or '.join(self.lacking(name, recorded.input))}"
        claimed = recorded.claim.get(name, recorded.commitment)
        computed = judgement.outcome.get(base_name(name, engine.fields), judgement.commitment)
        if agreement == Agreement.INEXACT:
            return f"{name} is {claimed}, which is only a part of {computed}; only the whole value can be compared"
        return f"{name} is {claimed} and the scheme gives {computed}, by a rule that it only assumes"
