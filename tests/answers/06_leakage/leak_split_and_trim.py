"""Exercise 3: split_and_trim."""


# %% right: splits, then drops by label
def split_and_trim(X, y, is_test, share=0.05):
    X_train, y_train = X.loc[~is_test], y.loc[~is_test]
    extreme = y_train.index[y_train > np.percentile(y_train, 100 * (1 - share))]
    return X_train.drop(extreme), X.loc[is_test], y_train.drop(extreme), y.loc[is_test]


# %% right: positions
def split_and_trim(X, y, is_test, share=0.05):
    train, test = np.flatnonzero(~is_test), np.flatnonzero(is_test)
    targets = y.to_numpy()[train]
    train = train[targets <= np.quantile(targets, 1 - share)]
    return [X.iloc[train], X.iloc[test], y.iloc[train], y.iloc[test]]


# %% wrong: cleans before splitting
# hint: Test rows above the limit are trimmed
def split_and_trim(X, y, is_test, share=0.05):
    keep = y <= y.quantile(1 - share)
    X, y, is_test = X[keep], y[keep], is_test[keep]
    return X[~is_test], X[is_test], y[~is_test], y[is_test]


# %% wrong: takes the limit from all rows
# hint: Nothing is trimmed
def split_and_trim(X, y, is_test, share=0.05):
    keep = ~is_test & (y <= y.quantile(1 - share))
    return X[keep], X[is_test], y[keep], y[is_test]


# %% wrong: trims the test rows at the training limit
# hint: Test rows above the limit are trimmed
def split_and_trim(X, y, is_test, share=0.05):
    keep = y <= y[~is_test].quantile(1 - share)
    return X[keep & ~is_test], X[keep & is_test], y[keep & ~is_test], y[keep & is_test]


# %% wrong: drops rows from X but not y
# hint: X_train and y_train differ in length
def split_and_trim(X, y, is_test, share=0.05):
    keep = ~is_test & (y <= y[~is_test].quantile(1 - share))
    return X[keep], X[is_test], y[~is_test], y[is_test]


# %% wrong: drops a target on the limit
# hint: exactly on the limit stays
def split_and_trim(X, y, is_test, share=0.05):
    keep = ~is_test & (y < y[~is_test].quantile(1 - share))
    return X[keep], X[is_test], y[keep], y[is_test]


# %% wrong: ignores share
# hint: One row is trimmed where `share` asks for another number
def split_and_trim(X, y, is_test, share=0.05):
    keep = ~is_test & (y <= y[~is_test].quantile(0.95))
    return X[keep], X[is_test], y[keep], y[is_test]


# %% wrong: cuts at the share itself
# hint: The limit is at the `share` quantile
def split_and_trim(X, y, is_test, share=0.05):
    keep = ~is_test & (y <= y[~is_test].quantile(share))
    return X[keep], X[is_test], y[keep], y[is_test]


# %% wrong: returns the parts in another order
# hint: The parts are in another order
def split_and_trim(X, y, is_test, share=0.05):
    keep = ~is_test & (y <= y[~is_test].quantile(1 - share))
    return X[keep], y[keep], X[is_test], y[is_test]


# %% wrong: blanks the caller's trimmed targets
# hint: changes the caller's data
def split_and_trim(X, y, is_test, share=0.05):
    keep = ~is_test & (y <= y[~is_test].quantile(1 - share))
    y[~keep & ~is_test] = 0
    return X[keep], X[is_test], y[keep], y[is_test]
