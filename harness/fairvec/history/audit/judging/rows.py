"""Give one row of a history its verdict."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal, localcontext
from functools import lru_cache, partial

from fairvec.core.text import shorten, show
from fairvec.faults.cause import Observation
from fairvec.history.audit.judging.setup import AuditSetup
from fairvec.history.audit.judging.verdict import REASONS, Drawn, JudgedRow, RowStatus, RowVerdict, Trace
from fairvec.history.audit.statistics.counting import counting_of
from fairvec.history.observing import observations
from fairvec.records.columns.cells import RetypedSeed, as_value, is_null, written
from fairvec.records.columns.doubts import OF_THE_BET, is_unusual, other_meanings, tells_state
from fairvec.records.columns.layout import cell_of, deciding_params
from fairvec.records.columns.names import other_choices
from fairvec.records.columns.restating import DECIMAL
from fairvec.records.judge import AGREEING, Agreement, Judge, Judgement, RecordedRound
from fairvec.records.reading.blocks import Header
from fairvec.records.rows import ReadRow, RowReader
from fairvec_reference import InvalidInput
from fairvec_reference.compare import base_name
from fairvec_reference.inputs import Json

_TOTALS = ("total", "totals", "grand total", "sum")
_LAYERS = ("commitment", "outcome", "multiplier", "payout")
_shown_text = lru_cache(4096)(show)


def _shown(value: object) -> str:
    return _shown_text(value) if isinstance(value, str) else show(value)


def _says_total(cell: str) -> bool:
    return cell.strip(" :").lower() in _TOTALS


def fits_other_choice(judge: Judge, given: Json, claimed: Json, wrong: Collection[str]) -> bool:
    """Tell whether a round's wrong claims hold under another label for some param that it does not give."""
    claim, params = {name: claimed[name] for name in wrong}, given.get("params", {})
    for name, choice in other_choices(judge.engine):
        with suppress(InvalidInput):
            other = RecordedRound(given | {"params": params | {name: choice}}, claim)
            if name not in params and judge.judge(other).status != "mismatch":
                return True
    return False


class RowJudge:
    """The judge of one scheme's rows under one header."""

    def __init__(self, judge: Judge, reader: RowReader, header: Header, setup: AuditSetup) -> None:
        expected, self._fills, self._sharing = setup.expected(reader.engine.id), setup.fills, setup.sharing
        self.rounds, self.counting, self.reader, self._header = judge, counting_of(reader.engine), reader, header
        self.engine = engine = reader.engine
        self.states = {at: name for at, name in enumerate(header) if tells_state(name)}
        self.is_unusual = partial(is_unusual, debits=setup.has_credits and "nonce" not in engine.inputs.names)
        self.doubts = list(other_meanings(engine, setup.places, setup.shown.get(engine.id, {})))
        self.lacks_choice, self.chosen = setup.lacks_choice, setup.names.of(engine.id)
        self.is_chain = "chain" in engine.definition
        self.fields = {name: base_name(name, engine.fields) for name in reader.layout.results}
        """The field of the outcome that each result column claims."""
        has_commitment = "commitment" in reader.layout.origins and not self.is_chain
        self._has = frozenset((*self.fields.values(), *["commitment"] * has_commitment))
        absent = {*expected} - self._has
        self.absent_fields = dict.fromkeys(name for name in engine.fields if name in absent)
        self.lacks_commitment = "commitment" in absent and not self.is_chain
        self.expected_params = frozenset(engine.inputs.known.keys() & expected)
        self._expects_client = "client_seed" in expected or "client_seed" not in reader.layout.origins
        self._gives = lru_cache(256)(lambda params, client: self._has.union(params, ["client_seed"] * client))

    def _recorded(self, read: ReadRow) -> RecordedRound:
        """Count what the row lacks, and others give, as empty. The first game of a chain has no game before it."""
        given, claim, commitment = read.recorded
        commitment = (
            (commitment or None) if self.is_chain else (commitment or "") if self.lacks_commitment else commitment
        )
        return RecordedRound(given, self.absent_fields | claim if self.absent_fields else claim, commitment)

    def gives(self, read: ReadRow) -> frozenset[str]:
        """Name the columns that a row has."""
        return self._gives(read.bet.given, not is_null(read.recorded.input.get("client_seed", "")))

    def judge(self, line: int, row: Sequence[str]) -> JudgedRow:
        """Give the verdict on a row."""
        try:
            judged = self._decide(line, read := self.reader.read(row, self._fills.get(line, {})), row)
            return self._restated(judged, read, row) if self.reader.meanings and judged.compared else judged
        except InvalidInput as fault:
            reason = "retyped-seed" if isinstance(fault, RetypedSeed) else "bad-cell"
            message, bet_id = self._fault_text(fault), self.cell("bet_id", row)
            message += ": remove the row of totals" * any(map(_says_total, row))
            verdict = RowVerdict(line, "unreadable", reason, message, self.engine.id, bet_id=bet_id)
            seed = self.cell("server_seed", row) or self.reader.stated.get("server_seed", "")
            return JudgedRow(verdict, unsettled_seed=seed)

    def observe(self, line: int, row: Sequence[str]) -> Observation:
        """Give a readable row as evidence for a diagnosis: its commitment if that is wrong, or else its round."""
        recorded = self._recorded(self.reader.read(row, self._fills.get(line, {})))
        seen = observations(self.engine, recorded, self.rounds.judge(recorded))
        return next((one for one in seen if not one.agrees), seen[-1])._replace(id=str(line))

    def cell(self, name: str, row: Sequence[str]) -> str:
        """Give a column's cell, or nothing if it has none that can be read."""
        with suppress(KeyError, InvalidInput):
            return str(cell_of(self.reader.layout.origins[name], row, self.reader.numbers))
        return ""

    def _fault_text(self, fault: InvalidInput) -> str:
        is_fine = fault.name == "stake" and "finer" in fault.reason and "decimals" in self.engine.inputs.known
        return str(fault) + ("; give the currency's places with --param decimals=N" if is_fine else "")

    def _verdict(
        self, line: int, read: ReadRow, status: RowStatus, reason: str, message: str, expected: Json | None = None
    ) -> RowVerdict:
        given, claim, commitment = read.recorded
        claimed = claim | {"commitment": commitment} if commitment else claim
        bet_id = str(read.cells.get("bet_id") or read.cells.get("game_id", ""))
        return RowVerdict(line, status, reason, message, self.engine.id, given, claimed, expected, bet_id)

    def trace(
        self, line: int, given: Json, cells: Mapping[str, str], commitment: str, drawn: Drawn | None = None
    ) -> Trace:
        """Give what the checks across rows need of a row."""
        in_hex = self.engine.hashing.hex_inputs
        server, client = given.get("server_seed", ""), given.get("client_seed", "")
        return Trace(
            line,
            self.engine.id,
            commitment,
            server.lower() if "server_seed" in in_hex else server,
            client.lower() if "client_seed" in in_hex else client,
            int(given["nonce"]) if "nonce" in given else None,
            cells.get("next_commitment"),
            cells.get("player"),
            cells.get("game_id"),
            drawn,
        )

    def _trace(self, line: int, read: ReadRow, commitment: str, outcome: Json | None) -> Trace | None:
        given = read.recorded.input
        if "client_seed" in given and outcome is None and self._lacks_client(read):
            return None  # its pair is not known
        drawn = self.counting.drawn(given, outcome) if outcome else None
        trace = self.trace(line, given, read.cells, commitment, drawn)
        if not self._sharing:
            return trace
        # A shared round counts once, and by its result alone: its first row may be the winner's.
        drawn = drawn and self.counting.unpriced(drawn)
        return None if line in self._sharing else trace._replace(player=None, drawn=drawn)

    def _lacks_client(self, read: ReadRow) -> bool:
        is_stated = "client_seed" in self.reader.stated
        return self._expects_client and not is_stated and is_null(read.recorded.input.get("client_seed", "-"))

    def _not_revealed(self, line: int, read: ReadRow) -> JudgedRow:
        if read.contradictions:
            verdict = self._verdict(line, read, "mismatch", "option", "; ".join(read.contradictions))
        else:
            verdict = self._verdict(line, read, "not-compared", "not-revealed", REASONS["not-revealed"])
        commitment = read.recorded.commitment
        return JudgedRow(
            verdict, (), self.gives(read), self._trace(line, read, commitment, None) if commitment else None
        )

    def _proved_wrong(self, read: ReadRow, judgement: Judgement, lacking: Collection[str]) -> list[str]:
        """Name the claims that differ, whatever the row's empty cells should have held."""
        return [
            name
            for name in judgement.named(Agreement.DIFFERENT)
            if name == "commitment"
            or not (self._lacks_client(read) or (lacking and deciding_params(self.engine, [name]) & {*lacking}))
        ]

    def state(self, row: Sequence[str]) -> str:
        """Quote the cell that marks a bet as not settled in the usual way, if one does."""
        marks = (
            f", and {name} is {_shown(row[at])}" for at, name in self.states.items() if self.is_unusual(name, row[at])
        )
        return next(marks, "")

    def _doubted(self, verdict: RowVerdict, read: ReadRow, outcome: Json, row: Sequence[str]) -> RowVerdict:
        """Take back a mismatch if each claim that differs may have an honest reason to."""
        wrong = {*(verdict.expected or ())}
        if read.contradictions:
            return verdict
        if wrong <= OF_THE_BET and (state := self.state(row)):
            return verdict._replace(
                status="not-compared", reason="bet-state", message=verdict.message + state, expected=None
            )
        known = read.bet.params | read.recorded.claim | outcome
        for name, meaning in (one for one in self.doubts if one[0] in wrong):
            run = meaning.held(
                read.recorded.claim[name], {one: as_value(DECIMAL, known.get(one)) for one in meaning.reads}
            )
            if run and run["agrees"] and not (wrong := wrong - {name}):
                return verdict._replace(status="not-compared", reason=meaning.reason, expected=None)
        if self.lacks_choice and wrong <= OF_THE_BET and fits_other_choice(self.rounds, *read.recorded[:2], wrong):
            return verdict._replace(status="not-compared", reason="choice-missing", expected=None)
        return verdict

    def _decide(self, line: int, read: ReadRow, row: Sequence[str]) -> JudgedRow:
        seed = read.recorded.input["server_seed"]
        if not seed:
            return self._not_revealed(line, read)
        recorded = self._recorded(read)
        judgement, lacking = self.rounds.judge(recorded), self.expected_params - read.bet.given
        overpaid, wrong = None, list[str]()
        if judgement.status == "match" and not lacking and not read.contradictions:
            verdict, compared = self._verdict(line, read, "match", "", ""), tuple(judgement.agreements)
            if Agreement.START in judgement.agreements.values():
                verdict = verdict._replace(message=f"only the start of {judgement.named(Agreement.START)[0]} is given")
        else:
            wrong = self._proved_wrong(read, judgement, lacking)
            compared = tuple(name for name, one in judgement.agreements.items() if one in AGREEING or name in wrong)
            if wrong or read.contradictions:
                verdict = self._doubted(self._mismatch(line, read, judgement, wrong), read, judgement.outcome, row)
                if verdict.status == "mismatch":
                    overpaid = _overpaid(read, verdict)
                else:
                    compared = tuple(name for name in compared if name not in wrong)
            else:
                verdict = self._not_compared(line, read, recorded, judgement, lacking)
        if verdict.status != "match" and _says_total(seed):
            raise InvalidInput("server_seed", "is no seed")
        is_settled = verdict.status == "match" or (
            verdict.reason != "bet-state"
            and any(one is not None for one in recorded.claim.values())
            and recorded.claim.get("payout", "") is not None
            and not {*judgement.named(Agreement.EMPTY)} - {"commitment"}
        )
        is_sound = verdict.status != "mismatch" and (judgement.status != "mismatch" or bool(wrong))
        commitment = judgement.commitment or recorded.commitment or ""
        trace = self._trace(line, read, commitment, judgement.outcome if is_sound else None)
        unsettled = "" if is_settled else seed
        return JudgedRow(verdict, compared, self.gives(read), trace, unsettled, judgement.gives_key_away, overpaid)

    def _restated(self, judged: JudgedRow, read: ReadRow, row: Sequence[str]) -> JudgedRow:
        """Hold a row's second columns to its other cells."""
        values, numbers, wrong, reason = self.reader.values(read), self.reader.numbers, [], ""
        for at, meaning in self.reader.meanings.items():
            if run := meaning.held(said := meaning.read(numbers, cell_of(at, row, numbers)), values):
                name = self._header[at] if isinstance(at, int) else "target"
                judged = judged._replace(compared=(*dict.fromkeys((*judged.compared, name)),))
                if not run["agrees"]:
                    due, reason = written(meaning.field, run["due"]), meaning.reason
                    other = "the cash-out" if reason == "cashed-early" else meaning.due[0]
                    wrong.append(f"{name} is {_shown(said)}, but {other} is {_shown(due)}")
        if not wrong or judged.verdict.status == "mismatch":
            return judged
        reason, message = "bet-state" if (state := self.state(row)) else reason, "; ".join(wrong) + state
        return judged._replace(verdict=judged.verdict._replace(status="not-compared", reason=reason, message=message))

    def _mismatch(self, line: int, read: ReadRow, judgement: Judgement, wrong: Sequence[str]) -> RowVerdict:
        _, claim, commitment = read.recorded
        computed: Mapping[str, object] = judgement.outcome | {"commitment": judgement.commitment}
        expected = {name: computed[self.fields.get(name, name)] for name in wrong}
        differences = (
            f"{name} is {_shown(claim.get(name, commitment))}, expected {_shown(one)}" for name, one in expected.items()
        )
        layers = (name if name in _LAYERS else "outcome" for name in wrong)
        reason = "option" if read.contradictions else min(layers, key=_LAYERS.index)
        return self._verdict(line, read, "mismatch", reason, "; ".join((*read.contradictions, *differences)), expected)

    def _not_compared(
        self, line: int, read: ReadRow, recorded: RecordedRound, judgement: Judgement, lacking: Collection[str]
    ) -> RowVerdict:
        if all(value is None for value in recorded.claim.values()):
            return self._verdict(line, read, "not-compared", "no-claim", "no result is claimed")
        paid = judgement.agreements.get("payout", Agreement.SAME)
        if lacking or judgement.status == "mismatch":
            message = f"{' and '.join(sorted(lacking)) or 'client_seed'} is empty, though other rows give it"
            hides = judgement.status == "mismatch" or paid == Agreement.UNKNOWN
            return self._verdict(line, read, "not-compared", "value-missing" if hides else "part-claimed", message)
        if paid == Agreement.EMPTY and Decimal(judgement.outcome["payout"]):
            return self._verdict(line, read, "not-compared", "value-missing", "payout is empty, and the bet pays")
        gaps = judgement.named(Agreement.EMPTY, Agreement.UNKNOWN, Agreement.INEXACT)
        names = gaps or judgement.named(Agreement.OPEN)
        message = shorten("; ".join(self.rounds.doubt(name, recorded, judgement) for name in names), 600)
        return self._verdict(line, read, "not-compared", "part-claimed" if gaps else "assumed", message)


def currency_of(cell: str) -> str:
    """Give the name under which the errors in a currency are added up."""
    return cell.strip().upper()[:20]


def _overpaid(read: ReadRow, verdict: RowVerdict) -> tuple[str, Decimal] | None:
    """Give the error in a row's payout. Under a seed that was not committed to, nothing shows what was due."""
    expected = verdict.expected or {}
    if expected.get("payout") is None or "commitment" in expected:
        return None
    with localcontext(prec=200):
        error = Decimal(read.recorded.claim["payout"]) - Decimal(expected["payout"])
    return currency_of(read.cells.get("currency", "")), error
