"""`fairvec odds`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from fairvec.cli.naming import naming_options
from fairvec.cli.options import format_option, param_option, plot_option, scheme_option


@click.command("odds")
@scheme_option
@param_option
@click.option("--target", "targets", multiple=True, metavar="X", help="For limbo or crash, a multiplier to price.")
@click.option("--effort", default=1.0, metavar="N", help="Work N times as long, for exact odds or a larger sample.")
@plot_option
@format_option()
def command(scheme: str, params: Sequence[str], plot: Path | None, output_format: str, **options: Any) -> None:
    """Give a scheme's exact odds, and the bias of its mapping.

    If a required param is left out, each of its settings is shown.

    \b
    Examples:
      fairvec odds --scheme chinchiro
      fairvec odds --scheme stake-plinko --param rows=16 --param risk=high
    """
    from fairvec.core.schemes.catalogue import load_scheme
    from fairvec.core.schemes.typed import params_from_options
    from fairvec.core.text import to_json
    from fairvec.pricing.odds import odds
    from fairvec.pricing.odds_json import odds_json
    from fairvec.pricing.odds_text import odds_text

    loaded = load_scheme(scheme)
    with naming_options():
        found = odds(loaded, params_from_options(loaded.engine, params), **options)
        if plot:
            from fairvec.pricing.plots import drawing, figures

            drawing.save(figures.odds_panels(found), plot)
    click.echo(to_json(odds_json(found), indent=2) if output_format == "json" else odds_text(found))
