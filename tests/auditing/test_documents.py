"""JSON documents, files with no header, several files, and seeds wherever they are kept."""

import gzip
import json
import random
import tracemalloc

import numpy
import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from auditing.histories import as_csv, as_json_lines, bets, both, counts, flagged, found, run, save, simple, without
from fairvec.core.errors import FairvecError
from fairvec.history.audit.api import audit
from fairvec.records.reading import json_scanning

pytestmark = pytest.mark.usefixtures("no_diagnosis")
ROWS = [row | {"multiplier": "9"} if at == 12 else row for at, row in enumerate(simple(30))]
HIDDEN, BARE = without(ROWS, "server_seed"), without(ROWS, "server_seed", "commitment", "client_seed")
SEEDS = [{name: row[name] for name in ("server_seed", "commitment", "client_seed")} for row in ROWS[::10]]
ONE_WRONG = (29, 1, 0, 0)


@pytest.fixture
def small_windows(monkeypatch):
    monkeypatch.setattr(json_scanning, "FIRST_BYTES", 64)
    monkeypatch.setattr(json_scanning, "BLOCK_BYTES", 900)


SHAPES = {
    "array": ROWS,
    "nested": {"meta": {"tags": ["a"], "none": []}, "data": {"user": {"bets": [{"node": row} for row in ROWS]}}},
    "with seeds": {"bets": HIDDEN, "seeds": [{"seed": one | {"nonce": 10}} for one in SEEDS]},
    "with a list of seeds": {"revealed": [one["server_seed"] for one in SEEDS], "bets": HIDDEN},
    "pages": [{"page": at, "items": ROWS[at : at + 10]} for at in (0, 10, 20)],
    "under their seeds": [{"bets": BARE[10 * at : 10 * at + 10], "pair": one} for at, one in enumerate(SEEDS)],
    "with lists in them": [row | {"steps": [{"multiplier": "1"}, {"multiplier": "2"}]} for row in ROWS],
    "rows of cells": [list(ROWS[0]), *(list(row.values()) for row in ROWS)],
}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_bets_of_a_document_are_found(small_windows, shape, indent):
    text = json.dumps(SHAPES[shape], indent=indent)
    report = both(gzip.compress(text.encode()) if shape == "with seeds" else "\ufeff" + text)
    assert counts(report) == ONE_WRONG
    (line,) = flagged(report)
    if shape != "rows of cells":
        own = text.splitlines()[line - 1 :][:9] if indent else ""
        assert own[0].strip() == "{" and '"multiplier": "9"' in "".join(own) if indent else line == 13


def test_values_that_follow_each_other(small_windows):
    pages = [{"bets": ROWS[at : at + 10]} for at in (0, 10, 20)]
    for values, indent in ((ROWS, 1), (pages, 1), (pages, None), ([ROWS[:10], ROWS[10:]], 1)):
        assert counts(both("\n".join(json.dumps(one, indent=indent) for one in values))) == ONE_WRONG
    assert counts(both(json.dumps(ROWS[0], indent=1))) == (1, 0, 0, 0)


def test_a_second_list_of_bets_is_not_left_out_in_silence():
    text = json.dumps({"may": ROWS[:10], "june": {"bets": ROWS[10:]}})
    with pytest.raises(FairvecError, match=r"several lists may hold the bets: may, june\.bets"):
        both(text)
    assert counts(both(text, records="june.bets")) == (19, 1, 0, 0)
    with pytest.raises(FairvecError, match="no list is at 'july'"):
        both(text, records="july")


TEXT = json.dumps({"bets": ROWS}, indent=1)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (TEXT[:-200], None),
        (TEXT[:-1], None),
        (TEXT.replace('r": "9"', 'r": 9x'), 92),
        (json.dumps(ROWS) + " x", 1),
        ('{"a": ' * 100 + "1" + "}" * 100 + "\n{", None),
        ("[" * 100_000, 1),
    ],
    ids=["cut", "unclosed", "misspelled", "trailing", "deep", "deeper"],
)
def test_a_damaged_document_is_refused(small_windows, text, line):
    with pytest.raises(FairvecError) as caught:
        both(text)
    assert line in (None, caught.value.line)


VALUES = st.recursive(
    st.sampled_from([None, 1.5, "", '"},{"', "],[", "\\", "é\n"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["x", "note"]), inner, max_size=2),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15, derandomize=True)
@given(st.lists(VALUES, min_size=1, max_size=5), st.sampled_from([None, 0, "\t"]))
def test_no_text_within_a_bet_cuts_it(small_windows, notes, indent):
    rows = [{"note": notes[at % len(notes)]} | row for at, row in enumerate(ROWS)]
    assert counts(both(json.dumps({"x": notes, "bets": rows, "y": notes}, indent=indent))) == ONE_WRONG


def test_keys_in_any_order_are_one_table():
    chance = random.Random(0)
    text = as_json_lines([dict(chance.sample(list(row.items()), len(row))) for row in ROWS])
    assert flagged(both(text)) == {13: "multiplier"}


def test_a_file_with_no_header_has_numbered_columns():
    text = "My bets\n" + as_csv(ROWS, delimiter=";").partition("\n")[2]
    columns = {name: at for at, name in enumerate(ROWS[0], 1)}
    assert flagged(both(text, columns=columns)) == {14: "multiplier"}
    assert counts(both(ROWS, columns={"multiplier": 5})) == ONE_WRONG


def test_a_stray_cell_takes_little_memory(tmp_path):
    book = openpyxl.load_workbook(path := save(tmp_path / "bets.xlsx", ROWS))
    book.active["XFD200000"], book.active["E3"] = "x", "#N/A"
    book.save(path)
    tracemalloc.start()
    report = audit(path, "chinchiro")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (flagged(report), peak < 2**26) == ({3: "bad-cell", 14: "multiplier"}, True)


def test_a_folder_is_one_history_and_each_finding_has_its_file(tmp_path):
    again = ROWS[0] | {"id": "again"}
    for name, rows in (("2.xlsx", ROWS[:10]), ("10.json", ROWS[10:20]), ("11.parquet", [*ROWS[20:], again])):
        save(tmp_path / name, rows)
    for name in ("README.md", "~$2.xlsx", ".DS_Store"):
        (tmp_path / name).write_text("not bets")
    report = both([tmp_path, tmp_path / "2.xlsx"])
    assert [one.file for one in report.inputs] == [str(tmp_path / name) for name in ("2.xlsx", "10.json", "11.parquet")]
    assert (counts(report), found(report), len(report.unread_files)) == ((30, 1, 0, 0), {"nonce-reused": [11]}, 1)
    status, text = run("audit", tmp_path, "--scheme", "chinchiro")
    assert (status, "10.json line 23:" in text, "11.parquet line 11:" in text) == (1, True, True)


TABLES = {
    "plain": "\n".join(one["server_seed"] for one in SEEDS),
    "unknown names": as_csv([{"When": "May", "Secret": one["server_seed"]} for one in SEEDS]),
    "array": json.dumps([one["server_seed"] for one in SEEDS]),
    "nested": json.dumps({"pairs": [{"seed": {"serverSeed": one["server_seed"]}} for one in SEEDS]}),
    "previous": as_csv(
        [
            {"commitment": one["commitment"], "server_seed": old["server_seed"]}
            for old, one in zip(SEEDS, [*SEEDS[1:], {"commitment": "f" * 64}], strict=True)
        ]
    ),
}


@pytest.mark.parametrize("table", TABLES)
def test_seeds_are_joined_by_hashing_them(tmp_path, table):
    (tmp_path / "seeds").write_text(TABLES[table])
    newest = HIDDEN[0] | {"commitment": "f" * 64}
    assert counts(both([*HIDDEN, newest], seeds=tmp_path / "seeds")) == (29, 1, 1, 0)


@pytest.mark.parametrize("name", ["Previous Server Seed", "server_seed", "shown"])
def test_each_row_may_reveal_the_seed_before_its_own(form, name):
    rows = [row | {name: ROWS[at - 10]["server_seed"] if at >= 10 else "0" * 64} for at, row in enumerate(HIDDEN)]
    assert counts(both(form(rows))) == (19, 1, 10, 0)


def test_a_table_of_seeds_may_give_the_salt_of_a_commitment(tmp_path, salted):
    rows = bets(salted, 20)
    table = save(
        tmp_path / "seeds.csv", [{name: row[name] for name in ("server_seed", "pepper")} for row in rows[::10]]
    )
    assert counts(both(without(rows, "server_seed", "pepper"), salted, seeds=table)) == (20, 0, 0, 0)


def test_another_sheet_may_hold_the_seeds(tmp_path):
    book = openpyxl.load_workbook(path := save(tmp_path / "bets.xlsx", HIDDEN))
    sheet = book.create_sheet("Seeds", 0)
    for row in (SEEDS[0], *(one.values() for one in SEEDS)):
        sheet.append(list(row))
    book.save(path)
    assert counts(both([path])) == ONE_WRONG


@pytest.mark.parametrize("on_arrays", [False, True])
@pytest.mark.parametrize("gaps", [[",\n"], [",\n\n  "], [",\n", " ,\r\n\n"]], ids=repr)
@pytest.mark.parametrize("indents", [[None], [1], [1, None, None]], ids=repr)
def test_a_bet_has_the_line_on_which_it_starts(monkeypatch, indents, gaps, on_arrays):
    monkeypatch.setattr(json_scanning, "numpy_for", lambda size: numpy if on_arrays else None)
    text, lines = '{"bets": [\n', []
    for at, row in enumerate(simple(12)):
        text += gaps[at % len(gaps)] * bool(at)
        lines.append(text.count("\n") + 1)
        text += json.dumps(row | {"server_seed": ""}, indent=indents[at % len(indents)])
    assert list(flagged(both(text + "]}"))) == lines
