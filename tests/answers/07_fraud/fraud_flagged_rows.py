"""Knowledge check: flagged frauds in the training data."""

# %% right: lower case
flagged_rows = "d"

# %% wrong: deletes the positive class
# hint: Deleting them removes most of the frauds that the classifier must learn
flagged_rows = "A"

# %% wrong: deletes test rows too
# hint: Deleting test rows too hides the damage
flagged_rows = "B"

# %% wrong: erases the evidence
# hint: Replacing the extremes keeps the rows, but erases the evidence of fraud
flagged_rows = "C"


# %% wrong: writes the letter without quotes
# hint: Without quotes, a letter is the name of a variable
flagged_rows = D
