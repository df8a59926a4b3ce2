"""Work out which of the instructor's cells each of a student's cells began as."""

from collections import defaultdict

from rapidfuzz import fuzz

from coursekit.grading.repair.contents import squeezed
from coursekit.notebook.blueprint import Blueprint, Slot
from coursekit.notebook.cells import Cell
from coursekit.notebook.code import names_in

_ALIKE = 85  # per cent; a cell this close to one of the instructor's is an edited copy of it


def alike(one: str, other: str, cutoff: float = _ALIKE) -> float:
    return fuzz.ratio(one[:5000], other[:5000], score_cutoff=cutoff)


def asked_for(blueprint: Blueprint, slot: Slot) -> frozenset[str]:
    """The names that an answer has to define: those of the solution that the tests read."""
    if slot.role != "answer":
        return frozenset()
    read = {name for other in blueprint.slots if other.test for name in _reads(other)}
    solution = names_in(slot.solution)
    return (solution.bound - solution.imported) & blueprint.answer_names & read


def _reads(slot: Slot) -> frozenset[str]:
    return names_in(slot.cell["source"]).needed


def defined_by(cell: Cell) -> frozenset[str]:
    return names_in(cell.source).bound if cell.kind == "code" else frozenset()


def match_cells(blueprint: Blueprint, cells: list[Cell]) -> dict[Cell, int]:
    """The slot of each cell that has one, by the best evidence first. Copies share a slot."""
    slots = blueprint.slots
    by_name = {slot.name: n for n, slot in enumerate(slots) if slot.name}
    by_id = {slot.cell["id"]: n for n, slot in enumerate(slots) if slot.cell.get("id")}
    by_text = defaultdict(list)
    for n, slot in enumerate(slots):
        by_text[squeezed(slot.released)].append(n)

    matched: dict[Cell, int] = {}
    position = -1
    for cell in cells:
        found = by_name.get(cell.grade_id, by_id.get(cell.id))
        same_text = by_text.get(squeezed(cell.source), []) if cell.source.strip() else []
        # A cell that reads exactly like a locked one is that one, whatever its labels say.
        is_locked_text = same_text and not slots[same_text[0]].is_editable
        if same_text and found not in same_text and (found is None or is_locked_text):
            found = next((n for n in same_text if n > position), same_text[-1])
        if found is not None:
            matched[cell] = position = found

    for n in sorted(set(range(len(slots))) - set(matched.values())):
        fits = {cell: _edited_copy(slots[n], cell) for cell in cells if cell not in matched}
        if any(fits.values()):
            matched[max(fits, key=fits.__getitem__)] = n
    return matched


def _edited_copy(slot: Slot, cell: Cell) -> float:
    if slot.is_answer or cell.kind != slot.cell["cell_type"]:
        return 0
    released = slot.released.strip()
    # Text typed below a prompt leaves the prompt itself whole.
    return 100 if len(released) > 40 and released in cell.source else alike(cell.source, released)


def belongs(blueprint: Blueprint, cells: list[Cell], matched: dict[Cell, int]) -> bool:
    """Whether this is the assignment's notebook. Ids alone prove little: courses reuse them."""
    slots = blueprint.slots
    fixed = {n for n, slot in enumerate(slots) if not slot.is_editable}
    labelled = [(cell, n) for cell, n in matched.items() if n in fixed]
    recognised = {n for cell, n in labelled if alike(cell.source, slots[n].released, 75)}
    foreign = [cell for cell in cells if cell.grade_id and cell not in matched]
    strange = len(foreign) + len({n for _, n in labelled} - recognised)

    wanted = [names for slot in slots if (names := asked_for(blueprint, slot))]
    defined = {name for cell in cells for name in defined_by(cell)}
    answered = sum(names <= defined for names in wanted)
    # Two assignments can share a name or two, so a few answers count only in a small notebook.
    is_small = not strange and sum(bool(defined_by(cell)) for cell in cells) <= 3 * answered
    if answered and (is_small or 2 * answered > len(wanted)):
        return True
    return len(recognised) > strange and (2 * len(recognised) > len(fixed) or not wanted)
