"""Find and load a scheme, bundled or the user's own."""

import re
from contextlib import suppress
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from fairvec.core.data import data_path
from fairvec.core.errors import FairvecError
from fairvec.core.files.documents import SUFFIXES, Document
from fairvec.core.schemes.migration import migrated
from fairvec.core.schemes.sampling import plain_inputs
from fairvec.core.text import show
from fairvec_reference import Engine, InvalidInput, InvalidScheme, Mistake
from fairvec_reference.inputs import Json

SCHEME_FILES = tuple(f"scheme{suffix}" for suffix in SUFFIXES)
STARTERS = Path(__file__).parent / "starters"


def spec_page(game: str) -> str:
    """Give the page that defines a game."""
    return f"docs/spec/{'chicken' if game == 'survival' else game}.md"


class Scheme(NamedTuple):
    """A valid scheme file. Its engine is shared: to replace a step, build another with `Engine(definition)`."""

    id: str
    path: Path
    definition: Json
    engine: Engine
    bundled: bool

    @property
    def argument(self) -> str:
        """What to give `--scheme` to name it."""
        return self.id if self.bundled else str(self.path)

    @property
    def strict(self) -> bool:
        """Whether the kit's own choices may fail an engine."""
        return bool(self.definition.get("strict", True))

    @property
    def spec(self) -> str:
        """The page of its game."""
        return spec_page(self.definition["game"])


SchemeLike = Scheme | str | PathLike[str]


def salt_of(engine: Engine) -> Json:
    """Give the client seed of all a chain's games, as an input has it, if its scheme states it."""
    chain = engine.definition.get("chain") or {}
    return {"client_seed": chain["salt"]} if "salt" in chain else {}


def bundled_ids() -> list[str]:
    """List the ids of the bundled schemes."""
    return sorted(path.parent.name for path in data_path("vectors").glob("*/scheme.yaml"))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def bundled_definitions(search: str = "") -> list[Json]:
    """Read the bundled files whose id, operator or game holds every word of the search. No engine is built."""

    def fits(definition: Json) -> bool:
        about = definition.get("about", {})
        names = ["".join(_words(name)) for name in (definition["id"], about.get("operator", ""), about.get("game", ""))]
        return all(word in " ".join(names) for word in _words(search))

    return list(filter(fits, (Document(data_path("vectors", name, "scheme.yaml")).value for name in bundled_ids())))


def near_ids(name: str) -> str:
    """Suggest every bundled scheme that fits a name, or failing that those spelled most like it."""
    from difflib import get_close_matches

    fitting = [definition["id"] for definition in bundled_definitions(name)] if _words(name) else []
    near = fitting or get_close_matches(name.lower(), bundled_ids(), cutoff=0.75)
    if not near:
        return "`fairvec schemes list` shows the ids"
    return f"Did you mean {', '.join(near[:-1])}{' or ' if near[1:] else ''}{near[-1]}?"


def _blamed(document: Document, mistake: Mistake, given: Json | None = None) -> FairvecError:
    """Give a mistake in the steps the line that it has in the file, and the input that brought it out."""
    steps = document.value.get("steps")
    line = document.line(("steps" if steps else "rules",))
    if steps and 0 < mistake.line <= len(written := steps.split("\n")):
        # In a block of text each line of the steps is one of the file; in a quoted string none is.
        start = line - 1 + mistake.line
        nearby = enumerate(document.text.split("\n")[start : start + 2], start + 1)
        line = next((at for at, text in nearby if text.strip() == written[mistake.line - 1].strip()), line)
    is_folded = "syntax" in mistake.reason and "\n" not in (steps or "").strip() and (steps or "").count(" = ") > 1
    hint = "Write `steps: |`, which keeps each step on its own line" * is_folded
    return FairvecError(str(mistake), document.path, line, f"The input is {show(given, 400)}" if given else hint)


def scheme_from(document: Document, *, bundled: bool = False, validate: bool = True) -> Scheme:
    """Check a parsed scheme file and build its engine."""
    if validate:
        from fairvec.core.files.schemas import check_schema

        check_schema(document, "scheme")
    try:
        definition = migrated(document.value)
        engine = Engine(definition)
    except InvalidScheme as error:
        raise document.error(error.where, error.reason) from None
    except Mistake as mistake:
        raise _blamed(document, mistake) from None
    engine.blame = partial(_blamed, document)  # type: ignore[method-assign]
    if engine.steps and not bundled:
        for given in plain_inputs(engine):  # most mistakes show in any round
            with suppress(InvalidInput):
                engine.round(given)
    return Scheme(engine.id, document.path, definition, engine, bundled)


@cache
def _bundled(scheme_id: str) -> Scheme:
    # `check` and `validate` test these files against the schema; one round need not wait for that.
    return scheme_from(Document(data_path("vectors", scheme_id, "scheme.yaml")), bundled=True, validate=False)


def scheme_file(folder: Path) -> Path | None:
    """Find a folder's scheme file."""
    return next((folder / name for name in SCHEME_FILES if (folder / name).is_file()), None)


def load_scheme(name: SchemeLike) -> Scheme:
    """Load a bundled scheme by its id, or any scheme by the path of its file or folder."""
    if isinstance(name, Scheme):
        return name
    if isinstance(name, str) and name.strip().lower() in bundled_ids():
        return _bundled(name.strip().lower())
    path = Path(name)
    found = scheme_file(path) if path.is_dir() else path
    if found and found.exists():
        return scheme_from(Document(found))
    raise FairvecError(f"{name} is neither a bundled scheme nor a scheme file", hint=near_ids(str(name)))


def starter_names() -> list[str]:
    """List the plain starting points for a user's own scheme."""
    return sorted(path.stem for path in STARTERS.glob("*.yaml"))


def load_starter(name: str) -> Scheme:
    """Load a starting point by its name."""
    return scheme_from(Document(STARTERS / f"{name}.yaml"), validate=False)
