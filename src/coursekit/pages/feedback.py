"""Each student's feedback: one page for each notebook, to read offline."""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter
from typing import Any

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import EXCHANGE_FILES, write_whole
from coursekit.core.machine import cores
from coursekit.core.terminal import progress, say
from coursekit.gradebook.reader import Mark, read_marks
from coursekit.grading.graded_notebook import student_view
from coursekit.notebook.blueprint import load_assignment
from coursekit.pages import cells
from coursekit.pages.exercises import Exercise, exercises_in, title_of
from coursekit.pages.layout import counted, render

_PAGES_WORTH_A_PROCESS = 40


@dataclass(frozen=True)
class _Page:
    course: Course
    mark: Mark
    notebook: str
    title: str
    exercises: list[Exercise]
    is_first: bool  # of the assignment's notebooks, which share a folder

    def write(self) -> str:
        """Returns a problem, if a graded notebook cannot be shown."""
        mark, sections, problem = replace(self.mark), [], ""  # a copy, to drop its parsed record
        place = mark.assignment, mark.student
        if not mark.cause:
            graded = self.course.autograded(*place) / f"{self.notebook}.ipynb"
            try:
                sections = self._sections(student_view(graded.read_text(encoding="utf-8")))
            except (OSError, ValueError, LookupError, CourseError):
                mark.cause = "its graded notebook is missing or was changed"
                problem = f"{mark.student}, {mark.assignment}: {mark.cause}"
        folder = self.course.feedback(*place)
        values = {"title": self.title, "notebook": self.notebook, "sections": sections}
        page = render("feedback.html", mark=mark, show=cells, **values)
        write_whole(folder / f"{self.notebook}.html", page)
        for name in EXCHANGE_FILES if self.is_first else ():
            if (given := self.course.submitted(*place) / name).is_file() and not given.is_symlink():
                write_whole(folder / name, given.read_bytes())
        return problem

    def _sections(self, view: list[dict[str, Any]]) -> list[tuple[Exercise, list[dict[str, Any]]]]:
        owners = {name: exercise for exercise in self.exercises for name in exercise.cells}
        sections = []
        for title, run in groupby(view, itemgetter("title")):
            group = list(run)
            known = (owners[cell["grade_id"]] for cell in group if cell["grade_id"] in owners)
            sections.append((next(known, Exercise(self.notebook, title)), group))
        return sections


def write_feedback(
    course: Course,
    assignments: Sequence[str],
    *,
    jobs: int | None = None,
    students: Collection[str] | None = None,
) -> None:
    """Write every page afresh. Ungraded work gets one that says so, in place of any older one."""
    pages = [page for name in assignments for page in _pages(course, name, students)]
    graded = sum(not page.mark.cause for page in pages)
    if not graded:
        for page in pages:
            if course.feedback(page.mark.assignment, page.mark.student).is_dir():
                page.write()
        raise CourseError("Nothing is graded, so there is no feedback. Run `course grade` first.")

    problems = list(filter(None, _write_all(pages, jobs or cores())))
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


def _pages(course: Course, name: str, students: Collection[str] | None) -> list[_Page]:
    marks = [m for m in read_marks(course, name) if students is None or m.student in students]
    notebooks = load_assignment(course, name).notebooks if marks else ()
    outlines = [(book.name, title_of(book), exercises_in(book)) for book in notebooks]
    return [
        _Page(course, mark, *outline, is_first=number == 0)
        for mark in marks
        for number, outline in enumerate(outlines)
    ]


_inherited: list[_Page] = []  # in a worker only


def _write_inherited(number: int) -> str:
    return _inherited[number].write()


def _write_all(pages: list[_Page], jobs: int) -> Iterator[str]:
    workers = min(jobs, len(pages) // _PAGES_WORTH_A_PROCESS)
    # A fork is safe only without threads, so not in a Jupyter server; a fresh process would spend
    # longer on imports than it saved.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    if workers < 2 or not can_fork:
        yield from progress(map(_Page.write, pages), len(pages), "Writing feedback")
        return
    with multiprocessing.get_context("fork").Pool(workers, _start_worker, [pages]) as pool:
        written = pool.imap_unordered(_write_inherited, range(len(pages)), chunksize=10)
        yield from progress(written, len(pages), "Writing feedback")


def _start_worker(pages: list[_Page]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C, the parent ends the pool
    _inherited.extend(pages)
