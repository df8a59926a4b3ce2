"""The columns of a workbook, and the ID that ties each row to an answer.

A row holds all that its import needs, so rows can be sorted, moved or pasted into another file.
"""

import re
from dataclasses import astuple, dataclass
from typing import Self

from coursekit.marking.answers import GradedAnswer

NUMBER, ANSWER, MARK, COMMENT, MARKER, ID = "No.", "Answer", "Mark", "Comment", "Marker", "ID"
EXTRA = "Extra credit"  # only on a sheet where some awaits a decision
RUBRIC_HEADING = re.compile(r"row (\d+)\b", re.IGNORECASE)
_ID = re.compile(r"(.+):([0-9a-f]{12}):([0-9a-f]{6}):([0-9a-f]{8}):([0-9a-f]{8})")


@dataclass(frozen=True)
class RowId:
    """Which answer a row is for, and how it stood when the workbook was written."""

    assignment: str
    answer: str
    edition: str
    work_state: str
    mark_state: str

    @classmethod
    def of(cls, answer: GradedAnswer) -> Self:
        """The ID for an answer as it stands now."""
        question = answer.question
        states = answer.work_state, answer.mark_state
        return cls(question.assignment, answer.id, question.edition, *states)

    @classmethod
    def read(cls, text: str) -> Self | None:
        """The ID in a cell's text, or None if it is none."""
        match = _ID.fullmatch(text)
        return cls(*match.groups()) if match else None

    def __str__(self) -> str:
        return ":".join(astuple(self))
