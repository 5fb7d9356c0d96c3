"""Find the models that, together, give an engine's wrong answers in one op and spoil none of its right ones."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, islice, takewhile
from typing import Any

from fairvec.core.words import spread
from fairvec.faults.cause import Exchange
from fairvec.faults.evidence import WHOLE, Evidence
from fairvec.faults.faulty import MODELLED_OPS, Symptom
from fairvec.faults.findings import Findings
from fairvec.faults.model import Model, Models
from fairvec.faults.other_schemes import other_schemes
from fairvec.faults.ranking import SAMPLE, Candidate, Ranking
from fairvec.faults.significance import is_lucky

MOST_PROBES = 24
MOST_IN_VAIN, MOST_GUESSED_IN_VAIN = 6, 2
"""Of the failures of one kind, how many are tried to no end: with the listed models, and with made-up ones too."""
GENERAL = 0.9
FEWEST_TIED = 8
"""With fewer failures, two steps may fit alike by luck."""
MOST_WORK = 6_000_000
"""Of a whole diagnosis. After so much, nothing more is made up, and the listed models are tried only while they fit."""
PAIR_DRAWS = 40_000
"""How much work goes into pairs of which neither half shows alone, counted in draws."""
_ROUND = {"rounds", "seeds", "nonces", "repeats", "edges", "rejections", "rules", "stakes", "refusals"}
IDLE_TRIGGERS = {op: {"claims", "commit"} for op in MODELLED_OPS} | {"commit": {"claims"}, "verify": _ROUND}
"""The faults not to try in each op. Any fault of a round makes a right claim a mismatch, which so is no evidence."""
NO_ANSWERS = ("unsupported", "bad-reply", "no-reply")


def _oddness(case: Exchange) -> int:
    """Guess how many faults of the inputs a request sets off."""
    seeds = "".join(str(case.input.get(name, "")) for name in ("server_seed", "client_seed"))
    is_odd = not (seeds.isascii() and seeds.isalnum())
    return is_odd + (len(str(case.input.get("nonce", ""))) > 3) + len(str(case.input)) // 128


def symptom_of(evidence: Evidence, base: Models, cases: list[Exchange]) -> Symptom:
    """Describe failures of one kind to the game."""
    field = evidence.wrong_field(base, cases[0]) or WHOLE

    def attempt(model: Model, case: Exchange) -> tuple[bool, Any]:
        models = (*base, model)
        return evidence.depth(models, case) > evidence.depth(base, case), evidence.value(models, case, field)

    return Symptom(field, cases, attempt, base)


class Search:
    """Takes one failure at a time, tries models on its first wrong field, and keeps the one that gives the most."""

    def __init__(self, findings: Findings) -> None:
        self.findings, self.evidence, self.op = findings, findings.evidence, findings.op
        self._paired = False

    @property
    def found(self) -> Models:
        """The models found so far."""
        return self.findings.found

    def _may_go_on(self, _: object = None) -> bool:
        return self.evidence.faulty.work < MOST_WORK

    def _patience(self, alike: list[Exchange]) -> int:
        """Say how many failures of a kind to try. Where nearly every answer is wrong, one is as good as another."""
        is_general = len(alike) > GENERAL * sum(case.is_answered for case in self.evidence.ops[self.op]) > SAMPLE
        return min(MOST_GUESSED_IN_VAIN if is_general else MOST_IN_VAIN, len(alike))

    def run(self) -> None:
        """Explain what can be explained."""
        tried: list[Exchange] = []
        before: Models | None = None
        while self.op in MODELLED_OPS and len(tried) < MOST_PROBES and (self._may_go_on() or self.found != before):
            before = self.found
            kinds: dict[object, list[Exchange]] = {}
            for case in self.findings.ranking.open:
                if case.reply.get("error") not in NO_ANSWERS:
                    kinds.setdefault(self.evidence.kind(self.found, case), []).append(case)
            vain = {kind: sum(case in tried for case in cases) for kind, cases in kinds.items()}
            untried = [kind for kind in kinds if vain[kind] < self._patience(kinds[kind])]
            if not untried:
                return
            kind = min(untried, key=lambda one: (vain[one], -len(kinds[one])))
            cases = [case for case in kinds[kind] if case not in tried]
            start = len(cases) * vain[kind] * 2 // 5 % len(cases)
            tried.append(min(spread(cases[start : start + len(cases) // 4 + 1], SAMPLE), key=_oddness))
            if not self.findings.reform(tried[-1]):
                self._explain(tried[-1], kinds[kind], is_thorough=vain[kind] < MOST_GUESSED_IN_VAIN)

    def _changing(self, models: Iterable[Model], probe: Exchange) -> dict[Models, Any]:
        """Give the reply of each model that changes the one so far."""
        trial, found = self.evidence.trial, self.found
        replies = {(model,): trial((*found, model), probe).reply for model in models if model not in found}
        return {added: reply for added, reply in replies.items() if reply != trial(found, probe).reply}

    def _explain(self, probe: Exchange, alike: list[Exchange], *, is_thorough: bool) -> None:
        faulty, ranking = self.evidence.faulty, self.findings.ranking
        idle = IDLE_TRIGGERS[self.op] | ({"seeds", "nonces"} if self.evidence.depth(self.found, probe) else set())
        listed = (model for model in faulty.models if model.fault.trigger not in idle and not model.form.cell)
        replies = self._changing(listed, probe)
        exact = [added for added, reply in replies.items() if not reply.get("vague")]
        best = ranking.best(exact, probe)
        symptom = symptom_of(self.evidence, self.found, [probe, *(case for case in alike if case is not probe)])
        for more in (faulty.guesses, self._other_schemes) if is_thorough and probe.is_answered else ():
            if self._may_go_on() and (not best or self._leaves_some(best[0], alike)):
                best = ranking.best(((model,) for model in takewhile(self._may_go_on, more(symptom))), probe, best)
        # A model that would only steer the engine into another's garbling gives no answer of its own.
        vague = [one for one in replies if one not in exact and self.evidence.trial(one, probe).reply.get("vague")]
        vague += [one for one in replies if one not in exact and one[0].fault.trigger == "refusals"]
        if self._accept(best, probe, replies) or self._accept(ranking.best(vague, probe), probe, replies):
            return
        if probe.is_answered and not self._paired and self.op != "verify" and self._may_go_on():
            self._paired = True
            pairs = list(self._pairs(exact, probe, alike))
            self._accept(ranking.best(pairs, probe), probe, len(pairs))

    def _leaves_some(self, best: Candidate, alike: list[Exchange]) -> bool:
        """Tell whether there are failures left that another model might give too, or this one's in a later field."""
        cases = self.findings.ranking.open if best.added[0].form.step else alike
        return any(self.evidence.wrong_field(self.found + best.added, case) is not None for case in cases)

    def _other_schemes(self, symptom: Symptom) -> list[Model]:
        return other_schemes(self.evidence.faulty) if not self.found and self.op != "verify" else []

    def _pairs(self, changing: list[Models], probe: Exchange, alike: list[Exchange]) -> Iterator[Models]:
        """Pair the models that change a failure. The first form of each fault is its commonest, so those go first."""
        distinct: dict[tuple[str, str], Model] = {}
        for (model,) in changing:
            replies = [self.evidence.trial((*self.found, model), case).reply for case in (probe, *spread(alike, 2))]
            if "output" in replies[0] and model.form.memory is None:
                distinct.setdefault((model.fault.id, repr(replies)), model)
        seen: Counter[str] = Counter()
        order = {}
        for model in distinct.values():
            order[model] = seen[model.fault.id] + 2 * bool(model.form.node)
            seen[model.fault.id] += 1
        pairs = [pair for pair in combinations(order, 2) if pair[0].fault is not pair[1].fault]
        pairs.sort(key=lambda pair: order[pair[0]] + order[pair[1]])
        engine = probe.engine
        draws = len(engine.game.sizes(engine.params(probe.input))) if self.op not in ("commit", "digest") else 0
        return islice(pairs, PAIR_DRAWS // (draws * len(probe.input.get("digests", ".")) + 8))

    def _accept(self, best: list[Candidate], probe: Exchange, rivals: int | dict[Models, Any]) -> bool:
        """Take the best candidate, unless luck explains it. Among those that tie, the other ops decide."""
        if not best:
            return False
        support = {one.added: self._support(one.added) if best[1:] else 0 for one in best}
        tied = [one for one in best if support[one.added] == max(support.values())]
        steps, feeds = {one.added[0].form.step for one in tied}, self.evidence.faulty.feeds
        sources = {step for step in steps if all(feeds(step, other) for other in steps - {step})}
        first, *others = sorted(
            tied, key=lambda one: len(one.hits) >= FEWEST_TIED and one.added[0].form.step not in sources
        )

        def is_doubtful(count: int) -> bool:
            return is_lucky(self.evidence, self.found, first.added, first.hits, max(count, 1))

        if is_doubtful(rivals if isinstance(rivals, int) else len(rivals)) and (
            isinstance(rivals, int)
            or is_doubtful(1 + len(others))  # even with no rival, so they need not be counted
            or is_doubtful(self._standing(rivals, probe) + len(others))
        ):
            self.findings.doubtful += [first, *others]
            return False
        for model in first.added:
            self.findings.ties[model] = [other for tie in others if model not in tie.added for other in tie.added]
        self.findings.keep(self.found + first.added)
        return True

    def _standing(self, rivals: dict[Models, Any], probe: Exchange) -> int:
        """Count the rivals that would give another wrong answer. One that the passes rule out was never a rival."""
        ranking = self.findings.ranking
        others = (added for added, reply in rivals.items() if ranking.gain(added, probe) <= 0 and "vague" not in reply)
        standing = (added for added in others if not ranking.breaks(added, 0, 4 * SAMPLE))
        return 1 + len({(added[0].fault.id, repr(rivals[added])) for added in standing})

    def _support(self, added: Models) -> int:
        """Count the other ops in which some models show, less those in which they do not although they would."""
        support = 0
        for op in set(MODELLED_OPS).intersection(self.evidence.ops) - {self.op}:
            ranking = Ranking(self.evidence, (), list(self.evidence.ops[op]))
            shows = any(ranking.gain(added, case) for case in spread(ranking.open, SAMPLE))
            support += -1 if ranking.breaks(added) else shows
        return support
