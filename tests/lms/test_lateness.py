"""Lateness belongs to a hand-in, whatever the order of collecting, and each change is said."""

import json
import shutil
from itertools import permutations

import pytest

from coursekit.gradebook.schema import open_gradebook, rules
from graded_class import enrol, enter, standing, typed
from lms_files import canvas_name, moodle_name, moodle_sheet, tree, work
from tiny import NAME, ROOT, Tiny

ROE = "roe-11"


def canvas(text, attachment=901, late=False, file="tiny.ipynb"):
    return {"files": {canvas_name("Roe", 11, attachment, file, late): text}}


def moodle(text, day=1, status=None):
    sheet = moodle_sheet([("Roe", 11, "")])
    sheet[1][3] = status
    return {"files": {moodle_name("Roe", 11): text}, "day": day, "sheet": status and sheet}


def plain(text, stamp=None, student=ROE):
    files = {f"{student}/tiny.ipynb": text}
    return {"files": files | ({f"{student}/timestamp.txt": stamp} if stamp else {})}


def lateness(tiny):
    (mark,) = tiny.marks().values()
    return mark.days_late or mark.late


@pytest.fixture(autouse=True)
def due(tiny):
    typed(tiny, "due", NAME, "2020-03-01", "--zone", "UTC")


LATE_2 = "Submitted for grading - 2 days late"
ORDERS = {
    "mailed copy": ([canvas("a", late=True, file="mine.ipynb"), plain("a")], True),
    "mailed repair": ([canvas("a", late=True), plain("b")], True),
    "older upload": ([canvas("a"), canvas("b", 902, late=True), plain("c")], True),
    "same file uploaded late": ([canvas("a"), canvas("a", 902, late=True)], True),
    "stamp beats flag": ([canvas("a", late=True), plain("a", "2020-03-04 12:00:00 UTC")], 3),
    "no worksheet": ([moodle("a", 1, LATE_2), moodle("b", 2)], 2),
    "reopened": ([moodle("a", 1, LATE_2), moodle("b", 2, "Reopened")], 2),
    "stamps": ([plain("a", "2020-03-01 12:00"), plain("b", "2020-03-03 12:00"), plain("c")], 2),
    "a stamp with no date": ([plain("a", "2020-03-03 12:00"), plain("b", "soon")], 2),
}


@pytest.mark.parametrize("case", ORDERS)
def test_the_same_lateness_in_any_order(tiny, collect, case):
    downloads, expected = ORDERS[case]
    collect(**downloads[0])  # so that the student has the LMS's id
    for order in permutations(downloads):
        shutil.rmtree(tiny.root / "submitted")
        shutil.rmtree(tiny.root / "collected" / NAME)
        for download in order:
            collect(**download)
        assert lateness(tiny) == expected
        settled = tree(tiny.root / "submitted")
        for download in order:
            assert "changed (" not in collect(**download)
        assert tree(tiny.root / "submitted") == settled


def test_each_change_is_said(tiny, collect):
    assert "1 new; 1 late." in collect(**canvas("a", late=True))
    said = collect(**plain("b"))
    assert "1 replaced; 1 late." in said and "keeps the lateness" in said
    assert "1 older; 1 late, going by each student's newest work." in collect(
        **canvas("a", late=True)
    )
    assert f"{ROE}: was late (flagged by the LMS); now not late" in collect(**canvas("a"))
    typed(tiny, "late", NAME, ROE, "--days", 0)
    said = collect(**plain("c", "2020-03-03 12:00:00 UTC"))
    assert "was not late; now 2 day(s) late (stamped Tue 2020-03-03 12:00 UTC)" in said
    assert "`course late` still counts" in said and "1 replaced." in said


def test_an_earlier_download_leaves_the_time_of_later_work_alone(tiny, collect):
    collect(**canvas("a", late=True))
    collect(**plain("b", "2020-03-01 12:00:00 UTC"))
    typed(tiny, "due", NAME, "--clear")
    collect(**canvas("a", late=True))
    assert (work(tiny), lateness(tiny)) == ({ROE: "b"}, False)


def test_an_earlier_download_does_not_pass_a_later_time(tiny, collect):
    first = moodle("a", 1, LATE_2)
    for download in first, plain("b", "2020-03-05 12:00", "roe"), moodle("c", 2), first:
        collect(**download)
    assert (work(tiny), lateness(tiny)) == ({"roe": "c"}, 4)


def test_a_time_from_nbgrader_s_exchange_is_kept_too(tiny, collect):
    tiny.submit(ROE, b"a").with_name("timestamp.txt").write_text("2020-03-03 12:00:00.5 UTC")
    collect(**plain("b"))
    assert (work(tiny), lateness(tiny)) == ({ROE: "b"}, 2)


def test_going_back_by_deleting_the_folder_lifts_lateness_only_with_an_earlier_time(tiny, collect):
    collect(**canvas("a"))
    collect(**canvas("b", 902, late=True))
    for download, expected in (plain("c"), True), (canvas("a"), False):
        shutil.rmtree(tiny.root / "submitted")
        collect(**download)
        assert lateness(tiny) == expected


def test_a_penalty_outlasts_the_archiving_of_submissions(tiny):
    enter(tiny, "a", {"why": 0}, files={"late.txt": ""})
    typed(tiny, "penalty", "--flat", 25)
    shutil.rmtree(tiny.root / "submitted")
    assert standing(tiny) == (7, "final")


def test_the_last_part_of_the_last_second_is_on_time(tiny):
    enter(tiny, "a", files={"timestamp.txt": "2020-03-01 23:59:59.500000 UTC"})
    enter(tiny, "b", files={"timestamp.txt": "2020-03-02 00:00:00.000000 UTC"})
    enter(tiny, "c", files={"timestamp.txt": "2020-03-02 23:59:59.999999 UTC"})
    assert [mark.days_late for mark in tiny.marks().values()] == [None, 1, 1]


@pytest.mark.parametrize("by_earlier_release", [False, True])
def test_marks_that_moved_are_those_that_were_exported(tiny, collect, by_earlier_release):
    typed(tiny, "penalty", "--per-day", 25)
    collect(**canvas(json.dumps(tiny.answered(spread="spread = min")), late=True))
    typed(tiny, "grade")
    assert standing(tiny, ROE) == (4, "final")
    if by_earlier_release:
        with open_gradebook(tiny.course) as session:
            session.execute(rules.delete().filter_by(kind="as graded"))
            session.commit()
    collect(**canvas(json.dumps(tiny.answered()), 902))
    assert "moved" not in typed(tiny, "penalty", "--per-day", 10)
    assert f"{ROE}, tiny: 4 to 10 (+6)\n" in typed(tiny, "grade")


def test_no_mark_moves_from_a_figure_that_was_never_exported(tiny, collect):
    enter(tiny, "a", {"why": 0})
    enrol(tiny, "b")
    for line in "missing --zero", "excuse tiny a":
        typed(tiny, *line.split())
    collect({f"{student}.ipynb": json.dumps(tiny.answered()) for student in "ab"})
    for line in "excuse tiny a --clear", "adjust tiny a b --points 1 --reason Help":
        typed(tiny, *line.split())
    assert "Marks that moved (1):\n  b, tiny: 0 to 11 (+11)\n" in typed(tiny, "grade")


def test_a_class_collected_by_0_1_0_keeps_its_versions_and_flags(tmp_path):
    shutil.unpack_archive(ROOT / "tests/formats/class-1.tar.xz", tmp_path)
    old = Tiny(tmp_path / "class")
    folder = old.root / "submitted/onesimulated-11/02_mad"
    (folder / "late.txt").write_text("The LMS marked this submission late.\n")
    (mailed := tmp_path / "mailed").mkdir()
    (mailed / "onesimulated-11.ipynb").write_text("mailed")
    assert "1 replaced; 1 late" in typed(old, "collect", "02_mad", mailed)
    (download := tmp_path / "download").mkdir()
    (download / canvas_name("One, Simulated", 11, 1, "02_mad.ipynb")).write_text("first")
    assert "1 older; 1 late" in typed(old, "collect", "02_mad", download)


def test_a_history_of_format_2_opens_whole(tiny, collect):
    collect(**canvas("b", 902))
    shutil.copy(
        ROOT / "tests/formats/hand_ins-2.json", tiny.root / "collected/tiny" / ROE / "hand_ins.json"
    )
    assert "1 older; 1 late" in collect(**canvas("a"))
    assert "1 older; 1 late" in collect(**plain("c"))
    assert "now not late" in collect(**canvas("b", 902))
