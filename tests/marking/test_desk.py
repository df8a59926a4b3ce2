"""Saving marks beside other markers, formgrader and the grader, in a real gradebook."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from nbgrader.api import MissingEntry

from coursekit.core.errors import CourseError
from coursekit.marking.answers import Entry, answer_id
from coursekit.marking.desk import Desk, Place
from marking_class import (
    ANSWERS,
    SOLUTION,
    TEST,
    WHY,
    points_of,
    replace_marked_answers,
    write_source,
)
from tiny import NAME, RIGHT, WRONG, cell, function, own


class Marker:
    """One marker with a `course mark` of their own, at one question."""

    def __init__(self, tiny, name="First", cell=WHY):
        self.desk, self.name = Desk(tiny.course), name
        self.place = Place(name, NAME, *cell)
        self.question = self.desk.question(self.place)

    def open(self, student=None, move="first"):
        if student:
            question = self.desk._pile(self.place).question
            self.place, move = replace(self.place, answer=answer_id(question, student)), "stay"
        return self._note(self.desk.answer(self.place, move))

    def save(self, score, earned=None, comment="", keep_extra=None):
        entry, edition = Entry(score, earned, comment), self.question["edition"]
        return self._note(
            self.desk.save(self.place, entry, self.name, self.shown["state"], edition, keep_extra)
        )

    def _note(self, reply):
        if reply["answer"]:
            self.shown = reply["answer"]
            self.place = replace(self.place, answer=self.shown["id"])
        return reply


def test_a_mark_is_saved_in_nbgrader_s_rows_with_its_marker_and_rubric(graded):
    marker = Marker(graded)
    marker.open("ada")
    reply = marker.save(2, [1, 1, 0], "Name it.\n\nGive a figure.")
    assert (reply["total"], reply["awaiting"]) == (4, 3)
    assert reply["comments"] == ["Name it.", "Give a figure."]
    with graded.gradebook() as gradebook:
        grade = gradebook.find_grade("why", NAME, NAME, "ada")
        assert (grade.score, grade.needs_manual_grade) == (2, False)
        assert gradebook.find_comment("why", NAME, NAME, "ada").comment.startswith("Name it.")
    graded.run("grade", "--force")
    points = points_of(graded, "ada")
    assert points.marker == "First" and [row.earned for row in points.rubric] == [1, 1, 0]


def test_a_mark_that_cannot_be_right_is_refused(graded):
    marker = Marker(graded)
    marker.open("ada")
    for score, earned, cause in [
        (4.5, None, "out of range"),
        (-1, None, "out of range"),
        (float("nan"), None, "out of range"),
        (None, None, "no mark"),
        (3, [3, 0, 0], "row 1 gives 0 to 1"),
        (3, [1, 1, 0], "add up to 2"),
    ]:
        with pytest.raises(CourseError, match=cause):
            marker.save(score, earned)
    assert points_of(graded, "ada").awaiting


def test_two_markers_share_the_answers_without_meeting(graded):
    first, second = Marker(graded), Marker(graded, "Second")
    first.open()
    second.open()
    replies = [marker.save(1) for marker in (first, second, first, second)]
    assert not any("conflict" in reply for reply in replies)
    assert [(r["answer"], r["awaiting"]) for r in replies[2:]] == [(None, 1), (None, 0)]
    assert sorted(points_of(graded, s).marker for s in ANSWERS) == ["First"] * 2 + ["Second"] * 2


def test_of_markers_who_save_at_the_same_moment_one_wins_and_the_rest_are_told(graded):
    markers = [Marker(graded, str(number)) for number in range(4)]
    for marker in markers:
        marker.open("ada")
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda marker: marker.save(int(marker.name)), markers))
    (winner,) = [number for number, reply in enumerate(replies) if "conflict" not in reply]
    points = points_of(graded, "ada")
    assert (points.score, points.marker) == (winner, str(winner))


def test_a_second_try_after_a_lost_reply_is_no_conflict(graded):
    marker = Marker(graded)
    marker.open("ada")
    place, shown = marker.place, marker.shown
    marker.save(1, [1, 0, 0], "Thin.")
    marker.place, marker.shown = place, shown
    assert "conflict" not in marker.save(1, [1, 0, 0], "Thin.")


def test_formgrader_is_neither_overwritten_unawares_nor_taken_for_a_marker(graded):
    marker = Marker(graded)
    marker.open("ada")
    graded.mark_by_hand("ada", 3)
    reply = marker.save(1, [1, 0, 0])
    assert reply["conflict"] == "mark" and reply["answer"]["standing"] == "Marked elsewhere"
    assert points_of(graded, "ada").score == 3

    marker.save(1, [1, 0, 0])  # now that they have seen it
    graded.mark_by_hand("ada", 4)
    points = points_of(graded, "ada")
    assert (points.score, points.marker, points.rubric) == (4, "", ())
    assert (
        "First gave 1, which was changed elsewhere since." in marker.open("ada")["answer"]["notes"]
    )


def test_a_formgrader_page_opened_earlier_cannot_replace_a_mark(graded):
    with graded.gradebook() as gradebook:
        grade = gradebook.find_grade("why", NAME, NAME, "ada").id
        comment = gradebook.find_comment("why", NAME, NAME, "ada").id
    marker = Marker(graded)
    marker.open("ada")
    marker.save(1, comment="Thin.")
    with graded.gradebook() as gradebook:  # formgrader saves by these ids
        with pytest.raises(MissingEntry):
            gradebook.find_grade_by_id(grade)
        with pytest.raises(MissingEntry):
            gradebook.find_comment_by_id(comment)


def test_points_in_doubt_are_listed_with_the_cause_and_stay_accepted(graded):
    graded.submit("ed", graded.answered({}))
    graded.submit("ed", "\n".join(RIGHT.values()).encode(), "answers.py")
    graded.run("grade")
    accepting, giving = Marker(graded, cell=TEST), Marker(graded, cell=(NAME, "test_spread"))
    reply = accepting.open()
    assert reply["total"] == 1 and "answers.py defines" in reply["answer"]["notes"][0]
    assert "row = sorted(values)" in reply["answer"]["html"]
    assert "np.median" in accepting.question["model"]
    assert accepting.save(**reply["answer"]["entry"])["awaiting"] == 0
    giving.open()
    giving.save(3)
    graded.run("grade", "--force")
    cells = graded.marks()["ed"].cells.items()
    found = {name: (got.score, got.awaiting, got.marker) for (_, name), got in cells}
    assert found["test_centre"] == (0, False, "First")
    assert found["test_spread"] == (3, False, "First")
    assert found["test_count"] == (0, True, "")


def test_no_mark_lands_on_an_answer_that_the_marker_has_not_seen(graded):
    marker = Marker(graded)
    marker.open("ada")
    graded.submit("ada", graded.answered(why="A new answer."))
    with pytest.raises(CourseError, match="course grade"):
        marker.save(4)
    reply = Marker(graded, "Second").open("ada")
    assert (reply["total"], reply["left_out"]) == (3, 1)

    graded.run("grade")
    reply = marker.save(4)
    assert reply["conflict"] == "answer" and "A new answer." in reply["answer"]["html"]
    assert points_of(graded, "ada").awaiting


def test_marks_whose_answer_changed_come_back_with_their_ticks(graded):
    written, test = Marker(graded), Marker(graded, cell=TEST)
    written.open("ada")
    written.save(3, [1, 2, 0], "Good.")
    graded.mark_by_hand("ada", 1, name="test_centre")
    graded.submit("ada", graded.answered(WRONG, why="A new answer."))
    graded.run("grade")
    listed = written.desk.assignment(written.place)["questions"]
    assert [(q["cell"], q["awaiting"]) for q in listed[:2]] == [("test_centre", 1), ("why", 4)]

    shown = written.open("ada")["answer"]
    assert shown["awaiting"] and shown["notes"]
    assert shown["entry"] == {"score": 3, "earned": [1, 2, 0], "comment": "Good."}
    assert not points_of(graded, "ada").rubric
    written.save(**shown["entry"])
    assert points_of(graded, "ada").score == 3 and graded.marks()["ada"].comments[WHY] == "Good."

    html = test.open()["answer"]["html"]
    assert "Three values" in html and "spread" not in html
    assert test.save(0, comment="That is the mean.")["awaiting"] == 0
    points = points_of(graded, "ada", TEST)
    assert (points.score, points.by_hand, points.marker) == (0, False, "First")
    assert graded.marks()["ada"].comments[NAME, "centre"] == "That is the mean."


def test_a_mark_above_lowered_points_must_be_given_again(graded):
    marker = Marker(graded)
    marker.open("ada")
    marker.save(4, [1, 2, 1])
    write_source(graded, SOLUTION, points=3)
    graded.run("grade")
    with pytest.raises(CourseError, match="Reload"):
        marker.save(1)
    marker = Marker(graded)
    assert "add up to 4" in marker.question["note"] and marker.open("ada")["answer"]["awaiting"]
    with pytest.raises(CourseError, match="out of range"):
        marker.save(4, [1, 2, 1])
    marker.save(3)
    assert not points_of(graded, "ada").awaiting


def test_nbgrader_s_tasks_and_code_marked_by_hand_are_questions_too(tiny):
    scheme = "=== BEGIN MARK SCHEME ===\n| Points | For |\n|--|--|\n| 2 | Neat |\n=== END MARK SCHEME ==="
    task = cell("text", "task", f"## Task\n\nExplore the data.\n\n{scheme}")
    task.metadata.nbgrader.update(task=True, points=2)
    tiny.write_source([cell("answer", "style", function("f()", "return 1"), 1), task])
    tiny.run("release")
    notebook = tiny.answered({"style": "f = lambda: 2 - 1"})
    notebook.cells.append(own("print(6 * 7)"))
    tiny.submit("ada", notebook)
    tiny.run("grade")

    code, explored = Marker(tiny, cell=(NAME, "style")), Marker(tiny, cell=(NAME, "task"))
    assert "lambda" in code.open()["answer"]["html"] and "return 1" in code.question["model"]
    assert (
        ">42<" in explored.open()["answer"]["html"] and "SCHEME" not in explored.question["model"]
    )
    code.save(0.5)
    explored.save(2, [2], "Neat indeed.")
    mark = tiny.marks()["ada"]
    assert (mark.state, mark.score, mark.comments) == (
        "final",
        2.5,
        {(NAME, "task"): "Neat indeed."},
    )


def test_a_lost_graded_notebook_is_named_and_stops_nothing(graded):
    (graded.root / "autograded/ada" / NAME / f"{NAME}.ipynb").unlink()
    assert "course grade --force" in Marker(graded).open("ada")["answer"]["html"]


def test_extra_credit_for_a_replaced_answer_needs_a_decision_that_no_other_marker_undoes(graded):
    replace_marked_answers(graded, ["ada"], extra_credit=1.5)
    first, second = Marker(graded), Marker(graded, "Second")
    assert first.open("ada")["answer"]["earlier_extra"] == 1.5
    second.open("ada")
    with pytest.raises(CourseError, match="keep or drop the extra credit of 1.5"):
        first.save(0)
    assert points_of(graded, "ada").awaiting
    first.save(0, keep_extra=True)
    assert second.save(0, keep_extra=False)["conflict"] == "mark"
    assert points_of(graded, "ada").extra == 1.5
    second.save(0, keep_extra=False)  # now that they have seen it
    assert points_of(graded, "ada").extra == 0
