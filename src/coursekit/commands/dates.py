"""`course due`, `extend`, `late` and `penalty`: when work is late, and what that costs."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta

from nbgrader import api

from coursekit.commands.policy_shared import for_class, for_students
from coursekit.core.course import Course
from coursekit.core.dates import for_nbgrader, named_zone, read_deadline, written
from coursekit.core.errors import CourseError
from coursekit.core.terminal import say, show_table
from coursekit.gradebook.lateness import LatePolicy, Penalty, nbgrader_has_policy, penalty_for
from coursekit.gradebook.rules import class_zone, get_rule, in_zone, set_rule
from coursekit.gradebook.schema import open_gradebook


def show_dates(course: Course, assignments: Sequence[str]) -> None:
    """Print each assignment's due date and late penalty."""
    rows = []
    with open_gradebook(course) as session:
        for name in assignments:
            policy = LatePolicy(session, course, name)
            due = written(in_zone(policy.due, policy.zone)) if policy.due else "-"
            rows.append([name, due, _in_words(course, policy.penalty)])
    show_table(["Assignment", "Due", "Late penalty"], rows)


def set_due_date(course: Course, assignment: str, when: str | None, zone: str | None) -> None:
    """Set a due date, or remove it if ``when`` is None. A ``zone`` becomes the class's zone."""
    with for_class(course, [assignment]) as session:
        row = session.query(api.Assignment).filter_by(name=assignment).one()
        if when is None:
            row.duedate = None
            say(f"{assignment} has no due date.")
            return
        if not (zone := zone or get_rule(session, "zone")):
            raise CourseError("Name the class's time zone, once: --zone America/New_York, say.")
        place = named_zone(zone)
        due = read_deadline(when, place)
        set_rule(session, "zone", place.key)
        row.duedate = for_nbgrader(due)
        say(f"{assignment} is due on {written(due)}.")


def extend(
    course: Course, assignment: str, typed: Sequence[str], days: int | None, until: str | None
) -> None:
    """Give students some more days, or until a date. With neither, take their extension away."""
    with for_students(course, assignment, typed) as (session, students):
        row = session.query(api.Assignment).filter_by(name=assignment).one()
        zone, extension = class_zone(session), timedelta(days=days or 0)
        if until and not (row.duedate and get_rule(session, "zone")):
            raise CourseError("--until needs a due date and a zone: see `course due --help`.")
        if row.duedate and (days or until):
            due = in_zone(row.duedate, zone)
            # Days are counted on the wall clock, so that 17:00 stays 17:00 when the clocks change.
            new = read_deadline(until, zone) if until else due + extension
            extension = for_nbgrader(new) - row.duedate
            if extension <= timedelta():
                raise CourseError(f"{until} is not after the due date, {written(due)}.")
            say(f"Extended until {written(new)}:")
        else:
            say(f"Extended by {days} day(s):" if days else "No extension:")
        for student in students:
            key = {"assignment_id": row.id, "student_id": student}
            submission = session.query(api.SubmittedAssignment).filter_by(**key).one_or_none()
            if submission is None and extension:
                session.merge(api.Student(id=student))
                submission = api.SubmittedAssignment(**key)
                session.add(submission)
            if submission is not None:
                submission.extension = extension or None


def set_days_late(course: Course, assignment: str, typed: Sequence[str], days: int | None) -> None:
    """Say how many days after the due date students handed in. None leaves it to their files."""
    with for_students(course, assignment, typed) as (session, students):
        for student in students:
            set_rule(session, "days late", days, assignment, student)


def set_penalty(course: Course, assignments: Sequence[str], penalty: Penalty | None) -> None:
    """Set or remove the late penalty of some assignments or, if none is named, of the class."""
    concerned = course.assignments(assignments)
    with for_class(course, concerned) as session:
        for name in concerned if assignments else [""]:
            set_rule(session, "penalty", asdict(penalty) if penalty else None, name)
            in_force = _in_words(course, penalty_for(session, name))
            say(f"The late penalty of {name or 'the class'}: {in_force}.")
        own = [name for name in concerned if get_rule(session, "penalty", name)]
        if own and not assignments:
            say(f"These keep their own: {', '.join(own)}.")


def _in_words(course: Course, penalty: Penalty | None) -> str:
    if penalty is None:
        return "as nbgrader_config.py says" if nbgrader_has_policy(course) else "none"
    parts = [f"{penalty.flat:g}% flat"] if penalty.flat else []
    if penalty.per_day:
        parts.append(f"{penalty.per_day:g}% a day")
    limit = f", at most {penalty.most:g}%" if penalty.most < 100 else ""
    return " and ".join(parts) + limit if parts else "none"
