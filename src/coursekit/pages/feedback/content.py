"""What a student is told about one notebook. Nothing hidden passes unless it is asked for."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, takewhile
from operator import itemgetter
from pathlib import Path

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import digest
from coursekit.gradebook.mark import CellMark, Mark, reasons_of
from coursekit.grading.graded_notebook import student_view
from coursekit.grading.results import Check
from coursekit.notebook.blueprint import Assignment
from coursekit.pages.cell_html import ShownCell
from coursekit.pages.exercises import Exercise, Verdict, exercises_in, title_of


class Unreadable(CourseError):
    """A mark's graded notebook cannot be shown."""


@dataclass(frozen=True)
class Outline:
    """What every student's feedback on one notebook has in common."""

    notebook: str
    title: str
    exercises: list[Exercise]
    is_first: bool  # of the assignment's notebooks

    @cached_property
    def digest(self) -> str:
        """A digest that changes when any of this does."""
        return digest([repr(self)])

    def graded_path(self, course: Course, mark: Mark) -> Path:
        """Where a student's graded copy of the notebook lies."""
        return course.autograded(mark.assignment, mark.student) / f"{self.notebook}.ipynb"


@dataclass(frozen=True)
class TestResult:
    """How one test went."""

    cell: ShownCell
    checks: list[Check]
    earned: CellMark | None  # None if the gradebook does not know the cell


@dataclass(frozen=True)
class Part:
    """One exercise, as it stands in one student's graded notebook."""

    exercise: Exercise
    outcome: Verdict
    question: list[ShownCell]
    work: list[ShownCell]  # the student's cells, and any given cells that put them to use
    tests: list[TestResult]
    cell_marks: list[CellMark]
    comments: list[str]

    @property
    def is_worth_showing(self) -> bool:
        """Whether it holds more than the instructor's own text."""
        return bool(self.cell_marks or self.work or self.comments)

    @property
    def earned(self) -> float | None:
        """The points that count towards the total. None while none of it has been marked."""
        scores = [cell.score for cell in self.cell_marks if cell.score is not None]
        return sum(scores) if scores else None

    @property
    def reasons(self) -> list[str]:
        """Why points await the marker, where there is more to say than that they are unmarked."""
        return reasons_of(self.cell_marks)

    @property
    def visible_tests(self) -> list[ShownCell]:
        """The tests that have visible code, each with only the text that it printed."""
        found = []
        for cell in (test.cell for test in self.tests):
            if cell["source"].strip():
                printed = [shown for shown in cell["outputs"] if shown["output_type"] == "stream"]
                found.append(cell | {"outputs": printed})
        return found


@dataclass(frozen=True)
class Feedback:
    """One student's feedback on one notebook."""

    outline: Outline
    mark: Mark
    parts: list[Part]
    reveal: bool  # whether it shows the cases on which hidden checks failed

    @property
    def other_notebooks(self) -> dict[str, list[CellMark]]:
        """What the student earned in the assignment's other notebooks, which the total includes."""
        found: dict[str, list[CellMark]] = {}
        for (notebook, _), cell in self.mark.cells.items():
            if notebook != self.outline.notebook:
                found.setdefault(notebook, []).append(cell)
        return found

    @property
    def reasons(self) -> list[str]:
        """The reasons of all the exercises, each once."""
        return reasons_of(cell for part in self.parts for cell in part.cell_marks)


def outlines_of(assignment: Assignment) -> list[Outline]:
    """An outline of each of the assignment's notebooks."""
    return [
        Outline(book.name, title_of(book), exercises_in(book), is_first=number == 0)
        for number, book in enumerate(assignment.notebooks)
    ]


def read_feedback(course: Course, outline: Outline, mark: Mark, reveal: bool) -> Feedback:
    """Put a mark together with its graded notebook. Raises Unreadable if that is lost."""
    try:
        cells = student_view(outline.graded_path(course, mark).read_text(encoding="utf-8"))
    except (OSError, ValueError, LookupError, CourseError) as error:
        cause = "its graded notebook is missing or was changed: run `course grade --force`"
        raise Unreadable(cause) from error
    return feedback_on(cells, outline, mark, reveal)


def feedback_on(cells: list[ShownCell], outline: Outline, mark: Mark, reveal: bool) -> Feedback:
    """Put a mark together with the student's view of its graded notebook."""
    owners = {name: exercise for exercise in outline.exercises for name in exercise.grade_ids}
    parts = []
    for title, run in groupby(cells, itemgetter("title")):
        group = list(run)
        known = [owners[cell["grade_id"]] for cell in group if cell["grade_id"] in owners]
        exercise = known[0] if known else Exercise(outline.notebook, title)
        parts.append(_part(exercise, group, mark, reveal))
    return Feedback(outline, mark, parts, reveal)


def _part(exercise: Exercise, cells: list[ShownCell], mark: Mark, reveal: bool) -> Part:
    checks = mark.record.checks.get(exercise.notebook, {})
    tests, rest = [], []
    for cell in cells:
        if cell["role"] == "test":
            shown = [_shown(check, reveal) for check in checks.get(cell["grade_id"], [])]
            earned = mark.cells.get((exercise.notebook, cell["grade_id"]))
            tests.append(TestResult(cell, shown, earned))
        elif cell["role"] != "own" or cell["source"].strip():
            rest.append(cell)
    question = list(takewhile(lambda cell: cell["role"] in ("text", "task", "setup"), rest))
    keys = [(exercise.notebook, grade_id) for grade_id in exercise.grade_ids]
    return Part(
        exercise=exercise,
        outcome=exercise.outcome(mark),
        question=question,
        work=rest[len(question) :],
        tests=tests,
        cell_marks=exercise.cell_marks(mark),
        comments=[mark.comments[key] for key in keys if key in mark.comments],
    )


def _shown(check: Check, reveal: bool) -> Check:
    """A check whose ``case`` is the one that the student may see."""
    if not check.hidden_case:
        return check
    return replace(check, case=check.hidden_case if reveal else check.case, hidden_case={})
