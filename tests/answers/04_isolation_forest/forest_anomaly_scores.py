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


# %% wrong: sums the depths
# hint: The depths are added up
def anomaly_scores(depths, sample_size):
    n = sample_size
    if n < 2:
        raise ValueError("too small")
    typical = 1 if n == 2 else 2 * (np.log(n - 1) + 0.5772) - 2 * (n - 1) / n
    return 2 ** (-depths.sum(axis=1) / typical)


# %% wrong: takes the median depth
# hint: This uses the median depth
def anomaly_scores(depths, sample_size):
    n = sample_size
    if n < 2:
        raise ValueError("too small")
    typical = 1 if n == 2 else 2 * (np.log(n - 1) + 0.5772) - 2 * (n - 1) / n
    return 2 ** (-depths.median(axis=1) / typical)


# %% wrong: takes logarithms to base 10
# hint: c(n) takes the natural logarithm, not base 10.
def anomaly_scores(depths, sample_size):
    n = sample_size
    if n < 2:
        raise ValueError("too small")
    typical = 1 if n == 2 else 2 * (np.log10(n - 1) + 0.5772) - 2 * (n - 1) / n
    return 2 ** (-depths.mean(axis=1) / typical)


# %% wrong: takes the logarithm of n
# hint: c(n) takes the logarithm of n - 1, not of n
def anomaly_scores(depths, sample_size):
    n = sample_size
    if n < 2:
        raise ValueError("too small")
    typical = 1 if n == 2 else 2 * (np.log(n) + 0.5772) - 2 * (n - 1) / n
    return 2 ** (-depths.mean(axis=1) / typical)


# %% wrong: doubles only the logarithm
# hint: In c(n), the 2 multiplies 0.5772 as well
def anomaly_scores(depths, sample_size):
    n = sample_size
    if n < 2:
        raise ValueError("too small")
    typical = 1 if n == 2 else 2 * np.log(n - 1) + 0.5772 - 2 * (n - 1) / n
    return 2 ** (-depths.mean(axis=1) / typical)


# %% wrong: raises e, not 2
# hint: The base of the power is 2, not e
def anomaly_scores(depths, sample_size):
    n = sample_size
    if n < 2:
        raise ValueError("too small")
    typical = 1 if n == 2 else 2 * (np.log(n - 1) + 0.5772) - 2 * (n - 1) / n
    return np.exp(-depths.mean(axis=1) / typical)


# %% wrong: divides outside the exponent
# hint: The division by c(n) belongs in the exponent
def anomaly_scores(depths, sample_size):
    n = sample_size
    if n < 2:
        raise ValueError("too small")
    typical = 1 if n == 2 else 2 * (np.log(n - 1) + 0.5772) - 2 * (n - 1) / n
    return 2 ** -depths.mean(axis=1) / typical


# %% wrong: takes n from the table, with no special case
# hint: n is taken from the table's rows
def anomaly_scores(depths, sample_size):
    n = len(depths)
    if n < 2:
        raise ValueError("too small")
    typical = 2 * (np.log(n - 1) + 0.5772) - 2 * (n - 1) / n
    return 2 ** (-depths.mean(axis=1) / typical)


# %% wrong: takes n from the number of trees
# hint: n is taken from the number of trees
def anomaly_scores(depths, sample_size):
    n = depths.shape[1]
    if n < 2:
        raise ValueError("too small")
    typical = 1 if n == 2 else 2 * (np.log(n - 1) + 0.5772) - 2 * (n - 1) / n
    return 2 ** (-depths.mean(axis=1) / typical)


# %% wrong: never refuses
# hint: A sample size below 2 gets no error
def anomaly_scores(depths, sample_size):
    n = sample_size
    typical = 1 if n <= 2 else 2 * (np.log(n - 1) + 0.5772) - 2 * (n - 1) / n
    return 2 ** (-depths.mean(axis=1) / typical)


# %% wrong: loses the index
# hint: lack the index of `depths`
def anomaly_scores(depths, sample_size):
    if sample_size < 2:
        raise ValueError("A tree needs at least two rows.")
    n = sample_size
    typical = 1 if n == 2 else 2 * (np.log(n - 1) + 0.5772) - 2 * (n - 1) / n
    return pd.Series(2 ** (-depths.to_numpy().mean(axis=1) / typical))
