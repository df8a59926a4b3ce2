"""Which pairs are listed, and what counts as evidence."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coursekit.similarity.fragments import fragments_in
from coursekit.similarity.pairs import rank_pairs
from coursekit.similarity.tokens import Vocabulary
from coursekit.similarity.work import CourseTexts, Mistake, Question, Work
from disguises import WHOLE, recommented, reformatted, renamed
from invented_answers import invented_code
from planted_copies import HonestClass

QUESTIONS = [Question("work", f"Exercise {number}", "code") for number in range(4)]


def invented_class(size):
    chance = random.Random(0)
    return [
        Work(f"s{number}", {question: invented_code(chance) for question in QUESTIONS})
        for number in range(size)
    ]


def listed(works, handed_out=()):
    texts = {"code": CourseTexts(list(handed_out)), "prose": CourseTexts()}
    return {tuple(pair.students): pair for pair in rank_pairs("work", works, texts)}


@pytest.mark.parametrize("name", ["04_isolation_forest", "06_leakage"])
def test_among_independent_solutions_only_the_copy_is_listed(name):
    honest = HonestClass(name)
    assert len(honest.works) == 8
    assert not honest.listed(honest.works)
    for disguise in WHOLE:
        for planted, found in honest.plant(disguise):
            assert list(found) == [planted], disguise.__name__


@pytest.mark.parametrize("disguise", [renamed, recommented, reformatted])
def test_names_comments_and_layout_change_no_fragment(disguise):
    source = 'def f(xs, k=1.5):\n    low = xs.min() - k\n    return [x for x in xs if x != "a#"]'
    (copy,) = disguise({QUESTIONS[0]: source}, {}, random.Random(0)).values()
    vocabulary = Vocabulary("code")

    def hashes(text):
        return list(fragments_in([text], vocabulary).hashes)

    assert copy != source and hashes(copy) == hashes(source)
    assert hashes(source.replace("min", "max")) != hashes(source)


@pytest.mark.parametrize("size", [2, 3, 5, 40])
def test_a_copy_is_found_in_a_class_of_any_size(size):
    works = invented_class(size)
    assert not listed(works)
    works[1].answers = works[0].answers
    assert list(listed(works)) == [("s0", "s1")]


def test_a_class_in_which_everyone_shares_with_one_friend_does_not_make_that_usual():
    works = invented_class(12)
    for number in range(0, 12, 2):
        works[number + 1].answers = works[number].answers
    assert set(listed(works)) == {(f"s{n}", f"s{n + 1}") for n in range(0, 12, 2)}


def test_a_ring_does_not_hide_itself():
    works = invented_class(30)
    for work in works[1:5]:
        work.answers = works[0].answers
    found = listed(works)
    assert len(found) == 10 and {student for pair in found for student in pair} == {
        f"s{number}" for number in range(5)
    }


def test_what_was_handed_out_or_is_common_is_no_evidence():
    works = invented_class(30)
    works[1].answers = works[0].answers
    assert not listed(works, handed_out=works[0].answers.values())
    for work in works[:20]:
        work.answers = works[0].answers
    assert not listed(works)


def test_the_same_typed_values_are_no_evidence():
    rows = ", ".join(f'({number * 37}, "column {number}", "drop")' for number in range(200))
    works = invented_class(10)
    for work in works[:2]:
        work.answers[QUESTIONS[0]] = f"log = [{rows}]"
    assert not listed(works)


def test_a_shared_mistake_outweighs_shared_right_code():
    works = invented_class(20)
    for first in 0, 2:
        works[first + 1].answers = works[first].answers
    before = listed(works)
    for work in works[2:4]:
        work.mistakes = dict.fromkeys(QUESTIONS, Mistake("Ties", "returned 3"))
    for number, work in enumerate(works[:2]):
        work.mistakes = dict.fromkeys(QUESTIONS, Mistake("Ties", f"returned {number}"))
    after = listed(works)
    assert after["s2", "s3"].score == pytest.approx(2 * before["s2", "s3"].score)
    assert after["s0", "s1"].score == before["s0", "s1"].score
    assert (after["s2", "s3"].mistakes, after["s0", "s1"].mistakes) == (4, 0)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(st.text("ab.1 \n#'\"(=[é", max_size=30), max_size=6),
    st.sampled_from(["code", "prose"]),
)
def test_short_answers_of_any_kind_list_nobody(texts, kind):
    question = Question("work", "Exercise", kind)
    assert not listed([Work(f"s{n}", {question: text}) for n, text in enumerate(texts * 2)])


def test_one_short_coincidence_in_otherwise_common_work_is_not_listed():
    works = invented_class(60)
    for work in works[1:]:
        work.answers = dict(works[0].answers)
    for work in works[:2]:
        work.answers[QUESTIONS[0]] = invented_code(random.Random(1), lines=3)
    assert not listed(works)
