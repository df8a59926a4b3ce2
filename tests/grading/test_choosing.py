"""Of several files, the one that was plainly meant is graded. If that is unclear, a person decides."""

import io
import json
import zipfile

import pytest

from coursekit.core.files import read_tree
from coursekit.grading.repair.choose import choose_notebooks
from coursekit.notebook.blueprint import load_assignment
from tiny import NAME, RIGHT, WRONG, index_of, own, points

FILE = f"{NAME}.ipynb"
SCRIPT = "\n\n".join(RIGHT.values()).encode()


@pytest.fixture(scope="module")
def choose(released_tiny):
    """The choice and the notes for some files. Answers by cell id stand for a notebook."""
    assignment = load_assignment(released_tiny.course, NAME)

    def content(file):
        if isinstance(file, bytes):
            return file
        return json.dumps(file if "cells" in file else released_tiny.answered(file)).encode()

    def choose(files):
        [choice], notes = choose_notebooks(assignment, {n: content(f) for n, f in files.items()})
        return choice, notes

    return choose


def code_answers(choice):
    return {c.slot.name: c.source for c in choice.cells if c.slot and c.slot.role == "answer"}


def zipped(name, content):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        writer.writestr(name, content)
    return archive.getvalue()


@pytest.mark.parametrize(
    ("meant", "other"),
    [
        ("tiny_FINAL.ipynb", "tiny_v1.ipynb"),
        ("tinyFinal.ipynb", FILE),
        ("tiny corrected.ipynb", "tiny (2).ipynb"),
        ("tiny_v10.ipynb", "tiny_v9.ipynb"),
        ("tiny version 2.ipynb", "tiny version 1.5.ipynb"),
        ("mine.ipynb", "drafts/tiny.ipynb"),
        (FILE, "old/tiny_final.ipynb"),
        ("final/tiny.ipynb", FILE),
        (FILE, "tiny_backup2.ipynb"),
    ],
)
def test_the_name_can_make_plain_which_was_meant(choose, meant, other):
    for files in {meant: RIGHT, other: WRONG}, {other: WRONG, meant: RIGHT}:
        choice, notes = choose(files)
        assert (code_answers(choice), choice.doubts) == (RIGHT, [])
        assert f"{other} was not graded, though 3 answer(s) differ." in notes


@pytest.mark.parametrize(
    ("likelier", "other"),
    [
        ("tiny (1).ipynb", FILE),
        ("tiny-Copy2.ipynb", "tiny-Copy1.ipynb"),
        (FILE, "tiny_v1.ipynb"),
        ("tiny_v2.ipynb", FILE),
        ("mine.ipynb", "work/tiny.ipynb"),
        ("tiny_final2.ipynb", "tiny_final.ipynb"),
        ("tiny_final_v1.ipynb", "tiny_v2.ipynb"),
    ],
)
def test_otherwise_the_likelier_is_graded_in_doubt(choose, likelier, other):
    choice, _ = choose({other: WRONG, likelier: RIGHT})
    assert code_answers(choice) == RIGHT
    assert choice.doubts == [
        f"It is unclear whether {likelier}, which was graded, or {other} was meant."
    ]


def test_a_doubt_holds_back_only_points_that_were_lost(grade, released_tiny):
    right, flawed = released_tiny.answered(), released_tiny.answered(spread=WRONG["spread"])
    result = grade({FILE: flawed, "tiny (1).ipynb": right})
    assert (points(result), result.record.doubts) == (10, [])
    result = grade({FILE: right, "tiny (1).ipynb": flawed})
    assert [doubt.cells for doubt in result.record.doubts] == [["test_spread"]]


def test_the_newer_upload_was_meant(choose):
    files = {FILE: WRONG, "again.ipynb": RIGHT, "upload_order.txt": b"again.ipynb\ntiny.ipynb\n"}
    choice, notes = choose(files)
    assert (code_answers(choice), choice.doubts) == (RIGHT, [])
    assert not any("marker" in note for note in notes)
    assert choose(files | {FILE: RIGHT, "again.ipynb": {}})[0].doubts == []


def test_copies_that_add_nothing_raise_no_doubt(choose):
    for other in RIGHT, {}, {"centre": RIGHT["centre"]}:
        choice, _ = choose({FILE: RIGHT, "tiny_final (1).ipynb": other})
        assert (code_answers(choice), choice.doubts) == (RIGHT, [])


def test_copies_that_differ_only_in_a_helper_are_in_doubt(choose, released_tiny):
    with_helper = released_tiny.answered()
    with_helper.cells.append(own("LIMIT = 3"))
    assert choose({FILE: with_helper, "tiny (1).ipynb": RIGHT})[0].doubts


def test_a_final_version_that_lacks_an_answer_of_its_draft_is_in_doubt(choose):
    final = {name: RIGHT[name] for name in ("centre", "spread")}
    choice, _ = choose({FILE: final, "drafts/tiny.ipynb": WRONG})
    assert code_answers(choice)["centre"] == RIGHT["centre"] and choice.doubts


def test_two_halves_are_graded_as_one(grade, released_tiny):
    first = released_tiny.answered({"centre": RIGHT["centre"]}, why="It is robust.")
    second = released_tiny.answered(
        {"count": RIGHT["count"]}, spread="def spread(v):\n    return top(v) - min(v)"
    )
    second.cells.insert(index_of(second, "spread"), own("top = max"))
    result = grade({"part1.ipynb": first, "part2.ipynb": second})
    assert (points(result), result.scores[NAME]["why"]) == (10, None)
    assert result.record.repairs == [
        "part1.ipynb and part2.ipynb answer different exercises, and were graded as one."
    ]


def test_halves_that_disagree_are_in_doubt(choose):
    first = {"centre": RIGHT["centre"], "spread": WRONG["spread"]}
    second = {"spread": RIGHT["spread"], "count": RIGHT["count"]}
    assert "unclear" in choose({"a.ipynb": first, "b.ipynb": second})[0].doubts[0]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("answers.py", SCRIPT, "defines centre, count_above, spread, which the notebook leaves"),
        ("answers.py", SCRIPT + b"\nprint(", "defines centre"),
        ("work.zip", zipped("hw/tiny.ipynb", "{}"), "was not unpacked"),
        ("work.zip", zipped("answers.py", SCRIPT), "was not unpacked"),
        ("work.7z", b"7z", "was not unpacked"),
        ("printout.pdf", b"%PDF", "may hold them"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_answers_beside_an_untouched_notebook_await_a_person(
    grade, released_tiny, name, content, cause
):
    result = grade({FILE: released_tiny.answered({}), name: content})
    [doubt] = result.record.doubts
    assert name in doubt.cause and cause in doubt.cause and len(doubt.cells) == 3
    assert result.scores[NAME]["why"] is None


def test_files_that_hold_no_missing_answer_raise_no_doubt(choose, released_tiny):
    unfinished = released_tiny.answered({"centre": RIGHT["centre"]})
    export = "\n".join(cell.source for cell in unfinished.cells if cell.cell_type == "code")
    files = {FILE: unfinished, "tiny.py": export.encode(), "tiny.pdf": b"%PDF"}
    files |= {"data.zip": zipped("table.csv", "1"), "table.csv.gz": b"\x1f\x8b"}
    assert choose(files)[0].doubts == []


def test_an_unreadable_copy_beside_a_finished_one_is_a_doubt(choose):
    choice, notes = choose({FILE: WRONG, "tiny_final.ipynb": zipped(FILE, "{}")})
    assert choice.doubts == ["tiny_final.ipynb could not be read."]
    assert notes == ["Not graded: tiny_final.ipynb is a zip archive, not a notebook."]


def test_a_module_beside_the_graded_notebook_hides_a_draft_s(choose):
    files = {"final/tiny.ipynb": RIGHT, "final/helper.py": b"new", "helper.py": b"old"}
    assert choose(files)[0].files["helper.py"] == b"new"


def test_canvas_s_newer_upload_is_graded_with_its_numbered_helper(grade, tiny, tmp_path):
    newer = tiny.answered(spread="from helper import spread")
    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as download:
        download.writestr("roe_11_907_tiny.ipynb", json.dumps(tiny.answered(WRONG)))
        download.writestr("roe_11_950_tiny_again.ipynb", json.dumps(newer))
        download.writestr("roe_11_951_helper-1.py", RIGHT["spread"])
    tiny.run("collect", NAME, tmp_path / "submissions.zip")
    assert points(grade(read_tree(tiny.root / "submitted" / "roe-11" / NAME))) == 10
