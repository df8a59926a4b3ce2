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
# hint: `quantile` takes fractions, such as 0.25. It is `np.percentile` that takes 25.
def iqr_fences(values, k=1.5):
    if values.isna().all():
        raise ValueError("no data")
    q1, q3 = values.quantile([25, 75])
    return q1 - k * (q3 - q1), q3 + k * (q3 - q1)


# %% wrong: gives percentile 0.25 where 25 is meant
# hint: `np.percentile` takes 25 and 75, not 0.25 and 0.75.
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
# hint: The function changes the caller's Series, as `inplace=True` does
def iqr_fences(values, k=1.5):
    values.dropna(inplace=True)
    if values.empty:
        raise ValueError("no data")
    q1, q3 = values.quantile([0.25, 0.75])
    return q1 - k * (q3 - q1), q3 + k * (q3 - q1)


# %% wrong: takes an all-missing column for data
# hint: A Series of only NaN gets no error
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


# %% wrong: writes IQR for iqr
# hint: `IQR` is not defined, but `iqr` is
def iqr_fences(values, k=1.5):
    if values.isna().all():
        raise ValueError("no data")
    q1, q3 = values.quantile([0.25, 0.75])
    iqr = q3 - q1
    return q1 - k * IQR, q3 + k * IQR


# %% wrong: subtracts the quartiles the wrong way round
# hint: Both fences move inwards
def iqr_fences(values, k=1.5):
    if values.isna().all():
        raise ValueError("no data")
    q1, q3 = values.quantile([0.25, 0.75])
    iqr = q1 - q3
    return q1 - k * iqr, q3 + k * iqr


# %% wrong: leaves out the brackets
# hint: `k` multiplies only Q3. Put Q3 - Q1 in brackets
def iqr_fences(values, k=1.5):
    if values.isna().all():
        raise ValueError("no data")
    q1, q3 = values.quantile([0.25, 0.75])
    return q1 - k * q3 - q1, q3 + k * q3 - q1


# %% wrong: stops the low fence at zero
# hint: The low fence stops at 0. Return it even if it is
def iqr_fences(values, k=1.5):
    if values.isna().all():
        raise ValueError("no data")
    q1, q3 = values.quantile([0.25, 0.75])
    iqr = q3 - q1
    return max(0, q1 - k * iqr), q3 + k * iqr


# %% wrong: rounds the fences
# hint: The fences are rounded
def iqr_fences(values, k=1.5):
    if values.isna().all():
        raise ValueError("no data")
    q1, q3 = values.quantile([0.25, 0.75])
    iqr = q3 - q1
    return round(q1 - k * iqr, 2), round(q3 + k * iqr, 2)


# %% wrong: takes the nearest value for a quartile
# hint: The quartiles are not found by linear interpolation
def iqr_fences(values, k=1.5):
    if values.isna().all():
        raise ValueError("no data")
    q1, q3 = values.quantile([0.25, 0.75], interpolation="nearest")
    iqr = q3 - q1
    return q1 - k * iqr, q3 + k * iqr


# %% wrong: fills gaps with zero
# hint: The missing value counts as 0. Leave it out
def iqr_fences(values, k=1.5):
    if values.isna().all():
        raise ValueError("no data")
    q1, q3 = values.fillna(0).quantile([0.25, 0.75])
    iqr = q3 - q1
    return q1 - k * iqr, q3 + k * iqr


# %% wrong: refuses any missing value
# hint: Your own `raise` is reached, but this input has a result
def iqr_fences(values, k=1.5):
    if values.isna().any():
        raise ValueError("no data")
    q1, q3 = values.quantile([0.25, 0.75])
    iqr = q3 - q1
    return q1 - k * iqr, q3 + k * iqr


# %% wrong: never raises
# hint: An empty Series gets no error
def iqr_fences(values, k=1.5):
    q1, q3 = values.quantile([0.25, 0.75])
    iqr = q3 - q1
    return q1 - k * iqr, q3 + k * iqr
