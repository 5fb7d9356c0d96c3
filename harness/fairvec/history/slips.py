"""The slips that a player makes in copying a round, and the inputs that undo them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fairvec.core.schemes.catalogue import Scheme, bundled_ids, load_scheme, salt_of
from fairvec.records.columns.names import other_choices
from fairvec.records.judge import RecordedRound

_PASTED = re.compile("""^[\\s"'`“”‘’\u200b\ufeff]+|[\\s"'`“”‘’,\u200b\ufeff]+$""")


class Slip(NamedTuple):
    """What may have gone wrong, and the round without it."""

    message: str
    mended: RecordedRound
    is_visible: bool = False
    """Whether the input shows it by itself, so that it is worth telling even where luck could make it fit."""


def spoken(name: str) -> str:
    """Write an input's name in words."""
    return name.replace("_", " ")


def salt_advice(scheme: Scheme, salt: str) -> str:
    """Say how to check a chain's salt."""
    published = salt_of(scheme.engine).get("client_seed")
    known = f" The salt that {scheme.id} has published is {published}." if published and published != salt else ""
    return f"Check the salt (--client-seed) against the one announced for this chain, and then the scheme.{known}"


def slips(scheme: Scheme, recorded: RecordedRound) -> Iterator[Slip]:
    """Yield each likely slip, the likeliest first."""
    given, _, commitment = recorded
    seeds = {name: given[name] for name in ("server_seed", "client_seed") if name in given}

    def mended(**changes: object) -> RecordedRound:
        return recorded._replace(input=given | changes)

    trimmed = {name: bare for name, seed in seeds.items() if (bare := _PASTED.sub("", seed)) != seed}
    for some in (*({name: seed} for name, seed in trimmed.items()), *[trimmed] * (len(trimmed) > 1)):
        what = "white space" if all(seeds[name].strip() == seed for name, seed in some.items()) else "a quote or a mark"
        which = " and the ".join(map(spoken, some))
        yield Slip(f"The {which} starts or ends with {what}, which counts as part of it. Trimmed", mended(**some), True)
    server = seeds["server_seed"]
    if commitment:
        exchanged = mended(server_seed=commitment)._replace(commitment=server.strip().lower())
        yield Slip("The server seed and the commitment are exchanged. Swapped back", exchanged)
    if client := seeds.get("client_seed"):
        exchanged = mended(server_seed=client, client_seed=server)
        yield Slip("The server seed and the client seed are exchanged. Swapped back", exchanged)
        if client.isdecimal() and "nonce" in given:
            exchanged = mended(client_seed=given["nonce"], nonce=client)
            yield Slip("The client seed and the nonce are exchanged. Swapped back", exchanged)
    for name, seed in seeds.items():
        if (plain := seed.lower().removeprefix("0x")) != seed and re.fullmatch("[0-9a-f]{16,}", plain):
            yield Slip(f"The {spoken(name)} has capitals or a 0x. As plain lower-case hex", mended(**{name: plain}))
    params = given.get("params", {})
    for param, choice in other_choices(scheme.engine):
        if param not in params:
            bet = mended(params=params | {param: choice})
            yield Slip(f"No {param} is given, so its default was taken. With --param {param}={choice}", bet)
    for owner in (scheme, *map(load_scheme, bundled_ids())) if "chain" in scheme.definition else ():
        if (salt := salt_of(owner.engine).get("client_seed")) and salt != client:
            yield Slip(
                f"The salt is not the one published for {owner.id}. With the salt {salt}", mended(client_seed=salt)
            )
