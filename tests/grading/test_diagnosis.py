"""What a student is told of a failure: the same in their own notebook and in the feedback."""

import json
from dataclasses import asdict, replace

import pytest
from jupyter_client.manager import start_new_kernel

from coursekit.grading.job import Job
from coursekit.grading.submission import grade_submission
from coursekit.notebook.blueprint import load_assignment
from tiny import NAME, SECRET, Tiny, cell, function

SETUP = "import pandas as pd\n\nfrom outlierlab.checks import call, check, choice, expect, mistake"
PLAIN = f"""
with check("Plain", about="Counts the values above the limit."):
    call(count_above, pd.DataFrame({{"size": [1, 5, 9]}}), "size", 5).returns(
        1, mistake(2, hint="The limit itself is counted.")
    )
### BEGIN HIDDEN TESTS
with check("Large", about="Tries a very large value."):
    call(count_above, pd.DataFrame({{"size": [{SECRET}]}}), "size", 5).returns(1)
### END HIDDEN TESTS
"""
EDGE = """
with check("Gaps", after="Plain", about="Tries a missing value."):
    call(count_above, pd.DataFrame({"size": [None, 5.0]}), "size", 5).returns(
        0, mistake(1, hint="A missing value is counted.")
    )
"""
QUIZ = """
with check("An option"):
    choice(pick, OPTIONS)
### BEGIN HIDDEN TESTS
with check("The right one"):
    expect(choice(pick, OPTIONS), "B")
### END HIDDEN TESTS
"""
HEAD = "def count_above(table, name, limit):\n    "
STUB = HEAD + "raise NotImplementedError()"
HELPER = "def above(values, limit):\n    raise NotImplementedError()"
FIRST_FAILS = "first test fails too. Mend that first"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """Grade the answers, and return each test cell's first check that did not pass."""
    tiny = Tiny(tmp_path_factory.mktemp("diagnosis")).create()
    tiny.write_source(
        [
            cell("setup", "setup", f"{SETUP}\n\nOPTIONS = 'AB'"),
            cell("answer", "helper", function("above(values, limit)", "return values > limit")),
            cell("answer", "count", function("count_above(table, name, limit)", "return 1")),
            cell("test", "plain", PLAIN, 1),
            cell("test", "edge", EDGE, 1),
            cell("answer", "pick", "### BEGIN SOLUTION\npick = 'B'\n### END SOLUTION"),
            cell("test", "quiz", QUIZ, 1),
        ]
    )
    tiny.run("release")
    course = tiny.course
    job = Job(load_assignment(course, NAME), {}, course.settings, course.folders)

    def graded(**answers):
        files = {f"{NAME}.ipynb": json.dumps(tiny.answered(answers)).encode()}
        cells = grade_submission(replace(job, files=files)).record.checks[NAME]
        return {
            name: next((check for check in checks if check.status != "passed"), None)
            for name, checks in cells.items()
        }

    return graded


@pytest.fixture(scope="module")
def notebook():
    """Run cells in a real Jupyter kernel, from a clean slate, and return the last one's error."""
    manager, client = start_new_kernel()

    def run(*cells):
        for source in ["%reset -f", SETUP, *cells]:
            visible = source.partition("### BEGIN HIDDEN")[0]
            reply = client.execute_interactive(visible, output_hook=lambda _: None, timeout=120)
        return reply["content"].get("evalue", "")

    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def told(check):
    return [*check.case.values(), check.problem, check.hint, check.about]


@pytest.mark.parametrize(
    ("answer", "words", "diagnosed"),
    [
        (HEAD + "return (table[name] >= limit).sum()", "The limit itself is counted.", True),
        (HEAD + "return 7", "Counts the values above the limit.", False),
        (HEAD + "return 1 / 0", "return 1 / 0", False),
        (HEAD + "high = table[name] > limit\n    return HIGH.sum()", "but `high` is", True),
        (HEAD + "return table[name] < 0 | table[name] > limit", "in brackets", True),
        (HEAD + "return table[name] < 0 or table[name] > limit", "one True or False", True),
        (HEAD + "return table['name']", "To use the variable `name`", True),
        (HEAD + "return table['Size']", "but there is 'size'", True),
        (HEAD + "return table[name].sum + 1", "with `()`", True),
        (HEAD + "raise ValueError('none')", "Your own `raise`", True),
        (HEAD + "def one():\n        return 1\n    one()", "has no `return`", True),
        (HEAD + "return table[name][-1]", "`.iloc[...]`", True),
        (HEAD + "return table[name].meadian()", "it has is `median`", True),
        (HEAD + "return table.sort_values(bye=name)", "no option `bye`", True),
        (HEAD + "print(1)", "printing is not returning", True),
        (HEAD + "return table.dropna(inplace=True)", "reached a `return`", True),
        (HEAD + "for n in []:\n        return n", "when its loop runs out", True),
        (HEAD + "return (1", "has a syntax error", False),
        (HEAD + "return above(table[name], limit).sum()", "calls `above`, which is not", False),
        ("def countabove(table, name, limit):\n    return 1", "You defined `countabove`", True),
        ("def count_above(table):\n    return 1", "Check its `def`", True),
    ],
)
def test_a_failure_reads_the_same_in_both_places(graded, notebook, answer, words, diagnosed):
    check = graded(count=answer)["plain"]
    assert (check.status, check.diagnosed) == ("failed", diagnosed)
    assert words in " ".join(told(check))
    shown = " ".join(notebook(HELPER, STUB, answer, PLAIN).split())
    assert shown.startswith("✗ Plain")
    assert all(" ".join(text.split()) in shown for text in told(check))
    assert ("Hint:" in shown) == diagnosed
    assert ("About:" in shown) == (answer == HEAD + "return 7")


def test_a_later_test_waits_for_the_first_and_then_names_its_own_mistake(graded, notebook):
    both = HEAD + "return (table[name] >= limit).sum()"
    later = graded(count=both)["edge"]
    assert FIRST_FAILS in later.problem and not later.hint and not later.about
    shown = notebook(both, PLAIN, EDGE)
    assert later.problem in shown and "Hint:" not in shown

    gaps = HEAD + "return (~(table[name] <= limit)).sum()"
    assert graded(count=gaps)["edge"].hint == "A missing value is counted."
    assert "A missing value is counted." in notebook(both, PLAIN, gaps, PLAIN, EDGE)


def test_a_blank_answer_is_told_apart_from_a_given_cell_that_was_not_run(graded, notebook):
    assert {check.status for check in graded().values()} == {"not attempted"}
    assert notebook(STUB, PLAIN).startswith("○ Not attempted")
    assert notebook("# Set `pick` to A or B.\nraise NotImplementedError()", QUIZ).startswith("○")
    shown = notebook("pick = 'A'", QUIZ)
    assert "No cell that has run defines `OPTIONS`" in shown and "attempted" not in shown


def test_a_wrong_option_is_recorded(graded):
    assert graded(pick="pick = 'a'")["quiz"].chosen == "A"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("return table[name][0]", "Tries a very large value."),
        ("raise KeyError(table[name][0])", "raise KeyError(table[name][0])"),
        ("raise type(f'E{table[name][0]}', (Exception,), {})()", "Your code raised an error."),
        (
            "exec(compile(f'1 / 0 # {table[name][0]}', '<ipython-input>', 'exec'))",
            "ZeroDivisionError",
        ),
        ("return {str(table): 1}[name]", "Your code raised KeyError."),
        ("return None", "returned nothing for this input"),
    ],
)
def test_a_hidden_failure_gives_something_to_act_on_but_not_its_input(graded, line, words):
    checks = graded(count=f"{HEAD}if len(table) == 3:\n        return 1\n    {line}")
    check = checks["plain"]
    assert check.hidden and words in " ".join(told(check))
    assert SECRET in check.hidden_case["Given"]
    assert SECRET not in str(asdict(replace(check, hidden_case={})))
    assert FIRST_FAILS in checks["edge"].problem
