"""The section "Every student": a table of all the marks, which students.js sorts and filters."""

from markupsafe import Markup

from coursekit.gradebook.term import Term, read_term
from coursekit.pages.layout import render
from coursekit.pages.report.class_marks import ClassMarks
from coursekit.pages.report.names import sort_key


def section(marks: ClassMarks) -> Markup:
    """One row for each student, in the order of their names."""
    term = _term(marks)
    sections = {student.section for student in marks.students if student.section}
    return render(
        "report/students.html",
        students=marks.students,
        assignments=marks.assignments,
        sections=sorted(sections, key=sort_key),
        term=term,
        totals={total.student: total for total in term.totals} if term else {},
        sort_key=sort_key,
    )


def _term(marks: ClassMarks) -> Term | None:
    """The term totals, unless the report covers only a part of the course."""
    if not marks.is_whole:
        return None
    by_assignment = {
        assignment.name: [standing.mark for standing in assignment.standings]
        for assignment in marks.assignments
    }
    term = read_term(marks.course, by_assignment)
    return term if term.weights else None
