"""Find the assignment's notebooks among a student's files, whatever they are called."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from coursekit.core.errors import Ungradable
from coursekit.core.files import EXCHANGE_FILES, LATE_FLAG, NOTEBOOK_ENDING, encodable
from coursekit.grading.repair.match import belongs, match_cells
from coursekit.grading.repair.placed import Placed
from coursekit.grading.repair.rebuild import Repair, rebuild
from coursekit.notebook.blueprint import Assignment, Blueprint
from coursekit.notebook.cells import Cell, read_cells
from coursekit.notebook.heading import heading_of

MOST_NOTEBOOKS = 50
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".pages", ".rtf", ".txt", ".md", ".html")


@dataclass
class Choice:
    """A notebook of the assignment, repaired, and the student's files as seen from it."""

    cells: list[Placed]
    files: dict[str, bytes]
    # Why this may not be the student's real work. Any lost points then await a person.
    doubts: list[str] = field(default_factory=list)


def choose_notebooks(
    assignment: Assignment, files: dict[str, bytes]
) -> tuple[list[Choice], list[str]]:
    """Find and repair each of the assignment's notebooks.

    Args:
        assignment: The instructor's notebooks, and the files released with them.
        files: All that the student handed in, by path.

    Returns:
        A choice for each of the assignment's notebooks, and sentences that say what was done.

    Raises:
        Ungradable: No notebook fits, or the work may be in a file that cannot be read.
    """
    found, unreadable = _read_notebooks(files)
    extras = files.keys() - {*found, *assignment.support, *EXCHANGE_FILES, LATE_FLAG}
    has_document = any(name.lower().endswith(_DOCUMENTS) for name in extras)
    choices, notes, any_found = [], [], False
    for blueprint in assignment.notebooks:
        repairs = _repairs(blueprint, found, has_document)
        expected = f"{blueprint.name}.ipynb"
        name = max(repairs, key=lambda name: _preference(name, repairs[name], expected), default="")
        repair = repairs.get(name) or rebuild(blueprint, [], {})
        _rule_out(unreadable, blueprint, repair, is_expected=name == expected)
        folder = name[: name.rfind("/") + 1]
        beside = {path.removeprefix(folder): data for path, data in files.items()}
        choices.append(Choice(repair.placed, beside))
        if not repairs:
            notes.append(f"{expected} was not handed in, and counts as blank.")
            continue
        any_found = True
        if name != expected or len(repairs) > 1:
            notes.append(f"{name} was graded" + ("." if name == expected else f" as {expected}."))
        for other in sorted(repairs.keys() - {name}):
            if differing := _answers(repairs[other]) - _answers(repair):
                notes.append(f"{other} was not graded, though {len(differing)} answer(s) differ.")
        notes += repair.notes
    if not any_found:
        raise Ungradable(_nothing_fits(assignment, files, found))
    return choices, notes + [f"Not graded: {cause}." for cause in unreadable.values()]


def _rule_out(
    unreadable: dict[str, str], blueprint: Blueprint, repair: Repair, is_expected: bool
) -> None:
    """The work may be in a file that cannot be read, and then a draft's mark would be wrong."""
    if cause := unreadable.get(f"{blueprint.name}.ipynb"):
        raise Ungradable(cause)
    if any(cell.blank for cell in repair.placed if cell.kind == "code") or not _answers(repair):
        for name, cause in unreadable.items():
            if not is_expected or not _answers(repair) or blueprint.name.lower() in name.lower():
                raise Ungradable(cause)


def _read_notebooks(files: dict[str, bytes]) -> tuple[dict[str, list[Cell]], dict[str, str]]:
    names = [name for name in files if re.search(NOTEBOOK_ENDING, name)]
    names = names or [name for name in files if b'"nbformat"' in files[name][-300:]]
    if len(names) > MOST_NOTEBOOKS:
        raise Ungradable(f"it holds {len(names)} notebooks, over the limit of {MOST_NOTEBOOKS}")
    found, unreadable = {}, {}
    for name in names:
        shown = encodable(name)
        try:
            found[shown] = read_cells(shown, files[name])
        except Ungradable as cause:
            unreadable[shown] = str(cause)
    return found, unreadable


def _repairs(
    blueprint: Blueprint, found: dict[str, list[Cell]], has_document: bool
) -> dict[str, Repair]:
    repairs = {}
    for name, cells in found.items():
        matched = match_cells(blueprint, cells)
        if belongs(blueprint, cells, matched):
            repairs[name] = rebuild(blueprint, cells, matched, has_document)
    return repairs


def _answers(repair: Repair) -> set[tuple[str, str]]:
    answers = [(cell.slot, cell) for cell in repair.placed if cell.slot and cell.slot.is_answer]
    return {(slot.name, cell.source.strip()) for slot, cell in answers if not cell.blank}


def _preference(name: str, repair: Repair, expected: str) -> tuple[int, bool, int, list[int]]:
    """The most answers; then the right name; then the top folder; then the highest copy number."""
    numbers = [int(digits) for digits in re.findall(r"\d{1,9}", PurePosixPath(name).name)]
    return len(_answers(repair)), name == expected, -name.count("/"), numbers


def _nothing_fits(
    assignment: Assignment, files: dict[str, bytes], found: dict[str, list[Cell]]
) -> str:
    for name, cells in found.items():
        title = heading_of(cell.source for cell in cells if cell.kind == "markdown")
        clue = f"it is headed “{title[:80]}”" if title else "none of its cells match"
        return f"{name} is not the notebook of assignment {assignment.name}: {clue}"
    names = ", ".join(map(encodable, list(files)[:5]))
    return (
        f"it holds no notebook, only {names}"
        if files
        else "its folder holds no file (links are not followed)"
    )
