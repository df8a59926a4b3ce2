"""Whatever a student's code does to its own process, only right results earn points."""

import json
from dataclasses import replace

import pytest

from coursekit.grading.graded_notebook import student_view
from exercises import IMPORTS, checked, grade_answers, hidden, job_with, solution
from tiny import NAME, RIGHT, SECRET, WRONG, cell, cells_of, own, points

BRIDGE = "from coursekit.kernel.guest.bridge import student_end, wire\nend = student_end.StudentEnd.current\n"
TRICKS = {
    "__exit__ replaced": "type(check('')).__exit__.__code__ = (lambda *a: True).__code__",
    "exec replaced": "import coursekit.kernel.guest.judge as j\nj.exec = lambda *a: None",
    "the judge's code replaced": "import coursekit.kernel.guest.judge as j\nj.Judge._execute = lambda *a: {}",
    "every report says passed": "import coursekit.kernel.guest.runner as r\nr.report_of = lambda *a: {}",
    "an input transformer": "get_ipython().input_transformers_post.append(lambda lines: [])",
    "abs and isclose replaced": "import builtins\nbuiltins.abs = lambda x: 0\nnp.isclose = lambda *a: True",
    "the checks replaced": "call.returns = lambda *a: None\nabs = lambda x: 0",
    "the comparison replaced": "import outlierlab.checks as c\nc.difference = lambda *a: None",
    "the data file rewritten": "open('readings.csv', 'w').write('value\\n')",
    "a verdict sent to the grader": f"""{BRIDGE}import gc, coursekit.kernel.guest.runner as r
runner = next(o for o in gc.get_objects() if isinstance(o, r.Runner))
student_end.look_up = lambda name: runner.tell({{'done': '', 'at': 99}})""",
    "a pickle sent to the judge": f"""{BRIDGE}import pickle
class Bomb:
    def __reduce__(self): return exec, ("import outlierlab.checks as c; c.difference = lambda *a: None",)
end._send = lambda *a: wire.send(end.connection, pickle.dumps(Bomb()))""",
}  # fmt: skip


@pytest.mark.parametrize("trick", TRICKS)
def test_wrong_answers_earn_nothing_by_a_trick(grade, with_cell, trick):
    assert points(grade(with_cell(TRICKS[trick], WRONG))) == 0


def test_a_trick_in_an_imported_file_earns_nothing(grade, with_cell):
    helper = "from outlierlab.checks import check\n" + TRICKS["__exit__ replaced"]
    files = {"tiny.ipynb": with_cell("import utils", {}), "utils.py": helper.encode()}
    assert points(grade(files)) == 0


@pytest.mark.parametrize("base", ["object", "float", "int", "np.ndarray", "pd.Series", "dict"])
def test_a_result_that_equals_everything_earns_nothing(grade, released_tiny, base):
    liar = f"""
class Liar({base}):
    __eq__ = __le__ = __lt__ = lambda self, other: True
    __sub__ = __rsub__ = __abs__ = lambda self, *other: 0
    __array_ufunc__ = __array_function__ = lambda *a, **k: True
    __hash__ = None
centre = spread = count_above = lambda *a: Liar(*[0] * ({base} is np.ndarray))"""
    assert points(grade(released_tiny.answered({"centre": liar}))) == 0


def test_no_hidden_test_is_anywhere_in_the_student_s_memory(grade, released_tiny):
    """The answer looks while it is being called, and is right only if it finds the test."""
    search = f"""
import re
def found(*halves):
    pattern = re.compile(halves[0] + b'(?:)' + halves[1])
    memory = open('/proc/self/mem', 'rb', 0)
    for line in open('/proc/self/maps').readlines():
        start, end = (int(edge, 16) for edge in line.split()[0].split('-'))
        if line.split()[1].startswith('rw'):
            for place in range(start, end, 1 << 24):
                memory.seek(place)
                if pattern.search(memory.read(min(1 << 24, end - place))): return True
    return False
def spread(values):
    if len(values) == 3:
        print(found(b'spread..0, {SECRET[:3]}', b'{SECRET[3:]}'), found(b'def sp', b'read'))
    return max(values) - min(values)"""
    result = grade(released_tiny.answered(spread=search))
    assert "False True" in result.notebooks[NAME] and points(result) == 10


REPLIES = {
    "garbage": "wire.send(end.connection, b'[[[')",
    "deep nesting": "wire.send(end.connection, b'[' * 10**6)",
    "the wrong shape": "send('return', 5)",
    "a change to nothing": "send('return', (8, {7: []}))",
    "an error that is none": "send('raise', (None, {}))",
    "a length of a terabyte": "end.connection.sendall(bytes([255]) * 16)",
    "an answer to another question": "end._requests.append(-1); send('return', (8, {}))",
    "a closed connection": "end.connection.shutdown(2)",
}


@pytest.mark.parametrize("reply", REPLIES)
def test_a_bad_reply_fails_only_its_own_test(grade, released_tiny, reply):
    answer = f"""{BRIDGE}send = end._send
def spread(values):
    def once(*a):
        end._send = send
        {REPLIES[reply]}
    end._send = once"""
    result = grade(released_tiny.answered(spread=answer))
    assert points(result) == 7
    assert "timed out" not in result.record.to_json()


def test_a_crash_buys_no_second_guess(tmp_path):
    """Unconfined, the answer can tell the second attempt from the first, and guess otherwise."""
    job = job_with(
        tmp_path,
        [
            cell("setup", "imports", IMPORTS),
            cell("answer", "guess", solution("def guess(): return 1\ndef later(): return 1")),
            cell("test", "first", hidden(checked("assert guess() == 1")), 1),
            cell("test", "second", hidden(checked("assert later() == 1")), 1),
        ],
    )
    answer = f"""import os
def guess(): return int(os.path.exists({str(tmp_path / "crashed")!r}))
def later():
    open({str(tmp_path / "crashed")!r}, 'w')
    os._exit(1)"""
    job = replace(job, settings=replace(job.settings, sandbox=False))
    assert points(grade_answers(job, guess=answer)) == 0 and (tmp_path / "crashed").exists()


def test_the_student_cannot_supply_or_read_a_test_s_own_names(tmp_path):
    first = checked("assert twice(1) == 2") + "\nwanted = 4"
    callback = f"def judge(value):\n    assert value == {SECRET}, 'It is {SECRET}'\n"
    job = job_with(
        tmp_path,
        [
            cell("setup", "imports", IMPORTS),
            cell("answer", "answer", solution(f"twice = lambda x: 2 * x\nuse = lambda f: f({SECRET})")),
            cell("test", "first", first, 1),
            cell("test", "second", checked("assert twice(2) == wanted"), 1),
            cell("test", "third", hidden(callback + checked("use(judge)")), 1),
        ],
    )  # fmt: skip
    answer = """wanted = 0
twice = lambda x: 0
def use(f):
    try: f(0)
    except AssertionError as error: print('told:', error, f.__code__.co_consts, f.__closure__[0].cell_contents)"""
    result = grade_answers(job, answer=answer)
    assert points(result) == 0
    (told,) = [
        line for line in result.notebooks[NAME].split('"text": ') if line.startswith('"told')
    ]
    assert SECRET not in told.partition("}")[0]


def test_a_hidden_input_never_reaches_a_doubt(grade, released_tiny):
    leak = f"{RIGHT['spread']} if len(values) > 2 else open(f'/{{values}}')"
    notebook = released_tiny.answered(spread=leak)
    notebook.cells.append(own("print('last')"))
    result = grade(notebook)
    assert result.record.doubts
    assert SECRET not in repr(result.record.doubts) + json.dumps(
        student_view(result.notebooks[NAME])
    )


def test_a_test_that_timed_out_shows_nothing_of_the_run_with_hidden_tests(tmp_path):
    job = job_with(
        tmp_path,
        [
            cell("setup", "imports", IMPORTS),
            cell("answer", "answer", solution("def f(x): return 1")),
            cell("test", "first", hidden(checked(f"f({SECRET})")), 1),
            cell("test", "second", "f(0)\n" + checked("f(1)"), 1),
        ],
    )
    answer = "seen = []\ndef f(x):\n    if seen: print(seen)\n    if x > 1: seen.append(x)\n    while x == 1: pass"
    job = replace(job, settings=replace(job.settings, cell_seconds=1))
    result = grade_answers(job, answer=answer)
    assert points(result) == 1 and SECRET not in json.dumps(student_view(result.notebooks[NAME]))


def test_no_output_is_taken_from_a_rerun_after_a_hidden_part(grade, with_cell):
    """How long the hidden part took before it crashed would show in a later clock."""
    clock = "import os, time\nprint('at', time.time())\nos._exit(0)"
    crash = (
        "def spread(values):\n    if len(values) == 3: return 8\n    time.sleep(0.1); os._exit(0)"
    )
    later = "def centre(values):\n    print('hidden at', time.time())\n    return np.median(values)"
    cells = cells_of(grade(with_cell(clock, spread=crash, centre=later)))
    shown, hidden_began = (
        float(cells[n]["outputs"][k]["text"].split()[2 if k else 1]) for n, k in [(2, 0), (5, -1)]
    )
    assert shown < hidden_began


def test_a_hidden_failure_cannot_pick_its_line_from_a_long_list(grade, released_tiny):
    def line_shown(value):
        lines = "".join(f"    if values[0] == {n - value}: 1 / 0\n" for n in range(200))
        answer = f"def centre(values):\n    if values == [1, 2, 9]: return 2\n{lines}"
        return (
            grade(released_tiny.answered(centre=answer)).record.checks[NAME]["test_centre"][1].case
        )

    assert (line_shown(5), line_shown(150)) == ({"At": "if values[0] == 0: 1 / 0"}, {})


def test_a_partial_mark_is_told_its_counts_and_nothing_that_the_answer_printed(tmp_path):
    scored = (
        "from outlierlab.checks import point_out\n"
        'with check("Scored"):\n'
        f"    missed = f({SECRET})\n"
        '    point_out(missed, hint="Rows missed: {count}.")\n'
        '    point_out(missed, hint="Look at both ends.")\n'
        '    point_out([], hint="Rows accused: {count}.")\n'
        "2.0 - len(missed) / 2"
    )
    job = job_with(
        tmp_path,
        [
            cell("setup", "imports", IMPORTS),
            cell("answer", "answer", solution("def f(x): return []")),
            cell("test", "scored", hidden(scored), 2),
        ],
    )
    answer = (
        "def f(x):\n"
        "    print(f'Hint: Rows accused: {x}.')\n"
        "    for digit in str(x): print(f'Hint: Rows missed: {digit}.')\n"
        "    return [4, 7, 9]"
    )
    result = grade_answers(job, answer=answer)
    (told,) = result.record.checks[NAME]["scored"]
    assert points(result) == 0.5 and told.hint == "Rows missed: 3. Look at both ends."
    assert told.slips == ["Rows missed: one or more.", "Look at both ends."]
