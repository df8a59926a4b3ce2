"""The section "Who needs attention"."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from markupsafe import Markup

from coursekit.core.course import Course
from coursekit.gradebook.cases import foreign_ids, own_ids, shared_cases
from coursekit.gradebook.mark import Mark, reasons_of
from coursekit.pages.layout import counted, points, render
from coursekit.pages.report.class_marks import AssignmentMarks, ClassMarks, Standing, Student

_PASS_SHARE = 0.5


@dataclass(frozen=True)
class Concern:
    """One student who needs attention over one assignment."""

    student: Student
    standing: Standing
    notes: list[str]


def section(marks: ClassMarks) -> Markup:
    """The students who need attention, by the kind of concern and then by assignment."""
    found: dict[str, dict[str, list[Concern]]] = {}
    for assignment in marks.assignments:
        over_cases = _case_concerns(marks.course, assignment)
        for student in marks.students:
            if standing := student.standings.get(assignment.name):
                for kind, notes in [*_concerns(standing), *over_cases.get(student.id, [])]:
                    concerns = found.setdefault(kind, {}).setdefault(assignment.name, [])
                    concerns.append(Concern(student, standing, notes))
    return render("report/attention.html", attention=found)


def _concerns(standing: Standing) -> Iterator[tuple[str, list[str]]]:
    """The kinds of concern, which the template names and orders, each with its particulars."""
    mark = standing.mark
    if mark.excused:
        return
    if not mark.handed_in:
        yield "absent", _absence(mark)
        return
    if mark.score is None:
        yield "ungraded", [mark.cause]
    elif shortfall := _shortfall(mark, mark.score):
        yield "failing", [shortfall]
    if mark.score is not None and not standing.pages:
        yield "lost", []
    awaiting = [cell for cell in mark.cells.values() if cell.awaiting]
    if mark.state == "awaiting":
        if reasons := reasons_of(awaiting):
            yield "doubts", reasons
        if not all(cell.causes for cell in awaiting):
            yield "awaiting", []
    if standing.incidents:
        yield "limits", standing.incidents
    if standing.repairs:
        yield "repaired", standing.repairs
    if mark.late:
        yield "late", _lateness(mark)


def _case_concerns(
    course: Course, assignment: AssignmentMarks
) -> dict[str, list[tuple[str, list[str]]]]:
    """By student, the concerns over personal cases, which only the whole class can show."""
    cases = {
        standing.mark.student: standing.personal_case
        for standing in assignment.standings
        if standing.personal_case
    }
    if not cases:
        return {}
    kinds = {"foreign": foreign_ids(cases, own_ids(course)), "shared": shared_cases(cases)}
    found: dict[str, list[tuple[str, list[str]]]] = {}
    for kind, sentences in kinds.items():
        for student, sentence in sentences.items():
            found.setdefault(student, []).append((kind, [sentence]))
    return found


def _absence(mark: Mark) -> list[str]:
    if mark.score is not None:
        return [f"given {points(mark.score)}"]
    if mark.due and mark.due > datetime.now(UTC):
        return ["not due yet"]
    return []


def _shortfall(mark: Mark, score: float) -> str:
    """The mark in words if it is failing, or else "". What is unmarked is not held against it."""
    unmarked = sum(cell.out_of for cell in mark.cells.values() if cell.score is None)
    marked = mark.out_of - unmarked
    if score >= _PASS_SHARE * marked:
        return ""
    if unmarked:
        return f"{points(score)} of the {points(marked)} marked so far"
    return f"{points(score)} of {points(marked)}"


def _lateness(mark: Mark) -> list[str]:
    facts = [counted(mark.days_late, "day")] if mark.days_late else []
    if mark.penalty:
        facts.append(f"{counted(mark.penalty, 'point')} off")
    return [", ".join(facts)] if facts else []
