"""A class folder made by release 0.1.0 works as it is.

formats/class-1.tar.xz is such a folder, with three simulated students collected from Canvas
downloads, graded, and partly marked by hand. Only its pictures and the lessons' stored outputs
were taken out. formats/class-1.json holds the marks that 0.1.0 read from it. Never remake either.

class-2 is the same for a later folder, cut down to the first forms of the contest and the audit.
"""

import json
import shutil
from zipfile import ZipFile

import pytest

from coursekit.gradebook.reader import read_marks
from lms_files import canvas_name, zipped
from tiny import ROOT, Tiny

MARKS = json.loads((ROOT / "tests/formats/class-1.json").read_text())


@pytest.fixture
def old(tmp_path):
    shutil.unpack_archive(ROOT / "tests/formats/class-1.tar.xz", tmp_path)
    return Tiny(tmp_path / "class")


def marks_in(old, names=MARKS):
    return {
        name: {mark.student: [mark.score, mark.state] for mark in read_marks(old.course, name)}
        for name in names
    }


def test_its_marks_are_current_and_reach_every_output(old):
    assert marks_in(old) == MARKS
    assert "0 graded, 21 unchanged" in old.run("grade")
    for command in "feedback", "report", "export":
        old.run(command)
    assert "Name the cause." in (old.root / "marks.csv").read_text(encoding="utf-8-sig")
    assert (
        "Name the cause." in (old.root / "feedback/onesimulated-11/02_mad/02_mad.html").read_text()
    )
    assert "Simulated Three" in (old.root / "report.html").read_text()
    assert marks_in(old) == MARKS


def test_its_own_notebooks_give_the_same_marks_on_a_regrade(old):
    old.run("release")
    assert "21 graded" in old.run("grade", "--force")
    assert marks_in(old) == MARKS


def test_an_earlier_contest_and_audit_give_the_same_marks_with_today_s_library(tmp_path):
    shutil.unpack_archive(ROOT / "tests/formats/class-2.tar.xz", tmp_path)
    old, marks = (
        Tiny(tmp_path / "class"),
        json.loads((ROOT / "tests/formats/class-2.json").read_text()),
    )
    assert marks_in(old, marks) == marks
    assert "8 graded" in old.run("grade", "--force")
    assert marks_in(old, marks) == marks


def test_it_takes_new_work_from_a_known_student(old, tmp_path):
    solved = (old.root / "source/02_mad/02_mad.ipynb").read_text()
    name = canvas_name("Three, Simulated", 13, 8, "02_mad.ipynb")
    zipped(tmp_path / "more.zip", {name: solved})
    old.run("collect", "02_mad", tmp_path / "more.zip")
    assert "1 graded, 20 unchanged" in old.run("grade")
    # The 3 points that were given by hand belong to the earlier answer, until they are accepted.
    assert marks_in(old)["02_mad"]["threesimulated-13"] == [35, "awaiting"]
    assert "38 of 40" in old.run("accept", "02_mad", "Simulated Three")


def test_it_can_still_be_proved_and_handed_out(old):
    assert "Every answer got its due" in old.run("check", "02_mad")
    old.run("handout", "class.zip")
    with ZipFile(old.root / "class.zip") as archive:
        assert "outliers/release/07_fraud/07_fraud.ipynb" in archive.namelist()
