"""A section for each assignment: the spread of marks, and how each exercise went."""

from collections import Counter

from markupsafe import Markup

from coursekit.gradebook.mark import Mark
from coursekit.pages.exercises import Exercise, Verdict
from coursekit.pages.layout import render
from coursekit.pages.report.class_marks import AssignmentMarks, ClassMarks
from coursekit.pages.report.mistakes import mistakes_in


def section(marks: ClassMarks) -> Markup:
    """One card for each assignment."""
    cards = []
    for number, assignment in enumerate(marks.assignments, 1):
        card = render(
            "report/assignments.html",
            number=number,
            assignment=assignment,
            states=Counter(_state(standing.mark) for standing in assignment.standings),
            outcomes=_outcomes(assignment),
            mistakes=mistakes_in(marks, assignment),
        )
        cards.append(card)
    return Markup("\n").join(cards)


def _state(mark: Mark) -> str:
    """A mark's state, except that a 0 given for no work counts as missing."""
    return mark.state if mark.handed_in or mark.excused else "missing"


def _outcomes(assignment: AssignmentMarks) -> dict[Exercise, Counter[Verdict]]:
    counts: dict[Exercise, Counter[Verdict]] = {each: Counter() for each in assignment.exercises}
    for standing in assignment.standings:
        for exercise, outcome in standing.outcomes.items():
            counts[exercise][outcome] += 1
    return counts
