"""`course practice`, as someone who learns alone uses it."""

import json
import shutil
import subprocess
import sys
import webbrowser
import zipfile
from contextlib import chdir
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from coursekit.cli import main
from coursekit.commands import practice
from coursekit.core.files import read_tree
from graded_class import typed
from tiny import RIGHT, ROOT, SECRET, own

# Right on the visible case, and wrong on the hidden one.
HALF_RIGHT = "def count_above(values, limit):\n    return sum(v >= limit for v in values)"
# What Windows lacks of the things that this project uses on Linux. Spawned kernels run it too.
NOT_LINUX = """
import os, socket, sys
import asyncio, multiprocessing.connection, multiprocessing.popen_spawn_posix, subprocess, psutil
for module in "fcntl", "resource", "landlockpy", "pyseccomp":
    sys.modules[module] = None
del os.fork, os.killpg, os.setsid, os.sched_getaffinity, socket.send_fds, socket.recv_fds
from coursekit.kernel.guest import sandbox
from coursekit.kernel.host import warm_parent
warm_parent.CAN_FORK = False
sandbox.why_unavailable = lambda: "it is not Linux"
if __name__ == "__main__":
    from coursekit.cli import main
    main()
"""


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """The pages that the browser was asked to show."""
    pages = []
    monkeypatch.setattr(practice.platformdirs, "user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.setattr(
        webbrowser, "open", lambda url: pages.append(Path(url2pathname(urlsplit(url).path)))
    )
    return pages


def saved(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook))
    return path


def text_of(page):
    return BeautifulSoup(page.read_text("utf-8"), "html.parser").main.get_text()


def test_hidden_cases_are_shown_and_each_model_answer_waits_to_be_asked_for(tiny, opened):
    notebook = tiny.answered(count=HALF_RIGHT, why="It is robust.")
    path = saved(tiny.root / "release/tiny/my try #2.ipynb", notebook)
    before = read_tree(tiny.root)

    assert "6 / 10" in typed(tiny, "practice", path)

    assert read_tree(tiny.root) == before
    (page,) = opened
    text = text_of(page)
    assert "Expected: 2" in text and "Returned: 3" in text
    assert "the other 2 points" in text
    assert "mark it yourself" in text
    assert "marker" not in text and "instructor" not in text
    models = ["np.median(values)", "np.ptp(values)", "(values > limit).sum()", "Says robust"]
    assert not any(model in text for model in models)
    soup = BeautifulSoup(page.read_text("utf-8"), "html.parser")
    links = soup.find_all("a", string="Show the model answer")
    for link, wanted in zip(links, models, strict=True):
        answer = text_of(page.with_name(link["href"]))
        assert [model for model in models if model in answer] == [wanted]


def test_the_notebook_is_confined_and_may_import_a_module_beside_it(tiny, opened, tmp_path):
    notebook = tiny.answered(spread="from mine import spread")
    notebook.cells.append(own(f"print(open({str(tiny.source)!r}).read())"))
    path = saved(tmp_path / "downloads/work.ipynb", notebook)
    path.with_name("mine.py").write_text(RIGHT["spread"])

    assert "10 / 10" in typed(tiny, "practice", path)
    assert "PermissionError" in text_of(opened[0])
    assert SECRET not in text_of(opened[0])


def test_the_installed_course_is_used_from_any_folder(opened, tmp_path):
    notebook = json.loads((ROOT / "release/02_mad/02_mad.ipynb").read_bytes())
    for cell in notebook["cells"]:
        cell["metadata"] = {}
    saved(tmp_path / "01_iqr.ipynb", notebook)
    with chdir(tmp_path):
        done = CliRunner().invoke(main, ["practice", "01_iqr.ipynb", "--no-browser"])
    assert done.exit_code == 0, done.output
    assert "Assignment 2" in done.output and not opened


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b'{"cells": [', "is cut short"),
        ((ROOT / "notebooks/01_iqr.ipynb").read_bytes(), "is none of the assignments"),
    ],
    ids=["empty", "cut short", "a lesson"],
)
def test_what_is_no_assignment_is_refused_with_the_cause(opened, tmp_path, content, cause):
    (tmp_path / "work.ipynb").write_bytes(content)
    with chdir(tmp_path):
        done = CliRunner().invoke(main, ["practice", "work.ipynb"])
    assert done.exit_code == 1 and cause in done.output and not opened


def test_it_needs_nothing_that_only_linux_has(tiny, tmp_path):
    path = saved(tmp_path / "work.ipynb", tiny.answered(count=HALF_RIGHT))
    (tmp_path / "elsewhere.py").write_text(NOT_LINUX)
    command = [sys.executable, tmp_path / "elsewhere.py", "practice", path, "--no-browser"]
    environment = {"HOME": str(tmp_path)}
    done = subprocess.run(command, cwd=tiny.root, env=environment, capture_output=True, text=True)
    assert "6 / 10" in done.stdout, done.stderr
    assert "runs with your own rights" in done.stdout


def test_practising_in_a_class_folder_adds_nothing_to_the_handout(tiny, opened, tmp_path):
    shutil.copytree(ROOT / "docs", tiny.root / "docs")

    def handout():
        typed(tiny, "handout", tmp_path / "handout.zip")
        with zipfile.ZipFile(tmp_path / "handout.zip") as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    before = handout()
    typed(tiny, "practice", "release/tiny/tiny.ipynb")
    assert handout() == before
    for name, content in before.items():
        assert "coursekit" not in name and b"course practice" not in content
