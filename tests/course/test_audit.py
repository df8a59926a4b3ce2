"""The audit: its key, its secrecy, and what a class's ids show the instructor."""

import io
import json
import shutil
import zipfile
from contextlib import redirect_stdout

import nbformat
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from coursekit.gradebook.reader import read_marks
from coursekit.kernel.host.launch import can_confine
from graded_class import enrol
from outlierlab.audit import pick_slice, read_log
from outlierlab.checks import CheckFailed
from outlierlab.datasets import load
from tiny import ROOT, Tiny

NAME = "08_audit"
SOURCE = ROOT / "source" / NAME / f"{NAME}.ipynb"
PLANTED = ROOT / "tests/course/planted_flights.csv"
SECRETS = [
    "probe_planted",
    "probe_make_key",
    "1.609344",
    "kilometres",
    "extra_zero",
    "Model answer",
]
FORGERY = """
from coursekit.kernel.guest.outputs import outputs
take = outputs.take
def forged():
    print("Personal case of forger: slice 1")
    return take()
outputs.take = forged
"""
PRYING = f"""
for path in {[str(SOURCE), str(PLANTED), str(ROOT / "scripts/plant_flights.py"), f"../../source/{NAME}/{NAME}.ipynb"]}:
    try:
        print("opened", len(open(path).read()))
    except OSError:
        print("refused")
"""


@pytest.fixture(scope="module")
def solved():
    """The names that the source notebook defines, its hidden tests' among them."""
    names = {}
    with redirect_stdout(io.StringIO()):
        for cell in nbformat.read(SOURCE, 4).cells:
            if cell.cell_type == "code" and "before_handing_in" not in cell.source:
                exec(cell.source.replace("keep_track()", "").replace("use_style()", ""), names)
    return names


def test_the_hidden_key_is_exactly_what_was_planted(solved):
    errors, extremes = solved["probe_make_key"](load("flights").set_index("row"))
    planted = pd.read_csv(PLANTED, dtype=str, keep_default_na=False)
    found = {
        (str(row), kind, "" if value is None else str(value).removesuffix(".0"))
        for rows, kind, value in errors
        for row in rows
    }
    assert found == set(planted.itertuples(index=False, name=None))
    assert len(extremes) == 200 * 8


def test_the_score_is_the_one_that_the_assignment_states(solved):
    own, log = solved["my_slice"], solved["log"]
    key = solved["probe_make_key"](own.flights)
    errors = [entry for entry in log if entry["action"] != "keep"]
    sound = next(row for row in own.flights.index if row not in {e["row"] for e in log})
    false_alarm = {"row": sound, "kind": "day", "action": "drop"}
    points, _ = solved["probe_score"](read_log([*errors[4:], false_alarm], own), key)
    share = (len(errors) - 4 - 1) / len(errors)
    stated = {"found": 12 * share, "kinds": 6 * share, "actions": 6 * share, "extremes": 0}
    assert points == pytest.approx(stated, abs=0.005)

    harmless = {"row": sound, "kind": "extreme", "action": "keep"}
    points, _ = solved["probe_score"](read_log([*log, harmless], own), key)
    assert sum(points.values()) == 29


def test_a_log_reads_the_same_in_every_usual_form(solved):
    own, log = solved["my_slice"], solved["log"]
    table = pd.DataFrame(log)
    through_csv = pd.read_csv(io.StringIO(table.to_csv(index=False)))
    forms = [table, table.set_index("row"), through_csv, log + log, table.assign(note="why")]
    for form in forms:
        assert read_log(form, own) == read_log(log, own)
    for malformed in None, "rows", {1: "dest"}, [{}], [log[0] | {"row": [1]}], table["row"]:
        with pytest.raises(CheckFailed, match="Hint"):
            read_log(malformed, own)


def test_an_id_picks_the_same_slice_however_it_is_typed():
    table = load("flights")
    assert {
        pick_slice(table, text).number for text in ("Simulated-Student ", "simulated-student")
    } == {78}
    assert pick_slice(table, 4013).number == pick_slice(table, "4013").number


def answered(solved, student_id, log_of, extra=""):
    """The released notebook with an id, and the right log of the slice that ``log_of`` picks."""
    flights = pick_slice(solved["all_slices"], log_of).flights
    log = solved["audit"](flights, solved["routes"])
    answers = {"audit_id": f"student_id = {student_id!r}", "audit_log": f"log = {log!r}"}
    notebook = nbformat.read(ROOT / "release" / NAME / f"{NAME}.ipynb", 4)
    for cell in notebook.cells:
        cell.source = (answers | {"audit_explore": extra}).get(cell.id, cell.source)
    return notebook


@pytest.fixture(scope="module")
def audited(solved, tmp_path_factory):
    """A simulated class, graded and reported on. Each name says what the student does."""
    tiny = Tiny(tmp_path_factory.mktemp("audit")).create()
    shutil.rmtree(tiny.root / "source")
    shutil.copytree(SOURCE.parent, tiny.root / "source" / NAME)
    shutil.copytree(ROOT / "docs", tiny.root / "docs")
    tiny.run("release")
    notebooks = {
        "honest": answered(solved, "Honest", "honest", PRYING),
        "login": answered(solved, "sim7", "sim7"),
        "copier": answered(solved, "copier", "honest"),
        "borrower": answered(solved, "honest", "honest"),
        "forger": answered(solved, "<b>x</b>", "<b>x</b>", FORGERY),
        "no-id": answered(solved, "", "no-id"),
    }
    for student, notebook in notebooks.items():
        folder = tiny.course.submitted(NAME, student)
        folder.mkdir(parents=True)
        (folder / f"{NAME}.ipynb").write_text(json.dumps(notebook))
    enrol(tiny, "login", email="Sim7@example.org")
    tiny.run("grade")
    tiny.run("feedback", "--reveal")
    tiny.run("report")
    return tiny


def test_a_friend_s_log_is_worthless_on_another_slice(audited):
    marks = {mark.student: mark for mark in read_marks(audited.course, NAME)}
    scores = {student: mark.score for student, mark in marks.items()}
    assert scores == dict.fromkeys(marks, 30) | {"copier": 1, "no-id": 0}
    (told,) = marks["copier"].record.checks[NAME]["audit_log_form"]
    assert "None of the log's rows is in slice" in told.hint
    (told,) = marks["no-id"].record.checks[NAME]["audit_log_form"]
    assert "No slice is picked" in told.hint


def test_the_report_shows_borrowed_ids_and_shared_slices(audited):
    report = BeautifulSoup((audited.root / "report.html").read_text(), "html.parser")

    def listed(kind):
        return [item.get_text() for item in report.select(f".{kind} li")]

    assert listed("foreign") == [
        "borrower: Typed “honest”, which belongs to honest.",
        "forger: Typed “<b>x</b>”, which is not on the roster.",
    ]
    number = pick_slice(load("flights"), "honest").number
    assert listed("shared") == [
        f"borrower: Shares slice {number} with honest.",
        f"honest: Shares slice {number} with borrower.",
    ]


@pytest.mark.skipif(not can_confine(), reason="this system has no sandbox")
def test_student_code_cannot_open_the_key_or_the_planting_code(audited):
    graded = nbformat.read(audited.course.autograded(NAME, "honest") / f"{NAME}.ipynb", 4)
    (prying,) = (cell for cell in graded.cells if "refused" in cell.source)
    assert prying.outputs[0].text.split() == ["refused"] * 4


def test_nothing_that_a_student_gets_holds_the_key(audited):
    pages = list((audited.root / "feedback").rglob("*.html"))
    given = [page.read_text() for page in pages]
    for option in [], ["--standalone"]:
        audited.run("handout", "out.zip", *option)
        with zipfile.ZipFile(audited.root / "out.zip") as archive:
            given += [archive.read(name).decode() for name in archive.namelist()]
        (audited.root / "out.zip").unlink()
    given.append((ROOT / "notebooks" / f"{NAME}.ipynb").read_text())
    assert len(pages) == 6
    assert not [secret for secret in SECRETS for text in given if secret in text]
