"""A test that uses `check` means across the bridge what it means in Jupyter."""

from dataclasses import replace

import pytest

from coursekit.grading.reference import rehearse, solved
from coursekit.grading.ways import run_judged, run_plain
from exercises import IMPORTS, checked, grade_answers, hidden, job_with, solution
from tiny import NAME, cell, cells_of, index_of, own, points

SKLEARN = "from sklearn.base import BaseEstimator, clone\nfrom sklearn.linear_model import LinearRegression"
SETUP = f"{IMPORTS}\n{SKLEARN}\nimport matplotlib.pyplot as plt\nclass Given: pass\ntable = {{}}"
# Each has an answer, a check that it must pass, and an answer that must fail the check.
CASES = {
    "a list sorted in place": ("def f(x): x.sort()", "x = [2, 1]; f(x); assert x == [1, 2]", "def f(x): sorted(x)"),
    "a nested list changed": ("def f(x): x['a'].pop()", "x = {'a': [1]}; f(x); assert x == {'a': []}", "def f(x): pass"),
    "an array changed": ("def f(x): x[0] = 5", "x = np.zeros(2); f(x); assert x[0] == 5", "def f(x): x + 5"),
    "a table left alone": ("def f(t): return t.assign(b=1)", "call(f, pd.DataFrame({'a': [1]})).keeps_inputs()", "def f(t): t['b'] = 1"),
    "a series left alone": ("def f(s): return s.dropna()", "call(f, pd.Series([1, None])).keeps_inputs()", "def f(s): s.dropna(inplace=True)"),
    "a model fitted": ("def f(m): m.fit([[0], [1]], [0, 2])", "m = LinearRegression(); f(m); expect(m.predict([[2]]), [4])", "def f(m): clone(m).fit([[0], [1]], [0, 2])"),
    "an object's identity": ("class F:\n def fit(self): return self", "f = F(); assert f.fit() is f and isinstance(f, F)", "class F:\n def fit(self): return F()"),
    "attributes set and deleted": ("class F:\n def get(self): return getattr(self, 'a', 0)", "f = F(); f.a = 1; assert f.get() == 1; del f.a; assert f.get() == 0", "class F:\n def get(self): return 1"),
    "an endless generator": ("def f():\n while True: yield 1", "assert next(iter(f())) == next(f()) == 1", "def f(): yield 2"),
    "a library's error": ("def f(): LinearRegression().predict([[1]])", "call(f).raises(ValueError); call(f).raises(AttributeError)", "def f(): raise ValueError"),
    "an error's message": ("def f(): raise KeyError('a')", "try: f()\nexcept KeyError as e: assert e.args == ('a',) and str(e) == \"'a'\"", "def f(): raise KeyError('b')"),
    "a callback": ("def f(g): return g(g(1))", "seen = []; assert f(lambda x: seen.append(x) or x + 1) == 3 and seen == [1, 2]", "def f(g): return 3"),
    "a callback from threads": ("from concurrent.futures import ThreadPoolExecutor as T\ndef f(g): return sum(T(4).map(g, range(40)))", "assert f(lambda x: 2 * x) == 1560", "def f(g): return 0"),
    "a callback's error handled": ("def f(g):\n try: g()\n except ZeroDivisionError: return 1", "assert f(lambda: 1 / 0) == 1", "def f(g): g()"),
    "a test's own estimator": ("def f(m): return clone(m).fit(2).n_", "class M(BaseEstimator):\n def fit(self, x): self.n_ = x; return self\nassert f(M()) == 2", "def f(m): return 0"),
    "a given class": ("def f(x): return isinstance(x, Given)", "assert f(Given())", "def f(x): return False"),
    "a given table filled in": ("table['a'] = 1", "assert table == {'a': 1}", "table['a'] = 2"),
    "a global that a call changes": ("calls = []\ndef f(): calls.append(1)", "f(); f(); assert len(calls) == 2", "calls = []\ndef f(): pass"),
    "a test's variable read by the answer": ("def f(): return size", "size = 1; assert f() == 1; size = 2; assert f() == 2", "def f(): return 1"),
    "a test's variable that cannot cross": ("def f(): return 1 or file", "file = open('made', 'w'); assert f() == 1", "def f(): return 0"),
    "what it prints": ("def f(): print('a')", "import contextlib, io\nwith contextlib.redirect_stdout(io.StringIO()) as out: f()\nassert out.getvalue() == 'a\\n'", "def f(): pass"),
    "the current axes": ("def f(): plt.plot([1, 2])", "plt.figure(); f(); assert len(plt.gca().lines) == 1; plt.close('all')", "def f(): pass"),
    "axes passed in": ("def f(ax): ax.set_title('a')", "_, ax = plt.subplots(); f(ax); assert ax.get_title() == 'a'; plt.close('all')", "def f(ax): pass"),
    "a library that the answer imports": ("import math\ndef f(): return 1", "assert math.isclose(f(), 1)", "class math: isclose = print\ndef f(): return 2"),
}  # fmt: skip


def both_ways(job, **answers):
    (blueprint,) = job.assignment.notebooks
    cells = solved(blueprint.slots, answers)
    runs = run_judged(job, blueprint, cells), run_plain(job, cells, for_feedback=False)
    return [sum(run.points.values()) for run in runs]


@pytest.mark.parametrize("case", CASES)
def test_both_ways_agree(tmp_path, case):
    right, test, wrong = CASES[case]
    cells = [cell("answer", "answer", solution(right)), cell("test", "test", checked(test), 1)]
    job = job_with(tmp_path, [cell("setup", "setup", SETUP), *cells])
    assert (both_ways(job), both_ways(job, answer=wrong)) == ([1, 1], [0, 0])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("seen = [1]" + hidden(checked("assert seen == [1]")), "seen.append(2)"),
        ("size = 1" + hidden(checked("assert size == 1")), "size = 2"),
        ("np.random.seed(0)" + hidden(checked("assert np.random.randint(100) == 44")), "np.random.rand();"),
        ("rng = np.random.default_rng(0)" + hidden(checked("assert rng.integers(100) == 85")), "n = rng.integers(9)"),
        (hidden("helper = 1"), hidden(checked("assert helper == 1"))),
    ],
)  # fmt: skip
def test_a_hidden_part_goes_on_from_its_visible_part(tmp_path, first, second):
    tests = [cell("test", "first", first, 1), cell("test", "second", second, 1)]
    assert both_ways(job_with(tmp_path, [cell("setup", "setup", IMPORTS), *tests])) == [2, 2]


@pytest.mark.parametrize(
    "later",
    ["import os; os.mkdir('sub'); os.chdir('sub')", "np.seterr(all='raise')", "import warnings; warnings.simplefilter('error')"],
)  # fmt: skip
def test_a_later_cell_s_settings_do_not_reach_a_hidden_part(grade, released_tiny, later):
    answer = "def spread(values):\n    open('readings.csv'), np.log(0)\n    return np.ptp(values)"
    notebook = released_tiny.answered(spread=answer)
    notebook.cells.append(own(later))
    assert points(grade(notebook)) == 10


def test_a_crash_shows_the_student_s_line(grade, released_tiny):
    result = grade(released_tiny.answered(centre="def centre(values):\n    return values[7]"))
    shown = str(cells_of(result)[index_of(released_tiny.answered(), "test_centre")]["outputs"])
    assert "IndexError: list index out of range" in shown and "return values[7]" in shown


SETUPS = {
    "plain data": "stamp = time.time_ns()",
    "an open file": "stamp = time.time_ns()\nkept = open(os.__file__)",
    "a file written": "stamp = time.time_ns()\nopen('made', 'w').write('x')",
    "its own folder": "stamp = time.time_ns()\nhere = os.getcwd()",
}


@pytest.mark.parametrize("setup", SETUPS)
def test_set_up_cells_run_once_unless_they_leave_what_a_fork_cannot_share(tmp_path, setup):
    answer = "def f(): return os.listdir(globals().get('here', '.'))"
    job = job_with(
        tmp_path,
        [
            cell("setup", "setup", f"{IMPORTS}\nimport os, time\n{SETUPS[setup]}\nprint(stamp)"),
            cell("answer", "answer", solution(answer)),
            cell("test", "test", checked("f()"), 1),
        ],
    )
    rehearsal = rehearse(job)
    job = replace(job, setup_once=rehearsal.setup_once)
    results = [grade_answers(job, answer=answer) for _ in range(2)]
    stamps = {cells_of(result)[1]["outputs"][0]["text"] for result in results}
    assert not rehearsal.fault and [points(result) for result in results] == [1, 1]
    assert len(stamps) == (1 if setup == "plain data" else 2)


def test_a_set_up_cell_can_use_an_answer(tmp_path):
    job = job_with(
        tmp_path,
        [
            cell("setup", "setup", IMPORTS),
            cell("answer", "answer", solution("def twice(x): return 2 * x")),
            cell("setup", "use", "four = twice(2)\nprint(four)"),
            cell("test", "test", checked("expect(four, 4)"), 1),
        ],
    )
    assert both_ways(job) == [1, 1]
    result = grade_answers(job, answer="def twice(x): return 5")
    assert result.scores[NAME] == {"test": 0} and cells_of(result)[3]["outputs"][0]["text"] == "5\n"
