"""`course feedback`: bring each student's pages up to date, and say how they stand."""

from collections.abc import Collection, Sequence
from functools import partial

from coursekit.core.convert_hooks import call_hook
from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.machine import cores
from coursekit.core.terminal import progress, say
from coursekit.gradebook.reader import read_marks
from coursekit.notebook.blueprint import load_assignment
from coursekit.pages.feedback.files import PageFile, page_files, refresh
from coursekit.pages.layout import counted


def write_feedback(
    course: Course,
    assignments: Sequence[str],
    *,
    jobs: int | None = None,
    students: Collection[str] | None = None,
    reveal: bool = False,
) -> None:
    """Bring every page up to date. Ungraded work gets one that says so, in place of any older one.

    Args:
        course: The course, whose lock the caller holds.
        assignments: The names of the assignments.
        jobs: How many processes may write at once. The default is one for each core.
        students: Whose pages to write. The default is everyone who handed in.
        reveal: Whether to show the input, expected and returned value of a failed hidden check.
    """
    pages: list[PageFile] = []
    for name in assignments:
        if marks := read_marks(course, name, students=students, absent=True):
            pages += page_files(course, load_assignment(course, name), marks, reveal)
    graded = dict.fromkeys((p.mark.assignment, p.mark.student) for p in pages if p.shows_mark)
    for assignment, student in graded:
        call_hook(course, "GenerateFeedback", "pre", assignment, student)
    refresh(pages, jobs or cores(), partial(progress, label="Writing feedback"))
    for assignment, student in graded:
        call_hook(course, "GenerateFeedback", "post", assignment, student)

    pages = [page for page in pages if page.mark.handed_in]
    if not graded:
        raise CourseError("Nothing is graded, so there is no feedback. Run `course grade` first.")
    where = course.feedback(assignments[0] if len(assignments) == 1 else "ASSIGNMENT", "STUDENT")
    say(f"Up to date: {counted(len(pages), 'feedback page')} in {where}")
    if reveal:
        say("They show the hidden cases that failed. Run this without --reveal to hide them again.")
    if provisional := sum(page.mark.state == "awaiting" for page in pages):
        say(f"Provisional until you mark them by hand: {provisional}.")
    if ungraded := sum(page.mark.state == "ungraded" for page in pages):
        say(f"Not graded, and the page says why: {ungraded}.")
    broken = [page.mark for page in pages if page.is_broken]
    for mark in broken:
        say(f"{mark.student}, {mark.assignment}: its graded notebook is missing or was changed")
    if broken:
        raise CourseError("Those pages have no mark. Run `course grade --force`, then this again.")
