"""Fill nbgrader's column of late penalties, for a user's own exporter. We never read it."""

import sqlalchemy as sa
from nbgrader import api
from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.gradebook.lateness import points_by_notebook
from coursekit.gradebook.reader import last_marks


def copy_penalties(session: Session, course: Course, assignment: str) -> None:
    """Store each student's present penalty, shared among their notebooks, and commit."""
    whole, part = api.SubmittedAssignment, api.SubmittedNotebook
    columns = whole.student_id, api.Notebook.name, part.id, part.late_submission_penalty
    query = session.query(*columns).select_from(part).join(whole).join(api.Notebook)
    query = query.join(api.Assignment).filter(api.Assignment.name == assignment)
    rows = query.all()
    marks = last_marks(session, course, assignment)
    changes = []
    for student, notebook, key, stored in rows:
        if (mark := marks.get(student)) is None:
            continue
        share = None
        if mark.penalty:
            points = points_by_notebook(mark)
            share = mark.penalty * points.get(notebook, 0) / sum(points.values())
        if share != stored:
            changes.append({"id": key, "late_submission_penalty": share})
    if changes:
        session.execute(sa.update(part), changes)
    session.commit()
