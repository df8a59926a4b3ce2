"""`course report`: write the class report, and say where it is."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from coursekit.core.course import Course
from coursekit.core.machine import cores
from coursekit.core.terminal import progress, say
from coursekit.pages.report.files import refresh_report


def write_report(course: Course, assignments: Sequence[str]) -> Path:
    """Write the report on these assignments, and the feedback that it links. Return its path."""
    watch = partial(progress, label="Writing feedback")
    path = refresh_report(course, assignments, jobs=cores(), show_progress=watch)
    say(f"The class report is {path}")
    return path
