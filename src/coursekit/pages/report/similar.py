"""The section "Similar work", and the longer page that `course similar` writes."""

from collections.abc import Sequence
from datetime import datetime

from markupsafe import Markup, escape

from coursekit.core.course import Course
from coursekit.pages.layout import render
from coursekit.pages.report.class_marks import ClassMarks
from coursekit.similarity.comparison import compare
from coursekit.similarity.evidence import MOST_WITH_MATCHES, Comparison, ranked
from coursekit.similarity.tokens import Span

_MOST_IN_REPORT = 5


def section(marks: ClassMarks) -> Markup:
    """The most similar pairs in all of the assignments."""
    comparisons = []
    for each in marks.assignments:
        class_marks = [standing.mark for standing in each.standings]
        comparisons.append(compare(marks.course, each.assignment, class_marks))
    names = {student.id: student.name for student in marks.students}
    return _card(comparisons, names, _MOST_IN_REPORT, is_in_report=True)


def similar_page(course: Course, comparisons: Sequence[Comparison], names: dict[str, str]) -> str:
    """The pairs side by side, as a page of their own. ``names`` are by student id."""
    return render(
        "report/similar_page.html",
        course=course.directory.course_id or course.root.name,
        comparisons=comparisons,
        written=datetime.now(),
        card=_card(comparisons, names, MOST_WITH_MATCHES, is_in_report=False),
    )


def _card(
    comparisons: Sequence[Comparison], names: dict[str, str], most: int, is_in_report: bool
) -> Markup:
    pairs = ranked(comparisons)
    return render(
        "report/similar.html",
        pairs=pairs[:most],
        total=len(pairs),
        compared=sum(comparison.compared for comparison in comparisons),
        left_out=sum(comparison.left_out for comparison in comparisons),
        any_pair=any(comparison.compared > 1 for comparison in comparisons),
        names=names,
        is_in_report=is_in_report,
        marked=_marked,
    )


def _marked(text: str, passages: list[Span]) -> Markup:
    """The text as HTML, with these passages highlighted."""
    pieces, done = [], 0
    for start, end in passages:
        pieces += [escape(text[done:start]), Markup("<mark>{}</mark>").format(text[start:end])]
        done = end
    return Markup().join([*pieces, text[done:]])
