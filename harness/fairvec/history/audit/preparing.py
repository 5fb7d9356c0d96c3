"""Check what the user asked for, and learn from the first rows of a file how to read the rest."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice

from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme, bundled_ids, load_scheme
from fairvec.core.text import suggestion
from fairvec.history.audit.caps import CAP
from fairvec.history.audit.judging.judges import Judges, named_by
from fairvec.history.audit.judging.rows import RowJudge
from fairvec.history.audit.judging.setup import AuditSetup
from fairvec.history.audit.options import AuditOptions
from fairvec.history.chain import check_hash
from fairvec.records.columns.cells import is_null, read_commitment, read_param
from fairvec.records.columns.doubts import CREDIT, DEBIT, draws_multiplier, tells_state
from fairvec.records.columns.expressions import DerivedColumn
from fairvec.records.columns.layout import candidates, listed, places_of
from fairvec.records.columns.names import (
    GENERAL_COLUMNS,
    ColumnNames,
    Misnamed,
    folded,
    hint_of,
    mention,
    named_places,
    scheme_columns,
    usual_places,
)
from fairvec.records.columns.numbers import Numbers
from fairvec.records.columns.restating import DECIMAL, Meaning, meaning_of
from fairvec.records.reading.blocks import FIRST_BLOCK_ROWS, Block, Broken, Contents, Entry, Header
from fairvec.records.seeds import SeedTable, opens
from fairvec_reference import InvalidInput
from fairvec_reference.compare import Field, base_name
from fairvec_reference.errors import Mistake

PRIMING_ROWS = 200
_MULTIPLIER = re.compile(r"[0-9]{1,7}([.,][0-9]{1,2}0*)?x?")
_ZERO = re.compile(r"0([.,]0*)?[x×]?")
_AMOUNT = re.compile(r"(?![01](\.0)?$)\W*[0-9][0-9.,]*")

Row = tuple[int, Header, Sequence[str]]


def _possible(schemes: Sequence[Scheme]) -> Iterator[Scheme]:
    """Yield the user's schemes and then, as a column may name any, the bundled ones."""
    yield from schemes
    yield from map(load_scheme, bundled_ids())


def chosen_columns(given: Mapping[str, str], schemes: Sequence[Scheme]) -> dict[str, str]:
    """Spell each column that the user maps as the audit does. One that no scheme has can only be left out."""
    chosen: dict[str, str] = {}
    for key, text in given.items():
        label, _, name = key.rpartition(":")
        owner = next((one for one in _possible(schemes) if folded(one.id) == folded(label)), None) if label else None
        if label and not (owner := owner or next(iter(named_by(label, schemes)), None)):
            raise FairvecError(f"--column {key}: {label} is no scheme of this audit")
        known = (column for one in ([owner] if owner else _possible(schemes)) for column in scheme_columns(one.engine))
        column = next((one for one in chain(GENERAL_COLUMNS, [CAP], known) if folded(one) == folded(name)), None)
        if column is None and text:
            usual = [*GENERAL_COLUMNS, *(column for scheme in schemes for column in scheme_columns(scheme.engine))]
            hint = suggestion(name, usual) or f"Write NAME=HEADER, where NAME is one of {', '.join(usual)}"
            raise FairvecError(f"{name} is not a column of an audit", hint=hint)
        chosen[f"{owner.id}:{column or name}" if owner else column or name] = text
    return chosen


def first_setup(options: AuditOptions) -> AuditSetup:
    """Check the options that need no file."""
    seeds = {name: getattr(options, name) for name in ("server_seed", "client_seed", "commitment")}
    stated = {name: value for name, value in seeds.items() if value is not None}
    try:
        if "commitment" in stated and not read_commitment(stated["commitment"]):
            raise InvalidInput("commitment", "is empty")
    except InvalidInput as fault:
        raise FairvecError(f"--{fault}") from None
    for scheme in options.schemes if options.terminating_hash is not None else ():
        check_hash(scheme, "--terminating-hash", options.terminating_hash or "")
    names = ColumnNames(chosen_columns(options.columns, options.schemes), (one.engine for one in options.schemes))
    return AuditSetup(options.schemes, names, {**options.params, **stated}, SeedTable(), {})


def check_params(params: Mapping[str, str], schemes: Collection[Scheme]) -> None:
    """Refuse a `--param` that no scheme of the history takes."""
    for name, text in params.items():
        faults = []
        owners = [one.engine for one in schemes if name in one.engine.inputs.known]
        for engine in owners:
            try:
                engine.inputs.param(engine.inputs.known[name], read_param(engine, Numbers(), name, text))
            except InvalidInput as fault:
                faults.append(fault)
        if not owners:
            known = sorted({param for one in schemes for param in one.engine.inputs.known})
            raise FairvecError(f"--param {name} is not a param here; there is {', '.join(known) or 'none'}")
        if faults:
            raise FairvecError(f"--param {faults[0]}")


def check_chosen(chosen: Mapping[str, str], headers: Collection[Header]) -> None:
    """Refuse a `--column` that no header of the history answers to."""
    for name, text in chosen.items():
        faults = []
        for header in headers if text else ():
            try:
                if named_places(header, text) or DerivedColumn(name, text, header, "value"):
                    break
            except Mistake as mistake:
                faults.append("" if text.replace(" ", "_").isidentifier() else f", and as an expression {mistake}")
        if faults and len(faults) == len(headers):
            seen = listed(dict.fromkeys(one for header in headers for one in header))
            raise FairvecError(f"--column {name}: no column is named {text!r}{faults[0]}", hint=f"There are {seen}")


def first_entries(blocks: Iterable[Block]) -> list[Entry]:
    """Give the entries of the first blocks, up to that which has a row."""
    entries: list[Entry] = []
    for block in blocks:
        entries += islice(block.parse().entries(), FIRST_BLOCK_ROWS)
        if len(entries) >= PRIMING_ROWS // 10:
            break
    return entries


def whole_rows(entries: Iterable[Entry]) -> list[Row]:
    """Leave out the lines that are no rows."""
    return [(line, header, row) for line, header, row in entries if not isinstance(row, Broken)]


def check_readable(entries: Sequence[Entry], contents: Contents) -> None:
    """Refuse a file whose first lines are no rows, or mostly so, in one message."""
    broken = [row for _, _, row in entries if isinstance(row, Broken)]
    whole = len(entries) - len(broken)
    if broken and (not whole or len(broken) > PRIMING_ROWS // 10 + whole):
        message = (
            f"cannot read the file: {len(broken):,} of its first lines are no rows, and this one {broken[0].message}"
        )
        raise FairvecError(message, line=broken[0].line)
    if not entries and contents.header == ():
        raise FairvecError("the file is empty")


def _game_column(setup: AuditSetup, rows: Sequence[Row]) -> dict[str, str]:
    """Take a column such as `game` for the scheme, if it names one of the user's."""
    for _, header, row in rows[:PRIMING_ROWS]:
        if "scheme" in setup.names.chosen or candidates(header, ["scheme"], {}):
            break
        for name, cell in zip(header, row, strict=True):
            if hint_of(name) == "scheme" and named_by(cell, setup.schemes):
                return {"scheme": name}
    return {}


def _revealing_column(setup: AuditSetup, rows: Sequence[Row]) -> dict[str, str]:
    """Find a column whose cells open the commitments of other rows, and never their own row's."""
    engines = [one.engine for one in setup.schemes if "chain" not in one.definition]
    header = rows[0][1]
    found = candidates(header, ["commitment", "previous_seed", "server_seed"], setup.names.chosen)
    if not engines or "previous_seed" in found or not isinstance(at := found.get("commitment", [None])[0], int):
        return {}
    table = [row for _, own, row in rows if own == header]
    commitments = {row[at].strip().lower() for row in table}
    seeds = [place for origin in found.get("server_seed", ()) for place in places_of(origin)]
    for place in seeds or range(len(header)):
        pairs = {(row[place], row[at].strip().lower()) for row in table if len(row[place]) > 8}
        opened = [(opens(engines[0], seed, {}), own) for seed, own in pairs]
        if all(one != own for one, own in opened) and any(one in commitments for one, _ in opened):
            return {"previous_seed": header[place]} | ({"server_seed": ""} if seeds else {})
    return {}


def _with_cash_outs(setup: AuditSetup, rows: Sequence[Row]) -> AuditSetup:
    """Let the multiplier at which a player left a crash game stand for the target, and hold it to the one asked for."""
    if not setup.schemes or any("chain" not in one.definition for one in setup.schemes) or "target" in setup.stated:
        return setup
    header, engine = rows[0][1], setup.schemes[0].engine
    found = candidates(header, ["target", "multiplier", "cashed_at"], chosen := setup.names.of(engine.id), engine)
    at, asked = (found.get(name, [None])[0] for name in ("cashed_at", "target"))
    if at is None and isinstance(asked, int) and folded(header[asked]).startswith("cash"):
        at, asked = asked, None
    if not isinstance(at, int) or not (
        isinstance(asked, int) or ("target" not in chosen and "payout" not in folded(header[at]))
    ):
        return setup
    if not all(is_null(row[at]) or _MULTIPLIER.fullmatch(row[at]) for _, own, row in rows if own == header):
        return setup
    left, never = mention(header, at), "10 ** 6"
    if not isinstance(asked, int):
        return setup.choosing({"target": f"{left} or {never}"})
    reads = ("target", "multiplier") if "multiplier" in found else ("target",)
    due = ("target", "cell if multiplier < cell or not cell else target")[: len(reads)]
    setup = setup._replace(meanings={header[asked]: Meaning(DECIMAL, due, reads, 2, "cashed-early")})
    return setup.choosing({"target": f"min({left} or {never}, {mention(header, asked)} or {never})"})


def _as_ledger(setup: AuditSetup, rows: Sequence[Row]) -> AuditSetup:
    """See whether rows are marked as debits and credits. If so, a minus sign only says which."""
    header = rows[0][1]
    table = [row for _, own, row in rows if own == header]
    words = {folded(row[at]) for at, name in enumerate(header) if tells_state(name) for row in table}
    if not (any(map(DEBIT.fullmatch, words)) and any(map(CREDIT.fullmatch, words))):
        return setup
    found = usual_places(header, {"stake", "payout"} - setup.names.chosen.keys())
    cell = {name: mention(header, places[0]) for name, places in found.items()}
    forms = {"stake": "abs({stake})", "payout": "0 if {payout} == -abs({stake}) else {payout}"}
    signed = [name for name, (at, *_) in found.items() if len(found) > 1 and any(row[at][:1] == "-" for row in table)]
    return setup.choosing({name: forms[name].format(**cell) for name in signed})._replace(has_credits=True)


def _misnamed(setup: AuditSetup, rows: Sequence[Row]) -> dict[str, str]:
    """Take for second columns a `win` that holds amounts, and a `multiplier` that is often 0, as none drawn is."""
    header, chosen = rows[0][1], {name.rpartition(":")[2] for name in setup.names.chosen}
    signs = {"win": (_AMOUNT, 1)}
    if len(setup.schemes) == 1 and draws_multiplier(setup.schemes[0].engine):
        signs["multiplier"] = _ZERO, 1 + len(rows) // 5
    table = [row for _, own, row in rows if own == header]
    return {
        name: Misnamed()
        for name, (at, *_) in usual_places(header, signs.keys() - chosen).items()
        if sum(bool(signs[name][0].fullmatch(row[at])) for row in table) > signs[name][1]
    }


def adapted(setup: AuditSetup, rows: Sequence[Row]) -> AuditSetup:
    """Choose the columns that a history's first rows prove by themselves. None of them is a result."""
    finders = (_game_column, _revealing_column, _misnamed) if rows else ()
    found = {name: text for find in finders for name, text in find(setup, rows).items()}
    return _with_cash_outs(_as_ledger(setup.choosing(found), rows[:PRIMING_ROWS]), rows) if rows else setup


def find_numbers(setup: AuditSetup, rows: Sequence[Row], separator: str, mark: str | None) -> Numbers:
    """Tell the decimal mark from the first rows."""
    if mark:
        return Numbers(mark)
    judges, cells, places = Judges(setup, Numbers()), list[str](), dict[RowJudge, list[int]]()
    for _, header, row in rows:
        if isinstance(judge := judges.judge_of(header, row), RowJudge):
            cells += (row[at] for at in places.get(judge) or places.setdefault(judge, _decimal_places(judge)))
    return Numbers.of(cells, separator)


def _decimal_places(judge: RowJudge) -> list[int]:
    engine, layout = judge.engine, judge.reader.layout
    params = (engine.inputs.known[name] for name in layout.params)
    names = [param.name for param in params if param.kind == "decimal" and not param.listed]
    names += [name for name in layout.results if engine.fields[base_name(name, engine.fields)] == ("decimal", 0)]
    return [at for name in names for at in places_of(layout.origins[name])]


def primed(setup: AuditSetup, numbers: Numbers, rows: Sequence[Row]) -> AuditSetup:
    """Note the columns that the first rows give, which usually spares a second pass, and what second columns hold."""
    judges, given, seconds, fields = Judges(setup, numbers), dict(setup.given), defaultdict(list), dict[str, Field]()
    places = dict[str | None, int]()
    for _, header, row in rows[:PRIMING_ROWS]:
        if isinstance(judge := judges.judge_of(header, row), RowJudge):
            with suppress(InvalidInput):
                read = judge.reader.read(row)
                given[judge.engine.id] = judge.gives(read).union(given.get(judge.engine.id, ()))
                for amount in filter(None, (read.bet.params.get("stake"), read.recorded.claim.get("payout"))):
                    own, currency = len(str(amount).partition(".")[2].rstrip("0")), read.cells.get("currency")
                    places[currency] = max(own, places.get(currency, 0))
                for at in judge.reader.layout.seconds:
                    seconds[header[at]].append((row[at], judge.reader.values(read)))
                    fields |= judge.engine.fields
    meanings = {name: one for name, cells in seconds.items() if (one := meaning_of(name, cells, fields, numbers))}
    fewest = min(places.values(), default=setup.places)
    return setup._replace(given=given, meanings={**meanings, **setup.meanings}, places=fewest)


def check_headers(judges: Judges, rows: Sequence[Row], contents: Contents) -> None:
    """Raise FairvecError now if no row of some game could be judged."""
    kinds = dict.fromkeys((header, judges.label_of(header, row)) for _, header, row in rows)
    faults: dict[str, FairvecError | None] = {}
    for header, label in kinds or ([(contents.header, "")] if contents.header else []):
        try:
            judges.judge_under(header, label)
            faults[label] = None
        except FairvecError as fault:
            faults.setdefault(label, fault)
    named = [fault for label, fault in faults.items() if label or len(faults) == 1]
    if first := next(filter(None, named), None):
        first.line = contents.header_line
        raise first
