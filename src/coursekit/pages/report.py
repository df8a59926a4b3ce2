"""The class report: who needs attention, and what to teach again."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from urllib.parse import quote, urljoin

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import write_whole
from coursekit.core.terminal import progress, say
from coursekit.gradebook.reader import Mark, read_marks
from coursekit.notebook.blueprint import load_assignment
from coursekit.pages.cells import phrase
from coursekit.pages.exercises import assignment_title, exercises_in
from coursekit.pages.layout import points, render
from coursekit.pages.tally import Summary, Tally


@dataclass(frozen=True, slots=True)
class Row:
    """What the report keeps of a mark: a large class's records would not fit in memory."""

    student: str
    name: str
    state: str
    score: float | None
    pages: list[str]  # the addresses of its feedback


def write_report(course: Course, assignments: Sequence[str]) -> Path:
    summaries: list[Summary] = []
    rows: dict[str, dict[str, Row]] = defaultdict(dict)  # by student, then assignment
    # By kind, then assignment: who, and the particulars.
    attention: dict[str, dict[str, list[tuple[Row, list[str]]]]] = {}
    for name in progress(assignments, len(assignments), "Reading marks"):
        if not (marks := read_marks(course, name)):
            continue
        assignment = load_assignment(course, name)
        exercises = [item for book in assignment.notebooks for item in exercises_in(book)]
        tallies = [Tally(exercise) for exercise in exercises if exercise.out_of]
        summaries.append(summary := Summary(name, assignment_title(assignment), tallies))
        for mark in map(replace, marks):  # a copy, to drop its parsed record
            summary.add(mark)
            folder = course.feedback(name, mark.student)
            pages = [folder / f"{book.name}.html" for book in assignment.notebooks]
            links = [_address(course, page) for page in pages if page.is_file()]
            row = Row(mark.student, mark.name or mark.student, mark.state, mark.score, links)
            rows[mark.student][name] = row
            for kind, notes in _concerns(mark):
                attention.setdefault(kind, {}).setdefault(name, []).append((row, notes))
    if not summaries:
        raise CourseError("There are no submissions to report on. Run `course collect` first.")

    def lesson(assignment: str, address: str) -> str:
        return urljoin(_address(course, course.source(assignment)) + "/", address)

    mistakes = [mistake for summary in summaries for mistake in summary.mistakes]
    people = [(next(iter(found.values())), found) for found in rows.values()]
    page = render(
        "report.html",
        course=course.directory.course_id or course.root.name,
        written=datetime.now(),
        summaries=summaries,
        attention=attention,
        mistakes=sorted(mistakes, key=lambda mistake: (-mistake.students, -mistake.share)),
        people=sorted(people, key=lambda person: person[0].name.casefold()),
        lesson=lesson,
        phrase=phrase,
    )
    write_whole(path := course.root / "report.html", page)
    say(f"The class report is {path}")
    return path


def _address(course: Course, path: Path) -> str:
    return quote(os.fsencode(Path(os.path.relpath(path, course.root)).as_posix()))


def _concerns(mark: Mark) -> Iterator[tuple[str, list[str]]]:
    if mark.cause:
        yield "ungraded", [mark.cause]
    if mark.state == "awaiting":
        yield "awaiting", []
    if mark.record.incidents:
        yield "limits", mark.record.incidents
    if mark.record.repairs:
        yield "repaired", mark.record.repairs
    if mark.late:
        yield "late", [f"penalty: {points(mark.penalty)}"] if mark.penalty else []
