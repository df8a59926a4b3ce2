"""What `course grade` prints at the end."""

from statistics import mean, median

from coursekit.commands.grade import Run
from coursekit.core.course import Course
from coursekit.core.terminal import say, show_table
from coursekit.gradebook.reader import Mark, read_marks

_MOST_ROWS = 250


def show_marks(course: Course, run: Run) -> None:
    marks = {name: read_marks(course, name) for name in run.assignments}
    students = sorted({mark.student for column in marks.values() for mark in column})
    if len(students) <= _MOST_ROWS:
        _show_students(marks, students)
    else:
        _show_assignments(marks)
    say()
    for line in describe(run):
        say(line)
    for (assignment, student), cause in sorted(run.ungraded.items()):
        say(f"Ungraded: {student}, {assignment}: {cause}", style="bold")


def describe(run: Run) -> list[str]:
    lines = list(run.notes)
    if run.moved:
        lines.append(f"Marks that moved ({len(run.moved)}):")
    for (assignment, student), (before, after) in sorted(run.moved.items()):
        lines.append(f"  {student}, {assignment}: {before:g} to {after:g} ({after - before:+g})")
    counts = f"{run.graded} graded, {run.unchanged} unchanged, {len(run.ungraded)} ungraded."
    if run.repaired or run.incidents:
        counts += f" {run.repaired} repaired, {run.incidents} hit a limit: see `course report`."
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
        say("* so far: an answer awaits your mark in formgrader")


def _shown(mark: Mark) -> str:
    if mark.score is None:
        return "ungraded"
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
