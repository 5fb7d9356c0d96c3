"""Play the user's code before its scheme is known, and find the parts of its result that may be an outcome."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import Any

from fairvec.authoring.scaffolding.watching import Hash
from fairvec.core.errors import FairvecError
from fairvec.core.files.documents import Document
from fairvec.core.files.limits import Where
from fairvec.core.text import show
from fairvec.engines.base import DEFAULT_TIMEOUT, THROWN, Request
from fairvec.engines.bindings.arguments import Arguments, FromResult, NotCarried
from fairvec.engines.bindings.bound import transport_for
from fairvec.engines.bindings.module import Module
from fairvec.engines.bindings.results import as_field, result_in
from fairvec.engines.bindings.settings import Settings
from fairvec_reference import InvalidInput, Mistake
from fairvec_reference.compare import Field
from fairvec_reference.inputs import Json
from fairvec_reference.steps.program import INPUTS
from fairvec_reference.steps.values import from_json

_NUMBER = r"[x×]?-?[0-9][0-9,]{0,20}(\.[0-9]+)?[x×]?"
_NUMBERS = r"[0-9]+(, [0-9]+)*"
_LONGEST_TUPLE, _WATCHED_ROUNDS = 6, 8


class _Typed(Document):
    """A config that exists only as options, so its errors name the option in place of a line."""

    def __init__(self, value: Json, folder: Path) -> None:
        self.value, self.path = value, folder / "fairvec.yaml"

    def error(self, where: Where, message: str, hint: str = "") -> FairvecError:
        key = next((key for key in where if key != "round"), None)
        if key == "call" and not hint:
            hint = "Write it as in Python, such as roll({'serverSeed': server_seed, 'nonce': nonce})"
        option = "--url" if key in ("get", "post") else f"--{key}"
        hint = hint.replace("text needs", "--param adds one, and text needs")
        return FairvecError(f"{option}: {message}" if key else message, hint=hint)


def _in_text(text: str, path: str) -> Iterator[str]:
    """Take a line, and then a word, counting from the end: what comes before may repeat the seeds."""
    if re.fullmatch(_NUMBERS, text) and "," in text:
        yield from (path, f"[integer(one) - 1 for one in split(text({path}), ', ')]")
    elif re.fullmatch(rf"{_NUMBER}|\[.*\]|[^\s:=]{{1,31}}(,? [^\s:=]{{1,2}})*|([^\s:=]+, )+\S+", text):
        yield path
    elif cut := next((one for one in ("\n", ": ", "=", " ") if one in text), None):
        pieces = text.split(cut)
        for at, piece in list(enumerate(pieces, -len(pieces)))[:: 1 if cut == "\n" else -1]:
            yield from _in_text(piece.strip(), f"split({path}, {cut!r})[{at}]") if re.search("[0-9]", piece) else ()


def _paths(value: Any, path: str = "result") -> Iterator[str]:
    """Yield an expression for each number, text and plain list in a result, and for the numbers in its text."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _paths(item, f"{path}.{key}" if key.isidentifier() else f"{path}[{key!r}]")
    elif isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        keys = [key for key in value[0] if all(key in item for item in value)]
        ranks = [key for key in ("rank", "value", "face") if key in keys and "suit" in keys][:1]
        yield from (f"[text(one[{key!r}]) + text(one['suit']) for one in {path}]" for key in ranks)
        yield from (f"[one[{key!r}] for one in {path}]" for key in keys if not ranks)
    elif isinstance(value, list) and len(value) <= _LONGEST_TUPLE and len({*map(type, value)}) > 1:
        yield from (found for at, item in enumerate(value) for found in _paths(item, f"{path}[{at}]"))
    elif isinstance(value, str):
        yield from list(_in_text(value, path)) or [path]
    else:
        yield path
        if isinstance(value, list) and all(type(item) is int for item in value):  # it may count from 1
            yield f"[one - 1 for one in {path}]"


def _part(value: Any) -> Any:
    """Read a number or a list that is given as text."""
    if isinstance(value, str):
        is_list = re.fullmatch(_NUMBERS, value.strip()) and "," in value
        value = as_field(Field("integer", 1) if is_list or value[:1] == "[" else Field("decimal"), value.strip())
    return value if isinstance(value, list) else as_field(Field("decimal"), value)


class Player:
    """A started binding with no `outcome`. `result` is an expression that takes the outcome, if the user gave one."""

    def __init__(self, entry: Json, binding: Json, params: Mapping[str, list[Any]], folder: Path, result: str) -> None:
        settings = Settings(_Typed(entry | {"round": binding}, folder), (), DEFAULT_TIMEOUT)
        self.decimals = {f"{one:f}": one for values in params.values() for one in values if isinstance(one, Decimal)}
        """The values of params that stand as text in an input, and are numbers to the user's code."""
        self._transport = transport_for(entry["name"], settings, [settings.at("round")])
        self._watcher = self._transport.watcher() if isinstance(self._transport, Module) else None
        self.hashes: list[tuple[Json, list[Hash]]] = []
        """The input of each of the first rounds, and what a module hashed for it."""
        arguments = Arguments([*INPUTS, *params])
        self._encode = self._transport.compile(settings.at("round"), arguments)
        self._arguments = arguments
        self.result, self._parts = result, {result: self._compiled(result)} if result else {}
        self.inputs = [name for name in INPUTS[1:] if name in arguments.reads]
        """What it takes besides the server seed."""
        self.played: dict[str, tuple[Json, Json]] = {}
        """Each round's input, and the parts of its result."""

    def _compiled(self, path: str) -> FromResult:
        return self._arguments.from_result(Settings(_Typed({"result": path}, Path()), ("result",), 0))

    def start(self) -> None:
        """Get ready to play."""
        self._transport.start({})
        self._hashed()  # those made while it loaded belong to no round

    def _hashed(self) -> list[Hash]:
        replies = self._transport.ask([Request("", "round", self._watcher)]) if self._watcher else ()
        return [one for reply in replies for one in reply.get("output", {}).get("result", [])]

    def close(self) -> None:
        """End the user's code."""
        self._transport.close()

    def play(self, given: Json, *, again: bool = False) -> Json:
        """Give the parts of a round's result, by their expressions. Only a later round may be refused, with none."""
        if (key := json.dumps(given)) in self.played and not again:
            return self.played[key][1]
        params = {name: self.decimals.get(str(one), one) for name, one in given.get("params", {}).items()}
        values = given | from_json(params) | {"nonce": int(given.get("nonce", 0))}
        try:
            (reply,) = self._transport.ask([Request("", "round", self._encode(values))])
            if trouble := self._transport.trouble(reply, self._transport.settings):
                if trouble["error"] == THROWN and self.played:
                    return {}
                hint = f"--param gave it {show(params)}" if params else ""
                raise FairvecError(f"no round was answered: {trouble['message']}", hint=hint)
            result = result_in(reply["output"])
            if self._watcher and len(self.hashes) < _WATCHED_ROUNDS:
                self.hashes.append((given, self._hashed()))
            if not self.played:
                self._parts |= {path: self._compiled(path) for path in _paths(result)}
            found = {}
            for path, take in self._parts.items():
                with suppress(*() if path == self.result and not self.played else (Mistake, InvalidInput)):
                    found[path] = _part(take(values, result))
        except (NotCarried, Mistake, InvalidInput) as error:
            raise FairvecError(f"cannot play a round: {error}") from None
        self.played.setdefault(key, (given, found))
        return found
