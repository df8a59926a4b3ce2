"""One student's answer to one question, and the one way in which a mark for it is saved."""

from dataclasses import dataclass, field

from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import digest, encodable, read_tree
from coursekit.core.submission import work_digest
from coursekit.gradebook.mark import CellMark, Mark
from coursekit.gradebook.markers import Marking, enter_comment, enter_marking
from coursekit.gradebook.review import identity
from coursekit.grading.answer import Answer, ViewCell, Work
from coursekit.grading.graded_notebook import student_view
from coursekit.grading.results import Check
from coursekit.marking.questions import Question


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
        return Entry(score, earned, comment)

    @property
    def work_state(self) -> str:
        """A digest of what the marker judges. It changes with the answer."""
        notebook, name = self.question.cell
        record = self.mark.record
        if not record.shown:  # an older record, which has no digest for a task
            folder = self.course.submitted(self.mark.assignment, self.mark.student)
            written = record.answers.get(notebook, {}).get(name)
            written = work_digest(folder, self.course.settings) if written is None else written
        else:
            today = identity(record.shown[notebook].get(name))
            written = record.known_as.get(notebook, {}).get(name, today)
        return digest([repr((written, self.points.automatic))])[:8]

    @property
    def mark_state(self) -> str:
        """A digest of all that was given to the answer. It changes when anyone saves more."""
        points = self.points
        extra = [repr(points.earlier_extra)] if points.earlier_extra else []
        return digest([repr((self.entry, points.awaiting, " ".join(points.causes))), *extra])[:8]

    def stands_as(self, entry: Entry, keep_extra: bool | None) -> bool:
        """Whether the gradebook has just this entry, and this decision on extra credit."""
        is_decided = not self.points.earlier_extra and keep_extra in (None, bool(self.points.extra))
        return entry == self.entry and is_decided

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
        for cell, comment in points.earlier_comments.items():
            if cell != self.question.comment_cell:
                notes.append(f"An earlier comment on {cell[1]}: {comment}")
        return notes

    @property
    def workbook_notes(self) -> list[str]:
        """The notes, and one on any extra credit to decide, for which the page has buttons."""
        extra = self.points.earlier_extra
        asked = f"Extra credit of {extra:g} counts only if you keep it: write keep or drop."
        return [*self.notes, asked] if extra else self.notes

    def read(self) -> tuple[Answer, ViewCell]:
        """All of the student's work that the marker is shown, and the question's own cell."""
        course, mark, source = self.course, self.mark, self.question.source
        notebook, name = self.question.cell
        blueprint = next(other for other in source.notebooks if other.name == notebook)
        path = course.autograded(mark.assignment, mark.student) / f"{notebook}.ipynb"
        folder = course.submitted(mark.assignment, mark.student)
        files = read_tree(folder) if folder.is_dir() else {}
        try:
            view = student_view(path.read_text(encoding="utf-8"))
            answer = Work(source, blueprint, view, files, mark.record.doubts).answer(name)
        except (OSError, ValueError, LookupError, CourseError) as error:
            raise CourseError(
                "Its graded notebook is missing or was changed: run `course grade --force`."
            ) from error
        return answer, next(cell for cell in view if cell["grade_id"] == name)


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


def enter(
    session: Session, answer: GradedAnswer, marking: Marking, comment: str, keep_extra: bool | None
) -> None:
    """Write a mark and its comment, in a session that held the gradebook to read the answer.

    Raises a CourseError if extra credit awaits a decision, and ``keep_extra`` is None.
    """
    if (extra := answer.points.earlier_extra) and keep_extra is None:
        raise CourseError(f"Say whether to keep or drop the extra credit of {extra:g}.")
    enter_marking(session, answer.mark, answer.question.cell, marking, keep_extra is False)
    if answer.question.comment_cell:
        enter_comment(session, answer.mark, answer.question.comment_cell, encodable(comment))
