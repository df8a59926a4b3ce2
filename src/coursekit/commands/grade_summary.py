"""What `course grade` prints at the end."""

from statistics import mean, median

from coursekit.commands.grade import GradingSummary
from coursekit.commands.policy_shared import MOST_LINES, say_some
from coursekit.core.course import Course
from coursekit.core.terminal import say, show_table
from coursekit.gradebook.mark import Mark, reasons_of
from coursekit.gradebook.reader import read_marks


def show_marks(course: Course, summary: GradingSummary) -> None:
    """Print the class's marks, what this run changed, and who is left ungraded."""
    marks = {name: read_marks(course, name) for name in summary.assignments}
    students = sorted({mark.student for column in marks.values() for mark in column})
    if len(students) <= MOST_LINES:
        _show_students(marks, students)
    else:
        _show_assignments(marks)
    _show_held([mark for column in marks.values() for mark in column])
    say()
    for line in describe(summary):
        say(line)
    for line in list_ungraded(summary):
        say(line, style="bold")


def list_ungraded(summary: GradingSummary) -> list[str]:
    """A line for each submission or assignment that this run could not grade, with the cause."""
    causes = sorted(summary.ungraded.items())
    lines = [f"Ungraded: {student}, {name}: {cause}" for (name, student), cause in causes]
    return lines + summary.refusals


def _show_held(marks: list[Mark]) -> None:
    """List the points that wait to be accepted, which are not the usual marking by hand."""
    lines = []
    for mark in marks:
        reasons = reasons_of(mark.cells.values())
        if reasons and mark.state == "awaiting":
            lines.append(f"{mark.student}, {mark.assignment}: {' '.join(reasons)}")
    if lines:
        say(f"\nLook at these, then use `course accept` or change the points ({len(lines)}):")
        say_some(lines)


def describe(summary: GradingSummary) -> list[str]:
    """The notes, moved marks and counts of a run of grading, as lines of text."""
    lines = list(summary.notes)
    if summary.moved:
        lines.append(f"Marks that moved ({len(summary.moved)}):")
    lines += [f"  {line}" for _, line in sorted(summary.moved.items())]
    counts = (
        f"{summary.graded} graded, {summary.unchanged} unchanged, {len(summary.ungraded)} ungraded."
    )
    if summary.repaired or summary.incidents:
        counts += (
            f" {summary.repaired} repaired, {summary.incidents} hit a limit: see `course report`."
        )
    return [*lines, counts]


def _out_of(column: list[Mark]) -> str:
    return f"{max(mark.out_of for mark in column):g}"


def _show_students(marks: dict[str, list[Mark]], students: list[str]) -> None:
    shown = {(mark.student, name): _shown(mark) for name in marks for mark in marks[name]}
    rows = [[student, *(shown.get((student, name), "-") for name in marks)] for student in students]
    show_table(
        ["Student", *marks], [*rows, ["Out of", *(f"{_out_of(c)} " for c in marks.values())]]
    )
    if any(text.endswith("*") for text in shown.values()):
        say("* so far: an answer awaits you in `course mark` or formgrader")


def _shown(mark: Mark) -> str:
    if mark.score is None:
        return f"{mark.state} "
    return f"{mark.score:g}" + ("*" if mark.state == "awaiting" else " ")


def _show_assignments(marks: dict[str, list[Mark]]) -> None:
    rows = []
    for name, column in marks.items():
        scores = [mark.score for mark in column if mark.score is not None]
        averages = [f"{average(scores):.1f}" if scores else "-" for average in (mean, median)]
        awaiting = sum(mark.state == "awaiting" for mark in column)
        rows.append([name, str(len(scores)), *averages, _out_of(column), str(awaiting)])
    show_table(["Assignment", "Graded", "Mean", "Median", "Out of", "Await your mark"], rows)
    say("`course export` lists every student.")
