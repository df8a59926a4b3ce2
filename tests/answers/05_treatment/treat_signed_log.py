"""Exercise 1: signed_log."""


# %% right: copysign with log and exp
def signed_log(values, inverse=False):
    size = np.exp(abs(values)) - 1 if inverse else np.log(1 + abs(values))
    return np.copysign(size, values)


# %% right: each side of zero apart
def signed_log(values, inverse=False):
    rescale = np.expm1 if inverse else np.log1p
    return rescale(values.clip(lower=0)) - rescale((-values).clip(lower=0))


# %% wrong: plain log1p
# hint: negative values into NaN
def signed_log(values, inverse=False):
    if inverse:
        return np.sign(values) * np.expm1(values.abs())
    return np.log1p(values)


# %% wrong: loses the sign
# hint: sign has been lost
def signed_log(values, inverse=False):
    if inverse:
        return np.sign(values) * np.expm1(values.abs())
    return np.log1p(values.abs())


# %% wrong: undoes with exp
# hint: Solve the formula for x
def signed_log(values, inverse=False):
    if inverse:
        return np.sign(values) * np.exp(values.abs())
    return np.sign(values) * np.log1p(values.abs())


# %% wrong: an inverse for positive values only
# hint: both sides of zero
def signed_log(values, inverse=False):
    if inverse:
        return np.expm1(values)
    return np.sign(values) * np.log1p(values.abs())


# %% wrong: loses the index
# hint: Keep the index
def signed_log(values, inverse=False):
    values = values.reset_index(drop=True)
    if inverse:
        return np.sign(values) * np.expm1(values.abs())
    return np.sign(values) * np.log1p(values.abs())
