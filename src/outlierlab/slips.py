"""Slips that can happen in any exercise, each known by the result or the error that it gives."""

import ast
import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from outlierlab.compare import Tolerance, difference

# Words of an error's message, and the slip that they show.
_BY_MESSAGE = {
    r"truth value of an? (Series|DataFrame|array with more)": (
        "A whole column stands where Python needs one True or False, as `and`, `or`, `not`, `if` "
        "and `a < x < b` do. Combine columns with `&`, `|` and `~`, or reduce one with `.any()`."
    ),
    r"'(method|function|builtin_function_or_method)'": (
        "A function or method is used as if it were its result. Call it, with `()` after its name."
    ),
    r"'(?!NoneType)[\w.]+' object is not callable": (
        "Round brackets follow something that is not a function. An attribute such as `.size` "
        "takes none, picking items takes `[]`, and a product needs its `*`."
    ),
    r"'NoneType' object|and 'NoneType'|'NoneType' and": (
        "A value here is None. That is what a call with `inplace=True`, a list's `sort()` and a "
        "function with no `return` give back."
    ),
    r"percentiles should all be in the interval|Quantiles must be in the range": (
        "`quantile` takes fractions, such as 0.25. It is `np.percentile` that takes 25."
    ),
    r"'numpy.ndarray' object has no attribute '(abs|median|quantile|index|i?loc|isna|columns)'": (
        "The value here is a NumPy array, and that attribute belongs to pandas."
    ),
    r"Expected (2D array|a 2-dimensional container)": (
        "scikit-learn wants a table, even of one column: `table[[name]]`, not `table[name]`."
    ),
    r"'(Series|DataFrame)' object has no attribute 'append'": (
        "pandas has no `append`. Join Series or tables with `pd.concat([...])`."
    ),
    r"for \^:|'bitwise_xor'|'r?xor'": "In Python a power is written `**`, not `^`.",
    r"inconsistent numbers of samples|x and y to have same length|rows of X and \d+ of y": (
        "Two things that must match row for row differ in length. Filter both with one mask."
    ),
    r"None of \[.*dtype='int.*are in the \[(columns|index)\]": (
        "These numbers are not labels here. To pick rows by position, use `.iloc[...]`."
    ),
    r"Length of values \(\d+\) does not match length of index": (
        "The values and the index differ in length. Each row of the result needs one value."
    ),
    r"not found in axis": (
        "`drop` did not find that label. It looks among the rows, unless you write `columns=`."
    ),
    r"estimator class instead|missing 1 required positional argument: '(self|X)'": (
        "A class stands where an object of it is needed, or `fit` got no data. Make an estimator "
        "with `()` after the class's name, and pass it the rows."
    ),
    r"instance is not fitted yet": "The estimator is used before its `fit` has been called.",
    r"cannot access local variable": (
        "The variable is read before any line has set it, on the path that this input takes."
    ),
}
# The objects whose attributes are known here, by the names that Python's errors give them.
_OWNERS = {"Series": pd.Series, "DataFrame": pd.DataFrame, "list": list, "numpy": np, "pandas": pd}
_WRONG_INDEX = "The values are right, but their index is not the one that the exercise asks for."
_WRONG_CALL = re.compile(r"unexpected keyword argument|positional argument")


def near_miss(word: str, candidates: Iterable[Any]) -> str:
    """Return the candidate that differs from ``word`` only by a slip of the keys, or ""."""
    by_letters = {
        _letters(other): other for other in candidates if isinstance(other, str) and other != word
    }
    close = get_close_matches(_letters(word), by_letters, n=1, cutoff=0.8)
    return by_letters[close[0]] if close and close[0] else ""


def _letters(word: str) -> str:
    return re.sub(r"[_ -]", "", word.casefold())


def slip_in_error(
    error: BaseException, line: str, arguments: Sequence[Any], variables: Sequence[str]
) -> str:
    """Return a hint on the slip that an error shows, or "".

    Args:
        error: What the student's code raised.
        line: The student's line that raised it, or "" if the call never entered their code.
        arguments: What their function was called with.
        variables: That function's arguments and variables, and what its cell sets on `self`.
    """
    message = str(error)
    if not line and _WRONG_CALL.search(message):
        return "The function does not take the arguments that the exercise gives. Check its `def`."
    if line.startswith("raise ") and not isinstance(error, TypeError | NameError):
        return "Your own `raise` is reached, but this input has a result. See what leads to it."
    if isinstance(error, TypeError | ValueError) and _compares_without_brackets(line):
        return "`|` and `&` bind more tightly than `<` or `>`. Put each comparison in brackets."
    if "truth value" in message and re.search(r"(?<![.\w])(max|min)\(.*,", line):
        return "Python's `max` and `min` compare single values. For columns, use `np.maximum`."
    for words, hint in _BY_MESSAGE.items():
        if re.search(words, message):
            return hint
    if isinstance(error, KeyError):
        return _wrong_label(message, line, arguments, variables)
    if isinstance(error, AttributeError):
        return _wrong_attribute(message, line, variables)
    return _wrong_option(message, variables)


def _wrong_label(
    message: str, line: str, arguments: Sequence[Any], variables: Sequence[str]
) -> str:
    if re.fullmatch(r"-?\d+", message):
        return f"There is no label {message}. To pick from a Series by position, use `.iloc[...]`."
    key = message.strip("'\"").removeprefix("Column not found: ")
    if f"'{key}'" not in line and f'"{key}"' not in line:
        return ""
    if key in variables:
        return f"In quotes, {key!r} is a label. To use the variable `{key}`, leave them out."
    tables = [table for table in arguments if isinstance(table, pd.DataFrame | Mapping)]
    if meant := near_miss(key, [label for table in tables for label in table]):
        return f"There is no {key!r}, but there is {meant!r}. Labels must match exactly."
    return ""


def _wrong_attribute(message: str, line: str, variables: Sequence[str]) -> str:
    found = re.search(r"'([\w.]+)' (?:object )?has no attribute '(\w+)'", message)
    if not found or f".{found[2]}" not in line:
        return ""
    owner, name = found.groups()
    if f"self.{name}" in line:
        stored = [other.removeprefix("self.") for other in variables if other.startswith("self.")]
        if meant := near_miss(name, stored):
            return f"`self.{name}` is not set, but `self.{meant}` is. Names must match exactly."
        return f"`self.{name}` is read before anything has set it."
    if owner == "Axes" and re.fullmatch(r"[xy](label|scale|lim|ticks)", name):
        return f"`{name}` is pyplot's name for it. On an Axes it is `set_{name}`."
    public = dir(_OWNERS[owner]) if owner in _OWNERS else []
    if meant := near_miss(name, [other for other in public if not other.startswith("_")]):
        return f"`{owner}` has no `{name}`. The nearest name that it has is `{meant}`."
    return ""


def _wrong_option(message: str, variables: Sequence[str]) -> str:
    if keyword := re.search(r"unexpected keyword argument '(\w+)'", message):
        nearest = near_miss(keyword[1], variables)
        advice = f"Is it `{nearest}`?" if nearest else "`help(...)` lists those that it has."
        return f"That call has no option `{keyword[1]}`. {advice}"
    value = re.search(r"must be a str among \{(.*)\}.* Got '(.*)' instead", message)
    if value and (meant := near_miss(value[2], re.findall(r"'(\w+)'", value[1]))):
        return f"{value[2]!r} is not one of the choices, but {meant!r} is."
    return ""


def _compares_without_brackets(line: str) -> bool:
    """Whether the line is like `a < b | c > d`, which Python reads as `a < (b | c) > d`."""
    try:
        tree = ast.parse(f"{line} pass" if line.endswith(":") else line)
    except SyntaxError:
        return False  # it is only a part of a statement
    for node in ast.walk(tree):
        for side in [node.left, *node.comparators] if isinstance(node, ast.Compare) else []:
            is_joined = isinstance(side, ast.BinOp) and isinstance(side.op, ast.BitOr | ast.BitAnd)
            if is_joined and f"({ast.get_source_segment(line, side)})" not in line:
                return True
    return False


def slip_in_result(actual: Any, expected: Any, tolerance: Tolerance) -> str:
    """Return a hint on the slip that turns ``expected`` into ``actual``, or ""."""
    if isinstance(expected, pd.DataFrame) and isinstance(actual, pd.DataFrame):
        if not difference(actual.T, expected, tolerance):
            return "The table is on its side: its rows should be its columns."
        if hint := _misspelt("column", list(actual.columns), list(expected.columns)):
            return hint
        unlabelled = actual.reset_index(drop=True), expected.reset_index(drop=True)
        if not difference(*unlabelled, tolerance):
            return _WRONG_INDEX
    if isinstance(expected, Mapping) and isinstance(actual, Mapping | pd.Series):
        if set(actual.keys()) != set(expected):
            return _misspelt("key", list(actual.keys()), list(expected))
        for key in expected:
            if actual[key] is None and isinstance(expected[key], list):
                return f"{key!r} holds None, as `sort()` and `append()` return. It needs a list."
        actual, expected = [actual[key] for key in expected], list(expected.values())
    if isinstance(expected, pd.Series) and not difference(actual, list(expected), tolerance):
        if not isinstance(actual, pd.Series):
            return "The values are right, but the exercise asks for a Series, with its index."
        return _WRONG_INDEX
    if isinstance(expected, list | tuple) and isinstance(actual, list | tuple):
        for ours, theirs in zip(actual, expected, strict=False):
            if isinstance(theirs, Mapping | pd.DataFrame) and difference(ours, theirs, tolerance):
                is_as_long = len(actual) == len(expected)
                return slip_in_result(ours, theirs, tolerance) if is_as_long else ""
    if type(actual).__name__ in ("method", "function", "builtin_function_or_method"):
        return "The result is a function or method itself. Call it, with `()` after its name."
    return _slip_in_numbers(actual, expected, tolerance)


def _misspelt(what: str, written: list[Any], wanted: list[Any]) -> str:
    unwanted = [label for label in written if label not in wanted]
    for label in wanted:
        if label not in written and (found := near_miss(str(label), unwanted)):
            return f"The {what} {found!r} should be spelt {label!r}."
    return ""


def _slip_in_numbers(actual: Any, expected: Any, tolerance: Tolerance) -> str:
    if not isinstance(actual, int | float | list | tuple | np.generic | np.ndarray | pd.Series):
        return ""
    try:
        ours, theirs = np.asarray(actual), np.asarray(expected)
    except ValueError:
        return ""  # they hold sequences of unequal lengths
    if ours.shape != theirs.shape or not {ours.dtype.kind, theirs.dtype.kind} <= set("bif"):
        return ""
    if theirs.dtype == bool:
        if ours.dtype != bool and (ours == theirs).all():
            return "The result holds 1 and 0, where True and False are asked for."
        if ours.dtype == bool and theirs.size >= 4 and (ours != theirs).all():
            return "Every True should be False, and every False should be True."
        return ""

    def equals(variant: Any) -> bool:
        return bool(np.allclose(ours, variant, rtol=1e-9, atol=0, equal_nan=True))

    if not difference(ours.ravel(), theirs.ravel(), tolerance):
        return ""
    if not difference(ours.ravel(), -theirs.ravel(), tolerance):
        return "The result has the right size, but the opposite sign."
    if equals(100 * theirs):
        return "The result is 100 times too large, as a percentage is beside a share."
    if any(equals(theirs.round(decimals)) for decimals in range(2, 6)):
        return "The result has been rounded. Return it as it comes out."
    usable = np.isfinite(theirs) & (theirs != 0)
    if len(set(theirs[usable].flat)) >= 3:
        factor = ours[usable][0] / theirs[usable][0]
        if factor > 0 and equals(factor * theirs):
            return f"Every value is {factor:.4g} times what it should be. Check each factor."
    return ""
