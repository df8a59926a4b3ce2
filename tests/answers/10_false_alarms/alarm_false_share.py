"""Knowledge check: the share of alerts that are false."""

# %% right: in lower case
false_share = "c"


# %% wrong: the false-alarm rate
# hint: 1% is a share of the honest payments, not of the alerts
false_share = "A"


# %% wrong: the share that is real
# hint: This is the share of the alerts that are real
false_share = "B"


# %% wrong: the share that passes
# hint: This is the share of the honest payments that pass
false_share = "D"
