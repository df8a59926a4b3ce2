"""Lead nbgrader's own commands and formgrader's buttons into coursekit.

nbgrader has no setting for its loop over students, but it hands each converter to a configurable
exporter just before that loop starts. These exporters use the moment to put ours in its place.
"""

from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import partial
from typing import Any, ClassVar

from nbconvert.exporters import NotebookExporter
from nbgrader.apps.api import NbGraderAPI
from nbgrader.converters import NbGraderException

from coursekit.commands.grade import grade_class
from coursekit.commands.grade_summary import describe
from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.gradebook.schema import open_gradebook
from coursekit.gradebook.sync import sync
from coursekit.notebook.blueprint import load_assignment

Action = Callable[[Any, Course, list[str], set[str]], None]


class _TakeOver(NotebookExporter):
    action: ClassVar[Any]

    def __init__(self, parent: Any, **kwargs: Any) -> None:
        super().__init__(parent=parent, **kwargs)
        parent.convert_notebooks = partial(_run, type(self).action, parent)


def _run(action: Action, converter: Any) -> None:
    directory = converter.coursedir
    course = Course(directory, converter.config)
    names = [name for name in course.assignments() if fnmatchcase(name, directory.assignment_id)]
    everyone = {student for name in names for student in course.students(name)}
    wanted = directory.student_id
    students = {wanted} & everyone or {name for name in everyone if fnmatchcase(name, wanted)}
    try:
        action(converter, course, names or course.assignments([directory.assignment_id]), students)
    except CourseError as error:
        converter.log.error("%s", error)
        raise NbGraderException(str(error)) from None


def _on_wait(converter: Any) -> Callable[[], None] | None:
    """Formgrader works inside the Jupyter server, which would freeze while it waited."""

    def refuse() -> None:
        raise CourseError("Another command is at work in this course. Try again when it is done.")

    return refuse if isinstance(converter.parent, NbGraderAPI) else None


def _grade(converter: Any, course: Course, names: list[str], students: set[str]) -> None:
    options = {"force": converter.force, "students": students, "on_wait": _on_wait(converter)}
    run = grade_class(course, names, course.settings, **options)
    for line in describe(run):
        converter.log.info("%s", line)
    if run.ungraded:
        causes = (f"{student}, {name}: {cause}" for (name, student), cause in run.ungraded.items())
        raise CourseError("Ungraded: " + "\nUngraded: ".join(causes))


def _feedback(converter: Any, course: Course, names: list[str], students: set[str]) -> None:
    from coursekit.commands.feedback import write_feedback

    with course.lock(_on_wait(converter)):
        write_feedback(course, names, students=students)


def _release(converter: Any, course: Course, names: list[str], students: set[str]) -> None:
    """Refuse a leak, and add and remove the gradebook's cells, before nbgrader does the rest."""
    assignments = [load_assignment(course, name) for name in names]
    with course.lock(_on_wait(converter)):
        for assignment in assignments:
            if course.students(assignment.name) and not converter.no_database:
                with open_gradebook(course) as session:
                    for note in sync(session, course, assignment):
                        converter.log.warning("%s", note)
        type(converter).convert_notebooks(converter)


class GradingExporter(_TakeOver):
    """Makes `nbgrader autograde` and its button do what `course grade` does."""

    action = staticmethod(_grade)


class FeedbackExporter(_TakeOver):
    """Makes `nbgrader generate_feedback` and its button do what `course feedback` does."""

    action = staticmethod(_feedback)


class ReleaseExporter(_TakeOver):
    """Gives `nbgrader generate_assignment` and its button the checks of `course release`."""

    action = staticmethod(_release)
