"""Fold the test cells of a released notebook, so that each shows only what it judges."""

from typing import Any


class FoldTests:
    """A step in releasing a notebook, which nbgrader_config.py names.

    Jupyter shows the first line of a folded cell, so only a test that opens with a comment is
    folded. The source notebook stays as its author saved it.
    """

    enabled = True

    def __init__(self, **options: Any) -> None:
        pass  # nbconvert passes its own options to every step

    def __call__(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        """Fold each test cell that opens with a comment."""
        for cell in notebook.cells:
            role = cell.metadata.get("nbgrader", {})
            is_test = cell.cell_type == "code" and role.get("grade") and not role.get("solution")
            if is_test and cell.source.startswith("# "):
                # Jupyter and VS Code fold a cell by the first key, and Colab by the second.
                cell.metadata.setdefault("jupyter", {})["source_hidden"] = True
                cell.metadata["cellView"] = "form"
        return notebook, resources
