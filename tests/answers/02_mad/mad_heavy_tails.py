"""Knowledge check: heavy tails."""

# %% right: in lower case
heavy_tails = "d"


# %% wrong: thinks that z needs a bell curve to exist
# hint: A z-score can be computed for any shape of column
heavy_tails = "A"


# %% wrong: has the tail shrink the spread
# hint: Huge values stretch the standard deviation
heavy_tails = "B"


# %% wrong: thinks that z is one-sided
# hint: |z| covers both sides of the mean
heavy_tails = "C"
