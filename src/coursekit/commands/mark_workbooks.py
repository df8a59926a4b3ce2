"""`course mark --split` and `--import`: workbooks for markers who cannot reach this machine."""

from collections.abc import Collection, Sequence
from pathlib import Path

from coursekit.commands.remarks import show_remarks
from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.terminal import say
from coursekit.marking.workbooks.split import split_answers
from coursekit.marking.workbooks.take import take_marks
from coursekit.pages.layout import counted


def write_workbooks(course: Course, assignments: Sequence[str], markers: str, folder: Path) -> None:
    """Share what awaits a mark among the markers, whose names are separated by commas."""
    names = [name.strip() for name in markers.split(",") if name.strip()]
    if not names or (len(names) == 1 and names[0] in course.assignments()):
        raise CourseError("--split takes the markers' names, as in `--split first,second`.")
    written = split_answers(course, assignments, names, folder)
    if not written:
        raise CourseError("No graded answer awaits a mark. Has `course grade` run?")
    for path, answers in written.items():
        say(f"{path}: {counted(answers, 'answer')}")
    say("Send each marker their .xlsx and the .html beside it. Both hold model answers.")
    say("When they come back, run `course mark --import FILE_OR_FOLDER`.")


def import_workbooks(
    course: Course, paths: Sequence[Path], only: Collection[str] | None, *, replace: bool
) -> None:
    """Take the marks that are sound, and fail after listing any that are not."""
    outcome = take_marks(course, paths, only, replace=replace)
    say(
        f"{counted(outcome.taken, 'mark')} taken, {outcome.known:,} already in the gradebook, "
        f"{outcome.empty:,} left empty."
    )
    if not outcome.refused:
        return
    show_remarks("Not taken", outcome.refused)
    advice = "Mend these and import again, or mark them with `course mark`."
    if outcome.conflicts:
        advice += " With --replace, a workbook's mark replaces the gradebook's."
    raise CourseError(advice)
