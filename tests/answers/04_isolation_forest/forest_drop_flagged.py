"""Exercise 4: drop_flagged."""


# %% right: a list of positions
def drop_flagged(detector, X, y, protect=()):
    verdicts = detector.predict(X)
    stay = [i for i, label in enumerate(y) if verdicts[i] != -1 or label in protect]
    return X.iloc[stay], y.iloc[stay]


# %% right: a mask of the rows to drop
def drop_flagged(detector, X, y, protect=()):
    drop = (detector.decision_function(X) < 0) & ~np.isin(y, list(protect))
    return X.loc[~drop].copy(), y.loc[~drop].copy()


# %% wrong: drops from X but not from y
# hint: filter both X and y
def drop_flagged(detector, X, y, protect=()):
    keep = (detector.predict(X) == 1) | y.isin(protect).to_numpy()
    return X[keep], y


# %% wrong: keeps the outliers
# hint: where `predict` gives 1
def drop_flagged(detector, X, y, protect=()):
    keep = (detector.predict(X) == -1) | y.isin(protect).to_numpy()
    return X[keep], y[keep]


# %% wrong: ignores protect
# hint: or its class is protected
def drop_flagged(detector, X, y, protect=()):
    keep = detector.predict(X) == 1
    return X[keep], y[keep]


# %% wrong: resets the index
# hint: with their index labels
def drop_flagged(detector, X, y, protect=()):
    keep = (detector.predict(X) == 1) | y.isin(protect).to_numpy()
    return X[keep].reset_index(drop=True), y[keep].reset_index(drop=True)


# %% wrong: refits the detector
# hint: do not refit
def drop_flagged(detector, X, y, protect=()):
    keep = (detector.fit_predict(X) == 1) | y.isin(protect).to_numpy()
    return X[keep], y[keep]


# %% wrong: drops by label
# hint: Dropping by label
def drop_flagged(detector, X, y, protect=()):
    keep = (detector.predict(X) == 1) | y.isin(protect).to_numpy()
    return X.drop(X.index[~keep]), y.drop(y.index[~keep])


# %% wrong: drops in place
# hint: do not drop in place
def drop_flagged(detector, X, y, protect=()):
    keep = (detector.predict(X) == 1) | y.isin(protect).to_numpy()
    X.drop(X.index[~keep], inplace=True)
    return X, y[keep]
