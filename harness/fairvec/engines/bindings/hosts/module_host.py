"""Call functions of the user's Python modules. It runs in their Python, so it needs only 3.8 and its library."""

from __future__ import annotations

import asyncio
import dataclasses
import decimal
import enum
import fractions
import importlib
import inspect
import io
import json
import math
import os
import platform
import pydoc
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import redirect_stdout
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar


def load(path: Path, root: Path) -> Any:
    """Import a file from the nearest folder above its packages that suits its imports."""
    while (root / "__init__.py").is_file():
        root = root.parent
    sys.path[:0] = [str(root), str(Path.cwd())]
    sys.path.append(str(path.parent))
    name = ".".join(one for one in path.relative_to(root).with_suffix("").parts if one != "__init__")
    if getattr(sys.modules.get(name), "__file__", None) != str(path):
        sys.modules.pop(name, None)  # it shares its name with another module
    try:
        return importlib.import_module(name)
    except ImportError as error:  # a package need not have an __init__.py
        if root == root.parent or not ("relative import" in str(error) or error.name in root.parts):
            raise
        del sys.path[:2]
        return load(path, root.parent)


def get(holder: Any, key: Any) -> Any:
    return getattr(holder, key) if isinstance(key, str) and not isinstance(holder, Mapping) else holder[key]


@lru_cache(maxsize=256)
def wants_decimals(function: Callable[..., Any]) -> list[tuple[int, str]]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [(at, one.name) for at, one in enumerate(parameters) if "Decimal" in str(one.annotation)]


async def call(function: Callable[..., Any], positional: list[Any], named: dict[str, Any]) -> Any:
    for at, name in wants_decimals(function) if inspect.isroutine(function) else ():
        holder, key = (positional, at) if at < len(positional) else (named, name)
        if (key == at or key in named) and type(get(holder, key)) in (int, float):
            holder[key] = decimal.Decimal(str(get(holder, key)))  # type: ignore[index]
    result = function(*positional, **named)
    return await result if inspect.isawaitable(result) else result


def written(value: Any) -> str:
    """Write any result as JSON, with each number as it prints."""
    if isinstance(value, enum.Enum):
        return written(value.value)
    if isinstance(value, fractions.Fraction):
        value = decimal.Context(prec=200).divide(value.numerator, value.denominator)
    if isinstance(value, (float, decimal.Decimal)):
        return str(value) if math.isfinite(value) else json.dumps(str(value))
    if value is None or isinstance(value, (str, int)):
        return json.dumps(value)
    if isinstance(value, (bytes, bytearray)):
        return json.dumps(value.hex())
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{json.dumps(str(key))}:{written(item)}" for key, item in value.items()) + "}"
    for method in ("_asdict", "model_dump", "tolist"):
        if hasattr(value, method):
            return written(getattr(value, method)())
    if dataclasses.is_dataclass(value):
        return written({field.name: getattr(value, field.name) for field in dataclasses.fields(value)})
    if isinstance(value, Iterable):
        return "[" + ",".join(map(written, value)) + "]"
    return written({key: item for key, item in vars(value).items() if key[0] != "_"})


class Watched:
    """Stands in for one of hashlib's hashes. `seen` has the name, key and message of the first few that are made."""

    seen: ClassVar[list[tuple[str, bytes | None, bytes]]] = []

    def __init__(self, own: Callable[..., Any]) -> None:
        self.own = own

    def __call__(self, *given: Any, **named: Any) -> Any:
        return self.noted(self.own(*given, **named), None, given[0] if given else b"")

    @classmethod
    def noted(cls, made: Any, key: bytes | None, message: bytes) -> Any:
        if len(cls.seen) < 8:
            cls.seen.append((made.name.replace("hmac-", ""), key and bytes(key), bytes(message)))
        return made


def watch() -> Any:
    """Give a function that lists the hashes made since it was last called."""
    import hashlib
    import hmac

    def new(key: bytes, msg: bytes | None = None, digestmod: Any = "") -> Any:
        return Watched.noted(hmac.HMAC(key, msg, getattr(digestmod, "own", digestmod)), key, msg or b"")

    async def hashes(given: object) -> Any:
        seen, Watched.seen = Watched.seen, []
        return seen

    vars(hmac).update(new=new, digest=lambda key, msg, digest: new(key, msg, digest).digest())
    vars(hashlib).update({name: Watched(getattr(hashlib, name)) for name in ("md5", "sha1", "sha256", "sha512")})
    return hashes


def compiled(binding: dict[str, Any]) -> Any:
    """Give a binding's function, or else what is wrong with it."""
    if not binding["path"]:
        return watch()
    try:
        module = load(path := Path(os.path.normpath(binding["path"])), path.parent)
    except ImportError as error:
        return f"cannot import {path}: {error!r}. `python:` names the Python that has its packages"
    except BaseException as error:
        return f"cannot import {path}: {error!r}. If it runs as a script when imported, bind it with `run`"
    found = {}
    for name in binding["names"]:
        found[name] = getattr(module, name) if hasattr(module, name) else pydoc.locate(name) or vars(decimal).get(name)
        if found[name] is None:
            own = [key for key, one in vars(module).items() if getattr(one, "__module__", "") == module.__name__]
            return f"the module has no {name}; it has {', '.join(own)}"
    scope = {"find": found.get, "get": get, "call": call}
    exec(f"async def play(given): return {binding['source']}", scope)
    return scope["play"]


def with_bytes(table: dict[str, Any]) -> Any:
    return bytes.fromhex(table["$bytes"]) if "$bytes" in table else table


def main() -> None:
    """Read the bindings, and then answer requests until stdin closes."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what the user's code prints is a log, or else its only result
    del sys.path[0]
    loop = asyncio.new_event_loop()
    plays = [compiled(binding) for binding in json.loads(requests.readline() or "[]")]
    for request in (one for line in requests for one in json.loads(line, object_hook=with_bytes)):
        if not request:
            output = json.dumps({"name": f"Python {platform.python_version()}"})
        elif isinstance(play := plays[request["binding"]], str):
            output = json.dumps({"mistake": play})
        else:
            try:
                with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)) as printed:
                    result = loop.run_until_complete(play(request["given"]))
                print(text := printed.buffer.getvalue().decode(errors="replace"), end="", file=sys.stderr)
                output = written({"text": text} if result is None and text else {"result": result})
            except (Exception, SystemExit) as error:
                output = json.dumps({"thrown": repr(error)})
        print(f'{{"fairvec":[{output}]}}', file=replies, flush=True)


if __name__ == "__main__":
    main()
