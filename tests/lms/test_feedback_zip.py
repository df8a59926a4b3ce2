"""`course feedback --zip`, read back by the rules that Canvas's and Moodle's source apply."""

import json
import shutil
from zipfile import ZipFile

import nbformat
import pytest

from coursekit.core.known_ids import KnownId
from coursekit.lms.platforms import PLATFORMS
from lms_classes import copy_of
from lms_files import canvas_name, run, zipped
from tiny import ROOT, SECRET, Tiny


def packed(course, assignment="tiny"):
    output = run(course, "feedback", assignment, "--zip", "back.zip")
    with ZipFile(course.root / "back.zip") as archive:
        return output, {name: archive.read(name).decode() for name in archive.namelist()}


def canvas_reads(name):
    """The user and the attachment that Canvas gives this file to."""
    parts = name.split("_")
    assert not parts[-1].startswith("link")
    if parts[0] == "anon":
        return f"anon_{parts[1]}", parts[2]
    return tuple(part for part in parts if part.isdecimal())[:2]


def moodle_reads(path):
    """The participant whom Moodle gives this file to."""
    folder, file = path.split("/")
    _, participant, *plugin = folder.split("_", 4)
    assert plugin == ["assignsubmission", "file", ""] and file[0] not in ".~"
    return participant


def test_canvas_gets_a_notebook_for_each_final_mark(canvas, tmp_path):
    output, files = packed(copy_of(canvas, tmp_path))
    by_ids = {canvas_reads(name): text for name, text in files.items()}
    assert by_ids.keys() == {("11", "911"), ("12", "912")}
    assert "Good, but say" in by_ids["11", "911"] and "Good, but say" not in by_ids["12", "912"]
    for text in files.values():
        nbformat.validate(nbformat.reads(text, 4))
        assert SECRET not in text
    assert "roejo-13" in output and "poeal-14" in output and "Re-Upload Submissions" in output


def test_moodle_gets_a_page_with_the_newest_comment(moodle, tmp_path):
    course = copy_of(moodle, tmp_path)
    packed(course)
    course.mark_by_hand("alex-kim-12", 1, "Said later.")
    output, files = packed(course)
    pages = {moodle_reads(path): text for path, text in files.items()}
    assert pages.keys() == {"11", "12"}
    assert "Good, but say" in pages["11"] and "Said later." in pages["12"]
    assert "worksheet first" in output


def test_feedback_is_attached_to_the_notebook_and_not_to_a_file_beside_it(tiny, tmp_path):
    work = json.dumps(tiny.answered())
    files = {
        "7_1_4013_903_tiny-1.ipynb": work,
        "7_1_4013_904_notes.pdf": "",
        "poe_4012_905_hw.ipynb": work,
    }
    download = zipped(tmp_path / "d.zip", files)
    run(tiny, "collect", "tiny", download)
    run(
        tiny, "collect", "tiny", zipped(tmp_path / "old.zip", {canvas_name("Poe", 4012, 800): "{}"})
    )
    tiny.submit("mailed", tiny.answered())
    tiny.run("grade", "--jobs", 1)
    for student in tiny.marks():
        tiny.mark_by_hand(student, 1)
    output, files = packed(tiny)
    assert set(map(canvas_reads, files)) == {("4013", "903"), ("4012", "905")}
    assert "Not collected from Canvas" in output

    # Release 0.1.0 kept only the highest attachment id, which here is the PDF's.
    for path in tiny.root.glob("collected/tiny/*/uploads.json"):
        path.unlink()
    output, files = packed(tiny)
    assert (
        set(map(canvas_reads, files)) == {("4012", "905")}
        and "collect the download again" in output
    )
    run(tiny, "collect", "tiny", download)
    assert len(packed(tiny)[1]) == 2


def test_a_class_collected_by_0_1_0_goes_back(tmp_path):
    shutil.unpack_archive(ROOT / "tests/formats/class-1.tar.xz", tmp_path)
    _, files = packed(Tiny(tmp_path / "class"), "02_mad")
    (name,) = [name for name, text in files.items() if "Name the cause." in text and "_11_" in name]
    receipt = json.loads(
        (tmp_path / "class/collected/02_mad/onesimulated-11/received.json").read_text()
    )
    assert canvas_reads(name) == ("11", str(receipt["canvas"][0]))


@pytest.mark.parametrize("student", ["0012", "a_5_b", "link", "anon"])
def test_no_student_id_or_notebook_name_misleads_either_platform(student):
    notebooks, uploads = ["link", "~2_b"], {"link.ipynb": 901, "other.ipynb": 902}
    for user in "11", "anon_aB3":
        paths = PLATFORMS["canvas"].feedback_paths(
            KnownId("a", "canvas", user, student), notebooks, uploads
        )
        assert list(map(canvas_reads, paths.values())) == [(user, "901"), (user, "902")]
    paths = PLATFORMS["moodle"].feedback_paths(KnownId("a", "moodle", "75", student), notebooks, {})
    assert list(map(moodle_reads, set(paths.values()))) == ["75", "75"]


def test_what_cannot_be_packed_gets_its_cause(tiny, tmp_path):
    download = zipped(tmp_path / "d.zip", {"ana.ipynb": json.dumps(tiny.answered())})
    before = download.read_bytes()
    run(tiny, "collect", "tiny", download)
    tiny.run("grade", "--jobs", 1)
    assert "students' work" in run(tiny, "feedback", "--zip", download, status=1)
    assert "nothing to upload" in run(tiny, "feedback", "--zip", "back.zip", status=1)
    assert download.read_bytes() == before and not (tiny.root / "back.zip").exists()
