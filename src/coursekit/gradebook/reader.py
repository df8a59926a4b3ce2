"""Read marks from the gradebook, for tables, feedback, the report and exports."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa
from nbgrader import api
from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.core.hand_in_time import read_time_files
from coursekit.gradebook.derive import derive_mark
from coursekit.gradebook.holds import TOO_MANY_POINTS, Hold, read_holds
from coursekit.gradebook.lateness import LatePolicy, read_timings
from coursekit.gradebook.mark import Cell, CellMark, Mark, trimmed
from coursekit.gradebook.markers import add_markers
from coursekit.gradebook.rules import read_sections, rules_by_student
from coursekit.gradebook.schema import among, open_gradebook, records, roster
from coursekit.gradebook.staleness import stale_causes


def read_marks(
    course: Course,
    assignment: str,
    *,
    students: Collection[str] | None = None,
    absent: bool = False,
) -> list[Mark]:
    """The marks of those who handed in, are excused or were given 0, in the order of their ids.

    A mark for older work or older tests counts as ungraded.

    Args:
        course: The class folder.
        assignment: The name of an assignment, which may have been removed from source/.
        students: Whose marks to read. The default is everyone's.
        absent: Whether to add the rest of the roster, in the state "missing".
    """
    with open_gradebook(course) as session:
        return marks_in(session, course, assignment, students=students, absent=absent)


def marks_in(
    session: Session,
    course: Course,
    assignment: str,
    *,
    students: Collection[str] | None = None,
    absent: bool = False,
) -> list[Mark]:
    """The same as ``read_marks``, from a gradebook that is already open."""
    marks = _stored_marks(session, course, assignment, students)
    handed_in = [student for student, mark in marks.items() if mark.handed_in]
    for student, cause in stale_causes(session, course, assignment, handed_in).items():
        marks[student].cause = cause
    stored = sa.select(records.c.student, records.c.record).filter_by(assignment=assignment)
    for student, record in session.execute(stored.where(among(records.c.student, students))):
        if student in marks and marks[student].handed_in and not marks[student].cause:
            marks[student].record_json = record
    add_markers(session, assignment, marks)
    _derive(session, course, assignment, marks)
    return [mark for mark in marks.values() if absent or mark.state != "missing"]


def last_marks(
    session: Session, course: Course, assignment: str, students: Collection[str] | None = None
) -> dict[str, Mark]:
    """The marks by student as they were last graded, whether or not they are still current."""
    stored = sa.select(records.c.student).filter_by(assignment=assignment, ungraded="")
    graded = set(session.scalars(stored))
    if students is not None:
        graded.intersection_update(students)
    marks = _stored_marks(session, course, assignment, graded) if graded else {}
    _derive(session, course, assignment, marks)
    return {student: mark for student, mark in marks.items() if mark.cells}


def zero_marks(
    session: Session, course: Course, assignment: str, students: Collection[str]
) -> list[Mark]:
    """The marks of those whom `course missing --zero` reached, as if their work had not come."""
    rules = rules_by_student(session, assignment, students)
    marks = {s: Mark(assignment, s, handed_in=False) for s in students if "zero" in rules[s]}
    _derive(session, course, assignment, marks)
    return list(marks.values())


def removed_assignments(course: Course) -> list[str]:
    """The assignments that have marks in the gradebook, but no notebook in source/ any more."""
    with open_gradebook(course) as session:
        graded = session.scalars(sa.select(records.c.assignment).distinct())
        return sorted(set(graded) - set(course.assignments()))


def _stored_marks(
    session: Session, course: Course, assignment: str, students: Collection[str] | None
) -> dict[str, Mark]:
    """A mark with its name and cells for everyone who is on the roster or has handed in."""
    people = roster(session, students)
    present = set(course.students(assignment, students))
    everyone = present | people.keys()
    if students is not None:
        everyone.intersection_update(students)
    marks = {student: Mark(assignment, student) for student in sorted(everyone - course.excluded)}
    _add_cells(session, assignment, marks)
    sections = read_sections(session, students)
    for student, mark in marks.items():
        mark.section = sections.get(student, "")
        mark.handed_in = student in present or bool(mark.cells)
        mark.name, mark.lms_id = people.get(student, ("", ""))
    return marks


def _derive(session: Session, course: Course, assignment: str, marks: dict[str, Mark]) -> None:
    policy = LatePolicy(session, course, assignment)
    rules = rules_by_student(session, assignment, marks)
    for student, timing in read_timings(session, course, assignment, rules, marks).items():
        if marks[student].cause:  # the work in the folder is not the work that was graded
            timing = timing.of_files(read_time_files(course.submitted(assignment, student)))
        derive_mark(marks[student], timing, rules[student], policy)


def _add_cells(session: Session, assignment: str, marks: dict[str, Mark]) -> None:
    names, worth = _cells_of(session, assignment)
    out_of = sum(worth.values())
    for student in marks:
        marks[student].out_of = out_of
    whole, part = api.SubmittedAssignment, api.SubmittedNotebook
    notebooks = sa.select(part.id).join(whole).join(api.Assignment)
    notebooks = notebooks.where(api.Assignment.name == assignment, among(whole.student_id, marks))
    with_owners = session.execute(notebooks.add_columns(whole.student_id))
    owners = {key: marks.get(student) for key, student in with_owners}
    holds = read_holds(session, assignment, marks)
    held_at: dict[tuple[str, Cell], CellMark] = {}  # where each held comment awaits

    grade = api.Grade.__table__
    for row in session.execute(sa.select(grade).where(grade.c.notebook_id.in_(notebooks))).all():
        if (mark := owners[row.notebook_id]) is None or row.cell_id not in worth:
            continue
        cell = names[row.cell_id]
        held = holds.get((mark.student, cell), []) if row.needs_manual_grade else []
        mark.cells[cell] = _cell_mark(row, worth[row.cell_id], held)
        for hold in held:
            if hold.kind == "comment":
                held_at[mark.student, (cell[0], hold.about)] = mark.cells[cell]

    comment = api.Comment.__table__
    written = comment.c.notebook_id.in_(notebooks) & (comment.c.manual_comment != "")
    for row in session.execute(sa.select(comment).where(written)):
        text = trimmed(row.manual_comment)
        if text and (mark := owners[row.notebook_id]) and (about := names.get(row.cell_id)):
            if points := held_at.get((mark.student, about)):
                mark.earlier_comments[about] = points.earlier_comments[about] = text
            else:
                mark.comments[about] = text


def _cells_of(session: Session, assignment: str) -> tuple[dict[str, Cell], dict[str, float]]:
    """The name of each cell and the points of each graded one, both by nbgrader's key."""
    cell = api.BaseCell
    query = session.query(cell.id, api.Notebook.name, cell.name).select_from(cell)
    query = query.join(api.Notebook).join(api.Assignment).filter(api.Assignment.name == assignment)
    names = {key: (notebook, name) for key, notebook, name in query}
    worth: dict[str, float] = {}
    for table in api.GradeCell.__table__, api.TaskCell.__table__:
        points = sa.select(table.c.id, table.c.max_score).where(table.c.id.in_(names))
        worth.update((key, value) for key, value in session.execute(points))
    return names, worth


def _cell_mark(grade: Any, out_of: float, holds: list[Hold]) -> CellMark:
    """A person's points count only once nothing awaits them in that cell."""
    given, automatic, awaiting = grade.manual_score, grade.auto_score, grade.needs_manual_grade
    reasons = [hold.reason for hold in holds]
    earlier = given if awaiting else None
    if earlier is not None and earlier > out_of:
        reasons = [TOO_MANY_POINTS]
    elif earlier is not None and not reasons:
        reasons.append(Hold("mark").reason)
    by_hand = given is not None and not awaiting
    score = given if by_hand else automatic
    extra_counts = score is not None and earlier is None and all(h.kind != "mark" for h in holds)
    return CellMark(
        score=score,
        out_of=out_of,
        by_hand=by_hand,
        awaiting=awaiting or score is None,
        automatic=automatic,
        extra=(grade.extra_credit or 0) if extra_counts else 0,
        causes=tuple(dict.fromkeys(reasons)),
        earlier=earlier,
        earlier_extra=0 if extra_counts else grade.extra_credit or 0,
    )
