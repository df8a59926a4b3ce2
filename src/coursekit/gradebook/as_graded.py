"""Keep what a mark rested on, so that it stays known when the files or the rules change.

nbgrader stores a graded submission's timestamp, but has no place for an LMS's late flag.
"""

from collections.abc import Collection, Iterable

import sqlalchemy as sa
from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.core.errors import Ungradable
from coursekit.core.files import tree_digest
from coursekit.core.hand_in_time import flag_in, time_files
from coursekit.core.submission import read_folder
from coursekit.gradebook.mark import Mark
from coursekit.gradebook.rules import rules_by_student, set_rule
from coursekit.gradebook.schema import record_of, records


def keep_flag(session: Session, assignment: str, student: str, files: dict[str, bytes]) -> None:
    """Store the late flag of the files that were graded. The caller commits."""
    set_rule(session, "as graded", {"flag": flag_in(time_files(files))}, assignment, student)


def keep_earlier_flags(
    session: Session, course: Course, assignment: str, students: Collection[str]
) -> None:
    """Do the same for results of an earlier release, while their files are here. Commits."""
    rules = rules_by_student(session, assignment, students)
    stored = sa.select(records.c.student, records.c.work).filter_by(assignment=assignment)
    for student, work in session.execute(stored).all():
        if student in students and "as graded" not in rules[student]:
            try:
                files = read_folder(course.submitted(assignment, student), course.settings)
            except Ungradable:
                continue
            if tree_digest(files) == work:
                keep_flag(session, assignment, student, files)
    session.commit()


def keep_totals(session: Session, marks: Iterable[Mark]) -> None:
    """Store marks that await a regrade, which can then say how they moved. The first one stays."""
    for mark in marks:
        unset = record_of(mark.assignment, mark.student) & records.c.total_before.is_(None)
        session.execute(records.update().where(unset).values(total_before=mark.score or 0))
