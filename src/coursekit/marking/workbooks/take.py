"""Take the marks of returned workbooks into the gradebook, and list those that cannot be taken."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.gradebook.markers import Marking, hold_gradebook
from coursekit.gradebook.reader import marks_in
from coursekit.gradebook.schema import open_gradebook
from coursekit.lms.remarks import Remarks
from coursekit.marking.answers import Entry, GradedAnswer, answer_in, checked, enter
from coursekit.marking.questions import questions_in
from coursekit.marking.workbooks.layout import EXTRA, RowId
from coursekit.marking.workbooks.read import Line, read_lines
from coursekit.notebook.blueprint import load_assignment

_CONFLICT = "The gradebook has changed since the workbook was made"
_SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".csv"}


@dataclass
class Imported:
    """What an import did. The numbers count answers."""

    taken: int = 0
    known: int = 0  # the gradebook had just this mark and comment already
    empty: int = 0
    conflicts: int = 0  # those of the refused that `replace` would take
    refused: Remarks = field(default_factory=Remarks)

    def refuse(self, where: str, reason: str) -> None:
        """List a line or a file that was not taken."""
        self.refused.add(where, reason.removesuffix("."))


@dataclass(frozen=True)
class _Offer:
    """A sound mark on one line."""

    line: Line
    row_id: RowId
    marking: Marking
    entry: Entry
    keep_extra: bool | None


def take_marks(
    course: Course,
    paths: Sequence[Path],
    only: Collection[str] | None = None,
    *,
    replace: bool = False,
) -> Imported:
    """Save every sound mark in some workbooks. Importing the same files again changes nothing.

    Args:
        course: The class that the workbooks were made from.
        paths: Workbooks, or folders of them.
        only: The assignments whose marks are wanted, or None for all.
        replace: Whether to take a mark for an answer that has been given another meanwhile.
    """
    imported = Imported()
    # By assignment and then by answer, since one answer may be in several files.
    lines: dict[str, dict[str, list[tuple[Line, RowId]]]] = defaultdict(lambda: defaultdict(list))
    for path in dict.fromkeys(_files(paths)):
        try:
            found = read_lines(path)
        except CourseError as error:
            imported.refuse(path.name, str(error))
            continue
        for line in found:
            if line.row_id:
                lines[line.row_id.assignment][line.row_id.answer].append((line, line.row_id))
            elif line.has_points and not line.mark.reads_cells:  # not the marker's own average
                imported.refuse(line.where, "It has points, but no ID or a damaged one.")

    with open_gradebook(course) as session:
        for assignment, by_answer in lines.items():
            if only is not None and assignment not in only:
                imported.refuse(
                    assignment, "The lines are for an assignment that you did not name."
                )
                continue
            answers = _hold_answers(session, course, assignment)
            for answer_id, its_lines in by_answer.items():
                answer = answers.get(answer_id)
                offers = _offers(answer, its_lines, imported)
                if answer and offers:
                    _take(session, answer, offers, replace, imported)
            session.commit()
    return imported


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        # An open workbook has a lock file beside it, whose name begins with ~$ or a dot.
        inside = [file for file in path.glob("[!.~]*") if file.suffix.lower() in _SPREADSHEETS]
        if not inside:
            raise CourseError(f"{path} holds no workbook.")
        yield from sorted(inside)


def _hold_answers(session: Session, course: Course, assignment: str) -> dict[str, GradedAnswer]:
    """Every graded answer by its id. They stay as they are until the session commits."""
    if assignment not in course.assignments():
        return {}
    questions = questions_in(load_assignment(course, assignment))
    hold_gradebook(session, assignment)
    marks = marks_in(session, course, assignment)
    answers = [answer_in(course, mark, question) for question in questions for mark in marks]
    return {answer.id: answer for answer in answers if answer}


def _offers(
    answer: GradedAnswer | None, lines: list[tuple[Line, RowId]], imported: Imported
) -> list[_Offer]:
    """The sound marks that some lines give to one answer. The others are listed."""
    standing_comment = answer.entry.comment if answer else ""
    filled = [
        (line, row_id)
        for line, row_id in lines
        if line.has_points
        or line.comment.as_comment not in ("", standing_comment)
        or (line.extra.is_filled and _asks_about_extra(answer))
    ]
    if not filled:
        imported.empty += 1
    offers = []
    for line, row_id in filled:
        try:
            offers.append(_offer(answer, line, row_id))
        except CourseError as error:
            imported.refuse(line.where, str(error))
    return offers


def _asks_about_extra(answer: GradedAnswer | None) -> bool:
    return bool(answer and answer.points.earlier_extra)


def _offer(answer: GradedAnswer | None, line: Line, row_id: RowId) -> _Offer:
    if answer is None:
        raise CourseError(
            "This class has no such graded answer now. If the work or the assignment has "
            "changed, run `course grade`, then import again."
        )
    if row_id.work_state != answer.work_state:
        raise CourseError("The answer has changed since the workbook was made. Mark it afresh.")
    if row_id.edition != answer.question.edition:
        raise CourseError("The rubric or the points have changed since the workbook was made.")
    if not line.has_points:
        raise CourseError(
            f"It has {'a comment' if line.comment.text else 'a decision'}, but no mark."
        )
    entry = line.entry(answer.question)
    marking = checked(answer.question, entry, line.marker)
    points = answer.points
    keep_extra = line.keep_extra if points.earlier_extra or points.extra else None
    if points.earlier_extra and keep_extra is None:
        raise CourseError(
            f"Extra credit of {points.earlier_extra:g} awaits a decision. "
            f"Write keep or drop in a column headed {EXTRA}."
        )
    entry = Entry(marking.points, entry.earned, entry.comment)
    return _Offer(line, row_id, marking, entry, keep_extra)


def _take(
    session: Session, answer: GradedAnswer, offers: list[_Offer], replace: bool, imported: Imported
) -> None:
    offer = offers[0]
    if any((other.entry, other.keep_extra) != (offer.entry, offer.keep_extra) for other in offers):
        places = " and ".join(f"{o.line.where} ({o.marking.points:g})" for o in offers)
        imported.refuse(places, "These lines differ on one answer, so none was taken.")
    elif answer.stands_as(offer.entry, offer.keep_extra) and not answer.points.awaiting:
        imported.known += 1
    elif offer.row_id.mark_state == answer.mark_state or replace:
        enter(session, answer, offer.marking, offer.entry.comment, offer.keep_extra)
        imported.taken += 1
    else:
        imported.conflicts += 1
        imported.refuse(f"{offer.line.where}: {_difference(answer, offer.entry)}", _CONFLICT)


def _difference(answer: GradedAnswer, entry: Entry) -> str:
    now = answer.entry
    if answer.points.awaiting:
        return " ".join(
            [
                "The answer awaits a mark still, with other notes or comments.",
                *answer.workbook_notes,
            ]
        )
    if now == entry:
        return f"The gradebook has the same mark, but kept its extra credit ({answer.standing})."
    if now.score == entry.score:
        what = "another comment" if now.comment != entry.comment else "other rubric rows"
        return f"The gradebook has the same mark, but {what} ({answer.standing})."
    return f"It gives {entry.score:g}, but the gradebook has {now.score:g} ({answer.standing})."
