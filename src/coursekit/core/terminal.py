"""Progress bars, tables and notes. Students' names and text are printed as text only."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

Item = TypeVar("Item")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def _console() -> Console:
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 200
    return console


def printable(text: str) -> str:
    """The text with a question mark for each character that could control a terminal."""
    return _CONTROL.sub("?", text)


def say(text: str = "", style: str = "") -> None:
    """Print one line, in a style of the rich library such as ``bold``."""
    _console().print(printable(text), style=style, soft_wrap=True)


def show_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print a table. The first column is set left and the others right."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for number, title in enumerate(header):
        table.add_column(title, justify="right" if number else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(printable, row))
    _console().print(table)


def progress(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """Yield the items, and show a progress bar meanwhile if a person is watching."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        yield from bar.track(items, total=total, description=label)
