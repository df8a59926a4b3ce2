"""The `course` command: its verbs, their options and their help.

Each verb imports its work from ``coursekit.commands`` only when it runs, so that --help is instant.
"""

import sys
from typing import Any

import click

from coursekit.cli import grading, lms, marking, pages, policy, practice, prepare, site
from coursekit.core.errors import CourseError

# Every verb, under its heading in --help, in the order of a term.
VERBS: dict[str, list[click.Command]] = {
    "Without a class": [prepare.demo, practice.practice],
    "Before the term": [
        prepare.init,
        prepare.remove,
        prepare.check,
        prepare.release,
        prepare.handout,
        site.site,
        policy.due,
        policy.penalty,
    ],
    "Collect, grade and mark": [
        lms.collect,
        grading.grade,
        pages.report,
        pages.similar,
        marking.mark,
        policy.accept,
    ],
    "Make exceptions": [policy.extend, policy.late, policy.excuse, policy.adjust, policy.missing],
    "Return marks": [lms.export, pages.feedback, policy.term],
}


class Commands(click.Group):
    """Shows an error that a person can act on as one line, without a traceback."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the verbs under their headings, each with the first sentence of its help."""
        width = max(map(len, self.commands))
        for heading, verbs in VERBS.items():
            rows = [(f"{verb.name:{width}}", verb.get_short_help_str(limit=80)) for verb in verbs]
            with formatter.section(heading):
                formatter.write_dl(rows)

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

    New here? Try `course demo`. To teach, make a class folder with `course init`, and run the
    other commands there. Most take all assignments unless you name some, and each has --help.
    """
    # jsonschema spends a second on this optional URL grammar, which no notebook schema uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


for verbs in VERBS.values():
    for verb in verbs:
        main.add_command(verb)
