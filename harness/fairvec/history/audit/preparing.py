"""Check what the user asked for, and refuse a file whose first rows cannot be judged."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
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
from fairvec.records.columns.cells import read_commitment, read_param
from fairvec.records.columns.expressions import DerivedColumn
from fairvec.records.columns.layout import listed
from fairvec.records.columns.names import (
    GENERAL_COLUMNS,
    ColumnNames,
    folded,
    named_places,
    scheme_columns,
)
from fairvec.records.columns.numbers import Numbers
from fairvec.records.reading.blocks import FIRST_BLOCK_ROWS, Block, Broken, Contents, Entry, Header
from fairvec.records.seeds import SeedTable
from fairvec_reference import InvalidInput
from fairvec_reference.errors import Mistake

FEW_ROWS = 20
_UNDECODED_AMOUNT = re.compile(r"(?=.*[0-9])(?=.*[\udc80-\udcff])[-+0-9.,' \udc80-\udcff]{1,40}")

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
        if len(entries) >= FEW_ROWS:
            break
    return entries


def whole_rows(entries: Iterable[Entry]) -> list[Row]:
    """Leave out the lines that are no rows."""
    return [(line, header, row) for line, header, row in entries if not isinstance(row, Broken)]


def check_readable(entries: Sequence[Entry], contents: Contents) -> None:
    """Refuse a file whose first lines are no rows, or mostly so, in one message."""
    broken = [row for _, _, row in entries if isinstance(row, Broken)]
    whole = len(entries) - len(broken)
    if broken and (not whole or len(broken) > FEW_ROWS + whole):
        message = (
            f"cannot read the file: {len(broken):,} of its first lines are no rows, and this one {broken[0].message}"
        )
        raise FairvecError(message, line=broken[0].line)
    paths = [name.split(".") for name in entries[0][1]] if len(entries) == 1 and contents.header is None else []
    if paths and all(path[1:] for path in paths) and 3 * len({path[-1] for path in paths}) <= len(paths):
        hint = 'Save it as a list of bets; in pandas, with to_json(orient="records")'
        raise FairvecError("the file is one JSON object, with a key for each column or for each bet", hint=hint)
    if not entries and contents.header == ():
        raise FairvecError("the file is empty")


def check_amounts(judges: Judges, rows: Sequence[Row]) -> None:
    """Refuse amounts whose currency sign is not UTF-8 while no payout is read, since no advice could find them."""
    for line, header, row in rows[:FEW_ROWS]:
        judge = judges.judge_of(header, row)
        if isinstance(judge, RowJudge) and "payout" in judge.engine.fields.keys() - judge.fields:
            left_out = judges.setup.names.left_out(judge.engine.id)
            for name, cell in zip(header, row, strict=True) if "payout" not in left_out else ():
                if _UNDECODED_AMOUNT.fullmatch(cell):
                    raise FairvecError(f"{listed([name])} is not UTF-8 text", line=line, hint="Save the file as UTF-8")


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
        if "." in contents.records:
            first.hint += f". The list at {contents.records} was read; --records PATH names another"
        raise first
