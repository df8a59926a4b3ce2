"""Which statements in other cells a cell's result rests on."""

import contextlib
import io
import random

import pytest

from coursekit.notebook.reliance import Reliance


def behind_the_last(*cells):
    last = len(cells) - 1
    return [code for _, code in Reliance(cells, {"mine"}).behind([last], [], last)]


@pytest.mark.parametrize(
    ("needed", "last"),
    [
        (["k = 1", "k += 1", "if k:\n    k = k * 2"], "print(k)"),
        (["def f():\n    return k", "k = 2"], "f()"),
        (["def start():\n    global k\n    k = 2", "start()"], "print(k)"),
        (["rows = [2, 1]", "def tidy(values):\n    values.sort()", "tidy(rows)"], "rows"),
        (["cfg = {}", "def start():\n    cfg['k'] = 2", "start()"], "cfg"),
        (["import mine", "mine.start(2)"], "mine.k"),
        (["import matplotlib.pyplot as plt", "plt.rcParams['a'] = 1"], "plt.plot([1])"),
        (["%%writefile made.py\nk = 2"], "import made"),
        (["open('made.csv', 'w').write('1')"], "print(open('made.csv').read())"),
        (["%%time\nrows = []", "%%time\nrows.append(1)"], "rows"),
        (["a = 1; k = a"], "k"),
    ],
)
def test_all_that_made_a_value_is_found_and_nothing_else(needed, last):
    others = ["other = open('given.csv')", "def unused(rows):\n    rows.clear()", "print(rows, k)"]
    assert behind_the_last(others[0], *needed, *others[1:], last) == needed


def printed_by_the_last(cells):
    names = {}
    for cell in cells:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(cell, names)
    return printed.getvalue()


def test_a_cell_prints_the_same_after_only_the_statements_behind_it():
    rng = random.Random(0)
    forms = [
        "{a} = [{n}]",
        "{a} = {b} + [{n}]",
        "{a} += [{n}]",
        "{a}.append(len({b}))",
        "{a}[0] = {n}",
        "if {b}[0] > 4:\n    {a} = [{n}]",
        "if {a}[0] > 4:\n    {a} = [{n}]",
        "for i in range(2):\n    {a} = {a} + [{b}[0]]",
        "def f():\n    return {a} + [{n}]",
        "{a} = f()",
        "def grow(rows):\n    rows.append({n})",
        "grow({a})",
        "def reset():\n    global {a}\n    {a} = [{n}]",
        "reset()",
    ]
    start = ["x = [0]", "y = [1]", "z = [2]", "f = lambda: [3]", "grow = len", "reset = list"]
    for _ in range(1000):
        cells = list(start)
        for form in rng.choices(forms, k=10):
            cells.append(form.format(a=rng.choice("xyz"), b=rng.choice("xyz"), n=rng.randrange(9)))
        cells.append("print(x, f())")
        kept = [*behind_the_last(*cells), cells[-1]]
        assert printed_by_the_last(kept) == printed_by_the_last(cells), cells
