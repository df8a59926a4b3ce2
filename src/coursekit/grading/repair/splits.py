"""Join the cells that were split from one, and make sense only together."""

from dataclasses import replace

from coursekit.grading.repair.contents import squeezed
from coursekit.grading.repair.draft import Draft
from coursekit.notebook.blueprint import Slot
from coursekit.notebook.cells import Cell
from coursekit.notebook.code import as_python, compiles

_MOST_PIECES = 9


def rejoin_splits(draft: Draft) -> None:
    """Replace each run of pieces with the one cell that they came from."""
    slot_of = {cell: draft.slots[number] for cell, number in draft.matched.items()}
    _gather_pieces(draft.cells, slot_of)
    start = 0
    while start < len(draft.cells):
        end = start + _count_pieces(draft.cells[start : start + _MOST_PIECES], slot_of)
        pieces = draft.cells[start:end]
        if len(pieces) > 1:
            whole = replace(pieces[0], source="\n".join(piece.source for piece in pieces))
            draft.cells[start:end] = [whole]
            numbers = [draft.matched[piece] for piece in pieces if piece in slot_of]
            if numbers:
                draft.matched[whole] = numbers[0]
            draft.note("A split cell was joined again", draft.matched.get(whole))
        start += 1


def _gather_pieces(cells: list[Cell], slot_of: dict[Cell, Slot]) -> None:
    """Move the lower half of a split answer up to the upper, past anything put between them."""
    last_piece: dict[str, Cell] = {}
    for cell in list(cells):
        slot = slot_of.get(cell)
        if slot is None or slot.role != "answer":
            continue
        upper = last_piece.get(slot.name)
        if upper and not _is_valid(cell.source) and _is_valid(f"{upper.source}\n{cell.source}"):
            cells.remove(cell)
            cells.insert(cells.index(upper) + 1, cell)
        last_piece[slot.name] = cell


def _count_pieces(cells: list[Cell], slot_of: dict[Cell, Slot]) -> int:
    """Return how many of the leading ``cells`` are pieces of one cell."""
    first = cells[0]
    slot = slot_of.get(first)
    text = first.source
    pieces = 1
    for count, piece in enumerate(cells[1:], start=2):
        is_another_slot = slot_of.get(piece, slot) is not slot
        if piece.kind != first.kind or (is_another_slot and (slot or _is_valid(text))):
            break
        joined = f"{text}\n{piece.source}"
        if slot and not slot.is_editable:
            released = squeezed(slot.released)
            if squeezed(joined) == released and squeezed(text) != released:
                return count
        elif first.kind == "code":
            is_indented = piece.source.lstrip("\n").startswith((" ", "\t"))
            if not is_indented and _is_valid(text):
                break
            if _is_valid(joined) and (is_indented or not _is_valid(piece.source)):
                pieces = count
        text = joined
    return pieces


def _is_valid(source: str) -> bool:
    return compiles(as_python(source))
