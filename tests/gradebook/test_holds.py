"""A person's mark belongs to the answer that it was given to, and a doubt awaits a person."""

from pathlib import Path

import pytest

from coursekit.grading.results import Doubt
from graded_class import ANSWERS, enter, save_in_formgrader, standing, typed
from tiny import NAME, RIGHT, WRONG, cell, source_cells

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
def test_an_accepted_doubt_stays_accepted_until_the_answer_changes(tiny, option, total):
    enter(tiny, "a", **DOUBTED)
    enter(tiny, "a", **DOUBTED)
    assert standing(tiny) == (7, "awaiting")
    with tiny.gradebook() as gradebook:
        assert gradebook.find_submission(NAME, "a").needs_manual_grade
    assert "plotly is not installed" in typed(tiny, "accept", NAME, "a", *option)
    enter(tiny, "a", **DOUBTED)
    enter(tiny, "a", answers=ANSWERS | {"count": "second", "test_count": "second"}, **DOUBTED)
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


def test_accepting_says_what_the_checks_now_give_and_what_still_needs_a_mark(tiny):
    tiny.submit("a", tiny.answered(centre=WRONG["centre"], why="It is robust."))
    tiny.run("grade")
    tiny.mark_by_hand("a", 0.5, name="test_centre")
    tiny.submit("a", tiny.answered(why="It is robust."))
    tiny.run("grade")
    said = typed(tiny, "accept", NAME, "a")
    assert "0.5 of 3" in said and "The checks now give 3." in said
    assert "why: needs a mark in `course mark`" in said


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


def worth(points):
    cells = source_cells()
    cells[-1].metadata.nbgrader.points = points
    return cells


def replaced(tiny):
    enter(tiny, "a", answers=ANSWERS | {"why": "second"})


def replaced_while_set_aside(tiny):
    tiny.write_source(source_cells()[:-1])
    replaced(tiny)
    tiny.write_source(source_cells())
    replaced(tiny)


def set_aside_once_replaced(tiny):
    replaced(tiny)
    replaced_while_set_aside(tiny)


def replaced_after_the_grader_failed_on_it(tiny):
    enter(tiny, "a", answers=ANSWERS | {"why": "second"}, ungraded="the grader failed on it")
    replaced(tiny)


@pytest.mark.parametrize(("decision", "total"), [("keep", 13.5), ("drop", 12)])
@pytest.mark.parametrize(
    "change",
    [
        replaced,
        replaced_while_set_aside,
        set_aside_once_replaced,
        replaced_after_the_grader_failed_on_it,
    ],
)
def test_accepting_needs_a_decision_on_extra_credit_and_shows_the_comment(
    tiny, change, decision, total
):
    enter(tiny, "a")
    tiny.mark_by_hand("a", 2, "Good.")
    save_in_formgrader(tiny, "a", "why", extra_credit=1.5)
    change(tiny)
    assert "1.5 for a on why" in typed(tiny, "accept", NAME, "a", status=1)
    assert standing(tiny) == (10, "awaiting")
    printed = typed(tiny, "accept", NAME, "a", "--extra-credit", decision)
    assert "Extra credit of 1.5" in printed and "Good." in printed
    assert standing(tiny) == (total, "final")


@pytest.mark.parametrize("is_set_aside", [False, True])
def test_a_lowered_worth_holds_extra_credit_too_until_it_is_raised_again(tiny, is_set_aside):
    enter(tiny, "a")
    save_in_formgrader(tiny, "a", "why", manual_score=2, extra_credit=1.5)
    for cells in [source_cells()[:-1]] * is_set_aside + [worth(1)]:
        tiny.write_source(cells)
        enter(tiny, "a")
    assert standing(tiny) == (10, "awaiting")
    assert tiny.marks()["a"].cells[NAME, "why"].earlier_extra == 1.5
    tiny.write_source(worth(2))
    enter(tiny, "a")
    assert standing(tiny) == (13.5, "final")


def test_a_change_of_answer_is_said_once_in_a_line(tiny):
    def hand_in(version):
        answers = {name: f"{code}\n# {version}" for name, code in RIGHT.items()}
        tiny.submit("a", tiny.answered(answers, why=version))
        return typed(tiny, "grade")

    hand_in("First.")
    tiny.mark_by_hand("a", 2, "Good.")
    tiny.mark_by_hand("a", 1, name="test_spread")
    printed = hand_in("Second.")
    typed(tiny, "feedback")
    typed(tiny, "report")
    pages = [tiny.root / "report.html", tiny.root / f"feedback/a/{NAME}/{NAME}.html"]
    for text in [printed, *map(Path.read_text, pages), typed(tiny, "accept", NAME, "a")]:
        assert max(line.count("The answer changed") for line in text.splitlines()) == 1


@pytest.mark.parametrize("edit", ["remove its test", "add a test"])
def test_a_held_comment_stays_held_when_the_tests_below_its_code_change(tiny, edit):
    enter(tiny, "a", MARKED)
    with tiny.gradebook() as gradebook:
        gradebook.find_comment("spread", NAME, NAME, "a").manual_comment = "Avoid the loop."
        gradebook.db.commit()
    enter(tiny, "a", MARKED, OTHER_CODE)
    cells = source_cells()
    position = [other.id for other in cells].index("test_spread")
    added = [cell("test", "test_new", "spread([1])", 1), cells[position]]
    cells[position : position + 1] = added if edit == "add a test" else []
    tiny.write_source(cells)
    enter(tiny, "a", MARKED | {"test_new": 1}, OTHER_CODE)
    mark = tiny.marks()["a"]
    assert (mark.state, mark.comments) == ("awaiting", {})
