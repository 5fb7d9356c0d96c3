"""The protocol's lines (docs/protocol.md)."""

import json
from decimal import Decimal
from json.encoder import encode_basestring_ascii as quoted

from fairvec.core.files.json_reader import parse_json
from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.text import shorten, show
from fairvec.engines.base import ERRORS, Identity, Reply, Request
from fairvec_reference.inputs import Json
from fairvec_reference.steps.handover import program_json

HELLO = Request("", "hello", {})
# ASCII only, so that a line reader which splits at U+2028, or decodes by locale, still gets the seeds as they are.
to_ascii = json.JSONEncoder(check_circular=False).encode


class Breakdown(Exception):
    """An adapter gave no usable reply; `kind` is one of BREAKDOWNS."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(kind, message)
        self.reply: Reply = {"error": kind, "message": message}


def define(scheme: Scheme) -> Request:
    """Make the request that hands over a scheme's definition."""
    steps = scheme.engine.steps
    program = {"program": program_json(steps)} if steps else {}
    return Request(scheme.id, "define", {"definition": scheme.definition, **program})


def request_line(number: int | None, request: Request) -> bytes:
    """Write a request."""
    scheme, op, given = request
    start = f'{{"id": {"null" if number is None else number}, "scheme": {quoted(scheme)}, "op": {quoted(op)}'
    return f'{start}, "input": {to_ascii(given)}}}\n'.encode()


def parse_line(line: bytes) -> Json:
    """Parse a line that must hold one JSON object."""
    try:
        parsed = parse_json(line.decode())
    except (ValueError, ArithmeticError, RecursionError):
        parsed = None
    if not isinstance(parsed, dict):
        raise Breakdown("bad-reply", f"not one JSON object in UTF-8: {show(line[:200].decode(errors='replace'), 120)}")
    return parsed


def reply_id(parsed: Json) -> int | None:
    """Give a reply's id if it is a whole number."""
    number = parsed.get("id")
    if type(number) is int:
        return number
    # A serialiser that holds every number as a double writes 7.0.
    return int(number) if isinstance(number, Decimal) and 0 <= number < 2**53 and number % 1 == 0 else None


def reply_body(parsed: Json) -> Reply:
    """Keep a reply's output or its error. Null counts as absent, as typed languages write it."""
    output, error, message = parsed.get("output"), parsed.get("error"), parsed.get("message")
    if isinstance(output, dict) and error is None:
        return {"output": output}
    if output is None and error in ERRORS:
        return {"error": error, "message": shorten(message, 500)} if isinstance(message, str) else {"error": error}
    return {
        "error": "bad-reply",
        "message": f"a reply needs either an output object or an error of {', '.join(ERRORS)}",
    }


def identity_from(name: str, hello: Reply) -> Identity:
    """Read the engine's name and version from its reply to `hello`."""
    said = hello.get("output", {})
    version, engine = (said.get(key) for key in ("version", "name"))
    return Identity(name, *(shorten(str(one), 80) if isinstance(one, str | int) else "" for one in (version, engine)))
