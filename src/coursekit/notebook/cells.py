"""Read the cells of a notebook file, without trusting it."""

import json
from dataclasses import dataclass, replace
from typing import Any

from coursekit.core.errors import Ungradable
from coursekit.core.files import encodable
from coursekit.core.settings import MB
from coursekit.notebook.standalone import as_released

MOST_CELLS = 2000
MOST_SOURCE = 2 * MB


@dataclass(eq=False)
class Cell:
    """A student's cell. Its outputs, tags and other metadata are never used."""

    kind: str  # "code", "markdown" or "raw"
    source: str
    id: str = ""
    nbgrader: dict[str, Any] | None = None  # its nbgrader metadata
    attachments: Any = None

    @property
    def grade_id(self) -> str:
        """The cell's nbgrader label, or "" if it has none."""
        return str((self.nbgrader or {}).get("grade_id") or "")


def read_cells(name: str, data: bytes) -> list[Cell]:
    """Return the cells of any notebook that Jupyter or Colab would have saved, valid or not.

    Raises Ungradable, with the file's ``name`` and the cause, if it is unreadable or too large.
    """
    if not data.strip():
        raise Ungradable(f"{name} is empty")
    if data.startswith(b"PK"):
        raise Ungradable(f"{name} is a zip archive, not a notebook")
    try:
        notebook = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise Ungradable(f"{name} is cut short or is not a notebook ({error})") from error
    if isinstance(notebook, dict) and "worksheets" in notebook:
        notebook = _upgraded(name, data)
    entries = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise Ungradable(f"{name} is not a notebook: it has no list of cells")
    if len(entries) > MOST_CELLS:
        raise Ungradable(f"{name} has {len(entries)} cells, over the limit of {MOST_CELLS}")
    cells = []
    for entry in entries:
        cell = _cell(name, entry)
        source = as_released(cell.source)
        if source or not cell.source:  # A standalone notebook's set-up cell is left out.
            cells.append(replace(cell, source=source))
    if sum(len(cell.source) for cell in cells if cell.kind == "code") > MOST_SOURCE:
        raise Ungradable(f"{name} has more than {MOST_SOURCE // MB} MB of code")
    return cells


def _upgraded(name: str, data: bytes) -> Any:
    import nbformat

    try:
        return nbformat.reads(data.decode("utf-8-sig"), as_version=4)
    except Exception as error:
        raise Ungradable(f"{name} is a damaged notebook of format 3") from error


def _cell(name: str, cell: dict[str, Any]) -> Cell:
    source = cell.get("source") or ""
    if isinstance(source, list) and all(isinstance(line, str) for line in source):
        source = "".join(source)
    if not isinstance(source, str):
        raise Ungradable(f"{name} has a cell whose source is not text")
    metadata = cell["metadata"] if isinstance(cell.get("metadata"), dict) else {}
    nbgrader = metadata.get("nbgrader")
    kind = cell.get("cell_type")
    return Cell(
        kind=kind if kind in ("markdown", "raw") else "code",
        source=encodable(source.replace("\r\n", "\n")),
        id=str(cell.get("id") or metadata.get("id") or ""),
        nbgrader=nbgrader if isinstance(nbgrader, dict) else None,
        attachments=cell.get("attachments"),
    )
