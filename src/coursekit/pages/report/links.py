"""Addresses that lead from the report to the course's other files."""

import os
from pathlib import Path
from urllib.parse import quote

from coursekit.core.course import Course


def address_of(course: Course, path: Path) -> str:
    """The address of a file, relative to the report."""
    return quote(os.fsencode(os.path.relpath(path, course.root).replace(os.sep, "/")))
