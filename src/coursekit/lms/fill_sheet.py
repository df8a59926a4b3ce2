"""Write an assignment's marks into the rows of an LMS's sheet."""

from dataclasses import dataclass, field

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.gradebook.mark import Mark
from coursekit.lms.csv_rows import number
from coursekit.lms.mark_column import MarkColumn
from coursekit.lms.mark_text import comments_of, label, rounded, why_held_back
from coursekit.lms.pairing import pair_marks
from coursekit.lms.platforms import PLATFORMS
from coursekit.lms.remarks import Remarks
from coursekit.lms.sheet import Person, Sheet


@dataclass
class Filling:
    """What became of one assignment's marks."""

    column: MarkColumn
    paired: int = 0  # how many marks have a row
    written: int = 0
    remarks: Remarks = field(default_factory=Remarks)
    unwritten: Remarks = field(default_factory=Remarks)


def fill_sheet(course: Course, marks: list[Mark], sheet: Sheet, wanted: str | None) -> Filling:
    """Set the sheet's cells to one assignment's marks. The sheet's file is not touched.

    ``wanted`` is the title of the column, if the instructor named one.
    """
    platform = PLATFORMS[sheet.lms]
    column = platform.mark_column(course, marks[0].assignment, sheet, wanted)
    filling = Filling(column)
    pairs = pair_marks(course, marks, sheet, filling.unwritten, filling.remarks)
    filling.paired = len(pairs)
    for person, mark in pairs.items():
        if why := platform.why_locked(sheet, person, column):
            filling.unwritten.add(label(mark), why)
        elif why := why_held_back(mark):
            subject = label(mark)
            if held := person.row[column.index]:
                subject += f": the sheet's {held} stays, but is not a current mark"
            filling.unwritten.add(subject, why)
        else:
            _write_mark(sheet, person, mark, filling)
            if remark := platform.write_comments(sheet, person, column, comments_of(mark)):
                filling.remarks.add(label(mark), remark)
    return filling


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


def _write_mark(sheet: Sheet, person: Person, mark: Mark, filling: Filling) -> None:
    platform, column = PLATFORMS[sheet.lms], filling.column
    points = max(mark.score or 0, 0)
    if column.points and mark.out_of:
        points *= column.points / mark.out_of
    if not platform.takes_extra_credit and column.points and round(points, 8) > column.points:
        reason = f"cut to the maximum, as {platform.title} skips a higher mark"
        filling.remarks.add(f"{label(mark)}: {points:g}", reason)
        points = column.points
    filling.written += 1
    held, new = person.row[column.index], rounded(points).replace(".", column.decimal)
    if number(held) == number(new):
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
