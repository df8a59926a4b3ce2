"""The command that builds the website."""

from pathlib import Path

import click

from coursekit.cli.shared import AnyPath, here


@click.command()
@click.argument("folder", type=AnyPath, metavar="DIR")
@click.argument("names", nargs=-1, metavar="[MODULE]...")
def site(folder: Path, names: tuple[str, ...]) -> None:
    """Build the course as a static website, with no solutions.

    DIR must be new, empty or an earlier site. Name modules, such as 02_mad, to show only those.
    """
    from coursekit.commands.site import write_site

    write_site(here(), folder, names)
