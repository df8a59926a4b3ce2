"""Exercise 2: smallest_sample."""


# %% right: solves for n
def smallest_sample(cut, ddof=0):
    if ddof == 0:
        return math.floor(cut**2) + 2
    return math.floor(((cut + math.sqrt(cut**2 + 4)) / 2) ** 2) + 1


# %% right: searches an array of ceilings
def smallest_sample(cut, ddof=0):
    n = np.arange(2, 10_010)
    ceilings = (n - 1) / np.sqrt(n) if ddof else np.sqrt(n - 1)
    return n[ceilings > cut][0]


# %% wrong: accepts a ceiling equal to the cut
# hint: equal to the cut is not enough
def smallest_sample(cut, ddof=0):
    n = 2
    while (math.sqrt(n - 1) if ddof == 0 else (n - 1) / math.sqrt(n)) < cut:
        n += 1
    return n


# %% wrong: ignores ddof
# hint: a different formula
def smallest_sample(cut, ddof=0):
    n = 2
    while math.sqrt(n - 1) <= cut:
        n += 1
    return n


# %% wrong: adds one for ddof=1
# hint: not always one more
def smallest_sample(cut, ddof=0):
    return math.floor(cut**2) + 2 + ddof


# %% wrong: rounds to the nearest size
# hint: not the nearest
def smallest_sample(cut, ddof=0):
    if ddof == 0:
        return round(cut**2) + 2
    n = 2
    while (n - 1) / math.sqrt(n) <= cut:
        n += 1
    return n
