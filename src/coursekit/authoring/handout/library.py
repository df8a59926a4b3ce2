"""The students' library and the data sets, as they go into a handout."""

import re
import tomllib
from importlib.util import find_spec
from pathlib import Path

from coursekit.authoring.handout.contents import Contents
from coursekit.core.course import Course
from coursekit.core.files import read_tree
from coursekit.lms.plain_csv import is_plain_csv
from coursekit.lms.read_sheet import is_sheet

STARTER = Path(__file__).parents[2] / "starter"
_GRADER_ONLY = {"warm.py"}


def package_folder() -> Path:
    """Find the package that the starter installs for students."""
    name = tomllib.loads((STARTER / "pyproject.toml").read_text("utf-8"))["project"]["name"]
    spec = find_spec(name)
    assert spec and spec.origin, "it is installed together with coursekit"
    return Path(spec.origin).parent


def library_code() -> dict[str, bytes]:
    """Read the library's modules, by file name. These are the ones that grading uses."""
    paths = sorted(package_folder().glob("*.py"))
    return {path.name: path.read_bytes() for path in paths if path.name not in _GRADER_ONLY}


def data_files(course: Course, contents: Contents) -> dict[str, bytes]:
    """Choose the files of the handout's data/, by their paths within it.

    They are the class's CSV files and README, and any other file that a notebook names. As in
    grading, the package's own data fills in for what the class lacks.
    """
    installed, folder = _installed_data(), course.root / "data"
    if not folder.is_dir():
        return installed
    cells = [cell for notebook in contents.notebooks.values() for cell in notebook.cells]
    text = "\n".join(cell.source for cell in cells)
    chosen = {
        name: content
        for name, content in installed.items()
        if name == "README.md" or is_named(name, text)
    }
    for name, content in read_tree(folder).items():
        is_table = name.endswith(".csv")
        if is_table and content != installed.get(name) and _holds_marks(folder / name):
            reason = "a table of students or marks; move it out of data/, which their code can read"
            contents.left_out.add(f"data/{name}", reason)
        elif is_table or name == "README.md" or is_named(name, text):
            chosen[name] = content
        else:
            contents.left_out.add(f"data/{name}", "no CSV file, and no notebook names it")
    return chosen


def is_named(file: str, text: str) -> bool:
    """Say whether text names a data file, in full or, for a CSV file, as "NAME" in quotes."""
    quoted = f"[\"']{re.escape(file.removesuffix('.csv'))}[\"']"
    return file in text or bool(re.search(quoted, text))


def _installed_data() -> dict[str, bytes]:
    package = package_folder()
    # A wheel carries the data inside the package. A checkout keeps it at its top.
    inside = package / "data"
    return read_tree(inside if inside.is_dir() else package.parents[1] / "data")


def _holds_marks(path: Path) -> bool:
    return is_plain_csv(path) or is_sheet(path)
