"""Honest histories from the reference, and ways to save and audit them."""

import csv
import hashlib
import io
import json
import random
import shlex
from contextlib import suppress
from decimal import Decimal

from click.testing import CliRunner

from fairvec.cli import fairvec as command
from fairvec.core.errors import FairvecError
from fairvec.core.files.schemas import validator
from fairvec.core.schemes.catalogue import load_scheme
from fairvec.core.text import to_json
from fairvec.core.vectors.bets import fresh_params
from fairvec.history.audit.api import audit
from fairvec_reference import InvalidInput


def random_params(engine, chance):
    """Choose valid params, with every optional one set but the currency's places."""
    return fresh_params(chance, engine, engine.inputs.known.keys() - {"decimals"}, {})


def bets(scheme="chinchiro", count=40, per_seed=10, seed=0, fields=None, params=True):
    """Play rounds, oldest first. A chain's games link up. `params` is one bet for all, or True for any bets."""
    engine, chance = load_scheme(scheme).engine, random.Random(seed)
    is_chain, rows = "chain" in engine.definition, []
    per_seed = per_seed if "nonce" in engine.inputs.names else 1
    seeds = [hashlib.sha256(f"{seed}".encode()).hexdigest()]
    while len(seeds) < -(-count // per_seed):
        seeds.append(engine.hashing.commitment(seeds[-1]) if is_chain else chance.randbytes(32).hex())
    while (at := len(rows)) < count:
        row = {"server_seed": seeds[-1 - at if is_chain else at // per_seed], "commitment": ""}
        row["client_seed"] = f"c0ffee{seed % 100:02}"
        if "nonce" in engine.inputs.names:
            row["nonce"] = str(at % per_seed + 1)
        bet = random_params(engine, chance) if params is True else dict(params or {})
        bet |= {name: "5a17" for name, param in engine.inputs.known.items() if param.kind == "text"}
        with suppress(InvalidInput):  # a bet that does not fit the cards is made again
            rows.append(played(scheme, row | engine.commit(row | {"params": bet}), bet, fields))
    return rows


def played(scheme, row, params=None, fields=None):
    """Add the params and the true results to a row of seeds."""
    outcome = load_scheme(scheme).engine.round({**row, "params": params or {}})
    return row | (params or {}) | {name: value for name, value in outcome.items() if not fields or name in fields}


def simple(count=40, **options):
    """Play Chinchiro, with only its multiplier."""
    return bets(count=count, fields=["multiplier"], params=False, **options)


def cell(value):
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def as_csv(rows, **dialect):
    text, header = io.StringIO(), list(dict.fromkeys(name for row in rows for name in row))
    writer = csv.writer(text, **{"lineterminator": "\n", **dialect})
    writer.writerows([header, *([cell(row.get(name)) for name in header] for row in rows)])
    return text.getvalue()


def as_json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def typed(name, value):
    """Give a value as a database would hold it."""
    is_number = isinstance(value, str) and value.replace(".", "", 1).isdecimal()
    if not is_number or "seed" in name or "commitment" in name:
        return None if value == "" else value
    return int(value) if name == "nonce" else Decimal(value)


def as_json(rows):
    """Write one indented document, with each bet's keys nested."""
    nested = [{"bet": {name: typed(name, value) for name, value in row.items()}} for row in rows]
    return to_json({"data": {"count": len(rows), "bets": nested}}, indent=1)


def as_workbook(rows):
    import openpyxl

    book, file, header = openpyxl.Workbook(), io.BytesIO(), list(dict.fromkeys(name for row in rows for name in row))
    book.active.append(header)
    for row in rows:
        values = (typed(name, row.get(name)) for name in header)
        book.active.append([json.dumps(one) if isinstance(one, list) else one for one in values])
    book.save(file)
    return file.getvalue()


def as_parquet(rows):
    import pyarrow as pa
    import pyarrow.parquet

    columns, file = {}, io.BytesIO()
    for name in dict.fromkeys(name for row in rows for name in row):
        try:
            columns[name] = pa.array([typed(name, row.get(name)) for row in rows])
        except (pa.ArrowException, TypeError):
            columns[name] = pa.array([cell(row.get(name)) for row in rows])
    pyarrow.parquet.write_table(pa.table(columns), file)
    return file.getvalue()


FORMS = {"csv": as_csv, "jsonl": as_json_lines, "json": as_json, "xlsx": as_workbook, "parquet": as_parquet}


def without(rows, *names):
    return [{name: value for name, value in row.items() if name not in names} for row in rows]


def save(path, rows):
    """Write rows in the form that the path's ending names."""
    data = FORMS[path.suffix[1:]](rows)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def run(*arguments):
    """Run the command in this process, and give its exit status and all that it wrote."""
    done = CliRunner().invoke(command, list(map(str, arguments)), standalone_mode=False)
    if isinstance(done.exception, FairvecError):
        return 2, str(done.exception)
    if done.exception:
        raise done.exception
    return done.return_value, done.output


def printed_command(text):
    """Give the arguments of the command that an audit advises."""
    return shlex.split(text[text.rindex("fairvec audit ") :].splitlines()[0])[1:]


def both(data, scheme="chinchiro", **options):
    """Audit with the bulk path and without it, insist on one result that fits the schema, and give it."""
    if isinstance(data, list) and isinstance(data[0], dict):
        data = as_csv(data)
    if isinstance(data, str):
        data = data.encode(errors="surrogateescape")
    if isinstance(scheme, str) and "chain" in load_scheme(scheme).definition:
        options.setdefault("max_links", 100)
        options.setdefault("max_gap", 100)
    results = []
    is_own_form = getattr(data, "suffix", "") == ".txt" or (
        isinstance(data, bytes) and not data.startswith((b"PK", b'{\n "data"'))
    )
    for bulk in (False, True) if is_own_form else (False,):  # it gets a workbook's or a document's rows as any others
        rows = []
        report = audit(
            io.BytesIO(data) if isinstance(data, bytes) else data, scheme, bulk=bulk, on_row=rows.append, **options
        )
        results.append((json.loads(to_json(report.to_json())), rows))
    assert results[0] == results[-1]
    if not isinstance(data, bytes) or data.isascii():
        validator("audit-report").validate(results[0][0])
    return report


def counts(report):
    return report.match, report.mismatch, report.not_compared, report.unreadable


def statuses(report):
    """Give the status, and the kinds of the findings that bear on it."""
    return report.status, *(one.kind for one in report.findings if one.severity != "note")


def flagged(report):
    """Give the reason of each line that did not match."""
    return {row.line: row.reason for reason in report.reasons for row in reason.examples}


def messages(report):
    return " ".join(row.message for reason in report.reasons for row in reason.examples)


def found(report):
    """Give the lines of each kind of finding."""
    return {finding.kind: [example.line for example in finding.examples] for finding in report.findings}
