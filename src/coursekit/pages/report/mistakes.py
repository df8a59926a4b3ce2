"""The section "What to teach again": only what is known of each student, and never a guess."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal, NamedTuple

from markupsafe import Markup

from coursekit.pages import cell_html
from coursekit.pages.exercises import Exercise
from coursekit.pages.layout import render
from coursekit.pages.report.class_marks import AssignmentMarks, ClassMarks, Standing

_MOST_SHOWN = 5
# An option of a quiz, such as "- **B.** They adjust for skew.", with any lines that continue it.
_OPTION = re.compile(r"^(?:[-*+] +)?[*(]*([A-Za-z])\**[.)]\** +(.+(?:\n +\S.*)*)\n?", re.MULTILINE)


class Slip(NamedTuple):
    """What one student is known to have done in one exercise."""

    exercise: Exercise
    kind: Literal["diagnosed", "option", "blank"]
    text: str = ""  # the hint, or the option that was chosen
    check: str = ""  # the title of the check that the option failed


@dataclass(frozen=True)
class Mistake:
    """A slip, and how many students made it."""

    slip: Slip
    students: int
    assignment: AssignmentMarks
    lesson: str  # the address of the section to revisit, or ""

    @property
    def share(self) -> float:
        """The share of the graded students who made it."""
        return self.students / len(self.assignment.scores)

    @property
    def option(self) -> Markup:
        """The wording of the option that was chosen, if the question lists it under a letter."""
        for letter, wording in _OPTION.findall(self.slip.exercise.question):
            if letter.casefold() == self.slip.text.casefold():
                return cell_html.line(wording)
        return Markup()

    @property
    def question(self) -> Markup:
        """The exercise's question, less any lettered options."""
        text = cell_html.without_heading(self.slip.exercise.question)
        return cell_html.prose(_OPTION.sub("", text) if self.option else text)


def section(marks: ClassMarks) -> Markup:
    """The most common mistakes in all of the assignments."""
    found = [mistake for each in marks.assignments for mistake in mistakes_in(marks, each)]
    found.sort(key=lambda mistake: (-mistake.students, -mistake.share))
    return render(
        "report/mistakes.html",
        mistakes=found[:_MOST_SHOWN],
        several=len(marks.assignments) > 1,
        any_graded=any(assignment.scores for assignment in marks.assignments),
    )


def mistakes_in(marks: ClassMarks, assignment: AssignmentMarks) -> list[Mistake]:
    """An assignment's mistakes, the most common first. Each counts once for a student."""
    counts = Counter(slip for standing in assignment.standings for slip in _slips(standing))
    return [
        Mistake(slip, students, assignment, marks.lessons.get(slip.exercise, ""))
        for slip, students in counts.most_common()
    ]


def _slips(standing: Standing) -> list[Slip]:
    blank = [exercise for exercise, outcome in standing.outcomes.items() if outcome == "blank"]
    slips = [Slip(exercise, "blank") for exercise in blank]
    for exercise, check in standing.failures:
        # An untouched answer shows no mistake, nor does one to which a person gave full points.
        if standing.outcomes[exercise] in ("blank", "full"):
            continue
        if check.chosen:
            slips.append(Slip(exercise, "option", check.chosen, check.title))
        elif check.diagnosed and check.hint:
            slips += [Slip(exercise, "diagnosed", hint) for hint in check.slips or [check.hint]]
    return list(dict.fromkeys(slips))
