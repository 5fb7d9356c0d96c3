"""The bulk path loads wherever it is installed, and refuses arrays that it cannot read safely."""

import ctypes
import subprocess
import sys

import pyarrow
import pytest

from auditing.histories import as_csv, simple
from fairvec.bulk import compression
from fairvec.bulk.batch import Batch
from fairvec.bulk.pairs import SeedPairs
from fairvec.bulk.strings import Strings
from fairvec.core.schemes.catalogue import load_scheme


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout


def test_asking_imports_nothing_heavy():
    code = "import sys, fairvec.bulk; print(fairvec.bulk.available(), {'numpy', 'numba'} & set(sys.modules))"
    assert python(code) == "True set()\n"


def test_works_when_no_cache_folder_can_be_written():
    # Root may write anywhere, so the refusal comes from where numba tries each folder.
    code = """
import tempfile
def refuse(*args, **kwargs): raise PermissionError(13, "read-only")
tempfile.TemporaryFile = refuse
from fairvec.bulk import strings
print(strings.Strings.of(["6869"]).unhex()[0].tolist()[0], strings._unhex.stats.cache_path)
"""
    assert python(code) == "b'hi' None\n"


def test_a_modest_history_takes_the_bulk_path_only_once_that_is_compiled(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    (path := tmp_path / "bets.csv").write_text(as_csv(simple() * 20))
    code = f"""
import fairvec.history.audit.running as running, fairvec.history.audit.passes as passes
running.LOADING_SECONDS, passes.available = 0, lambda: bool(print("chosen"))
import fairvec; fairvec.audit({str(path)!r}, "chinchiro")
"""
    assert python(code) == ""
    assert python("from fairvec.bulk.strings import Strings; Strings.of(['68']).unhex()" + code) == "chosen\n"


def test_a_missing_or_wrong_function_is_not_used(monkeypatch):
    idle = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)(lambda context, block: None)
    for found in (None, idle):
        monkeypatch.setattr(compression, "_exported", lambda symbol, found=found: found)
        assert compression.compression.__wrapped__("sha256").function == 0


def test_a_small_history_loads_nothing_heavy(tmp_path):
    (path := tmp_path / "bets.csv").write_text(as_csv(simple()))
    audit = f"fairvec.audit({str(path)!r}, 'chinchiro').match"
    assert python(f"import sys, fairvec; print({audit}, {{'numpy', 'pyarrow'}} & set(sys.modules))") == "40 set()\n"


def test_a_slice_of_an_arrow_array():
    assert Strings.from_arrow(pyarrow.array(["zz", "00ff", "é", "", "ab"])[1:4]).tolist() == ["00ff", "é", ""]


def test_positions_out_of_bounds_are_refused():
    pairs = SeedPairs(load_scheme("chicken").engine, Strings.of(["s"]), Strings.of(["c"]))
    for pair in (1, -1):
        with pytest.raises(IndexError):
            Batch(pairs, [pair], [0])
