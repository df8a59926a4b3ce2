"""Round trips through nbgrader's real exchange: fetch, submit, collect, release and fetch again."""

import html
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from graded_class import save_in_formgrader, standing, typed
from tiny import NAME, RIGHT

# The interpreter may lie where only its owner can read, so all is loaded before the user changes.
AS_STUDENT = """
import encodings.idna, os, pwd, sys
from nbgrader.auth import Authenticator
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange import ExchangeFactory

step, exchange, user = sys.argv[1:]
directory = CourseDirectory(course_id="outliers", assignment_id="tiny", root=os.getcwd())
action = getattr(ExchangeFactory(), step)(coursedir=directory, authenticator=Authenticator())
action.root, action.cache = exchange, os.path.abspath("cache")
action.set_timestamp()
if (account := pwd.getpwnam(user)).pw_uid != os.getuid():
    os.setgroups([])
    os.setgid(account.pw_gid)
    os.setuid(account.pw_uid)
action.start()
"""
pwd = pytest.importorskip("pwd")


class Student:
    """Someone with a home of their own, who uses nbgrader's classes as Assignment List does."""

    def __init__(self, tiny, top, user):
        self.tiny, self.name, self.home, self.exchange = tiny, user, top / "home", top / "exchange"
        top.chmod(0o755)
        self.exchange.mkdir()
        self.exchange.chmod(0o777)
        self.home.mkdir()
        os.chown(self.home, pwd.getpwnam(user).pw_uid, -1)
        tiny.configure(f"c.Exchange.root = {str(self.exchange)!r}")
        tiny.configure(f"c.Exchange.cache = {str(top / 'cache')!r}")
        tiny.run("release_assignment", NAME, program="nbgrader")
        self.run("FetchAssignment")
        self.notebook = self.home / NAME / f"{NAME}.ipynb"

    def run(self, step):
        command = [sys.executable, "-c", AS_STUDENT, step, self.exchange, self.name]
        done = subprocess.run(command, cwd=self.home, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    def hand_in(self, **answers):
        self.notebook.write_text(json.dumps(self.tiny.answered(**answers)))
        self.run("Submit")
        self.tiny.run("collect", NAME, "--update", program="nbgrader")

    def feedback(self):
        """The words of each page that can be fetched now, oldest submission first."""
        for page in self.home.glob("*/feedback/*/*.html"):
            page.unlink()
        self.run("FetchFeedback")
        pages = [page.read_text() for page in sorted(self.home.glob("*/feedback/*/*.html"))]
        return [" ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split()) for page in pages]


@pytest.fixture
def top():
    """Not pytest's own folder, which no other user may enter."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def release(tiny, **options):
    return tiny.run("release_feedback", NAME, program="nbgrader", **options)


def test_late_work_in_a_renamed_notebook_as_two_users_where_possible(tiny, top):
    user = "nobody" if os.getuid() == 0 else pwd.getpwuid(os.getuid()).pw_name
    student = Student(tiny, top, user)
    tiny.configure('c.LateSubmissionPlugin.penalty_method = "zero"')
    typed(tiny, "due", NAME, "2020-01-01", "--zone", "Asia/Tokyo")
    student.notebook = student.notebook.rename(student.notebook.with_name("my work.ipynb"))
    student.hand_in(why="Robust.")
    tiny.run("grade")
    typed(tiny, "feedback")
    tiny.mark_by_hand(user, 2, "Well put.")
    release(tiny, umask=0o077)
    (page,) = student.feedback()
    assert " 0 / 12" in page and "Late penalty" in page and "Well put." in page

    typed(tiny, "extend", NAME, user, "--until", "2999-01-01")
    release(tiny)
    (page,) = student.feedback()
    assert "12 / 12" in page and "Late penalty" not in page


def test_a_resubmission_after_an_override_in_a_folder_of_the_first_release(tiny, top):
    config = tiny.root / "nbgrader_config.py"
    config.write_text(re.sub(".*ExchangeFactory.*\n", "", config.read_text()))
    student = Student(tiny, top, pwd.getpwuid(os.getuid()).pw_name)
    student.hand_in()
    assert "Added to nbgrader_config.py" in tiny.run("grade")
    save_in_formgrader(tiny, student.name, "test_spread", manual_score=1)
    release(tiny)

    student.hand_in(spread=RIGHT["spread"].replace("low", "least"))
    typed(tiny, "feedback", status=1)
    assert "the submission changed after grading" in release(tiny, status=1)
    (first,) = student.feedback()
    assert " 8 / 12" in first

    assert "changed after it was marked" in tiny.run("grade")
    assert standing(tiny, student.name) == (10, "awaiting")
    assert "provisional" in release(tiny)
    _, second = student.feedback()
    assert "10 / 12" in second and "Provisional" in second

    tiny.source.with_name("readings.csv").write_text("value\n1\n")
    assert "the assignment changed after grading" in release(tiny, status=1)
    assert student.feedback() == [first]
