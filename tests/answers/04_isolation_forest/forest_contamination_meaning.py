"""Knowledge check: what contamination assumes."""

# %% right: lower case
contamination_meaning = "a"

# %% wrong: a quota for each batch
# hint: what changed, and what did not
contamination_meaning = "B"

# %% wrong: a probability
# hint: what changed, and what did not
contamination_meaning = "C"

# %% wrong: trimming before the fit
# hint: what changed, and what did not
contamination_meaning = "D"
