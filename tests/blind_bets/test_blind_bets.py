"""Java engines with faults in their bets and payouts, written without sight of the harness or the vectors.

They answer only `round`. faults.json gives the steps where each fault lies, model-labelled before the kit was run.
"""

import functools
import json
import subprocess
from pathlib import Path

import pytest

import fairvec as api

HERE = Path(__file__).parent
GSON = "/usr/share/java/gson.jar"
FAULTS = {fault["name"]: fault for fault in json.loads((HERE / "faults.json").read_text())}
pytestmark = pytest.mark.toolchain


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    classes = tmp_path_factory.mktemp("classes")
    subprocess.run(["javac", "-encoding", "UTF-8", "-cp", GSON, "-d", classes, *HERE.glob("*.java")], check=True)
    java = ["java", "-XX:TieredStopAtLevel=1", "-cp", f"{classes}:{GSON}", "Casino"]

    @functools.cache
    def run(name):
        schemes = {fault["scheme"] for fault in FAULTS.values() if name in ("none", fault["name"])}
        return api.check(implementations=[[*java, name]], schemes=sorted(schemes))

    return run


def test_the_engine_without_a_fault_passes(check):
    assert check("none").status == "passed"


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_fails(check, name):
    assert check(name).status == "failed"


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_named_by_its_step(check, name):
    named = {cause.step for cause in check(name).causes if cause.step}
    assert named
    assert named <= set(FAULTS[name]["steps"])


def test_cards_that_are_right_are_not_blamed(check):
    assert {cause.step for cause in check("poker-draw-by-position").causes} == {"final"}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("plinko-mirror-odd-rows", "rows is odd"),
        ("mines-odds-overflow", "the length of picks is at least"),
    ],
)
def test_what_sets_off_an_unknown_fault_is_named(check, name, words):
    assert words in check(name).causes[0].summary
