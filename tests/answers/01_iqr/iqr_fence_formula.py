"""Knowledge check: the fence formula."""

# %% right: in lower case
fence_formula = "b"


# %% wrong: measures from the median
# hint: These fences are measured from the median, not from the quartiles
fence_formula = "A"


# %% wrong: leaves out k
# hint: These fences stand one IQR out
fence_formula = "C"


# %% wrong: uses each half of the box
# hint: These fences use each half of the box in place of the
fence_formula = "D"


# %% wrong: leaves out the quotes
# hint: Without quotes, a letter is the name of a variable
fence_formula = B
