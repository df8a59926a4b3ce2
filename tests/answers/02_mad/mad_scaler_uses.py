"""Knowledge check: inside the scaler."""

# %% right: in lower case
scaler_uses = "c"


# %% wrong: confuses it with the modified z-score
# hint: The MAD belongs to the modified z-score, not to `RobustScaler`
scaler_uses = "A"


# %% wrong: centres on the mean
# hint: `RobustScaler` does not use the mean, which is not robust
scaler_uses = "B"


# %% wrong: thinks that it drops rows
# hint: A scaler never drops a row
scaler_uses = "D"
