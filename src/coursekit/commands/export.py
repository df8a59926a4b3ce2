"""`course export`: marks into a copy of the instructor's own sheet, or into a plain CSV."""

import csv
import html
import io
import re
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import write_whole
from coursekit.core.terminal import say
from coursekit.gradebook.reader import Mark, read_marks
from coursekit.lms.matching import label, match
from coursekit.lms.notes import Notes
from coursekit.lms.sheet import BOM, Person, Sheet, read_sheet
from coursekit.lms.table import number
from coursekit.lms.target import Target, find_target

_COLUMNS = "assignment student name lms_id mark out_of late state note comments"
_CANVAS_WORDS = {"EX": "excused in Canvas (EX)", "N/A": "not assigned or hidden in Canvas (N/A)"}


def export_marks(
    course: Course, assignments: list[str], *, into: Path | None, out: Path, column: str | None
) -> None:
    if column and not into:
        raise CourseError("--column picks a column of your sheet, so it needs --into SHEET.csv.")
    if into and len(assignments) > 1:
        raise CourseError(f"Name the assignment: `course export {assignments[0]} --into {into}`.")
    if into and out.exists() and out.samefile(into):
        raise CourseError(f"That would overwrite your sheet, {into}. Give --out another name.")
    if out.is_dir():
        raise CourseError(f"{out} is a folder. Give --out the name of a file.")
    if not into and _is_lms_sheet(out):
        raise CourseError(f"That would overwrite the LMS sheet {out}. Did you mean --into {out}?")
    sheet = read_sheet(into) if into else None
    marks = [mark for assignment in assignments for mark in read_marks(course, assignment)]
    if not marks:
        raise CourseError("There are no submissions to export. Run `course collect` first.")
    if sheet:
        _fill(course, marks, sheet, find_target(course, assignments[0], sheet, column), out)
    else:
        _write_plain(marks, out)


def _is_lms_sheet(path: Path) -> bool:
    try:
        return path.is_file() and bool(read_sheet(path))
    except CourseError:
        return False


def _hold_up(mark: Mark) -> str:
    """Why there is no mark to write, if there is none."""
    if mark.state == "awaiting":
        return "awaits a manual mark in formgrader"
    return f"ungraded: {mark.cause}" if mark.cause else ""


def _rounded(points: float) -> str:
    """To two decimals, as both platforms show marks. Halves go up, whatever floats make of them."""
    rounded = Decimal(f"{points:.8f}").quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{rounded.normalize():f}"


def _comments(mark: Mark) -> list[str]:
    comments = {name: text.strip() for (_, name), text in sorted(mark.comments.items())}
    if len(comments) == 1:
        return list(comments.values())
    return [f"{name}: {text}" for name, text in comments.items()]


def _as_text(value: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{value}" if re.match(r"\s*[-=+@]", value) else value


def _write_plain(marks: list[Mark], out: Path) -> None:
    text, left = io.StringIO(), Notes()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS.split())
    for mark in marks:
        if why := _hold_up(mark):
            left.add(f"{mark.assignment}: {label(mark)}", why)
        writer.writerow(
            [
                *map(_as_text, [mark.assignment, mark.student, mark.name, mark.lms_id]),
                "" if why else _rounded(mark.score or 0),
                _rounded(mark.out_of) if mark.cells else "",
                "yes" if mark.late else "",
                *map(_as_text, [mark.state, why, "\n".join(_comments(mark))]),
            ]
        )
    write_whole(out, BOM + text.getvalue())  # without the mark, Excel garbles names
    say(f"Wrote {len(marks) - len(left)} mark(s) to {out}.")
    left.show("Left blank", "yellow")


def _fill(course: Course, marks: list[Mark], sheet: Sheet, target: Target, out: Path) -> None:
    left, notes = Notes(), Notes()
    pairs = match(course, marks, sheet, left, notes)
    if not pairs:
        left.show("Unmatched", "yellow")
        raise CourseError(
            f"No one who handed in {marks[0].assignment} matches a row of {sheet.path}. "
            "Is it the sheet of this course and assignment?"
        )
    comments = sheet.moodle_comments_column(target.column) if sheet.lms == "moodle" else None
    filled = 0
    for person, mark in pairs.items():
        held = person.row[target.column]
        if why := _locked(sheet, person, held) or _hold_up(mark):
            stale = held and not _locked(sheet, person, held)
            kept = f": the sheet's {held} stays, but is not a current mark" if stale else ""
            left.add(f"{label(mark)}{kept}", why)
            continue
        _write_mark(sheet, target, person, mark, notes)
        filled += 1
        if comments is not None and (texts := _comments(mark)):
            # Moodle stores comments as HTML.
            lines = (html.escape(text, quote=False).replace("\n", "<br>") for text in texts)
            feedback = "".join(f"<p>{line}</p>" for line in lines)
            if not person.row[comments]:
                person.row[comments] = feedback
            elif person.row[comments] != feedback:
                notes.add(label(mark), "the sheet's own feedback comment stays, in place of yours")
    write_whole(out, str(sheet))
    scale = f"out of {target.points:g}" if target.points else "unscaled, as it gives no points"
    say(f'Wrote {filled} mark(s) to {out}, in the column "{sheet.header[target.column]}", {scale}.')
    notes.show("Notes")
    left.show("Not written", "yellow")
    _warn_of_import(sheet, target)


def _locked(sheet: Sheet, person: Person, held: str) -> str:
    if sheet.lms == "canvas":
        return _CANVAS_WORDS.get(held.upper(), "")
    locked = person.row[sheet.column("grade can be changed")].casefold() == "no"
    return "the grade is locked or overridden in Moodle's gradebook" if locked else ""


def _write_mark(sheet: Sheet, target: Target, person: Person, mark: Mark, notes: Notes) -> None:
    points = max(mark.score or 0, 0)
    if target.points and mark.out_of:
        points *= target.points / mark.out_of
    if sheet.lms == "moodle" and target.points and round(points, 8) > target.points:
        notes.add(f"{label(mark)}: {points:g}", "cut to the maximum, as Moodle skips a higher mark")
        points = target.points
    held, new = person.row[target.column], _rounded(points).replace(".", target.decimal)
    if number(held) != number(new):
        if held and target.is_guess:
            raise CourseError(
                f'"{sheet.header[target.column]}" already holds other marks. If it is the column '
                f"for {mark.assignment}, name it with --column."
            )
        person.row[target.column] = new
        if held:
            notes.add(f"{label(mark)}: {held} to {new}", "replaces a mark that was in the sheet")


def _warn_of_import(sheet: Sheet, target: Target) -> None:
    if sheet.header.line > 1:
        say(
            f"\nThe header is on line {sheet.header.line}. Delete what is above it before you "
            f"upload the file: {sheet.lms.title()} expects it first.",
            "yellow",
        )
    if sheet.lms == "moodle" and target.decimal == "," and sheet.in_english:
        say(
            "\nThis worksheet has decimal commas, but Moodle in English reads only decimal points. "
            "For the upload, fill in the worksheet as Moodle gave it.",
            "yellow",
        )
