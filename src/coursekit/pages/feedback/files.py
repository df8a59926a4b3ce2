"""Write a class's feedback pages into feedback/, on several cores if there are many."""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import EXCHANGE_FILES, encodable, write_whole
from coursekit.gradebook.mark import Mark
from coursekit.gradebook.reader import read_marks
from coursekit.grading.graded_notebook import student_view
from coursekit.notebook.blueprint import load_assignment
from coursekit.pages.exercises import exercises_in, title_of
from coursekit.pages.feedback.page import Outline, feedback_page

_PAGES_WORTH_A_PROCESS = 40


@dataclass(frozen=True)
class PageFile:
    """The file that holds one student's feedback on one notebook."""

    course: Course
    mark: Mark
    outline: Outline
    is_first: bool  # of the assignment's notebooks, which share a folder

    def write(self) -> str:
        """Write the page. Return the problem if the graded notebook cannot be shown, or ""."""
        mark = replace(self.mark)  # a copy, so that the parsed record does not stay in memory
        place = mark.assignment, mark.student
        cells, problem = [], ""
        if not mark.cause:
            graded = self.course.autograded(*place) / f"{self.outline.notebook}.ipynb"
            try:
                cells = student_view(graded.read_text(encoding="utf-8"))
            except (OSError, ValueError, LookupError, CourseError):
                mark.cause = "its graded notebook is missing or was changed"
                problem = f"{mark.student}, {mark.assignment}: {mark.cause}"
        folder = self.course.feedback(*place)
        page = feedback_page(self.outline, mark, cells)
        write_whole(folder / f"{self.outline.notebook}.html", encodable(page))
        if self.is_first:
            for name in EXCHANGE_FILES:
                given = self.course.submitted(*place) / name
                if given.is_file() and not given.is_symlink():
                    write_whole(folder / name, given.read_bytes())
        return problem


def page_files(course: Course, assignment: str, students: Collection[str] | None) -> list[PageFile]:
    """The pages of these students, or of all who handed in if ``students`` is None."""
    marks = read_marks(course, assignment)
    if students is not None:
        marks = [mark for mark in marks if mark.student in students]
    if not marks:
        return []
    notebooks = load_assignment(course, assignment).notebooks
    outlines = [Outline(book.name, title_of(book), exercises_in(book)) for book in notebooks]
    return [
        PageFile(course, mark, outline, is_first=outline is outlines[0])
        for mark in marks
        for outline in outlines
    ]


def write_all(pages: list[PageFile], jobs: int) -> Iterator[str]:
    """Write the pages in up to ``jobs`` processes, and yield what each ``write`` returns."""
    workers = min(jobs, len(pages) // _PAGES_WORTH_A_PROCESS)
    # A fork is safe only without threads, so not in a Jupyter server; a fresh process would spend
    # longer on imports than it saved.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    if workers < 2 or not can_fork:
        return map(PageFile.write, pages)
    pool = multiprocessing.get_context("fork").Pool(workers, _start_worker, [pages])

    def written() -> Iterator[str]:
        with pool:
            yield from pool.imap_unordered(_write_inherited, range(len(pages)), chunksize=10)

    return written()


_inherited: list[PageFile] = []  # filled only in a worker


def _start_worker(pages: list[PageFile]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C, the parent ends the pool
    _inherited.extend(pages)


def _write_inherited(number: int) -> str:
    return _inherited[number].write()
