"""Exercise 5: predict_apart."""


# %% right: concatenates the groups and restores the order
def predict_apart(model, train, new, features, target, group):
    if not set(new[group]) <= set(train[group]):
        raise ValueError("unseen group")
    parts = []
    for name, peers in train.groupby(group):
        rows = new[new[group] == name]
        if len(rows):
            fitted = clone(model).fit(peers[features], peers[target])
            parts.append(pd.Series(fitted.predict(rows[features]), index=rows.index))
    return pd.concat(parts).reindex(new.index)


# %% right: every model predicts every row
def predict_apart(model, train, new, features, target, group):
    if not new[group].isin(train[group]).all():
        raise ValueError("unseen group")
    members, guesses = [], []
    for name, peers in train.groupby(group):
        members.append(new[group] == name)
        guesses.append(clone(model).fit(peers[features], peers[target]).predict(new[features]))
    return pd.Series(np.select(members, guesses), index=new.index)


# %% wrong: one model for everyone
# hint: One model is fitted on all the training rows
def predict_apart(model, train, new, features, target, group):
    if not set(new[group]) <= set(train[group]):
        raise ValueError("unseen group")
    parts = []
    for name in train[group].unique():
        rows = new[new[group] == name]
        if len(rows):
            fitted = clone(model).fit(train[features], train[target])
            parts.append(pd.Series(fitted.predict(rows[features]), index=rows.index))
    return pd.concat(parts).reindex(new.index)


# %% wrong: predictions left in group order
# hint: The predictions are in group order
def predict_apart(model, train, new, features, target, group):
    if not set(new[group]) <= set(train[group]):
        raise ValueError("unseen group")
    parts = []
    for name, peers in train.groupby(group):
        rows = new[new[group] == name]
        if len(rows):
            fitted = clone(model).fit(peers[features], peers[target])
            parts.append(pd.Series(fitted.predict(rows[features]), index=rows.index))
    return pd.concat(parts).set_axis(new.index)


# %% wrong: fits the caller's model
# hint: The model that was passed in has been fitted
def predict_apart(model, train, new, features, target, group):
    if not set(new[group]) <= set(train[group]):
        raise ValueError("unseen group")
    parts = []
    for name, peers in train.groupby(group):
        rows = new[new[group] == name]
        if len(rows):
            fitted = model.fit(peers[features], peers[target])
            parts.append(pd.Series(fitted.predict(rows[features]), index=rows.index))
    return pd.concat(parts).reindex(new.index)


# %% wrong: always fits a straight line
# hint: A straight line is fitted, whatever `model` is
def predict_apart(model, train, new, features, target, group):
    if not set(new[group]) <= set(train[group]):
        raise ValueError("unseen group")
    parts = []
    for name, peers in train.groupby(group):
        rows = new[new[group] == name]
        if len(rows):
            fitted = LinearRegression().fit(peers[features], peers[target])
            parts.append(pd.Series(fitted.predict(rows[features]), index=rows.index))
    return pd.concat(parts).reindex(new.index)


# %% wrong: gives NaN to an unseen group
# hint: Raise ValueError
def predict_apart(model, train, new, features, target, group):
    parts = []
    for name, peers in train.groupby(group):
        rows = new[new[group] == name]
        if len(rows):
            fitted = clone(model).fit(peers[features], peers[target])
            parts.append(pd.Series(fitted.predict(rows[features]), index=rows.index))
    return pd.concat(parts).reindex(new.index)


# %% wrong: predicts for an empty group
# hint: no new rows
def predict_apart(model, train, new, features, target, group):
    if not set(new[group]) <= set(train[group]):
        raise ValueError("unseen group")
    parts = []
    for name, peers in train.groupby(group):
        rows = new[new[group] == name]
        fitted = clone(model).fit(peers[features], peers[target])
        parts.append(pd.Series(fitted.predict(rows[features]), index=rows.index))
    return pd.concat(parts).reindex(new.index)


# %% wrong: fits on every other column
# hint: The model sees a column that is not in `features`
def predict_apart(model, train, new, features, target, group):
    if not set(new[group]) <= set(train[group]):
        raise ValueError("unseen group")
    parts = []
    for name, rows in new.groupby(group):
        peers = train[train[group] == name]
        fitted = clone(model).fit(peers.drop(columns=[group, target]), peers[target])
        parts.append(pd.Series(fitted.predict(rows.drop(columns=group)), index=rows.index))
    return pd.concat(parts).reindex(new.index)


# %% wrong: keeps one model under every name
# hint: One group's model predicts for every row
def predict_apart(model, train, new, features, target, group):
    models = {}
    for name, rows in train.groupby(group):
        models[name] = model.fit(rows[features], rows[target])
    if not set(new[group]) <= set(models):
        raise ValueError("unseen group")
    parts = [
        pd.Series(models[name].predict(rows[features]), rows.index)
        for name, rows in new.groupby(group)
    ]
    return pd.concat(parts).reindex(new.index)


# %% wrong: sorts by label
# hint: The predictions are sorted by label
def predict_apart(model, train, new, features, target, group):
    models = {}
    for name, rows in train.groupby(group):
        models[name] = clone(model).fit(rows[features], rows[target])
    if not set(new[group]) <= set(models):
        raise ValueError("unseen group")
    parts = [
        pd.Series(models[name].predict(rows[features]), rows.index)
        for name, rows in new.groupby(group)
    ]
    return pd.concat(parts).sort_index()


# %% wrong: looks an unseen group up
# hint: An unseen group gives a KeyError
def predict_apart(model, train, new, features, target, group):
    models = {}
    for name, rows in train.groupby(group):
        models[name] = clone(model).fit(rows[features], rows[target])
    parts = [
        pd.Series(models[name].predict(rows[features]), rows.index)
        for name, rows in new.groupby(group)
    ]
    return pd.concat(parts).reindex(new.index)
