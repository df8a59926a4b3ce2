"""Stand-in estimators that write down the rows they are given, so that a leak can be watched.

A spy recognises a row by the number in its first column, and computes with the last column.
"""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, OutlierMixin, RegressorMixin

Floats = NDArray[np.float64]


class Log:
    """The tables that reached a spy or any of its clones, call by call."""

    # The grader keeps a log where the tests run, and lets the spies call only this method.
    methods_called_back = ("record",)

    def __init__(self) -> None:
        self.fit_tables: list[Floats] = []
        self.predict_tables: list[Floats] = []

    def record(self, table: Floats, *, fitting: bool) -> None:
        """Write down the table of one call."""
        (self.fit_tables if fitting else self.predict_tables).append(table)

    @property
    def fitted(self) -> list[list[int]]:
        """The sorted row numbers of each call that learned something."""
        return [row_numbers(table) for table in self.fit_tables]

    @property
    def predicted(self) -> list[list[int]]:
        """The sorted row numbers of each call that predicted."""
        return [row_numbers(table) for table in self.predict_tables]

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        # `clone` deep-copies an estimator's parameters, and clones must share the log.
        return self

    def __repr__(self) -> str:
        return "Log()"


class SpyDetector(OutlierMixin, BaseEstimator):
    """Flags rows whose last column is more than ``limit`` from its mean in training."""

    def __init__(self, log: Log, limit: float = 10) -> None:
        self.log = log
        self.limit = limit

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Log the rows, and learn the mean."""
        self.centre_ = _record(X, self.log, fitting=True)[:, -1].mean()
        self.offset_ = -self.limit
        return self

    def score_samples(self, X: ArrayLike) -> Floats:
        """Log the rows, and score them: the lower, the further from the mean."""
        distance: Floats = np.abs(_record(X, self.log, fitting=False)[:, -1] - self.centre_)
        return -distance

    def decision_function(self, X: ArrayLike) -> Floats:
        """Score the rows so that an outlier is below zero."""
        return self.score_samples(X) - self.offset_

    def predict(self, X: ArrayLike) -> NDArray[np.int_]:
        """Give -1 for an outlier, and 1 for any other row."""
        return np.where(self.decision_function(X) < 0, -1, 1)


class SpyRegressor(RegressorMixin, BaseEstimator):
    """Predicts the last column plus a constant that it learns."""

    def __init__(self, log: Log) -> None:
        self.log = log

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Log the rows, and learn the constant."""
        table, target = _record(X, self.log, fitting=True), np.asarray(y, dtype=float)
        if len(table) != len(target):
            raise ValueError(f"fit was given {len(table)} rows of X and {len(target)} of y")
        self.intercept_ = float((target - table[:, -1]).mean())
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """Log the rows, and predict."""
        return _record(X, self.log, fitting=False)[:, -1] + self.intercept_


class SpyRule:
    """A cleaning rule: True for the rows whose target is within ``limit`` of its mean."""

    def __init__(self, log: Log, limit: float = 10) -> None:
        self.log = log
        self.limit = limit

    def __call__(self, X: ArrayLike, y: ArrayLike) -> NDArray[np.bool_]:
        """Log the rows, and say which to keep."""
        _record(X, self.log, fitting=True)
        target = np.asarray(y, dtype=float)
        keep: NDArray[np.bool_] = np.abs(target - target.mean()) <= self.limit
        return keep

    def __repr__(self) -> str:
        return f"SpyRule(limit={self.limit})"


def numbered_rows(count: int, *, outliers: list[int], seed: int = 0) -> tuple[Any, Any]:
    """Simulate a DataFrame ``X`` and a Series ``y`` for spies to watch.

    Rows are numbered from 0 in the column ``row``, under an index that is out of order.
    The column ``x`` and the target lie near 0, but near 30 in the rows named as outliers.
    """
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, count).round(2)
    x[outliers] += 30
    X = pd.DataFrame({"row": np.arange(count), "x": x}, index=rng.permutation(count))
    return X, (X["x"] + rng.uniform(-1, 1, count)).round(2).rename("y")


def row_numbers(X: ArrayLike) -> list[int]:
    """The numbers in the first column, sorted."""
    return sorted(int(number) for number in np.asarray(X)[:, 0])


def _record(X: ArrayLike, log: Log, *, fitting: bool) -> Floats:
    table = np.array(X, dtype=float)
    log.record(table, fitting=fitting)
    return table
