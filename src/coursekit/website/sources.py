"""Choose what the website shows, and lay it out as the files that Sphinx reads.

Notebooks come from the handout, and other pages from a fixed list. Nothing else in the course
folder is read, so a link cannot pull a solution or the teaching guide onto the site.
"""

from copy import deepcopy
from dataclasses import dataclass
from pathlib import PurePosixPath

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from coursekit.authoring.handout.contents import Contents, notebook_bytes
from coursekit.authoring.links import links_in, read_notebook, unlink
from coursekit.core.course import Course
from coursekit.lms.remarks import Remarks
from coursekit.notebook.heading import heading_of
from coursekit.website.front_page import REFERENCE, START, WELCOME, front_page

PICTURE_FOLDER = "docs/img/"


@dataclass
class Sources:
    """The site before it is rendered. Paths start at the top of the course, so links still fit."""

    title: str
    files: dict[str, bytes]
    pages: list[str]  # The other files are the pictures and downloads that these link to.
    remarks: Remarks


def site_sources(course: Course, modules: list[str], handout: Contents) -> Sources:
    """Lay out the handout's notebooks, the course's pages for students, and a front page."""
    remarks = Remarks()
    notebooks = deepcopy(handout.notebooks)
    for path, notebook in notebooks.items():
        if path.startswith("notebooks/"):
            _restore_outputs(course, path, notebook, remarks)
        _fold_cells(notebook)
        # A notebook that was never run does not say how to colour its code.
        notebook.metadata.setdefault("language_info", {"name": "python"})

    texts = _read_texts(course)
    files = dict(handout.files)
    pages = notebooks | texts
    for path, page in pages.items():
        links = {link for link in links_in(path, page) if ":" not in link}  # Not web addresses.
        for link in links:
            if link.startswith(PICTURE_FOLDER) and (course.root / link).is_file():
                files[link] = (course.root / link).read_bytes()
        unlink(path, page, links - pages.keys() - files.keys())

    for path, page in pages.items():
        if not _title(page):  # Sphinx leaves a page without a heading out of the menu.
            page.cells.insert(0, new_markdown_cell(f"# {PurePosixPath(path).stem}"))
    files |= {path: notebook_bytes(notebook) for path, notebook in notebooks.items()}
    files |= {path: _markdown(page).encode() for path, page in texts.items()}

    welcome = pages.pop(WELCOME)
    del files[WELCOME]
    files["index.md"] = front_page(_markdown(welcome), modules, list(pages)).encode()
    return Sources(_title(welcome), files, ["index.md", *pages], remarks)


def _read_texts(course: Course) -> dict[str, NotebookNode]:
    """Read the Markdown pages as notebooks of one cell, so that all links are handled alike."""
    texts = {WELCOME: f"# {course.directory.course_id or course.root.name}"}
    for path in (WELCOME, *START, *REFERENCE):
        if (course.root / path).is_file():
            texts[path] = (course.root / path).read_text("utf-8-sig", errors="replace")
    return {path: new_notebook(cells=[new_markdown_cell(text)]) for path, text in texts.items()}


def _markdown(page: NotebookNode) -> str:
    return "\n\n".join(cell.source for cell in page.cells)


def _title(page: NotebookNode) -> str:
    return heading_of(cell.source for cell in page.cells if cell.cell_type == "markdown")


def _restore_outputs(course: Course, path: str, lesson: NotebookNode, remarks: Remarks) -> None:
    """Give a lesson back the outputs that the handout leaves out. The site runs no code."""
    saved = read_notebook(path, (course.root / path).read_bytes())
    for cell, saved_cell in zip(lesson.cells, saved.cells, strict=True):
        if cell.cell_type == "code":
            cell.outputs = saved_cell.outputs
    code = [cell for cell in saved.cells if cell.cell_type == "code" and cell.source.strip()]
    if any(cell.execution_count is None for cell in code):
        remarks.add(path, "some cells were not run; run the whole lesson and save it")
    if any(output.output_type == "error" for cell in code for output in cell.outputs):
        remarks.add(path, "a cell shows an error")


def _fold_cells(notebook: NotebookNode) -> None:
    """Fold the code that JupyterLab folds, and the tests, each under its opening comment."""
    for cell in notebook.cells:
        role = cell.metadata.get("nbgrader", {})
        is_test = role.get("grade") and not role.get("solution")
        is_folded = cell.metadata.get("jupyter", {}).get("source_hidden")
        if cell.cell_type != "code" or not (is_test or is_folded):
            continue
        label = "Checks" if is_test else "Code"
        first_line = cell.source.partition("\n")[0]
        if first_line.startswith("#"):
            label += f" · {first_line.lstrip('# ')}"
        cell.metadata["tags"] = sorted({*cell.metadata.get("tags", []), "hide-input"})
        cell.metadata["mystnb"] = {"code_prompt_show": label, "code_prompt_hide": label}
