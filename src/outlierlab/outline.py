"""The outline of an assignment: what the list before handing in knows of each exercise.

It is read from the notebook as students get it, so it can hold nothing hidden. Releasing writes it
into the notebook's last cell, since a kernel cannot count on reading its own notebook.
"""

import ast
import builtins
import json
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

_EMPTY_CALL = "\nbefore_handing_in()"
_FILLED_CALL = re.compile(r"^before_handing_in(\(\n.*\n\))", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^#{1,3} +(.+?)(?: *\([\d.]+ points?\))?\s*$", re.MULTILINE)
_ASKED_FOR = re.compile(r"^# Set `?(\w+)", re.MULTILINE)
_DEFINITION = re.compile(r"^(?:(?:def|class) +(\w+)|(\w+) *(?::[^=\n]+)?=(?!=))", re.MULTILINE)


class Exercise(NamedTuple):
    """The answers and tests under one heading."""

    title: str
    kind: str  # "code", "choice" or "written"
    names: Sequence[str]  # what the student is to define
    tests: Sequence[str]  # the digest of each test cell
    hidden: str  # what the cells with hidden checks say that they judge


def digest(source: str) -> str:
    """Return a short name for a cell's code, which is the same on every system."""
    source = source.replace("# @title ", "# ", 1)  # A standalone notebook has titles for Colab.
    return f"{zlib.crc32(' '.join(source.split()).encode(errors='replace')):08x}"


def defined_in(source: str) -> set[str]:
    """Return the names that a cell defines at its top level. The code need not compile."""
    return {function or variable for function, variable in _DEFINITION.findall(source)}


def needed_by(source: str) -> set[str]:
    """Return the names that a cell takes from other cells, or none if it does not compile."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError):
        return set()
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {name.id for name in names} - own - set(dir(builtins))


def words_in(source: str) -> set[str]:
    """Return every word in a cell that could be a name."""
    return set(re.findall(r"\w+", source))


def flags_of(cell: Any) -> dict[str, Any]:
    """Return what nbgrader has recorded about a cell, which is nothing for a student's own."""
    return dict(cell["metadata"].get("nbgrader") or {})


def with_titles(cells: Sequence[Any]) -> Iterator[tuple[str, Any]]:
    """Yield each cell with the heading above it, less the heading's points."""
    title = ""
    for cell in cells:
        is_text = cell["cell_type"] == "markdown" and not flags_of(cell).get("solution")
        if is_text and (headings := _HEADING.findall(cell["source"])):
            title = headings[-1]
        yield title, cell


def outline_of(cells: Sequence[Any], has_hidden: Callable[[Any], bool]) -> list[Exercise]:
    """Return the exercises in these cells. ``has_hidden`` tells if a test has hidden checks."""
    sections: dict[str, list[Any]] = {}
    for title, cell in with_titles(cells):
        if flags_of(cell).get("solution") or flags_of(cell).get("grade"):
            sections.setdefault(title, []).append(cell)
    return [_exercise(title, section, has_hidden) for title, section in sections.items()]


def _exercise(title: str, cells: list[Any], has_hidden: Callable[[Any], bool]) -> Exercise:
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    tests = [cell for cell in code if not flags_of(cell).get("solution")]
    if not tests:
        return Exercise(title, "written", [], [], "")
    answer = "\n".join(cell["source"] for cell in code if flags_of(cell).get("solution"))
    needed = {name for test in tests for name in needed_by(test["source"])}
    # An answer cell that is released with no code names its variables in a comment.
    asked_for = set(_ASKED_FOR.findall(answer))
    names = sorted(defined_in(answer) or needed & asked_for or needed & words_in(answer))
    digests = [digest(test["source"]) for test in tests]
    if "choice" in needed:
        return Exercise(title, "choice", names, digests, "")
    topics = [_topic(test["source"]) for test in tests if has_hidden(test)]
    return Exercise(title, "code", names, digests, " · ".join(dict.fromkeys(topics)))


def _topic(source: str) -> str:
    """The first sentence of the comment with which a test says what it judges."""
    comment = re.match(r"# *(?:Judges:? +)?(.+?)(?:\.\s|\.?$)", source, re.MULTILINE)
    return comment[1] if comment else "further cases"


def outline_in(source: str) -> list[Exercise]:
    """Return the outline that releasing wrote into this cell, or nothing if it holds none."""
    call = _FILLED_CALL.search(source)
    try:
        return [Exercise(*row) for row in ast.literal_eval(call[1])] if call else []
    except (SyntaxError, ValueError, TypeError):
        return []


class _ReleaseStep:
    """What nbconvert asks of a step in releasing a notebook, besides being callable."""

    enabled = True

    def __init__(self, **options: Any) -> None:
        pass


class NoteCells(_ReleaseStep):
    """The step before hidden tests are removed. It lets FillList see which cells lost some."""

    def __call__(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        """Note a digest of each cell."""
        resources["whole_cells"] = {digest(cell.source) for cell in notebook.cells}
        return notebook, resources


class FillList(_ReleaseStep):
    """The step after hidden tests are removed. It fills in the call `before_handing_in()`."""

    def __call__(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        """Write the outline of the released cells into the call."""

        def has_hidden(test: Any) -> bool:
            return digest(test.source) not in resources["whole_cells"]

        for cell in notebook.cells:
            if cell.cell_type == "code" and _EMPTY_CALL in cell.source:
                outline = outline_of(notebook.cells, has_hidden)
                rows = "".join(f"    {json.dumps(row, ensure_ascii=False)},\n" for row in outline)
                call = f"\n# ruff: noqa: E501\nbefore_handing_in(\n{rows})  # fmt: skip"
                cell.source = cell.source.replace(_EMPTY_CALL, call)
        return notebook, resources
