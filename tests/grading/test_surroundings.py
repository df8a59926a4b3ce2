"""No student pays for a fault of the course, or for what the grader's machine lacks."""

import pytest

from exercises import hidden
from tiny import NAME, RIGHT, WRONG, cell, own, points, source_cells

ELSEWHERE = {
    "%store": "%store -r",
    "%clear": "%clear",
    "%autosave": "%autosave 60",
    "the kernel": "get_ipython().kernel",
    "the kernel's parts": "get_ipython().kernel.comm_manager",
    "the event loop": "import asyncio\nasyncio.get_running_loop()",
    "a missing package": "import plotly_is_not_here as px\npx.defaults.width = 3",
    "Colab": "from google.colab import drive\ndrive.mount('/content/drive')",
    "a local path": "mine = pd.read_csv('C:/Users/simulated/readings.csv')\nprint(mine.head())",
    "a figure saved elsewhere": "open('/figure.png', 'wb')",
    "a variable": "import os\nos.environ['USERPROFILE']",
    "input()": "name = input()",
}


@pytest.mark.parametrize("line", ELSEWHERE)
def test_a_line_that_works_elsewhere_costs_no_definition_below_it(grade, released_tiny, line):
    result = grade(released_tiny.answered(spread=f"{ELSEWHERE[line]}\n{RIGHT['spread']}"))
    assert points(result) == 10 and not result.record.doubts


def test_the_code_s_own_error_stops_its_cell_as_in_jupyter(grade, released_tiny):
    result = grade(released_tiny.answered(spread=f"1 / 0\n{RIGHT['spread']}"))
    assert points(result) == 7 and not result.record.doubts


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("from not_here import ptp\ndef spread(values): return ptp(values)", "No module named 'not_here'"),
        ("def spread(values):\n    open('/log.txt', 'a')\n    return np.ptp(values)", "out of the grader's reach"),
    ],
)  # fmt: skip
def test_points_lost_after_such_a_line_are_in_doubt(grade, released_tiny, answer, cause):
    result = grade(released_tiny.answered(spread=answer, centre=WRONG["centre"]))
    (doubt,) = result.record.doubts
    assert points(result) == 4 and doubt.cells == ["test_spread"]
    assert cause in doubt.cause and "Exercise 2: Spread" in doubt.cause


def test_a_blank_answer_is_never_in_doubt(grade, with_cell):
    assert not grade(with_cell("import not_here", {})).record.doubts


def test_the_handout_s_path_to_the_data_works_and_a_doubt_awaits_a_person(tiny):
    (tiny.root / "data").mkdir()
    (tiny.root / "data" / "ours.csv").write_text("a\n1\n")
    read = "def spread(values): return np.ptp(values) * pd.read_csv('{}/ours.csv')['a'][0]"
    tiny.submit("relative", tiny.answered(spread=read.format("../../data")))
    tiny.submit("local", tiny.answered(spread=read.format("C:/data")))
    tiny.run("grade")
    states = {student: (mark.score, mark.state) for student, mark in tiny.marks().items()}
    assert states == {"relative": (10, "final"), "local": (7, "awaiting")}


BROKEN = {
    "a missing package": ("setup", "import not_here", "No module named 'not_here'"),
    "a denied path": ("setup", "open({root!r} + '/nbgrader_config.py')", "PermissionError"),
    "a test that nobody can pass": ("test", "pass" + hidden("assert centre([1]) == 2"), "AssertionError"),
    "a test that gives part": ("test", "0.5", "earns 0.5 of 1 points"),
}  # fmt: skip


@pytest.mark.parametrize("fault", BROKEN)
def test_nobody_is_marked_while_the_reference_fails(tiny, fault):
    role, source, cause = BROKEN[fault]
    tiny.submit("a", tiny.answered())
    faulty = cell(role, "faulty", source.format(root=str(tiny.root)), 1 if role == "test" else None)
    tiny.write_source([*source_cells()[:5], faulty, *source_cells()[5:]])
    output = tiny.run("grade", status=1)
    assert "Nobody was graded on tiny" in output and "cell faulty" in output and cause in output
    assert tiny.scores() == {"a": None} and not (tiny.root / "autograded").exists()


def test_nbgrader_s_command_refuses_too_and_a_student_s_slow_cell_is_not_the_course_s(tiny):
    slow = tiny.answered()
    slow.cells.append(own("while True: pass"))
    tiny.submit("a", slow)
    tiny.write_source([*source_cells(), cell("setup", "faulty", "import not_here")])
    assert "cell faulty" in tiny.run("autograde", NAME, program="nbgrader", status=1)
    tiny.write_source(source_cells())
    assert "1 graded" in tiny.run("grade", "--cell-timeout", 1)
