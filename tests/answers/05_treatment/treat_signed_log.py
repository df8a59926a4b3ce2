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
# hint: `exp` undoes the log, but the 1 that was added must come
def signed_log(values, inverse=False):
    if inverse:
        return np.sign(values) * np.exp(values.abs())
    return np.sign(values) * np.log1p(values.abs())


# %% wrong: an inverse for positive values only
# hint: This undoes only the positive side
def signed_log(values, inverse=False):
    if inverse:
        return np.expm1(values)
    return np.sign(values) * np.log1p(values.abs())


# %% wrong: loses the index
# hint: The values are right, but lack the index of `values`
def signed_log(values, inverse=False):
    values = values.reset_index(drop=True)
    if inverse:
        return np.sign(values) * np.expm1(values.abs())
    return np.sign(values) * np.log1p(values.abs())


# %% wrong: takes a plain log
# hint: The 1 is missing
def signed_log(values, inverse=False):
    if inverse:
        return np.sign(values) * np.expm1(values.abs())
    return np.sign(values) * np.log(values.abs())


# %% wrong: adds one twice
# hint: The 1 is added twice
def signed_log(values, inverse=False):
    if inverse:
        return np.sign(values) * np.expm1(values.abs())
    return np.sign(values) * np.log1p(1 + values.abs())


# %% wrong: adds one before the size
# hint: Take the size of x first, then add 1.
def signed_log(values, inverse=False):
    if inverse:
        return np.sign(values) * np.expm1(values.abs())
    return np.sign(values) * np.log((1 + values).abs())


# %% wrong: ignores inverse
# hint: The transform is applied again
def signed_log(values, inverse=False):
    if inverse:
        return np.sign(values) * np.log1p(values.abs())
    return np.sign(values) * np.log1p(values.abs())


# %% wrong: takes one off after the sign
# hint: The 1 comes off after the sign is put back
def signed_log(values, inverse=False):
    if inverse:
        return np.sign(values) * np.exp(values.abs()) - 1
    return np.sign(values) * np.log1p(values.abs())
