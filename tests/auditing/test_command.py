"""`fairvec audit`, and its reports."""

import csv
import gzip
import io
import json
import os
import pty
import signal
import subprocess
import sys
import time

import psutil
import pytest
from junitparser import JUnitXml

from auditing.histories import as_csv, bets, both, simple
from fairvec.core.reports.writers import FORMATS
from fairvec.history.audit.reports.document import render_audit
from support import fairvec, fairvec_json

HOSTILE = "=1+1;@x<script>alert(1)</script>\x1b[2J"
WITHOUT_EXTRA = "import sys; sys.modules.update(numba=None, numpy=None, pyarrow=None); "
MAIN = "from fairvec.cli import main; main()"


@pytest.fixture
def history(tmp_path):
    (tmp_path / "bets.csv").write_text(as_csv(simple()))
    return tmp_path / "bets.csv"


def python(code, *arguments, **options):
    command = [sys.executable, "-c", code, "audit", *map(str, arguments), "--scheme", "chinchiro"]
    return subprocess.run(command, **(options or {"capture_output": True, "text": True}), check=False)


def test_exit_statuses(history):
    assert fairvec("audit", history, "--scheme", "chinchiro").stdout.endswith(
        "PASSED: 40 rows: 40 match, 0 mismatch, 0 not compared, 0 unreadable\n"
    )
    fairvec("audit", history, "--scheme", "chinchiro", "--column", "multiplier=", status=3)
    assert "bets.csv:1: no column names each row's scheme" in fairvec("audit", history, status=2).stderr
    assert "gone.csv: cannot read it" in fairvec("audit", "gone.csv", "--scheme", "chinchiro", status=2).stderr


def test_a_gzipped_pipe():
    piped = gzip.compress((as_csv(simple()) + "short\n").encode())
    done = python(MAIN, "-", "--format", "json", input=piped, capture_output=True)
    report = json.loads(done.stdout)
    assert (done.returncode, report["rows"], report["match"], report["unreadable"]) == (3, 41, 40, 1)


@pytest.mark.parametrize("option", ["--rows", "--report"])
def test_an_output_never_replaces_an_input(history, option):
    before, link = history.read_bytes(), history.with_name("link.json")
    link.symlink_to(history)
    assert "would replace" in fairvec("audit", history, "--scheme", "chinchiro", option, link, status=2).stderr
    with history.open() as stdin:
        fairvec("audit", "-", "--scheme", "chinchiro", option, link, status=2, stdin=stdin)
    assert history.read_bytes() == before


def test_a_failed_run_leaves_no_file_of_rows(history):
    history.write_bytes(gzip.compress(history.read_bytes())[:-9])
    fairvec("audit", history, "--scheme", "chinchiro", "--rows", history.with_name("rows.csv"), status=2)
    assert list(history.parent.iterdir()) == [history]


def test_reports_keep_text_as_text_and_hold_no_unused_cell(history):
    rows = [row | {"email <b>": "ann@example.org"} for row in simple()]
    rows[0] |= {"client_seed": HOSTILE, "multiplier": "9"}
    rows[1] |= {"client_seed": "007", "server_seed": ""}
    rows[2] |= {"multiplier": HOSTILE}
    history.write_text(as_csv([*rows, rows[0]]) + "ann@example.org,short\n")
    files = {name: history.with_name(f"out.{name}") for name in ("csv", "html", "xml", "md", "json", "txt")}
    options = [word for name, path in files.items() for word in ("--rows" if name == "csv" else "--report", path)]
    fairvec("audit", history, "--scheme", "chinchiro", *options, status=1)

    texts = {name: path.read_text(encoding="utf-8-sig") for name, path in files.items()}
    assert not any("ann@" in text for text in texts.values())
    assert not any("\x1b" in text for name, text in texts.items() if name != "csv")
    assert "<script>" not in texts["html"] + texts["xml"]
    assert ("email &lt;b&gt;" in texts["html"], "data:image/svg+xml" in texts["html"]) == (True, True)
    failed = {case.name for suite in JUnitXml.fromfile(files["xml"]) for case in suite if case.is_failure}
    assert failed == {"multiplier", "nonce-reused"}
    written = list(csv.DictReader(io.StringIO(texts["csv"])))
    assert [row["line"] for row in written] == ["2", "3", "4", "42", "43"]
    assert (written[0]["client_seed"][:9], written[1]["client_seed"]) == ("'=1+1;'@x", "'007")


def test_an_incomplete_audit_passes_in_no_format():
    report = both([row | {"server_seed": ""} for row in simple()], allow_not_compared=True)
    assert all("incomplete" in render_audit(report, name).lower() for name in FORMATS)
    assert JUnitXml.fromstring(render_audit(report, "junit").encode()).errors == 1


@pytest.mark.parametrize("shift", [1, -1])
def test_a_nonce_off_by_one_from_some_day_on_is_diagnosed(history, shift):
    rows = simple(200)
    history.write_text(as_csv(rows[:100] + [row | {"nonce": str(int(row["nonce"]) + shift)} for row in rows[100:]]))
    (cause,) = fairvec_json("audit", history, "--scheme", "chinchiro", status=1)["causes"]
    assert (cause["faults"], len(cause["lines"]), cause["sampled"]) == (["nonce-off-by-one"], 20, 20)


def test_a_small_file_does_not_load_the_extra(history):
    done = python("import atexit, sys; atexit.register(lambda: print(*sys.modules)); " + MAIN, history)
    assert "fairvec.history.audit.api" in done.stdout.split()
    assert not {"numpy", "numba", "pyarrow", "rich", "jinja2"} & set(done.stdout.split())


def test_a_large_run_without_the_extra_says_how_to_get_it(history):
    large = "import fairvec.history.audit.running as r; r.FEWEST_ROWS = r.LOADING_SECONDS = r.COMPILING_SECONDS = 0; "
    done = python(WITHOUT_EXTRA + large + MAIN, history)
    assert (done.returncode, "pip install '.[bulk]'" in done.stderr) == (0, True)
    history.write_bytes(b"PAR1")
    assert "reading Parquet needs the bulk extra" in python(WITHOUT_EXTRA + MAIN, history).stderr


EAGER = (
    "import fairvec.history.audit.judging.workers as c; c.SLICE_ROWS = 5; c.ALONE_SECONDS = c.SLOW_ROW_SECONDS = 0; "
)


def test_other_processes_give_the_same_report(history):
    rows = [{"scheme": name, **row} for name in ("chinchiro", "stake-dice") for row in bets(name)]
    rows[20]["server_seed"], rows[30]["nonce"] = "", "x"
    history.write_text(as_csv([*rows, rows[0]]) + "short\n")
    alone, shared = (python(EAGER + MAIN, history, "--format", "json", "--jobs", jobs) for jobs in (1, 2))
    assert (json.loads(alone.stdout)["match"], shared.stdout, shared.stderr) == (80, alone.stdout, "")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_audit_leaves_no_process(history, stop):
    header, _, lines = history.read_bytes().partition(b"\n")
    history.write_bytes(header + b"\n" + lines * 2000)
    command = [
        sys.executable,
        "-c",
        EAGER + MAIN,
        "audit",
        history,
        "--scheme",
        "chinchiro",
        "--no-bulk",
        "--jobs",
        "2",
    ]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and len(workers := process.children()) < 3:  # and the tracker of their resources
            time.sleep(0.05)
        process.send_signal(stop)
    assert len(workers) >= 2
    assert all(one.status() == psutil.STATUS_ZOMBIE for one in psutil.wait_procs(workers, 3)[1])


def test_a_terminal_gets_a_progress_bar(history):
    screen, terminal = pty.openpty()
    code = "import fairvec.history.audit.reports.progress as p; p.PATIENCE_SECONDS = 0; " + MAIN
    python(code, history, stderr=terminal, stdout=subprocess.DEVNULL, env=os.environ | {"TERM": "xterm"})
    os.close(terminal)
    assert b"40 rows" in os.read(screen, 65536)
    os.close(screen)


@pytest.mark.parametrize("commitment", ["5.12E+63", "5122a1d1bc9d8766…"])
def test_a_seed_under_a_damaged_commitment_is_not_lost(tmp_path, commitment):
    (table := tmp_path / "seeds.csv").write_text(f"commitment,server_seed\n{commitment},s\n")
    (bets := tmp_path / "bets.csv").write_text(f"commitment,client_seed,nonce,roll\n{'a' * 64},c,1,12.00\n")
    done = fairvec("audit", bets, "--scheme", "stake-dice", "--seeds", table, "--allow-not-compared", status=2)
    assert "seeds.csv:2: commitment" in done.stderr
