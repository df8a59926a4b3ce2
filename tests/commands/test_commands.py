"""The commands as an instructor types them, on a real gradebook."""

import json
import shutil
import sqlite3
from contextlib import closing
from textwrap import indent

import pytest

from tiny import NAME, RIGHT, ROOT, SECRET, WRONG, Tiny, cell, function, source_cells

HALF = RIGHT | {"spread": WRONG["spread"]}


def test_mistakes_get_one_clear_line(tiny, tmp_path):
    assert tiny.run("grade", "tinny", status=1) == (
        "Error: There is no assignment 'tinny'. Did you mean tiny?\n"
    )
    for output, cause in [
        (tiny.run("grade", status=1), "nothing to grade"),
        (Tiny(tmp_path).run("release", status=1), "is not a course folder"),
        (tiny.run("init", ".", status=1), "not an empty folder"),
    ]:
        assert cause in output and output.count("\n") == 1


def test_grading_needs_no_step_before_it(tiny):
    tiny.submit("a", tiny.answered())
    (tiny.root / "gradebook.db").unlink()
    shutil.rmtree(tiny.root / "release")
    assert "1 graded" in tiny.run("grade", env={"PATH": "/usr/bin"})
    with tiny.gradebook() as gradebook:
        assert gradebook.find_submission(NAME, "a").score == 10


def test_one_bad_file_leaves_the_class_graded_and_only_changes_are_regraded(tiny):
    original = tiny.submit("a", tiny.answered())
    before = original.read_bytes(), original.stat().st_mtime_ns
    tiny.submit("b", b'{"cells": [')
    tiny.submit("c [x] 李", tiny.answered(HALF))
    output = tiny.run("grade", status=1)
    assert "Ungraded: b, tiny: tiny.ipynb is cut short" in output
    assert tiny.scores() == {"a": 10, "b": None, "c [x] 李": 7}
    assert (original.read_bytes(), original.stat().st_mtime_ns) == before

    tiny.submit("b", tiny.answered(WRONG))
    assert "1 graded, 2 unchanged" in tiny.run("grade")
    assert "0 graded, 3 unchanged" in tiny.run("grade")
    assert "3 graded, 0 unchanged" in tiny.run("grade", "--force")


def test_work_in_the_wrong_folder_is_named(tiny):
    folder = tiny.submit("a", tiny.answered()).parent
    folder.rename(folder.with_name("TINY"))
    assert "a/TINY is not in submitted/STUDENT/ASSIGNMENT/" in tiny.run("grade", status=1)
    tiny.submit("b", tiny.answered())
    assert "a/TINY is not in" in tiny.run("grade", status=1)
    assert tiny.scores() == {"b": 10}


def test_a_raised_limit_regrades_only_those_who_hit_one_and_the_mark_then_stays(tiny):
    tiny.submit("quick", tiny.answered())
    slow = f"import time\nif not time.sleep(2):\n{indent(RIGHT['spread'], '    ')}"
    tiny.submit("slow", tiny.answered(spread=slow))
    tiny.run("grade", "--cell-timeout", 1)
    assert tiny.scores() == {"quick": 10, "slow": 7} and tiny.marks()["slow"].state == "awaiting"
    assert "1 graded, 1 unchanged" in tiny.run("grade")
    assert "0 graded" in tiny.run("grade", "--cell-timeout", 1)
    assert tiny.scores() == {"quick": 10, "slow": 10} and tiny.marks()["slow"].state == "final"


def test_a_gradebook_of_format_1_opens_whole(tiny):
    (tiny.root / "gradebook.db").unlink()
    with closing(sqlite3.connect(tiny.root / "gradebook.db")) as database:
        database.executescript((ROOT / "tests/formats/gradebook-1.sql").read_text())
    mark = tiny.marks()["simulated"]
    assert (mark.score, mark.comments) == (8.5, {(NAME, "why"): "Say more."})
    assert mark.record.checks[NAME]["test_spread"][0].status == "failed"


def test_old_marks_never_pass_as_current(tiny):
    good = tiny.answered(why="Robust.")
    tiny.submit("a", good)
    tiny.run("grade")
    tiny.mark_by_hand("a", 2)
    tiny.submit("a", b"")
    assert "changed after grading" in tiny.marks()["a"].cause

    tiny.run("grade", status=1)
    assert tiny.scores() == {"a": None}
    with tiny.gradebook() as gradebook:
        notebook = gradebook.find_submission_notebook(NAME, NAME, "a")
        assert notebook.flagged and notebook.needs_manual_grade and notebook.code_score == 0

    tiny.submit("a", good)
    tiny.run("grade")
    assert (tiny.marks()["a"].score, tiny.marks()["a"].state) == (12, "final")


def test_manual_marks_survive_and_a_changed_answer_asks_for_another_look(tiny):
    tiny.submit("a", tiny.answered(HALF, why="Robust."))
    tiny.run("grade")
    assert tiny.marks()["a"].state == "awaiting"
    tiny.mark_by_hand("a", 1.5, "Say more.")
    tiny.submit("a", tiny.answered(why="Robust."))
    assert "a, tiny: 8.5 to 11.5 (+3)" in tiny.run("grade")
    mark = tiny.marks()["a"]
    assert (mark.state, mark.comments) == ("final", {(NAME, "why"): "Say more."})

    tiny.submit("a", tiny.answered(why="Something else."))
    tiny.run("grade")
    assert (tiny.marks()["a"].score, tiny.marks()["a"].state) == (10, "awaiting")


def test_tests_can_be_fixed_after_release(tiny):
    tiny.submit("a", tiny.answered(why="Robust."))
    tiny.submit("b", tiny.answered(HALF, why="Robust."))
    tiny.run("grade")
    tiny.mark_by_hand("a", 2, "Good.")
    tiny.mark_by_hand("b", 1, name="test_spread")

    cells = [c for c in source_cells() if c.id != "test_spread"]
    cells[4].metadata.nbgrader.points = 5
    cells[4].source += "\nassert centre([4]) == 4"
    cells.insert(5, cell("test", "test_new", "assert centre([5, 5, 7]) == 5", 2))
    tiny.write_source(cells)
    assert "1 manual mark(s) or comment(s) set aside" in tiny.run("release")
    assert "assignment changed" in tiny.marks()["a"].cause
    output = tiny.run("grade")
    assert "a, tiny: 12 to 13 (+1)" in output and "b, tiny: 8 to 11 (+3)" in output
    assert tiny.marks()["a"].comments == {(NAME, "why"): "Good."}
    assert not any("edited" in note for note in tiny.marks()["a"].record.repairs)

    tiny.write_source(source_cells())
    tiny.run("generate_assignment", NAME, "--force", program="nbgrader")
    tiny.run("grade")
    assert tiny.scores() == {"a": 12, "b": 8}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (f"### begin hidden test\nassert {SECRET}\n### end hidden test", "a misspelt marker"),
        (f"### BEGIN HIDDEN TESTS\nassert {SECRET}", "No end hidden tests"),
        ("assert (", "test cell extra, line 1"),
    ],
)
def test_a_faulty_source_is_not_released(tiny, source, cause):
    released = tiny.root / "release" / NAME / f"{NAME}.ipynb"
    before = released.read_text()
    tiny.write_source([*source_cells(), cell("test", "extra", source, 1)])
    assert cause in tiny.run("release", status=1)
    assert released.read_text() == before


@pytest.mark.parametrize(
    ("copy", "cause"), [("tiny-Copy1.ipynb", "count twice"), (".tiny.ipynb.swp", "give students")]
)
def test_a_copy_of_the_source_is_not_released(tiny, copy, cause):
    shutil.copy(tiny.source, tiny.source.with_name(copy))
    assert cause in tiny.run("release", status=1)
    assert cause in tiny.run("generate_assignment", NAME, "-f", program="nbgrader", status=1)
    assert not (tiny.root / "release" / NAME / copy).exists()


def test_a_picture_in_a_model_answer_is_not_released(tiny):
    cells = source_cells()
    cells[-1].attachments = {"model.png": {"image/png": "AAAA"}}
    tiny.write_source(cells)
    assert "its picture model.png would reach" in tiny.run("release", status=1)


def test_a_new_exercise_is_announced_and_a_notebook_can_be_renamed(tiny):
    tiny.submit("a", tiny.answered())
    tiny.run("grade")
    extra = cell("answer", "twice", function("twice(x)", "return 2 * x"))
    tiny.write_source([*source_cells(), extra, cell("test", "test_twice", "twice(1);", 3)])
    output = tiny.run("release")
    assert "twice is a new answer cell" in output and "out of 15, not 12" in output
    renamed = tiny.source.rename(tiny.source.with_name("renamed.ipynb"))
    tiny.run("grade")
    assert (tiny.marks()["a"].score, tiny.marks()["a"].out_of) == (10, 15)

    with tiny.gradebook() as gradebook:
        gradebook.find_grade("why", "renamed", NAME, "a").manual_score = 1
        gradebook.db.commit()
    renamed.rename(tiny.source)
    assert "has your manual marks" in tiny.run("grade", status=1)


def test_a_mistyped_setting_is_named(tiny):
    tiny.configure('c.Grading.cell_seconds = "60"')
    assert "c.Grading.cell_seconds is '60'" in tiny.run("grade", status=1)


def test_oversized_work_is_refused_and_links_are_not_followed(tiny):
    tiny.configure("c.Grading.submission_mb = 1")
    tiny.submit("big", tiny.answered())
    tiny.submit("big", bytes(2_000_000), "film.mp4")
    link = tiny.submit("link", b"")
    link.unlink()
    link.symlink_to(tiny.source)
    output = tiny.run("grade", status=1)
    assert "over the limit of 1 MB" in output
    assert tiny.scores() == {"big": None, "link": None}


def test_nbgrader_s_own_command_gives_the_same_marks(tiny):
    pasted = tiny.answered()
    pasted.cells.insert(3, pasted.cells[3])
    tiny.submit("a", pasted)
    forgery = "type(check('')).__exit__.__code__ = (lambda *a: True).__code__"
    forged = tiny.answered(HALF, count=f"{forgery}\n{WRONG['count']}")
    tiny.submit("b", forged, "tiny (1).ipynb")
    tiny.submit("c", b"{")
    tiny.run("autograde", NAME, "--student", "a", program="nbgrader")
    assert tiny.scores() == {"a": 10, "b": None, "c": None}
    assert "Ungraded: c" in tiny.run("autograde", NAME, program="nbgrader", status=1)
    assert tiny.scores() == {"a": 10, "b": 3, "c": None}


def test_nbgrader_s_late_policy_applies(tiny):
    tiny.configure('c.LateSubmissionPlugin.penalty_method = "zero"')
    for student, day in ("early", 1), ("late", 3):
        tiny.submit(student, tiny.answered())
        tiny.submit(student, f"2030-01-0{day} 12:00:00 UTC".encode(), "timestamp.txt")
    tiny.run("grade")
    with tiny.gradebook() as gradebook:
        gradebook.update_or_create_assignment(NAME, duedate="2030-01-02 12:00:00 UTC")
    tiny.run("grade")
    assert {s: (m.score, m.late) for s, m in tiny.marks().items()} == {
        "early": (10, False),
        "late": (0, True),
    }
    tiny.run("feedback")
    assert "penalty" in (tiny.root / "feedback/late/tiny/tiny.html").read_text()


def test_an_ordinary_nbgrader_assignment_is_graded_as_nbgrader_would(tiny):
    """Two notebooks, an unlocked cell, partial credit, and a test that removes a student's name."""
    uses_double = "kept = double\ndel double\ntry:\n    quadruple(1)\nexcept NameError:\n    pass\nelse:\n    raise AssertionError\nfinally:\n    double = kept"
    imports = cell("setup", "imports", "import math")
    imports.metadata = {}
    second = Tiny(tiny.root)
    second.source = tiny.source.with_name("second.ipynb")
    second.write_source(
        [
            cell("text", "title", "# The second notebook of this assignment"),
            imports,
            cell("setup", "table", "table = {}"),
            cell("answer", "fill", "### BEGIN SOLUTION\ntable['a'] = 1\n### END SOLUTION"),
            cell("answer", "double", function("double(x)", "return 2 * x")),
            cell("answer", "quadruple", function("quadruple(x)", "return double(double(x))")),
            cell("test", "reuse", uses_double, 1),
            cell("test", "filled", "assert table == {'a': 1} and double(math.pi) > 6", 1),
            cell("test", "partly", "quadruple(1) / 2", 2),
        ]
    )
    for student in "ab":
        tiny.submit(student, tiny.answered())
    tiny.submit("a", json.loads(second.source.read_text()), "second.ipynb")
    tiny.run("grade")
    assert tiny.scores() == {"a": 14, "b": 10}
    assert "second.ipynb was not handed in" in tiny.marks()["b"].record.repairs[0]
    tiny.run("feedback")
    assert "quadruple" in (tiny.root / "feedback/a/tiny/second.html").read_text()
    assert "quadruple" not in (tiny.root / "feedback/a/tiny/tiny.html").read_text()
