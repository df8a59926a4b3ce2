"""Decide whether work is late, and what that costs."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from math import ceil
from typing import Any

from nbgrader import api
from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.core.hand_in_time import TimeFiles, flag_in, read_time_files, stamp_in
from coursekit.gradebook.mark import Mark, Row
from coursekit.gradebook.rules import Kind, class_zone, get_rule, in_zone
from coursekit.gradebook.schema import among

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Penalty:
    """What lateness costs, in per cent of full marks."""

    flat: float = 0
    per_day: float = 0
    most: float = 100

    def percent(self, days: int) -> float:
        """The cost of being this many days late."""
        return min(self.flat + self.per_day * days, self.most)


@dataclass(frozen=True)
class Timing:
    """The stored facts about when one student handed in."""

    timestamp: datetime | None = None
    extension: timedelta | None = None
    days_told: int | None = None  # days after the due date, by the instructor's word
    flag: int | None = None  # days late by the LMS's word; 0 if it says only "late"

    def of_files(self, time: TimeFiles) -> "Timing":
        """The same student's timing, for work that has these files."""
        return replace(self, timestamp=stamp_in(time), flag=flag_in(time))


def read_timings(
    session: Session,
    course: Course,
    assignment: str,
    rules: dict[str, dict[Kind, Any]],
    students: Collection[str],
) -> dict[str, Timing]:
    """Each student's timing, for their work as it was last graded."""
    whole = api.SubmittedAssignment
    query = session.query(whole.student_id, whole.timestamp, whole.extension).join(api.Assignment)
    query = query.filter(api.Assignment.name == assignment, among(whole.student_id, students))
    dates = {student: (timestamp, extension) for student, timestamp, extension in query}
    timings = {}
    for student in students:
        if graded := rules[student].get("as graded"):
            flag = graded["flag"]
        else:
            flag = flag_in(read_time_files(course.submitted(assignment, student)))
        timestamp, extension = dates.get(student, (None, None))
        timings[student] = Timing(timestamp, extension, rules[student].get("days late"), flag)
    return timings


def penalty_for(session: Session, assignment: str) -> Penalty | None:
    """The assignment's own penalty, or else the class's. With neither, nbgrader's applies."""
    fields = get_rule(session, "penalty", assignment) or get_rule(session, "penalty")
    return Penalty(**fields) if fields else None


def nbgrader_has_policy(course: Course) -> bool:
    """Whether the configuration gives nbgrader a late policy of its own."""
    method = course.config.LateSubmissionPlugin.get("penalty_method", "none")
    return method != "none" or "plugin_class" in course.config.AssignLatePenalties


class LatePolicy:
    """The due date and the late penalty of one assignment."""

    def __init__(self, session: Session, course: Course, assignment: str) -> None:
        self.course = course
        self.due = session.query(api.Assignment.duedate).filter_by(name=assignment).scalar()
        self.zone = class_zone(session)
        self.penalty = penalty_for(session, assignment)
        self.can_cost = self.penalty is not None or nbgrader_has_policy(course)

    def judge(self, mark: Mark, timing: Timing) -> None:
        """Fill in a mark's dates, and whether it is late."""
        mark.extended = bool(timing.extension)
        if self.due:
            mark.due = in_zone(self.due + (timing.extension or timedelta()), self.zone)
        if timing.timestamp:
            mark.handed_in_at = in_zone(timing.timestamp, self.zone)
        if mark.handed_in:
            mark.late, mark.days_late = self.lateness(timing)

    def lateness(self, timing: Timing) -> tuple[bool, int | None]:
        """Whether work is late and, if that is known, by how many days begun.

        The instructor's word counts first, then a timestamp, and the LMS's flag last. Any
        extension lifts a flag that does not say how late the work was.
        """
        overdue = self._overdue(timing)
        if overdue is None and timing.flag:
            overdue = timing.flag * DAY - (timing.extension or timedelta())
        if overdue is None:
            return timing.flag is not None and not timing.extension, None
        return (True, ceil(overdue / DAY)) if overdue > timedelta() else (False, None)

    def cost(self, mark: Mark, timing: Timing) -> Row:
        """The penalty on a late mark, before it is limited to the points that were earned."""
        if self.penalty is None:
            return Row("penalty", "Late penalty", -self._nbgrader_cost(mark, timing))
        days = mark.days_late or 1
        percent = self.penalty.percent(days)
        label = f"Late penalty: {percent:g}% of full marks"
        if self.penalty.per_day and mark.days_late is None:
            label += ", counted as 1 day late"
        elif self.penalty.per_day:
            label += f", for {days} day{'s' if days > 1 else ''}"
        return Row("penalty", label, -mark.out_of * percent / 100)

    def _overdue(self, timing: Timing) -> timedelta | None:
        extension = timing.extension or timedelta()
        if timing.days_told is not None:
            return timing.days_told * DAY - extension
        if timing.timestamp and self.due:
            # A due date names a second, and all of that second is in time.
            overdue: timedelta = timing.timestamp.replace(microsecond=0) - self.due - extension
            return overdue
        return None

    def _nbgrader_cost(self, mark: Mark, timing: Timing) -> float:
        """nbgrader asks its plugin about each notebook, and knows nothing of an LMS's flag."""
        overdue = self._overdue(timing)
        if overdue is None or not self.can_cost:
            return 0
        cost = 0.0
        for score in points_by_notebook(mark).values():
            asked = self._plugin.late_submission_penalty(
                mark.student, score, overdue.total_seconds()
            )
            cost += max(min(asked or 0, score), 0)
        return cost

    @cached_property
    def _plugin(self) -> Any:
        from nbgrader.preprocessors import AssignLatePenalties

        step = AssignLatePenalties(config=self.course.config)
        step.init_plugin()
        return step.plugin_inst


def points_by_notebook(mark: Mark) -> dict[str, float]:
    """What each notebook earned, with its extra credit."""
    points: dict[str, float] = {}
    for (notebook, _), cell in mark.cells.items():
        points[notebook] = points.get(notebook, 0) + (cell.score or 0) + cell.extra
    return points
