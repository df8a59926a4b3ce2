"""`course handout`: a zip of all that a student needs, and no stray file."""

import posixpath
import re
import time
import tomllib
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import nbformat
from nbgrader.utils import ignore_patterns

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import read_tree, walk, write_whole
from coursekit.core.terminal import say
from coursekit.notebook.blueprint import load_assignment

_STARTER = Path(__file__).parents[1] / "starter"
_LINK = re.compile(r"""(?:\]\(|\b(?:src|href)=["'])([^\s#)"']+)""")
Files = dict[str, bytes]


def write_handout(course: Course, archive: Path) -> None:
    """Write the zip file ``archive``, and say what it holds and what was left out."""
    if archive.suffix.lower() != ".zip" or archive.is_dir():
        raise CourseError(f"{archive} is not the name of a zip file. Try handout.zip.")
    names = course.assignments()
    files = {"README.md": (course.root / "docs" / "students.md").read_bytes()}
    for name in names:
        files |= _released(course, name)
    lessons, strays = _lessons(course, files)
    package, data_folder = _library_folders()
    described = (data_folder / "README.md").read_text("utf-8")
    present = sorted(path.stem for path in data_folder.glob("*.csv"))
    data = [name for name in present if f"`{name}`" in described]
    files |= lessons | _library(package, data_folder, data) | read_tree(_STARTER)
    write_whole(archive, _zipped(course.directory.course_id or archive.stem, files))

    say(f"Wrote {archive} ({archive.stat().st_size / 1e6:.1f} MB). Students start at README.md.")
    say(f"  Lessons: {', '.join(name.removeprefix('notebooks/') for name in sorted(lessons))}")
    say(f"  Assignments: {', '.join(names)}")
    say(f"  Data: {', '.join(data)}")
    for name in sorted({*present} - {*data}):
        say(f"Left out data/{name}.csv: data/README.md does not mention `{name}`.")
    for name in strays:
        say(f"Left out {name}: no assignment has its name, and nothing in the handout links to it.")


def _released(course: Course, name: str) -> Files:
    """What `course release` would write now. release/ may be stale, or hold a solved copy."""
    assignment = load_assignment(course, name)
    files = assignment.support | {
        f"{book.name}.ipynb": f"{nbformat.writes(book.released)}\n".encode()
        for book in assignment.notebooks
    }
    rules = course.directory
    ignored = ignore_patterns(rules.ignore, rules.include, rules.max_file_size)

    def is_ignored(path: PurePosixPath) -> bool:
        steps = (path, *path.parents[:-1])
        return any(ignored(course.source(name) / step.parent, [step.name]) for step in steps)

    return {f"release/{name}/{p}": files[p] for p in files if not is_ignored(PurePosixPath(p))}


def _lessons(course: Course, pages: Files) -> tuple[Files, list[str]]:
    """Each assignment's lesson and whatever is linked in notebooks/; then the rest, by name."""
    folder = course.root / "notebooks"
    present = walk(folder) if folder.is_dir() else ()
    rest = {path.relative_to(course.root).as_posix(): path for path in present}
    wanted = [f"notebooks/{name}.ipynb" for name in course.assignments()]
    wanted += [link for name, content in pages.items() for link in _links(name, content)]
    lessons = {}
    while wanted:
        name = wanted.pop()
        if path := rest.pop(name, None):
            lessons[name] = path.read_bytes()
            if any("nbgrader" in cell.metadata for cell in _cells(name, lessons[name])):
                raise CourseError(
                    f"{path} has an assignment's cells, so it may hold answers. Restore the lesson."
                )
            wanted += _links(name, lessons[name])
    return lessons, list(rest)


def _cells(name: str, content: bytes) -> list[Any]:
    if not name.endswith(".ipynb"):
        return []
    try:
        return list(nbformat.reads(content.decode(), as_version=4).cells)
    except Exception as error:
        raise CourseError(f"{name} cannot be read as a notebook.") from error


def _links(name: str, content: bytes) -> list[str]:
    """Where a notebook's text links to, from the top of the course."""
    text = "\n".join(cell.source for cell in _cells(name, content) if cell.cell_type == "markdown")
    return [posixpath.normpath(f"{name}/../{unquote(link)}") for link in _LINK.findall(text)]


def _library_folders() -> tuple[Path, Path]:
    """Where the package that the starter installs for students is, and where its data is."""
    name = tomllib.loads((_STARTER / "pyproject.toml").read_text("utf-8"))["project"]["name"]
    spec = find_spec(name)
    assert spec and spec.origin, "it is installed together with coursekit"
    package = Path(spec.origin).parent
    # A wheel carries the data inside the package. A checkout keeps it at its top.
    return package, package / "data" if (package / "data").is_dir() else package.parents[1] / "data"


def _library(package: Path, data_folder: Path, data_sets: list[str]) -> Files:
    """The library and the data that grading uses, whatever copies the course folder has."""
    code = [path for path in package.glob("*.py") if path.name != "warm.py"]
    data = ["README.md", *(f"{name}.csv" for name in data_sets)]
    files = {f"src/{package.name}/{path.name}": path.read_bytes() for path in code}
    return files | {f"data/{name}": (data_folder / name).read_bytes() for name in data}


def _zipped(folder: str, files: Files) -> bytes:
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for name in sorted(files):
            entry = ZipInfo(f"{folder}/{name}", time.localtime()[:6])
            entry.external_attr = 0o100644 << 16  # a plain file that anyone may read
            archive.writestr(entry, files[name], ZIP_DEFLATED)
    return content.getvalue()
