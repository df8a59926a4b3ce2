"""The marks of a whole class, read once for all the sections of the report."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from statistics import median

from coursekit.core.course import Course
from coursekit.gradebook.mark import Mark
from coursekit.grading.results import Check, PersonalCase
from coursekit.notebook.blueprint import Assignment
from coursekit.pages.exercises import Exercise, Verdict, assignment_title, exercises_in
from coursekit.pages.report.links import address_of
from coursekit.pages.report.names import sort_key

_BINS = 10


@dataclass(frozen=True, slots=True)
class Standing:
    """One mark, with only what the report needs: a class's full records take too much memory."""

    mark: Mark
    pages: list[str]  # the addresses of its feedback, if that shows a mark
    incidents: list[str]
    repairs: list[str]
    outcomes: dict[Exercise, Verdict]  # empty if there is no graded work
    failures: list[tuple[Exercise, Check]]
    personal_case: PersonalCase | None


@dataclass(frozen=True)
class AssignmentMarks:
    """Where everyone in the class stands on one assignment."""

    name: str
    title: str
    exercises: list[Exercise]  # those that carry points
    standings: list[Standing]
    assignment: Assignment

    @cached_property
    def out_of(self) -> float:
        """The points that the assignment is worth."""
        return sum(exercise.out_of for exercise in self.exercises)

    @cached_property
    def scores(self) -> list[float]:
        """The marks of all graded work, provisional or final. A 0 for no work is not among them."""
        scores = [standing.mark.score for standing in self.standings if standing.mark.handed_in]
        return [score for score in scores if score is not None]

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
            counts[min(number, _BINS - 1)] += 1
        return counts


@dataclass(frozen=True)
class Student:
    """One member of the class."""

    id: str
    name: str  # their id, if no name is known
    section: str
    has_namesake: bool
    standings: dict[str, Standing]  # by assignment


@dataclass(frozen=True)
class ClassMarks:
    """All that a section of the report is given."""

    course: Course
    assignments: list[AssignmentMarks]  # those that someone handed in
    lessons: dict[Exercise, str]  # the address of the section to revisit, where there is one
    is_whole: bool  # whether the report covers the whole course

    @cached_property
    def students(self) -> list[Student]:
        """Everyone, in the order of their names."""
        by_student: dict[str, dict[str, Standing]] = {}
        marks: dict[str, Mark] = {}  # any one of each student's
        for assignment in self.assignments:
            for standing in assignment.standings:
                by_student.setdefault(standing.mark.student, {})[assignment.name] = standing
                marks[standing.mark.student] = standing.mark
        keys = {student: sort_key(mark.name or student) for student, mark in marks.items()}
        bearers = Counter(keys.values())
        found = []
        for student in sorted(marks, key=lambda student: (keys[student], student)):
            name, section = marks[student].name or student, marks[student].section
            has_namesake = bearers[keys[student]] > 1
            found.append(Student(student, name, section, has_namesake, by_student[student]))
        return found


def assignment_marks(
    course: Course, assignment: Assignment, marks: list[Mark], pages: dict[str, list[Path]]
) -> AssignmentMarks:
    """Sum up an assignment's marks. ``pages`` holds each student's feedback, to be linked."""
    exercises = [exercise for book in assignment.notebooks for exercise in exercises_in(book)]
    exercises = [exercise for exercise in exercises if exercise.out_of]
    standings = []
    for mark in marks:
        addresses = [address_of(course, page) for page in pages.get(mark.student, [])]
        standings.append(_standing(mark, exercises, addresses))
    title = assignment_title(assignment)
    return AssignmentMarks(assignment.name, title, exercises, standings, assignment)


def _standing(mark: Mark, exercises: list[Exercise], pages: list[str]) -> Standing:
    parsed = replace(mark)  # a copy, so that the parsed record does not stay in memory
    outcomes, failures = {}, []
    if mark.handed_in and mark.score is not None:
        for exercise in exercises:
            outcomes[exercise] = exercise.outcome(parsed)
            checks = exercise.checks(parsed)
            failures += [(exercise, check) for check in checks if check.status == "failed"]
    record = parsed.record
    return Standing(
        mark, pages, record.incidents, record.repairs, outcomes, failures, record.personal_case
    )
