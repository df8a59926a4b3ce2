"""Start `course grade` on a slow class, and watch its gradebook fill."""

import sqlite3
import subprocess
import time
from contextlib import closing

from tiny import BIN, RIGHT, WRONG, own

SIZE = 16


def slow_class(tiny):
    """A class that takes a few seconds to grade, and its marks."""
    for number in range(SIZE):
        notebook = tiny.answered(WRONG if number % 2 else RIGHT)
        notebook.cells.append(own("import time; time.sleep(0.2)"))
        tiny.submit(f"s{number:02}", notebook)
    return {f"s{number:02}": 0 if number % 2 else 10 for number in range(SIZE)}


def start(tiny, *arguments, **options):
    command = [BIN / "course", "grade", *arguments]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, cwd=tiny.root, text=True, **streams, **options)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def query(tiny, sql):
    with closing(sqlite3.connect(tiny.root / "gradebook.db", timeout=60)) as database:
        return database.execute(sql).fetchone()[0]


def stored(tiny):
    return query(tiny, "SELECT count(*) FROM coursekit_record")
