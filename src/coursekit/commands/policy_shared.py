"""What the commands that set policy share: finding students, saving, and saying what moved."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches

from nbgrader import api
from sqlalchemy.orm import Session

from coursekit.commands.renew import renew_pages
from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.terminal import say
from coursekit.gradebook.as_graded import keep_totals
from coursekit.gradebook.mark import Mark
from coursekit.gradebook.reader import last_marks, marks_in
from coursekit.gradebook.schema import open_gradebook, roster
from coursekit.gradebook.sync import sync
from coursekit.notebook.blueprint import load_assignment

MOST_LINES = 250


@contextmanager
def for_class(course: Course, assignments: Sequence[str]) -> Iterator[Session]:
    """Open the gradebook for a change that can touch everyone. Then print whose marks moved."""
    with course.lock(), open_gradebook(course) as session:
        _enter(session, course, assignments)
        before = {name: _Before(session, course, name, None) for name in assignments}
        yield session
        session.commit()
        moves = []
        for name, old in before.items():
            moved = old.settle()
            renew_pages(course, name, [mark.student for _, mark in moved])
            moves += [move_line(score, mark) for score, mark in moved]
    if moves:
        say(f"Marks that moved ({len(moves)}):")
        say_some(moves)


@contextmanager
def for_students(
    course: Course, assignment: str, typed: Sequence[str]
) -> Iterator[tuple[Session, list[str]]]:
    """Open the gradebook for a change to some students. Then print where each of them stands."""
    with course.lock(), open_gradebook(course) as session:
        _enter(session, course, [assignment])
        students = _find_students(session, course, assignment, typed)
        before = _Before(session, course, assignment, students)
        yield session, students
        session.commit()
        before.settle()
        renew_pages(course, assignment, students)
        marks = marks_in(session, course, assignment, students=students, absent=True)
    say_some([f"{who(mark)}, {assignment}: {_standing(mark)}" for mark in marks])


class _Before:
    """Some marks as they stood before a change of policy."""

    def __init__(
        self, session: Session, course: Course, assignment: str, students: list[str] | None
    ) -> None:
        self.session, self.place, self.students = session, (course, assignment), students
        self.marks = self._read()
        stale = [student for student, mark in self.marks.items() if mark.state == "ungraded"]
        self.stale = last_marks(session, *self.place, stale)

    def settle(self) -> list[tuple[float | None, Mark]]:
        """Give each mark that moved, with its score before. One that is not current cannot move."""
        now = last_marks(self.session, *self.place, self.stale)
        touched = [old for student, old in self.stale.items() if old.score != now[student].score]
        keep_totals(self.session, touched)
        self.session.commit()
        pairs = [(self.marks[student].score, mark) for student, mark in self._read().items()]
        return [(score, mark) for score, mark in pairs if score != mark.score]

    def _read(self) -> dict[str, Mark]:
        marks = marks_in(self.session, *self.place, students=self.students, absent=True)
        return {mark.student: mark for mark in marks}


def move_line(before: float | None, mark: Mark) -> str:
    """Say how a mark moved. Its score is what an export would give, unless the line says not."""
    if mark.score is None:
        return f"{mark.student}, {mark.assignment}: {before:g} to no mark ({mark.state})"
    change = f"no mark to {mark.score:g}"
    if before is not None:
        change = f"{before:g} to {mark.score:g} ({mark.score - before:+g})"
    provisional = ", so far: it awaits you" if mark.state == "awaiting" else ""
    return f"{mark.student}, {mark.assignment}: {change}{provisional}"


def say_some(lines: list[str]) -> None:
    """Print an indented list, or the start of one that is too long to read."""
    if lines:
        say("\n".join(f"  {line}" for line in lines[:MOST_LINES]))
    if len(lines) > MOST_LINES:
        say(f"  and {len(lines) - MOST_LINES} more: `course export` lists every student.")


def who(mark: Mark) -> str:
    """A student's id, and their name if it is known."""
    return f"{mark.student} ({mark.name})" if mark.name else mark.student


def _enter(session: Session, course: Course, assignments: Sequence[str]) -> None:
    """A date can be set before an assignment is released, which is when it enters the gradebook."""
    for name in assignments:
        if session.query(api.Assignment.id).filter_by(name=name).first() is None:
            sync(session, course, load_assignment(course, name))


def _find_students(
    session: Session, course: Course, assignment: str, typed: Sequence[str]
) -> list[str]:
    """The ids of students who are named by id, full name or the LMS's id. Nobody is guessed."""
    people = dict.fromkeys(course.students(assignment), ("", "")) | roster(session)
    people = {student: known for student, known in people.items() if student not in course.excluded}
    found = []
    for text in typed:
        if text in people:
            found.append(text)
            continue
        wanted = text.strip().casefold()
        fits = [
            student
            for student, (name, lms_id) in people.items()
            if wanted and wanted in (name.casefold(), lms_id.casefold())
        ]
        if len(fits) > 1:
            raise CourseError(f"{text!r} could be {' or '.join(fits)}. Give one of those ids.")
        if not fits:
            raise CourseError(f"There is no student {text!r}. {_advice(wanted, people)}")
        found += fits
    return list(dict.fromkeys(found))


def _advice(wanted: str, people: dict[str, tuple[str, str]]) -> str:
    partly = [key for key, (name, _) in people.items() if wanted in f"{key} {name}".casefold()]
    if close := partly[:3] or get_close_matches(wanted, people, n=1):
        return f"Did you mean {' or '.join(close)}?"
    return "`course collect --sheet` or `nbgrader db student add` puts people on the roster."


def _standing(mark: Mark) -> str:
    if mark.score is None:
        return mark.cause
    text = f"{mark.score:g} of {mark.out_of:g}"
    if mark.state == "awaiting":
        text += " so far"
    if mark.late:
        text += ", late"
    changes = [f"{row.label}: {row.points:+g}" for row in mark.changes]
    return f"{text} ({'; '.join(changes)})" if changes else text
