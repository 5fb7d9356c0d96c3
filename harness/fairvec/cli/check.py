"""`fairvec check`."""

import sys
from pathlib import Path
from typing import Any

import click

from fairvec.cli.implementations import implementation_options, read_options
from fairvec.cli.options import format_option, schemes_option
from fairvec.cli.reporting import report_option
from fairvec.core.errors import Exit, FairvecError
from fairvec_reference.ops import OPS

FILE = click.Path(path_type=Path, dir_okay=False)


@click.command("check")
@click.argument("vectors", nargs=-1, metavar="[PATH]...")
@implementation_options
@click.option("--replies", multiple=True, metavar="FILE", help="A file of replies to exported requests.")
@click.option("--export-requests", type=FILE, help="Write the requests to this file, and check nothing.")
@schemes_option
@click.option("--op", "ops", multiple=True, type=click.Choice(list(OPS), case_sensitive=False), help="Only this op.")
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="Only vectors with this tag.")
@click.option("--skip-tag", "skip_tags", multiple=True, metavar="TAG", help="No vectors with this tag.")
@click.option("--id", "ids", multiple=True, metavar="ID", help="Only this vector, the ids under it, or a pattern.")
@click.option("--require", multiple=True, metavar="ID", help="Fail if this scheme is unsupported.")
@click.option("--known-failures", type=FILE, help="A file of failures to excuse.")
@click.option("--update-known-failures", is_flag=True, help="Write this run's failures to that file.")
@click.option("--times", type=click.IntRange(1, 1000), help="Replay up to this many times, to catch a rare failure.")
@click.option("--all", "list_all", is_flag=True, help="Print every failure in full, not one for each cause.")
@click.option("--require-engine", is_flag=True, help="Stop if only the kit's own implementations would be checked.")
@format_option("junit", "markdown", "html", "badge")
@report_option
def command(
    export_requests: Path | None, update_known_failures: bool, list_all: bool, output_format: str, **given: Any
) -> Exit:
    """Check an engine against the vectors, and name what is wrong.

    It checks the implementations of fairvec.yaml, which it looks for here and upwards. With none there or named, it
    checks the kit's own two. With no PATH, the schemes' own vectors are replayed. Filters can be repeated.

    \b
    Example:
      fairvec check --impl 'java -jar adapter.jar' --scheme chicken --report report.html
    """
    from fairvec.core.reports.destinations import parse_destinations, refuse_overwriting, write_reports
    from fairvec.core.reports.terminal import write_text
    from fairvec.replay.check.api import Check
    from fairvec.replay.check.config import listed
    from fairvec.replay.reports.check_document import check_document
    from fairvec.replay.reports.formats import FORMATS, render

    sys.setswitchinterval(0.001)  # an adapter idles while its thread waits for the reference's to give way
    config, options, arguments = read_options(given)
    options["implementations"] += [{"replies": path} for path in given["replies"]]
    keys = ("vectors", "schemes", "ops", "tags", "skip_tags", "ids", "require", "known_failures", "times")
    job = Check(config, options | {key: given[key] for key in keys}, [*given["vectors"], *arguments])
    if update_known_failures and job.known_failures is None:
        raise click.UsageError("--update-known-failures needs --known-failures FILE, or known_failures in the config")
    if given["require_engine"] and all(one.subject.bundled for one in job.chosen):
        raise FairvecError("no engine of yours would be checked", hint="Name one with --impl, or in fairvec.yaml")
    if export_requests:
        refuse_overwriting([export_requests], job.inputs())
        click.echo(f"Wrote {job.export(export_requests):,} requests to {export_requests}", err=True)
        return Exit.AGREES
    reports, folder = (
        (given["reports"], Path()) if given["reports"] else (listed(config.values, "reports"), config.folder)
    )
    with job.warming_up():
        destinations = parse_destinations(reports, FORMATS, inputs=job.inputs(), folder=folder)
        report = job.run(update_known_failures=update_known_failures, update_config=given["update_config"])
    try:
        write_reports(destinations, lambda name: render(report, name))
    finally:
        if output_format == "text":
            click.echo(write_text(check_document(report, "all" if list_all else "terminal"), coloured=True), nl=False)
        else:
            click.echo(render(report, output_format), nl=False)
    return report.exit_status
