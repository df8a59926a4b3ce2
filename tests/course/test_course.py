"""The real course: its notebooks, its release, and its marks beside plain nbgrader's."""

import json
import os
import re
import shutil
from dataclasses import replace

import nbformat
import pytest

from coursekit.authoring.simulate import simulate_class
from coursekit.commands.init import init_course
from coursekit.core.course import Course
from coursekit.gradebook.reader import read_marks
from coursekit.grading.job import Job
from coursekit.grading.submission import grade_submission
from coursekit.notebook.blueprint import load_assignment
from tiny import BIN, ROOT, Tiny

COURSE = Course.open(ROOT)
NAMES = COURSE.assignments()
every_module = pytest.mark.parametrize("name", NAMES)


def blueprint_of(name):
    return load_assignment(COURSE, name).notebooks[0]


def prose(path):
    if path.suffix == ".md":
        return re.sub(r"```.*?```", "", path.read_text(), flags=re.DOTALL)
    cells = nbformat.read(path, as_version=4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def test_the_course_is_complete():
    notebooks = [path.stem for path in sorted((ROOT / "notebooks").glob("*.ipynb"))]
    assert notebooks == [*NAMES, "field_guide"]
    slots = [slot for name in NAMES for slot in blueprint_of(name).slots]
    kinds = [slot.title.split()[0] for slot in slots if slot.is_answer]
    # The three modules that end on a detector of one's own also ask what was tried.
    assert len(NAMES) + 3 == kinds.count("Written") >= 8
    assert kinds.count("Exercise") >= 40 and kinds.count("Knowledge") >= 10
    assert all(slot.revisit for slot in slots if slot.is_answer)


@every_module
def test_headings_state_the_true_points(name):
    slots = blueprint_of(name).slots
    stated = re.findall(
        r"^## (.+) \((\d+) points?\)", prose(COURSE.source(name) / f"{name}.ipynb"), re.M
    )
    for title, points in stated:
        assert sum(slot.points or 0 for slot in slots if slot.title == title) == int(points)
    assert f"{sum(int(points) for _, points in stated)} points" in slots[0].released


@every_module
def test_edge_cases_hold_few_of_the_points(name):
    tests = [slot for slot in blueprint_of(name).slots if slot.test]
    edges = [slot for slot in tests if slot.released.startswith("# Judges edge cases: ")]
    assert sum(slot.points for slot in edges) <= 0.15 * sum(slot.points for slot in tests)


@every_module
def test_the_release_is_current_and_keeps_its_secrets(name):
    assert [path.name for path in COURSE.release(name).glob("[!.]*")] == [f"{name}.ipynb"]
    released = nbformat.read(COURSE.release(name) / f"{name}.ipynb", as_version=4)
    blueprint = blueprint_of(name)
    assert released == blueprint.released, "run `course release`"
    text = "\n".join(cell.source for cell in released.cells)
    assert not re.search("SOLUTION|HIDDEN|Rubric|Model answer|explain=", text)
    for slot in blueprint.slots:
        secret = slot.test.hidden if slot.test else slot.solution if slot.is_answer else ""
        if slot.test:
            assert slot.released.startswith("# Judges ")
            assert released.cells[blueprint.slots.index(slot)].metadata.jupyter.source_hidden
        assert not secret or secret.strip() not in text
        if slot.test and slot.title.startswith("Knowledge"):
            assert not re.search("expect|assert|==", slot.released)


@every_module
def test_the_reference_earns_everything_and_the_release_nothing(name):
    job = Job(load_assignment(COURSE, name), {}, COURSE.settings, COURSE.folders)
    worth = {slot.name: slot.points for slot in blueprint_of(name).slots if slot.test}
    solved, blank = (
        grade_submission(replace(job, files={"a.ipynb": (folder / f"{name}.ipynb").read_bytes()}))
        for folder in (COURSE.source(name), COURSE.release(name))
    )
    assert {cell: solved.scores[name][cell] for cell in worth} == worth
    assert set(blank.scores[name].values()) == {0}
    assert {checks[0].status for checks in blank.record.checks[name].values()} == {"not attempted"}


@every_module
def test_another_module_s_notebook_is_ungraded(name):
    job = Job(load_assignment(COURSE, name), {}, COURSE.settings, COURSE.folders)
    for other in set(NAMES) - {name}:
        notebook = json.loads((COURSE.source(other) / f"{other}.ipynb").read_text())
        bare = {"cells": [cell | {"metadata": {}, "id": ""} for cell in notebook["cells"]]}
        for version in notebook, bare:
            files = {f"{name}.ipynb": json.dumps(version).encode()}
            assert (
                "is not the notebook" in grade_submission(replace(job, files=files)).record.ungraded
            )


@every_module
def test_a_lesson_reads_well_without_running(name):
    path = ROOT / "notebooks" / f"{name}.ipynb"
    code = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert not [out for out in outputs if out.output_type == "error" or out.get("name") == "stderr"]
    kinds = [kind for output in outputs for kind in output.get("data", {})]
    assert kinds.count("image/png") >= 5 and not any("widget" in kind for kind in kinds)
    for part in "**Predict.**", "**Self-test.**", "## Take-aways", "## Next":
        assert part in prose(path)


def test_every_link_leads_somewhere():
    patterns = "*.md", "docs/*.md", "data/*.md", "notebooks/*.ipynb", "release/*/*.ipynb"
    for path in (path for pattern in patterns for path in ROOT.glob(pattern)):
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(path)):
            target = path.parent / file if file else path
            assert target.exists(), f"{path.name}: {file}"
            if anchor:
                headings = re.findall(r"^#+ (.+)", prose(target), re.MULTILINE)
                anchors = [heading.replace(" ", "-").lower() for heading in headings]
                assert anchor.lower() in anchors, f"{path.name}: {anchor}"


def test_plain_nbgrader_gives_the_same_marks(tmp_path):
    ours, plain = Tiny(tmp_path / "ours"), Tiny(tmp_path / "plain")
    init_course(ours.root)
    simulate_class(ours.course, NAMES, 5, seed=1)
    for student in "134":  # the two left get about 85% and 50% right
        shutil.rmtree(ours.root / "submitted" / f"simulated-0{student}")
    shutil.copytree(ours.root, plain.root, ignore=shutil.ignore_patterns("nbgrader_config.*"))
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    plain.run("generate_assignment", "*", "--force", program="nbgrader", env=environment)
    plain.run("autograde", "*", program="nbgrader", env=environment)

    def marks(folder):
        with folder.gradebook() as gradebook:
            return {
                (assignment.name, submission.student_id, grade.name): grade.auto_score
                for assignment in gradebook.assignments
                for submission in assignment.submissions
                for grade in submission.notebooks[0].grades
            }

    ours.run("grade")
    expected = marks(plain)
    assert marks(ours) == expected and len(set(expected.values())) > 2
    assert not any(mark.record.repairs for name in NAMES for mark in read_marks(ours.course, name))

    # That gradebook is now one that an instructor brings along from plain nbgrader.
    assert f"{2 * len(NAMES)} graded" in plain.run("grade")
    assert marks(plain) == expected


def test_the_demo_never_touches_a_real_class(tiny):
    work = tiny.submit("real", tiny.answered())
    for folder in ".", "submitted/new":
        assert tiny.run("demo", folder, status=1).count("\n") == 1

    (settings := tiny.root / "jupyter").mkdir()
    (settings / "nbgrader_config.py").write_text(
        f"c.CourseDirectory.db_url = 'sqlite:///{tiny.root}/gradebook.db'\n"
        f"c.CourseDirectory.submitted_directory = '{tiny.root}/submitted'\n"
    )
    before = (tiny.root / "gradebook.db").read_bytes()
    output = tiny.run(
        "demo", "--students", 2, env=os.environ | {"JUPYTER_CONFIG_DIR": str(settings)}
    )
    assert f"{2 * len(NAMES)} graded" in output and "feedback" in output and "report.html" in output
    assert (tiny.root / "gradebook.db").read_bytes() == before
    assert [path.name for path in (tiny.root / "submitted").iterdir()] == ["real"]
    assert not (tiny.root / "demo" / "autograded" / "simulated-example").exists()

    shutil.copytree(work.parents[1], tiny.root / "demo" / "submitted" / "real")
    assert "is not simulated" in tiny.run("demo", status=1)
