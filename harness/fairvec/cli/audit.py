"""`fairvec audit`."""

import sys
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from fairvec.cli.options import format_option, param_option
from fairvec.cli.reporting import report_option
from fairvec.core.errors import Exit
from fairvec.history.audit.options import DEFAULT_MAX_GAP, DEFAULT_MAX_LINKS

FILE = click.Path(path_type=Path, dir_okay=False)


@click.command("audit")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(allow_dash=True))
@click.option(
    "--scheme",
    multiple=True,
    metavar="ID",
    help="The rows' scheme: an id, or its file's path. If a column names each row's scheme, repeat this for your own.",
)
@param_option
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="[SCHEME:]NAME=X",
    help="Where a column is: a header, a column's number, or an expression. NAME= leaves it out.",
)
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@click.option("--records", metavar="PATH", help="The list of bets in a JSON document, such as data.bets.")
@click.option("--decimal-mark", type=click.Choice([".", ","]), help="For a file whose first rows do not show it.")
@click.option("--mapping", type=FILE, help="Read the options above from a file.  [default: `audit` in fairvec.yaml]")
@click.option("--save-mapping", type=FILE, help="Write them to a file.")
@click.option("--server-seed", help="That of every row; for a crash history with no hashes, the newest game's.")
@click.option("--client-seed", help="That of every row; a crash game's salt.")
@click.option("--commitment", help="That of every row.")
@click.option("--seeds", type=FILE, help="Any table or list that holds revealed server seeds.")
@click.option("--seeds-column", "seeds_columns", multiple=True, metavar="NAME=X", help="As --column, in --seeds.")
@click.option("--seeds-sheet", metavar="NAME", help="As --sheet, in --seeds.")
@click.option("--allow-not-compared", is_flag=True, help="Pass though some rows could not be compared.")
@click.option(
    "--max-gap",
    type=click.IntRange(0),
    default=DEFAULT_MAX_GAP,
    show_default=True,
    help="How far to search between two games of a crash history.",
)
@click.option("--terminating-hash", metavar="HASH", help="The hash that a chain must reach.  [default: the scheme's]")
@click.option(
    "--max-links",
    type=click.IntRange(0),
    default=DEFAULT_MAX_LINKS,
    show_default=True,
    help="How far to search for it.",
)
@click.option("--rows", "rows_path", type=FILE, help="Write every row that did not match to this CSV file.")
@format_option("junit", "markdown", "html")
@report_option
@click.option("--bulk/--no-bulk", default=None, help="Use the bulk extra, or do not.  [default: for a large file]")
@click.option("--jobs", type=click.IntRange(1, 256), help="How many cores to use.  [default: all]")
def command(
    paths: tuple[str, ...], rows_path: Path | None, output_format: str, reports: tuple[str, ...], **options: Any
) -> Exit:
    """Replay a bet history, and check its bets against each other.

    Each PATH is a folder, or a file of CSV, JSON, JSON Lines, Parquet or Excel, gzipped or not; - is stdin. If its
    columns are not understood, the audit prints the command that reads them.

    \b
    Example:
      fairvec audit bets.csv.gz --scheme chinchiro --column stake=Amount --rows wrong.csv --report audit.html
    """
    from fairvec.core.reports.destinations import write_reports
    from fairvec.core.reports.terminal import write_text
    from fairvec.core.schemes.typed import option_pairs
    from fairvec.history.audit.api import audit
    from fairvec.history.audit.reports.document import audit_document, render_audit
    from fairvec.history.audit.reports.outputs import plan_outputs
    from fairvec.history.audit.reports.progress import progress_bar
    from fairvec.history.audit.reports.rows_file import rows_file

    for key, option in (("params", "--param"), ("columns", "--column"), ("seeds_columns", "--seeds-column")):
        options[key] = option_pairs(option, options[key])
    if not options["mapping"] and not options["scheme"]:
        options["mapping"] = _configured_mapping()
    _keep_freed_memory()
    destinations = plan_outputs(reports, rows_path, paths, options)
    sources = [sys.stdin.buffer if path == "-" else path for path in paths]
    with rows_file(rows_path) if rows_path else nullcontext() as on_row, progress_bar() as on_progress:
        advise = partial(click.echo, err=True)
        report = audit(sources, processes=True, on_row=on_row, on_progress=on_progress, on_advice=advise, **options)
    try:
        write_reports(destinations, lambda name: render_audit(report, name))
    finally:
        if output_format == "text":
            click.echo(write_text(audit_document(report, "text"), coloured=True), nl=False)
        else:
            click.echo(render_audit(report, output_format), nl=False)
    return report.exit_status


def _keep_freed_memory() -> None:
    """Have glibc reuse the memory of a block's arrays, which it would give back and have cleared again."""
    with suppress(ImportError, OSError, AttributeError, TypeError):
        from ctypes import CDLL

        mmap_threshold, trim_threshold, top_pad = -3, -1, -2
        for option, size in ((mmap_threshold, 2**25), (trim_threshold, 2**28), (top_pad, 2**26)):
            CDLL(None).mallopt(option, size)


def _configured_mapping() -> Path | None:
    from fairvec.core.files.documents import Document
    from fairvec.replay.check.config import find_config

    config = find_config()
    return config if config and isinstance(value := Document(config).value, dict) and "audit" in value else None
