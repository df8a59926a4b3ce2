"""Put results into a real gradebook without running a kernel, and type commands in this process."""

import json
from contextlib import chdir

from click.testing import CliRunner

from coursekit.cli import main
from coursekit.core.files import read_tree, tree_digest
from coursekit.gradebook.schema import open_gradebook
from coursekit.gradebook.sync import sync
from coursekit.gradebook.writer import Digests, ResultWriter
from coursekit.grading.results import Record, Result
from coursekit.notebook.blueprint import load_assignment
from coursekit.notebook.fingerprint import assignment_digest
from tiny import NAME

FULL = {"test_centre": 3, "test_spread": 3, "test_count": 4, "why": None}
ANSWERS = dict.fromkeys(["centre", "spread", "count", *FULL], "first")


def typed(tiny, *arguments, status=0):
    """Run a `course` command, check its exit status, and return what it printed."""
    with chdir(tiny.root):
        done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def enter(tiny, student, scores=(), answers=ANSWERS, files=(), name=NAME, **record):
    """Hand in work that is known by its answers' digests, and save a result for it."""
    course = tiny.course
    folder = course.submitted(name, student)
    folder.mkdir(parents=True, exist_ok=True)
    for file, text in ({"work.txt": json.dumps(answers)} | dict(files)).items():
        (folder / file).write_text(text)
    result = Result(Record(**record))
    if not result.record.ungraded:
        result.record.answers = result.record.shown = {NAME: dict(answers)}
        result.scores = {NAME: FULL | dict(scores)}
        result.notebooks = {NAME: '{"cells": []}'}
    work, assignment = read_tree(folder), load_assignment(course, name)
    with open_gradebook(course) as session:
        sync(session, course, assignment)
        digests = Digests(tree_digest(work), assignment_digest(course, name))
        writer = ResultWriter(session, course, assignment, course.settings)
        writer.save(student, work, digests, result)


def save_in_formgrader(tiny, student, cell, **fields):
    """What formgrader stores when a marker saves a cell. With no fields, that is Resolve."""
    with tiny.gradebook() as gradebook:
        grade = gradebook.find_grade(cell, NAME, NAME, student)
        for field, value in fields.items():
            setattr(grade, field, value)
        grade.needs_manual_grade = grade.manual_score is None and grade.auto_score is None
        gradebook.db.commit()


def standing(tiny, student="a"):
    mark = tiny.marks()[student]
    return mark.score, mark.state


def enrol(tiny, student, **fields):
    with tiny.gradebook() as gradebook:
        gradebook.update_or_create_student(student, **fields)
