"""Write marks into the rows of an LMS's sheet."""

from dataclasses import dataclass, field

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.gradebook.mark import Mark
from coursekit.gradebook.reader import read_marks
from coursekit.lms.csv_rows import number
from coursekit.lms.exported import Exported
from coursekit.lms.mark_column import ColumnHints, MarkColumn, NoColumn
from coursekit.lms.mark_text import comments_of, label, rounded, why_held_back
from coursekit.lms.pairing import RowFinder, pair_marks
from coursekit.lms.platforms import PLATFORMS
from coursekit.lms.remarks import Remarks
from coursekit.lms.sheet import Person, Sheet


@dataclass
class Filling:
    """What became of one assignment's marks."""

    assignment: str
    column: MarkColumn
    paired: int = 0  # how many marks have a row
    written: int = 0
    remarks: Remarks = field(default_factory=Remarks)
    unwritten: Remarks = field(default_factory=Remarks)


def fill_sheet(
    course: Course, assignments: list[str], sheet: Sheet, named: dict[str, str], exported: Exported
) -> tuple[list[Filling], list[str]]:
    """Set the sheet's cells to the marks. Return what was filled, and which have no column.

    ``named`` gives the titles of columns that the instructor chose, by assignment. ``exported``
    is brought up to date. The caller stores both it and the sheet.
    """
    columns = _find_columns(course, assignments, sheet, named, exported)
    finder = RowFinder(course, sheet)
    fillings = []
    for assignment, column in columns.items():
        filling = Filling(assignment, column)
        marks = read_marks(course, assignment)
        pairs = pair_marks(finder, marks, filling.unwritten, filling.remarks)
        filling.paired = len(pairs)
        sent = set(exported.comments.get(assignment, []))
        for person, mark in pairs.items():
            _fill_row(sheet, person, mark, filling, sent)
        if sent:
            exported.comments[assignment] = sorted(sent)
        fillings.append(filling)
    return fillings, [assignment for assignment in assignments if assignment not in columns]


def upload_warnings(sheet: Sheet, column: MarkColumn) -> list[str]:
    """List what would make the LMS refuse or misread the filled sheet."""
    platform = PLATFORMS[sheet.lms]
    warnings = []
    if sheet.header.line > 1:
        warnings.append(
            f"The header is on line {sheet.header.line}. Delete what is above it before you "
            f"upload the file: {platform.title} expects it first."
        )
    return warnings + platform.upload_warnings(sheet, column)


def _find_columns(
    course: Course, assignments: list[str], sheet: Sheet, named: dict[str, str], exported: Exported
) -> dict[str, MarkColumn]:
    platform, is_alone = PLATFORMS[sheet.lms], len(assignments) == 1
    if not is_alone and not platform.sheet_covers_term:
        raise CourseError(
            f"A {platform.title} sheet is for one assignment, so name it, as in "
            f"`course export {assignments[0]} --into {sheet.path}`."
        )
    columns: dict[str, MarkColumn] = {}
    owners: dict[int, str] = {}
    # The named ones go first, since naming a column takes it from any earlier owner.
    for assignment in sorted(assignments, key=lambda name: name not in named):
        hints = ColumnHints(named.get(assignment), exported.columns, is_alone)
        try:
            column = platform.mark_column(course, assignment, sheet, hints)
        except NoColumn:
            if is_alone or assignment in named:
                raise
            continue
        title = sheet.header[column.index]
        if owners.setdefault(column.index, assignment) != assignment:
            raise CourseError(
                f'"{title}" cannot take both {owners[column.index]} and {assignment}. Give each '
                "its own with --column ASSIGNMENT=TITLE."
            )
        if assignment in named and platform.sheet_covers_term:
            exported.name_column(assignment, title)
        columns[assignment] = column
    return {assignment: columns[assignment] for assignment in assignments if assignment in columns}


def _fill_row(sheet: Sheet, person: Person, mark: Mark, filling: Filling, sent: set[str]) -> None:
    platform, column = PLATFORMS[sheet.lms], filling.column
    held = person.row[column.index]
    if why := platform.why_locked(sheet, person, column):
        filling.unwritten.add(label(mark), why)
    elif mark.state == "excused" and platform.excused_word:
        _write_cell(sheet, person, mark, platform.excused_word, filling)
    elif why := why_held_back(mark):
        stale = f": the sheet's {held} stays, but is not a current mark" if held else ""
        filling.unwritten.add(label(mark) + stale, why)
    else:
        points = rounded(_scaled(sheet, mark, filling))
        _write_cell(sheet, person, mark, points.replace(".", column.decimal), filling)
        if remark := platform.write_comments(person, column, comments_of(mark), sent):
            filling.remarks.add(label(mark), remark)


def _scaled(sheet: Sheet, mark: Mark, filling: Filling) -> float:
    platform, maximum = PLATFORMS[sheet.lms], filling.column.points
    points = mark.score or 0
    if maximum and mark.out_of:
        points *= maximum / mark.out_of
    if maximum and round(points, 8) > maximum and not platform.takes_extra_credit:
        reason = f"cut to the maximum, as {platform.title} skips a higher mark"
        filling.remarks.add(f"{label(mark)}: {points:g}", reason)
        return maximum
    return points


def _write_cell(sheet: Sheet, person: Person, mark: Mark, new: str, filling: Filling) -> None:
    column = filling.column
    held = person.row[column.index]
    filling.written += 1
    if number(held) is not None and number(held) == number(new):
        return
    if held and column.is_guess:
        raise CourseError(
            f'"{sheet.header[column.index]}" already holds other marks. If it is the column '
            f"for {mark.assignment}, name it with --column."
        )
    person.row[column.index] = new
    if held:
        reason = "replaces a mark that was in the sheet"
        filling.remarks.add(f"{label(mark)}: {held} to {new}", reason)
