"""Read a sheet from any of the platforms, and refuse one that would put marks in wrong rows."""

import csv
from collections import Counter
from pathlib import Path

from coursekit.core.errors import CourseError
from coursekit.lms.csv_rows import BOM, read_rows
from coursekit.lms.platforms import PLATFORMS
from coursekit.lms.sheet import Person, Sheet

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls


def read_sheet(path: Path) -> Sheet:
    """Read a CSV file with commas, semicolons or tabs. Raise CourseError if it is no sheet."""
    content = path.read_bytes()
    if content.startswith(_WORKBOOK_STARTS):
        raise CourseError(
            f"{path} is a workbook or a zip archive, not a CSV file. Use the CSV file that the LMS "
            'exports, or save the workbook as "CSV UTF-8".'
        )
    try:
        text = content.decode()
    except UnicodeDecodeError as error:
        raise CourseError(
            f'{path} is not UTF-8 text. Use the file as the LMS gave it, or save it as "CSV UTF-8".'
        ) from error
    fault = "it has neither " + ", nor ".join(each.sheet_description for each in PLATFORMS.values())
    delimiters = sorted(",;\t", key=text.count, reverse=True)
    for delimiter in delimiters:
        try:
            rows = read_rows(text.removeprefix(BOM), delimiter)
        except csv.Error as error:
            if text.count(delimiter) == text.count(delimiters[0]):
                fault = str(error)
            continue
        filled_rows = [row for row in rows if any(row.values)]
        for platform in reversed(PLATFORMS.values()):
            if sheet := platform.read_sheet(path, filled_rows):
                # The copy that export writes keeps the empty rows too.
                sheet.rows = rows
                sheet.bom = BOM if text.startswith(BOM) else ""
                _check_people(sheet)
                _drop_shared_accounts(sheet.people)
                return sheet
    raise CourseError(f"{path} cannot be used: {fault}.")


def is_sheet(path: Path) -> bool:
    """Say whether a path holds a sheet that ``read_sheet`` accepts."""
    try:
        return path.is_file() and bool(read_sheet(path))
    except CourseError:
        return False


def _check_people(sheet: Sheet) -> None:
    if not sheet.people:
        raise CourseError(f"{sheet.path} lists no students.")
    lines: dict[str, int] = {}
    for person in sheet.people:
        where = f"Line {person.row.line} of {sheet.path}"
        if any(person.row.values[len(sheet.header.values) :]):
            raise CourseError(f"{where} has more cells than the header. Export the sheet again.")
        if not PLATFORMS[sheet.lms].is_id(person.id):
            raise CourseError(
                f"{where} has the ID {person.id!r}, which is not as {PLATFORMS[sheet.lms].title} "
                "wrote it. Export the sheet again, and do not save it from a spreadsheet."
            )
        if person.id in lines:
            raise CourseError(f"{where} repeats the id of line {lines[person.id]}. Remove one.")
        lines[person.id] = person.row.line


def _drop_shared_accounts(people: list[Person]) -> None:
    """A value that several people share identifies none of them."""
    uses = Counter(account for person in people for account in person.accounts)
    for person in people:
        person.accounts = [account for account in person.accounts if uses[account] == 1]
