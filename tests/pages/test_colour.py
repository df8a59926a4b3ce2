"""Coloured code is the same text, and holds no markup but our own."""

import re
from html import unescape

from hypothesis import given, settings, strategies

from coursekit.pages.colour import coloured

PIECES = ['"', "'", '"""', "\\", "\n", "#", "<b>", "&lt;", "</span>", "if", "f", "1", ".", " ", "é"]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(strategies.lists(strategies.sampled_from(PIECES)).map("".join))
def test_any_text_comes_through_as_text(source):
    bare = re.sub(r'<span class="[a-z]+">([^<]*)</span>', r"\1", coloured(source))
    assert "<" not in bare and unescape(bare) == source


def test_each_kind_of_token_has_its_colour():
    source = 'if x1.min() < len("# \\"no") + 2.5:  # it\'s so\n    r"""a\n"b" """'
    assert re.findall(r'"(\w+)">([^<]*)', coloured(source)) == [
        ("keyword", "if"),
        ("builtin", "len"),
        ("string", '"# \\"no"'),
        ("number", "2.5"),
        ("remark", "# it's so"),
        ("string", 'r"""a\n"b" """'),
    ]
