"""`fairvec vectors` and its subcommands."""

from pathlib import Path
from typing import Any

import click

from fairvec.cli.options import format_option, param_option, scheme_option, schemes_option
from fairvec.core.errors import Exit
from fairvec.core.parallel import cores
from fairvec.core.text import plural, printable, to_json
from fairvec_reference.ops import OPS

ADDED_OPS = ("commit", "digest", "map", "settle", "round")
MOST_FAULTS_SHOWN = 12
DONE = {"new": "wrote", "changed": "rewrote", "stale": "removed"}
FOUND = {"new": "missing", "changed": "differs", "stale": "stale"}


@click.group("vectors")
def command() -> None:
    """Add, generate, mine, score and export vectors.

    \b
    Example:
      fairvec vectors score --scheme chicken
    """


@command.command("add")
@scheme_option
@click.option("--op", type=click.Choice(ADDED_OPS, case_sensitive=False), default="round", show_default=True)
@click.option("--server-seed", metavar="TEXT", help="Taken exactly as given.")
@click.option("--client-seed", metavar="TEXT", help="Taken exactly as given.")
@click.option("--nonce", metavar="N")
@click.option("--cursor", type=int, help="For the op digest.")
@click.option("--digest", "digests", multiple=True, metavar="HEX", help="For the op map; repeat it for each digest.")
@click.option("--values", metavar="LIST", help="For the op settle, such as 3,2,1.")
@param_option
@click.option("--expect", "claims", multiple=True, metavar="K=V", help="A field whose value you know from elsewhere.")
@click.option("--invalid", is_flag=True, help="Expect the input to be refused.")
@click.option("--may-refuse", is_flag=True, help="Let a stricter engine refuse it. Odd seeds and nonces imply this.")
@click.option("--why", required=True, metavar="TEXT", help="One line on why the vector exists.")
@click.option("--name", default="", help="The end of the id <scheme>/added/NAME, or CATEGORY/NAME.")
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="A tag of your own; known tags are filled in.")
@click.option("--origin", type=click.Choice(["constructed", "published", "recorded", "mined"]), default="constructed")
@click.option("--source", default="", metavar="TEXT", help="Whom to credit, for a published or recorded vector.")
@click.option(
    "--file", type=click.Path(dir_okay=False, path_type=Path), help="By default, added.yaml beside the scheme file."
)
@format_option()
def add(scheme: str, op: str, claims: tuple[str, ...], invalid: bool, output_format: str, **options: Any) -> None:
    """Add a vector from its input, if Python and Node agree.

    Nothing is written if they differ, if an --expect is not met, or if the scheme already has this input.

    \b
    Example:
      fairvec vectors add --scheme chicken --server-seed s --client-seed c --nonce 77 \\
        --param exit_step=3 --name my-round --why "Our engine once paid this wrongly."
    """
    from fairvec.authoring.adding.api import add_vector
    from fairvec.authoring.adding.appending import vector_yaml
    from fairvec.authoring.adding.typed import typed_expectation, typed_input
    from fairvec.core.schemes.catalogue import load_scheme
    from fairvec.replay.reports.summary import some

    if invalid and claims:
        raise click.UsageError("--invalid and --expect exclude each other")
    loaded = load_scheme(scheme)
    inputs = ("server_seed", "client_seed", "nonce", "cursor", "digests", "values", "params")
    given = typed_input(loaded.engine, op, {key: options.pop(key) for key in inputs})
    expect = typed_expectation(loaded.engine, op, claims)
    vector, path, catches = add_vector(loaded, op, given, expect="invalid-input" if invalid else expect, **options)
    if output_format == "json":
        click.echo(to_json({"vector": vector.to_json(), "path": str(path), "catches": catches}, indent=2))
    else:
        click.echo(f"Added to {printable(str(path))}; Python and Node agree.\n\n{vector_yaml(vector)}")
        named = f": {some(catches, MOST_FAULTS_SHOWN)}" if catches else ""
        click.echo(f"It catches {plural(len(catches), 'known fault')}{named}.")


@command.command("generate")
@schemes_option
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write under DIR/<scheme>/, not beside the scheme file.",
)
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if the files are not what would be written.")
@click.option(
    "--effort", type=click.FloatRange(0.001, 10_000), metavar="N", help="Search again, N times as long as by default."
)
@format_option()
def generate_vectors(
    schemes: tuple[str, ...], out: Path | None, check: bool, effort: float | None, output_format: str
) -> Exit:
    """Write a scheme's vectors from its file alone.

    With no --scheme, all the bundled schemes. Nothing is written unless Python and Node agree on every vector, and
    only files marked "generated": true are replaced or removed. The search for rare rounds takes up to 30 s a scheme,
    gives the same on any machine, and is not repeated until the scheme's rules change.

    \b
    Example:
      fairvec vectors generate --scheme my-mines/scheme.yaml
    """
    from fairvec.authoring.generating.api import generate
    from fairvec.authoring.generating.display import unreached_lines
    from fairvec.core.schemes.catalogue import load_scheme

    files = generate(schemes, out=out, check=check, effort=effort, workers=cores() if len(schemes) != 1 else 1)
    differing, total = [file for file in files if file.state != "unchanged"], sum(file.vectors for file in files)
    if output_format == "json":
        listed = [
            file._asdict() | {"path": str(file.path), "unreached": [one._asdict() for one in file.unreached]}
            for file in files
        ]
        click.echo(to_json({"vectors": total, "differing": len(differing), "files": listed}, indent=2))
    else:
        for file in differing:
            click.echo(f"{(FOUND if check else DONE)[file.state]:8} {printable(str(file.path))}")
        for file in files if schemes and not check else ():
            for line in unreached_lines(file, next(one for one in schemes if load_scheme(one).id == file.scheme)):
                click.echo(printable(line))
        kept = [file for file in files if file.state != "stale"]
        click.echo(f"{plural(total, 'vector')} in {plural(len(kept), 'file')}; Python and Node agree on all.")
        if check:
            click.echo("Out of date: run this again without --check." if differing else "The files are up to date.")
    return Exit.DISAGREES if check and differing else Exit.AGREES


@command.command("mine")
@click.option(
    "--scheme", "schemes", multiple=True, required=True, metavar="ID", help="A scheme's id, or its file's path."
)
@click.option("--condition", "conditions", multiple=True, metavar="TEXT", help="What to find; else the standard set.")
@param_option
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="Not mined.json beside the scheme file.")
@click.option("--server-seed", metavar="S", help="Search only the nonces of this server seed.")
@click.option("--client-seed", metavar="C", help="Use this client seed.")
@click.option(
    "--time-limit", type=float, default=600, show_default=True, metavar="SECONDS", help="Of the search; then exit 3."
)
@click.option("--workers", type=click.IntRange(1, 1024), metavar="N", help="Threads; one for each core by default.")
@click.option("--dry-run", is_flag=True, help="Show how rare each condition is, and search for none.")
@format_option()
def mine_seeds(schemes: tuple[str, ...], params: tuple[str, ...], output_format: str, **options: Any) -> Exit:
    """Find real seeds for rare rounds, and add them as vectors.

    The result is the same on any machine, and the same command resumes a search that was stopped. Options that
    name schemes and conditions may be repeated; schemes with the same stream share one search.

    \b
    A condition is one of:
      rejected, rejected=N     a word is rejected, or N in a row
      word=A, word=A..B        sums of numbers, limit, size and span, such as limit-1
      first-word, last-word    the word is the first or last that scales to its value
      float32, bits=N          single precision, or the first N bits, give another value
      fault=ID [form=NAME]     a fault model gets the round wrong
      survivors                each fault that `vectors score` finds no round to catch
    and optionally:
      draw=N                   in that draw, counted from 0
      changes, changes=FIELD   a mistake on that word changes the outcome, or that field

    \b
    Example:
      fairvec vectors mine --scheme chicken --condition 'rejected draw=2 changes=reached' --out mined.json
    """
    from fairvec.authoring.mining.api import mine
    from fairvec.authoring.mining.display import result_lines, showing_progress
    from fairvec.core.schemes.catalogue import load_scheme
    from fairvec.core.schemes.typed import params_from_options

    loaded = [load_scheme(scheme) for scheme in schemes]
    options |= {"params": params_from_options(loaded[0].engine, params), "seconds": options.pop("time_limit")}
    with showing_progress() as on_progress:
        mining = mine(loaded, on_progress=on_progress, **options)
    click.echo(to_json(mining.to_json(), indent=2) if output_format == "json" else "\n".join(result_lines(mining)))
    return mining.status


@command.command("score")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@schemes_option
@click.option("--fault", "faults", multiple=True, metavar="ID", help="Only this fault, with its cause and fix.")
@click.option("--detail", is_flag=True, help="Find every vector that catches each fault, not only the first.")
@format_option()
def score_vectors(
    paths: tuple[str, ...], schemes: tuple[str, ...], faults: tuple[str, ...], detail: bool, output_format: str
) -> Exit:
    """Show which vectors catch which known fault.

    Each fault model is run against the vectors under PATH, or the bundled ones. Exit status 1 means that a fault
    survives: no vector catches it, or no `round` vector does although a seed for one can be found.

    \b
    Example:
      fairvec vectors score --scheme chicken --fault reject-strict
    """
    from fairvec.faults.display import score_text
    from fairvec.games.faults import fault_named, score

    for fault in map(fault_named, faults if output_format == "text" else ()):
        click.echo(f"{fault.id}: {fault.cause}\nFix: {fault.fix}\n")
    scored = score(paths, schemes, faults, complete=detail or bool(faults), workers=cores())
    click.echo(to_json(scored.to_json()) if output_format == "json" else score_text(scored))
    return scored.exit_status


@command.command("export")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, file_okay=False))
@schemes_option
@click.option("--op", "ops", multiple=True, type=click.Choice(list(OPS), case_sensitive=False), help="Only this op.")
@click.option("--from", "paths", multiple=True, metavar="PATH", help="Export the vectors here, not the bundled ones.")
@format_option()
def export(folder: Path, output_format: str, **chosen: Any) -> None:
    """Write the vectors as plain JSON, for your own test runner.

    An earlier export in DIR is brought up to date. No other file is replaced or removed.

    \b
    Example:
      fairvec vectors export testdata/fairvec --scheme chicken --op round
    """
    from fairvec.authoring.exporting import INDEX, export_vectors

    index = export_vectors(folder, **chosen)
    if output_format == "json":
        click.echo(to_json(index))
    else:
        what = f"{plural(index['count'], 'vector')} of {plural(len(index['schemes']), 'scheme')}"
        click.echo(printable(f"Exported {what}. Start from {folder / INDEX}"))
