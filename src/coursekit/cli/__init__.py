"""The `course` command: its verbs, their options and their help.

Each verb imports its work from ``coursekit.commands`` only when it runs, so that --help is instant.
"""

import sys
from typing import Any

import click

from coursekit.cli import grading, lms, marking, pages, policy, practice, prepare, site
from coursekit.core.errors import CourseError


class Commands(click.Group):
    """Shows an error that a person can act on as one line, without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        """The verbs in the order in which they were added, not by the alphabet."""
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        """Run the verb."""
        try:
            return super().invoke(ctx)
        except CourseError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f": {error.filename}" if error.filename else ""
            raise click.ClickException(f"{error.strerror or error}{where}") from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="outlier-course")
def main() -> None:
    """Release, grade and return Jupyter assignments.

    Run it in a course folder. Commands take all assignments unless you name some.
    New here? Try `course demo`.
    """
    # jsonschema spends a second on this optional URL grammar, which no notebook schema uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


for group in prepare, lms, grading, marking, pages, policy, site, practice:
    for command in group.COMMANDS:
        main.add_command(command)
