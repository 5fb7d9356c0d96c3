"""An HTTP route in the user's own shape."""

import json
import socket
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from urllib.parse import SplitResult, quote, urlencode

from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme
from fairvec.engines.base import THROWN, Identity, Reply, Request
from fairvec.engines.bindings.arguments import Arguments, Compiled, NotCarried, Values, as_json, as_text
from fairvec.engines.bindings.settings import Settings
from fairvec.engines.bindings.transport import START_SECONDS, Transport
from fairvec.engines.child import Child
from fairvec.engines.connection import HttpCall, Response, split_url
from fairvec.engines.service import DEFAULT_CONCURRENCY, Errand, Service
from fairvec_reference.inputs import Json

TOO_LONG = (413, 414, 431)
REFUSALS = (400, 409, 422)


def _url(parts: list[str | Compiled], values: Values) -> str:
    url = ""
    for part in parts:
        if isinstance(part, str):
            url += part
            continue
        text = as_text(part(values))
        if "?" not in url and (text in ("", ".", "..") or not {"/", "\\", "\0"}.isdisjoint(text)):
            raise NotCarried("text that a URL's path cannot hold")
        url += quote(text, safe="")
    return url


def _listens(address: SplitResult) -> bool:
    with suppress(OSError):
        socket.create_connection((address.hostname, address.port or socket.getservbyname(address.scheme)), 1).close()
        return True
    return False


class Route(Transport):
    """The body of a success is the result. Any other status is a refusal, if the service is sound."""

    is_service = reads_replies = True

    _service: Service | None = None
    _server: Child | None = None

    def __init__(self, name: str, settings: Settings, first: Settings) -> None:
        super().__init__(name, settings, first)
        self._addresses: list[SplitResult] = []

    def compile(self, binding: Settings, arguments: Arguments) -> Compiled:
        place = binding.at("get" if "get" in binding.value else "post")
        parts = arguments.template(place)
        try:
            self._addresses.append(split_url("".join(part for part in parts if isinstance(part, str))))
            if split_url(str(parts[0])).netloc != self._addresses[-1].netloc or (
                parts[1:] and str(parts[0]).count("/") < 3
            ):
                raise FairvecError("the host cannot come from an input")
        except FairvecError as error:
            raise place.error(error.message, error.hint) from None
        if "get" in binding.value:
            return lambda values: {"url": _url(parts, values)}
        is_form = "form" in binding.value
        key = "form" if is_form else "body"
        body = arguments.tree(binding.at(key)) if key in binding.value else lambda values: {}

        def encode(values: Values) -> Json:
            if not is_form:
                return {"url": _url(parts, values), "body": json.dumps(as_json(body(values))).encode()}
            form = urlencode({name: as_text(value) for name, value in body(values).items()})
            return {
                "url": _url(parts, values),
                "body": form.encode(),
                "content_type": "application/x-www-form-urlencoded",
            }

        return encode

    def start(self, schemes: Mapping[str, Scheme]) -> Identity:
        settings = self.settings
        headers, width = settings.at("headers").value or {}, settings.at("concurrency").value or DEFAULT_CONCURRENCY
        constants = [
            pair for one in self._addresses for pair in one.query.split("&") if pair.partition("=")[1:] != ("=", "")
        ]
        self._service = Service(constants, headers, width, settings.timeout)
        self.secrets = self._service.secrets
        if (place := settings.at("start")).value:
            self._serve(place, self._addresses[0])
        return Identity(self.name)

    def _serve(self, place: Settings, address: SplitResult) -> None:
        """Run the user's server for the length of the run."""
        if _listens(address):
            raise place.error(f"something else already listens at {address.netloc}", "Stop it, or remove `start`")
        try:
            self._server = Child(place.value, place.folder, place.show_log, is_server=True)
        except (OSError, ValueError) as error:
            raise place.error(f"cannot start it: {error}") from None
        deadline = time.monotonic() + START_SECONDS
        while not _listens(address):
            if self._server.has_ended or time.monotonic() > deadline:
                ending = f": {self._server.ending()}" if self._server.has_ended else f" after {START_SECONDS} s"
                raise place.error(f"nothing listens at {address.netloc}{ending}")
            time.sleep(0.05)

    def _errand(self, request: Request) -> Errand:
        call = dict(request.input)
        read = partial(self._read, call.pop("read", lambda reply: reply))
        return Errand(request, HttpCall(**call), read)

    def ask(self, requests: Iterable[Request]) -> Iterator[Reply]:
        assert self._service
        for reply in self._service.ask(map(self._errand, requests)):
            self.resent, self.overlaps = self._service.resent, self._service.width > 1
            yield reply

    def _read(self, read: Callable[[Reply], Reply], response: Response) -> Reply:
        status, text = response.status, response.body.decode("utf-8-sig", errors="replace")
        if status // 100 == 2:
            # A success with no result in it may be a maintenance page, so it too puts the service in doubt.
            final = read(answer := {"output": {"text": text}})
            return final | {"status": status} if "error" in final else answer
        if status in TOO_LONG:
            return {"output": {"not_carried": "a request too long for the service"}}
        reply = {"error": THROWN, "message": f"HTTP status {status}: {self.secrets.hide(text)[:200].strip()}"}
        return reply if status in REFUSALS else reply | {"status": status}

    def close(self) -> None:
        if self._service:
            self._service.close()
        if self._server:
            self._server.kill()
