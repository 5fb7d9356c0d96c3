"""`fairvec simulate`."""

from pathlib import Path
from typing import Any

import click

from fairvec.cli.naming import naming_options
from fairvec.cli.options import format_option, plot_option
from fairvec.core.errors import Exit

_FILE = click.Path(dir_okay=False, path_type=Path)


def _steps(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> list[int] | None:
    steps = ",".join(given).replace(",", " ").split()
    return [click.INT(step, option, context) for step in steps] if given else None


@click.command("simulate")
@click.option("--scheme", metavar="ID", help="A survival scheme.  [default: chicken]")
@click.option("--seed", metavar="N", help="The generator's seed.")
@click.option("--rounds", type=int, metavar="N", help="The rounds to play, up to a million.")
@click.option("--exits", multiple=True, metavar="N,N,...", callback=_steps, help="The exit step of each policy.")
@click.option("--bankroll", metavar="CASH", help="What each policy starts with.")
@click.option("--stake", metavar="CASH", help="What each policy stakes in a round.")
@click.option("--paths", type=_FILE, help="Write each round's path to this CSV file.")
@click.option("--settlements", type=_FILE, help="Write each policy's settlement of each round to this CSV file.")
@click.option("--check", type=_FILE, help="Compare a stored paths file with this run; exit 1 if it differs.")
@plot_option
@format_option()
def command(plot: Path | None, output_format: str, **options: Any) -> Exit:
    """Play a step game under several exit policies, in whole cents.

    The defaults are those of the chicken article's ledger, and are printed with the result.

    \b
    Examples:
      fairvec simulate --paths paths.csv --settlements settlements.csv
      fairvec simulate --seed 7 --rounds 500 --exits 2,8 --bankroll 20
    """
    from fairvec.core.text import to_json
    from fairvec.pricing.simulation import distinct_files, run_ledger
    from fairvec.pricing.simulation_output import simulation_json, simulation_text

    with naming_options():
        distinct_files(check=options["check"], paths=options["paths"], settlements=options["settlements"], plot=plot)
        run = run_ledger(**{name: value for name, value in options.items() if value is not None})
        if plot:
            from fairvec.pricing.plots import drawing, figures

            drawing.save(figures.bankroll_panels(run), plot)
    click.echo(to_json(simulation_json(run), indent=2) if output_format == "json" else simulation_text(run))
    return run.exit
