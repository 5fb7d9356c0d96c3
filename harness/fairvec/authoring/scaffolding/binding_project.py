"""Start a project from the user's own code: find its scheme, and write the config and the CI job."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import closing
from decimal import Decimal
from fractions import Fraction
from itertools import count, cycle, islice, product
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from fairvec.authoring.drafting import write_scheme
from fairvec.authoring.generating.api import generate
from fairvec.authoring.scaffolding.creating import create_all
from fairvec.authoring.scaffolding.matching import FEW_VALUES, Match, match, renamed
from fairvec.authoring.scaffolding.playing import Player
from fairvec.authoring.scaffolding.project import CONFIG, WORKFLOW, Project, facts_about, rendered
from fairvec.core.errors import FairvecError
from fairvec.core.files.writing import write_text
from fairvec.core.vectors.bets import EVEN_SPAN
from fairvec.engines.bindings.results import result_in
from fairvec.replay.check.choosing import Setup
from fairvec.replay.check.config import read_config
from fairvec.replay.check.updating import edited, inline
from fairvec_reference import Engine
from fairvec_reference.compare import SORTED
from fairvec_reference.inputs import Json
from fairvec_reference.steps.syntax import identifier
from fairvec_reference.steps.values import from_json, shown

MAX_SETTINGS = 5000
_NUMBER = r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?"
_SLIP = r'\.\.|^$|^0[0-9]|[][{}"]'
"""In a piece between commas: a broken range, nothing, the end of 1,000, or broken JSON."""
HEADER = "# What `fairvec check` runs. `fairvec docs bindings` explains it.\n"


class Start(NamedTuple):
    """What the user gave: an implementation's entry, one binding with no outcome, and each `--param`."""

    entry: Json
    binding: Json
    params: Sequence[str] = ()
    result: str = ""
    like: Sequence[str] = ()
    salt: str = ""


def _between(low: Decimal, high: Decimal) -> list[Any]:
    """List a range in its finest written place. A long one has its top first; a wide one is sampled at every size."""
    places = max(len(f"{one:f}".partition(".")[2]) for one in (low, high))
    first, span = int(Fraction(low) * 10**places), int((Fraction(high) - Fraction(low)) * 10**places)
    steps = range(span + 1) if span <= EVEN_SPAN else [0, *(int(span ** (at / 200)) for at in range(200))]
    steps = [span, *steps] if span >= FEW_VALUES else steps
    return [Decimal(f"{first + step}e-{places}") if places else first + step for step in dict.fromkeys(steps)]


def _values(params: Sequence[str]) -> dict[str, list[Any]]:
    """Read each NAME=VALUES: one JSON value, or values and ranges between commas. A name may come again."""
    values: dict[str, list[Any]] = {}
    for name, equals, text in (one.partition("=") for one in params):
        if not equals or not name.isidentifier():
            raise FairvecError(f"--param takes NAME=VALUE, NAME=A,B or NAME=LOW..HIGH, not {name + equals + text!r}")
        is_one = "," not in text or result_in({"text": text}) != text.strip()
        for item in [text.strip()] if is_one else map(str.strip, text.split(",")):
            value, span = result_in({"text": item}), re.fullmatch(rf"({_NUMBER})\.\.({_NUMBER})", item)
            some = _between(*map(Decimal, span.groups())) if span else [value]
            if value == item and (not some or (not span and re.search(r"\.\." if is_one else _SLIP, item))):
                hint = (
                    'Write LOW..HIGH or A,B with no separator of thousands, a list as [1, 2], and other text as "a,b"'
                )
                raise FairvecError(f"--param {name}={text}: {item!r} is no value and no rising range", hint=hint)
            values.setdefault(name, []).extend(some)
    return values


def _settings(values: dict[str, list[Any]]) -> list[Json]:
    """Combine the values in every way, or if those are too many, at random. The first values come first."""
    sent, random = (
        [[f"{one:f}" if isinstance(one, Decimal) else one for one in some] for some in values.values()],
        Random(0),
    )
    rows = list(islice(product(*sent), MAX_SETTINGS + 1))
    if len(rows) > MAX_SETTINGS:
        columns = (random.sample(list(islice(cycle(some), MAX_SETTINGS)), MAX_SETTINGS) for some in sent)
        rows[1:] = zip(*columns, strict=True)
    return [dict(zip(values, row, strict=True)) for row in rows]


def _filled(value: Any, texts: dict[str, str], is_template: bool = False) -> Any:
    """Write a text in place of each of some names, all through a binding."""
    if isinstance(value, dict):
        fillable = {key: one for key, one in value.items() if key not in ("before", "click", "read")}
        return value | {key: _filled(one, texts, key in ("get", "post", "run")) for key, one in fillable.items()}
    if isinstance(value, list):
        return [_filled(one, texts, is_template) for one in value]
    name = r"(?<=\{)\w+(?=\})" if is_template else r"(?<![\w.'\"])\w+(?![\w(='\"])"
    return re.sub(name, lambda found: texts.get(found[0], found[0]), value)


def _add(config: Json, entry: Json, scheme: str, binding: Json) -> None:
    """Put a binding under the implementation that has the same name and code, or under a new one."""
    entries = config.setdefault("implementations", [])
    own = next((one for one in entries if "rounds" in one and entry.items() <= one.items()), None)
    if own is None:
        taken = {one.get("name") for one in entries}
        entries.append(own := entry | {"rounds": {}})
        own["name"] += f"-{len(entries)}" if entry["name"] in taken else ""
    if scheme in own["rounds"]:
        raise FairvecError(f"{own['name']} already binds {scheme}", CONFIG, hint="Nothing was written")
    own["rounds"][scheme] = {key: inline(value) for key, value in binding.items()}


def _scheme_name(found: Match, start: Start, folder: Path) -> str:
    """Give a known scheme's id, or a free folder for a new one, named after the user's function."""
    if found.known:
        return found.known.id
    function = re.match(r"[A-Za-z0-9]*", start.binding.get("call", ""))
    name = f"schemes/my-{(function and function[0].lower()) or 'game'}"
    names = (name if at == 1 else f"{name}-{at}" for at in count(1))
    return next(one for one in names if not os.path.lexists(folder / one))


def bind_project(start: Start, folder: Path, tell: Callable[[str], None]) -> tuple[Project, bool]:
    """Write the config or add to it, with a scheme if none is known. Tell too whether the scheme gives the rounds."""
    path, values = folder / CONFIG, _values(start.params)
    folder.mkdir(parents=True, exist_ok=True)  # the user's code runs in it
    config = read_config(path if os.path.lexists(path) else None)
    used = [scheme for one in Setup(config, {}).chosen() for scheme in one.subject.schemes]
    settings = _settings(values)
    with closing(Player(start.entry, start.binding, values, folder, start.result)) as player:
        if start.salt and "client_seed" in player.inputs:
            raise FairvecError("--salt is for code that has the salt in it, but this is given client_seed")
        player.start()
        found = match(player, settings, used, start.like, {"client_seed": start.salt} if start.salt else {}, tell)
    engine = found.known.engine if found.known else Engine(found.definition)
    constants = {name: shown(from_json(values[name][0]), 1000) for name in values if name not in engine.inputs.known}
    constants |= {own: identifier(name) for own, name in renamed(settings, engine).items()}
    scheme = _scheme_name(found, start, folder)
    binding = _filled(start.binding, constants) | {"outcome": found.outcome}
    before = config.document.text if config.document else ""
    text = edited(path, before, lambda one: _add(one, start.entry, scheme, binding))

    facts = facts_about(folder) | {"name": "binding", "example": None, "scheme": scheme, "found": found}
    facts |= {"has_packages": (folder / "package-lock.json").is_file(), "constants": constants}
    facts["unbound"] = [name for name in engine.fields if {name, name + SORTED}.isdisjoint(found.outcome)]
    files = {} if config.document else {CONFIG: (HEADER + text).encode()}
    files |= {} if os.path.lexists(folder / WORKFLOW) else {WORKFLOW: rendered("workflow.yml.j2", facts).encode()}
    create_all(folder, files)
    if config.document:
        write_text(path, text)
    written = [CONFIG, *files]
    if not found.known:
        origin = "taken from an engine: check it against your published rules" if found.fits else "to be edited"
        file = write_scheme(found.definition, folder / scheme, origin, salt=found.salt)
        written.append(f"{scheme}/{file.name}")
        if found.fits:
            tell(f"Writing the vectors of {scheme}")
            generate([file])
    return Project(tuple(dict.fromkeys(written)), rendered("bound.txt.j2", facts | {"files": files})), found.fits
