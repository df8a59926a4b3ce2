"""The arguments and options that several commands take, and the course that they work in."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from coursekit.core.course import Course

assignments = click.argument("names", nargs=-1, metavar="[ASSIGNMENT]...")
jobs = click.option(
    "--jobs", "-j", type=click.IntRange(min=1), metavar="N", help="Run N at once [all cores]."
)
AnyPath = click.Path(path_type=Path)


def here() -> "Course":
    """The course in the current folder."""
    from coursekit.core.course import Course

    return Course.open(Path.cwd())
