"""`fairvec init`."""

import os
import re
import shlex
from pathlib import Path
from typing import Any

import click

from fairvec.authoring.scaffolding.languages import LANGUAGES
from fairvec.cli.options import format_option
from fairvec.core.errors import Exit

WAYS = {"language": "", "module": "engine", "url": "api", "run": "tool", "page": "verifier"}
"""The options that say what to start from, and the name that each gives the implementation."""


def _pairs(option: str, given: tuple[str, ...]) -> dict[str, str]:
    """Split each KEY=EXPRESSION at the first `=` outside a selector's brackets."""
    found = [re.fullmatch(r"((?:[^=\[]|\[[^\]]*\])+)=(.+)", one) for one in given]
    if not all(found):
        raise click.BadParameter("write NAME=EXPRESSION", param_hint=option)
    return {one[1]: one[2] for one in found if one}


def _typed(way: str, given: dict[str, Any], folder: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """Give the options as an implementation's entry and one of its bindings."""
    entry = {"name": WAYS[way]} | {key: given[key] for key in ("node", "python", "start") if given[key]}
    entry |= {"allow": list(given["allow"])} if given["allow"] else {}
    binding: dict[str, Any] = {"fill": _pairs("--fill", given["fill"])}
    binding |= {key: given[key] for key in ("before", "click", "read", "call")}
    if way in ("module", "page"):
        is_url = given[way].startswith(("http://", "https://"))
        entry[way] = given[way] if is_url else Path(os.path.relpath(given[way], folder)).as_posix()
    elif way == "run":
        binding["run"] = shlex.split(given["run"])
    else:
        binding |= {"post" if given["body"] else "get": given["url"], "body": _pairs("--body", given["body"])}
    return entry, {key: value for key, value in binding.items() if value}


@click.command("init")
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(path_type=Path))
@click.option("--module", metavar="FILE", help="A JavaScript, TypeScript or Python module; with --call.")
@click.option("--url", metavar="URL", help="A route, with {server_seed}, {client_seed} and {nonce} in it, or --body.")
@click.option("--run", metavar="CMD", help="A command, with {server_seed}, {client_seed} and {nonce} in it.")
@click.option("--page", metavar="FILE|URL", help="A verifier page; with --fill, --click and --read, or with --call.")
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    help="Write an example adapter in this language. For Kotlin or Scala, take java.",
)
@click.option("--call", metavar="CALL", help="Such as 'roll(server_seed, client_seed, nonce)'.")
@click.option("--body", multiple=True, metavar="KEY=EXPRESSION", help="A key of the JSON to POST. Repeatable.")
@click.option("--fill", multiple=True, metavar="SELECTOR=EXPRESSION", help="A field of the page. Repeatable.")
@click.option("--click", metavar="SELECTOR", help="The page's button.")
@click.option("--read", metavar="SELECTOR", help="Where the page shows the result.")
@click.option("--before", metavar="SELECTOR", help="What to click once after loading, such as a tab.")
@click.option("--allow", multiple=True, metavar="HOST", help="A host that the page may load from. Repeatable.")
@click.option("--salt", metavar="TEXT", help="A crash game's salt, if your code has it in it.")
@click.option("--result", metavar="EXPRESSION", help="The outcome within `result`.  [default: looked for]")
@click.option(
    "--param", "params", multiple=True, metavar="K=V", help="Its values: mines=1..24 or risk=low,high. Repeatable."
)
@click.option("--like", multiple=True, metavar="NAME", help="The scheme or starting point that the game resembles.")
@click.option("--start", metavar="CMD", help="What starts the route's server.")
@click.option("--node", metavar="PATH", help="The Node to run the module in.")
@click.option("--python", metavar="PATH", help="The Python to run the module in.")
@format_option()
def command(folder: Path, output_format: str, **given: Any) -> Exit:
    """Start checking your code: write a config file and a CI job.

    They go into DIR, or the current folder.

    From a module, route, command or page, it plays some rounds and finds the scheme, or starts one from the nearest.
    Run it again to add a game. With --language, it writes an example adapter, or nothing if a file is in the way.

    \b
    Examples:
      fairvec init --module src/fair.ts --call 'roll(server_seed, client_seed, nonce)'
      fairvec init --language java conformance
    """
    from fairvec.authoring.scaffolding.project import create_project
    from fairvec.core.reports.logs import inert_text
    from fairvec.core.text import to_json

    if len(ways := [way for way in WAYS if given[way]]) != 1:
        raise click.UsageError(f"give one of {', '.join(f'--{way}' for way in WAYS)}")
    if given["module"] and not given["call"]:
        raise click.UsageError("--module needs --call, as in --call 'roll(server_seed, client_seed, nonce)'")
    if given["page"] and not (given["call"] or given["read"]):
        raise click.UsageError("--page needs --fill, --click and --read, or else --call")
    if given["language"]:
        project, fits = create_project(given["language"], folder), True
    else:
        from fairvec.authoring.scaffolding.binding_project import Start, bind_project

        start = Start(*_typed(ways[0], given, folder), *(given[key] or "" for key in Start._fields[2:]))
        project, fits = bind_project(start, folder, lambda line: click.echo(inert_text(line), err=True))
    steps = "\n".join(map(inert_text, project.steps.rstrip().split("\n")))
    click.echo(to_json(project._asdict(), indent=2) if output_format == "json" else steps)
    return Exit.AGREES if fits else Exit.INCOMPLETE
