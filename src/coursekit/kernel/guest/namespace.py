"""The namespace of the instructor's cells, which a student's names cannot disturb."""

import builtins
from collections.abc import Iterable
from copy import deepcopy
from typing import Any

_ABSENT = object()


class Trusted(dict[str, Any]):
    """The instructor's names and the built-ins come first. Answers are always the student's."""

    def __init__(self, student: dict[str, Any], answers: Iterable[str]) -> None:
        self.builtins = dict(vars(builtins))
        super().__init__(__builtins__=self.builtins, __name__="__main__")
        self.student = student
        self.answers = frozenset(answers)
        self.hidden = False
        self.fresh: set[str] = set()

    def __missing__(self, name: str) -> Any:
        if name in self.builtins and name not in self.answers:
            return self.builtins[name]
        return self.student[name]

    def __setitem__(self, name: str, value: Any) -> None:
        # A student has seen what visible cells overwrite, but could not know a hidden test's names.
        theirs = self.student.get(name, _ABSENT)
        if not self.hidden or name in self.answers or theirs is self.get(name, _ABSENT):
            self.student[name] = value
        if name not in self.answers:
            super().__setitem__(name, value)
            self.fresh.add(name)

    def __delitem__(self, name: str) -> None:
        ours = self.pop(name, _ABSENT)
        if ours is _ABSENT or self.student.get(name) is ours:
            del self.student[name]

    def hand_over(self) -> None:
        """Leave the student with copies of the data just made, to change as they like."""
        self.student.update(copies({name: self[name] for name in self.fresh if name in self}))
        self.fresh.clear()


def copies(values: dict[str, Any]) -> dict[str, Any]:
    """Deep copies of the values that are containers, arrays, tables or estimators."""
    copied: dict[str, Any] = {}
    memo: dict[int, Any] = {}
    for name, value in values.items():
        kind = type(value)
        is_table = kind.__module__.startswith(("numpy", "pandas")) and hasattr(kind, "shape")
        # An array of objects is most often a grid of Axes, and its copy would draw elsewhere.
        if is_table and kind.__name__ == "ndarray" and value.dtype == object:
            continue
        if is_table or kind in (list, dict, set, tuple) or hasattr(kind, "get_params"):
            try:
                copied[name] = deepcopy(value, memo)
            except Exception:
                continue  # it holds an open file or the like, and stays shared
    return copied
