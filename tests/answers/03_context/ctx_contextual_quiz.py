"""Knowledge check: what makes an outlier contextual."""

# %% right: the letter
contextual_answer = "D"


# %% right: in lower case
contextual_answer = "d"


# %% wrong: option A
# hint: why the blizzard was strange
contextual_answer = "A"


# %% wrong: option B
# hint: why the blizzard was strange
contextual_answer = "B"


# %% wrong: option C
# hint: why the blizzard was strange
contextual_answer = "C"
