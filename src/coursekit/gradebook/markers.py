"""Save a person's mark in nbgrader's own rows, with who gave it and the rubric rows that it met."""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from nbgrader import api
from sqlalchemy.orm import Session

from coursekit.gradebook.mark import Cell, Mark, RubricRow
from coursekit.gradebook.schema import TABLES, among

# The last mark that `course mark` saved for each answer. Formgrader does not know this table, so a
# row describes the present mark only while its grade row and its points are still nbgrader's.
markings = sa.Table(
    "coursekit_marking",
    TABLES,
    sa.Column("assignment", sa.String(128), primary_key=True),
    sa.Column("student", sa.String(128), primary_key=True),
    sa.Column("notebook", sa.String(128), primary_key=True),
    sa.Column("cell", sa.String(128), primary_key=True),
    sa.Column("grade_row", sa.String(32), nullable=False),  # a changed answer gets a new one
    sa.Column("marker", sa.Text, nullable=False),
    sa.Column("saved_at", sa.DateTime, nullable=False),  # in UTC
    sa.Column("points", sa.Float, nullable=False),
    sa.Column("rubric", sa.JSON, nullable=False),
)


@dataclass(frozen=True)
class Marking:
    """What a person decided about one answer."""

    marker: str
    points: float
    rubric: tuple[RubricRow, ...] = ()  # empty if the mark was typed


def hold_gradebook(session: Session, assignment: str) -> None:
    """Keep other markers from saving until the session commits, so that what was read stays true.

    In SQLite this also holds back formgrader and `course grade`. Anyone can still read.
    """
    row = api.Assignment.__table__
    session.execute(row.update().where(row.c.name == assignment).values(name=assignment))


def enter_marking(
    session: Session, mark: Mark, cell: Cell, marking: Marking, drop_extra: bool
) -> None:
    """Write a mark as formgrader would, and who gave it. The caller commits.

    The row gets a new key. Formgrader saves without looking, but a page of it that was opened
    before now then fails to save, where it would have replaced a mark that it does not show.

    Args:
        session: One that holds the gradebook, and did so when ``mark`` was read.
        mark: The student's mark for the assignment.
        cell: The cell that is marked.
        marking: The points, who gives them, and for what.
        drop_extra: Whether the cell's extra credit is taken away.
    """
    grade = _row_of(session, api.Grade, mark, cell)
    # Automatic points that are merely accepted stay automatic, so that a mended test still counts.
    is_accepted = marking.points == grade.auto_score and not marking.rubric
    grade.manual_score = None if is_accepted else marking.points
    grade.needs_manual_grade = False
    if drop_extra:
        grade.extra_credit = None
    grade.id = api.new_uuid()
    place = _place(mark, cell)
    session.execute(markings.delete().filter_by(**place))
    values = asdict(marking) | {"saved_at": datetime.now(UTC).replace(tzinfo=None)}
    session.execute(markings.insert(), place | values | {"grade_row": grade.id})


def enter_comment(session: Session, mark: Mark, cell: Cell, comment: str) -> None:
    """Write the comment on an answer cell in the same way. The caller commits."""
    row = _row_of(session, api.Comment, mark, cell)
    if comment != (row.manual_comment or ""):
        row.manual_comment, row.id = comment or None, api.new_uuid()


def last_marking(session: Session, mark: Mark, cell: Cell) -> Marking | None:
    """What was last saved here, even if the answer or the mark has changed since."""
    row = session.execute(sa.select(markings).filter_by(**_place(mark, cell))).first()
    return None if row is None else Marking(row.marker, row.points, _rubric(row.rubric))


def add_markers(session: Session, assignment: str, marks: dict[str, Mark]) -> None:
    """Fill in who gave each mark that still stands, and its rubric rows."""
    grade = api.Grade.__table__.c
    standing = (
        sa.select(markings)
        .filter_by(assignment=assignment)
        .join(api.Grade.__table__, grade.id == markings.c.grade_row)
        .where(sa.func.coalesce(grade.manual_score, grade.auto_score) == markings.c.points)
        .where(among(markings.c.student, marks))
    )
    for row in session.execute(standing):
        mark = marks.get(row.student)
        cell = mark.cells.get((row.notebook, row.cell)) if mark else None
        if cell and not cell.awaiting:
            cell.marker, cell.rubric = row.marker, _rubric(row.rubric)


def flags_on(session: Session, assignment: str, cell: Cell, *, everyone: bool) -> dict[str, bool]:
    """For each student, whether nbgrader's row for this cell asks for a person.

    This is quick in a large class, but does not know whether the work is still that which was
    graded. Without ``everyone``, it leaves out those whose points no person need see or has seen.
    """
    grade, student = api.Grade, api.SubmittedAssignment.student_id
    query = _rows_on(grade, assignment, cell, student, grade.needs_manual_grade)
    if not everyone:
        accepted = sa.select(markings.c.grade_row).filter_by(assignment=assignment, cell=cell[1])
        query = query.where(
            grade.needs_manual_grade | grade.manual_score.is_not(None) | grade.id.in_(accepted)
        )
    return {student: bool(flag) for student, flag in session.connection().execute(query).all()}


def comments_on(session: Session, assignment: str, cell: Cell) -> list[str]:
    """Every comment on this cell in the class, as often as it was given."""
    text = api.Comment.manual_comment
    given = sa.select(text).where(api.Comment.cell_id.in_(_ids_of(assignment, cell)), text != "")
    return list(session.connection().scalars(given))


def _ids_of(assignment: str, cell: Cell) -> Any:
    """A cell has two ids in nbgrader if it is both an answer and worth points."""
    notebook, name = cell
    return (
        sa.select(api.BaseCell.id)
        .join(api.Notebook, api.Notebook.id == api.BaseCell.notebook_id)
        .join(api.Assignment, api.Assignment.id == api.Notebook.assignment_id)
        .where(api.Assignment.name == assignment, api.Notebook.name == notebook)
        .where(api.BaseCell.name == name)
    )


def _rows_on(kind: Any, assignment: str, cell: Cell, *columns: Any) -> Any:
    whole, part = api.SubmittedAssignment, api.SubmittedNotebook
    return (
        sa.select(*columns)
        .select_from(kind)
        .join(part, part.id == kind.notebook_id)
        .join(whole, whole.id == part.assignment_id)
        .where(kind.cell_id.in_(_ids_of(assignment, cell)))
    )


def _row_of(session: Session, kind: Any, mark: Mark, cell: Cell) -> Any:
    whole = api.SubmittedAssignment
    assignment = sa.select(api.Assignment.id).filter_by(name=mark.assignment).scalar_subquery()
    query = _rows_on(kind, mark.assignment, cell, kind)
    mine = query.where(whole.student_id == mark.student, whole.assignment_id == assignment)
    return session.scalars(mine).one()


def _place(mark: Mark, cell: Cell) -> dict[str, str]:
    notebook, name = cell
    return {
        "assignment": mark.assignment,
        "student": mark.student,
        "notebook": notebook,
        "cell": name,
    }


def _rubric(stored: list[dict[str, Any]]) -> tuple[RubricRow, ...]:
    return tuple(RubricRow(**row) for row in stored)
