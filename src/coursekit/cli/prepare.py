"""The commands that set a class up."""

from pathlib import Path

import click

from coursekit.cli.shared import AnyPath, assignments, here, jobs


@click.command()
@click.argument("folder", type=AnyPath, metavar="DIR")
@click.option(
    "--from",
    "original",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="CLASS",
    help="Copy this class folder's course, with your edits.",
)
def init(folder: Path, original: Path | None) -> None:
    """Make a class folder: a copy of the course, with no students.

    DIR must be new or empty.
    """
    from coursekit.commands.init import copy_class, init_course
    from coursekit.core.terminal import say

    if original:
        copy_class(folder, original)
    else:
        init_course(folder)
    say(f"The course is in {folder}. Go there and run `course --help`, or `jupyter lab`.")


@click.command()
@click.argument("folder", type=AnyPath, metavar="[DIR]", default="demo")
@click.option(
    "--students", type=click.IntRange(min=1), default=12, metavar="N", help="Class size [12]."
)
def demo(folder: Path, students: int) -> None:
    """Simulate a class, grade it, and write its feedback and report.

    It works in DIR [demo], which must be new, empty or an earlier demo.
    """
    from coursekit.commands.demo import run_demo

    run_demo(folder, students)


@click.command()
@assignments
@jobs
def check(names: tuple[str, ...], jobs: int | None) -> None:
    """Prove assignments sound against tests/answers/.

    Right answers must earn full marks. Wrong ones must lose points, and get only hints that are
    true of them. An answer that replays the visible checks must lose points too. Exits with 1 if
    there is any fault.
    """
    from coursekit.commands.check import check_assignments

    course = here()
    raise SystemExit(0 if check_assignments(course, course.assignments(names), jobs) else 1)


@click.command()
@assignments
def release(names: tuple[str, ...]) -> None:
    """Make the students' notebooks: source/ to release/.

    Run it again after editing an assignment, even once there are submissions.
    """
    from coursekit.commands.release import release_assignments

    course = here()
    release_assignments(course, course.assignments(names))


@click.command()
@click.argument("archive", type=AnyPath, metavar="FILE.zip")
@click.argument("names", nargs=-1, metavar="[MODULE]...")
@click.option("--standalone", is_flag=True, help="Notebooks that each run alone, as in Colab.")
def handout(archive: Path, names: tuple[str, ...], standalone: bool) -> None:
    """Pack all that a student needs, and nothing more.

    Name modules, such as 02_mad, to hand out only their lessons and assignments.
    """
    from coursekit.commands.handout import write_handout

    write_handout(here(), archive, names, standalone)


@click.command()
@click.argument("name", metavar="MODULE")
def remove(name: str) -> None:
    """Take a module out of the class, and keep its marks.

    Its lesson, assignment and answer bank move to removed/MODULE/.
    """
    from coursekit.commands.remove import take_out_module

    course = here()
    with course.lock():
        take_out_module(course, course.assignments([name])[0])
