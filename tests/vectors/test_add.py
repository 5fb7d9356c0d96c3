import json
import os
import shutil
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairvec.authoring.adding.appending import new_file_text
from fairvec.core.schemes.catalogue import load_scheme
from fairvec.core.vectors.building import build
from fairvec.core.vectors.loading import load_suite
from fairvec.engines.bundled import node_command
from support import ROOT, fairvec, fairvec_json

ADD = ("vectors", "add", "--scheme", "chicken", "--why", "A test.")
ROUND = ("--server-seed", "s", "--client-seed", "000123", "--nonce", "77")
OLD = '{id: old, op: commit, input: {server_seed: "a"}, expect: {commitment: "00"}, why: Old., origin: constructed}'
OLD_JSON = json.dumps(
    {"id": "old", "op": "commit", "input": {"server_seed": "a"}, "expect": {"commitment": "00"}}
    | {"why": 'vectors": [', "origin": "constructed"}
)
LAYOUTS = {
    "plain.yaml": f"# mine\nformat: 1\nscheme: chicken\nvectors:\n  - {OLD}  # keep\n# the end\n",
    "flush.yaml": f"format: 1\nscheme: chicken\nvectors:\n- {OLD}",
    "deep.yml": f"---\nformat: 1\nscheme: chicken\nvectors: &all\n    # first\n    -\n      {OLD}\n...\n",
    "first.yaml": f"vectors:\n  - {OLD}\n\n# about the format\nformat: 1\nscheme: chicken\n",
    "flow.yaml": f"format: 1\nscheme: chicken\nvectors: [{OLD},  # é\n]\n",
    "windows.yaml": f"\ufeff# é\r\nformat: 1\r\nscheme: chicken\r\nvectors:\r\n  - {OLD}\r\n",
    "tabs.json": f'{{\n\t"description": "vectors",\n\t"vectors": [\n\t\t{OLD_JSON}\n\t],\n'
    '\t"format": 1, "scheme": "chicken"}',
}


def test_a_new_file_passes_check_and_names_the_faults_caught(tmp_path):
    file = tmp_path / "mine.yaml"
    added = fairvec_json(*ADD, *ROUND, "--param", "stake=0.25", "--name", "x", "--tag", "mine", "--file", file)
    assert added["vector"]["id"] == "chicken/added/x"
    assert added["vector"]["tags"] == ["stake", "mine"]
    assert {"seed-coerced", "key-message-swapped"} <= set(added["catches"])
    assert "nonce-int32" not in added["catches"]
    assert 'client_seed: "000123"' in file.read_text()
    assert fairvec_json("check", file)["passed"] == 2


@pytest.mark.parametrize("name", LAYOUTS)
def test_what_a_person_wrote_is_kept(tmp_path, name):
    file, before = tmp_path / name, LAYOUTS[name].encode()
    file.write_bytes(before)
    fairvec(*ADD, *ROUND, "--name", "x", "--file", file)
    after = file.read_bytes()
    kept = next((at for at, byte in enumerate(before) if after[at] != byte), len(before))
    assert after.endswith(before[kept:])
    assert after.count(b"\r") in (0, after.count(b"\n"))
    assert [vector.id for vector in load_suite([file]).vectors] == ["old", "chicken/added/x"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(max_size=300))
def test_any_seed_reads_back_exactly(tmp_path_factory, seed):
    file = tmp_path_factory.mktemp("seed") / "one.yaml"
    vector = build(load_scheme("chicken"), "a/b", "commit", {"server_seed": seed}, "no: #1")
    file.write_text(new_file_text(file, vector, ""), encoding="utf-8")
    assert load_suite([file]).vectors == [vector._replace(path=file)]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (ROUND, 2, "already has this input"),
        ((*ROUND[:-1], "78", "--name", "x"), 2, "already the id"),
        (("--op", "commit", "--server-seed", "crashmath_chicken_demo_server"), 2, "known/published-commitment"),
        ((*ROUND[:-1], "78", "--expect", "reached=11"), 1, "expected 11"),
        ((*ROUND[:-1], "78", "--expect", "payout=1"), 2, "not in this input's answer"),
        ((*ROUND[:-1], "7x"), 2, "--invalid"),
        ((*ROUND[:-1], "78", "--invalid"), 2, "accepts this input"),
        ((*ROUND[:-1], "78", "--tag", "long-seed"), 2, "not true of this input"),
        ((*ROUND[:-1], "78", "--name", "a b"), 2, "not valid: its id, from --name, must be"),
        ((*ROUND[:-1], "78", "--tag", "A b"), 2, "not valid: --tag must be"),
        ((*ROUND[:-1], "78", "--origin", "recorded"), 2, "needs --source"),
        ((*ROUND[:-1], "78", "--param", "colour=red", "--invalid"), 2, "not a param"),
        (ROUND[:-2], 2, "needs --nonce"),
        ((*ROUND, "--cursor", "1"), 2, "takes no --cursor"),
        (("--op", "settle", "--values", '"3"', "--invalid"), 2, "not valid"),
    ],
)
def test_a_refusal_changes_nothing(tmp_path, arguments, status, words):
    file = tmp_path / "mine.yaml"
    given = {"server_seed": "s", "client_seed": "000123", "nonce": "77"}
    before = new_file_text(file, build(load_scheme("chicken"), "added/x", "round", given, "Old."), "")
    file.write_text(before)
    assert words in fairvec(*ADD, *arguments, "--file", file, status=status).stderr
    assert file.read_text() == before
    assert list(tmp_path.iterdir()) == [file]


def test_each_op_and_a_refusal_can_be_added_beside_an_own_scheme(tmp_path):
    scheme = shutil.copy(ROOT / "tests/vectors/schemes/forward-mines.yaml", tmp_path / "scheme.yaml")
    for arguments in (
        ("--op", "commit", "--server-seed", ""),
        ("--op", "digest", "--server-seed", "00", "--client-seed", "c", "--nonce", "1", "--cursor", "0"),
        ("--op", "map", "--digest", "00000007" * 8, "--param", "bombs=2", "--expect", "values=7"),
        ("--op", "settle", "--values", "3, 0", "--param", "bombs=2", "--expect", "tiles=2,4"),
        ("--server-seed", "zz", "--client-seed", "c", "--nonce", "1", "--param", "bombs=2", "--invalid"),
    ):
        fairvec("vectors", "add", "--scheme", scheme, "--why", "A test.", *arguments)
    assert [one.may_refuse for one in load_suite([tmp_path / "added.yaml"]).vectors] == [True] + [False] * 4
    assert fairvec_json("check", "--scheme", scheme)["passed"] == 10


def test_a_generated_file_or_another_schemes_is_refused(tmp_path):
    generated = shutil.copy(ROOT / "vectors/chicken/stream.json", tmp_path)
    other = shutil.copy(ROOT / "vectors/chinchiro/known.yaml", tmp_path)
    assert "is generated" in fairvec(*ADD, *ROUND, "--file", generated, status=2).stderr
    assert "not a file of vectors for chicken" in fairvec(*ADD, *ROUND, "--file", other, status=2).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for Node is a shell script")
@pytest.mark.parametrize("command", [(*ADD, *ROUND, "--file"), ("vectors", "generate", "--scheme", "chicken", "--out")])
def test_nothing_is_written_if_node_differs(tmp_path, command):
    node = tmp_path / "node"
    node.write_text(f"""#!/bin/sh\n'{node_command()[0]}' "$@" | sed -u 's/"reached":/"reached":1/'\n""")
    node.chmod(0o755)
    done = fairvec(*command, tmp_path / "new.yaml", status=1, env=os.environ | {"FAIRVEC_NODE": str(node)})
    assert "node disagrees" in done.stderr
    assert list(tmp_path.iterdir()) == [node]


def test_a_param_or_field_is_an_integer_if_the_scheme_says_so_whatever_its_name(tmp_path):
    scheme, file = tmp_path / "scheme.yaml", tmp_path / "mine.yaml"
    scheme.write_text(
        "format: 1\nid: own\ncommitment: {hash: sha256, input: '{server_seed}'}\ngame: steps\n"
        "params: {target: {type: integer, min: 1, max: 6}, stake: {type: decimal, places: 2}}\n"
        "steps: |\n  seed = sha256(server_seed + client_seed)[0] + target\noutcome: {seed: integer}\n"
    )
    add = ("vectors", "add", "--scheme", scheme, "--why", "A test.", *ROUND[:4], "--file", file, "--param", "stake=2")
    fairvec(*add, "--param", "target=3")
    fairvec(*add, "--param", "target=4")
    file.write_text(file.read_text().replace('stake: "2"', "stake: 2"))
    assert [one.input["params"] for one in load_suite([file]).vectors] == [
        {"target": at, "stake": "2"} for at in (3, 4)
    ]
    assert fairvec_json("check", file)["passed"] == 4
