"""The handout as notebooks that each run alone, with no install and no neighbouring file."""

import mimetypes
import re
from base64 import b64encode
from copy import deepcopy
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from nbformat import NotebookNode, v4

from coursekit.authoring.handout.contents import Contents, notebook_bytes
from coursekit.authoring.handout.library import is_named, library_code, package_folder
from coursekit.authoring.links import retarget
from coursekit.notebook.standalone import (
    SETUP_END,
    SETUP_START,
    lesson_file,
    with_colab_title,
    with_standalone_links,
)

_README = Path(__file__).with_name("standalone_readme.md")
_CREDITS = "data_credits.md"
_SETUP = """\
{start}
# The long line is a zip archive of the course's library and data, with their credits.
# It goes into a temporary folder. Nothing is installed or downloaded.
def _set_up(packed):
    import atexit, base64, io, pathlib, shutil, sys, tempfile, zipfile

    folder = pathlib.Path(tempfile.mkdtemp(prefix="{package}-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(packed))) as archive:
        for name in archive.namelist():
            if name.startswith("{package}/"):
                archive.extract(name, folder)
            elif not pathlib.Path(name).exists():
                archive.extract(name)  # The notebook reads this file from its own folder.
    sys.path.insert(0, str(folder))
    print("Ready.")


_set_up("{packed}")
{end}"""


def standalone_files(contents: Contents, data: dict[str, bytes]) -> dict[str, bytes]:
    """Make each lesson and assignment self-contained, and add a start page. Keys are file names."""
    files = {"README.md": _README.read_bytes(), _CREDITS: data["README.md"]}
    for path in contents.notebooks:
        files[standalone_name(path)] = notebook_bytes(standalone_notebook(path, contents, data))
    return files


def standalone_name(path: str) -> str:
    """Give the file name of the standalone form of a notebook in notebooks/ or release/."""
    place = PurePosixPath(path)
    if place.parts[0] == "notebooks":
        return lesson_file("_".join(place.with_suffix("").parts[1:]))
    # An assignment keeps its name, so that every way of handing in takes it as usual.
    module = place.parts[1]
    return place.name if place.stem.startswith(module) else f"{module}_{place.name}"


def standalone_notebook(path: str, contents: Contents, data: dict[str, bytes]) -> NotebookNode:
    """Copy one of the handout's notebooks, with a set-up cell before its first code."""
    notebook = deepcopy(contents.notebooks[path])
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    needed = {name: data[name] for name in data if name == "README.md" or is_named(name, text)}
    folder = f"{PurePosixPath(path).parent}/"
    beside = {
        name.removeprefix(folder): content
        for name, content in contents.files.items()
        if name.startswith(folder)
    }
    if path.startswith("notebooks/"):
        _adapt_lesson(path, notebook, contents)
        beside = {name: content for name, content in beside.items() if name in text}
    else:
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = with_standalone_links(cell.source)
    _fold_for_colab(notebook)
    kinds = [cell.cell_type for cell in notebook.cells]
    if "code" in kinds:
        notebook.cells.insert(kinds.index("code"), setup_cell(needed, beside))
        if notebook.nbformat_minor < 5:  # Older notebooks have no cell ids.
            del notebook.cells[kinds.index("code")]["id"]
    return notebook


def setup_cell(data: dict[str, bytes], beside: dict[str, bytes]) -> NotebookNode:
    """Make the folded cell that unpacks the library, its data, and the files ``beside``."""
    package = package_folder().name
    files = dict(beside)
    for name, content in library_code().items():
        files[f"{package}/{name}"] = content
    for name, content in data.items():
        files[f"{package}/data/{name}"] = content
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    source = _SETUP.format(
        start=SETUP_START,
        end=SETUP_END,
        package=package,
        packed=b64encode(packed.getvalue()).decode(),
    )
    # Jupyter and VS Code fold a cell by the first key, and Colab by the second.
    metadata = {"jupyter": {"source_hidden": True}, "cellView": "form", "editable": False}
    cell: NotebookNode = v4.new_code_cell(source, id="standalone-set-up", metadata=metadata)
    return cell


def _adapt_lesson(path: str, lesson: NotebookNode, contents: Contents) -> None:
    def new_target(target: str) -> str | None:
        if target == "data/README.md":
            return _CREDITS
        if re.fullmatch(r"(notebooks|release/[^/]+)/.+\.ipynb", target):
            return standalone_name(target)
        kind = mimetypes.guess_type(target)[0] or ""
        if target in contents.files and kind.startswith("image/"):
            return f"data:{kind};base64,{b64encode(contents.files[target]).decode()}"
        return None

    retarget(path, lesson, new_target)


def _fold_for_colab(notebook: NotebookNode) -> None:
    for cell in notebook.cells:
        is_folded = cell.metadata.get("jupyter", {}).get("source_hidden")
        if cell.cell_type == "code" and is_folded:
            # Colab folds a form, and shows its title.
            cell.metadata["cellView"] = "form"
            cell.source = with_colab_title(cell.source)
