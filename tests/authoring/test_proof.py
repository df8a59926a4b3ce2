"""`course check` passes a sound assignment, and names each way of being unsound."""

import nbformat

from tiny import NAME, cell, function, source_cells

BANK = """
# %% right: sorts
def centre(values): return sorted(values)[len(values) // 2]
# %% right: statistics
from statistics import median as centre
# %% wrong: the mean
# hint: that is the mean
def centre(values): return np.mean(values)
# %% wrong: the smallest
# hint: middle one
def centre(values): return min(values)
# %% wrong: the largest
# hint: middle one
def centre(values): return max(values)
"""


def lesson(tiny, text):
    (tiny.root / "notebooks").mkdir(exist_ok=True)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])
    nbformat.write(notebook, tiny.root / "notebooks" / "tiny.ipynb")


def check(tiny, cells, bank, status):
    tiny.write_source(cells)
    folder = tiny.root / "tests" / "answers" / NAME
    folder.mkdir(parents=True)
    (folder / "centre.py").write_text(bank)
    return tiny.run("check", status=status)


def test_a_sound_assignment_passes(tiny):
    lesson(tiny, "## The middle")
    assert "Every answer got its due" in check(tiny, source_cells()[:5], BANK, status=0)


def test_a_bank_s_own_proof_is_run_after_the_reference(tiny):
    lesson(tiny, "## The middle")
    proofs = """
# %% proof: true
assert centre([1, 2, 9]) == 2
# %% proof: false
for size in 1, 3:
    assert centre(range(size)) == 0, f"not for {size} values"
"""
    output = " ".join(check(tiny, source_cells()[:5], BANK + proofs, status=1).split())
    assert "proof: false: it fails with AssertionError: not for 3 values" in output
    assert "1 fault(s)" in output


def test_each_fault_is_named(tiny):
    faulty = """
# %% right: too picky
def centre(values): return values[0]
# %% wrong: slips through
# hint: middle
def centre(values): return values[1]
# %% wrong: misdiagnosed
# hint: absolute value
def centre(values): return -2
# %% wrong: blamed for what it does not do
# hint: middle one
def centre(values): return values[-1] - 5
"""
    lesson(tiny, "## The end")
    task = "## Exercise 4: Twice (3 points)\n\nRevisit: [Gone](gone.ipynb)"
    twice = 'with check("Twice", after="Three values"):\n    assert twice(2) == 4'
    cells = [
        cell("text", "intro", "# Title\n\n*An hour, 9 points.*"),
        *source_cells()[1:5],
        cell("text", "ask_twice", task),
        cell("answer", "twice", function("twice(x)", "return 2 * x")),
        cell("test", "test_twice", twice, 1),
        cell("answer", "lucky", "### BEGIN SOLUTION\nluck = 1\n### END SOLUTION"),
        cell("test", "test_lucky", "np.random.rand()", 1),
    ]
    output = check(tiny, cells, BANK + faulty, status=1)
    for fault in [
        "too picky: it loses points in test_centre",
        "slips through: it earns full marks",
        "misdiagnosed: no hint says “absolute value”",
        "it draws the hint “That is the mean.”, which no `# hint:` line says is true of it",
        "“Exercise 4: Twice” states 3 points, but its cells give 2",
        "its opening states 9 points, but its cells give 5",
        "leads to #The-middle, which is no heading of tiny.ipynb",
        "leads to gone.ipynb, which does not exist",
        "“Twice” comes after “Three values”, which is no earlier check",
        "twice, memorised: only the visible checks' results: it earns full marks",
        "twice: tests/answers/ has 0 right answer(s), and needs 2",
        "its marks differ between two runs",
    ]:
        assert fault in output


def test_what_only_the_judge_or_the_graded_notebook_shows_is_named(tiny):
    answers = """
# %% right: stumbles after its definition
def centre(values): return np.median(values)
1 / 0
# %% right: draws what cannot be drawn
import matplotlib.pyplot as plt
def centre(values):
    plt.title('$\\\\nosuch$')
    return np.median(values)
# %% right: draws nothing
def centre(values): return np.median(values)
# %% wrong: passes only in the tests' own process
# hint: middle one
call.returns = lambda *a: None
def centre(values): return values[-1]
"""
    lesson(tiny, "## The middle")
    cells = source_cells()[:5]
    drawing = "__import__('matplotlib.pyplot').pyplot.plot(values); return np.median(values)"
    cells[3].source = function("centre(values)", drawing)
    trusting = 'with check("Ones"):\n    assert ones().all()'
    cells += [
        cell("answer", "ones", function("ones()", "return np.ones(2)")),
        cell("test", "test_ones", trusting, 1),
    ]
    output = check(tiny, cells, answers, status=1)
    for fault in [
        "after its definition: its graded notebook, under “Exercise 1: Centre”, shows ZeroDivisionError",
        "what cannot be drawn: its graded notebook, under “Exercise 1: Centre”, shows ValueError",
        "draws nothing: it lacks the reference's figure in test_centre",
        "own process: its marks differ between two runs, in test_centre",
        "ones, forged: an object that says yes to everything: it earns points in test_ones",
    ]:
        assert fault in output
