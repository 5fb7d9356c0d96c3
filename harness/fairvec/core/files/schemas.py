"""Check a document against a JSON Schema of schemas/."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

import jsonschema_rs

from fairvec.core.data import data_path
from fairvec.core.errors import FairvecError, InvalidFiles
from fairvec.core.files.documents import Document
from fairvec.core.text import show, suggestion

MAX_ERRORS = 20
MAX_LISTED_CHARACTERS = 2**19
"""A longer file gets only its first error: the library builds all of them at once, and millions fill the memory."""
_DESCRIBED = ("pattern", "type", "const", "oneOf", "not", "minimum", "minProperties")


@cache
def _schema(name: str) -> Any:
    return json.loads(data_path("schemas", name.rpartition("/")[2]).read_text(encoding="utf-8"))


@cache
def validator(name: str) -> Any:
    """Give the validator of `schemas/<name>.schema.json`; references are read from that folder, never fetched."""
    file = f"{name}.schema.json"
    return jsonschema_rs.validator_for(_schema(file), retriever=_schema, base_uri=f"file:///{file}")


def _rule(error: Any) -> Any:
    """Find the part of a schema whose keyword an error breaks."""
    file, _, pointer = error.absolute_keyword_location.partition("#")
    rule = _schema(file)
    for key in pointer.replace("%24", "$").split("/")[1:-1]:
        rule = rule[int(key) if isinstance(rule, list) else key]
    return rule


def _explain(document: Document, error: Any) -> FairvecError:
    where, keyword, rule = tuple(error.instance_path), error.kind.name, _rule(error)
    if keyword == "additionalProperties":
        key, known = error.kind.unexpected[0], [name for name in rule["properties"] if name != "$schema"]
        return document.error((*where, key), "unknown key", suggestion(key, known) or f"Use {', '.join(known)}")
    if keyword == "enum":
        return document.error(where, f"must be one of {', '.join(rule['enum'])}, not {show(error.instance, 60)}")
    if keyword == "propertyNames" and "description" in rule:
        return document.error((*where, error.kind.error.instance), f"must be {rule['description']}")
    if error.instance is None and isinstance(where[-1] if where else 0, str) and str(where[-1])[-1:] in ")]":
        return document.error(where[:-1], "a comma ends a value inside { }", "Put the expression in quotes")
    if keyword == "maxLength":
        return document.error(where, f"the text passes the limit of {rule['maxLength']:,} characters")
    if keyword in _DESCRIBED and "description" in rule:
        return document.error(where, f"must be {rule['description']}, not {show(error.instance, 60)}")
    # The library's message starts with the whole value, however large.
    return document.error(where, error.message if len(error.message) < 200 else f"…{error.message[-150:]}")


def _errors(document: Document, name: str) -> Iterator[Any]:
    if len(document.text) <= MAX_LISTED_CHARACTERS:
        yield from islice(validator(name).iter_errors(document.value), MAX_ERRORS)
        return
    try:
        validator(name).validate(document.value)
    except jsonschema_rs.ValidationError as first:
        yield first


def check_schema(document: Document, name: str) -> None:
    """Raise InvalidFiles, with the line and cause of each fault, unless the document fits the schema."""
    if not validator(name).is_valid(document.value):
        errors = _errors(document, name)
        raise InvalidFiles(sorted((_explain(document, error) for error in errors), key=lambda one: one.line or 0))
