"""Write the report, and bring up to date the pages that it links."""

from collections.abc import Sequence
from pathlib import Path

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import digest, encodable, write_whole
from coursekit.gradebook.reader import read_marks
from coursekit.notebook.blueprint import load_assignment
from coursekit.pages.feedback.files import Progress, current_paths, page_files, refresh
from coursekit.pages.report.class_marks import ClassMarks, assignment_marks
from coursekit.pages.report.lessons import write_lessons
from coursekit.pages.report.page import report_page

_LONGEST_NAME = 100


def refresh_report(
    course: Course,
    names: Sequence[str],
    *,
    with_feedback: bool = True,
    jobs: int = 1,
    show_progress: Progress | None = None,
) -> Path:
    """Write the report and return its path. Raises CourseError if nothing was handed in.

    Args:
        course: The class folder. No lock is taken here.
        names: The assignments to report on.
        with_feedback: Whether to refresh the feedback pages that it links. Only a server that
            refreshes each page as its link is followed may leave that out.
        jobs: How many processes may write feedback pages at once.
        show_progress: What shows the progress of that.
    """
    found = []
    for name in names:
        marks = read_marks(course, name, absent=True)
        if any(mark.handed_in for mark in marks):
            assignment = load_assignment(course, name)
            found.append((assignment, marks, page_files(course, assignment, marks)))
    if not found:
        raise CourseError("There are no submissions to report on. Run `course collect` first.")
    if with_feedback:
        refresh([page for _, _, pages in found for page in pages], jobs, show_progress)

    assignments = []
    for assignment, marks, pages in found:
        assignments.append(assignment_marks(course, assignment, marks, current_paths(pages)))
    is_whole = set(names) >= set(course.assignments())
    lessons = write_lessons(course, assignments)
    path = course.root / ("report.html" if is_whole else _partial_name(names))
    write_whole(path, encodable(report_page(ClassMarks(course, assignments, lessons, is_whole))))
    return path


def _partial_name(names: Sequence[str]) -> str:
    """A report on some assignments has a name of its own, so that the whole report stays."""
    joined = "+".join(sorted(names))
    if len(joined) > _LONGEST_NAME:
        joined = f"{joined[:_LONGEST_NAME]}-{digest([joined])[:6]}"
    return f"report-{joined}.html"
