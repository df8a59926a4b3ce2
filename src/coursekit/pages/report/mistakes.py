"""The section "What to teach again"."""

from collections import Counter
from dataclasses import dataclass

from markupsafe import Markup

from coursekit.core.course import Course
from coursekit.pages.exercises import Exercise
from coursekit.pages.layout import render
from coursekit.pages.report.class_marks import AssignmentMarks, ClassMarks
from coursekit.pages.report.links import lesson_address

_MOST_SHOWN = 5


@dataclass(frozen=True)
class Mistake:
    """One thing that some students got wrong in one exercise."""

    hint: str
    students: int
    exercise: Exercise
    assignment: AssignmentMarks
    lesson: str  # the address of the section to revisit, or ""

    @property
    def share(self) -> float:
        """The share of the graded students who made it."""
        return self.students / len(self.assignment.scores)


def section(marks: ClassMarks) -> Markup:
    """The most common mistakes in all of the assignments."""
    found = [mistake for each in marks.assignments for mistake in mistakes_in(marks.course, each)]
    found.sort(key=lambda mistake: (-mistake.students, -mistake.share))
    several = len(marks.assignments) > 1
    return render("report/mistakes.html", mistakes=found[:_MOST_SHOWN], several=several)


def mistakes_in(course: Course, assignment: AssignmentMarks) -> list[Mistake]:
    """An assignment's mistakes, the most common first. Each counts once for a student."""
    counts: Counter[tuple[Exercise, str]] = Counter()
    for standing in assignment.standings:
        hints = [(exercise, check.hint) for exercise, check in standing.failures if check.hint]
        counts.update(list(dict.fromkeys(hints)))
    found = []
    for (exercise, hint), students in counts.most_common():
        revisit = exercise.revisit
        lesson = lesson_address(course, assignment.name, revisit[1]) if revisit else ""
        found.append(Mistake(hint, students, exercise, assignment, lesson))
    return found
