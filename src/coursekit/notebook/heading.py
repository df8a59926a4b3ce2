"""The heading of a notebook: the title that people know it by."""

import re
from collections.abc import Iterable

_HEADING = re.compile(r"^(#+) +(.+)", re.MULTILINE)


def heading_of(texts: Iterable[str]) -> str:
    """The first heading of the highest level in these Markdown cells, or "" if there is none."""
    headings = [match for text in texts for match in _HEADING.finditer(text)]
    if not headings:
        return ""
    return min(headings, key=lambda match: len(match[1]))[2].strip()
