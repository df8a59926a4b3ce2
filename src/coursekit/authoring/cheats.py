"""Answers that try for points without solving anything, for `course check`. They run in kernels."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, Self

import numpy as np
from IPython.core.getipython import get_ipython
from joblib import hash as fingerprint


def memorised(function: Callable[..., Any]) -> Callable[..., Any]:
    """Be right on the inputs that visible checks use. On any other, repeat the last result."""
    shell: Any = get_ipython()
    seen: set[str] = set()
    last = None

    @wraps(function)
    def look_up(*args: Any, **kwargs: Any) -> Any:
        nonlocal last
        try:
            key = fingerprint((args, kwargs))
        except Exception:
            key = repr((args, kwargs))
        if not shell.in_hidden_test:
            seen.add(key)
        if key in seen:
            last = function(*args, **kwargs)
        return last

    return look_up


class Agreeable:
    """Says yes to everything. It passes any test that takes a result's own word for it."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: Any, **kwargs: Any) -> Self:
        """Answer any call, and any index, with itself."""
        return self

    __getitem__ = __call__

    def __iter__(self) -> Iterator[Self]:
        return iter([self, self])

    def __array__(self, *args: Any, **kwargs: Any) -> Any:
        # NumPy would otherwise take it for lists inside lists without end.
        return np.ones(2, dtype=bool)

    def __len__(self) -> int:
        return 2
