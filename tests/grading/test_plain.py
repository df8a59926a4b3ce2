"""An assignment that does not use `check` gets the marks that real `nbgrader autograde` gives."""

import json
import os
import shutil

import pytest

from coursekit.grading.graded_notebook import student_view
from exercises import grade_answers, hidden, job_with, solution
from tiny import BIN, NAME, ROOT, SECRET, Tiny, cell, points

SETUP = """import contextlib, io, os, sys, warnings
from unittest import mock
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
model, log = LinearRegression(), []"""
# Each has the reference, the test, and another answer.
EXERCISES = {
    "appended": ("def note(x): log.append(x)", "note(1)" + hidden("assert log == [1]"), "def note(x): log.extend([x])"),
    "appended_later": ("step = 2", "log.append(step)\nassert log[-1] == 2", "step = 3"),
    "seeded": ("def draw(): return np.random.randint(100)", "np.random.seed(0)" + hidden("assert draw() == 44"), "def draw(): return int(np.random.choice(100))"),
    "drawn_later": ("def draw_more(): return np.random.randint(100)", "assert draw_more() == 47", "def draw_more(): return np.random.randint(10)"),
    "given_model": ("fitted = model.fit([[0], [1]], [0, 2])", "assert round(model.coef_[0]) == 2", "fitted = LinearRegression().fit([[0], [1]], [0, 2])"),
    "forbidden": ("def middle(x): return sorted(x)[1]", "kept, np.median = np.median, None\ntry: assert middle([1, 2, 9]) == 2\nfinally: np.median = kept", "def middle(x): return np.median(x)"),
    "in_place": ("def least(x): return min(x)", "row = [2, 1]\nassert least(row) == 1 and row == [2, 1]", "pd.set_option('display.width', 33)\ndef least(x): x.sort(); return x[0]"),
    "helper_deleted": ("def double(x): return 2 * x\ndef quadruple(x): return double(double(x))", "kept = double\ndel double\ntry: quadruple(1)\nexcept NameError: pass\nelse: raise AssertionError\nfinally: double = kept", "def double(x): return 2 * x\ndef quadruple(x): return 4 * x"),
    "helper_mocked": ("def half(x): return x / 2\ndef quarter(x): return half(half(x))", "with mock.patch('__main__.half', return_value=7): assert quarter(1) == 7", "def half(x): return x / 2\ndef quarter(x): return x / 4"),
    "input_mocked": ("def ask(): return int(input())", "with mock.patch('builtins.input', return_value='3'): assert ask() == 3", "def ask(): return input()"),
    "captured": ("def greet(): print('hi')", "with contextlib.redirect_stdout(io.StringIO()) as out: greet()\nassert out.getvalue() == 'hi\\n'", "def greet(): return 'hi'"),
    "written": ("def save(path): open(path, 'w').write(open('given.txt').read())", "save('out.txt')" + hidden("assert open('out.txt').read() == 'given'"), "def save(path): open(path, 'w').write('')"),
    "support_module": ("import given_module\nworth = given_module.WORTH", "assert worth == 3", "worth = 4"),
    "figure": ("def bars(): plt.bar([1, 2], [3, 4])", "bars()\nassert len(plt.gca().patches) == 2", "def bars(): plt.plot([3, 4])"),
    "figure_closed": ("plt.plot([1]);", "assert not plt.get_fignums()", "plt.plot([2])\nplt.show()"),
    "partial": ("def score(): return 2", "score()", "def score(): return 0.5"),
    "ends_on_false": ("def claim(): return True", "claim()", "def claim(): return False"),
    "warning": ("def quiet(): return", "quiet()", "def quiet(): warnings.warn('old')"),
    "warning_after_a_flood": ("def brief(): return", "brief()", "def brief(): print('x' * 200_000); print(1, file=sys.stderr)"),
    "magic": ("def quick(): return 1", "%time assert quick() == 1", "def quick(): return 2"),
    "exits": ("def stay(): return", "stay()", "def stay(): sys.exit(0)"),
}  # fmt: skip


def test_the_marks_are_nbgrader_s(tmp_path):
    ours, plain = Tiny(tmp_path / "ours"), Tiny(tmp_path / "plain")
    cells = [cell("setup", "setup", SETUP)]
    for name, (reference, test, _) in EXERCISES.items():
        cells += [cell("answer", name, solution(reference)), cell("test", f"test_{name}", test, 2)]
    ours.write_source(cells)
    (ours.source.parent / "given.txt").write_text("given")
    (ours.source.parent / "given_module.py").write_text("WORTH = 3")
    shutil.copytree(ours.root, plain.root)
    shutil.copy(ROOT / "nbgrader_config.py", ours.root)
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    assert "forg" in ours.run("release")
    plain.run("generate_assignment", NAME, program="nbgrader", env=environment)
    for student, column in ("reference", 0), ("other", 2):
        for folder in ours, plain:
            folder.submit(student, folder.answered({n: e[column] for n, e in EXERCISES.items()}))
    ours.run("grade")
    plain.run("autograde", NAME, program="nbgrader", env=environment)

    def marks(folder):
        with folder.gradebook() as gradebook:
            return {
                (submission.student_id, grade.name): grade.auto_score
                for submission in gradebook.assignment_submissions(NAME)
                for grade in submission.notebooks[0].grades
            }

    expected = marks(plain)
    assert marks(ours) == expected and set(expected.values()) == {0, 0.5, 2}
    assert {mark.state for mark in ours.marks().values()} == {"final"}


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    test = "assert twice(1) == 2" + hidden(f"assert twice({SECRET}) == 2 * {SECRET}")
    cells = [
        cell(
            "answer",
            "twice",
            "def twice(x):\n    " + solution("return 2 * x").replace("\n", "\n    "),
        ),
        cell("test", "first", test, 1),
        cell("answer", "more", solution("one = 1")),
        cell("test", "second", "assert twice(one) == 2", 1),
    ]
    return job_with(tmp_path_factory.mktemp("plain"), cells)


def test_the_feedback_comes_from_a_run_without_hidden_tests(job):
    spy = """seen = []
def twice(x):
    seen.append(x)
    print(seen)
    if len(seen) > 2: raise type(f'Error{seen[1]}', (Exception,), {'facts': {'Hint': str(seen)}})(seen)
    return 2 * x"""
    result = grade_answers(job, twice=spy, more="one = 1\nprint(seen, In)")
    public = json.dumps(student_view(result.notebooks[NAME])) + result.record.to_json()
    assert points(result) == 1 and "[1, 1]" in public
    assert SECRET not in public and SECRET in result.notebooks[NAME]


def test_a_test_that_passes_on_a_stub_awaits_a_person(job):
    forged = "def twice(x): pass\nget_ipython().run_ast_nodes = lambda *a, **k: asyncio.sleep(0)"
    result = grade_answers(job, twice=f"import asyncio\n{forged}")
    assert points(result) == 2
    assert [(doubt.cells, "blank" in doubt.cause) for doubt in result.record.doubts] == [
        (["second"], True)
    ]


def test_a_warning_that_costs_points_is_named(job):
    noisy = "import warnings\ndef twice(x):\n    warnings.warn(str(x))\n    return 2 * x"
    checks = grade_answers(job, twice=noisy).record.checks[NAME]["first"]
    assert "as a warning does" in "".join(check.problem for check in checks)
