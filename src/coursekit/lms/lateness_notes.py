"""Tell the instructor what collecting did to each student's lateness."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.core.dates import written
from coursekit.core.hand_in_time import TimeFiles
from coursekit.gradebook.lateness import LatePolicy, read_timings
from coursekit.gradebook.rules import in_zone, rules_by_student
from coursekit.lms.filing import Filed
from coursekit.lms.remarks import Remarks


class LatenessNotes:
    """Judges the time of filed work by the class's due date, extensions and decisions."""

    def __init__(
        self,
        session: Session,
        course: Course,
        assignment: str,
        students: Collection[str],
        remarks: Remarks,
    ) -> None:
        rules = rules_by_student(session, assignment, students)
        self.timings = read_timings(session, course, assignment, rules, students)
        self.policy, self.remarks = LatePolicy(session, course, assignment), remarks

    def is_late(self, student: str, filed: Filed) -> bool:
        """Whether the work that the student now has counts as late."""
        return self.policy.lateness(self.timings[student].of_files(filed.time))[0]

    def note_change(self, student: str, filed: Filed) -> None:
        """Add a remark if the work's time changed, or stayed the same for other work."""
        if filed.time_before is None:
            return
        was, now = (self._in_words(student, time) for time in (filed.time_before, filed.time))
        is_retimed = filed.time != filed.time_before
        if is_retimed:
            change = f"was {was}; now {now}" if was != now else f"still {now}"
            self.remarks.add(f"{student}: {change}", "the time of handing in changed")
        elif filed.keeps_time:
            reason = (
                "no time of its own, so it keeps the lateness of the hand-in before; "
                "`course late` sets another"
            )
            self.remarks.add(f"{student}: {now}", reason)
        days = self.timings[student].days_told
        if days is not None and (is_retimed or filed.outcome in ("new", "replaced")):
            reason = "your word in `course late` still counts, in place of the files'; check it"
            self.remarks.add(f"{student}: --days {days}", reason)

    def _in_words(self, student: str, time: TimeFiles) -> str:
        timing = replace(self.timings[student].of_files(time), days_told=None)
        late, days = self.policy.lateness(timing)
        words = f"{days} day(s) late" if days else "late" if late else "not late"
        facts = []
        if timing.timestamp:
            facts.append(f"stamped {written(in_zone(timing.timestamp, self.policy.zone))}")
        if timing.flag is not None:
            facts.append("flagged by the LMS")
        if facts and timing.extension:
            facts.append("with an extension")
        return f"{words} ({', '.join(facts)})" if facts else words
