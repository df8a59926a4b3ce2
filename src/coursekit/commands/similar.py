"""`course similar`: list the pairs of submissions to look at, and show them side by side."""

import multiprocessing
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import encodable, write_whole
from coursekit.core.machine import can_fork, cores, ignore_interrupts
from coursekit.core.terminal import progress, say
from coursekit.gradebook.reader import read_marks
from coursekit.notebook.blueprint import load_assignment
from coursekit.pages.layout import counted
from coursekit.pages.report.similar import similar_page
from coursekit.similarity.comparison import compare
from coursekit.similarity.evidence import Comparison, ranked

PAGE = "report-similar-work.html"
Names = dict[str, str]  # by student id


def list_similar(course: Course, assignments: Sequence[str]) -> None:
    """Print one line for each similar pair, the most alike first, and write their page."""
    submitted = [name for name in assignments if course.students(name)]
    comparisons = []
    names: Names = {}
    for comparison, its_names in _compare_all(course, submitted):
        comparisons.append(comparison)
        names |= its_names
    if not comparisons:
        raise CourseError("There are no submissions to compare. Run `course collect` first.")
    if not any(comparison.compared for comparison in comparisons):
        raise CourseError("Only graded work is compared. Run `course grade` first.")
    page = course.root / PAGE
    write_whole(page, encodable(similar_page(course, comparisons, names)))
    say("\n".join(_lines(comparisons, page)))


def _compare_all(course: Course, assignments: list[str]) -> list[tuple[Comparison, Names]]:
    """Compare the assignments, several at once where processes can be forked."""
    workers = min(cores(), len(assignments))
    work = partial(_compare, course.root)
    if workers < 2 or not can_fork():
        return list(progress(map(work, assignments), len(assignments), "Comparing"))
    with multiprocessing.get_context("fork").Pool(workers, ignore_interrupts) as pool:
        return list(progress(pool.imap(work, assignments), len(assignments), "Comparing"))


def _compare(root: Path, name: str) -> tuple[Comparison, Names]:
    course = Course.open(root)  # a Course cannot be sent to another process
    marks = read_marks(course, name)
    names = {mark.student: mark.name or mark.student for mark in marks}
    return compare(course, load_assignment(course, name), marks), names


def _lines(comparisons: list[Comparison], page: Path) -> list[str]:
    pairs = ranked(comparisons)
    lines = [
        f"{pair.score:4.1f}  {pair.assignment}  {'  '.join(pair.students)}  {pair.summary}"
        for pair in pairs
    ]
    compared = counted(sum(comparison.compared for comparison in comparisons), "submission")
    if pairs:
        lines.append(f"\n{counted(len(pairs), 'pair')} to look at, among {compared}: see {page}")
        lines.append("Likeness is evidence, not proof. No mark was changed.")
    elif any(comparison.compared > 1 for comparison in comparisons):
        lines.append(f"Among {compared}, no two have much more in common than is usual.")
    else:
        lines.append("No assignment has two graded submissions to compare.")
    if left_out := sum(comparison.left_out for comparison in comparisons):
        lines.append(
            f"Left out for want of a current graded notebook: {counted(left_out, 'submission')}. "
            "Run `course grade`."
        )
    return lines
