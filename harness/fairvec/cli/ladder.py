"""`fairvec ladder`."""

from pathlib import Path
from typing import Any

import click

from fairvec.cli.naming import naming_options
from fairvec.cli.options import format_option, plot_option
from fairvec_reference.decimals import ROUNDINGS


@click.command("ladder")
@click.option("--scheme", metavar="ID", help="The survival scheme that gives the defaults.  [default: chicken]")
@click.option("--chance", metavar="Q", help="The chance of surviving each step, such as 0.9 or 9/10.")
@click.option("--chances", metavar="Q,Q,...", help="A chance for each step, given the steps before it.")
@click.option("--steps", type=int, metavar="N", help="The number of steps.")
@click.option("--return-factor", metavar="R", help="The ideal multiplier is this over the chance of getting there.")
@click.option("--rounding", type=click.Choice(ROUNDINGS, case_sensitive=False), help="How a multiplier is rounded.")
@click.option("--places", type=int, metavar="N", help="The decimal places of a multiplier.")
@plot_option
@format_option()
def command(chances: str | None, plot: Path | None, output_format: str, **options: Any) -> None:
    """Give the chance, multiplier and return of each step of a game.

    \b
    Examples:
      fairvec ladder
      fairvec ladder --chances 0.9,0.8,2/3 --return-factor 0.99 --rounding half-up
    """
    from fairvec.core.text import to_json
    from fairvec.pricing.ladder import ladder, ladder_json, ladder_text

    given = {name: value for name, value in options.items() if value is not None}
    with naming_options():
        priced = ladder(chances=None if chances is None else chances.replace(",", " ").split(), **given)
        if plot:
            from fairvec.pricing.plots import drawing, figures

            drawing.save(figures.ladder_panels(priced), plot)
    click.echo(to_json(ladder_json(priced), indent=2) if output_format == "json" else ladder_text(priced))
