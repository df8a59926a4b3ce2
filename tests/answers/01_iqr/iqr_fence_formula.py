"""Knowledge check: the fence formula."""

# %% right: in lower case
fence_formula = "b"


# %% wrong: measures from the median
# hint: k whole IQRs beyond its own quartile
fence_formula = "A"


# %% wrong: leaves out k
# hint: k whole IQRs beyond its own quartile
fence_formula = "C"


# %% wrong: uses each half of the box
# hint: k whole IQRs beyond its own quartile
fence_formula = "D"
