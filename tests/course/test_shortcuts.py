"""Answers that solve nothing earn nothing, in any test cell of their exercise."""

import pytest

from coursekit.authoring.bank import read_bank
from coursekit.authoring.trials import one_exercise
from coursekit.core.course import Course
from coursekit.grading.job import Job
from coursekit.grading.submission import run_notebook
from coursekit.notebook.blueprint import load_assignment
from tiny import ROOT


@pytest.mark.parametrize(
    ("name", "cell", "label"),
    [
        ("04_isolation_forest", "forest_fit_detector", "returns only the settings"),
        ("04_isolation_forest", "forest_review_queue", "returns the rows, but for the quiet day"),
        ("06_leakage", "leak_shuffle_control", "never evaluates"),
    ],
)
def test_a_shortcut_of_the_bank_earns_nothing(name, cell, label):
    course = Course.open(ROOT)
    job = Job(load_assignment(course, name), {}, course.settings, course.folders)
    blueprint = job.assignment.notebooks[0]
    (answer,) = [found for found in read_bank(course, job.assignment)[cell] if found.label == label]
    place = [slot.name for slot in blueprint.slots].index(cell)
    trial = one_exercise(job, blueprint, place, answer)
    assert set(run_notebook(job, blueprint, trial.cells).points.values()) == {0}
