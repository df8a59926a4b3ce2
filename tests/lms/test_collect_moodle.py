"""Collecting Moodle's downloads, whose ids change with each assignment."""

import pytest

from lms_files import (
    moodle_name,
    moodle_sheet,
    work,
)

A, B = "a@example.org", "b@example.org"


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


def test_worksheet_tells_of_drafts_and_of_days_late(tiny, collect):
    statuses = {
        "ana": "Draft (not submitted)",
        "bo": "Submitted for grading - 2 days 3 hours late",
        "cy": "Submitted for grading - 1 day late",
        "di": "Submitted for grading - 5 mins 2 secs late - Graded",
    }
    sheet = moodle_sheet([(name, n, "") for n, name in enumerate(statuses)])
    for row in sheet[1:]:
        row[3] = statuses[row[1]]
    output = collect({moodle_name(name, n): "" for n, name in enumerate(statuses)}, sheet=sheet)
    assert "graded like the rest (1):\n    ana (0)" in output
    flags = (tiny.root / "submitted").glob("*/tiny/late.txt")
    days = {path.parts[-3]: path.read_text().partition("Days late: ")[2] for path in flags}
    assert days == {"bo": "3\n", "cy": "1\n", "di": "1\n"}


def test_absent_participant_is_the_same_student_when_they_hand_in(tiny, collect):
    sheet = moodle_sheet([("Jo Roe", 1, A), ("Al Poe", 2, B)])
    assert "al-poe: Al Poe (2)" in collect({moodle_name("Jo Roe", 1): "one"}, sheet=sheet)
    sheet = moodle_sheet([("Jo Roe", 8, A), ("Al Doe", 9, B)])
    collect({moodle_name("Al Doe", 9): "two"}, "next", sheet=sheet)
    assert work(tiny, "next") == {"al-poe": "two"}
    with tiny.gradebook() as gradebook:
        assert {student.id for student in gradebook.students} == {"jo-roe", "al-poe"}
