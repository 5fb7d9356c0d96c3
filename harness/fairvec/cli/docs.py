"""`fairvec docs`."""

import click


@click.command("docs")
@click.argument("page", required=False)
def command(page: str | None) -> None:
    """Print a page of the manual, or one section of it. With no PAGE, list them.

    \b
    Example:
      fairvec docs spec/stream#rejection
    """
    from fairvec.core.manual import contents, read_page

    click.echo(read_page(page) if page else contents())
