"""Knowledge check: heavy tails."""

# %% right: in lower case
heavy_tails = "d"


# %% wrong: thinks that z needs a bell curve to exist
# hint: do to the standard deviation
heavy_tails = "A"


# %% wrong: has the tail shrink the spread
# hint: do to the standard deviation
heavy_tails = "B"


# %% wrong: thinks that z is one-sided
# hint: do to the standard deviation
heavy_tails = "C"
