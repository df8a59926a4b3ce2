"""The command that grades."""

from pathlib import Path

import click

from coursekit.cli.shared import assignments, here, jobs


def _load_libraries_early(names: tuple[str, ...]) -> None:
    """Have the kernels' libraries load on one core while nbgrader loads on another."""
    from coursekit.kernel.host.warm_parent import start_early

    start_early(Path("release"), names)


@click.command()
@assignments
@click.option("--force", is_flag=True, help="Also regrade what has not changed.")
@jobs
@click.option(
    "--cell-timeout",
    type=click.FloatRange(min=0, min_open=True),
    metavar="S",
    help="Seconds that one cell may take [30].",
)
@click.option("--no-sandbox", is_flag=True, help="Run student code unconfined, with your rights.")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
def grade(
    names: tuple[str, ...],
    force: bool,
    jobs: int | None,
    cell_timeout: float | None,
    no_sandbox: bool,
    scheduler: str | None,
) -> None:
    """Grade submitted/ into autograded/ and the gradebook.

    Only new or changed work is graded, and manual marks are kept. Exits with 1 if any submission
    is left ungraded.
    """
    if not scheduler:
        _load_libraries_early(names)
    from dataclasses import replace

    from coursekit.commands.grade import grade_class
    from coursekit.commands.grade_summary import show_marks
    from coursekit.core.terminal import say

    course = here()
    settings = replace(
        course.settings,
        cell_seconds=cell_timeout or course.settings.cell_seconds,
        sandbox=course.settings.sandbox and not no_sandbox,
    )
    run = grade_class(
        course, course.assignments(names), settings, force=force, jobs=jobs, scheduler=scheduler
    )
    show_marks(course, run)
    strays = course.strays()
    for stray in strays:
        say(f"Ungraded: {stray}", style="bold")
    raise SystemExit(1 if run.ungraded or run.refusals or strays else 0)
