"""Faults in hashing the server seed and in printing the hash."""

from collections.abc import Callable, Iterator

from fairvec.faults.foreign import lenient_hex, sniffed_hex, strict_hex, unpadded_hex
from fairvec.faults.model import Forms, Need, after, constant, faults_of, form, instead, wrap
from fairvec.faults.needs import decodes
from fairvec.faults.templates import in_commitment
from fairvec_reference import Engine
from fairvec_reference.inputs import Seeds

fault = faults_of("stream.md#commitment")
OF_TEXT = Need(
    lambda engine: not decodes(engine.hashing.commitment_template), "the commitment is meant to hash decoded hex"
)
OF_BYTES = Need(lambda engine: decodes(engine.hashing.commitment_template), "the commitment is meant to hash the text")


@fault("Hash the seed's text in UTF-8.", "commit", OF_TEXT)
def commit_hex_decoded(engine: Engine) -> Forms:
    """Your engine decodes the server seed from hex before it hashes the commitment."""
    yield form("other text throws", in_commitment(engine, strict_hex))
    yield form("other text is hashed as it is", in_commitment(engine, sniffed_hex))
    yield form("decoding stops at the first bad pair", in_commitment(engine, lenient_hex))


@fault("Decode the seed from hex, then hash the bytes.", "commit", OF_BYTES)
def commit_hex_as_text(engine: Engine) -> Forms:
    """Your engine hashes the server seed's hex digits as text for the commitment."""

    def as_text(seeds: Seeds) -> bytes:
        template = tuple(part.replace(":unhex", "") for part in engine.hashing.commitment_template)
        return engine.hashing.fill(template, seeds)

    yield form("", instead(engine.hashing.committed, as_text))


@fault("Print every byte as two hex digits.", "commit")
def commit_leading_zero_lost(engine: Engine) -> Forms:
    """Your engine prints the commitment as a number, which drops its leading zeros."""
    yield form("", after(engine.hashing.commitment, lambda digits: digits.lstrip("0")))


@fault("Pad to the full length of the hash.", "commit")
def commit_padded_to_even(engine: Engine) -> Forms:
    """Your engine pads the commitment only to an even length, so a first byte of zero is lost."""
    yield form("", after(engine.hashing.commitment, lambda digits: bytes.fromhex(digits).lstrip(b"\0").hex()))


@fault("Give the format a width, as in %02x.", "commit")
def commit_byte_unpadded(engine: Engine) -> Forms:
    """Your engine prints a byte of the commitment with one digit if it is below 16."""
    yield form("", after(engine.hashing.commitment, unpadded_hex))


@fault("Hash the seed alone: printf %s, not echo.", "commit")
def commit_trailing_newline(engine: Engine) -> Forms:
    """Your engine hashes a line ending along with the server seed."""
    for name, ending in (("LF", b"\n"), ("CRLF", b"\r\n"), ("CR", b"\r")):
        yield form(name, after(engine.hashing.committed, (b"%b" + ending).__mod__))


@fault("Use the hash that the scheme file names under commitment.", "commit")
def commit_wrong_hash(engine: Engine) -> Forms:
    """Your engine makes the commitment with another hash function."""
    for name in ("sha256", "sha512", "sha3_256"):
        if name != engine.hashing.commitment_hash:
            yield form(name, constant(engine.hashing, "commitment_hash", name))


@fault("Draw from the secret server seed itself.", "rounds", rule="stream.md#digests")
def commit_is_outcome_hash(engine: Engine) -> Forms:
    """Your engine draws the round from the published commitment, so a player can work it out before betting."""
    hashing = engine.hashing

    def committed(seeds: Seeds) -> str:
        return hashing.commitment(seeds.server_seed, seeds)

    def every_digest(right: Callable[..., Callable[[int], Iterator[bytes]]], seeds: Seeds) -> object:
        return lambda cursor: (bytes.fromhex(committed(seeds)) for _ in right(seeds)(cursor))

    yield form(
        "its hex text stands in for the seed",
        after(engine.inputs.seeds, lambda seeds: seeds._replace(server_seed=committed(seeds))),
    )
    if hashing.key_template == ("{server_seed}",):
        yield form("its bytes are the key", instead(hashing.key, lambda seeds: bytes.fromhex(committed(seeds))))
    if "digest" in engine.ops and hashing.commitment_hash == hashing.hmac_hash:
        yield form("it is every digest", wrap(hashing.opened, every_digest))
