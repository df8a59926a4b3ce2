"""Canvas and its gradebook export. The names in its downloads are read in ``canvas_files``."""

import re
from pathlib import Path

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.known_ids import KnownId
from coursekit.lms.csv_rows import CsvRow, find_column
from coursekit.lms.download import File
from coursekit.lms.hand_in import HandIn, Sorting
from coursekit.lms.mark_column import (
    TITLE_AND_ID,
    ColumnHints,
    MarkColumn,
    ask_for_column,
    assignment_heading,
    decimal_sign,
    named_column,
    read_points,
    title_terms,
)
from coursekit.lms.names import safe_id
from coursekit.lms.platforms.base import NoWayBack, Platform
from coursekit.lms.platforms.canvas_files import KEY, name_in_files, sort_uploads
from coursekit.lms.sheet import Person, Sheet, accounts_in

_TOTAL = re.compile(r"(?i)(current|final|override) (score|points|grade)")
_LOCKS = {"EX": "excused in Canvas (EX)", "N/A": "not assigned or hidden in Canvas (N/A)"}
_ACCOUNT_TITLES = ("sis login id", "sis user id", "integration id")


class Canvas(Platform):
    """Canvas knows a person by one user id, and its sheet has a column for every assignment."""

    key = KEY
    title = "Canvas"
    has_stable_ids = True
    takes_extra_credit = True
    sheet_covers_term = True
    excused_word = "EX"
    takes_notebooks = True  # Canvas names the file as the student named their own.
    upload_advice = (
        "Upload it on the assignment's page, with Re-Upload Submissions. Do so once: each upload "
        "gives every student in it another comment."
    )
    sheet_description = "the Student and ID columns of a Canvas gradebook export"
    missing_row_advice = "export the gradebook again, with every section"

    def group_by_person(self, files: list[File], sorting: Sorting) -> list[HandIn] | None:
        """Read names such as roejo_LATE_11_901_FILE: person, flag, user id, attachment id."""
        return sort_uploads(files, sorting)

    def absent(self, person: Person) -> HandIn | None:
        """Write the name as a download would. Canvas's own "Student View" user is nobody."""
        if person.name == "Student, Test":
            return None
        return HandIn(self.key, person.id, name_in_files(person.name))

    def student_id(self, lms_id: str, name: str) -> str:
        """Join the name and the user id, as in roejo-11."""
        return f"{safe_id(name)}-{lms_id}"

    def split_name(self, name: str) -> tuple[str, str]:
        """Split a name such as "Roe, Jo"."""
        last, _, first = name.partition(", ")
        return first, last

    def read_sheet(self, path: Path, rows: list[CsvRow]) -> Sheet | None:
        """Take the first row with a Student and an ID column for the header."""
        for index, header in enumerate(rows):
            user, name = find_column(header, "id"), find_column(header, "student", "lastname")
            if user is None or name is None:
                continue
            name_columns = [name, find_column(header, "firstname")]
            account_columns = [find_column(header, title) for title in _ACCOUNT_TITLES]
            section = find_column(header, "section")
            people = []
            for row in rows[index + 1 :]:
                if row[user] and row.values != header.values:
                    user_id = re.sub(r"[.,]0+$", "", row[user])
                    accounts = accounts_in(row, account_columns)
                    full_name = _name(row, name_columns)
                    people.append(Person(row, user_id, full_name, accounts, row[section]))
            return Sheet(path, self.key, rows, header, people)
        return None

    def mark_column(
        self, course: Course, assignment: str, sheet: Sheet, hints: ColumnHints
    ) -> MarkColumn:
        """Find the assignment's column by its title, and its points in "Points Possible"."""
        points_row = _points_row(sheet)
        titles = _assignment_titles(sheet, points_row)
        is_guess = False
        if hints.named:
            index = named_column(sheet, list(titles), hints.named)
        else:
            found = _own_columns(course, assignment, sheet, titles, hints)
            if not found and _is_lone_and_free(course, assignment, sheet, titles, hints):
                found, is_guess = list(titles), True
            if len(found) != 1:
                problem = "Several columns are named as" if found else "No column is named as"
                raise ask_for_column(sheet, f"{problem} {assignment}", found or list(titles))
            index = found[0]
        points, samples = None, []
        if points_row:
            samples = points_row.values
            if points_row[index]:
                points = read_points(sheet, points_row, index)
        return MarkColumn(index, points or None, decimal_sign(sheet, index, samples), is_guess)

    def why_locked(self, sheet: Sheet, person: Person, column: MarkColumn) -> str:
        """Keep the cells that say EX or N/A."""
        return _LOCKS.get(person.row[column.index].upper(), "")

    def feedback_paths(
        self, known: KnownId, notebooks: list[str], uploads: dict[str, int]
    ) -> dict[str, str]:
        """Attach each notebook's feedback to the upload of that name, or else to the newest."""
        if len(uploads) < len(notebooks):
            raise NoWayBack(
                "no uploaded notebook is on record to attach it to: if Canvas has one, collect "
                "the download again; if not, send their page from feedback/"
            )
        own_names = [f"{notebook}.ipynb" for notebook in notebooks]
        spare = sorted(upload for name, upload in uploads.items() if name not in own_names)
        # Canvas takes the first two parts that are all digits for the user and the upload.
        start = known.id
        if not known.id.startswith("anon_"):
            start = f"for-{known.student.replace('_', '-')}_{known.id}"
        paths = {}
        for notebook in notebooks:
            upload = uploads.get(f"{notebook}.ipynb") or spare.pop()
            if len(notebooks) == 1:
                upload = max(uploads.values())  # An older one may be of an earlier submission.
            paths[notebook] = f"{start}_{upload}_feedback.ipynb"
        return paths


def _name(row: CsvRow, columns: list[int | None]) -> str:
    # Canvas writes a name that starts with = as ="name".
    parts = [re.sub(r'^="(.*)"$', r"\1", row[column]) for column in columns]
    return ", ".join(filter(None, parts))


def _points_row(sheet: Sheet) -> CsvRow | None:
    """The "Points Possible" row has a name but no id. The posting-policy row has neither."""
    user, name = sheet.column("id"), sheet.column("student", "lastname")
    below = [row for row in sheet.rows if row.line > sheet.header.line]
    labelled = [row for row in below if row[name] and not row[user]]
    for row in labelled:
        if row[name].casefold() == "points possible":
            return row
    if labelled and labelled[0].line < sheet.people[0].row.line:
        return labelled[0]
    return None


def _assignment_titles(sheet: Sheet, points_row: CsvRow | None) -> dict[int, str]:
    """The title of each column that takes marks, without the id that Canvas adds."""
    titles = {}
    for index, header in enumerate(sheet.header.values):
        match = TITLE_AND_ID.fullmatch(header)
        is_read_only = points_row and points_row[index].startswith("(")  # in any language
        if match and not _TOTAL.search(header) and not is_read_only:
            titles[index] = match[1]
    if not titles:
        raise CourseError(
            f"{sheet.path} has no assignment column. Publish the assignment in Canvas, and export "
            "the gradebook again."
        )
    return titles


def _own_columns(
    course: Course, assignment: str, sheet: Sheet, titles: dict[int, str], hints: ColumnHints
) -> list[int]:
    """The columns with the assignment's very name or heading, or the one named for it before."""
    own_titles = title_terms(assignment), title_terms(assignment_heading(course, assignment))
    exact = []
    for index, title in titles.items():
        if title_terms(title) and title_terms(title) in own_titles:
            exact.append(index)
    remembered = [i for i in titles if sheet.header[i] == hints.remembered.get(assignment)]
    return exact if len(exact) == 1 else remembered or exact


def _is_lone_and_free(
    course: Course, assignment: str, sheet: Sheet, titles: dict[int, str], hints: ColumnHints
) -> bool:
    """Whether there is just one column, and nothing suggests that it is another assignment's."""
    if len(titles) != 1 or not hints.is_alone:
        return False
    ((index, title),) = titles.items()
    if sheet.header[index] in hints.remembered.values():
        return False
    words = set(title_terms(title))
    for other in set(course.assignments()) - {assignment}:
        name = set(title_terms(other))
        if name <= words or words <= name.union(title_terms(assignment_heading(course, other))):
            return False
    return True
