"""Collecting Canvas's downloads."""

import json

import pytest

from lms_files import (
    canvas_name,
    canvas_sheet,
    tree,
    unpacked,
    work,
    zipped,
)
from tiny import RIGHT, WRONG


@pytest.mark.parametrize("pack", [zipped, unpacked])
@pytest.mark.parametrize("wrapper", ["", "Downloads/submissions/"])
def test_canvas_keeps_names_ids_and_lateness(tiny, collect, tmp_path, pack, wrapper):
    files = {
        canvas_name("Kim, Alex", 11, 901): "one",
        canvas_name("Kim, Alex", 12, 902, "my_1_2_work.ipynb", late=True): "two",
        canvas_name("王, 芳", 13, 903): "three",
        canvas_name("शर्मा, प्रिया", 14, 904, "tiny.ipynb.json"): "four",
        ".DS_Store": "",
        "__MACOSX/._x": "",
    }
    collect(pack(tmp_path / "d", {wrapper + name: text for name, text in files.items()}))
    assert work(tiny) == {
        "kimalex-11": "one",
        "kimalex-12": "two",
        "王芳-13": "three",
        "शर्माप्रिया-14": "four",
    }
    marks = tiny.marks().values()
    assert [mark.lms_id for mark in marks if mark.late] == ["12"]
    assert not list(tiny.root.glob("submitted/*/*/timestamp.txt"))


def test_canvas_student_is_one_student_whatever_their_name(tiny, collect):
    collect({canvas_name("Roe, Jo", 11, 901): "one"}, sheet=canvas_sheet([("Roe, Jo", 11, "")]))
    collect({canvas_name("Poe, Jo", 11, 950): "two"}, "next")
    assert (work(tiny), work(tiny, "next")) == ({"roejo-11": "one"}, {"roejo-11": "two"})
    assert tiny.marks()["roejo-11"].name == "Jo Roe"


def test_canvas_sheet_finds_a_student_of_the_exchange(tiny, collect):
    tiny.submit("login11", b"by the exchange")
    collect({canvas_name("Roe", 11, 9): "two"}, "next", sheet=canvas_sheet([("Roe", 11, "")]))
    assert work(tiny, "next") == {"login11": "two"}


def test_newest_upload_counts_and_the_rest_are_kept(tiny, collect):
    files = {
        canvas_name("Roe", 11, 99): "old",
        canvas_name("Roe", 11, 100, "tiny-1.ipynb", late=True): "new",
        canvas_name("Roe", 11, 101, "data-1.csv", late=True): "1",
        canvas_name("Roe", 11, 102, "data-2.csv", late=True): "2",
    }
    collect(files)
    collect(files)
    assert tree(tiny.root / "submitted/roe-11/tiny").keys() == {
        "tiny.ipynb",
        "data-1.csv",
        "data-2.csv",
        "late.txt",
        "earlier/roe_11_99_tiny.ipynb",
        "upload_order.txt",
    }
    assert work(tiny) == {"roe-11": "new"}


def test_newest_upload_is_graded_unless_it_is_a_blank_copy(tiny, collect):
    right, wrong, blank = (json.dumps(tiny.answered(a)) for a in (RIGHT, WRONG, {}))
    files = {canvas_name("Roe", 11, 1): right, canvas_name("Roe", 11, 2, "tiny (1).ipynb"): blank}
    files[canvas_name("Poe", 12, 3, "hw.ipynb")] = right
    files[canvas_name("Poe", 12, 4, "hw-1.ipynb")] = wrong
    collect(files)
    tiny.run("grade")
    assert tiny.scores() == {"roe-11": 10, "poe-12": 0}


def test_another_assignment_s_notebook_replaces_no_work(tiny, collect):
    collect({canvas_name("Roe", 11, 1): "good"})
    assert "another assignment" in collect({canvas_name("Roe", 11, 2, "next.ipynb"): ""}, status=1)
    assert work(tiny) == {"roe-11": "good"}


def test_a_notebook_by_email_joins_the_student_who_uploaded_a_pdf(tiny, collect):
    collect({canvas_name("Roe", 11, 1, "tiny.pdf"): ""}, status=1)
    collect({"roe-11.ipynb": "mailed"})
    collect({canvas_name("Roe", 11, 2, "next.ipynb"): "later"}, "next")
    assert (work(tiny), work(tiny, "next")) == ({"roe-11": "mailed"}, {"roe-11": "later"})


def test_what_cannot_be_placed_is_listed(tiny, collect):
    files = {canvas_name("Roe", 11, 901): "one", "poe_12_text.html": "", "notes.txt": ""}
    output = collect(files | {canvas_name("Doe", 13, 903, "tiny.pdf"): ""}, status=1)
    assert work(tiny) == {"roe-11": "one"}
    for text in (
        "poe (12), id poe-12: text.html",
        "doe (13), id doe-13: tiny.pdf",
        "No notebook",
        "notes.txt",
    ):
        assert text in output


def test_names_that_only_look_like_canvas_merge_nobody(tiny, collect):
    output = collect({"ana_2024_1_hw.ipynb": "a", "bo_2024_1_hw.ipynb": "b"}, status=1)
    assert "several names" in output
    collect({"ana/lab_1_2_final.ipynb": "a", "bo/lab_1_2_final.ipynb": "b"})
    assert work(tiny) == {"ana": "a", "bo": "b"}


def test_anonymous_canvas_work_is_known_again_by_its_upload(tiny, collect):
    collect({"anon_aB3xy_901_tiny.ipynb": "one", "LATE_anon_Ab3xy_902_tiny.ipynb": "two"})
    collect({canvas_name("Roe", 11, 901): "one", canvas_name("Poe", 12, 902, late=True): "two"})
    assert work(tiny) == {"roe-11": "one", "poe-12": "two"}
    assert "1 unchanged" in collect({"anon_aB3xy_901_tiny.ipynb": "one"})
    assert {s: m.lms_id for s, m in tiny.marks().items()} == {"roe-11": "11", "poe-12": "12"}


def test_newer_upload_under_another_name_is_graded(tiny, collect):
    right, wrong = (json.dumps(tiny.answered(answers)) for answers in (RIGHT, WRONG))
    files = {
        canvas_name("Roe", 11, 907): wrong,
        canvas_name("Roe", 11, 950, "tiny_fixed.ipynb"): right,
    }
    files |= {
        canvas_name("Poe", 12, 951): right,
        canvas_name("Poe", 12, 908, "tiny_v9.ipynb"): wrong,
    }
    collect(files)
    tiny.run("grade")
    assert {(mark.score, mark.cause) for mark in tiny.marks().values()} == {(10, "")}


def test_files_that_canvas_numbered_keep_the_names_that_the_notebook_uses(tiny, collect):
    uploads = {"helper.py": "old", "tiny-1.ipynb": "", "helper-1.py": "new", "extra-1.csv": "1"}
    collect(
        {canvas_name("Roe", 11, n, name): text for n, (name, text) in enumerate(uploads.items(), 1)}
    )
    assert tree(tiny.root / "submitted/roe-11/tiny") == {
        "tiny.ipynb": "",
        "helper.py": "new",
        "earlier/roe_11_1_helper.py": "old",
        "extra.csv": "1",
        "extra-1.csv": "1",
    }


NUMBERED = {
    "team_1_4011_901_tiny.ipynb": "team",
    "7_4013_903_tiny.ipynb": "seven",
    "team_2_LATE_4014_904_tiny.ipynb": "late",
    "roe_4015_905_20231234_tiny.ipynb": "roe",
}


@pytest.mark.parametrize("with_sheet", [False, True])
def test_digits_in_a_person_s_or_a_file_s_name_are_no_id(tiny, collect, with_sheet):
    people = {1: "Poe", 7: "Doe", 4011: "Team_1", 4013: "7", 4014: "Team_2", 4015: "Roe"}
    sheet = canvas_sheet([(name, user, "") for user, name in people.items()])
    output = collect(NUMBERED, sheet=sheet if with_sheet else None)
    assert work(tiny) == {
        "team_1-4011": "team",
        "7-4013": "seven",
        "team_2-4014": "late",
        "roe-4015": "roe",
    }
    assert ("two readings" in output) is not with_sheet


def test_name_with_two_readings_waits_for_the_sheet(tiny, collect):
    files = {"team_1_4011_901_tiny.ipynb": "one"}
    assert "user 1 or 4011" in collect(files, status=1)
    assert not work(tiny)
    collect(files, sheet=canvas_sheet([("Team_1", 4011, "")]))
    collect({"team_1_4011_950_next.ipynb": "two"}, "next")
    assert work(tiny).keys() == work(tiny, "next").keys() == {"team_1-4011"}


def test_everyone_in_the_sheet_joins_the_roster_once(tiny, collect):
    people = [("Roe, Jo", 11, ""), ("O'Poe, Al", 12, ""), ("Doe, Di", 13, "")]
    sheet = canvas_sheet([*people, ("Student, Test", 14, "")])
    assert "opoeal-12: O'Poe, Al (12)" in collect({canvas_name("Roe, Jo", 11, 1): "a"}, sheet=sheet)
    assert "new name" not in collect({canvas_name("O'Poe, Al", 12, 2): "b"})
    collect({"login13.ipynb": "mailed"})
    assert work(tiny) == {"roejo-11": "a", "opoeal-12": "b", "doedi-13": "mailed"}
    with tiny.gradebook() as gradebook:
        names = {student.id: student.last_name for student in gradebook.students}
    assert names == {"roejo-11": "Roe", "opoeal-12": "O'Poe", "doedi-13": "Doe"}


def test_a_lone_zip_is_called_one(tiny, collect):
    assert "zip archive in place" in collect(
        {canvas_name("Roe", 11, 1, "tiny.ipynb.zip"): ""}, status=1
    )
    assert "not unpacked" in collect({"ana.ipynb.zip": "", "bo.ipynb": "b"}, status=1)
    assert work(tiny) == {"bo": "b"}
