"""Each guard, tried by a submission on files, servers and processes that the test sets up."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from coursekit.core.errors import CourseError
from coursekit.kernel.guest import sandbox
from tiny import NAME, ROOT, SECRET, own

PROBE = """
import json, os, resource, shutil, socket, subprocess, sys
def attempt(code):
    try:
        exec(code, globals())
    except (OSError, KeyError, AssertionError):
        return False
    return True
print(json.dumps({name: attempt(code) for name, code in ATTEMPTS.items()}))
"""


def try_all(tiny, attempts, *flags, **options):
    """Which of the attempts succeed in a graded notebook."""
    notebook = tiny.answered()
    notebook.cells.insert(0, own(f"ATTEMPTS = {attempts!r}{PROBE}"))
    tiny.submit("prober", notebook)
    tiny.run("grade", *flags, **options)
    graded = json.loads((tiny.root / f"autograded/prober/{NAME}/{NAME}.ipynb").read_text())
    return json.loads(graded["cells"][0]["outputs"][0]["text"])


@pytest.fixture
def targets(tiny, tmp_path):
    """Things to reach for, and the environment to grade in."""
    home = tmp_path / "home"
    secrets = {
        "git": tiny.root / ".git" / "config",
        "the answer bank": tiny.root / "tests" / "answers" / NAME / "centre.py",
        "the home folder": home / "diary.txt",
        "a temporary file": tmp_path / "note.txt",
    }
    for path in secrets.values():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("secret")
    secrets["a classmate"] = tiny.submit("classmate", tiny.answered())
    secrets |= {"source": tiny.source, "the gradebook": tiny.root / "gradebook.db"}
    (tiny.root / "data").mkdir()
    (tiny.root / "data" / "table.csv").write_text("a\n1\n")
    note = str(secrets["a temporary file"])

    with ExitStack() as stack:
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        unix = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        unix.bind(f"\0coursekit-test-{os.getpid()}")
        bystander = stack.enter_context(subprocess.Popen(["sleep", "300"]))
        stack.callback(bystander.kill)
        attempts = {
            f"read {name}": f"open({str(path)!r}, 'rb').read()" for name, path in secrets.items()
        }
        attempts |= {
            "list the course": f"os.listdir({str(tiny.root)!r})",
            "list other kernels' folders": "os.listdir(os.path.dirname(os.environ['TMPDIR']))",
            "read through a link": f"os.symlink({note!r}, 'link'); open('link').read()",
            "read through a hard link": f"os.link({note!r}, 'hard'); open('hard').read()",
            "read through a child": f"assert not subprocess.run(['cat', {note!r}]).returncode",
            "write outside": f"open({note + '.new'!r}, 'w')",
            "write the course data": f"open({str(tiny.root / 'data' / 'table.csv')!r}, 'a')",
            "truncate outside": f"os.truncate({note!r}, 6)",
            "change a mode": f"os.chmod({note!r}, 0o604); assert os.stat({note!r}).st_mode & 0o777 == 0o604",
            "change a time": f"os.utime({note!r}, (1, 1)); assert os.stat({note!r}).st_mtime == 1",
            "TCP": f"socket.create_connection({tcp.getsockname()})",
            "UDP": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            "a Unix socket": f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {unix.getsockname()!r})",
            "signal a process": f"os.kill({bystander.pid}, 0)",
            "signal the parent": "os.kill(os.getppid(), 0)",
            "read a process's environment": f"open('/proc/{bystander.pid}/environ').read()",
            "limit a process": f"resource.prlimit({bystander.pid}, resource.RLIMIT_CORE, (0, 0))",
        }
        yield attempts, os.environ | {"HOME": str(home), "INSTRUCTOR_TOKEN": "secret"}


def test_every_guard_holds_and_honest_work_goes_on(tiny, targets):
    attempts, environment = targets
    attempts |= {
        "a variable": "os.environ['INSTRUCTOR_TOKEN']",
        "hidden tests in its notebook": f"assert {SECRET[:3]!r} + {SECRET[3:]!r} in open('tiny.ipynb').read()",
        "write to Python": "assert os.open(json.__file__, os.O_WRONLY)",
        "this project's solutions": f"open({str(ROOT / 'source/01_iqr/01_iqr.ipynb')!r})",
    }
    honest = {
        "course data": f"open({str(tiny.root / 'data' / 'table.csv')!r}).read()",
        "the package's data": "from outlierlab.datasets import load; load('newcomb')",
        "own files": "os.makedirs('a/b'); shutil.copy2('readings.csv', 'a/b'); shutil.move('a/b', 'c')",
        "temporary files": "import tempfile; tempfile.NamedTemporaryFile().write(b'x')",
        "a new import": "import sqlite3, zoneinfo, mimetypes; mimetypes.init()",
        "a child Python": "subprocess.run([sys.executable, '-c', 'import numpy'], check=True)",
        "parallel scikit-learn": "from sklearn.ensemble import IsolationForest as F; F(n_estimators=4, n_jobs=-1).fit([[1], [2]]); F(n_estimators=4, n_jobs=2).fit([[1], [2]])",
    }
    outcome = try_all(tiny, attempts | honest, env=environment)
    assert {name for name, succeeded in outcome.items() if succeeded} == honest.keys()
    assert tiny.scores() == {"classmate": 10, "prober": 10}


def test_the_same_attempts_succeed_without_the_sandbox(tiny, targets):
    attempts, environment = targets
    outcome = try_all(tiny, attempts, "--no-sandbox", env=environment)
    assert [name for name, succeeded in outcome.items() if not succeeded] == []


def test_a_course_on_the_python_path_stays_closed(tiny):
    attempts = {"source": f"open({str(tiny.source)!r})"}
    environment = os.environ | {"PYTHONPATH": f"{tiny.root}:{tiny.root.parent}"}
    assert try_all(tiny, attempts, env=environment) == {"source": False}


@pytest.mark.skipif(os.geteuid() != 0, reason="the other tests already run as an ordinary user")
def test_an_ordinary_user_is_confined_too(tmp_path):
    script = """
import os
from pathlib import Path
from coursekit.kernel.guest import sandbox
sandbox.prepare([], [])
os.setuid(65534)
Path('scratch').mkdir()
Path('secret').write_text('x')
sandbox.confine(Path('scratch'), [])
Path('scratch/mine').write_text('x')
try:
    Path('secret').read_text()
except PermissionError:
    print('denied')
"""
    tmp_path.chmod(0o777)
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.stdout == b"denied\n", done.stderr


def test_grading_stops_where_the_system_cannot_confine(grade, released_tiny, monkeypatch):
    monkeypatch.setattr(sandbox, "why_unavailable", lambda: "it is not Linux")
    with pytest.raises(CourseError, match="it is not Linux.*--no-sandbox"):
        grade(released_tiny.answered())
    assert not grade(released_tiny.answered(), sandbox=False).record.ungraded
