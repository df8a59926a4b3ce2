"""Under the course's real warm-up, the figure of assignment 1 is drawn and costs no points."""

import json

import pytest

from coursekit.core.course import Course
from coursekit.grading.job import Job
from coursekit.grading.submission import grade_submission
from coursekit.notebook.blueprint import load_assignment
from tiny import ROOT

NAME = "01_iqr"


@pytest.mark.parametrize("line", ["pass", "fig.savefig('p.png')", "fig.canvas.draw()"])
def test_the_reference_s_figure_is_drawn(line):
    course = Course.open(ROOT)
    assignment = load_assignment(course, NAME)
    solved = (course.source(NAME) / f"{NAME}.ipynb").read_text()
    assert "    return fig" in solved
    files = {f"{NAME}.ipynb": solved.replace("    return fig", f"    {line}; return fig").encode()}
    result = grade_submission(Job(assignment, files, course.settings, course.folders))
    cells = json.loads(result.notebooks[NAME])["cells"]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output["output_type"] == "error"] == []
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 1
    worth = {slot.name: slot.points for slot in assignment.notebooks[0].slots if slot.test}
    assert {name: result.scores[NAME][name] for name in worth} == worth
