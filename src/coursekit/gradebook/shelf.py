"""Set aside a person's marks and comments on a removed cell, and bring them back with it."""

import json
from typing import Any, Literal

import sqlalchemy as sa
from nbgrader import api
from sqlalchemy.orm import Session

from coursekit.gradebook.holds import MAY_HAVE_CHANGED, TOO_MANY_POINTS, Hold, add_hold, read_holds
from coursekit.gradebook.review import graded_cell_for, identity
from coursekit.gradebook.schema import record_of, records, row_kinds, shelf
from coursekit.grading.results import Record
from coursekit.notebook.blueprint import Blueprint

BY_HAND = {api.Grade: ("manual_score", "extra_credit"), api.Comment: ("manual_comment",)}
_HELD_AS: dict[Any, Literal["mark", "comment"]] = {api.Grade: "mark", api.Comment: "comment"}


def shelve(session: Session, cell: Any) -> int:
    """Set aside a person's work on a cell. Returns how many rows held some."""
    shelved = 0
    for row in rows_of(session, cell):
        fields = {field: getattr(row, field) for field in BY_HAND[type(row)]}
        if any(value is not None for value in fields.values()):
            fields |= _given_to(session, row, cell.name)
            place = {"submitted_notebook": row.notebook_id, "cell": cell.name}
            values = {"kind": type(row).__name__, "fields": json.dumps(fields)}
            session.execute(shelf.insert(), place | values)
            shelved += 1
    return shelved


def comments_held_at(session: Session, grade: api.Grade, blueprint: Blueprint) -> list[Hold]:
    """The holds that a removed cell kept for comments on cells that stay."""
    if not grade.needs_manual_grade:
        return []
    submission, cell = grade.notebook.assignment, (blueprint.name, grade.cell.name)
    stored = read_holds(session, submission.name, [submission.student_id])
    staying = {slot.name for slot in blueprint.slots}
    held = stored[submission.student_id, cell]
    return [hold for hold in held if hold.kind == "comment" and hold.about in staying]


def rows_of(session: Session, cell: Any) -> list[Any]:
    """Every student's grade and comment rows of a cell."""
    queries = [session.query(kind).filter_by(cell_id=cell.id) for kind in row_kinds(cell)]
    return [row for query in queries for row in query]


def add_rows(session: Session, cell: Any, submitted: Any) -> list[Hold]:
    """Give one student the rows of a new cell, with whatever was set aside under its id.

    Returns a hold for each of those that was given to other work, or is above the cell's worth.
    """
    holds = []
    for kind in row_kinds(cell):
        place = {"submitted_notebook": submitted.id, "cell": cell.name, "kind": kind.__name__}
        fields = json.loads(session.scalar(sa.select(shelf.c.fields).filter_by(**place)) or "{}")
        session.execute(shelf.delete().filter_by(**place))
        work, answer = fields.pop("work", None), fields.pop("answer", "")  # older rows lack these
        if fields and work != _record(session, submitted)[0]:
            # The regrade that follows ends this hold, if it finds that same answer.
            cause = "" if answer else MAY_HAVE_CHANGED
            holds.append(Hold(_HELD_AS[kind], cell.name, answer, cause))
        if fields.get("manual_score") is not None:
            fields["needs_manual_grade"] = False
            if fields["manual_score"] > cell.max_score:
                holds.append(Hold("worth", cell.name, cause=TOO_MANY_POINTS))
        session.add(kind(cell=cell, notebook=submitted, **fields))
    return holds


def add_holds(session: Session, blueprint: Blueprint, submitted: Any, new: list[Hold]) -> None:
    """Flag the cells of marks and comments that came back. The notebook must have all its cells."""
    for hold in new:
        for grade in submitted.grades:
            if grade.cell.name == graded_cell_for(blueprint, hold.about):
                add_hold(session, grade, hold)


def _record(session: Session, submitted: Any) -> tuple[str, str]:
    """The digest of the student's work as it was last graded, and the record of that."""
    theirs = record_of(submitted.assignment.name, submitted.assignment.student_id)
    row = session.execute(sa.select(records.c.work, records.c.record).where(theirs)).first()
    return (row.work, row.record) if row else ("", "{}")


def _given_to(session: Session, row: Any, cell: str) -> dict[str, str]:
    """The work and the answer that a mark or a comment was given to. Either is "" if unknown."""
    submitted, submission = row.notebook, row.notebook.assignment
    stored = read_holds(session, submission.name, [submission.student_id])
    flagged = sa.select(api.BaseCell.name).join(api.Grade, api.Grade.cell_id == api.BaseCell.id)
    flagged = flagged.where(api.Grade.notebook_id == submitted.id, api.Grade.needs_manual_grade)
    for name in session.scalars(flagged) if stored else ():
        for hold in stored[submission.student_id, (submitted.name, name)]:
            if (hold.kind, hold.about) == (_HELD_AS[type(row)], cell):
                return {"work": "", "answer": hold.given_to}
    work, record = _record(session, submitted)
    if not stored and getattr(row, "manual_score", None) is not None and row.needs_manual_grade:
        return {"work": "", "answer": ""}  # format 1 flagged a changed answer, and stored no hold
    return {
        "work": work,
        "answer": identity(Record.from_json(record).shown.get(submitted.name, {}).get(cell)),
    }
