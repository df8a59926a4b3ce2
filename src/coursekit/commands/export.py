"""`course export`: marks into a copy of the instructor's own sheet, or into a plain CSV."""

from pathlib import Path

from coursekit.commands.remarks import show_remarks
from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import write_whole
from coursekit.core.terminal import say
from coursekit.gradebook.mark import Mark
from coursekit.gradebook.reader import read_marks
from coursekit.lms.fill_sheet import fill_sheet, upload_warnings
from coursekit.lms.plain_csv import plain_csv
from coursekit.lms.read_sheet import is_sheet, read_sheet
from coursekit.lms.remarks import Remarks
from coursekit.lms.sheet import Sheet


def export_marks(
    course: Course, assignments: list[str], *, into: Path | None, out: Path, column: str | None
) -> None:
    """Write the assignments' marks to the file ``out``, and list those that were held back.

    With ``into``, the file is a filled copy of that sheet, and ``column`` may name the column to
    fill. Without it, the file is a plain table.
    """
    _check_options(assignments, into, out, column)
    sheet = read_sheet(into) if into else None
    marks = [mark for assignment in assignments for mark in read_marks(course, assignment)]
    if not marks:
        raise CourseError("There are no submissions to export. Run `course collect` first.")
    if sheet:
        _export_sheet(course, marks, sheet, column, out)
    else:
        _export_plain(marks, out)


def _check_options(
    assignments: list[str], into: Path | None, out: Path, column: str | None
) -> None:
    if column and not into:
        raise CourseError("--column picks a column of your sheet, so it needs --into SHEET.csv.")
    if into and len(assignments) > 1:
        raise CourseError(f"Name the assignment: `course export {assignments[0]} --into {into}`.")
    if into and out.exists() and out.samefile(into):
        raise CourseError(f"That would overwrite your sheet, {into}. Give --out another name.")
    if out.is_dir():
        raise CourseError(f"{out} is a folder. Give --out the name of a file.")
    if not into and is_sheet(out):
        raise CourseError(f"That would overwrite the LMS sheet {out}. Did you mean --into {out}?")


def _export_plain(marks: list[Mark], out: Path) -> None:
    left_blank = Remarks()
    write_whole(out, plain_csv(marks, left_blank))
    say(f"Wrote {len(marks) - len(left_blank)} mark(s) to {out}.")
    show_remarks("Left blank", left_blank, "yellow")


def _export_sheet(
    course: Course, marks: list[Mark], sheet: Sheet, wanted: str | None, out: Path
) -> None:
    filling = fill_sheet(course, marks, sheet, wanted)
    if not filling.paired:
        show_remarks("Unmatched", filling.unwritten, "yellow")
        raise CourseError(
            f"No one who handed in {marks[0].assignment} matches a row of {sheet.path}. "
            "Is it the sheet of this course and assignment?"
        )
    write_whole(out, str(sheet))
    column = filling.column
    title = sheet.header[column.index]
    scale = f"out of {column.points:g}" if column.points else "unscaled, as it gives no points"
    say(f'Wrote {filling.written} mark(s) to {out}, in the column "{title}", {scale}.')
    show_remarks("Notes", filling.remarks)
    show_remarks("Not written", filling.unwritten, "yellow")
    for warning in upload_warnings(sheet, column):
        say(f"\n{warning}", "yellow")
