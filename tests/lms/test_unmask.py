"""Anonymous work joins its student's other marks once the LMS shows the names."""

import json
from pathlib import Path

import pytest

from lms_files import canvas_name, moodle_name, run, work

NAMES = {
    "canvas": [
        canvas_name("Roe", 11, 1, "next.ipynb"),
        "anon_aB3xy_901_tiny.ipynb",
        canvas_name("Roe", 11, 901),
    ],
    "moodle": [
        moodle_name("Roe", 5, "next.ipynb"),
        moodle_name("Participant", 75),
        moodle_name("Roe", 75),
    ],
}


@pytest.mark.parametrize("lms", NAMES)
def test_work_marks_and_comments_move_even_after_an_interruption(tiny, collect, monkeypatch, lms):
    earlier, anonymous, named = NAMES[lms]
    notebook = json.dumps(tiny.answered(why="Robust."))
    collect({earlier: "earlier"}, "next")
    (student,) = work(tiny, "next")
    assert "It is anonymous" in collect({anonymous: notebook})
    tiny.run("grade", "tiny", "--jobs", 1)
    (mask,) = work(tiny)
    tiny.mark_by_hand(mask, 1.5, "Good.")
    run(tiny, "adjust", "tiny", mask, "--points=-1", "--reason", "Untidy.")
    run(tiny, "missing", "tiny", "--zero")

    def interrupt(source, target):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", interrupt)
        collect({named: notebook}, status=1)
    assert f"{mask} is {student}" in collect({named: notebook})
    assert "Notes" not in collect({named: notebook})
    ((owner, mark),) = tiny.marks().items()
    assert (owner, mark.score, mark.state) == (student, 10.5, "final")
    assert list(mark.comments.values()) == ["Good."]
    assert (
        not list(tiny.root.glob(f"*/{mask}")) and tiny.course.autograded("tiny", student).is_dir()
    )
    with tiny.gradebook() as gradebook:
        assert [row.id for row in gradebook.students] == [student]


def test_it_replaces_no_work_that_came_by_name(tiny, collect):
    earlier, anonymous, named = NAMES["canvas"]
    collect({earlier: "earlier"}, "next")
    collect({anonymous: "uploaded"})
    collect({"roe-11.ipynb": "mailed"})
    assert "Both have work here" in collect({named: "uploaded"})
    assert work(tiny) == {"anon-ab3xy": "uploaded", "roe-11": "mailed"}
