"""Knowledge check: inside the scaler."""

# %% right: in lower case
scaler_uses = "c"


# %% wrong: confuses it with the modified z-score
# hint: `center_` and `scale_`
scaler_uses = "A"


# %% wrong: centres on the mean
# hint: `center_` and `scale_`
scaler_uses = "B"


# %% wrong: thinks that it drops rows
# hint: `center_` and `scale_`
scaler_uses = "D"
