"""A page's rows add up to its total, and each thing that moved the mark is named."""

import json

import pytest

from coursekit.gradebook.mark import RubricRow
from coursekit.grading.results import Doubt
from coursekit.notebook.blueprint import load_assignment
from coursekit.pages.feedback.files import refresh_pages
from coursekit.pages.report.files import refresh_report
from graded_class import ANSWERS, enter, save_in_formgrader, typed
from page_classes import page_of, texts_at
from tiny import NAME

pytest_plugins = ["page_classes"]

CAUSE = "Your notebook imports `plotly`, which the grader does not have."


@pytest.fixture
def hand_in(mixed_class, tiny):
    """Save a result for the student `a`, with a real graded notebook to show."""
    graded = json.loads((mixed_class.root / "autograded/waits/tiny/tiny.ipynb").read_text())
    graded["cells"] = [cell for cell in graded["cells"] if "Quiz" not in str(cell["metadata"])]

    def hand_in(**options):
        enter(tiny, "a", **options)
        (tiny.root / "autograded/a/tiny/tiny.ipynb").write_text(json.dumps(graded))

    return hand_in


def rows(tiny, mark=None):
    """The page's total and rows, once they are known to add up."""
    course = tiny.course
    mark = mark or tiny.marks()["a"]
    (page,) = refresh_pages(course, load_assignment(course, NAME), [mark])["a"]
    shown = [text.split()[0] for text in texts_at(page, ".rows .score")]
    *parts, total = [float(text.replace("−", "-").replace("?", "0")) for text in shown]
    assert sum(parts) == pytest.approx(total)
    assert texts_at(page, ".total b") == [f"{total:g}"] == [f"{mark.score:g}"]
    return total, texts_at(page, ".rows tr")


def words(tiny):
    return texts_at(page_of(tiny, "a"), "main")[0]


def test_a_late_penalty_follows_marks_by_hand_and_dates(tiny, hand_in):
    tiny.configure('c.LateSubmissionPlugin.penalty_method = "zero"')
    typed(tiny, "due", NAME, "2026-01-01", "12:00", "--zone", "UTC")
    hand_in(files={"timestamp.txt": "2026-01-03 10:00:00 UTC"})
    tiny.mark_by_hand("a", 2)
    total, shown = rows(tiny)
    assert total == 0 and "Late penalty −12" in shown and "handed in 2 days late" in words(tiny)
    tiny.mark_by_hand("a", 1)
    total, shown = rows(tiny)
    assert total == 0 and "Late penalty −11" in shown
    typed(tiny, "extend", NAME, "a", "--days", 3)
    assert rows(tiny)[0] == 11 and "late" not in words(tiny).lower()


def test_overrides_extra_credit_and_adjustments_are_named(tiny, hand_in):
    hand_in(scores={"test_centre": 0})
    save_in_formgrader(tiny, "a", "test_centre", manual_score=2.5)
    save_in_formgrader(tiny, "a", "why", manual_score=2, extra_credit=2)
    typed(tiny, "adjust", NAME, "a", "--points", -1, "--reason", "No <name> on it")
    assert rows(tiny)[1] == [
        "Exercise 1: Centre changed by the marker 2.5 / 3",
        "Exercise 2: Spread 3 / 3",
        "Exercise 3: Count 4 / 4",
        "Written answer: Why 2 / 2",
        "Extra credit +2",
        "Adjustment: No <name> on it −1",
        "Total 12.5 / 12",
    ]
    assert "The checks gave 0 points, and the marker changed that to 2.5." in words(tiny)
    typed(tiny, "adjust", NAME, "a", "--points", -20, "--reason", "Copied")
    assert rows(tiny)[1][-2:] == ["A mark is never below zero +7.5", "Total 0 / 12"]


def test_marks_and_comments_on_an_earlier_answer_are_not_shown_with_the_new_one(tiny, hand_in):
    hand_in(scores={"test_centre": 0})
    save_in_formgrader(tiny, "a", "test_centre", manual_score=2.5, extra_credit=1)
    tiny.mark_by_hand("a", 2, "Well argued.")
    assert rows(tiny)[0] == 12.5 and "Well argued." in words(tiny)
    changed = ANSWERS | dict.fromkeys(["centre", "test_centre", "why"], "second")
    hand_in(scores={"test_centre": 0}, answers=changed)
    total, shown = rows(tiny)
    assert total == 7 and shown[0] == "Exercise 1: Centre awaits the marker 0 / 3"
    assert "The answer changed after it was marked." in words(tiny)
    assert "Provisional mark" in words(tiny) and "Well argued." not in words(tiny)


def test_a_doubt_is_shown_with_its_cause_to_both_until_it_is_settled(tiny, hand_in):
    def told():
        rows(tiny)
        return words(tiny), texts_at(refresh_report(tiny.course, [NAME]), ".doubts li")

    hand_in(scores={"test_spread": 0, "why": 0}, doubts=[Doubt(CAUSE, NAME, ["test_spread"])])
    cause = CAUSE.replace("`", "")
    student, instructor = told()
    assert f"3 points awaits the marker, so this is not your final mark. {cause}" in student
    assert instructor == [f"a: {cause}"]
    typed(tiny, "accept", NAME, "a")
    student, instructor = told()
    assert "Your mark 7 / 12" in student and cause not in student and not instructor


def test_each_row_of_the_rubric_says_whether_it_was_met(tiny, hand_in):
    hand_in()
    tiny.mark_by_hand("a", 0.75)
    mark = tiny.marks()["a"]
    mark.cells[NAME, "why"].marker = "the-marker's-name"
    mark.cells[NAME, "why"].rubric = (
        RubricRow("Says *robust*", 0.5, 0.5),
        RubricRow("Gives a case", 1, 0.5),
        RubricRow("Names a limit", 0.5, 0),
        RubricRow("Too long", -0.25, -0.25),
        RubricRow("Off the topic", -1, 0),
    )
    rows(tiny, mark)
    assert texts_at(page_of(tiny, "a"), ".rubric") == [
        "0.5 / 0.5 ✓ Says robust met",
        "0.5 / 1 ◐ Gives a case partly met",
        "0 / 0.5 ✗ Names a limit not met",
        "−0.25 ✗ Too long deducted",
    ]
    assert "marker's-name" not in words(tiny)
