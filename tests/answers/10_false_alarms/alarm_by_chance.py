"""Exercise 1: what chance gives."""


# %% right: the binomial distribution
def by_chance(n, cut):
    flags = stats.binom(n, 2 * stats.norm.cdf(-cut))
    return [flags.mean(), flags.sf(0)]


# %% right: from the share inside
def by_chance(n, cut):
    inside = stats.norm.cdf(cut) - stats.norm.cdf(-cut)
    return n - n * inside, 1 - inside**n


# %% wrong: one tail
# hint: Only one tail is counted
def by_chance(n, cut):
    rate = stats.norm.sf(cut)
    return n * rate, 1 - (1 - rate) ** n


# %% wrong: takes the share below the cut
# hint: This uses the share below the cut
def by_chance(n, cut):
    rate = 2 * stats.norm.cdf(cut)
    return n * rate, 1 - (1 - rate) ** n


# %% wrong: adds the probabilities
# hint: A probability cannot pass 1. Work out the chance that every value
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return n * rate, n * rate


# %% wrong: caps the sum at one
# hint: A flag is not certain
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return n * rate, min(1, n * rate)


# %% wrong: the chance of no flag
# hint: The second number is the chance of no flag
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return n * rate, (1 - rate) ** n


# %% wrong: the chance for one value
# hint: The second number is the chance for one value
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return n * rate, rate


# %% wrong: a percentage
# hint: The probability is a percentage
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return n * rate, 100 * (1 - (1 - rate) ** n)


# %% wrong: swaps the two
# hint: The two numbers are swapped
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return 1 - (1 - rate) ** n, n * rate


# %% wrong: always cuts at three
# hint: The cut is always 3. Use the argument `cut`
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(3)
    return n * rate, 1 - (1 - rate) ** n


# %% wrong: rounds the count
# hint: The expected number comes first, then the probability
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return round(n * rate), 1 - (1 - rate) ** n
