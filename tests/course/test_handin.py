"""The list before handing in: in a kernel that has no notebook file, in Validate, and when graded."""

import copy
import json
import os
import re

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from nbgrader.utils import compute_checksum

from coursekit.core.course import Course
from coursekit.grading.repair.match import asked_for
from coursekit.notebook.blueprint import load_assignment
from outlierlab.outline import outline_in
from tiny import (
    NAME,
    RIGHT,
    ROOT,
    SECRET,
    WRONG,
    Tiny,
    cell,
    function,
    index_of,
    own,
    source_cells,
)

STARTER = ROOT / "src/coursekit/starter/src"
LIST = "from outlierlab.handin import before_handing_in\n\nbefore_handing_in()"
QUIZ = """# Your choice.
with check("One of the options"):
    choice(robust, "AB")
### BEGIN HIDDEN TESTS
with check("The right option"):
    assert choice(robust, "AB") == "B"
### END HIDDEN TESTS"""
DONE = RIGHT | {"robust": "robust = 'A'"}  # the wrong option
BROKEN = "def centre(values)\n    return 2"
ENDLESS = "import time\ndef spread(values):\n    while True: time.sleep(0.1)"


def cells_with_a_list():
    cells = source_cells()
    cells[1].source += "\nfrom outlierlab.checks import choice"
    cells[1].source += "\nfrom outlierlab.handin import keep_track\nkeep_track()"
    answer = "# Set robust to a letter.\n### BEGIN SOLUTION\nrobust = 'B'\n### END SOLUTION"
    return [
        *cells,
        cell("text", "ask_robust", "## Quiz (1 point)"),
        cell("answer", "robust", answer),
        cell("test", "test_robust", QUIZ, 1),
        cell("text", "closing", "## Before handing in"),
        cell("setup", "list", LIST),
    ]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Tiny(tmp_path_factory.mktemp("listed")).create()
    course.write_source(cells_with_a_list())
    course.run("release")
    return course


def entry(text, title):
    """One exercise's lines of the list, as one line."""
    (found,) = (part for part in re.split(r"\n(?=\S)", text) if title in part.partition("\n")[0])
    return " ".join(found.split())


class Kernel:
    """What every front end does: it sends code, and tells the kernel nothing of the notebook."""

    def __init__(self, client):
        self.client = client

    def run(self, source):
        messages = []
        reply = self.client.execute_interactive(
            source, output_hook=messages.append, stop_on_error=False, timeout=120
        )
        self.printed = "".join(message["content"].get("text", "") for message in messages)
        return reply["content"]["status"] == "ok"

    def list_after(self, notebook, stop_at_error=False):
        self.list = notebook.cells[-1].source
        for code in notebook.cells[:-1]:
            if code.cell_type == "code" and not self.run(code.source) and stop_at_error:
                break
        return self.list_again()

    def list_again(self):
        assert self.run(self.list)
        return self.printed


@pytest.fixture(scope="module")
def client(course):
    manager, client = start_new_kernel(cwd=course.root / "release" / NAME)
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def kernel(client):
    kernel = Kernel(client)
    assert kernel.run("%reset -f\nimport outlierlab.handin\noutlierlab.handin._runs.clear()")
    return kernel


def test_a_finished_notebook_says_what_is_still_to_be_judged(course, kernel):
    text = kernel.list_after(course.answered(DONE))
    assert entry(text, "Centre") == "✓ Exercise 1: Centre — visible checks pass"
    assert "Exercise 1: The median Exercise 2: The range" in entry(text, "not a mark")
    assert entry(text, "Quiz") == "• Quiz — answered; only hidden checks judge it"
    assert entry(text, "Written").startswith("? ")


def test_a_blank_notebook_is_not_attempted(course, kernel):
    text = kernel.list_after(course.answered({}))
    assert text.count("— not attempted") == 4 and "✗" not in text


def test_run_all_stops_at_the_first_problem_and_the_rest_is_not_guessed(course, kernel):
    text = kernel.list_after(course.answered(DONE, centre=WRONG["centre"]), stop_at_error=True)
    assert re.match("✗ .*Three values.*Hint: That is the mean.", entry(text, "Centre"))
    assert text.count("checks have not run") == 3 and "✓" not in text


@pytest.mark.parametrize("stop_at_error", [True, False])
@pytest.mark.parametrize(
    "name, source, title, shown",
    [
        ("centre", BROKEN, "Centre", "SyntaxError: expected ':' At: def centre(values)"),
        ("centre", "\n\ndef centre(values):\nreturn 2", "Centre", "At: return 2"),
        ("centre", "centre(values):\n    return 2", "Centre", "SyntaxError"),
        ("robust", "robust = B", "Quiz", "NameError"),
        ("robust", "robust = 'B'\nraise NotImplementedError()", "Quiz", "still in the code"),
    ],
)
def test_an_error_in_an_answer_cell_is_shown(
    course, kernel, name, source, title, shown, stop_at_error
):
    text = kernel.list_after(course.answered(DONE | {name: source}), stop_at_error)
    assert entry(text, title).startswith("✗") and shown in entry(text, title)


def test_a_tick_lasts_only_while_the_answer_and_its_helpers_stand(course, kernel):
    calls_centre = "def spread(values):\n    return 4 * centre(values)"
    notebook = course.answered(DONE, spread=calls_centre)
    assert kernel.list_after(notebook).count("✓") == 3
    for harmless in RIGHT["centre"], "values = 3", "def median(): pass", "centre([1", "1 / 0":
        kernel.run(harmless)
    assert kernel.list_again().count("✓") == 3

    kernel.run(WRONG["centre"])
    assert kernel.list_again().count("`centre` changed after the checks ran") == 2
    kernel.run(RIGHT["centre"])
    kernel.run(BROKEN)  # The kernel still holds the function that passed.
    assert "SyntaxError" in entry(kernel.list_again(), "Centre")


def test_a_call_to_an_unfinished_exercise_is_an_attempt(course, kernel):
    answers = {"count": "def count_above(values, limit):\n    return centre(values)"}
    text = kernel.list_after(course.answered(answers))
    assert "not attempted" not in entry(text, "Count").casefold()


def test_releasing_keeps_the_outline_current_and_free_of_secrets(course, tiny):
    cells = cells_with_a_list()
    cells[2].source = '## Exercise 1: The "middle" \\ é (3 points)'
    cells[3].source = function("middle(values)", "return np.median(values)")
    cells[4].source = "# Judges the middle.\nassert middle([1]) == 1"
    tiny.write_source(cells)
    tiny.run("generate_assignment", NAME, "--force", program="nbgrader")
    closing = tiny.answered({}).cells[-1]
    first, *others = outline_in(closing.source)
    assert (first.title, first.names, first.hidden) == (
        'Exercise 1: The "middle" \\ é',
        ["middle"],
        "",
    )
    assert others == outline_in(course.answered({}).cells[-1].source)[1:]
    assert not re.search(f"{SECRET}|Other values|right option|'B'", closing.source)
    assert closing.metadata.nbgrader.checksum == compute_checksum(closing)


@pytest.mark.parametrize("name", Course.open(ROOT).assignments())
def test_every_assignment_lists_each_of_its_answers(name):
    (blueprint,) = load_assignment(Course.open(ROOT), name).notebooks
    slots = blueprint.slots
    exercises = outline_in(slots[-1].released)
    assert [exercise.title for exercise in exercises] == [s.title for s in slots if s.is_answer]
    asked = [sorted(asked_for(blueprint, slot)) for slot in slots if slot.is_answer]
    assert [exercise.names for exercise in exercises] == asked
    assert "\nkeep_track()" in next(slot.released for slot in slots if slot.is_code)
    quizzes = [exercise for exercise in exercises if exercise.title.startswith("Knowledge")]
    assert all(exercise.kind == "choice" for exercise in quizzes)


def test_under_grading_the_list_is_silent_and_changes_no_mark(course):
    course.submit("simulated", course.answered(DONE))
    course.run("grade")
    assert course.scores() == {"simulated": 10}
    graded = nbformat.read(course.root / "autograded/simulated" / NAME / f"{NAME}.ipynb", 4)
    (closing,) = (cell for cell in graded.cells if "before_handing_in" in cell.source)
    assert closing.outputs == []


@pytest.fixture
def validate(course, tmp_path):
    """`nbgrader validate`, with the starter's settings, outside the handout's folder."""
    folder = course.root / "release" / NAME
    variables = {"PYTHONPATH": str(STARTER), "JUPYTER_CONFIG_PATH": str(STARTER / "jupyter")}
    environment = os.environ | variables | {"PYTHONDONTWRITEBYTECODE": "1"}

    def validate(notebook, seconds=120):
        path = folder / "mine.ipynb"
        path.write_text(notebook if isinstance(notebook, str) else json.dumps(notebook))
        before = path.read_bytes()
        (tmp_path / "nbgrader_config.py").write_text(f"c.Execute.timeout = {seconds}")
        text = Tiny(tmp_path).run("validate", path, program="nbgrader", env=environment)
        assert path.read_bytes() == before
        return text

    return validate


def insert_copy(notebook, name, source, offset=1):
    """What copying or splitting a cell leaves: a second cell with the same metadata and id."""
    twin = copy.deepcopy(notebook.cells[index_of(notebook, name)])
    twin.source = source
    notebook.cells.insert(index_of(notebook, name) + offset, twin)


def test_validate_takes_copied_and_split_cells(course, validate):
    notebook = course.answered(DONE, spread="def spread(values):\n    low = min(values)")
    insert_copy(notebook, "centre", RIGHT["centre"])
    insert_copy(notebook, "spread", "    return max(values) - low")
    insert_copy(notebook, "count", WRONG["count"], offset=2)
    insert_copy(notebook, "why", "It is robust.")
    text = validate(notebook)
    assert entry(text, "Centre").startswith("✓")
    assert "'return' outside function At: return max(values) - low" in entry(text, "Spread")
    assert "`count_above` changed after the checks ran" in entry(text, "Count")
    assert entry(text, "Written").endswith("written; a person marks it")
    assert entry(text, "Quiz").startswith("•")
    assert not re.search("Success|Traceback|with check", text)


@pytest.mark.parametrize("has_list", [True, False])
def test_validate_shows_errors_wherever_they_are(course, validate, has_list):
    notebook = course.answered(DONE, centre=BROKEN, spread=ENDLESS)
    notebook.cells.insert(1, own("import no_such_module"))
    notebook.cells.insert(index_of(notebook, "test_robust"), own("1 / 0"))
    if has_list:
        notebook.cells[index_of(notebook, "test_count")].source = "pass"
    else:
        notebook.cells[-1].source = ""
    text = validate(notebook, seconds=8)
    assert "SyntaxError" in entry(text, "Centre")
    assert "interrupted" in entry(text, "Spread")
    assert ("edited" if has_list else "visible checks pass") in entry(text, "Count")
    assert "ZeroDivisionError" in entry(text, "Quiz")
    assert "no_such_module" in entry(text, "A tiny assignment")
    assert entry(text, "Written").endswith("nothing is written in its cell")


def test_validate_survives_a_dead_kernel(course, validate):
    text = validate(course.answered(DONE, spread="import os\nos._exit(1)"))
    assert "could not be run to its end" in text
    assert entry(text, "Centre").startswith("✓") and entry(text, "Count").startswith("?")


def test_validate_checks_no_lesson_and_no_broken_file(validate):
    assert "Nothing was checked" in validate((ROOT / "notebooks/01_iqr.ipynb").read_text())
    assert "cannot be read as a notebook" in validate('{"cells": [')


def test_validate_leaves_another_course_to_nbgrader(course, validate):
    notebook = course.answered({})
    notebook.cells = [cell("test", "sum", "assert 1 + 1 == 2", 1)]
    assert "Success! Your notebook passes all the tests." in validate(notebook)
