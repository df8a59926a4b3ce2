"""Render the lessons that the report links, since a browser shows a notebook's file as JSON."""

import os
import re
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat
from markupsafe import Markup

from coursekit.core.course import Course
from coursekit.core.files import encodable, write_whole
from coursekit.notebook.heading import heading_of
from coursekit.pages import cell_html
from coursekit.pages.exercises import Exercise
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
                file, _, heading = link.partition("#")
                lesson = Path(os.path.normpath(course.source(assignment.name) / unquote(file)))
                if lesson not in pages:
                    pages[lesson] = _page_of(course, lesson)
                if pages[lesson]:
                    addresses[exercise] = f"{pages[lesson]}#{quote(unquote(heading))}"
    return addresses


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
    # Named after its whole path, since two folders may each hold a lesson.ipynb.
    parts = file.with_suffix(".html").parts
    path = course.root / FOLDER / "-".join(part for part in parts if part != "..")
    write_whole(path, encodable(page))
    return address_of(course, path)


def _with_anchors(html: Markup) -> Markup:
    """Give each heading the id that Jupyter gives it: its text, with hyphens for spaces."""

    def anchored(heading: re.Match[str]) -> str:
        anchor = Markup(heading[2]).striptags().replace(" ", "-")
        return Markup('<{} id="{}">{}').format(heading[1], anchor, Markup(heading[2]))

    return Markup(_HEADING.sub(anchored, str(html)))
