"""`course grade --scheduler` against a real Dask scheduler and workers on loopback."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import ExitStack
from operator import attrgetter
from pathlib import Path

import pytest
from distributed import Client

from coursekit.core.errors import CourseError
from coursekit.grading.cluster import cluster_pool
from coursekit.grading.job import Job
from coursekit.grading.submission import grade_submission
from coursekit.notebook.blueprint import load_assignment
from running import SIZE, query, slow_class, start, stored, wait_for
from tiny import BIN, NAME, ROOT, own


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


def fake_version(folder, distribution):
    (folder / f"{distribution}-0.0.1.dist-info").mkdir(parents=True)
    metadata = f"Metadata-Version: 2.1\nName: {distribution}\nVersion: 0.0.1\n"
    (folder / f"{distribution}-0.0.1.dist-info" / "METADATA").write_text(metadata)


def edited_copy(folder, package, file):
    shutil.copytree(ROOT / "src" / package, folder / package)
    if package == "outlierlab":
        shutil.copytree(ROOT / "data", folder / package / "data")  # as in a wheel
    with (folder / package / file).open("a") as edited:
        edited.write("# edited\n")


def refusal_of(tiny, cluster, other):
    cluster.add_worker(PYTHONPATH=str(other))
    tiny.submit("a", tiny.answered())
    output = tiny.run("grade", "--scheduler", cluster.address, status=1)
    assert "The worker at tcp://127.0.0.1:" in output and stored(tiny) == 0
    return " ".join(output.split())


def test_a_worker_is_told_each_way_in_which_it_differs(tiny, cluster, tmp_path):
    other = tmp_path / "other"
    fake_version(other, "outlier_course")
    fake_version(other, "scipy")
    edited_copy(other, "outlierlab", "checks.py")
    (other / "outlierlab" / "data" / "newcomb.csv").write_text("time\n1\n")
    output = refusal_of(tiny, cluster, other)
    for part in (
        "outlier-course is 0.0.1",
        "scipy is 0.0.1",
        "code of outlierlab",
        "data of outlierlab",
    ):
        assert part in output
    assert "numpy" not in output and "code of coursekit" not in output


def test_a_worker_with_other_code_is_refused(tiny, cluster, tmp_path):
    edited_copy(tmp_path / "other", "coursekit", "__init__.py")
    assert "the code of coursekit" in refusal_of(tiny, cluster, tmp_path / "other")


def test_a_late_worker_without_the_package_is_named(released_tiny, cluster, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['coursekit'] = None")
    course = released_tiny.course
    job = Job(load_assignment(course, NAME), {}, course.settings, course.folders)
    with cluster_pool(cluster.address, course.folders) as pool:
        cluster.add_worker(PYTHONPATH=str(tmp_path))
        with pytest.raises(CourseError, match=r"worker at tcp://.* lacks this version of outlier"):
            list(pool.map(grade_submission, [("a", job)]))


def test_a_worker_gets_the_class_s_own_data_once_for_each_content(tiny, cluster):
    table = tiny.root / "data" / "ours" / "table.csv"
    table.parent.mkdir(parents=True)
    cluster.add_worker()
    assignment = load_assignment(tiny.course, NAME)

    def copy_on_worker(content):
        table.write_text(content)
        course = tiny.course
        job = Job(assignment, {}, course.settings, course.folders)
        with cluster_pool(cluster.address, course.folders) as pool:
            [(_, future)] = pool.map(attrgetter("folders.shared"), [("a", job)])
        copy = Path(future.result()["data"], "ours", "table.csv")
        assert copy.read_text() == content and not copy.is_relative_to(tiny.root)
        return copy, copy.stat().st_mtime_ns

    assert copy_on_worker("1") == copy_on_worker("1") != copy_on_worker("2")
    with Client(cluster.address) as client:
        assert not client.list_datasets()


def test_an_unreachable_scheduler_gets_one_line(tiny):
    tiny.submit("a", tiny.answered())
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        output = tiny.run("grade", "--scheduler", address, status=1)
    assert f"No Dask scheduler answers at {address}" in output and output.count("\n") == 1
