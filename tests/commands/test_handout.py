"""The handout holds all that a student needs, and nothing that gives an answer away."""

import os
import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat import v4

from coursekit.commands.init import init_course
from coursekit.core.files import read_tree
from student import install_handout, unzipped_handout
from tiny import NAME, ROOT, SECRET, own, source_cells

NAMES = sorted(path.name for path in (ROOT / "source").glob("[!.]*"))
STRAY = "a-stray-secret"
STRAYS = """
    notebooks/01_iqr-Copy1.ipynb notebooks/answers.py notebooks/.ipynb_checkpoints/01_iqr.ipynb
    release/01_iqr/01_iqr.ipynb release/01_iqr/solved.ipynb release/old/old.ipynb
    source/01_iqr/.ipynb_checkpoints/01_iqr.ipynb submitted/a/01_iqr/01_iqr.ipynb docs/teaching.md
"""


def read(path):
    return nbformat.read(path, as_version=4)


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    """From the real course, as untidy as an instructor might leave it."""
    root = tmp_path_factory.mktemp("course")
    init_course(root)
    for path in (root / name for name in STRAYS.split()):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(STRAY)
    return unzipped_handout(root, tmp_path_factory.mktemp("student"))


@pytest.fixture(scope="module")
def text(handout):
    """All that a student can read, with notebooks' cells as they are shown."""
    files = [path for path in handout.rglob("*") if path.is_file()]
    cells = [cell for path in files if path.suffix == ".ipynb" for cell in read(path).cells]
    return "\n".join([*(path.read_text() for path in files), *(cell.source for cell in cells)])


def test_it_holds_each_lesson_and_assignment_and_the_data(handout):
    lessons = [*NAMES, "field_guide"]
    assert list(read_tree(handout / "notebooks")) == [f"{name}.ipynb" for name in lessons]
    for name in lessons:
        ours, theirs = (read(top / f"notebooks/{name}.ipynb").cells for top in (ROOT, handout))
        assert [cell.source for cell in theirs] == [cell.source for cell in ours]
        assert not any(cell.get("outputs") for cell in theirs)
    assert list(read_tree(handout / "release")) == [f"{name}/{name}.ipynb" for name in NAMES]
    assert read_tree(handout / "data") == read_tree(ROOT / "data")
    assert (handout / "README.md").read_bytes() == (ROOT / "docs/students.md").read_bytes()


def test_it_holds_nothing_of_the_instructors(handout, text):
    marks = "BEGIN SOLUTION", "BEGIN HIDDEN", "**Rubric", "**Model answer", "# %% ", "coursekit"
    assert [mark for mark in (STRAY, "def warm_up", *marks) if mark in text] == []
    folders = {path.name for path in handout.iterdir() if path.is_dir()}
    assert folders == {"data", "notebooks", "release", "src"}


@pytest.mark.parametrize("name", NAMES)
def test_no_solution_hidden_test_or_rubric_is_anywhere_in_it(name, text):
    region = re.compile(r"### BEGIN (?:SOLUTION|HIDDEN TESTS)\n(.*?)### END", re.DOTALL)
    source = "\n".join(cell.source for cell in read(ROOT / f"source/{name}/{name}.ipynb").cells)
    secrets = [found.strip() for found in region.findall(source)]
    assert len(secrets) == source.count("### BEGIN") > 5
    secrets += re.findall(r'explain="(.+)"', "\n".join(secrets))
    assert [secret for secret in secrets if secret in text] == []


def test_every_relative_link_leads_to_a_file(handout):
    pages = {path: path.read_text() for path in handout.rglob("*.md")}
    for path in handout.rglob("*.ipynb"):
        pages[path] = "\n".join(c.source for c in read(path).cells if c.cell_type == "markdown")
    link = re.compile(r"\]\((?!https?:)([^#)]+)")
    targets = [path.parent / found for path, page in pages.items() for found in link.findall(page)]
    assert targets and [target for target in targets if not target.is_file()] == []


def test_installed_alone_it_runs_the_checks_of_every_assignment(handout, tmp_path):
    copy = shutil.copytree(handout, tmp_path / "unzipped")
    variables = os.environ | install_handout(copy, tmp_path / "installed")
    shutil.rmtree(copy)
    code = [sys.executable, "-c", "from outlierlab.datasets import DATA; print(DATA)"]
    assert str(tmp_path / "installed") in subprocess.check_output(code, env=variables, text=True)

    cells = [c for name in NAMES for c in read(handout / f"release/{name}/{name}.ipynb").cells]
    client = NotebookClient(v4.new_notebook(cells=cells), allow_errors=True)
    for cell in client.execute(cwd=tmp_path, env=variables).cells:
        marks = cell.metadata.get("nbgrader", {})
        if cell.cell_type == "code" and not marks.get("solution"):
            errors = [output.ename for output in cell.outputs if output.output_type == "error"]
            needs_an_answer = marks.get("grade") or "pick_slice(all_slices" in cell.source
            assert errors == (["NotAttempted"] if needs_an_answer else []), cell.source


@pytest.fixture
def small(tiny):
    """The tiny course, with a lesson and a start page."""
    (tiny.root / "docs").mkdir()
    (tiny.root / "docs/students.md").write_text("Start here.")
    (tiny.root / "notebooks").mkdir()
    write_lesson(tiny, NAME, "The middle")
    return tiny


def write_lesson(course, name, text):
    lesson = v4.new_notebook(cells=[own(text, "markdown")])
    nbformat.write(lesson, course.root / f"notebooks/{name}.ipynb")


def test_it_holds_what_a_release_would_hold_now(small, tmp_path):
    cells = source_cells()
    cells[0].source += " Edited since the last release."
    small.write_source(cells)
    (small.source.parent / "drafts").mkdir()
    for name in "drafts/plan.txt", "key.secret":
        (small.source.parent / name).write_text(SECRET)
    small.configure('c.CourseDirectory.ignore = ["drafts", "*.secret"]')
    packed = read_tree(unzipped_handout(small.root, tmp_path) / "release")
    assert b"Edited since" in packed[f"{NAME}/{NAME}.ipynb"] and f"{NAME}/readings.csv" in packed
    assert not any(SECRET.encode() in content for content in packed.values())
    small.run("release")
    assert packed == read_tree(small.root / "release")


def test_linked_lessons_and_pictures_go_in_and_the_rest_is_named(small):
    write_lesson(small, NAME, f"[More](more%20still.ipynb#Top) [No](../source/{NAME}/{NAME}.ipynb)")
    write_lesson(small, "more still", f'<img src="plot.png"> [Back]({NAME}.ipynb)')
    write_lesson(small, "notes", "Mine")
    (small.root / "notebooks/plot.png").write_bytes(b"\x89PNG")
    assert "links to it (1):\n    notebooks/notes.ipynb" in small.run("handout", "out/class.zip")
    with ZipFile(small.root / "out/class.zip") as archive:
        names = [name.removeprefix("outliers/") for name in archive.namelist()]
    lessons = [name.removeprefix("notebooks/") for name in names if name.startswith("notebooks/")]
    assert lessons == ["more still.ipynb", "plot.png", f"{NAME}.ipynb"]
    assert not [name for name in names if name.startswith("source/")]


@pytest.mark.parametrize("fault", ["may hold answers", "cannot be read"])
def test_a_solved_or_broken_notebook_in_a_lessons_place_is_refused(small, fault):
    content = nbformat.writes(small.answered()) if "answers" in fault else "{"
    (small.root / f"notebooks/{NAME}.ipynb").write_text(content)
    printed = small.run("handout", "class.zip", status=1)
    assert fault in printed and len(printed.splitlines()) == 1
    assert not (small.root / "class.zip").exists()


def test_only_a_zip_file_is_overwritten(small):
    assert "not the name of a zip file" in small.run("handout", "docs/students.md", status=1)
    assert (small.root / "docs/students.md").read_text() == "Start here."
