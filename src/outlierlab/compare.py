"""Compare a result with an expected value, leniently on form and strictly on meaning."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from math import isclose
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

_SEQUENCES = (list, tuple, range, np.ndarray, pd.Series, pd.Index, pd.api.extensions.ExtensionArray)
_BOOLEANS = (bool, np.bool_)


@dataclass(frozen=True)
class Tolerance:
    """How far a number may be from the expected one. It must keep to any one limit that is given.

    ``rtol`` is a share of the larger of the two numbers, ``atol`` is a distance, and ``tolerance``
    sets both.
    """

    rtol: float | None = None
    atol: float | None = None
    tolerance: float | None = None

    def allows(self, actual: Any, expected: Any) -> bool:
        """Whether two numbers are close enough."""
        if (self.rtol, self.atol, self.tolerance) == (None, None, None):
            # Six decimals will do, unless they say little about so small a number. The last term
            # is for a computed value that would be 0 but for rounding.
            distance = min(1e-6, 0.01 * abs(expected) + 1e-12) if expected else 1e-6
            return isclose(actual, expected, rel_tol=1e-6, abs_tol=distance)
        share, distance = (
            (self.tolerance or 0) if limit is None else limit for limit in (self.rtol, self.atol)
        )
        return isclose(actual, expected, rel_tol=share, abs_tol=distance)


USUAL = Tolerance()


def difference(actual: Any, expected: Any, tolerance: Tolerance = USUAL) -> str | None:
    """Say how ``actual`` differs from ``expected``, or return None if it does not.

    The expected value sets the standard. A Series or DataFrame asks for that type and its labels;
    a list, tuple or array accepts any sequence; True and False accept only Booleans.
    """
    if isinstance(expected, pd.Series | pd.DataFrame):
        return _labelled_difference(actual, expected, tolerance)
    if isinstance(expected, Mapping):
        if not isinstance(actual, Mapping | pd.Series):
            return _wrong_type(actual, "a dict")
        if set(actual.keys()) != set(expected):
            return f"the keys differ: {_label_difference(actual.keys(), expected)}"
        return _first(
            (f"at {k!r}", difference(actual[k], v, tolerance)) for k, v in expected.items()
        )
    if isinstance(expected, set | frozenset):
        if not isinstance(actual, (set, frozenset, *_SEQUENCES)):
            return _wrong_type(actual, "a set")
        return None if set(actual) == expected else "the members differ"
    if isinstance(expected, _SEQUENCES):
        return _sequence_difference(actual, expected, tolerance)
    return _scalar_difference(actual, expected, tolerance)


def _labelled_difference(actual: Any, expected: Any, tolerance: Tolerance) -> str | None:
    kind = pd.Series if isinstance(expected, pd.Series) else pd.DataFrame
    if not isinstance(actual, kind):
        return _wrong_type(actual, f"a {kind.__name__}")
    if kind is pd.DataFrame and list(actual.columns) != list(expected.columns):
        return f"the columns differ: {_label_difference(actual.columns, expected.columns)}"
    if len(actual) != len(expected):
        return f"it has {len(actual)} rows, not {len(expected)}"
    if not actual.index.equals(expected.index) and list(actual.index) != list(expected.index):
        return f"the index differs: {_label_difference(actual.index, expected.index)}"
    if kind is pd.Series:
        return _sequence_difference(actual, expected, tolerance)
    return _first(
        (f"in column {name!r}", _sequence_difference(ours, theirs, tolerance))
        for (name, theirs), (_, ours) in zip(expected.items(), actual.items(), strict=True)
    )


def _label_difference(actual: Iterable[Any], expected: Iterable[Any]) -> str:
    ours, theirs = list(actual), list(expected)
    ours_once, theirs_once = set(ours), set(theirs)
    findings = []
    if missing := [label for label in theirs if label not in ours_once]:
        findings.append(f"it lacks {_items(missing, 5)}")
    if extra := [label for label in ours if label not in theirs_once]:
        findings.append(f"it should not have {_items(extra, 5)}")
    if not findings and len(ours) != len(theirs):
        return "a label is repeated"
    if not findings and ours == list(range(len(ours))):
        return "it runs 0, 1, 2, as after a sort or a reset, but should be in another order"
    return ", and ".join(findings) or "the labels are right, but in another order"


def _sequence_difference(actual: Any, expected: Any, tolerance: Tolerance) -> str | None:
    if isinstance(actual, pd.DataFrame):
        actual = actual.to_numpy()
    if not isinstance(actual, _SEQUENCES) or getattr(actual, "ndim", 1) == 0:
        return _wrong_type(actual, "a sequence")
    if len(actual) != len(expected):
        return f"it has {len(actual)} items, not {len(expected)}"
    if _identical_arrays(actual, expected):
        return None
    labels = expected.index if isinstance(expected, pd.Series) else range(len(expected))
    return _first(
        (f"at index {label}", found)
        for label, ours, theirs in zip(labels, actual, expected, strict=True)
        if (found := difference(ours, theirs, tolerance))
    )


def _identical_arrays(actual: Any, expected: Any) -> bool:
    """Whether two arrays match, found without visiting each item in Python."""
    if not (hasattr(actual, "dtype") and hasattr(expected, "dtype")):
        return False
    ours, theirs = np.asarray(actual), np.asarray(expected)
    if ours.shape != theirs.shape or ours.dtype.kind != theirs.dtype.kind:
        return False
    if ours.dtype.kind == "f":
        return bool(np.isclose(ours, theirs, rtol=1e-12, atol=0, equal_nan=True).all())
    return ours.dtype.kind in "biuM" and bool((ours == theirs).all())


def _scalar_difference(actual: Any, expected: Any, tolerance: Tolerance) -> str | None:
    if isinstance(actual, np.ndarray) and actual.ndim == 0:
        actual = actual.item()
    if isinstance(actual, (pd.DataFrame, Mapping, set, *_SEQUENCES)):
        return _wrong_type(actual, "a single value")
    if pd.isna(expected) or pd.isna(actual):
        same = pd.isna(expected) and pd.isna(actual)
    elif isinstance(expected, _BOOLEANS):
        same = isinstance(actual, _BOOLEANS) and actual == expected
    elif isinstance(expected, Real):
        same = isinstance(actual, (Real, Decimal, *_BOOLEANS)) and tolerance.allows(
            actual, expected
        )
    else:
        same = isinstance(actual, str) == isinstance(expected, str) and expected == actual
    return None if same else f"{show(actual)} should be {show(expected)}"


def data_in(value: Any) -> Any:
    """Return the data in ``value``, with None in place of any other object.

    An object such as an estimator never equals its own copy, so it cannot be compared.
    """
    if isinstance(value, dict):
        return {key: data_in(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [data_in(item) for item in value]
    is_data = isinstance(value, set) or hasattr(value, "__array__") or pd.api.types.is_scalar(value)
    return value if is_data else None


def _first(findings: Iterable[tuple[str, str | None]]) -> str | None:
    """Return the first difference that was found, with its place."""
    for place, found in findings:
        if found:
            return f"{place}, {found}"
    return None


def _wrong_type(actual: Any, wanted: str) -> str:
    return f"it is of type {type(actual).__name__}, not {wanted}"


def show(value: Any) -> str:
    """Return a short, readable form of a value, for a message."""
    if isinstance(value, pd.DataFrame):
        return "DataFrame\n" + str(value.to_string(max_rows=12, max_cols=8))
    if isinstance(value, pd.Series):
        plain = value.index.equals(pd.RangeIndex(len(value)))
        return f"Series({_items(value)}" + (")" if plain else f", index={_items(value.index)})")
    if isinstance(value, np.ndarray) and value.ndim:
        return f"array({_items(value)})"
    if isinstance(value, list):
        return _items(value)
    if isinstance(value, tuple):
        return f"({_items(value)[1:-1]})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{show(key)}: {show(item)}" for key, item in value.items()) + "}"
    if isinstance(value, float | np.floating):
        return repr(float(f"{value:.7g}"))
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    text = repr(value.item() if isinstance(value, np.generic) else value)
    return text if len(text) <= 200 else text[:200] + "..."


def _items(values: Any, most: int = 14) -> str:
    shown = [show(value) for value in list(values)[:most]]
    rest = [f"... {len(values)} in all"] if len(values) > most else []
    return f"[{', '.join(shown + rest)}]"
