"""Knowledge check: why winsorize."""

# %% right: the letter
winsorize_answer = "A"


# %% right: in lower case
winsorize_answer = "a"


# %% wrong: option B
# hint: the rest of a row
winsorize_answer = "B"


# %% wrong: option C
# hint: the rest of a row
winsorize_answer = "C"


# %% wrong: option D
# hint: the rest of a row
winsorize_answer = "D"
