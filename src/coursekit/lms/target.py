"""Which column of a sheet takes an assignment's marks, and out of how many points."""

import re
from dataclasses import dataclass

from coursekit.core.course import Course
from coursekit.core.errors import CourseError, Ungradable
from coursekit.lms.sheet import Sheet
from coursekit.lms.table import Row, number
from coursekit.notebook.cells import read_cells
from coursekit.notebook.heading import heading_of

_TITLE_AND_ID = re.compile(r"(.*?)\s*\((\d+)\)", re.DOTALL)
_CANVAS_TOTAL = re.compile(r"(?i)(current|final|override) (score|points|grade)")


@dataclass(frozen=True)
class Target:
    column: int
    points: float | None  # None where the sheet does not say
    decimal: str
    is_guess: bool  # neither named by the instructor nor exactly like the assignment


def find_target(course: Course, assignment: str, sheet: Sheet, wanted: str | None) -> Target:
    if sheet.lms == "canvas":
        row = _points_row(sheet)
        column = _canvas_column(course, assignment, sheet, row, wanted)
        points = _points(sheet, row, column) if row and row[column] else None
        samples = row.values if row else []
    else:
        column = _moodle_column(sheet, wanted)
        maximum = sheet.column("maximum grade") or column + 1
        samples = [person.row[maximum] for person in sheet.people]
        if sheet.column("scale") is not None or not any(map(number, samples)):
            raise CourseError(_no_maximum(sheet))
        maxima = {_points(sheet, person.row, maximum) for person in sheet.people}
        if len(maxima) > 1:
            raise CourseError(f"{sheet.path} has several maximum grades. Download it again.")
        points = maxima.pop()
    samples = [*samples, *(person.row[column] for person in sheet.people)]
    written = (found[1] for cell in samples if (found := re.fullmatch(r".*\d([.,])\d+", cell)))
    usual = "," if sheet.header.delimiter == ";" else "."
    title = _terms(_TITLE_AND_ID.sub(r"\1", sheet.header[column]))
    is_named = wanted or title in (_terms(assignment), _terms(_heading(course, assignment)))
    is_guess = sheet.lms == "canvas" and not is_named
    return Target(column, points or None, next(written, usual), is_guess)


def _points_row(sheet: Sheet) -> Row | None:
    """Canvas's "Points Possible" row has a name but no id. Its posting-policy row has neither."""
    user, name = sheet.column("id"), sheet.column("student", "lastname")
    labelled = [r for r in sheet.rows if r.line > sheet.header.line and r[name] and not r[user]]
    first = sheet.people[0].row.line
    english = (row for row in labelled if row[name].casefold() == "points possible")
    return next(english, None) or next((row for row in labelled if row.line < first), None)


def _points(sheet: Sheet, row: Row, column: int) -> float:
    points = number(row[column])
    if points is None or points < 0 or re.fullmatch(r"[1-9][.,]\d{3}", row[column]):
        raise CourseError(
            f"Line {row.line} of {sheet.path} gives the points as {row[column]!r}, which is "
            "unclear. Write a plain number, such as 1000 or 7.5."
        )
    return points


def _no_maximum(sheet: Sheet) -> str:
    return (
        f"{sheet.path} has no column of grades beside one maximum grade. If the assignment uses a "
        'scale, set its grade type to "Point" in Moodle. Then download the worksheet again.'
    )


def _moodle_column(sheet: Sheet, wanted: str | None) -> int:
    if wanted:
        return _named(sheet, list(range(len(sheet.header.values))), wanted)
    if (column := sheet.moodle_grade_column()) is None:
        raise CourseError(_no_maximum(sheet))
    return column


def _canvas_column(
    course: Course, assignment: str, sheet: Sheet, points: Row | None, wanted: str | None
) -> int:
    titles = {
        column: match[1]
        for column, header in enumerate(sheet.header.values)
        if (match := _TITLE_AND_ID.fullmatch(header))
        and not _CANVAS_TOTAL.search(header)
        and not (points and points[column].startswith("("))  # "(read only)", in any language
    }
    if not titles:
        raise CourseError(
            f"{sheet.path} has no assignment column. Publish the assignment in Canvas, and export "
            "the gradebook again."
        )
    if wanted:
        return _named(sheet, list(titles), wanted)
    found = _resembling(course, assignment, titles)
    # The only column will do, unless it is plainly another assignment's.
    if not found and len(titles) == 1:
        taken = any(_resembling(course, other, titles) for other in course.assignments())
        found = [] if taken else list(titles)
    if len(found) != 1:
        problem = "Several columns could be" if found else "No column is named like"
        raise _choose(sheet, f"{problem} {assignment}", found or list(titles))
    return found[0]


def _terms(title: str) -> set[str]:
    return {term.lstrip("0") for term in re.findall(r"\d+|[^\W\d_]+", title.casefold())}


def _resembling(course: Course, assignment: str, titles: dict[int, str]) -> list[int]:
    """The columns named as the assignment or its heading is; failing those, named in part so."""
    name, heading = _terms(assignment), _terms(_heading(course, assignment))
    terms = {column: found for column, title in titles.items() if (found := _terms(title))}
    exact = [column for column, found in terms.items() if found in (name, heading)]
    return exact or [c for c, found in terms.items() if name <= found or found <= name | heading]


def _heading(course: Course, assignment: str) -> str:
    path = course.notebooks(assignment)[0]
    try:
        cells = read_cells(path.name, path.read_bytes())
    except Ungradable:
        return ""
    return heading_of(cell.source for cell in cells if cell.kind == "markdown")


def _named(sheet: Sheet, columns: list[int], wanted: str) -> int:
    def names(header: str) -> list[str]:
        parts = _TITLE_AND_ID.fullmatch(header)
        return [name.casefold() for name in (header, *(parts.groups() if parts else ()))]

    found = [c for c in columns if wanted.strip().casefold() in names(sheet.header[c])]
    if len(found) != 1:
        problem = "Several columns are" if found else "No column that takes marks is"
        raise _choose(sheet, f"{problem} called {wanted!r}", found or columns)
    return found[0]


def _choose(sheet: Sheet, problem: str, columns: list[int]) -> CourseError:
    options = ", ".join(f'"{sheet.header[column]}"' for column in columns)
    return CourseError(f"{problem} in {sheet.path}. Pick one with --column: {options}.")
