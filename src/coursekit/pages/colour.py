"""Colour Python code. Pygments took two thirds of the time of a feedback page, for five colours."""

import builtins
import keyword
import re
from html import escape

# A string that is never closed runs to the end, so no text is searched twice.
_TOKEN = re.compile(
    r"""
    (?P<remark> \#.* )
    | (?P<string> [bfru]{0,2} (?:
        (?P<triple> \"{3} | '{3} ) (?: \\. | (?!(?P=triple)) [\s\S] )*+ (?P=triple)?
        | (?P<quote> ["'] ) (?: \\. | (?!(?P=quote)) . )*+ (?P=quote)?
    ) )
    | (?P<number> \d [\w.]* )
    | (?P<word> \.? [^\W\d] \w* )
    | [<>&]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_KINDS = dict.fromkeys(dir(builtins), "builtin") | dict.fromkeys(keyword.kwlist, "keyword")


def coloured(source: str) -> str:
    """Any text as HTML, with Python's comments, strings, numbers and own words in spans."""
    return _TOKEN.sub(_span, source)


def _span(token: re.Match[str]) -> str:
    text, kind = token[0], token.lastgroup
    if kind == "word":
        return f'<span class="{_KINDS[text]}">{text}</span>' if text in _KINDS else text
    text = escape(text, quote=False)
    return f'<span class="{kind}">{text}</span>' if kind else text
