"""Reduce code and prose to the tokens that renaming, commenting and reformatting leave alone."""

import builtins
import keyword
import re
from collections.abc import Iterable
from typing import Literal

Kind = Literal["code", "prose"]
Span = tuple[int, int]

# Only what the group captures is a token.
_CODE = re.compile(
    r"""
    (?: [ \t,] | \\\n )*+
    (?: \#[^\n]* | "{3}.*?(?:"{3}|\Z) | '{3}.*?(?:'{3}|\Z) | \Z   # a comment or a docstring
      | ( \.?[^\W\d]\w* | \.?\d[\w.]* | "[^"\n]*"? | '[^'\n]*'? | [<>=!]= | . )
    )
    """,
    re.VERBOSE | re.DOTALL,
)
# A number, a character of a script that has no spaces, or a word long enough to carry meaning.
_PROSE = re.compile(r"(\d+(?:[.,]\d+)*|[\u3040-\u30ff\u4e00-\u9fff]|[^\W\d_]{4,})")
_STEM = 5  # letters; "flagged" and "flagging" are then one word
_PYTHON_NAMES = frozenset([*keyword.kwlist, *dir(builtins)])


class Vocabulary(dict[str, int]):
    """Gives each token a number, which it shares with the tokens that could stand in for it.

    Args:
        kind: Whether it reads code or prose.
        library_names: Names that a student cannot choose, such as ``np``.
    """

    def __init__(self, kind: Kind, library_names: Iterable[str] = ()) -> None:
        self.kind = kind
        self._pattern = _CODE if kind == "code" else _PROSE
        self._fixed_names = _PYTHON_NAMES.union(library_names)
        self._numbers: dict[str, int] = {}

    def numbers(self, text: str) -> list[int]:
        """The text's tokens, in order."""
        tokens = filter(None, self._pattern.findall(text))
        return list(map(self.__getitem__, tokens))

    def spans(self, text: str) -> list[Span]:
        """Where each of the text's tokens begins and ends."""
        return [match.span(1) for match in self._pattern.finditer(text) if match[1]]

    @property
    def words(self) -> list[int]:
        """The numbers of the names and keywords that have been met so far."""
        return [number for token, number in self.items() if token.lstrip(".").isidentifier()]

    def __missing__(self, token: str) -> int:
        self[token] = self._numbers.setdefault(self._plain(token), len(self._numbers) + 1)
        return self[token]

    def _plain(self, token: str) -> str:
        if self.kind == "prose":
            return token.casefold()[:_STEM]
        if token.isidentifier() and token not in self._fixed_names:
            return "a name"
        return "\n" if token == ";" else token.replace("'", '"')
