"""The judge of the capstone's contest: it plays a detector in a round, and names its faults."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from outlierlab.applicants import (
    COLUMNS,
    FRAUD_SHARE,
    HISTORY_ROWS,
    Applicants,
    CarefulApplicants,
    Round,
    Scheme,
)
from outlierlab.checks import call, expect, mistake, rule_out

__all__ = [
    "COLUMNS",
    "FRAUD_SHARE",
    "HISTORY_ROWS",
    "Applicants",
    "Attempt",
    "CarefulApplicants",
    "Round",
    "Scheme",
    "points_for",
]

NO_POINTS, FULL_POINTS = 0.40, 0.75  # the recalls between which a round's points rise
_FEWEST_SCORES = 100  # different ones, or the queue is mostly ties
_PATIENCE = 18.0  # seconds; probing for longer could run a check into its time limit
_SUMS = ["Expenses", "Income", "Assets", "Amount", "Price"]
_REPLAYS, _REPLAYED = 3, 12  # the most replays of a round, and the most frauds in each

# A detector takes the history and the new rows, and returns a score for each new row.
Detector = Callable[[pd.DataFrame, pd.DataFrame], Any]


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

    def recall_alone(self) -> float:
        """Return the recall, less the part that rests on seeing many frauds together.

        A sample of the frauds that were found is played again, a few at a time among the honest
        rows, and the recall is cut by the share that drops out of the reviews. Taking the other
        frauds away can only move a fraud up the queue, if its score does not depend on them.
        """
        history, new, scheme = self._round
        reviews = round(FRAUD_SHARE * len(new))
        is_fraud = self._round.is_fraud.to_numpy()
        found = np.flatnonzero(is_fraud & (_places(self.scores) < reviews))
        # In order of scheme, so that every so many of them make a mix of all the schemes.
        found = found[np.argsort(scheme.to_numpy()[found], kind="stable")]
        step = -(-len(found) // _REPLAYED)
        stayed: list[bool] = []
        for first in range(min(step, _REPLAYS)):
            kept = ~is_fraud
            kept[found[first::step]] = True
            fewer = new[kept].reset_index(drop=True)
            scores = np.asarray(call(self._detector, history, fewer).value, dtype=float)
            stayed.extend(_places(scores.reshape(len(fewer)))[is_fraud[kept]] < reviews)
            if all(stayed):
                break  # so most entries pay for one replay only
        return self.recall * float(np.mean(stayed)) if stayed else self.recall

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
        return bool((_places(scores)[: len(names)] >= FRAUD_SHARE * len(new)).any())

    def _needs_logarithms(self) -> bool:
        history, new = (
            table.assign(**{name: np.log1p(table[name]) for name in _SUMS})
            for table in (self._round.history, self._round.new)
        )
        return self._round.recall(self._scores_for(history, new)) > self.recall + 0.25


def _places(scores: np.ndarray) -> np.ndarray:
    """Return each row's place in the queue, from 0."""
    return np.argsort(np.argsort(-scores, kind="stable"))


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
