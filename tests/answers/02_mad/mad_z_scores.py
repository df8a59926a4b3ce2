"""Exercise 1: z_scores."""


# %% right: scipy
def z_scores(values, ddof=0):
    if values.min() == values.max():
        return values.where(values.isna(), 0)
    return pd.Series(stats.zscore(values, ddof=ddof, nan_policy="omit"), index=values.index)


# %% right: from the sum of squares
def z_scores(values, ddof=0):
    deviations = values - np.nanmean(values)
    sd = math.sqrt((deviations**2).sum() / (values.count() - ddof))
    return deviations / (sd or 1)


# %% wrong: takes pandas' default ddof
# hint: defaults to ddof=1
def z_scores(values, ddof=0):
    if values.min() == values.max():
        return values - values
    return (values - values.mean()) / values.std()


# %% wrong: ignores ddof
# hint: Pass the argument `ddof`
def z_scores(values, ddof=0):
    if values.min() == values.max():
        return values - values
    return (values - values.mean()) / values.std(ddof=0)


# %% wrong: drops the sign
# hint: Keep the sign
def z_scores(values, ddof=0):
    if values.min() == values.max():
        return values - values
    return (values - values.mean()).abs() / values.std(ddof=ddof)


# %% wrong: lets NaN spoil every score
# hint: One NaN has spoilt every score
def z_scores(values, ddof=0):
    if values.min() == values.max():
        return values - values
    return pd.Series(stats.zscore(values, ddof=ddof), index=values.index)


# %% wrong: loses the index
# hint: the index of `values`
def z_scores(values, ddof=0):
    if values.min() == values.max():
        return values - values
    return pd.Series(stats.zscore(values.to_numpy(), ddof=ddof, nan_policy="omit"))


# %% wrong: divides by zero spread
# hint: a spread of zero
def z_scores(values, ddof=0):
    return (values - values.mean()) / values.std(ddof=ddof)


# %% wrong: centres the caller's data
# hint: change the caller's data
def z_scores(values, ddof=0):
    if values.min() == values.max():
        return values - values
    values -= values.mean()
    return values / values.std(ddof=ddof)
