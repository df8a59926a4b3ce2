"""A mark goes stale only when something that it depends on changes, in every format."""

import shutil
import sqlite3
from contextlib import closing

import nbformat
import pytest

from coursekit.gradebook.reader import read_marks
from coursekit.notebook.fingerprint import assignment_digest
from graded_class import enter, standing
from tiny import NAME, ROOT, Tiny, cell, own, source_cells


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


def test_a_gradebook_of_format_2_opens_whole(tiny):
    (tiny.root / "gradebook.db").unlink()
    with closing(sqlite3.connect(tiny.root / "gradebook.db")) as database:
        database.executescript((ROOT / "tests/formats/gradebook-2.sql").read_text())
    course = tiny.course
    tiny.source.unlink()  # so that the example outlasts any change to the tiny assignment
    marks = {mark.student: mark for mark in read_marks(course, NAME)}
    assert {student: (mark.score, mark.state) for student, mark in marks.items()} == {
        "absent": (0, "final"),
        "doubted": (7, "awaiting"),
        "excused": (None, "excused"),
        "late": (9.5, "final"),
        "resubmitted": (10, "awaiting"),
    }
    assert marks["late"].section == "Monday" and marks["late"].due.tzinfo.key == "Europe/Paris"
    assert marks["late"].cells[NAME, "why"].marker == "simulated marker"
    assert "plotly" in marks["doubted"].cells[NAME, "test_spread"].reason
    assert marks["resubmitted"].earlier_comments == {(NAME, "why"): "Good."}


def test_the_digest_that_format_2_stores_does_not_move(tiny):
    """If it moved, every class's marks would go stale at an upgrade."""
    tiny.source.with_name("readings.csv").write_text("1")
    tiny.write_source([cell("test", "test", "assert 1", 1), cell("written", "why", "Why?", 1)])
    assert assignment_digest(tiny.course, NAME) == "48eb706fad0fa0b8f70bf5fbe72ed580"
