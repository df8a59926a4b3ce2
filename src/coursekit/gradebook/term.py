"""Add a term's marks up into one total for each student."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from coursekit.core.course import Course
from coursekit.gradebook.mark import Mark
from coursekit.gradebook.reader import marks_in
from coursekit.gradebook.rules import get_rule
from coursekit.gradebook.schema import open_gradebook, roster


@dataclass(frozen=True)
class Total:
    """One student's term: the weighted mean of their marks, each as a share of full marks."""

    student: str
    name: str
    lms_id: str
    percent: float | None  # of the marks that exist so far; None if there is none
    dropped: list[str]  # the assignments that were left out as the lowest
    pending: list[str]  # those that are ungraded, await a person, or were not handed in

    @property
    def final(self) -> bool:
        """Whether every assignment that counts has a final mark or is excused."""
        return self.percent is not None and not self.pending


@dataclass(frozen=True)
class Term:
    """The term totals of a class, and the rules that made them."""

    weights: dict[str, float]  # of the assignments that count
    drop_lowest: int
    totals: list[Total]


@dataclass(frozen=True, slots=True)
class _Share:
    assignment: str
    weight: float
    share: float


def read_term(course: Course, marks: Mapping[str, Sequence[Mark]] | None = None) -> Term:
    """The totals of everyone who is on the roster or has handed in, in the order of their ids.

    An assignment counts once anyone has handed it in, with a weight of 1 unless another was set.
    An excused assignment is left out before the lowest are dropped, and one mark always stays.

    Args:
        course: The class folder.
        marks: Marks that the caller has read already, by assignment. The others are read here.
    """
    weights: dict[str, float] = {}
    shares: dict[str, list[_Share]] = defaultdict(list)
    settled: dict[str, set[str]] = defaultdict(set)
    with open_gradebook(course) as session:
        drop_lowest = get_rule(session, "drop lowest") or 0
        people = roster(session)
        for name in course.assignments():
            weight = get_rule(session, "weight", name)
            weight = 1 if weight is None else weight
            column = marks[name] if marks and name in marks else marks_in(session, course, name)
            if not weight or not any(mark.handed_in and mark.out_of for mark in column):
                continue
            weights[name] = weight
            for mark in column:
                people.setdefault(mark.student, (mark.name, mark.lms_id))
                if mark.score is not None:
                    shares[mark.student].append(_Share(name, weight, mark.score / mark.out_of))
                if mark.state in ("final", "excused"):
                    settled[mark.student].add(name)
    totals = []
    for student in sorted(people.keys() - course.excluded):
        percent, dropped = _mean(shares[student], drop_lowest)
        pending = [name for name in weights if name not in settled[student]]
        totals.append(Total(student, *people[student], percent, dropped, pending))
    return Term(weights, drop_lowest, totals)


def _mean(shares: list[_Share], drop_lowest: int) -> tuple[float | None, list[str]]:
    """The weighted mean in per cent, and what was dropped. Of equal marks, the heavier goes."""
    if not shares:
        return None, []
    ranked = sorted(shares, key=lambda item: (item.share, -item.weight))
    cut = min(drop_lowest, len(ranked) - 1)
    dropped, kept = ranked[:cut], ranked[cut:]
    mean = sum(item.share * item.weight for item in kept) / sum(item.weight for item in kept)
    return round(100 * mean, 6), sorted(item.assignment for item in dropped)
