"""A cell of the rebuilt notebook."""

from dataclasses import dataclass
from typing import Any

from coursekit.notebook.blueprint import Slot


@dataclass(eq=False)
class Placed:
    kind: str
    source: str
    slot: Slot | None = None  # none for a student's own cell
    title: str = ""
    blank: bool = False  # no answer here, nor any sign of one elsewhere
    superseded: bool = False  # a stub that must not run, as it would undo an answer elsewhere
    attachments: Any = None
    position: int = -1  # in the student's notebook
