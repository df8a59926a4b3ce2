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
# hint: This is the largest candidate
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
# hint: This k flags six of the original values
def smallest_k(values, candidates, budget):
    for k in sorted(candidates):
        q1, q3 = values.quantile([0.25, 0.75])
        flagged = (values < q1 - k * (q3 - q1)) | (values > q3 + k * (q3 - q1))
        if flagged.sum() <= budget:
            return k
        values = values[~flagged]
    raise ValueError("no k fits")


# %% wrong: falls back on the largest k
# hint: No k fits, yet a result is returned
def smallest_k(values, candidates, budget):
    for k in sorted(candidates):
        q1, q3 = values.quantile([0.25, 0.75])
        flagged = (values < q1 - k * (q3 - q1)) | (values > q3 + k * (q3 - q1))
        if flagged.sum() <= budget:
            return k
    return max(candidates)


# %% wrong: counts missing values as flags
# hint: With NaN among the values, no k fits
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


# %% wrong: gives up after the first candidate
# hint: Your own `raise` is reached, but this input has a result
def smallest_k(values, candidates, budget):
    q1, q3 = values.quantile([0.25, 0.75])
    for k in sorted(candidates):
        flagged = (values < q1 - k * (q3 - q1)) | (values > q3 + k * (q3 - q1))
        if flagged.sum() <= budget:
            return k
        raise ValueError("no k fits")


# %% wrong: never reaches its return
# hint: `smallest_k` gives None when it ends without reaching a `return`
def smallest_k(values, candidates, budget):
    q1, q3 = values.quantile([0.25, 0.75])
    for k in sorted(candidates):
        flagged = (values < q1 - k * (q3 - q1)) | (values > q3 + k * (q3 - q1))
        if len(flagged) <= budget:
            return k


# %% wrong: ends without raising
# hint: No k fits, and the function ends with None
def smallest_k(values, candidates, budget):
    q1, q3 = values.quantile([0.25, 0.75])
    for k in sorted(candidates):
        flagged = (values < q1 - k * (q3 - q1)) | (values > q3 + k * (q3 - q1))
        if flagged.sum() <= budget:
            return k


# %% wrong: returns the error
# hint: The function returns the error
def smallest_k(values, candidates, budget):
    q1, q3 = values.quantile([0.25, 0.75])
    for k in sorted(candidates):
        flagged = (values < q1 - k * (q3 - q1)) | (values > q3 + k * (q3 - q1))
        if flagged.sum() <= budget:
            return k
    return ValueError("no k fits")


# %% wrong: returns the count
# hint: This is the number of flags
def smallest_k(values, candidates, budget):
    q1, q3 = values.quantile([0.25, 0.75])
    for k in sorted(candidates):
        flagged = (values < q1 - k * (q3 - q1)) | (values > q3 + k * (q3 - q1))
        if flagged.sum() <= budget:
            return flagged.sum()
    raise ValueError("no k fits")


# %% wrong: compares the wrong way round
# hint: This k flags six values, which is over the budget
def smallest_k(values, candidates, budget):
    q1, q3 = values.quantile([0.25, 0.75])
    for k in sorted(candidates):
        flagged = (values < q1 - k * (q3 - q1)) | (values > q3 + k * (q3 - q1))
        if flagged.sum() >= budget:
            return k
    raise ValueError("no k fits")


# %% wrong: wants the budget met exactly
# hint: A budget that no k uses up is refused
def smallest_k(values, candidates, budget):
    q1, q3 = values.quantile([0.25, 0.75])
    for k in sorted(candidates):
        flagged = (values < q1 - k * (q3 - q1)) | (values > q3 + k * (q3 - q1))
        if flagged.sum() == budget:
            return k
    raise ValueError("no k fits")


# %% wrong: sorts in place and loops over None
# hint: A value here is None
def smallest_k(values, candidates, budget):
    q1, q3 = values.quantile([0.25, 0.75])
    for k in candidates.sort():
        flagged = (values < q1 - k * (q3 - q1)) | (values > q3 + k * (q3 - q1))
        if flagged.sum() <= budget:
            return k
    raise ValueError("no k fits")


# %% wrong: lets NaN spoil the quartiles
# hint: With NaN among the values, nothing is flagged
def smallest_k(values, candidates, budget):
    q1, q3 = np.percentile(values, [25, 75])
    for k in sorted(candidates):
        flagged = (values < q1 - k * (q3 - q1)) | (values > q3 + k * (q3 - q1))
        if flagged.sum() <= budget:
            return k
    raise ValueError("no k fits")
