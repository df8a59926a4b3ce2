"""The links from a notebook's text to other files of the course."""

import posixpath
import re
from collections.abc import Callable
from urllib.parse import quote, unquote

import nbformat
from nbformat import NotebookNode

from coursekit.core.errors import CourseError

_TARGET = re.compile(r"""(?:\]\(|\b(?:src|href)=["'])([^\s#)"']+)""")
_MARKDOWN_LINK = re.compile(r"(?<!!)\[(?P<text>[^\]]*)\]\((?P<target>[^\s#)]+)[^)]*\)")


def read_notebook(path: str, content: bytes) -> NotebookNode:
    """Parse a notebook of the course. Raise CourseError, naming its path, if it is damaged."""
    try:
        notebook: NotebookNode = nbformat.reads(content.decode(), as_version=4)
    except Exception as error:
        raise CourseError(f"{path} cannot be read as a notebook.") from error
    return notebook


def links_in(path: str, notebook: NotebookNode) -> list[str]:
    """List the files that a notebook links to. All paths start at the top of the course."""
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return [_resolved(path, target) for target in _TARGET.findall(text)]


def unlink(path: str, notebook: NotebookNode, gone: set[str]) -> None:
    """Turn a notebook's links to these files into plain text."""

    def replacement(link: re.Match[str]) -> str:
        return link["text"] if _resolved(path, link["target"]) in gone else link[0]

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _MARKDOWN_LINK.sub(replacement, cell.source)


def retarget(path: str, notebook: NotebookNode, new_target: Callable[[str], str | None]) -> None:
    """Change where a notebook's links lead. ``new_target`` returns None for one that stays."""

    def replacement(link: re.Match[str]) -> str:
        target = new_target(_resolved(path, link[1]))
        return link[0].removesuffix(link[1]) + quote(target, safe="/:;,+=") if target else link[0]

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _TARGET.sub(replacement, cell.source)


def _resolved(path: str, target: str) -> str:
    return posixpath.normpath(f"{path}/../{unquote(target)}")
