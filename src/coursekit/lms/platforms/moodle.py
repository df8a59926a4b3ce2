"""Moodle: the names in "Download all submissions", and the offline grading worksheet."""

import html
import math
import re
import unicodedata
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import digest
from coursekit.core.known_ids import KnownId
from coursekit.lms.csv_rows import CsvRow, find_column, number
from coursekit.lms.download import File
from coursekit.lms.hand_in import HandIn, Sorting
from coursekit.lms.mark_column import (
    ColumnHints,
    MarkColumn,
    decimal_sign,
    named_column,
    read_points,
)
from coursekit.lms.names import safe_id
from coursekit.lms.platforms.base import Platform
from coursekit.lms.remarks import Remarks
from coursekit.lms.sheet import Person, Sheet, accounts_in

_FILE_PATH = re.compile(
    r"(?:.*?/)??(?P<name>[^/]*?)_(?P<id>[0-9]+)_assignsubmission_[a-z0-9]+(?:_?/|_)(?P<file>.+)"
)
_PARTICIPANT = re.compile(r"[^\d,;\t]+?([0-9]+)")
_TIME = re.compile(r"-|.{0,60}\d[:.h]\d\d.{0,20}")
_SECONDS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "min": 60, "sec": 1}
_EMAIL = re.compile(r"[^\s<]+@\S+")


class Moodle(Platform):
    """Moodle gives each assignment its own participant ids and its own, translated, worksheet."""

    key = "moodle"
    title = "Moodle"
    has_stable_ids = False
    takes_extra_credit = False
    sheet_covers_term = False
    excused_word = ""
    takes_notebooks = False
    upload_advice = (
        "Upload the filled worksheet first, or Moodle will skip its rows. Then choose "
        '"Upload multiple feedback files in a zip", which needs the feedback type "Feedback files".'
    )
    sheet_description = 'the rows ("Participant 123") of a Moodle grading worksheet'
    missing_row_advice = "download this assignment's worksheet again, with every group"

    def group_by_person(self, files: list[File], sorting: Sorting) -> list[HandIn] | None:
        """Read paths such as "Jo Roe_75_assignsubmission_file/FILE": person, participant id."""
        matches = {file: match for file in files if (match := _FILE_PATH.fullmatch(str(file.path)))}
        if not matches:
            return None
        found: dict[str, HandIn] = {}
        for file in files:
            if not (match := matches.get(file)):
                sorting.unplaced.add(str(file.path), "not named as Moodle names a student's file")
                continue
            name = unicodedata.normalize("NFC", match["name"])
            hand_in = found.setdefault(match["id"], HandIn(self.key, match["id"], name))
            hand_in.add(match["file"], file)
            hand_in.recency = max(hand_in.recency, file.zipped_at)
        # Blind marking calls everyone "Participant", in the instructor's language.
        names = {hand_in.name for hand_in in found.values()}
        if names == {"Participant"} or (len(names) == 1 and len(found) > 3):
            return [replace(hand_in, name="", anonymous=True) for hand_in in found.values()]
        return list(found.values())

    def student_id(self, lms_id: str, name: str) -> str:
        """Use the name alone, as in jo-roe, since the participant id holds for one assignment."""
        return safe_id(name.lower())

    def split_name(self, name: str) -> tuple[str, str]:
        """Split a name such as "Jo Roe"."""
        first, _, last = name.rpartition(" ")
        return first, last

    def read_sheet(self, path: Path, rows: list[CsvRow]) -> Sheet | None:
        """Take the row with an Identifier column, or above the participants, for the header."""
        for header, following in pairwise(rows):
            identifier = find_column(header, "identifier")
            key = identifier or 0
            title_count = sum(map(bool, header.values))
            if title_count < 4 or re.search(r"\d", header[key]):
                continue
            if identifier is None and not _PARTICIPANT.fullmatch(following[key]):
                continue
            below = [row for row in rows if row.line > header.line]
            participants = [row for row in below if _PARTICIPANT.fullmatch(row[key])]
            name = find_column(header, "full name")
            if name is None and identifier is None:
                name = key + 1
            accounts = [
                _email_column(header, participants, name),
                find_column(header, "id number"),
                find_column(header, "username"),
            ]
            group = find_column(header, "group", "groups")
            people = []
            for row in participants:
                participant = re.sub(r"\D", "", row[key])
                own_accounts = accounts_in(row, accounts)
                people.append(Person(row, participant, row[name], own_accounts, row[group]))
            return Sheet(path, self.key, rows, header, people)
        return None

    def apply_sheet(self, sheet: Sheet, hand_ins: list[HandIn], remarks: Remarks) -> None:
        """Check that the worksheet is this assignment's, and read who was late or left a draft."""
        people = {person.id: person for person in sheet.people}
        listed = [hand_in for hand_in in hand_ins if hand_in.id in people]
        if not listed:
            raise CourseError(
                f"{sheet.path} has none of this download's participant ids. Each Moodle assignment "
                "has its own: give the grading worksheet of this one."
            )
        column = sheet.column("status")
        if not _in_english(sheet) or column is None:
            reason = (
                "it has no Status column in English, so late work and drafts cannot be told; for "
                "those, download it with Moodle set to English"
            )
            remarks.add(str(sheet.path), reason)
            return
        for hand_in in listed:
            status = people[hand_in.id].row[column]
            if re.search(r"\blate\b", status):
                hand_in.late, hand_in.days_late = True, _days_late(status)
            elif not re.match(r"Draft|Reopened|No submission", status):  # these have no time
                hand_in.late = False
            if re.match(r"Draft|Reopened", status):
                reason = "a draft that was never submitted in Moodle; it is graded like the rest"
                remarks.add(str(hand_in), reason)

    def mark_column(
        self, course: Course, assignment: str, sheet: Sheet, hints: ColumnHints
    ) -> MarkColumn:
        """Find the column of grades, and the maximum that stands beside each."""
        index: int | None
        if hints.named:
            index = named_column(sheet, list(range(len(sheet.header.values))), hints.named)
        elif (index := _grade_column(sheet)) is None:
            raise _no_maximum(sheet)
        maximum = sheet.column("maximum grade") or index + 1
        samples = [person.row[maximum] for person in sheet.people]
        if sheet.column("scale") is not None or not any(map(number, samples)):
            raise _no_maximum(sheet)
        maxima = {read_points(sheet, person.row, maximum) for person in sheet.people}
        if len(maxima) > 1:
            raise CourseError(f"{sheet.path} has several maximum grades. Download it again.")
        return MarkColumn(
            index,
            maxima.pop() or None,
            decimal_sign(sheet, index, samples),
            comments=_comments_column(sheet, index),
        )

    def why_locked(self, sheet: Sheet, person: Person, column: MarkColumn) -> str:
        """Keep a grade that the worksheet says cannot be changed."""
        if person.row[sheet.column("grade can be changed")].casefold() == "no":
            return "the grade is locked or overridden in Moodle's gradebook"
        return ""

    def write_comments(
        self, person: Person, column: MarkColumn, comments: list[str], sent: set[str]
    ) -> str:
        """Fill in "Feedback comments", unless someone has written there in Moodle."""
        if column.comments is None:
            return ""
        feedback = "".join(map(_as_html, comments))
        held = person.row[column.comments]
        if feedback:
            sent.add(_comment_digest(person, feedback))
        if held and _comment_digest(person, held) not in sent:
            return "the sheet's own feedback comment stays, in place of yours" if feedback else ""
        if held != feedback:
            person.row[column.comments] = feedback
        return ""

    def upload_warnings(self, sheet: Sheet, column: MarkColumn) -> list[str]:
        """Warn of translated dates, and of decimal commas in an English worksheet."""
        if not _in_english(sheet):
            return [
                "Moodle cannot read the dates of a translated worksheet. On the upload form, tick "
                "the box that allows updating records which were modified more recently in "
                "Moodle, or it will skip rows."
            ]
        if column.decimal == ",":
            return [
                "This worksheet has decimal commas, but Moodle in English reads only decimal "
                "points. For the upload, fill in the worksheet as Moodle gave it."
            ]
        return []

    def feedback_paths(
        self, known: KnownId, notebooks: list[str], uploads: dict[str, int]
    ) -> dict[str, str]:
        """Use a folder named as in a download. Moodle reads the id after its first underscore."""
        folder = f"{known.student.replace('_', '-')}_{known.id}_assignsubmission_file_"
        return {notebook: f"{folder}/feedback-{notebook}.html" for notebook in notebooks}


def _as_html(comment: str) -> str:
    """Moodle stores comments as HTML, which would drop line breaks and indentation."""
    text = html.escape(comment.expandtabs(4), quote=False)
    text = re.sub(r"(?m)^ | (?= )|(?<= ) ", "&nbsp;", text).replace("\n", "<br>")
    return f"<p>{text}</p>"


def _comment_digest(person: Person, comment: str) -> str:
    """The same for a comment as we wrote it and as Moodle exports it, with its tags stripped."""
    text = html.unescape(re.sub(r"</?p>|<br\s*/?>", "", comment))
    # An export may also put an apostrophe before text that looks like a formula.
    return digest([person.id, "".join(text.split()).lstrip("'")])


def _in_english(sheet: Sheet) -> bool:
    return sheet.column("identifier") is not None


def _days_late(status: str) -> int:
    """The days begun in a status such as "... - 2 days 3 hours late"; 0 if it gives none."""
    match = re.search(r"((?:\d+ [a-z]+ )+)late\b", status)
    if not match:
        return 0
    seconds = 0
    for count, unit in re.findall(r"(\d+) ([a-z]+)", match[1]):
        seconds += int(count) * _SECONDS.get(unit.removesuffix("s"), 0)
    return math.ceil(seconds / _SECONDS["day"])


def _email_column(header: CsvRow, participants: list[CsvRow], name: int | None) -> int | None:
    for index in range(len(header.values)):
        if index != name and any(_EMAIL.fullmatch(row[index]) for row in participants):
            return index
    return None


def _grade_column(sheet: Sheet) -> int | None:
    """In any language, the marks stand just before a column that repeats their maximum."""
    if (index := sheet.column("grade")) is not None:
        return index
    for index in reversed(range(1, len(sheet.header.values) - 2)):
        marks = {person.row[index] for person in sheet.people} - {""}
        maxima = {number(person.row[index + 1]) for person in sheet.people}
        if len(maxima) == 1 and all(maxima) and None not in map(number, marks):
            return index
    return None


def _comments_column(sheet: Sheet, grade: int) -> int | None:
    """In any language, comments follow the last column of times, "Last modified (grade)"."""
    if _in_english(sheet):
        return sheet.column("feedback comments")
    for index in reversed(range(grade + 2, len(sheet.header.values))):
        if all(_TIME.fullmatch(person.row[index]) for person in sheet.people):
            return index + 1 if sheet.header[index + 1] else None
    return None


def _no_maximum(sheet: Sheet) -> CourseError:
    return CourseError(
        f"{sheet.path} has no column of grades beside one maximum grade. If the assignment uses a "
        'scale, set its grade type to "Point" in Moodle. Then download the worksheet again.'
    )
