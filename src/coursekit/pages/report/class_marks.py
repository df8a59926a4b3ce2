"""The marks of a whole class, read once for all the sections of the report."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.gradebook.mark import Mark
from coursekit.gradebook.reader import read_marks
from coursekit.grading.results import Check
from coursekit.notebook.blueprint import Assignment, load_assignment
from coursekit.pages.exercises import Exercise, Outcome, assignment_title, exercises_in
from coursekit.pages.report.links import address_of

_BINS = 10


@dataclass(frozen=True, slots=True)
class Standing:
    """What the report keeps of one mark. A large class's whole records would not fit in memory."""

    student: str
    name: str
    state: str
    score: float | None
    cause: str
    late: bool
    penalty: float
    incidents: list[str]
    repairs: list[str]
    pages: list[str]  # the addresses of its feedback
    outcomes: dict[Exercise, Outcome]  # empty if it is not graded
    failures: list[tuple[Exercise, Check]]


@dataclass(frozen=True)
class AssignmentMarks:
    """Where everyone who handed in stands on one assignment."""

    name: str
    title: str
    exercises: list[Exercise]  # those that carry points
    standings: list[Standing]

    @property
    def out_of(self) -> float:
        """The points that the assignment is worth."""
        return sum(exercise.out_of for exercise in self.exercises)

    @cached_property
    def scores(self) -> list[float]:
        """The marks of all graded work, whether provisional or final."""
        return [standing.score for standing in self.standings if standing.score is not None]

    @property
    def median(self) -> float:
        """The middle mark of the graded work."""
        return median(self.scores)

    @property
    def histogram(self) -> list[int]:
        """Students in equal bins from zero to full marks. The last also holds extra credit."""
        counts = [0] * _BINS
        for score in self.scores:
            number = int(_BINS * score / (self.out_of or 1))
            counts[min(max(number, 0), _BINS - 1)] += 1
        return counts


@dataclass(frozen=True)
class ClassMarks:
    """All that a section of the report is given."""

    course: Course
    assignments: list[AssignmentMarks]  # those that someone handed in

    @cached_property
    def students(self) -> dict[str, dict[str, Standing]]:
        """Every standing, by student and then by assignment."""
        found: dict[str, dict[str, Standing]] = {}
        for assignment in self.assignments:
            for standing in assignment.standings:
                found.setdefault(standing.student, {})[assignment.name] = standing
        return found


def read_class_marks(course: Course, names: Iterable[str]) -> ClassMarks:
    """Read the marks on the named assignments. Raises CourseError if nobody handed any in."""
    found = []
    for name in names:
        if marks := read_marks(course, name):
            found.append(_assignment_marks(course, load_assignment(course, name), marks))
    if not found:
        raise CourseError("There are no submissions to report on. Run `course collect` first.")
    return ClassMarks(course, found)


def _assignment_marks(course: Course, assignment: Assignment, marks: list[Mark]) -> AssignmentMarks:
    exercises = [exercise for book in assignment.notebooks for exercise in exercises_in(book)]
    exercises = [exercise for exercise in exercises if exercise.out_of]
    standings = []
    for mark in marks:
        folder = course.feedback(assignment.name, mark.student)
        pages = [folder / f"{book.name}.html" for book in assignment.notebooks]
        addresses = [address_of(course, page) for page in pages if page.is_file()]
        # A copy of the mark, so that its parsed record does not stay in memory.
        standings.append(_standing(replace(mark), exercises, addresses))
    return AssignmentMarks(assignment.name, assignment_title(assignment), exercises, standings)


def _standing(mark: Mark, exercises: list[Exercise], pages: list[str]) -> Standing:
    outcomes, failures = {}, []
    if mark.score is not None:
        for exercise in exercises:
            outcomes[exercise] = exercise.outcome(mark)
            failures += [(exercise, c) for c in exercise.checks(mark) if c.status == "failed"]
    return Standing(
        student=mark.student,
        name=mark.name or mark.student,
        state=mark.state,
        score=mark.score,
        cause=mark.cause,
        late=mark.late,
        penalty=mark.penalty,
        incidents=mark.record.incidents,
        repairs=mark.record.repairs,
        pages=pages,
        outcomes=outcomes,
        failures=failures,
    )
