"""Each standalone notebook runs alone, gives nothing away, and is graded like any other."""

import json
import re
import subprocess
import sys
from base64 import b64decode
from io import BytesIO
from zipfile import ZipFile

import nbformat
import pytest
from nbformat import v4

from coursekit.commands.init import init_course
from coursekit.notebook.cells import read_cells
from coursekit.notebook.standalone import as_released, with_colab_title
from lms_files import run
from outlierlab.outline import digest
from tiny import NAME, RIGHT, ROOT, SECRET, Tiny, index_of, own

NAMES = sorted(path.name for path in (ROOT / "source").glob("[!.]*"))


def standalone(course, *modules):
    run(course, "handout", "alone.zip", "--standalone", *modules)
    with ZipFile(course.root / "alone.zip") as archive:
        return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}


def setup_of(content):
    return next(
        cell for cell in nbformat.reads(content.decode(), 4).cells if cell.cell_type == "code"
    )


def carried(content):
    packed = re.search(r'_set_up\("(.*)"\)', setup_of(content).source)[1]
    with ZipFile(BytesIO(b64decode(packed))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    init_course(root)
    return standalone(Tiny(root))


def test_each_module_has_two_valid_notebooks_whose_links_work(real):
    notebooks = {f"{name}{ending}" for name in NAMES for ending in (".ipynb", "_lesson.ipynb")}
    notebooks.add("field_guide_lesson.ipynb")
    assert real.keys() == {*notebooks, "README.md", "data_credits.md"}
    for name in notebooks:
        notebook = nbformat.reads(real[name].decode(), 4)
        nbformat.validate(notebook)
        assert setup_of(real[name]).metadata.jupyter.source_hidden
        text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        assert set(re.findall(r"\]\((?!https?:)(?:\./)?([^#)]+)", text)) <= real.keys()


@pytest.mark.parametrize("name", NAMES)
def test_each_carries_just_its_data_and_none_of_the_grader(real, name):
    for content in real[f"{name}.ipynb"], real[f"{name}_lesson.ipynb"]:
        code = "\n".join(cell.source for cell in read_cells(name, content) if cell.kind == "code")
        files = carried(content)
        data = {path.removeprefix("outlierlab/data/") for path in files if "/data/" in path}
        loaded = re.findall(r'load\("(\w+)"\)', code)
        assert data == {"README.md", *(f"{each}.csv" for each in loaded)}
        assert "outlierlab/checks.py" in files and "outlierlab/warm.py" not in files
        assert "BEGIN" not in code


@pytest.mark.parametrize("name", NAMES)
def test_colab_shows_the_first_comment_of_each_folded_cell(real, name):
    for content in real[f"{name}.ipynb"], real[f"{name}_lesson.ipynb"]:
        cells = nbformat.reads(content.decode(), 4).cells
        folded = [cell for cell in cells if cell.metadata.get("jupyter", {}).get("source_hidden")]
        assert len(folded) > 1
        for cell in folded:
            assert cell.metadata.cellView == "form" and re.match(r"# @title +\w", cell.source)


@pytest.mark.parametrize("name", NAMES)
def test_the_grader_reads_each_assignment_as_it_was_released(real, name):
    released = nbformat.read(ROOT / "release" / name / f"{name}.ipynb", 4)
    read = read_cells(name, real[f"{name}.ipynb"])
    assert [cell.source for cell in read] == [cell.source for cell in released.cells]


@pytest.mark.parametrize("name", NAMES)
def test_the_list_before_handing_in_knows_each_titled_test(real, name):
    cells = nbformat.reads(real[f"{name}.ipynb"].decode(), 4).cells
    code = [cell for cell in cells if cell.cell_type == "code"]
    roles = [(cell, cell.metadata.get("nbgrader", {})) for cell in code]
    tests = [cell for cell, role in roles if role.get("grade") and not role.get("solution")]
    assert tests and all(digest(test.source) in code[-1].source for test in tests)


def test_a_title_that_an_author_wrote_stays():
    source = "# @title Their own\nx = 1"
    assert with_colab_title(source) == source == as_released(source)


@pytest.fixture
def small(tiny):
    (tiny.root / "notebooks").mkdir()
    (tiny.root / "notebooks/plot.png").write_bytes(b"\x89PNG")
    lesson = v4.new_notebook(cells=[own("![A plot](plot.png)", "markdown")])
    nbformat.write(lesson, tiny.root / f"notebooks/{NAME}.ipynb")
    return standalone(tiny)


def answered(content):
    notebook = nbformat.reads(content.decode(), 4)
    for name, source in RIGHT.items():
        notebook.cells[index_of(notebook, name)].source = source
    return notebook


def test_it_runs_on_its_own_library_and_files(small, tmp_path):
    cells = answered(small[f"{NAME}.ipynb"]).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    folder = tmp_path / "empty"
    folder.mkdir()
    (folder / "all.py").write_text(
        "\n".join([*code, "import outlierlab; print(outlierlab.__file__)"])
    )
    printed = subprocess.check_output([sys.executable, "all.py"], cwd=folder, text=True)
    assert "✓" in printed and "outlierlab-" in printed and str(ROOT) not in printed
    assert SECRET not in "".join(code) + str(carried(small[f"{NAME}.ipynb"]))
    assert b"](data:image/png;base64," in small[f"{NAME}_lesson.ipynb"]


def test_it_is_graded_as_the_released_notebook_is(small, tiny, grade):
    notebook = answered(small[f"{NAME}.ipynb"])
    assert re.match(
        "# @title +The median", notebook.cells[index_of(notebook, "test_centre")].source
    )
    ours, usual = grade(notebook), grade(tiny.answered())
    assert ours.scores == usual.scores and sum(filter(None, ours.scores[NAME].values())) == 10
    assert not ours.record.repairs and "_set_up" not in ours.notebooks[NAME]

    notebook.cells[1].source += "\nmine = 1"
    assert read_cells(NAME, json.dumps(notebook).encode())[1].source == "mine = 1"
