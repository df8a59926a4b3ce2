import shutil

import pytest

from marking_class import ANSWERS, FIGURE, serving, write_source
from tiny import Tiny, own


@pytest.fixture(scope="session")
def graded_class(released_tiny, tmp_path_factory):
    """Shared between tests: read it only."""
    tiny = Tiny(shutil.copytree(released_tiny.root, tmp_path_factory.mktemp("marking") / "course"))
    write_source(tiny)
    tiny.run("release")
    for student, answer in ANSWERS.items():
        notebook = tiny.answered(why=answer, more=f"More, of {len(answer)} kinds.")
        if student == "cy":
            notebook.cells.insert(-2, own(FIGURE))
        tiny.submit(student, notebook)
    tiny.run("grade")
    return tiny


@pytest.fixture
def graded(graded_class, tmp_path):
    """A copy of the graded class for this test alone."""
    return Tiny(shutil.copytree(graded_class.root, tmp_path / "class"))


@pytest.fixture
def address(graded, tmp_path):
    """The address of the marking page for `graded`."""
    with serving(graded, tmp_path / "jupyter", "--marker", "First") as printed:
        yield printed
