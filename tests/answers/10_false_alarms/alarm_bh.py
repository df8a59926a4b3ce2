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
# hint: Only the smallest p-value is flagged
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = (ordered <= q * ranks / m).cummin().sum()
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: Bonferroni
# hint: Only the smallest p-value is flagged
def bh_flags(p, q):
    ordered = p.dropna().sort_values()
    m = len(ordered)
    ranks = np.arange(1, m + 1)
    k = ranks[ordered <= q / m].max(initial=0)
    return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)


# %% wrong: ranks from zero
# hint: Nothing is flagged, though 0.001 meets the first limit, q * 1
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
# hint: The smallest p-value is flagged, though it misses its limit of 0.025.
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
# hint: Tries equal p-values, as conformal ones often are
def bh_flags(p, q):
    return p <= p[p <= q * p.rank() / p.count()].max()
