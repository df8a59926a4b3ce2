"""Exercise 2: copies_to_hide."""


# %% right: scipy on a growing list
def copies_to_hide(values, bad, cut=3):
    for m in range(1, len(values) + 1):
        if abs(stats.zscore([*values, *[bad] * m], nan_policy="omit")[-1]) <= cut:
            return m


# %% right: the mean and variance of a mixture, for every m at once
def copies_to_hide(values, bad, cut=3):
    m = np.arange(1, len(values) + 1)
    share = m / (m + values.count())
    gap = abs(bad - values.mean())
    variance = (1 - share) * (values.var(ddof=0) + share * gap**2)
    return m[(1 - share) * gap <= cut * np.sqrt(variance)][0]


# %% wrong: returns the last count that is flagged
# hint: still flagged
def copies_to_hide(values, bad, cut=3):
    for m in range(1, len(values) + 1):
        sample = pd.Series([*values, *[bad] * m])
        if abs(bad - sample.mean()) / sample.std(ddof=0) <= cut:
            return m - 1


# %% wrong: looks at the upper tail only
# hint: One copy scores -7.0, which is flagged
def copies_to_hide(values, bad, cut=3):
    for m in range(1, len(values) + 1):
        sample = pd.Series([*values, *[bad] * m])
        if (bad - sample.mean()) / sample.std(ddof=0) <= cut:
            return m


# %% wrong: takes pandas' default ddof
# hint: One copy scores 3.1 with ddof=0. It hides only with ddof=1, the
def copies_to_hide(values, bad, cut=3):
    for m in range(1, len(values) + 1):
        sample = pd.Series([*values, *[bad] * m])
        if abs(bad - sample.mean()) / sample.std() <= cut:
            return m


# %% wrong: ignores the cut
# hint: not a fixed 3
def copies_to_hide(values, bad, cut=3):
    for m in range(1, len(values) + 1):
        sample = pd.Series([*values, *[bad] * m])
        if abs(bad - sample.mean()) / sample.std(ddof=0) <= 3:
            return m


# %% wrong: starts from no copies
# hint: The count starts at no copies
def copies_to_hide(values, bad, cut=3):
    for m in range(0, len(values) + 1):
        sample = pd.Series([*values, *[bad] * m])
        if abs(bad - sample.mean()) / sample.std(ddof=0) <= cut:
            return m


# %% wrong: lets NaN spoil the score
# hint: Drop NaN first
def copies_to_hide(values, bad, cut=3):
    m = 1
    while abs(stats.zscore([*values, *[bad] * m])[-1]) > cut:
        m += 1
    return m


# %% wrong: appends to the caller's Series
# hint: The function changes the caller's Series
def copies_to_hide(values, bad, cut=3):
    for m in range(1, len(values) + 1):
        values.loc[-m] = bad
        if abs(bad - values.mean()) / values.std(ddof=0) <= cut:
            return m


# %% wrong: lets the copies pile up
# hint: The copies pile up from one round to the next
def copies_to_hide(values, bad, cut=3):
    sample = list(values.dropna())
    for m in range(1, len(values) + 1):
        sample += [bad] * m
        longer = np.array(sample)
        if abs(bad - longer.mean()) / longer.std() <= cut:
            return m


# %% wrong: scores against the original values
# hint: `copies_to_hide` gives None when it ends without reaching a `return`
def copies_to_hide(values, bad, cut=3):
    sample = list(values.dropna())
    for m in range(1, len(values) + 1):
        longer = np.array(sample)
        if abs(bad - longer.mean()) / longer.std() <= cut:
            return m


# %% wrong: returns the sample's size
# hint: This is the size of the whole sample
def copies_to_hide(values, bad, cut=3):
    sample = list(values.dropna())
    for m in range(1, len(values) + 1):
        longer = np.array(sample + [bad] * m)
        if abs(bad - longer.mean()) / longer.std() <= cut:
            return len(longer)


# %% wrong: compares the wrong way round
# hint: One copy scores -7.0, which is flagged
def copies_to_hide(values, bad, cut=3):
    sample = list(values.dropna())
    for m in range(1, len(values) + 1):
        longer = np.array(sample + [bad] * m)
        if abs(bad - longer.mean()) / longer.std() > cut:
            return m


# %% wrong: keeps NaN in a NumPy array
# hint: With NaN among the values, no m is ever found
def copies_to_hide(values, bad, cut=3):
    sample = list(values)
    for m in range(1, len(values) + 1):
        longer = np.array(sample + [bad] * m)
        if abs(bad - longer.mean()) / longer.std() <= cut:
            return m


# %% wrong: appends to a Series
# hint: pandas has no `append`
def copies_to_hide(values, bad, cut=3):
    sample = list(values.dropna())
    for m in range(1, len(values) + 1):
        longer = values.append(pd.Series([bad] * m))
        if abs(bad - longer.mean()) / longer.std() <= cut:
            return m
