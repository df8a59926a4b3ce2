"""Exercise 4: modified_z."""


# %% right: a robust standard deviation of 1.4826 MADs
def modified_z(values, median, mad):
    if not mad > 0:
        raise ValueError("no spread")
    return (values - median) / (1.4826 * mad)


# %% right: value by value, with the exact constant
def modified_z(values, median, mad):
    if math.isnan(mad) or mad == 0:
        raise ValueError("no spread")
    rate = stats.norm.ppf(0.75)
    return values.map(lambda value: rate * (value - median) / mad)


# %% wrong: leaves out the constant
# hint: 0.6745 is missing
def modified_z(values, median, mad):
    if not mad > 0:
        raise ValueError("no spread")
    return (values - median) / mad


# %% wrong: applies the constant twice
# hint: applied twice
def modified_z(values, median, mad):
    if not mad > 0:
        raise ValueError("no spread")
    return 0.6745 * (values - median) / (1.4826 * mad)


# %% wrong: divides by the constant
# hint: do not divide by it
def modified_z(values, median, mad):
    if not mad > 0:
        raise ValueError("no spread")
    return (values - median) / (0.6745 * mad)


# %% wrong: recentres on the new values
# hint: Use the `median` passed in, not that of `values`
def modified_z(values, median, mad):
    if not mad > 0:
        raise ValueError("no spread")
    return 0.6745 * (values - values.median()) / mad


# %% wrong: divides by zero spread
# hint: A MAD of 0 gets no error
def modified_z(values, median, mad):
    return 0.6745 * (values - median) / mad


# %% wrong: compares with NaN
# hint: A MAD of NaN gets no error
def modified_z(values, median, mad):
    if mad == 0 or mad == np.nan:
        raise ValueError("no spread")
    return 0.6745 * (values - median) / mad


# %% wrong: drops the missing rows
# hint: The missing row is dropped
def modified_z(values, median, mad):
    if not mad > 0:
        raise ValueError("no spread")
    return 0.6745 * (values.dropna() - median) / mad


# %% wrong: leaves out the brackets
# hint: Put the subtraction in brackets
def modified_z(values, median, mad):
    if mad == 0 or pd.isna(mad):
        raise ValueError("no spread")
    return 0.6745 * values - median / mad


# %% wrong: raises another error
# hint: The exercise asks for `raise ValueError(...)`
def modified_z(values, median, mad):
    if mad == 0 or pd.isna(mad):
        raise ZeroDivisionError("no spread")
    return 0.6745 * (values - median) / mad


# %% wrong: subtracts the wrong way round
# hint: The signs are reversed
def modified_z(values, median, mad):
    if mad == 0 or pd.isna(mad):
        raise ValueError("no spread")
    return 0.6745 * (median - values) / mad


# %% wrong: transposes digits in the constant
# hint: Every value is 0.96 times what it should be
def modified_z(values, median, mad):
    if mad == 0 or pd.isna(mad):
        raise ValueError("the MAD is zero or missing")
    return 0.6475 * (values - median) / mad
