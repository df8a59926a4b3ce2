"""The instructor's notebooks as plain data: the only authority on tests and points."""

import ast
import logging
import re
import shlex
from bisect import bisect_left
from contextlib import chdir
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from coursekit.core.errors import CourseError
from coursekit.core.files import read_tree
from coursekit.notebook.code import as_python, changed_in_place, modules_imported, names_in, parse
from coursekit.notebook.leaks import refuse_leaking_cell, refuse_leaking_files
from coursekit.notebook.release_steps import in_order
from coursekit.notebook.testcell import TestCell, split_test

if TYPE_CHECKING:
    from coursekit.core.course import Course

# "open" is code that is released unlocked and ungraded, so the student's version counts.
Role = Literal["text", "task", "setup", "open", "answer", "written", "test"]
_SOLUTION_MARKER = re.compile(r"^.*(BEGIN|END) SOLUTION.*\n?", re.MULTILINE)
_REVISIT = re.compile(r"^Revisit: \[(.+?)\]\((\S+)\)", re.MULTILINE)


@dataclass(frozen=True)
class Slot:
    """One of the instructor's cells."""

    role: Role
    cell: dict[str, Any]  # as graded: hidden tests in, solutions out
    released: str  # its source as the student got it
    original: str  # its source as the instructor wrote it
    title: str  # the heading above it
    revisit: tuple[str, str] | None  # that exercise's link to a lesson: text and address
    test: TestCell | None = None

    @cached_property
    def solution(self) -> str:
        """The original source, less the solution markers."""
        return _SOLUTION_MARKER.sub("", self.original).rstrip()

    @property
    def name(self) -> str:
        """The cell's nbgrader id, or "" if it has none."""
        return str(self.cell["metadata"].get("nbgrader", {}).get("grade_id", ""))

    @property
    def points(self) -> float | None:
        """What the cell is worth, or None if it is not graded."""
        metadata = self.cell["metadata"].get("nbgrader", {})
        return float(metadata["points"]) if metadata.get("grade") or metadata.get("task") else None

    @property
    def is_code(self) -> bool:
        """Whether it is a code cell."""
        return bool(self.cell["cell_type"] == "code")

    @property
    def is_answer(self) -> bool:
        """Whether the student is asked to fill it in, with code or with prose."""
        return self.role in ("answer", "written")

    @property
    def is_editable(self) -> bool:
        """Whether the student's version of it is the one that is graded."""
        return self.is_answer or self.role == "open"


@dataclass(frozen=True)
class Blueprint:
    """One of the instructor's notebooks, with all that grading needs to know about it."""

    name: str  # its file name, without .ipynb
    metadata: dict[str, Any]
    slots: tuple[Slot, ...]
    released: dict[str, Any]  # the whole notebook, as students get it
    answer_names: frozenset[str]  # what tests must take from the student

    @property
    def is_judged(self) -> bool:
        """Whether any test has a top-level `with check(...)`. If not, it runs the plain way."""
        return any(slot.test and _has_check(slot.cell["source"]) for slot in self.slots)


@dataclass(frozen=True)
class Assignment:
    """A folder of source/: its notebooks, and the files that are released with them."""

    name: str
    notebooks: tuple[Blueprint, ...]
    support: dict[str, bytes] = field(default_factory=dict)  # files released with the notebooks
    modules: tuple[str, ...] = ()  # worth importing before kernels are forked


def load_assignment(course: "Course", name: str) -> Assignment:
    """Read an assignment from source/, and release it in memory. Nothing is written.

    Raises CourseError, with the file and the cause, if it is not fit to be given to students.
    """
    folder = course.source(name)
    notebooks = tuple(_blueprint(course, name, path) for path in course.notebooks(name))
    _refuse_copies(folder, notebooks)
    refuse_leaking_files(folder, course.directory.ignore)
    support = {
        path: data for path, data in read_tree(folder).items() if not path.endswith(".ipynb")
    }
    code = [slot.cell["source"] for book in notebooks for slot in book.slots if slot.is_code]
    modules = dict.fromkeys(module for source in code for module in modules_imported(source))
    return Assignment(name, notebooks, support, tuple(modules))


def _refuse_copies(folder: Path, notebooks: tuple[Blueprint, ...]) -> None:
    """A second copy of a notebook would double the marks."""
    for one, other in combinations(notebooks, 2):
        shared = _graded_cells(one) & _graded_cells(other)
        if 2 * len(shared) > len(_graded_cells(one)):
            raise CourseError(
                f"{one.name}.ipynb and {other.name}.ipynb in {folder} have the same tests, which "
                "would count twice. Move the copy out of source/."
            )


def _graded_cells(blueprint: Blueprint) -> set[tuple[str, str]]:
    return {(slot.name, slot.released) for slot in blueprint.slots if slot.points}


def _has_check(source: str) -> bool:
    tree = parse(as_python(source))
    for statement in tree.body if tree else []:
        match statement:
            case ast.With(items=[ast.withitem(ast.Call(ast.Name("check"))), *_]):
                return True
    return False


def _blueprint(course: "Course", assignment: str, path: Path) -> Blueprint:
    import nbformat

    try:
        notebook = nbformat.read(path, as_version=4)
    except Exception as error:
        raise CourseError(f"{path} cannot be released: {_first_line(error)}") from error
    try:
        return _build(course, assignment, path, deepcopy(notebook))
    except Exception as error:
        fault = _find_fault(course, assignment, path, notebook, error)
        raise CourseError(f"{path} cannot be released: {fault}") from error


def _build(course: "Course", assignment: str, path: Path, notebook: Any) -> Blueprint:
    solved, full, released = _stages(course, assignment, path, notebook)
    slots = _slots(solved, full, released)
    return Blueprint(path.stem, full.metadata, slots, released, _answer_names(slots))


def _find_fault(
    course: "Course", assignment: str, path: Path, notebook: Any, error: Exception
) -> str:
    """Say what is wrong, and where. nbgrader names no cell, so ever shorter openings are tried."""
    errors = {len(notebook.cells): error}

    def fails(length: int) -> bool:
        opening = deepcopy(notebook)
        del opening.cells[length:]
        try:
            _build(course, assignment, path, opening)
        except Exception as failure:
            errors[length] = failure
        return length in errors

    length = bisect_left(range(len(notebook.cells)), True, key=fails)
    cause = _cause(errors[length], path)
    if length == 0:
        return cause
    opening_words = notebook.cells[length - 1].source.strip().partition("\n")[0][:40]
    return f"in cell {length} (“{opening_words}”), {cause}"


def _cause(error: BaseException, path: Path) -> str:
    from nbgrader.nbgraderformat import SchemaTooNewError, SchemaTooOldError, ValidationError

    if isinstance(error, SchemaTooOldError):
        return f"the nbgrader metadata is old: run `nbgrader update {shlex.quote(str(path))}`"
    if isinstance(error, SchemaTooNewError):
        return "the metadata comes from a newer nbgrader than this one"
    if isinstance(error, ValidationError) and error.__context__:
        error = error.__context__  # nbgrader hides it behind "may be corrupted"
    return _first_line(error)


def _first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]


def _answer_names(slots: tuple[Slot, ...]) -> frozenset[str]:
    """Return what the solutions define or change, less what the locked cells import."""
    defined: set[str] = set()
    given: set[str] = set()
    for slot in slots:
        if slot.is_code and slot.is_editable:
            defined |= names_in(slot.solution).bound | changed_in_place(slot.solution)
        elif slot.role in ("setup", "test"):
            given |= names_in(slot.solution).imported
    return frozenset(defined - given)


def _stages(course: "Course", assignment: str, path: Path, notebook: Any) -> tuple[Any, Any, Any]:
    """Run nbgrader's release steps in memory, and return the notebook at three stages.

    These are: with its solutions, without them but with its hidden tests, and as released.
    """
    from nbgrader.converters import GenerateAssignment
    from nbgrader.preprocessors import ClearSolutions, SaveCells

    # nbgrader logs whole cells, solutions included, before it raises.
    silent = logging.Logger("release", logging.CRITICAL)
    converter = GenerateAssignment(coursedir=course.directory, config=course.config, log=silent)
    resources = {
        "nbgrader": {"assignment": assignment, "notebook": path.stem},
        "metadata": {"path": str(path.parent)},
    }
    solved = full = None
    for step in in_order(converter.preprocessors):
        if issubclass(step, ClearSolutions):
            solved = deepcopy(notebook)
        if issubclass(step, SaveCells):
            full = deepcopy(notebook)
        else:
            with chdir(course.root):
                notebook, resources = step(parent=converter, log=silent)(notebook, resources)
    return solved, full, notebook


def _slots(solved: Any, full: Any, released: Any) -> tuple[Slot, ...]:
    slots = []
    title, revisit = "", None
    for original, cell, public in zip(solved.cells, full.cells, released.cells, strict=True):
        role = _role(cell)
        name = cell.metadata.get("nbgrader", {}).get("grade_id", "")
        refuse_leaking_cell(original, public)
        if cell.cell_type == "markdown" and role != "written":
            if headings := re.findall(r"^#{1,3} +(.+)", public.source, re.MULTILINE):
                title, revisit = re.sub(r"\s*\([\d.]+ points?\)\s*$", "", headings[-1]), None
            if link := _REVISIT.search(public.source):
                revisit = link[1], link[2]
        try:
            test = split_test(cell.source, public.source, name) if role == "test" else None
        except SyntaxError as error:
            raise ValueError(f"test cell {name}, line {error.lineno}: {error.msg}") from error
        slots.append(Slot(role, cell, public.source, original.source, title or name, revisit, test))
    return tuple(slots)


def _role(cell: Any) -> Role:
    metadata = cell.metadata.get("nbgrader", {})
    if cell.cell_type == "code":
        if metadata.get("solution"):
            return "answer"
        if metadata.get("grade"):
            return "test"
        return "setup" if metadata.get("locked") else "open"
    if metadata.get("solution"):
        return "written"
    return "task" if metadata.get("task") or metadata.get("grade") else "text"
