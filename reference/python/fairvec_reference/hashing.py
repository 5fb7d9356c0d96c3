"""From seeds to a commitment and to digests (docs/spec/stream.md#commitment, #digests)."""

import hashlib
import hmac
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count

from fairvec_reference.errors import InvalidInput, InvalidScheme
from fairvec_reference.inputs import Json, Seeds, read_hex

FORMS = ("", ":unhex", ":sha256")
"""What a placeholder may do to a text: nothing, decode it as hex, or give the hex of its SHA-256."""
SERVER_SEED = tuple(f"{{server_seed{form}}}" for form in FORMS)
CLIENT_SEED = tuple(f"{{client_seed{form}}}" for form in FORMS)
NONCE = "{nonce}"
CURSOR = "{cursor}"
NO_SEEDS = Seeds("")

Template = tuple[str, ...]
"""Placeholders, with their braces, and the literal text between them."""
Frame = tuple[bytes, ...]
"""The bytes of a message before, between and after its cursors."""


def parse_template(text: str, texts: Sequence[str], where: tuple[str, ...]) -> Template:
    """Split a template, refusing any brace that is not part of a placeholder. `texts` are the params it may name."""
    names = ("server_seed", "client_seed", *texts)
    allowed = {NONCE, CURSOR, *(f"{{{name}{form}}}" for name in names for form in FORMS)}
    parts = tuple(part for part in re.split(r"(\{[^{}]*\})", text) if part)
    for part in parts:
        if part not in allowed and ("{" in part or "}" in part):
            known = ", ".join(f"{{{name}}}" for name in (*names, "nonce", "cursor"))
            raise InvalidScheme(where, f"{part!r} is not a placeholder here; use {known}, or {{server_seed:unhex}}")
    return parts


def names_in(template: Template) -> set[str]:
    """Name the inputs and params that a template holds."""
    return {part[1:-1].partition(":")[0] for part in template if part[0] == "{"}


class Hashing:
    """The commitment and the digests of one scheme. With no stream, the templates of the digests are empty."""

    def __init__(self, commitment: Json, stream: Json, texts: Sequence[str] = ()) -> None:
        self.commitment_keyed = "hmac" in commitment
        self.commitment_hash: str = commitment["hmac" if self.commitment_keyed else "hash"]
        self.commitment_key = parse_template(commitment.get("key", ""), texts, ("commitment", "key"))
        self.commitment_template = parse_template(commitment["input"], texts, ("commitment", "input"))
        self.keyed = "hmac" in stream
        self.skips_empty_key = stream.get("empty_key") == "skip"
        self.hmac_hash: str = stream.get("hmac") or stream.get("hash", "sha256")
        """The hash of the digests, whether they are keyed or plain."""
        self.key_template = parse_template(stream.get("key", ""), texts, ("stream", "key"))
        self.message_template = parse_template(stream.get("message", ""), texts, ("stream", "message"))
        self.first_cursor: int = stream.get("first_cursor", 0)
        self.has_cursor = CURSOR in self.key_template + self.message_template
        self.digest_size = hashlib.new(self.hmac_hash).digest_size
        self.block_size = hashlib.new(self.hmac_hash).block_size

        used = self.key_template + self.message_template
        committed = self.commitment_key + self.commitment_template
        self.stream_names, self.commitment_names = names_in(used), names_in(committed)
        inputs = ("server_seed", "client_seed", "nonce")
        self.input_names = tuple(name for name in inputs if name in self.stream_names)
        self.hex_inputs = tuple(name for name in (*inputs, *texts) if f"{{{name}:unhex}}" in used + committed)
        self._pieces = [parse_template(piece, texts, ()) for piece in stream.get("message", "").split(CURSOR)]

    def encode(self, name: str, seed: str) -> bytes:
        """Turn a seed's text into its UTF-8 bytes."""
        try:
            return seed.encode()
        except UnicodeEncodeError:
            raise InvalidInput(name, "holds a lone surrogate, which UTF-8 cannot encode") from None

    def unhex(self, name: str, seed: str) -> bytes:
        """Turn a seed into the bytes that its hex digits spell."""
        return read_hex(name, seed)

    def nonce_text(self, nonce: int) -> bytes:
        """Write the nonce in decimal, with no sign and no padding."""
        return b"%d" % nonce

    def cursor_text(self, cursor: int) -> bytes:
        """Write the cursor in decimal, with no sign and no padding."""
        return b"%d" % cursor

    def fill(self, template: Template, seeds: Seeds) -> bytes:
        """Replace each placeholder by its bytes."""
        filled = b""
        for part in template:
            if part[0] != "{":
                filled += part.encode()
            elif part == NONCE:
                filled += self.nonce_text(seeds.nonce)
            elif part == CURSOR:
                filled += self.cursor_text(seeds.cursor)
            elif part == "{server_seed}":
                filled += self.encode("server_seed", seeds.server_seed)
            elif part == "{client_seed}":
                filled += self.encode("client_seed", seeds.client_seed)
            else:
                name, _, form = part[1:-1].partition(":")
                raw = (self.unhex if form == "unhex" else self.encode)(name, seeds.text(name))
                filled += hashlib.sha256(raw).hexdigest().encode() if form == "sha256" else raw
        return filled

    def committed(self, seeds: Seeds) -> bytes:
        """Give the bytes that the commitment hashes."""
        return self.fill(self.commitment_template, seeds)

    def commitment(self, server_seed: str, rest: Seeds = NO_SEEDS) -> str:
        """Hash the server seed, in lower-case hex. `rest` holds whatever else the commitment names, such as a salt."""
        seeds = Seeds(server_seed, rest.client_seed, rest.nonce, rest.texts, self.first_cursor)
        if self.commitment_keyed:
            return hmac.digest(self.fill(self.commitment_key, seeds), self.committed(seeds), self.commitment_hash).hex()
        return hashlib.new(self.commitment_hash, self.committed(seeds)).hexdigest()

    def key(self, seeds: Seeds) -> bytes:
        """Give the HMAC's key."""
        return self.fill(self.key_template, seeds)

    def frame(self, seeds: Seeds) -> Frame:
        """Give the message's bytes around the cursor."""
        return tuple([self.fill(piece, seeds) for piece in self._pieces])

    def message(self, frame: Frame, cursor: int) -> bytes:
        """Give the message at a cursor."""
        return self.cursor_text(cursor).join(frame)

    def mac(self, key: bytes, message: bytes) -> bytes:
        """Compute the HMAC, or the plain hash of the message."""
        if self.skips_empty_key and not key:
            return message[: self.digest_size].ljust(self.digest_size, b"\0")
        if self.keyed:
            return hmac.digest(key, message, self.hmac_hash)
        return hashlib.new(self.hmac_hash, message).digest()

    def digests(self, key: bytes, frame: Frame, cursor: int) -> Iterator[bytes]:
        """Yield the digests of one key from a cursor on; a stream with no cursor has only one."""
        for position in count(cursor) if self.has_cursor else (cursor,):
            yield self.mac(key, self.message(frame, position))

    def opened(self, seeds: Seeds) -> Callable[[int], Iterator[bytes]]:
        """Give what yields a round's digests from any cursor on."""
        if CURSOR not in self.key_template:
            return partial(self.digests, self.key(seeds), self.frame(seeds))
        frame = self.frame(seeds)

        def rekeyed(cursor: int) -> Iterator[bytes]:
            return (next(self.digests(self.key(seeds._replace(cursor=at)), frame, at)) for at in count(cursor))

        return rekeyed

    def stream(self, seeds: Seeds, cursor: int) -> Iterator[bytes]:
        """Yield a round's digests from a cursor on."""
        return self.opened(seeds)(cursor)

    def commitment_is_key(self, seeds: Seeds) -> bool:
        """Tell whether the commitment gives the key away: HMAC replaces a key longer than its block by its hash."""
        key = self.key(seeds)
        if len(key) <= self.block_size:
            return False
        return hashlib.new(self.hmac_hash, key).hexdigest() == self.commitment(seeds.server_seed, seeds)
