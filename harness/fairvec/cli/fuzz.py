"""`fairvec fuzz`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fairvec.cli.implementations import implementation_options, read_options
from fairvec.cli.options import format_option, schemes_option
from fairvec.core.errors import Exit

if TYPE_CHECKING:
    from fairvec.core.schemes.catalogue import Scheme
    from fairvec.replay.check.choosing import Chosen, Setup
    from fairvec.replay.fuzz.result import Fuzzed


def _only_one(setup: "Setup", scheme: "Scheme") -> "Chosen":
    chosen = [one for one in setup.chosen() if one.subject.covers(scheme.id)]
    if not chosen:
        raise click.UsageError(f"no implementation of the config file has {scheme.id}")
    if len(chosen) != 1:
        raise click.UsageError(f"fuzz plays one implementation of {scheme.id}; name it with --impl, --url or --use")
    return chosen[0]


def _pairs(setup: "Setup", schemes: tuple[str, ...]) -> list[tuple["Chosen", "Scheme"]]:
    """Pair each scheme that is named with its implementation, or else each implementation with each of its schemes."""
    if schemes:
        return [(_only_one(setup, one), one) for one in map(setup.scheme, schemes)]
    pairs = [(one, each) for one in setup.chosen() for each in one.subject.schemes or setup.schemes("schemes")]
    if not pairs:
        raise click.UsageError("name a scheme with --scheme, or in a config file")
    return pairs


@click.command("fuzz")
@schemes_option
@click.option("--rounds", type=click.IntRange(1), help="How many rounds of a scheme to play.  [default: 10000]")
@click.option("--seconds", type=click.FloatRange(0, min_open=True), help="How long to play a scheme.")
@click.option("--seed", type=int, help="The same seed gives the same rounds.  [default: a new one]")
@click.option(
    "--save",
    type=click.Path(path_type=Path, file_okay=False),
    default="fuzz-failures",
    show_default=True,
    help="The folder for the vector of a failure.",
)
@implementation_options
@format_option()
def command(
    schemes: tuple[str, ...],
    rounds: int | None,
    seconds: float | None,
    seed: int | None,
    save: Path,
    output_format: str,
    **given: Any,
) -> Exit:
    """Compare an engine with the reference on random rounds.

    A failure is shrunk, diagnosed and saved as a vector. With no implementation named, Node's is played.

    \b
    Example:
      fairvec fuzz --impl ./my-engine --scheme chicken --rounds 100000
    """
    from fairvec.core.reports.terminal import write_text
    from fairvec.core.reports.writers import write_json
    from fairvec.replay.check.choosing import Setup
    from fairvec.replay.check.config import read_config
    from fairvec.replay.check.updating import update_config
    from fairvec.replay.fuzz.run import fuzz

    config, options, arguments = read_options(given)
    if not (options["implementations"] or "use" in options or "implementations" in config.values):
        options["use"] = ["node"]
    setup = Setup(config, options)

    def play(at: int, *, may_update: bool) -> "Fuzzed":
        nonlocal setup
        chosen, loaded = _pairs(setup, schemes)[at]  # built anew, since a run closes its implementation
        found = fuzz(loaded, chosen.subject, rounds=rounds, seconds=seconds, seed=seed, save=save, arguments=arguments)
        if may_update and found.passed and (written := update_config(setup, [(chosen, [found.lack])])):
            setup = Setup(read_config(written[0]), options)
            found = play(at, may_update=False)
            return found._replace(notes=(*found.notes, written[1]))
        return found

    runs = []
    for at in range(len(_pairs(setup, schemes))):
        runs.append(play(at, may_update=given["update_config"]))
        if output_format == "text":
            click.echo(write_text(runs[-1].document(), coloured=True), nl=False)
    if output_format == "json":
        click.echo(write_json(runs[0].to_json() if len(schemes) == 1 else {"runs": [one.to_json() for one in runs]}))
    statuses = {one.exit_status for one in runs}
    return Exit.DISAGREES if Exit.DISAGREES in statuses else max(statuses)
