"""Fill the libraries' caches once, so that the grader's kernels start with them full."""

from io import BytesIO

import matplotlib.pyplot as plt
from sklearn.preprocessing import StandardScaler

from outlierlab.datasets import NAMES, load
from outlierlab.plots import use_style


def warm_up() -> None:
    """Load each data set, and use pandas, scikit-learn and Matplotlib once."""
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
