"""Mistakes whose answers a wrong cause would give too."""

from decimal import Decimal
from itertools import islice

import pytest
import yaml

from fairvec.core.schemes.catalogue import load_scheme
from fairvec.core.vectors.fresh import fresh_rounds
from fairvec.faults.cause import Observation
from fairvec.faults.foreign import significant
from fairvec.games.faults import diagnose
from fairvec_reference import Engine
from fairvec_reference.compare import differences
from scheme_head import HEAD

BASE = HEAD | {"params": {"pick": {"type": "integer", "min": 1, "max": 3}}}


@pytest.fixture
def causes(tmp_path):
    def of(steps, outcome, play, inputs=None, count=400, **more):
        """`play` is the engine: a function of an input and its right answer, or a change to the steps."""
        definition = BASE | {"steps": steps, "outcome": outcome} | more
        (tmp_path / "scheme.yaml").write_text(yaml.safe_dump(definition))
        scheme, seen = load_scheme(tmp_path), []
        other = None if callable(play) else Engine(definition | {"steps": steps.replace(*play)})
        for at, given in enumerate(inputs or islice(fresh_rounds(scheme.engine, 1), count)):
            right = scheme.engine.round(given)
            got = other.round(given) if other else play(given, right)
            agrees = not differences(scheme.engine.fields, right, got)
            seen.append(Observation(str(at), "round", given, {"output": got}, agrees))
        return diagnose(scheme, seen)

    return of


@pytest.mark.parametrize(
    "rule",
    [
        "win = (number - 1) // 12 + 1 == pick",
        "third = (number - 1) / 12\nwin = floor(third) + 1 == pick",
        "def holds(one):\n    return (one - 1) // 12 + 1 == pick\nwin = holds(number)",
        "win = number >= 13 and pick < 3",
    ],
)
def test_doubles_are_not_blamed_for_a_boundary_between_whole_numbers(causes, rule):
    def play(given, right):
        return right | {"win": not right["win"]} if (right["number"], given["params"]["pick"]) == (13, 2) else right

    (cause,) = causes(f"number = draw(24) + 1\n{rule}", {"number": "integer", "win": "boolean"}, play)
    assert "doubles" not in cause.summary


def test_doubles_are_still_blamed_where_a_product_can_be_off(causes):
    change = "units * 29 // 100", "floor(double(units) * 29 / 7 / 100 * 7)"
    (cause,) = causes("units = draw(40) * 50\nfee = units * 29 // 100", {"units": "integer", "fee": "integer"}, change)
    assert cause.faults == ("double-for-exact",)


TICKETS = """
ends = [3 * pick, 12, 16, 20]
ticket = draw(20) + 1
item = first([at for at, end in enumerate(ends) if ticket <= end])
"""
ITEM = {"ticket": "integer", "item": "integer"}


def test_a_step_is_not_blamed_for_how_it_takes_a_value_that_only_another_fault_gives(causes):
    wider = Engine(BASE | {"steps": TICKETS.replace("20", "21"), "outcome": ITEM})
    assert [cause.step for cause in causes(TICKETS, ITEM, lambda given, _: wider.round(given))] == ["ticket"]


@pytest.mark.parametrize(
    ("steps", "change"),
    [
        (TICKETS, ("<= end])", "< end], 3)")),
        (TICKETS.replace("first(", "").replace("end])", "end][0]"), ("<= end]", "< end or at == 3]")),
        ("ends = [3 * pick, 12, 16]\nticket = draw(20)\nitem = bisect(ends, ticket)", ("ticket)", "ticket - 1)")),
    ],
)
def test_a_boundary_in_a_search_is_not_blamed_on_the_list(causes, steps, change):
    (cause,) = causes(steps, ITEM, change)
    assert (cause.faults, cause.step) == (("comparison-boundary",), "item")


def test_a_search_that_skips_items_is_not_blamed_on_the_list(causes):
    def play(given, right):
        ends, low, high = [*given["params"]["weights"], 0], 0, len(given["params"]["weights"])
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if right["ticket"] > sum(ends[: middle + 1]) else (low, middle - 1)
        return right | {"item": low}

    steps = TICKETS.replace("[3 * pick, 12, 16, 20]", "[sum(weights[:i + 1]) for i in range(len(weights))] + [999]")
    params = {"weights": {"type": "integer", "min": 1, "max": 150, "list": {"min": 1, "max": 5}}}
    (cause,) = causes(steps.replace("20", "999"), ITEM, play, params=params)
    assert cause.step != "ends"


def test_ties_in_a_sort_are_not_blamed_on_the_keys(causes):
    steps = "keys = [bits(digest(), 6 * at, 6) for at in range(3)]\norder = sorted(range(3), key=lambda at: keys[at])"
    (cause,) = causes(steps, {"order": ["integer"]}, ("sorted(range(3)", "sorted([2, 1, 0]"))
    assert (cause.faults, cause.step) == (("comparison-boundary",), "order")


@pytest.mark.parametrize(("deals", "is_hedged"), [(2, True), (3, False)])
def test_a_slip_in_scaling_is_hedged_if_few_draws_show_it_under_however_many_bets(causes, deals, is_hedged):
    steps, outcome = "ticket = draw(1000000)", {"ticket": "integer"}
    right, single = (Engine(BASE | {"steps": steps, "outcome": outcome}) for _ in range(2))
    single.mapping.value = lambda word, size: significant(significant(word, 24) * size, 24) >> 32
    inputs = list(islice(fresh_rounds(right, 1), 400))
    wrong = [given for given in inputs if single.round(given) != right.round(given)]
    inputs = [given for given in inputs if given not in wrong]
    inputs += [given | {"params": {"pick": pick}} for given in wrong[:deals] for pick in (1, 2, 3)]
    (cause,) = causes(steps, outcome, lambda given, _: single.round(given), inputs)
    assert (cause.faults, "rests on the draws of" in cause.summary) == (("die-float32",), is_hedged)


@pytest.mark.parametrize("seed", ["client_seed", "server_seed"])
def test_a_salt_that_lacks_its_end_may_be_mistyped(seed):
    scheme = load_scheme("roobet-crash")
    salt, seen = scheme.definition["chain"]["salt"], []
    for at, fresh in enumerate(islice(fresh_rounds(scheme.engine, 1), 30)):
        given = fresh | {"client_seed": salt}
        got = scheme.engine.round(given | {seed: given[seed][:63]})
        seen.append(Observation(str(at), "round", given, {"output": got}, got == scheme.engine.round(given)))
    (cause,) = diagnose(scheme, seen)
    assert cause.faults
    assert ("mistyped" in cause.summary) == (salt in cause.fix) == (seed == "client_seed")


def test_a_condition_on_two_values_reads_as_a_sentence(causes):
    steps = "card = draw(4)\nprize = [[0, 7, 0, 0], [3, 5, 0, 0], [2, 4, 9, 0]][pick - 1][card]"
    change = "prize = ", "prize = 10 + nonce % 5 if card == pick else "
    (cause,) = causes(steps, {"card": "integer", "prize": "integer"}, change)
    assert cause.summary.endswith("the value differs from the scheme's, when `card` minus `pick` is zero.")


@pytest.mark.parametrize(("every", "faults"), [(400, ()), (80, ()), (1, ("single-precision",))])
def test_answers_that_are_right_in_every_digit_rule_out_single_precision(causes, every, faults):
    turns = iter(range(400))

    def play(given, right):
        at = next(turns)
        return right if at % every else {"root": str(Decimal(right["root"]) + Decimal(1 + at % 7) / 10**8)}

    (cause,) = causes("root = sqrt(draw(1000)) / 10 + pick", {"root": "decimal"}, play)
    assert cause.faults == faults
