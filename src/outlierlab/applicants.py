"""The rounds of the capstone's contest: simulated applications, with fraud planted among them.

No row is a copy of a real one, so looking rows up in the real table says nothing about which are
fraud. The final rounds' schemes and seeds are not here: they are in the hidden tests.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

COLUMNS = ["Seniority", "Time", "Age", "Expenses", "Income", "Assets", "Amount", "Price"]
FRAUD_SHARE = 0.02  # and the share of the rows that is reviewed
HISTORY_ROWS = 3000
_HONEST = -1
_YOUNGEST_START = 14  # no real applicant took their job at a lower age
_BLUR = 0.04

# A scheme takes honest rows and a random generator, and returns the rows as fraud.
Scheme = Callable[[pd.DataFrame, np.random.Generator], pd.DataFrame]


class Round(NamedTuple):
    """The two tables that a detector is given, and the labels that it is not."""

    history: pd.DataFrame
    new: pd.DataFrame
    scheme: pd.Series  # for each new row, the place of its scheme in the list, or -1 if honest

    @property
    def is_fraud(self) -> pd.Series:
        """Whether each new row is a fraud."""
        return self.scheme != _HONEST

    def recall(self, scores: Any, scheme: int | None = None) -> float:
        """Return the share of the frauds that are among the 2% of rows with the highest scores.

        Args:
            scores: A number for each new row, in order. The earlier row wins a tie, and a missing
                score goes last.
            scheme: Count only the frauds of the scheme at this place in the list.
        """
        values = np.asarray(scores, dtype=float)
        if values.shape != (len(self.new),):
            raise ValueError(f"Expected {len(self.new)} scores, but got the shape {values.shape}.")
        reviewed = np.argsort(-values, kind="stable")[: round(FRAUD_SHARE * len(values))]
        wanted = (self.is_fraud if scheme is None else self.scheme == scheme).to_numpy()
        return float(wanted[reviewed].sum() / wanted.sum())


class Applicants:
    """A source of simulated applications, modelled on the table ``real``.

    It is a Gaussian copula: each column keeps about its real distribution, and each pair of
    columns about its real correlation. Seniority and the price are modelled as ratios, so that no
    honest applicant starts work as a child or borrows more than the price.
    """

    def __init__(self, real: pd.DataFrame) -> None:
        parts = real[COLUMNS].dropna().astype(float)
        parts["Seniority"] /= parts["Age"] - _YOUNGEST_START
        parts["Price"] /= parts["Amount"]
        normal_scores = ndtri(parts.rank().to_numpy() / (len(parts) + 1))
        self._mixing = np.linalg.cholesky(np.corrcoef(normal_scores, rowvar=False))
        self._sorted = np.sort(parts.to_numpy(), axis=0)

    def round(self, schemes: Sequence[Scheme], seed: int, size: int = 10_000) -> Round:
        """Make an honest history, and ``size`` new rows of which 2% follow one of ``schemes``."""
        rng = np.random.default_rng(seed)
        history, new = self._honest(HISTORY_ROWS, rng), self._honest(size, rng)
        frauds = rng.choice(size, round(FRAUD_SHARE * size), replace=False)
        labels = np.full(size, _HONEST)
        for number, places in enumerate(np.array_split(frauds, len(schemes))):
            new[places] = schemes[number](pd.DataFrame(new[places], columns=COLUMNS), rng)[COLUMNS]
            labels[places] = number
        return Round(self._table(history, rng), self._table(new, rng), pd.Series(labels))

    def _table(self, rows: np.ndarray, rng: np.random.Generator) -> pd.DataFrame:
        return _blurred(rows, rng)

    def _honest(self, size: int, rng: np.random.Generator) -> np.ndarray:
        shares = ndtr(rng.standard_normal((size, len(COLUMNS))) @ self._mixing.T)
        places = (shares * (len(self._sorted) - 1)).round().astype(int)
        rows = np.take_along_axis(self._sorted, places, axis=0)
        column = dict(zip(COLUMNS, rows.T, strict=True))  # views, so that changes reach `rows`
        column["Seniority"] *= column["Age"] - _YOUNGEST_START
        column["Price"] *= column["Amount"]
        return rows


class CarefulApplicants(Applicants):
    """Simulated applications in which, unlike real ones, the honest figures always add up."""

    def _table(self, rows: np.ndarray, rng: np.random.Generator) -> pd.DataFrame:
        # The rows were blurred as they were drawn. A second blur would spoil their sums.
        return pd.DataFrame(rows.round(), columns=COLUMNS)

    def _honest(self, size: int, rng: np.random.Generator) -> np.ndarray:
        kept = np.empty((0, len(COLUMNS)))
        while len(kept) < size:
            rows = _blurred(super()._honest(size, rng), rng)
            _, time, _, expenses, income, assets, amount, price = rows.to_numpy().T
            least = np.ceil((price - amount) * rng.uniform(1, 3, size))
            rows = rows.assign(Assets=np.maximum(assets, least))
            kept = np.vstack([kept, rows[expenses + amount / time <= income]])
        return kept[:size]


def _blurred(rows: np.ndarray, rng: np.random.Generator) -> pd.DataFrame:
    """Shift the money a little and round every value, so that no fraud shows in its digits."""
    blurred = rows.copy()
    # The loan and the price move together, which keeps their ratio.
    for names in ["Expenses"], ["Income"], ["Assets"], ["Amount", "Price"]:
        places = [COLUMNS.index(name) for name in names]
        blurred[:, places] *= rng.normal(1, _BLUR, size=(len(rows), 1))
    return pd.DataFrame(blurred.round(), columns=COLUMNS)
