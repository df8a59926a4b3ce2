"""A student's feedback as a notebook, for an LMS that returns it under the name of their file."""

import json
from copy import deepcopy
from typing import Any

from coursekit.core.course import Course
from coursekit.gradebook.mark import Mark
from coursekit.notebook.blueprint import Assignment
from coursekit.notebook.defuse import defuse, html_as_markdown
from coursekit.pages import cell_html
from coursekit.pages.cell_html import ShownCell
from coursekit.pages.feedback.content import Feedback, outlines_of, read_feedback
from coursekit.pages.layout import macros


def feedback_notebooks(
    course: Course, assignment: Assignment, mark: Mark, reveal: bool = False
) -> dict[str, bytes]:
    """The file of feedback on each of the assignment's notebooks, by the notebook's name.

    There are none if there is no current mark. Raises Unreadable if a graded notebook is lost.
    """
    if mark.score is None or not mark.handed_in:
        return {}
    files = {}
    for blueprint, outline in zip(assignment.notebooks, outlines_of(assignment), strict=True):
        cells = _cells(read_feedback(course, outline, mark, reveal))
        for number, cell in enumerate(cells):
            cell["id"] = f"feedback-{number}"
        kernel = blueprint.released["metadata"].get("kernelspec")
        metadata = {"kernelspec": kernel} if kernel else {}
        notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
        files[outline.notebook] = json.dumps(notebook).encode()
    return files


def _cells(feedback: Feedback) -> list[dict[str, Any]]:
    """The student's own cells, between the same pieces of HTML that the page is made of."""
    pieces = macros("feedback/pieces.html")
    header = pieces.header(feedback.outline, feedback.mark, total=True)
    cells = [_from_html(header + pieces.summary(feedback, linked=False))]
    for part in feedback.parts:
        if not part.is_worth_showing:
            continue
        cells.append(_from_html(pieces.heading(part)))
        cells += [_from_shown(cell) for cell in part.question + part.work]
        if verdict := pieces.verdict(part, cell_html, mathml=False).strip():
            cells.append(_from_html(verdict))
    return cells


def _from_html(html: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": {}, "source": html_as_markdown(html)}


def _from_shown(shown: ShownCell) -> dict[str, Any]:
    cell = {"cell_type": shown["cell_type"], "metadata": {}, "source": cell_html.source_of(shown)}
    if cell["cell_type"] == "code":
        return cell | {"execution_count": None, "outputs": shown["outputs"]}
    if shown["attachments"]:
        cell["attachments"] = deepcopy(shown["attachments"])
    if shown["role"] not in ("text", "task") or shown["attachments"]:
        defuse(cell)  # the instructor may open it too, and this embeds its pictures
        cell["metadata"] = {}
    return cell
