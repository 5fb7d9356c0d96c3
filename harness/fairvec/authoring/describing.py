"""Describe schemes for `fairvec schemes list` and `show`."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from fairvec.core.data import page_path
from fairvec.core.figures import table
from fairvec.core.schemes.catalogue import Scheme
from fairvec.core.schemes.weaknesses import weaknesses
from fairvec_reference.compare import Field
from fairvec_reference.inputs import MAX_JSON_INTEGER, Json, Param
from fairvec_reference.steps.values import decimal_text

DISCLAIMER = "fairvec is not affiliated with any operator. These schemes follow public sources; live games may differ."
EVIDENCE = {
    "published": "the authors' own description and figures",
    "live": "real bets, captured by someone else",
    "calculator": "results that someone else took from the operator's online calculator",
    "verifier": "output of the operator's published verifier, for invented seeds",
    "test": "someone else's verifier or test suite",
    "own": "the scheme file's author",
}
NO_OPERATOR = "No operator"


def _values(param: Param) -> str:
    if param.kind == "choice":
        return ", ".join(map(str, param.choices))
    if param.kind == "integer":
        return "an integer" if -param.low == param.high == MAX_JSON_INTEGER else f"{param.low} to {param.high}"
    if param.kind == "decimal":
        most = "" if param.most is None else f" to {decimal_text(param.most, 0)}"
        places = "" if param.places is None else f", of up to {param.places} places"
        return f"a decimal from {decimal_text(param.least, 0)}{most}{places}"
    return "true or false" if param.kind == "boolean" else "text"


def _param_text(param: Param) -> str:
    text = _values(param)
    if param.listed:
        least, most, distinct = param.listed
        text = f"a list of {least} to {most}{' different' if distinct else ''} items, each {text}"
    default = str(param.default).lower() if param.kind == "boolean" else param.default
    return text + (
        "; required" if param.required else "; optional" if param.default is None else f"; default {default}"
    )


def _type_text(field: Field) -> str:
    return "[" * field.depth + field.kind + "]" * field.depth


def about(definition: Json) -> Json:
    """Give what a scheme file says of itself, with what it leaves unsaid filled in."""
    return {
        "id": definition["id"],
        "title": definition.get("title", ""),
        "operator": NO_OPERATOR,
        "game": definition["game"],
        "returns": "",
        "leaves_out": "",
        **definition.get("about", {}),
        "evidence": definition.get("evidence", {"kind": "own"}),
        "note": definition.get("note", ""),
    }


def summary(scheme: Scheme) -> Json:
    """Give what a user needs to choose a scheme and call it."""
    engine = scheme.engine
    return about(scheme.definition) | {
        "inputs": list(engine.inputs.names),
        "params": {name: _param_text(param) for name, param in engine.inputs.known.items()},
        "outcome": list(engine.fields),
        "spec": scheme.spec,
    }


def by_operator(entries: Sequence[Json]) -> list[tuple[str, list[Json]]]:
    """Group what `about` gives by operator, and order each group by game."""
    ordered = sorted(entries, key=lambda one: (one["operator"] == NO_OPERATOR, one["operator"].lower(), one["game"]))
    return [(operator, list(group)) for operator, group in groupby(ordered, lambda one: one["operator"])]


def listing(definitions: Sequence[Json]) -> str:
    """Write a table, a scheme a line."""
    rows = [
        (operator, one["game"], one["id"], one["evidence"]["kind"], one["returns"], one["leaves_out"])
        for operator, group in by_operator([about(definition) for definition in definitions])
        for one in group
    ]
    schemes = table(("operator", "game", "id", "evidence", "return", "leaves out"), rows, "<" * 6)
    return f"{schemes}\n\n`fairvec schemes show ID` gives a scheme's rules and sources.\n{DISCLAIMER}"


def _hashing(options: Json, message: str) -> str:
    if "hmac" in options:
        return f"HMAC-{options['hmac'].upper()}, key {options['key']}, message {options[message]}"
    return f"{options['hash'].upper()} of {options[message]}"


def description(scheme: Scheme) -> Iterator[str]:
    """Write one scheme in full."""
    definition, facts = scheme.definition, summary(scheme)
    evidence, commitment, chain = facts["evidence"], definition["commitment"], definition.get("chain")
    stream = definition.get("stream", {})
    draws = [f"{key} {stream[key]}" for key in stream if key not in ("hash", "hmac", "key", "message", "assumed")]
    rows = [
        ("scheme", f"{scheme.id}  {facts['title']}"),
        ("note", facts["note"]),
        ("return", facts["returns"]),
        ("leaves out", facts["leaves_out"]),
        ("evidence", f"{evidence['kind']}: {EVIDENCE[evidence['kind']]}"),
        ("source", evidence.get("source", "")),
        ("bets from", evidence.get("bets", "")),
        ("commitment", _hashing(commitment, "input") + ("; assumed" if commitment.get("assumed") else "")),
        ("chain", "" if chain is None else f"ends at {chain.get('terminating_hash', 'a hash that is not known')}"),
        ("digest", _hashing(stream, "message") if stream else ""),
        ("draws", ", ".join(draws)),
        *(("weak", text) for text in weaknesses(scheme.engine)),
        ("inputs", ", ".join(facts["inputs"])),
        *(("param", f"{name}: {text}") for name, text in facts["params"].items()),
        ("outcome", ", ".join(f"{name}: {_type_text(field)}" for name, field in scheme.engine.fields.items())),
        ("language" if "steps" in definition else "rules", page_path(scheme.spec)),
        ("file", "" if scheme.bundled else str(scheme.path)),
    ]
    yield from (f"{label:11} {text}" for label, text in rows if text)
    if "steps" in definition:
        yield "steps"
        yield from (f"  {line}".rstrip() for line in definition["steps"].rstrip().split("\n"))
    if scheme.bundled:
        yield from ("", DISCLAIMER)
