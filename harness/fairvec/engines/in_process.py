"""Implementations that are Python code in this process: the reference, or the user's function."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from decimal import Decimal
from platform import python_version

from fairvec.core.errors import FairvecError
from fairvec.core.files.json_reader import parse_json
from fairvec.core.forks import can_fork
from fairvec.core.schemes.catalogue import Scheme
from fairvec.engines.ahead import Ahead, Replies
from fairvec.engines.base import Identity, Implementation, Reply, Request
from fairvec.engines.wire import reply_body
from fairvec_reference.inputs import Json
from fairvec_reference.ops import answer

Answer = Callable[[str, str, Json], Json]
"""`answer(scheme, op, input)` gives the output; ValueError means invalid input, NotImplementedError unsupported."""

REFERENCE = Identity("python", python_version(), "fairvec-python")


class Reference(Implementation):
    """The Python reference."""

    def __init__(self, name: str = "") -> None:
        self.arguments: tuple[str, ...] = ("--use", "python")
        self._identity = REFERENCE._replace(name=name or REFERENCE.name)
        self._ahead: Ahead | None = None

    def warm_up(self, *, whole_catalogue: bool) -> None:
        self._ahead = Ahead() if whole_catalogue and can_fork() else None

    def close(self) -> None:
        if self._ahead:
            self._ahead.close()

    def start(self, schemes: Mapping[str, Scheme]) -> Identity:
        self._schemes = schemes
        return self._identity

    def ask(self, requests: Iterable[Request]) -> Iterator[Reply]:
        ready, last = Replies(), ""
        for scheme, op, given in requests:
            if self._ahead and scheme != last:
                ready, last = self._ahead.take(scheme) if self._schemes[scheme].bundled else {}, scheme
            try:
                yield (ready and ready.get((op, repr(given)))) or answer(self._schemes[scheme].engine, op, given)
            except FairvecError:  # a mistake in the scheme's steps
                raise
            except Exception as error:
                yield {"error": "internal", "message": repr(error)}


def _decimal_text(value: object) -> str:
    if isinstance(value, Decimal):
        return str(value)
    raise TypeError(f"the output holds a {type(value).__name__}, which is no JSON value")


def call(function: Answer, request: Request) -> Reply:
    """Call the user's function, and give what an adapter around it would reply."""
    try:
        output = function(request.scheme, request.op, deepcopy(request.input))
    except NotImplementedError:
        return {"error": "unsupported"}
    except ValueError as error:
        return reply_body({"error": "invalid-input", "message": str(error)})
    except (Exception, SystemExit) as error:
        return reply_body({"error": "internal", "message": repr(error)})
    try:
        return reply_body({"output": parse_json(json.dumps(output, default=_decimal_text))})
    except (TypeError, ValueError, RecursionError) as error:
        return {"error": "bad-reply", "message": str(error)}


class Function(Implementation):
    """The user's function, called directly: a debugger works in it, and no time limit applies."""

    def __init__(self, function: Answer, *, name: str = "", version: str = "") -> None:
        target = f"{getattr(function, '__module__', '')}:{getattr(function, '__qualname__', type(function).__name__)}"
        self.arguments: tuple[str, ...] = ("--callable", target)
        self._function = function
        self._identity = Identity(name or target, version)

    def start(self, schemes: Mapping[str, Scheme]) -> Identity:
        return self._identity

    def ask(self, requests: Iterable[Request]) -> Iterator[Reply]:
        return (call(self._function, request) for request in requests)
