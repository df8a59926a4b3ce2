"""Which statements of a notebook some of its cells rest on, read without running them."""

import ast
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from coursekit.notebook.code import as_python, changed_by, modules_imported, names_in, parse

Names = frozenset[str]
_PLAIN = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Assign
_ANY_NAME = "*"  # what `from module import *` and `%run` may bind
# A file that code names is followed as if it were a variable.
_FILE_NAME = re.compile(r"""(?<![\w-])[\w-]+\.\w{1,7}(?=["'])""")
_WRITES = re.compile(
    r"""\.(save\w*|dump|write\w*|to_(csv|json|parquet|pickle|excel))\(|open\(.{0,200}["'][wa]b?["']"""
)
_WRITEFILE = re.compile(r"\s*%%writefile\b.*?([\w.-]+)[ \t]*\n")


@dataclass(frozen=True)
class _Statement:
    code: str
    reads: Names  # as it runs
    binds: Names
    changes: Names  # in place
    is_plain: bool = False  # a definition, an import or an assignment, under no condition
    imports: Names = frozenset()
    # What the function that it defines does when it is called.
    reads_later: Names = frozenset()
    changes_later: Names = frozenset()
    changes_arguments: bool = False


class Reliance:
    """Follows names from the cells that read them back to the statements that gave them values."""

    def __init__(self, sources: Sequence[str], own_modules: Collection[str]) -> None:
        """``sources`` holds each cell's code, or "". ``own_modules`` are the student's own."""
        found = [(n, each) for n, source in enumerate(sources) for each in _statements_in(source)]
        self._cells = [cell for cell, _ in found]
        self._statements = [statement for _, statement in found]
        self._setters: dict[str, list[int]] = defaultdict(list)
        libraries: set[str] = set()
        functions: dict[str, _Statement] = {}
        for number, statement in enumerate(self._statements):
            if statement.imports and set(statement.code.split()).isdisjoint(own_modules):
                libraries |= statement.imports
            changes = set(statement.changes)
            for name in (statement.reads & functions.keys()) - statement.reads_later:
                changes |= functions[name].changes_later
                changes |= statement.reads - {name} if functions[name].changes_arguments else set()
            # `plt.plot(x)` leaves `plt` as it was for other cells, unlike `plt.rcParams[k] = v`.
            changes -= libraries - statement.changes if statement.is_plain else libraries
            for name in statement.binds | changes:
                self._setters[name].append(number)
            if statement.changes_later or statement.changes_arguments:
                functions |= dict.fromkeys(statement.binds, statement)

    def behind(
        self, cells: Collection[int], names: Iterable[str], at: int
    ) -> list[tuple[int, str]]:
        """The statements outside ``cells`` that those rest on, in order, each with its cell.

        So are those behind ``names``, as they stand at the cell ``at``.
        """
        found: set[int] = set()
        walked: set[tuple[str, int]] = set()
        inside = [number for n in cells for number in range(self._start(n), self._start(n + 1))]
        pending = list(inside)

        def follow(name: str, before: int) -> None:
            """Take the statements that made a value, back to the last that surely bound it anew."""
            setters = self._setters.get(name, [])
            for index in reversed(range(bisect_left(setters, before))):
                if (name, index) in walked:
                    return
                walked.add((name, index))
                pending.append(setters[index])
                statement = self._statements[setters[index]]
                if statement.is_plain and name in statement.binds and name != _ANY_NAME:
                    return
            if name != _ANY_NAME:
                follow(_ANY_NAME, before)

        for name in names:
            follow(name, self._start(at))
        end = self._start(max([at, *cells]) + 1)
        taken_from: dict[str, int] = {}
        while pending:
            if (number := pending.pop()) not in found:
                found.add(number)
                for name in self._statements[number].reads:
                    follow(name, number)
                for name in self._statements[number].reads_later:
                    # The function may be called at any time, so each later value counts too.
                    follow(name, number)
                    for key in name, _ANY_NAME:
                        setters, taken = self._setters.get(key, []), taken_from.get(key, end)
                        pending += setters[
                            bisect_left(setters, number) : bisect_left(setters, taken)
                        ]
                        taken_from[key] = min(taken, number)
        return [(self._cells[n], self._statements[n].code) for n in sorted(found - set(inside))]

    def _start(self, cell: int) -> int:
        return bisect_left(self._cells, cell)


@lru_cache(maxsize=4096)
def _statements_in(source: str) -> tuple[_Statement, ...]:
    if written := _WRITEFILE.match(source):
        return (_Statement(source, frozenset(), frozenset(), frozenset([written[1]])),)
    if source.lstrip().startswith("%%"):
        body = source.lstrip().partition("\n")[2]
        nodes = getattr(parse(as_python(body)), "body", [])
        return (replace(_statement(body, nodes), code=source),)
    python = as_python(source)
    lines = re.split(r"\r\n?|\n", python)
    # Statements that share a line stay together.
    groups: list[tuple[int, int, list[ast.stmt]]] = []
    for node in getattr(parse(python), "body", []):
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        nodes = [node]
        if groups and groups[-1][1] == first:
            first, _, nodes = groups.pop()
            nodes.append(node)
        groups.append((first, node.end_lineno or first, nodes))
    return tuple(_statement("\n".join(lines[a - 1 : b]), nodes) for a, b, nodes in groups)


def _statement(code: str, nodes: list[ast.stmt]) -> _Statement:
    names = names_in(code)
    files = frozenset(_FILE_NAME.findall(code))
    modules = {f"{module}.py" for module in modules_imported(code)} if "import" in code else set()
    binds = names.bound
    if " import *" in code or "run_line_magic('run'" in code:
        binds |= {_ANY_NAME}
    statement = _Statement(
        code,
        reads=names.needed | files | modules,
        binds=binds,
        changes=frozenset(),
        is_plain=all(isinstance(node, _PLAIN) for node in nodes),
        imports=names.imported,
        reads_later=names.read_by_functions,
    )
    written = files if _WRITES.search(code) else frozenset()
    match nodes:
        case [ast.FunctionDef() as function]:
            inner = list(ast.walk(function))
            changed = changed_by(function.body)
            declared = {
                name for node in inner if isinstance(node, ast.Global) for name in node.names
            }
            return replace(
                statement,
                changes_later=(changed & names.read_by_functions) | declared | written,
                changes_arguments=any(isinstance(n, ast.arg) and n.arg in changed for n in inner),
            )
    updated = _updated(nodes) & binds
    return replace(statement, reads=statement.reads | updated, changes=changed_by(nodes) | written)


def _updated(nodes: list[ast.stmt]) -> set[str]:
    """The names that statements read before they bind them, as in `df = df.dropna()`."""
    read, fresh = set(), set()
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            read.add(node.id)
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            read.add(node.target.id)
        elif isinstance(node, ast.For | ast.comprehension):
            fresh |= {inner.id for inner in ast.walk(node.target) if isinstance(inner, ast.Name)}
    return read - fresh
