"""Have nbgrader's converters release, grade and write feedback as `course` does.

nbgrader has no setting for its loop over students, but it hands each converter to a configurable
exporter just before that loop starts. These exporters use the moment to put ours in its place.
"""

from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import partial
from typing import Any, ClassVar

from nbconvert.exporters import NotebookExporter
from nbgrader.converters import NbGraderException

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.gradebook.schema import open_gradebook
from coursekit.gradebook.sync import sync
from coursekit.hooks.shared import chosen, on_wait
from coursekit.notebook.blueprint import load_assignment

Action = Callable[[Any, Course, list[str], set[str]], None]


class _TakeOver(NotebookExporter):
    action: ClassVar[Any]

    def __init__(self, parent: Any, **kwargs: Any) -> None:
        super().__init__(parent=parent, **kwargs)
        parent.convert_notebooks = partial(_run, type(self).action, parent)


def _run(action: Action, converter: Any) -> None:
    try:
        course = Course(converter.coursedir, converter.config)
        action(converter, course, *chosen(course))
    except CourseError as error:
        converter.log.error("%s", error)
        raise NbGraderException(str(error)) from None


def _refuse_some_notebooks(course: Course, names: list[str]) -> None:
    """One mark covers all of an assignment's notebooks, so they cannot be of different ages."""
    pattern = course.directory.notebook_id
    for name in names:
        if not all(fnmatchcase(path.stem, pattern) for path in course.notebooks(name)):
            raise CourseError(
                f"--notebook {pattern} picks only part of {name}, whose notebooks share one mark. "
                "Leave that option out."
            )


def _grade(converter: Any, course: Course, names: list[str], students: set[str]) -> None:
    # Every nbgrader command loads this module, and only this one needs the kernels.
    from coursekit.commands.grade import grade_class
    from coursekit.commands.grade_summary import describe, list_ungraded

    _refuse_some_notebooks(course, names)
    options = {"force": converter.force, "students": students, "on_wait": on_wait(converter)}
    summary = grade_class(course, names, course.settings, **options)
    for line in describe(summary):
        converter.log.info("%s", line)
    if ungraded := list_ungraded(summary):
        raise CourseError("\n".join(ungraded))


def _feedback(converter: Any, course: Course, names: list[str], students: set[str]) -> None:
    from coursekit.commands.feedback import write_feedback

    _refuse_some_notebooks(course, names)
    with course.lock(on_wait(converter)):
        write_feedback(course, names, students=students)


def _release(converter: Any, course: Course, names: list[str], students: set[str]) -> None:
    """Refuse a leak, and add and remove the gradebook's cells, before nbgrader does the rest."""
    assignments = [load_assignment(course, name) for name in names]
    with course.lock(on_wait(converter)):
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
