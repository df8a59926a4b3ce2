"""A student's mark on one assignment, as every page, table and export sees it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import Literal

from coursekit.grading.results import Record

State = Literal["final", "awaiting", "ungraded", "missing", "excused"]
Cell = tuple[str, str]  # notebook name and grade id
RowKind = Literal[
    "automatic", "by hand", "override", "extra credit", "penalty", "adjustment", "floor"
]
_FROM_CELLS = ("automatic", "by hand", "override")
CHANGED = "The answer changed after it was marked."
CHANGED_SINCE_COMMENT = "The answer changed after the marker commented on it."


@dataclass(frozen=True)
class RubricRow:
    """One row of a written answer's rubric, and how much of it an answer earned."""

    text: str
    points: float
    earned: float = 0


@dataclass
class CellMark:
    """The points of one cell for one student."""

    score: float | None  # without extra credit; None until someone marks it
    out_of: float
    by_hand: bool  # whether a person gave ``score``
    awaiting: bool
    automatic: float | None = None  # None where only a person can mark
    extra: float = 0
    causes: tuple[str, ...] = ()  # why it awaits a person, unless it has simply not been marked yet
    earlier: float | None = None  # a person's points that do not count until they confirm them
    earlier_extra: float = 0  # extra credit that does not count until a person keeps it
    # The comments that reach the student once this cell is settled, by the cell that each is on.
    earlier_comments: dict[Cell, str] = field(default_factory=dict)
    marker: str = ""  # who gave ``score``, if that is known
    rubric: tuple[RubricRow, ...] = ()  # empty unless the rows add up to ``score``

    @property
    def overridden(self) -> bool:
        """Whether a person replaced the automatic points with others."""
        return self.by_hand and self.automatic is not None and self.score != self.automatic

    @property
    def reason(self) -> str:
        """The causes as one text. For several cells, use ``reasons_of``."""
        return " ".join(reasons_of([self]))


def trimmed(comment: str) -> str:
    """A comment without the blank lines around it. Its first line keeps its indentation."""
    return re.sub(r"\A\s*\n", "", comment.replace("\r\n", "\n")).rstrip()


def reasons_of(cells: Iterable[CellMark]) -> list[str]:
    """Why some cells await a person, with nothing said twice."""
    causes = dict.fromkeys(cause for cell in cells for cause in cell.causes)
    if CHANGED in causes:
        causes.pop(CHANGED_SINCE_COMMENT, None)
    return list(causes)


@dataclass(frozen=True)
class Row:
    """One line of the sum that makes a mark. Its label is safe to show to the student."""

    kind: RowKind
    label: str
    points: float


@dataclass
class Mark:
    """Where one student stands on one assignment."""

    assignment: str
    student: str
    name: str = ""
    lms_id: str = ""
    section: str = ""
    out_of: float = 0
    handed_in: bool = True
    cause: str = ""  # why there is no score, if there is none
    excused: bool = False
    excuse: str = ""  # the instructor's reason
    due: datetime | None = None  # with this student's extension
    extended: bool = False
    handed_in_at: datetime | None = None
    late: bool = False
    days_late: int | None = None  # days begun; None if on time, or if only the LMS's flag tells
    rows: list[Row] = field(default_factory=list)  # they add up to the score
    cells: dict[Cell, CellMark] = field(default_factory=dict)
    comments: dict[Cell, str] = field(default_factory=dict)
    # Comments on answers that have changed since. They are for the marker, not for the student.
    earlier_comments: dict[Cell, str] = field(default_factory=dict)
    record_json: str = "{}"

    @cached_property
    def record(self) -> Record:
        """What grading found: each check's result, the repairs and the limits that were hit."""
        return Record.from_json(self.record_json)

    @property
    def state(self) -> State:
        """Whether the mark is final or awaits a person, or else why there is none."""
        if self.excused:
            return "excused"
        if self.cause:
            return "ungraded" if self.handed_in else "missing"
        return "awaiting" if any(cell.awaiting for cell in self.cells.values()) else "final"

    @property
    def has_time(self) -> bool:
        """Whether the due date lies ahead, or may do: an extension of no date has no known end."""
        return self.due > datetime.now(UTC) if self.due else self.extended

    @property
    def score(self) -> float | None:
        """The sum of the rows, which is never negative. No mark is None, and never a zero."""
        return None if self.cause else total_of(self.rows)

    @property
    def earned(self) -> float:
        """The sum of the cells' points, before any of the ``changes``."""
        return total_of([row for row in self.rows if row.kind in _FROM_CELLS])

    @property
    def changes(self) -> list[Row]:
        """The rows that lead from ``earned`` to ``score``."""
        return [row for row in self.rows if row.kind not in _FROM_CELLS]

    @property
    def penalty(self) -> float:
        """The points that were taken off for lateness."""
        return abs(total_of([row for row in self.rows if row.kind == "penalty"]))


def total_of(rows: list[Row]) -> float:
    """Add up rows, without the stray digits and the negative zero that floats leave."""
    return round(sum(row.points for row in rows), 6) + 0.0
