"""What a repair says is true of its case, and a large notebook takes no longer than its size."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.core import inputtransformer2

from coursekit.grading.repair import hoist
from coursekit.grading.repair.choose import choose_notebooks
from coursekit.notebook.blueprint import load_assignment
from coursekit.notebook.code import as_python, parse
from tiny import NAME, RIGHT, WRONG, index_of, own, points

REDEFINED = "An answer is defined again below its test, and the version above was graded"


@pytest.fixture(scope="module")
def repair(released_tiny):
    assignment = load_assignment(released_tiny.course, NAME)

    def repair(notebook):
        files = {f"{NAME}.ipynb": json.dumps(notebook).encode()}
        [choice], notes = choose_notebooks(assignment, files)
        return choice, notes

    return repair


def test_a_correction_below_the_tests_keeps_the_mark_and_is_told(grade, released_tiny):
    notebook = released_tiny.answered(centre=WRONG["centre"])
    notebook.cells.insert(index_of(notebook, "test_centre") + 1, own(RIGHT["centre"]))
    result = grade(notebook)
    assert points(result) == 7
    assert result.record.repairs == [f"{REDEFINED}: Exercise 1: Centre."]


def test_a_correction_above_the_tests_or_a_mere_repeat_is_not_remarked_on(repair, released_tiny):
    notebook = released_tiny.answered(centre=WRONG["centre"], why="It is robust.")
    notebook.cells.insert(index_of(notebook, "test_centre"), own(RIGHT["centre"]))
    notebook.cells.append(own(f"# Once more\n{RIGHT['centre']}\ncentre([1])"))
    assert repair(notebook)[1] == []


def test_an_exercise_added_after_release_blames_nobody_and_awaits_a_person(repair, released_tiny):
    notebook = released_tiny.answered()
    start = index_of(notebook, "ask_count")
    del notebook.cells[start : start + 3]
    choice, notes = repair(notebook)
    assert notes == [
        "A cell of the assignment was not in this copy, and was added: Exercise 3: Count."
    ]
    assert choice.doubts == [
        "“Exercise 3: Count” is not in this copy, which may be from an earlier release."
    ]


def test_a_deleted_answer_below_its_question_is_just_blank(repair, released_tiny):
    notebook = released_tiny.answered()
    del notebook.cells[index_of(notebook, "count")]
    choice, notes = repair(notebook)
    assert len(notes) == 1 and choice.doubts == []


def test_a_cell_that_was_reworded_after_release_needs_no_note(repair, tiny):
    tiny.source.write_text(tiny.source.read_text().replace("Largest minus", "Greatest less"))
    tiny.run("release")
    assert repair(tiny.answered())[1] == []


def test_a_stub_that_lost_its_label_is_not_called_an_answer(repair, released_tiny):
    notebook = released_tiny.answered()
    notebook.cells[index_of(notebook, "spread")] = own(
        "def spread(v):\n    raise NotImplementedError"
    )
    assert repair(notebook)[1] == []


LINES = [
    "!ls -l",
    "!echo it's",
    "%time x = 1",
    "files = !ls",
    "a, b = %pwd",
    "!echo one \\\n  two",
    "len?",
    "if x:\n    !pwd\n    y = 2",
    "text = '''\n!not a command\n'''",
    "y = (1\n     % 2)",
    "z = 5 \\\n  % 3",
    "quoted = '(' # ['",
    "same = a != b",
    "",
]


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(["", "%%time\n", "\n"]), st.lists(st.sampled_from(LINES), max_size=6))
def test_magics_are_read_as_ipython_reads_them(opening, lines):
    source = opening + "\n".join(["%pwd", *lines])
    assert as_python(source) == inputtransformer2.TransformerManager().transform_cell(source)


def test_each_line_of_a_cell_of_commands_is_read_a_few_times_only(monkeypatch):
    lines_read = []
    read = inputtransformer2.make_tokens_by_line
    monkeypatch.setattr(
        inputtransformer2,
        "make_tokens_by_line",
        lambda lines: lines_read.extend(lines) or read(lines),
    )
    assert parse(as_python("\n".join(f"!echo {number}" for number in range(600))))
    assert 600 <= len(lines_read) <= 3 * 600


def test_many_lines_added_to_a_locked_cell_are_all_kept_in_few_cells(repair, released_tiny):
    notebook = released_tiny.answered()
    added = [f"v{number} = {number}" for number in range(3000)]
    notebook.cells[index_of(notebook, "setup")].source += "\n" + "\n".join(added)
    kept = [cell.source for cell in repair(notebook)[0].cells if not cell.slot]
    assert len(kept) == 50 and "\n".join(kept).split("\n") == added


def test_a_long_chain_of_helpers_is_moved_up_in_one_reading(repair, released_tiny, monkeypatch):
    readings = []
    read = hoist.names_in
    monkeypatch.setattr(hoist, "names_in", lambda source: readings.append(1) or read(source))
    notebook = released_tiny.answered(spread="def spread(v):\n    return v300")
    chain = ["v0 = 0", *(f"v{number + 1} = v{number}" for number in range(300))]
    notebook.cells += map(own, chain)
    sources = [cell.source for cell in repair(notebook)[0].cells]
    start = sources.index(chain[0])
    assert sources[start : start + 302] == [*chain, "def spread(v):\n    return v300"]
    assert len(readings) < 20 * 300
