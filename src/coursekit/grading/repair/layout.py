"""Put the cells in the instructor's order, with the student's own cells between them."""

from collections import defaultdict
from dataclasses import replace
from difflib import SequenceMatcher

from coursekit.grading.repair.contents import code_in, is_blank
from coursekit.grading.repair.draft import Draft, OwnCell
from coursekit.grading.repair.placed import Placed
from coursekit.notebook.cells import Cell


def find_unmoved(draft: Draft) -> None:
    """Find the chosen cells that are still in the instructor's order, and note the others."""
    slot_of = {cell: number for number, cell in draft.chosen.items()}
    present = [cell for cell in draft.cells if cell in slot_of]
    numbers = [slot_of[cell] for cell in present]
    comparison = SequenceMatcher(None, numbers, sorted(numbers), autojunk=False)
    for start, _, size in comparison.get_matching_blocks():
        for cell in present[start : start + size]:
            draft.unmoved[cell] = slot_of[cell]
    for cell in present:
        if cell not in draft.unmoved:
            draft.note(
                "A cell was out of the assignment's order, and was put in its place", slot_of[cell]
            )


def lay_out(draft: Draft) -> None:
    """Build the notebook that is run: every slot in order, each followed by any own cells."""
    positions = {cell: index for index, cell in enumerate(draft.cells)}

    def filled_from(cell: Cell, empty: Placed) -> Placed:
        source = code_in(cell) if empty.kind == "code" else cell.source
        return replace(empty, source=source, attachments=cell.attachments, position=positions[cell])

    own_after: dict[int, list[Placed]] = defaultdict(list)
    for own in draft.own_cells():
        number = _slot_to_follow(draft, own)
        title = draft.slots[max(number, 0)].title
        own_after[number].append(filled_from(own.cell, Placed(own.cell.kind, "", title=title)))

    draft.placed += own_after[-1]
    for number, slot in enumerate(draft.slots):
        chosen = draft.chosen.get(number)
        cell = Placed(slot.cell["cell_type"], slot.cell["source"], slot, slot.title)
        cell.attachments = slot.cell.get("attachments")
        cell.blank = slot.is_answer and is_blank(slot, chosen)
        if chosen and slot.is_editable:
            cell = filled_from(chosen, cell)
        draft.placed += [cell, *own_after[number]]


def _slot_to_follow(draft: Draft, own: OwnCell) -> int:
    """Where slots are missing around a cell, it goes after set-up and before any test."""
    number = own.above
    while number + 1 < own.below and draft.slots[number + 1].role in ("text", "setup"):
        number += 1
    return number
