"""Notice when the work may be in a file that is not graded, such as a script or an archive."""

import ast
import io
import re
import zipfile

from coursekit.core.files import NOTEBOOK_ENDING, encodable
from coursekit.grading.repair.contents import only_raises
from coursekit.grading.repair.match import asked_for
from coursekit.grading.repair.placed import Placed
from coursekit.notebook.blueprint import Blueprint
from coursekit.notebook.cells import MOST_SOURCE, Cell
from coursekit.notebook.code import as_python, names_in, parse

_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".pages", ".rtf", ".txt", ".md", ".html")
_ARCHIVES = (".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".7z", ".rar")


def is_document(path: str) -> bool:
    """Say whether a file could hold written answers."""
    return path.lower().endswith(_DOCUMENTS)


def may_hold_code(path: str, content: bytes) -> bool:
    """Say whether a file is an archive that lists a notebook or a script, or cannot be listed."""
    if not path.lower().endswith(_ARCHIVES) or re.search(r"(?i)\.(csv|tsv|json)\.\w+$", path):
        return False
    try:
        names = zipfile.ZipFile(io.BytesIO(content)).namelist()
    except Exception:  # a damaged zip can raise almost anything
        return True
    return any(re.search(rf"{NOTEBOOK_ENDING}|\.py$|\.zip$", name) for name in names)


def doubts_about_other_files(
    blueprint: Blueprint,
    placed: list[Placed],
    files: dict[str, bytes],
    notebooks: dict[str, list[Cell]],
) -> list[str]:
    """Return a sentence for each file that may hold answers which the graded notebook lacks.

    Args:
        blueprint: The instructor's notebook.
        placed: The student's notebook, as it is graded.
        files: What the student added, apart from notebooks.
        notebooks: The cells of the student's notebooks that are none of the assignment's.
    """
    code_answers = [cell for cell in placed if cell.slot and cell.slot.role == "answer"]
    blanks = [cell.slot for cell in code_answers if cell.slot and cell.blank]
    missing = {name for slot in blanks for name in asked_for(blueprint, slot)}
    is_untouched = len(blanks) == len(code_answers)

    doubts = []
    sources = {path: [cell.source for cell in cells] for path, cells in notebooks.items()}
    for path, content in files.items():
        shown = encodable(path)
        if path.lower().endswith(".py"):
            sources[shown] = [content[:MOST_SOURCE].decode("utf-8-sig", errors="replace")]
        elif may_hold_code(path, content):
            doubts.append(f"{shown} was not unpacked, and may hold the work.")
        elif is_untouched and is_document(path):
            doubts.append(f"The notebook has no code answers, and {shown} may hold them.")
    for path, texts in sources.items() if missing else []:
        if found := sorted(name for name in missing if any(_defines(t, name) for t in texts)):
            doubts.append(f"{path} defines {', '.join(found)}, which the notebook leaves blank.")
    return doubts


def _defines(source: str, name: str) -> bool:
    """Say whether code gives a name more than a stub, such as a notebook's export would hold."""
    if name not in source:
        return False
    tree = parse(as_python(source))
    if tree is None:
        return bool(re.search(rf"(?m)^((def|class) +{name}\b|{name} *=)", source))
    definitions = [
        node
        for node in tree.body
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name
    ]
    if definitions:
        return not only_raises(list(definitions))
    return name in names_in(source).bound
