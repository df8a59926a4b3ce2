"""A mark goes stale only when something that it depends on changes, in every format."""

import shutil

import nbformat
import pytest

from coursekit.gradebook.reader import read_marks
from graded_class import enter, standing
from tiny import ROOT, Tiny, cell, own, source_cells


def test_prose_and_data_that_is_never_named_do_not_count(tiny):
    cells = [*source_cells(), cell("setup", "more", 'load("used"), load(f"year_{2020}")  # credit')]
    tiny.write_source(cells)
    (data := tiny.root / "data").mkdir()
    for name in "README.md", "used.csv", "year_2020.csv", "credit.csv", "tools.py":
        (data / name).write_text("1")
    enter(tiny, "a")

    cells[0].source += " See data/credit.csv."
    cells[-2].source = cells[-2].source.replace("Says robust", "Says why")
    tiny.write_source([own("A new paragraph.", "markdown"), *cells])
    for name in "README.md", "credit.csv", "new.csv":
        (data / name).write_text("2")
    assert standing(tiny) == (10, "awaiting")

    for path in data / "used.csv", data / "year_2020.csv", data / "tools.py":
        path.write_text("2")
        assert "assignment changed" in tiny.marks()["a"].cause
        path.write_text("1")
        assert standing(tiny) == (10, "awaiting")
    cells[-2].metadata.nbgrader.points = 3
    tiny.write_source(cells)
    assert standing(tiny) == (None, "ungraded")


def test_a_file_beside_the_notebook_counts(tiny):
    enter(tiny, "a")
    tiny.source.with_name("readings.csv").write_text("value\n1\n")
    assert standing(tiny) == (None, "ungraded")


@pytest.mark.parametrize("opened_first", [True, False])
def test_marks_of_the_first_release_outlast_an_edit_of_prose(tmp_path, opened_first):
    shutil.unpack_archive(ROOT / "tests/formats/class-1.tar.xz", tmp_path)
    course = Tiny(tmp_path / "class").course
    if opened_first:
        read_marks(course, "07_fraud")
        (course.root / "data/README.md").write_text("Rewritten.")
    for name, kind in ("01_iqr", "markdown"), ("02_mad", "code"):
        notebook = nbformat.read(path := course.notebooks(name)[0], as_version=4)
        next(c for c in notebook.cells if c.cell_type == kind).source += "\nedited = True"
        nbformat.write(notebook, path)
    assert [mark.score for mark in read_marks(course, "01_iqr")] == [35, 25, 32]
    assert {mark.state for mark in read_marks(course, "02_mad")} == {"ungraded"}
