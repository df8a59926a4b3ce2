"""Put our marks in place of nbgrader's sums, in the rows of formgrader's tables.

Each row gains ``note``, which page.js shows beside its figure. A row with no mark has no figure.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from statistics import fmean
from typing import Any

from nbgrader import api

from coursekit.core.course import Course
from coursekit.gradebook.mark import Cell, Mark, State
from coursekit.gradebook.reader import read_marks
from coursekit.gradebook.schema import open_gradebook
from coursekit.grading.answer import has_files
from coursekit.pages.layout import counted, points, signed

Row = dict[str, Any]
_FIGURES = "score", "code_score", "written_score", "task_score"
_NOT_COUNTED: dict[State, str] = {
    "ungraded": "with no current mark",
    "missing": "not handed in",
    "excused": "excused",
}


class ClassMarks:
    """The marks that one request needs, each read once."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self._marks: dict[tuple[str, str | None], dict[str, Mark]] = {}
        self._columns: dict[str, dict[Cell, str]] = {}

    def of(self, assignment: str, student: str | None = None) -> dict[str, Mark]:
        """An assignment's marks by student, for the whole roster or for one of them."""
        if (assignment, student) not in self._marks:
            students = None if student is None else [student]
            marks = read_marks(self.course, assignment, students=students, absent=True)
            self._marks[assignment, student] = {mark.student: mark for mark in marks}
        return self._marks[assignment, student]

    def read_all(self) -> None:
        """Read every mark now, so that ``of`` need not."""
        for name in self.course.assignments():
            self.of(name)

    def figures(self, mark: Mark, notebook: str | None = None) -> dict[str, float]:
        """A mark and its parts. If it covers several notebooks, one of them has only its points."""
        if mark.assignment not in self._columns:
            self._columns[mark.assignment] = self._read_columns(mark.assignment)
        figures = dict.fromkeys(_FIGURES, 0.0)
        for name, cell in mark.cells.items():
            if notebook in (None, name[0]):
                earned = (cell.score or 0) + cell.extra
                figures[self._columns[mark.assignment].get(name, "task_score")] += earned
                figures["score"] += earned
        if _is_whole(mark, notebook):
            figures["score"] = mark.score or 0
        return figures

    def _read_columns(self, assignment: str) -> dict[Cell, str]:
        """The column in which formgrader counts each graded cell that is not a task."""
        cell = api.GradeCell
        with open_gradebook(self.course) as session:
            query = session.query(api.Notebook.name, cell.name, cell.cell_type).select_from(cell)
            query = query.join(api.Notebook).join(api.Assignment)
            return {
                (notebook, name): "code_score" if kind == "code" else "written_score"
                for notebook, name, kind in query.filter(api.Assignment.name == assignment)
            }


def remove_figures(rows: list[Row]) -> None:
    """Take out nbgrader's sums, so that none can be shown by mistake."""
    for row in rows:
        for name in _FIGURES:
            row.pop(name, None)
            row.pop(f"average_{name}", None)


def about_notebook(marks: ClassMarks, assignment: str, student: str, notebook: str) -> Row:
    """For the page of one notebook: where its mark stands, and why each of its cells awaits."""
    mark = marks.of(assignment, student).get(student)
    if mark is None or mark.score is None:
        return {"standing": _note(mark), "hasMark": False, "reasons": {}}
    standing = f"When this page was opened, the mark was {_out_of(mark)}. {_note(mark)}"
    cells = mark.cells.items()
    reasons = {name: cell.reason for (owner, name), cell in cells if owner == notebook}
    for name, digest in mark.record.shown.get(notebook, {}).items():
        if reasons.get(name) and has_files(digest):
            reasons[name] += " The answer includes other files, which only `course mark` shows."
    return {"standing": standing, "hasMark": True, "reasons": reasons}


def _is_whole(mark: Mark, notebook: str | None) -> bool:
    return notebook is None or all(owner == notebook for owner, _ in mark.cells)


def _out_of(mark: Mark) -> str:
    return f"{points(mark.score or 0)} / {points(mark.out_of)}"


def _awaits(mark: Mark, notebook: str | None) -> bool:
    cells = [cell for (owner, _), cell in mark.cells.items() if notebook in (None, owner)]
    return mark.state == "awaiting" and any(cell.awaiting for cell in cells)


def _note(mark: Mark | None, notebook: str | None = None) -> str:
    """What a person must know beside this figure. Formgrader can hide names, so it has none."""
    if mark is None:
        return "No mark: this student is left out by student_id_exclude."
    if mark.score is None:
        return f"No mark: {mark.cause}."
    said = ["Provisional."] if _awaits(mark, notebook) else []
    if not mark.handed_in:
        said.append("Nothing was handed in.")
    kinds = {"penalty": "late penalty", "adjustment": "adjustment"}
    changes = [f"{kinds[row.kind]} {signed(row.points)}" for row in mark.rows if row.kind in kinds]
    if changes and _is_whole(mark, notebook):
        said.append(f"After {', '.join(changes)}.")
    elif changes:
        said.append(f"Before {', '.join(changes)}: the assignment's mark is {_out_of(mark)}.")
    return " ".join(said)


def _show(marks: ClassMarks, row: Row, mark: Mark | None, notebook: str | None = None) -> None:
    row["note"] = _note(mark, notebook)
    row["state"] = mark.state if mark else "left out"
    row["needs_manual_grade"] = mark is not None and _awaits(mark, notebook)
    if mark and mark.score is not None:
        row |= marks.figures(mark, notebook)
    if notebook is None:
        row["autograded"] = "score" in row and row["submitted"]
        row["max_score"] = mark.out_of if mark else 0


def _tally(marks: Iterable[Mark]) -> str:
    """How many of some marks are provisional, and how many are not counted, and why."""
    states = Counter(mark.state for mark in marks)
    marked = states["final"] + states["awaiting"]
    said = f"From {counted(marked, 'mark')}" if marked else "No marks"
    if states["awaiting"]:
        said += f", {states['awaiting']:,} provisional"
    others = [f"{states[state]:,} {why}" for state, why in _NOT_COUNTED.items() if states[state]]
    return f"{said}. Not counted: {', '.join(others)}." if others else f"{said}."


def _average(marks: ClassMarks, row: Row, assignment: str, notebook: str | None = None) -> None:
    everyone = marks.of(assignment).values()
    marked = [mark for mark in everyone if mark.score is not None]
    row["note"] = _tally(everyone)
    figures = [marks.figures(mark, notebook) for mark in marked]
    for name in _FIGURES if figures else ():
        row[f"average_{name}"] = fmean(each[name] for each in figures)
    if not all(_is_whole(mark, notebook) for mark in marked):
        row["note"] += " Before any late penalty or adjustment."
    if notebook is not None:
        row["needs_manual_grade"] = any(_awaits(mark, notebook) for mark in marked)


def _assignments(marks: ClassMarks, rows: list[Row], *_: str) -> None:
    for row in rows:
        _average(marks, row, row["name"])


def _notebooks(marks: ClassMarks, rows: list[Row], assignment: str) -> None:
    for row in rows:
        _average(marks, row, assignment, row["name"])


def _submissions(marks: ClassMarks, rows: list[Row], *_: str) -> None:
    students = {row["student"] for row in rows}
    only = students.pop() if len(students) == 1 else None
    for row in rows:
        _show(marks, row, marks.of(row["name"], only).get(row["student"]))


def _class_notebooks(marks: ClassMarks, rows: list[Row], assignment: str, notebook: str) -> None:
    for row in rows:
        _show(marks, row, marks.of(assignment).get(row["student"]), notebook)


def _own_notebooks(marks: ClassMarks, rows: list[Row], student: str, assignment: str) -> None:
    for row in rows:
        _show(marks, row, marks.of(assignment, student).get(student), row["name"])


def _students(marks: ClassMarks, rows: list[Row], student: str | None = None) -> None:
    only = None if student is None else rows[0]["id"]
    by_assignment = [marks.of(name, only) for name in marks.course.assignments()]
    for row in rows:
        own = [each[row["id"]] for each in by_assignment if row["id"] in each]
        row["note"] = _tally(own)
        # Work with no mark is left out on both sides, or it would count as a 0.
        if marked := [mark for mark in own if mark.score is not None]:
            row["score"] = sum(mark.score or 0 for mark in marked)
            row["max_score"] = sum(mark.out_of for mark in marked)


# By the name of formgrader's handler. Each is given the rows, and then the parts of the address.
CORRECTIONS: dict[str, Callable[..., None]] = {
    "AssignmentCollectionHandler": _assignments,
    "AssignmentHandler": _assignments,
    "NotebookCollectionHandler": _notebooks,
    "SubmissionCollectionHandler": _submissions,
    "SubmissionHandler": _submissions,
    "StudentSubmissionCollectionHandler": _submissions,
    "SubmittedNotebookCollectionHandler": _class_notebooks,
    "StudentNotebookSubmissionCollectionHandler": _own_notebooks,
    "StudentCollectionHandler": _students,
    "StudentHandler": _students,
}
