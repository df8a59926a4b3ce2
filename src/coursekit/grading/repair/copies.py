"""Repairs of the instructor's cells that were pasted, edited or merged."""

from coursekit.grading.repair.contents import additions, has_its_checksum, is_blank, is_unchanged
from coursekit.grading.repair.draft import Draft
from coursekit.grading.repair.match import asked_for, defined_by
from coursekit.notebook.cells import Cell


def choose_among_copies(draft: Draft) -> None:
    """Choose the one cell that fills each slot. Copies that differ become the student's own."""
    for number, slot in enumerate(draft.slots):
        copies = [cell for cell in draft.cells if draft.matched.get(cell) == number]
        if not copies:
            continue
        best = draft.chosen[number] = _best_copy(draft, number, copies)
        for copy in copies:
            if copy is not best:
                _set_aside(draft, number, copy)
        if slot.role == "written":
            # One mark covers the whole answer, so the marker must see all of it in one place.
            draft.merge(best, [cell for cell in copies if cell in draft.cells])
        if slot.is_answer and best.kind != slot.cell["cell_type"]:
            draft.note("An answer's cell type was changed back", number)


def _best_copy(draft: Draft, number: int, copies: list[Cell]) -> Cell:
    slot = draft.slots[number]
    asked = asked_for(draft.blueprint, slot)

    def merit(cell: Cell) -> tuple[bool, bool, bool]:
        # An answer should be filled in, and a locked cell should be untouched.
        is_as_it_should_be = not is_blank(slot, cell) if slot.is_editable else is_blank(slot, cell)
        defines_the_answer = bool(asked & defined_by(cell))
        is_the_original = cell.id == slot.cell.get("id")
        return is_as_it_should_be, defines_the_answer, is_the_original

    return max(copies, key=merit)


def _set_aside(draft: Draft, number: int, copy: Cell) -> None:
    """Drop a copy that was not chosen, unless it holds something new."""
    slot = draft.slots[number]
    place = draft.cells.index(copy)
    is_run_again = place > draft.cells.index(draft.chosen[number]) + 1
    if slot.role == "setup" and is_run_again and is_unchanged(slot, copy):
        draft.cells[place] = Cell(copy.kind, copy.source)  # it gives the student fresh data
    elif is_unchanged(slot, copy) or copy.source.strip() == draft.chosen[number].source.strip():
        draft.cells.remove(copy)
        if copy.source.strip():
            draft.note("A pasted copy of a cell was left out", number)
    elif slot.is_editable:
        draft.note("A cell came in several versions or parts, and all were kept", number)
        if is_blank(slot, copy):
            copy.kind = "raw"  # a stub would undo the answer


def keep_edits(draft: Draft) -> None:
    """Move what was typed into a locked cell into cells of the student's own, beside it."""
    for cell in list(draft.cells):
        number = draft.matched.get(cell)
        if number is None:
            if cell.nbgrader and cell.nbgrader.get("locked") and has_its_checksum(cell):
                draft.cells.remove(cell)  # it belongs to an earlier release
            continue
        slot = draft.slots[number]
        if slot.is_editable:
            continue
        if not is_unchanged(slot, cell):
            draft.note(
                "A given cell differed, so the assignment's was used, with any additions beside it",
                number,
            )
            added = [Cell(slot.cell["cell_type"], text) for text in additions(slot, cell)]
            index = draft.cells.index(cell)
            if slot.role != "test":
                index += 1  # a test may need the additions, which may need any other cell
            draft.cells[index:index] = added
        if cell is not draft.chosen[number]:
            draft.cells.remove(cell)


def take_out_tests(draft: Draft) -> None:
    """Take tests out of the cells that they were merged with, which a failure would stop."""
    tests = {number: slot.released.strip() for number, slot in enumerate(draft.slots) if slot.test}
    for cell in draft.cells:
        if cell in draft.matched and not draft.slots[draft.matched[cell]].is_editable:
            continue
        for number, test in tests.items():
            if "\n" in test and f"\n{test}\n" in f"\n{cell.source}\n":
                cell.source = cell.source.replace(test, "")
                draft.note("A test was taken out of the cell it had been merged with", number)
