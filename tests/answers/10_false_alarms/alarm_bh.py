"""Exercise 4: the Benjamini-Hochberg procedure."""


# %% right: SciPy
def bh_flags(p, q):
    judged = p.dropna()
    flags = pd.Series(stats.false_discovery_control(judged) <= q, index=judged.index)
    return flags.reindex(p.index, fill_value=False)


# %% right: ranks, with no sorting
def bh_flags(p, q):
    return p <= p[p <= q * p.rank(method="max") / p.count()].max()


# %% wrong: each row on its own
# hint: Each row is held to its own limit
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    return pd.Series(p.index.isin(ordered.index[ordered <= q * ranks / m]), index=p.index)


# %% wrong: stops at the first miss
# hint: The flags stop at the first rank that misses its limit
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = (ordered <= q * ranks / m).cummin().sum()
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: Bonferroni
# hint: Only the two p-values under the first limit, q / m, are flagged
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q / m].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: ranks from zero
# hint: The flags are those of limits that start at 0. Ranks start at 1, so the first limit is
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * (ranks - 1) / m].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: no correction
# hint: Every p-value up to `q` is flagged
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: leaves out rank k
# hint: The row at rank k is left out
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks / m].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[: max(k - 1, 0)]), index=p.index)


# %% wrong: flags in sorted order
# hint: The flags are in sorted order
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks / m].max(initial=0)
    return pd.Series(np.arange(len(p)) < k, index=p.index)


# %% wrong: no rank qualifies
# hint: No rank qualifies here, so there is no last one
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks / m].max()
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: always flags one
# hint: The smallest p-value is flagged, though it misses its limit of 0.025
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks / m].max(initial=1)
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: compares strictly
# hint: A p-value equal to its limit is not flagged
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered < q * ranks / m].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: counts missing values
# hint: With NaN in the batch, a flag is lost
def bh_flags(p, q):
    ordered = p.sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks / m].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: drops missing rows
# hint: The rows with NaN are dropped
def bh_flags(p, q):
    p = p.dropna()
    ordered = p.sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks / m].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: gives NaN to SciPy
# hint: SciPy refuses NaN. Give it the other rows only
def bh_flags(p, q):
    return pd.Series(stats.false_discovery_control(p) <= q, index=p.index)


# %% wrong: averages tied ranks
# hint: Equal p-values are missed
def bh_flags(p, q):
    return p <= p[p <= q * p.rank() / p.count()].max()


# %% wrong: takes the first rank that qualifies
# hint: Only the smallest p-value is flagged
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = next(iter(ranks[ordered <= q * ranks / m]), 0)
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: each row on its own, from zero
# hint: The limits start at 0, and each row is held to its own
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    return pd.Series(p.index.isin(ordered.index[ordered <= q * (ranks - 1) / m]), index=p.index)


# %% wrong: counts the ranks that qualify
# hint: Six ranks meet their limits, and six rows are flagged
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = (ordered <= q * ranks / m).sum()
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: one rank too many
# hint: The row after rank k is flagged too
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks / m].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[: k + 1]), index=p.index)


# %% wrong: does not divide by m
# hint: Every row is flagged, even 0.9. With the smallest p-value first, 0.9 has rank 14 and a
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: turns the fraction over
# hint: Every p-value up to `q` is flagged
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * m / ranks].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: compares the wrong way
# hint: Every row is flagged, even 0.9. With the smallest p-value first, 0.9 has rank 14 and a
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered >= q * ranks / m].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: does not sort
# hint: The same p-values get other flags when they are given already sorted
def bh_flags(p, q):
    ordered = p.dropna()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks / m].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: does not sort, each row on its own
# hint: The ranks follow the order in which the p-values came
def bh_flags(p, q):
    ordered = p.dropna()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    return pd.Series(p.index.isin(ordered.index[ordered <= q * ranks / m]), index=p.index)


# %% wrong: does not sort, and cuts at a value
# hint: The same p-values get other flags when they are given already sorted
def bh_flags(p, q):
    ordered = p.dropna()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    return p <= ordered[ordered <= q * ranks / m].iloc[-1:].max()


# %% wrong: sorts downwards
# hint: Every row is flagged, even 0.9. With the smallest p-value first, 0.9 has rank 14 and a
def bh_flags(p, q):
    ordered = p.dropna().sort_values(ascending=False)
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks / m].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: sorts downwards, each row on its own
# hint: The flags end at the wrong rank
def bh_flags(p, q):
    ordered = p.dropna().sort_values(ascending=False)
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    return pd.Series(p.index.isin(ordered.index[ordered <= q * ranks / m]), index=p.index)


# %% wrong: sorts by label
# hint: The same p-values get other flags when they are given already sorted
def bh_flags(p, q):
    ordered = p.dropna().sort_index()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks / m].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: flags rank k alone
# hint: Only the row at rank k is flagged
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks / m].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[k - 1 : k]), index=p.index)


# %% wrong: keeps the sorted index
# hint: The result is still sorted by p-value
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks / m].max(initial=0)
    return pd.Series(ranks <= k, index=ordered.index)


# %% wrong: returns the labels
# hint: Some rows are missing from the result
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks / m].max(initial=0)
    return list(ordered.index[:k])


# %% wrong: returns the flagged rows
# hint: Some rows are missing from the result
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks / m].max(initial=0)
    return ordered.iloc[:k]


# %% wrong: returns adjusted p-values
# hint: These are SciPy's adjusted p-values
def bh_flags(p, q):
    return pd.Series(stats.false_discovery_control(p), index=p.index)


# %% wrong: a fixed q
# hint: The flags are the same at q = 0.0001 as at q = 0.99. Use the argument `q`
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= 0.1 * ranks / m].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: takes argsort for ranks
# hint: The same p-values get other flags when they are given already sorted
def bh_flags(p, q):
    return p <= q * (np.argsort(p.to_numpy()) + 1) / len(p)


# %% wrong: the largest of an empty list
# hint: No rank qualifies here, so there is no last one
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = max(ranks[ordered <= q * ranks / m].tolist())
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: an empty list when none qualifies
# hint: The result is empty
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks / m].max(initial=0)
    if k == 0:
        return []
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: flags all when none qualifies
# hint: No rank qualifies here, yet every row is flagged
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks / m].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[: k or None]), index=p.index)


# %% wrong: fills the gaps with zero
# hint: The rows with NaN are flagged
def bh_flags(p, q):
    ordered = p.fillna(0).sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q * ranks / m].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)
