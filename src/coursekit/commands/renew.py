"""Keep the feedback pages that exist true, when a command changes the marks that they show."""

from collections.abc import Collection

from coursekit.core.course import Course
from coursekit.gradebook.reader import read_marks
from coursekit.notebook.blueprint import load_assignment


def renew_pages(course: Course, assignment: str, students: Collection[str]) -> None:
    """Bring these students' pages up to date, if they have any. The caller holds the lock."""
    have_pages = [name for name in students if course.feedback(assignment, name).is_dir()]
    if have_pages:
        # Most runs have no page to renew, and need not wait for the renderers to load.
        from coursekit.pages.feedback.files import refresh_pages

        marks = read_marks(course, assignment, students=have_pages)
        refresh_pages(course, load_assignment(course, assignment), marks)
