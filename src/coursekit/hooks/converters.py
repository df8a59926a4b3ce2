"""Have nbgrader's converters release, grade and write feedback as `course` does.

nbgrader has no setting for its loop over students, so we replace each converter's ``start``. The
exporter that a class's configuration names tells us what to do instead. It is never built, unless
nbgrader has got past us to its own loop, and then it refuses. So does nbgrader's step that runs a
notebook, when it is asked to grade.
"""

from collections.abc import Callable
from contextlib import chdir
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from nbconvert.exporters import NotebookExporter
from nbgrader.converters import Autograde
from nbgrader.utils import temp_attrs
from traitlets.utils.importstring import import_item

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.upgrade import uses_hooks
from coursekit.gradebook.schema import open_gradebook
from coursekit.gradebook.sync import sync
from coursekit.hooks.patching import patch, require_all_patches, unhooked
from coursekit.hooks.shared import chosen, on_wait, refusing
from coursekit.notebook.blueprint import load_assignment
from coursekit.notebook.release_steps import in_order


def take_over_converters() -> None:
    """Patch the converters. One whose configuration names no exporter of ours works as before."""
    for name in "Autograde", "GenerateFeedback", "GenerateAssignment":
        patch(f"nbgrader.converters:{name}.start", partial(_start, name))
    patch("nbgrader.preprocessors:Execute.preprocess", _execute)


class _TakeOver(NotebookExporter):
    action: ClassVar[Any]

    def __init__(self, parent: Any = None, **options: Any) -> None:
        with refusing(parent or self):
            raise unhooked("it began its own loop over the notebooks")


class FallbackExporter(NotebookExporter):
    """Named in nbgrader_config.json. It applies only if nbgrader_config.py has named no other."""


def _start(name: str, start: Callable[[Any], None], converter: Any) -> None:
    # The configuration still tells what is wanted if nbgrader no longer has this setting.
    exporter = getattr(converter, "exporter_class", converter.config[name].get("exporter_class"))
    exporter = import_item(exporter) if isinstance(exporter, str) else exporter
    if exporter is FallbackExporter:
        with refusing(converter):
            Course.open(Path(converter.coursedir.root))  # raises if the configuration has an error
        converter.exporter_class = converter.trait_defaults("exporter_class")
    if not (exporter and issubclass(exporter, _TakeOver)):
        return start(converter)
    with refusing(converter):
        require_all_patches()
        course = Course(converter.coursedir, converter.config)
        names, students = chosen(course)
        with chdir(course.root):
            exporter.action(converter, course, names, students)


def _execute(preprocess: Callable[..., Any], step: Any, *arguments: Any, **options: Any) -> Any:
    """nbgrader would run a student's code with no sandbox. Validate uses this step too."""
    owner = step.parent
    while owner is not None:
        if isinstance(owner, Autograde) and uses_hooks(owner.config):
            with refusing(owner):
                raise unhooked("it was about to run a student's code with no sandbox")
        owner = owner.parent
    return preprocess(step, *arguments, **options)


def _check_choice(course: Course, names: list[str], students: set[str]) -> None:
    if not students:
        whose = course.directory.student_id
        by = "" if whose in ("", "*") else f" by {whose}"
        raise CourseError(f"Nothing has been handed in for {', '.join(names)}{by}.")
    # One mark covers all of an assignment's notebooks, so they cannot be of different ages.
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

    _check_choice(course, names, students)
    options = {"force": converter.force, "students": students, "on_wait": on_wait(converter)}
    summary = grade_class(course, names, course.settings, **options)
    for line in describe(summary):
        converter.log.info("%s", line)
    if ungraded := list_ungraded(summary):
        raise CourseError("\n".join(ungraded))


def _feedback(converter: Any, course: Course, names: list[str], students: set[str]) -> None:
    from coursekit.commands.feedback import write_feedback

    _check_choice(course, names, students)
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
        steps = in_order(converter.preprocessors)
        with temp_attrs(converter, exporter_class=NotebookExporter, preprocessors=steps):
            converter.start()


class GradingExporter(_TakeOver):
    """Makes `nbgrader autograde` and its button do what `course grade` does."""

    action = staticmethod(_grade)


class FeedbackExporter(_TakeOver):
    """Makes `nbgrader generate_feedback` and its button do what `course feedback` does."""

    action = staticmethod(_feedback)


class ReleaseExporter(_TakeOver):
    """Gives `nbgrader generate_assignment` and its button the checks of `course release`."""

    action = staticmethod(_release)
