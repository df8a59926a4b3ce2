import json
import shutil
from dataclasses import replace

import pytest

from tiny import NAME, RIGHT, Tiny, own


@pytest.fixture(scope="session")
def released_tiny(tmp_path_factory):
    """Shared between tests: read it only."""
    return Tiny(tmp_path_factory.mktemp("tiny")).create()


@pytest.fixture
def tiny(released_tiny, tmp_path):
    """A released course of this test's own, with no submissions yet."""
    return Tiny(shutil.copytree(released_tiny.root, tmp_path / "course"))


@pytest.fixture(scope="session")
def grade(released_tiny):
    """The per-submission function, on a notebook or on files by name, in a real confined kernel."""
    from coursekit.grading.job import Job
    from coursekit.grading.submission import grade_submission
    from coursekit.notebook.blueprint import load_assignment

    course = released_tiny.course
    job = Job(load_assignment(course, NAME), {}, course.settings, course.folders)

    def grade(work, **settings):
        files = {f"{NAME}.ipynb": work} if "cells" in work else work
        files = {n: f if isinstance(f, bytes) else json.dumps(f).encode() for n, f in files.items()}
        return grade_submission(
            replace(job, files=files, settings=replace(job.settings, **settings))
        )

    return grade


@pytest.fixture
def with_cell(released_tiny):
    """The answered notebook, with a cell of the student's own below the set-up."""

    def with_cell(source, answers=RIGHT, **more):
        notebook = released_tiny.answered(answers, **more)
        notebook.cells.insert(2, own(source))
        return notebook

    return with_cell
