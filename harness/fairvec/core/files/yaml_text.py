"""Write values into YAML that is otherwise laid out by hand."""

import json
import re
import sys

import yaml

_WORD = re.compile(r"[A-Za-z][\w./+-]*", re.ASCII)
_NOT_TEXT = ("null", "true", "false", "yes", "no", "on", "off")
"""What some YAML tool reads as a value."""


def quoted(text: str, *, in_ascii: bool = False) -> str:
    """Write text in YAML's double quotes, which differ from JSON's in what they may hold raw."""
    return yaml.safe_dump(text, default_style='"', allow_unicode=not in_ascii, width=sys.maxsize).rstrip()


def one_line(value: object, *, always_quoted: bool = False) -> str:
    """Write a value on one line. Text that is a plain word gets quotes only if it is `always_quoted`."""
    if isinstance(value, dict):
        pairs = (f"{one_line(key)}: {one_line(item, always_quoted=always_quoted)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(one_line(item, always_quoted=always_quoted) for item in value)}]"
    if not isinstance(value, str):
        return json.dumps(value)
    is_plain = not always_quoted and _WORD.fullmatch(value) and value.lower() not in _NOT_TEXT
    return value if is_plain else quoted(value, in_ascii=always_quoted)
