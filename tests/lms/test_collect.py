import json
import os
import random
import re
import shutil
import stat
import zipfile
from pathlib import Path

import pytest

from coursekit.lms.identity import safe_id
from lms_files import (
    canvas_name,
    canvas_sheet,
    moodle_name,
    moodle_sheet,
    run,
    saved,
    unpacked,
    zipped,
)
from tiny import RIGHT, WRONG

A, B = "a@example.org", "b@example.org"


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


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def work(tiny, assignment="tiny"):
    """Each student's notebook."""
    found = (tiny.root / "submitted").glob(f"*/{assignment}/*.ipynb")
    return {path.parts[-3]: path.read_text() for path in found}


def kept(tiny):
    return sorted(path.read_text() for path in (tiny.root / "collected").rglob("*.ipynb"))


@pytest.mark.parametrize("pack", [zipped, unpacked])
@pytest.mark.parametrize("wrapper", ["", "Downloads/submissions/"])
def test_canvas_keeps_names_ids_and_lateness(tiny, collect, tmp_path, pack, wrapper):
    files = {
        canvas_name("Kim, Alex", 11, 901): "one",
        canvas_name("Kim, Alex", 12, 902, "my_1_2_work.ipynb", late=True): "two",
        canvas_name("王, 芳", 13, 903): "three",
        canvas_name("शर्मा, प्रिया", 14, 904, "tiny.ipynb.json"): "four",
        ".DS_Store": "",
        "__MACOSX/._x": "",
    }
    collect(pack(tmp_path / "d", {wrapper + name: text for name, text in files.items()}))
    assert work(tiny) == {
        "kimalex-11": "one",
        "kimalex-12": "two",
        "王芳-13": "three",
        "शर्माप्रिया-14": "four",
    }
    marks = tiny.marks().values()
    assert [mark.lms_id for mark in marks if mark.late] == ["12"]
    assert not list(tiny.root.glob("submitted/*/*/timestamp.txt"))


def test_canvas_student_is_one_student_whatever_their_name(tiny, collect):
    collect({canvas_name("Roe, Jo", 11, 901): "one"}, sheet=canvas_sheet([("Roe, Jo", 11, "")]))
    collect({canvas_name("Poe, Jo", 11, 950): "two"}, "next")
    assert (work(tiny), work(tiny, "next")) == ({"roejo-11": "one"}, {"roejo-11": "two"})
    assert tiny.marks()["roejo-11"].name == "Jo Roe"


def test_canvas_sheet_finds_a_student_of_the_exchange(tiny, collect):
    tiny.submit("login11", b"by the exchange")
    collect({canvas_name("Roe", 11, 9): "two"}, "next", sheet=canvas_sheet([("Roe", 11, "")]))
    assert work(tiny, "next") == {"login11": "two"}


def test_newest_upload_counts_and_the_rest_are_kept(tiny, collect):
    files = {
        canvas_name("Roe", 11, 99): "old",
        canvas_name("Roe", 11, 100, "tiny-1.ipynb", late=True): "new",
        canvas_name("Roe", 11, 101, "data-1.csv", late=True): "1",
        canvas_name("Roe", 11, 102, "data-2.csv", late=True): "2",
    }
    collect(files)
    collect(files)
    assert tree(tiny.root / "submitted/roe-11/tiny").keys() == {
        "tiny.ipynb",
        "data-1.csv",
        "data-2.csv",
        "late.txt",
        "earlier/roe_11_99_tiny.ipynb",
    }
    assert work(tiny) == {"roe-11": "new"}


def test_newest_upload_is_graded_unless_it_is_a_blank_copy(tiny, collect):
    right, wrong, blank = (json.dumps(tiny.answered(a)) for a in (RIGHT, WRONG, {}))
    files = {canvas_name("Roe", 11, 1): right, canvas_name("Roe", 11, 2, "tiny (1).ipynb"): blank}
    files[canvas_name("Poe", 12, 3, "hw.ipynb")] = right
    files[canvas_name("Poe", 12, 4, "hw-1.ipynb")] = wrong
    collect(files)
    tiny.run("grade")
    assert tiny.scores() == {"roe-11": 10, "poe-12": 0}


def test_another_assignment_s_notebook_replaces_no_work(tiny, collect):
    collect({canvas_name("Roe", 11, 1): "good"})
    assert "another assignment" in collect({canvas_name("Roe", 11, 2, "next.ipynb"): ""}, status=1)
    assert work(tiny) == {"roe-11": "good"}


def test_a_notebook_by_email_joins_the_student_who_uploaded_a_pdf(tiny, collect):
    collect({canvas_name("Roe", 11, 1, "tiny.pdf"): ""}, status=1)
    collect({"roe-11.ipynb": "mailed"})
    collect({canvas_name("Roe", 11, 2, "next.ipynb"): "later"}, "next")
    assert (work(tiny), work(tiny, "next")) == ({"roe-11": "mailed"}, {"roe-11": "later"})


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("lms", ["canvas", "moodle", "exchange"])
def test_downloads_in_any_order_leave_the_newest_and_lose_none(tiny, collect, lms, seed):
    days = random.Random(seed).choices(range(1, 5), k=6)
    for day in days:
        files = {
            "canvas": {canvas_name("Roe", 11, 900 + day): f"v{day}"},
            "moodle": {moodle_name("Roe", 11): f"v{day}"},
            "exchange": {
                "roe/tiny.ipynb": f"v{day}",
                "roe/timestamp.txt": f"2024-03-0{day} 10:00:00.000000 UTC",
            },
        }
        collect(files[lms], day=day)
    *earlier, newest = sorted({f"v{day}" for day in days})
    assert (list(work(tiny).values()), kept(tiny)) == ([newest], earlier)


def test_undated_download_seen_before_is_older_and_can_be_brought_back(tiny, collect):
    collect({"ana.ipynb": "old"})
    collect({"ana.ipynb": "new"})
    assert "delete the student's folder" in collect({"ana.ipynb": "old"})
    assert work(tiny) == {"ana": "new"}
    shutil.rmtree(tiny.root / "submitted/ana/tiny")
    collect({"ana.ipynb": "old"})
    assert work(tiny) == {"ana": "old"}


def test_moodle_student_may_go_back_to_an_earlier_version(tiny, collect):
    for day, text in enumerate(["first", "second", "first"], 1):
        collect({moodle_name("Roe", 11): text}, day=day)
    assert work(tiny) == {"roe": "first"}


def test_collecting_again_keeps_a_repair_and_follows_an_extension(tiny, collect):
    collect({canvas_name("Roe", 11, 901, late=True): "broken"})
    tiny.submit("roe-11", b"repaired")
    assert "1 unchanged" in collect({canvas_name("Roe", 11, 901): "broken"})
    assert tree(tiny.root / "submitted") == {"roe-11/tiny/tiny.ipynb": "repaired"}


def test_work_sent_by_other_means_outlives_the_next_download(tiny, collect):
    collect({moodle_name("Jo Roe", 11): "broken"})
    collect({"jo-roe.ipynb": "mailed"})
    collect({moodle_name("Jo Roe", 11): "broken"}, day=2)
    assert work(tiny) == {"jo-roe": "mailed"}


def test_student_cannot_set_their_own_time(tiny, collect):
    collect({moodle_name("Roe", 11): "", moodle_name("Roe", 11, "timestamp.txt"): "2001-01-01"})
    assert tree(tiny.root / "submitted/roe/tiny").keys() == {"tiny.ipynb", "_timestamp.txt"}


def test_what_cannot_be_placed_is_listed(tiny, collect):
    files = {canvas_name("Roe", 11, 901): "one", "poe_12_text.html": "", "notes.txt": ""}
    output = collect(files | {canvas_name("Doe", 13, 903, "tiny.pdf"): ""}, status=1)
    assert work(tiny) == {"roe-11": "one"}
    for text in (
        "poe (12), id poe-12: text.html",
        "doe (13), id doe-13: tiny.pdf",
        "No notebook",
        "notes.txt",
    ):
        assert text in output


def test_names_that_only_look_like_canvas_merge_nobody(tiny, collect):
    output = collect({"ana_2024_1_hw.ipynb": "a", "bo_2024_1_hw.ipynb": "b"}, status=1)
    assert "several names" in output
    collect({"ana/lab_1_2_final.ipynb": "a", "bo/lab_1_2_final.ipynb": "b"})
    assert work(tiny) == {"ana": "a", "bo": "b"}


def test_anonymous_canvas_work_is_known_again_by_its_upload(tiny, collect):
    collect({"anon_aB3xy_901_tiny.ipynb": "one", "LATE_anon_Ab3xy_902_tiny.ipynb": "two"})
    before = work(tiny)
    collect({canvas_name("Roe", 11, 901): "one", canvas_name("Poe", 12, 902, late=True): "two"})
    assert work(tiny) == before
    assert {before[s]: m.lms_id for s, m in tiny.marks().items()} == {"one": "11", "two": "12"}


@pytest.mark.parametrize("separator", ["/", "_/", "_"])
def test_moodle_layouts(tiny, collect, separator):
    names = ["José O'Neill", "Мария Иванова", ". Sukma", "Alex Kim", "Alex Kim"]
    collect({moodle_name(name, n, separator=separator): str(n) for n, name in enumerate(names, 1)})
    assert work(tiny) == {
        "josé-oneill": "1",
        "мария-иванова": "2",
        "sukma": "3",
        "alex-kim-4": "4",
        "alex-kim-5": "5",
    }
    assert tiny.marks()["josé-oneill"].name == "José O'Neill"


def test_moodle_match_by_name_alone_is_said(tiny, collect):
    collect({moodle_name("Jos\u00e9 Roe", 11): "one"})
    assert "by name alone" in collect({moodle_name("Jose\u0301 Roe", 75): "two"}, "next")
    assert work(tiny).keys() == work(tiny, "next").keys()


@pytest.mark.parametrize("language", ["en", "de"])
def test_worksheets_settle_namesakes(tiny, collect, language):
    first = {moodle_name("Alex Kim", 1): "a1", moodle_name("Alex Kim", 2): "b1"}
    second = {moodle_name("Alex Kim", 8): "b2", moodle_name("Alex Kim", 9): "a2"}
    sheet = moodle_sheet([("Alex Kim", 8, B), ("Alex Kim", 9, A)], language)
    collect(first)
    assert "--sheet" in collect(second, "next", status=1)
    assert "collect tiny again" in collect(second, "next", sheet=sheet, status=1)
    assert not work(tiny, "next")
    collect(first, sheet=moodle_sheet([("Alex Kim", 1, A), ("Alex Kim", 2, B)], language))
    collect(second, "next", sheet=sheet)
    assert work(tiny, "next") == {"alex-kim-1": "a2", "alex-kim-2": "b2"}


def test_namesakes_stay_apart_where_worksheets_hide_addresses(tiny, collect):
    for assignment, ids in {"tiny": (1, 2), "next": (8, 9)}.items():
        sheet = moodle_sheet([("Alex Kim", n, "") for n in ids])
        collect({moodle_name("Alex Kim", n): str(n) for n in ids}, assignment, sheet=sheet)
    assert work(tiny, "next") == {"alex-kim-8": "8", "alex-kim-9": "9"}


def test_worksheet_follows_a_change_of_name_and_gives_lateness(tiny, collect):
    collect({moodle_name("Jo Roe", 1): "one"}, "next", sheet=moodle_sheet([("Jo Roe", 1, A)]))
    sheet = moodle_sheet([("Jo Poe", 9, A)])
    sheet[1][3] += " - 2 hours 5 mins late"
    collect({moodle_name("Jo Poe", 9): "two"}, sheet=sheet)
    collect({moodle_name("Jo Poe", 9): "two"})
    assert [(s, m.late, m.lms_id) for s, m in tiny.marks().items()] == [("jo-roe", True, A)]


def test_worksheet_undoes_a_wrong_match_by_name(tiny, collect):
    collect({moodle_name("Alex Kim", 1): "a1"}, "next", sheet=moodle_sheet([("Alex Kim", 1, A)]))
    collect({moodle_name("Alex Kim", 8): "b2"})
    sheet = moodle_sheet([("Alex Kim", 8, B), ("Alex Kim", 9, A)])
    collect({moodle_name("Alex Kim", 9): "a2", moodle_name("Alex Kim", 8): "b2"}, sheet=sheet)
    assert work(tiny) == {"alex-kim": "a2", "alex-kim-8": "b2"}


def test_blind_marking_joins_nobody(tiny, collect):
    collect({moodle_name("Participant", 1): "one"})
    collect({moodle_name("Participant", 9): "two"}, "next")
    assert (work(tiny), work(tiny, "next")) == ({"anon-1": "one"}, {"anon-9": "two"})


def test_wrong_worksheet_or_download_is_refused(tiny, collect):
    files = {moodle_name(f"Student {n}", n): "" for n in (1, 2, 3)}
    assert "none of this" in collect(files, sheet=moodle_sheet([("Roe", 9, A)]), status=1)
    assert "download for tiny" in collect(files, "next", status=1)
    assert not (tiny.root / "submitted").exists()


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


@pytest.mark.parametrize("step", range(7))
def test_interruption_at_any_write_loses_nothing(tiny, collect, monkeypatch, step):
    collect({moodle_name("Roe", 1): "old"})
    newer = {moodle_name("Roe", 1): "new", moodle_name("Poe", 2): "other"}
    steps = iter(range(100))

    def interrupting(real):
        def write(*arguments):
            if next(steps) == step:
                raise KeyboardInterrupt
            return real(*arguments)

        return write

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", interrupting(Path.write_bytes))
        patch.setattr(Path, "rename", interrupting(Path.rename))
        collect(newer, day=2, status=1)
    assert "old" in [*work(tiny).values(), *kept(tiny)]
    collect(newer, day=2)
    assert (work(tiny), kept(tiny)) == ({"roe": "new", "poe": "other"}, ["old"])
