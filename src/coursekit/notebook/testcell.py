"""A test cell, taken apart: its visible and hidden code, and the checks in each.

Titles and hints are read here, from the instructor's source. Nothing that a kernel says about a
hidden test is shown to a student, since student code can put hidden inputs into any text.
"""

import ast
from dataclasses import dataclass

from coursekit.notebook.code import as_python, parse


@dataclass(frozen=True)
class CheckText:
    """The words that the instructor gave to one check."""

    statement: int  # its place among the cell's top-level statements
    title: str
    about: str = ""
    explain: str = ""
    after: str = ""  # the title of a check in the first test of the exercise
    is_old: bool = False  # written for release 0.1.0, whose `hint=` is today's `about=`


@dataclass(frozen=True)
class TestCell:
    """The code of a test cell, split into what students see and what they do not."""

    visible: str
    hidden: str
    first_hidden: int  # the place of the first hidden statement
    checks: tuple[CheckText, ...]
    hints: frozenset[str]  # every `hint=` literal: those that a failure may choose from


def split_test(full: str, released: str, name: str) -> TestCell:
    """Split a test cell at the first statement that its released form lacks.

    ``full`` is the cell with its hidden tests, and ``released`` is what students get. ``name``
    serves as the title of a cell that has no check and no opening comment. Raises SyntaxError.
    """
    code = as_python(full)
    tree = ast.parse(code)
    public = getattr(parse(as_python(released)), "body", [])
    first_hidden = 0
    for ours, theirs in zip(tree.body, public, strict=False):
        if ast.dump(ours) != ast.dump(theirs):
            break
        first_hidden += 1
    cut = 0
    if first_hidden:
        cut = tree.body[first_hidden - 1].end_lineno or 0
    lines = code.split("\n")

    checks = [text for n, node in enumerate(tree.body) if (text := _check_text(n, node))]
    if not checks:
        opening = released.lstrip().partition("\n")[0]
        title = opening.lstrip("# ") if opening.startswith("#") else name
        checks = [CheckText(first_hidden - 1, title)] if first_hidden else []
        if first_hidden < len(tree.body) or not checks:
            checks.append(CheckText(len(tree.body), f"{title}: further cases" if checks else title))
    return TestCell(
        visible="\n".join(lines[:cut]),
        hidden="\n" * cut + "\n".join(lines[cut:]) if first_hidden < len(tree.body) else "",
        first_hidden=first_hidden,
        checks=tuple(checks),
        hints=frozenset(
            _literal(node.value)
            for node in ast.walk(tree)
            if isinstance(node, ast.keyword) and node.arg == "hint"
        ),
    )


def _check_text(statement: int, node: ast.stmt) -> CheckText | None:
    match node:
        case ast.With(items=[ast.withitem(ast.Call(ast.Name("check"), [title, *_], keywords)), *_]):
            texts = {keyword.arg: _literal(keyword.value) for keyword in keywords}
            return CheckText(
                statement,
                title=_literal(title) or "A check",
                about=texts.get("about") or texts.get("hint", ""),
                explain=texts.get("explain", ""),
                after=texts.get("after", ""),
                is_old="hint" in texts,
            )
    return None


def _literal(node: ast.expr) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
