"""How a standalone assignment differs from the released one, and how grading undoes that.

It has one more cell, which unpacks the library and the data. Its links to lessons lead to
files beside it, and the first comment of each folded cell is a title for Colab.
"""

import re

SETUP_START = "# @title Set-up: run this cell first. It unpacks what this notebook needs."
SETUP_END = "# The set-up ends here."
# The second space tells this title from one that an author wrote, which must stay as it is.
_TITLE = "# @title  "
_RELEASED_LINK = re.compile(r"\]\(\.\./\.\./notebooks/([^/\s()]+)\.ipynb")
_STANDALONE_LINK = re.compile(r"\]\(\./([^/\s()]+)_lesson\.ipynb")


def lesson_file(name: str) -> str:
    """Give a standalone lesson's file name, which tells it from its assignment's."""
    return f"{name}_lesson.ipynb"


def with_standalone_links(source: str) -> str:
    """Point an assignment's links at the standalone lessons."""
    return _RELEASED_LINK.sub(lambda link: f"](./{lesson_file(link[1])}", source)


def with_colab_title(source: str) -> str:
    """Turn a cell's opening comment into the title that Colab shows while the cell is folded."""
    return re.sub(r"^# (?!@title)", _TITLE, source)


def as_released(source: str) -> str:
    """Undo these differences in one cell. What a student typed around the set-up stays."""
    before, start, rest = source.partition(SETUP_START)
    _, end, after = rest.partition(SETUP_END)
    if start and end:
        source = (before + after).strip("\n")
    if source.startswith(_TITLE):
        source = "# " + source.removeprefix(_TITLE)
    return _STANDALONE_LINK.sub(r"](../../notebooks/\1.ipynb", source)
