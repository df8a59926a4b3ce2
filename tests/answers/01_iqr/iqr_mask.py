"""Exercise 4: iqr_mask."""


# %% right: not between, and not missing
def iqr_mask(values, low, high):
    return ~values.between(low, high) & values.notna()


# %% right: value by value
def iqr_mask(values, low, high):
    return values.map(lambda value: value < low or value > high)


# %% wrong: flags values on a fence
# hint: not <= and >=
def iqr_mask(values, low, high):
    return (values <= low) | (values >= high)


# %% wrong: one tail only
# hint: low tail too
def iqr_mask(values, low, high):
    return values > high


# %% wrong: chains the comparison
# hint: `a < x < b` fail on a Series
def iqr_mask(values, low, high):
    return not low <= values <= high


# %% wrong: joins the tails with and
# hint: both too low and too high
def iqr_mask(values, low, high):
    return (values < low) & (values > high)


# %% wrong: flags the inside
# hint: True means outside
def iqr_mask(values, low, high):
    return values.between(low, high)


# %% wrong: flags missing values
# hint: NaN is not between anything
def iqr_mask(values, low, high):
    return ~values.between(low, high)


# %% wrong: loses the index
# hint: index of `values`
def iqr_mask(values, low, high):
    return pd.Series([value < low or value > high for value in values])


# %% wrong: drops the missing rows
# hint: Every row needs an entry
def iqr_mask(values, low, high):
    return ~values.dropna().between(low, high)
