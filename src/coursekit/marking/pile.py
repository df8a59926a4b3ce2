"""A class's answers to one question, in a fixed order that does not follow the names."""

from collections.abc import Collection, Iterator
from typing import Literal

from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.gradebook.markers import flags_on
from coursekit.gradebook.reader import marks_in
from coursekit.marking.answers import GradedAnswer, answer_id, answer_in
from coursekit.marking.questions import Question

Move = Literal["first", "stay", "next", "previous", "awaiting"]


class Pile:
    """Finds the answer to show next, without reading the whole class's work each time."""

    def __init__(self, course: Course, question: Question) -> None:
        self.course, self.question = course, question
        self.awaits: dict[str, bool] = {}  # by answer id, in order
        self.left_out: set[str] = set()  # the students who have rows, but no current mark
        self._ids: dict[str, str] = {}  # by student
        self._students: dict[str, str] = {}  # by answer id

    def refresh(self, session: Session) -> None:
        """Learn what other markers, formgrader and the grader have done meanwhile."""
        question = self.question
        flags = flags_on(session, question.assignment, question.cell, everyone=not question.is_test)
        for student in flags.keys() - self._ids.keys():
            self._ids[student] = answer_id(question, student)
            self._students[self._ids[student]] = student
        present = flags.keys() - self.left_out
        self.awaits = dict(sorted((self._ids[student], flags[student]) for student in present))

    def read(self, session: Session, wanted_id: str) -> GradedAnswer | None:
        """The answer as it is now, or None if it is no longer graded work."""
        if wanted_id not in self._students:
            return None
        marks = marks_in(
            session, self.course, self.question.assignment, students=[self._students[wanted_id]]
        )
        return answer_in(self.course, marks[0], self.question) if marks else None

    def find(
        self, session: Session, start: str, move: Move, claimed: Collection[str]
    ) -> GradedAnswer | None:
        """The answer that a move from ``start`` leads to, or None if there is none.

        A move to an answer that awaits a mark passes over those that others have ``claimed``.
        """
        for candidate in self._candidates(start, move, claimed):
            if candidate in self.awaits:
                if answer := self.read(session, candidate):
                    return answer
                self._leave_out_ungraded(session, candidate)
        return None

    def _candidates(self, start: str, move: Move, claimed: Collection[str]) -> Iterator[str]:
        before = [other for other in self.awaits if other < start]
        after = [other for other in self.awaits if other > start]
        if move == "previous":
            yield from reversed(after + before)
        elif move == "next":
            yield from after + before
        else:
            if move == "stay":
                yield start
            waiting = [other for other in after + before if self.awaits[other]]
            yield from [other for other in waiting if other not in claimed]
            if move != "awaiting":  # a question that is opened always shows some answer
                yield from waiting + after + before
            elif not self.awaits.get(start):
                return
        yield start

    def _leave_out_ungraded(self, session: Session, found: str) -> None:
        """One answer is out of date, so others may be: one reading of the class finds them all."""
        marks = marks_in(session, self.course, self.question.assignment)
        current = {mark.student for mark in marks if answer_in(self.course, mark, self.question)}
        self.left_out = (self._ids.keys() - current) | {self._students[found]}
        for student in self.left_out:
            self.awaits.pop(self._ids[student], None)
