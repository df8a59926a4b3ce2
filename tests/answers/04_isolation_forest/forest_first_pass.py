"""Knowledge check: a first pass for fraud."""

# %% right: lower case
first_pass = "c"

# %% wrong: fences on each column
# hint: add up evidence from several columns
first_pass = "A"

# %% wrong: trimming the top
# hint: add up evidence from several columns
first_pass = "B"

# %% wrong: z-scores on each column
# hint: add up evidence from several columns
first_pass = "D"
