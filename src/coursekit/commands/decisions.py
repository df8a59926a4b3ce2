"""`course accept`, `excuse`, `adjust` and `missing`: decisions about single students."""

from collections.abc import Sequence

from coursekit.commands.policy_shared import for_students, say_some, who
from coursekit.core.course import Course
from coursekit.core.dates import written
from coursekit.core.errors import CourseError
from coursekit.core.files import encodable
from coursekit.core.terminal import say
from coursekit.gradebook.holds import accept
from coursekit.gradebook.mark import Cell, Mark
from coursekit.gradebook.reader import marks_in
from coursekit.gradebook.rules import get_rule, set_rule
from coursekit.gradebook.schema import open_gradebook


def accept_marks(
    course: Course,
    assignment: str,
    typed: Sequence[str],
    full: bool,
    keep_extra: bool | None = None,
) -> None:
    """Settle the cells that have points but await a person, and print all that counts by it.

    With ``full``, the tests among them get full points. An answer that nobody has marked stays.
    If any of them has extra credit and ``keep_extra`` is None, nothing is accepted.
    """
    with for_students(course, assignment, typed) as (session, students):
        marks = marks_in(session, course, assignment, students=students, absent=True)
        for mark in marks:
            if mark.cause:
                raise CourseError(f"{who(mark)} has no mark to accept: {mark.cause}.")
        if keep_extra is None:
            _refuse_extra_credit(marks, full)
        for mark in marks:
            acceptable = _acceptable(mark, full)
            for key, points in acceptable.items():
                cell = mark.cells[key]
                raised = full and cell.automatic is not None
                drop_extra = bool(cell.earlier_extra) and not keep_extra
                accept(session, assignment, mark.student, key, raised, drop_extra)
                say(f"{mark.student}, {key[1]}: {points:g} of {cell.out_of:g}. {cell.reason}")
                if cell.automatic not in (None, points) and not raised:
                    say(f"  That is your earlier mark. The checks now give {cell.automatic:g}.")
                if cell.earlier_extra:
                    fate = "dropped" if drop_extra else "kept"
                    say(f"  Extra credit of {cell.earlier_extra:g} is {fate}.")
                for (_, name), comment in cell.earlier_comments.items():
                    say(f"  The comment on {name} reaches the student again: {comment}")
            if not acceptable:
                say(f"{mark.student} has no points that wait to be accepted.")
            for key, cell in mark.cells.items():
                if cell.awaiting and key not in acceptable:
                    cause = cell.reason or "Nobody has marked it."
                    say(f"{mark.student}, {key[1]}: needs a mark in `course mark`. {cause}")


def _acceptable(mark: Mark, full: bool) -> dict[Cell, float]:
    """The cells that can be accepted, with the points that each would then have."""
    found = {}
    for key, cell in mark.cells.items():
        points = cell.score if cell.earlier is None else cell.earlier
        if full and cell.automatic is not None:
            points = cell.out_of
        if cell.awaiting and points is not None and points <= cell.out_of:
            found[key] = points
    return found


def _refuse_extra_credit(marks: list[Mark], full: bool) -> None:
    held = [
        f"{extra:g} for {mark.student} on {key[1]}"
        for mark in marks
        for key in _acceptable(mark, full)
        if (extra := mark.cells[key].earlier_extra)
    ]
    if held:
        raise CourseError(
            f"Nothing was accepted, since extra credit awaits your decision: {'; '.join(held)}. "
            "Add --extra-credit keep or --extra-credit drop, or decide each in `course mark`."
        )


def excuse(course: Course, assignment: str, typed: Sequence[str], reason: str | None) -> None:
    """Leave an assignment out of students' term totals. A ``reason`` of None counts it again."""
    with for_students(course, assignment, typed) as (session, students):
        for student in students:
            set_rule(session, "excused", reason and encodable(reason), assignment, student)


def adjust(
    course: Course, assignment: str, typed: Sequence[str], points: float, reason: str | None
) -> None:
    """Add points to marks, in place of any adjustment for the same reason.

    With 0 points that adjustment is removed, and with no reason all of them are.
    """
    with for_students(course, assignment, typed) as (session, students):
        for student in students:
            kept = {}
            if reason is not None:
                stored = get_rule(session, "adjustments", assignment, student) or {}
                stored[encodable(reason.strip())] = points
                kept = {why: value for why, value in stored.items() if value}
            set_rule(session, "adjustments", kept or None, assignment, student)


def list_missing(
    course: Course, assignments: Sequence[str], zero: bool | None, named: bool
) -> None:
    """List who is on the roster and has handed in nothing.

    With ``zero`` True, give 0 to those whose time is up. With False, take those zeros back.
    An assignment that nobody has handed in is passed over, or refused if it was ``named``.
    """
    with course.lock(), open_gradebook(course) as session:
        for name in assignments:
            marks = marks_in(session, course, name, absent=True)
            if not any(mark.handed_in for mark in marks):
                if zero and named:
                    raise CourseError(f"Nobody has handed in {name}. Run `course collect` first.")
                say(f"{name}: nobody has handed it in.")
                continue
            absent = [mark for mark in marks if not mark.handed_in and not mark.excused]
            if zero is not None:
                for mark in marks:
                    given = zero and not (mark.handed_in or mark.excused or mark.has_time)
                    if given or not zero:
                        set_rule(session, "zero", given or None, name, mark.student)
                students = [mark.student for mark in absent]
                absent = marks_in(session, course, name, students=students, absent=True)
            say(f"{name}: {len(absent)} of the {len(marks)} on the roster handed in nothing.")
            say_some([who(mark) + _note(mark) for mark in absent])
        session.commit()
    if zero:
        say("Work that comes in later replaces its 0.")


def _note(mark: Mark) -> str:
    if mark.score is not None:
        return f": given {mark.score:g}"
    if not mark.has_time:
        return ""
    return f": has until {written(mark.due)}" if mark.due else ": has an extension, with no date"
