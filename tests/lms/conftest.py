import shutil

import pytest

from lms_files import run, saved, zipped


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
