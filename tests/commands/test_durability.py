"""A run that is cut short, or has company, loses no mark."""

import os
import resource
import signal

import psutil
import pytest

from running import SIZE, query, slow_class, start, stored, wait_for


@pytest.fixture
def expected(tiny):
    return slow_class(tiny)


def assert_whole(tiny, expected):
    assert query(tiny, "PRAGMA integrity_check") == "ok"
    assert query(tiny, "SELECT count(*) FROM submitted_assignment") == stored(tiny)
    assert query(tiny, "SELECT count(*) FROM grade WHERE auto_score NOT NULL") == 4 * stored(tiny)
    assert all(score in (None, expected[student]) for student, score in tiny.scores().items())


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_the_next_run_finishes_an_interrupted_one(tiny, expected, how, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    with start(tiny, "--jobs", "2", env=os.environ | {"TMPDIR": str(scratch)}) as run:
        wait_for(lambda: stored(tiny) >= 2)
        family = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(how)
        assert "Traceback" not in run.communicate()[0]
    wait_for(lambda: not any(scratch.iterdir()))
    wait_for(lambda: not any(map(is_alive, family)))
    assert_whole(tiny, expected)
    done = stored(tiny)
    assert done < SIZE
    assert f"{SIZE - done} graded, {done} unchanged" in tiny.run("grade")
    assert tiny.scores() == expected


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_gradebook_that_cannot_grow_stays_whole(tiny, expected):
    room = (tiny.root / "gradebook.db").stat().st_size + 16_000

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    output = tiny.run("grade", status=1, preexec_fn=limit_files)
    assert output.startswith("Error: The gradebook") and output.count("\n") == 1
    assert_whole(tiny, expected)
    tiny.run("grade")
    assert tiny.scores() == expected


def test_two_runs_and_a_marker_at_once(tiny, expected):
    with start(tiny) as first, start(tiny) as second:
        wait_for(lambda: query(tiny, "SELECT count(*) FROM coursekit_record WHERE student='s00'"))
        tiny.mark_by_hand("s00", 2)
        outputs = first.communicate()[0] + second.communicate()[0]
    assert (first.returncode, second.returncode) == (0, 0)
    assert f"{SIZE} graded" in outputs and f"{SIZE} unchanged" in outputs
    assert tiny.scores() == expected | {"s00": 12}
