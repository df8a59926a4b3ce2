"""Addresses that lead from the report to the course's other files."""

import os
from pathlib import Path
from urllib.parse import quote, urljoin

from coursekit.core.course import Course


def address_of(course: Course, path: Path) -> str:
    """The address of a file, relative to the report."""
    relative = Path(os.path.relpath(path, course.root))
    return quote(os.fsencode(relative.as_posix()))


def lesson_address(course: Course, assignment: str, link: str) -> str:
    """Where a Revisit link in an assignment's source leads, relative to the report."""
    return urljoin(address_of(course, course.source(assignment)) + "/", link)
