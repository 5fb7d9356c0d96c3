"""The `fairvec` command. Each subcommand is the `command` of a module here, imported only when it is run."""

import gc
import os
import signal
import sys
from importlib import import_module
from types import FrameType
from typing import Any, NoReturn

import click

from fairvec import __version__
from fairvec.core.errors import Exit, FairvecError

INTERRUPTED = 130
COMMANDS = (
    *("check", "validate", "serve", "init", "fuzz", "diff", "verify", "audit", "chain"),
    *("odds", "ladder", "simulate", "docs", "vectors", "schemes"),
)


class LazyGroup(click.Group):
    """A group whose subcommand `name` lives in the module `fairvec.cli.<name>`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"fairvec.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # click would exit 1, which here means a disagreement
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(Exit.NOT_RUN)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="fairvec")
def fairvec() -> None:
    """Find where implementations of provably fair games drift apart, and name the cause.

    Exit status: 0 all that was compared agrees; 1 a disagreement; 2 the run could not be made; 3 incomplete.

    \b
    Examples:
      fairvec init --module fair.js --call 'roll(server_seed, client_seed, nonce)'
      fairvec check
      fairvec docs glossary
    """


def _interrupt(number: int, frame: FrameType | None) -> NoReturn:
    """Unwind on a request to end, so that drafts are removed and adapters stopped."""
    raise KeyboardInterrupt


def _refuse(error: Exception) -> Exit:
    from fairvec.core.text import printable
    from fairvec_reference import InvalidInput

    if os.environ.get("FAIRVEC_DEBUG"):
        raise error
    if isinstance(error, FairvecError):
        lines = [str(one) for one in error.each()]
    elif isinstance(error, InvalidInput | OSError):
        lines = [str(error)]
    elif isinstance(error, MemoryError):
        lines = ["out of memory"]
    else:
        lines = [f"a fault in fairvec itself: {error!r}. Set FAIRVEC_DEBUG=1 to see where"]
    for line in lines:
        click.echo(f"error: {printable(line)}", err=True)
    return getattr(error, "exit_status", Exit.NOT_RUN)


def main() -> NoReturn:
    """Run a command, and turn whatever stops it into a message and an exit status."""
    gc.set_threshold(50_000, 50)  # vectors and replies are many small objects with no cycles, not worth many scans
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), _interrupt)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = fairvec.main(prog_name="fairvec", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        status = Exit.NOT_RUN
    except click.Abort:
        status = INTERRUPTED
    except Exception as error:
        status = _refuse(error)
    gc.freeze()  # or Python would scan every object once more as it ends
    sys.exit(int(status or 0))
