"""The class's other pages, brought up to date when a marker follows a link to one."""

from collections.abc import Sequence

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.gradebook.reader import read_marks
from coursekit.notebook.blueprint import load_assignment
from coursekit.pages.feedback.files import refresh_pages
from coursekit.pages.report.files import refresh_report
from coursekit.pages.report.lessons import FOLDER, refresh_lesson
from coursekit.pages.report.links import address_of


def feedback_address(course: Course, assignment: str, student: str, notebook: str) -> str:
    """The address of a student's feedback, relative to the report's, as the report links it."""
    return address_of(course, course.feedback(assignment, student) / f"{notebook}.html")


def class_page(course: Course, assignments: Sequence[str], address: str) -> bytes:
    """The report, or a page that it links. Nothing else in the class folder can be reached.

    Args:
        course: The class folder.
        assignments: Those that are being marked.
        address: The page's path from the class folder, as a link gives it once it is unquoted.
    """
    if address == "report.html":
        return refresh_report(course, assignments, with_feedback=False).read_bytes()
    path = course.root / address
    if path.parent == course.root / FOLDER:
        loaded = (load_assignment(course, name) for name in assignments)
        if refresh_lesson(course, loaded, path):
            return path.read_bytes()
    for name in assignments:
        for student in course.students(name, path.parts):
            if path.parent == course.feedback(name, student):
                marks = read_marks(course, name, students=[student])
                pages = refresh_pages(course, load_assignment(course, name), marks)
                if path in pages.get(student, []):
                    return path.read_bytes()
    raise CourseError(
        "This is not served here. Only the report is, with its lessons and the feedback on work "
        "that has a mark now. Open any other file from the class folder."
    )
