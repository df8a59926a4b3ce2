"""What the instructor has decided, for the class, for an assignment or for one student."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Any, Literal
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from sqlalchemy.orm import Session

from coursekit.gradebook.schema import among, rules

Kind = Literal[
    "zone",  # the name of the class's time zone
    "drop lowest",  # how many assignments the term total leaves out
    "section",  # of a student, in all assignments
    "weight",  # of an assignment in the term total
    "penalty",  # the fields of a lateness.Penalty, for one assignment or for the class
    "days late",  # how long after the due date a student handed in, whatever the files say
    "as graded",  # no decision, but what as_graded.py keeps of the work that was last graded
    "excused",  # the reason, which may be empty
    "zero",  # true if a student gets 0 for as long as they have handed in nothing
    "adjustments",  # points to add to a student's mark, by their reasons
]


def set_rule(
    session: Session, kind: Kind, value: Any, assignment: str = "", student: str = ""
) -> None:
    """Store a rule, or remove it if ``value`` is None. The caller commits."""
    key = {"assignment": assignment, "student": student, "kind": kind}
    session.execute(rules.delete().filter_by(**key))
    if value is not None:
        session.execute(rules.insert(), key | {"value": json.dumps(value)})


def get_rule(session: Session, kind: Kind, assignment: str = "", student: str = "") -> Any:
    """The value of one rule, or None if it is not set."""
    key = {"assignment": assignment, "student": student, "kind": kind}
    return json.loads(session.scalar(sa.select(rules.c.value).filter_by(**key)) or "null")


def rules_by_student(
    session: Session, assignment: str, students: Collection[str] | None
) -> dict[str, dict[Kind, Any]]:
    """The rules on single students in one assignment. Any other student has an empty entry."""
    found: dict[str, dict[Kind, Any]] = defaultdict(dict)
    personal = sa.select(rules).where(rules.c.assignment == assignment, rules.c.student != "")
    for row in session.execute(personal.where(among(rules.c.student, students))):
        found[row.student][row.kind] = json.loads(row.value)
    return found


def read_sections(session: Session, students: Collection[str] | None = None) -> dict[str, str]:
    """The section of the class that each student is in, where that is known."""
    personal = rules_by_student(session, "", students)
    return {student: found["section"] for student, found in personal.items() if "section" in found}


def set_sections(session: Session, sections: Mapping[str, str]) -> None:
    """Store these students' sections. An empty name removes one. The caller commits."""
    stored = read_sections(session)
    for student, section in sections.items():
        if section != stored.get(student, ""):
            set_rule(session, "section", section or None, student=student)


def class_zone(session: Session) -> ZoneInfo:
    """The time zone in which the class's dates are shown."""
    return ZoneInfo(get_rule(session, "zone") or "UTC")


def in_zone(stored: datetime, zone: ZoneInfo) -> datetime:
    """One of nbgrader's dates, which are in UTC but do not say so, as a time in a zone."""
    return stored.replace(tzinfo=UTC).astimezone(zone)
