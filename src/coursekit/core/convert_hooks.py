"""Call the instructor's ``pre_convert_hook`` and ``post_convert_hook``, as nbgrader would."""

from collections.abc import Iterator
from contextlib import chdir, contextmanager
from typing import Any, Literal

from traitlets.utils.importstring import import_item

from coursekit.core.course import Course
from coursekit.core.errors import CourseError

Step = Literal["Autograde", "GenerateFeedback"]


def converter_setting(course: Course, step: Step, name: str, default: Any = None) -> Any:
    """A setting of one of nbgrader's converters, or of all of them."""
    return course.config[step].get(name, course.config.BaseConverter.get(name, default))


def call_hook(
    course: Course, step: Step, when: Literal["pre", "post"], assignment: str, student: str
) -> None:
    """Call a hook, if one is set, on one student's notebooks. One that fails stops the command."""
    setting = f"{when}_convert_hook"
    if not (hook := converter_setting(course, step, setting)):
        return
    folder_of = course.submitted if step == "Autograde" else course.autograded
    notebooks = sorted(map(str, folder_of(assignment, student).glob("*.ipynb")))
    try:
        with chdir(course.root):
            function = import_item(hook) if isinstance(hook, str) else hook
            function(assignment=assignment, student=student, notebooks=notebooks)
    except Exception as error:
        raise CourseError(
            f"Your c.{step}.{setting} failed on {student}, {assignment}: {error!r}"
        ) from error


@contextmanager
def convert_hooks(course: Course, step: Step, assignment: str, student: str) -> Iterator[None]:
    """Call the hooks before and after one student's part of a step."""
    call_hook(course, step, "pre", assignment, student)
    yield
    call_hook(course, step, "post", assignment, student)
