"""Run lessons and store their outputs: python scripts/run_lessons.py [notebooks/NAME.ipynb ...]"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LESSONS = Path(__file__).resolve().parents[1] / "notebooks"


def run(path: Path) -> None:
    lesson = nbformat.read(path, as_version=4)
    client = NotebookClient(lesson, record_timing=False, store_widget_state=False)
    client.coalesce_streams = True
    client.execute(cwd=path.parent)
    lesson.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in lesson.cells:
        for output in cell.get("outputs", []):
            # A stored widget has no kernel behind it; the picture beside it is shown instead.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    nbformat.write(lesson, path)


if __name__ == "__main__":
    for lesson_path in map(Path, sys.argv[1:] or sorted(LESSONS.glob("*.ipynb"))):
        run(lesson_path)
