"""Find the cells that were split from one, and make sense only together."""

from coursekit.grading.repair.contents import squeezed
from coursekit.notebook.blueprint import Slot
from coursekit.notebook.cells import Cell
from coursekit.notebook.code import as_python, compiles

_MOST_PIECES = 9


def gather_pieces(cells: list[Cell], slots: dict[Cell, Slot]) -> None:
    """Move the lower half of a split answer up to the upper, past anything put between them."""
    last: dict[str, Cell] = {}
    for cell in list(cells):
        if (slot := slots.get(cell)) and slot.role == "answer":
            upper = last.get(slot.name)
            if upper and not _runs(cell.source) and _runs(f"{upper.source}\n{cell.source}"):
                cells.remove(cell)
                cells.insert(cells.index(upper) + 1, cell)
            last[slot.name] = cell


def pieces_from(start: int, cells: list[Cell], slots: dict[Cell, Slot]) -> int:
    """How many cells, from ``start`` on, are one cell."""
    first = cells[start]
    slot = slots.get(first)
    text, pieces = first.source, 1
    for count, piece in enumerate(cells[start + 1 : start + _MOST_PIECES], 2):
        is_another_cell = slots.get(piece, slot) is not slot
        if piece.kind != first.kind or (is_another_cell and (slot or _runs(text))):
            break
        joined = f"{text}\n{piece.source}"
        if slot and not slot.is_editable:
            if squeezed(joined) == squeezed(slot.released) != squeezed(text):
                return count
        elif first.kind == "code":
            indented = piece.source.lstrip("\n")[:1] in (" ", "\t")
            if not indented and _runs(text):
                break
            if _runs(joined) and (indented or not _runs(piece.source)):
                pieces = count
        text = joined
    return pieces


def _runs(source: str) -> bool:
    return compiles(as_python(source))
