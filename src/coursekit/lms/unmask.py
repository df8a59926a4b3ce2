"""Give anonymous work, with its marks, to its student once the LMS has shown their name."""

import sqlalchemy as sa
from nbgrader import api
from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.gradebook import markers  # noqa: F401 (It adds a table to TABLES.)
from coursekit.gradebook.schema import TABLES
from coursekit.lms.filing import versions_folder


def move_work(course: Course, session: Session, assignment: str, old: str, new: str) -> None:
    """Move one assignment's rows and folders to another student, who has no work there.

    After an interruption, a second call finishes the move.
    """
    _move_rows(session, assignment, old, new)
    session.commit()
    moves = [(versions_folder(course, assignment, old), versions_folder(course, assignment, new))]
    for folder_of in course.feedback, course.autograded, course.submitted:
        moves.append((folder_of(assignment, old), folder_of(assignment, new)))
    for source, target in moves:
        if source.exists() and not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
            if source.parent.name == old and not any(source.parent.iterdir()):
                source.parent.rmdir()


def _move_rows(session: Session, assignment: str, old: str, new: str) -> None:
    submission = api.SubmittedAssignment
    assignment_ids = sa.select(api.Assignment.id).filter_by(name=assignment)
    of_assignment = session.query(submission).filter(submission.assignment_id.in_(assignment_ids))
    if of_assignment.filter_by(student_id=old).count():
        # An extension that was granted by name may have made an empty submission.
        for empty in of_assignment.filter_by(student_id=new).all():
            of_assignment.filter_by(student_id=old).update({"extension": empty.extension})
            session.delete(empty)
        session.flush()
        of_assignment.filter_by(student_id=old).update({"student_id": new})
    for table in TABLES.tables.values():
        if "student" not in table.c or "assignment" not in table.c:
            continue
        rows = session.execute(table.select().filter_by(assignment=assignment, student=old))
        for row in rows.mappings().all():
            key = {column.name: row[column.name] for column in table.primary_key}
            session.execute(table.delete().filter_by(**key | {"student": new}))
            session.execute(table.update().filter_by(**key).values(student=new))
    if not session.query(submission).filter_by(student_id=old).count():
        session.query(api.Student).filter_by(id=old).delete()
