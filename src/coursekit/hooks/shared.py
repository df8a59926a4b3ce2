"""What all hooks need: the work that nbgrader was asked for, and how to turn it down."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from typing import Any

from nbgrader.apps.api import NbGraderAPI
from nbgrader.converters import NbGraderException
from nbgrader.exchange import ExchangeError

from coursekit.core.course import Course
from coursekit.core.errors import CourseError


class Refusal(NbGraderException, ExchangeError):
    """A step has stopped, and has logged why. nbgrader's commands end quietly on this."""


@contextmanager
def refusing(step: Any) -> Iterator[None]:
    """Turn a CourseError into a line in the log of one of nbgrader's steps, and stop the step."""
    try:
        yield
    except CourseError as error:
        step.log.error("%s", error)
        raise Refusal(str(error)) from None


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
