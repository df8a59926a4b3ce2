"""The class report, made by the real commands from a small class of every kind."""

import shutil
from urllib.parse import unquote

import pytest

from coursekit.core.errors import CourseError
from coursekit.pages.layout import percent
from coursekit.pages.report.files import refresh_report
from coursekit.pages.report.names import sort_key
from graded_class import typed
from page_classes import ARABIC, ODD_NAME, page_of, soup_at, texts_at
from tiny import NAME, WRONG

pytest_plugins = ["page_classes"]


def texts(tiny, selector):
    return texts_at(tiny.root / "report.html", selector)


def row_of(tiny, student):
    rows = soup_at(tiny.root / "report.html").select("#students tbody tr")
    (row,) = [row for row in rows if row.select("th bdi")[-1].text == student]
    return row


def marks_of(tiny, student):
    return [cell.text for cell in row_of(tiny, student).select("td:not(.section)")]


def test_it_says_who_needs_attention_and_why(mixed_class):
    def listed(kind):
        return texts(mixed_class, f".concern.{kind} li")

    assert listed("failing") == [f"{ODD_NAME}: 0 of 13", f"{ARABIC}: 0 of 13"]
    assert listed("absent") == ["Łast Simulated"]
    assert listed("late") == [ARABIC]
    assert listed("awaiting") == ["Simulated Twin (waits)"]
    (ungraded,), (limit,), (repaired,) = map(listed, ("ungraded", "limits", "repaired"))
    assert ungraded.startswith("broken: ") and "cut short" in ungraded
    assert limit.startswith("Simulated Twin (crash): ")
    assert repaired.startswith(ODD_NAME) and "renamed.ipynb" in repaired


def test_a_class_of_zeros_needs_attention(tiny):
    tiny.submit("blank", tiny.answered({}))
    tiny.run("grade")
    refresh_report(tiny.course, [NAME])
    assert texts(tiny, ".concern li") == ["blank: 0 of 12"]
    assert "Nobody" not in texts(tiny, "#attention")[0]


def test_ungraded_and_missing_work_is_not_a_zero_in_the_spread(mixed_class):
    bins = soup_at(mixed_class.root / "report.html").select_one(".histogram")["aria-label"]
    assert bins.endswith(": 2, 0, 0, 0, 0, 2, 0, 0, 0, 1")  # 0, 0, 7, 7 and 13 of 13
    assert marks_of(mixed_class, "broken") == ["ungraded", "none"]
    assert marks_of(mixed_class, "absent") == ["–", "none"]
    assert texts(mixed_class, "#assignment-1 > p") == [
        "7 students: 4 final, 1 provisional, 1 not graded, 1 with nothing handed in"
    ]


def test_each_exercise_has_its_pass_rate(mixed_class):
    assert texts(mixed_class, ".rates li") == [
        "Exercise 1: Centre 20%",
        "Exercise 2: Spread 60%",
        "Exercise 3: Count 60%",
        "Written answer: Why ≥20%",
        "Quiz: Robustness 20%",
    ]
    bar = soup_at(mixed_class.root / "report.html").select_one(".rates li")
    parts = [part["title"] for part in bar.select("i")]
    assert parts == ["full marks: 1", "no marks: 3", "not attempted: 1"]


def test_only_what_is_known_of_a_student_is_counted_and_only_once(mixed_class):
    """Three failed Exercise 1, in two tests each. Two took the mean, and the third did not."""
    found = texts(mixed_class, "#assignment-1 .mistakes li")
    question = "Which of these does one wild value barely move?"
    assert found[0] == "60% Did not attempt “Written answer: Why”. 3 students"
    assert sorted(line for line in found if "Did not attempt" not in line) == [
        f"20% {question} Wrongly chose C: The range. 1 student · Quiz: Robustness",
        "40% That is the mean. 2 students · Exercise 1: Centre · Revisit The middle",
        f"40% {question} Wrongly chose A: The mean, since it uses every value. 2 students · Quiz: Robustness",
    ]
    assert sum("Did not attempt" in line for line in found) == 5


def test_a_lesson_that_is_gone_is_named_but_not_linked(own_class):
    (own_class.root / "notebooks/tiny.ipynb").unlink()
    refresh_report(own_class.course, [NAME])
    assert not texts(own_class, ".mistakes a")
    assert "Revisit “The middle”" in texts(own_class, "#mistakes")[0]


def test_a_mark_whose_graded_notebook_is_lost_is_listed_and_not_linked(own_class):
    (own_class.root / "autograded/best/tiny/tiny.ipynb").unlink()
    refresh_report(own_class.course, [NAME])
    assert texts(own_class, ".concern.lost li") == ["Émulated Best"]
    assert marks_of(own_class, "best")[0] == "13" and not row_of(own_class, "best").select("a")


def test_each_link_leads_to_a_page_with_the_same_mark_whatever_was_done_before(own_class):
    own_class.mark_by_hand("waits", 1.5)
    shutil.rmtree(page_of(own_class, "crash").parent)
    own_class.submit("best", own_class.answered(WRONG))
    refresh_report(own_class.course, [NAME])
    links = soup_at(own_class.root / "report.html").select("#students a")
    assert [link.text for link in links] == ["0", "7", "8.5", "0"]
    for link in links:
        assert texts_at(own_class.root / unquote(link["href"]), ".total b") == [link.text]
    assert marks_of(own_class, "best")[0] == "ungraded"
    assert texts_at(page_of(own_class, "best"), "h2") == ["Not graded"]


@pytest.fixture
def two_assignments(own_class):
    """Only `best` hands in the second, and earns 11 of 13 so far."""
    for step in "source", "submitted/best":
        shutil.copytree(own_class.root / step / NAME, own_class.root / step / "second")
    own_class.run("grade", "second")
    return own_class


def test_a_report_on_one_assignment_leaves_the_whole_report(two_assignments):
    before = (two_assignments.root / "report.html").read_bytes()
    assert "report-second.html" in typed(two_assignments, "report", "second")
    assert (two_assignments.root / "report.html").read_bytes() == before
    (text,) = texts_at(two_assignments.root / "report-second.html", "main")
    assert "only second" in text and "Term total" not in text


def test_the_term_total_follows_the_weights_and_says_what_it_dropped(two_assignments):
    tiny = two_assignments
    typed(tiny, "term", "--weight", "second", 3)
    refresh_report(tiny.course, ["second", NAME])
    assert marks_of(tiny, "best") == ["11", "13", "88.46"]
    assert row_of(tiny, "best").select(".term.awaiting")
    assert "weights 3 for second, 1 for tiny" in texts(tiny, "#students p")[0]
    typed(tiny, "term", "--drop-lowest", "1")
    refresh_report(tiny.course, ["second", NAME])
    assert marks_of(tiny, "best")[-1] == "100"
    assert [cell.text for cell in row_of(tiny, "best").select(".dropped")] == ["11"]


def test_the_excused_need_no_attention_and_a_zero_for_no_work_has_no_link(own_class):
    typed(own_class, "excuse", NAME, "blank")
    typed(own_class, "missing", "--zero")
    refresh_report(own_class.course, [NAME])
    assert not [line for line in texts(own_class, ".concern li") if ARABIC in line]
    assert texts(own_class, ".concern.absent li") == ["Łast Simulated: given 0"]
    assert [marks_of(own_class, name)[0] for name in ("blank", "absent")] == ["excused", "0"]
    assert not row_of(own_class, "absent").select("a") + row_of(own_class, "blank").select("a")
    assert texts_at(page_of(own_class, "blank"), "h2") == ["Excused"]


def test_a_large_ungraded_class_is_all_there_with_no_dead_link(tiny):
    for number in range(250):
        tiny.submit(f"simulated-{number:03}", b"")
    assert refresh_report(tiny.course, [NAME]) == tiny.root / "report.html"
    assert len(texts(tiny, "#students tbody tr")) == 250
    assert not texts(tiny, "#students a, .histogram, .concern[open]")
    assert not (tiny.root / "feedback").exists()


def test_no_submissions_is_an_error(tiny):
    with pytest.raises(CourseError, match="no submissions"):
        refresh_report(tiny.course, [NAME])


def test_accents_and_case_do_not_move_a_name():
    names = ["Ábc", "Æb", "Đa", "dz", "E\u0301b", "Ec", "Ła", "Lz", "Øa", "Oz", "Zz"]
    assert sorted(set(names), key=sort_key) == names


def test_a_rate_is_rounded_to_neither_all_nor_none():
    assert [percent(part, 2000) for part in (0, 1, 1999, 2000)] == ["0%", "1%", "99%", "100%"]
