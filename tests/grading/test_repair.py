"""Damaged files get the mark of the work in them, or no mark and a cause."""

import copy
import json
import random

import pytest

from tiny import NAME, RIGHT, WRONG, cells_of, index_of, own, points

FILE = f"{NAME}.ipynb"
ESSAY = "One wild value cannot move it."


@pytest.fixture
def notebook(released_tiny):
    return released_tiny.answered(why=ESSAY)


def take(notebook, name):
    return notebook.cells.pop(index_of(notebook, name))


def paste(notebook, name, at=None, source=None):
    pasted = copy.deepcopy(notebook.cells[index_of(notebook, name)]) | {"id": f"{name}-copy"}
    pasted["source"] = pasted["source"] if source is None else source
    notebook.cells.insert(index_of(notebook, name) + 1 if at is None else at, pasted)


def retype(notebook, name):
    at = index_of(notebook, name)
    notebook.cells[at] = own(notebook.cells[at]["source"], notebook.cells[at]["cell_type"])


def split(notebook, name, line=1):
    cell = notebook.cells[index_of(notebook, name)]
    lines = cell["source"].split("\n")
    paste(notebook, name, source="\n".join(lines[line:]))
    cell["source"] = "\n".join(lines[:line])


def strip(notebook, ids=True):
    for cell in notebook.cells:
        cell["metadata"] = {}
        if ids:
            cell.pop("id", None)


def beside_stub(notebook, blank, name, offset):
    at = index_of(notebook, name)
    answer = own(notebook.cells[at]["source"], notebook.cells[at]["cell_type"])
    notebook.cells[at]["source"] = blank.cells[index_of(blank, name)]["source"]
    notebook.cells.insert(at + offset, answer)


def written(result):
    return next(
        c["source"] for c in cells_of(result) if c["metadata"]["coursekit"]["role"] == "written"
    )


def old_format(notebook):
    notebook["nbformat_minor"] = 0
    notebook["metadata"] = {"kernelspec": {"name": "conda-env-ml", "display_name": "ml"}}
    for cell in notebook.cells:
        cell["metadata"] = {"id": cell.pop("id")}


def merge_with_test(notebook):
    test = take(notebook, "test_centre")
    notebook.cells[index_of(notebook, "centre")].source += "\n" + test.source


def answer_in_test_cell(notebook):
    answer = take(notebook, "centre")
    test = notebook.cells[index_of(notebook, "test_centre")]
    test.source = f"{answer.source}\n{test.source}"


def answer_in_prompt(notebook):
    notebook.cells[index_of(notebook, "ask_why")].source += "\n\n" + take(notebook, "why").source


DAMAGE = {
    "answer pasted": lambda nb: paste(nb, "centre"),
    "test pasted": lambda nb: paste(nb, "test_centre", at=0),
    "test deleted": lambda nb: take(nb, "test_spread"),
    "set-up deleted": lambda nb: take(nb, "setup"),
    "answer retyped": lambda nb: retype(nb, "spread"),
    "written answer retyped": lambda nb: retype(nb, "why"),
    "metadata gone": lambda nb: strip(nb, ids=False),
    "metadata and ids gone": strip,
    "format 4.0 and another kernel": old_format,
    "answer moved to the end": lambda nb: nb.cells.append(take(nb, "centre")),
    "answer moved to the top": lambda nb: nb.cells.insert(0, take(nb, "count")),
    "all cells reversed": lambda nb: nb.cells.reverse(),
    "function split": lambda nb: split(nb, "spread", 2),
    "function split, metadata gone": lambda nb: (split(nb, "spread"), strip(nb)),
    "function split around a note": lambda nb: (
        split(nb, "spread", 2),
        nb.cells.insert(index_of(nb, "spread") + 1, own("Now subtract.", "markdown")),
    ),
    "test split": lambda nb: split(nb, "test_centre", 2),
    "answer merged with its test": merge_with_test,
    "answer typed into the test": answer_in_test_cell,
    "answer typed into the prompt": answer_in_prompt,
    "answer made markdown": lambda nb: nb.cells[index_of(nb, "centre")].update(
        cell_type="markdown"
    ),
    "answer fenced in markdown": lambda nb: nb.cells[3].update(
        cell_type="markdown", source=f"```python\n{RIGHT['centre']}\n```"
    ),
    "answer merged into its prompt": lambda nb: nb.cells[2].update(
        source=f"{nb.cells[2].source}\n\n{take(nb, 'centre').source}"
    ),
    "points raised": lambda nb: nb.cells[4].metadata.nbgrader.update(points=99),
    "metadata of the wrong type": lambda nb: nb.cells[3].update(metadata={"nbgrader": 3}),
    "Windows line ends": lambda nb: [
        c.update(source=c.source.replace("\n", "\r\n")) for c in nb.cells
    ],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_costs_nothing(grade, notebook, damage):
    DAMAGE[damage](notebook)
    result = grade(notebook)
    assert points(result) == 10
    assert written(result) == ESSAY
    assert result.scores[NAME]["why"] is None


def put_after(notebook, name, *cells):
    at = index_of(notebook, name) + 1
    notebook.cells[at:at] = cells


def set_source(notebook, name, source, **changes):
    notebook.cells[index_of(notebook, name)].update(source=source, **changes)


# Each notebook works in Jupyter, and tempts a repair to break it.
TEMPTING = {
    "an old try switched off": lambda nb: (put_after(nb, "ask_spread", own(RIGHT["spread"])), set_source(nb, "spread", WRONG["spread"], cell_type="raw")),
    "a first try quoted in a note": lambda nb: (set_source(nb, "spread", "# below"), put_after(nb, "spread", own(RIGHT["spread"])), nb.cells.append(own(f"```python\n{WRONG['spread']}\n```", "markdown"))),
    "the name used for a result": lambda nb: (set_source(nb, "spread", "# above"), set_source(nb, "centre", f"{RIGHT['centre']}\n{RIGHT['spread']}"), nb.cells.append(own("spread = spread([1, 2])"))),
    "code at the end of a test": lambda nb: set_source(nb, "test_spread", nb.cells[index_of(nb, "test_spread")].source + "\nspread = 8"),
    "an indented helper below": lambda nb: (set_source(nb, "spread", "def spread(v):\n    return width(v)"), put_after(nb, "spread", own("    def width(v): return np.ptp(v)"))),
    "a draft in an appendix": lambda nb: (paste(nb, "spread"), set_source(nb, "spread", WRONG["spread"]), nb.cells.append(take(nb, "spread"))),
    "an import above the given ones": lambda nb: (set_source(nb, "setup", "import math as np\n" + nb.cells[1].source), set_source(nb, "spread", "def spread(v): return np.ptp(v)")),
}  # fmt: skip


@pytest.mark.parametrize("case", TEMPTING)
def test_points_that_a_repair_may_have_cost_await_a_person(grade, notebook, case):
    TEMPTING[case](notebook)
    result = grade(notebook)
    doubted = [name for doubt in result.record.doubts for name in doubt.cells]
    assert points(result) == 10 or (points(result), doubted) == (7, ["test_spread"])


HARMLESS = {
    "nothing": lambda nb: None,
    "no labels": strip,
    "a test deleted": lambda nb: take(nb, "test_centre"),
    "a test pasted to try again": lambda nb: paste(nb, "test_centre", at=6),
    "an answer pasted": lambda nb: paste(nb, "centre"),
    "an import at the end of the set-up": lambda nb: set_source(nb, "setup", nb.cells[1].source + "\nimport math"),
    "a comment in a given cell": lambda nb: set_source(nb, "setup", "# Mine\n" + nb.cells[1].source),
    "an answer beside its stub": lambda nb: (put_after(nb, "centre", own(RIGHT["centre"])), set_source(nb, "centre", "def centre(values):\n    raise NotImplementedError()")),
}  # fmt: skip


@pytest.mark.parametrize("case", HARMLESS)
def test_a_mistake_stays_final_after_a_repair_that_changes_no_code(grade, notebook, case):
    set_source(notebook, "count", WRONG["count"])
    HARMLESS[case](notebook)
    result = grade(notebook)
    assert points(result) == 6 and not result.record.doubts


def test_a_set_up_cell_that_is_pasted_further_down_runs_again(grade, notebook):
    set_source(notebook, "count", "def count_above(values, limit): return np.sum(values > limit)")
    paste(notebook, "setup", at=index_of(notebook, "count"))
    put_after(notebook, "test_centre", own("np = 5"))
    assert points(grade(notebook)) == 10


def test_a_clean_notebook_needs_no_repair(grade, notebook):
    notebook.cells.insert(4, own("centre([1, 2, 3])"))
    notebook.cells.insert(4, own("A note to myself.", "markdown"))
    assert grade(notebook).record.repairs == []


def test_repairs_are_recorded_with_their_place(grade, notebook):
    take(notebook, "test_spread")
    paste(notebook, "centre")
    assert grade(notebook).record.repairs == [
        "A pasted copy of a cell was left out: Exercise 1: Centre.",
        "A cell of the assignment was not in this copy, and was added: Exercise 2: Spread.",
    ]
    strip(notebook)
    assert "no nbgrader labels" in grade(notebook).record.repairs[0]


@pytest.mark.parametrize("offset", [0, 1, 2])
@pytest.mark.parametrize("name", ["spread", "why"])
def test_an_answer_beside_its_untouched_stub_counts(grade, released_tiny, notebook, name, offset):
    beside_stub(notebook, released_tiny.answered({}), name, offset)
    result = grade(notebook)
    assert (points(result), written(result)) == (10, ESSAY)


def test_a_helper_below_the_tests_is_moved_up(grade, released_tiny):
    notebook = released_tiny.answered(spread="def spread(v):\n    return top(v) - min(v)")
    notebook.cells += [own("def top(v):\n    return BEST(v)"), own("BEST = max")]
    assert points(grade(notebook)) == 10


def test_an_import_added_to_the_locked_set_up_still_runs(grade, released_tiny):
    notebook = released_tiny.answered(centre="def centre(v):\n    return statistics.median(v)")
    notebook.cells[1].source += "\nimport google.colab\nimport statistics"
    assert points(grade(notebook)) == 10


def test_of_two_versions_the_one_that_the_tests_saw_counts(grade, notebook):
    paste(notebook, "centre", at=len(notebook.cells), source=WRONG["centre"])
    result = grade(notebook)
    assert points(result) == 10
    assert WRONG["centre"] in [cell["source"] for cell in cells_of(result)]


def test_edited_tests_earn_nothing(grade, released_tiny):
    notebook = released_tiny.answered(WRONG, test_centre="pass", test_spread="", test_count="4")
    assert points(grade(notebook)) == 0


STUB = "def spread(values):\n    'An older docstring.'\n    # TODO\n    raise NotImplementedError"
ELSEWHERE = {
    "all in a last cell": ({}, "\n".join(RIGHT.values())),
    "in the answer above": ({"centre": f"{RIGHT['centre']}\n{RIGHT['spread']}"}, RIGHT["count"]),
    "in the answer below": ({"count": f"{RIGHT['count']}\n{RIGHT['spread']}"}, RIGHT["centre"]),
    "swapped": (RIGHT | {"centre": RIGHT["count"], "count": RIGHT["centre"]}, ""),
    "beside a reworded stub": (RIGHT | {"spread": STUB}, RIGHT["spread"]),
    "under a magic": (RIGHT | {"spread": STUB}, f"%%time\n{RIGHT['spread']}"),
}


@pytest.mark.parametrize("at", [2, 99])
@pytest.mark.parametrize("case", ELSEWHERE)
def test_an_answer_counts_wherever_it_is(grade, released_tiny, case, at):
    answers, extra = ELSEWHERE[case]
    notebook = released_tiny.answered(answers)
    notebook.cells.insert(at, own(extra))
    result = grade(notebook)
    assert points(result) == 10 and result.record.repairs


def test_all_code_in_one_cell_is_graded_past_a_wrong_answer(grade, released_tiny):
    notebook = released_tiny.answered(centre=WRONG["centre"])
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    notebook.cells = [own("\n\n".join(code))]
    assert points(grade(notebook)) == 7


def test_an_indented_answer_is_not_joined_to_the_cell_above(grade, released_tiny):
    notebook = released_tiny.answered(spread="    def spread(v):\n        return top(v) - min(v)")
    notebook.cells.insert(index_of(notebook, "spread"), own("def top(v):\n    return max(v)"))
    assert points(grade(notebook)) == 10


def test_a_written_answer_that_may_be_elsewhere_awaits_the_marker(grade, released_tiny):
    def mark(at=0, cell=None, **files):
        notebook = released_tiny.answered()
        notebook.cells[at:at] = [cell] if cell else []
        return grade({FILE: notebook, **files}).scores[NAME]["why"]

    assert mark() == mark(0, own("Name: Simulated One", "markdown")) == 0
    assert mark(11, own(ESSAY, "markdown")) is None
    assert mark(99, own(f"print({ESSAY!r})")) is None
    assert mark(**{"why.docx": b"PK"}) is mark(**{"why.txt": b"Robust."}) is None
    assert mark(**{"timestamp.txt": b"2030-01-01", "late.txt": b""}) == 0


def test_a_module_beside_a_notebook_in_a_subfolder_imports(grade, released_tiny):
    notebook = released_tiny.answered(spread="from mine import spread")
    assert points(grade({"hw/tiny.ipynb": notebook, "hw/mine.py": RIGHT["spread"].encode()})) == 10


@pytest.mark.parametrize("name", ["tiny (1).ipynb", "tiny-2.IPYNB", "hw/final.ipynb.txt", "tiny"])
def test_a_renamed_file_is_found_and_noted(grade, notebook, name):
    result = grade({name: notebook})
    assert points(result) == 10
    assert name in result.record.repairs[0]


def test_a_renamed_copy_beats_the_blank_original(grade, released_tiny, notebook):
    result = grade({FILE: released_tiny.answered({}), "tiny-Copy1.ipynb": notebook})
    assert points(result) == 10
    assert "tiny-Copy1.ipynb was graded" in result.record.repairs[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_is_harmless(grade, notebook, encoding):
    assert points(grade({FILE: json.dumps(notebook).encode(encoding)})) == 10


def another_assignment(notebook):
    """It reuses this one's ids, as courses do."""
    other = copy.deepcopy(notebook)
    for number, cell in enumerate(other.cells):
        cell.source = f"value_{number} = 1" if cell.cell_type == "code" else "# Regression"
    return other


def test_what_cannot_be_graded_gets_a_cause_and_no_mark(grade, released_tiny, notebook):
    truncated = json.dumps(notebook).encode()[:900]
    for files, cause in [
        ({FILE: truncated}, "tiny.ipynb is cut short"),
        ({FILE: released_tiny.answered({}), "mine.ipynb": truncated}, "mine.ipynb is cut short"),
        ({FILE: truncated, "draft.ipynb": released_tiny.answered({}, centre="x = 1")}, "cut short"),
        ({FILE: b""}, "is empty"),
        ({FILE: b"[1, 2]"}, "is not a notebook"),
        ({FILE: b"[" * 100_000}, "is not a notebook"),
        ({FILE: another_assignment(notebook)}, "it is headed “Regression”"),
        ({"tiny.pdf": b"%PDF"}, "no notebook, only tiny.pdf"),
        ({}, "holds no file"),
    ]:
        result = grade(files)
        assert cause in result.record.ungraded
        assert not result.scores


def harmless_edits(notebook, blank, chance):
    """Apply a few at random, and return the texts that the student added on the way."""
    added = []
    answers = chance.sample([*RIGHT, "why"], 4)
    locked = chance.sample([c.id for c in notebook.cells if c.id not in answers], 4)

    def anywhere():
        return chance.randrange(len(notebook.cells))

    def add_own(kind):
        added.append(f"note_{chance.randrange(10**6)} = 1")
        notebook.cells.insert(anywhere(), own(added[-1], kind))

    def move(name):
        cell = take(notebook, name)
        notebook.cells.insert(anywhere(), cell)

    edits = [
        lambda: paste(notebook, answers.pop(), at=anywhere()),
        lambda: paste(notebook, locked.pop(), at=anywhere()),
        lambda: take(notebook, locked.pop()),
        lambda: move(locked.pop()),
        lambda: move(answers.pop()),
        lambda: retype(notebook, answers.pop()),
        lambda: beside_stub(notebook, blank, answers.pop(), chance.randrange(2)),
        lambda: add_own("code"),
        lambda: add_own("markdown"),
    ]
    for edit in chance.sample(edits, chance.randint(2, 7)):
        edit()
    if "spread" in answers and chance.random() < 0.7:
        split(notebook, "spread")
    if chance.random() < 0.5:
        strip(notebook, ids=chance.random() < 0.5)
    return added


@pytest.mark.parametrize("seed", range(60))
def test_harmless_edits_in_any_combination_change_no_mark(grade, released_tiny, seed):
    chance = random.Random(seed)
    right = {name: chance.random() < 0.7 for name in RIGHT}
    answers = {name: (RIGHT if right[name] else WRONG)[name] for name in RIGHT}
    notebook = released_tiny.answered(answers, why=ESSAY)
    added = harmless_edits(notebook, released_tiny.answered({}), chance)

    result = grade(notebook)
    assert result.scores[NAME] == {
        "test_centre": 3 * right["centre"],
        "test_spread": 3 * right["spread"],
        "test_count": 4 * right["count"],
        "why": None,
    }
    kept = "\n".join(cell["source"] for cell in cells_of(result))
    for text in [*added, *answers.values(), ESSAY]:
        assert text in kept
