"""Knowledge check: flagged frauds in the training data."""

# %% right: lower case
flagged_rows = "d"

# %% wrong: deletes the positive class
# hint: left to learn fraud from
flagged_rows = "A"

# %% wrong: deletes test rows too
# hint: left to learn fraud from
flagged_rows = "B"

# %% wrong: erases the evidence
# hint: left to learn fraud from
flagged_rows = "C"
