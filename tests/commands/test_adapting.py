"""A class folder can be made one's own, as docs/adapting.md says."""

import os
import re
import shlex
import shutil
import subprocess
from zipfile import ZipFile

import nbformat
import pandas as pd
import pytest

from coursekit.commands.init import init_course
from coursekit.core.files import read_tree
from lms_files import canvas_sheet, run, saved
from outlierlab import datasets
from tiny import ROOT, Tiny, cell, source_cells


@pytest.fixture
def mine(tmp_path):
    init_course(tmp_path / "class")
    return Tiny(tmp_path / "class")


def handout(course, *modules):
    printed = run(course, "handout", "class.zip", *modules)
    with ZipFile(course.root / "class.zip") as archive:
        return printed, {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}


def notebooks(files):
    return sorted(name for name in files if name.endswith(".ipynb"))


@pytest.mark.parametrize("place", [".", "notebooks", "source/01_iqr", "release/01_iqr"])
def test_added_and_edited_data_loads_anywhere_in_the_class(mine, monkeypatch, tmp_path, place):
    (mine.root / "data/rivers.csv").write_text("\ufeffkm\n7\n")
    (mine.root / "data/weather.csv").write_text("wind\n3\n")
    (mine.root / "data/engel.csv").unlink()
    monkeypatch.chdir(mine.root / place)
    assert datasets.load("rivers").to_dict("list") == {"km": [7]}
    assert datasets.load("weather").to_dict("list") == {"wind": [3]}
    assert len(datasets.load("engel")) == 235
    with pytest.raises(ValueError, match="ridership, rivers"):
        datasets.load("river")
    monkeypatch.chdir(tmp_path)
    assert len(datasets.load("weather")) == 26115


def test_an_unchanged_copy_is_not_parsed_again(mine, monkeypatch):
    expected = datasets.load("credit")
    monkeypatch.chdir(mine.root / "notebooks")
    monkeypatch.delattr(pd, "read_csv")
    assert datasets.load("credit").equals(expected)


def test_added_data_is_graded_with(tiny):
    (tiny.root / "data").mkdir()
    (tiny.root / "data/README.md").write_text("Ours.")
    (tiny.root / "data/rivers.csv").write_text("km\n7\n")
    test = "from outlierlab.datasets import load\nwith check('Rivers', hint='Load.'):\n    assert centre(list(load('rivers')['km'])) == longest"
    answer = cell("answer", "longest", "### BEGIN SOLUTION\nlongest = 7\n### END SOLUTION")
    tiny.write_source([*source_cells(), answer, cell("test", "test_rivers", test, 5)])
    run(tiny, "release")
    own = "from outlierlab.datasets import load\nlongest = int(load('rivers')['km'].max())"
    tiny.submit("ana", tiny.answered(longest=own))
    tiny.run("grade", "--jobs", 1)
    assert tiny.scores() == {"ana": 15}


def test_a_week_s_handout_has_the_class_s_data_and_no_other_module(mine):
    (mine.root / "data/rivers.csv").write_text("km\n7\n")
    (mine.root / "data/plan.txt").write_text("Mine.")
    saved(mine.root / "data/sheet.csv", canvas_sheet([("Roe", 11, "7")]))
    (mine.root / "data/marks.csv").write_text("\ufeffassignment,student,name,lms_id,mark\n")
    (mine.root / "data/newcomb.csv").unlink()  # The lesson loads it, so the package's stands in.
    (mine.root / "data/water_flow.csv").unlink()
    printed, files = handout(mine, "02_mad")
    assert notebooks(files) == ["notebooks/02_mad.ipynb", "release/02_mad/02_mad.ipynb"]
    assert b"(03_context.ipynb" in files["notebooks/02_mad.ipynb"]
    data = {name.removeprefix("data/") for name in files if name.startswith("data/")}
    assert data == {*read_tree(ROOT / "data"), "rivers.csv"} - {"water_flow.csv"}
    assert all(f"data/{name}" in printed for name in ("plan.txt", "sheet.csv", "marks.csv"))
    assert "Did you mean 02_mad" in run(mine, "handout", "class.zip", "02_mud", status=1)


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_removed_module_is_not_handed_out_or_linked(mine, by_hand):
    if by_hand:
        shutil.rmtree(mine.root / "source/02_mad")
    else:
        before = read_tree(mine.root)
        assert "notebooks/01_iqr.ipynb" in run(mine, "remove", "02_mad")
        after = read_tree(mine.root)
        assert all(name.startswith("removed/") for name in after if "02_mad" in name)
        assert {n.removeprefix("removed/02_mad/"): data for n, data in after.items()} == before
    _, files = handout(mine, "01_iqr")
    assert notebooks(files) == ["notebooks/01_iqr.ipynb", "release/01_iqr/01_iqr.ipynb"]
    assert b"(02_mad.ipynb" not in files["notebooks/01_iqr.ipynb"]


def test_a_second_section_has_the_edits_and_no_students(tiny, tmp_path):
    tiny.submit("ana", tiny.answered())
    run(tiny, "init", tmp_path / "second", "--from", ".")
    files = read_tree(tmp_path / "second")
    assert files["source/tiny/tiny.ipynb"] == tiny.source.read_bytes()
    assert {name.partition("/")[0] for name in files} == {
        "README.md",
        "nbgrader_config.json",
        "nbgrader_config.py",
        "release",
        "source",
    }
    assert Tiny(tmp_path / "second").course.root == tmp_path / "second"


def test_a_second_section_never_shares_the_first_one_s_gradebook(tiny, tmp_path):
    tiny.configure(f'c.CourseDirectory.db_url = "sqlite:///{tiny.root}/gradebook.db"')
    assert "would mix" in run(tiny, "init", tmp_path / "second", "--from", ".", status=1)


def test_the_class_s_readme_describes_it(mine):
    text = (mine.root / "README.md").read_text()
    assert all((mine.root / link).is_file() for link in re.findall(r"\]\((.+?)\)", text))
    folders = [path.name for path in mine.root.iterdir() if path.is_dir()]
    assert [name for name in folders if f"`{name}/" not in text] == []


def test_the_manual_s_merge_keeps_both_sides_edits(mine, tmp_path):
    def edit(root, index, words):
        path = root / "source/01_iqr/01_iqr.ipynb"
        notebook = nbformat.read(path, as_version=4)
        [c for c in notebook.cells if c.cell_type == "markdown"][index].source += words
        nbformat.write(notebook, path)

    edit(mine.root, 0, " Our words.")
    work = mine.submit("ana", b"Her work.")
    section = (ROOT / "docs/adapting.md").read_text().partition("## Take in a newer course")[2]
    author = {
        f"GIT_{role}_{part}": "Test"
        for role in ("AUTHOR", "COMMITTER")
        for part in ("NAME", "EMAIL")
    }
    variables = os.environ | author | {"GIT_CONFIG_GLOBAL": os.devnull}
    for line in "".join(re.findall(r"```sh\n(.*?)```", section, re.DOTALL)).splitlines():
        program, *arguments = shlex.split(line)
        if program == "course":
            run(mine, *arguments)
        else:
            subprocess.run([program, *arguments], cwd=mine.root, env=variables, check=True)
        if line == "course init ../after":
            edit(tmp_path / "after", 3, " Newer words.")
    merged = (mine.root / "source/01_iqr/01_iqr.ipynb").read_text()
    assert "Our words." in merged and "Newer words." in merged and nbformat.reads(merged, 4)
    assert work.read_text() == "Her work."
    assert b"submitted" not in subprocess.check_output(["git", "ls-files"], cwd=mine.root)
