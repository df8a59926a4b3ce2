"""Keep the pages in feedback/ up to date.

Each page carries a stamp: a digest of all that it was made from. Whatever links or sends a page
refreshes it first, which rewrites it only if that stamp has changed.
"""

import multiprocessing
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path

from coursekit.core.course import VERSION, Course
from coursekit.core.files import (
    EXCHANGE_FILES,
    digest,
    encodable,
    read_tree,
    tree_digest,
    write_whole,
)
from coursekit.core.machine import can_fork, ignore_interrupts
from coursekit.gradebook.mark import Mark
from coursekit.notebook.blueprint import Assignment
from coursekit.pages.feedback.content import Outline, Unreadable, outlines_of, read_feedback
from coursekit.pages.feedback.page import feedback_page, ungraded_page

# Wraps the items of some long work, given how many there are, so that a command can show progress.
Progress = Callable[[Iterable[int], int], Iterable[int]]
_PAGES_WORTH_A_PROCESS = 40
_STAMP = re.compile(rb'<meta name="stamp" content="(\w+)">')
_REVEALED = "revealed_"  # begins the stamp of a page that shows hidden cases


@dataclass
class PageFile:
    """The file that holds one student's feedback on one notebook."""

    course: Course
    mark: Mark
    outline: Outline
    reveal: bool | None  # whether to show hidden cases; None keeps to what the file does now
    path: Path
    stamp: str = ""  # the stamp that it should have, once it has been looked at
    is_broken: bool = False  # whether its graded notebook turned out to be unreadable

    @property
    def shows_mark(self) -> bool:
        """Whether the refreshed page shows a mark, and so may be linked or sent."""
        return self.mark.handed_in and self.mark.score is not None and not self.is_broken


def refresh_pages(
    course: Course, assignment: Assignment, marks: Iterable[Mark]
) -> dict[str, list[Path]]:
    """Bring these marks' pages up to date, and return those that show a mark, by student.

    It prints nothing, takes no lock and starts no process. Pages that `--reveal` made stay so.
    """
    pages = page_files(course, assignment, marks)
    refresh(pages)
    return current_paths(pages)


def page_files(
    course: Course, assignment: Assignment, marks: Iterable[Mark], reveal: bool | None = None
) -> list[PageFile]:
    """One page for each notebook of each mark. Nothing is read or written yet."""
    outlines = outlines_of(assignment)
    pages = []
    for mark in marks:
        folder = course.feedback(assignment.name, mark.student)
        for outline in outlines:
            path = folder / f"{outline.notebook}.html"
            pages.append(PageFile(course, mark, outline, reveal, path))
    return pages


def current_paths(pages: list[PageFile]) -> dict[str, list[Path]]:
    """The refreshed pages of one assignment that show a mark, by student."""
    found: dict[str, list[Path]] = {}
    for page in pages:
        if page.shows_mark:
            found.setdefault(page.mark.student, []).append(page.path)
    return found


def refresh(pages: list[PageFile], jobs: int = 1, show_progress: Progress | None = None) -> None:
    """Rewrite the pages that are out of date, in up to ``jobs`` processes."""
    # Before anything is graded, and where nothing was handed in, only an older page is replaced.
    any_graded = any(page.shows_mark for page in pages)
    pages = [page for page in pages if (any_graded and page.mark.handed_in) or page.path.exists()]
    stale = [page for page in pages if not _is_current(page)]
    workers = min(jobs, len(stale) // _PAGES_WORTH_A_PROCESS)

    def follow(outcomes: Iterable[int]) -> None:
        watched = show_progress(outcomes, len(stale)) if show_progress else outcomes
        for is_whole, page in zip(watched, stale, strict=True):
            page.is_broken = not is_whole

    # A process that is not forked would spend longer on imports than it saved.
    if workers > 1 and can_fork():
        with multiprocessing.get_context("fork").Pool(workers, _start_worker, [stale]) as pool:
            follow(pool.imap(_write_inherited, range(len(stale)), chunksize=10))
    else:
        follow(map(_write, stale))


def _is_current(page: PageFile) -> bool:
    """Work out the stamp that a page should have, and say whether its file has it."""
    found = _stamp_in(page.path)
    if page.reveal is None:
        page.reveal = found.startswith(_REVEALED)
    mark = page.mark
    facts = [repr(getattr(mark, field.name)) for field in fields(mark)]
    graded = page.outline.graded_path(page.course, mark)
    if graded.is_file():
        status = graded.stat()
        facts.append(f"{status.st_size} {status.st_mtime_ns}")
    prefix = _REVEALED if page.reveal else ""
    page.stamp = prefix + digest([_program_digest(), page.outline.digest, *facts])
    return found == page.stamp


def _stamp_in(path: Path) -> str:
    try:
        with path.open("rb") as file:
            found = _STAMP.search(file.read(1000))
    except FileNotFoundError:
        return ""
    return found[1].decode() if found else ""


@cache
def _program_digest() -> str:
    """A page is also out of date when the code or the templates that made it have changed."""
    return VERSION + tree_digest(read_tree(Path(__file__).parents[1]))


def _write(page: PageFile) -> bool:
    """Write a page. Return False if it has no mark because its graded notebook is unreadable."""
    mark = replace(page.mark)  # a copy, so that the parsed record does not stay in memory
    is_whole = True
    if not page.shows_mark:
        html = ungraded_page(page.outline, mark, mark.cause, page.stamp)
    else:
        try:
            feedback = read_feedback(page.course, page.outline, mark, bool(page.reveal))
            html = feedback_page(feedback, page.stamp)
        except Unreadable as cause:
            # With no stamp, the page is tried again each time.
            html, is_whole = ungraded_page(page.outline, mark, str(cause), ""), False
    # The page comes last, since its stamp says that all is done.
    for name in EXCHANGE_FILES if page.outline.is_first else ():
        given = page.course.submitted(mark.assignment, mark.student) / name
        if given.is_file() and not given.is_symlink():
            write_whole(page.path.with_name(name), given.read_bytes())
    write_whole(page.path, encodable(html))
    return is_whole


_inherited: list[PageFile] = []  # filled only in a worker


def _start_worker(pages: list[PageFile]) -> None:
    ignore_interrupts()
    _inherited.extend(pages)


def _write_inherited(number: int) -> bool:
    return _write(_inherited[number])
