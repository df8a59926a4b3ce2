"""The warehouse's batches: only a broken relation, or a repeat, may give a fault away."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from outlierlab.checks import CheckFailed
from outlierlab.warehouse import faulty_batch, trial

IS_FAULT = faulty_batch("large", 0)[1]


@pytest.mark.parametrize(("task", "faults"), [("large", 30), ("small", 30), ("stuck", 70)])
def test_a_seed_gives_one_batch_and_another_seed_shares_no_row(task, faults):
    batch, is_fault = faulty_batch(task, 3)
    assert batch.shape == (1000, 7) and is_fault.sum() == faults and (batch > 0).all(axis=None)
    assert batch.equals(faulty_batch(task, 3)[0])
    assert batch.merge(faulty_batch(task, 4)[0]).empty


def test_no_fault_shows_in_its_position_or_its_digits():
    batches, masks = zip(*(faulty_batch("small", seed) for seed in range(30)), strict=True)
    rows, is_fault = pd.concat(batches), np.concatenate(masks)
    clues = [rows.index]
    for column, decimals in {"length": 1, "width": 1, "height": 1, "weight": 3, "price": 2}.items():
        assert rows[column].equals(rows[column].round(decimals))
        clues.append((rows[column] * 10**decimals).round() % 10)
    assert all(abs(roc_auc_score(is_fault, clue) - 0.5) < 0.04 for clue in clues)


def test_every_false_flag_counts_and_so_does_a_tie():
    assert trial(lambda batch: IS_FAULT, seeds=[0]).false_share == 0
    scores = IS_FAULT.astype(float)
    scores[np.flatnonzero(~IS_FAULT)[:3]] = 1
    result = trial(lambda batch: scores, seeds=[0])
    assert (result.false_share, result.tied, result.missed.total()) == (0.1, 3, 3)
    result.allow(0.1)
    with pytest.raises(CheckFailed, match="3 of 30 flags are false"):
        result.allow(0.09)


@pytest.mark.parametrize(
    ("detector", "words"),
    [
        (lambda batch: batch, r"shape \(1000, 7\)"),
        (lambda batch: "high", "not a column of numbers"),
        (lambda batch: batch["price"].shift(), "NaN in 1 of the rows"),
        (lambda batch: batch["price"].sort_values(), "not in the order"),
        (lambda batch: -1.0 * IS_FAULT, "lowest scores do better"),
    ],
)
def test_scores_in_the_wrong_form_are_named(detector, words):
    with pytest.raises(CheckFailed, match=words):
        trial(detector, seeds=[0]).allow(0.1)


@pytest.mark.parametrize("options", [{"task": "tiny"}, {"seeds": []}])
def test_a_trial_of_nothing_is_refused(options):
    with pytest.raises(ValueError, match="task|seeds"):
        trial(lambda batch: batch["price"], **options)
