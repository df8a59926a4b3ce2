"""Remember how a notebook stood at a test, for that test's hidden part to go on from.

Hidden parts run after the whole notebook, so that no output that a student will see can hold a
hidden input. The judge and the student's process each keep bookmarks of their own.
"""

import os
import random
import sys
import warnings
from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

_DATA = (list, dict, set, tuple, np.ndarray, np.random.Generator, pd.Series, pd.DataFrame)
RandomState = tuple[Any, Any]


def random_state() -> RandomState:
    """The state of Python's and NumPy's global random numbers."""
    return random.getstate(), np.random.get_state()


def set_random_state(state: RandomState) -> None:
    """Go back to a result of ``random_state``."""
    random.setstate(state[0])
    np.random.set_state(state[1])


class _LibrarySettings:
    """The settings with which a later cell could change what an earlier answer returns."""

    def __init__(self) -> None:
        sklearn = sys.modules.get("sklearn")
        self.sklearn = sklearn.get_config() if sklearn else {}
        self.numpy = np.geterr()
        self.warnings = list(warnings.filters)
        self.random = random_state()
        self.folder = "."
        with suppress(OSError):  # it has been deleted
            self.folder = os.getcwd()

    def restore(self) -> None:
        if self.sklearn:
            sys.modules["sklearn"].set_config(**self.sklearn)
        np.seterr(**self.numpy)
        warnings.resetwarnings()
        warnings.filters.extend(self.warnings)  # type: ignore[attr-defined]
        set_random_state(self.random)
        with suppress(OSError):
            os.chdir(self.folder)


@dataclass
class _Bookmark:
    names: dict[str, Any]
    copies: dict[str, Any]
    settings: _LibrarySettings


class Bookmarks:
    """The bookmarks of one namespace. They are restored in the order in which they were saved."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.namespace = namespace
        self._saved: dict[int, _Bookmark] = {}
        self._last_restored: dict[str, Any] | None = None

    def save(self, cell: int, to_copy: Iterable[str]) -> None:
        """Remember every name. ``to_copy`` are those whose values a later cell may change."""
        copies = {}
        memo: dict[int, Any] = {}
        for name in self.namespace.keys() & to_copy:
            value = self.namespace[name]
            if _is_data(value):
                with suppress(Exception):  # it holds an open file or the like, and stays shared
                    copies[name] = deepcopy(value, memo)
        self._saved[cell] = _Bookmark(dict(self.namespace), copies, _LibrarySettings())

    def restore(self, cell: int) -> None:
        """Put the names back. What earlier hidden parts defined stays, as it would in Jupyter."""
        bookmark = self._saved.pop(cell)
        earlier = self._last_restored or dict(self.namespace)
        for name in earlier.keys() - bookmark.names.keys():
            self.namespace.pop(name, None)
        for name, value in bookmark.names.items():
            if name not in earlier or earlier[name] is not value:
                self.namespace[name] = value
        self.namespace.update(bookmark.copies)
        self._last_restored = bookmark.names | bookmark.copies
        bookmark.settings.restore()


def _is_data(value: Any) -> bool:
    # An array of objects is most often a grid of Axes, and its copy would draw elsewhere.
    if type(value) is np.ndarray and value.dtype == object:
        return False
    return issubclass(type(value), _DATA) or hasattr(type(value), "get_params")
