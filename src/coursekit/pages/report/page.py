"""The report as one page: a header, and then each section in turn."""

from datetime import datetime

from markupsafe import Markup

from coursekit.pages.layout import render
from coursekit.pages.report import assignments, attention, mistakes, overview, similar, students
from coursekit.pages.report.class_marks import ClassMarks
from coursekit.pages.report.script import SCRIPT, SCRIPT_POLICY

# From the top of the page to its foot. Each takes the class's marks and returns HTML.
SECTIONS = [
    overview.section,
    attention.section,
    mistakes.section,
    similar.section,
    assignments.section,
    students.section,
]


def report_page(marks: ClassMarks) -> str:
    """The whole report, as HTML."""
    return render(
        "report/page.html",
        course=marks.course.directory.course_id or marks.course.root.name,
        written=datetime.now(),
        marks=marks,
        script=Markup(SCRIPT),
        script_policy=Markup(SCRIPT_POLICY),
        sections=[section(marks) for section in SECTIONS],
    )
