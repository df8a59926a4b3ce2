"""The simulated stations keep to what exercise 10.6 says of them, and a trial counts every flag."""

import numpy as np
import pytest

from outlierlab.stations import SITES, months, trial


@pytest.mark.parametrize("site", SITES)
def test_glitches_lie_where_the_exercise_says(site):
    for month in months(site, seed=3):
        hit = month.errors != 0
        assert hit.sum(axis=1).max() <= 1
        assert all((np.diff(np.flatnonzero(hit[name])) >= 5).all() for name in hit)
        assert (hit.to_numpy().sum() > month.is_glitch.sum()) == (site == "moor")
        assert month.is_glitch.index.equals(month.batch.index)


def test_no_hour_of_the_day_is_safe_from_glitches():
    hours = [month.batch.index[month.is_glitch].hour for month in months("valley") + months("moor")]
    assert set(np.concatenate(hours)) == set(range(24))


def test_a_trial_shows_each_month_once_and_counts_every_flag():
    seen = []

    def alternating(history, batch):
        seen.append(batch["main"].iloc[0])
        return np.full(len(batch), len(seen) % 2 == 0)

    result = trial(alternating, "valley")
    assert len(seen) == len(set(seen)) == 6
    assert list(result["false alarms"].iloc[:6]) == [0, 1] * 3
    assert result.loc["all", "false alarms"] == pytest.approx(0.5, abs=0.02)


def test_an_unknown_site_is_named():
    with pytest.raises(ValueError, match="no site 'more'.*moor"):
        months("more")
