"""`fairvec validate`."""

import re
from collections.abc import Iterator
from pathlib import Path

import click

from fairvec.cli.options import format_option, schemes_option
from fairvec.core.errors import Exit, FairvecError

_OWN_NAMES = ("scheme", "fairvec", "known-failures")
_OWN_KEY = re.compile(rb"""\b(scheme|vectors|commitment|known_failures)["']?\s*:""")


def _own(path: Path) -> Iterator[Path]:
    """Yield a file if its name or a key is the kit's, and then the scheme file that its name starts with, if any."""
    if path.stem in _OWN_NAMES or not path.is_file() or _OWN_KEY.search(path.read_bytes()):
        yield path
        if "." in path.stem:
            yield from filter(Path.is_file, [path.with_name(f"{path.stem.rpartition('.')[0]}.yaml")])


@click.command("validate")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@schemes_option
@click.option("--skip-others", is_flag=True, help="Pass over the named files that are not the kit's, as a hook must.")
@format_option()
def command(paths: tuple[str, ...], schemes: tuple[str, ...], skip_others: bool, output_format: str) -> Exit:
    """Find errors in scheme, vector, config and known-failure files.

    Nothing is replayed. With no PATH, the bundled files are checked.

    \b
    Example:
      fairvec validate my-vectors/
    """
    from fairvec.core.schemes.slips import slips
    from fairvec.core.schemes.weaknesses import weaknesses
    from fairvec.core.text import plural, printable, to_json
    from fairvec.core.vectors.loading import load_suite

    if skip_others and not (paths := tuple(dict.fromkeys(str(one) for path in paths for one in _own(Path(path))))):
        return Exit.AGREES
    try:
        suite = load_suite(paths, schemes)
    except FairvecError as error:
        if output_format == "json":
            click.echo(to_json({"valid": False, "errors": [one.to_json() for one in error.each()]}))
        raise
    counts = {"file": len(suite.files), "scheme": len(suite.schemes), "vector": len(suite.vectors)}
    chosen = [one for one in suite.schemes.values() if schemes or not one.bundled]
    weak = [f"{scheme.id}: {line}" for scheme in chosen for line in weaknesses(scheme.engine)]
    odd = [f"{scheme.id}: {line}" for scheme in chosen for line in slips(scheme.engine)]
    if output_format == "json":
        plurals = {f"{noun}s": count for noun, count in counts.items()}
        click.echo(to_json({"valid": True, "errors": [], **plurals, "weaknesses": weak, "slips": odd}))
    else:
        for label, lines in (("Likely a slip", odd), ("Weak", weak)):
            click.echo("".join(f"{label}: {printable(line)}\n" for line in lines), nl=False)
        click.echo(f"Valid: {', '.join(plural(count, noun) for noun, count in counts.items())}")
    return Exit.AGREES
