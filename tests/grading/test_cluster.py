"""`course grade --scheduler` against a real Dask scheduler and workers on loopback."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import ExitStack

import pytest
from distributed import Client

from running import SIZE, query, slow_class, start, stored, wait_for
from tiny import BIN, ROOT, own


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        contact = folder / "scheduler.json"
        self.start("scheduler", "--port", "0", "--scheduler-file", contact)
        wait_for(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]
        self.workers = []

    def start(self, *arguments, **variables):
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        process = subprocess.Popen(
            [BIN / "dask", *arguments, *loopback],
            cwd=self.folder,
            env=os.environ | variables,
            stderr=subprocess.DEVNULL,
        )
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        return process

    def add_worker(self, **variables):
        self.workers.append(
            self.start("worker", self.address, "--no-nanny", "--nthreads", "1", **variables)
        )
        with Client(self.address) as client:
            client.wait_for_workers(len(self.workers), timeout=120)


@pytest.fixture
def cluster(tmp_path):
    (tmp_path / "cluster").mkdir()
    with ExitStack() as stack:
        yield Cluster(tmp_path / "cluster", stack)


def test_marks_equal_a_local_run_s_though_a_worker_is_killed(tiny, cluster):
    expected = slow_class(tiny)
    thief = tiny.answered()
    thief.cells.append(own(f"open({str(tiny.source)!r})"))
    tiny.submit("s00", thief)
    cluster.add_worker()
    cluster.add_worker()
    with start(tiny, "--scheduler", cluster.address) as run:
        wait_for(lambda: stored(tiny) >= 2)
        cluster.workers[0].kill()
        assert stored(tiny) < SIZE
        assert f"{SIZE} graded" in run.communicate()[0]
    assert tiny.scores() == expected
    assert query(tiny, "SELECT count(*) FROM grade") == 4 * SIZE
    assert "PermissionError" in (tiny.root / "autograded/s00/tiny/tiny.ipynb").read_text()
    assert "moved" not in tiny.run("grade", "--force")


@pytest.mark.parametrize("difference", ["version", "code"])
def test_a_worker_with_another_package_is_refused(tiny, cluster, tmp_path, difference):
    other = tmp_path / "other"
    if difference == "version":
        (other / "outlier_course-0.0.1.dist-info").mkdir(parents=True)
        metadata = "Metadata-Version: 2.1\nName: outlier-course\nVersion: 0.0.1\n"
        (other / "outlier_course-0.0.1.dist-info" / "METADATA").write_text(metadata)
    else:
        shutil.copytree(ROOT / "src" / "coursekit", other / "coursekit")
        with (other / "coursekit" / "grading" / "points.py").open("a") as module:
            module.write("# edited\n")
    cluster.add_worker(PYTHONPATH=str(other))
    tiny.submit("a", tiny.answered())
    assert "is refused" in tiny.run("grade", "--scheduler", cluster.address, status=1)
    assert stored(tiny) == 0


def test_an_unreachable_scheduler_gets_one_line(tiny):
    tiny.submit("a", tiny.answered())
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        output = tiny.run("grade", "--scheduler", address, status=1)
    assert f"No Dask scheduler answers at {address}" in output and output.count("\n") == 1
