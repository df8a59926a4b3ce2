"""The command that builds the website."""

from pathlib import Path

import click

from coursekit.cli.shared import AnyPath, assignments, here


@click.command()
@click.argument("folder", type=AnyPath, metavar="DIR")
@assignments
def site(folder: Path, names: tuple[str, ...]) -> None:
    """Build the course as a static website, with no solutions.

    DIR must be new, empty or an earlier site. Name assignments to show only their modules.
    """
    from coursekit.commands.site import write_site

    write_site(here(), folder, names)


COMMANDS = [site]
