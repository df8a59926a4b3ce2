"""Dates, penalties, excuses, adjustments, zeros and the term total, by their commands."""

import shutil
from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coursekit.gradebook.derive import derive_mark
from coursekit.gradebook.lateness import LatePolicy, Penalty, Timing
from coursekit.gradebook.mark import CellMark, Mark
from coursekit.gradebook.reader import read_marks, removed_assignments
from coursekit.gradebook.schema import open_gradebook
from coursekit.gradebook.term import read_term
from graded_class import enrol, enter, save_in_formgrader, standing, typed
from tiny import NAME

BLANK = {"why": 0}


def at(time):
    return {"timestamp.txt": f"{time} UTC"}


def test_nbgrader_s_policy_follows_every_later_change(tiny):
    tiny.configure('c.LateSubmissionPlugin.penalty_method = "zero"')
    enter(tiny, "a", files=at("2030-01-03 12:00:00"))
    typed(tiny, "due", NAME, "2030-01-02", "--zone", "UTC")
    for points in 2, 1:
        tiny.mark_by_hand("a", points)
        assert standing(tiny) == (0, "final")
    with tiny.gradebook() as gradebook:
        gradebook.grant_extension(NAME, "a", days=1)
    assert standing(tiny) == (11, "final") and not tiny.marks()["a"].late
    assert "0 of 12, late" in typed(tiny, "extend", NAME, "a", "--clear")
    with tiny.gradebook() as gradebook:
        gradebook.update_or_create_assignment(NAME, duedate="2030-01-04 12:00:00 UTC")
    assert standing(tiny) == (11, "final")


def test_days_are_counted_from_a_due_date_in_the_class_s_zone(tiny):
    times = {"a": "02 03:59:59", "b": "02 04:00:00", "c": "03 04:00:00", "d": "20 04:00:00"}
    for student, time in times.items():
        enter(tiny, student, BLANK, files=at(f"2030-07-{time}"))
    typed(tiny, "due", NAME, "2030-07-01", "23:59", "--zone", "america/new york")
    assert "b, tiny: 10 to 7" in typed(tiny, "penalty", "--per-day", 25, "--most", 75)
    assert tiny.scores() == {"a": 10, "b": 7, "c": 4, "d": 1}
    assert tiny.marks()["c"].changes[0].label == "Late penalty: 50% of full marks, for 2 days"
    assert "Mon 2030-07-01 23:59 America/New_York" in typed(tiny, "due")
    with tiny.gradebook() as gradebook:
        assert gradebook.find_assignment(NAME).duedate == datetime(2030, 7, 2, 3, 59, 59)

    typed(tiny, "penalty", NAME, "--flat", 100)
    assert tiny.scores() == {"a": 10, "b": 0, "c": 0, "d": 0}
    typed(tiny, "penalty", NAME, "--clear")
    typed(tiny, "extend", NAME, "c", "--until", "2030-07-02")
    assert tiny.scores() == {"a": 10, "b": 7, "c": 7, "d": 1}
    typed(tiny, "due", NAME, "--clear")
    assert set(tiny.scores().values()) == {10}


def test_the_lms_s_flag_costs_a_day_unless_more_is_known(tiny):
    enter(tiny, "a", BLANK, files={"late.txt": "Late.\n"})
    enter(tiny, "b", BLANK, files={"late.txt": "Late.\nDays late: 3\n"})
    typed(tiny, "penalty", "--per-day", 25)
    assert tiny.scores() == {"a": 7, "b": 1}
    assert "counted as 1 day late" in tiny.marks()["a"].changes[0].label
    typed(tiny, "extend", NAME, "a", "b", "--days", 1)
    assert tiny.scores() == {"a": 10, "b": 4}
    typed(tiny, "late", NAME, "a", "--days", 3)
    typed(tiny, "late", NAME, "b", "--days", 0)
    assert tiny.scores() == {"a": 4, "b": 10}


def test_an_extension_given_in_advance_keeps_its_hour_when_the_clocks_change(tiny):
    (tiny.root / "gradebook.db").unlink()
    typed(tiny, "due", NAME, "2030-03-30 9:00", "--zone", "Europe/Paris")
    enrol(tiny, "a", first_name="Simulated", last_name="One")
    assert "2030-04-01 09:00" in typed(tiny, "extend", NAME, "simulated one", "--days", 2)
    assert tiny.marks() == {}
    enter(tiny, "a", files=at("2030-04-01 07:00:00"))
    assert not tiny.marks()["a"].late
    enter(tiny, "a", files=at("2030-04-01 07:00:01"))
    assert tiny.marks()["a"].days_late == 1


def test_rows_name_all_that_makes_a_mark(tiny):
    enter(tiny, "a", files={"late.txt": ""})
    save_in_formgrader(tiny, "a", "why", manual_score=2, extra_credit=1)
    save_in_formgrader(tiny, "a", "test_count", manual_score=3.5)
    typed(tiny, "penalty", "--flat", 25)
    for points in -5, -1:
        typed(tiny, "adjust", NAME, "a", "--points", points, "--reason", "No sources")
    assert [(row.label, row.points) for row in tiny.marks()["a"].rows] == [
        ("Automatic points", 10),
        ("Marked by hand", 2),
        ("Automatic points changed by the marker", -0.5),
        ("Extra credit", 1),
        ("Late penalty: 25% of full marks", -3),
        ("No sources", -1),
    ]
    typed(tiny, "adjust", NAME, "a", "--points", -20, "--reason", "Copied")
    assert standing(tiny) == (0, "final")
    assert "9.5 of 12" in typed(tiny, "adjust", NAME, "a", "--clear")


def test_no_facts_make_a_negative_mark_or_a_penalty_that_pays(released_tiny):
    with open_gradebook(released_tiny.course) as session:
        policy = LatePolicy(session, released_tiny.course, NAME)
    points = st.floats(-20, 20)

    @settings(derandomize=True, deadline=None, database=None)
    @given(points, points, st.floats(0, 5), st.floats(0, 100), st.integers(0, 9), points)
    def holds(automatic, given, extra, per_day, days, adjustment):
        policy.penalty = Penalty(per_day=per_day)
        cell = CellMark(given, 20, True, False, automatic=automatic, extra=extra)
        mark = Mark(NAME, "a", out_of=20, cells={(NAME, "test"): cell})
        timing = Timing(extension=timedelta(1), days_told=days)
        derive_mark(mark, timing, {"adjustments": {"Why": adjustment}}, policy)
        earned = given + extra
        penalty = min(per_day * max(days - 1, 0) / 5, 20, max(earned, 0))
        assert mark.score >= 0
        assert mark.score == pytest.approx(max(earned - penalty + adjustment, 0), abs=1e-5)
        assert mark.earned == pytest.approx(given, abs=1e-5)

    holds()


def test_zeros_go_only_to_those_whose_time_is_up_and_give_way_to_work(tiny):
    for student in "bcd":
        enrol(tiny, student)
    assert "Nobody has handed in" in typed(tiny, "missing", NAME, "--zero", status=1)
    enter(tiny, "a", BLANK)
    typed(tiny, "due", NAME, "2020-01-01", "--zone", "UTC")
    typed(tiny, "extend", NAME, "c", "--until", "2999-01-01")
    typed(tiny, "excuse", NAME, "d", "--reason", "Ill")
    assert "2 of the 4 on the roster handed in nothing" in typed(tiny, "missing")
    assert tiny.scores() == {"a": 10, "d": None}

    output = typed(tiny, "missing", NAME, "--zero")
    assert "b: given 0" in output and "c: has until" in output
    marks = read_marks(tiny.course, NAME, absent=True)
    assert [(mark.score, mark.state) for mark in marks[1:]] == [
        (0, "final"),
        (None, "missing"),
        (None, "excused"),
    ]
    typed(tiny, "extend", NAME, "b", "--until", "2999-01-01")
    assert "b" not in tiny.marks()
    assert "0 of 12" in typed(tiny, "extend", NAME, "b", "--clear")
    typed(tiny, "missing", NAME, "--clear")
    assert "b" not in tiny.marks()
    typed(tiny, "missing", "--zero")
    tiny.submit("b", tiny.answered())
    assert standing(tiny, "b") == (None, "ungraded")
    enter(tiny, "b", BLANK)
    assert standing(tiny, "b") == (10, "final")


def test_the_term_total_with_weights_a_dropped_mark_and_a_removed_module(tiny):
    for name in "second", "third", "future":
        shutil.copytree(tiny.source.parent, tiny.root / "source" / name)
    for name, lost in (NAME, {}), ("second", {"test_count": 0}), ("third", {"test_spread": 2}):
        enter(tiny, "a", BLANK | lost, name=name)  # 10, 6 and 9 of 12
    enter(tiny, "b", BLANK | {"test_count": 0}, name="second")
    typed(tiny, "excuse", NAME, "b")

    def totals():
        found = read_term(tiny.course).totals
        return [(round(t.percent, 2), t.final, t.dropped, t.pending) for t in found]

    assert totals() == [(69.44, True, [], []), (50, False, [], ["third"])]
    typed(tiny, "missing", "--zero")
    assert "77.1" in typed(tiny, "term", "--weight", "third", 3, "--drop-lowest", 1)
    assert totals() == [(77.08, True, ["second"], []), (50, True, ["third"], [])]

    (tiny.root / "submitted/a/third/tiny.ipynb").write_text("{}")
    enter(tiny, "a", BLANK, name="third")
    shutil.rmtree(tiny.root / "source/third")
    assert removed_assignments(tiny.course) == ["third"] and tiny.course.strays() == []
    assert [mark.score for mark in read_marks(tiny.course, "third")] == [10, 0]
    assert "gone from source/: third" in typed(tiny, "term")
    assert totals()[0] == (83.33, True, ["second"], [])


def test_bad_input_is_named_and_changes_nothing(tiny):
    enter(tiny, "ada", BLANK)
    for student in "twin-1", "twin-2":
        enrol(tiny, student, first_name="Twin")
    before = (tiny.root / "gradebook.db").read_bytes()
    for command, cause in [
        ("due tiny 2030-01-01", "time zone"),
        ("due tiny 2030-01-01 --zone EST", "not the name of a time zone"),
        ("due tiny 2030-01-01 --zone Paris", "Did you mean Europe/Paris"),
        ("due tiny 01/02/2030 --zone UTC", "write it as 2030-01-31"),
        ("due tiny 2030-02-30 --zone UTC", "out of range"),
        ("due tiny 2030-03-31 02:30 --zone Europe/Paris", "skip or repeat"),
        ("extend tiny ada --until 2030-01-01", "needs a due date"),
        ("excuse tiny ada adda", "Did you mean ada?"),
        ("excuse tiny twin", "could be twin-1 or twin-2"),
        ("term --weight tinny 2", "Did you mean tiny?"),
    ]:
        assert cause in typed(tiny, *command.split(), status=1)
    for command in "adjust tiny ada --points 1", "penalty --flat nan", "extend tiny ada", "penalty":
        typed(tiny, *command.split(), status=2)
    assert (tiny.root / "gradebook.db").read_bytes() == before
