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
# hint: separate copy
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
# hint: misaligned with the rows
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
# hint: Fit a clone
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
# hint: model that was passed in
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
# hint: `features` alone
def predict_apart(model, train, new, features, target, group):
    if not set(new[group]) <= set(train[group]):
        raise ValueError("unseen group")
    parts = []
    for name, rows in new.groupby(group):
        peers = train[train[group] == name]
        fitted = clone(model).fit(peers.drop(columns=[group, target]), peers[target])
        parts.append(pd.Series(fitted.predict(rows.drop(columns=group)), index=rows.index))
    return pd.concat(parts).reindex(new.index)
