"""Show the judge what a call did to its arguments, which crossed the bridge as copies.

Both ends list the changeable parts of the arguments in the same order. The student's end reports
those that differ after the call, and the judge's end makes the same change to its originals.
"""

import operator
from typing import Any

import numpy as np
import pandas as pd

_DATA = (list, dict, set, np.ndarray, pd.Series, pd.DataFrame)
_ATOMS = (type(None), bool, int, float, str)


def changeable_parts(arguments: Any, opaque: set[int]) -> list[Any]:
    """The containers, tables and estimators in ``arguments``. ``opaque`` has ids to pass over."""
    parts, seen, pending = [], set(opaque), [arguments]
    while pending:
        value = pending.pop()
        kind = type(value)
        if kind in _ATOMS or id(value) in seen:
            continue
        if kind is not tuple:  # a pickle may make one tuple of two, or two of one
            seen.add(id(value))
        if issubclass(kind, _DATA) or hasattr(kind, "get_params"):
            parts.append(value)
        if kind in (list, tuple, dict):
            pending.extend(value.values() if kind is dict else value)
    return parts


def contents(part: Any) -> Any:
    """A copy of what ``part`` holds now."""
    return part.copy() if isinstance(part, _DATA) else dict(vars(part))


def differs(before: Any, after: Any) -> bool:
    """Whether two results of ``contents`` differ."""
    if isinstance(before, pd.Series | pd.DataFrame):
        same_names = all(a.names == b.names for a, b in zip(before.axes, after.axes, strict=True))
        return not (same_names and before.equals(after))
    if isinstance(before, np.ndarray):
        return bool(before.shape != after.shape or before.tobytes() != after.tobytes())
    if isinstance(before, set):
        return bool(before != after)
    if isinstance(before, dict):
        before, after = [*before, *before.values()], [*after, *after.values()]
    return len(before) != len(after) or not all(map(operator.is_, before, after))


def apply_change(part: Any, new: Any) -> None:
    """In the judge: make ``part`` hold what the student's copy of it now does."""
    kind = next((kind for kind in _DATA if isinstance(part, kind)), None)
    if not issubclass(type(new), kind or dict):
        raise TypeError
    if kind is None:
        # What an estimator has learnt ends in an underscore. Its methods are not for changing.
        learnt = {name: new[name] for name in new if name.endswith("_") and name[0] != "_"}
        settings = {name: new[name] for name in vars(part) if type(new.get(name, ())) in _ATOMS}
        vars(part).update(settings | learnt)
    elif kind is np.ndarray:
        part[...] = new.reshape(part.shape)
    elif kind in (dict, set):
        part.clear()
        part.update(new)
    else:
        part.__init__(new)  # this refills a list or a table
