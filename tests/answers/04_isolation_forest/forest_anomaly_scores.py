"""Exercise 1: anomaly_scores."""


# %% right: NumPy, with Euler's constant in full
def anomaly_scores(depths, sample_size):
    n = sample_size
    if n <= 1:
        raise ValueError(n)
    c = 2 * (np.log(n - 1) + np.euler_gamma - 1 + 1 / n) if n > 2 else 1.0
    return pd.Series(np.exp2(-depths.to_numpy().mean(axis=1) / c), index=depths.index)


# %% right: geometric mean of each tree's score
def anomaly_scores(depths, sample_size):
    if sample_size < 2:
        raise ValueError("too small")
    c = 1
    if sample_size > 2:
        c = 2 * np.log(sample_size - 1) + 1.1544 - 2 * (sample_size - 1) / sample_size
    return (0.5 ** (depths / c)).prod(axis=1) ** (1 / depths.shape[1])


# %% wrong: averages the scores of the trees
# hint: Average the depths first
def anomaly_scores(depths, sample_size):
    if sample_size < 2:
        raise ValueError("A tree needs at least two rows.")
    n = sample_size
    typical = 1 if n == 2 else 2 * (np.log(n - 1) + 0.5772) - 2 * (n - 1) / n
    return (2 ** (-depths / typical)).mean(axis=1)


# %% wrong: loses the minus sign
# hint: needs its minus sign
def anomaly_scores(depths, sample_size):
    if sample_size < 2:
        raise ValueError("A tree needs at least two rows.")
    n = sample_size
    typical = 1 if n == 2 else 2 * (np.log(n - 1) + 0.5772) - 2 * (n - 1) / n
    return 2 ** (depths.mean(axis=1) / typical)


# %% wrong: averages down the columns
# hint: Average along each row
def anomaly_scores(depths, sample_size):
    if sample_size < 2:
        raise ValueError("A tree needs at least two rows.")
    n = sample_size
    typical = 1 if n == 2 else 2 * (np.log(n - 1) + 0.5772) - 2 * (n - 1) / n
    return 2 ** (-depths.mean(axis=0) / typical)


# %% wrong: takes logarithms to base 2
# hint: natural logarithm
def anomaly_scores(depths, sample_size):
    if sample_size < 2:
        raise ValueError("A tree needs at least two rows.")
    n = sample_size
    typical = 1 if n == 2 else 2 * (np.log2(n - 1) + 0.5772) - 2 * (n - 1) / n
    return 2 ** (-depths.mean(axis=1) / typical)


# %% wrong: takes n from the table
# hint: take n from `sample_size`
def anomaly_scores(depths, sample_size):
    if sample_size < 2:
        raise ValueError("A tree needs at least two rows.")
    n = len(depths)
    typical = 1 if n == 2 else 2 * (np.log(n - 1) + 0.5772) - 2 * (n - 1) / n
    return 2 ** (-depths.mean(axis=1) / typical)


# %% wrong: has no special case for two rows
# hint: c(2) is 1
def anomaly_scores(depths, sample_size):
    if sample_size < 2:
        raise ValueError("A tree needs at least two rows.")
    n = sample_size
    typical = 2 * (np.log(n - 1) + 0.5772) - 2 * (n - 1) / n
    return 2 ** (-depths.mean(axis=1) / typical)


# %% wrong: prints instead of returning
# hint: printing is not returning
def anomaly_scores(depths, sample_size):
    if sample_size < 2:
        raise ValueError("A tree needs at least two rows.")
    n = sample_size
    typical = 1 if n == 2 else 2 * (np.log(n - 1) + 0.5772) - 2 * (n - 1) / n
    print(2 ** (-depths.mean(axis=1) / typical))
