"""Read what each student wrote, and what the whole class was given."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from coursekit.core.course import Course
from coursekit.core.errors import Ungradable
from coursekit.gradebook.mark import Mark
from coursekit.grading.results import Check, Record
from coursekit.notebook.blueprint import Assignment
from coursekit.notebook.cells import read_cells
from coursekit.similarity.tokens import Kind

LONGEST_ANSWER = 20_000  # characters; the rest of a longer answer is not compared
_STUDENT_ROLES = ("answer", "written", "open", "own")


class Question(NamedTuple):
    """The code, or the prose, that students put under one heading."""

    notebook: str
    title: str
    kind: Kind


class Mistake(NamedTuple):
    """How an answer went wrong. Two answers with equal values went wrong in the same way."""

    check: str  # the title of the first check that failed
    details: str  # what the checks said, with the values that came back


@dataclass
class Work:
    """One student's answers to an assignment."""

    student: str
    answers: dict[Question, str] = field(default_factory=dict)
    mistakes: dict[Question, Mistake] = field(default_factory=dict)


@dataclass
class CourseTexts:
    """The code, or the prose, that the instructor wrote."""

    given: list[str] = field(default_factory=list)  # handed out to the class
    models: list[str] = field(default_factory=list)  # the model answers


def graded_paths(course: Course, assignment: Assignment, student: str) -> list[Path]:
    """The student's graded notebooks, in which repair has put every answer in its place."""
    folder = course.autograded(assignment.name, student)
    return [folder / f"{notebook.name}.ipynb" for notebook in assignment.notebooks]


def read_work(course: Course, assignment: Assignment, mark: Mark) -> Work | None:
    """A graded student's work, or None if a graded notebook is lost or damaged."""
    work = Work(mark.student)
    record = Record.from_json(mark.record_json)  # `mark.record` would stay in memory
    try:
        for path in graded_paths(course, assignment, mark.student):
            _add_notebook(work, path, record.checks.get(path.stem, {}))
    except (OSError, ValueError, LookupError):
        return None
    return work


def _add_notebook(work: Work, path: Path, checks: dict[str, list[Check]]) -> None:
    notebook = path.stem
    for cell in json.loads(path.read_bytes())["cells"]:
        labels = cell["metadata"]["coursekit"]
        if labels["role"] in _STUDENT_ROLES:
            kind: Kind = "code" if cell["cell_type"] == "code" else "prose"
            question = Question(notebook, labels["title"], kind)
            source = labels.get("source", cell["source"])  # as it was before it was defused
            text = work.answers.get(question, "") + "\n\n" + "".join(source)
            work.answers[question] = text.strip("\n")[:LONGEST_ANSWER]
        elif labels["role"] == "test":
            for check in checks.get(cell["metadata"]["nbgrader"]["grade_id"], []):
                if check.status == "failed":
                    details = repr((check.hint, check.case, check.hidden_case))
                    question = Question(notebook, labels["title"], "code")
                    work.mistakes.setdefault(question, Mistake(check.title, details))


def course_texts(course: Course, assignment: Assignment) -> dict[Kind, CourseTexts]:
    """The code and the prose of an assignment, of its modules and of the lessons that it links."""
    texts: dict[Kind, CourseTexts] = {"code": CourseTexts(), "prose": CourseTexts()}
    lessons = set()
    for slot in (slot for notebook in assignment.notebooks for slot in notebook.slots):
        texts["code" if slot.is_code else "prose"].given.append(slot.released)
        if slot.is_answer:
            texts["code" if slot.is_code else "prose"].models.append(slot.solution)
        if slot.revisit:
            file = unquote(slot.revisit[1].partition("#")[0])
            lessons.add(Path(os.path.normpath(course.source(assignment.name) / file)))
    for name, content in assignment.support.items():
        if name.endswith(".py"):
            texts["code"].given.append(content.decode(errors="replace"))
    for lesson in sorted(lessons):
        with suppress(OSError, Ungradable):  # the link may lead to something else
            for cell in read_cells(lesson.name, lesson.read_bytes()):
                texts["code" if cell.kind == "code" else "prose"].given.append(cell.source)
    return texts
