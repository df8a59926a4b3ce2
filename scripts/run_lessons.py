"""Run lessons and store their outputs: python scripts/run_lessons.py [notebooks/NAME.ipynb ...]

It also folds each cell that begins with "# Figure:", in case it was left open while editing.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LESSONS = Path(__file__).resolve().parents[1] / "notebooks"


def run(path: Path) -> None:
    """Run one lesson from the top, and save it in place."""
    lesson = nbformat.read(path, as_version=4)
    client = NotebookClient(lesson, record_timing=False, store_widget_state=False)
    client.coalesce_streams = True
    client.execute(cwd=path.parent)
    lesson.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in lesson.cells:
        if cell.cell_type == "code" and cell.source.startswith("# Figure:"):
            cell.metadata["jupyter"] = {"source_hidden": True}
    nbformat.write(lesson, path)


if __name__ == "__main__":
    for lesson_path in map(Path, sys.argv[1:] or sorted(LESSONS.glob("*.ipynb"))):
        run(lesson_path)
