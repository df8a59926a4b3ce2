"""The `course` command. Imports wait until a command runs, so that --help is instant."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from coursekit.errors import CourseError

if TYPE_CHECKING:
    from coursekit.course import Course

assignments = click.argument("names", nargs=-1, metavar="[ASSIGNMENT]...")
jobs = click.option(
    "--jobs", "-j", type=click.IntRange(min=1), metavar="N", help="Run N at once [all cores]."
)
AnyPath = click.Path(path_type=Path)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # in the order of an instructor's week

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CourseError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f": {error.filename}" if error.filename else ""
            raise click.ClickException(f"{error.strerror or error}{where}") from error


def here() -> "Course":
    from coursekit.course import Course

    return Course.open(Path.cwd())


def warm_up(names: tuple[str, ...]) -> None:
    """Have the kernels' libraries load on one core while nbgrader loads on another."""
    from coursekit.kernel.launch import start_early

    start_early(Path("release"), names)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="outlier-course")
def main() -> None:
    """Release, grade and return Jupyter assignments.

    Run it in a course folder. Commands take all assignments unless you name some.
    New here? Try `course demo`.
    """
    # jsonschema spends a second on this optional URL grammar, which no notebook schema uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


@main.command()
@click.argument("folder", type=AnyPath, metavar="DIR")
def init(folder: Path) -> None:
    """Lay out a fresh copy of the course, with no students.

    DIR must be new or empty.
    """
    from coursekit.scaffold import init_course
    from coursekit.terminal import say

    init_course(folder)
    say(f"The course is in {folder}. Go there and run `course --help`, or `jupyter lab`.")


@main.command()
@click.argument("folder", type=AnyPath, metavar="[DIR]", default="demo")
@click.option(
    "--students", type=click.IntRange(min=1), default=12, metavar="N", help="Class size [12]."
)
def demo(folder: Path, students: int) -> None:
    """Simulate a class, grade it, and write its feedback and report.

    It works in DIR [demo], which must be new, empty or an earlier demo.
    """
    from coursekit.demo import run_demo

    run_demo(folder, students)


@main.command()
@assignments
@jobs
def check(names: tuple[str, ...], jobs: int | None) -> None:
    """Prove assignments sound against tests/answers/.

    Right answers must earn full marks. Wrong ones must lose points and get the hint that names
    their mistake, and so must an answer that only replays the visible checks.
    """
    from coursekit.proof import prove

    course = here()
    raise SystemExit(0 if prove(course, course.assignments(names), jobs) else 1)


@main.command()
@assignments
def release(names: tuple[str, ...]) -> None:
    """Make the students' notebooks: source/ to release/.

    Run it again after editing an assignment, even once there are submissions.
    """
    from coursekit.release import release_assignments

    course = here()
    release_assignments(course, course.assignments(names))


@main.command()
@click.argument("archive", type=AnyPath, metavar="FILE.zip")
def handout(archive: Path) -> None:
    """Pack all that a student needs, and nothing more."""
    from coursekit.handout import write_handout

    write_handout(here(), archive)


@main.command()
@click.argument("name", metavar="ASSIGNMENT")
@click.argument("download", type=AnyPath, metavar="PATH")
@click.option(
    "--sheet",
    type=AnyPath,
    metavar="SHEET.csv",
    help="The LMS's grading worksheet or gradebook export, to settle who is who.",
)
def collect(name: str, download: Path, sheet: Path | None) -> None:
    """Sort an LMS download into submitted/.

    PATH is a Canvas or Moodle download, zipped or not, or a folder with one notebook or one folder
    for each student. Exits with 1 if anything could not be placed.
    """
    from coursekit.lms.collect import collect_download

    course = here()
    with course.lock():
        all_placed = collect_download(course, course.assignments([name])[0], download, sheet)
    raise SystemExit(0 if all_placed else 1)


@main.command()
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
        warm_up(names)
    from dataclasses import replace

    from coursekit.batch import grade_class
    from coursekit.summary import show_marks
    from coursekit.terminal import say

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
    raise SystemExit(1 if run.ungraded or strays else 0)


@main.command()
@assignments
@jobs
def feedback(names: tuple[str, ...], jobs: int | None) -> None:
    """Write a page for each student into feedback/.

    Pages show marks, hints and your comments, and never a hidden test or a rubric.
    """
    from coursekit.pages.feedback import write_feedback

    course = here()
    with course.lock():
        write_feedback(course, course.assignments(names), jobs=jobs)


@main.command()
@assignments
def report(names: tuple[str, ...]) -> None:
    """Write report.html: who needs attention, and what to teach again."""
    from coursekit.pages.report import write_report

    course = here()
    write_report(course, course.assignments(names))


@main.command()
@click.argument("name", metavar="[ASSIGNMENT]", required=False)
@click.option("--into", type=AnyPath, metavar="SHEET.csv", help="Your Canvas or Moodle sheet.")
@click.option("--out", type=AnyPath, metavar="FILE.csv", help="Where to write [marks.csv].")
@click.option("--column", metavar="TITLE", help="The sheet's column for this assignment.")
def export(name: str | None, into: Path | None, out: Path | None, column: str | None) -> None:
    """Write marks for the LMS, or as a plain CSV.

    With --into, it fills a copy of the sheet that you exported from Canvas or Moodle. Work that is
    ungraded or awaits a manual mark is listed, and its cell is left as it was.
    """
    from coursekit.lms.export import export_marks

    course = here()
    wanted = course.assignments([name] if name else [])
    export_marks(course, wanted, into=into, out=out or Path("marks.csv"), column=column)
