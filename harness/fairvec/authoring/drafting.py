"""Write a new scheme file, modelled on another, with a comment on every choice."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from fairvec.core.data import page_path
from fairvec.core.errors import FairvecError
from fairvec.core.files.documents import SUFFIXES
from fairvec.core.files.schemas import validator
from fairvec.core.files.writing import write_text
from fairvec.core.files.yaml_text import one_line, quoted
from fairvec.core.schemes.catalogue import SchemeLike, bundled_ids, load_scheme, load_starter, spec_page, starter_names
from fairvec_reference.inputs import Json

COMMENTS = {
    "id": "What requests call this scheme.",
    "strict": "false: an engine is not failed on the kit's own choices, such as which inputs to refuse.",
    "commitment": "The hash that is shown before play.",
    "commitment.hash": "sha256 or sha512.",
    "commitment.input": "{server_seed} is the seed's text; {server_seed:unhex} is the bytes that its hex digits spell.",
    "chain": "Each game's hash is the preimage of the previous game's. Set terminating_hash if you publish one.",
    "stream": "Where the random values come from.",
    "stream.hmac": "sha256 or sha512. For a plain hash of the message, write hash in place of hmac and key.",
    "stream.key": "Text with {server_seed} or {client_seed}; add :unhex to either for its hex bytes.",
    "stream.message": "Text with the seeds, {nonce} or {cursor}. The cursor counts the digests of a round.",
    "stream.first_cursor": "The cursor of a round's first digest.",
    "stream.words": "continuous: the digests form one stream of words. digest-per-draw: each draw takes a new digest.",
    "stream.word_bits": "The width of a word, read big-endian: a multiple of 4.",
    "stream.mapping": "How a word picks one of k values. scale: floor(word * k / 2^bits), exactly.\n"
    "scale-binary64: the same in doubles. scale-max: in doubles, and divided by 2^bits - 1, such as 0xffffffff.\n"
    "modulo: word mod k. modulo-reject: the same, skipping the words that\n"
    "would bias it. modulo-reject-max: the same, with the limit worked out from 2^bits - 1.",
    "stream.exhausted": "With digest-per-draw and rejection, if a whole digest is rejected:\n"
    "next-digest, refuse, highest or leftover.",
    "stream.shuffle": "How take() draws. remove: take the item out of a list.\n"
    "swap-forward: swap item i with i + value. swap-backward: shuffle the whole list, from its end.",
    "params": "What a round is given besides the seeds: integer, decimal, choice, text or boolean, or a list of one.\n"
    "A step that names an optional param is skipped when that param is left out.",
    "steps": "The rules, in order. draw(k) is the next value from 0 to k - 1; take(m, items) is m of the items.\n"
    "Arithmetic is exact. floor, ceil, half_up and half_even round it: floor(x, 8) is down to 8 places.",
    "outcome": "The steps that an engine returns, with their types.",
    "unordered": "The fields that a history may list in any order.",
    "money": "With this, a round takes the param stake and gives a payout.",
    "money.rounding": "floor, ceiling, half-up or half-even.",
    "money.params": "Which of max_profit and decimals a bet may carry.",
}
ASSUMPTIONS = "assume() and rounded() allow several answers. Where you know your own rule, write it in their place."
_BLOCKS = ("commitment", "stream", "params", "rules", "money", "dealer_pays", "player_pays")
_NOT_COPIED = ("$schema", "format", "id", "title", "about", "note", "evidence", "strict")


def _steps(text: str) -> Iterator[str]:
    """Write the steps as a block of lines, unless they hold a character that only quotes can carry."""
    if re.search(r"\b(assume|rounded)\(", text):
        yield f"# {ASSUMPTIONS}"
    lines = text.strip("\n").split("\n")
    if all(map(str.isprintable, lines)):
        yield f"steps: |{'2' if lines[0].startswith(' ') else ''}"
        yield from (line and f"  {line}" for line in lines)
    else:
        yield f"steps: {quoted(text)}"


def _lines(values: Json, where: tuple[str, ...] = ()) -> Iterator[str]:
    """Write a mapping, and then, commented out, the keys that it could also have."""
    indent = "  " * len(where)
    unset: Json = {}
    if where == ("stream",) and "words" in values:
        unset = {"first_cursor": 0, "exhausted": "next-digest", "shuffle": "remove"}
    for key, value in [*values.items(), *(pair for pair in unset.items() if pair[0] not in values)]:
        if not where and key in (*_BLOCKS, "game", "chain", "steps", "outcome") and key != "rules":
            yield ""
        yield from (f"{indent}# {line}" for line in COMMENTS.get(".".join((*where, key)), "").splitlines())
        if not where and key == "steps":
            yield from _steps(value)
        elif value and key in _BLOCKS and where in ((), ("rules",)):
            yield f"{indent}{key}:"
            yield from _lines(value, (*where, key))
        else:
            yield f"{indent}{'' if key in values else '# '}{one_line(key)}: {one_line(value)}"


def write_scheme(definition: Json, path: Path, origin: str, scheme_id: str | None = None, salt: str = "") -> Path:
    """Write a definition under a new id to a file, or to `scheme.yaml` in a folder; nothing is overwritten."""
    if path.suffix.lower() not in SUFFIXES:
        path /= "scheme.yaml"
    if scheme_id is None:
        name = path.resolve().parent.name if path.stem == "scheme" else path.stem
        scheme_id = re.sub(r"[^a-z0-9._-]+", "-", name.lower()).strip("._-")[:60] or "my-scheme"
        scheme_id = f"my-{scheme_id}" if scheme_id in bundled_ids() else scheme_id
    own: Json = {"format": 1, "id": scheme_id, "strict": False}
    own |= {key: value for key, value in definition.items() if key not in _NOT_COPIED}
    if "chain" in own or salt:
        own["chain"] = {"salt": salt} if salt else {}
    if scheme_id in bundled_ids() or not validator("scheme").is_valid(own):
        raise FairvecError(f"--id must be new, of lower-case letters, digits, '.', '_' and '-', not {scheme_id!r}")
    if path.exists():
        raise FairvecError("it already exists", path, hint="Name another path")
    pages = " and ".join(f"`{page_path(page)}`" for page in ("docs/spec/stream.md", spec_page(own["game"])))
    heading = f"# A fairvec scheme, {origin}.\n# Every choice is defined by {pages}."
    lines = [json.dumps(own, indent=2)] if path.suffix.lower() == ".json" else [heading, *_lines(own)]
    write_text(path, "\n".join(lines) + "\n")
    return path


def new_scheme(like: SchemeLike, path: Path | None = None, scheme_id: str | None = None) -> Path:
    """Write a commented copy of a starting point or of a scheme for the user to edit, and give its path."""
    name = like.strip().lower() if isinstance(like, str) else ""
    model = load_starter(name) if name in starter_names() else load_scheme(like)
    path = path or Path(scheme_id or f"my-{model.id}")
    return write_scheme(model.definition, path, f"modelled on {model.id}", scheme_id)
