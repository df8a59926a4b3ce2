"""Find the people and the columns in a Canvas gradebook export or a Moodle grading worksheet."""

import csv
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from coursekit.core.errors import CourseError
from coursekit.lms.table import Row, number, read_rows

BOM = "\ufeff"
_PARTICIPANT = re.compile(r"[^\d,;\t]+?([0-9]+)")
_MOODLE_TIME = re.compile(r"-|.{0,60}\d[:.h]\d\d.{0,20}")


@dataclass(eq=False)
class Person:
    row: Row
    id: str  # Canvas's user id, or Moodle's participant id
    name: str
    accounts: list[str]  # e-mail address, login and the like: the same in every assignment

    def __str__(self) -> str:
        return f"{self.name} ({self.id})".strip()


@dataclass
class Sheet:
    path: Path
    lms: str
    bom: str
    rows: list[Row]
    header: Row
    people: list[Person]

    def __str__(self) -> str:
        return self.bom + "".join(map(str, self.rows))

    def column(self, *titles: str) -> int | None:
        return _column(self.header, *titles)

    @property
    def in_english(self) -> bool:
        return self.column("identifier") is not None

    def moodle_grade_column(self) -> int | None:
        """In any language, the marks stand just before a column that repeats their maximum."""
        if (column := self.column("grade")) is not None:
            return column
        for column in reversed(range(1, len(self.header.values) - 2)):
            marks = {person.row[column] for person in self.people} - {""}
            maxima = {number(person.row[column + 1]) for person in self.people}
            if len(maxima) == 1 and all(maxima) and None not in map(number, marks):
                return column
        return None

    def moodle_comments_column(self, grade: int) -> int | None:
        """In any language, comments follow the last column of times, "Last modified (grade)"."""
        if self.in_english:
            return self.column("feedback comments")
        width = len(self.header.values)
        for column in reversed(range(grade + 2, width)):
            if all(_MOODLE_TIME.fullmatch(person.row[column]) for person in self.people):
                return column + 1 if self.header[column + 1] else None
        return None


def read_sheet(path: Path) -> Sheet:
    try:
        text = path.read_bytes().decode()
    except UnicodeDecodeError as error:
        raise CourseError(
            f'{path} is not UTF-8 text. Use the file as the LMS gave it, or save it as "CSV UTF-8".'
        ) from error
    bom = BOM if text.startswith(BOM) else ""
    fault = (
        "it has neither the Student and ID columns of a Canvas gradebook export, nor the rows "
        '("Participant 123") of a Moodle grading worksheet'
    )
    for delimiter in sorted(",;\t", key=text.count, reverse=True):
        try:
            rows = read_rows(text.removeprefix(BOM), delimiter)
        except csv.Error as error:
            if text.count(delimiter) == max(map(text.count, ",;\t")):
                fault = str(error)
            continue
        for lms, find in (("canvas", _canvas), ("moodle", _moodle)):
            if found := find([row for row in rows if any(row.values)]):
                return _checked(Sheet(path, lms, bom, rows, *found))
    raise CourseError(f"{path} cannot be used: {fault}.")


def words(name: str) -> frozenset[str]:
    """A name without its order, its case or the punctuation that file names lose."""
    name = unicodedata.normalize("NFKC", name).casefold().replace("_", " ")
    return frozenset("".join(c for c in name if c.isspace() or is_letter(c)).split())


def is_letter(character: str) -> bool:
    """Letters and digits of any script, with the marks that some scripts write vowels in."""
    return unicodedata.category(character)[0] in "LMN"


def same_name(one: str, other: str) -> bool:
    """True unless they disagree: a download may add a login or a middle name, or give no name."""
    return words(one) <= words(other) or words(other) <= words(one)


def _column(header: Row, *titles: str) -> int | None:
    found = [" ".join(value.replace("_", " ").casefold().split()) for value in header.values]
    return next((found.index(title) for title in titles if title in found), None)


def _accounts(row: Row, columns: list[int | None]) -> list[str]:
    return list(dict.fromkeys(row[column].casefold() for column in columns if row[column]))


def _canvas(rows: list[Row]) -> tuple[Row, list[Person]] | None:
    for index, header in enumerate(rows):
        user, name = _column(header, "id"), _column(header, "student", "lastname")
        if user is None or name is None:
            continue
        first = _column(header, "firstname")
        logins = [_column(header, t) for t in ("sis login id", "sis user id", "integration id")]
        return header, [
            Person(
                row,
                re.sub(r"[.,]0+$", "", row[user]),
                # Canvas writes a name that starts with = as ="name".
                ", ".join(re.sub(r'^="(.*)"$', r"\1", row[c]) for c in (name, first) if row[c]),
                _accounts(row, logins),
            )
            for row in rows[index + 1 :]
            if row[user] and row.values != header.values
        ]
    return None


def _moodle(rows: list[Row]) -> tuple[Row, list[Person]] | None:
    for header, following in zip(rows, rows[1:], strict=False):
        identifier = _column(header, "identifier")
        key = identifier or 0
        titles = len(list(filter(None, header.values)))
        if titles < 4 or re.search(r"\d", header[key]):
            continue
        if identifier is None and not _PARTICIPANT.fullmatch(following[key]):
            continue
        own = [r for r in rows if r.line > header.line and _PARTICIPANT.fullmatch(r[key])]
        name = _column(header, "full name")
        if name is None and identifier is None:
            name = key + 1
        emails = (
            column
            for column in range(len(header.values))
            if column != name and any(re.fullmatch(r"[^\s<]+@\S+", row[column]) for row in own)
        )
        logins = [next(emails, None), _column(header, "id number"), _column(header, "username")]
        return header, [
            Person(row, re.sub(r"\D", "", row[key]), row[name], _accounts(row, logins))
            for row in own
        ]
    return None


def _checked(sheet: Sheet) -> Sheet:
    if not sheet.people:
        raise CourseError(f"{sheet.path} lists no students.")
    first: dict[str, Person] = {}
    for person in sheet.people:
        where = f"Line {person.row.line} of {sheet.path}"
        if any(person.row.values[len(sheet.header.values) :]):
            raise CourseError(f"{where} has more cells than the header. Export the sheet again.")
        if not person.id.isdecimal():
            raise CourseError(
                f"{where} has the ID {person.id!r}, which is not as Canvas wrote it. "
                "Export the sheet again, and do not save it from a spreadsheet."
            )
        if (other := first.setdefault(person.id, person)) is not person:
            raise CourseError(f"{where} repeats the id of line {other.row.line}. Remove one.")
    # A value that several people share identifies none of them.
    uses = Counter(account for person in sheet.people for account in person.accounts)
    for person in sheet.people:
        person.accounts = [account for account in person.accounts if uses[account] == 1]
    return sheet
