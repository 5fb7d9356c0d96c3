"""What a binding needs of a way to reach the user's code."""

import json
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence

from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.text import shorten
from fairvec.engines.base import OUT_OF_SCOPE, THROWN, UNAVAILABLE, Identity, Implementation, Reply, Request
from fairvec.engines.bindings.arguments import Arguments, Compiled
from fairvec.engines.bindings.host import Host
from fairvec.engines.bindings.settings import Settings
from fairvec.engines.secrets import Secrets
from fairvec_reference.inputs import Json

START_SECONDS = 60


class Transport(Implementation):
    """Its requests hold what `compile` makes. A reply is an error, or an output with one of these keys.

    `result`: a value. `text`, or `texts` by name: still to be parsed. `thrown`: why there is none. `not_carried`: why
    the input could not be handed over. `down`: why the code cannot be reached. `mistake`: a fault of the binding.
    """

    secrets = Secrets()
    reads_replies = False
    """Whether each input must also hold, as `read`, the function by which its reply will be read."""

    def __init__(self, name: str, settings: Settings, first: Settings) -> None:
        """`first` is one of its bindings."""
        self.name = name
        self.first = first
        self.settings = settings

    @abstractmethod
    def compile(self, binding: Settings, arguments: Arguments) -> Compiled:
        """Read one binding, and give what turns a request's values into its input here, or raises NotCarried."""

    def trouble(self, reply: Reply, binding: Settings) -> Reply | None:
        """Give the error that a reply amounts to, if it has no result."""
        output, hide = reply.get("output", {}), self.secrets.hide
        if "mistake" in output:
            raise binding.error(hide(output["mistake"]))
        if "thrown" in output:
            return {"error": THROWN, "message": shorten(hide(output["thrown"]), 500)}
        if "down" in output:
            return {"error": UNAVAILABLE, "message": hide(output["down"])}
        if "not_carried" in output:
            return {"error": OUT_OF_SCOPE, "message": output["not_carried"]}
        return {"error": reply["error"], "message": hide(reply.get("message", ""))} if "error" in reply else None

    def either(self, binding: Settings, key: str) -> Settings:
        """Give a binding's own setting, or else the implementation's."""
        place = binding.at(key) if key in binding.value else self.settings.at(key)
        if place.value is None:
            raise binding.error(f"this needs a `{key}`")
        return place


class Hosted(Transport):
    """Code that runs in a host."""

    _host: Host | None = None

    def __init__(self, name: str, settings: Settings, first: Settings) -> None:
        super().__init__(name, settings, first)
        self.bindings: list[Json] = []

    @abstractmethod
    def command(self) -> Sequence[str]:
        """Give the host's command."""

    def _hosting(self) -> Host:
        settings = self.settings
        self._host = self._host or Host(
            self.command(),
            name=self.name,
            timeout=settings.timeout,
            cwd=settings.folder,
            show_log=settings.show_log,
            start_seconds=START_SECONDS,
        )
        return self._host

    def warm_up(self, *, whole_catalogue: bool) -> None:
        self._hosting().warm_up(whole_catalogue=whole_catalogue)

    def start(self, schemes: Mapping[str, Scheme]) -> Identity:
        host = self._hosting()
        host.preamble = f"{json.dumps(self.bindings)}\n".encode()
        try:
            return host.start({})
        except FairvecError as error:
            raise self.settings.error(error.message, error.hint) from None

    def ask(self, requests: Iterable[Request]) -> Iterator[Reply]:
        assert self._host
        return self._host.ask(requests)

    def refresh(self) -> bool:
        return bool(self._host and self._host.refresh())

    def close(self) -> None:
        if self._host:
            self._host.close()
