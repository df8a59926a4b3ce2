"""Exercise 4: iqr_mask."""


# %% right: not between, and not missing
def iqr_mask(values, low, high):
    return ~values.between(low, high) & values.notna()


# %% right: value by value
def iqr_mask(values, low, high):
    return values.map(lambda value: value < low or value > high)


# %% wrong: flags values on a fence
# hint: Values on the fences are flagged
def iqr_mask(values, low, high):
    return (values <= low) | (values >= high)


# %% wrong: one tail only
# hint: low tail too
def iqr_mask(values, low, high):
    return values > high


# %% wrong: chains the comparison
# hint: A whole column stands where Python needs one True or False, as
def iqr_mask(values, low, high):
    return not low <= values <= high


# %% wrong: joins the tails with and
# hint: Nothing is flagged
def iqr_mask(values, low, high):
    return (values < low) & (values > high)


# %% wrong: flags the inside
# hint: True means outside
def iqr_mask(values, low, high):
    return values.between(low, high)


# %% wrong: flags missing values
# hint: A missing value is flagged
def iqr_mask(values, low, high):
    return ~values.between(low, high)


# %% wrong: loses the index
# hint: The values are right, but their index is not the one that
def iqr_mask(values, low, high):
    return pd.Series([value < low or value > high for value in values])


# %% wrong: drops the missing rows
# hint: Every row needs an entry
def iqr_mask(values, low, high):
    return ~values.dropna().between(low, high)


# %% wrong: leaves out the brackets
# hint: `|` and `&` bind more tightly than `<` or `>`
def iqr_mask(values, low, high):
    return values < low | values > high


# %% wrong: returns the outliers
# hint: These are the outliers themselves
def iqr_mask(values, low, high):
    return values[(values < low) | (values > high)]


# %% wrong: swaps the fences
# hint: Everything is flagged
def iqr_mask(values, low, high):
    return (values < high) | (values > low)


# %% wrong: returns ones and zeros
# hint: The result holds 1 and 0, where True and False are asked
def iqr_mask(values, low, high):
    return ((values < low) | (values > high)).astype(int)
