"""Release refuses only what is faulty, and says where the fault is."""

import shutil

import pytest

from coursekit.commands.release import release_assignments
from coursekit.core.errors import CourseError
from coursekit.notebook.blueprint import load_assignment
from tiny import NAME, SECRET, cell, source_cells


def fault_of(tiny, cells):
    tiny.write_source(cells)
    with pytest.raises(CourseError) as refusal:
        load_assignment(tiny.course, NAME)
    return str(refusal.value)


def test_prose_is_not_taken_for_a_marker(tiny):
    prose = [
        "Begin marking the outliers.",
        "## Begin marking the outliers",
        "- End markers show the range.",
        "and hidden tests.",
        "End marks the last row.",
        "Begin solution design with a sketch.",
    ]
    tiny.write_source([*source_cells(), cell("text", "prose", "\n".join(prose))])
    assert load_assignment(tiny.course, NAME).notebooks[0].slots[-1].released.split("\n") == prose


@pytest.mark.parametrize(
    "marker",
    [
        "### begin hidden tests for part 2",
        "### BEGIN HIDEN TESTS",
        "### BEIGN HIDDEN TESTS",
        "### BEGIN_HIDDEN_TESTS",
        "=== Begin marking scheme ===",
        "**Begin solution:** it is robust",
    ],
)
def test_a_misspelt_marker_is_named_with_its_cell(tiny, marker):
    fault = fault_of(tiny, [cell("text", "extra", f"Why?\n{marker}\n{SECRET}")])
    assert f"in cell 1 (“Why?”), a misspelt marker, {marker!r}" in fault


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"grade_id": ""}, "grade_id is empty"),
        ({"grade_id": "test_centre"}, "Duplicate grade id: test_centre"),
        ({"grade_id": "two words"}, "'two words' does not match"),
        ({"points": -1}, "-1 is less than the minimum"),
        ({"schema_version": 2}, "the nbgrader metadata is old: run `nbgrader update "),
        ({"schema_version": 9}, "the metadata comes from a newer nbgrader"),
    ],
)
def test_faulty_metadata_is_named_with_its_cell(tiny, change, cause):
    cells = source_cells()
    cells[7].metadata.nbgrader.update(change)
    assert f"in cell 8 (“# The range”), {cause}" in fault_of(tiny, cells)


def test_names_that_look_like_patterns_are_released_without_their_solutions(tiny):
    folder = tiny.source.parent.rename(tiny.root / "source" / "a+b [1]")
    with pytest.raises(CourseError, match=r"allows no \+ in an assignment's name"):
        release_assignments(tiny.course, [folder.name])
    name = "a b [1]"
    folder = folder.rename(folder.with_name(name))
    source = (folder / f"{NAME}.ipynb").rename(folder / f"{name}.ipynb")
    (folder / ".ipynb_checkpoints").mkdir()
    shutil.copy(source, folder / ".ipynb_checkpoints")
    release_assignments(tiny.course, [name])
    released = {path.name: path.read_text() for path in (tiny.root / "release" / name).rglob("*")}
    assert released.keys() == {f"{name}.ipynb", "readings.csv"}
    assert SECRET not in released[f"{name}.ipynb"]


def test_release_says_when_marks_can_be_forged(tiny, capsys):
    release_assignments(tiny.course, [NAME])
    assert "forged" not in capsys.readouterr().out
    tiny.write_source([each for each in source_cells() if "with check" not in each.source])
    release_assignments(tiny.course, [NAME])
    [line] = [line for line in capsys.readouterr().out.split("\n") if "forged" in line]
    assert "tiny.ipynb has no `with check(...)`" in line
