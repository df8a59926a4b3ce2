"""Tell what a student wrote from what they were given."""

import ast
import re

import nbformat
from nbgrader.utils import compute_checksum

from coursekit.notebook.blueprint import Slot
from coursekit.notebook.cells import Cell
from coursekit.notebook.code import as_python, parse

_MOST_PIECES = 50  # cells made from one; any further statements share the last


def squeezed(source: str) -> str:
    """Return a text without its white space, so that reformatted copies compare equal."""
    return "".join(source.split())


def is_unchanged(slot: Slot, cell: Cell | None) -> bool:
    """Say whether a cell holds nothing new: it is as in this or an earlier release, or empty."""
    if cell is None or squeezed(cell.source) in ("", squeezed(slot.released)):
        return True
    return has_its_checksum(cell)


def is_blank(slot: Slot, cell: Cell | None) -> bool:
    """Say whether an answer is missing, even if its stub has been reworded or reformatted."""
    if cell is None or is_unchanged(slot, cell):
        return True
    if slot.role != "answer" or slot.points is not None:
        return False  # a person marks it, and a comment may be the answer
    tree = parse(cell.source)
    return tree is not None and only_raises(tree.body)


def only_raises(body: list[ast.stmt]) -> bool:
    """Say whether statements are a stub: they do nothing, or raise NotImplementedError."""
    for node in body:
        match node:
            case ast.FunctionDef() | ast.ClassDef() if only_raises(node.body):
                pass
            case ast.Raise(
                ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))
            ):
                pass
            case ast.Expr(ast.Constant()) | ast.Pass():
                pass
            case _:
                return False
    return True


def has_its_checksum(cell: Cell) -> bool:
    """Say whether a cell still matches the checksum that nbgrader gave it at its release."""
    node = {"cell_type": cell.kind, "source": cell.source, "metadata": {"nbgrader": cell.nbgrader}}
    try:
        return bool(compute_checksum(nbformat.from_dict(node)) == (cell.nbgrader or {})["checksum"])
    except (KeyError, TypeError, ValueError, AttributeError):
        return False


def code_in(cell: Cell) -> str:
    """Return the code of a code cell, or of one that was turned into Markdown, fenced or not."""
    return cell.source if cell.kind == "code" else re.sub(r"(?m)^```\w*$", "", cell.source)


def is_prose(cell: Cell) -> bool:
    """Say whether a cell is text. In a code cell, that is comments, a string, or no Python."""
    tree = parse(as_python(cell.source)) if cell.kind == "code" else None
    return tree is None or all(
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) for node in tree.body
    )


def additions(slot: Slot, cell: Cell) -> list[str]:
    """Return what a student added to a locked cell, as the sources of new cells.

    Each added statement gets a cell of its own, so that an error in one stops no other.
    """
    known = {line.strip() for line in slot.released.split("\n")}
    lines = cell.source.split("\n")
    new = {index for index, line in enumerate(lines) if line.strip() and line.strip() not in known}
    if not slot.is_code or not new:
        return [_join(lines, new)] if new else []
    code = as_python(cell.source)
    tree = parse(code)
    if tree is None or code.rstrip().count("\n") != cell.source.rstrip().count("\n"):
        return [cell.source]  # its statements cannot be traced to its lines
    pieces: list[set[int]] = []
    for node in tree.body:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        statement = set(range(first - 1, node.end_lineno or 0))
        if new.isdisjoint(statement):
            continue
        new -= statement
        if len(pieces) < _MOST_PIECES:
            pieces.append(statement)
        else:
            pieces[-1] |= statement
    comments = [_join(lines, new)] if new else []
    return comments + [_join(lines, piece) for piece in pieces]


def _join(lines: list[str], indices: set[int]) -> str:
    return "\n".join(lines[index] for index in sorted(indices))
