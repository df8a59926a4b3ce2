"""Knowledge check: robust thresholds."""

# %% right: in lower case
why_robust = "a"


# %% wrong: takes robust to mean skew-proof
# hint: Robust to extremes does not mean adjusted for skew
why_robust = "B"


# %% wrong: takes fences for percentiles
# hint: Fences are not percentiles
why_robust = "C"


# %% wrong: forgets zero spread
# hint: The IQR can be 0, as that of Debt is
why_robust = "D"
