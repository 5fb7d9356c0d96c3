"""Keep a few mismatching rows and the matching rows beside them, and have them diagnosed."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fairvec.core.schemes.catalogue import Scheme
from fairvec.faults.cause import Cause, Observation
from fairvec.history.audit.judging.judges import Judges
from fairvec.history.audit.judging.rows import RowJudge
from fairvec.records.reading.blocks import Block, Broken, Header
from fairvec_reference.inputs import Json

MISMATCHES = 40
MISMATCHES_OF_A_BLOCK = 20
NEIGHBOURS = 60
BLOCKS = 8
FEWEST_LOCATED = 3
_TOO_FEW = "So few rows cannot tell a mistake in a step from a record that was changed."


class Diagnosis(NamedTuple):
    """A likely cause, and the lines of the sampled rows whose wrong answers it gives exactly."""

    cause: Cause
    lines: tuple[int, ...]
    sampled: int
    """How many of the scheme's mismatching rows were diagnosed."""
    files: tuple[str, ...] = ()
    """The file of each line."""

    def to_json(self) -> Json:
        """Give the cause, with lines in place of the ids of vectors."""
        fields = ("scheme", "faults", "alternatives", "summary", "fix", "rule", "step")
        places = {"lines": self.lines, "files": self.files, "sampled": self.sampled}
        return {name: value for name, value in self.cause.to_json().items() if name in fields} | places


class RowsToDiagnose:
    """The rows to diagnose, by scheme."""

    def __init__(self) -> None:
        self._wrong: dict[str, list[Observation]] = defaultdict(list)
        self._right: dict[str, list[Observation]] = defaultdict(list)
        self._blocks: Counter[str] = Counter()
        self.rows: dict[bool, list[tuple[int, Header, Sequence[str]]]] = {True: [], False: []}
        """The cells of the same rows, by whether they mismatch."""

    def has_room(self, scheme: str) -> bool:
        """Tell whether more mismatches of a scheme are wanted."""
        return len(self._wrong.get(scheme, ())) < MISMATCHES and self._blocks[scheme] < BLOCKS

    def add(self, judges: Judges, block: Block, mismatches: Mapping[str, Sequence[int]]) -> None:
        """Take the lines of a block's first mismatches of each scheme, while there is room."""
        rows = None
        for scheme, lines in mismatches.items():
            if not self.has_room(scheme):
                continue
            self._blocks[scheme] += 1
            rows = rows or {entry[0]: entry for entry in block.parse().entries()}
            # Matches are taken from after the first mismatch: those before it may date from before the fault.
            start = max(0, min(list(rows).index(lines[0]), len(rows) - NEIGHBOURS // 4))
            for line in sorted({*lines, *list(rows)[start : start + NEIGHBOURS]}):
                _, header, row = rows[line]
                judge = judges.judge_of(header, row)
                if not isinstance(judge, RowJudge) or isinstance(row, Broken) or judge.engine.id != scheme:
                    continue
                if line in lines or judge.judge(line, row).verdict.status == "match":
                    (self._wrong if line in lines else self._right)[scheme].append(judge.observe(line, row))
                    self.rows[line in lines].append((line, header, row))

    def seeds(self) -> set[str]:
        """Give the server seeds that a cause may quote."""
        return {one.input["server_seed"] for rows in (*self._wrong.values(), *self._right.values()) for one in rows}

    def diagnoses(self, schemes: Mapping[str, Scheme]) -> list[Diagnosis]:
        """Diagnose the sample of each of some schemes."""
        found = []
        for scheme in sorted(self._wrong.keys() & schemes.keys()):
            from fairvec.faults.diagnosis import UNEXPLAINED_FIX
            from fairvec.games.faults import diagnose

            wrong = self._wrong[scheme]
            for cause in diagnose(schemes[scheme], [*wrong, *self._right[scheme][: 2 * NEIGHBOURS]]):
                if cause.step and len(wrong) < FEWEST_LOCATED:
                    hedged = cause._replace(summary=f"{cause.summary} {_TOO_FEW}")
                    cause = hedged if cause.faults else cause._replace(summary=_TOO_FEW, fix=UNEXPLAINED_FIX, step="")
                found.append(Diagnosis(cause, tuple(sorted(map(int, cause.explains))), len(wrong)))
        return found
