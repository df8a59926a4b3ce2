"""The contest's rounds: nothing but the scheme itself may tell a fraud from an honest row."""

import numpy as np
import pytest

from outlierlab.contest import COLUMNS, Applicants, points_for
from outlierlab.datasets import load

REAL = load("credit")[COLUMNS].dropna().astype(float)
APPLICANTS = Applicants(REAL)


def stretch(rows, rng):
    return rows.assign(Income=rows["Income"] * 2.37, Age=rows["Age"] + 0.5)


def untouched(rows, rng):
    return rows


ROUND = APPLICANTS.round([stretch, untouched], seed=1)


def test_the_planting_leaves_no_trace():
    assert ROUND.scheme.value_counts().to_dict() == {-1: 9800, 0: 100, 1: 100}
    assert ROUND.new.merge(REAL).empty
    assert (ROUND.new % 1 == 0).all(axis=None) and set(ROUND.new.dtypes) == {np.dtype(float)}
    assert list(ROUND.new.index) == list(range(10_000))
    assert ROUND.recall(ROUND.new.index) < 0.06 and ROUND.recall(np.zeros(10_000)) < 0.06


def test_honest_rows_resemble_the_real_ones():
    honest = ROUND.history
    assert np.allclose(honest.median(), REAL.median(), rtol=0.15)
    assert (honest.corr("spearman") - REAL.corr("spearman")).abs().max(axis=None) < 0.2
    assert (honest["Amount"] <= honest["Price"]).all()
    assert (honest["Age"] - honest["Seniority"] >= 14).all()
    assert (honest >= 0).all(axis=None)


def test_recall_counts_the_top_two_percent():
    assert ROUND.recall(ROUND.is_fraud) == 1
    scores = (ROUND.scheme == 0).astype(float).mask(ROUND.scheme == 1)
    assert [ROUND.recall(scores, scheme) for scheme in (None, 0, 1)] == [0.5, 1, 0]
    with pytest.raises(ValueError, match="Expected 10000 scores"):
        ROUND.recall(np.zeros((10_000, 2)))


def test_points_rise_evenly_between_the_stated_recalls():
    assert [points_for(recall, 4) for recall in (0, 0.4, 0.575, 0.75, 1)] == [0, 0, 2, 4, 4]
