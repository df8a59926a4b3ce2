"""Rank the pairs of a class. Its own honest majority shows how much likeness is usual."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from coursekit.notebook.code import names_in
from coursekit.similarity.evidence import MOST_WITH_MATCHES, Match, Pair
from coursekit.similarity.fragments import fragments_in
from coursekit.similarity.overlap import Overlap, Weights
from coursekit.similarity.tokens import Kind, Vocabulary
from coursekit.similarity.work import CourseTexts, Question, Work

# Likeness that any two answers may have by chance, however unlike the rest of the class is.
_CHANCE_LIKENESS = {"code": 10, "prose": 3}
_TELLING = 0.3  # a smaller multiple of the usual likeness counts for nothing
_MISTAKE_FACTOR = 2
# Code that is the same throughout, in at least so many answers, counts so many times over again.
_FEWEST_THROUGHOUT, _THROUGHOUT_GAIN = 3, 3
# A pair is listed from this sum over the questions, or from this multiple of the usual sum.
_LEAST_SUM = 4
_TIMES_USUAL = 5
# Fewer students than this cannot show what is usual.
_FEWEST_FOR_USUAL = 5


@dataclass
class _Findings:
    """What the answers to one question show."""

    question: Question
    overlap: Overlap
    weights: Weights
    evidence: sparse.csr_array  # for each pair, its likeness as a multiple of the usual


def rank_pairs(
    assignment: str, works: Sequence[Work], texts: dict[Kind, CourseTexts]
) -> list[Pair]:
    """The pairs that are worth a look, the most alike first.

    Args:
        assignment: Its name.
        works: Each student's answers and mistakes.
        texts: The code and the prose that the instructor wrote.
    """
    findings = _all_findings(works, texts)
    sums = _sums(findings, len(works))
    scores = sums.data / max(_LEAST_SUM, _TIMES_USUAL * _usual(sums, len(works)))
    listed = np.flatnonzero(scores >= 1)
    listed = listed[np.argsort(-scores[listed], kind="stable")]
    if not len(listed):
        return []

    rows, columns = sums.row[listed], sums.col[listed]
    by_question = np.array([found.evidence[rows, columns] for found in findings])
    pairs = []
    for rank, evidence in enumerate(by_question.T):
        one, other = works[rows[rank]], works[columns[rank]]
        telling = [findings[number] for number in np.argsort(-evidence) if evidence[number]]
        mistakes = sum(bool(_shared_mistake(found.question, one, other)) for found in telling)
        shown = telling if rank < MOST_WITH_MATCHES else []
        matches = [_match(found, one, other) for found in shown]
        score = float(scores[listed[rank]])
        students = [one.student, other.student]
        pairs.append(Pair(assignment, students, score, len(telling), mistakes, matches))
    return pairs


def _all_findings(works: Sequence[Work], texts: dict[Kind, CourseTexts]) -> list[_Findings]:
    library_names = {name for source in texts["code"].given for name in names_in(source).imported}
    questions = dict.fromkeys(question for work in works for question in work.answers)
    findings = []
    for kind, known in texts.items():
        vocabulary = Vocabulary(kind, library_names)
        given = fragments_in(known.given, vocabulary).hashes
        modelled = fragments_in(known.models, vocabulary).hashes
        for question in (question for question in questions if question.kind == kind):
            answers = [work.answers.get(question, "") for work in works]
            overlap = Overlap(answers, vocabulary, given, modelled)
            weights = overlap.weigh()
            evidence = _evidence(question, weights, works)
            findings.append(_Findings(question, overlap, weights, evidence))
    return findings


def _evidence(question: Question, weights: Weights, works: Sequence[Work]) -> sparse.csr_array:
    likeness = weights.sameness()
    likeness.data *= weights.shared.data
    # Someone whose answer is blank or wholly common shows nothing about what is usual.
    answered = int(np.count_nonzero(weights.own))
    multiples = likeness.data / (_usual(likeness, answered) + _CHANCE_LIKENESS[question.kind])
    is_telling = multiples >= _TELLING
    rows, columns = likeness.row[is_telling], likeness.col[is_telling]
    multiples = multiples[is_telling]
    for number, (row, column) in enumerate(zip(rows, columns, strict=True)):
        if _shared_mistake(question, works[row], works[column]):
            multiples[number] *= _MISTAKE_FACTOR
    return sparse.csr_array((multiples, (rows, columns)), shape=likeness.shape)


def _sums(findings: list[_Findings], students: int) -> sparse.coo_array:
    """Add up the evidence. Honest pairs coincide here and there, so code alike throughout gains."""
    code = prose = shared_code = answers_alike = sparse.csr_array((students, students))
    own_code = np.zeros(students)
    for found in findings:
        if found.question.kind == "code":
            code = code + found.evidence
            shared_code = shared_code + found.weights.shared
            answers_alike = answers_alike + found.evidence.sign()
            own_code += found.weights.own
        else:
            prose = prose + found.evidence
    throughout = Weights(own_code, shared_code.tocoo()).sameness().power(2)
    throughout = throughout.multiply(answers_alike >= _FEWEST_THROUGHOUT)
    return (prose + code + _THROUGHOUT_GAIN * code.multiply(throughout)).tocoo()


def _usual(values: sparse.coo_array, students: int) -> float:
    """The value that the middle one of ``students`` has with their second closest classmate.

    With the closest, a class in which most had copied from one friend would call that usual.
    """
    if students < _FEWEST_FOR_USUAL:
        return 0
    both_ways = (values + values.T).tocsr()
    has_any = np.flatnonzero(np.diff(both_ways.indptr))
    for student in has_any:
        theirs = both_ways.data[both_ways.indptr[student] : both_ways.indptr[student + 1]]
        theirs[theirs.argmax()] = 0
    second_closest = both_ways.max(axis=1).toarray().ravel()
    return float(np.median(np.sort(second_closest)[-students:]))


def _shared_mistake(question: Question, one: Work, other: Work) -> str:
    mistake = one.mistakes.get(question)
    return mistake.check if mistake and mistake == other.mistakes.get(question) else ""


def _match(found: _Findings, one: Work, other: Work) -> Match:
    question, overlap = found.question, found.overlap
    left, right = one.answers[question], other.answers[question]
    passages = [overlap.shared_passages(left, right), overlap.shared_passages(right, left)]
    mistake = _shared_mistake(question, one, other)
    return Match(question.title, question.kind, [left, right], passages, mistake)
