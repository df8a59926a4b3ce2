"""The commands that write pages for people to read."""

import click

from coursekit.cli.shared import assignments, here, jobs


@click.command()
@assignments
@jobs
def feedback(names: tuple[str, ...], jobs: int | None) -> None:
    """Write a page for each student into feedback/.

    Pages show marks, hints and your comments, and never a hidden test or a rubric.
    """
    from coursekit.commands.feedback import write_feedback

    course = here()
    with course.lock():
        write_feedback(course, course.assignments(names), jobs=jobs)


@click.command()
@assignments
def report(names: tuple[str, ...]) -> None:
    """Write report.html: who needs attention, and what to teach again."""
    from coursekit.commands.report import write_report

    course = here()
    write_report(course, course.assignments(names))


COMMANDS = [feedback, report]
