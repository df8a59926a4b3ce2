"""Lay out a fresh copy of the course. The wheel's build hook packs the same files."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from coursekit.core.errors import CourseError
from coursekit.core.files import walk

_PACKAGE = Path(__file__).resolve().parents[1]
_PARTS = (
    ".gitignore",
    "README.md",
    "CHANGELOG.md",
    "nbgrader_config.py",
    "data",
    "docs",
    "notebooks",
    "release",
    "source",
    "tests/answers",
)


def course_files(root: Path) -> Iterator[Path]:
    """List the files below ``root`` that make up the course. None is a student's."""
    for path in (root / part for part in _PARTS):
        if path.is_dir():
            yield from walk(path)
        elif path.exists():
            yield path


def init_course(folder: Path) -> None:
    """Copy the installed course into ``folder``, which must be new or empty."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CourseError(f"{folder} exists and is not an empty folder. Choose a new one.")
    packed = _PACKAGE / "template"
    root = packed if packed.is_dir() else _PACKAGE.parents[1]
    for path in list(course_files(root)):
        copy = folder / path.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
