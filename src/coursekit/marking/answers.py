"""One student's answer to one question, and the one way in which a mark for it is saved."""

from dataclasses import dataclass, field
from typing import Any

from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import digest, encodable
from coursekit.core.submission import work_digest
from coursekit.gradebook.mark import CellMark, Mark
from coursekit.gradebook.markers import Marking, enter_comment, enter_marking
from coursekit.grading.graded_notebook import student_view
from coursekit.grading.results import Check
from coursekit.marking.questions import Question, span_around

_STUDENTS_ROLES = ("written", "answer", "open", "own")


def answer_id(question: Question, student: str) -> str:
    """A name for an answer that does not show whose it is. Sorting by it shuffles the class."""
    return digest([question.assignment, *question.cell, student])[:12]


@dataclass(frozen=True)
class Entry:
    """What a marker enters for an answer."""

    score: float | None
    earned: list[float] | None = None  # the points on each rubric row, unless the mark was typed
    comment: str = ""


@dataclass(frozen=True)
class GradedAnswer:
    """A student's graded answer to a question, as the gradebook had it at one moment."""

    course: Course
    question: Question
    mark: Mark = field(repr=False)

    @property
    def id(self) -> str:
        """The name by which markers know this answer."""
        return answer_id(self.question, self.mark.student)

    @property
    def points(self) -> CellMark:
        """The points of the question's cell, and whether they await a person."""
        return self.mark.cells[self.question.cell]

    @property
    def checks(self) -> list[Check]:
        """The results of the question's checks, if it is a test."""
        notebook, name = self.question.cell
        return self.mark.record.checks.get(notebook, {}).get(name, [])

    @property
    def entry(self) -> Entry:
        """What stands in the gradebook, even if it was given to an earlier answer."""
        points = self.points
        score = points.score if points.earlier is None else points.earlier
        comments = self.mark.earlier_comments | self.mark.comments
        cell = self.question.comment_cell
        comment = comments.get(cell, "") if cell else ""
        earned = self.question.rubric.earned_in(points.rubric)
        return Entry(score, earned, comment.replace("\r\n", "\n").strip())

    @property
    def work_state(self) -> str:
        """A digest of what the marker judges. It changes with the answer."""
        notebook, name = self.question.cell
        written = self.mark.record.answers.get(notebook, {}).get(name)
        if written is None:  # as for a task, which any of the work may answer
            folder = self.course.submitted(self.mark.assignment, self.mark.student)
            written = work_digest(folder, self.course.settings)
        return digest([repr((written, self.points.automatic))])[:8]

    @property
    def mark_state(self) -> str:
        """A digest of the mark and comment. It changes when anyone saves others."""
        return digest([repr((self.entry, self.points.awaiting, self.points.reason))])[:8]

    @property
    def standing(self) -> str:
        """A few words on who gave the mark, if anyone has."""
        points = self.points
        if points.awaiting:
            return "Awaits a mark"
        if points.marker:
            return f"Marked by {points.marker}"
        return "Marked elsewhere" if points.by_hand else "Automatic points"

    @property
    def notes(self) -> list[str]:
        """What a marker should know first: above all, why the answer awaits them."""
        points = self.points
        notes = [points.reason] if points.reason else []
        if points.earlier is not None:
            notes.append(f"The earlier mark was {points.earlier:g}.")
        if points.extra:
            notes.append(f"Extra credit of {points.extra:g} from formgrader comes on top.")
        for cell in self.question.answer_cells:
            if cell != self.question.comment_cell and cell in self.mark.earlier_comments:
                notes.append(f"An earlier comment on {cell[1]}: {self.mark.earlier_comments[cell]}")
        return notes

    def cells(self) -> list[dict[str, Any]]:
        """The student's cells for this question, with their outputs, and any test's own cell."""
        notebook, name = self.question.cell
        path = self.course.autograded(self.mark.assignment, self.mark.student) / f"{notebook}.ipynb"
        try:
            view = student_view(path.read_text(encoding="utf-8"))
            position = [cell["grade_id"] for cell in view].index(name)
        except (OSError, ValueError, LookupError, CourseError) as error:
            raise CourseError(
                "Its graded notebook is missing or was changed: run `course grade --force`."
            ) from error
        span = view[span_around([cell["role"] for cell in view], position)]
        shown = [
            cell for cell in span if cell["role"] in _STUDENTS_ROLES and cell["source"].strip()
        ]
        if view[position]["role"] == "test":
            return [*shown, view[position]]
        return sorted(shown, key=lambda cell: cell["grade_id"] != name)  # the answer itself leads


def answer_in(course: Course, mark: Mark, question: Question) -> GradedAnswer | None:
    """The student's answer, or None if they have no graded work that is to be marked."""
    if mark.cause or question.cell not in mark.cells:
        return None
    return GradedAnswer(course, question, mark)


def checked(question: Question, entry: Entry, marker: str) -> Marking:
    """An entry as the gradebook keeps it. One that cannot be right raises a CourseError."""
    if not marker.strip():
        raise CourseError("Fill in the marker's name: each mark is saved with who gave it.")
    if entry.comment and question.comment_cell is None:
        raise CourseError("This cell takes no comment: put it on the exercise's first test.")
    rows = question.rubric.filled(entry.earned) if entry.earned else ()
    score = entry.score
    if rows:
        total = max(round(sum(row.earned for row in rows), 6), 0)
        if score is not None and abs(score - total) > 1e-6:
            raise CourseError(f"The mark is {score:g}, but the rubric rows add up to {total:g}.")
        score = total
    if score is None:
        raise CourseError("There is no mark.")
    if not 0 <= score <= question.out_of:
        raise CourseError(f"The mark {score:g} is out of range: give 0 to {question.out_of:g}.")
    return Marking(encodable(marker.strip()), score, rows)


def enter(session: Session, answer: GradedAnswer, marking: Marking, comment: str) -> None:
    """Write a mark and its comment, in a session that held the gradebook to read the answer."""
    enter_marking(session, answer.mark, answer.question.cell, marking)
    if answer.question.comment_cell:
        enter_comment(session, answer.mark, answer.question.comment_cell, encodable(comment))
