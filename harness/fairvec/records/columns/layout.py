"""Which columns of a header the rows of one scheme use."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from fairvec.core.errors import FairvecError
from fairvec.records.columns.expressions import DerivedColumn
from fairvec.records.columns.names import (
    LABELS,
    SEED_COLUMNS,
    ColumnNames,
    currencies_in,
    folded,
    hint_of,
    mention,
    named_places,
    result_columns,
    scheme_columns,
    usual_places,
)
from fairvec.records.columns.numbers import Numbers, quoted
from fairvec.records.reading.blocks import Header
from fairvec_reference import Engine
from fairvec_reference.compare import base_name
from fairvec_reference.errors import Mistake

_SEED_LIKE = re.compile(r"[A-Za-z0-9]{28}|[0-9a-f-]{16}")

Origin = int | DerivedColumn
"""Where a column is: at a place in the row, or worked out from several."""


class Layout(NamedTuple):
    """The origin of each column that is used, and which of them are params and results."""

    origins: dict[str, Origin]
    params: tuple[str, ...]
    results: tuple[str, ...]
    unchecked: tuple[int, ...] = ()
    """The places whose names speak of a payout or a result, and that nothing is compared with."""
    seconds: tuple[int, ...] = ()
    """Those, and the others that may say again what a column in use says."""


def places_of(origin: Origin) -> tuple[int, ...]:
    """List the places that a column is read from."""
    return (origin,) if isinstance(origin, int) else origin.reads


def cell_of(origin: Origin, row: Sequence[str], numbers: Numbers) -> str:
    """Give a column's cell in a row; raises InvalidInput."""
    return row[origin] if isinstance(origin, int) else origin.cell(numbers, *[row[at] for at in origin.reads])


def listed(header: Iterable[str]) -> str:
    """Write the names of a header."""
    names = [quoted(name) if _SEED_LIKE.search(name) else f"{name.strip()!r:.80}" for name in header if name.strip()]
    return ", ".join(names[:60]) + (" and more" if len(names) > 60 else "")


def _wanted(name: str, engine: Engine | None) -> str:
    if engine and name in engine.inputs.known:
        param = engine.inputs.known[name]
        return "list" if param.listed else "text" if param.kind == "text" else "value"
    if engine and (field := engine.fields.get(base_name(name, engine.fields))):
        return ("value", "list", "lists")[min(field.depth, 2)]
    return "value" if name in ("nonce", "scheme") else "text"


def candidates(
    header: Header, columns: Sequence[str], chosen: Mapping[str, str], engine: Engine | None = None
) -> dict[str, list[Origin]]:
    """List all that could be each of some columns. The user's choices replace the usual names."""
    found: dict[str, list[Origin]] = {}
    for name, text in chosen.items():
        if text and name in (*columns, "scheme"):
            with suppress(Mistake):
                found[name] = [*named_places(header, text)] or [
                    DerivedColumn(name, text, header, _wanted(name, engine))
                ]
    taken = {origin for name, origins in found.items() for origin in origins if name not in LABELS}
    labelled = {origin for origins in found.values() for origin in origins}
    is_chain = engine is not None and "chain" in engine.definition
    free = tuple("" if at in taken else name for at, name in enumerate(header))
    for name, places in usual_places(free, [one for one in columns if one not in chosen], is_chain).items():
        if name in LABELS:
            places = sorted({*places} - labelled, key=lambda at: (folded(header[at]) != folded(name), at))[:1]
        found |= {name: [*places]} if places else {}
    return {name: found[name] for name in columns if name in found}


def as_operand(header: Header, name: str, origin: Origin, chosen: Mapping[str, str]) -> str:
    """Write a column as a part of an expression: by its header, or else by the expression that was chosen for it."""
    return mention(header, origin) if isinstance(origin, int) else f"({chosen[name]})"


def find_columns(
    header: Header, columns: Sequence[str], chosen: Mapping[str, str], engine: Engine | None = None
) -> dict[str, Origin]:
    """Give the origin of each of some columns that a header has; two candidates for one are an error."""
    found = candidates(header, columns, chosen, engine)
    for name, origins in found.items():
        if len(origins) > 1:
            both = " and ".join(f"{header[at]!r} (column {at + 1})" for one in origins[:3] for at in places_of(one))
            raise FairvecError(f"{both} could each be {name}", hint=f"Choose with --column {name}=HEADER")
    return {name: origins[0] for name, origins in found.items()}


def required_columns(engine: Engine) -> list[str]:
    """List what no round of a scheme can be played without."""
    return [*engine.inputs.names, *(name for name, param in engine.inputs.known.items() if param.required)]


def _require(engine: Engine, header: Header, present: Collection[str]) -> None:
    """Refuse a header by which no row could be replayed. A commitment stands in for a seed not yet revealed."""
    for name in required_columns(engine):
        if name not in present and not (name == "server_seed" and "commitment" in present):
            option = f"--param {name}=VALUE" if name in engine.inputs.known else f"--{name.replace('_', '-')}"
            constant = "" if name == "nonce" else f", or give one for all rows with {option}"
            hint = f"Name it with --column {name}=HEADER{constant}"
            raise FairvecError(f"{engine.id} needs {name}, and no column is that among {listed(header)}", hint=hint)


def deciding_params(engine: Engine, results: Iterable[str], *, required: bool = True) -> set[str]:
    """Name the params that some results, or the draw, may rest on, and also those that are `required`."""
    fields, known = {base_name(name, engine.fields) for name in results}, engine.inputs.known
    if not engine.steps:
        money = engine.money.params if engine.money and "payout" not in fields else ()
        return known.keys() - {param.name for param in money}
    steps = engine.steps.program.named
    read = {name for field in fields for name in (steps[field].rests_on if field in steps else known)}
    read.update(engine.inputs.templated)
    return {name for name, param in known.items() if (required and param.required) or name in read}


def _left_over(
    header: Header, engine: Engine, used: Mapping[str, Origin], names: ColumnNames
) -> tuple[tuple[int, ...], ...]:
    """Give `unchecked` and `seconds`."""
    read = {at for name, origin in used.items() for at in places_of(origin)}
    chosen, left_out = names.of(engine.id), names.left_out(engine.id)
    read |= {at for name in left_out for at in named_places(header, name)}
    read |= {at for places in usual_places(header, left_out).values() for at in places}
    hints = {"result", "payout", "profit"} if "payout" in used else {"result"}
    if "payout" not in used and not ({"payout"} | engine.inputs.known.keys() - _dispensable(engine)) & left_out:
        has_stake = "stake" in {*used, *usual_places(header, ["stake"]), *map(hint_of, header)}
        hints |= {"payout", "profit"} if has_stake else {"payout"}
    free = {at: name for at, name in enumerate(header) if at not in read}
    if "payout" in used:  # money in another currency than the payout's was converted, at a rate that no row gives
        own = {one for at in places_of(used["payout"]) for one in currencies_in(header[at])}
        free = {at: name for at, name in free.items() if currencies_in(name) <= own or hint_of(name) == "result"}
    foreign = usual_places(header, {"multiplier", "win", "won"} - used.keys())
    named = {at for places in foreign.values() for at in places}
    replaced = usual_places(header, {"payout"} & chosen.keys()).get("payout", ())  # `payout=` cannot leave it out
    unchecked = tuple(at for at, name in free.items() if (hint_of(name) in hints or at in named) and at not in replaced)
    words = [*engine.fields, "status", "state", "is_win", "payout_multiplier"]
    others = (at for at, name in free.items() if hint_of(name) == "stake" or usual_places((name,), words))
    return unchecked, tuple({*unchecked, *others})


def _dispensable(engine: Engine) -> set[str]:
    """Name the params that a payout can be worked out without."""
    payout = engine.steps and engine.steps.program.named.get("payout")
    return engine.inputs.known.keys() - (payout.needs if payout else {"stake"})


def find_layout(
    header: Header,
    engine: Engine,
    names: ColumnNames,
    supplied: Collection[str] = (),
    *,
    results: bool = True,
    shared: bool = False,
) -> Layout:
    """Choose the columns; `supplied` names those that options or a table of seeds give. Raises FairvecError.

    Where rounds are `shared`, as all are that have no nonce, their ids are read too.
    """
    chosen, has_nonce = names.of(engine.id), "nonce" in engine.inputs.names
    others = ["next_commitment", "player"] * has_nonce + ["game_id"] * (shared or not has_nonce)
    general = [*engine.inputs.names, "commitment", *others, "previous_seed", "bet_id", "currency"]
    found = find_columns(header, [*general, *result_columns(engine) * results], chosen, engine)
    if "seed_id" in supplied and found.keys().isdisjoint(SEED_COLUMNS[:2]):
        found |= find_columns(header, ["seed_id"], chosen, engine)
    params = candidates(header, scheme_columns(engine), chosen, engine)
    if "stake" in engine.inputs.known and "stake" not in {*params, *supplied}:
        found.pop("payout", None)
    claimed = tuple(name for name in result_columns(engine) if name in found)
    deciding = deciding_params(engine, claimed).union(supplied)
    kept = tuple(name for name in engine.inputs.known if name in params and name in deciding)
    find_columns(header, [*general, *kept], chosen, engine)
    seen = found | {name: params[name][0] for name in engine.inputs.known if name in params}
    _require(engine, header, {*seen, *supplied, *["commitment"] * ("seed_id" in found)})
    origins = {name: origin for name, origin in seen.items() if name in found or name in kept}
    return Layout(origins, kept, claimed, *_left_over(header, engine, seen, names))
