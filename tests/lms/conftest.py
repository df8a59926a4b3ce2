import shutil

import pytest

from lms_classes import CANVAS, MOODLE, graded
from lms_files import as_csv, canvas_name, moodle_name, run, saved, zipped


@pytest.fixture
def collect(tiny, tmp_path):
    """Collects files as a zip made on some day. The course has a second assignment, `next`."""
    (tiny.root / "source/next").mkdir()
    shutil.copy(tiny.source, tiny.root / "source/next/next.ipynb")

    def collect(files, assignment="tiny", *, sheet=None, day=1, status=0):
        if isinstance(files, dict):
            files = zipped(tmp_path / "download.zip", files, day)
        options = ["--sheet", saved(tmp_path / "sheet.csv", sheet)] if sheet else []
        return run(tiny, "collect", assignment, files, *options, status=status)

    return collect


@pytest.fixture(scope="session")
def canvas(released_tiny, tmp_path_factory):
    names = [canvas_name(name, user, 900 + user) for name, user, _ in CANVAS[:4]]
    students = ["kimalex-11", "kimalex-12"]
    return graded(released_tiny, tmp_path_factory.mktemp("canvas"), names, students)


@pytest.fixture(scope="session")
def moodle(released_tiny, tmp_path_factory):
    names = [moodle_name(name, participant) for name, participant, _ in MOODLE[:4]]
    students = ["alex-kim-11", "alex-kim-12"]
    return graded(released_tiny, tmp_path_factory.mktemp("moodle"), names, students)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.csv"


@pytest.fixture
def export(tmp_path, out):
    def export(tiny, sheet, *options, status=0):
        if not tiny.root.is_relative_to(tmp_path):  # Tests share this course.
            (tiny.root / "collected/exported.json").unlink(missing_ok=True)
        path = tmp_path / "sheet.csv"
        path.write_bytes(sheet if isinstance(sheet, bytes) else as_csv(sheet).encode())
        return run(tiny, "export", "tiny", "--into", path, "--out", out, *options, status=status)

    return export
