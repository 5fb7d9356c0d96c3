"""Engines with ordinary mistakes that are seldom one mutant, against bundled vectors and freshly generated ones."""

import shutil
from functools import cache, partial
from pathlib import Path

import pytest
import yaml

from fairvec.authoring.generating.api import generate
from fairvec.core.schemes.catalogue import load_scheme
from fairvec_reference import Engine, Mistake
from fairvec_reference.ops import answer

HERE = Path(__file__).with_name("rewritten")
FAULTS = {
    f"{scheme}/{name}": fault
    for scheme, faults in yaml.safe_load((HERE / "faults.yaml").read_text()).items()
    for name, fault in faults.items()
}
QUICK = ["betkyo-sicbo/any-triple-wins", "stake-baccarat/banker-six-pays-half", "stake-baccarat/six-stands-on-seven"]
UNNAMED = [
    "craps/dont-pays-odds",  # this and the next give the same answers, from two steps
    "craps/odds-added-to-dont",
    "three-card/kicker-before-pair",
    "three-card/flush-beats-straight",
    "lotto/consolation-multiplied",
    "stake-baccarat/natural-player-only",
    "betkyo-sicbo/triple-does-not-lose",
    "liqd-blackjack/hits-soft-17",
    "liqd-blackjack/dealer-rests-after-bust",
]


@pytest.fixture(scope="module")
def located(tmp_path_factory):
    @cache
    def of(scheme):
        if not (HERE / f"{scheme}.yaml").exists():
            return scheme
        folder = tmp_path_factory.mktemp(scheme)
        generate([shutil.copy(HERE / f"{scheme}.yaml", folder / "scheme.yaml")])
        return str(folder)

    return of


def reply(engine, op, given):
    try:
        return answer(engine, op, given)
    except Mistake:
        return {"error": "internal"}


@pytest.mark.parametrize("name", [pytest.param(one, marks=() if one in QUICK else pytest.mark.sweep) for one in FAULTS])
def test_it_fails_and_no_other_step_is_named(lab, located, name):
    scheme, (steps, *changes) = located(name.partition("/")[0]), FAULTS[name]
    definition = load_scheme(scheme).definition
    text = definition["steps"]
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    seen = lab.observed(scheme, lab.vectors(scheme, rounds=True), partial(reply, Engine(definition | {"steps": text})))
    assert not all(one.agrees for one in seen)
    named = {cause.step for cause in lab.causes(scheme, seen)} - {""}
    assert named <= set(steps)
    assert named or name in UNNAMED
