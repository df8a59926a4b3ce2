"""What the marking page asks for, as plain data. It knows nothing of HTTP."""

import re
from collections import Counter
from dataclasses import asdict, dataclass, replace
from typing import Any

from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.gradebook.mark import CellMark, trimmed
from coursekit.gradebook.markers import comments_on, hold_gradebook, last_marking
from coursekit.gradebook.reader import read_marks
from coursekit.gradebook.schema import open_gradebook
from coursekit.marking.answers import Entry, GradedAnswer, answer_in, checked, enter
from coursekit.marking.claims import Claims
from coursekit.marking.pages import feedback_address
from coursekit.marking.pile import Move, Pile
from coursekit.marking.questions import Question, questions_in
from coursekit.marking.views import shown_for
from coursekit.notebook.blueprint import load_assignment
from coursekit.pages.cell_html import line, prose
from coursekit.pages.exercises import assignment_title

Reply = dict[str, Any]
_MOST_COMMENTS = 300


@dataclass(frozen=True)
class Place:
    """Where a marker is. A request names as much of this as it needs."""

    tab: str
    assignment: str
    notebook: str = ""
    cell: str = ""
    answer: str = ""


@dataclass(frozen=True)
class _Source:
    """What is kept of an assignment's source notebooks until they change."""

    saved_at: list[int]
    title: str
    piles: dict[tuple[str, str], Pile]


class Desk:
    """Answers the page's requests, one at a time."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.claims = Claims(course.root)
        self._sources: dict[str, _Source] = {}

    def assignment(self, place: Place) -> Reply:
        """The questions that a person marks or must look at, with how many answers await one."""
        self.claims.release(place.tab)
        source = self._source(place.assignment)
        marks = read_marks(self.course, place.assignment)
        questions = []
        for pile in source.piles.values():
            question = pile.question
            points = [
                answer.points
                for mark in marks
                if (answer := answer_in(self.course, mark, question))
            ]
            if question.is_test:
                points = list(filter(_involves_a_person, points))
            if points:
                counts = {"total": len(points), "awaiting": sum(cell.awaiting for cell in points)}
                questions.append(_heading(question) | counts)
        causes = Counter(mark.cause for mark in marks if mark.state == "ungraded")
        notes = [f"{number:,} not shown: {cause}." for cause, number in causes.most_common()]
        if not questions and not notes:
            notes = ["Nothing here needs a person." if marks else "No work has been collected."]
        title = source.title
        return {"name": place.assignment, "title": title, "questions": questions, "notes": notes}

    def question(self, place: Place) -> Reply:
        """All about a question that is the same for every answer."""
        pile = self._pile(place)
        pile.left_out.clear()  # they may have been graded since
        question = pile.question
        return _heading(question) | {
            "out_of": question.out_of,
            "asked": prose(question.asked),
            "model": prose(question.model),
            "lead": question.rubric.lead,
            "rubric": [{"html": line(r.text), "points": r.points} for r in question.rubric.rows],
            "edition": question.edition,
            "note": question.note,
            "takes_comment": question.comment_cell is not None,
        }

    def answer(self, place: Place, move: Move) -> Reply:
        """The answer that a move leads to, and how far the marking of its question has come."""
        with open_gradebook(self.course) as session:
            return self._move(session, self._pile(place), place, move)

    def save(
        self,
        place: Place,
        entry: Entry,
        marker: str,
        seen: str,
        edition: str,
        keep_extra: bool | None = None,
    ) -> Reply:
        """Save a mark and give the next answer, unless something has changed behind the marker.

        Args:
            place: The answer that is marked.
            entry: Its mark, rubric rows and comment.
            marker: Who gives the mark.
            seen: The state of the answer and its mark when the marker began on it.
            edition: That of the question as the marker sees it.
            keep_extra: Whether extra credit that awaits a decision is kept, if there is any.

        Returns:
            What ``answer`` does. If nothing was saved, that is the same answer as it is now, with
            a "conflict" that says whether the "answer" or the "mark" has changed.
        """
        pile = self._pile(place)
        if edition != pile.question.edition:
            raise CourseError("The question's rubric or points have changed. Reload the page.")
        marking = checked(pile.question, entry, marker)
        with open_gradebook(self.course) as session:
            if place.answer not in pile.awaits:  # the server was started again
                pile.refresh(session)
            hold_gradebook(session, place.assignment)
            answer = pile.read(session, place.answer)
            if answer is None:
                raise CourseError(
                    "This work or its assignment has changed since it was graded. "
                    "Run “course grade” first."
                )
            if conflict := _conflict(answer, seen, entry, keep_extra):
                session.rollback()
                return self._move(session, pile, place, "stay") | {"conflict": conflict}
            enter(session, answer, marking, entry.comment, keep_extra)
            session.commit()
            return self._move(session, pile, place, "awaiting")

    def _source(self, assignment: str) -> _Source:
        (name,) = self.course.assignments([assignment])
        saved_at = [path.stat().st_mtime_ns for path in self.course.notebooks(name)]
        if name not in self._sources or self._sources[name].saved_at != saved_at:
            loaded = load_assignment(self.course, name)
            piles = {item.cell: Pile(self.course, item) for item in questions_in(loaded)}
            self._sources[name] = _Source(saved_at, assignment_title(loaded), piles)
        return self._sources[name]

    def _pile(self, place: Place) -> Pile:
        pile = self._source(place.assignment).piles.get((place.notebook, place.cell))
        if pile is None:
            raise CourseError(f"{place.assignment} has no cell {place.cell} that is worth points.")
        return pile

    def _move(self, session: Session, pile: Pile, place: Place, move: Move) -> Reply:
        pile.refresh(session)
        claimed = self.claims.of_others(place.tab)
        answer = pile.find(session, place.answer, move, claimed)
        if answer is None:
            self.claims.release(place.tab)
        else:
            self.claims.take(place.tab, answer.id)
        return {
            "answer": answer and self._describe(session, pile, answer, answer.id in claimed),
            "total": len(pile.awaits),
            "awaiting": sum(pile.awaits.values()),
            "left_out": len(pile.left_out),
            "comments": _common_comments(session, pile.question),
        }

    def _describe(
        self, session: Session, pile: Pile, answer: GradedAnswer, is_claimed: bool
    ) -> Reply:
        mark, points, entry = answer.mark, answer.points, answer.entry
        notes = answer.notes
        last = last_marking(session, mark, pile.question.cell)
        if last and points.awaiting and last.points == entry.score:
            entry = replace(entry, earned=pile.question.rubric.earned_in(last.rubric))
        elif last and points.by_hand and last.points != entry.score:
            notes.append(f"{last.marker} gave {last.points:g}, which was changed elsewhere since.")
        if is_claimed and points.awaiting:
            notes.append("Another marker, or another tab of yours, has this answer open.")
        page = feedback_address(self.course, mark.assignment, mark.student, pile.question.cell[0])
        return {
            "id": answer.id,
            "number": list(pile.awaits).index(answer.id) + 1,
            "name": f"{mark.name} ({mark.student})" if mark.name else mark.student,
            "html": shown_for(answer).html,
            "entry": asdict(entry),
            "state": f"{answer.work_state}-{answer.mark_state}",
            "awaiting": points.awaiting,
            "earlier_extra": points.earlier_extra,
            "standing": answer.standing,
            "notes": notes,
            "feedback": f"class/{page}",
        }


def _heading(question: Question) -> Reply:
    notebook, cell = question.cell
    place = {"assignment": question.assignment, "notebook": notebook, "cell": cell}
    return place | {"title": question.title}


def _involves_a_person(points: CellMark) -> bool:
    return points.awaiting or points.by_hand or bool(points.marker)


def _conflict(answer: GradedAnswer, seen: str, entry: Entry, keep_extra: bool | None) -> str:
    work_seen, _, mark_seen = seen.partition("-")
    if work_seen != answer.work_state:
        return "answer"
    # The same entry is no conflict: it is what a second try finds if only the reply was lost.
    is_repeat = answer.stands_as(entry, keep_extra)
    return "" if mark_seen == answer.mark_state or is_repeat else "mark"


def _common_comments(session: Session, question: Question) -> list[str]:
    """The paragraphs of the comments on a question, the most used first."""
    if question.comment_cell is None:
        return []
    uses: Counter[str] = Counter()
    given = Counter(comments_on(session, question.assignment, question.comment_cell))
    for comment, times in given.items():
        for paragraph in re.split(r"\n\s*\n", comment):
            uses[trimmed(paragraph)] += times
    return [paragraph for paragraph, _ in uses.most_common(_MOST_COMMENTS) if paragraph]
