"""Fill the libraries' caches once, so that the grader's kernels start with them full."""

from functools import cache
from io import BytesIO

import matplotlib.pyplot as plt
from matplotlib.backends import backend_agg
from matplotlib.mathtext import MathTextParser
from sklearn.preprocessing import StandardScaler

from outlierlab.datasets import NAMES, load
from outlierlab.plots import use_style


def warm_up() -> None:
    # Each renderer has its own cache of formulas, so every draw would parse 10², 10³, ... again.
    vars(backend_agg)["MathTextParser"] = cache(MathTextParser)
    for name in NAMES:
        load(name)
    credit = load("credit").head(50)
    credit.describe().to_html()
    credit.groupby("Home")["Amount"].transform("median").rolling(3).median().quantile([0.5])
    StandardScaler().fit_transform(credit[["Amount", "Price"]])
    with plt.rc_context():
        use_style()
        figure, (left, right) = plt.subplots(1, 2, layout="constrained")
        left.boxplot(credit["Amount"])
        credit["Amount"].plot.hist(ax=right, title="Amount", logx=True, legend=True)
        figure.savefig(BytesIO(), format="png", bbox_inches="tight")
        plt.close(figure)
