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
# hint: A probability cannot pass 1. Work out the chance that every value escapes first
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
# hint: The rate is still that of a cut at 3. Use the argument `cut`
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(3)
    return n * rate, 1 - (1 - rate) ** n


# %% wrong: rounds the count
# hint: The expected number is a whole number
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return round(n * rate), 1 - (1 - rate) ** n


# %% wrong: the height of the curve
# hint: This uses `pdf`, the height of the curve at the cut
def by_chance(n, cut):
    rate = 2 * stats.norm.pdf(cut)
    return n * rate, 1 - (1 - rate) ** n


# %% wrong: the height of the curve, once
# hint: This uses `pdf`, the height of the curve at the cut
def by_chance(n, cut):
    rate = stats.norm.pdf(cut)
    return n * rate, 1 - (1 - rate) ** n


# %% wrong: the share below, once
# hint: This uses the share below the cut
def by_chance(n, cut):
    rate = stats.norm.cdf(cut)
    return n * rate, 1 - (1 - rate) ** n


# %% wrong: the share inside
# hint: This counts the values inside the cuts
def by_chance(n, cut):
    rate = stats.norm.cdf(cut) - stats.norm.cdf(-cut)
    return n * rate, 1 - (1 - rate) ** n


# %% wrong: a quantile function
# hint: The expected number is NaN. That is what `ppf` and `isf` give for a cut: they take a
def by_chance(n, cut):
    rate = 2 * stats.norm.ppf(cut)
    return n * rate, 1 - (1 - rate) ** n


# %% wrong: halves the tail
# hint: One tail is halved
def by_chance(n, cut):
    rate = stats.norm.sf(cut) / 2
    return n * rate, 1 - (1 - rate) ** n


# %% wrong: halves the cut
# hint: The cut is halved
def by_chance(n, cut):
    rate = stats.norm.sf(cut / 2)
    return n * rate, 1 - (1 - rate) ** n


# %% wrong: misplaces a bracket
# hint: The rate is `2 - cdf`, which is above 1. Put `1 - cdf` in brackets before you double it
def by_chance(n, cut):
    rate = 2 * 1 - stats.norm.cdf(cut)
    return n * rate, 1 - (1 - rate) ** n


# %% wrong: a rate from memory
# hint: The rate is the rounded 0.3%. Calculate it from `cut`, with `stats.norm`
def by_chance(n, cut):
    rate = 0.003
    return n * rate, 1 - (1 - rate) ** n


# %% wrong: the rate in place of the count
# hint: The first number is a share of the values
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return rate, 1 - (1 - rate) ** n


# %% wrong: every value is flagged
# hint: The second number is about 0, as the chance that every value is flagged would be
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return n * rate, rate**n


# %% wrong: not every value is flagged
# hint: A flag is not certain
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return n * rate, 1 - rate**n


# %% wrong: multiplies by n
# hint: The chance of escaping is multiplied by `n`
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return n * rate, 1 - (1 - rate) * n


# %% wrong: exactly one flag
# hint: This is the chance of exactly one flag
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return n * rate, stats.binom.pmf(1, n, rate)


# %% wrong: more than one flag
# hint: This is the chance of more than one flag
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return n * rate, stats.binom.sf(1, n, rate)


# %% wrong: an approximation
# hint: `1 - exp(-n * rate)` is only an approximation
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return n * rate, 1 - np.exp(-n * rate)


# %% wrong: one tail in the probability
# hint: The probability counts only one tail
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return n * rate, 1 - stats.norm.cdf(cut) ** n


# %% wrong: one number
# hint: One number is returned
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return n * rate


# %% wrong: a dict
# hint: The result is a dict
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return {"flags": n * rate, "chance": 1 - (1 - rate) ** n}


# %% wrong: rounds both
# hint: The result has been rounded
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return round(n * rate, 2), round(1 - (1 - rate) ** n, 2)


# %% wrong: the count in place of the rate
# hint: A flag is not certain
def by_chance(n, cut):
    rate = 2 * stats.norm.sf(cut)
    return n * rate, 1 - (1 - n * rate) ** n
