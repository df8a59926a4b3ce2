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
# hint: Never drop a test row
def split_and_trim(X, y, is_test, share=0.05):
    keep = y <= y.quantile(1 - share)
    X, y, is_test = X[keep], y[keep], is_test[keep]
    return X[~is_test], X[is_test], y[~is_test], y[is_test]


# %% wrong: takes the limit from all rows
# hint: Did the test targets help to set the limit
def split_and_trim(X, y, is_test, share=0.05):
    keep = ~is_test & (y <= y.quantile(1 - share))
    return X[keep], X[is_test], y[keep], y[is_test]


# %% wrong: trims the test rows at the training limit
# hint: Never drop a test row
def split_and_trim(X, y, is_test, share=0.05):
    keep = y <= y[~is_test].quantile(1 - share)
    return X[keep & ~is_test], X[keep & is_test], y[keep & ~is_test], y[keep & is_test]


# %% wrong: drops rows from X but not y
# hint: Drop the same rows from X and from y
def split_and_trim(X, y, is_test, share=0.05):
    keep = ~is_test & (y <= y[~is_test].quantile(1 - share))
    return X[keep], X[is_test], y[~is_test], y[is_test]


# %% wrong: drops a target on the limit
# hint: exactly on the limit stays
def split_and_trim(X, y, is_test, share=0.05):
    keep = ~is_test & (y < y[~is_test].quantile(1 - share))
    return X[keep], X[is_test], y[keep], y[is_test]


# %% wrong: ignores share
# hint: the `share` that is passed in
def split_and_trim(X, y, is_test, share=0.05):
    keep = ~is_test & (y <= y[~is_test].quantile(0.95))
    return X[keep], X[is_test], y[keep], y[is_test]
