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
# hint: y keeps the rows that X has lost
def drop_flagged(detector, X, y, protect=()):
    keep = (detector.predict(X) == 1) | y.isin(protect).to_numpy()
    return X[keep], y


# %% wrong: keeps the outliers
# hint: The outliers are kept
def drop_flagged(detector, X, y, protect=()):
    keep = (detector.predict(X) == -1) | y.isin(protect).to_numpy()
    return X[keep], y[keep]


# %% wrong: ignores protect
# hint: A flagged row of a protected class is dropped
def drop_flagged(detector, X, y, protect=()):
    keep = detector.predict(X) == 1
    return X[keep], y[keep]


# %% wrong: resets the index
# hint: The values are right, but their index is not the one that
def drop_flagged(detector, X, y, protect=()):
    keep = (detector.predict(X) == 1) | y.isin(protect).to_numpy()
    return X[keep].reset_index(drop=True), y[keep].reset_index(drop=True)


# %% wrong: refits the detector
# hint: The detector is fitted again, on X. Use it as it is
def drop_flagged(detector, X, y, protect=()):
    keep = (detector.fit_predict(X) == 1) | y.isin(protect).to_numpy()
    return X[keep], y[keep]


# %% wrong: drops by label
# hint: Dropping by label
def drop_flagged(detector, X, y, protect=()):
    keep = (detector.predict(X) == 1) | y.isin(protect).to_numpy()
    return X.drop(X.index[~keep]), y.drop(y.index[~keep])


# %% wrong: drops in place
# hint: The function changes the caller's data
def drop_flagged(detector, X, y, protect=()):
    keep = (detector.predict(X) == 1) | y.isin(protect).to_numpy()
    X.drop(X.index[~keep], inplace=True)
    return X, y[keep]


# %% wrong: wants both reasons to stay
# hint: Every row is dropped
def drop_flagged(detector, X, y, protect=()):
    keep = (detector.predict(X) == 1) & y.isin(protect).to_numpy()
    return X[keep], y[keep]


# %% wrong: returns X alone
# hint: The result is one table
def drop_flagged(detector, X, y, protect=()):
    keep = (detector.predict(X) == 1) | y.isin(protect).to_numpy()
    return X[keep]


# %% wrong: drops the protected class
# hint: The protected class is dropped whole
def drop_flagged(detector, X, y, protect=()):
    keep = (detector.predict(X) == 1) & ~y.isin(protect).to_numpy()
    return X[keep], y[keep]
