"""Test whether the rounds that are kept, skipped or first under their seeds are far from chance (docs/audit.md#chance).

Each round is scored by how rare a value at least as high is: s = -ln P(X >= x), or a cap. For any λ, the product of
e^(λs) / E[e^(λs)] over the rounds of a fair game has mean 1, however each bet follows from the rounds before it and
whenever the player stops. So has the mean of those products over SLOPES, and by Ville's inequality it passes 1/α with a
chance of at most α. No tail is approximated.
"""

import math
import operator
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from itertools import accumulate, chain, islice
from random import Random
from typing import Any, NamedTuple

from fairvec.core.text import plural
from fairvec.games.odds import Staking, pays
from fairvec.history.audit.across.finding import AuditFinding, Example
from fairvec.history.audit.across.nonces import PairNonces, seeds_of
from fairvec.history.audit.judging.verdict import Drawn, FrozenParams
from fairvec.history.audit.statistics.counting import EARLY, WINDOWS, Counting, SchemeCounts, thawed
from fairvec.history.audit.statistics.shaping import chosen_in_play
from fairvec.records.judge import other_rounds
from fairvec_reference import InvalidInput
from fairvec_reference.inputs import Json

FALSE_ALARMS = 1e-6
"""The most often that an honest history is flagged, by all the tests of all its schemes together."""
SKIPPED_BETS = 4
"""No row says what a skipped round's bet was, so it is played with so many of the commonest."""
TESTS = 2 * (len(WINDOWS) + 3 + SKIPPED_BETS) + 3
"""The most tests of one scheme."""
_RISING = [*((2.0**power, math.inf) for power in range(-9, 4)), (4, 1), (4, 2), (4, 4)]
SLOPES = [(sign * slope, cap) for sign in (-1, 1) for slope, cap in _RISING]
"""Those that find low values, and then the same for high ones. A cap on the score finds all wins past some size."""
CONTROLS = 7
FIRST_LOOK, MAX_PLAYED = 128, 4096
"""Rounds that must be played for a test are played in doubling numbers, for as long as they look odd."""


def log_mean(logs: Sequence[float], weights: Iterable[float]) -> float:
    """Give ln Σ w e^x, without overflow."""
    top = max(logs)
    return top + math.log(sum(weight * math.exp(one - top) for one, weight in zip(logs, weights, strict=False)))


class _Scores:
    """The score of each value of a distribution, whose chances are in the rising order of their values."""

    def __init__(self, chances: Mapping[Any, Fraction]) -> None:
        weights = {value: float(chance) for value, chance in chances.items() if float(chance)}
        tails = list(accumulate(reversed(weights.values())))[::-1]
        self.of = {value: -math.log(tail) for value, tail in zip(weights, tails, strict=True)}
        self.offsets = [
            log_mean([slope * min(one, cap) for one in self.of.values()], weights.values()) for slope, cap in SLOPES
        ]
        self.mean = sum(float(value) * weight for value, weight in weights.items())


@dataclass
class _Weight:
    """The weight of evidence in some rounds, as a logarithm for each slope, and the sums of their values."""

    logs: list[float] = field(default_factory=lambda: [0.0] * len(SLOPES))
    rounds: int = 0
    observed: float = 0
    expected: float = 0

    def __add__(self, other: "_Weight") -> "_Weight":
        logs = [*map(operator.add, self.logs, other.logs)]
        return _Weight(logs, self.rounds + other.rounds, self.observed + other.observed, self.expected + other.expected)

    def add(self, scores: _Scores | None, value: Any, times: int = 1) -> None:
        if not scores or (score := scores.of.get(value)) is None:
            return
        parts = zip(self.logs, SLOPES, scores.offsets, strict=True)
        self.logs = [log + times * (slope * min(score, cap) - offset) for log, (slope, cap), offset in parts]
        self.rounds += times
        self.observed += times * float(value)
        self.expected += times * scores.mean

    @property
    def total(self) -> float:
        return log_mean(self.logs, [1 / len(SLOPES)] * len(SLOPES))

    def against(self, other: "_Weight") -> "_Weight":
        """Join the evidence that these rounds lean one way with the evidence that others lean the other way."""
        half = len(SLOPES) // 2
        low, high = (log_mean(part, [1 / half] * half) for part in (other.logs[:half], other.logs[half:]))
        return replace(self, logs=[log + (high if at < half else low) for at, log in enumerate(self.logs)])

    @property
    def is_settled(self) -> bool:
        return self.rounds >= FIRST_LOOK and self.rounds.bit_count() == 1 and self.total < 0


class _Test(NamedTuple):
    kind: str
    weight: _Weight
    by_pay: bool
    rounds: str
    other: tuple[str, _Weight] | None = None


def _first_rounds(runs: Sequence[tuple[PairNonces, range]]) -> Iterator[Json]:
    """Yield the first rounds of each of some runs of nonces. The last may be why the player came back."""
    for pair, run in Random(0).sample(runs, len(runs)):
        seeds = dict(zip(("server_seed", "client_seed"), seeds_of(pair.key), strict=True))
        yield from (seeds | {"nonce": str(nonce)} for nonce in run[:EARLY])


class _Tests:
    """The tests of one scheme."""

    def __init__(self, counting: Counting, counts: SchemeCounts, pairs: Sequence[PairNonces], sampled: bool) -> None:
        self._counting, self._counts, self._sampled = counting, counts, sampled
        self._pairs = (
            [pair for pair in pairs if seeds_of(pair.key)[0]] if "nonce" in counting.engine.inputs.names else []
        )
        self._scores = cache(self._new_scores)
        self._in_play = chosen_in_play(counting, counts.bets)

    def _new_scores(self, params: FrozenParams, by_pay: bool) -> _Scores | None:
        found, _ = self._counting.classes(self._counting.draw_params(params))
        chances: Mapping[Any, Fraction] = dict(enumerate(found.chances.values() if found else ()))
        chances = self._counting.pay_chances(params) if by_pay else chances
        return _Scores(chances) if chances else None

    def _scored(self, drawn: Drawn, by_pay: bool) -> tuple[FrozenParams, Any]:
        return (drawn.params, drawn.pays) if by_pay else (self._counting.draw_params(drawn.params), drawn.result)

    def _counted(self, by_pay: bool) -> list[_Weight]:
        """Weigh the rounds of each window."""
        alike: Counter[tuple[int, FrozenParams, Any]] = Counter()
        for drawn, times in self._counts.drawn.items():
            alike[drawn.window, *self._scored(drawn, by_pay)] += times
        weights = [_Weight() for _ in range(len(WINDOWS) + 1)]
        for (window, params, value), times in alike.items():
            weights[window].add(None if value is None else self._scores(params, by_pay), value, times)
        return weights

    def _played(self, rounds: Iterable[Json], bet: FrozenParams, by_pay: bool) -> _Weight:
        """Play some seeds, all with one bet."""
        counting, weight = self._counting, _Weight()
        params = bet if by_pay else counting.draw_params(bet)
        for seeds in islice(rounds, MAX_PLAYED) if self._scores(params, by_pay) else ():
            played = seeds | {"params": counting.playable(thawed(params))}
            with suppress(InvalidInput):
                own, value = self._scored(counting.drawn(played, counting.engine.round(played)), by_pay)
                weight.add(self._scores(own, by_pay), value)
            if weight.is_settled:
                break
        return weight

    def _controlled(self, rows: Sequence[Json]) -> _Weight:
        """Rank each bet among the same bet under other seeds, which takes no odds: all ranks are equally likely."""
        engine, weight = self._counting.engine, _Weight()
        vary = len({len(row.get("params", {}).get("picks", ())) for row in rows}) > 1
        for row in Random(0).sample(rows, len(rows)):
            params = {name: value for name, value in row.get("params", {}).items() if name not in self._counting.scale}
            if vary and "picks" in params:  # the first is made before anything is shown
                params["picks"] = params["picks"][:1]
            given = row | {"params": self._counting.playable(params)}
            with suppress(InvalidInput):
                checked = self._counting.unstaked(params)
                outcomes = [engine.round(given), *other_rounds(engine, given, CONTROLS)]
                paid = [one for outcome in outcomes if (one := pays(engine, outcome, checked)) is not None]
                if len(paid) > CONTROLS:
                    weight.add(_Scores({one: Fraction(paid.count(one), len(paid)) for one in sorted(paid)}), paid[0])
            if weight.is_settled:
                break
        return weight

    def each(self, missing: Iterable[Json]) -> Iterator[_Test]:
        """Make every test. Where rounds are shared, a bet can be changed in play, so only their results are tested."""
        counts, has_nonce = self._counts, "nonce" in self._counting.engine.inputs.names
        priced = has_nonce and bool(counts.bets) and bool(self._scores(next(iter(counts.bets)), True))
        exact = priced and not self._in_play
        gaps = [(pair, gap) for pair in self._pairs for gap in pair.gaps()]
        late = [(pair, range(pair.runs[0].start, 2**64)) for pair in self._pairs if pair.runs[0].start > EARLY]
        bets = [bet for bet, _ in counts.bets.most_common(SKIPPED_BETS)] or [counts.drawn.most_common(1)[0][0].params]
        for by_pay in (False, True)[: 1 + priced]:
            windows = self._counted(by_pay) if exact or not by_pay else []
            kept = sum(windows, _Weight())
            yield _Test("rounds-odd", kept, by_pay, "in the history")
            for at, nonce in enumerate(WINDOWS if kept.rounds and has_nonce else (), 1):
                later = "after those", sum(windows[at:], _Weight())
                yield _Test("seeds-picked", sum(windows[:at], _Weight()), by_pay, f"up to nonce {nonce}", later)
            first = self._played(_first_rounds(late), bets[0], by_pay)
            yield _Test("seeds-picked", first, by_pay, "that come first under their seeds")
            for bet in bets if by_pay else bets[:1]:
                skipped = self._played(chain(_first_rounds(gaps), missing), bet, by_pay)
                for weight in (skipped, skipped.against(kept)) if skipped.rounds else ():
                    yield _Test("rounds-skipped", weight, by_pay, "that are skipped", ("in the history", kept))
        all_exact = exact and counts.bets.total() == counts.bet_rounds
        if self._sampled and has_nonce and counts.bet_rounds and not all_exact and self._in_play <= {"picks"}:
            sampled = self._controlled([*counts.early, *counts.later])
            yield _Test("rounds-odd", sampled, True, "that were sampled")
            early = self._controlled(counts.early)
            yield _Test("seeds-picked", early, True, f"up to nonce {EARLY}", ("that were sampled from all", sampled))


def _described(rounds: str, weight: _Weight, by_pay: bool, staking: Staking) -> str:
    subject = f"The {plural(weight.rounds, 'round')} {rounds}"
    if by_pay:
        paid, due = weight.observed / weight.rounds, weight.expected / weight.rounds
        if staking is Staking.UNKNOWN:
            return f"{subject} pay {paid:,.2f} on average, where chance gives {due:,.2f}."
        return f"{subject} pay back {paid:.1%} of their stakes, where chance gives {due:.1%}."
    lean = "lower than" if weight.observed < weight.expected else "higher than"
    return f"{subject} have results {lean if weight.total > math.log(100) else 'much as'} chance gives."


_TITLES = {
    "rounds-odd": ("Rounds of {} that are far from chance", "Bets may have been left out, or the seeds picked."),
    "rounds-skipped": ("Skipped rounds of {} that are far from chance", "Bets may have been left out by their result."),
    "seeds-picked": (
        "First rounds of {} that are far from chance",
        "The server seeds may have been picked for their first results, which takes knowing the client seed.",
    ),
}


def far_from_chance(
    counting: Counting,
    counts: SchemeCounts,
    pairs: Sequence[PairNonces],
    missing: Iterable[Json],
    schemes: int,
    sampled: bool,
) -> list[AuditFinding] | None:
    """Give the strongest test of one of so many `schemes`, if it is past doubt; or None if no test can be made.

    `missing` has the games that a chain skips. `sampled` says whether the sample of matching rows stands for all.
    """
    tests = [test for test in _Tests(counting, counts, pairs, sampled).each(missing) if test.weight.rounds]
    if not tests:
        return None
    strongest = max(tests, key=lambda test: test.weight.total + test.by_pay / 100)
    if strongest.weight.total < math.log(TESTS * schemes / FALSE_ALARMS):
        return []
    title, meaning = _TITLES[strongest.kind]
    parts = chain([(strongest.rounds, strongest.weight)], filter(None, [strongest.other]))
    facts = [
        _described(rounds, weight, strongest.by_pay, counting.staking) for rounds, weight in parts if weight.rounds
    ]
    rare = "Honest play strays so far in under one history in a million."
    settle = "This is no proof. Ask for every bet under these seeds, and for when each commitment was published."
    places = [Example(pair.line, "this pair skips nonces") for pair in pairs if pair.gaps()][:5]
    examples = tuple(places) if strongest.kind == "rounds-skipped" else ()
    advice = " ".join((*facts, rare, meaning, settle))
    return [
        AuditFinding(
            strongest.kind, "incomplete", title.format(counting.engine.id), strongest.weight.rounds, examples, advice
        )
    ]
