"""The column of a sheet that takes an assignment's marks, and ways for platforms to find it."""

import re
from dataclasses import dataclass

from coursekit.core.course import Course
from coursekit.core.errors import CourseError, Ungradable
from coursekit.lms.csv_rows import CsvRow, number
from coursekit.lms.sheet import Sheet
from coursekit.notebook.cells import read_cells
from coursekit.notebook.heading import heading_of

TITLE_AND_ID = re.compile(r"(.*?)\s*\((\d+)\)", re.DOTALL)


@dataclass(frozen=True)
class MarkColumn:
    """Where in a sheet one assignment's marks go, and how they are written there."""

    index: int
    points: float | None  # what marks are out of; None where the sheet does not say
    decimal: str  # a point or a comma
    is_guess: bool = False  # taken only because the sheet has no other
    comments: int | None = None  # the index of the column for comments, if there is one


@dataclass(frozen=True)
class ColumnHints:
    """What the instructor has said about which column takes an assignment's marks."""

    named: str | None  # with --column, now
    remembered: dict[str, str]  # the full titles that were named before, by assignment
    is_alone: bool  # whether this is the only assignment to be exported


class NoColumn(CourseError):
    """No single column of the sheet is known to be the assignment's."""


def read_points(sheet: Sheet, row: CsvRow, index: int) -> float:
    """Read what marks are out of. A number such as 1,000 could mean two things, and is refused."""
    points = number(row[index])
    if points is None or points < 0 or re.fullmatch(r"[1-9][.,]\d{3}", row[index]):
        raise CourseError(
            f"Line {row.line} of {sheet.path} gives the points as {row[index]!r}, which is "
            "unclear. Write a plain number, such as 1000 or 7.5."
        )
    return points


def decimal_sign(sheet: Sheet, index: int, samples: list[str]) -> str:
    """Take the decimal sign from the samples, else from a column's marks, else the delimiter."""
    marks = [person.row[index] for person in sheet.people]
    for cell in samples + marks:
        if match := re.fullmatch(r".*\d([.,])\d+", cell):
            return match[1]
    return "," if sheet.header.delimiter == ";" else "."


def title_terms(title: str) -> list[str]:
    """Reduce a title to its words and numbers, so that "01_iqr" equals "1: IQR"."""
    return [term.lstrip("0") for term in re.findall(r"\d+|[^\W\d_]+", title.casefold())]


def assignment_heading(course: Course, assignment: str) -> str:
    """Read the heading of an assignment's first notebook."""
    try:
        path = course.notebooks(assignment)[0]
        cells = read_cells(path.name, path.read_bytes())
    except (IndexError, Ungradable):  # It was removed, or is damaged.
        return ""
    return heading_of(cell.source for cell in cells if cell.kind == "markdown")


def named_column(sheet: Sheet, candidates: list[int], wanted: str) -> int:
    """Find the column that the instructor named. "Quiz (7)" also answers to "Quiz" and "7"."""
    found = []
    for index in candidates:
        names = [sheet.header[index]]
        if match := TITLE_AND_ID.fullmatch(sheet.header[index]):
            names += match.groups()
        if wanted.strip().casefold() in map(str.casefold, names):
            found.append(index)
    if len(found) != 1:
        problem = "Several columns are" if found else "No column that takes marks is"
        raise ask_for_column(sheet, f"{problem} called {wanted!r}", found or candidates)
    return found[0]


def ask_for_column(sheet: Sheet, problem: str, candidates: list[int]) -> NoColumn:
    """Make the error that asks the instructor to pick one of these columns."""
    options = ", ".join(f'"{sheet.header[index]}"' for index in candidates)
    return NoColumn(f"{problem} in {sheet.path}. Pick one with --column: {options}.")
