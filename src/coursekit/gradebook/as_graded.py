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
from coursekit.gradebook.reader import last_marks, zero_marks
from coursekit.gradebook.rules import get_rule, rules_by_student, set_rule
from coursekit.gradebook.schema import record_of, records

_NO_MARK = -1.0  # stored for someone who was excused, since no mark is negative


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
        total = _NO_MARK if mark.score is None else mark.score
        session.execute(records.update().where(unset).values(total_before=total))


def keep_zeros(session: Session, marks: Iterable[Mark]) -> None:
    """Do the same for missing work that has now come in, which has no result to keep it with."""
    for mark in marks:
        if get_rule(session, "as graded", mark.assignment, mark.student) is None:
            kept = {"flag": None, "zero": mark.score}
            set_rule(session, "as graded", kept, mark.assignment, mark.student)


def scores_before(
    session: Session, course: Course, assignment: str, students: Collection[str]
) -> dict[str, float]:
    """The marks that these students had when those were last current."""
    marks = last_marks(session, course, assignment, students).values()
    scores = {mark.student: mark.score for mark in marks}
    stored = sa.select(records.c.student, records.c.total_before).filter_by(assignment=assignment)
    totals = {row.student: row.total_before for row in session.execute(stored)}
    scores |= {student: totals[student] for student in scores if totals[student] is not None}

    first_work = [student for student in students if student not in totals]
    for mark in zero_marks(session, course, assignment, first_work):
        scores[mark.student] = mark.score
    rules = rules_by_student(session, assignment, first_work)
    for student in first_work:
        if "zero" in (kept := rules[student].get("as graded", {})):
            scores[student] = kept["zero"]
    return {s: score for s, score in scores.items() if score is not None and score != _NO_MARK}
