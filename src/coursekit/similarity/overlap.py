"""Measure what the answers to one question share that is rare in the class.

All pairs are measured in one product of sparse matrices, since 2,000 students make two million.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from coursekit.similarity.fragments import Numbers, fragments_in
from coursekit.similarity.tokens import Span, Vocabulary

# A fragment is the class's common way to put something if over half of the class has it, or more
# students than the upper of these. It never is if no more than the lower have it.
_FEW_HOLDERS, _MANY_HOLDERS = 3, 25
# What the instructor hit upon, two students may hit upon too.
_MODELLED_WEIGHT = 0.3


class Weights(NamedTuple):
    """How much that is rare each student has, and how much of it each pair shares."""

    own: NDArray[np.float64]
    shared: sparse.coo_array  # each pair stands once, with the earlier student as its row

    def sameness(self) -> sparse.coo_array:
        """For each pair, the product of the two shares: 1 if neither has anything of their own."""
        shared = self.shared
        products = shared.data**2 / (self.own[shared.row] * self.own[shared.col])
        return sparse.coo_array((products, shared.coords), shape=shared.shape)


class Overlap:
    """The rare fragments in a class's answers to one question.

    Args:
        answers: Each student's text, which is empty if they gave none.
        vocabulary: How to read the texts.
        given: The fragments of all that was handed out, which count for nothing.
        modelled: The fragments of the model answers, which count for less.
    """

    def __init__(
        self, answers: Sequence[str], vocabulary: Vocabulary, given: Numbers, modelled: Numbers
    ) -> None:
        self._vocabulary = vocabulary
        fragments = fragments_in(answers, vocabulary)
        self._hashes, columns = np.unique(fragments.hashes, return_inverse=True)
        entries = np.ones(len(columns), dtype=bool), (fragments.texts, columns)
        self._held = sparse.csr_array(entries, shape=(len(answers), len(self._hashes)))
        self._holders = np.bincount(self._held.indices, minlength=len(self._hashes))

        # A fragment weighs 1 if only a pair has it, and less with each further holder.
        size = max(sum(map(bool, answers)), 2 * _FEW_HOLDERS)
        self._weights = np.log(size / np.maximum(self._holders, 2)) / np.log(size / 2)
        self._weights[self._holders > min(size / 2, _MANY_HOLDERS)] = 0
        self._weights[np.isin(self._hashes, modelled)] *= _MODELLED_WEIGHT
        self._weights[np.isin(self._hashes, given)] = 0

    def weigh(self) -> Weights:
        """Add up the rare fragments of each answer, and those that each pair shares."""
        can_be_shared = (self._weights > 0) & (self._holders > 1)
        held = self._held[:, can_be_shared]
        weighted = held.multiply(self._weights[can_be_shared]).tocsr()
        return Weights(self._held @ self._weights, sparse.triu(weighted @ held.T, k=1))

    def shared_passages(self, text: str, other: str) -> list[Span]:
        """The stretches of one answer that are made of rare fragments which another has too."""
        mine = fragments_in([text], self._vocabulary)
        theirs = fragments_in([other], self._vocabulary)
        is_rare = self._weights[np.searchsorted(self._hashes, mine.hashes)] > 0
        is_shown = is_rare & np.isin(mine.hashes, theirs.hashes)
        spans = self._vocabulary.spans(text)
        passages: list[Span] = []
        for first, last in zip(mine.firsts[is_shown], mine.lasts[is_shown], strict=True):
            start, end = spans[first][0], spans[last][1]
            if passages and start <= passages[-1][1]:
                start = passages.pop()[0]
            passages.append((start, end))
        return passages
