"""What a comparison finds, as plain data."""

from collections.abc import Iterable
from dataclasses import dataclass

from coursekit.similarity.tokens import Kind, Span

# A score of 1 is the least that is listed. Its scale is explained in docs/similar.md.
STRONG_SCORE = 2
MOST_WITH_MATCHES = 100  # pairs of one assignment whose answers are kept, to be shown


@dataclass
class Match:
    """Two students' answers to one question, and what they share."""

    title: str
    kind: Kind
    texts: list[str]  # one for each student
    passages: list[list[Span]]  # in each text, the rare stretches that the other has too
    mistake: str  # the title of a check that both fail in the same way, or ""


@dataclass
class Pair:
    """Two students whose work has more in common than is usual in their class."""

    assignment: str
    students: list[str]
    score: float
    alike: int  # how many of their answers are more alike than is usual
    mistakes: int  # how many of those go wrong in the same way
    matches: list[Match]  # those answers, the most telling first; kept for the leading pairs only

    @property
    def strength(self) -> str:
        """How strong the evidence is, in a word."""
        return "strong" if self.score >= STRONG_SCORE else "moderate"

    @property
    def summary(self) -> str:
        """The evidence in one line."""
        answers = "1 answer" if self.alike == 1 else f"{self.alike} answers"
        mistakes = f", {self.mistakes} with the same mistake" if self.mistakes else ""
        return f"{self.strength} evidence: {answers} alike{mistakes}"


@dataclass
class Comparison:
    """The outcome for one assignment."""

    assignment: str
    compared: int  # submissions
    left_out: int  # submissions that have no current graded notebook
    pairs: list[Pair]  # the highest score first


def ranked(comparisons: Iterable[Comparison]) -> list[Pair]:
    """The pairs of several assignments in one list, the highest score first."""
    pairs = [pair for comparison in comparisons for pair in comparison.pairs]
    return sorted(pairs, key=lambda pair: -pair.score)
