"""Fill nbgrader's column of late penalties, which its own export reads. We never read it."""

from collections.abc import Collection

import sqlalchemy as sa
from nbgrader import api
from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.gradebook.lateness import LatePolicy, points_by_notebook
from coursekit.gradebook.reader import last_marks
from coursekit.gradebook.schema import among


def copy_penalties(
    session: Session, course: Course, assignment: str, students: Collection[str] | None = None
) -> None:
    """Store each student's present penalty, shared among their notebooks, and commit."""
    whole, part = api.SubmittedAssignment, api.SubmittedNotebook
    columns = whole.student_id, api.Notebook.name, part.id, part.late_submission_penalty
    query = session.query(*columns).select_from(part).join(whole).join(api.Notebook)
    query = query.join(api.Assignment).filter(api.Assignment.name == assignment)
    rows = query.filter(among(whole.student_id, students)).all()
    # With no policy and nothing to clear, there is no need to read the marks.
    needed = LatePolicy(session, course, assignment).can_cost or any(row[-1] for row in rows)
    marks = last_marks(session, course, assignment, students) if needed else {}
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
