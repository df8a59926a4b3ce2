"""A cell of the rebuilt notebook."""

from dataclasses import dataclass
from typing import Any

from coursekit.notebook.blueprint import Slot


@dataclass(eq=False)
class Placed:
    """A cell in its final place: one of the instructor's, an answer, or the student's own."""

    kind: str  # "code", "markdown" or "raw"
    source: str
    slot: Slot | None = None  # None for a cell that the student added
    title: str = ""  # the heading above it
    blank: bool = False  # there is no answer here, and no sign of one elsewhere
    superseded: bool = False  # it is a stub that must not run, as it would undo an answer elsewhere
    departs: bool = False  # from here on, the repairs have changed what the notebook runs
    attachments: Any = None
    position: int = -1  # its index in the student's notebook; -1 if the text is the instructor's

    @property
    def is_from_student(self) -> bool:
        """Whether the text comes from the student's notebook."""
        return self.position >= 0
