"""Find what would give solutions or hidden tests to students, before anything is released."""

import glob
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from rapidfuzz import fuzz

from coursekit.core.errors import CourseError

_REGIONS = ("SOLUTION", "HIDDEN TESTS", "MARK SCHEME")
_MARKERS = [f"{edge} {region}" for edge in ("BEGIN", "END") for region in _REGIONS]
# Lines that were meant as markers. Prose, such as "Begin marking the outliers", fits none.
_MARKER_SHAPES = (
    # It is in capitals.
    re.compile(r"\W*(BEGIN|END)[ _]+(SOLUTION|HIDDEN|MARK)"),
    # It opens as a marker does, with # or =.
    re.compile(r"(?i)\s*[#=]\W*(begin|end)[ _]+(solution|hidden|mark(ing)?[ _]*sch|marks?\W*$)"),
    # No further word follows it.
    re.compile(r"(?i)\W*(begin|end)[ _]+(solutions?|hidden([ _]tests?)?|mark[ _]scheme)(?! *\w)"),
)
_NEARLY = (
    90  # per cent; a whole line of capitals this much like a marker is one with a slip of the hand
)


def refuse_leaking_cell(original: Any, released: Any) -> None:
    """Raise ValueError if a released cell still holds a marker, or a picture from its solution."""
    for line in released.source.split("\n"):
        if _is_marker(line):
            raise ValueError(f"a misspelt marker, {line.strip()[:60]!r}, would reach students")
    if released.source != original.source:
        for picture in released.get("attachments", {}):
            if f"attachment:{picture}" not in unquote(released.source):
                raise ValueError(f"its picture {picture} would reach students")


def _is_marker(line: str) -> bool:
    if any(shape.match(line) for shape in _MARKER_SHAPES):
        return True
    words = line.strip("#= \t")
    return any(fuzz.ratio(words, marker, score_cutoff=_NEARLY) for marker in _MARKERS)


def files_to_release(folder: Path, ignore: list[str]) -> list[Path]:
    """Return the files that go out with an assignment's notebooks, by nbgrader's rule.

    nbgrader's own `find_all_files` reads brackets in a folder's name as part of a pattern, and
    then ignores nothing.
    """
    found = []
    for parent, folders, files in os.walk(folder):
        ignored: set[str] = set()
        for pattern in [*ignore, "*.ipynb"]:
            ignored.update(glob.glob(pattern, root_dir=parent))
        folders[:] = [name for name in folders if name not in ignored]
        found += [Path(parent, name) for name in files if name not in ignored]
    return found


def refuse_leaking_files(folder: Path, ignore: list[str]) -> None:
    """Raise CourseError if a file with solutions, such as an editor's backup, would be released."""
    from nbgrader.utils import find_all_files

    paths = set(files_to_release(folder, ignore))
    if "[" not in str(folder):  # nbgrader's own button can then release it too
        paths.update(map(Path, find_all_files(str(folder), [*ignore, "*.ipynb"])))
    for path in sorted(paths):
        content = path.read_bytes()
        if any(f"BEGIN {region}".encode() in content for region in _REGIONS):
            raise CourseError(f"{path} would give students solutions. Move it out of source/.")
