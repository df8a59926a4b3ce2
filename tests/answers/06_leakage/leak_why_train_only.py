"""Knowledge check: why the forest is fitted on training rows only."""

# %% right: test rows would define normal
why_train_only = "D"

# %% right: in lower case
why_train_only = "d"

# %% wrong: deeper trees
# hint: A tree's depth is capped by the subsample size, not by the
why_train_only = "A"

# %% wrong: contamination counted twice
# hint: `contamination` is one share of all the rows fitted
why_train_only = "B"

# %% wrong: fitted rows count as normal
# hint: A forest does flag rows that it was fitted on
why_train_only = "C"
