"""Write GitHub-flavoured Markdown in which other people's text stays text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from fairvec.core.reports.document import Code, Grid, Point, ReportDocument, Section
from fairvec.core.reports.logs import inert_text
from fairvec.core.text import printable, shorten

MAX_BYTES = 1_000_000
"""Just under the 1 MiB past which GitHub drops a step's summary."""
MAX_SECTION_BYTES = 300_000
TEXT_WIDTH = 2000
MARKS = {"passed": "✅ ", "failed": "❌ ", "incomplete": "⚠️ ", "": ""}

# GitHub finds links, mentions, references, emoji and maths after it has undone escapes, but never inside code.
_LIVE = re.compile(r"[@$#`]|://|www\.|:[\w+-]+:|GH-\d", re.IGNORECASE)
_SYNTAX = re.compile(r"[\\*_\[\]<>&~!]")
_BLOCK_MARK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=:]))")


class Markdown(str):
    """Text that is already Markdown, and is not escaped again."""


def code(text: str) -> Markdown:
    """Write text as a code span."""
    text = inert_text(text)
    if not text.strip():
        return Markdown(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if text[0] in "` " or text[-1] in "` " else ""
    return Markdown(f"{fence}{padding}{text}{padding}{fence}")


def _word(word: str) -> str:
    return code(word) if _LIVE.search(word) else _SYNTAX.sub(r"\\\g<0>", word).replace("|", "&#124;")


def escape(text: object) -> Markdown:
    """Write text as one line of prose, with no link, image, HTML, mention or formatting."""
    if isinstance(text, Markdown):
        return text
    words = " ".join(map(_word, printable(str(text)).strip().split(" ")))
    return Markdown(_BLOCK_MARK.sub(r"\1\\", words))


def _row(cells: Iterable[object]) -> str:
    return "| " + " | ".join(escape(cell).replace("|", "\\|") for cell in cells) + " |"


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Markdown:
    """Write a table, escaping each cell that is not already Markdown."""
    return Markdown("\n".join([_row(header), "|" + "---|" * len(header), *map(_row, rows)]))


def fitting(blocks: Iterable[str], max_bytes: int) -> list[str]:
    """Take the first blocks that fit, with a blank line after each; the caller says how many it left off."""
    taken = []
    for block in blocks:
        max_bytes -= len(block.encode()) + 2
        if max_bytes < 0:
            break
        taken.append(block)
    return taken


def document(blocks: Iterable[str]) -> str:
    """Join blocks, and if they pass the size limit, stop between two of them and say so."""
    blocks = [block for block in blocks if block]
    note = "**The rest is left off, to fit the size limit of a job summary. The JSON report has it all.**"
    taken = fitting(blocks, MAX_BYTES - len(note) - 1)
    return "\n\n".join(taken if len(taken) == len(blocks) else [*taken, note]) + "\n"


def _text(text: str | Point) -> Markdown:
    if isinstance(text, Point):
        return Markdown(MARKS[text.tone] + _text(text.title))
    return (code if isinstance(text, Code) else escape)(shorten(text, TEXT_WIDTH))


def _point(point: Point) -> str:
    facts = [f"\n  - {escape(label.removesuffix(':'))}: {_text(text)}" for label, text in point.facts if text]
    return f"- **{_text(point)}**{''.join(facts)}" if facts else f"- {_text(point)}"


def _blocks(section: Section) -> Iterator[str]:
    for block in section.blocks:
        if isinstance(block, Grid):
            yield table([*map(_text, block.header)], ([*map(_text, row)] for row in block.rows))
        elif isinstance(block, str | Point):
            yield _text(block) if isinstance(block, str) else _point(block)


def _section(section: Section) -> list[str]:
    """Write as much as fits a section's share, so that a long one does not crowd out those after it."""
    blocks = list(_blocks(section))
    shown = fitting(blocks, MAX_SECTION_BYTES)
    if len(shown) < len(blocks):
        shown.append(f"**Left off: {len(blocks) - len(shown):,} more.** The JSON report has them all.")
    return [f"### {escape(section.title)}", *shown] if shown and section.title else shown


def write_markdown(report: ReportDocument) -> str:
    """Write a job summary, the most urgent first."""
    record = (f"{escape(name.replace('_', ' '))}: {_text(text)}" for name, text in report.record.items())
    subjects = "; ".join(f"{code(shorten(name))} {_text(detail)}" for name, detail in report.subjects)
    head = f"## {MARKS[report.status]}{report.command}: {report.status}", f"**{_text(report.summary)}**"
    body = (block for section in (Section("", report.problems), *report.sections) for block in _section(section))
    return document([*head, subjects, " · ".join(record), *body])
