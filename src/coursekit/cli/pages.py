"""The commands that write pages for people to read."""

from pathlib import Path

import click

from coursekit.cli.shared import AnyPath, assignments, here, jobs


@click.command()
@assignments
@click.option(
    "--reveal",
    is_flag=True,
    help="Also show each failed hidden check's input, expected and returned value.",
)
@click.option(
    "--zip",
    "archive",
    type=AnyPath,
    metavar="FILE.zip",
    help="Also pack one assignment's feedback, for one upload to Canvas or Moodle.",
)
@jobs
def feedback(names: tuple[str, ...], reveal: bool, archive: Path | None, jobs: int | None) -> None:
    """Write each student's feedback page into feedback/.

    Pages show marks, hints and your comments, and never a model answer or a hidden test's code.
    """
    from coursekit.commands.feedback import write_feedback
    from coursekit.commands.feedback_zip import check_zip_options, write_feedback_zip

    course = here()
    wanted = course.assignments(names)
    if archive:
        check_zip_options(wanted, archive)
    with course.lock():
        write_feedback(course, wanted, jobs=jobs, reveal=reveal)
        if archive:
            write_feedback_zip(course, wanted[0], archive, reveal)


@click.command()
@assignments
def report(names: tuple[str, ...]) -> None:
    """Write report.html: who needs attention, and what to teach again.

    The feedback pages that it links are brought up to date. A report on only some
    assignments goes into a file of its own, such as report-02_mad.html.
    """
    from coursekit.commands.report import write_report

    course = here()
    with course.lock():
        write_report(course, course.assignments(names))


@click.command()
@assignments
def similar(names: tuple[str, ...]) -> None:
    """List pairs of submissions that are unusually alike.

    Graded work is compared, and the pairs are shown side by side in report-similar-work.html.
    This gives evidence, and never changes a mark.
    """
    from coursekit.commands.similar import list_similar

    course = here()
    with course.lock():
        list_similar(course, course.assignments(names))
