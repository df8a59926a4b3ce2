"""Render the lessons that the report links, since a browser shows a notebook's file as JSON."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat
from markupsafe import Markup

from coursekit.core.course import Course
from coursekit.core.files import encodable, write_whole
from coursekit.notebook.blueprint import Assignment
from coursekit.notebook.heading import heading_of
from coursekit.pages import cell_html
from coursekit.pages.exercises import Exercise, exercises_in
from coursekit.pages.layout import render
from coursekit.pages.report.class_marks import AssignmentMarks
from coursekit.pages.report.links import address_of

FOLDER = "report-lessons"
_HEADING = re.compile(r"<(h[1-6])>(.*?</\1>)")


def write_lessons(course: Course, assignments: list[AssignmentMarks]) -> dict[Exercise, str]:
    """Write a page for each lesson that an exercise names, and return each exercise's address.

    An exercise gets none if its link leads to nothing that can be shown.
    """
    pages: dict[Path, str] = {}
    addresses = {}
    for assignment in assignments:
        for exercise in assignment.exercises:
            link = exercise.revisit[1] if exercise.revisit else ""
            if link.startswith(("https://", "http://")):
                addresses[exercise] = link
            elif link:
                lesson, heading = _target(course, assignment.name, link)
                if lesson not in pages:
                    pages[lesson] = _page_of(course, lesson)
                if pages[lesson]:
                    addresses[exercise] = f"{pages[lesson]}#{quote(unquote(heading))}"
    return addresses


def refresh_lesson(course: Course, assignments: Iterable[Assignment], path: Path) -> bool:
    """Write the page at this path anew, if it shows a lesson that these assignments name."""
    lessons = {
        _target(course, assignment.name, exercise.revisit[1])[0]
        for assignment in assignments
        for notebook in assignment.notebooks
        for exercise in exercises_in(notebook)
        if exercise.revisit
    }
    notebooks = [lesson for lesson in sorted(lessons) if lesson.suffix == ".ipynb"]
    return any(
        _path_of(course, lesson) == path and _page_of(course, lesson) for lesson in notebooks
    )


def _target(course: Course, assignment: str, link: str) -> tuple[Path, str]:
    """The file and the heading that a link in an assignment leads to."""
    file, _, heading = link.partition("#")
    return Path(os.path.normpath(course.source(assignment) / unquote(file))), heading


def _path_of(course: Course, lesson: Path) -> Path:
    """A lesson's page is named after its whole path, since two folders may share a file name."""
    parts = Path(os.path.relpath(lesson, course.root)).with_suffix(".html").parts
    return course.root / FOLDER / "-".join(part for part in parts if part != "..")


def _page_of(course: Course, lesson: Path) -> str:
    """Render a lesson if it is a notebook, and return the address to link, or ""."""
    if not lesson.is_file():
        return ""
    if lesson.suffix != ".ipynb":
        return address_of(course, lesson)
    try:
        cells = nbformat.read(lesson, as_version=4).cells
    except (ValueError, nbformat.ValidationError):
        return ""
    title = heading_of(cell.source for cell in cells if cell.cell_type == "markdown")
    file = Path(os.path.relpath(lesson, course.root))
    page = render(
        "report/lesson.html",
        title=title or lesson.stem,
        file=file,
        cells=cells,
        show=cell_html,
        with_anchors=_with_anchors,
    )
    path = _path_of(course, lesson)
    write_whole(path, encodable(page))
    return address_of(course, path)


def _with_anchors(html: Markup) -> Markup:
    """Give each heading the id that Jupyter gives it: its text, with hyphens for spaces."""

    def anchored(heading: re.Match[str]) -> str:
        anchor = Markup(heading[2]).striptags().replace(" ", "-")
        return Markup('<{} id="{}">{}').format(heading[1], anchor, Markup(heading[2]))

    return Markup(_HEADING.sub(anchored, str(html)))
