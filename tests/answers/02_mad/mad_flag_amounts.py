"""Exercise 6: flag_amounts."""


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
# hint: Every debt above the spike is flagged, as a MAD of 0
# hint: The MAD of the rest is 0 too, yet no error is
def flag_amounts(values, cut=3.5):
    distance = (values - values.median()).abs()
    return 0.6745 * distance / distance.median() > cut


# %% wrong: lets NaN switch every flag off
# hint: Nothing is flagged
# hint: Nothing but a gap is left beside the spike, yet no error
def flag_amounts(values, cut=3.5):
    rest = values
    if stats.median_abs_deviation(rest) == 0:
        rest = rest[rest != rest.median()]
    if rest.empty or stats.median_abs_deviation(rest) == 0:
        raise ValueError("no spread")
    scores = 0.6745 * (rest - rest.median()) / stats.median_abs_deviation(rest)
    return (scores.abs() > cut).reindex(values.index, fill_value=False)


# %% wrong: one tail only
# hint: Nothing is flagged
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
# hint: A high value between `cut` and 3.5 is not flagged
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if stats.median_abs_deviation(rest) == 0:
        rest = rest[rest != rest.median()]
    if rest.empty or stats.median_abs_deviation(rest) == 0:
        raise ValueError("no spread")
    scores = 0.6745 * (rest - rest.median()) / stats.median_abs_deviation(rest)
    return (scores.abs() > 3.5).reindex(values.index, fill_value=False)


# %% wrong: looks for the spike at zero
# hint: A column whose spike is not at zero is refused
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if stats.median_abs_deviation(rest) == 0:
        rest = rest[rest != 0]
    if rest.empty or stats.median_abs_deviation(rest) == 0:
        raise ValueError("no spread")
    scores = 0.6745 * (rest - rest.median()) / stats.median_abs_deviation(rest)
    return (scores.abs() > cut).reindex(values.index, fill_value=False)


# %% wrong: always sets zeros aside
# hint: Stray zeros go unflagged although the MAD is above 0. Set values
def flag_amounts(values, cut=3.5):
    rest = values[values != 0].dropna()
    if stats.median_abs_deviation(rest) == 0:
        rest = rest[rest != rest.median()]
    if rest.empty or stats.median_abs_deviation(rest) == 0:
        raise ValueError("no spread")
    scores = 0.6745 * (rest - rest.median()) / stats.median_abs_deviation(rest)
    return (scores.abs() > cut).reindex(values.index, fill_value=False)


# %% wrong: scores the spike against the rest
# hint: The spike is scored against the rest
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if stats.median_abs_deviation(rest) == 0:
        rest = rest[rest != rest.median()]
    if rest.empty or stats.median_abs_deviation(rest) == 0:
        raise ValueError("no spread")
    scores = 0.6745 * (values - rest.median()) / stats.median_abs_deviation(rest)
    return (scores.abs() > cut).reindex(values.index, fill_value=False)


# %% wrong: returns flags for the rest alone
# hint: Only the rest has flags
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if stats.median_abs_deviation(rest) == 0:
        rest = rest[rest != rest.median()]
    if rest.empty or stats.median_abs_deviation(rest) == 0:
        raise ValueError("no spread")
    scores = 0.6745 * (rest - rest.median()) / stats.median_abs_deviation(rest)
    return scores.abs() > cut


# %% wrong: flags nothing instead of refusing
# hint: The MAD of the rest is 0 too, yet no error is
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if stats.median_abs_deviation(rest) == 0:
        rest = rest[rest != rest.median()]
    if rest.empty or stats.median_abs_deviation(rest) == 0:
        return pd.Series(False, index=values.index)
    scores = 0.6745 * (rest - rest.median()) / stats.median_abs_deviation(rest)
    return (scores.abs() > cut).reindex(values.index, fill_value=False)


# %% wrong: judges the rest by the default cut
# hint: A value of the rest is flagged although it scores below `cut`
def flag_amounts(values, cut=3.5):
    for judged, limit in [(values, cut), (values.mask(values == values.median()), 3.5)]:
        distance = (judged - judged.median()).abs()
        if distance.median() > 0:
            return 0.6745 * distance / distance.median() > limit
    raise ValueError("No spread.")


# %% wrong: forgets an empty rest
# hint: Nothing but a gap is left beside the spike, yet no error
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if (rest - rest.median()).abs().median() == 0:
        rest = rest[rest != rest.median()]
    mad = (rest - rest.median()).abs().median()
    if mad == 0:
        raise ValueError("no spread")
    flags = 0.6745 * (rest - rest.median()).abs() / mad > cut
    return flags.reindex(values.index, fill_value=False)


# %% wrong: leaves the spike's flags missing
# hint: The spike's flags are NaN. They should be False
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if (rest - rest.median()).abs().median() == 0:
        rest = rest[rest != rest.median()]
    mad = (rest - rest.median()).abs().median()
    if rest.empty or mad == 0:
        raise ValueError("no spread")
    flags = 0.6745 * (rest - rest.median()).abs() / mad > cut
    return flags.reindex(values.index)


# %% wrong: divides by the constant
# hint: Multiply by 0.6745: do not divide by it
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if (rest - rest.median()).abs().median() == 0:
        rest = rest[rest != rest.median()]
    mad = (rest - rest.median()).abs().median()
    if rest.empty or mad == 0:
        raise ValueError("no spread")
    flags = 1 / 0.6745 * (rest - rest.median()).abs() / mad > cut
    return flags.reindex(values.index, fill_value=False)


# %% wrong: keeps only what is above the spike
# hint: A column whose spike is not at zero is refused
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if (rest - rest.median()).abs().median() == 0:
        rest = rest[rest > rest.median()]
    mad = (rest - rest.median()).abs().median()
    if rest.empty or mad == 0:
        raise ValueError("no spread")
    flags = 0.6745 * (rest - rest.median()).abs() / mad > cut
    return flags.reindex(values.index, fill_value=False)


# %% wrong: returns the flagged values
# hint: These are the strays themselves
def flag_amounts(values, cut=3.5):
    rest = values.dropna()
    if (rest - rest.median()).abs().median() == 0:
        rest = rest[rest != rest.median()]
    mad = (rest - rest.median()).abs().median()
    if rest.empty or mad == 0:
        raise ValueError("no spread")
    flags = 0.6745 * (rest - rest.median()).abs() / mad > cut
    return rest[flags]
