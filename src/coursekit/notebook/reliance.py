"""Which statements of a notebook some of its cells rest on, read without running them."""

import ast
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from coursekit.notebook.code import as_python, changed_in_place, names_in, parse

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_ANY_NAME = "*"  # what `from module import *` and `%run` may bind


@dataclass(frozen=True)
class _Statement:
    code: str
    reads: frozenset[str]  # as it runs
    reads_later: frozenset[str]  # whenever the functions that it defines are called
    binds: frozenset[str]
    changes: frozenset[str]  # in place
    imports: frozenset[str] = frozenset()
    is_plain: bool = False  # a definition, an import or an assignment, under no condition


class Reliance:
    """Follows names from the cells that read them back to the statements that gave them values."""

    def __init__(self, sources: Sequence[str], own_modules: Collection[str]) -> None:
        """``sources`` holds each cell's code, or "". ``own_modules`` are the student's own."""
        self._statements = [
            (cell, statement)
            for cell, source in enumerate(sources)
            for statement in _statements_in(source)
        ]
        self._cells = [cell for cell, _ in self._statements]
        libraries = {
            name
            for _, statement in self._statements
            if statement.imports and set(statement.code.split()).isdisjoint(own_modules)
            for name in statement.imports
        }
        self._setters: dict[str, list[int]] = defaultdict(list)
        for number, (_, statement) in enumerate(self._statements):
            # `plt.plot(x)` leaves `plt` as it was for other cells, unlike `plt.rcParams[k] = v`.
            changes = statement.changes if statement.is_plain else statement.changes - libraries
            for name in statement.binds | changes:
                self._setters[name].append(number)

    def behind(
        self, cells: Collection[int], names: Iterable[str], at: int
    ) -> list[tuple[int, str]]:
        """The statements outside ``cells`` that those rest on, in order, each with its cell.

        So are those behind ``names``, as they stand at the cell ``at``.
        """
        end = bisect_left(self._cells, max([at, *cells]) + 1)
        inside = {number for number, cell in enumerate(self._cells) if cell in cells}
        pending = list(inside)
        for name in names:
            pending += self._sources_of(name, bisect_left(self._cells, at))
        found, followed = set[int](), set[str]()
        while pending:
            if (number := pending.pop()) in found:
                continue
            found.add(number)
            statement = self._statements[number][1]
            for name in statement.reads:
                pending += self._sources_of(name, number, found)
            for name in statement.reads_later - followed:
                followed.add(name)
                pending += self._sources_of(name, number) + self._sources_of(name, end)
        return [(self._cells[n], self._statements[n][1].code) for n in sorted(found - inside)]

    def _sources_of(self, name: str, before: int, known: Collection[int] = ()) -> list[int]:
        """The statements that made a name's value, back to the last that surely bound it anew."""
        setters, found = self._setters.get(name, []), []
        for index in reversed(range(bisect_left(setters, before))):
            found.append(number := setters[index])
            statement = self._statements[number][1]
            if statement.is_plain and name in statement.binds:
                return found
            if number in known and name in statement.reads:
                break  # the rest is followed from there
        return found + [number for number in self._setters.get(_ANY_NAME, []) if number < before]


@lru_cache(maxsize=4096)
def _statements_in(source: str) -> tuple[_Statement, ...]:
    python = as_python(source)
    tree = parse(python)
    if tree is None or source.lstrip().startswith("%%"):
        names = names_in(source)
        whole = _Statement(source, names.needed, names.read_by_functions, names.bound, frozenset())
        return (whole,)
    lines = python.split("\n")
    # Statements that share a line stay together.
    groups: list[tuple[int, int, list[ast.stmt]]] = []
    for node in tree.body:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        nodes = [node]
        if groups and groups[-1][1] == first:
            first, _, earlier = groups.pop()
            nodes = [*earlier, node]
        groups.append((first, node.end_lineno or first, nodes))
    return tuple(_statement("\n".join(lines[a - 1 : b]), nodes) for a, b, nodes in groups)


def _statement(code: str, nodes: list[ast.stmt]) -> _Statement:
    names = names_in(code)
    binds = names.bound
    if " import *" in code or "run_line_magic('run'" in code:
        binds |= {_ANY_NAME}
    plain = _DEFINITIONS | ast.Import | ast.ImportFrom | ast.Assign | ast.AnnAssign
    reads = names.needed
    if isinstance(nodes[0], ast.FunctionDef) and len(nodes) == 1:
        changes = frozenset[str]()
    else:
        reads, changes = reads | (_updated(nodes) & binds), changed_in_place(code)
    is_plain = all(isinstance(node, plain) for node in nodes)
    later = names.read_by_functions
    return _Statement(code, reads, later, binds, changes, names.imported, is_plain)


def _updated(nodes: list[ast.stmt]) -> set[str]:
    """The names whose new value is made from the old, as in `x += 1` or `df = df.dropna()`."""
    found = set()
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        if isinstance(node, ast.AugAssign):
            found |= _names_under(node.target)
        elif isinstance(node, ast.Assign):
            found |= _names_under(node.value) & set().union(*map(_names_under, node.targets))
    return found


def _names_under(node: ast.AST) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}
