"""The rubric of a question: the Markdown table in its solution whose first heading is Points."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from coursekit.core.errors import CourseError
from coursekit.gradebook.mark import RubricRow

_TABLE = re.compile(
    r"""
    (?:^[*_#\ ]*Rubric[.:*_\ ]*\n\s*)?   # its title, if that stands alone on a line
    ^\ *\|?[*_\ ]*Points[*_\ ]*\|(?P<heading>.*)\n
    [-:|\ ]+\n
    (?P<rows>(?:.*\|.*(?:\n|\Z))+)
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_ROW = re.compile(r" *\|? *(?P<points>[-+]?\d*\.?\d+)(?: points?)? *\|(?P<text>.*)")


@dataclass(frozen=True)
class Rubric:
    """What earns points in an answer. It has no rows if the question has no such table."""

    rows: tuple[RubricRow, ...] = ()
    lead: str = ""  # the words that each row continues, such as "The reply"

    @property
    def total(self) -> float:
        """The most that the rows can give. A row with negative points is a deduction."""
        return round(sum(row.points for row in self.rows if row.points > 0), 6)

    def filled(self, earned: Sequence[float]) -> tuple[RubricRow, ...]:
        """The rows with the points that an answer earned on each, which are checked."""
        if len(earned) != len(self.rows):
            raise CourseError(f"The rubric has {len(self.rows)} rows, not {len(earned)}.")
        filled = []
        for number, (row, points) in enumerate(zip(self.rows, earned, strict=True), start=1):
            if not min(0, row.points) <= points <= max(0, row.points):
                raise CourseError(
                    f"Rubric row {number} gives 0 to {row.points:g}, so {points:g} is out of range."
                )
            text = f"{self.lead} {row.text}".strip()
            filled.append(RubricRow(text, row.points, float(points)))
        return tuple(filled)

    def earned_in(self, saved: Sequence[RubricRow]) -> list[float] | None:
        """The points on each row of a saved mark, or None unless it was given on these rows."""
        blank = tuple(replace(row, earned=0) for row in saved)
        if not saved or blank != self.filled([0] * len(self.rows)):
            return None
        return [row.earned for row in saved]


def split_rubric(solution: str) -> tuple[Rubric, str]:
    """The rubric in a solution's Markdown, and the rest of that text.

    A table in which some row's points are no number stays in the text, for the marker to read.
    """
    table = _TABLE.search(solution)
    if table is None:
        return Rubric(), solution
    rows = []
    for line in table["rows"].replace("\N{MINUS SIGN}", "-").splitlines():
        row = _ROW.fullmatch(line)
        if row is None:
            return Rubric(), solution
        rows.append(RubricRow(_cell_text(row["text"]), float(row["points"])))
    heading = _cell_text(table["heading"])
    continues_heading = all(row.text[:1].islower() for row in rows)
    lead = heading if continues_heading and heading.lower() != "for" else ""
    rest = solution[: table.start()] + solution[table.end() :]
    return Rubric(tuple(rows), lead), rest.strip()


def _cell_text(text: str) -> str:
    """What follows a row's first column, without the table's own bars."""
    columns = re.split(r"(?<!\\)\|", text)
    joined = ": ".join(column.strip() for column in columns if column.strip())
    return joined.replace(r"\|", "|")
