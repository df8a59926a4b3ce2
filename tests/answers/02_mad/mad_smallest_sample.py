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
# hint: With 10 values the ceiling equals the cut
def smallest_sample(cut, ddof=0):
    n = 2
    while (math.sqrt(n - 1) if ddof == 0 else (n - 1) / math.sqrt(n)) < cut:
        n += 1
    return n


# %% wrong: ignores ddof
# hint: This is the size for ddof=0. With ddof=1, the ceiling for 8
def smallest_sample(cut, ddof=0):
    n = 2
    while math.sqrt(n - 1) <= cut:
        n += 1
    return n


# %% wrong: adds one for ddof=1
# hint: For some cuts the size is one too many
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


# %% wrong: searches only up to 100
# hint: For some cuts the search ends with no result
def smallest_sample(cut, ddof=0):
    for n in range(2, 101):
        ceiling = (n - 1) / math.sqrt(n) if ddof else math.sqrt(n - 1)
        if ceiling > cut:
            return n


# %% wrong: swaps the ceilings
# hint: This is one too many for ddof=0: the ceiling is above the
def smallest_sample(cut, ddof=0):
    for n in range(2, 20000):
        ceiling = (n - 1) / math.sqrt(n) if not ddof else math.sqrt(n - 1)
        if ceiling > cut:
            return n


# %% wrong: takes the root of n
# hint: With 10 values the ceiling equals the cut
def smallest_sample(cut, ddof=0):
    for n in range(2, 20000):
        ceiling = (n - 1) / math.sqrt(n) if ddof else math.sqrt(n)
        if ceiling > cut:
            return n


# %% wrong: writes ^ for a power
# hint: In Python a power is written `**`, not `^`
def smallest_sample(cut, ddof=0):
    for n in range(2, 20000):
        ceiling = (n - 1) / math.sqrt(n) if ddof else (n - 1) ^ 0.5
        if ceiling > cut:
            return n
