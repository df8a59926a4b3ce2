"""What the rest of the package needs to know about an LMS."""

from abc import ABC, abstractmethod
from pathlib import Path

from coursekit.core.course import Course
from coursekit.core.known_ids import KnownId
from coursekit.lms.csv_rows import CsvRow
from coursekit.lms.download import File
from coursekit.lms.hand_in import HandIn, Sorting
from coursekit.lms.mark_column import ColumnHints, MarkColumn
from coursekit.lms.remarks import Remarks
from coursekit.lms.sheet import Person, Sheet


class NoWayBack(Exception):
    """A student's feedback cannot go back through the LMS. The message says what to do."""


class Platform(ABC):
    """One LMS: how it names downloaded files, and how its sheet of marks is laid out."""

    key: str  # stored in collected/, so it never changes
    title: str
    has_stable_ids: bool  # whether a person has the same id in every assignment
    takes_extra_credit: bool  # whether it accepts a mark above the maximum
    sheet_covers_term: bool  # whether one sheet has a column for every assignment
    excused_word: str  # what its sheet takes for an excused student; "" if there is no such word
    takes_notebooks: bool  # whether feedback goes back as a notebook, rather than as a web page
    upload_advice: str  # where and how to upload the zip file of feedback
    sheet_description: str  # what its sheet is known by, for a message about a file that lacks them
    missing_row_advice: str  # what to do about a student who is not in the sheet

    @abstractmethod
    def group_by_person(self, files: list[File], sorting: Sorting) -> list[HandIn] | None:
        """Sort a download by person, or return None if it is not from this LMS."""

    def is_id(self, text: str) -> bool:
        """Whether ``text`` has the form of this LMS's ids."""
        return text.isdecimal()

    def absent(self, person: Person) -> HandIn | None:
        """Make an empty hand-in for someone in the sheet, or None if they are no student."""
        return HandIn(self.key, person.id, person.name)

    @abstractmethod
    def student_id(self, lms_id: str, name: str) -> str:
        """Make an id for a new student. The caller sees to it that no one else has it."""

    @abstractmethod
    def split_name(self, name: str) -> tuple[str, str]:
        """Split a name, as this LMS writes it, into the first name and the last."""

    @abstractmethod
    def read_sheet(self, path: Path, rows: list[CsvRow]) -> Sheet | None:
        """Find the header and the people, or return None if the rows are not this LMS's sheet."""

    def apply_sheet(self, sheet: Sheet, hand_ins: list[HandIn], remarks: Remarks) -> None:
        """Add to the hand-ins what only the sheet says of them, such as who was late."""
        return

    @abstractmethod
    def mark_column(
        self, course: Course, assignment: str, sheet: Sheet, hints: ColumnHints
    ) -> MarkColumn:
        """Find the column for an assignment's marks, or raise NoColumn."""

    @abstractmethod
    def why_locked(self, sheet: Sheet, person: Person, column: MarkColumn) -> str:
        """Say why this person's cell must stay as it is, or return "" if it may be written."""

    def write_comments(
        self, person: Person, column: MarkColumn, comments: list[str], sent: set[str]
    ) -> str:
        """Put comments in the person's row, if the sheet takes any. Return a remark, or "".

        ``sent`` holds a digest of each comment that was written before, and gains this one's.
        """
        return ""

    def upload_warnings(self, sheet: Sheet, column: MarkColumn) -> list[str]:
        """List what would make this LMS refuse or misread the filled sheet."""
        return []

    @abstractmethod
    def feedback_paths(
        self, known: KnownId, notebooks: list[str], uploads: dict[str, int]
    ) -> dict[str, str]:
        """Give the path in the zip file for the feedback on each notebook, or raise NoWayBack.

        ``uploads`` is the student's last ``HandIn.uploads``, if this LMS gave any.
        """
