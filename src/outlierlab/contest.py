"""The rounds of the capstone's contest: simulated applications, with fraud planted among them.

No row is a copy of a real one, so looking rows up in the real table says nothing about which are
fraud. The final rounds' schemes and seeds are not here: they are in the hidden tests.
"""

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from outlierlab.checks import call, expect, mistake, rule_out

COLUMNS = ["Seniority", "Time", "Age", "Expenses", "Income", "Assets", "Amount", "Price"]
FRAUD_SHARE = 0.02  # and the share of the rows that is reviewed
HISTORY_ROWS = 3000
NO_POINTS, FULL_POINTS = 0.40, 0.75  # the recalls between which a round's points rise
_HONEST = -1
_YOUNGEST_START = 14  # no real applicant took their job at a lower age
_BLUR = 0.04
_FEWEST_SCORES = 100  # different ones, or the queue is mostly ties
_PATIENCE = 18.0  # seconds; probing for longer could run a check into its time limit
_SUMS = ["Expenses", "Income", "Assets", "Amount", "Price"]

# A scheme takes honest rows and a random generator, and returns the rows as fraud.
Scheme = Callable[[pd.DataFrame, np.random.Generator], pd.DataFrame]
# A detector takes the history and the new rows, and returns a score for each new row.
Detector = Callable[[pd.DataFrame, pd.DataFrame], Any]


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


def points_for(
    recall: float, worth: float, between: tuple[float, float] = (NO_POINTS, FULL_POINTS)
) -> float:
    """Return a round's points, to a tenth. They rise evenly, so that no cliff rewards luck."""
    none, full = between
    share = (recall - none) / (full - none)
    return round(worth * min(max(share, 0.0), 1.0), 1)


class Attempt:
    """A detector's go at one round. Making it fails the check unless the scores form a queue."""

    def __init__(self, detector: Detector, played: Round) -> None:
        self._detector, self._round = detector, played
        self._start = time.perf_counter()
        result = call(detector, played.history, played.new).result(
            mistake(
                ValueError("infinity"),
                hint="An infinite value reaches scikit-learn. `Assets` and `Seniority` can be 0, "
                "so `np.log` of either, or a division by either, gives one.",
            ),
            mistake(
                ValueError("contains NaN"),
                hint="The tables have no gaps, so one of your steps makes a NaN, as 0 / 0 and the "
                "logarithm of a negative number do.",
            ),
            mistake(
                ValueError("feature names should match"),
                hint="The model is fitted on one set of columns, and given another to score. "
                "Prepare both tables in the same way.",
            ),
            mistake(
                AttributeError("has no attribute 'fit_predict'"),
                hint="This model has no `fit_predict`. Call `fit`, and then ask it for scores.",
            ),
            mistake(
                AttributeError("'MinCovDet' object has no attribute"),
                hint="`MinCovDet` gives its scores through `.mahalanobis(rows)`.",
            ),
            *(
                mistake(
                    AttributeError(f"'{owner}' has no attribute '{method}'"),
                    hint=f"This model has no `{method}`. LOF has it only with `novelty=True`.",
                )
                for owner in ("LocalOutlierFactor", "Pipeline")
                for method in ("score_samples", "decision_function", "predict")
            ),
        )
        self._seconds = time.perf_counter() - self._start
        self.scores = _as_queue(result, played)
        self.recall = played.recall(self.scores)

    def misses(self, *schemes: int) -> bool:
        """Whether over 40% of the frauds of any of these schemes are missed."""
        return min(self._round.recall(self.scores, scheme) for scheme in schemes) < 0.6

    def symptom(self, enough: float) -> str:
        """Name the first fault that an experiment shows, or return "".

        An entry whose recall is ``enough`` is left alone. Any other is called again on altered
        tables, since a recall alone cannot tell one cause from another.
        """
        if self.recall >= enough:
            return ""
        probes = {
            "reversed": self._is_reversed,
            "unrepeatable": self._is_unrepeatable,
            "ignores history": self._ignores_history,
            "learns from new": self._learns_from_new,
            "unscaled": self._is_unscaled,
            "no centre": self._has_no_centre,
            "deaf": self._is_deaf,
            "needs logarithms": self._needs_logarithms,
        }
        for name, probe in probes.items():
            if time.perf_counter() - self._start + 2 * self._seconds > _PATIENCE:
                break
            try:
                if probe():
                    return name
            except Exception:
                continue  # an altered table is outside the contract, so a crash proves nothing
        return ""

    def _scores_for(self, history: pd.DataFrame, new: pd.DataFrame) -> np.ndarray:
        tables = (table.reset_index(drop=True) for table in (history, new))
        return np.asarray(self._detector(*tables), dtype=float).reshape(len(new))

    def _agreement(self, scores: np.ndarray) -> float:
        """The rank correlation of ``scores`` with those of the round itself."""
        return float(pd.Series(scores).rank().corr(pd.Series(self.scores).rank()))

    def _below_typical(self) -> float:
        """The share of the new rows that score lower than a row of the history's medians."""
        history, new, _ = self._round
        scores = self._scores_for(history, pd.concat([history.median().to_frame().T, new]))
        return float((scores[1:] < scores[0]).mean())

    def _is_reversed(self) -> bool:
        # Low frauds also sink to the bottom of a score that hears only high figures.
        has_sunk = self.recall < 0.05 and self._round.recall(-self.scores) > 0.1
        return has_sunk and self._below_typical() > 0.6

    def _is_unrepeatable(self) -> bool:
        return self._agreement(self._scores_for(self._round.history, self._round.new)) < 0.8

    def _ignores_history(self) -> bool:
        history, new, _ = self._round
        # Other rows, of another size, so that even a maximum or a count would move.
        scores = self._scores_for(2 * history[::2], new)
        return np.array_equal(scores, self.scores, equal_nan=True)

    def _learns_from_new(self) -> bool:
        """Whether a few frauds stand out once the others of their schemes are taken away."""
        history, new, scheme = self._round
        is_fraud = self._round.is_fraud.to_numpy()
        kept = ~is_fraud | (scheme.groupby(scheme).cumcount() < 5).to_numpy()

        def standing_out(scores: np.ndarray) -> float:
            bar = np.nanquantile(scores[~is_fraud[kept]], 0.995, method="higher")
            return float((scores[is_fraud[kept]] > bar).mean())

        alone = self._scores_for(history, new[kept])
        if standing_out(alone) < standing_out(self.scores[kept]) + 0.3:
            return False
        # An unseeded detector could gain as much by luck.
        return np.array_equal(alone, self._scores_for(history, new[kept]), equal_nan=True)

    def _is_unscaled(self) -> bool:
        """Whether the units of two columns decide the order of the queue."""
        units = pd.Series(1.0, index=COLUMNS).mask(np.isin(COLUMNS, ["Time", "Age"]), 1e5)
        scores = self._scores_for(self._round.history * units, self._round.new * units)
        if len(np.unique(scores)) < len(scores) / 2:
            return False  # a rule with a fixed limit has fired on most rows
        return self._agreement(scores) < 0.6

    def _has_no_centre(self) -> bool:
        """Whether a poor entry finds the most typical row no less suspicious than most."""
        return self.recall <= 0.3 and self._below_typical() > 1 / 3

    def _is_deaf(self) -> bool:
        """Whether a typical row with one enormous figure can stay out of the reviews."""
        history, new, _ = self._round
        names = ["Time", "Expenses", "Income", "Amount", "Price"]
        wild = pd.DataFrame([history.median()] * len(names))
        for row, name in enumerate(names):
            wild.loc[row, name] = 100 * history[name].max()
        scores = self._scores_for(history, pd.concat([wild, new]))
        places = np.argsort(np.argsort(-scores, kind="stable"))
        return bool((places[: len(names)] >= FRAUD_SHARE * len(new)).any())

    def _needs_logarithms(self) -> bool:
        history, new = (
            table.assign(**{name: np.log1p(table[name]) for name in _SUMS})
            for table in (self._round.history, self._round.new)
        )
        return self._round.recall(self._scores_for(history, new)) > self.recall + 0.25


def _as_queue(result: Any, played: Round) -> np.ndarray:
    """Return a detector's result as an array, or fail the check with what is wrong with it."""
    size = len(played.new)
    rule_out(
        isinstance(result, int | float | np.generic),
        hint="The result is one number. Return one for each row, as `axis=1` gives.",
    )
    rule_out(
        not isinstance(result, pd.Series | np.ndarray | list | tuple | pd.DataFrame | pd.Index),
        hint="The result is not a Series or an array. Return one, with a score for each row.",
    )
    shape = np.shape(result)
    rule_out(
        len(shape) == 2 and shape[0] == size and shape[1] > 1,
        hint="Each row gets several numbers. Combine them into one score for each row.",
    )
    expect(
        shape,
        (size,),
        mistake(
            (len(played.history),), hint="These are scores for `history`. Score the rows of `new`."
        ),
        mistake(
            (len(played.history) + size,),
            hint="These are scores for both tables. Return those of `new` alone.",
        ),
        mistake((size, 1), hint="This is a table of one column. Return the column itself."),
        mistake(
            (round(FRAUD_SHARE * size),),
            hint="This is only the top 2%. Return a score for every row of `new`.",
        ),
        mistake(
            (len(COLUMNS),),
            hint="There are as many numbers as columns. For one in each row, use `axis=1`.",
        ),
        given="the shape of the result",
    )
    rule_out(
        isinstance(result, pd.Series) and not result.index.is_monotonic_increasing,
        hint="The scores are not in the order of `new`. Do not sort them.",
    )
    scores = np.asarray(result, dtype=float)
    rule_out(np.isnan(scores).mean() > 0.5, hint="Most of the scores are missing (NaN).")
    different = set(scores[~np.isnan(scores)])
    rule_out(
        different == {-1, 1},
        hint="These are the labels of `predict`, which put the rows in no order. Return a score, "
        "such as minus `score_samples`.",
    )
    rule_out(
        len(different) < _FEWEST_SCORES,
        hint=f"The scores take fewer than {_FEWEST_SCORES} different values, so most rows tie. "
        "Return how odd each row is, and not a verdict, a count or a rounded figure.",
    )
    return scores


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
        return Round(_blurred(history, rng), _blurred(new, rng), pd.Series(labels))

    def _honest(self, size: int, rng: np.random.Generator) -> np.ndarray:
        shares = ndtr(rng.standard_normal((size, len(COLUMNS))) @ self._mixing.T)
        places = (shares * (len(self._sorted) - 1)).round().astype(int)
        rows = np.take_along_axis(self._sorted, places, axis=0)
        column = dict(zip(COLUMNS, rows.T, strict=True))  # views, so that changes reach `rows`
        column["Seniority"] *= column["Age"] - _YOUNGEST_START
        column["Price"] *= column["Amount"]
        return rows


def _blurred(rows: np.ndarray, rng: np.random.Generator) -> pd.DataFrame:
    """Shift the money a little and round every value, so that no fraud shows in its digits."""
    blurred = rows.copy()
    # The loan and the price move together, which keeps their ratio.
    for names in ["Expenses"], ["Income"], ["Assets"], ["Amount", "Price"]:
        places = [COLUMNS.index(name) for name in names]
        blurred[:, places] *= rng.normal(1, _BLUR, size=(len(rows), 1))
    return pd.DataFrame(blurred.round(), columns=COLUMNS)
