"""nbgrader's settings hold, and neither the grader's faults nor an odd path cost a mark."""

import shutil
import stat

import pytest

from coursekit.commands import grade
from graded_class import enrol, enter, standing, typed
from tiny import NAME, WRONG, Tiny

HOOKS = """
def note(when):
    def hook(assignment, student, notebooks):
        with open("calls.txt", "a") as calls:
            print(when, assignment, student, len(notebooks), file=calls)
    return hook

c.Autograde.pre_convert_hook = note("pre")
c.Autograde.post_convert_hook = note("post")
c.GenerateFeedback.post_convert_hook = note("page")
"""


def test_hooks_create_student_and_groupshared_are_honoured(tiny):
    tiny.configure(HOOKS)
    tiny.configure("c.Autograde.create_student = False\nc.CourseDirectory.groupshared = True")
    enrol(tiny, "a")
    for student in "ab":
        tiny.submit(student, tiny.answered())
    assert "b, tiny: not in the gradebook" in tiny.run("grade", status=1, umask=0o022)
    assert tiny.scores() == {"a": 10, "b": None}
    assert (tiny.root / "calls.txt").read_text() == "pre tiny a 1\npost tiny a 1\n"
    folder = tiny.course.autograded(NAME, "a")
    for path in folder, folder / "tiny.ipynb", tiny.root / "gradebook.db":
        assert path.stat().st_mode & stat.S_IWGRP
    assert folder.stat().st_mode & stat.S_ISGID
    typed(tiny, "feedback")
    assert "page tiny a 1" in (tiny.root / "calls.txt").read_text()


def test_part_of_an_assignment_is_refused(tiny):
    shutil.copy(tiny.source, tiny.source.with_name("second.ipynb"))
    tiny.submit("a", tiny.answered())
    output = tiny.run("autograde", NAME, "--notebook", NAME, program="nbgrader", status=1)
    assert "picks only part of tiny" in output


def test_a_fault_of_the_grader_s_is_logged_and_takes_no_mark_from_unchanged_work(tiny, monkeypatch):
    course = tiny.course
    for student in "ab":
        tiny.submit(student, tiny.answered())
    tiny.run("grade")
    tiny.submit("b", tiny.answered(WRONG))
    real = grade.grade_submission

    def faulty(job):
        if b"np.ptp" not in job.files["tiny.ipynb"]:  # only the reference has it
            raise KeyError("a bug")
        return real(job)

    monkeypatch.setattr(grade, "grade_submission", faulty)
    summary = grade.grade_class(course, [NAME], course.settings, force=True)
    assert tiny.scores() == {"a": 10, "b": None}
    assert "earlier result is kept" in summary.ungraded[NAME, "a"]
    assert (tiny.root / "grader.log").read_text().count("in faulty") == 2


@pytest.mark.parametrize("name", ["why? this", "100%25"])
def test_the_gradebook_stays_inside_a_folder_with_an_odd_name(tiny, tmp_path, name):
    moved = Tiny(tiny.root.rename(tmp_path / name))
    enter(moved, "a")
    assert "Added to nbgrader_config.py" in typed(moved, "excuse", NAME, "a")
    assert "Added" not in typed(moved, "excuse", NAME, "a", "--clear")
    assert "a (None, None)" in moved.run("db", "student", "list", program="nbgrader")
    assert standing(moved) == (10, "awaiting")
    assert list(tmp_path.iterdir()) == [moved.root]


def test_a_gradebook_that_a_question_mark_misplaced_is_not_passed_over(tiny, tmp_path):
    moved = Tiny(tiny.root.rename(tmp_path / "why?"))
    (moved.root / "gradebook.db").rename(tmp_path / "why")
    assert f"has put a gradebook at {tmp_path / 'why'}." in typed(moved, "term", status=1)
