"""Knowledge check: why the forest is fitted on training rows only."""

# %% right: test rows would define normal
why_train_only = "D"

# %% right: in lower case
why_train_only = "d"

# %% wrong: deeper trees
# hint: could not have seen in use
why_train_only = "A"

# %% wrong: contamination counted twice
# hint: could not have seen in use
why_train_only = "B"

# %% wrong: fitted rows count as normal
# hint: could not have seen in use
why_train_only = "C"
