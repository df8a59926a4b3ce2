"""`nbgrader export` gives our marks, and leaves blank what is not final."""

import csv

import pytest

from older_settings import SECOND, use_settings
from ruled_class import rule_class
from tiny import NAME

OWN_EXPORTER = """
from nbgrader.plugins import ExportPlugin

class Own(ExportPlugin):
    def export(self, gradebook):
        print("penalty", gradebook.find_submission("tiny", "late").late_submission_penalty)
"""


def exported(tiny, *options, file="grades.csv"):
    tiny.run("export", *options, program="nbgrader")
    with (tiny.root / file).open() as rows:
        return {row["student_id"]: row for row in csv.DictReader(rows)}


def move_due_date(tiny, day):
    """As formgrader does."""
    with tiny.gradebook() as gradebook:
        gradebook.update_or_create_assignment(NAME, duedate=f"2020-01-0{day} 13:00:00 UTC")


@pytest.mark.parametrize("is_older", [False, True])
def test_it_gives_our_marks_also_right_after_a_due_date_has_moved(tiny, is_older):
    rule_class(tiny)
    if is_older:
        use_settings(tiny, SECOND)
    rows = exported(tiny)
    assert {student: row["score"] for student, row in rows.items()} == {
        **{"late": "6.0", "raised": "13.0", "zero": "0.0"},
        **dict.fromkeys(["absent", "changed", "excused", "waits"], ""),
    }
    assert rows["waits"]["raw_score"] == "" and rows["absent"]["last_name"] == "'=Simulated, Jr."

    move_due_date(tiny, 4)
    options = "--to", "one.csv", "--student", "late", "--assignment", NAME
    assert exported(tiny, *options, file="one.csv")["late"]["score"] == "12.0"
    assert (tiny.root / "one.csv").read_text().count("\n") == 2


def test_a_plain_final_mark_is_written_as_nbgrader_writes_it(tiny):
    rule_class(tiny)
    move_due_date(tiny, 4)
    ours = exported(tiny)["late"]
    use_settings(tiny, 'c.CourseDirectory.course_id = "outliers"')
    theirs = exported(tiny, "--student", "late")["late"]
    assert list(ours.items()) == list(theirs.items())


def test_a_user_s_own_exporter_reads_the_present_penalty(tiny):
    rule_class(tiny)
    (tiny.root / "own.py").write_text(OWN_EXPORTER)
    for day, penalty in (2, 6), (4, 0):
        move_due_date(tiny, day)
        output = tiny.run("export", "--exporter=own.Own", program="nbgrader")
        assert f"penalty {penalty}" in output and "5 mark(s) are not final" in output
