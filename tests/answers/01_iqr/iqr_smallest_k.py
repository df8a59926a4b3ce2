"""Exercise 6: smallest_k."""


# %% right: the minimum of those that fit, which raises ValueError if there are none
def smallest_k(values, candidates, budget):
    q1, q3 = np.nanpercentile(values, [25, 75])
    beyond = np.maximum(q1 - values, values - q3)
    return min(k for k in candidates if (beyond > k * (q3 - q1)).sum() <= budget)


# %% right: counts a box plot's fliers
def smallest_k(values, candidates, budget):
    from matplotlib.cbook import boxplot_stats

    flags = pd.Series({k: len(boxplot_stats(values.dropna(), k)[0]["fliers"]) for k in candidates})
    if flags.min() > budget:
        raise ValueError("no k fits")
    return flags.index[flags <= budget].min()


# %% wrong: counts the upper tail only
# hint: both tails
def smallest_k(values, candidates, budget):
    for k in sorted(candidates):
        q1, q3 = values.quantile([0.25, 0.75])
        flagged = values > q3 + k * (q3 - q1)
        if flagged.sum() <= budget:
            return k
    raise ValueError("no k fits")


# %% wrong: stays strictly under the budget
# hint: Exactly `budget` flags
def smallest_k(values, candidates, budget):
    for k in sorted(candidates):
        q1, q3 = values.quantile([0.25, 0.75])
        flagged = (values < q1 - k * (q3 - q1)) | (values > q3 + k * (q3 - q1))
        if flagged.sum() < budget:
            return k
    raise ValueError("no k fits")


# %% wrong: returns the largest k
# hint: not the largest
def smallest_k(values, candidates, budget):
    for k in sorted(candidates, reverse=True):
        q1, q3 = values.quantile([0.25, 0.75])
        flagged = (values < q1 - k * (q3 - q1)) | (values > q3 + k * (q3 - q1))
        if flagged.sum() <= budget:
            return k
    raise ValueError("no k fits")


# %% wrong: trusts the order of the candidates
# hint: may not be the smallest
def smallest_k(values, candidates, budget):
    for k in candidates:
        q1, q3 = values.quantile([0.25, 0.75])
        flagged = (values < q1 - k * (q3 - q1)) | (values > q3 + k * (q3 - q1))
        if flagged.sum() <= budget:
            return k
    raise ValueError("no k fits")


# %% wrong: trims the flagged values between candidates
# hint: do not trim them
def smallest_k(values, candidates, budget):
    for k in sorted(candidates):
        q1, q3 = values.quantile([0.25, 0.75])
        flagged = (values < q1 - k * (q3 - q1)) | (values > q3 + k * (q3 - q1))
        if flagged.sum() <= budget:
            return k
        values = values[~flagged]
    raise ValueError("no k fits")


# %% wrong: falls back on the largest k
# hint: Raise ValueError if no k fits
def smallest_k(values, candidates, budget):
    for k in sorted(candidates):
        q1, q3 = values.quantile([0.25, 0.75])
        flagged = (values < q1 - k * (q3 - q1)) | (values > q3 + k * (q3 - q1))
        if flagged.sum() <= budget:
            return k
    return max(candidates)


# %% wrong: counts missing values as flags
# hint: Leave NaN out
def smallest_k(values, candidates, budget):
    for k in sorted(candidates):
        q1, q3 = values.quantile([0.25, 0.75])
        flagged = ~values.between(q1 - k * (q3 - q1), q3 + k * (q3 - q1))
        if flagged.sum() <= budget:
            return k
    raise ValueError("no k fits")


# %% wrong: counts values on a fence
# hint: strictly outside
def smallest_k(values, candidates, budget):
    q1, q3 = values.quantile([0.25, 0.75])
    for k in sorted(candidates):
        reach = k * (q3 - q1)
        if ((values <= q1 - reach) | (values >= q3 + reach)).sum() <= budget:
            return k
    raise ValueError("No candidate fits the budget.")
