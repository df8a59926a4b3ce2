"""Collecting plain folders, and refusing archives that are unsafe or damaged."""

import os
import random
import re
import shutil
import stat
import zipfile

import pytest

from coursekit.lms.names import safe_id
from lms_files import (
    unpacked,
    work,
    zipped,
)


@pytest.mark.parametrize("wrapper", ["", "class/", "class/tiny/"])
@pytest.mark.parametrize(
    "names",
    [
        ["ana.ipynb", "bo.ipynb"],
        ["ana_tiny.ipynb", "tiny - bo (1).ipynb"],
        ["ana/tiny.ipynb", "bo/work.ipynb"],
        ["ana/tiny/tiny.ipynb", "bo/tiny/tiny.ipynb", "bo/next/next.ipynb"],
        ["ana/tiny.ipynb"],
    ],
)
def test_plain_folders(tiny, collect, tmp_path, names, wrapper):
    collect(unpacked(tmp_path / "plain", {wrapper + name: name for name in names}))
    assert work(tiny) == dict(zip(["ana", "bo"], names, strict=False))


def test_plain_names_that_clash_are_never_merged(tiny, collect):
    names = ["Ana", "ana", "a+b", "a*b", "bo", "bo (1)", "tiny"]
    output = collect({f"{name}.ipynb": name for name in names}, status=1)
    assert sorted(work(tiny).values()) == sorted(names[:4])
    assert len({student.casefold() for student in work(tiny)}) == 4
    assert "More than one is named for bo" in output
    assert "Whose is it?" in output


def test_ids_are_safe_for_any_name():
    chance = random.Random(0)
    for _ in range(2000):
        student = safe_id("".join(chance.choices("-.+*?[]/\\%#&'\" \n\0aé王प्\u202e＊", k=70)))
        assert not re.search(r"^[-.]|\.$|[][+*?/\\%#&'\"\s\0\u202e]", student)
        assert 0 < len(student.encode()) < 200
    assert (safe_id("..."), safe_id("CON")) == ("student", "student-CON")


@pytest.mark.parametrize("name", ["../x.ipynb", "/x.ipynb", "a\\..\\..\\x.ipynb", "C:\\x.ipynb"])
def test_path_that_leaves_the_folder_is_refused(tiny, collect, name):
    assert "leaves the folder" in collect({"ana.ipynb": "", name: ""}, status=1)
    assert not (tiny.root / "submitted").exists()


def test_links_are_not_followed(tiny, collect, tmp_path):
    link = zipfile.ZipInfo("ana.ipynb")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with zipfile.ZipFile(tmp_path / "link.zip", "w") as archive:
        archive.writestr(link, str(tiny.source))
    assert "is a link" in collect(tmp_path / "link.zip", status=1)
    folder = unpacked(tmp_path / "plain", {"bo.ipynb": "b"})
    (folder / "ana.ipynb").symlink_to(tiny.source)
    os.mkfifo(folder / "cy.ipynb")
    assert "are not read" in collect(folder, status=1)
    assert work(tiny) == {"bo": "b"}


def claiming(path, sizes):
    """An archive whose index gives these sizes for files that are in fact small."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, size in sizes.items():
            archive.writestr(name, "four")
            archive.getinfo(name).file_size = size
    return path


def test_oversized_archive_is_refused_from_its_index(tiny, collect, tmp_path):
    bomb = claiming(tmp_path / "big.zip", {f"s{n}.ipynb": 10**8 for n in range(50)})
    assert "too large" in collect(bomb, status=1)
    assert not work(tiny)


def test_one_bad_file_does_not_stop_the_class(tiny, collect, tmp_path):
    sizes = {"huge.ipynb": 10**10, "lying.ipynb": 2, "ana.ipynb": 4}
    output = collect(claiming(tmp_path / "mixed.zip", sizes), status=1)
    assert "over 128 MB" in output
    assert "lying.ipynb is damaged" in output
    assert work(tiny) == {"ana": "four"}


def test_what_is_no_download_gets_a_message(tiny, collect, tmp_path):
    cut = zipped(tmp_path / "cut.zip", {"ana.ipynb": "a"})
    cut.write_bytes(cut.read_bytes()[:-30])
    assert "whole zip" in collect(cut, status=1)
    assert "no submission" in collect({}, status=1)
    assert "No such file" in collect(tmp_path / "missing.zip", status=1)
    assert "course's own files" in collect(tiny.root, status=1)


def test_a_full_disk_is_not_blamed_on_the_download(tiny, collect, monkeypatch):
    usage = shutil.disk_usage(tiny.root)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage._replace(free=2))
    output = collect({"ana.ipynb": "four"}, status=1)
    assert "the disk is too full" in output and "too large" not in output
