"""Exercise 2: plot_column."""


# %% right: seaborn, one panel above the other
def plot_column(values, label):
    fig, (top, bottom) = plt.subplots(2, 1)
    sns.boxplot(x=values, ax=top)
    sns.histplot(x=values[values > 0], bins=25, log_scale=True, ax=bottom)
    top.set_xlabel(label)
    bottom.set_xlabel(f"{label} (log scale)")
    return fig


# %% right: pandas, with a vertical box
def plot_column(values, label):
    fig, axes = plt.subplots(1, 2)
    values.plot.box(ax=axes[0], ylabel=label)
    positive = values[values > 0]
    edges = np.logspace(np.log10(positive.min()), np.log10(positive.max()), 11)
    positive.plot.hist(bins=edges, logx=True, ax=axes[1], rwidth=0.9)
    axes[1].set_xlabel(label)
    return fig


# %% right: pyplot, with counts from numpy and bins in whole decades
def plot_column(values, label):
    fig = plt.figure()
    plt.subplot(1, 2, 1)
    plt.boxplot(values[values.notna()], patch_artist=True)
    plt.ylabel(label)
    plt.subplot(1, 2, 2)
    logs = np.log10(values[values > 0])
    edges = np.logspace(np.floor(logs.min()), np.ceil(logs.max()), 41)
    plt.stairs(*np.histogram(values.dropna(), edges))
    plt.xscale("log")
    plt.xlabel(label)
    plt.show()
    return fig


# %% wrong: linear bins on a log axis
# hint: equal ratios
def plot_column(values, label):
    positive = values[values > 0]
    fig, (left, right) = plt.subplots(1, 2)
    left.boxplot(values.dropna())
    left.set_ylabel(label)
    right.hist(positive, bins=20)
    right.set_xscale("log")
    right.set_xlabel(label)
    return fig


# %% wrong: puts the log scale on the counts
# hint: not the y scale
def plot_column(values, label):
    positive = values[values > 0]
    fig, (left, right) = plt.subplots(1, 2)
    left.boxplot(values.dropna())
    left.set_ylabel(label)
    right.hist(positive, bins=np.geomspace(positive.min(), positive.max(), 21))
    right.set_yscale("log")
    right.set_xlabel(label)
    return fig


# %% wrong: box plot of the positive values only
# hint: Zeros and negative values belong
def plot_column(values, label):
    positive = values[values > 0]
    fig, (left, right) = plt.subplots(1, 2)
    left.boxplot(positive)
    left.set_ylabel(label)
    right.hist(positive, bins=np.geomspace(positive.min(), positive.max(), 21))
    right.set_xscale("log")
    right.set_xlabel(label)
    return fig


# %% wrong: leaves NaN in the box plot
# hint: The box plot is right only when no value is missing
def plot_column(values, label):
    positive = values[values > 0]
    fig, (left, right) = plt.subplots(1, 2)
    left.boxplot(values)
    left.set_ylabel(label)
    right.hist(positive, bins=np.geomspace(positive.min(), positive.max(), 21))
    right.set_xscale("log")
    right.set_xlabel(label)
    return fig


# %% wrong: hides the outliers
# hint: The largest bill has no marker
def plot_column(values, label):
    positive = values[values > 0]
    fig, (left, right) = plt.subplots(1, 2)
    left.boxplot(values.dropna(), showfliers=False)
    left.set_ylabel(label)
    right.hist(positive, bins=np.geomspace(positive.min(), positive.max(), 21))
    right.set_xscale("log")
    right.set_xlabel(label)
    return fig


# %% wrong: copies the lesson's bin edges
# hint: The bins miss some of the values
def plot_column(values, label):
    positive = values[values > 0]
    fig, (left, right) = plt.subplots(1, 2)
    left.boxplot(values.dropna())
    left.set_ylabel(label)
    right.hist(positive, bins=np.geomspace(0.001, 1000, 41))
    right.set_xscale("log")
    right.set_xlabel(label)
    return fig


# %% wrong: labels one panel only
# hint: Each panel has `label` on its value axis
def plot_column(values, label):
    positive = values[values > 0]
    fig, (left, right) = plt.subplots(1, 2)
    left.boxplot(values.dropna())
    right.hist(positive, bins=np.geomspace(positive.min(), positive.max(), 21))
    right.set_xscale("log")
    right.set_xlabel(label)
    return fig


# %% wrong: returns the axes
# hint: not its Axes
def plot_column(values, label):
    positive = values[values > 0]
    fig, (left, right) = plt.subplots(1, 2)
    left.boxplot(values.dropna())
    left.set_ylabel(label)
    right.hist(positive, bins=np.geomspace(positive.min(), positive.max(), 21))
    right.set_xscale("log")
    right.set_xlabel(label)
    return left, right


# %% wrong: shows the figure instead of returning it
# hint: `plot_column` has no `return` with a value
def plot_column(values, label):
    positive = values[values > 0]
    fig, (left, right) = plt.subplots(1, 2)
    left.boxplot(values.dropna())
    left.set_ylabel(label)
    right.hist(positive, bins=np.geomspace(positive.min(), positive.max(), 21))
    right.set_xscale("log")
    right.set_xlabel(label)
    fig.tight_layout()
    plt.show()


# %% wrong: swaps the panels
# hint: The box plot is in the second panel
def plot_column(values, label):
    positive = values[values > 0]
    fig, (right, left) = plt.subplots(1, 2)
    left.boxplot(values.dropna())
    left.set_ylabel(label)
    right.hist(positive, bins=np.geomspace(positive.min(), positive.max(), 21))
    right.set_xscale("log")
    right.set_xlabel(label)
    return fig


# %% wrong: plots the logarithms
# hint: The bars count logarithms
def plot_column(values, label):
    positive = values[values > 0]
    fig, (left, right) = plt.subplots(1, 2)
    left.boxplot(values.dropna())
    left.set_ylabel(label)
    right.hist(np.log10(positive), bins=20)
    right.set_xlabel(label)
    return fig


# %% wrong: labels the other axis of the box plot
# hint: The box plot's label is on the wrong axis
def plot_column(values, label):
    positive = values[values > 0]
    fig, (left, right) = plt.subplots(1, 2)
    left.boxplot(values.dropna())
    left.set_xlabel(label)
    right.hist(positive, bins=np.geomspace(positive.min(), positive.max(), 21))
    right.set_xscale("log")
    right.set_xlabel(label)
    return fig


# %% wrong: shows densities
# hint: The bars show shares or densities
def plot_column(values, label):
    positive = values[values > 0]
    fig, (left, right) = plt.subplots(1, 2)
    left.boxplot(values.dropna())
    left.set_ylabel(label)
    right.hist(positive, bins=np.geomspace(positive.min(), positive.max(), 21), density=True)
    right.set_xscale("log")
    right.set_xlabel(label)
    return fig


# %% wrong: gives logspace the smallest value, not its logarithm
# hint: The bins miss some of the values
def plot_column(values, label):
    positive = values[values > 0]
    fig, (left, right) = plt.subplots(1, 2)
    left.boxplot(values.dropna())
    left.set_ylabel(label)
    right.hist(positive, bins=np.logspace(positive.min(), 5, 21))
    right.set_xscale("log")
    right.set_xlabel(label)
    return fig


# %% wrong: starts the bins at a negative value
# hint: There are 10 or more bins, from about the smallest positive value
def plot_column(values, label):
    positive = values[values > 0]
    fig, (left, right) = plt.subplots(1, 2)
    left.boxplot(values.dropna())
    left.set_ylabel(label)
    right.hist(positive, bins=np.geomspace(values.min(), positive.max(), 21))
    right.set_xscale("log")
    right.set_xlabel(label)
    return fig


# %% wrong: calls xlabel on an Axes instead of set_xlabel
# hint: `xlabel` is pyplot's name for it
def plot_column(values, label):
    data = values.dropna()
    positive = data[data > 0]
    fig, axes = plt.subplots(1, 2, figsize=(10, 4))
    axes[0].boxplot(data)
    axes[0].set_ylabel(label)
    bins = np.geomspace(positive.min(), positive.max(), 31)
    axes[1].hist(positive, bins=bins)
    axes[1].set_xscale("log")
    axes[1].xlabel(label)
    return fig


# %% wrong: gives ten edges, which make nine bins
# hint: Fewer than 10 bins span the values
def plot_column(values, label):
    positive = values[values > 0]
    fig, (left, right) = plt.subplots(1, 2)
    left.boxplot(values.dropna())
    left.set_ylabel(label)
    right.hist(positive, bins=np.geomspace(positive.min(), positive.max(), 10))
    right.set(xscale="log", xlabel=label)
    return fig
