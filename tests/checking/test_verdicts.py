"""Each rule of docs/verdicts.md, through the real command."""

import json
import shlex
import shutil

import jsonschema
import pytest
from referencing import Registry, Resource

import fairvec as api
from fairvec.engines.bundled import node_command
from in_process import fairvec, fairvec_json
from small_suite import by_status, miniature
from support import ROOT

LIMIT_TEST = "word < limit"


def check(suite, defect, *more, status):
    return fairvec_json("check", suite, "--impl", miniature(defect), *more, status=status)


@pytest.mark.parametrize("defect", ["none", "other-spellings", "crashes-on-hello"])
def test_right_answers_pass(suite, defect):
    report = check(suite, defect, status=0)
    assert (report["passed"], report["failed"], report["not_compared"]) == (10, 0, 0)


@pytest.mark.parametrize(
    ("defect", "failures"),
    [
        ("wrong-output", {"t/round/3": "wrong-output"}),
        ("boolean-for-number", {"t/round/3": "wrong-output"}),
        ("text-for-integer", {"t/round/3": "wrong-output"}),
        ("nests-a-field", {"t/round/3": "wrong-output"}),
        ("empty-output", {"t/round/3": "missing-field"}),
        ("refuses", {"t/round/3": "refused"}),
        ("throws", {"t/round/3": "internal"}),
        ("partly-supports", {"t/round/3": "partly-supported"}),
        ("lenient", {"t/negative": "not-refused"}),
        ("hashes-nonce-as-typed", {"t/padded": "wrong-output"}),
    ],
)
def test_a_wrong_answer_fails_its_vector_alone(suite, defect, failures):
    report = check(suite, defect, status=1)
    assert by_status(report, "failed") == failures
    assert report["passed"] == 9


def test_a_set_that_nests_deeply_is_a_wrong_answer():
    tiles = json.loads("[" * 600 + "]" * 600)
    known = ROOT / "vectors" / "stake-mines" / "known.yaml"
    report = api.check([known], implementations=[lambda *_: {"tiles": tiles}], config=None)
    assert any(one.message.startswith("tiles_sorted: expected") for one in report.results)


@pytest.mark.parametrize(
    ("defect", "options", "skipped"),
    [
        ("strict", [], {"t/padded": "allowed-refusal"}),
        ("round-only", [], {"t/commit": "unsupported"}),
        ("no-big-stakes", ["--limit", "stake.max=100"], {"t/big-stake": "outside-limits"}),
        ("no-big-stakes", ["--limit", "stake.absent"], {"t/big-stake": "outside-limits"}),
        ("no-big-stakes", ["--limit", "decimals.only=8"], {"t/big-stake": "outside-limits"}),
        ("none", ["--limit", "nonce.max=4"], {"t/round/5": "outside-limits", "t/padded": "outside-limits"}),
        ("none", ["--ignore-field", "commitment"], {"t/commit": "fields-left-out"}),
    ],
)
def test_what_is_not_compared_is_no_pass(suite, defect, options, skipped):
    report = check(suite, defect, *options, status=0)
    assert by_status(report, "not-compared") == skipped
    assert report["passed"] == 10 - len(skipped)


def test_a_field_never_returned_is_open_until_left_out_and_is_then_shown(suite):
    assert "never returns values" in check(suite, "no-values", status=3)["problems"][0]["message"]
    shown = fairvec("check", suite, "--impl", miniature("no-values"), "--ignore-field", "values").stdout
    assert "values (the other fields agree)" in shown


@pytest.mark.parametrize(
    ("defect", "options", "status", "words"),
    [
        ("supports-nothing", [], 3, "nothing was compared"),
        ("no-round", [], 3, "no `round`"),
        ("no-round", ["--op", "commit"], 0, "1 passed"),
        ("none", ["--id", "t/commit", "--id", "t/typo"], 3, "--id t/typo chose no vector"),
        ("none", ["--tag", "rejection"], 3, "nothing was compared"),
        ("no-round", ["--require", "chicken"], 1, "chicken is required"),
        ("none", ["--tag", "stake"], 0, "1 passed"),
        ("none", ["--id", "t/round"], 0, "6 passed"),
        ("none", ["--id", "t/*/[12]", "--skip-tag", "stake"], 0, "2 passed"),
    ],
)
def test_the_run_as_a_whole(suite, defect, options, status, words):
    assert words in fairvec("check", suite, "--impl", miniature(defect), *options, status=status).stdout


def test_a_named_scheme_that_is_unsupported_makes_the_run_incomplete(suite):
    options = ["--impl", miniature("none"), "--op", "commit"]
    fairvec("check", *options, "--scheme", "chicken", "--scheme", "stake-dice", status=3)


def test_one_silent_implementation_is_not_hidden_by_another(suite):
    fairvec("check", suite, "--impl", miniature("none"), "--impl", miniature("supports-nothing"), status=3)


def test_a_failure_shows_its_layers_and_a_command_that_repeats_it(suite):
    (failure,) = [one for one in check(suite, "wrong-output", status=1)["results"] if one["status"] == "failed"]
    layers = {layer["name"]: layer["status"] for layer in failure["layers"]}
    assert layers == {"commit": "match", "digest": "match", "map": "match", "settle": "match", "round": "differs"}
    again = fairvec_json(*shlex.split(failure["repeat"])[1:], status=1)
    assert [one["id"] for one in again["results"]] == ["t/round/3"]


def test_an_adapters_text_cannot_act_on_the_terminal(suite):
    shown = fairvec("check", suite, "--impl", miniature("throws"), status=1).stdout
    assert "boom" in shown
    assert "\x1b" not in shown
    assert "\n::error" not in shown


def test_the_report_fits_its_schema_under_another_validator(suite):
    schemas = {path.name: json.loads(path.read_text()) for path in (ROOT / "schemas").glob("*.json")}
    for schema in schemas.values():
        jsonschema.Draft202012Validator.check_schema(schema)
    registry = Registry().with_resources((name, Resource.from_contents(schema)) for name, schema in schemas.items())
    report = check(suite, "wrong-output", status=1)
    jsonschema.Draft202012Validator(schemas["report.schema.json"], registry=registry).validate(report)
    assert report["implementations"][0]["version"] == "2.3.1"


def test_one_changed_character_in_a_vector_fails_and_blames_the_vector(tmp_path):
    shutil.copytree(ROOT / "vectors" / "chicken", tmp_path / "chicken")
    (path,) = [one for one in (tmp_path / "chicken").glob("*.yaml") if "434, 227" in one.read_text()]
    path.write_text(path.read_text().replace("434, 227", "434, 228", 1))
    assert "The Python reference fails these vectors too" in fairvec("check", path, status=1).stdout


def test_one_changed_character_in_the_node_code_fails_at_its_layer(tmp_path):
    shutil.copytree(ROOT / "reference" / "node" / "src", tmp_path / "src")
    path = tmp_path / "src" / "mapping.mjs"
    before = path.read_text()
    assert LIMIT_TEST in before
    path.write_text(before.replace(LIMIT_TEST, LIMIT_TEST.replace("<", "<=")))
    command = shlex.join([node_command()[0], str(tmp_path / "src" / "adapter.mjs")])
    shown = fairvec("check", "--impl", command, "--scheme", "chicken", status=1).stdout
    assert "is 4294967000: expected it rejected, got value 0" in shown
    assert "Likely cause: reject-strict" in shown
