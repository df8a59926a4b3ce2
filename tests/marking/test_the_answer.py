"""What a person gave an answer awaits them again exactly when they would be shown other work."""

import json
import shutil
from base64 import b64decode

import pytest
from openpyxl import load_workbook

from coursekit.gradebook.reader import read_marks
from coursekit.marking.answers import answer_in
from coursekit.marking.questions import questions_in
from coursekit.marking.views import shown_for
from coursekit.notebook.blueprint import load_assignment
from graded_class import save_in_formgrader, typed
from tiny import NAME, RIGHT, ROOT, Tiny, cell, function, index_of, own, source_cells

PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
LONG = "The median is the middle value, and so no single wild reading can drag it far. " * 2
NOISE = "import random, time\nprint(random.random(), time.time(), object())"
USES_K = "def spread(values):\n    return K * (max(values) - min(values))"


def text(source):
    return own(source, "markdown")


def pasted(version):
    picture = PNG if version == "one" else PNG.replace("DwAD", "DwAE")
    return text("![](attachment:a.png)") | {"attachments": {"a.png": {"image/png": picture}}}


def edited(name, version):
    return {name: f"{RIGHT[name]}\n    'version {version}'"}


# Each gives the marked cell, and the work in its version "one" or "two". A key of that work is a
# cell's id, a file's name, or "+id" for a cell that is added below that one.
CHANGES = {
    "its own text": ("why", lambda v: {"why": v}),
    "a reply in an added cell": ("why", lambda v: {"why": "see below", "+why": text(v)}),
    "a reply above": ("why", lambda v: {"why": "see above", "+ask_why": text(v)}),
    "a reply at the very end": ("why", lambda v: {"why": LONG, "+bye": text(v)}),
    "a reply at the top": ("why", lambda v: {"why": "My reply is at the top.", "+intro": text(v)}),
    "a stray reply to a blank": ("why", lambda v: {"+test_centre": text(f"{LONG} {v}")}),
    "an added code cell": ("why", lambda v: {"why": LONG, "+why": own(f"print('{v}')")}),
    "a pasted picture": ("why", lambda v: {"why": LONG, "+why": pasted(v)}),
    "a picture file": ("why", lambda v: {"why": f"{LONG} ![](a.png)", "a.png": b64decode(PNG) + v.encode()}),
    "a document beside a blank": ("why", lambda v: {"reply.txt": v}),
    "an attached document": ("why", lambda v: {"why": "See attached.", "reply.pdf": v}),
    "a named document": ("why", lambda v: {"why": f"{LONG} See reply.md.", "reply.md": v}),
    "the code behind an output": ("why", lambda v: {"+setup": own(f"x = ['{v}']"), "+test_centre": own("x = x + [1]"), "why": LONG, "+why": own("print(x)")}),
    "the data behind an output": ("why", lambda v: {"why": LONG, "+why": own("print(open('my.csv').read())"), "my.csv": v}),
    "a helper cell": ("test_spread", lambda v: {"+setup": own(f"K = len('{v}') / 3"), "spread": USES_K}),
    "a helper's helper": ("test_spread", lambda v: {"+setup": own("def k():\n    return len(WORD) / 3"), "+centre": own(f"WORD = '{v}'"), "spread": USES_K.replace("K", "k()")}),
    "a helper module": ("test_spread", lambda v: {"spread": f"from mine import K\n{USES_K}", "mine.py": "from deep import K", "deep.py": f"K = len('{v}') / 3"}),
    "a module's every name": ("test_spread", lambda v: {"+setup": own("from mine import *"), "spread": USES_K, "mine.py": f"K = len('{v}') / 3"}),
    "a note beside code": ("test_spread", lambda v: {"+spread": text(v)}),
    "a task's work": ("task", lambda v: {"+task": own(f"print('{v}')")}),
    "any work, for a task with none of its own": ("task", lambda v: edited("count", v)),
}  # fmt: skip
OTHER_CHANGES = {
    "another exercise": ("why", lambda v: {"why": "see below", "+why": text(LONG)} | edited("count", v)),
    "another exercise, with random output": ("why", lambda v: {"why": LONG, "+why": own(NOISE)} | edited("count", v)),
    "another exercise's note": ("why", lambda v: {"why": LONG, "+centre": text(v)}),
    "another exercise's picture": ("why", lambda v: {"why": LONG, "+centre": text("![](a.png)"), "a.png": v}),
    "an export beside a full reply": ("why", lambda v: {"why": LONG, "tiny.html": v}),
    "the time of handing in": ("why", lambda v: {"why": "Robust.", "timestamp.txt": f"2026-01-0{ord(v[0]) % 9} 10:00:00 UTC"}),
    "an exercise with a shared import": ("test_spread", lambda v: {"centre": f"import math\nmath.sqrt(len('{v}'))\n{RIGHT['centre']}", "spread": USES_K.replace("K", "math.cos(0)")}),
    "a name that is used again": ("test_spread", lambda v: {"+setup": own(f"K = '{v}'"), "spread": f"K = 1\n{USES_K}"}),
    "a module that it does not use": ("test_spread", lambda v: {"+centre": own("import mine"), "mine.py": f"'{v}'"}),
    "an exercise, for a task with its own work": ("task", lambda v: {"+task": own("print(1)")} | edited("count", v)),
    "other code that is marked by hand": ("neat", lambda v: {"style": f"f = '{v}'", "neat": "g = 1"}),
}  # fmt: skip
CASES = CHANGES | OTHER_CHANGES
STUDENTS = {case: f"s{number}" for number, case in enumerate(CASES)}


def hand_in(tiny, student, work):
    notebook = tiny.answered({"style": "f = 0", "neat": "g = 0"} | RIGHT)
    for key, content in work.items():
        if "." in key:
            tiny.submit(student, content.encode() if isinstance(content, str) else content, key)
        elif key.startswith("+"):
            notebook.cells.insert(index_of(notebook, key[1:]) + 1, content)
        else:
            notebook.cells[index_of(notebook, key)].source = content
    tiny.submit(student, notebook)


def standing_of(tiny):
    """For each case: the points of its marked cell, and the page that its marker is shown."""
    questions = {q.cell[1]: q for q in questions_in(load_assignment(tiny.course, NAME))}
    marks, course = tiny.marks(), tiny.course
    answers = {
        case: answer_in(course, marks[STUDENTS[case]], questions[name])
        for case, (name, _) in CASES.items()
    }
    return {case: (answer.points, shown_for(answer).html) for case, answer in answers.items()}


@pytest.fixture(scope="module")
def history(released_tiny, tmp_path_factory):
    """How each case stands once it is marked, regraded, changed, and changed back."""
    tiny = Tiny(shutil.copytree(released_tiny.root, tmp_path_factory.mktemp("answer") / "course"))
    task = cell("text", "task", "## Task\n\nExplore.")
    task.metadata.nbgrader.update(task=True, points=2)
    by_hand = [cell("answer", name, function("f()", "return 1"), 1) for name in ("style", "neat")]
    *code, ask, why = source_cells()
    tiny.write_source([*code, *by_hand, task, ask, why, cell("text", "bye", "## Hand it in")])
    tiny.run("release")

    def grade(version):
        for case, (_, work) in CASES.items():
            hand_in(tiny, STUDENTS[case], work(version))
        tiny.run("grade")
        return standing_of(tiny)

    grade("one")
    for case, (name, _) in CASES.items():
        save_in_formgrader(tiny, STUDENTS[case], name, manual_score=1, extra_credit=0.5)
    tiny.run("grade", "--force")
    return {"regraded": standing_of(tiny), "changed": grade("two"), "back": grade("one")}


def counted(points):
    return (points.score, points.extra, points.awaiting) == (1, 0.5, False)


@pytest.mark.parametrize("case", CHANGES)
def test_a_change_to_any_of_the_answer_is_shown_and_awaits_the_marker(history, case):
    (before, page_before), (after, page_after) = history["regraded"][case], history["changed"][case]
    assert counted(before)
    assert (after.awaiting, after.earlier, after.extra, after.earlier_extra) == (True, 1, 0, 0.5)
    # A page cannot show a PDF, but names it.
    assert page_before != page_after or "reply.pdf" in page_after
    assert counted(history["back"][case][0])


@pytest.mark.parametrize("case", OTHER_CHANGES)
def test_a_change_to_other_work_leaves_the_mark(history, case):
    assert all(counted(moment[case][0]) for moment in history.values())


@pytest.fixture
def old(tmp_path):
    """A class of release 0.1.0, in which one written answer was marked."""
    shutil.unpack_archive(ROOT / "tests/formats/class-1.tar.xz", tmp_path)
    return Tiny(tmp_path / "class")


@pytest.mark.parametrize(("below", "awaits"), [("mad_written", True), ("mad_z_scores", False)])
def test_a_mark_from_an_older_release_awaits_only_if_its_answer_changes(old, below, awaits):
    (path,) = (old.root / "submitted/threesimulated-13/02_mad").glob("*.ipynb")
    notebook = json.loads(path.read_text())
    names = [c["metadata"].get("nbgrader", {}).get("grade_id") for c in notebook["cells"]]
    notebook["cells"].insert(names.index(below) + 1, text("On second thoughts, no."))
    path.write_text(json.dumps(notebook))
    typed(old, "grade", "02_mad")
    (mark,) = read_marks(old.course, "02_mad", students=["threesimulated-13"])
    points = mark.cells["02_mad", "mad_written"]
    assert (points.awaiting, points.earlier if awaits else points.score) == (awaits, 3)


@pytest.mark.parametrize("is_regraded_first", [False, True])
def test_marks_and_workbooks_from_when_an_answer_was_one_cell_hold(tmp_path, is_regraded_first):
    """The class has a gradebook of format 2, whose records know each answer by its own cell.

    Its simulated students wrote "see below", and replied in an added cell. `same`, `other` and
    `rewritten` were given 2 points and 1.5 extra. Four answers are out in a workbook.
    """
    shutil.unpack_archive(ROOT / "tests/formats/marked-class-2.tar.xz", tmp_path)
    old = Tiny(tmp_path / "class")
    if is_regraded_first:
        typed(old, "grade", "--force")
    marks = old.marks()
    assert {marks[student].score for student in ("same", "other", "rewritten", "doc")} == {11.5}
    for student, reply in [("other", "First reply."), ("rewritten", "No."), ("book1", "No.")]:
        notebook = old.answered(RIGHT | edited("count", "two"), why="see below")
        notebook.cells.append(text(reply))
        old.submit(student, notebook)
    typed(old, "grade", "--force")

    path = old.root / "workbooks/tiny-m.xlsx"
    book = load_workbook(path)
    for row in book["Question 1"].iter_rows(min_row=2):
        row[2].value = 1
    book.save(path)
    printed = typed(old, "mark", "--import", path, status=1)
    assert "The answer has changed" in printed and "Extra credit of 1.5 awaits" in printed
    awaiting = {student for student, mark in old.marks().items() if mark.state == "awaiting"}
    assert awaiting == {"rewritten", "book1", "held"}
