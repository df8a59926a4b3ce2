"""What the source notebook tells a marker: questions, their cells and their rubrics."""

import pytest

from coursekit.core.course import Course
from coursekit.grading.answer import span_around
from coursekit.marking.questions import questions_in
from coursekit.marking.rubric import split_rubric
from coursekit.notebook.blueprint import load_assignment
from tiny import ROOT


def test_every_written_answer_of_the_course_has_a_rubric_that_adds_up():
    course = Course.open(ROOT)
    for name in course.assignments():
        written = [q for q in questions_in(load_assignment(course, name)) if not q.is_test]
        assert written
        for question in written:
            assert question.rubric.total == question.out_of and not question.note
            assert question.asked and question.model and "| Points" not in question.model


@pytest.mark.parametrize(
    "table",
    [
        "**Rubric.**\n\n| Points | For |\n|---|---|\n| 1 | A \\| b |\n| 0.5 | C |\n",
        "## Rubric\n| **Points** | For |\n|:--:|:--|\n|1|A \\| b|\n|.5|C|\n",
        "points | Criterion\n--- | ---\n1 point | A \\| b\n0.5 points | C\n",
    ],
)
def test_a_rubric_is_read_however_its_table_is_typed(table):
    rubric, rest = split_rubric(f"Before.\n\n{table}\nAfter.")
    assert [(row.points, row.text) for row in rubric.rows] == [(1, "A | b"), (0.5, "C")]
    assert rest.split() == ["Before.", "After."]


def test_a_row_that_continues_the_heading_is_a_whole_sentence_for_the_student():
    rubric, _ = split_rubric(
        "| Points | The reply |\n|---|---|\n| 2 | says why |\n| −1 | is rude |"
    )
    assert [row.text for row in rubric.filled([2, -1])] == [
        "The reply says why",
        "The reply is rude",
    ]
    assert rubric.total == 2


@pytest.mark.parametrize(
    "text", ["No table.", "| Points | For |\n|---|---|\n| 1 | A |\n| 2 to 3 | B |"]
)
def test_what_cannot_be_ticked_stays_in_the_model_answer(text):
    rubric, rest = split_rubric(text)
    assert not rubric.rows and rest == text


@pytest.mark.parametrize(
    ("position", "cells"),
    [(3, range(0, 4)), (4, range(0, 6)), (8, range(6, 10)), (10, range(10, 13))],
)
def test_a_question_takes_its_own_cells_and_no_others(position, cells):
    roles = ["setup", "text", "answer", "test", "test", "own"]
    roles += ["text", "own", "written", "own", "task", "open", "own", "text"]
    assert range(len(roles))[span_around(roles, position)] == cells
