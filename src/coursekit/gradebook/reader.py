"""Read marks back from the gradebook, for tables, feedback, the report and exports."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import sqlalchemy as sa
from nbgrader import api
from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.core.files import LATE_FLAG
from coursekit.core.submission import work_digest
from coursekit.gradebook.schema import open_gradebook, records
from coursekit.grading.results import Record
from coursekit.notebook.fingerprint import assignment_digest

State = Literal["final", "awaiting", "ungraded"]
Cell = tuple[str, str]  # notebook name and grade id


@dataclass
class CellMark:
    """The points of one cell for one student."""

    score: float | None  # None until someone marks it
    out_of: float
    by_hand: bool
    awaiting: bool


@dataclass
class Mark:
    """Where one student stands on one assignment."""

    assignment: str
    student: str
    name: str = ""
    lms_id: str = ""
    cause: str = ""  # why there is no current mark
    late: bool = False
    penalty: float = 0
    cells: dict[Cell, CellMark] = field(default_factory=dict)
    comments: dict[Cell, str] = field(default_factory=dict)
    record_json: str = "{}"

    @cached_property
    def record(self) -> Record:
        """What grading found: each check's result, the repairs and the limits that were hit."""
        return Record.from_json(self.record_json)

    @property
    def state(self) -> State:
        """Whether the mark is final, awaits a person, or does not exist."""
        if self.cause:
            return "ungraded"
        return "awaiting" if any(cell.awaiting for cell in self.cells.values()) else "final"

    @property
    def score(self) -> float | None:
        """The points so far, less any late penalty. None if ungraded: never a zero."""
        if self.cause:
            return None
        return sum(cell.score or 0 for cell in self.cells.values()) - self.penalty

    @property
    def out_of(self) -> float:
        """What the assignment is worth."""
        return sum(cell.out_of for cell in self.cells.values())


def read_marks(course: Course, assignment: str) -> list[Mark]:
    """Everyone who has submitted. A mark for older work or older tests counts as ungraded."""
    present = set(course.students(assignment))
    source = assignment_digest(course, assignment)
    with open_gradebook(course) as session:
        stored = session.execute(sa.select(records).filter_by(assignment=assignment))
        rows = {row.student: row for row in stored}
        marks = {student: Mark(assignment, student) for student in sorted(present | rows.keys())}
        _add_people(session, marks)
        _add_cells(session, assignment, marks)
    for student, mark in marks.items():
        folder, row = course.submitted(assignment, student), rows.get(student)
        mark.late |= (folder / LATE_FLAG).is_file()
        if row and student in present and row.work != work_digest(folder, course.settings):
            mark.cause = "the submission changed after grading: run `course grade`"
        elif row and row.ungraded:
            mark.cause = row.ungraded
        elif not row or not mark.cells:
            mark.cause = "not graded yet: run `course grade`"
        elif row.source != source:
            mark.cause = "the assignment changed after grading: run `course grade`"
        else:
            mark.record_json = row.record
    return [mark for mark in marks.values() if mark.student in present or mark.cells]


def _add_people(session: Session, marks: dict[str, Mark]) -> None:
    person = api.Student
    people = session.query(person.id, person.first_name, person.last_name, person.lms_user_id)
    for student, first, last, lms_id in people:
        if mark := marks.get(student):
            mark.name, mark.lms_id = " ".join(filter(None, [first, last])), lms_id or ""


def _add_cells(session: Session, assignment: str, marks: dict[str, Mark]) -> None:
    row = session.query(api.Assignment).filter_by(name=assignment).one_or_none()
    if row is None:
        return
    cells = {cell.id: cell for notebook in row.notebooks for cell in notebook._base_cells}
    keys = {cell.id: (cell.notebook.name, cell.name) for cell in cells.values()}
    worth = {cell.id: getattr(cell, "max_score", 0) for cell in cells.values()}

    whole, part = api.SubmittedAssignment, api.SubmittedNotebook
    owners: dict[str, Mark] = defaultdict(lambda: Mark(assignment, ""))
    submitted = session.query(
        part.id, part.late_submission_penalty, whole.student_id, whole.timestamp, whole.extension
    ).filter(part.assignment_id == whole.id, whole.assignment_id == row.id)
    for notebook_id, penalty, student, timestamp, extension in submitted:
        if mark := marks.get(student):
            owners[notebook_id] = mark
            mark.penalty += penalty or 0
            if timestamp and row.duedate:
                mark.late = timestamp > (row.duedate + extension if extension else row.duedate)

    grade, comment = api.Grade, api.Comment
    grades = session.query(
        grade.notebook_id,
        grade.cell_id,
        grade.score,
        grade.auto_score,
        grade.manual_score,
        grade.needs_manual_grade,
    ).filter(grade.cell_id.in_(cells))
    for notebook_id, cell_id, score, auto, manual, review in grades:
        unmarked = auto is None and manual is None
        owners[notebook_id].cells[keys[cell_id]] = CellMark(
            None if unmarked else score, worth[cell_id], manual is not None, unmarked or review
        )
    comments = session.query(comment.notebook_id, comment.cell_id, comment.manual_comment).filter(
        comment.cell_id.in_(cells), comment.manual_comment != ""
    )
    for notebook_id, cell_id, text in comments:
        owners[notebook_id].comments[keys[cell_id]] = text
