"""An implementation made of bindings: expressions in, expressions out, over one of four transports."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pkgutil import resolve_name
from types import MappingProxyType

from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme, salt_of
from fairvec.engines.base import OUT_OF_SCOPE, Identity, Implementation, Reply, Request
from fairvec.engines.bindings.arguments import NotCarried
from fairvec.engines.bindings.binding import Binding, Prepared
from fairvec.engines.bindings.settings import Settings
from fairvec.engines.bindings.transport import Transport
from fairvec.engines.bindings.trying_out import try_out
from fairvec.engines.limits import Limits, limits_on
from fairvec_reference.inputs import Json

TRANSPORTS = {"get": "route:Route", "post": "route:Route", "run": "command:Program"}
UNSUPPORTED: Reply = {"error": "unsupported"}


def _kind(settings: Settings, binding: Settings) -> str:
    named = [kind for key, kind in TRANSPORTS.items() if key in binding.value]
    if len(named) + ("call" in binding.value or "read" in binding.value) != 1:
        raise binding.error("a binding needs one of `call`, `get`, `post`, `run` and `read`")
    is_page = not {"page", "read"}.isdisjoint([*binding.value, *settings.value])
    return named[0] if named else "page:Page" if is_page else "module:Module"


def transport_for(name: str, settings: Settings, bindings: Sequence[Settings]) -> Transport:
    """Make the one transport that all of an implementation's bindings use."""
    for binding in bindings:
        if (kind := _kind(settings, binding)) != _kind(settings, bindings[0]):
            raise binding.error("a module, a route, a command and a page each need an implementation of their own")
    transport: Transport = resolve_name(f"{__package__}.{kind}")(name, settings, bindings[0])
    return transport


class Bound(Implementation):
    """An entry of the config file that has `rounds`. What is outside a binding is not compared."""

    limits: Limits = MappingProxyType({})
    """Its declared limits, which the rounds that the kit makes up stay within."""

    def __init__(self, name: str, settings: Settings, schemes: Sequence[Scheme]) -> None:
        self._name, self._settings = name, settings
        self._places: dict[tuple[str, str], Settings] = {}
        for scheme, (_, place) in zip(schemes, settings.at("rounds").each(), strict=True):
            if self._places.setdefault((scheme.id, "round"), place) is not place:
                raise place.error(f"{scheme.id} is bound twice")
            if commit := next((one for one in (place.at("commit"), settings.at("commit")) if one.value), None):
                self._places[scheme.id, "commit"] = commit
        self._transport: Transport | None = None
        self._bindings: dict[tuple[str, str], Binding] = {}

    def _reaching(self) -> Transport:
        self._transport = self._transport or transport_for(self._name, self._settings, [*self._places.values()])
        return self._transport

    def warm_up(self, *, whole_catalogue: bool) -> None:
        with suppress(FairvecError):  # `start` reports it
            self._reaching().warm_up(whole_catalogue=whole_catalogue)

    def start(self, schemes: Mapping[str, Scheme]) -> Identity:
        self._schemes = schemes
        places = {key: place for key, place in self._places.items() if key[0] in schemes}
        self._bindings = {}
        if not places:
            return Identity(self._name)
        transport = self._reaching()
        for (name, op), place in places.items():
            self._bindings[name, op] = Binding(schemes[name], op, place, transport, limits_on(name, self.limits))
        identity, self.is_service = transport.start(schemes), transport.is_service
        for binding in self._bindings.values():
            try_out(binding)
        return identity

    def ask(self, requests: Iterable[Request]) -> Iterator[Reply]:
        transport = self._transport
        assert transport
        queue: deque[Reply | tuple[Binding, Prepared]] = deque()

        def sendable() -> Iterator[Request]:
            for scheme, op, given in requests:
                if not (binding := self._bindings.get((scheme, op))):
                    queue.append(UNSUPPORTED)
                    continue
                try:
                    sent = binding.prepare(given)
                except NotCarried as why:
                    queue.append({"error": OUT_OF_SCOPE, "message": str(why)})
                else:
                    queue.append((binding, sent))
                    read = transport.reads_replies and {"read": partial(binding.reply, sent)}
                    yield Request(scheme, op, sent.payload | read if read else sent.payload)

        for reply in transport.ask(sendable()):
            while isinstance(first := queue.popleft(), dict):
                yield first
            self.resent, self.overlaps = transport.resent, transport.overlaps
            yield first[0].reply(first[1], reply)
        yield from (one for one in queue if isinstance(one, dict))

    def unbound(self, scheme: str) -> Collection[str]:
        return self._schemes[scheme].engine.fields.keys() - self._bindings[scheme, "round"].outcome.keys()

    def fixed(self, scheme: Scheme) -> Json:
        if not salt_of(scheme.engine) or not (place := self._places.get((scheme.id, "round"))):
            return {}
        if started := self._bindings.get((scheme.id, "round")):
            return started.fixed
        limits = limits_on(scheme.id, self.limits)
        return Binding(scheme, "round", place, transport_for(self._name, self._settings, [place]), limits).fixed

    def any_order(self, scheme: str) -> Collection[str]:
        return self._bindings[scheme, "round"].any_order

    def refresh(self) -> bool:
        return bool(self._transport and self._transport.refresh())

    def close(self) -> None:
        transport, self._transport = self._transport, None
        if transport:
            transport.close()
