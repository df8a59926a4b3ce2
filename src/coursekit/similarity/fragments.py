"""Cut texts into fragments: short runs of tokens. A whole class's answers are cut as one array."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coursekit.similarity.tokens import Vocabulary

_TOKENS_IN_FRAGMENT = {"code": 4, "prose": 2}
_HASH_FACTOR = 1_000_003  # the products wrap around, as in any hash

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool]


class Fragments(NamedTuple):
    """Fragments in the order of their texts. Each array has one entry for each."""

    hashes: Numbers
    texts: Numbers  # the number of the text that it is in
    firsts: Numbers  # the place of its first token, among those of all the texts
    lasts: Numbers


def fragments_in(texts: Sequence[str], vocabulary: Vocabulary) -> Fragments:
    """Every fragment of the texts that could be evidence."""
    by_text = [vocabulary.numbers(text) for text in texts]
    tokens = np.fromiter(chain.from_iterable(by_text), dtype=np.int64)
    owners = np.repeat(np.arange(len(texts)), [len(each) for each in by_text])
    places = np.arange(len(tokens))
    runs = owners  # no fragment reaches from one run into the next
    is_word = np.ones(len(tokens), dtype=bool)
    if vocabulary.kind == "code":
        # Statements are cut apart, so that their order does not count.
        runs = owners + _statements_before(tokens, owners, vocabulary)
        is_word = _among(tokens, vocabulary.words)
        # Formatters add and remove round brackets.
        places = places[~_among(tokens, map(vocabulary.__getitem__, "()\n"))]

    length = _TOKENS_IN_FRAGMENT[vocabulary.kind]
    count = max(len(places) - length + 1, 0)
    hashes = np.zeros(count, dtype=np.int64)
    # The right values are the same for everyone, so a fragment of plain data is no evidence.
    has_word = np.zeros(count, dtype=bool)
    for offset in range(length):
        hashes = hashes * _HASH_FACTOR + tokens[places[offset : offset + count]]
        has_word |= is_word[places[offset : offset + count]]
    firsts, lasts = places[:count], places[length - 1 :]
    kept = has_word & (runs[firsts] == runs[lasts])
    return Fragments(hashes[kept], owners[firsts[kept]], firsts[kept], lasts[kept])


def _statements_before(tokens: Numbers, owners: Numbers, vocabulary: Vocabulary) -> Numbers:
    """For each token, how many line ends came before it that were outside any brackets."""
    opens = _among(tokens, map(vocabulary.__getitem__, "([{"))
    closes = _among(tokens, map(vocabulary.__getitem__, ")]}"))
    changes = opens.astype(np.int64) - closes
    depths = np.cumsum(changes) - changes
    # One student's unclosed bracket must not reach into the next student's answer.
    depths -= depths[np.searchsorted(owners, owners)]
    return np.cumsum((tokens == vocabulary["\n"]) & (depths <= 0))


def _among(tokens: Numbers, wanted: Iterable[int]) -> Flags:
    return np.isin(tokens, np.fromiter(wanted, dtype=np.int64), kind="table")
