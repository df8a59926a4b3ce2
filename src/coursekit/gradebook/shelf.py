"""Set aside a person's marks and comments on a removed cell, and bring them back with it."""

import json
from typing import Any

import sqlalchemy as sa
from nbgrader import api
from sqlalchemy.orm import Session

from coursekit.gradebook.holds import Hold, read_holds, write_holds
from coursekit.gradebook.review import graded_cell_for
from coursekit.gradebook.schema import record_of, records, row_kinds, shelf
from coursekit.notebook.blueprint import Blueprint

BY_HAND = {api.Grade: ("manual_score", "extra_credit"), api.Comment: ("manual_comment",)}


def shelve(session: Session, cell: Any) -> int:
    """Delete every student's rows of a cell. Returns how many held a person's work."""
    shelved = 0
    for kind in row_kinds(cell):
        for row in session.query(kind).filter_by(cell_id=cell.id).all():
            fields = {field: getattr(row, field) for field in BY_HAND[kind]}
            if any(value is not None for value in fields.values()):
                # The digest of the work that it was given to, unless that was earlier work.
                is_held = _is_held(session, row, cell.name)
                fields["work"] = "" if is_held else _work(session, row.notebook)
                place = {"submitted_notebook": row.notebook_id, "cell": cell.name}
                values = {"kind": kind.__name__, "fields": json.dumps(fields)}
                session.execute(shelf.insert(), place | values)
                shelved += 1
            session.delete(row)
    return shelved


def add_rows(session: Session, cell: Any, submitted: Any) -> list[Hold]:
    """Give one student the rows of a new cell, with whatever was set aside under its id.

    Returns a hold for each of those that was given to other work than the present.
    """
    holds = []
    for kind in row_kinds(cell):
        place = {"submitted_notebook": submitted.id, "cell": cell.name, "kind": kind.__name__}
        fields = json.loads(session.scalar(sa.select(shelf.c.fields).filter_by(**place)) or "{}")
        session.execute(shelf.delete().filter_by(**place))
        work = fields.pop("work", None)  # format 1 did not store it
        if work is not None and work != _work(session, submitted):
            holds.append(Hold("mark" if kind is api.Grade else "comment", cell.name))
        if fields.get("manual_score") is not None:
            fields["needs_manual_grade"] = False
        session.add(kind(cell=cell, notebook=submitted, **fields))
    return holds


def add_holds(session: Session, blueprint: Blueprint, submitted: Any, new: list[Hold]) -> None:
    """Have what came back for other work await a person, once the notebook has all its cells."""
    assignment, student = submitted.assignment.name, submitted.assignment.student_id
    stored = read_holds(session, assignment, [student])
    for hold in new:
        flagged = graded_cell_for(blueprint, hold.about)
        stored[student, (blueprint.name, flagged)].append(hold)
        for grade in submitted.grades:
            if grade.cell.name == flagged:
                grade.needs_manual_grade = True
    write_holds(session, assignment, student, {cell: held for (_, cell), held in stored.items()})


def _work(session: Session, submitted: Any) -> str:
    theirs = record_of(submitted.assignment.name, submitted.assignment.student_id)
    return session.scalar(sa.select(records.c.work).where(theirs)) or ""


def _is_held(session: Session, row: Any, cell: str) -> bool:
    if isinstance(row, api.Grade):
        return bool(row.needs_manual_grade)
    submission = row.notebook.assignment
    stored = read_holds(session, submission.name, [submission.student_id])
    return any(hold.about == cell for held in stored.values() for hold in held)
