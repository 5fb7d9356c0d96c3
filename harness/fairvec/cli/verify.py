"""`fairvec verify`."""

from pathlib import Path

import click

from fairvec.cli.naming import naming_options
from fairvec.cli.options import format_option, param_option, scheme_option
from fairvec.cli.reporting import report_option
from fairvec.core.errors import Exit, FairvecError


@click.command("verify")
@scheme_option
@click.option("--server-seed", metavar="TEXT", help="The revealed server seed, or a crash game's hash.")
@click.option("--server-seed-file", metavar="FILE", help="Read it from a file of one line; - is stdin.")
@click.option("--client-seed", metavar="TEXT", help="The client seed, or a crash game's salt.")
@click.option("--client-seed-file", metavar="FILE", help="Read it from a file; if the same one, from its second line.")
@click.option("--nonce", metavar="N", help="The round's nonce, if the scheme has one.")
@param_option
@click.option("--commitment", metavar="HEX", help="The commitment that was published before the round.")
@click.option("--expect", "claim", multiple=True, metavar="K=V", help="A claimed field of the outcome; V may be JSON.")
@click.option("--explain", is_flag=True, help="Show every step from the seeds to the payout.")
@format_option()
@report_option
def command(
    scheme: str,
    nonce: str | None,
    params: tuple[str, ...],
    commitment: str | None,
    claim: tuple[str, ...],
    explain: bool,
    output_format: str,
    reports: tuple[str, ...],
    **sources: str | None,
) -> Exit:
    """Compute one round, and judge what is claimed about it.

    Exit status: 0 a match; 1 a mismatch, or a commitment that gives the key away; 3 something is left open.

    \b
    Examples:
      fairvec verify --scheme chicken --server-seed s --client-seed c --nonce 7 --explain
      fairvec verify --scheme stake-dice --server-seed-file seed.txt --client-seed c --nonce 1 --expect roll=42.17
    """
    from fairvec.core.reports.destinations import parse_destinations, write_reports
    from fairvec.core.reports.writers import FORMATS
    from fairvec.core.schemes.catalogue import load_scheme, salt_of
    from fairvec.core.schemes.typed import option_pairs, params_from_options
    from fairvec.core.text import to_json
    from fairvec.history.verify.output import verification_json, verification_text
    from fairvec.history.verify.seed_files import read_seeds
    from fairvec.history.verify.verdict import verify

    loaded = load_scheme(scheme)
    files = [Path(path) for name, path in sources.items() if path and name.endswith("_file")]
    destinations = parse_destinations(reports, FORMATS, inputs=[loaded.path, *files])
    server_seed, client_seed = read_seeds(sources)
    if client_seed is None and "client_seed" in loaded.engine.inputs.names and (salt := salt_of(loaded.engine)):
        hint = f"Each chain has its own. The one that {loaded.id} has published is {salt['client_seed']}"
        raise FairvecError("--client-seed is required: it is the chain's salt", hint=hint)
    with naming_options():
        judged = verify(
            loaded,
            server_seed,
            client_seed,
            nonce,
            params=params_from_options(loaded.engine, params),
            commitment=commitment,
            claim=option_pairs("--expect", claim),
            explain=explain,
        )
    click.echo(to_json(verification_json(judged), indent=2) if output_format == "json" else verification_text(judged))
    if destinations:
        from fairvec.history.verify.report import render_verification

        write_reports(destinations, lambda name: render_verification(judged, name))
    return judged.exit
