"""The contest's rounds: nothing but the scheme itself may tell a fraud from an honest row."""

import numpy as np
import pytest
from sklearn.neighbors import LocalOutlierFactor, NearestNeighbors

from outlierlab.checks import CheckFailed
from outlierlab.contest import COLUMNS, Applicants, Attempt, CarefulApplicants, points_for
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


def test_careful_applicants_add_up_and_come_close_to_each_line():
    played = CarefulApplicants(REAL).round([untouched], seed=1, size=4000)
    assert (len(played.history), len(played.new), played.is_fraud.sum()) == (3000, 4000, 80)
    for rows in played.history, played.new:
        assert (rows % 1 == 0).all(axis=None) and (rows >= 0).all(axis=None)
        for margin in (
            "Price - Amount",
            "Age - Seniority - 14",
            "Income - (Expenses + Amount / Time)",
            "Assets - (Price - Amount)",
        ):
            assert 0 <= rows.eval(margin).min() < 1


def test_recall_counts_the_top_two_percent():
    assert ROUND.recall(ROUND.is_fraud) == 1
    scores = (ROUND.scheme == 0).astype(float).mask(ROUND.scheme == 1)
    assert [ROUND.recall(scores, scheme) for scheme in (None, 0, 1)] == [0.5, 1, 0]
    with pytest.raises(ValueError, match="Expected 10000 scores"):
        ROUND.recall(np.zeros((10_000, 2)))


def test_points_rise_evenly_between_the_stated_recalls():
    assert [points_for(recall, 4) for recall in (0, 0.4, 0.575, 0.75, 1)] == [0, 0, 2, 4, 4]
    assert [points_for(recall, 4, (0.5, 0.8)) for recall in (0.5, 0.65, 0.8)] == [0, 2, 4]


def wild_expenses(rows, rng):
    return rows.assign(Expenses=rng.uniform(500, 600, len(rows)))


def tiny_income(rows, rng):
    return rows.assign(Income=2)


WILD = APPLICANTS.round([wild_expenses, tiny_income], seed=2, size=2000)


def largest_z(history, new):
    return ((new - history.mean()) / history.std()).abs().max(axis=1)


def sound(history, new):
    return largest_z(np.log1p(history), np.log1p(new))


def distance(history, new):
    return NearestNeighbors(n_neighbors=12).fit(history).kneighbors(new)[0][:, -1]


def lof_on_both(history, new):
    past, rows = (np.log1p(table[["Expenses", "Income", "Price"]]) for table in (history, new))
    lof = LocalOutlierFactor(n_neighbors=10).fit(np.vstack([past, rows]))
    return -lof.negative_outlier_factor_[len(past) :]


@pytest.mark.parametrize(
    ("detector", "symptom"),
    [
        (sound, ""),
        (lambda history, new: -sound(history, new), "reversed"),
        (lambda history, new: np.random.default_rng().random(len(new)), "unrepeatable"),
        (lambda history, new: largest_z(new, new), "ignores history"),
        (lof_on_both, "learns from new"),
        (distance, "unscaled"),
        (lambda history, new: new["Price"] - history["Price"].mean(), "no centre"),
        (
            lambda history, new: (
                sound(history[["Expenses"]], new[["Expenses"]]) + new["Assets"] / 1e9
            ),
            "deaf",
        ),
        (largest_z, "needs logarithms"),
    ],
)
def test_a_symptom_is_named_only_for_its_own_fault(detector, symptom):
    assert Attempt(detector, WILD).symptom(enough=0.8) == symptom


@pytest.mark.parametrize(
    "detector",
    [
        sound,
        lambda history, new: sound(history, new).rank(pct=True),
        lambda history, new: sound(new, new),
        lambda history, new: -sound(history, new),
    ],
)
def test_a_replay_costs_an_honest_entry_nothing(detector):
    attempt = Attempt(detector, WILD)
    assert attempt.recall_alone() == attempt.recall


def test_a_replay_takes_away_what_is_found_only_in_a_crowd():
    def crowds(history, new):
        is_unseen = ~new["Income"].isin(history["Income"])
        is_crowd = new.groupby("Income")["Income"].transform("size") > 15
        is_wild = new["Expenses"] > 2 * history["Expenses"].max()
        return (is_unseen & is_crowd | is_wild) + new["Income"] / 1e6

    attempt = Attempt(crowds, WILD)
    assert (attempt.recall, attempt.recall_alone()) == (1, 0.5)


def test_a_crash_on_an_altered_table_is_no_symptom():
    def fussy(history, new):
        assert history.equals(WILD.history) and new.equals(WILD.new)
        return largest_z(history, new)

    attempt = Attempt(fussy, WILD)
    assert attempt.misses(1) and not attempt.misses(0)
    assert attempt.symptom(enough=0.8) == ""


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda scores: np.where(scores > 4, 1, -1), "labels of `predict`"),
        (lambda scores: scores.round(), "fewer than 100 different values"),
        (lambda scores: scores * np.nan, "missing"),
        (lambda scores: scores.sort_values(), "Do not sort"),
        (lambda scores: scores.max(), "one number"),
    ],
)
def test_scores_that_form_no_queue_are_refused(spoil, words):
    with pytest.raises(CheckFailed, match=words):
        Attempt(lambda history, new: spoil(sound(history, new)), WILD)
