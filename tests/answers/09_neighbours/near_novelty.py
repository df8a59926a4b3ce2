"""Exercise 3: LOF for new rows."""


# %% right: a pipeline
def novelty_scores(train, new, k):
    from sklearn.pipeline import make_pipeline

    model = make_pipeline(StandardScaler(), LocalOutlierFactor(k, novelty=True)).fit(train)
    return -pd.Series(model.score_samples(new), index=new.index)


# %% right: scales by hand
def novelty_scores(train, new, k):
    known, rows = (train / train.std()).to_numpy(), (new / train.std()).to_numpy()
    detector = LocalOutlierFactor(n_neighbors=k, novelty=True).fit(known)
    return pd.Series(-detector.score_samples(rows), index=new.index)


# %% wrong: keeps the sign
# hint: The scores are negative
def novelty_scores(train, new, k):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    detector = LocalOutlierFactor(n_neighbors=k, novelty=True).fit(known)
    return pd.Series(detector.score_samples(rows), index=new.index)


# %% wrong: does not standardise
# hint: The columns are not standardised, so rpm drowns out volts
def novelty_scores(train, new, k):
    known, rows = train.to_numpy(), new.to_numpy()
    detector = LocalOutlierFactor(n_neighbors=k, novelty=True).fit(known)
    return pd.Series(-detector.score_samples(rows), index=new.index)


# %% wrong: scales the new rows by themselves
# hint: The new rows are standardised by their own means and spreads
def novelty_scores(train, new, k):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.fit_transform(new)
    detector = LocalOutlierFactor(n_neighbors=k, novelty=True).fit(known)
    return pd.Series(-detector.score_samples(rows), index=new.index)


# %% wrong: scales by both
# hint: The scaler has seen the new rows
def novelty_scores(train, new, k):
    scaler = StandardScaler().fit(pd.concat([train, new]))
    known, rows = scaler.transform(train), scaler.transform(new)
    detector = LocalOutlierFactor(n_neighbors=k, novelty=True).fit(known)
    return pd.Series(-detector.score_samples(rows), index=new.index)


# %% wrong: the decision function
# hint: This is `decision_function`, which is shifted
def novelty_scores(train, new, k):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    detector = LocalOutlierFactor(n_neighbors=k, novelty=True).fit(known)
    return pd.Series(-detector.decision_function(rows), index=new.index)


# %% wrong: fits on both
# hint: The new rows are each other's neighbours
def novelty_scores(train, new, k):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    detector = LocalOutlierFactor(n_neighbors=k).fit(np.vstack([known, rows]))
    return pd.Series(-detector.negative_outlier_factor_[len(train) :], index=new.index)


# %% wrong: not for novelty
# hint: LOF scores new rows only if it is made with `novelty=True`
def novelty_scores(train, new, k):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    detector = LocalOutlierFactor(n_neighbors=k).fit(known)
    return pd.Series(-detector.score_samples(rows), index=new.index)


# %% wrong: forgets k
# hint: These scores use every training row as a neighbour
def novelty_scores(train, new, k):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    detector = LocalOutlierFactor(novelty=True).fit(known)
    return pd.Series(-detector.score_samples(rows), index=new.index)


# %% wrong: scores unscaled rows
# hint: The detector is fitted on standardised rows, but it scores the new rows unscaled
def novelty_scores(train, new, k):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), new.to_numpy()
    detector = LocalOutlierFactor(n_neighbors=k, novelty=True).fit(known)
    return pd.Series(-detector.score_samples(rows), index=new.index)


# %% wrong: fits on unscaled rows
# hint: The new rows are standardised, but the detector is fitted on the unscaled training rows
def novelty_scores(train, new, k):
    scaler = StandardScaler().fit(train)
    known, rows = train.to_numpy(), scaler.transform(new)
    detector = LocalOutlierFactor(n_neighbors=k, novelty=True).fit(known)
    return pd.Series(-detector.score_samples(rows), index=new.index)


# %% wrong: fits on the new rows
# hint: The detector is fitted on the new rows
def novelty_scores(train, new, k):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    detector = LocalOutlierFactor(n_neighbors=k, novelty=True).fit(rows)
    return pd.Series(-detector.score_samples(rows), index=new.index)


# %% wrong: predicts
# hint: Every value is 1 or -1, like the labels from `predict` or `fit_predict`
def novelty_scores(train, new, k):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    detector = LocalOutlierFactor(n_neighbors=k, novelty=True).fit(known)
    return pd.Series(detector.predict(rows), index=new.index)


# %% wrong: loses the index
# hint: The values are right, but they must come as a Series with the index of `new`
def novelty_scores(train, new, k):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    detector = LocalOutlierFactor(n_neighbors=k, novelty=True).fit(known)
    return pd.Series(-detector.score_samples(rows))


# %% wrong: the training rows' factors
# hint: There are six scores, as many as the training rows
def novelty_scores(train, new, k):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    detector = LocalOutlierFactor(n_neighbors=k, novelty=True).fit(known)
    return pd.Series(-detector.negative_outlier_factor_, index=new.index)


# %% wrong: the training index
# hint: The four scores are given an index of another length
def novelty_scores(train, new, k):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    detector = LocalOutlierFactor(n_neighbors=k, novelty=True).fit(known)
    return pd.Series(-detector.score_samples(rows), index=train.index)
