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
from outlierlab.audit import compare_with_key, pick_slice, read_log, read_verdicts, sum_up
from outlierlab.checks import CheckFailed
from outlierlab.datasets import load
from tiny import ROOT, Tiny

NAME = "08_audit"
SOURCE = ROOT / "source" / NAME / f"{NAME}.ipynb"
PLANTED = ROOT / "tests/course/planted_flights.csv"
SECRETS = [
    "probe_planted",
    "probe_make_key",
    "probe_slips",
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
    errors, doubts, extremes = solved["probe_make_key"](load("flights").set_index("row"))
    planted = pd.read_csv(PLANTED, dtype=str, keep_default_na=False)
    found = {
        (str(row), kind, "" if value is None else str(value).removesuffix(".0"))
        for rows, kind, value in errors
        for row in rows
    }
    found |= {(str(row), "doubtful", " ".join(sorted(names))) for row, names in doubts.items()}
    assert found == set(planted.itertuples(index=False, name=None))

    table = load("flights").set_index("row")
    long = table[table[["dep_delay", "arr_delay"]].max(axis=1) > 180]
    assert extremes == set(long.index) - set(planted["row"].astype(int))
    is_real = long.index.isin(extremes)
    assert long[is_real].groupby("slice").size().between(7, 9).all()
    assert long[~is_real].groupby("slice").size().min() >= 5


def test_the_score_is_the_one_that_the_assignment_states(solved):
    own, log = solved["my_slice"], solved["log"]
    key = solved["probe_make_key"](own.flights)

    def points(entries):
        return solved["probe_score"](read_verdicts(entries, own), key)[0]

    def scores(**parts):
        full = {"found": 7, "kinds": 6, "actions": 5, "doubts": 6, "extremes": 5}
        return pytest.approx({part: full[part] * parts.get(part, 1) for part in full}, abs=0.005)

    def changed(entry, **fields):
        return [other | fields if other is entry else other for other in log]

    errors, doubts, extremes = map(len, key)
    assert (errors, doubts, extremes) == (20, 3, 8)
    error = next(entry for entry in log if entry["action"] == "correct")
    doubt = next(entry for entry in log if entry["kind"] == "doubtful")
    sound = next(row for row in own.flights.index if row not in {e["row"] for e in log})
    one_less = {"found": 22 / 23, "kinds": 19 / 20, "actions": 19 / 20}

    assert points([*log, {"row": sound, "kind": "extreme", "action": "keep"}]) == scores()
    assert points([*log, {"row": sound, "kind": "day", "action": "drop"}]) == scores(**one_less)
    assert points([*log, doubt | {"row": sound}]) == scores(**one_less, doubts=2 / 3)
    assert points(changed(error, action="blank")) == scores(actions=19.5 / 20)
    assert points(changed(error, kind="day")) == scores(kinds=19 / 20, actions=18 / 20)
    hedge = doubt | {"row": error["row"]}
    assert points(changed(error, **hedge)) == scores(**one_less, doubts=2 / 3)
    vouched = changed(error, kind="extreme", action="keep")
    assert points(vouched) == scores(**one_less, extremes=6 / 8)
    guess = changed(doubt, kind=doubt["suspects"][0], action="correct", value=1)
    assert points(guess) == scores(actions=19 / 20, doubts=2 / 3)
    for extra, share in (["day"], 2.5 / 3), (["day", "month"], 2 / 3):
        assert points(changed(doubt, suspects=doubt["suspects"] + extra)) == scores(doubts=share)


def test_a_log_reads_the_same_in_every_usual_form(solved):
    own, log = solved["my_slice"], solved["log"]
    table = pd.DataFrame(log)
    through_csv = pd.read_csv(io.StringIO(table.to_csv(index=False)))
    forms = [table, table.set_index("row"), through_csv, log + log, table.assign(note="why")]
    for form in forms:
        assert read_verdicts(form, own) == read_verdicts(log, own)
    malformed = [None, "rows", {1: "dest"}, [{}], [log[0] | {"row": [1]}], table["row"]]
    for form in *malformed, [], table[:0], table.drop(columns="reason"):
        with pytest.raises(CheckFailed, match="Hint"):
            read_verdicts(form, own)


def test_the_reader_for_an_audit_without_doubts_takes_none(solved):
    own, log = solved["my_slice"], solved["log"]
    decided = [entry for entry in log if entry["kind"] != "doubtful"]
    assert read_log(decided, own) == read_verdicts(decided, own)
    assert read_log([], own) == {}
    with pytest.raises(CheckFailed, match="not a known kind"):
        read_log(log, own)


def test_a_log_that_accuses_too_many_is_warned(solved, capsys):
    entries = read_verdicts(solved["log"], solved["my_slice"])
    sum_up(entries, most_spoiled=23)
    assert capsys.readouterr().out.endswith("errors: 20, doubtful rows: 3, real extremes: 8.\n")
    sum_up(entries, most_spoiled=22)
    assert "accuses too many" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("slip", "column", "rule"),
    [
        ("zones", "air_time", "air_time > (came - left) % 1440"),
        ("zones", "arr_time", "(came - left - 60 * hours_behind) % 1440 < air_time"),
        ("midnight", "arr_delay", "came - due != arr_delay"),
        ("hhmm", "arr_delay", "arr_time - sched_arr_time != arr_delay"),
        ("early", "arr_delay", "(came - due) % 1440 != arr_delay"),
        ("tight", "air_time", "abs(air_time - usual_air_time) > 15"),
        ("rare", "dep_delay", "dep_delay > 180 or arr_delay > 180"),
    ],
)
def test_a_common_slip_is_named_and_no_other(solved, slip, column, rule):
    routes, minutes = solved["routes"].set_index(["origin", "dest"]), solved["minutes"]
    for student in "abcdefghij":
        own = pick_slice(solved["all_slices"], student)
        table = own.flights.join(routes, on=["origin", "dest"])
        table[["left", "due", "came"]] = minutes(table[["dep_time", "sched_arr_time", "arr_time"]])
        log = [{"row": row, "kind": column, "action": "blank"} for row in table.query(rule).index]
        entries = read_verdicts(log, own)
        _, facts = solved["probe_score"](entries, solved["probe_make_key"](own.flights))
        named = solved["probe_slips"](own.flights, entries, facts)
        assert named == ({slip} if facts["false alarms"] else set())


def test_the_practice_key_is_true_and_shares_no_flight(solved):
    practice, key = solved["practice"], solved["practice_key"]
    assert list(key.index) == list(practice.index) and key["reason"].notna().all()
    identity = ["month", "day", "carrier", "flight"]
    sound = key["kind"].isin(["sound", "extreme"])
    assert practice[sound].merge(solved["all_slices"], on=identity).empty
    dates = pd.to_datetime(practice[["month", "day"]].assign(year=2013), errors="coerce")
    assert set(dates.index[dates.isna()]) == set(key.query("kind in ['month', 'doubtful']").index)
    assert solved["probe_make_key"](practice[sound]) == (
        [],
        {},
        set(key.index[key["kind"] == "extreme"]),
    )
    for row, entry in key[key["action"] == "correct"].iterrows():
        flight = practice.loc[row].to_dict()
        true_value = type(flight[entry["kind"]])(entry["value"])
        assert true_value != flight[entry["kind"]]
        assert not solved["probe_broken"](flight | {entry["kind"]: true_value})


def test_a_practice_log_is_compared_row_by_row(solved, capsys):
    practice, key = solved["practice"], solved["practice_key"]

    def told(log):
        compare_with_key(log, practice, key)
        return capsys.readouterr().out

    right = key[key["kind"] != "sound"].reset_index().to_dict("records")
    assert "13 of the key's 13" in told(right) and "Row" not in told(right)
    sound = key.index[key["kind"] == "sound"][0]
    text = told([*right[1:], {"row": sound, "kind": "air_time", "action": "blank"}])
    assert text.count("Row ") == 2
    assert key.loc[sound, "reason"] in text and right[0]["reason"] in text
    assert "is empty" in told([]) and "Row" not in told([])
    assert "index of `practice`" in told(solved["log"])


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
