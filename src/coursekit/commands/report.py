"""`course report`: write the class report, and say where it is."""

from collections.abc import Sequence
from pathlib import Path

from coursekit.core.course import Course
from coursekit.core.files import encodable, write_whole
from coursekit.core.terminal import progress, say
from coursekit.pages.report.class_marks import read_class_marks
from coursekit.pages.report.page import report_page


def write_report(course: Course, assignments: Sequence[str]) -> Path:
    """Write the report on the named assignments into the course's folder, and return its path."""
    marks = read_class_marks(course, progress(assignments, len(assignments), "Reading marks"))
    path = course.root / "report.html"
    write_whole(path, encodable(report_page(marks)))
    say(f"The class report is {path}")
    return path
