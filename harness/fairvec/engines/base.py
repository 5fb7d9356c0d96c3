"""What the harness needs of an implementation, however it is reached."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from fairvec.core.schemes.catalogue import Scheme
from fairvec_reference.inputs import Json

DEFAULT_TIMEOUT = 10.0
MAX_LINE_BYTES = 2**20

ERRORS = ("invalid-input", "unsupported", "internal")
BREAKDOWNS = ("crash", "timeout", "bad-reply", "no-reply")
"""What the harness puts in a reply's `error` when the adapter gave no usable reply."""
ABANDONED = "abandoned"
"""The `error` of a request that was not sent, because too many before it broke the adapter."""
UNAVAILABLE = "unavailable"
"""The `error` of a request that a service was too busy for, or down for. It says nothing of the engine."""
THROWN = "thrown"
"""The `error` of bound code that threw, which is how ordinary code both refuses and fails."""
OUT_OF_SCOPE = "outside-binding"
"""The `error` of a request that a binding cannot make."""


class Request(NamedTuple):
    """A request without its id, which the transport chooses."""

    scheme: str
    op: str
    input: Json


Reply = Json
"""A reply without its id: `{"output": {...}}`, or `{"error": ..., "message": ...}` with the message optional."""


class Identity(NamedTuple):
    """The user's name for an implementation, and the engine and version that it gave for `hello`, if any."""

    name: str
    version: str = ""
    engine: str = ""


class Implementation(ABC):
    """An engine under test."""

    arguments: tuple[str, ...] = ()
    """The options of `fairvec check` that select it."""
    overlaps = False
    """Whether it may be working on several of the requests of one `ask` at once."""
    is_service = False
    """Whether it is reached over HTTP, where requests that overlap may well run on threads."""
    resent = 0
    """How many requests a service had to be sent again."""

    def warm_up(self, *, whole_catalogue: bool) -> None:  # noqa: B027 (most have no use for it)
        """Begin what is slow and runs none of the user's code, while the vectors are loaded. `close` must follow."""

    @abstractmethod
    def start(self, schemes: Mapping[str, Scheme]) -> Identity:
        """Get ready to answer for these schemes, or raise FairvecError."""

    @abstractmethod
    def ask(self, requests: Iterable[Request]) -> Iterator[Reply]:
        """Yield a reply to each request, in their order, reading only a bounded number of requests ahead."""

    def close(self) -> None:  # noqa: B027 (some take nothing)
        """Release all that `start` took; safe to call twice, and from another thread."""

    def refresh(self) -> bool:
        """Make it forget all earlier requests, and tell whether it can."""
        return False

    def unbound(self, scheme: str) -> Collection[str]:
        """Name the fields of a round that are outside its declared scope."""
        return ()

    def fixed(self, scheme: Scheme) -> Json:
        """Give the inputs of which its code has only one value, as a crash game has its salt."""
        return {}

    def any_order(self, scheme: str) -> Collection[str]:
        """Name the list fields whose order is outside its declared scope."""
        return ()
