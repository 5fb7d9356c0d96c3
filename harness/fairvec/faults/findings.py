"""The models that are taken to be in an engine, as far as one op shows."""

from collections.abc import Iterable

from fairvec.faults.cause import Exchange
from fairvec.faults.evidence import Evidence
from fairvec.faults.model import Model, Models
from fairvec.faults.ranking import Candidate, Ranking, named
from fairvec.faults.significance import is_fragment

HITS_FOR_AN_EXCEPTION = 20
"""A model is still named if it would change one answer that agrees for every so many failures that it gives."""


class Findings:
    """A set of models that grows as a search goes on, and is pruned at its end."""

    def __init__(self, evidence: Evidence, op: str) -> None:
        self.evidence, self.op = evidence, op
        self._cases = list(evidence.ops[op])
        self.failures = [case for case in self._cases if not case.agrees]
        self.ties: dict[Model, list[Model]] = {}
        """For a model that was found, the others that fit as well."""
        self.doubtful: list[Candidate] = []
        """What fits, on evidence that luck explains."""
        self.keep(())

    def keep(self, models: Models) -> None:
        """Take these models, and no others, to be in the engine."""
        self.found = models
        self.ranking = Ranking(self.evidence, models, self._cases)

    def without(self, *some: Model) -> Models:
        """Give the models found, but for some."""
        return tuple(model for model in self.found if model not in some)

    def _gain(self, models: Models, base: Models, case: Exchange) -> int:
        return self.evidence.depth(models, case) - self.evidence.depth(base, case)

    def adopt(self, known: Iterable[Model]) -> bool:
        """Take those of the models found in other ops that show in this one too, and tell whether any does."""
        before, new = self.found, tuple(model for model in dict.fromkeys(known) if model not in self.found)
        for added in [new] * (len(new) > 1) + [(model,) for model in new]:
            if set(added).isdisjoint(self.found) and self.ranking.confirmed(added):
                self.keep(self.found + added)
        return self.found != before

    def reform(self, probe: Exchange) -> bool:
        """Exchange a model for another form of its fault, if that gives a failure too and spoils nothing."""
        for old in (model for model in self.found if not (model.form.node or model.form.cell)):
            for new in (one for one in self.evidence.faulty.models if one.fault is old.fault):
                models = tuple(new if model is old else model for model in self.found)
                is_better = self._gain(models, self.found, probe) > 0
                is_exact = "vague" not in self.evidence.trial(models, probe).reply
                if is_better and is_exact and all(self._gain(models, self.found, one) >= 0 for one in self._cases):
                    self.keep(models)
                    return True
        return False

    def exceptions(self, some: Iterable[Model]) -> list[Exchange]:
        """List the answers that the models found would give, but for some of them."""
        return [case for case in self.ranking.open if self._gain(self.found, self.without(*some), case) < 0]

    def prune(self) -> None:
        """Drop each fault that is not needed after all, is a fragment of another cause, or spoils too much."""
        for name in named(self.found)[::-1]:
            some = [model for model in self.found if named((model,)) == [name]]
            hits = sum(self._gain(self.found, self.without(*some), case) > 0 for case in self.failures)
            is_refuted = len(self.exceptions(some)) * HITS_FOR_AN_EXCEPTION > hits
            if is_refuted or is_fragment(self.evidence, self.found, some, self.failures):
                self.keep(self.without(*some))
                self.prune()
                return

    def _is_detail(self, model: Model) -> bool:
        """Tell whether a model only follows from another: it adjusts that one's field, or acts on its wrong values."""
        if model is self.found[0] or not (model.form.rarity or model.form.node or model.form.cell):
            return False
        others, kind = self.without(model), self.evidence.kind
        mended = [case for case in self.failures if self._gain(self.found, others, case) > 0]
        if model.form.rarity and not model.form.solved:  # as the noise of doubles does
            first = {kind((), case) for case in self.failures}
            if all(kind(others, case) in first and self._gain((model,), (), case) <= 0 for case in mended):
                return True
        return all(self.evidence.trial((model,), case).reply == case.right for case in mended)

    def blame(self) -> dict[Exchange, list[Model]]:
        """Give each failure with the models without which less of it is given."""
        details, blamed = list(filter(self._is_detail, self.found)), {}
        for case in self.failures:
            needed = [one for one in self.found if self._gain(self.found, self.without(one), case) > 0]
            needed = needed or [one for one in self.found if self._gain((one,), (), case) > 0][:1]
            needed = needed or [one for one in self.found if self.evidence.is_led_astray((one,), case)][:1]
            # That another fault makes a valid input invalid is no fault of validation.
            lesser = [*details, *(one for one in needed if one.fault.trigger == "refusals" and "output" in case.right)]
            blamed[case] = [one for one in needed if one not in lesser] or needed
        return blamed
