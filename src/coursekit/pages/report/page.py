"""The report as one page: a header, and then each section in turn."""

from base64 import b64encode
from datetime import datetime
from hashlib import sha256

from coursekit.pages.layout import render
from coursekit.pages.report import assignments, attention, mistakes, overview, students
from coursekit.pages.report.class_marks import ClassMarks

# From the top of the page to its foot. Each takes the class's marks and returns HTML.
SECTIONS = [
    overview.section,
    attention.section,
    mistakes.section,
    assignments.section,
    students.section,
]


def report_page(marks: ClassMarks) -> str:
    """The whole report, as HTML."""
    # The page's policy lets no script run but the one with this hash.
    script = render("report/students.js")
    script_hash = b64encode(sha256(script.encode()).digest()).decode()
    return render(
        "report/page.html",
        course=marks.course.directory.course_id or marks.course.root.name,
        written=datetime.now(),
        marks=marks,
        script=script,
        script_hash=script_hash,
        sections=[section(marks) for section in SECTIONS],
    )
