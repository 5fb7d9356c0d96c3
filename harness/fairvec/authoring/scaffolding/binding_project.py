"""Start a project from the user's own code: find its scheme, and write the config and the CI job."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import closing
from decimal import Decimal
from itertools import count, islice, product
from pathlib import Path
from typing import Any, NamedTuple

from fairvec.authoring.drafting import write_scheme
from fairvec.authoring.generating.api import generate
from fairvec.authoring.scaffolding.creating import create_all
from fairvec.authoring.scaffolding.matching import Match, match
from fairvec.authoring.scaffolding.playing import Player
from fairvec.authoring.scaffolding.project import CONFIG, WORKFLOW, Project, facts_about, rendered
from fairvec.core.errors import FairvecError
from fairvec.core.files.writing import write_text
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
HEADER = "# What `fairvec check` runs. `fairvec docs bindings` explains it.\n"


class Start(NamedTuple):
    """What the user gave: an implementation's entry, one binding with no outcome, and each `--param`."""

    entry: Json
    binding: Json
    params: Sequence[str] = ()
    result: str = ""
    like: Sequence[str] = ()
    salt: str = ""


def _values(params: Sequence[str]) -> dict[str, list[Any]]:
    """Read each NAME=VALUE or NAME=LOW..HIGH. A name may come again with another value."""
    values: dict[str, list[Any]] = {}
    for name, equals, text in (one.partition("=") for one in params):
        if not equals or not name.isidentifier():
            raise FairvecError(f"--param takes NAME=VALUE or NAME=LOW..HIGH, not {name + equals + text!r}")
        span = re.fullmatch(r"([0-9]{1,3})\.\.([0-9]{1,3})", text)
        some = list(range(int(span[1]), int(span[2]) + 1)) if span else []
        values.setdefault(name, []).extend(some or [result_in({"text": text})])
    return values


def _stand_ins(values: dict[str, list[Any]], engine: Engine) -> dict[str, str]:
    """Write what to pass for each param that the scheme does not have: its first value, or the scheme's name for it."""
    known = engine.inputs.known
    texts = {name: shown(from_json(some[0]), 1000) for name, some in values.items() if name not in known}
    varied = [name for name in texts if len(values[name]) > 1]
    needed = [identifier(name) for name, param in known.items() if param.required and name not in values]
    return texts | ({varied[0]: needed[0]} if len(varied) == len(needed) == 1 else {})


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
    sent = ([str(one) if isinstance(one, Decimal) else one for one in some] for some in values.values())
    settings = [dict(zip(values, some, strict=True)) for some in islice(product(*sent), MAX_SETTINGS)]
    with closing(Player(start.entry, start.binding, values, folder, start.result)) as player:
        if start.salt and "client_seed" in player.inputs:
            raise FairvecError("--salt is for code that has the salt in it, but this is given client_seed")
        player.start()
        found = match(player, settings, used, start.like, {"client_seed": start.salt} if start.salt else {}, tell)
    engine = found.known.engine if found.known else Engine(found.definition)
    scheme, constants = _scheme_name(found, start, folder), _stand_ins(values, engine)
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
