"""A ten-point assignment, small enough to grade hundreds of times, and ways to answer it."""

import copy
import json
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat import v4

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(sys.executable).parent
NAME = "tiny"
SECRET = "8675309"  # only hidden tests hold it


def cell(role, name, source, points=None):
    make = v4.new_markdown_cell if role in ("text", "written") else v4.new_code_cell
    marks = {
        "grade": points is not None,
        "grade_id": name,
        "locked": role in ("text", "setup", "test"),
        "schema_version": 3,
        "solution": role in ("answer", "written"),
        "task": False,
    }
    if points is not None:
        marks["points"] = points
    return make(source.strip("\n"), id=name, metadata={"nbgrader": marks})


def function(signature, body):
    return f"def {signature}:\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"


SETUP = """
import numpy as np
import pandas as pd

from outlierlab.checks import call, check, mistake

readings = pd.read_csv("readings.csv")["value"]
"""
TEST_CENTRE = f"""
# The median
with check("Three values", hint="Sort them and take the middle one."):
    call(centre, [1, 2, 9]).returns(2, mistake(4, hint="That is the mean."))
### BEGIN HIDDEN TESTS
with check("Other values", hint="Use the values that you are given.", explain="It is robust."):
    assert abs(centre([0, {SECRET}, {SECRET}]) - {SECRET}) < 1e-9
### END HIDDEN TESTS
"""
TEST_SPREAD = f"""
# The range
assert np.isclose(spread([1, 2, 9]), 8)
### BEGIN HIDDEN TESTS
assert np.isclose(spread([0, {SECRET}]), {SECRET})
### END HIDDEN TESTS
"""
TEST_COUNT = """
# Counting on the data file
with check("High readings", hint="Count the values above the limit."):
    call(count_above, readings, 5).returns(2)
### BEGIN HIDDEN TESTS
with check("The file itself", hint="A value at the limit is not above it."):
    call(count_above, pd.read_csv("readings.csv")["value"], 3).returns(2)
    assert len(readings) == 5
### END HIDDEN TESTS
"""
RIGHT = {
    "centre": "def centre(values):\n    row = sorted(values)\n    return row[len(row) // 2]",
    "spread": "def spread(values):\n    low = min(values)\n    return max(values) - low",
    "count": "def count_above(values, limit):\n    return sum(v > limit for v in values)",
}
WRONG = {
    "centre": "def centre(values):\n    return sum(values) / len(values)",
    "spread": "def spread(values):\n    return 0",
    "count": "def count_above(values, limit):\n    return 0",
}


def source_cells():
    """Code earns 3 + 3 + 4 points. The written answer, `why`, is worth 2 more."""
    revisit = "Revisit: [The middle](../../notebooks/tiny.ipynb#The-middle)"
    return [
        cell("text", "intro", "# A tiny assignment\n\nThree functions and a question on $x^2$."),
        cell("setup", "setup", SETUP),
        cell("text", "ask_centre", f"## Exercise 1: Centre (3 points)\n\nThe median.\n\n{revisit}"),
        cell("answer", "centre", function("centre(values)", "return np.median(values)")),
        cell("test", "test_centre", TEST_CENTRE, 3),
        cell("text", "ask_spread", "## Exercise 2: Spread (3 points)\n\nLargest minus smallest."),
        cell("answer", "spread", function("spread(values)", "return np.ptp(values)")),
        cell("test", "test_spread", TEST_SPREAD, 3),
        cell("text", "ask_count", "## Exercise 3: Count (4 points)\n\nHow many exceed the limit?"),
        cell(
            "answer",
            "count",
            function("count_above(values, limit)", "return (values > limit).sum()"),
        ),
        cell("test", "test_count", TEST_COUNT, 4),
        cell("text", "ask_why", "## Written answer: Why (2 points)\n\nWhy prefer the median here?"),
        cell("written", "why", "### BEGIN SOLUTION\n**Rubric.** Says robust.\n### END SOLUTION", 2),
    ]


def own(source, kind="code"):
    """A cell that a student added."""
    return (v4.new_code_cell if kind == "code" else v4.new_markdown_cell)(source)


def index_of(notebook, name):
    return next(n for n, cell in enumerate(notebook["cells"]) if cell.get("id") == name)


def points(result):
    """The autograded total of one result."""
    assert not result.record.ungraded
    return sum(score or 0 for score in result.scores[NAME].values())


def cells_of(result):
    return json.loads(result.notebooks[NAME])["cells"]


class Tiny:
    """A real course folder with the project's configuration, driven by the real commands."""

    def __init__(self, root):
        self.root = root
        self.source = root / "source" / NAME / f"{NAME}.ipynb"

    def create(self):
        self.write_source(source_cells())
        (self.source.parent / "readings.csv").write_text("value\n1\n2\n3\n10\n20\n")
        shutil.copy(ROOT / "nbgrader_config.py", self.root)
        self.configure('c.Grading.warm_up = ""')
        self.run("release")
        return self

    def configure(self, line):
        with (self.root / "nbgrader_config.py").open("a") as config:
            config.write(f"{line}\n")

    def write_source(self, cells):
        self.source.parent.mkdir(parents=True, exist_ok=True)
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        nbformat.write(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), self.source)

    def run(self, *arguments, program="course", status=0, **options):
        """Run a command in the course, check its exit status, and return all that it printed."""
        done = subprocess.run(
            [BIN / program, *map(str, arguments)],
            cwd=self.root,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )
        assert done.returncode == status, done.stdout
        return done.stdout

    def answered(self, answers=RIGHT, **more):
        """The released notebook with these answers, by cell id."""
        notebook = nbformat.read(self.root / "release" / NAME / f"{NAME}.ipynb", as_version=4)
        for name, source in (answers | more).items():
            notebook.cells[index_of(notebook, name)].source = source
        return copy.deepcopy(notebook)

    def submit(self, student, notebook, file=f"{NAME}.ipynb"):
        path = self.root / "submitted" / student / NAME / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(notebook if isinstance(notebook, bytes) else json.dumps(notebook).encode())
        return path

    @property
    def course(self):
        from coursekit.core.course import Course

        return Course.open(self.root)

    def marks(self):
        from coursekit.gradebook.reader import read_marks

        return {mark.student: mark for mark in read_marks(self.course, NAME)}

    def scores(self):
        return {student: mark.score for student, mark in self.marks().items()}

    def gradebook(self):
        """nbgrader's own view, to be used in a `with` block."""
        from nbgrader.api import Gradebook

        return Gradebook(f"sqlite:///{self.root}/gradebook.db", "outliers")

    def mark_by_hand(self, student, points, comment=None, name="why"):
        """What formgrader stores when the marker types a mark and a comment."""
        with self.gradebook() as gradebook:
            grade = gradebook.find_grade(name, NAME, NAME, student)
            grade.manual_score, grade.needs_manual_grade = points, False
            if comment:
                gradebook.find_comment(name, NAME, NAME, student).manual_comment = comment
            gradebook.db.commit()
