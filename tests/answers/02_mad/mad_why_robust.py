"""Knowledge check: robust thresholds."""

# %% right: in lower case
why_robust = "a"


# %% wrong: takes robust to mean skew-proof
# hint: Think about breakdown points
why_robust = "B"


# %% wrong: takes fences for percentiles
# hint: Think about breakdown points
why_robust = "C"


# %% wrong: forgets zero spread
# hint: Think about breakdown points
why_robust = "D"
