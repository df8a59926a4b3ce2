"""`course init`: lay out a class folder. The wheel's build hook packs the same files."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from coursekit.core.errors import CourseError
from coursekit.core.files import walk

_PACKAGE = Path(__file__).resolve().parents[1]
_README = Path(__file__).with_name("class_readme.md")
_CONFIG = "nbgrader_config.py"
_PARTS = (
    ".gitignore",
    "CHANGELOG.md",
    _CONFIG,
    "nbgrader_config.json",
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


def installed_course() -> Path:
    """The folder of the course that was installed with this program."""
    packed = _PACKAGE / "template"
    return packed if packed.is_dir() else _PACKAGE.parents[1]


def init_course(folder: Path) -> None:
    """Copy the installed course into ``folder``, which must be new or empty."""
    root = installed_course()
    _copy(root, list(course_files(root)), folder)


def copy_class(folder: Path, original: Path) -> None:
    """Copy the class in ``original`` into ``folder``, with its edits and without its students."""
    # Imported here, as `course init` and the build hook otherwise need no nbgrader.
    from coursekit.core.course import Course

    course = Course.open(original)
    paths = set(course_files(course.root))
    for name in course.assignments():
        paths.update(walk(course.source(name)))
    for shared in course.folders.shared.values():
        paths.update(path for path in walk(Path(shared)) if path.is_relative_to(course.root))
    _copy(course.root, sorted(paths), folder)

    copy = Course.open(folder)
    in_common = set(copy.folders.private) & set(course.folders.private)
    if in_common:
        raise CourseError(
            f"The course is in {folder}, but its settings still point to {min(in_common)}, so the "
            f"two classes would mix. Change that path in {folder / _CONFIG} before you use it."
        )


def _copy(root: Path, paths: list[Path], folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CourseError(f"{folder} exists and is not an empty folder. Choose a new one.")
    for path in paths:
        copy = folder / path.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    shutil.copyfile(_README, folder / "README.md")
