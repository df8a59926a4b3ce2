"""`course feedback`: write each student's pages, and say how they stand."""

from collections.abc import Collection, Sequence

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.machine import cores
from coursekit.core.terminal import progress, say
from coursekit.pages.feedback.files import page_files, write_all
from coursekit.pages.layout import counted


def write_feedback(
    course: Course,
    assignments: Sequence[str],
    *,
    jobs: int | None = None,
    students: Collection[str] | None = None,
) -> None:
    """Write every page afresh. Ungraded work gets one that says so, in place of any older one.

    Args:
        course: The course, whose lock the caller holds.
        assignments: The names of the assignments.
        jobs: How many processes may write at once. The default is one for each core.
        students: Whose pages to write. The default is everyone who handed in.
    """
    pages = [page for name in assignments for page in page_files(course, name, students)]
    graded = sum(not page.mark.cause for page in pages)
    if not graded:
        for page in pages:
            if course.feedback(page.mark.assignment, page.mark.student).is_dir():
                page.write()
        raise CourseError("Nothing is graded, so there is no feedback. Run `course grade` first.")

    written = progress(write_all(pages, jobs or cores()), len(pages), "Writing feedback")
    problems = [problem for problem in written if problem]
    where = course.feedback(assignments[0] if len(assignments) == 1 else "ASSIGNMENT", "STUDENT")
    say(f"Wrote {counted(len(pages), 'feedback page')} in {where}")
    if provisional := sum(page.mark.state == "awaiting" for page in pages):
        say(f"Provisional until you mark them by hand: {provisional}.")
    if graded < len(pages):
        say(f"Not graded, and the page says why: {len(pages) - graded}.")
    for problem in problems:
        say(problem)
    if problems:
        raise CourseError("Those pages have no mark. Run `course grade --force`, then this again.")
