"""docs/marks.md as a short program. It shares no code with the product, and must import none.

It knows one assignment: a function with up to two tests, and a written answer called `why`.
"""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from math import ceil

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Work:
    code: str = "right"  # "neat" is right too, "half" fails on negatives; or "wrong", "doubtful"
    written: str = "A"
    added: str = ""  # a reply in a cell of the student's own
    readable: bool = True

    def answer(self, cell):
        return (self.written, self.added) if cell == "why" else self.code


@dataclass(frozen=True)
class Edition:
    """The source notebook. A test that is worth 0 has been removed."""

    strict: bool = False  # whether `test` tries a negative number; `bonus` always does
    test: int = 4
    bonus: int = 2
    why: int = 4

    @property
    def worth(self):
        return {
            cell: getattr(self, cell) for cell in ("test", "bonus", "why") if getattr(self, cell)
        }

    def automatic(self, work, cell):
        if cell == "why":
            return None if work.written or work.added else 0
        is_lax = cell == "test" and not self.strict
        passes = work.code in ("right", "neat") or (work.code == "half" and is_lax)
        return self.worth[cell] if passes else 0


@dataclass(eq=False)
class HandIn:
    way: str  # "canvas", "moodle" or "plain"
    work: Work
    date: object = None  # whatever orders the hand-ins of this way
    time: object = None  # a timestamp, or an LMS's word: days late (0 if on time), or "late"


@dataclass(eq=False)
class Given:
    """What a person gave one cell, and the answer that they saw."""

    answer: object = None
    points: float | None = None
    extra: float = 0
    comment: str = ""
    accepted: bool = False  # the doubted points, as they stand


@dataclass(eq=False)
class Student:
    hand_ins: list = field(default_factory=list)  # oldest first
    graded: tuple | None = None  # the work, its evidence of time, and the edition
    given: dict = field(default_factory=lambda: {cell: Given() for cell in Edition().worth})
    extension: timedelta = timedelta()
    days_told: int | None = None
    excused: bool = False
    zero: bool = False
    adjustments: dict = field(default_factory=dict)

    def collect(self, new):
        same_way = [old for old in self.hand_ins if old.way == new.way]
        for old in same_way:
            if (old.date, old.work) == (new.date, new.work):
                old.time = old.time if new.time is None else new.time
                return
        dated = [old for old in same_way if old.date and new.date]
        newer = [old for old in dated if old.date > new.date]
        same_work = [old for old in self.hand_ins if old.work == new.work]
        is_newest = dated and all(old.date < new.date for old in dated)
        if new.way != "plain" and same_way and same_way[-1].work == new.work:
            is_newest = False
        if newer:
            self.hand_ins.insert(self.hand_ins.index(newer[0]), new)
        elif same_work and not is_newest:
            self.hand_ins.insert(self.hand_ins.index(same_work[-1]) + 1, new)
        else:
            self.hand_ins.append(new)

    @property
    def work(self):
        return self.hand_ins[-1].work if self.hand_ins else None

    @property
    def evidence(self):
        """The timestamp and the LMS's word, for the newest work that came with a time."""
        timed = [hand_in for hand_in in self.hand_ins if hand_in.time is not None]
        last = {h.way: h.time for h in timed if h.work == timed[-1].work}
        return last.get("plain"), last.get("moodle", last.get("canvas", 0))

    def is_held(self, cell):
        given = self.given[cell]
        is_given = given.points is not None or given.extra or given.comment
        return bool(is_given) and given.answer != self.graded[0].answer(cell)

    @property
    def has_held_marks(self):
        return bool(self.graded) and any(map(self.is_held, self.given))

    def awaits(self, cell):
        (work, _, edition), given = self.graded, self.given[cell]
        if self.is_held(cell):
            return "changed answer"
        if given.points is not None:
            return "above its worth" if given.points > edition.worth[cell] else ""
        if edition.automatic(work, cell) is None:
            return "unmarked"
        return "doubt" if cell != "why" and work.code == "doubtful" and not given.accepted else ""

    def points(self, cell):
        work, _, edition = self.graded
        given = self.given[cell].points
        return edition.automatic(work, cell) if given is None else given

    def decide(self, cell, points, extra, comment=None):
        comment = self.given[cell].comment if comment is None else comment
        self.given[cell] = Given(self.graded[0].answer(cell), points, extra, comment, accepted=True)


@dataclass(eq=False)
class Model:
    students: dict
    edition: Edition = field(default_factory=Edition)
    due: datetime | None = None
    penalties: dict = field(default_factory=dict)  # flat, per day and most, by whom it is for

    def is_current(self, student):
        return student.graded == (student.work, student.evidence, self.edition)

    def release(self):
        for student in self.students.values():
            for cell, given in student.given.items():
                given.accepted &= cell in self.edition.worth

    def grade(self):
        self.release()
        for student in self.students.values():
            if student.graded:
                old, new = student.graded[0], student.work
                for cell, given in student.given.items():
                    given.accepted &= new.readable and old.answer(cell) == new.answer(cell)
            if student.work:
                student.graded = student.work, student.evidence, self.edition

    def has_time(self, student):
        if self.due:
            return self.due + student.extension > datetime.now(UTC)
        return bool(student.extension)

    def days_late(self, student):
        stamp, word = student.evidence
        if student.days_told is not None:
            overdue = student.days_told * DAY
        elif stamp and self.due:
            overdue = stamp.replace(microsecond=0) - self.due
        elif word == "late":
            return 0 if student.extension else 1
        else:
            overdue = word * DAY
        return max(ceil((overdue - student.extension) / DAY), 0)

    def standing(self, student):
        """The state, and the mark if that is final."""
        if student.excused:
            return "excused", None
        adjustment = sum(student.adjustments.values())
        if not student.work:
            is_zero = student.zero and not self.has_time(student)
            return ("final", max(adjustment, 0)) if is_zero else ("missing", None)
        if not self.is_current(student) or not student.work.readable:
            return "ungraded", None
        worth = self.edition.worth
        if any(map(student.awaits, worth)):
            return "awaiting", None
        earned = sum(student.points(cell) + student.given[cell].extra for cell in worth)
        flat, per_day, most = self.penalties.get(
            "assignment", self.penalties.get("class", (0, 0, 0))
        )
        days = self.days_late(student)
        penalty = min(flat + per_day * days, most) / 100 * sum(worth.values()) if days else 0
        return "final", max(earned - min(penalty, earned) + adjustment, 0)
