"""`course export`: marks into a copy of the instructor's own sheet, or into a plain CSV."""

from collections.abc import Sequence
from pathlib import Path

from coursekit.commands.remarks import show_remarks
from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import write_whole
from coursekit.core.terminal import say
from coursekit.gradebook.reader import read_marks, removed_assignments
from coursekit.gradebook.term import read_term
from coursekit.lms.exported import read_exported, write_exported
from coursekit.lms.fill_sheet import Filling, fill_sheet, upload_warnings
from coursekit.lms.plain_csv import plain_csv
from coursekit.lms.read_sheet import is_sheet, read_sheet
from coursekit.lms.remarks import Remarks
from coursekit.lms.sheet import Sheet


def export_marks(
    course: Course, names: Sequence[str], *, into: Path | None, out: Path, columns: Sequence[str]
) -> None:
    """Write marks to a file, and list those that were held back.

    Args:
        course: The class folder.
        names: The assignments. If there are none, all that have marks or submissions are taken.
        into: The LMS's sheet to fill a copy of. Without one, the file is a plain table.
        out: The file to write.
        columns: The sheet's columns that the instructor chose, as TITLE or ASSIGNMENT=TITLE.
    """
    _check_options(into, out, columns)
    sheet = read_sheet(into) if into else None
    removed = removed_assignments(course)
    if names:
        checked = [name if name in removed else course.assignments([name])[0] for name in names]
        assignments = list(dict.fromkeys(checked))
    else:
        assignments = course.assignments() if sheet else course.assignments() + removed
    assignments = [name for name in assignments if _is_begun(course, name)]
    if not assignments:
        raise CourseError("There are no submissions to export. Run `course collect` first.")
    if sheet:
        _export_sheet(course, assignments, sheet, _by_assignment(columns, assignments), out)
    else:
        _export_plain(course, assignments, removed, out)


def _check_options(into: Path | None, out: Path, columns: Sequence[str]) -> None:
    if columns and not into:
        raise CourseError("--column picks a column of your sheet, so it needs --into SHEET.csv.")
    if into and out.exists() and out.samefile(into):
        raise CourseError(f"That would overwrite your sheet, {into}. Give --out another name.")
    if out.is_dir():
        raise CourseError(f"{out} is a folder. Give --out the name of a file.")
    if not into and is_sheet(out):
        raise CourseError(f"That would overwrite the LMS sheet {out}. Did you mean --into {out}?")


def _is_begun(course: Course, assignment: str) -> bool:
    # The first test is the quick one. The second finds marks whose submissions were archived.
    return bool(course.students(assignment) or read_marks(course, assignment))


def _by_assignment(columns: Sequence[str], assignments: list[str]) -> dict[str, str]:
    titles = {}
    for option in columns:
        assignment, equals, title = option.partition("=")
        if equals and assignment in assignments:
            titles[assignment] = title
        elif len(assignments) == len(columns) == 1:
            titles[assignments[0]] = option
        else:
            raise CourseError(
                f"--column {option!r} names none of the assignments to export "
                f"({', '.join(assignments)}). Write it as ASSIGNMENT=TITLE."
            )
    return titles


def _export_plain(course: Course, assignments: list[str], removed: list[str], out: Path) -> None:
    marks = {name: read_marks(course, name, absent=name not in removed) for name in assignments}
    term = read_term(course, marks)
    rows = [mark for name in assignments for mark in marks[name]]
    left_blank = Remarks()
    write_whole(out, plain_csv(rows, term, removed, left_blank))
    final = sum(total.final for total in term.totals)
    say(f"Wrote {len(rows) - len(left_blank)} mark(s) to {out}.")
    if term.weights:
        counted = ", ".join(term.weights)
        say(f"{final} of {len(term.totals)} students have a term total, in per cent of {counted}.")
    show_remarks("Left blank", left_blank, "yellow")


def _export_sheet(
    course: Course, assignments: list[str], sheet: Sheet, named: dict[str, str], out: Path
) -> None:
    exported = read_exported(course)
    fillings, without_column = fill_sheet(course, assignments, sheet, named, exported)
    no_column = ""
    if without_column:
        no_column = (
            f"No single column of {sheet.path} is named as {' or '.join(without_column)}. "
            f'Name each once, as in --column "{without_column[0]}=TITLE", and it is remembered.'
        )
    if not fillings:
        raise CourseError(no_column)
    if not any(filling.paired for filling in fillings):
        show_remarks("Unmatched", fillings[0].unwritten, "yellow")
        raise CourseError(
            f"No one who handed in {fillings[0].assignment} matches a row of {sheet.path}. "
            "Is it the sheet of this course and assignment?"
        )
    write_whole(out, str(sheet))
    if exported != read_exported(course):
        write_exported(course, exported)

    for filling in fillings:
        where = _where(sheet, filling)
        say(f"{filling.assignment}: wrote {filling.written} mark(s) to {out}, {where}.")
    for filling in fillings:
        show_remarks(f"Notes on {filling.assignment}", filling.remarks)
        show_remarks(f"Not written for {filling.assignment}", filling.unwritten, "yellow")
    for warning in filter(None, [no_column, *upload_warnings(sheet, fillings[0].column)]):
        say(f"\n{warning}", "yellow")


def _where(sheet: Sheet, filling: Filling) -> str:
    column = filling.column
    scale = f"out of {column.points:g}" if column.points else "unscaled, as it gives no points"
    which = "its only column," if column.is_guess else "the column"
    return f'in {which} "{sheet.header[column.index]}", {scale}'
