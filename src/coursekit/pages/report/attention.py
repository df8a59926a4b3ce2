"""The section "Who needs attention"."""

from collections.abc import Iterator

from markupsafe import Markup

from coursekit.pages.layout import points, render
from coursekit.pages.report.class_marks import ClassMarks, Standing


def section(marks: ClassMarks) -> Markup:
    """The students who need attention, by the kind of concern and then by assignment."""
    found: dict[str, dict[str, list[tuple[Standing, list[str]]]]] = {}
    for assignment in marks.assignments:
        for standing in assignment.standings:
            for kind, notes in _concerns(standing):
                by_assignment = found.setdefault(kind, {})
                by_assignment.setdefault(assignment.name, []).append((standing, notes))
    return render("report/attention.html", attention=found)


def _concerns(standing: Standing) -> Iterator[tuple[str, list[str]]]:
    if standing.cause:
        yield "ungraded", [standing.cause]
    if standing.state == "awaiting":
        yield "awaiting", []
    if standing.incidents:
        yield "limits", standing.incidents
    if standing.repairs:
        yield "repaired", standing.repairs
    if standing.late:
        yield "late", [f"penalty: {points(standing.penalty)}"] if standing.penalty else []
