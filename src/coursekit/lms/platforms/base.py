"""What the rest of the package needs to know about an LMS."""

from abc import ABC, abstractmethod
from pathlib import Path

from coursekit.core.course import Course
from coursekit.lms.csv_rows import Row
from coursekit.lms.download import File
from coursekit.lms.hand_in import HandIn, Sorting
from coursekit.lms.mark_column import MarkColumn
from coursekit.lms.remarks import Remarks
from coursekit.lms.sheet import Person, Sheet


class Platform(ABC):
    """One LMS: how it names downloaded files, and how its sheet of marks is laid out."""

    key: str  # stored in collected/, so it never changes
    title: str
    ids_last: bool  # whether a person has the same id in every assignment
    takes_extra_credit: bool  # whether it accepts a mark above the maximum
    sheet_signs: str  # what its sheet is known by, for a message about a file that lacks them
    missing_row_advice: str  # what to do about a student who is not in the sheet

    @abstractmethod
    def sort_files(self, files: list[File], sorting: Sorting) -> list[HandIn] | None:
        """Sort a download by person, or return None if it is not from this LMS."""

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
    def read_sheet(self, path: Path, rows: list[Row]) -> Sheet | None:
        """Find the header and the people, or return None if the rows are not this LMS's sheet."""

    def apply_sheet(self, sheet: Sheet, hand_ins: list[HandIn], remarks: Remarks) -> None:
        """Add to the hand-ins what only the sheet says of them, such as who was late."""
        return

    @abstractmethod
    def mark_column(
        self, course: Course, assignment: str, sheet: Sheet, wanted: str | None
    ) -> MarkColumn:
        """Find the column for an assignment's marks. ``wanted`` is the instructor's --column."""

    @abstractmethod
    def why_locked(self, sheet: Sheet, person: Person, column: MarkColumn) -> str:
        """Say why this person's cell must stay as it is, or return "" if it may be written."""

    def write_comments(
        self, sheet: Sheet, person: Person, column: MarkColumn, comments: list[str]
    ) -> str:
        """Put comments in the person's row, if the sheet takes any. Return a remark, or ""."""
        return ""

    def upload_warnings(self, sheet: Sheet, column: MarkColumn) -> list[str]:
        """List what would make this LMS refuse or misread the filled sheet."""
        return []
