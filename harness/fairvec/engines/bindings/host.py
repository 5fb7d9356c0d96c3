"""A process of the kit's own that runs the user's code, and is survived like any adapter.

Its first line of input is the bindings. Each later one is a list of inputs, in which `{}` is a greeting. It answers
them in order, in lines of the form `{"fairvec": [OUTPUT, …]}`.
"""

import json
from decimal import Decimal
from itertools import islice

from fairvec.core.text import show
from fairvec.engines.base import Request
from fairvec.engines.process import InFlight, OwnCommand
from fairvec.engines.wire import Breakdown, to_ascii

_decode = json.JSONDecoder(parse_float=Decimal).decode


class Host(OwnCommand):
    """It has no use for a request's id, scheme or op."""

    def _written(self, requests: dict[int, Request]) -> bytes:
        return f"{to_ascii([request.input for request in requests.values()])}\n".encode()

    def _take(self, line: bytes, exchange: InFlight) -> None:
        try:
            outputs = _decode(line.decode())["fairvec"]
            for number, output in zip([*islice(exchange.waiting, len(outputs))], outputs, strict=True):
                exchange.replies[number] = {"output": output}
                del exchange.waiting[number]
        except (ValueError, ArithmeticError, RecursionError, KeyError, TypeError):
            raise Breakdown("bad-reply", f"it wrote {show(line[:200].decode(errors='replace'), 120)}") from None
