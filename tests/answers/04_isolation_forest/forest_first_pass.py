"""Knowledge check: a first pass for fraud."""

# %% right: lower case
first_pass = "c"

# %% wrong: fences on each column
# hint: Fences judge each column alone, so they miss a row that is
first_pass = "A"

# %% wrong: trimming the top
# hint: Trimming looks at one column, and these frauds are extreme in none
first_pass = "B"

# %% wrong: z-scores on each column
# hint: A z-score judges each column alone, so it misses a row that
first_pass = "D"
