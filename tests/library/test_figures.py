"""Figures are read the same way however they were drawn."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import seaborn as sns
from matplotlib.figure import Figure

from outlierlab.figures import bars, box_plot_axis, marks_points, unshown

EDGES = np.geomspace(0.001, 100_000, 25)

BOX_PLOTS = {
    "matplotlib": ("y", lambda ax, v: ax.boxplot(v)),
    "horizontal": ("x", lambda ax, v: ax.boxplot(v, orientation="horizontal")),
    "filled and notched": ("y", lambda ax, v: ax.boxplot(v, patch_artist=True, notch=True)),
    "pandas": ("y", lambda ax, v: v.plot.box(ax=ax)),
    "seaborn across": ("x", lambda ax, v: sns.boxplot(x=v, ax=ax)),
    "seaborn unfilled": ("y", lambda ax, v: sns.boxplot(y=v, ax=ax, fill=False)),
}
HISTOGRAMS = {
    "bars": lambda ax, v: ax.hist(v, EDGES),
    "narrow bars": lambda ax, v: ax.hist(v, EDGES, rwidth=0.8),
    "log counts": lambda ax, v: ax.hist(v, EDGES, log=True),
    "outline": lambda ax, v: ax.hist(v, EDGES, histtype="step"),
    "filled outline": lambda ax, v: ax.hist(v, EDGES, histtype="stepfilled"),
    "stairs": lambda ax, v: ax.stairs(*np.histogram(v, EDGES)),
    "pandas": lambda ax, v: v.plot.hist(bins=EDGES, logx=True, ax=ax),
    "annotated": lambda ax, v: (ax.hist(v, EDGES), ax.axvspan(1, 2), ax.axhline(3)),
    "seaborn": lambda ax, v: sns.histplot(v, bins=np.log10(EDGES), log_scale=True, ax=ax),
    "seaborn with a curve": lambda ax, v: sns.histplot(
        v, bins=np.log10(EDGES), log_scale=True, kde=True, ax=ax
    ),
    "seaborn steps": lambda ax, v: sns.histplot(
        v, bins=np.log10(EDGES), log_scale=True, element="step", ax=ax
    ),
    "seaborn line": lambda ax, v: sns.histplot(
        v, bins=np.log10(EDGES), log_scale=True, element="step", fill=False, ax=ax
    ),
}


@pytest.fixture
def ax():
    return Figure().subplots()


@pytest.fixture(params=range(2))
def values(request):
    return pd.Series(np.random.default_rng(request.param).lognormal(2, 1.5, 150))


@pytest.mark.filterwarnings("ignore:.*vert.*")
@pytest.mark.parametrize("way", BOX_PLOTS)
def test_a_box_plot_is_found_for_its_own_values_only(way, ax, values):
    direction, draw = BOX_PLOTS[way]
    draw(ax, values)
    assert box_plot_axis(ax, values) is getattr(ax, f"{direction}axis")
    assert marks_points(ax, values.nlargest(3))
    assert box_plot_axis(ax, values * 1.01) is None
    assert not marks_points(ax, [values.max() + 1])


def test_other_plots_are_not_box_plots(ax, values):
    assert box_plot_axis(ax, values) is None
    ax.plot(values.quantile([0.25, 0.5, 0.75]), marker="o")
    ax.scatter(values, values)
    ax.hist(values)
    assert box_plot_axis(ax, values) is None


def test_a_missing_value_empties_matplotlibs_box_plot(ax, values):
    values[0] = np.nan
    ax.boxplot(values)
    assert box_plot_axis(ax, values) is None


@pytest.mark.parametrize("hidden", [{"showfliers": False}, {"sym": ""}, {"whis": (0, 100)}])
def test_hidden_fliers_are_not_marked(hidden, ax, values):
    ax.boxplot(values, **hidden)
    assert not marks_points(ax, [values.max()])


@pytest.mark.parametrize("way", HISTOGRAMS)
def test_bars_give_back_the_counts(way, ax, values):
    HISTOGRAMS[way](ax, values)
    counts = np.histogram(values, EDGES)[0]
    assert bars(ax).height.tolist() == counts[counts > 0].tolist()
    assert bars(ax).even_on_log_scale()


@pytest.mark.parametrize("shift", [0, -5])
def test_linear_bins_are_uneven_on_a_log_scale(shift, ax, values):
    ax.hist(values + shift, bins=20)
    ax.set_xscale("log")
    assert not bars(ax).even_on_log_scale()


def test_an_empty_panel_has_no_bars(ax):
    assert len(bars(ax).height) == 0
    assert not bars(ax).even_on_log_scale()


def test_unshown_closes_only_its_own_figures_even_after_an_error():
    earlier = plt.figure()
    with pytest.raises(ValueError), unshown():
        inside = plt.figure()
        raise ValueError
    assert plt.fignum_exists(earlier.number)
    assert not plt.fignum_exists(inside.number)
    plt.close(earlier)
