"""Points that a student's own Jupyter would give are never lost without a person being asked."""

import json

import pytest

from coursekit.grading.graded_notebook import student_view
from coursekit.grading.reference import solved
from coursekit.grading.repair.placed import Placed
from coursekit.grading.ways import run_judged
from exercises import IMPORTS, checked, grade_answers, hidden, job_with, solution
from tiny import NAME, RIGHT, SECRET, WRONG, cell, index_of, own, points


def one_exercise(folder, right, test):
    cells = [cell("answer", "answer", solution(right)), cell("test", "test", test, 1)]
    return job_with(folder, [cell("setup", "setup", IMPORTS), *cells])


def causes(result):
    return " ".join(doubt.cause for doubt in result.record.doubts)


# Each has the model's answer, a check, and an answer that passes it only within one process.
BEYOND_THE_BRIDGE = {
    "an object that compares itself": ("def f(): return 2", "assert f() == 2", "class Two:\n def __eq__(self, other): return other == 2\nf = Two"),
    "an object that does sums": ("def f(): return 2", "assert f() + 1 == 3", "class Two:\n def __add__(self, other): return 2 + other\nf = Two"),
    "a result of too many items": ("def f(): return [0]", "assert f()[0] == 0", "def f(): return [0] * 3_000_000"),
    "a result of too much text": ("def f(): return 'a'", "assert f()[0] == 'a'", "def f(): return 'a' * 20_000_000"),
    "a test's function in another process": ("def f(g): return g(1)", "def twice(x): return 2 * x\nassert f(twice) == 2", "import multiprocessing\ndef f(g):\n with multiprocessing.Pool(1) as pool: return pool.apply(g, [1])"),
    "a test's class saved": ("def f(x): return 1", "class Mine: pass\nassert f(Mine()) == 1", "import pickle\ndef f(x): return bool(pickle.dumps(x))"),
}  # fmt: skip


@pytest.mark.parametrize("part", [str, hidden])
@pytest.mark.parametrize("case", BEYOND_THE_BRIDGE)
def test_what_the_bridge_cannot_carry_awaits_a_person(tmp_path, case, part):
    right, test, unusual = BEYOND_THE_BRIDGE[case]
    result = grade_answers(one_exercise(tmp_path, right, part(checked(test))), answer=unusual)
    assert points(result) == 0 and "could not pass a value" in causes(result)


def test_so_does_any_other_failure_that_only_the_judge_sees(tmp_path):
    job = one_exercise(tmp_path, "def f(): return {'a': 0}", checked("assert f()['a'] == 0"))
    result = grade_answers(
        job, answer="import collections\nf = lambda: collections.defaultdict(int)"
    )
    assert points(result) == 0 and "when the notebook ran on its own" in causes(result)
    assert "KeyError" in result.notebooks[NAME]  # the marker can see why


def test_a_failure_that_only_the_judge_sees_shows_no_hidden_input(grade, released_tiny):
    """The later answers fail only after a hidden test, with its input in their errors."""
    result = grade(
        released_tiny.answered(
            centre="seen = []\ndef centre(values):\n    seen.extend(values)\n    return np.median(values)",
            spread=f"if max(seen) > 9: open(f'/{{seen}}')\n{RIGHT['spread']}",
            count="def count_above(values, limit):\n    print(seen)\n    return seen if max(seen) > 9 else 2",
        )
    )
    assert points(result) == 6
    assert {name for doubt in result.record.doubts for name in doubt.cells} == {"test_count"}
    for check in result.record.checks[NAME]["test_count"]:
        check.hidden_case.clear()  # only `--reveal` shows it
    assert SECRET not in json.dumps(student_view(result.notebooks[NAME])) + result.record.to_json()


def test_a_test_s_function_called_between_tests_costs_no_definition_below(tmp_path):
    job = job_with(
        tmp_path,
        [
            cell("setup", "setup", IMPORTS),
            cell("answer", "keep", solution("def keep(rule): return 1")),
            cell("test", "first", checked("keep(lambda: 1)"), 1),
            cell("answer", "f", solution("def f(): return 1")),
            cell("test", "second", checked("assert f() == 1"), 1),
        ],
    )
    result = grade_answers(
        job, keep="kept = []\nkeep = kept.append", f="print(kept[0]())\ndef f(): return 1"
    )
    assert points(result) == 2 and not causes(result)


STOPPED = {
    "a slow search": "while True: pass",
    "a search that cannot be interrupted": "sum(range(10**13))",
    "a greedy search": "np.ones(10**9)",
}


@pytest.mark.parametrize("line", STOPPED)
def test_a_line_that_hits_a_limit_costs_no_definition_below_it(grade, released_tiny, line):
    answer = f"{STOPPED[line]}\nprint(best)\n{RIGHT['spread']}"
    result = grade(released_tiny.answered(spread=answer), cell_seconds=1)
    assert points(result) == 10 and result.record.incidents and not causes(result)


@pytest.mark.parametrize(
    ("answer", "limit"),
    [
        ("import time\nbest = time.sleep(9) or 0\ndef spread(values): return np.ptp(values) + best", "timed out after 1 s"),
        ("def spread(values): return np.ptp(values) * np.ones(10**9)[0]", "2048 MB of memory"),
    ],
)  # fmt: skip
def test_points_that_a_limit_may_have_cost_await_a_person(grade, released_tiny, answer, limit):
    result = grade(released_tiny.answered(spread=answer), cell_seconds=1)
    (doubt,) = result.record.doubts
    assert points(result) == 7 and doubt.cells == ["test_spread"] and limit in doubt.cause


@pytest.mark.parametrize("line", ["big = np.ones(10**9)", "from not_here import big"])
def test_a_name_that_the_grader_kept_from_being_defined_is_no_mistake(grade, released_tiny, line):
    result = grade(released_tiny.answered(centre=f"{line}\ndef centre(values): return big[0]"))
    check = result.record.checks[NAME]["test_centre"][0]
    assert not check.hint and "stopped in grading" in check.problem and causes(result)


@pytest.mark.parametrize("body", ["while True: pass", "import os; os._exit(1)", "return 0"])
def test_a_mistake_of_the_answer_s_own_is_final(grade, released_tiny, body):
    result = grade(
        released_tiny.answered(spread=f"def spread(values):\n    {body}"), cell_seconds=1
    )
    assert points(result) == 7 and not causes(result)


def test_a_slow_hidden_check_awaits_a_person(grade, released_tiny):
    answer = "def spread(values):\n    while len(values) == 2: pass\n    return np.ptp(values)"
    result = grade(released_tiny.answered(spread=answer), cell_seconds=1)
    assert points(result) == 7 and "timed out after 1 s" in causes(result)


# Each has code for the answer's cell, and a last cell.
WORKS_IN_JUPYTER = {
    "a name from import *, used again below": ("from operator import *\ndef spread(values): return sub(max(values), min(values))", "sub = 1"),
    "a name from %run, used again below": ("open('mine.py', 'w').write('width = max')\n%run mine.py\ndef spread(values): return width(values) - min(values)", "width = 1"),
    "a name from %time, used again below": ("%time width = np.ptp\ndef spread(values): return width(values)", "width = 1"),
    "display, imported below": ("display(1)\nspread = np.ptp", "from IPython.display import display\nspread = None"),
    "all cores but two": ("import os, multiprocessing\ndef spread(values):\n    with multiprocessing.Pool(os.cpu_count() - 2) as pool: return pool.apply(np.ptp, [values])", ""),
}  # fmt: skip


@pytest.mark.parametrize("case", WORKS_IN_JUPYTER)
def test_what_works_in_jupyter_earns_its_points(grade, released_tiny, case):
    answer, last = WORKS_IN_JUPYTER[case]
    notebook = released_tiny.answered(spread=answer)
    notebook.cells.append(own(last))
    result = grade(notebook)
    assert points(result) == 10 and "moved up" not in " ".join(result.record.repairs)


def test_a_module_is_reloaded_before_a_test(grade, released_tiny):
    notebook = released_tiny.answered(spread=f"%%writefile mine.py\n{RIGHT['spread']}")
    draft = "open('mine.py', 'w').write('def spread(values): return 0')"
    load = "%load_ext autoreload\n%autoreload 2\nfrom mine import spread"
    notebook.cells[2:2] = [own(draft), own(load), own("import time; time.sleep(0.05)")]
    assert points(grade(notebook)) == 10


def test_a_test_s_variable_can_be_deleted(tmp_path):
    job = one_exercise(tmp_path, "def f(): return 1", "probe = 1\n" + checked("assert f() == 1"))
    (blueprint,) = job.assignment.notebooks
    cells = [*solved(blueprint.slots, {}), Placed("code", "del probe")]
    assert not any(o.surroundings for o in run_judged(job, blueprint, cells).outcomes.values())


def test_figures_come_back_after_another_backend(grade, with_cell):
    code = "import matplotlib.pyplot as plt\nplt.switch_backend('Agg')\n%matplotlib inline\nplt.plot([1]);"
    assert "image/png" in grade(with_cell(code)).notebooks[NAME]


@pytest.mark.parametrize(
    ("line", "last", "cause"),
    [
        ("import os; assert os.getenv('JUPYTERHUB_USER')", "", "calls `getenv`"),
        ("import multiprocessing; multiprocessing.Manager()", "", "out of the grader's reach"),
        ("import sqlite3; sqlite3.connect('/mine.db')", "", "out of the grader's reach"),
        ("import joblib; assert joblib.cpu_count() // 2", "", "calls `cpu_count`"),
        ("values = tidy(values)", "tidy = None", "because of a repair"),
    ],
)
def test_points_that_the_grader_s_ways_may_have_cost_await_a_person(
    grade, released_tiny, line, last, cause
):
    notebook = released_tiny.answered(
        spread=f"def spread(values):\n    {line}\n    return np.ptp(values)"
    )
    notebook.cells.append(own(last))
    result = grade(notebook)
    assert points(result) == 7 and cause in causes(result)
    titles = [each["title"] for each in student_view(result.notebooks[NAME])]
    assert titles == sorted(titles, key=titles.index)  # no exercise is split in two


def test_a_mistake_is_told_truly_when_the_student_has_broken_the_check_too(grade, with_cell):
    result = grade(with_cell("call = None", centre=WRONG["centre"]))
    assert result.record.checks[NAME]["test_centre"][0].hint == "That is the mean."
    assert points(result) == 7 and not causes(result)


def test_a_later_cell_cannot_mend_an_answer_or_give_it_a_second_guess(grade, released_tiny):
    answer = "class Mine: last = 8\ndef spread(values): return 8 if len(values) == 3 else Mine.last"
    notebook = released_tiny.answered(spread=answer)
    notebook.cells.insert(index_of(notebook, "ask_count"), own(f"Mine.last = {SECRET}"))
    assert points(grade(notebook)) == 7
