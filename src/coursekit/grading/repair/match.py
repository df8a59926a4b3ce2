"""Work out which of the instructor's cells each of a student's cells began as."""

from collections import defaultdict

from rapidfuzz import fuzz

from coursekit.grading.repair.contents import squeezed
from coursekit.notebook.blueprint import Blueprint, Slot
from coursekit.notebook.cells import Cell
from coursekit.notebook.code import names_in

# How alike two texts must be, in per cent.
_EDITED_COPY = 85  # for a cell with no label to count as one of the instructor's
_RECOGNISED = 75  # for a cell's label to be believed
_SHORTEST_PROMPT = 40  # characters; a shorter text could turn up in a cell by chance


def _likeness(one: str, other: str, least: float) -> float:
    """Return how alike two texts are, in per cent, or 0 if it is less than ``least``."""
    return fuzz.ratio(one[:5000], other[:5000], score_cutoff=least)


def asked_for(blueprint: Blueprint, slot: Slot) -> frozenset[str]:
    """Return the names that an answer has to define: those of the solution that the tests read."""
    if slot.role != "answer":
        return frozenset()
    read_by_tests: set[str] = set()
    for other in blueprint.slots:
        if other.test:
            read_by_tests |= names_in(other.cell["source"]).needed
    solution = names_in(slot.solution)
    return (solution.bound - solution.imported) & blueprint.answer_names & read_by_tests


def defined_by(cell: Cell) -> frozenset[str]:
    """Return the global names that a student's cell defines."""
    return names_in(cell.source).bound if cell.kind == "code" else frozenset()


def match_cells(blueprint: Blueprint, cells: list[Cell]) -> dict[Cell, int]:
    """Return the number of the slot that each cell began as. Copies share a slot.

    The best evidence is used first: a cell's nbgrader label, its id, its exact text, and then a
    likeness. Cells that the student added are left out.
    """
    matched = _match_exactly(blueprint.slots, cells)
    filled = set(matched.values())
    for number, slot in enumerate(blueprint.slots):
        if number in filled:
            continue
        likeness = {cell: _likeness_to_slot(slot, cell) for cell in cells if cell not in matched}
        if any(likeness.values()):
            closest = max(likeness, key=lambda cell: likeness[cell])
            matched[closest] = number
    return matched


def _match_exactly(slots: tuple[Slot, ...], cells: list[Cell]) -> dict[Cell, int]:
    by_name = {slot.name: number for number, slot in enumerate(slots) if slot.name}
    by_id = {slot.cell["id"]: number for number, slot in enumerate(slots) if slot.cell.get("id")}
    by_text = defaultdict(list)
    for number, slot in enumerate(slots):
        by_text[squeezed(slot.released)].append(number)

    matched = {}
    previous = -1
    for cell in cells:
        found = by_name.get(cell.grade_id, by_id.get(cell.id))
        same_text = by_text.get(squeezed(cell.source), []) if cell.source.strip() else []
        # A cell that reads exactly like a locked one is that one, whatever its labels say.
        is_locked_text = same_text and not slots[same_text[0]].is_editable
        if same_text and found not in same_text and (found is None or is_locked_text):
            still_to_come = [number for number in same_text if number > previous]
            found = still_to_come[0] if still_to_come else same_text[-1]
        if found is not None:
            matched[cell] = previous = found
    return matched


def _likeness_to_slot(slot: Slot, cell: Cell) -> float:
    if slot.is_answer or cell.kind != slot.cell["cell_type"]:
        return 0
    released = slot.released.strip()
    if len(released) > _SHORTEST_PROMPT and released in cell.source:
        return 100  # text typed below a prompt leaves the prompt itself whole
    return _likeness(cell.source, released, _EDITED_COPY)


def belongs(blueprint: Blueprint, cells: list[Cell], matched: dict[Cell, int]) -> bool:
    """Say whether these cells are the assignment's. Ids alone prove little: courses reuse them."""
    slots = blueprint.slots
    locked = {number for number, slot in enumerate(slots) if not slot.is_editable}
    claimed = locked & set(matched.values())
    recognised = {
        number
        for cell, number in matched.items()
        if number in locked and _likeness(cell.source, slots[number].released, _RECOGNISED)
    }
    unknown_labels = [cell for cell in cells if cell.grade_id and cell not in matched]
    foreign_count = len(unknown_labels) + len(claimed - recognised)

    exercises = [asked for slot in slots if (asked := asked_for(blueprint, slot))]
    defined = {name for cell in cells for name in defined_by(cell)}
    answered_count = sum(asked <= defined for asked in exercises)
    defining_count = sum(1 for cell in cells if defined_by(cell))
    # Two assignments can share a name or two, so a few answers count only in a small notebook.
    is_small = not foreign_count and defining_count <= 3 * answered_count
    answers_most = 2 * answered_count > len(exercises)
    if answered_count and (is_small or answers_most):
        return True
    has_most_locked_cells = 2 * len(recognised) > len(locked)
    return len(recognised) > foreign_count and (has_most_locked_cells or not exercises)
