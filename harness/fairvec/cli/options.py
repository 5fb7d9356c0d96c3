"""Options that several commands share. A command returns its exit status, or nothing for 0."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

scheme_option = click.option("--scheme", required=True, metavar="ID", help="A scheme's id, or its file's path.")
schemes_option = click.option(
    "--scheme", "schemes", multiple=True, metavar="ID", help="Only this scheme: an id, or its file or folder."
)
param_option = click.option("--param", "params", multiple=True, metavar="K=V", help="A param, such as stake=1.50.")


def format_option(*others: str) -> Callable[[Command], Command]:
    """Offer `--format`, as the argument `output_format`: text, json and any others."""
    choices = click.Choice(["text", "json", *others], case_sensitive=False)
    return click.option("--format", "output_format", type=choices, default="text", help="What to write to stdout.")


def _plot_file(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Check the name before any work is done."""
    if path is not None:
        from fairvec.pricing.plots.drawing import plot_format

        plot_format(path)
    return path


plot_option = click.option(
    "--plot", type=click.Path(dir_okay=False, path_type=Path), callback=_plot_file, help="Draw a plot, as .svg or .png."
)
