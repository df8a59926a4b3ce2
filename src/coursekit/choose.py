"""Find the assignment's notebooks among a student's files, whatever they are called."""

import re
from pathlib import PurePosixPath

from coursekit.blueprint import Assignment, Blueprint
from coursekit.errors import Ungradable
from coursekit.match import belongs, match_cells
from coursekit.repair import Placed, Repair
from coursekit.submission import Cell, read_cells

MOST_NOTEBOOKS = 50


def choose_notebooks(
    assignment: Assignment, files: dict[str, bytes]
) -> tuple[list[list[Placed]], list[str]]:
    """Each of the assignment's notebooks, repaired, and notes on what was done."""
    found, unreadable = _read_notebooks(files)
    notebooks, notes, used = [], [], set()
    for blueprint in assignment.notebooks:
        repairs = _repairs(blueprint, found)
        expected = f"{blueprint.name}.ipynb"
        if not repairs:
            notebooks.append(Repair(blueprint, [], {}).placed)
            notes.append(f"{expected} was not handed in, and counts as blank.")
            continue
        name = max(repairs, key=lambda name: _preference(name, repairs[name], expected))
        used.add(name)
        notebooks.append(repairs[name].placed)
        if others := sorted(repairs.keys() - {name}):
            notes.append(f"{name} was graded, as no other has more answers: {', '.join(others)}.")
        elif name != expected:
            notes.append(f"{name} was graded as {expected}.")
        notes += repairs[name].notes

    # The work may be in the file that cannot be read, and then a low mark would be wrong.
    if unreadable and not all(_answers(cells) for cells in notebooks):
        raise Ungradable(unreadable[0])
    if not used:
        raise Ungradable(_nothing_fits(assignment, files, found))
    return notebooks, notes + [f"Not graded: {cause}." for cause in unreadable]


def _read_notebooks(files: dict[str, bytes]) -> tuple[dict[str, list[Cell]], list[str]]:
    # Browsers and mail programs add .json or .txt.
    names = [name for name in files if re.search(r"\.ipynb(\.json|\.txt)?$", name, re.IGNORECASE)]
    names = names or [name for name in files if b'"nbformat"' in files[name][-300:]]
    if len(names) > MOST_NOTEBOOKS:
        raise Ungradable(f"it holds {len(names)} notebooks, over the limit of {MOST_NOTEBOOKS}")
    found, unreadable = {}, []
    for name in names:
        shown = name.encode(errors="replace").decode()
        try:
            found[shown] = read_cells(shown, files[name])
        except Ungradable as cause:
            unreadable.append(str(cause))
    return found, unreadable


def _repairs(blueprint: Blueprint, found: dict[str, list[Cell]]) -> dict[str, Repair]:
    repairs = {}
    for name, cells in found.items():
        matched = match_cells(blueprint, cells)
        if belongs(blueprint, cells, matched):
            repairs[name] = Repair(blueprint, cells, matched)
    return repairs


def _answers(cells: list[Placed]) -> int:
    return sum(bool(cell.slot and cell.slot.is_answer and not cell.blank) for cell in cells)


def _preference(name: str, repair: Repair, expected: str) -> tuple[int, bool, list[int]]:
    """The most answers; then the right name; then the highest copy number."""
    numbers = [int(digits) for digits in re.findall(r"\d{1,9}", PurePosixPath(name).name)]
    return _answers(repair.placed), name == expected, numbers


def _nothing_fits(
    assignment: Assignment, files: dict[str, bytes], found: dict[str, list[Cell]]
) -> str:
    for name, cells in found.items():
        prose = "\n".join(cell.source for cell in cells if cell.kind == "markdown")
        title = re.search(r"^#+ +(.{1,80})", prose, re.MULTILINE)
        clue = f"it is headed “{title[1]}”" if title else "none of its cells match"
        return f"{name} is not the notebook of assignment {assignment.name}: {clue}"
    names = ", ".join(name.encode(errors="replace").decode() for name in list(files)[:5])
    return f"it holds no notebook, only {names}" if files else "its folder holds no file"
