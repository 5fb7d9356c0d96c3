"""Judge one round."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Literal, NamedTuple

from fairvec.core.errors import Exit
from fairvec.core.schemes.catalogue import Scheme, SchemeLike, load_scheme
from fairvec.history.chain import WAYS, other_link
from fairvec.history.slips import Slip, salt_advice, slips
from fairvec.pricing.given import decimal_text, protocol_params, within
from fairvec.records.columns.cells import read_claim, read_commitment
from fairvec.records.columns.numbers import Numbers
from fairvec.records.judge import AGREEING, Agreement, Judge, Judgement, RecordedRound, other_rounds
from fairvec.records.reading.blocks import cell_text
from fairvec_reference import Engine, InvalidInput
from fairvec_reference.compare import Difference, base_name
from fairvec_reference.inputs import Json

if TYPE_CHECKING:
    from fairvec.faults.cause import Cause
    from fairvec.games.watching import Working

LUCK_ROUNDS = 300
"""A slip that only the claim speaks for counts if none of so many other rounds gives that claim."""

VerifyStatus = Literal["match", "mismatch", "not-compared"]


class Verification(NamedTuple):
    """One round and the judgement of what was claimed about it."""

    scheme: Scheme
    status: VerifyStatus
    """A matching commitment alone is no match, and a difference that a slip explains is no mismatch."""
    input: Json
    outcome: Json
    claim: Json
    agreements: Mapping[str, Agreement]
    differences: Sequence[Difference]
    commitment: str | None
    """The commitment that the server seed gives; None if that takes a salt which is not given."""
    claimed_commitment: str | None
    commitment_status: VerifyStatus
    commitment_is_key: bool
    """Whether the commitment let players compute the round in advance, which makes the round a mismatch."""
    notes: Sequence[str] = ()
    """The slip that fits, and why a claim could not be compared."""
    unused: Sequence[str] = ()
    """Inputs that were given and that the scheme does not use."""
    causes: Sequence["Cause"] = ()
    steps: Sequence["Working"] = ()

    @property
    def exit(self) -> Exit:
        """The exit status of `fairvec verify`."""
        return {"match": Exit.AGREES, "mismatch": Exit.DISAGREES, "not-compared": Exit.INCOMPLETE}[self.status]

    @property
    def passed(self) -> bool:
        """Whether a claim was compared, and nothing is wrong."""
        return self.status == "match"


def _read_claim(engine: Engine, claim: Mapping[str, object]) -> Json:
    """Read each claim as an audit reads a cell."""
    cells = {name: cell_text(value) for name, value in claim.items()}
    for name in cells:
        if base_name(name, engine.fields) not in engine.fields:
            raise InvalidInput(name, f"is not in this round's outcome, which has {', '.join(engine.fields)}")
    read = {}
    for name, cell in cells.items():
        numbers = Numbers.of([cell], "")._replace(remedy="write it with a point and no other mark")
        text = cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
        read[name] = read_claim(name, engine.fields[base_name(name, engine.fields)], numbers, text)
    return read


def _read_commitment(text: str) -> str:
    """Read a hash. Other text stays as it is, since it may be the seed in the wrong place."""
    with suppress(InvalidInput):
        return read_commitment(text)
    return text


def _is_rare(judge: Judge, recorded: RecordedRound) -> bool:
    claims = recorded.claim.items()
    return not any(
        all(judge.compare(name, claimed, outcome, recorded.input) in AGREEING for name, claimed in claims)
        for outcome in other_rounds(judge.engine, recorded.input, LUCK_ROUNDS)
    )


def _fitting_slip(scheme: Scheme, judge: Judge, recorded: RecordedRound, wrong: Sequence[str]) -> tuple[str, bool]:
    """Give the note on the slip that fits, and whether it leaves no proof of a disagreement."""
    if recorded.commitment == recorded.input["server_seed"].strip().lower():
        note = "The server seed that was given is the commitment itself: the hash stands in place of the seed."
        return f"{note} The site shows the unhashed seed once you change to a new one.", True
    for slip in slips(scheme, recorded):
        with suppress(InvalidInput):
            if found := _note_on(slip, judge, "commitment" in wrong):
                return found
    return "", False


def _note_on(slip: Slip, judge: Judge, commitment_was_wrong: bool) -> tuple[str, bool] | None:
    mended = judge.judge(slip.mended)
    if commitment_was_wrong and mended.agreements["commitment"] == Agreement.SAME:
        rest = {"match": ", and so does the claim", "mismatch": ", but the claim still does not"}.get(mended.status, "")
        return f"{slip.message}, the commitment matches{rest}.", mended.status != "mismatch"
    if mended.status == "match" and _is_rare(judge, slip.mended):
        return f"{slip.message}, the round matches.", True
    if mended.status == "match" and (slip.is_visible or "chain" in judge.engine.definition):
        return f"{slip.message}, the round matches, though luck could make it so.", False
    return None


def _hints(scheme: Scheme, recorded: RecordedRound, judgement: Judgement) -> Iterator[str]:
    """Name what to suspect in a mismatch that no slip explains."""
    given, wrong = recorded.input, judgement.named(Agreement.DIFFERENT)
    for name in ("server_seed", "client_seed"):
        if given.get(name, "") != given.get(name, "").strip():
            yield f"Note: the {name.replace('_', ' ')} starts or ends with white space, which counts as part of it."
    if "commitment" in wrong and "chain" in scheme.definition and (other := other_link(scheme)):
        with suppress(InvalidInput):
            if other.commitment(given["server_seed"]) == recorded.commitment:
                way = WAYS[other.commitment_template[0]]
                yield f"The other way of linking a chain fits: this commitment hashes {way}, unlike the scheme's."
    elif "chain" in scheme.definition and {*wrong} - {"payout"}:
        yield f"The salt is the first suspect. {salt_advice(scheme, given.get('client_seed', ''))}"
    elif {*wrong} - {"win", "payout"} and recorded.commitment is None and len(given["server_seed"]) in (64, 128):
        yield "Check that the server seed is the revealed one and not its hash; --commitment would show that."


def _causes(scheme: Scheme, recorded: RecordedRound, judgement: Judgement) -> list["Cause"]:
    """Ask which known faults give the wrong answers; what agrees rules others out."""
    from fairvec.games.faults import diagnose
    from fairvec.history.observing import observations

    return diagnose(scheme, observations(scheme.engine, recorded, judgement))


def _judge(scheme: Scheme, judge: Judge, recorded: RecordedRound) -> Judgement:
    """Judge a round. Here an empty claim is that of a null, and a seed that cannot be read may hide a slip."""
    try:
        judgement = judge.judge(recorded)
    except InvalidInput as fault:
        note = _fitting_slip(scheme, judge, recorded, ["commitment"] * bool(recorded.commitment))[0]
        raise InvalidInput(fault.name, f"{fault.reason}. {note}".removesuffix(". ")) from None
    agreements = dict(judgement.agreements)
    for name, claimed in recorded.claim.items():
        if base_name(name, judge.engine.fields) not in judgement.outcome:
            missing = " and ".join(judge.lacking(name, recorded.input))
            raise InvalidInput(f"claim.{name}", f"cannot be checked without the bet's {missing}; give it with --param")
        if claimed is None:
            agreements[name] = judge.compare(name, None, judgement.outcome, recorded.input)
    agreements = {name: Agreement.DIFFERENT if one == Agreement.EMPTY else one for name, one in agreements.items()}
    found = {*agreements.values()}
    status: VerifyStatus = "match" if recorded.claim and found <= AGREEING else "not-compared"
    return judgement._replace(status="mismatch" if Agreement.DIFFERENT in found else status, agreements=agreements)


def verify(
    scheme: SchemeLike,
    server_seed: str,
    client_seed: str | None = None,
    nonce: int | str | None = None,
    *,
    params: Mapping[str, object] | None = None,
    commitment: str | None = None,
    claim: Mapping[str, object] | None = None,
    explain: bool = False,
) -> Verification:
    """Compute a round, and judge a claimed `commitment` and a `claim` of outcome fields. Raise InvalidInput."""
    loaded = load_scheme(scheme)
    engine, judge = loaded.engine, Judge(loaded.engine)
    nonce_text = nonce if isinstance(nonce, str) else decimal_text(nonce)
    inputs = {"server_seed": server_seed, "client_seed": client_seed, "nonce": nonce_text}
    given: Json = {name: inputs[name] for name in engine.inputs.names} | {"params": protocol_params(engine, params)}
    with within("params"):
        engine.params(given)
    engine.inputs.seeds(given)
    with within("claim"):
        claimed = _read_claim(engine, claim or {})
    recorded = RecordedRound(given, claimed, commitment and _read_commitment(commitment))
    judgement = _judge(loaded, judge, recorded)
    status, wrong = judgement.status, judgement.named(Agreement.DIFFERENT)
    doubts = judgement.named(Agreement.OPEN, Agreement.INEXACT, Agreement.UNKNOWN)
    notes, causes = [f"{judge.doubt(name, recorded, judgement)}." for name in doubts], list["Cause"]()
    if wrong:
        note, is_explained = _fitting_slip(loaded, judge, recorded, wrong)
        notes += [note] if note else _hints(loaded, recorded, judgement)
        status, causes = (
            ("not-compared", []) if is_explained else (status, [] if note else _causes(loaded, recorded, judgement))
        )
    is_key = judgement.gives_key_away
    if recorded.commitment is None:  # a pasted mark can make a seed too long, and a claim can fit it by luck
        is_key = judge.commitment(given)[1] and not wrong and not any(one.is_visible for one in slips(loaded, recorded))
    outcome, of_commitment = judgement.outcome, judgement.agreements.get("commitment")
    judged = Verification(
        scheme=loaded,
        status="mismatch" if is_key else status,
        input=given,
        outcome=outcome,
        claim=claimed,
        agreements=judgement.agreements,
        differences=[
            Difference(one, claimed[one], outcome[base_name(one, engine.fields)]) for one in wrong if one in claimed
        ],
        commitment=judgement.commitment,
        claimed_commitment=commitment,
        commitment_status="mismatch"
        if "commitment" in wrong
        else "match"
        if of_commitment in AGREEING
        else "not-compared",
        commitment_is_key=is_key,
        notes=notes,
        unused=[name for name, value in inputs.items() if value is not None and name not in given],
        causes=causes,
    )
    if explain:
        from fairvec.games.explanation import explain_round

        judged = judged._replace(steps=explain_round(loaded.definition, given))
    return judged
