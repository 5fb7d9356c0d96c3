"""The options that say which implementations to run, shared by `check` and `fuzz`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fairvec.cli.options import Command

if TYPE_CHECKING:
    from fairvec.replay.check.config import Config

_OPTIONS = (
    click.option("--impl", multiple=True, metavar="CMD", help="An adapter's command, run by the shell. Repeatable."),
    click.option("--url", multiple=True, metavar="URL", help="A service that takes one request a POST."),
    click.option("--header", multiple=True, metavar="NAME=VARIABLE", help="For --url: a header, from the environment."),
    click.option("--concurrency", type=click.IntRange(1, 64), help="For --url: requests at a time.  [default: 8]"),
    click.option(
        "--callable", multiple=True, metavar="MODULE:NAME", help="A Python function answer(scheme, op, input)."
    ),
    click.option("--use", multiple=True, metavar="NAME", help="python, node, or an implementation of the config file."),
    click.option(
        "--ignore-field", multiple=True, metavar="FIELD", help="Leave an output field out; it is shown as not compared."
    ),
    click.option(
        "--limit",
        multiple=True,
        metavar="RULE",
        help="A limit of the engine: stake.max=100, decimals.only=2, max_profit.absent.",
    ),
    click.option(
        "--timeout",
        type=click.FloatRange(0.01, 3600),
        metavar="SECONDS",
        help="The time for one request.  [default: 10]",
    ),
    click.option("--strict", is_flag=True, help="Fail on the kit's own choices too, such as an input not refused."),
    click.option(
        "--update-config", is_flag=True, help="Leave out, in fairvec.yaml, the fields and values that the engine lacks."
    ),
    click.option("--show-log", is_flag=True, help="Let the adapters' stderr through."),
    click.option(
        "--config", type=click.Path(path_type=Path), help="The config file.  [default: fairvec.yaml, here or above]"
    ),
    click.option("--no-config", is_flag=True, help="Read no config file."),
)


def implementation_options(command: Command) -> Command:
    """Add the options; the command takes them as keyword arguments."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def _headers(given: tuple[str, ...]) -> dict[str, str]:
    pairs = [text.partition("=") for text in given]
    if not all(name and variable and name.replace("-", "_").isidentifier() for name, _, variable in pairs):
        advice = "write NAME=VARIABLE, where the environment variable holds the value"
        raise click.BadParameter(advice, param_hint="--header")
    return {name: variable for name, _, variable in pairs}


def read_options(given: dict[str, Any]) -> tuple["Config", dict[str, Any], list[str]]:
    """Give the config file, the options in its shape, and the arguments that a repeat command needs."""
    from fairvec.engines.limits import limits_from_options
    from fairvec.replay.check.config import NO_CONFIG, find_config, read_config

    if not given["url"] and (given["header"] or given["concurrency"]):
        raise click.UsageError("--header and --concurrency go with --url")
    service: dict[str, Any] = {"headers": _headers(given["header"])}
    if given["concurrency"]:
        service["concurrency"] = given["concurrency"]
    options = {
        "implementations": [
            *({"command": command} for command in given["impl"]),
            *({"url": url, **service} for url in given["url"]),
            *({"callable": target} for target in given["callable"]),
        ],
        "ignore_fields": given["ignore_field"],
        "limits": limits_from_options(given["limit"]),
        **{key: given[key] for key in ("use", "timeout", "show_log", "strict") if given[key]},
    }
    arguments = [word for field in given["ignore_field"] for word in ("--ignore-field", field)]
    arguments += [word for key in ("config", "timeout") if given[key] for word in (f"--{key}", str(given[key]))]
    arguments += ["--strict"] if given["strict"] else []
    if given["no_config"] and given["update_config"]:
        raise click.UsageError("--update-config does not go with --no-config")
    if given["no_config"]:
        return NO_CONFIG, options, [*arguments, "--no-config"]
    return read_config(given["config"] or find_config()), options, arguments
