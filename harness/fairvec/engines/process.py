"""An implementation that is a command: pipeline requests to it, and blame the right one when it breaks."""

import shlex
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, islice
from pathlib import Path
from threading import Lock

from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.text import show
from fairvec.engines.base import BREAKDOWNS, DEFAULT_TIMEOUT, Identity, Implementation, Reply, Request
from fairvec.engines.child import EXIT_SECONDS, Child
from fairvec.engines.giving_up import NOT_SENT, Breakdowns
from fairvec.engines.wire import (
    HELLO,
    Breakdown,
    define,
    identity_from,
    parse_line,
    reply_body,
    reply_id,
    request_line,
)

BATCH = 512
MIN_START_SECONDS = 5.0
TRIES_FOR_A_FIRST_REPLY = 3


class InFlight:
    """Requests in flight, by id. `fence` is a closing `hello`: all that the others cause comes before its reply."""

    def __init__(self, requests: dict[int, Request], fence: int | None) -> None:
        self.requests = requests
        self.fence = fence
        self.waiting: dict[int, None] = {}
        self.replies: dict[int, Reply] = {}
        self.repeated: int | None = None

    def suspects(self) -> list[int]:
        """List the requests that may have caused a breakdown, the likeliest first."""
        unanswered = [number for number in self.requests if number not in self.replies]
        last = [number for number in self.replies if number in self.requests][-1:]
        repeated = [self.repeated] if self.repeated in self.requests else []
        return list(dict.fromkeys([*repeated, *unanswered, *last]))


class Command(Implementation):
    """An adapter process. A string is run by the shell, and a list directly."""

    overlaps = True
    preamble = b""
    """What each new process is sent first."""

    def __init__(
        self,
        command: str | Sequence[str],
        *,
        name: str = "",
        timeout: float = DEFAULT_TIMEOUT,
        cwd: Path | None = None,
        show_log: bool = False,
        start_seconds: float = MIN_START_SECONDS,
    ) -> None:
        text = command if isinstance(command, str) else shlex.join(command)
        if not text.strip():
            raise FairvecError("the command of an implementation is empty")
        self.arguments: tuple[str, ...] = ("--impl", text)
        self._name = name or text
        self._launch = partial(Child, command, cwd, show_log)
        self._timeout = timeout
        self._start_seconds = max(timeout, start_seconds)
        self._ids = count(1)
        self._lock = Lock()
        self._child: Child | None = None
        self._closed = False

    def start(self, schemes: Mapping[str, Scheme]) -> Identity:
        self._schemes = schemes
        self._breakdowns = Breakdowns(self._timeout)
        self._closed = self._has_replied = self._wants_definitions = False
        self._greets = True
        self._unheard: list[Reply] = []
        try:
            return identity_from(self._name, self._restart())
        except Breakdown as breakdown:
            if breakdown.reply["error"] == "timeout":
                self._refuse_if_unflushed()
            # It may break only on an op that it does not know, so the vectors get their turn.
            self._greets = False
            self._discard()
            return Identity(self._name)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            child, self._child = self._child, None
        if child:
            child.stop()

    def refresh(self) -> bool:
        self._discard()
        return True

    def ask(self, requests: Iterable[Request]) -> Iterator[Reply]:
        pending = iter(requests)
        while not self._has_replied and (request := next(pending, None)):
            yield self._first(request)
        batch = self._number(pending)
        exchange = self._send(batch)
        while batch:
            upcoming = self._number(pending)
            replies = self._settle(exchange)
            answered = [replies.get(number, NOT_SENT) for number in batch]
            batch, exchange = upcoming, self._send(upcoming)  # it works on these while the caller reads those
            yield from answered

    def _number(self, pending: Iterator[Request]) -> dict[int, Request]:
        return {next(self._ids): request for request in islice(pending, BATCH)}

    def _launched(self) -> Child:
        with self._lock:
            if self._closed:
                raise FairvecError(f"{self._name} was stopped")
            try:
                self._child = self._child or self._launch()
            except (OSError, ValueError) as error:
                raise FairvecError(f"cannot start {self._name}: {error}") from None
            return self._child

    def _restart(self) -> Reply:
        """Start a process, and greet it if it can be greeted."""
        self._launched().send(self.preamble)
        self._defined: set[str] = set()
        self._fresh = True
        if not self._greets:
            return {}
        greeting = self._post({next(self._ids): HELLO}, fenced=False)
        self._collect(greeting)
        (hello,) = greeting.replies.values()
        self._wants_definitions = hello.get("output", {}).get("define") is True
        return hello

    def _discard(self) -> None:
        with self._lock:
            if self._child:
                self._child.kill()
            self._child = None

    def _running(self) -> Child:
        if child := self._child:
            return child
        raise Breakdown("crash", "the process is not running")

    def _refuse_if_unflushed(self) -> None:
        with suppress(Breakdown):
            self._running().close_stdin()
            parse_line(self._running().line(EXIT_SECONDS))
            hint = "Flush stdout after each reply or, if it is only slow to start, raise --timeout"
            raise FairvecError(f"{self._name} replied only once its stdin was closed", hint=hint)

    def _post(self, requests: dict[int, Request], *, fenced: bool) -> InFlight:
        lines: dict[int, Request] = {}
        if self._wants_definitions:
            new = {request.scheme for request in requests.values()} - self._defined
            lines = {next(self._ids): define(self._schemes[one]) for one in sorted(new & self._schemes.keys())}
            self._defined |= new
        exchange = InFlight(requests, next(self._ids) if fenced and self._greets else None)
        lines |= requests | ({exchange.fence: HELLO} if exchange.fence else {})
        exchange.waiting = dict.fromkeys(lines)
        self._running().send(self._written(lines))
        return exchange

    def _written(self, requests: dict[int, Request]) -> bytes:
        return b"".join([request_line(*numbered) for numbered in requests.items()])

    def _collect(self, exchange: InFlight) -> None:
        child = self._running()
        while exchange.waiting:
            self._take(child.line(self._start_seconds if self._fresh else self._timeout), exchange)
            self._has_replied, self._fresh = True, False

    def _take(self, line: bytes, exchange: InFlight) -> None:
        number = reply_id(parsed := parse_line(line))
        if number in exchange.replies:
            exchange.repeated = number
            raise Breakdown("bad-reply", "a second reply has the same id")
        if number not in exchange.waiting:
            given = parsed.get("id") if not isinstance(parsed.get("id"), dict | list) else "not a number"
            raise Breakdown("bad-reply", f"a reply's id, {show(given, 40)}, is that of no waiting request")
        del exchange.waiting[number]
        exchange.replies[number] = reply_body(parsed)

    def _send(self, batch: dict[int, Request]) -> InFlight:
        wanted = {number: request for number, request in batch.items() if self._breakdowns.allows(request)}
        return self._post(wanted, fenced=True) if wanted and self._child else InFlight(wanted, None)

    def _settle(self, exchange: InFlight) -> dict[int, Reply]:
        """Collect a batch; after a breakdown, send each suspect alone."""
        if not exchange.waiting:  # nothing was sent, since the last process ended on a breakdown
            return {number: self._alone(request) for number, request in exchange.requests.items()}
        started = time.monotonic()
        try:
            self._collect(exchange)
        except Breakdown as breakdown:
            self._discard()
            self._breakdowns.lose(min(time.monotonic() - started, self._timeout))
            retried = {number: self._alone(exchange.requests[number]) for number in exchange.suspects()}
            if not any(reply.get("error") in BREAKDOWNS for reply in retried.values()):
                message = f"{breakdown.reply['message']}. It happened with many requests in flight, and not alone"
                retried[next(iter(retried))] = {**breakdown.reply, "message": message}
            return exchange.replies | retried
        return exchange.replies

    def _alone(self, request: Request) -> Reply:
        if not self._breakdowns.allows(request):
            return NOT_SENT
        started = time.monotonic()
        try:
            if not self._child:
                self._restart()
            exchange = self._post({(number := next(self._ids)): request}, fenced=False)
            self._collect(exchange)
            fence = self._post({}, fenced=True)
            fence.replies = exchange.replies
            self._collect(fence)
            reply = exchange.replies[number]
        except Breakdown as breakdown:
            self._discard()
            self._breakdowns.lose(time.monotonic() - started)
            reply = breakdown.reply
        self._breakdowns.note(request, reply)
        return reply

    def _first(self, request: Request) -> Reply:
        """Ask a command that has never replied, which may be one that cannot run at all."""
        reply = self._alone(request)
        if self._has_replied or reply["error"] not in BREAKDOWNS:
            return reply
        if reply["error"] == "crash":
            raise FairvecError(f"cannot start {self._name}: {reply['message']}")
        self._unheard.append(reply)
        if reply["error"] == "timeout" or len(self._unheard) == TRIES_FOR_A_FIRST_REPLY:
            self._breakdowns.give_up()
        return reply


class OwnCommand(Command):
    """A program of the kit's own, which does nothing until it is asked."""

    def warm_up(self, *, whole_catalogue: bool) -> None:
        with suppress(FairvecError):  # `start` reports it
            self._launched()
