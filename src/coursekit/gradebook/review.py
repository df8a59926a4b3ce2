"""When a new result replaces an old one, work out what a person must look at again."""

from dataclasses import dataclass
from typing import Any

from coursekit.core.files import digest
from coursekit.gradebook.holds import Hold
from coursekit.grading.results import Record
from coursekit.notebook.blueprint import Blueprint


@dataclass(frozen=True)
class Review:
    """Compares two gradings of one student's notebook."""

    notebook: Blueprint
    before: Record
    after: Record
    resubmitted: bool  # whether the student's files differ between the two

    def changed(self, cell: str) -> bool:
        """Whether the student has changed what a mark or a comment on this cell is about."""
        if not self.resubmitted:
            return False
        old, new = self._answers(self.before), self._answers(self.after)
        if cell in old and cell in new:
            return old[cell] != new[cell]
        slot = next(slot for slot in self.notebook.slots if slot.name == cell)
        if slot.role == "task":
            return True  # it has no answer cell, so any of the work may be meant
        return self._code_above(cell, old) != self._code_above(cell, new)

    def carry(self, fresh: Hold, held: list[Hold], changed: bool) -> list[Hold]:
        """The hold, if one is due, on the person's mark or comment that ``fresh`` describes.

        One that is ``held`` already remembers its answer, and ends if that answer comes back.
        """
        for hold in held:
            if (hold.kind, hold.about) == (fresh.kind, fresh.about):
                came_back = changed and hold.given_to == self._identity(fresh.about, self.after)
                return [] if came_back and hold.given_to else [hold]
        if not changed:
            return []
        return [Hold(fresh.kind, fresh.about, self._identity(fresh.about, self.before))]

    def doubts(self, grade: Any, cell: str, score: float | None, held: list[Hold]) -> list[Hold]:
        """The doubts on a cell's new automatic points, unless a person has accepted those."""
        unchanged = not self.resubmitted and grade.auto_score == score
        settled = all(hold.kind != "doubt" for hold in held)
        if unchanged and settled and self._doubts(cell, self.before):
            return []
        return self._doubts(cell, self.after)

    def _doubts(self, cell: str, record: Record) -> list[Hold]:
        here = [doubt for doubt in record.doubts if doubt.notebook == self.notebook.name]
        return [Hold("doubt", cause=doubt.cause) for doubt in here if cell in doubt.cells]

    def _answers(self, record: Record) -> dict[str, str]:
        return record.answers.get(self.notebook.name, {})

    def _identity(self, cell: str, record: Record) -> str:
        answers = self._answers(record)
        return digest([answers[cell]])[:12] if cell in answers else ""

    def _code_above(self, cell: str, answers: dict[str, str]) -> list[str | None]:
        """Stands in for the digest of what a test judged, which a record of format 1 lacks."""
        above = []
        for slot in self.notebook.slots:
            if slot.role == "answer" or slot.name == cell and slot.is_answer:
                above.append(answers.get(slot.name))
            if slot.name == cell:
                break
        return above


def graded_cell_for(notebook: Blueprint, cell: str) -> str:
    """The cell whose flag stands for a comment, which has none: the next one with points."""
    slots = notebook.slots
    start = next(number for number, slot in enumerate(slots) if slot.name == cell)
    candidates = [*slots[start:], *reversed(slots[:start])]
    return next((slot.name for slot in candidates if slot.points is not None), "")
