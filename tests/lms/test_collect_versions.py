"""The newest version of a student's work counts, and none is lost."""

import random
import shutil
from pathlib import Path

import pytest

from lms_files import (
    canvas_name,
    kept,
    moodle_name,
    tree,
    work,
)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("lms", ["canvas", "moodle", "exchange"])
def test_downloads_in_any_order_leave_the_newest_and_lose_none(tiny, collect, lms, seed):
    days = random.Random(seed).choices(range(1, 5), k=6)
    for day in days:
        files = {
            "canvas": {canvas_name("Roe", 11, 900 + day): f"v{day}"},
            "moodle": {moodle_name("Roe", 11): f"v{day}"},
            "exchange": {
                "roe/tiny.ipynb": f"v{day}",
                "roe/timestamp.txt": f"2024-03-0{day} 10:00:00.000000 UTC",
            },
        }
        collect(files[lms], day=day)
    *earlier, newest = sorted({f"v{day}" for day in days})
    assert (list(work(tiny).values()), kept(tiny)) == ([newest], earlier)


def test_undated_download_seen_before_is_older_and_can_be_brought_back(tiny, collect):
    collect({"ana.ipynb": "old"})
    collect({"ana.ipynb": "new"})
    assert "delete the student's folder" in collect({"ana.ipynb": "old"})
    assert work(tiny) == {"ana": "new"}
    shutil.rmtree(tiny.root / "submitted/ana/tiny")
    collect({"ana.ipynb": "old"})
    assert work(tiny) == {"ana": "old"}


def test_moodle_student_may_go_back_to_an_earlier_version(tiny, collect):
    for day, text in enumerate(["first", "second", "first"], 1):
        collect({moodle_name("Roe", 11): text}, day=day)
    assert work(tiny) == {"roe": "first"}


def test_collecting_again_keeps_a_repair_and_follows_an_extension(tiny, collect):
    collect({canvas_name("Roe", 11, 901, late=True): "broken"})
    tiny.submit("roe-11", b"repaired")
    assert "1 unchanged" in collect({canvas_name("Roe", 11, 901): "broken"})
    assert tree(tiny.root / "submitted") == {"roe-11/tiny/tiny.ipynb": "repaired"}


def test_work_sent_by_other_means_outlives_the_next_download(tiny, collect):
    collect({moodle_name("Jo Roe", 11): "broken"})
    collect({"jo-roe.ipynb": "mailed"})
    collect({moodle_name("Jo Roe", 11): "broken"}, day=2)
    assert work(tiny) == {"jo-roe": "mailed"}


def test_student_cannot_set_their_own_time(tiny, collect):
    collect({moodle_name("Roe", 11): "", moodle_name("Roe", 11, "timestamp.txt"): "2001-01-01"})
    assert tree(tiny.root / "submitted/roe/tiny").keys() == {"tiny.ipynb", "_timestamp.txt"}


@pytest.mark.parametrize("step", range(7))
def test_interruption_at_any_write_loses_nothing(tiny, collect, monkeypatch, step):
    collect({moodle_name("Roe", 1): "old"})
    newer = {moodle_name("Roe", 1): "new", moodle_name("Poe", 2): "other"}
    steps = iter(range(100))

    def interrupting(real):
        def write(*arguments):
            if next(steps) == step:
                raise KeyboardInterrupt
            return real(*arguments)

        return write

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", interrupting(Path.write_bytes))
        patch.setattr(Path, "rename", interrupting(Path.rename))
        collect(newer, day=2, status=1)
    assert "old" in [*work(tiny).values(), *kept(tiny)]
    collect(newer, day=2)
    assert (work(tiny), kept(tiny)) == ({"roe": "new", "poe": "other"}, ["old"])
