"""Knowledge check: why winsorize."""

# %% right: the letter
winsorize_answer = "A"


# %% right: in lower case
winsorize_answer = "a"


# %% wrong: option B
# hint: Pulling the extremes in shrinks the variance, and usually moves the mean
winsorize_answer = "B"


# %% wrong: option C
# hint: Every value beyond a cap becomes the same, so capping cannot be
winsorize_answer = "C"


# %% wrong: option D
# hint: Caps are learned, so they must come from the training rows
winsorize_answer = "D"
