"""Knowledge check: what makes an outlier contextual."""

# %% right: the letter
contextual_answer = "D"


# %% right: in lower case
contextual_answer = "d"


# %% wrong: option A
# hint: A value that is extreme in every context is a univariate outlier
contextual_answer = "A"


# %% wrong: option B
# hint: A run that is abnormal only as a whole is a collective
contextual_answer = "B"


# %% wrong: option C
# hint: An unseen segment has no baseline, which says nothing about the value
contextual_answer = "C"
