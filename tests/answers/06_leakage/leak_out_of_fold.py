"""Exercise 4: out_of_fold."""


# %% right: joins the folds and restores the order
def out_of_fold(model, keep_rule, X, y, cv):
    parts = []
    for train, held in cv.split(X, y):
        kept = train[keep_rule(X.iloc[train], y.iloc[train])]
        fitted = clone(model).fit(X.iloc[kept], y.iloc[kept])
        parts.append(pd.Series(fitted.predict(X.iloc[held]), index=X.index[held]))
    return pd.concat(parts).reindex(X.index)


# %% right: hands cleaned splits to cross_val_predict
def out_of_fold(model, keep_rule, X, y, cv):
    splits = [
        (train[keep_rule(X.iloc[train], y.iloc[train])], held) for train, held in cv.split(X, y)
    ]
    return pd.Series(cross_val_predict(model, X, y, cv=splits), index=X.index)


# %% wrong: the leaky code, unchanged
# hint: The outlier gets no prediction
def out_of_fold(model, keep_rule, X, y, cv):
    keep = keep_rule(X, y)
    predictions = cross_val_predict(model, X[keep], y[keep], cv=cv)
    return pd.Series(predictions, index=X.index[keep])


# %% wrong: runs the rule once, on all rows
# hint: The rule is called once, on all the rows
def out_of_fold(model, keep_rule, X, y, cv):
    keep = keep_rule(X, y)
    splits = [(train[keep[train]], held) for train, held in cv.split(X, y)]
    return pd.Series(cross_val_predict(model, X, y, cv=splits), index=X.index)


# %% wrong: cleans the validation fold too
# hint: Validation rows are cleaned away
def out_of_fold(model, keep_rule, X, y, cv):
    predictions = pd.Series(np.nan, index=X.index)
    for split in cv.split(X, y):
        train, held = (rows[keep_rule(X.iloc[rows], y.iloc[rows])] for rows in split)
        if len(held):
            fitted = clone(model).fit(X.iloc[train], y.iloc[train])
            predictions.iloc[held] = fitted.predict(X.iloc[held])
    return predictions


# %% wrong: drops rows from X but not y
# hint: Two things that must match row for row differ in length
def out_of_fold(model, keep_rule, X, y, cv):
    predictions = pd.Series(np.nan, index=X.index)
    for train, held in cv.split(X, y):
        keep = keep_rule(X.iloc[train], y.iloc[train])
        fitted = clone(model).fit(X.iloc[train][keep], y.iloc[train])
        predictions.iloc[held] = fitted.predict(X.iloc[held])
    return predictions


# %% wrong: takes positions for labels
# hint: These numbers are not labels here
def out_of_fold(model, keep_rule, X, y, cv):
    predictions = pd.Series(np.nan, index=X.index)
    for train, held in cv.split(X, y):
        kept = train[keep_rule(X.loc[train], y.loc[train])]
        predictions.loc[held] = clone(model).fit(X.loc[kept], y.loc[kept]).predict(X.loc[held])
    return predictions


# %% wrong: leaves the predictions in fold order
# hint: The predictions are in the order of the folds
def out_of_fold(model, keep_rule, X, y, cv):
    predictions = []
    for train, held in cv.split(X, y):
        kept = train[keep_rule(X.iloc[train], y.iloc[train])]
        predictions.extend(clone(model).fit(X.iloc[kept], y.iloc[kept]).predict(X.iloc[held]))
    return pd.Series(predictions, index=X.index)


# %% wrong: fits the caller's model
# hint: `model` itself is fitted
def out_of_fold(model, keep_rule, X, y, cv):
    predictions = pd.Series(np.nan, index=X.index)
    for train, held in cv.split(X, y):
        kept = train[keep_rule(X.iloc[train], y.iloc[train])]
        predictions.iloc[held] = model.fit(X.iloc[kept], y.iloc[kept]).predict(X.iloc[held])
    return predictions


# %% wrong: stores the predictions in an integer array
# hint: cut to whole numbers
def out_of_fold(model, keep_rule, X, y, cv):
    predictions = np.zeros_like(y)
    for train, held in cv.split(X, y):
        kept = train[keep_rule(X.iloc[train], y.iloc[train])]
        predictions[held] = clone(model).fit(X.iloc[kept], y.iloc[kept]).predict(X.iloc[held])
    return pd.Series(predictions, index=X.index)


# %% wrong: stores the predictions in a copy of an integer y
# hint: The predictions are stored among whole numbers
def out_of_fold(model, keep_rule, X, y, cv):
    predictions = y.copy()
    for train, held in cv.split(X, y):
        kept = train[keep_rule(X.iloc[train], y.iloc[train])]
        predictions.iloc[held] = clone(model).fit(X.iloc[kept], y.iloc[kept]).predict(X.iloc[held])
    return predictions


# %% wrong: gives the rule arrays
# hint: a DataFrame and a Series
def out_of_fold(model, keep_rule, X, y, cv):
    table, target = X.to_numpy(), y.to_numpy()
    splits = [(train[keep_rule(table[train], target[train])], held) for train, held in cv.split(X)]
    return pd.Series(cross_val_predict(model, X, y, cv=splits), index=X.index)


# %% wrong: ignores the rule's verdict
# hint: The model is fitted on all the training rows
def out_of_fold(model, keep_rule, X, y, cv):
    predictions = pd.Series(np.nan, index=X.index)
    for train, held in cv.split(X, y):
        kept = train[keep_rule(X.iloc[train], y.iloc[train])]
        predictions.iloc[held] = (
            clone(model).fit(X.iloc[train], y.iloc[train]).predict(X.iloc[held])
        )
    return predictions


# %% wrong: returns inside the loop
# hint: Only the first round is run
def out_of_fold(model, keep_rule, X, y, cv):
    predictions = pd.Series(np.nan, index=X.index)
    for train, held in cv.split(X, y):
        kept = train[keep_rule(X.iloc[train], y.iloc[train])]
        predictions.iloc[held] = clone(model).fit(X.iloc[kept], y.iloc[kept]).predict(X.iloc[held])
        return predictions


# %% wrong: picks rows with bare brackets
# hint: These numbers are not labels here
def out_of_fold(model, keep_rule, X, y, cv):
    predictions = pd.Series(np.nan, index=X.index)
    for train, held in cv.split(X, y):
        kept = train[keep_rule(X[train], y.iloc[train])]
        predictions.iloc[held] = clone(model).fit(X[kept], y.iloc[kept]).predict(X[held])
    return predictions
