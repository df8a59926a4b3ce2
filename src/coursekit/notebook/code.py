"""Which global names a cell binds and needs, read from its code without running it."""

import ast
import builtins
import re
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from typing import Any

FROM_IPYTHON = frozenset({"display", "get_ipython"})  # every notebook has these names
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture)\b.*\n|^%time +", re.MULTILINE)
_LONGEST_WITH_MAGICS = 20_000  # characters; the magics of a longer cell are left as they are
_MAGIC_LINE = re.compile(r"([\w \t,.]*=)?[ \t]*[!%](.*\\\n)*.*\n")
_TOKEN = re.compile(
    r"""
      ('{3}|"{3}) (\\.|[^\\])*? (\1|\Z)         # a long string, closed or not
    | '(\\.|[^'\\\n])*'? | "(\\.|[^"\\\n])*"?   # a short one
    | \#[^\n]* | \\. | [][(){}\n]               # a comment, an escape, a bracket, a line end
    """,
    re.VERBOSE | re.DOTALL,
)
# Neither the warning filters nor, in Python 3.11, the AST builder are safe across threads.
_parser_lock = Lock()


@dataclass(frozen=True)
class Names:
    """The global names of one cell."""

    bound: frozenset[str] = frozenset()  # assigned, defined or imported
    imported: frozenset[str] = frozenset()
    needed: frozenset[str] = frozenset()  # read, but neither bound here nor built in
    read_by_functions: frozenset[str] = frozenset()  # read when its functions are called


@lru_cache(maxsize=4096)
def as_python(source: str) -> str:
    """Return the cell with IPython's magics and shell escapes turned into plain Python."""
    if len(source) > _LONGEST_WITH_MAGICS or parse(source) is not None:
        return source
    from IPython.core.inputtransformer2 import TransformerManager

    ipython: Any = TransformerManager()
    lines = (source.removesuffix("\n") + "\n").splitlines(keepends=True)
    try:
        for transform in ipython.cleanup_transforms + ipython.line_transforms:
            lines = transform(lines)
        # IPython reads all that it is given again for each magic, so it gets one at a time.
        python = []
        for line in _logical_lines("".join(lines)):
            python += ipython.do_token_transforms(line.splitlines(keepends=True))
    except Exception:
        return source
    return "".join(python)


def _logical_lines(source: str) -> Iterator[str]:
    """Split code at each line end that is not inside brackets or a string, nor after a `\\`."""
    start = 0
    while start < len(source):
        end = len(source)
        if magic := _MAGIC_LINE.match(source, start):
            end = magic.end()  # its brackets and quotes need not be closed
        else:
            depth = 0
            for token in _TOKEN.finditer(source, start):
                depth += (token[0] in "([{") - (token[0] in ")]}")
                if token[0] == "\n" and depth <= 0:
                    end = token.end()
                    break
        yield source[start:end]
        start = end


@lru_cache(maxsize=256)
def parse(source: str) -> ast.Module | None:
    """Return the syntax tree of plain Python, or None if it has none. Do not change the tree."""
    try:
        with _parser_lock, warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except _UNPARSABLE:
        return None


def compiles(source: str) -> bool:
    """Say whether code is valid. Unlike parsing, this refuses a `return` outside a function."""
    try:
        with _parser_lock, warnings.catch_warnings(action="ignore"):
            compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except _UNPARSABLE:
        return False
    return True


@lru_cache(maxsize=4096)
def names_in(source: str) -> Names:
    """Return the global names of a cell. A cell with a syntax error has none."""
    code = as_python(_WRAPPING_MAGIC.sub("", source))
    try:
        with _parser_lock, warnings.catch_warnings(action="ignore"):
            top = symtable.symtable(code, "<cell>", "exec")
    except _UNPARSABLE:
        return Names()
    imported = {symbol.get_name() for symbol in top.get_symbols() if symbol.is_imported()}
    bound = imported | {symbol.get_name() for symbol in top.get_symbols() if symbol.is_assigned()}
    needed = _globals_read(top) - bound - vars(builtins).keys()
    inner = frozenset[str]().union(*map(_globals_read, top.get_children()))
    return Names(frozenset(bound), frozenset(imported), frozenset(needed), inner)


def _globals_read(table: symtable.SymbolTable) -> set[str]:
    read = {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
    return read.union(*map(_globals_read, table.get_children()))


@lru_cache(maxsize=4096)
def changed_in_place(source: str) -> frozenset[str]:
    """Return what top-level code may change, as `df` in `df["a"] = 1` or `m` in `m.fit(X)`."""
    return changed_by(getattr(parse(as_python(source)), "body", []))


def changed_by(statements: list[ast.stmt]) -> frozenset[str]:
    """The same as ``changed_in_place``, for statements that are already parsed."""
    changed = set()
    pending: list[ast.AST] = list(statements)
    while pending:
        node = pending.pop()
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda):
            continue
        pending.extend(ast.iter_child_nodes(node))
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            node = node.value.func
        elif not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            continue
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
            if isinstance(node, ast.Name):
                changed.add(node.id)
    return frozenset(changed)


def modules_imported(source: str) -> list[str]:
    """Return the dotted names that a cell imports. Some may turn out not to be modules."""
    modules = []
    for node in ast.walk(parse(as_python(source)) or ast.Pass()):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            # In `from scipy import stats`, the name is a module too.
            modules += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return modules
