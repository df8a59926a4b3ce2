"""Exercise 7: flag_amounts."""


# %% right: scores the rest, then restores the other rows
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if stats.median_abs_deviation(rest) == 0:
        rest = rest[rest != rest.median()]
    if rest.empty or stats.median_abs_deviation(rest) == 0:
        raise ValueError("no spread")
    scores = 0.6745 * (rest - rest.median()) / stats.median_abs_deviation(rest)
    return (scores.abs() > cut).reindex(values.index, fill_value=False)


# %% right: turns the cut into a pair of limits
def flag_amounts(values, cut=3.5):
    spike = values == values.median()
    has_spike = spike.sum() > values.count() / 2
    judged = values.notna() & ~spike if has_spike else values.notna()
    centre = values[judged].median()
    reach = cut * 1.4826 * (values[judged] - centre).abs().median()
    if not reach > 0:
        raise ValueError("no spread")
    return judged & ~values.between(centre - reach, centre + reach)


# %% wrong: divides by zero spread
# hint: flags all but the spike
def flag_amounts(values, cut=3.5):
    distance = (values - values.median()).abs()
    return 0.6745 * distance / distance.median() > cut


# %% wrong: lets NaN switch every flag off
# hint: Has a NaN spoilt a median
def flag_amounts(values, cut=3.5):
    rest = values
    if stats.median_abs_deviation(rest) == 0:
        rest = rest[rest != rest.median()]
    if rest.empty or stats.median_abs_deviation(rest) == 0:
        raise ValueError("no spread")
    scores = 0.6745 * (rest - rest.median()) / stats.median_abs_deviation(rest)
    return (scores.abs() > cut).reindex(values.index, fill_value=False)


# %% wrong: one tail only
# hint: Flag both tails
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if stats.median_abs_deviation(rest) == 0:
        rest = rest[rest != rest.median()]
    if rest.empty or stats.median_abs_deviation(rest) == 0:
        raise ValueError("no spread")
    scores = 0.6745 * (rest - rest.median()) / stats.median_abs_deviation(rest)
    return (scores > cut).reindex(values.index, fill_value=False)


# %% wrong: leaves out the constant
# hint: 0.6745 is missing
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if stats.median_abs_deviation(rest) == 0:
        rest = rest[rest != rest.median()]
    if rest.empty or stats.median_abs_deviation(rest) == 0:
        raise ValueError("no spread")
    scores = (rest - rest.median()) / stats.median_abs_deviation(rest)
    return (scores.abs() > cut).reindex(values.index, fill_value=False)


# %% wrong: ignores the cut
# hint: not a fixed 3.5
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if stats.median_abs_deviation(rest) == 0:
        rest = rest[rest != rest.median()]
    if rest.empty or stats.median_abs_deviation(rest) == 0:
        raise ValueError("no spread")
    scores = 0.6745 * (rest - rest.median()) / stats.median_abs_deviation(rest)
    return (scores.abs() > 3.5).reindex(values.index, fill_value=False)


# %% wrong: looks for the spike at zero
# hint: at the median, wherever that is
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if stats.median_abs_deviation(rest) == 0:
        rest = rest[rest != 0]
    if rest.empty or stats.median_abs_deviation(rest) == 0:
        raise ValueError("no spread")
    scores = 0.6745 * (rest - rest.median()) / stats.median_abs_deviation(rest)
    return (scores.abs() > cut).reindex(values.index, fill_value=False)


# %% wrong: always sets zeros aside
# hint: only when the MAD is 0
def flag_amounts(values, cut=3.5):
    rest = values[values != 0].dropna()
    if stats.median_abs_deviation(rest) == 0:
        rest = rest[rest != rest.median()]
    if rest.empty or stats.median_abs_deviation(rest) == 0:
        raise ValueError("no spread")
    scores = 0.6745 * (rest - rest.median()) / stats.median_abs_deviation(rest)
    return (scores.abs() > cut).reindex(values.index, fill_value=False)


# %% wrong: scores the spike against the rest
# hint: it is never flagged
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if stats.median_abs_deviation(rest) == 0:
        rest = rest[rest != rest.median()]
    if rest.empty or stats.median_abs_deviation(rest) == 0:
        raise ValueError("no spread")
    scores = 0.6745 * (values - rest.median()) / stats.median_abs_deviation(rest)
    return (scores.abs() > cut).reindex(values.index, fill_value=False)


# %% wrong: returns flags for the rest alone
# hint: every original row
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if stats.median_abs_deviation(rest) == 0:
        rest = rest[rest != rest.median()]
    if rest.empty or stats.median_abs_deviation(rest) == 0:
        raise ValueError("no spread")
    scores = 0.6745 * (rest - rest.median()) / stats.median_abs_deviation(rest)
    return scores.abs() > cut


# %% wrong: flags nothing instead of refusing
# hint: Raise ValueError if the rest has no spread
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if stats.median_abs_deviation(rest) == 0:
        rest = rest[rest != rest.median()]
    if rest.empty or stats.median_abs_deviation(rest) == 0:
        return pd.Series(False, index=values.index)
    scores = 0.6745 * (rest - rest.median()) / stats.median_abs_deviation(rest)
    return (scores.abs() > cut).reindex(values.index, fill_value=False)


# %% wrong: judges the rest by the default cut
# hint: the same `cut`
def flag_amounts(values, cut=3.5):
    for judged, limit in [(values, cut), (values.mask(values == values.median()), 3.5)]:
        distance = (judged - judged.median()).abs()
        if distance.median() > 0:
            return 0.6745 * distance / distance.median() > limit
    raise ValueError("No spread.")
