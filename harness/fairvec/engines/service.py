"""Call a service several at a time, and tell its own troubles from its engine's (docs/ci.md#a-service)."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from queue import LifoQueue
from threading import Event, Lock, Thread
from typing import NamedTuple

from fairvec import __version__
from fairvec.core.parallel import in_order
from fairvec.engines.base import BREAKDOWNS, MAX_LINE_BYTES, UNAVAILABLE, Reply, Request
from fairvec.engines.connection import Connection, HttpCall, Response
from fairvec.engines.giving_up import NOT_SENT, Breakdowns
from fairvec.engines.secrets import Secrets, header_values

DEFAULT_CONCURRENCY = 8
BUSY = (408, 429, 502, 503, 504)
FIRST_WAIT = 0.05
MAX_BACKOFF = 2.0
MAX_RETRY_AFTER = 120
MIN_TRIES = 4
MIN_STALL_SECONDS = 0.8
SAFE_WIDTH = 4


class Errand(NamedTuple):
    """A request as a call, and what turns the response into a reply. A `status` in that puts the service in doubt."""

    request: Request
    call: HttpCall
    read: Callable[[Response], Reply]


def _in_doubt(reply: Reply) -> bool:
    return "status" in reply or reply.get("error") in (*BREAKDOWNS, UNAVAILABLE)


class Service:
    """A server, from `start` to `close`. `headers` maps a header's name to the variable that holds its value."""

    def __init__(self, queries: Iterable[str], headers: Mapping[str, str], concurrency: int, timeout: float) -> None:
        values = header_values(headers)
        self.secrets = Secrets([*queries, *values.values()])
        self.resent = 0
        self.width = 0
        """How many connections it takes at once; 0 until that is known."""
        sent = {"User-Agent": f"fairvec/{__version__}"} | {name.title(): value for name, value in values.items()}
        self._connections = [Connection(sent) for _ in range(concurrency)]
        self._timeout = timeout
        self._breakdowns = Breakdowns(timeout)
        self._closed = Event()
        self._lock = Lock()
        self._resume_at = self._answered_at = 0.0
        self._known_good: Errand | None = None
        self._down: Reply | None = None
        Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while not self._closed.wait(0.1):
            for connection in self._connections:
                if time.monotonic() > connection.deadline:
                    connection.cut()

    def close(self) -> None:
        """End every call and every wait."""
        self._down = {"error": UNAVAILABLE, "message": "the run was stopped"}
        self._closed.set()
        for connection in self._connections:
            connection.cut()

    def ask(self, errands: Iterable[Errand]) -> Iterator[Reply]:
        """Yield the replies in order. No connection stays open afterwards, since the server may take only one."""
        errands, idle = iter(errands), LifoQueue[Connection]()

        def run(errand: Errand) -> Reply:
            connection, started = idle.get(), time.monotonic()
            try:
                return self._reply(errand, connection)
            finally:
                # A server that closes each connection may have too short a queue, and each overflow costs a second.
                stalled = not connection.is_open and time.monotonic() - started > self._stall_seconds
                with self._lock:
                    if stalled and self.width > SAFE_WIDTH:
                        self.width -= 1
                    else:
                        idle.put(connection)

        try:
            while not self.width and (errand := next(errands, None)):
                started = time.monotonic()
                reply = self._reply(errand, self._connections[0])
                if self._known_good:
                    self._stall_seconds = min(MIN_STALL_SECONDS + 3 * (time.monotonic() - started), self._timeout)
                    self.width = self._count_connections(errand.call)
                yield reply
            for connection in reversed(self._connections[: self.width]):
                idle.put(connection)
            yield from in_order(run, errands, max(self.width, 1))
        finally:
            for connection in self._connections:
                connection.close()

    def _count_connections(self, call: HttpCall) -> int:
        """Repeat a call on the other connections while the first is open, and count those that are served."""

        def is_served(connection: Connection) -> bool:
            try:
                response = connection.call(call, self._stall_seconds)
            except (OSError, HTTPException):
                return False
            self._pause(min(response.retry_after, MAX_RETRY_AFTER) if response.status in BUSY else 0)
            return response.status not in BUSY

        with ThreadPoolExecutor(len(self._connections)) as pool:
            served = sum(pool.map(is_served, self._connections[1:]))
        for connection in self._connections[1:]:
            connection.close()
        return 1 + served

    def _pause(self, seconds: float) -> None:
        with self._lock:
            self._resume_at = max(self._resume_at, time.monotonic() + seconds)

    def _reply(self, errand: Errand, connection: Connection) -> Reply:
        """Blame a request for a trouble only if one that was answered before is answered still."""
        if self._down or not self._breakdowns.allows(errand.request):
            return self._down or NOT_SENT
        started = time.monotonic()
        reply = self._persist(errand, connection)
        if not _in_doubt(reply):
            self._known_good = errand
        elif self._known_good is None:
            reply = reply | {"error": UNAVAILABLE}
        elif (reply["error"] == UNAVAILABLE and "status" not in reply) or not self._is_up(self._known_good, connection):
            self._down = self._down or {"error": UNAVAILABLE, "message": f"the service went down: {reply['message']}"}
            reply = self._down
        elif reply["error"] == "timeout":
            reply = self._persist(errand, connection, tries=1)
        elif reply.get("status") == 500 and not _in_doubt(self._persist(errand, connection, counted=False)):
            # Its database may have blinked, or its engine may throw only at times: that is no pass and no failure.
            return {"error": UNAVAILABLE, "message": "it gave HTTP status 500, but not when the request was sent again"}
        if reply.get("error") in ("timeout", UNAVAILABLE):
            self._breakdowns.lose((time.monotonic() - started) / max(self.width, 1))
        self._breakdowns.note(errand.request, reply)
        return reply

    def _is_up(self, errand: Errand, connection: Connection) -> bool:
        for _ in range(MIN_TRIES):
            reply = self._persist(errand, connection, counted=False)
            if not _in_doubt(reply) or reply["error"] in ("timeout", UNAVAILABLE):
                break
        return not _in_doubt(reply)

    def _persist(self, errand: Errand, connection: Connection, tries: int = 0, *, counted: bool = True) -> Reply:
        """Send it until it is answered: a few times if the connection drops, and for a while if the service is busy."""
        started, drops = time.monotonic(), 0
        while not self._down:
            while (left := self._resume_at - time.monotonic()) > 0 and not self._closed.wait(left):
                pass
            with self._lock:
                self.resent += counted and tries == 1
            tries += 1
            reply, wait = self._send(errand, connection)
            drops += reply.get("error") == "crash"
            if wait is None or drops > MIN_TRIES:
                return reply
            # While others get through, this one has only been unlucky.
            since = max(started, self._answered_at) if reply.get("status") == 429 else started
            if wait > MAX_RETRY_AFTER or (tries >= MIN_TRIES and time.monotonic() - since > self._timeout):
                return reply
            if reply["error"] == UNAVAILABLE:
                self._pause(wait)
                self._closed.wait(min(FIRST_WAIT * 2 ** min(tries, 10), MAX_BACKOFF))
        return self._down

    def _send(self, errand: Errand, connection: Connection) -> tuple[Reply, float | None]:
        """Send it once. Give the reply and, if it is worth sending again, the seconds that all must wait."""
        was_open = connection.is_open
        try:
            response = connection.call(errand.call, self._timeout)
        except TimeoutError:
            return {"error": "timeout", "message": f"no reply within {self._timeout:g} s; --timeout allows more"}, None
        except (OSError, HTTPException) as error:
            cause = error.strerror or error if isinstance(error, OSError) else type(error).__name__
            message = f"the connection failed: {self.secrets.hide(str(cause))}"
            if was_open or isinstance(error, HTTPException | ConnectionResetError | BrokenPipeError):
                return {"error": "crash", "message": message}, 0
            return {"error": UNAVAILABLE, "message": message}, 0 if self._known_good else None
        status, trouble = response.status, {"error": "bad-reply", "status": response.status}
        if status in BUSY:
            asked = f", and asks for a wait of {response.retry_after:,.0f} s" if response.retry_after > 0 else ""
            message = f"it answers with HTTP status {status}{asked}"
            return trouble | {"error": UNAVAILABLE, "message": message}, response.retry_after
        self._answered_at = time.monotonic()
        if status // 100 == 3:
            target = self.secrets.hide(response.location.partition("?")[0][:300])
            return trouble | {"message": f"HTTP status {status} redirects to {target}, which is not followed"}, None
        if len(response.body) > MAX_LINE_BYTES:
            return trouble | {"message": f"the body passes the limit of {MAX_LINE_BYTES // 2**20} MiB"}, None
        return errand.read(response), None
