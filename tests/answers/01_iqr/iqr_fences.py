"""Exercise 3: iqr_fences."""


# %% right: numpy percentiles
def iqr_fences(values, k=1.5):
    known = values.dropna().to_numpy()
    if known.size == 0:
        raise ValueError("no data")
    q1, q3 = np.percentile(known, [25, 75])
    return q1 - k * (q3 - q1), q3 + k * (q3 - q1)


# %% right: describe, returning a list
def iqr_fences(values, k=1.5):
    summary = values.describe()
    if summary["count"] == 0:
        raise ValueError("no data")
    iqr = summary["75%"] - summary["25%"]
    return [summary["25%"] - k * iqr, summary["75%"] + k * iqr]


# %% wrong: measures from the median
# hint: not from the median
def iqr_fences(values, k=1.5):
    if values.isna().all():
        raise ValueError("no data")
    q1, q3 = values.quantile([0.25, 0.75])
    return values.median() - k * (q3 - q1), values.median() + k * (q3 - q1)


# %% wrong: gives quantile 25 where 0.25 is meant
# hint: 0.25 and 0.75 for `quantile`
def iqr_fences(values, k=1.5):
    if values.isna().all():
        raise ValueError("no data")
    q1, q3 = values.quantile([25, 75])
    return q1 - k * (q3 - q1), q3 + k * (q3 - q1)


# %% wrong: gives percentile 0.25 where 25 is meant
# hint: 25 and 75 for `percentile`
def iqr_fences(values, k=1.5):
    if values.isna().all():
        raise ValueError("no data")
    q1, q3 = np.nanpercentile(values, [0.25, 0.75])
    return q1 - k * (q3 - q1), q3 + k * (q3 - q1)


# %% wrong: ignores k
# hint: not a fixed 1.5
def iqr_fences(values, k=1.5):
    if values.isna().all():
        raise ValueError("no data")
    q1, q3 = values.quantile([0.25, 0.75])
    return q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1)


# %% wrong: lets NaN spoil the quartiles
# hint: Leave missing values out
def iqr_fences(values, k=1.5):
    if values.isna().all():
        raise ValueError("no data")
    q1, q3 = np.percentile(values, [25, 75])
    return q1 - k * (q3 - q1), q3 + k * (q3 - q1)


# %% wrong: drops NaN from the caller's data
# hint: changes the caller's data
def iqr_fences(values, k=1.5):
    values.dropna(inplace=True)
    if values.empty:
        raise ValueError("no data")
    q1, q3 = values.quantile([0.25, 0.75])
    return q1 - k * (q3 - q1), q3 + k * (q3 - q1)


# %% wrong: takes an all-missing column for data
# hint: Raise ValueError when no values are left
def iqr_fences(values, k=1.5):
    if values.empty:
        raise ValueError("no data")
    q1, q3 = values.quantile([0.25, 0.75])
    return q1 - k * (q3 - q1), q3 + k * (q3 - q1)


# %% wrong: prints instead of returning
# hint: printing is not returning
def iqr_fences(values, k=1.5):
    if values.isna().all():
        raise ValueError("no data")
    q1, q3 = values.quantile([0.25, 0.75])
    print(q1 - k * (q3 - q1), q3 + k * (q3 - q1))
