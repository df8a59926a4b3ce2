"""Find the cause of a failure in the code of the cells that have run. No mark depends on this."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from types import FrameType

from outlierlab.slips import near_miss

Facts = dict[str, str]
_DEFINITION = re.compile(r"^\s*(?:def|class) +(\w+)|^(\w+) *=(?!=)", re.MULTILINE)
_STUB = "raise NotImplementedError"


class History:
    """The cells that have run, but for the tests, as the test cell's frame can see them."""

    def __init__(self, test: FrameType) -> None:
        self._test = test
        self._cells: list[str] = []  # the latest first
        with suppress(NameError, TypeError):  # there is no `In` outside IPython
            sources = reversed(eval("In", test.f_globals))
            self._cells = [cell for cell in map(str, sources) if "with check(" not in cell]

    def why_undefined(self, name: str, is_stub: bool = False) -> Facts:
        """Say why a name that a test needs does not exist, or is still the released stub."""
        for cell in self._cells:
            defined = [function or value for function, value in _DEFINITION.findall(cell)]
            others = [other for other in defined if other not in self._test.f_code.co_names]
            misspelt = "" if name in defined else near_miss(name, others)
            # The stub of an answer that is a value names it in a comment.
            is_asked_for = re.search(rf"^# Set `?{name}\b", cell, re.MULTILINE)
            if name not in defined and not misspelt and not is_asked_for:
                continue
            if error := _syntax_error(cell):
                problem = f"The cell for `{name}` has a syntax error, so it did not run."
                raised = f"{type(error).__name__}: {error.msg}"
                line = "".join(cell.splitlines()[(error.lineno or 1) - 1 :][:1]).strip()
                return {"kind": "syntax", "Raised": raised, "At": line, "Problem": problem}
            if misspelt:
                hint = f"You defined `{misspelt}`, but the checks need the name `{name}`."
                return {"kind": "undefined", "Hint": hint}
            if re.search(rf"^{name} *= *[A-Za-z] *$", cell, re.MULTILINE):
                hint = "Without quotes, a letter is the name of a variable. Put it in quotes."
                return {"kind": "undefined", "Hint": hint}
            if _STUB in cell:
                return _unwritten()
            problem = (
                f"The cell for `{name}` has run, but did not define it. Look for an error under "
                "that cell, and check the name."
            )
            return {"kind": "undefined", "Problem": problem}
        if is_stub:
            return _unwritten()
        problem = f"No cell that has run defines `{name}`. Run the cell above that should."
        return {"kind": "undefined", "Problem": problem}

    def why_unknown(self, name: str, line: str) -> str:
        """Return a hint on a name that the student's ``line`` uses, and that does not exist."""
        outside = [*self._test.f_globals, *self._test.f_builtins]
        variables = self.variables_beside(line)
        if f"self.{name}" in variables:
            return f"`{name}` is not defined here. The stored value is `self.{name}`."
        meant = near_miss(name, variables) or near_miss(name, outside)
        if meant:
            return f"`{name}` is not defined, but `{meant}` is. Names must match exactly."
        return (
            f"`{name}` is not a variable of this function, and no cell has defined or imported it."
        )

    def variables_beside(self, line: str) -> list[str]:
        """Return the variables of the function with ``line``, and its cell's `self.` names."""
        for cell in self._cells:
            for function in _functions(cell) if line and line in cell else []:
                if line in "\n".join(cell.splitlines()[function.lineno - 1 : function.end_lineno]):
                    return _variables(function) + _attributes(cell)
        return []

    def why_no_result(self, name: str) -> str:
        """Return a hint on why the function ``name`` returned None, or "" if it is not in sight."""
        cells = (cell for cell in self._cells if f"def {name}" in cell)
        functions = (found for cell in cells for found in _functions(cell) if found.name == name)
        if (function := next(functions, None)) is None:
            return ""
        nodes = list(_own_nodes(function))
        if not any(isinstance(node, ast.Return) and node.value for node in nodes):
            if any(isinstance(node, ast.Name) and node.id == "print" for node in nodes):
                return f"`{name}` has no `return` with a value, and printing is not returning."
            return f"`{name}` has no `return` with a value. End it with one."
        if ast.unparse(function.body[-1]).startswith("print("):
            return f"`{name}` ends with `print`, and printing is not returning."
        if isinstance(function.body[-1], ast.Return):
            return (
                f"`{name}` reached a `return`, but the value there was None. That is what `print`, "
                "`plt.show()`, a list's `sort()` and a call with `inplace=True` give back."
            )
        return (
            f"`{name}` gives None when it ends without reaching a `return`. See what happens when "
            "its loop runs out, or when no `if` holds."
        )


def _unwritten() -> Facts:
    problem = "Put your answer in place of `raise NotImplementedError()`, and run its cell."
    return {"kind": "unwritten", "Problem": problem}


def _syntax_error(cell: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(cell, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        return error
    return None


def _functions(cell: str) -> list[ast.FunctionDef]:
    if _syntax_error(cell):
        return []
    with warnings.catch_warnings(action="ignore"):
        return [node for node in ast.walk(ast.parse(cell)) if isinstance(node, ast.FunctionDef)]


def _own_nodes(parent: ast.AST) -> Iterator[ast.AST]:
    """Every part of a function, but for the functions that are defined inside it."""
    for node in ast.iter_child_nodes(parent):
        if not isinstance(node, ast.FunctionDef):
            yield node
            yield from _own_nodes(node)


def _attributes(cell: str) -> list[str]:
    """The names such as `self.low_` that a cell's methods set."""
    nodes = (node for function in _functions(cell) for node in ast.walk(function))
    return [
        ast.unparse(node)
        for node in nodes
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
    ]


def _variables(function: ast.FunctionDef) -> list[str]:
    names = []
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            names.append(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
    return names
