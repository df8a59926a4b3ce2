"""Gather the notebooks that go to students, with the files that they link to."""

from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import nbformat
from nbformat import NotebookNode
from nbgrader.utils import ignore_patterns

from coursekit.authoring.links import links_in, read_notebook, unlink
from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import walk
from coursekit.lms.remarks import Remarks
from coursekit.notebook.blueprint import load_assignment


@dataclass
class Contents:
    """What goes into a handout. Paths start at the top of the course."""

    notebooks: dict[str, NotebookNode] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)  # all that is no notebook
    left_out: Remarks = field(default_factory=Remarks)


def gather(course: Course, modules: list[str]) -> Contents:
    """Gather these modules' assignments and lessons."""
    contents = Contents()
    for name in modules:
        _add_assignment(course, name, contents)
    _add_lessons(course, modules, contents)
    return contents


def notebook_bytes(notebook: NotebookNode) -> bytes:
    """Write a notebook as Jupyter would save it."""
    return f"{nbformat.writes(notebook)}\n".encode()


def _add_assignment(course: Course, name: str, contents: Contents) -> None:
    """Add what `course release` would write now. release/ may be stale, or hold a solved copy."""
    assignment = load_assignment(course, name)
    rules = course.directory
    ignored = ignore_patterns(rules.ignore, rules.include, rules.max_file_size)

    def is_ignored(file: str) -> bool:
        path = PurePosixPath(file)
        steps = (path, *path.parents[:-1])
        return any(ignored(course.source(name) / step.parent, [step.name]) for step in steps)

    for file, content in assignment.support.items():
        if not is_ignored(file):
            contents.files[f"release/{name}/{file}"] = content
    for blueprint in assignment.notebooks:
        file = f"{blueprint.name}.ipynb"
        if not is_ignored(file):
            contents.notebooks[f"release/{name}/{file}"] = nbformat.from_dict(blueprint.released)


def _add_lessons(course: Course, modules: list[str], contents: Contents) -> None:
    """Add each module's lesson, and whatever in notebooks/ is linked from the handout."""
    folder = course.root / "notebooks"
    present = walk(folder) if folder.is_dir() else ()
    rest = {path.relative_to(course.root).as_posix(): path for path in present}
    assignments = course.assignments()
    # A lesson links to the next one, which must wait for its own week.
    later = {f"notebooks/{name}.ipynb" for name in assignments if name not in modules}
    wanted = [f"notebooks/{name}.ipynb" for name in modules]
    for name, notebook in contents.notebooks.items():
        wanted += links_in(name, notebook)
    lessons, gone = {}, set()
    while wanted:
        name = wanted.pop()
        if name in later:
            continue
        path = rest.pop(name, None)
        if path is None:
            if not (course.root / name).exists() and name.startswith("notebooks/"):
                gone.add(name)
        elif path.suffix != ".ipynb":
            contents.files[name] = path.read_bytes()
        else:
            lesson = _read_lesson(name, path)
            links = links_in(name, lesson)
            is_a_module_s = any(link.startswith(f"release/{path.stem}/") for link in links)
            if is_a_module_s and path.stem not in assignments:
                contents.left_out.add(name, "the lesson of an assignment that is not in source/")
                gone.add(name)
            else:
                lessons[name] = lesson
                wanted += links
    for name, lesson in lessons.items():
        unlink(name, lesson, {path for path in gone if path.endswith(".ipynb")})
    contents.notebooks |= lessons
    if set(modules) == set(assignments):
        for name in rest:
            reason = "no assignment has its name, and nothing in the handout links to it"
            contents.left_out.add(name, reason)


def _read_lesson(name: str, path: Path) -> NotebookNode:
    """Read a lesson without its outputs, which would answer each question before it is asked."""
    lesson = read_notebook(name, path.read_bytes())
    if any("nbgrader" in cell.metadata for cell in lesson.cells):
        raise CourseError(
            f"{path} has an assignment's cells, so it may hold answers. Restore the lesson."
        )
    lesson.metadata.pop("widgets", None)
    for cell in lesson.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return lesson
