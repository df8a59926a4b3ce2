"""Exercise 4: forest_suspicion."""


# %% right: a pipeline, with a scaler
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    logged = history.columns.isin(log_columns)
    model = make_pipeline(
        SimpleImputer(strategy="median"),
        FunctionTransformer(lambda values: np.where(logged, np.log1p(values), values)),
        StandardScaler(),
        IsolationForest(n_estimators=n_estimators, random_state=seed),
    )
    return pd.Series(-model.fit(history).score_samples(new), index=new.index)


# %% right: one stacked table, and decision_function
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    both = pd.concat([history, new]).fillna(history.median()).astype(float)
    for name in log_columns:
        both[name] = np.log(1 + both[name])
    values = both.to_numpy()
    forest = IsolationForest(n_estimators=n_estimators, random_state=seed)
    forest.fit(values[: len(history)])
    return pd.Series(0.5 - forest.decision_function(values[len(history) :]), index=new.index)


# %% wrong: keeps scikit-learn's sign
# hint: `score_samples` gives minus the score
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()

    def prepare(table):
        filled = table.fillna(medians)
        return filled.assign(**{name: np.log1p(filled[name]) for name in log_columns})

    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(prepare(history))
    return pd.Series(forest.score_samples(prepare(new)), index=new.index)


# %% wrong: fits on history and new rows together
# hint: A row's score changes with the other new rows
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()

    def prepare(table):
        filled = table.fillna(medians)
        return filled.assign(**{name: np.log1p(filled[name]) for name in log_columns})

    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(
        prepare(pd.concat([history, new]))
    )
    return pd.Series(-forest.score_samples(prepare(new)), index=new.index)


# %% wrong: sets no random_state
# hint: as its `random_state`
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()

    def prepare(table):
        filled = table.fillna(medians)
        return filled.assign(**{name: np.log1p(filled[name]) for name in log_columns})

    forest = IsolationForest(n_estimators=n_estimators).fit(prepare(history))
    return pd.Series(-forest.score_samples(prepare(new)), index=new.index)


# %% wrong: fills each table from its own medians
# hint: A gap is not filled with the history's median
def forest_suspicion(history, new, log_columns, n_estimators, seed):

    def prepare(table):
        filled = table.fillna(table.median())
        return filled.assign(**{name: np.log1p(filled[name]) for name in log_columns})

    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(prepare(history))
    return pd.Series(-forest.score_samples(prepare(new)), index=new.index)


# %% wrong: fills with means
# hint: A gap is not filled with the history's median
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    means = history.mean()

    def prepare(table):
        filled = table.fillna(means)
        return filled.assign(**{name: np.log1p(filled[name]) for name in log_columns})

    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(prepare(history))
    return pd.Series(-forest.score_samples(prepare(new)), index=new.index)


# %% wrong: takes logarithms of the history only
# hint: Only the history is logged
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()

    def prepare(table):
        filled = table.fillna(medians)
        return filled.assign(**{name: np.log1p(filled[name]) for name in log_columns})

    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(prepare(history))
    return pd.Series(-forest.score_samples(new.fillna(medians)), index=new.index)


# %% wrong: drops the history rows with gaps
# hint: The history's own gaps are not filled
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()

    def prepare(table):
        filled = table.fillna(medians)
        return filled.assign(**{name: np.log1p(filled[name]) for name in log_columns})

    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(
        prepare(history.dropna())
    )
    return pd.Series(-forest.score_samples(prepare(new)), index=new.index)


# %% wrong: loses the index
# hint: The scores are numbered afresh
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()

    def prepare(table):
        filled = table.fillna(medians)
        return filled.assign(**{name: np.log1p(filled[name]) for name in log_columns})

    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(prepare(history))
    return pd.Series(-forest.score_samples(prepare(new)))


# %% wrong: takes the decision function
# hint: These come from `decision_function`, which is shifted
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()
    history, new = history.fillna(medians), new.fillna(medians)
    for name in log_columns:
        history[name], new[name] = np.log1p(history[name]), np.log1p(new[name])
    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(history)
    return pd.Series(-forest.decision_function(new), index=new.index)


# %% wrong: returns the labels
# hint: These are the labels of `predict`
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()
    history, new = history.fillna(medians), new.fillna(medians)
    for name in log_columns:
        history[name], new[name] = np.log1p(history[name]), np.log1p(new[name])
    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(history)
    return pd.Series(-forest.predict(new), index=new.index)


# %% wrong: fits on the new rows
# hint: Both rows score 0.5, as in a forest fitted on just these
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()
    history, new = history.fillna(medians), new.fillna(medians)
    for name in log_columns:
        history[name], new[name] = np.log1p(history[name]), np.log1p(new[name])
    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(new)
    return pd.Series(-forest.score_samples(new), index=new.index)


# %% wrong: takes plain logs
# hint: Use `log1p`, not `log`
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()
    history, new = history.fillna(medians), new.fillna(medians)
    for name in log_columns:
        history[name], new[name] = np.log(history[name]), np.log(new[name])
    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(history)
    return pd.Series(-forest.score_samples(new), index=new.index)


# %% wrong: types n_estimator for the n_estimators option
# hint: That call has no option `n_estimator`
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()
    train = history.fillna(medians)
    test = new.fillna(medians)
    for col in log_columns:
        train[col] = np.log1p(train[col])
        test[col] = np.log1p(test[col])
    forest = IsolationForest(n_estimator=n_estimators, random_state=seed)
    forest.fit(train)
    return pd.Series(-forest.score_samples(test), index=new.index)


# %% wrong: fixes the seed at 42
# hint: The scores are the same for another `seed`
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()
    past, rows = history.fillna(medians), new.fillna(medians)
    for name in log_columns:
        past[name] = np.log1p(past[name])
        rows[name] = np.log1p(rows[name])
    forest = IsolationForest(n_estimators=n_estimators, random_state=42).fit(past)
    scores = -forest.score_samples(rows)
    return pd.Series(scores, index=new.index)


# %% wrong: ignores n_estimators
# hint: The scores are the same for another `n_estimators`
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()
    past, rows = history.fillna(medians), new.fillna(medians)
    for name in log_columns:
        past[name] = np.log1p(past[name])
        rows[name] = np.log1p(rows[name])
    forest = IsolationForest(random_state=seed).fit(past)
    scores = -forest.score_samples(rows)
    return pd.Series(scores, index=new.index)


# %% wrong: takes no logarithms
# hint: The scores are as if no logarithm were taken
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()
    past, rows = history.fillna(medians), new.fillna(medians)
    for name in []:
        past[name] = np.log1p(past[name])
        rows[name] = np.log1p(rows[name])
    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(past)
    scores = -forest.score_samples(rows)
    return pd.Series(scores, index=new.index)


# %% wrong: logs every column
# hint: Adding a constant to both tables changes the scores, so a column is transformed
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()
    past, rows = history.fillna(medians), new.fillna(medians)
    for name in past.columns:
        past[name] = np.log1p(past[name])
        rows[name] = np.log1p(rows[name])
    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(past)
    scores = -forest.score_samples(rows)
    return pd.Series(scores, index=new.index)


# %% wrong: logs only the last column
# hint: Only the last of `log_columns` is logged
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()
    past, rows = history.fillna(medians), new.fillna(medians)
    for name in log_columns:
        last = name
    if log_columns:
        past[last] = np.log1p(past[last])
        rows[last] = np.log1p(rows[last])
    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(past)
    scores = -forest.score_samples(rows)
    return pd.Series(scores, index=new.index)


# %% wrong: moves the logged columns to the end
# hint: The logged columns move to the end
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()
    past, rows = history.fillna(medians), new.fillna(medians)
    for name in log_columns:
        past["log " + name] = np.log1p(past.pop(name))
        rows["log " + name] = np.log1p(rows.pop(name))
    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(past)
    scores = -forest.score_samples(rows)
    return pd.Series(scores, index=new.index)


# %% wrong: fills logged columns with plain medians
# hint: In a logged column, a gap does not end as the logarithm of the history's median
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()
    past, rows = history.copy(), new.copy()
    for name in log_columns:
        past[name] = np.log1p(past[name])
        rows[name] = np.log1p(rows[name])
    past, rows = past.fillna(medians), rows.fillna(medians)
    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(past)
    scores = -forest.score_samples(rows)
    return pd.Series(scores, index=new.index)


# %% wrong: leaves the history's gaps
# hint: The history's own gaps are not filled with its medians
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()
    past, rows = history.copy(), new.fillna(medians)
    for name in log_columns:
        past[name] = np.log1p(past[name])
        rows[name] = np.log1p(rows[name])
    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(past)
    scores = -forest.score_samples(rows)
    return pd.Series(scores, index=new.index)


# %% wrong: adds 1 to the score
# hint: The usual row scores higher than the huge one
def forest_suspicion(history, new, log_columns, n_estimators, seed):
    medians = history.median()
    past, rows = history.fillna(medians), new.fillna(medians)
    for name in log_columns:
        past[name] = np.log1p(past[name])
        rows[name] = np.log1p(rows[name])
    forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(past)
    scores = 1 + forest.score_samples(rows)
    return pd.Series(scores, index=new.index)
