"""Knowledge check: a local outlier factor of one."""

# %% right: in lower case
factor_of_one = "b"


# %% wrong: takes it for normal
# hint: Its neighbours may be anomalies too
factor_of_one = "A"


# %% wrong: takes it for a z-score
# hint: LOF knows no centre
factor_of_one = "C"


# %% wrong: takes it for a probability
# hint: LOF is a ratio, not a probability
factor_of_one = "D"
