"""Knowledge check: what contamination assumes."""

# %% right: lower case
contamination_meaning = "a"

# %% wrong: a quota for each batch
# hint: The cut is frozen in training
contamination_meaning = "B"

# %% wrong: a probability
# hint: A forest's scores are not probabilities
contamination_meaning = "C"

# %% wrong: trimming before the fit
# hint: `contamination` changes no tree
contamination_meaning = "D"
