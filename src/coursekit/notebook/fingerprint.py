"""Notice when something that an assignment's marks depend on has changed."""

import json
import re
from functools import lru_cache
from pathlib import Path, PurePosixPath

from coursekit.core.course import Course
from coursekit.core.errors import Ungradable
from coursekit.core.files import digest, file_digest, walk
from coursekit.notebook.cells import read_cells

_LABELS = ("grade_id", "grade", "solution", "locked", "task", "points")
_LISTS_FILES = re.compile(r"\b(r?glob|listdir|iterdir|scandir|walk)\(")


def assignment_digest(course: Course, assignment: str) -> str:
    """A digest of an assignment's code, its points, and the files that the code can depend on.

    Prose does not count, and neither does a data file in a shared folder that no code names.
    """
    parts, code = [], ""
    for name, path in _files_in(course.source(assignment)).items():
        if path.suffix == ".ipynb":
            graded_parts, sources = _without_prose(name, path.read_bytes())
            parts += [name, graded_parts]
            code += sources
        else:
            parts += [name, file_digest(path)]
            code += _code_in(path)
    shared = [_files_in(Path(folder)) for folder in course.folders.shared.values()]
    library = "".join(_code_in(path) for files in shared for path in files.values())
    for files in shared:
        for name, path in files.items():
            if path.suffix == ".py" or _is_named(PurePosixPath(name), code, library):
                parts += [name, file_digest(path)]
    return digest(parts)


def _files_in(folder: Path) -> dict[str, Path]:
    paths = [path for path in walk(folder) if path.stem.upper() != "README"]
    return {path.relative_to(folder).as_posix(): path for path in paths}


def _code_in(path: Path) -> str:
    return path.read_text("utf-8", errors="replace") + "\n" if path.suffix == ".py" else ""


@lru_cache(maxsize=32)
def _without_prose(name: str, content: bytes) -> tuple[str, str]:
    """All of a notebook that bears on marks, and its code alone. Outputs are in neither."""
    try:
        cells = read_cells(name, content)
    except Ungradable:
        return digest([content]), ""
    kept, code = [], ""
    for cell in cells:
        labels = {label: (cell.nbgrader or {}).get(label) for label in _LABELS}
        if cell.kind == "code":
            kept.append([labels, cell.kind, cell.source])
            code += cell.source + "\n"
        elif labels["grade"] or labels["solution"] or labels["task"]:
            kept.append([labels, cell.kind, ""])
    return json.dumps(kept), code


@lru_cache(maxsize=256)
def _is_named(file: PurePosixPath, code: str, library: str) -> bool:
    """Whether code may read a data file. Code that lists a folder may read any."""
    if _LISTS_FILES.search(code):
        return True
    for word in [*file.parent.parts, file.stem]:
        # The name stands at an end of a string or of a step in a path, and not within a sentence.
        if re.search(rf"""["'/\\]{re.escape(word)}["'/\\.]""", code):
            return True
    # A name may also be put together, as in f"weather_{year}.csv".
    beginnings = re.findall(r"""["'/]([\w-]{3,})(?:\{|%[sd]|["'] *\+)""", code)
    if any(file.stem.startswith(beginning) for beginning in beginnings):
        return True
    return file.name in library or f'("{file.stem}")' in library or f"('{file.stem}')" in library
