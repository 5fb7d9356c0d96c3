"""`fairvec schemes` and its subcommands."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fairvec.cli.options import format_option, param_option
from fairvec.core.errors import Exit, FairvecError
from fairvec.core.text import printable, to_json

if TYPE_CHECKING:
    from fairvec.core.schemes.catalogue import Scheme
    from fairvec.engines.base import Implementation

_WAYS_IN = {"impl": "command", "url": "url", "callable": "callable"}


@click.group("schemes")
def command() -> None:
    """List, describe and identify schemes.

    \b
    Example:
      fairvec schemes new --like stake-mines my-mines
    """


@command.command("list")
@click.argument("words", nargs=-1)
@format_option()
def list_schemes(words: tuple[str, ...], output_format: str) -> None:
    """List the bundled schemes, with their evidence and returns.

    WORDS keep only the schemes whose id, operator or game holds them all.

    \b
    Examples:
      fairvec schemes list
      fairvec schemes list crash
    """
    from fairvec.authoring.describing import DISCLAIMER, listing, summary
    from fairvec.core.schemes.catalogue import bundled_definitions, load_scheme, near_ids

    search = " ".join(words)
    definitions = bundled_definitions(search)
    if not definitions:
        raise FairvecError(f"no bundled scheme fits {search}", hint=near_ids(search))
    if output_format == "json":
        schemes = [summary(load_scheme(definition["id"])) for definition in definitions]
        click.echo(to_json({"schemes": schemes, "notice": DISCLAIMER}))
    else:
        click.echo(listing(definitions))


@command.command("show")
@click.argument("scheme", metavar="ID")
@format_option()
def show(scheme: str, output_format: str) -> None:
    """Show a scheme's evidence, stream, params and steps. ID may be a scheme file's path.

    \b
    Example:
      fairvec schemes show stake-mines
    """
    from fairvec.authoring.describing import description, summary
    from fairvec.core.schemes.catalogue import load_scheme

    loaded = load_scheme(scheme)
    if output_format == "json":
        click.echo(to_json({**summary(loaded), "definition": loaded.definition}))
    else:
        click.echo("\n".join(map(printable, description(loaded))))


@command.command("new")
@click.argument("path", required=False, type=click.Path(path_type=Path))
@click.option("--like", metavar="NAME", help="A starting point, or a scheme's id or file.")
@click.option("--id", "scheme_id", metavar="ID", help="The new scheme's id.  [default: from PATH]")
def new(path: Path | None, like: str | None, scheme_id: str | None) -> None:
    """Write a commented scheme file to edit. PATH is a .yaml file, or a folder to hold scheme.yaml and its vectors.

    The plain starting points are dice, limbo, crash, mines, keno, plinko, prizes and slot.

    \b
    Examples:
      fairvec schemes new --like dice my-dice
      fairvec schemes new --like stake-mines my-mines
    """
    from fairvec.authoring.drafting import new_scheme
    from fairvec.core.schemes.catalogue import load_starter, starter_names

    if like is None:
        lines = [f"  {name:7} {load_starter(name).definition['title']}" for name in starter_names()]
        raise click.UsageError("\n".join(["Give --like, with a scheme's id or one of these starting points:", *lines]))
    written = printable(shlex.quote(str(new_scheme(like, path, scheme_id))))
    click.echo(f"Wrote {written}. Edit it, then:")
    click.echo(f"  fairvec vectors generate --scheme {written}")
    click.echo(f"  fairvec check --scheme {written} --impl ./my-engine")


def _progress(text: str) -> None:
    click.echo(printable(f"{text}…"), err=True)


def _engine(scheme: str, given: dict[str, Any]) -> tuple["Implementation", "Scheme"]:
    """Choose the engine to ask, and load the scheme that it answers for."""
    from fairvec.replay.check.choosing import Setup
    from fairvec.replay.check.config import find_config, read_config

    typed = [{key: given[option]} for option, key in _WAYS_IN.items() if given[option]]
    setup = Setup(read_config(find_config()), {"implementations": typed, "use": [given["use"]] if given["use"] else []})
    loaded = setup.scheme(scheme)
    chosen = [one.subject for one in setup.chosen() if one.subject.covers(loaded.id)]
    if len(chosen) != 1:
        raise click.UsageError(f"name one engine that answers for {loaded.id}, with --impl, --url, --callable or --use")
    return chosen[0].implementation, loaded


@command.command("identify")
@click.argument("file", required=False)
@click.option("--like", multiple=True, metavar="ID", help="Start only from this scheme or starting point.")
@param_option
@click.option("--column", "columns", multiple=True, metavar="NAME=HEADER", help="Where a column is. NAME= ignores it.")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@click.option("--records", metavar="PATH", help="The list of bets in a JSON document.")
@click.option("--server-seed", help="For rows that give none.")
@click.option("--client-seed", help="For rows that give none; a crash game's salt.")
@click.option("--scheme", metavar="ID", help="In place of FILE: ask an engine, which answers for this scheme.")
@click.option("--impl", metavar="CMD", help="The engine's adapter, run by the shell.")
@click.option("--url", metavar="URL", help="The engine's service.")
@click.option("--callable", metavar="MODULE:NAME", help="The engine's Python function.")
@click.option("--use", metavar="NAME", help="The engine in fairvec.yaml.")
@click.option("--out", type=click.Path(path_type=Path), help="Write the scheme file here.")
@format_option()
def identify_scheme(
    file: str | None, scheme: str | None, params: tuple[str, ...], out: Path | None, output_format: str, **options: Any
) -> Exit:
    """Find the scheme that gives some recorded rounds, or an engine's.

    FILE is a history as `fairvec audit` reads it, or - for stdin. Exit status: 0 identified; 3 nothing fits, too few
    rounds to tell, or a column that no rule gives.

    \b
    Examples:
      fairvec schemes identify rounds.csv --out my-game
      fairvec schemes identify --scheme stake-dice --impl ./my-engine --out my-game
    """
    from fairvec.authoring.drafting import write_scheme
    from fairvec.core.schemes.typed import option_pairs, params_from_options
    from fairvec.history.identify.asking import identify_implementation
    from fairvec.history.identify.output import identification_json, identification_lines
    from fairvec.history.identify.search import identify

    ways_in = {name: options.pop(name) for name in (*_WAYS_IN, "use")}
    if bool(file) == bool(scheme) or (file and any(ways_in.values())):
        raise click.UsageError("give a FILE of rounds, or else --scheme with an engine to ask")
    if scheme:
        engine, loaded = _engine(scheme, ways_in)
        sent = params_from_options(loaded.engine, params)
        found = identify_implementation(engine, loaded, sent, options["like"], _progress)
    else:
        options |= {"params": option_pairs("--param", params), "columns": option_pairs("--column", options["columns"])}
        found = identify(sys.stdin.buffer if file == "-" else str(file), progress=_progress, **options)
    if output_format == "json":
        click.echo(to_json(identification_json(found)))
    else:
        click.echo("\n".join(map(printable, identification_lines(found))))
    if out and found.status in ("identified", "partial"):
        written = write_scheme(found.fits[0].definition, out, f"identified from {found.rounds:,} rounds")
        click.echo(printable(f"Wrote {written}"), err=True)
    return Exit.AGREES if found.status == "identified" else Exit.INCOMPLETE
