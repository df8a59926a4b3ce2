"""The graded notebook: whole for the marker, and the part of it that a student may see.

Every cell's metadata has a ``coursekit`` entry:

- ``role``: a Slot's role, "own" for a student's extra cell, or "rubric";
- ``title``: the heading that the cell falls under;
- ``source`` and ``outputs``: the student's version of the source, and how many of the leading
  outputs are public, where the marker sees more.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from coursekit.core.errors import CourseError
from coursekit.grading.repair.placed import Placed
from coursekit.notebook.defuse import defuse
from coursekit.notebook.pictures import pictures_beside
from coursekit.notebook.sanitise import safe_attachments

Output = dict[str, Any]


def graded_notebook(
    metadata: dict[str, Any],
    cells: list[Placed],
    public: dict[int, list[Output]],
    private: dict[int, list[Output]],
    files: dict[str, bytes],
) -> str:
    """The notebook for autograded/, as JSON.

    ``public`` and ``private`` hold each cell's outputs that the student may and may not see.
    Pictures that a text takes from ``files`` are attached to it.
    """
    texts = [placed.source if placed.kind == "markdown" else "" for placed in cells]
    written: list[dict[str, Any]] = []
    for n, pictures in enumerate(pictures_beside(texts, files)):
        placed = cells[n]
        if pictures:
            placed = replace(placed, attachments=pictures | safe_attachments(placed.attachments))
        written += _cells(placed, public.get(n, []), private.get(n, []))
    for n, cell in enumerate(written):
        cell["id"] = f"cell-{n}"
    notebook = {"cells": written, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook) + "\n"


def _cells(placed: Placed, public: list[Output], private: list[Output]) -> Iterator[dict[str, Any]]:
    slot = placed.slot
    extra: dict[str, Any] = {"role": slot.role if slot else "own", "title": placed.title}
    cell: dict[str, Any] = {
        "cell_type": placed.kind,
        "source": placed.source,
        "metadata": {**(slot.cell["metadata"] if slot else {}), "coursekit": extra},
    }
    if slot and not slot.is_editable and slot.released != placed.source:
        extra["source"] = slot.released
    if placed.kind == "code":
        cell |= {"execution_count": None, "outputs": public + private}
        extra["outputs"] = len(public)
    elif placed.attachments:
        cell["attachments"] = placed.attachments
    if cell.get("outputs") or (placed.kind != "code" and (slot is None or slot.is_editable)):
        defuse(cell)  # formgrader would run it in the instructor's session
    yield cell
    if slot and slot.role == "written" and slot.points is not None:
        yield {
            "cell_type": "markdown",
            "source": f"#### For the marker only\n\n{slot.solution}",
            "metadata": {"coursekit": {"role": "rubric", "title": placed.title}},
        }


def student_view(text: str) -> list[dict[str, Any]]:
    """The cells of a graded notebook without hidden tests, their output, or any rubric."""
    view = []
    for cell in json.loads(text)["cells"]:
        extra = cell["metadata"].get("coursekit")
        if extra is None:
            raise CourseError("its graded notebook was changed: run `course grade --force`")
        if extra["role"] != "rubric":
            view.append(
                {
                    "cell_type": cell["cell_type"],
                    "role": extra["role"],
                    "title": extra["title"],
                    "grade_id": cell["metadata"].get("nbgrader", {}).get("grade_id", ""),
                    "source": "".join(extra.get("source", cell["source"])),
                    "outputs": cell.get("outputs", [])[: extra.get("outputs", 0)],
                    "attachments": cell.get("attachments", {}),
                }
            )
    return view
