"""Decide whether a stored result is still current. Readers and the grader both ask here."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa
from nbgrader import api
from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.core.submission import work_digest
from coursekit.gradebook.schema import among, records
from coursekit.notebook.fingerprint import assignment_digest

NOT_GRADED = "not graded yet: run `course grade`"


def stale_causes(
    session: Session, course: Course, assignment: str, students: Collection[str]
) -> dict[str, str]:
    """Why each of these students has no current result. Those who have one are left out."""
    facts = [records.c[name] for name in ("student", "work", "source", "ungraded", "total_before")]
    stored = sa.select(*facts).filter_by(assignment=assignment)
    rows = session.execute(stored.where(among(records.c.student, students)))
    by_student = {row.student: row for row in rows}
    entered = _with_grades(session, assignment, students)
    # A module that was removed keeps its marks: there is nothing left to compare them with.
    source = assignment_digest(course, assignment) if course.notebooks(assignment) else None

    def cause(student: str, row: Any) -> str:
        if row is None:
            return NOT_GRADED
        folder = course.submitted(assignment, student)
        if folder.is_dir() and row.work != work_digest(folder, course.settings):
            return "the submission changed after grading: run `course grade`"
        if row.ungraded:
            return str(row.ungraded)
        if student not in entered:
            return NOT_GRADED
        if source not in (None, row.source):
            return "the assignment changed after grading: run `course grade`"
        if row.total_before is not None:  # the change was undone, or is an earlier release's
            return "the submission or the assignment changed after grading: run `course grade`"
        return ""

    causes = {student: cause(student, by_student.get(student)) for student in students}
    return {student: cause for student, cause in causes.items() if cause}


def _with_grades(session: Session, assignment: str, students: Collection[str]) -> set[str]:
    """Whose rows are in nbgrader's tables, from which `nbgrader db` can remove them."""
    whole = api.SubmittedAssignment
    found = session.query(whole.student_id).join(api.Assignment).join(api.SubmittedNotebook)
    found = found.filter(api.Assignment.name == assignment, among(whole.student_id, students))
    return {student for (student,) in found}
