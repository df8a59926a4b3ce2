"""The state that the passes of a repair share."""

from dataclasses import dataclass, field
from typing import NamedTuple

from coursekit.grading.repair.placed import Placed
from coursekit.notebook.blueprint import Blueprint, Slot
from coursekit.notebook.cells import Cell


class OwnCell(NamedTuple):
    """A cell that fills no slot, with the numbers of the unmoved slots on either side of it."""

    cell: Cell
    above: int  # -1 at the top of the notebook
    below: int  # the number of slots, at the end


@dataclass
class Draft:
    """A student's notebook while it is being repaired.

    A slot is referred to by its number, which is its index in ``slots``.
    """

    blueprint: Blueprint
    cells: list[Cell]  # the student's cells, in their order
    matched: dict[Cell, int]  # the slot that a cell began as; copies share a slot
    has_document: bool  # whether a file such as a PDF was handed in too
    has_labels: bool  # whether any cell kept its nbgrader metadata
    chosen: dict[int, Cell] = field(default_factory=dict)  # the one cell that fills each slot
    unmoved: dict[Cell, int] = field(default_factory=dict)  # chosen cells that are still in order
    placed: list[Placed] = field(default_factory=list)  # the rebuilt notebook
    doubts: list[str] = field(default_factory=list)  # why any lost points must await a person
    _places_by_note: dict[str, list[str]] = field(default_factory=dict)

    @property
    def slots(self) -> tuple[Slot, ...]:
        """The instructor's cells."""
        return self.blueprint.slots

    def note(self, repair: str, number: int | None = None) -> None:
        """Record a repair, and the slot where it was made, for the student and the instructor."""
        places = self._places_by_note.setdefault(repair, [])
        if number is not None:
            places.append(self.slots[number].title or "the opening cells")

    def notes(self) -> list[str]:
        """Return one sentence for each kind of repair, which lists its places."""
        sentences = []
        for repair, places in self._places_by_note.items():
            listed = "; ".join(dict.fromkeys(places))
            sentences.append(f"{repair}: {listed}." if listed else f"{repair}.")
        return sentences

    def own_cells(self) -> list[OwnCell]:
        """Return the cells that fill no slot and are not empty."""
        in_slots = set(self.chosen.values())
        slots_ahead = [*self.unmoved.values(), len(self.slots)]
        above = -1
        found = []
        for cell in self.cells:
            if cell in self.unmoved:
                above = slots_ahead.pop(0)
            elif cell not in in_slots and (cell.source.strip() or cell.attachments):
                found.append(OwnCell(cell, above, slots_ahead[0]))
        return found

    def own_cells_near(self, number: int) -> list[Cell]:
        """Return the student's own cells that lie next to a slot, or where it should be."""
        return [own.cell for own in self.own_cells() if own.above <= number <= own.below]

    def merge(self, into: Cell, parts: list[Cell]) -> None:
        """Put the text and pictures of ``parts`` into one of them, and drop the others."""
        pictures = {}
        for part in parts:
            if isinstance(part.attachments, dict):
                pictures.update(part.attachments)
        into.source = "\n\n".join(part.source for part in parts)
        into.attachments = pictures
        dropped = set(parts) - {into}
        self.cells = [cell for cell in self.cells if cell not in dropped]
