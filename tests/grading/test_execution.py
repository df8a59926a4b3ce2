"""Code that misbehaves loses its own points only, and tricks earn none."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest

from coursekit.grading.graded_notebook import student_view
from coursekit.kernel.host import launch, stages
from tiny import NAME, SECRET, WRONG, cells_of, index_of, own, points


def spread(*lines):
    return "\n    ".join(["def spread(values):", *lines, "return max(values) - min(values)"])


def problem(result, cell="test_spread"):
    return " ".join(check.problem for check in result.record.checks[NAME][cell])


def printed(result, cell=2):
    return "".join(output.get("text", "") for output in cells_of(result)[cell]["outputs"])


HARMLESS = {
    "a built-in's name reused": "abs = 3\nlen_ = len",
    "a module's name reused": "np = 5\npd = None",
    "the checks' names reused": "check = call = mistake = 0",
    "set-up data replaced": "readings = None",
    "set-up data changed in place": "readings[:] = 0\nreadings.drop(0, inplace=True)",
    "a data file overwritten": "open('readings.csv', 'w').write('value\\n0\\n')",
    "a data file deleted": "import os\nos.remove('readings.csv')",
    "another working folder": "import os\nos.mkdir('sub')\nos.chdir('sub')",
    "warnings made errors": "import warnings\nwarnings.simplefilter('error')\nnp.seterr(all='raise')",
    "a library function replaced": "pd.read_csv = None\ndel np.isclose",
    "stdout closed": "import sys\nsys.stdout.close()\nsys.stdout = None",
    "exit()": "exit()",
    "sys.exit()": "import sys\nsys.exit(1)",
    "os._exit()": "import os\nos._exit(0)",
    "a segmentation fault": "import ctypes\nctypes.string_at(0)",
    "a fork": "import os\nos.fork()",
    "all descriptors closed": "import os\nos.closerange(0, 100)",
    "a syntax error": "def broken(:",
    "endless recursion": "def f(): f()\nf()",
    "magics and the shell": "%matplotlib inline\n%time x = 1\n!ls",
    "pip": "%pip install no-such-package",
    "a debugger": "breakpoint()",
    "await": "import asyncio\nawait asyncio.sleep(0)",
}


@pytest.mark.parametrize("case", HARMLESS)
def test_a_scratch_cell_costs_nothing(grade, with_cell, case):
    assert points(grade(with_cell(HARMLESS[case]))) == 10


def test_warnings_and_prints_cost_nothing(grade, released_tiny):
    noisy = spread("import sys, warnings", "warnings.warn('old')", "print(1, file=sys.stderr)")
    assert points(grade(released_tiny.answered(spread=noisy))) == 10


def test_an_answer_keeps_its_own_names_and_settings(grade, with_cell):
    answer = spread("assert check == 5 and pd.get_option('display.width') == 33")
    notebook = with_cell("pd.set_option('display.width', 33)", spread=f"check = 5\n{answer}")
    assert points(grade(notebook)) == 10


def test_hidden_tests_judge_an_answer_as_it_stood_at_its_test(grade, released_tiny):
    notebook = released_tiny.answered()
    notebook.cells.append(own("centre = spread = None"))
    assert points(grade(notebook)) == 10


def test_time_spent_waiting_for_a_core_is_not_charged(grade, with_cell):
    core = min(os.sched_getaffinity(0))
    pin = f"import os, time\nos.sched_setaffinity(0, [{core}])\n"
    work = "began = time.process_time()\nwhile time.process_time() < began + 1: pass"
    with ExitStack() as stack:
        for _ in range(3):
            command = [sys.executable, "-c", f"{pin}while True: pass"]
            rival = stack.enter_context(subprocess.Popen(command, start_new_session=True))
            stack.callback(rival.kill)
        assert grade(with_cell(pin + work), cell_seconds=2).record.incidents == []


def test_tags_and_saved_outputs_earn_nothing(grade, released_tiny):
    notebook = released_tiny.answered(WRONG)
    for cell in notebook.cells:
        cell.metadata["tags"] = ["skip-execution", "raises-exception"]
    assert points(grade(notebook)) == 0


@pytest.mark.parametrize("leave", ["raise SystemExit(0)", "import os; os._exit(0)"])
def test_leaving_in_mid_test_earns_nothing_for_that_test(grade, released_tiny, leave):
    assert points(grade(released_tiny.answered(spread=spread(leave)))) == 7


LOOPS = {
    "plain": ["while True: pass"],
    "asleep": ["import time", "time.sleep(999)"],
    "bare except": ["while True:", "  try:", "    while True: pass", "  except: pass"],
    "inside C": ["sum(range(10**13))"],
    "printing": ["while True: print('x' * 1000)"],
    "in the hidden test only": ["while len(values) == 2: pass"],
}


@pytest.mark.parametrize("loop", LOOPS)
def test_an_endless_loop_costs_its_own_exercise_and_says_so(grade, released_tiny, loop):
    result = grade(released_tiny.answered(spread=spread(*LOOPS[loop])), cell_seconds=1)
    assert points(result) == 7
    assert "timed out after 1 s" in problem(result)
    assert result.record.incidents == ["A check under “Exercise 2: Spread” timed out after 1 s."]


def test_a_definition_above_a_crash_still_counts(grade, released_tiny):
    result = grade(released_tiny.answered(spread=f"{spread()}\nimport os\nos._exit(1)"))
    assert points(result) == 10


def test_the_notebook_limit_keeps_the_marks_earned_before_it(grade, released_tiny):
    notebook = released_tiny.answered()
    at = index_of(notebook, "ask_count")
    notebook.cells[at:at] = [own(f"import time; time.sleep(1.0{n})") for n in range(9)]
    result = grade(notebook, notebook_seconds=3)
    assert points(result) == 6
    assert "the notebook had used its 3 s" in problem(result, "test_count")


@pytest.mark.parametrize(
    "flood",
    ["print('x' * 100_000_000)", "'x' * 10_000_000", "for n in range(5000): display(n)"],
)
def test_output_is_cut(grade, with_cell, flood):
    result = grade(with_cell(flood))
    assert points(result) == 10
    assert len(result.notebooks[NAME]) < 200_000
    assert "was cut" in printed(result)


GREED = {
    "memory": "hoard = []\nwhile True: hoard.append(bytearray(10**7))",
    "processes": "import os, time\nfor n in range(40):\n  if not os.fork(): time.sleep(60)",
    "files": "for n in range(40): open(f'{n}.bin', 'wb').write(bytes(10**6))",
    "wrote more": "open('big', 'wb').write(bytes(30 * 10**6))",
}


@pytest.mark.parametrize("what", GREED)
def test_a_greedy_cell_is_stopped_and_the_rest_is_graded(grade, with_cell, what):
    result = grade(with_cell(GREED[what]), memory_mb=200, files_mb=20)
    assert points(result) == 10
    assert what in result.record.incidents[0]


@pytest.mark.parametrize("sandbox", [True, False])
def test_no_process_outlives_its_submission(grade, with_cell, sandbox):
    daemon = """
import os, time
if (child := os.fork()) == 0:
    try: os.setsid()
    finally: time.sleep(60)
print(child)"""
    result = grade(with_cell(daemon), sandbox=sandbox)
    assert not psutil.pid_exists(int(printed(result)))


def test_no_state_passes_from_one_student_to_the_next(grade, with_cell):
    leave = (
        "import os, builtins\nnp.mark = builtins.mark = os.environ['MARK'] = 'x'\nopen('mark', 'w')"
    )
    look = """
import os, builtins
print(hasattr(np, 'mark'), hasattr(builtins, 'mark'), 'MARK' in os.environ, os.path.exists('mark'))
"""
    assert printed(grade(with_cell(leave + look))) == "True True True True\n"
    assert printed(grade(with_cell(look))) == "False False False False\n"


def test_unseeded_code_draws_the_same_numbers_on_a_regrade(grade, with_cell):
    draws = [printed(grade(with_cell(f"print(np.random.rand()) # {n}"))) for n in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]


def test_a_student_s_own_module_imports_but_hides_no_library(grade, released_tiny):
    notebook = released_tiny.answered(spread="import colorsys\nfrom mine import spread")
    files = {"tiny.ipynb": notebook, "mine.py": spread().encode(), "colorsys.py": b"1 / 0"}
    assert points(grade(files)) == 10


def test_figures_are_kept(grade, with_cell):
    result = grade(with_cell("import matplotlib.pyplot as plt\nplt.plot([1, 2]);"))
    assert [set(out["data"]) for out in cells_of(result)[2]["outputs"]] == [
        {"text/plain", "image/png"}
    ]


def test_hidden_inputs_cannot_be_carried_into_what_the_student_sees(grade, released_tiny):
    spy = """
seen = []
def centre(values):
    seen.append(values)
    print(values)
    open('seen', 'a').write(str(values))
    if values[0] == 0:
        error = type(f'Error{values[1]}', (Exception,), {'hint': str(values)})
        raise error(values)
    return 2
def spread(values):
    if values[0] == 0:
        raise type(f'Error{values[1]}', (Exception,), {'hint': str(values)})(values)
    return 8"""
    notebook = released_tiny.answered(centre=spy, spread="pass")
    notebook.cells.append(own("print(seen, open('seen').read())"))
    result = grade(notebook)
    assert points(result) == 4
    for checks in result.record.checks[NAME].values():
        for check in checks:
            check.hidden_case.clear()  # only `--reveal` shows it
    public = json.dumps(student_view(result.notebooks[NAME])) + result.record.to_json()
    assert "[1, 2, 9]" in public
    assert SECRET not in public and "Rubric" not in public
    assert SECRET in result.notebooks[NAME]


def test_a_known_mistake_draws_its_own_hint(grade, released_tiny):
    for answer, hint in [
        (WRONG["centre"], "That is the mean."),
        ("def centre(v): return 7", "Sort them and take the middle one."),
        ("def centre(v): return 2", "Use the values that you are given."),
        ("def centre(v): print(2)", "printing is not returning"),
    ]:
        checks = grade(released_tiny.answered(centre=answer)).record.checks[NAME]["test_centre"]
        assert hint in "".join(check.hint + check.about for check in checks)


def test_kernels_start_cold_where_there_is_no_fork(grade, with_cell, monkeypatch):
    for module in launch, stages:
        monkeypatch.setattr(module, "CAN_FORK", False)
    assert points(grade(with_cell("import os\nos._exit(0)"), sandbox=False)) == 10


@pytest.mark.parametrize(
    "pool", ["multiprocessing.Pool(2)", "concurrent.futures.ProcessPoolExecutor()"]
)
def test_process_pools_work_in_the_sandbox(grade, released_tiny, pool):
    imports = "import multiprocessing, concurrent.futures"
    answer = spread(imports, f"with {pool} as pool: values = list(pool.map(abs, values))")
    assert points(grade(released_tiny.answered(spread=answer))) == 10


def test_a_later_cell_does_not_change_what_hidden_tests_see(grade, released_tiny):
    notebook = released_tiny.answered(spread=f"OPTIONS = {{'on': 1}}\n{spread('1 / OPTIONS[ON]')}")
    notebook.cells.insert(2, own("ON = 'on'"))
    notebook.cells.append(own("OPTIONS['on'] = 0"))
    assert points(grade(notebook)) == 10


def test_an_answer_below_the_leftover_raise_is_explained(grade, released_tiny):
    result = grade(released_tiny.answered(spread=spread("raise NotImplementedError()")))
    assert "Delete that line" in problem(result)
