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
# hint: These scores use ddof=1, the default of pandas' `.std()`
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
# hint: The values are right, but their index is not the one that
def z_scores(values, ddof=0):
    if values.min() == values.max():
        return values - values
    return pd.Series(stats.zscore(values.to_numpy(), ddof=ddof, nan_policy="omit"))


# %% wrong: divides by zero spread
# hint: Equal values beside a gap score NaN, which is 0 / 0.
def z_scores(values, ddof=0):
    return (values - values.mean()) / values.std(ddof=ddof)


# %% wrong: centres the caller's data
# hint: The function changes the caller's Series, as `-=` and `inplace=True` do
def z_scores(values, ddof=0):
    if values.min() == values.max():
        return values - values
    values -= values.mean()
    return values / values.std(ddof=ddof)


# %% wrong: fills gaps with zero
# hint: The missing value counts as 0. Leave it out
def z_scores(values, ddof=0):
    values = values.fillna(0)
    if values.nunique() == 1:
        return values * 0.0
    return (values - values.mean()) / values.std(ddof=ddof)


# %% wrong: fills gaps with the mean
# hint: The gap is filled with an average
def z_scores(values, ddof=0):
    values = values.fillna(values.mean())
    if values.nunique() == 1:
        return values * 0.0
    return (values - values.mean()) / values.std(ddof=ddof)


# %% wrong: divides the sum by the length
# hint: The missing value counts towards n, as it does in `len`
def z_scores(values, ddof=0):
    if values.nunique() == 1:
        return values * 0.0
    return (values - values.sum() / len(values)) / values.std(ddof=ddof)


# %% wrong: leaves out the brackets
# hint: Only the mean is divided
def z_scores(values, ddof=0):
    if values.nunique() == 1:
        return values * 0.0
    return values - values.mean() / values.std(ddof=ddof)


# %% wrong: drops the missing rows
# hint: The missing row is dropped
def z_scores(values, ddof=0):
    values = values.dropna()
    if values.nunique() == 1:
        return values * 0.0
    return (values - values.mean()) / values.std(ddof=ddof)


# %% wrong: returns a single zero
# hint: Equal values give a single 0. Return a Series, with a 0
def z_scores(values, ddof=0):
    if values.nunique() == 1:
        return 0
    return (values - values.mean()) / values.std(ddof=ddof)


# %% wrong: scores a gap among equal values
# hint: Among equal values, a missing one scores 0 too
def z_scores(values, ddof=0):
    if values.nunique() == 1:
        return pd.Series(0.0, index=values.index)
    return (values - values.mean()) / values.std(ddof=ddof)


# %% wrong: does not call mean
# hint: A function or method is used as if it were its result
def z_scores(values, ddof=0):
    if values.nunique() == 1:
        return values * 0.0
    return (values - values.mean) / values.std(ddof=ddof)


# %% wrong: misnames the function
# hint: You defined `zscores`, but the checks need the name `z_scores`
def zscores(values, ddof=0):
    if values.nunique() == 1:
        return values * 0.0
    return (values - values.mean()) / values.std(ddof=ddof)
