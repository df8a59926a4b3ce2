"""A person's mark belongs to the answer that it was given to, and a doubt awaits a person."""

import pytest

from coursekit.grading.results import Doubt
from graded_class import ANSWERS, enter, save_in_formgrader, standing, typed
from tiny import NAME, source_cells

MARKED = {"why": 0}  # a blank written answer, which awaits nobody
OTHER_CODE = ANSWERS | {"spread": "second", "test_spread": "second"}
DOUBTED = {
    "scores": MARKED | {"test_spread": 0},
    "doubts": [Doubt("plotly is not installed here.", NAME, ["test_spread"])],
}


@pytest.mark.parametrize(
    ("given", "total"), [({"manual_score": 1}, 8), ({"extra_credit": 2.5}, 12.5)]
)
def test_other_code_with_the_same_score_awaits_the_marker(tiny, given, total):
    enter(tiny, "a", MARKED)
    save_in_formgrader(tiny, "a", "test_spread", **given)
    enter(tiny, "a", MARKED, ANSWERS | {"count": "second", "test_count": "second"})
    assert standing(tiny) == (total, "final")

    for _ in "new work", "a regrade":
        enter(tiny, "a", MARKED, OTHER_CODE)
        assert standing(tiny) == (10, "awaiting")
    assert "changed after it was marked" in tiny.marks()["a"].cells[NAME, "test_spread"].reason
    enter(tiny, "a", MARKED)
    assert standing(tiny) == (total, "final")

    enter(tiny, "a", MARKED, OTHER_CODE)
    save_in_formgrader(tiny, "a", "test_spread")
    enter(tiny, "a", MARKED, OTHER_CODE)
    assert standing(tiny) == (total, "final")
    enter(tiny, "a", MARKED)
    assert standing(tiny) == (10, "awaiting")


def test_a_comment_on_code_is_held_back_when_that_code_changes(tiny):
    enter(tiny, "a", MARKED)
    with tiny.gradebook() as gradebook:
        gradebook.find_comment("spread", NAME, NAME, "a").manual_comment = "Avoid the loop."
        gradebook.db.commit()
    comment = {(NAME, "spread"): "Avoid the loop."}
    enter(tiny, "a", MARKED, OTHER_CODE)
    mark = tiny.marks()["a"]
    assert (mark.state, mark.comments, mark.earlier_comments) == ("awaiting", {}, comment)
    assert "commented" in typed(tiny, "accept", NAME, "a")
    assert (standing(tiny), tiny.marks()["a"].comments) == ((10, "final"), comment)


def test_unreadable_work_in_between_confirms_nothing(tiny):
    enter(tiny, "a")
    tiny.mark_by_hand("a", 2, "Good.")
    enter(tiny, "a", answers={}, ungraded="it is empty")
    enter(tiny, "a", answers=ANSWERS | {"why": "second"})
    enter(tiny, "a", answers={}, ungraded="it is empty")
    enter(tiny, "a", answers=ANSWERS | {"why": "second"})
    assert standing(tiny) == (10, "awaiting") and not tiny.marks()["a"].comments
    assert tiny.marks()["a"].cells[NAME, "why"].earlier == 2
    enter(tiny, "a")
    assert standing(tiny) == (12, "final") and tiny.marks()["a"].comments


@pytest.mark.parametrize(("option", "total"), [([], 7), (["--full"], 10)])
def test_an_accepted_doubt_stays_accepted_until_the_work_changes(tiny, option, total):
    enter(tiny, "a", **DOUBTED)
    enter(tiny, "a", **DOUBTED)
    assert standing(tiny) == (7, "awaiting")
    with tiny.gradebook() as gradebook:
        assert gradebook.find_submission(NAME, "a").needs_manual_grade
    assert "plotly is not installed" in typed(tiny, "accept", NAME, "a", *option)
    enter(tiny, "a", **DOUBTED)
    assert standing(tiny) == (total, "final")
    enter(tiny, "a", answers=OTHER_CODE, **DOUBTED)
    assert standing(tiny) == (7, "awaiting")


def test_a_doubt_ends_with_its_cause_and_acceptance_does_not_freeze_the_points(tiny):
    for student in "ab":
        enter(tiny, student, **DOUBTED)
    typed(tiny, "accept", NAME, "a")
    for student in "ab":
        enter(tiny, student, MARKED)
        assert standing(tiny, student) == (10, "final")


def test_accepting_marks_no_unread_answer_and_no_ungraded_work(tiny):
    enter(tiny, "a")
    enter(tiny, "b", ungraded="it is empty")
    assert "no points that wait" in typed(tiny, "accept", NAME, "a", "--full")
    assert standing(tiny) == (10, "awaiting")
    assert "it is empty" in typed(tiny, "accept", NAME, "b", status=1)


def test_a_mark_that_was_set_aside_comes_back_only_for_the_same_work(tiny):
    for student in "ab":
        enter(tiny, student)
        tiny.mark_by_hand(student, 2, "Good.")
    tiny.write_source(source_cells()[:-1])
    enter(tiny, "b", answers=ANSWERS | {"why": "second"})
    tiny.write_source(source_cells())
    enter(tiny, "a")
    enter(tiny, "b", answers=ANSWERS | {"why": "second"})
    assert standing(tiny, "a") == (12, "final") and tiny.marks()["a"].comments
    assert standing(tiny, "b") == (10, "awaiting") and tiny.marks()["b"].earlier_comments


def test_a_mark_above_a_cell_s_new_worth_awaits_a_new_one(tiny):
    enter(tiny, "a")
    tiny.mark_by_hand("a", 2)
    cells = source_cells()
    cells[-1].metadata.nbgrader.points = 1
    tiny.write_source(cells)
    enter(tiny, "a")
    enter(tiny, "a")
    typed(tiny, "accept", NAME, "a")
    assert standing(tiny) == (10, "awaiting")
    reason = tiny.marks()["a"].cells[NAME, "why"].reason
    assert "more points" in reason and "changed" not in reason
