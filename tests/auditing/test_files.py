"""Files as people and programs save them."""

import datetime
import gzip
import io
import json
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet
import pytest

from auditing.histories import as_csv, as_json_lines, bets, both, cell, counts, flagged, messages, simple
from fairvec.core.errors import FairvecError
from fairvec.history.audit.api import audit

pytestmark = pytest.mark.usefixtures("no_diagnosis", "small_blocks")


def one_wrong():
    rows = simple(100)
    rows[70]["multiplier"] = "9"
    return rows


TEXT = as_csv(one_wrong())
HEADER, *LINES = TEXT.splitlines(keepends=True)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (TEXT, 72),
        ("\ufeff" + TEXT.replace("\n", "\r\n"), 72),
        (TEXT.replace("\n", "\r"), 72),
        (TEXT.rstrip(), 72),
        (TEXT.replace(",", ";").replace(".", ","), 72),
        (TEXT.replace(",", "\t"), 72),
        (TEXT.replace(",", "|"), 72),
        (TEXT.replace(",", ", "), 72),
        (TEXT.replace("\n", ",\n"), 72),
        (as_csv(one_wrong(), quoting=1), 72),
        ('sep=,\nBets of "May, 2026\nExported,2026-06-01\n\n' + TEXT, 76),
        (HEADER + "\n,,,,\n  \n" + "".join(LINES) + "\n\n", 75),
        (HEADER + "".join(LINES[:50]) + HEADER + "".join(LINES[50:]), 73),
        (HEADER + "".join(LINES[::-1]), 31),
        (as_csv([{"note": "a\nb, c\r\nd", **row} for row in one_wrong()]), 212),
        (as_csv([{**row, "note": 'caf\udce9 5"\nx'} for row in one_wrong()]), 142),
        ("\n" + as_json_lines(one_wrong()).replace("\n", "\r\n"), 72),
    ],
    ids=lambda value: "text" if isinstance(value, str) else value,
)
def test_the_same_result_with_physical_lines(text, line, tmp_path):
    data = text.encode(errors="surrogateescape")
    (path := tmp_path / "bets.txt").write_bytes(data)  # which is mapped, and not read
    for saved in (data, path, gzip.compress(data[:900]) + gzip.compress(data[900:])):
        report = both(saved)
        assert (counts(report), flagged(report), report.findings) == ((99, 1, 0, 0), {line: "multiplier"}, ())


@pytest.mark.parametrize(
    "damage", [lambda line: line.rpartition(",")[0], lambda line: line + ",", lambda line: '"' + line]
)
def test_a_bad_line_is_reported_and_the_audit_goes_on(damage):
    lines = [*LINES[:9], damage(LINES[9].rstrip()) + "\n", *LINES[10:]]
    report = both(HEADER + "".join(lines))
    assert (counts(report), flagged(report)) == ((98, 1, 0, 1), {11: "malformed", 72: "multiplier"})


@pytest.mark.parametrize("closed_on", [70, 71, 75])
def test_two_stray_quotes_swallow_no_row(closed_on):
    lines = as_csv([row | {"note": "-"} for row in one_wrong()]).split("\n")
    lines[70], lines[closed_on + 1] = lines[70][:-1] + '"a', lines[closed_on + 1] + '"'
    assert flagged(both("\n".join(lines))) == {71: "malformed", 72: "multiplier"}


def test_a_bet_above_the_header_is_not_taken_for_a_title():
    assert flagged(both(LINES[70] + HEADER + "".join(LINES[:70]))) == {1: "malformed"}


def test_bad_json_lines():
    lines = as_json_lines(simple(40)).splitlines()
    lines[1], lines[2], lines[3] = lines[1][:-1], "[1]", "[" * 100_000
    lines[4] = lines[4][:-1] + ', "multiplier": "9"}'
    lines[5] = lines[5].replace('"c0ffee00"', "12345")
    lines[6] = lines[6].replace('"nonce"', '"n"')
    lines[7] = lines[7].replace('"multiplier"', '"mult"')
    lines[8] = json.dumps(json.loads(lines[8]) | {"nonce": 9}).replace('.00"}', ".00}").replace('r": "', 'r": ')
    reasons = dict.fromkeys((2, 3, 4, 5, 7), "malformed") | {6: "retyped-seed", 8: "no-claim"}
    assert flagged(both("\n".join(lines))) == reasons


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf\n\n", "empty"),
        (gzip.compress(TEXT.encode())[:-4], "gzip data is damaged or cut short"),
        (TEXT.encode("utf-16"), "UTF-16"),
        ("".join(LINES), "needs server_seed, and no column is that among '1', '2'"),
        (HEADER + "x" * 2**21, ":2: a line passes the limit"),
        (b"<html><table>", "HTML or XML"),
        (b"\xd0\xcf\x11\xe0 and no more", "workbook"),
        (b"PAR1 and no more", "Parquet"),
        (b"PK\3\4 and no more", "workbook"),
    ],
    ids=lambda value: value if len(value) < 40 else "data",
)
def test_a_file_that_cannot_be_audited(data, message):
    with pytest.raises(FairvecError, match=message):
        both(data)


def parquet(rows, **types):
    table = pa.Table.from_pylist(rows)
    for name, kind in types.items():
        table = table.set_column(table.schema.get_field_index(name), name, table[name].cast(kind))
    file = io.BytesIO()
    pyarrow.parquet.write_table(table, file, row_group_size=30)
    return file.getvalue()


def test_parquet_with_typed_columns():
    rows = [row | {"at": datetime.datetime(2026, 1, 1), "stake": Decimal(row["stake"])} for row in bets(count=100)]
    rows[70]["multiplier"], rows[80]["payout"] = "9", None
    data = parquet(rows, nonce=pa.int64(), payout=pa.float32(), client_seed=pa.dictionary(pa.int8(), pa.string()))
    for saved in (data, gzip.compress(data)):
        assert flagged(both(saved)) == {71: "multiplier", 81: "part-claimed"}


def test_a_parquet_seed_stored_as_a_number():
    report = both(parquet([row | {"client_seed": 7} for row in simple()]))
    assert counts(report) == (0, 0, 0, 40)
    assert "client_seed is stored as a number" in messages(report)


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def sheet_rows(rows):
    typed = {"nonce": int, "stake": float, "payout": float, "multiplier": float}
    return [[None, *rows[0]], *([None, *(typed.get(name, cell)(value) for name, value in row.items())] for row in rows)]


def test_a_workbook_with_notes_a_title_and_retyped_seeds():
    rows = sheet_rows(bets())
    rows[3][1], rows[4][3], rows[5][3], rows[6][-1] = 1.23457e63, 7, datetime.date(2026, 3, 1), 0.123
    report = both(workbook(notes=[["Exported by us"]], bets=[[], [None, "May"], [], *rows, []]))
    assert flagged(report) == {7: "retyped-seed", 8: "retyped-seed", 9: "retyped-seed", 10: "payout"}
    assert (report.rows, "stored as a date" in messages(report)) == (40, True)


def test_a_second_sheet_of_bets_is_not_left_out_in_silence():
    data = workbook(May=sheet_rows(simple()), June=sheet_rows(one_wrong()))
    with pytest.raises(FairvecError, match="several sheets hold a table: May, June"):
        both(data)
    assert both(data, sheet="june").mismatch == 1


def test_no_report_vouches_for_a_file_that_changed_after_it_was_read(tmp_path):
    (path := tmp_path / "bets.csv").write_text(as_csv(simple(100)))

    def overwrite(rows, share):
        if rows == 100:
            path.write_text(as_csv([*one_wrong(), *simple(1, seed=1)]))

    with pytest.raises(FairvecError, match="changed while it was read"):
        audit(path, "chinchiro", on_progress=overwrite)
