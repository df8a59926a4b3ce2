"""What all hooks need: the work that nbgrader was asked for, and what to do about a busy course."""

from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import Any

from nbgrader.apps.api import NbGraderAPI

from coursekit.core.course import Course
from coursekit.core.errors import CourseError


def chosen(course: Course) -> tuple[list[str], set[str]]:
    """The assignments and students that nbgrader's options name. Either may be a pattern."""
    assignment, student = course.directory.assignment_id, course.directory.student_id or "*"
    names = [name for name in course.assignments() if fnmatchcase(name, assignment)]
    names = names or course.assignments([assignment])
    everyone = {found for name in names for found in course.students(name)}
    if student in everyone:
        return names, {student}
    return names, {name for name in everyone if fnmatchcase(name, student)}


def on_wait(step: Any) -> Callable[[], None] | None:
    """Formgrader works inside the Jupyter server, which would freeze while it waited for a lock."""

    def refuse() -> None:
        raise CourseError("Another command is at work in this course. Try again when it is done.")

    return refuse if isinstance(step.parent, NbGraderAPI) else None
